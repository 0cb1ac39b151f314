"""The heroes' chance in a fight, once the objective and the turns to come are allowed for."""

from collections.abc import Iterable
from math import inf, log, pow

from s3tui.engine.caches import owned_cache
from s3tui.engine.chances import add_up, log_odds, logistic
from s3tui.engine.entries import Side
from s3tui.systems.s3.combat.field import LONG, Field
from s3tui.systems.s3.combat.ground import Ground
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.turns import side_to_act

from .announced import foes_turn
from .survey import Survey

NEXT_TURN = 2.7
"""Log odds for each unit of threat in the turn that is about to be taken."""
OTHER_TURNS = 1.5
"""The same for the rest of the round."""
ANNOUNCED_TURN = 3.0
"""The same for the foes' next turn under `telegraph`, which is better known."""
GRIND = 0.12
"""What wounds add to each turn's chance of a knockout, in the long run."""
GUARDED = 2.0
"""How much longer a ward lasts for having heroes in the way."""
CHASE = 0.55
"""A quarry's chance in the chase that follows a flight."""


def prospects(survey: Survey, state: FightState) -> float:
    """The heroes' log odds. `state` may differ from the survey's in whose turn it is."""
    key = (
        state.acted,
        state.rested,
        state.actor,
        state.owed,
        state.round,
        state.announced,
        state.teamed,
    )
    odds: float | None = survey.memory.get(key)
    if odds is None:
        odds = survey.memory[key] = _prospects(survey, state)
    return odds


def _prospects(survey: Survey, state: FightState) -> float:
    field, threat = survey.field, survey.threat
    heroes, foes = survey.standing["heroes"], survey.standing["foes"]
    if field.wards:
        heroes = [who for who in heroes if who not in field.wards]
    if not heroes or not foes:
        return survey.odds
    waiting = [who for who in heroes if who not in state.acted or who == state.actor]
    if state.rested:
        foes = [who for who in foes if who not in state.rested] or foes
    theirs = max(map(threat, foes))
    if field.rules.telegraph:
        # One turn of each side always counts, so that positions a turn apart can be compared.
        ours = max(0.0, *map(threat, waiting or heroes))
        edge = NEXT_TURN * ours - ANNOUNCED_TURN * foes_turn(survey, state)
    else:
        side = side_to_act(field, state) if state.actor is None else field.sheets[state.actor].side
        edge = NEXT_TURN * (max(map(threat, waiting or heroes)) if side == "heroes" else -theirs)
    if len(heroes) > 1:
        usual = add_up(map(threat, heroes)) / len(heroes)
        edge += OTHER_TURNS * (usual - theirs) * pow(len(heroes) - 1, 0.7)
    objective = field.ground(state).objective
    if objective.kind == "defeat" and not objective.rounds:
        return survey.odds + edge
    left = None
    if objective.rounds:
        left = (objective.rounds - state.round) * len(heroes) + len(waiting) + 0.3
    return log_odds(_objective(survey, heroes, logistic(survey.odds), left)) + edge


def way_out(survey: Survey, who: int) -> float | None:
    """The moves between a fighter and a flight, or None if their side has no exit."""
    field, state = survey.field, survey.state
    side, here = field.sheets[who].side, state.spots[who].zone
    gap = LONG
    if field.mounted:
        gap = min((field.gap(state, who, e) for e in field.enemies(state, who)), default=LONG)
    return _way_out(field, field.ground(state), state.round, side, here, gap)


@owned_cache(maxsize=2048)
def _way_out(
    field: Field, ground: Ground, number: int, side: Side, here: str, gap: int
) -> float | None:
    if ground.objective.zone and side == "heroes":
        return ground.distance[here, ground.objective.zone]
    usable = side, "both"
    opens = {t.zone: (t.round or 0) - number for t in field.scenario.events if t.exit in usable}
    opens = {zone: rounds for zone, rounds in opens.items() if rounds > 0}
    opens |= {zone.id: 0 for zone in ground.zones.values() if zone.exit in usable}
    if not opens:
        return None
    if field.mounted:
        return 2 * (LONG - gap) + min(opens.values())
    return min(ground.distance[here, zone] + rounds / 2 for zone, rounds in opens.items())


