"""The screen of an adventure."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import BindingType

from s3tui.ui.keys import bind
from s3tui.ui.s3.views.scene import SceneView
from s3tui.ui.screens.base import Page
from s3tui.ui.screens.play import CHOOSING, PlayScreen
from s3tui.ui.session import Session


class SceneScreen(PlayScreen):
    """The play screen for an adventure's prose and choices."""

    DEFAULT_CSS = """
    SceneScreen {
        #spread { height: 1fr; }
        ProseView { height: 1fr; padding: 0 2; }
        PartyView { height: auto; dock: bottom; padding: 0 2; background: $surface; }
        StoryLog { height: 0; }
        StoryLog:focus { height: 1fr; }
        #upper:focus-within #spread { height: 0; }
        &.-wide DecisionPanel { width: 38fr; }
        &.-tall ProseView { padding: 1 2 0 3; }
        &.-wide PartyView { dock: right; width: 32; height: 100%; padding: 1 2 0 2; }
    }
    """
    # The party line points to Inspect, so that key gets the log's place in the key bar.
    BINDINGS: ClassVar[list[BindingType]] = [bind("log", show=False)]
    LINES = (7, 10)
    view: SceneView

    def __init__(self, session: Session, onward: Callable[[Session], Page]) -> None:
        super().__init__(session, onward)
        self.prose, self.party = self.view.prose, self.view.party
        self._copied = 0
        """How much of the history is in the prose."""
        self._copy(session.told - 1)
        self.prose.mark_read()
        self._copy(session.told)

    @property
    def _reading(self) -> bool:
        """Whether there are pages to turn before the player may act."""
        return bool(self.draft or self.parting) and self.prose.more

    def make_view(self) -> SceneView:
        """Returns a new view of the adventure's prose and party."""
        return SceneView(self.session.position)

    def draw(self) -> None:
        """Shows the new prose and the party, with a button to read on or to leave if needed."""
        self._copy(self.session.told)
        title = self.view.draw(self.position, self.draft)
        if not self.prose.more:
            self.sub_title = title
        if self._reading:
            self.odds.display = False
            self.panel.wait("", "There is more to read.", "Read on")
        elif self.parting:
            button = "Go on" if self.session.untold else "The end"
            self.panel.wait("", "When you are ready.", button)
        self.refresh_bindings()

    def _copy(self, end: int) -> None:
        """Adds the history entries before `end` to the prose, apart from those already there."""
        for entry in self.session.game.history[self._copied : end]:
            if entry.after.activity is self.activity:
                beats = self.activity.presenter.tell(entry.events)
                self.prose.add([beat.seen_by(self.session.seats.story_side) for beat in beats])
                self.party.note(entry.events)
        self._copied = end

    def lay_out(self) -> None:
        """Sizes the panels, hiding the coin tray and odds where prose or a list needs room."""
        super().lay_out()
        if not any(beat.detail for beat in self.prose.unread) and (self.draft or self.parting):
            self.tray.display = False
        if self.parting and not self.tray.display:
            self.lower.styles.height = 3
        # Choices are sentences, and carry their chances with them.
        if self.draft and self.draft.step.ask.kind in self.activity.presenter.list_decisions:
            wide = self.has_class("-wide")
            self.odds.display &= wide
            self.tray.display &= self.prose.more or (wide and not self.odds.display)

    def close_draft(self) -> None:
        """Marks the prose as read, and closes the draft."""
        self.prose.mark_read()
        super().close_draft()

    async def leave(self) -> None:
        """Leaves for a fight or the result, once the last of the prose has been read."""
        if not self.session.watching and any(beat.tone == "prose" for beat in self.prose.unread):
            await self.linger()
        await super().leave()

    def on_prose_view_resized(self) -> None:
        """Redraws the screen, skipping unread pages if the player has begun to choose."""
        draft = self.draft
        # A player who has begun to choose has read the page, whatever now crowds it.
        if draft and self.prose.more and (draft.touched or draft.opened or self.advice.hint):
            self.prose.mark_read()
        self.show()

    def action_commit(self) -> None:
        """Turns the page while there is more prose to read, or else commits as usual."""
        if self._reading:
            self.prose.turn()
            self.show()
        else:
            super().action_commit()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Disables choosing while there is prose to read, and `list` when only a list is shown."""
        # A choice that is a list already needs no key to list it, which leaves room for inspect.
        if action == "list" and self.draft and self.draft.listing and not self.draft.opened:
            return False
        hidden = self._reading and action in CHOOSING
        return not hidden and super().check_action(action, parameters)
