"""The strip above a decision, which holds a hint or else a tip."""

from collections.abc import Mapping
from functools import partial

from textual import work
from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from s3tui.ui.background import in_background
from s3tui.ui.draft import Draft
from s3tui.ui.hints import THINKING, Tips, hint


class AdviceStrip(Static):
    DEFAULT_CSS = (
        "AdviceStrip { display: none; max-height: 5; padding: 0 1; background: $surface; }"
    )

    class Hinted(Message):
        """The coach has answered, and the draft now holds the advice."""

    def __init__(self, tips: Mapping[str, str]) -> None:
        super().__init__()
        self.hint: Content | None = None
        self._tips = Tips(tips)
        self._draft: Draft | None = None

    @property
    def thinking(self) -> bool:
        return self.hint is THINKING

    def show(self, draft: Draft | None) -> None:
        self._draft = draft
        advice = self.hint or (self._tips.beside(draft) if draft else None)
        self.display = advice is not None
        if advice and advice != self.content:
            self.update(advice)

    def consult(self, draft: Draft) -> None:
        if not self.thinking:
            self.hint = THINKING
            self.show(draft)
            self._coach(draft)

    @work
    async def _coach(self, draft: Draft) -> None:
        path, advice = await in_background(partial(hint, draft.start))
        if self._draft is draft and self.thinking:
            draft.follow(path)
            self.hint = advice
            self.post_message(self.Hinted())
