"""Running the effects and events that wait for a round or for a state of things."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from s3tui.engine.caches import owned_cache
from s3tui.engine.stages import Log
from s3tui.systems.s3.combat.events import Twisted
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.powers import required_keys
from s3tui.systems.s3.combat.requirements import Occasion, Subject, bloodied, holds, meets
from s3tui.systems.s3.combat.spec import Twist
from s3tui.systems.s3.combat.state import FALLEN, FightState
from s3tui.systems.s3.combat.triggers import answer_cues, apply_deeds, due_effects, run_all
from s3tui.systems.s3.combat.word import fighters_named
from s3tui.systems.s3.effects import Moment

_ONCE: dict[Moment, Callable[[Field, FightState, int], bool]] = {
    "start": lambda field, state, who: state.spots[who].status in ("up", "aside"),
    "bloodied": lambda field, state, who: (
        state.spots[who].status in ("up", "aside") and bloodied(field, state, who)
    ),
    "alone": lambda field, state, who: _alone(field, state, who),
    "falls": lambda field, state, who: state.spots[who].status in FALLEN,
}
"""The moments that come once in a fight, each with the test of whether it has come."""
MOURNED = "once/mourned"
"""Among a fighter's `used` once their allies' `ally_falls` effects have answered their fall."""


def run_pending_effects(field: Field, state: FightState, log: Log) -> FightState:
    """Runs every effect and event whose condition has come true, until none is left."""
    bearers, watches = _watchlist(field)
    while True:
        before = state
        if state.cues:
            state = answer_cues(field, state, log)
        for moment, owners in bearers:
            state = _run_once_only(field, state, owners, moment, log)
        if "ally_falls" in field.powers.moments:
            state = _answer_falls(field, state, log)
        for number, watch in watches.items():
            twist = watch.twist
            if (
                _has_waiting_reinforcements(field, state, number)
                if twist.every
                else watch.key not in state.used
            ):
                if twist.when != "round" and (watched := _matching_fighters(field, state, watch)):
                    state = run_event(field, state, number, watched[0], log)
                elif twist.awaited and _needs_reinforcements(field, state, twist):
                    state = _force_event(field, state, number, log)
        if state is before:
            return state


def _answer_falls(field: Field, state: FightState, log: Log) -> FightState:
    """Runs the `ally_falls` effects for each fighter who has fallen for the first time."""
    effects = []
    for members in field.sides.values():
        for who in members:
            spot = state.spots[who]
            if spot.status in FALLEN and MOURNED not in spot.used:
                state = state.with_use(who, MOURNED)
                for ally in members:
                    effects += due_effects(field, state, ally, "ally_falls", who)
    return run_all(effects, state, log)


class _Watch(Struct, frozen=True):
    """An event that depends on more than the round, and what it looks for."""

    twist: Twist
    key: str
    fighters: list[int]
    """The fighters that the event watches, in any zone."""
    has_come: Callable[[Field, FightState, int], bool]
    """Tests whether the event's `when` is true of a fighter."""
    needs: tuple[tuple[str, Any], ...]
    """The keys and values of the event's `if`."""


@owned_cache()
def _watchlist(field: Field) -> tuple[list[tuple[Moment, list[int]]], dict[int, _Watch]]:
    """Returns the possible owners of each once-only moment, and the watches by event number."""
    start, watches = field.start(), {}
    for number, twist in enumerate(field.scenario.events):
        if not twist.scheduled:
            fighters = fighters_named(Occasion(field, None), start, twist.who)
            has_come = _ONCE["start" if twist.when in ("round", "enters") else twist.when]
            watches[number] = _Watch(
                twist, _key(number), fighters, has_come, required_keys(twist.own)
            )
    bearers = field.powers.bearers
    return [(moment, bearers[moment]) for moment in _ONCE if bearers[moment]], watches


def round_event(field: Field, state: FightState, number: int, log: Log) -> FightState:
    """Runs an unscheduled event as a round begins, if this is its round and its `if` holds."""
    twist = field.scenario.events[number]
    if not twist.round:
        return state
    late = state.round - twist.round
    if twist.every:
        is_due = late >= 0 and late % twist.every == 0
    else:
        is_due = late == 0 and _key(number) not in state.used
    if not is_due:
        return state
    if not twist.who:
        return run_event(field, state, number, None, log)
    if watched := _matching_fighters(field, state, _watchlist(field)[1][number]):
        return run_event(field, state, number, watched[0], log)
    if twist.when == "round":
        return state
    # This round is the event's last chance, whether or not its `if` lets it happen.
    return _spend_event(_force_event(field, state, number, log), number)


