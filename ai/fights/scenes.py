"""A whole fight as the networks see it, leaving aside any throw that is being declared."""

from collections import Counter
from collections.abc import Collection
from math import log

from s3tui.engine.caches import owned_cache
from s3tui.engine.entries import Side
from s3tui.systems.s3.combat.awaited import next_round
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.reach import guarded
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.telegraph import announcement_status, is_blow
from s3tui.systems.s3.combat.terms import helpers
from s3tui.systems.s3.combat.turns import side_to_act

from .exchanges import matchup
from .fighters import figure
from .networks import Board
from .probes import PRESENT, Change, Setting, forecast, ground_round
from .rows import Row, cached_row, one_hot, pack

_OBJECTIVES = ("hold_out", "escape", "protect", "capture", "reach")
_STAGES = ("coming", "trial", "weak", "under way")
MOST_GROUPS = 8
"""The most different fighters of a side that the value network is shown."""
_MOST_FIGHTERS = 15
"""A larger side counts as this many."""
_LONGEST = 12
"""Rounds and turns until a deadline count up to this."""
_UNCHANGED = Change()


def scene_of(field: Field, state: FightState) -> "Scene":
    """Returns the scene, which the decisions of one turn mostly share."""
    between_turns = FightState(
        state.bodies,
        state.spots,
        state.round,
        state.holds,
        state.acted,
        state.rested,
        state.owed,
        changes=state.changes,
        used=state.used,
        announced=state.announced,
    )
    return _scene(field, between_turns)


@owned_cache(maxsize=64)
def _scene(field: Field, state: FightState) -> "Scene":
    """Caches the scenes of the last few turns."""
    return Scene(field, state)


