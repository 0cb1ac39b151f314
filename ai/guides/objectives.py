"""The heroes' chance in a fight, once the objective and the turns to come are allowed for."""

from collections.abc import Iterable
from math import log, pow

from s3tui.engine.chances import add_up, log_odds, logistic
from s3tui.systems.s3.combat.field import LONG
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.turns import side_to_act

from .survey import Survey

NEXT_TURN = 2.7
"""Log odds for each unit of threat in the turn that is about to be taken."""
OTHER_TURNS = 1.5
"""The same for the rest of the round."""
GRIND = 0.12
"""What wounds add to each turn's chance of a knockout, in the long run."""
GUARDED = 2.0
"""How much longer a ward lasts for having heroes in the way."""
CHASE = 0.55
"""A quarry's chance in the chase that follows a flight."""


def prospects(survey: Survey, state: FightState) -> float:
    """The heroes' log odds. `state` may differ from the survey's in whose turn it is."""
    field = survey.field
    heroes = [who for who in field.standing(state, "heroes") if who not in field.wards]
    foes = survey.up(survey.foes)
    if not heroes or not foes:
        return survey.odds
    waiting = [who for who in heroes if who not in state.acted or who == state.actor]
    fresh = [who for who in field.standing(state, "foes") if who not in state.rested]
    ours, theirs = (max(map(survey.threat, side)) for side in (waiting or heroes, fresh or foes))
    side = side_to_act(field, state) if state.actor is None else field.sheets[state.actor].side
    usual = add_up(map(survey.threat, heroes)) / len(heroes)
    edge = NEXT_TURN * (ours if side == "heroes" else -theirs)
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
    usable, ground = (field.sheets[who].side, "both"), field.ground(state)
    if ground.objective.zone and usable[0] == "heroes":
        return ground.distance[state.spots[who].zone, ground.objective.zone]
    opens = {
        t.zone: (t.round or 0) - state.round for t in field.scenario.events if t.exit in usable
    }
    opens = {zone: rounds for zone, rounds in opens.items() if rounds > 0}
    opens |= {zone.id: 0 for zone in field.zones(state).values() if zone.exit in usable}
    if not opens:
        return None
    if field.mounted:
        gap = min((field.gap(state, who, e) for e in field.enemies(state, who)), default=LONG)
        return 2 * (LONG - gap) + min(opens.values())
    here = state.spots[who].zone
    return min(
        field.ground(state).distance[here, zone] + rounds / 2 for zone, rounds in opens.items()
    )


def _objective(survey: Survey, heroes: list[int], chance: float, left: float | None) -> float:
    """`left` counts the heroes' turns until time is up."""
    field, state = survey.field, survey.state
    kind = field.ground(state).objective.kind
    rout = _lasting(survey, [who for who in survey.like if who in field.sides["foes"]])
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
    turns, wards = 0.0, survey.field.wards
    for who in sorted(fighters):
        who = survey.like[who]
        needed = [
            0.8 / (max(0.0, blow.dealt + countered.taken * (who not in wards)) + GRIND)
            + 1.2 * blow.moves * hunted
            for enemy, countered in survey.against[who].items()
            if enemy not in wards
            for blow in survey.against[enemy][who].blows
        ]
        turns += min(needed, default=1 / GRIND)
    return turns


def _sooner(turns: float, than: float) -> float:
    """The chance that something which takes about that many turns happens first."""
    return logistic(1.8 * log((than + 0.01) / (turns + 0.01)))
