"""A run in play: its prose, the map or the rewards on offer, beside the company."""

from typing import cast

from textual.containers import Container, Vertical
from textual.content import Content

from s3tui.engine.stages import Option
from s3tui.play.position import Position
from s3tui.systems.s3.campaign.route import CampaignActivity
from s3tui.systems.s3.campaign.state import RunState
from s3tui.systems.s3.campaign.text import heading
from s3tui.ui.draft import Draft
from s3tui.ui.s3.description.campaign import reachable
from s3tui.ui.s3.views.aiming import path_to_option
from s3tui.ui.s3.views.scene import SceneView
from s3tui.ui.s3.widgets.atlas import Atlas
from s3tui.ui.s3.widgets.company import CompanyView, run_in_full
from s3tui.ui.s3.widgets.wares import Wares
from s3tui.ui.widgets.canvas import Hotspot
from s3tui.ui.widgets.prose import ProseView


class CampaignView(SceneView):
    """The view of a campaign between fights: prose, map or wares, beside the company."""

    HELP = """
    ## The road
    The map shows the whole act. Each place says what it is, what a win there mostly offers, and
    its risk, from one **!** to three. The road that you highlight lights up all that it leads to.
    Click a place to head for it, or a card to pick it, and click it again to confirm.

    The omen holds for the next stop only. Its upper trigram changes the foes and its lower one
    the ground, so a bad omen is a good time for a market. You may cast again, but not often.

    Wounds stay until they are treated. A lost fight or a retreat raises the alarm; too much alarm,
    or losing to a boss, ends the run. Rivals remember how you left them, and come back at a boss.

    A percentage beside a choice is its chance of a clean success. Inspect shows every rule that is
    in force, and the journal tells the run so far.
    """

    party: CompanyView

    def __init__(self, position: Position) -> None:
        self.route = route = cast(CampaignActivity, position.activity)
        self.plot = route.company
        self.prose = ProseView()
        self.party = CompanyView(self.plot, position.state.story)
        self.atlas = Atlas(route, position.state)
        self.wares = Wares(route, position.state)
        self.atlas.display = self.wares.display = False
        self.wanted = False
        """Whether the player has read what came before the map."""
        page = Vertical(self.prose, self.atlas, self.wares, id="page")
        self.widget = Container(self.party, page, id="spread")

    def draw(self, position: Position, draft: Draft | None) -> str:
        """Shows the company with the prose, map or wares, and returns the title bar's status."""
        step = draft.step if draft else None
        state: RunState = step.position.state if step else position.state
        kind = step.ask.kind if step else ""
        self.party.in_force = [one.name for one in self.route.consequences(state)]
        self.party.show(state.story)
        self.atlas.display = kind == "road" and self.wanted
        self.wares.display = kind in ("reward", "market", "bearer", "lesson") and self.wanted
        crowded = self.wares.display and not self.widget.screen.has_class("-tall")
        self.prose.display = not (self.atlas.display or crowded)
        if step and self.atlas.display:
            self.atlas.show(state, step.option.count if step.option.what else None)
        if step and self.wares.display:
            self.wares.show(state, step.option.what)
        return heading(self.route, state)

    def path_to(self, draft: Draft, pick: Hotspot) -> list[Option] | None:
        """Returns the choices that pick the clicked ware or a road to the place, or None."""
        step = draft.step
        if pick.place:
            state: RunState = step.position.state
            legs, leg = self.route.map(state), len(state.path)
            lanes = [
                lane
                for lane in self.route.roads(state)
                if pick.place in reachable(legs, [(leg, lane)])
            ]
            return path_to_option(
                draft, lambda option: option.verb == "travel" and option.count in lanes
            )
        if step.ask.kind == "bearer" and step.option.what == pick.ware:
            return None  # the card does not say who takes it, so it cannot confirm that
        return path_to_option(draft, lambda option: option.what == pick.ware)

    def in_full(self, position: Position) -> list[Content]:
        """Returns the act's map and the run's whole state, as lines for the inspect screen."""
        chart = Atlas(self.route, position.state).chart(76, boxed=False)
        return [*chart, Content(), *run_in_full(self.route, position.state)]