class Scene:
    """The features of a state: a row for the situation, and one for each fighter."""

    def __init__(self, field: Field, state: FightState) -> None:
        self.field, self.state = field, state
        number, changes = ground_round(field, state), state.changes
        self.figures = [
            figure(field, kin, body, spot, number, changes)
            for kin, body, spot in zip(field.kin, state.bodies, state.spots, strict=True)
        ]
        self._forecast = forecast(field, state, tuple([one.setting for one in self.figures]))
        self.announcer: int | None = None
        """The foe whose announced turn still stands."""
        self.threatened: int | None = None
        """The fighter at whom that turn is aimed."""
        self.situation = cached_row(1) + self._announcement() + self._situation()
        self._rows: dict[int, Row] = {}

    def row(self, who: int) -> Row:
        """Returns one fighter's features."""
        row = self._rows.get(who)
        if row is None:
            row = self._rows[who] = self.figures[who].row + self._circumstances(who)
        return row

    def facing(self, who: int, rival: int) -> Row:
        """Returns the features of the situation, two fighters, and their attacks on each other."""
        pair = _both_ways(self.field, self.figures[who].duellist, self.figures[rival].duellist)
        return b"".join((self.situation, self.row(who), self.row(rival), pair))

    def board(self, left_out: Collection[int] = ()) -> Board:
        """Returns the value network's input, without the heroes who are `left_out`."""
        hero_rows, heroes = self._groups("heroes", left_out)
        foe_rows, foes = self._groups("foes")
        field = self.field
        pairs = [b"".join([_both_ways(field, hero, foe) for foe in foes]) for hero in heroes]
        return Board(self.situation, hero_rows, foe_rows, pairs)

    def _groups(
        self, side: Side, left_out: Collection[int] = ()
    ) -> tuple[list[Row], list[Setting]]:
        """Returns a row, led by its weight, and a setting for each group of like fighters."""
        spots = self.state.spots
        present = [who for who in self.field.sides[side] if spots[who].status in PRESENT]
        if left_out:
            present = [who for who in present if who not in left_out]
        groups = Counter([(self.row(who), self.figures[who].duellist) for who in present])
        # A crowd is sampled evenly, and those who are shown stand for the rest.
        shown = list(groups)[:: -(-len(groups) // MOST_GROUPS)]
        scale = min(_MOST_FIGHTERS, len(present)) / sum([groups[group] for group in shown])
        rows = [_weight(scale * groups[group]) + group[0] for group in shown]
        return rows, [setting for _, setting in shown]

    def _announcement(self) -> Row:
        """Notes who is in the announced turn, and returns that turn's features."""
        plan = self.state.announced
        if plan is None:
            return _NO_ANNOUNCEMENT
        stage: str = plan.stage if plan.stage in _STAGES else "under way"
        status = announcement_status(self.field, self.state) if stage == "coming" else None
        if stage == "under way" or (status and status.kind in ("stands", "drawn")):
            self.announcer = plan.actor
            self.threatened = status.target if status else plan.action.target
        stands = self.announcer is not None
        moving = plan.move is not None and plan.stage != "striking"
        parts = [is_blow(plan.action), plan.action.verb == "talent", moving]
        return one_hot(stage, _STAGES) + pack([stands, *(stands and part for part in parts)])

    def _situation(self) -> Row:
        """Returns the features of the rules, the objective, the clock and the two sides."""
        field, state, rules = self.field, self.state, self.field.rules
        objective, standing = field.ground(state).objective, field.lineup(state).standing
        heroes = len(standing["heroes"]) - len(field.wards)
        to_act = sum([who not in state.acted for who in standing["heroes"]]) - len(field.wards)
        rounds = min(_LONGEST, objective.rounds - state.round) if objective.rounds else _LONGEST
        turns = max(0, min(2 * _LONGEST, rounds * heroes + to_act))
        strengths = [
            log(0.1 + min(30, sum([self.figures[who].strength for who in side])))
            for side in standing.values()
        ]
        # The networks were not trained on escorts, and take one for a `reach` by everyone.
        escort = objective.kind == "escort"
        features = [
            side_to_act(field, state) == "heroes",
            field.first == "heroes",
            rules.telegraph,
            rules.telegraph and state.round == 1,
            rules.foe_turns == "rotate",
            rules.adrenaline != "bonus",
            rules.fast == "only",
            rules.injuries,
            field.mounted,
            min(6, heroes),
            min(6, to_act),
            log(1 + min(_MOST_FIGHTERS, len(standing["foes"]))),
            *strengths,
            bool(objective.rounds),
            rounds,
            1 / (1 + max(0, rounds)),
            1 / (1 + turns) if objective.rounds else 0,
            objective.everyone or escort,
            "fled" in [state.spots[who].status for who in field.sides["heroes"]],
        ]
        return one_hot("reach" if escort else objective.kind, _OBJECTIVES) + pack(features)

    def _circumstances(self, who: int) -> Row:
        """Returns the features that a fighter owes to the rest of the fight."""
        field, state = self.field, self.state
        resting = state.acted if field.sheets[who].side == "heroes" else state.rested
        hold = grip = None
        if state.holds:
            hold, grip = state.held(who), state.holding(who)
        helped = covered = False
        if field.rules.teamwork:
            helped, covered = bool(helpers(field, state, who, "assist")), guarded(field, state, who)
        return cached_row(
            who not in resting,
            who == self.announcer,
            who == self.threatened,
            hold is not None,
            hold is not None and hold.kind == "strangle",
            hold is not None and hold.ripe + hold.answered,
            grip is not None,
            helped,
            covered,
            field.mounted and not field.drives(state, who),
            self._arrival(who) if state.spots[who].status == "waiting" else 0,
            *self._forecast.get(who, _UNCHANGED),
        )

    def _arrival(self, who: int) -> float:
        """Returns 1 over the rounds until a reinforcement arrives, or 0 if no round is set."""
        event = self.field.brought[who]
        assert event is not None
        due = next_round(self.field.scenario.events[event], self.state)
        return 1 / (due - self.state.round) if due and due > self.state.round else 0


_NO_ANNOUNCEMENT = pack([0] * (len(_STAGES) + 4))


def _weight(weight: float) -> Row:
    """Returns the first two features of a group: that it is not padding, and its weight."""
    return cached_row(1, weight)


@owned_cache(maxsize=8192)
def _both_ways(field: Field, own: Setting, theirs: Setting) -> Row:
    """Returns the features of two fighters' attacks on each other."""
    return cached_row(1) + matchup(field, own, theirs) + matchup(field, theirs, own)
