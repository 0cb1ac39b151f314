"""Running effects at their moments.

`due_effects` decides which effects act at a moment as the moment begins. They then all happen, even
if an owner falls meanwhile, so the order of the fighters and of their effects favours nobody.

No word runs an effect by itself, so every chain ends. What an effect does can bring on those that
wait for a state of things, each of which happens once in a fight (see `awaited`). It can also leave
cues, which `answer_cues` takes in one pass.
"""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from s3tui.engine.caches import owned_cache
from s3tui.engine.stages import Log
from s3tui.systems.s3.combat.effect_text import effect_text
from s3tui.systems.s3.combat.events import Affected, Expired, Marked, Used
from s3tui.systems.s3.combat.field import CLOSE, Field
from s3tui.systems.s3.combat.marks import age_marks, standing_on
from s3tui.systems.s3.combat.powers import Power
from s3tui.systems.s3.combat.requirements import Occasion, has_uses, holds
from s3tui.systems.s3.combat.state import FALLEN, AttackContext, FightState, Mark, Spot
from s3tui.systems.s3.combat.word import Deed
from s3tui.systems.s3.effects import Moment, Word
from s3tui.systems.s3.throws import SUCCESSES

_CUED: tuple[Moment, ...] = ("foils", "throws", "arrives")
"""The moments that wait as cues, in the order in which they are answered."""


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
    of_trait = bool(power.trait)
    return Used(
        who, source.id, source.name, rule, effect.text, power.breath, power.chosen, of_trait
    )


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


class _Ending(NamedTuple):
    """A trait that has run out, and the fighters to whom its `ends` comes."""

    mark: Mark
    bearers: list[int]
    zone: str = ""
    """The zone that it was laid on, or "" if a fighter had it."""


def after_round(field: Field, state: FightState, log: Log) -> FightState:
    """Traits and marks run out, dropped weapons are picked up, and uses come back."""
    ended: list[_Ending] = []
    for who, spot in enumerate(state.spots):
        if not (spot.traits or spot.dropped or spot.used) or spot.status not in ("up", "aside"):
            continue
        if (aged := _a_round_older(field, spot)) is None:
            continue
        ended += [_Ending(mark, [who]) for mark in spot.traits if mark.rounds == 1]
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
        ended.append(_Ending(mark.trait, caught, zone))
        if not caught:
            empty.append((zone, mark))
    state = _end_traits(field, state, ended, log)
    log += [Marked(zone, "cleared", mark.trait.id) for zone, mark in expired]
    for zone, mark in empty:
        name = field.powers.traits[mark.trait.id].name
        on = Occasion(field, mark.trait.other, source=name, zone=zone)
        state = apply_deeds(getattr(field.powers.words[mark.word], "otherwise", ()), on, state, log)
    return state


def _end_traits(field: Field, state: FightState, ended: list[_Ending], log: Log) -> FightState:
    """Runs the `ends` effects of the traits that have run out together."""
    before, expiries = state, []
    for mark, bearers, zone in ended:
        trait, acted = field.powers.traits[mark.id], False
        for who in bearers:
            told = len(log)
            effects = [
                (power, Occasion(field, who, mark.other, trait=mark))
                for power in field.powers.of_trait(mark.id, "ends")
                if holds(field, before, power, who, mark.other)
            ]
            state = run_all(effects, state, log)
            if len(log) > told:
                acted = True
            elif trait.threat:
                # The player was warned, and is waiting.
                log.append(Affected(who, "lost", trait.name))
        expiries.append(Expired(mark.id, acted, zone))
    # These come last, since the story joins like events that follow one another into one line.
    log += expiries
    return state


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
