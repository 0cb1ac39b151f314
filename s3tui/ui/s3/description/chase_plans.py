"""The plans of a chase: who runs the stretch and how, and what that does to the Lead."""

from collections.abc import Callable, Sequence
from math import fsum
from typing import cast

from s3tui.engine.stages import Option
from s3tui.engine.text import percent
from s3tui.play import turns
from s3tui.play.forecast import Chooser
from s3tui.play.labels import bare
from s3tui.play.position import Position
from s3tui.systems.s3.chase.course import ChaseCourse
from s3tui.systems.s3.chase.state import CAUGHT, ChaseState
from s3tui.systems.s3.skills import skill_name
from s3tui.ui.draft import Draft, DraftStep
from s3tui.ui.plan_ends import EndFinder
from s3tui.ui.plans import NO_FIGURE, Cell, Figures, Plan, PlanDescriber, Remark, answers_of
from s3tui.ui.s3.description.chase import describe_stretch


class ChasePlans(PlanDescriber):
    """Describes each runner's skills, mounts and ways on this stretch."""

    extras = ("stunt",)

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.course = cast(ChaseCourse, self.start.activity)
        self.state: ChaseState = self.start.state
        self._fleeing = draft.side == self.course.scenario.quarry
        self._finder = EndFinder(self.course, draft.side, draft.start_on)

    def plans(self) -> list[Plan]:
        """Returns a plan for each runner and each of their ways to run."""
        plans = []
        for path in self.walk(_branches):
            declared = path[-1].state.declared[0 if self._fleeing else 1]
            labels = self._labels(path) or (skill_name(declared.skill),)
            plans.append(Plan(tuple(turns.options_of(path)), declared.who, labels))
        return plans

    def _labels(self, path: turns.TurnPath) -> tuple[str, ...]:
        """Returns the forms of the skill, mount or way that the path takes, if it takes one."""
        for state, ask, option in answers_of(path):
            if ask.kind == "skill" and ask.side == self.draft.side:
                label = self.course.presenter.label(state, ask, option)
                return label, bare(label), label.partition(" (")[0]
        return ()

    def heads(self) -> tuple[str, ...]:
        """Returns the headings of the gain and the risk."""
        return "you get", "you risk"

    def figures(
        self, steps: Sequence[DraftStep], stage: int, reply: Chooser, between: Callable[[], None]
    ) -> Figures:
        """Works out the chances that the Lead moves each way, and that the chase ends."""
        self._finder.attend(reply, between)
        ends = self._finder.after(steps[-1].position, steps[-1].option)
        leads = [(end.lead, chance) for end, chance in ends.items()]
        now, gone = self.state.lead, self.course.scenario.gone
        longer = fsum(chance for lead, chance in leads if lead > now)
        shorter = fsum(chance for lead, chance in leads if lead < now)
        escapes = fsum(chance for lead, chance in leads if lead == gone)
        caught = fsum(chance for lead, chance in leads if lead == CAUGHT)
        if self._fleeing:
            gain = _cell(longer, "pull away", escapes, "gone", 1)
            risk = _cell(shorter, "they close", caught, "caught", -1)
        else:
            gain = _cell(shorter, "close in", caught, "catch", 1)
            risk = _cell(longer, "fall back", escapes, "gone", -1)
        return Figures((gain, risk), self._finder.caveat)

    def remarks(self) -> list[Remark]:
        """Returns the terms of the chosen way, how the Lead stands, and what is not offered."""
        ways = describe_stretch(self.course, self.state.round).ways
        taken = (ways[option.what] for option in self.draft.options if option.verb == "way")
        remarks = [Remark(way.text, way.name) for way in taken]
        lead, gone = self.state.lead, self.course.scenario.gone
        remarks.append(
            Remark(f"The Lead is {lead}. The quarry is caught at {CAUGHT}, and gone at {gone}.")
        )
        reasons = (reason for step in self.draft.rows for reason in step.obstacles)
        return remarks + [Remark(reason) for reason in dict.fromkeys(reasons)]


def _branches(position: Position, first: bool) -> Sequence[Option]:
    """Returns every runner, skill, mount and way. A stunt or a wager ends the plan."""
    assert position.ask
    return position.ask.options if position.ask.kind in ("who", "skill") else ()


def _cell(moves: float, moving: str, ends: float, ending: str, tone: int) -> Cell:
    """Returns the chance that the Lead moves one way, with the chance that this ends the chase."""
    if not moves and not ends:
        return NO_FIGURE
    moved, ended = f"{percent(moves)} {moving}", f"{percent(ends)} {ending}"
    if not ends:
        return Cell((moved,), tone)
    if percent(moves) == percent(ends):
        return Cell((ended,), tone)
    return Cell((f"{moved}, {ended}", ended), tone, bare=ended)