def _objective(survey: Survey, heroes: list[int], chance: float, left: float | None) -> float:
    """`left` counts the heroes' turns until time is up."""
    field, state = survey.field, survey.state
    kind = field.ground(state).objective.kind
    rout = 0.0
    if field.wards or (left and kind not in ("capture", "hold_out")):
        rout = _lasting(survey, [who for who in survey.like if field.sheets[who].side == "foes"])
    if kind in ("hold_out", "protect"):
        if left:
            chance = 1 - (1 - chance) * _sooner(_lasting(survey, heroes), left)
        for ward in survey.up(field.wards):
            chance *= _sooner(min(rout, left or rout), GUARDED * _lasting(survey, [ward], True))
        return chance
    if kind == "escape":
        prize = CHASE if field.scenario.chase else 1.0
        flights = [_flight(survey, who) for who in heroes]
        fled = any(state.spots[who].status == "fled" for who in field.sides["heroes"])
        # One hero who is away makes it an escape, whatever becomes of the rest.
        away = 0.94 + 0.05 * min(flights) if fled else 0.9 * max(flights) + 0.1 * min(flights)
        if left:
            moves = add_up(1 + (way_out(survey, who) or 0) for who in heroes)
            away *= _sooner(0.8 * moves, left + 1)
            chance *= _sooner(rout, left)
        return chance + (1 - chance) * away * prize
    if kind == "reach":
        flights = [_flight(survey, who) for who in heroes]
        there = min(flights) if field.ground(state).objective.everyone else max(flights)
        if left:
            there *= _sooner(1.2 * min(way_out(survey, who) or 0 for who in heroes), left)
            chance *= _sooner(rout, left)
        return chance + (1 - chance) * there
    if kind == "capture":
        wanted = survey.up(field.wanted)
        held = {hold.victim for hold in state.holds if hold.kind == "pin"}
        rout = 0.4 * len(held & {*wanted}) + _lasting(survey, {*wanted} - held, hunted=True)
        chance += (1 - chance) * 0.8 * _sooner(rout, _lasting(survey, heroes))
        for who in wanted:
            chance *= 1 - _flight(survey, who) * (CHASE if field.scenario.chase else 1.0)
    return chance * _sooner(rout, left) if left else chance


def _flight(survey: Survey, who: int) -> float:
    moves = way_out(survey, who)
    if moves is None:
        return 0.0
    hindered = 0.3 if survey.state.held(who) else 0.65 if survey.cornered(who) else 1.0
    return float(0.92 * 0.88**moves * hindered * 0.85 ** survey.state.bodies[who].legs)


def _lasting(survey: Survey, fighters: Iterable[int], hunted: bool = False) -> float:
    """How many turns the other side needs to fell them all."""
    turns, needed = 0.0, {}
    for who in sorted(fighters):
        first = survey.like[who]
        if first not in needed:
            needed[first] = _felling(survey, first, hunted)
        turns += needed[first]
    return turns


def _felling(survey: Survey, who: int, hunted: bool) -> float:
    against, wards, fewest = survey.against, survey.field.wards, inf
    for enemy, countered in against[who].items():
        counter = 0.0 if who in wards else countered.taken
        for moves, dealt, _, _ in () if enemy in wards else against[enemy][who].blows:
            turns = 0.8 / (dealt + counter + GRIND if dealt + counter > 0 else GRIND)
            if hunted:
                turns += 1.2 * moves
            if turns < fewest:
                fewest = turns
    return 1 / GRIND if fewest == inf else fewest


def _sooner(turns: float, than: float) -> float:
    """The chance that something which takes about that many turns happens first."""
    return logistic(1.8 * log((than + 0.01) / (turns + 0.01)))
