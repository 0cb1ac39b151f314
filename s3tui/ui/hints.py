"""Advice beside a decision: the scenario's tips, and the coach's hints."""

import asyncio
from collections import Counter
from collections.abc import Mapping
from functools import partial
from threading import Thread
from typing import TYPE_CHECKING, Literal, NamedTuple

from s3tui.engine.stages import Option
from s3tui.engine.text import estimate
from s3tui.play.labels import brief
from s3tui.play.position import Position
from s3tui.play.replies import reply_of
from s3tui.ui.background import THREAD_NAME, in_background
from s3tui.ui.draft import Draft
from s3tui.ui.introductions import Introductions
from s3tui.ui.lessons import Lessons

if TYPE_CHECKING:
    from s3tui.analysis.coach import Advice

PREPARE_AFTER = 0.4
"""Seconds from the player's first decision until the coach starts to size it up."""


class Note(NamedTuple):
    """One line of the advice strip: a lesson, a tip, a hint, a new word, a rule or a warning."""

    title: str
    text: str
    kind: Literal["advice", "lesson", "new", "rule", "warning"] = "advice"
    choice: str = ""
    """What is advised. It comes before the text."""

    @property
    def plain(self) -> str:
        """Returns the note as one line of unstyled text."""
        return f"{self.title}: {self.choice}{self.text}"


THINKING = Note("Hint", "The coach is thinking…")


class Tips:
    """Picks the tip to show: at first a draft's least seen one, and then the cursor's.

    A lesson comes before any tip. A scenario without tips has one new word explained at each
    decision, and so has any in a companion system, once the decision's tip has been seen.
    There a tip that has been seen also gives way to the explanation of an option.
    """

    def __init__(
        self,
        tips: Mapping[str, str],
        introductions: Introductions | None = None,
        lessons: Lessons | None = None,
    ) -> None:
        self._lessons = lessons
        self.tips = tips
        self._introductions = introductions
        self._seen: Counter[str] = Counter()
        self._place: tuple[Draft, int, int] | None = None
        self._kind = ""

    def beside(self, draft: Draft) -> Note | None:
        """Returns the lesson, the tip or the new word to show with a draft."""
        if lesson := self._lessons.due() if self._lessons else None:
            if self._introductions:
                self._introductions.taught(draft, lesson.term)
            title = f"Lesson {lesson.number} of {lesson.total}"
            return Note(title, f". {lesson.text}", "lesson", choice=lesson.term.name)
        if not self.tips:
            return self._new_word(draft)
        tip = self._tip(draft)
        first_showing = tip and self._seen[self._kind] <= 1
        if draft.start.activity.presenter.vocabulary and not first_showing:
            return self._new_word(draft) or (None if explanation(draft) else tip)
        return tip

    def _tip(self, draft: Draft) -> Note | None:
        """Returns the scenario's tip for a draft. Tips are written for the heroes alone."""
        if draft.side != "heroes":
            return None
        place = (draft, draft.first, draft.cursor)
        if self._place is None or self._place[:2] != place[:2]:
            shown = [draft.step] if draft.alone else draft.rows
            kinds = [step.ask.kind for step in shown if step.ask.kind in self.tips]
            self._kind = min(kinds, key=self._seen.__getitem__, default="")
            self._seen[self._kind] += 1
        elif self._place != place and draft.step.ask.kind in self.tips:
            self._kind = draft.step.ask.kind
        self._place = place
        tip = " ".join(self.tips.get(self._kind, "").split())
        return Note("Tip", tip) if tip else None

    def _new_word(self, draft: Draft) -> Note | None:
        """Returns the note on the word that is explained with this draft, if there is one."""
        new = self._introductions.beside(draft) if self._introductions else None
        return Note("New", f". {new.text}", "new", choice=new.name) if new else None


def explanation(draft: Draft) -> Note | None:
    """What the option under the cursor does, or else the last in the draft that needs telling."""
    for step in [draft.step, *([] if draft.listing else reversed(draft.rows))]:
        if sentence := step.position.activity.presenter.explain(
            step.position.state, step.ask, step.option
        ):
            return Note(brief(step.position, step.option), sentence, "rule")
    return None


def warning(draft: Draft) -> Note | None:
    """A note of the harm that the draft's choices bring before any throw, if there is any."""
    harm = " ".join(f"{beat.text} {beat.tail}".strip() for beat in draft.harm)
    return Note("If you do", harm, "warning") if harm else None


async def prepare_coach(position: Position) -> None:
    """Has the coach size up the scenario while the player reads, once the first screen is up."""
    await asyncio.sleep(PREPARE_AFTER)
    await in_background(partial(_prepare, position))


def start_preparing_coach(position: Position) -> None:
    """Like `prepare_coach`, for plain play, which has no event loop."""
    Thread(target=_prepare, args=(position,), name=THREAD_NAME, daemon=True).start()


def _prepare(position: Position) -> None:
    """Imports the coach and has it do its slow first work on the position's scenario."""
    from s3tui.analysis.coach import prepare

    prepare(position)


def hint(position: Position, foe: str | None = None) -> tuple[tuple[Option, ...], Note]:
    """The best path from here and a line about it. This may take a while."""
    from s3tui.analysis.coach import advise

    advice = advise(position, reply_of(foe))
    verdict = _verdict(advice, position)
    labels = []
    for option in advice.path:
        # That nothing is moved or added goes without saying.
        if option.verb not in position.activity.presenter.implied_verbs or len(advice.path) == 1:
            labels.append(brief(position, option))
        position = position.after(option)
    return advice.path, Note("Hint", f". {verdict}", choice=" · ".join(labels) or "As it stands")


def _verdict(advice: "Advice", position: Position) -> str:
    """The coach's chance to win and its reason, or why no chance is given."""
    if position.activity.scenario.kind == "campaign":
        return "By rules of thumb, from your wounds, purse and road ahead."
    if not advice.exact and position.activity.episodic:
        # The coach has time for only a few runs through a story: too few to quote.
        return "A guess: the story is too long to work out a chance to win."
    chance = estimate(advice.chance, advice.margin)
    if advice.exact:
        chance += " (exact)"
    assert position.ask
    reason = position.activity.presenter.worded_for(advice.reason, position.ask.side)
    return f"Chance to win {chance}. {reason}"
