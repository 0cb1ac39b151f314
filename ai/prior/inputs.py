"""A fight as the network sees it: a row of figures for each fighter, and one for the whole.

They are the guide's findings and never names, so they mean the same in anybody's pack.
"""

from math import log, sqrt
from typing import NamedTuple, get_args

from s3tui.engine.caches import owned_cache
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState, Mark
from s3tui.systems.s3.combat.turns import side_to_act
from s3tui.systems.s3.effects import Moment

from ..guides.impacts import trait_worth
from ..guides.objectives import prospects, way_out
from ..guides.survey import Survey

OBJECTIVES = ("hold_out", "escape", "protect", "capture", "reach")
_CHOSEN = {"attack": 0, "defend": 1, "hit": 2, "action": 3, "move": 4}
_AUTOMATIC = {"round": 5, "turn": 5, "bloodied": 6, "alone": 6, "falls": 7}
_FAR = 4
_SIDE = 6
"""A side counts for so many fighters at most, since only one of them acts in a turn."""


class Inputs(NamedTuple):
    whole: list[float]
    rows: list[list[float]]
    """Fighters whom nothing tells apart share one. Its first figure is what it counts for."""
    heroes: int
    """So many of the rows, from the first."""


def inputs(survey: Survey, state: FightState) -> Inputs:
    """As a turn begins. `state` may differ from the survey's in whose turn it is."""
    acted, rested = state.acted, state.rested
    rows: list[list[float]] | None = survey.memory.get(Inputs)
    if rows is None:
        rows = survey.memory[Inputs] = _rows(survey)
    actor = None if state.actor is None else survey.like.get(state.actor)
    up = survey.standing
    waiting = [who for who in up["heroes"] if who not in acted or who == state.actor]
    ready = {survey.like[who] for who in (*waiting, *up["foes"]) if who not in rested}
    rows = [
        [*row, who in ready, who == actor]
        for who, row in zip(survey.heroes + survey.foes, rows, strict=True)
    ]
    return Inputs(_whole(survey, state, len(waiting)), rows, len(survey.heroes))


def _whole(survey: Survey, state: FightState, waiting: int) -> list[float]:
    field, rules = survey.field, survey.field.rules
    objective, up = field.ground(state).objective, survey.standing
    side = side_to_act(field, state) if state.actor is None else field.sheets[state.actor].side
    heroes = len(up["heroes"]) - len(field.wards)
    rounds = objective.rounds - state.round if objective.rounds else 0
    due = [
        t.round - state.round for t in field.scenario.events if t.round and t.round > state.round
    ]
    return [
        prospects(survey, state) / 3,
        survey.odds / 3,
        side == "heroes",
        field.scenario.first == "heroes",
        heroes / 3,
        heroes == 1,
        log(1 + len(up["foes"])) / 2,
        len(up["foes"]) == 1,
        waiting / 3,
        bool(objective.rounds),
        rounds / 4,
        1 / (1 + max(0, rounds * heroes + waiting)) if objective.rounds else 0.0,
        1 / (1 + max(0, rounds)) if objective.rounds else 0.0,
        *[objective.kind == kind for kind in OBJECTIVES],
        objective.everyone,
        any(state.spots[who].status == "fled" for who in field.sides["heroes"]),
        field.mounted,
        field.scenario.chase is not None,
        rules.adrenaline != "bonus",
        rules.foe_turns == "rotate",
        1 / min(due) if due else 0.0,
    ]


def _rows(survey: Survey) -> list[list[float]]:
    coming, rows = survey.looming, []
    for side in survey.heroes, survey.foes:
        scale = min(1.0, _SIDE / max(1, sum(survey.count[who] for who in side)))
        for who in side:
            weight = survey.count[who] * scale
            rows.append(
                [weight, coming.get(who, 0.0), *_condition(survey, who), *_trade(survey, who)]
            )
    return rows


