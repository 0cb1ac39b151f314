"""A finished game looked over: the chance to win through it, its errors, and its luck."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, groupby, takewhile
from math import fsum

from msgspec import Struct
from msgspec.structs import replace

from s3tui.analysis.judge import Judge, best_of, coach_judges, margin_of
from s3tui.analysis.purpose import noise_of, purposeful_best
from s3tui.analysis.solver import Solver
from s3tui.engine.display import Beat
from s3tui.engine.entries import Side
from s3tui.engine.events import Event, Round, ends_turn, this_turn
from s3tui.engine.stages import RETREAT, Option
from s3tui.play.forecast import recommended_option
from s3tui.play.game import Game, HistoryEntry
from s3tui.play.labels import brief
from s3tui.play.policies import DEFAULT_POLICY
from s3tui.play.position import Position, cancelled_by
from s3tui.play.prospects import Prospector
from s3tui.play.seats import Seats, score_for

NOTICEABLE = 0.005
"""The least that an exact error must cost to be counted and listed."""
PRAISEWORTHY = 0.01
"""The least by which a best move beats the plain choice."""
AS_HEROES = Seats("heroes", DEFAULT_POLICY)
"""The seats of a review that is given none."""


class CurvePoint(Struct, frozen=True):
    """The chance to win at the start, after a throw, or at the end."""

    chance: float
    margin: float
    """About one standard error."""
    round: int
    step: int
    """How many entries of the game's history came before it."""


class NotableChoice(Struct, frozen=True):
    """One of the reviewed side's decisions that stands out."""

    change: float
    """What a best move gained over the plain choice, or, below 0, what an error gave away."""
    round: int
    throw: int
    """How many throws came before it."""
    step: int
    """How many entries of the game's history came before the run of choices that it is in."""
    prompt: str
    chosen: str
    other: str
    """The plain choice beside a best move, and the better one beside an error."""
    briefs: tuple[str, str]
    """The same two, without their figures."""
    index: int
    """The place of its own entry among those of the review."""

    @property
    def points(self) -> int:
        """The change in whole points, which is never 0."""
        return whole_points(self.change) if self.change > 0 else -whole_points(self.change)


class ChanceSwing(Struct, frozen=True):
    """A throw that moved the chance to win."""

    throw: int
    """Its place on the curve."""
    before: float
    """The chance to win as the coins were thrown, after the choices that led to the throw."""
    story: str


