"""What a fight's plan gains and risks, and what it does to the announced turn."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from math import fsum

from s3tui.engine.entries import Side, other
from s3tui.engine.stages import Option
from s3tui.engine.text import percent
from s3tui.play import turns
from s3tui.play.forecast import Chooser, Forecaster
from s3tui.play.position import Graph, Position
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import Announcement, FightState
from s3tui.systems.s3.combat.telegraph import announced_turn, announcement_status, is_blow
from s3tui.systems.s3.combat.words.people import RISEN
from s3tui.systems.s3.phrases import the
from s3tui.ui.draft import DraftStep
from s3tui.ui.plan_ends import EndFinder
from s3tui.ui.plans import CERTAIN, NO_FIGURE, Cell, Figures, short_name
from s3tui.ui.s3.description.plan_counters import Change, built_up, joined, stripped
from s3tui.ui.s3.description.plan_labels import PlanParts
from s3tui.ui.s3.description.plan_perils import PlanPerils
from s3tui.ui.s3.words import ailments

LIKELY_GAIN, LIKELY_LOSS = 0.1, 0.05
"""From these chances of putting a foe out, or of losing an ally, the chance is shown rather than
the Fortitude."""
_SLIGHT = 0.05
"""A mean loss of less Fortitude is left out beside a change of stacks."""
BY_DAMAGE = "by damage"
"""The cause of a fall that is the target's own, and owes nothing to the ground."""
_OVER_EDGE = "thrown over the edge"
_Ends = Mapping[FightState, float]


