"""The strip above a decision, with a hint or a tip, a warning, and what a talent does."""

from functools import partial

from textual import work
from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from s3tui.ui.background import in_background
from s3tui.ui.draft import Draft
from s3tui.ui.hints import THINKING, Note, Tips, explanation, hint, warning
from s3tui.ui.text import CINNABAR, JADE, STEAM, joined, line

_STYLES = {"advice": JADE, "lesson": JADE, "new": JADE, "rule": STEAM, "warning": CINNABAR}


def _drawn(note: Note) -> Content:
    """Returns a note as styled text, with its title in the colour of its kind."""
    return line((f"{note.title}  ", f"bold {_STYLES[note.kind]}"), (note.choice, "bold"), note.text)


class AdviceStrip(Static):
    DEFAULT_CSS = (
        "AdviceStrip { display: none; max-height: 5; padding: 0 1; background: $surface; }"
    )

    class Hinted(Message):
        """The coach has answered, and the draft now holds the advice."""

    def __init__(self, tips: Tips) -> None:
        super().__init__()
        self.hint: Note | None = None
        self.introducing = False
        """Whether the strip is explaining a new word."""
        self._tips = tips
        self._draft: Draft | None = None

    @property
    def thinking(self) -> bool:
        """Whether the coach is still working on a hint that was asked for."""
        return self.hint is THINKING

    def show(self, draft: Draft | None, explained: bool = False) -> None:
        """Shows the draft's warning, hint or tip, and explanation. With none, the strip hides.

        With `explained`, the screen already says what the option does, and the strip does not.
        """
        self._draft = draft
        advice, tip = Content(), None
        if draft:
            tip = self.hint or self._tips.beside(draft)
            rule = None if explained else explanation(draft)
            if tip and tip.kind == "lesson":
                rule = rule if draft.touched or self.screen.has_class("-tall") else None
            elif tip and rule and tip.kind == "new":
                # A short screen has room for one. The word gives way once the player chooses.
                tip, rule = (None, rule) if draft.touched else (tip, None)
            elif tip and tip.kind == "new" and draft.touched and not self.screen.has_class("-tall"):
                tip = None  # the log gets its lines back
            parts = [warning(draft), tip, rule]
            advice = joined("\n", map(_drawn, filter(None, parts)))
        self.introducing = tip is not None and tip.kind == "new"
        self.display = bool(advice)
        if advice and advice != self.content:
            self.update(advice)

    def consult(self, draft: Draft, foe: str | None) -> None:
        """Asks the coach for a hint, unless one is already on its way."""
        if not self.thinking:
            self.hint = THINKING
            self.show(draft)
            self._coach(draft, foe)

    @work
    async def _coach(self, draft: Draft, foe: str | None) -> None:
        """Gets a hint in the background, and sets the draft to it if it still applies."""
        first, position = draft.first, draft.rows[0].position
        path, advice = await in_background(partial(hint, position, foe))
        if self._draft is draft and self.thinking:
            # The player may have gone on to the next step in the meantime.
            self.hint = advice if draft.rows[0].position is position else None
            if self.hint:
                draft.follow(path, first)
            self.post_message(self.Hinted())
