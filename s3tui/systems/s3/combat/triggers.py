"""Running effects at their moments.

`due_effects` decides which effects act at a moment as the moment begins. They then all happen, even
if an owner falls meanwhile, so the order of the fighters and of their effects favours nobody.

No word runs an effect by itself, so every chain ends. What an effect does can bring on those that
wait for a state of things, each of which happens once in a fight. It can also leave cues, which
`answer_cues` takes in one pass.
"""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from s3tui.engine.caches import owned_cache
from s3tui.engine.stages import Log
from s3tui.systems.s3.combat.effect_text import effect_text
from s3tui.systems.s3.combat.events import Affected, Marked, Twisted, Used
from s3tui.systems.s3.combat.field import CLOSE, Field
from s3tui.systems.s3.combat.marks import age_marks, standing_on
from s3tui.systems.s3.combat.powers import Power, required_keys
from s3tui.systems.s3.combat.requirements import Occasion, Subject, bloodied, has_uses, holds, meets
from s3tui.systems.s3.combat.spec import Twist
from s3tui.systems.s3.combat.state import FALLEN, AttackContext, FightState, Mark, Spot
from s3tui.systems.s3.combat.word import Deed, fighters_named
from s3tui.systems.s3.effects import Moment, Word
from s3tui.systems.s3.throws import SUCCESSES

_ONCE: dict[Moment, Callable[[Field, FightState, int], bool]] = {
    "start": lambda field, state, who: state.spots[who].status in ("up", "aside"),
    "bloodied": lambda field, state, who: (
        state.spots[who].status in ("up", "aside") and bloodied(field, state, who)
    ),
    "alone": lambda field, state, who: _alone(field, state, who),
    "falls": lambda field, state, who: state.spots[who].status in FALLEN,
}
"""The moments that come once in a fight, each with the test of whether it has come."""
_CUED: tuple[Moment, ...] = ("foils", "throws", "arrives")
"""The moments that wait as cues, in the order in which they are answered."""
MOURNED = "once/mourned"
"""Among a fighter's `used` once their allies' `ally_falls` effects have answered their fall."""


def apply_deeds(words: Iterable[Word], on: Occasion, state: FightState, log: Log) -> FightState:
    """Carries out the deeds among the words, in order. Modifiers are left to `terms.py`."""
    for word in words:
        if isinstance(word, Deed):
            state = word.apply(on, state, log)
    return state


def announce(power: Power, who: int, log: Log) -> None:
    """Logs that the fighter used the effect."""
    log.append(_announcement(power, who))


@owned_cache(maxsize=1024)
def _announcement(power: Power, who: int) -> Used:
    """Returns the event that tells of the fighter using a power, with its rule and cost."""
    source, effect = power.source, power.effect
    rule = effect_text(effect)
    return Used(who, source.id, source.name, rule, effect.text, power.breath, power.chosen)


def pay_for(state: FightState, power: Power, who: int, log: Log) -> FightState:
    """Logs the effect's use, and takes its cost in Breath."""
    announce(power, who, log)
    body = state.bodies[who]
    return (
        state.with_body(who, replace(body, breath=body.breath - power.breath))
        if power.breath
        else state
    )


def record_use(state: FightState, power: Power, who: int) -> FightState:
    """Records one use of the effect, if its uses are limited."""
    if not power.effect.uses:
        return state
    if power.shared:
        return state.with_use(None, power.key)
    return state.with_use(who, power.key)


def run(power: Power, on: Occasion, state: FightState, log: Log) -> FightState:
    """Pays for an effect, carries it out and counts the use.

    An automatic effect that changes nothing is neither logged nor counted.
    """
    me = on.me
    assert me is not None
    on, told = occasion_of(power, on), len(log)
    before = state = pay_for(state, power, me, log)
    state = apply_deeds(power.effect.do, on, state, log)
    if len(log) == told + 1 and not power.chosen and state == before:
        log.pop()  # it found nothing to act on
        return state
    return record_use(state, power, me)


def occasion_of(power: Power, on: Occasion) -> Occasion:
    """Returns the occasion with the name of the effect's source, and its trait if it is one."""
    trait = on.trait or (Mark(power.trait, stacks=0) if power.counts else None)
    return Occasion(on.field, on.me, on.other, on.clash, power.source.name, trait)


Due = tuple[Power, Occasion]
"""An automatic effect whose moment has come, and whose requirements were met as it began."""


def due_effects(
    field: Field,
    state: FightState,
    who: int,
    moment: Moment,
    other: int | None = None,
    clash: AttackContext | None = None,
) -> list[Due]:
    """The automatic effects of a standing fighter that act at this moment."""
    found = []
    if moment in field.powers.moments and state.spots[who].status in ("up", "aside"):
        for power in field.powers.of(state, who, moment):
            if not power.chosen and holds(field, state, power, who, other, clash):
                found.append((power, Occasion(field, who, other, clash)))
    return found


def run_all(effects: Iterable[Due], state: FightState, log: Log) -> FightState:
    """Runs the effects of one moment."""
    for power, on in effects:
        assert on.me is not None
        # Everyone in a zone shares its uses, so an earlier fighter may have taken the last.
        if has_uses(state, power, on.me):
            state = run(power, on, state, log)
    return state


def run_moment(field: Field, state: FightState, who: int, moment: Moment, log: Log) -> FightState:
    """Runs one fighter's automatic effects for a moment."""
    return run_all(due_effects(field, state, who, moment), state, log)