class FightFigures:
    """Works out the figures of the plans of one decision."""

    def __init__(
        self, field: Field, state: FightState, side: Side, own: Callable[[Position], Option]
    ) -> None:
        self.field, self.state, self.side, self._own = field, state, side, own
        self.announced: Announcement | None = None
        """The turn that the other side has announced, while it is still to come."""
        if state.announced and state.announced.stage == "coming" and side == "heroes":
            self.announced = state.announced
        self.stages = 2 if self.announced else 1
        self._finder = EndFinder(field, side, own)
        self._graph = Graph(field)
        self._blows: dict[FightState, _Ends] = {}

    def heads(self) -> tuple[str, ...]:
        """Returns the heading of each column."""
        if self.announced is None:
            contest = self.state.contest
            attacked = contest and contest.purpose == "attack" and self.field.defending(self.state)
            return "your counter" if attacked else "you get", "you risk"
        turn = "blow" if is_blow(self.announced.action) else "turn"
        return "you get", "you risk", f"{short_name(self.field, self.announced.actor)}'s {turn}"

    def of(
        self,
        steps: Sequence[DraftStep],
        parts: PlanParts,
        stage: int,
        reply: Chooser,
        between: Callable[[], None],
    ) -> Figures:
        """Returns a plan's figures. The odds of the announced blow are left to stage 1."""
        finder = self._finder
        finder.attend(reply, between)
        if self.state.announcing is not None:
            return self._of_announcement(parts)
        last, until = steps[-1], None
        if self.state.opening:
            last, until = steps[0], _at_next_effect
        elif parts.only_moves:
            until = _at_end_of_move
        ends = finder.after(last.position, last.option, until)
        contest = parts.end.contest
        causes: tuple[tuple[str, float], ...] = ()
        if last.option.verb in self.field.passing_verbs:
            gain = NO_FIGURE
        elif contest is None or contest.purpose in ("attack", "fast", "land"):
            gain = self._gain(ends, parts)
            causes = self._causes(ends, parts.target)
        elif until is _at_end_of_move and contest.goal and not self.field.mounted:
            gain = _arrival(ends, parts.actor, contest.goal)
        else:
            gain = self._success(turns.take_option(last.position, last.option))
        defending = self.field.defending(self.state)
        # In a defence or a hit, it is too late to choose where to stand.
        settled = defending or self.state.opening
        perils = PlanPerils(self.field, self.state, parts.actor, {} if settled else ends)
        cells = [gain, perils.added_to(self._risk(ends, in_full=defending))]
        if self.announced:
            cells.append(self._fate(ends, with_odds=stage > 0))
        return Figures(tuple(cells), finder.caveat, causes, perils.warnings())

    def announced_odds(
        self, reply: Chooser, between: Callable[[], None]
    ) -> tuple[tuple[str, float], ...]:
        """Returns the chances that the announced turn, if it came now, would hurt or fell someone.

        The whole turn is counted, with any block or climb. It is empty if that cannot be exact.
        """
        self._finder.attend(reply, between)
        ends = self._after_announced_turn(self.state)
        allies = self.field.standing(self.state, self.side)
        hurt = fsum(p for end, p in ends.items() if self._is_hurt(end, allies))
        odds = ("hurt", hurt), ("out", self._chance_out(ends, allies))
        return () if self._finder.caveat else tuple(each for each in odds if each[1])

    def _of_announcement(self, parts: PlanParts) -> Figures:
        """Returns the figures of a turn that is being announced, if nothing were to stop it."""
        ends = self._after_announced_turn(parts.end)
        gain = self._gain(ends, parts)
        if gain == NO_FIGURE and (start := announced_turn(self.field, parts.end)):
            gain = self._success(turns.start_in_phase(self._graph, *start))
        return Figures((gain, self._risk(ends)), self._finder.caveat)

    def _gain(self, ends: _Ends, parts: PlanParts) -> Cell:
        """Returns the chance to put an enemy out or else what is worn away, and any shove."""
        enemies, target = self.field.standing(self.state, other(self.side)), parts.target
        out, lost = self._chance_out(ends, enemies), self._mean_loss(ends, enemies)
        forms: tuple[str, ...] = ()
        causes = [cause for cause, _ in self._causes(ends, target)]
        if out >= LIKELY_GAIN and causes == [_OVER_EDGE]:
            forms = tuple(
                f"{percent(out)} {how}" for how in ("out over the edge", "over edge", "edge")
            )
        elif out >= LIKELY_GAIN and target in enemies and not self._chance_out(ends, [target]):
            forms = tuple(f"{percent(out)} {who}" for who in ("another out", "other out", "other"))
        elif out >= CERTAIN:
            forms = (
                "puts one out" if target is None else f"{short_name(self.field, target)} is out",
                "out",
            )
        elif out >= LIKELY_GAIN:
            forms = (f"{percent(out)} out",)
        elif (risen := self._chance_risen(ends, enemies)) >= LIKELY_GAIN:
            chance = "" if risen >= CERTAIN else f"{percent(risen)} "
            forms = (f"{chance}down, but rises", f"{chance}down")
        elif (turned := self._chance_turned(ends, enemies)) >= LIKELY_GAIN:
            chance = "" if turned >= CERTAIN else f"{percent(turned)} "
            forms = (f"{chance}changes sides", f"{chance}turns")
        else:
            pool = stripped(self.field, self.state, ends, enemies)
            changes = [*filter(None, (pool, built_up(self.field, self.state, ends, parts.actor)))]
            if lost >= _SLIGHT or (not changes and (lost > 0 or out > 0)):
                loser = "foe" if self.side == "heroes" else "hero"
                changes.append(Change(lost, _loss_forms(loser, lost)))
            forms = joined(changes) if changes else ()
        if target in enemies and (place := self._landing(ends, target)):
            if forms:
                forms = (f"{forms[0]}, to {place}", f"{forms[-1]}, to {place}", *forms)
            else:
                forms = (f"lands in {place}", f"to {place.removeprefix('the ')}")
        return Cell(forms, 1) if forms else NO_FIGURE

    def _causes(self, ends: _Ends, target: int | None) -> tuple[tuple[str, float], ...]:
        """Returns each way in which an enemy is put out, with its chance, the likeliest first."""
        enemies = self.field.standing(self.state, other(self.side))
        if target not in enemies:
            return ()
        chances: dict[str, float] = defaultdict(float)
        for end, chance in ends.items():
            fallen = [who for who in enemies if _is_out(end, who)]
            if target in fallen:
                chances[self._cause(end, target)] += chance
            elif fallen:
                chances[f"{self.field.name(fallen[0])}, not the target"] += chance
        return tuple(sorted(chances.items(), key=lambda pair: -pair[1]))

    def _cause(self, end: FightState, target: int) -> str:
        """Returns what has put the target out, as far as its status and its zone tell."""
        spot = end.spots[target]
        if spot.status == "out":
            return "left behind on the road" if self.field.mounted else _OVER_EDGE
        if spot.status != "down":
            return spot.status
        moved = spot.zone != self.state.spots[target].zone
        if moved and (hazard := self.field.zones(end)[spot.zone].hazard):
            return f"thrown into {the(hazard.name)}"
        return BY_DAMAGE

    def _landing(self, ends: _Ends, target: int) -> str:
        """Returns the zone that the plan is likeliest to move its target to, or "" if none."""
        zones: dict[str, float] = defaultdict(float)
        for end, chance in ends.items():
            spot = end.spots[target]
            if spot.zone != self.state.spots[target].zone and spot.status == "up":
                zones[spot.zone] += chance
        likeliest = max(zones, key=zones.__getitem__, default="")
        return the(self.field.zones(self.state)[likeliest].name) if likeliest else ""

    def _risk(self, ends: _Ends, in_full: bool = False) -> Cell:
        """Returns the chance to lose a fighter, or else the Fortitude lost.

        With `in_full`, it gives the chances of a wound and of a loss.
        """
        allies = self.field.standing(self.state, self.side)
        out, lost = self._chance_out(ends, allies), self._mean_loss(ends, allies)
        if not out and lost <= 0:
            pool = stripped(self.field, self.state, ends, allies)
            return Cell(pool.forms, -1) if pool else Cell(("nothing",))
        falls = "you are out" if out >= CERTAIN else f"{percent(out)} out"
        if in_full and lost > 0 and out < CERTAIN:
            hurt = fsum(p for end, p in ends.items() if self._is_hurt(end, allies))
            wounds = f"{percent(hurt)} hurt"
            return Cell((f"{wounds}, {falls}", falls) if out else (wounds,), -1)
        if out >= LIKELY_LOSS:
            return Cell((falls,), -1)
        return Cell(_loss_forms("you", lost), -1)

    def _success(self, step: turns.TurnStep) -> Cell:
        """Returns the chance that the next throw, which is not an attack, does what it is for."""
        forecaster = Forecaster(self.side, self._finder.reply, self._own)
        odds = None if step.turn_ended else forecaster(step.position)
        if odds is None or not odds.grades:
            return NO_FIGURE
        return Cell((f"{odds.success} to succeed", f"{odds.success} works"), 1)

    def _fate(self, ends: _Ends, with_odds: bool) -> Cell:
        """Returns what the plan does to the announced turn, and that turn's odds if it comes."""
        chances: dict[str, float] = defaultdict(float)
        coming: dict[FightState, float] = {}
        struck = None
        target = self.announced.action.target if self.announced else None
        for end, chance in ends.items():
            if target is not None and self._is_own_loss(end, target):
                continue  # falling to a counter is no way to foil a blow
            status = None if end.ending else announcement_status(self.field, end)
            chances[status.kind if status else "stopped"] += chance
            if status and status.kind in ("stands", "drawn"):
                coming[end] = chance
                struck = status.target if struck is None or status.kind == "drawn" else struck
        stopped, spoiled = chances["stopped"], chances["spoiled"]
        if stopped + spoiled > 0:
            return _foiled(stopped, spoiled)
        drawn = chances["drawn"] > 0 and struck is not None
        words = ["leaves it"]
        if drawn:
            assert struck is not None
            words = [
                f"draws it to {short_name(self.field, struck)}",
                f"to {short_name(self.field, struck)}",
            ]
        if with_odds and struck is not None and (odds := self._blow_odds(coming, struck)):
            forms = [f"{words[0]}: {odds}", f"{words[-1].removesuffix(' it')}: {odds}", words[-1]]
            return Cell(tuple(forms), 0 if drawn else -1, bare=words[-1])
        return Cell(tuple(words), 0 if drawn or not with_odds or struck is None else -1)

    def _is_own_loss(self, end: FightState, target: int) -> bool:
        """Whether the announced turn's target, being of our side, is out or has lost the fight."""
        if self.field.sheets[target].side != self.side:
            return False
        return _is_out(end, target) or bool(end.ending and end.score < 0.5)

    def _blow_odds(self, coming: _Ends, struck: int) -> str:
        """Returns the chance that the announced turn puts its target out, or else hurts them."""
        if self.field.sheets[struck].side != self.side:
            return ""
        out = hurt = 0.0
        for start, chance in coming.items():
            for end, share in self._after_announced_turn(start).items():
                out += chance * share * _is_out(end, struck)
                hurt += chance * share * _is_harmed(start, end, struck)
        if out >= LIKELY_LOSS:
            return f"{percent(out)} out"
        return f"{percent(hurt)} hurt" if hurt else ""

    def _after_announced_turn(self, state: FightState) -> _Ends:
        """Returns the states in which the turn that is announced in `state` can end."""
        if state not in self._blows:
            start = announced_turn(self.field, state)
            step = start and turns.start_in_phase(self._graph, *start)
            self._blows[state] = self._finder.from_step(step) if step else {state: 1.0}
        return self._blows[state]

    def _chance_turned(self, ends: _Ends, fighters: Sequence[int]) -> float:
        """Returns the chance that any of the fighters ends up on the other side."""
        twins = [self.field.twins[who] for who in fighters if who in self.field.twins]
        return fsum(
            p for end, p in ends.items() if any(end.spots[twin].status == "up" for twin in twins)
        )

    def _chance_out(self, ends: _Ends, fighters: Sequence[int]) -> float:
        """Returns the chance that any of the fighters is put out of the fight."""
        return fsum(p for end, p in ends.items() if any(_is_out(end, who) for who in fighters))

    def _chance_risen(self, ends: _Ends, fighters: Sequence[int]) -> float:
        """Returns the chance that any of the fighters is knocked out, and rises again."""
        able = [who for who in fighters if RISEN not in self.state.spots[who].used]
        return fsum(p for end, p in ends.items() if any(RISEN in end.spots[w].used for w in able))

    def _mean_loss(self, ends: _Ends, fighters: Sequence[int]) -> float:
        """Returns the Fortitude that the fighters lose between them, on average."""
        return fsum(p * _loss(self.state, end, who) for end, p in ends.items() for who in fighters)

    def _is_hurt(self, end: FightState, fighters: Sequence[int]) -> bool:
        """Whether any of the fighters is wounded, injured or out by `end`."""
        return any(_is_harmed(self.state, end, who) for who in fighters)