class Review:
    """One side's review of a fight. Every figure is that side's chance to win, or a change in it.

    As in GNU Backgammon, a throw's luck is the chance after it less the mean over all the ways that
    it could have landed, and an error is the chance after the best option less that after the one
    taken. With exact values, the start, the luck and everybody's errors add up to the result.
    `analysis.account` says what is done when estimates do not.

    It may be read while another thread fills it in.
    """

    def __init__(
        self, entries: Sequence[HistoryEntry], first: int = 0, seats: Seats = AS_HEROES
    ) -> None:
        """Reviews for `seats.side`. `first` is where the entries begin in the game's history."""
        self.seats = seats
        self.side = seats.side
        self.name = entries[0].after.activity.scenario.name
        self.entries = entries
        self.curve: list[CurvePoint] = []
        self.throws = sum(bool(entry.before and entry.before.dice) for entry in entries)
        self.luck = 0.0
        self.errors: dict[Side, list[float]] = {"heroes": [], "foes": []}
        """The cost of each of a side's errors."""
        self.small = 0.0
        """The net effect of both sides' exact errors that are too small to count."""
        self.delegated = 0.0
        """What standing orders and the ally gave away. It is not among the side's errors."""
        self.rulings = sum(entry.ruled for entry in entries)
        self.ruled = 0.0
        """What rulings changed. It is neither luck nor anybody's error."""
        self.slips: list[NotableChoice] = []
        """The costliest first."""
        self.finds: list[NotableChoice] = []
        """The best moves, the most valuable first."""
        self.exact = True
        self.charted = False
        """Whether the curve and the luck are complete."""
        self.progress = 0.0
        """The share of the decisions that have been weighed."""
        self.done = False
        self._first = first
        self._expected: list[float] = []
        """The chance to win just before each throw."""
        self._rounds = [0, *accumulate(_count(Round, entry.events) for entry in entries)]

    @property
    def revisions(self) -> float:
        """The change in the chance to win that was measured as neither luck nor play."""
        errors = fsum(self.errors[self.seats.opposing_side]) - fsum(self.errors[self.side])
        measured = self.luck + errors + self.small - self.delegated + self.ruled
        return self.curve[-1].chance - self.curve[0].chance - measured

    @property
    def timed_out(self) -> bool:
        """Whether the game ended at the round limit."""
        outcome = self.entries[-1].after.outcome
        return outcome is not None and outcome.ending == "round_limit"

    def work(self) -> Iterator[None]:
        """Fills the review in, the curve first. It yields often, so that it can be stopped."""
        judges = coach_judges()
        decisions: list[tuple[str, int, int]] = []
        for index, entry in enumerate(self.entries):
            before = entry.before
            if not before or not (before.ask or before.dice):
                continue
            if not self.curve:
                judge = judges(before)
                self._plot(judge.value(before), judge, index)
            if entry.ruled:
                self.ruled += self._ruled_change(index, judges)
                yield
            elif before.ask:
                decisions.append((before.ask.side, index, len(self.curve) - 1))
            else:
                judge = judges(before)
                self._plot(judge.after(before, entry.after), judge, index + 1)
                self._expected.append(score_for(self.side, judge.value(before)))
                self.luck += self.curve[-1].chance - self._expected[-1]
                yield
        outcome = self.entries[-1].after.outcome
        if outcome and self.curve and self.curve[-1].chance == score_for(self.side, outcome.score):
            self.curve[-1] = replace(self.curve[-1], margin=0.0)
        elif outcome:
            self._plot(outcome.score, None, len(self.entries))
        self.charted = True
        decisions.sort(key=lambda decision: decision[0] != self.side)
        for done, (_, index, throw) in enumerate(decisions, 1):
            position = self.entries[index].before
            assert position
            self._weigh(position, index, throw, judges(position))
            self.progress = done / len(decisions)
            yield
        self.done = True

    def find_slips(self) -> Iterator[None]:
        """Fills in only `slips`, with rougher figures than `work` and in a fraction of its time."""
        judges = coach_judges(hurried=True)
        for index, entry in enumerate(self.entries):
            before = entry.before
            if before and before.ask and before.ask.side == self.side and not entry.ruled:
                judge = judges(before)
                # A choice is a slip only if the chance fell, which is far cheaper to find out.
                was, now = judge.value(before), judge.after(before, entry.after)
                if score_for(self.side, was) - score_for(self.side, now) >= NOTICEABLE:
                    self._weigh(before, index, 0, judge)
                yield

    def turning_point(self) -> ChanceSwing | None:
        """The throw that moved the chance furthest toward the result, or either way in a draw."""
        curve = self.curve[: self.throws + 1]
        if not self.charted or len(curve) < 2:
            return None
        way = self.curve[-1].chance - 0.5

        def swing(throw: int) -> float:
            change = curve[throw].chance - self._expected[throw - 1]
            return change * way if way else abs(change)

        throw = max(range(1, len(curve)), key=swing)
        if swing(throw) <= 0:
            return None
        return ChanceSwing(throw, self._expected[throw - 1], self.story(throw))

    def story(self, point: int) -> str:
        """The throw at that place on the curve, and the harm or good that came directly of it."""
        if not 0 < point <= self.throws:
            return ""
        thrown, *later = self.entries[self.curve[point].step - self._first - 1 :]
        activity = thrown.after.activity
        entries = [thrown, *takewhile(_settles_a_throw, later)]
        events = this_turn([event for entry in entries for event in entry.events])

        def told(count: int) -> list[Beat]:
            return [
                beat for beat in activity.presenter.tell(events[:count]) if beat.tone != "heading"
            ]

        graded = (
            count
            for count, event in enumerate(thrown.events, 1)
            if any(stake.scale for stake in activity.presenter.stakes([event], self.side))
        )
        beats = told(len(events))
        throw_line = max(0, len(told(next(graded, 0))) - 1)
        results = [beat for beat in beats[throw_line + 1 :] if beat.tone in ("good", "bad")]
        return " ".join(beat.text for beat in [*beats[throw_line:][:1], *results[-1:]] if beat.text)

    def _plot(self, heroes_chance: float, judge: Judge | None, index: int) -> None:
        """Adds a point to the curve of the chance to win."""
        chance = score_for(self.side, heroes_chance)
        self.exact &= judge is None or isinstance(judge, Solver)
        margin = margin_of(judge, chance) if judge else 0.0
        round = self._rounds[index - 1 if self.curve else index]
        self.curve.append(CurvePoint(chance, margin, round, self._first + index))

    def _ruled_change(self, index: int, judges: Callable[[Position], Judge]) -> float:
        """Returns the change in the chance to win that is put down to the ruling at this index.

        Only the two ends of a run of rulings are judged, since each amended fight is slow to learn.
        """
        entries, change = self.entries, 0.0
        before, after = entries[index].before, entries[index].after
        assert before
        if not entries[index - 1].ruled:
            change -= score_for(self.side, judges(before).value(before))
        if index + 1 == len(entries) or not entries[index + 1].ruled:
            chance = after.outcome.score if after.outcome else judges(after).value(after)
            change += score_for(self.side, chance)
        return change

    def _weigh(self, position: Position, index: int, throw: int, judge: Judge) -> None:
        """Compares the choice of one history entry with the best, and notes it if it stands out."""
        ask, chosen = position.ask, self.entries[index].option
        assert ask
        if chosen == RETREAT:
            # It gives up whatever chance was left, but may be worth that, so it is not a slip.
            if (chance := score_for(ask.side, judge.value(position))) >= NOTICEABLE:
                self.errors[ask.side].append(chance)
            return
        if chosen is None or chosen not in ask.options:
            return  # a replay from older rules
        self.exact &= isinstance(judge, Solver)
        scores = judge.scores(position, chosen)
        best = best_of(ask, scores)
        cost = abs(scores[best] - scores[chosen])
        counted = self._confirmed_cost(index, judge, cost)
        if self.entries[index].delegated and ask.side == self.side:
            self.delegated += counted
            return
        if counted >= NOTICEABLE:
            self.errors[ask.side].append(counted)
        else:
            self.small += -counted if ask.side == self.side else counted
        if ask.side != self.side:
            return

        def listed(moves: list[NotableChoice], change: float, other: Option) -> list[NotableChoice]:
            activity, state = position.activity, position.state
            labels = (
                activity.presenter.label(state, ask, chosen),
                activity.presenter.label(state, ask, other),
            )
            briefs = brief(position, chosen), brief(position, other)
            when = self._rounds[index], throw, self._first + self._run_start(index)
            move = NotableChoice(
                change, *when, activity.presenter.prompt(state, ask), *labels, briefs, index
            )
            return sorted([*moves, move], key=lambda move: -abs(move.change))

        noise = noise_of(judge)
        if counted >= NOTICEABLE:
            others = {option: score for option, score in scores.items() if option != chosen}
            better = purposeful_best(position, others, min(noise, cost / 2), Prospector(ask.side))
            self.slips = listed(self.slips, -counted, better)
        elif cost >= max(NOTICEABLE, noise):
            return  # neither a confirmed error nor a best move
        elif chosen != (plain := recommended_option(position)) and not self._cancelled(index):
            scores = scores if plain in scores else judge.scores(position, plain)
            gain = abs(scores[best_of(ask, scores)] - scores[plain]) - cost
            if gain >= PRAISEWORTHY:
                self.finds = listed(self.finds, gain, plain)

    def _confirmed_cost(self, index: int, judge: Judge, cost: float) -> float:
        """Returns as much of a choice's cost as the chance to win really fell by.

        A judge may score options by a deeper look than it values positions with. An error that its
        values do not show is often charged again at each later stage or turn, so it is left out.
        """
        if isinstance(judge, Solver):
            return cost
        noise, entry = noise_of(judge), self.entries[index]
        if cost < noise:
            return 0.0
        assert entry.before and entry.before.ask
        side = entry.before.ask.side
        before = score_for(side, judge.value(entry.before))
        fall = before - score_for(side, judge.after(entry.before, entry.after))
        return min(cost, fall) if fall >= noise else 0.0

    def _cancelled(self, index: int) -> bool:
        """Whether a later choice before the throw ruled out the option of that entry."""
        chosen = self.entries[index].option
        later = takewhile(lambda entry: entry.option, self.entries[index + 1 :])
        return any(
            cancelled_by(entry.before, entry.option) == chosen
            for entry in later
            if entry.before
            and entry.option
            and entry.before.ask
            and entry.before.ask.side == self.side
        )

    def _run_start(self, index: int) -> int:
        """Returns the index at which the side's unbroken run of choices up to this entry began."""
        while index:
            entry = self.entries[index - 1]
            ask = entry.before and entry.before.ask
            if not ask or ask.side != self.side or entry.ruled or ends_turn(entry.events):
                break
            index -= 1
        return index


def whole_points(change: float) -> int:
    """Returns the size of an error or a best move as it is listed, which is at least 1 point."""
    return max(1, round(100 * abs(change)))


def _settles_a_throw(entry: HistoryEntry) -> bool:
    """Whether the entry is the plain way to settle the last throw, such as wounding on a hit."""
    before = entry.before
    if before is None or before.ask is None or entry.option != recommended_option(before):
        return False
    return not before.activity.throw_is_settled(before.state, before.ask)


def _count(kind: type[Event], events: Sequence[Event]) -> int:
    """Counts the events of exactly this type."""
    return sum(type(event) is kind for event in events)


def reviews(game: Game, seats: Seats = AS_HEROES) -> list[Review]:
    """Creates an empty review for the game, or for each fight and chase of an adventure."""
    found, first = [], 0
    for episodic, run in groupby(game.history, lambda entry: entry.after.activity.episodic):
        entries = [*run]
        if not episodic:
            found.append(Review(entries, first, seats))
        first += len(entries)
    return found
