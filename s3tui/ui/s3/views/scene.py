"""An adventure in play: its prose, beside the party."""

from typing import cast

from textual.containers import Container
from textual.content import Content

from s3tui.play.position import Position
from s3tui.systems.s3.scenes.plot import Plot
from s3tui.ui.draft import Draft
from s3tui.ui.s3.widgets.party import PartyView, party_in_full
from s3tui.ui.views.base import ActivityView
from s3tui.ui.widgets.prose import ProseView


class SceneView(ActivityView):
    """The view of an adventure between fights."""

    HELP = """
    ## The scene
    A percentage beside a choice is its chance of a clean success with every coin and no stunt.
    Pick the choice to see all four grades and to change the throw. You can still take it back.

    Falling a little short offers success at a price. Losing a fight never ends the story.

    A wound's figure is how hard it is to treat. Inspect shows skills, items and all that you have
    learned about people, and the log holds the whole story so far.
    """

    def __init__(self, position: Position) -> None:
        self.plot = cast(Plot, position.activity)
        self.prose = ProseView()
        self.party = PartyView(self.plot, position.state)
        self.widget = Container(self.party, self.prose, id="spread")

    def draw(self, position: Position, draft: Draft | None) -> str:
        """Shows the party's state, and returns the scene's title."""
        self.party.show(position.state)
        return self.plot.scenario.scenes[position.state.scene].title

    def in_full(self, position: Position) -> list[Content]:
        """Returns the party's whole state, as lines for the inspect screen."""
        return party_in_full(self.plot, position.state)