def _at_end_of_move(step: turns.TurnStep) -> bool:
    """Whether the turn's move is over, and the mover is asked about an action."""
    ask, state = step.ask, step.state
    if ask is None or ask.actor != state.actor:
        return False
    return ask.kind == "action" or bool(state.contest and is_blow(Option(state.contest.purpose)))


def _at_next_effect(step: turns.TurnStep) -> bool:
    """Whether a critical's second effect is to be chosen, which is a decision of its own."""
    return step.ask is not None and step.ask.kind == "effect"


def _foiled(stopped: float, spoiled: float) -> Cell:
    """Returns the cell of a plan that has these chances to stop and to spoil the announced turn."""
    words = ["stops it"] if stopped else ["spoils it"]
    if stopped and spoiled:
        words = ["stops or spoils it", "stops/spoils"]
    if stopped + spoiled >= CERTAIN:
        return Cell(tuple(words), 1)
    chance = percent(stopped + spoiled)
    return Cell((*(f"{each}, {chance}" for each in words), f"{words[-1]} {chance}"), 1)


def _arrival(ends: _Ends, who: int, zone: str) -> Cell:
    """Returns the chance that a fighter's move reaches the zone."""
    chance = fsum(p for end, p in ends.items() if end.spots[who].zone == zone)
    if chance >= CERTAIN:
        return Cell(("gets there", "arrives"), 1)
    return Cell((f"{percent(chance)} to get there", f"{percent(chance)} there"), 1 if chance else 0)


def _is_out(state: FightState, who: int) -> bool:
    """Whether the fighter has been put out of the fight. Fleeing and splitting do not count."""
    return state.spots[who].status not in ("up", "fled", "aside", "absent")


def _is_harmed(before: FightState, after: FightState, who: int) -> bool:
    """Whether a fighter has been wounded, injured or put out. An injury costs no Fortitude."""
    injuries = {*ailments(after.bodies[who])} - {*ailments(before.bodies[who])}
    return bool(injuries) or _loss(before, after, who) > 0 or _is_out(after, who)


def _loss(before: FightState, after: FightState, who: int) -> int:
    """Returns the Fortitude that a fighter has lost. One who is out has lost all of it."""
    had = before.bodies[who].fortitude
    return had if _is_out(after, who) else max(0, had - after.bodies[who].fortitude)


def _loss_forms(loser: str, lost: float) -> tuple[str, ...]:
    """Returns a mean loss of Fortitude with its unit and without. It is never rounded to 0."""
    amount = f"{max(lost, 0.01):.2f}" if lost < 0.05 else f"{lost:.1f}".removesuffix(".0")
    return f"{loser} −{amount} Fortitude", f"{loser} −{amount}"
