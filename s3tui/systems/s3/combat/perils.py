"""Marks on the ground that are about to strike, and the moves that keep clear of them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from s3tui.engine.events import Event
from s3tui.engine.stages import Ask, Log, Option
from s3tui.systems.s3.combat.endings import end_if_over
from s3tui.systems.s3.combat.escort import taken_along
from s3tui.systems.s3.combat.events import Affected, Afflicted, Hurled, Hurt, Left, Moved
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.heading import destinations
from s3tui.systems.s3.combat.marks import standing_on
from s3tui.systems.s3.combat.requirements import Occasion, holds
from s3tui.systems.s3.combat.state import FightState, Mark
from s3tui.systems.s3.combat.tolls import AFFLICTION, toll
from s3tui.systems.s3.combat.triggers import run_all
from s3tui.systems.s3.effects import Moment

_SETBACKS = ("warned", "disarmed", "broken", "winded", "absorbed", "resisted", "yielded", "turned")


class Peril(NamedTuple):
    """What a threatening mark will do to a fighter who stays where they are."""

    who: int
    zone: str
    mark: Mark
    moment: Moment
    """`ends` as this round ends, `round` as the next begins, or `turn` at the fighter's next."""
    out: bool
    """Whether it puts the fighter out of the fight."""
    cost: float
    """What it costs their side, on the scale of a `Toll`'s worth."""


def perils(field: Field, state: FightState, actor: int, start: str) -> list[Peril]:
    """Returns what awaits the actor after a turn that began in the zone `start`.

    A hero also answers for any ward who is with them, or whom they have left there.
    """
    if not field.powers.lays or state.ending:
        return []
    fighters, zones = [actor], (start, state.spots[actor].zone)
    if field.sheets[actor].side == "heroes":
        fighters += [ward for ward in field.wards if state.spots[ward].zone in zones]
    return [peril for who in fighters for peril in _perils_of(field, state, who)]


def move_cost(field: Field, state: FightState, who: int, option: Option) -> float:
    """Returns the cost of the perils that await the fighter if nothing stops their move."""
    return sum(peril.cost for peril in _perils_after(field, state, who, option))


def shelters(field: Field, state: FightState, ask: Ask, usual: Option) -> dict[Option, float]:
    """Returns the moves that leave less in peril than `usual` does, with what each saves."""
    if ask.kind != "move" or not field.powers.lays:
        return {}
    who, ground = ask.actor, field.ground(state)
    awaiting = _perils_after(field, state, who, usual)
    if not awaiting:
        return {}
    goals, here = destinations(field, state, who), state.spots[who].zone

    def way_left(option: Option) -> float:
        zone = option.what if option.verb == "go" else here
        return min((ground.distance[zone, goal] for goal in goals), default=0)

    # Of moves that save as much, the first is taken, so those nearest to the goal go first.
    moves = sorted((o for o in ask.options if o.verb in ("go", "stay", "wait")), key=way_left)
    if not all(peril.mark.rounds for peril in awaiting):
        # A mark that never runs out cannot be waited out.
        moves = [move for move in moves if way_left(move) <= way_left(usual)]
    cost = sum(peril.cost for peril in awaiting)
    savings = {move: cost - move_cost(field, state, who, move) for move in moves}
    return {move: saved for move, saved in savings.items() if saved > 0}


def _perils_after(field: Field, state: FightState, who: int, option: Option) -> list[Peril]:
    """Returns the perils that await the fighter if nothing stops their move."""
    start = state.spots[who].zone
    if option.verb == "flee":
        return []
    if option.verb == "go":
        for walker in (who, *taken_along(field, state, who, option.what)):
            state = state.with_spot(walker, zone=option.what)
    found = perils(field, state, who, start)
    return [] if found and end_if_over(field, state) else found


def _perils_of(field: Field, state: FightState, who: int) -> Iterator[Peril]:
    """Yields a peril for each threatening mark under the fighter, found by running its effects."""
    zone = state.spots[who].zone
    for laid in state.marks_on(zone):
        mark = laid.trait
        if not field.powers.traits[mark.id].threat:
            continue
        if who not in standing_on(field, state, zone, laid):
            continue
        for moment in _moments_ahead(field, mark, who):
            other = mark.other if moment == "ends" else None
            effects = [
                (power, Occasion(field, who, other, trait=mark))
                for power in field.powers.of_trait(mark.id, moment)
                if holds(field, state, power, who, other)
            ]
            log: Log = []
            after = run_all(effects, state, log)
            if _strikes(log, who) or len(after.draws) > len(state.draws):
                cost = -toll(field, state, log, field.sheets[who].side).worth
                out = after.spots[who].status != "up"
                yield Peril(who, zone, mark, moment, out, cost if cost > 0 else AFFLICTION)
                break


def _moments_ahead(field: Field, mark: Mark, who: int) -> tuple[Moment, ...]:
    """Returns the moments at which a mark can act before the fighter has another move."""
    if mark.rounds == 1:
        return ("ends",)
    return ("round",) if who in field.wards else ("round", "turn")


def _strikes(events: Sequence[Event], who: int) -> bool:
    """Whether the events harm, hamper or move the fighter. Some marks heal, or only hurt others."""
    for event in events:
        match event:
            case Hurt() if event.who == who and event.severity != "scratch":
                return True
            case Afflicted() | Hurled() | Left() | Moved() if event.who == who:
                return True
            case Affected() if event.who == who and event.how in _SETBACKS:
                return True
    return False
