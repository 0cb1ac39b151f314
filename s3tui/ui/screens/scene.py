"""The screen of an adventure."""

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content

from s3tui.play.position import Position
from s3tui.systems.s3.scenes.plot import Plot
from s3tui.ui.screens.play import CHOOSING, PlayScreen
from s3tui.ui.session import Session
from s3tui.ui.widgets.party import PartyView, party_in_full
from s3tui.ui.widgets.prose import Leaf


class SceneScreen(PlayScreen):
    HELP = """
    ## The scene
    A percentage beside a choice is its chance of a clean success with every coin and no stunt.
    Pick the choice to see all four grades and to change the throw. You can still take it back.

    Falling a little short offers success at a price. Losing a fight never ends the story.

    A wound's figure is how hard it is to treat. Inspect shows skills, items and all that you have
    learned about people, and the log holds the whole story so far.
    """
    DEFAULT_CSS = """
    SceneScreen {
        #spread { height: 1fr; }
        Leaf { height: 1fr; padding: 0 2; }
        PartyView { height: auto; dock: bottom; padding: 0 2; background: $surface; }
        StoryLog { height: 0; }
        StoryLog:focus { height: 1fr; }
        #upper:focus-within #spread { height: 0; }
        DecisionPanel { width: 12fr; }
        &.-wide DecisionPanel { width: 17fr; }
        &.-tall Leaf { padding: 1 2 0 3; }
        &.-wide PartyView { dock: right; width: 32; height: 100%; padding: 1 2 0 2; }
    }
    """
    LISTED = frozenset({"choice", "parley", "care", "downtime", "lower", "raise", "price"})

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        assert isinstance(self.activity, Plot)
        self.book = self.activity
        self.leaf = Leaf()
        self.party = PartyView(self.book, session.position.state)
        self._copied = 0
        """How much of the history is on the leaf."""
        self._copy(session.told - 1)
        self.leaf.mark_read()
        self._copy(session.told)

    @property
    def _reading(self) -> bool:
        """Whether there are pages to turn before the player may act."""
        return bool(self.draft or self.parting) and self.leaf.more

    def stage(self) -> ComposeResult:
        with Container(id="spread"):
            yield self.party
            yield self.leaf

    def draw(self, position: Position) -> None:
        self._copy(self.session.told)
        self.party.show(position.state)
        if not self.leaf.more:
            self.sub_title = self.book.scenario.scenes[position.state.scene].title
        if self._reading:
            self.odds.display = False
            self.panel.wait("", "There is more to read.", "Read on")
        elif self.parting:
            button = "Go on" if self.session.untold else "The end"
            self.panel.wait("", "When you are ready.", button)
        self.refresh_bindings()

    def survey(self) -> list[Content]:
        return party_in_full(self.book, self.position.state)

    def _copy(self, end: int) -> None:
        for entry in self.session.game.history[self._copied : end]:
            if entry.after.activity is self.book:
                self.leaf.add(self.book.tell(entry.events))
                self.party.heed(entry.events)
        self._copied = end

    def lay_out(self) -> None:
        super().lay_out()
        if not any(beat.detail for beat in self.leaf.unread) and (self.draft or self.parting):
            self.tray.display = False
        if self.parting and not self.tray.display:
            self.lower.styles.height = 3
        # Choices are sentences, and carry their chances with them.
        if self.draft and self.draft.step.ask.kind in self.LISTED:
            wide = self.has_class("-wide")
            self.odds.display &= wide
            self.tray.display &= self.leaf.more or (wide and not self.odds.display)

    def close_draft(self) -> None:
        self.leaf.mark_read()
        super().close_draft()

    async def part(self) -> None:
        """The last words before a fight or the result stay up until they have been read."""
        if not self.session.watching and any(beat.tone == "prose" for beat in self.leaf.unread):
            await self.linger()
        await super().part()

    def on_leaf_resized(self) -> None:
        draft = self.draft
        # A player who has begun to choose has read the page, whatever now crowds it.
        if draft and self.leaf.more and (draft.touched or draft.opened or self.advice.hint):
            self.leaf.mark_read()
        self.show()

    def action_commit(self) -> None:
        if self._reading:
            self.leaf.turn()
            self.show()
        else:
            super().action_commit()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # A choice that is a list already needs no key to list it, which leaves room for inspect.
        if action == "list" and self.draft and self.draft.listing and not self.draft.opened:
            return False
        hidden = self._reading and action in CHOOSING
        return not hidden and super().check_action(action, parameters)