def _condition(survey: Survey, who: int) -> list[float]:
    field, state = survey.field, survey.state
    body, spot, sheet = state.bodies[who], state.spots[who], field.sheets[who]
    zone = field.zone(state, who)
    hold, grip = (state.held(who), state.holding(who)) if state.holds else (None, None)
    choked = hold is not None and hold.kind == "strangle"
    late = spot.status == "waiting"
    arrival = field.arrivals[who] - state.round
    moves = way_out(survey, who)
    return [
        body.fortitude / 10,
        2 / (2 + body.fortitude),
        body.fortitude / sheet.fortitude if sheet.fortitude else 0.0,
        body.adrenaline / 3,
        sqrt(body.breath) / 2,
        len(body.stunts) / 2,
        log(survey.vigour(who)),
        body.arms,
        body.legs,
        body.blind,
        body.stunned,
        bool(body.burning),
        bool(body.doses),
        spot.hidden,
        bool(spot.dropped),
        bool(spot.stranded),
        spot.stance is not None and spot.stance.kind in ("guard", "assist", "ready"),
        late,
        1 / arrival if late and arrival > 0 else 0.0,
        sheet.role.ward,
        sheet.role.wanted,
        hold is not None and not choked,
        choked,
        hold is not None and hold.ripe,
        hold is not None and hold.answered,
        grip is not None,
        sheet.protection() / 2,
        zone.cover / 2,
        bool(zone.edge),
        zone.hazard is not None,
        0.0 if moves is None else 1 / (1 + moves),
        0.0 if moves is None else min(moves, 2 * _FAR) / _FAR,
        *_traits(field, spot.traits),
        *_powers(survey, who),
    ]


@owned_cache(maxsize=4096)
def _traits(field: Field, marks: tuple[Mark, ...]) -> tuple[float, ...]:
    """The worth of those that last, that end with this round and that end later; and wind-ups."""
    found = [0.0] * 4
    for mark in marks:
        found[min(mark.rounds, 2)] += 3 * trait_worth(field, mark.id)
        found[3] += field.powers.traits[mark.id].threat
    return tuple(found)


def _powers(survey: Survey, who: int) -> list[float]:
    """The effects that the fighter can still use, by kind, and the uses left of limited ones."""
    state = survey.state
    spot = state.spots[who]
    key = survey.field.kin[who], state.bodies[who].breath, spot.zone, spot.traits, spot.used
    known = _known_powers(survey.field)
    found = known.get(key)
    if found is None:
        found = [0.0] * 11
        for moment in get_args(Moment):
            for power in survey.field.powers.of(state, who, moment):
                uses = power.effect.uses if power.effect.per == "fight" else None
                left = None if uses is None else uses - spot.used.count(power.key)
                if power.breath <= key[1] and left != 0 and power.once_key not in spot.used:
                    kind = _CHOSEN[moment] if power.chosen else _AUTOMATIC.get(moment, 8)
                    found[kind] += 0.5
                    found[9 + power.chosen] += min(left or 0, 3) / 3
        if len(known) > 4096:
            known.clear()
        known[key] = found
    return found


@owned_cache()
def _known_powers(field: Field) -> dict[object, list[float]]:
    return {}


def _trade(survey: Survey, who: int) -> list[float]:
    """What the fighter can do to the enemies who stand, and they to the fighter."""
    spots, against, wards = survey.state.spots, survey.against, survey.field.wards
    zone = spots[who].zone
    now = soon = cost = feared = feared_soon = 0.0
    dealt = taken = suffered = answered = 0.0
    gap = their_gap = float(_FAR)
    enemies = near = menaces = 0
    for enemy, matchup in against[who].items():
        if spots[enemy].status != "up":
            continue
        count, answer = survey.count[enemy], against[enemy][who]
        enemies += count
        near += count * (spots[enemy].zone == zone)
        dealt += count * matchup.dealt
        taken += count * matchup.taken
        for moves, harm, back, _ in matchup.blows:
            if moves < gap:
                gap = moves
            if not moves and harm - back >= now - cost:
                now, cost = harm, back
            if moves <= 1 and harm > soon:
                soon = harm
        if enemy in wards:
            continue
        suffered += count * answer.dealt
        answered += count * answer.taken
        reaches = False
        for moves, harm, _, _ in answer.blows:
            if moves < their_gap:
                their_gap = moves
            if not moves:
                reaches = True
                if harm > feared:
                    feared = harm
            if moves <= 1 and harm > feared_soon:
                feared_soon = harm
        menaces += count * reaches
    each = 2 / max(1, enemies)
    ours, theirs = max(0.0, each * (dealt + answered)), max(0.0, each * (taken + suffered))
    return [
        2 * survey.worth[who],
        5 * survey.threat(who) if spots[who].status == "up" else 0.0,
        2 * now,
        2 * cost,
        2 * soon,
        2 * feared,
        2 * feared_soon,
        each * dealt,
        each * taken,
        each * suffered,
        each * answered,
        log((0.03 + ours) / (0.03 + theirs)) / 3,
        gap / 2,
        gap == 0,
        their_gap / 2,
        sqrt(near) / 2,
        sqrt(menaces) / 2,
    ]