def after_clash(field: Field, state: FightState, log: Log) -> FightState:
    """Runs the effects that follow an attack: those declared with it, then the reactions."""
    clash = state.clash
    assert clash
    state = replace(state, clash=None)
    attacker, defender = clash.sides[0].who, clash.sides[1].who
    hit = clash.grade in SUCCESSES
    spots_after_blow = state.spots
    for who, key in clash.riders:
        attacking = who == attacker
        power = field.powers.keyed(who, key, "attack" if attacking else "defend")
        succeeded = hit if attacking else not hit
        words = power.effect.do + power.effect.then if succeeded else power.effect.do
        if spots_after_blow[who].status == "up":
            on = Occasion(field, who, defender if attacking else attacker, clash)
            state = apply_deeds(words, occasion_of(power, on), state, log)
    effects = due_effects(field, state, attacker, "hit" if hit else "miss", defender, clash)
    effects += due_effects(field, state, defender, "struck" if hit else "missed", attacker, clash)
    state = run_all(effects, state, log)
    if "fells" in field.powers.moments and state.spots[defender].status in FALLEN:
        state = run_all(due_effects(field, state, attacker, "fells", defender, clash), state, log)
    return state


def answer_cues(field: Field, state: FightState, log: Log) -> FightState:
    """Runs the effects that wait for the state's cues, and leaves it with none.

    Each moment is taken once, in order. An effect can cue a later one, as a shove cues the trap in
    the next zone, but never its own or an earlier one.
    """
    for moment in _CUED:
        effects = []
        for cue in state.cues:
            if cue.moment == moment:
                effects += due_effects(field, state, cue.who, moment, cue.other)
        state = run_all(effects, state, log)
    return replace(state, cues=())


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


def after_move(field: Field, state: FightState, who: int, log: Log) -> FightState:
    """Runs the mover's `arrives` and `enters`, and then the `approached` of enemies there."""
    if state.cues:
        state = answer_cues(field, state, log)
    state = run_moment(field, state, who, "enters", log)
    spot = state.spots[who]
    if "approached" not in field.powers.moments or spot.status != "up" or spot.hidden:
        return state
    effects = []
    for enemy in field.enemies_within(state, who, CLOSE):
        effects += due_effects(field, state, enemy, "approached", who)
    return run_all(effects, state, log)


def as_round_begins(field: Field, state: FightState, log: Log) -> FightState:
    """Runs everyone's `round` effects."""
    effects = []
    for who in field.powers.bearers["round"]:
        effects += due_effects(field, state, who, "round")
    return run_all(effects, state, log)


def after_round(field: Field, state: FightState, log: Log) -> FightState:
    """Traits and marks run out, dropped weapons are picked up, and uses come back."""
    ended: list[tuple[int, Mark]] = []
    for who, spot in enumerate(state.spots):
        if not (spot.traits or spot.dropped or spot.used) or spot.status not in ("up", "aside"):
            continue
        if (aged := _a_round_older(field, spot)) is None:
            continue
        ended += [(who, mark) for mark in spot.traits if mark.rounds == 1]
        due = tuple(mark for mark in spot.dropped if mark.rounds == 1)
        if state.holding(who):  # full hands pick nothing up
            aged = replace(aged, dropped=aged.dropped + due)
        else:
            log += [Affected(who, "rearmed", field.weapon(who, mark.id).name) for mark in due]
        state = state.with_spot(who, traits=aged.traits, dropped=aged.dropped, used=aged.used)
    if state.used:
        state = replace(state, used=_lasting_uses(state.used))
    if not field.powers.lays:
        return _end_traits(field, state, ended, log) if ended else state
    state, expired = age_marks(field, state, log)
    empty = []
    for zone, mark in expired:
        caught = standing_on(field, state, zone, mark)
        ended += [(who, mark.trait) for who in caught]
        if not caught:
            empty.append((zone, mark))
    state = _end_traits(field, state, ended, log)
    log += [Marked(zone, "cleared", mark.trait.id) for zone, mark in expired]
    for zone, mark in empty:
        name = field.powers.traits[mark.trait.id].name
        on = Occasion(field, mark.trait.other, source=name, zone=zone)
        state = apply_deeds(getattr(field.powers.words[mark.word], "otherwise", ()), on, state, log)
    return state


def _end_traits(
    field: Field, state: FightState, ended: list[tuple[int, Mark]], log: Log
) -> FightState:
    """Runs the `ends` effects of the traits that have run out together."""
    before = state
    for who, mark in ended:
        trait, told = field.powers.traits[mark.id], len(log)
        effects = [
            (power, Occasion(field, who, mark.other, trait=mark))
            for power in field.powers.of_trait(mark.id, "ends")
            if holds(field, before, power, who, mark.other)
        ]
        state = run_all(effects, state, log)
        if trait.threat and len(log) == told:
            log.append(Affected(who, "lost", trait.name))  # the player was warned, and is waiting
    return state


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
    log.append(Twisted(twist.text))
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


@owned_cache(maxsize=4096)
def _a_round_older(field: Field, spot: Spot) -> Spot | None:
    """Returns the spot as the end of a round leaves it, or None if that changes nothing."""
    traits, dropped = _aged(spot.traits), _aged(spot.dropped)
    aged = replace(spot, traits=traits, dropped=dropped, used=_lasting_uses(spot.used))
    return None if aged == spot else aged


def _aged(marks: tuple[Mark, ...]) -> tuple[Mark, ...]:
    """Takes a round off each timed trait or dropped weapon, and removes those that run out."""
    return tuple(replace(m, rounds=m.rounds - 1) if m.rounds else m for m in marks if m.rounds != 1)


def _lasting_uses(used: tuple[str, ...]) -> tuple[str, ...]:
    """Returns the recorded uses that do not come back when a round ends."""
    return tuple(key for key in used if not key.startswith("round/"))