def _force_event(field: Field, state: FightState, number: int, log: Log) -> FightState:
    """Runs an event without waiting for its `when`. Its `if` must still hold."""
    watch = _watchlist(field)[1][number]
    fitting = [
        who
        for who in watch.fighters
        if state.spots[who].status not in ("waiting", "absent")
        and meets(Subject(field, state, who, None, None), watch.needs)
    ]
    if watch.needs and len(fitting) < watch.twist.count:
        return state
    standing = [who for who in fitting if state.spots[who].status in ("up", "aside")]
    return run_event(field, state, number, next(iter(standing or fitting), None), log)


def _spend_event(state: FightState, number: int) -> FightState:
    """Marks an event as one that cannot happen again."""
    key = _key(number)
    return state if key in state.used else state.with_use(None, key)


def next_round(twist: Twist, state: FightState) -> int | None:
    """The next round that the event may open."""
    if not twist.round or twist.round > state.round:
        return twist.round
    every = twist.every
    return state.round + every - (state.round - twist.round) % every if every else None


def events_to_come(field: Field, state: FightState) -> list[int]:
    """Returns the numbers of the events that can still happen."""
    return [
        number
        for number, twist in enumerate(field.scenario.events)
        if _key(number) not in state.used and (twist.when != "round" or next_round(twist, state))
    ]


def run_event(field: Field, state: FightState, number: int, me: int | None, log: Log) -> FightState:
    """Runs an event: tells it, brings in its reinforcements and carries out its words.

    `me` is the watched fighter whom the words know as `self`.
    """
    twist = field.scenario.events[number]
    log.append(Twisted(twist.text, number))
    if not twist.every:
        state = _spend_event(state, number)
    for who, event in enumerate(field.brought):
        if event == number and state.spots[who].status == "waiting":
            state = state.with_spot(who, status="up")
    return apply_deeds(twist.do, Occasion(field, me), state, log)


def _run_once_only(
    field: Field, state: FightState, owners: list[int], moment: Moment, log: Log
) -> FightState:
    """Runs the effects of a moment that comes once in a fight, for all to whom it has come."""
    has_come, effects = _ONCE[moment], []
    for who in owners:
        for power in field.powers.of(state, who, moment) if has_come(field, state, who) else ():
            used = state.spots[who].used
            if power.once_key not in used and holds(field, state, power, who):
                state = state.with_use(who, power.once_key)
                effects.append((power, Occasion(field, who)))
    return run_all(effects, state, log) if effects else state


def _matching_fighters(field: Field, state: FightState, watch: _Watch) -> list[int]:
    """Returns the fighters who meet the event's condition, or none if they are too few."""
    twist, found = watch.twist, []
    for who in watch.fighters:
        there = not twist.at or state.spots[who].zone == twist.at
        if there and watch.has_come(field, state, who):  # noqa: SIM102
            if meets(Subject(field, state, who, None, None), watch.needs):
                found.append(who)
    return found if len(found) >= twist.count else []


def _has_waiting_reinforcements(field: Field, state: FightState, number: int) -> bool:
    """Whether the event has reinforcements that are still waiting to arrive."""
    return number in field.brought and state.spots[field.brought.index(number)].status == "waiting"


def _needs_reinforcements(field: Field, state: FightState, twist: Twist) -> bool:
    """Whether the event brings reinforcements to a side that has nobody left."""
    heroes = [who for who in field.standing(state, "heroes") if who not in field.wards]
    foes = field.standing(state, "foes")
    return bool((twist.allies and not heroes) or (twist.foes and not foes)) and not state.ending


def _alone(field: Field, state: FightState, who: int) -> bool:
    """Whether the fighter is the last one standing of a side that has lost somebody."""
    side = field.sheets[who].side
    return field.lineup(state).standing[side] == [who] and any(
        state.spots[ally].status not in ("up", "waiting", "absent") for ally in field.sides[side]
    )


def _key(event: int) -> str:
    """Returns the key under which `FightState.used` records that an event has happened."""
    return f"event/{event}"
