"""A fight's events as lines of story. Packs retell them under each line's keys."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from s3tui.engine.display import Beat, Tone
from s3tui.engine.events import Event, Round
from s3tui.engine.stages import Outcome
from s3tui.systems.s3.body import Body, Wound
from s3tui.systems.s3.combat import effect_telling
from s3tui.systems.s3.combat import events as e
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.goal_text import goal_results
from s3tui.systems.s3.combat.lines import (
    CROWD_LINES,
    ENDINGS,
    ENDINGS_WITHOUT_KNOCKOUT,
    LINES,
    RESULTS,
    THING_LINES,
    plain_lines,
)
from s3tui.systems.s3.combat.ruling_text import ruling_beat
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.telegraph import WEAK_PENALTY, setback_text
from s3tui.systems.s3.combat.verb import Check
from s3tui.systems.s3.combat.verbs import CONTESTS
from s3tui.systems.s3.declaration import Declared
from s3tui.systems.s3.gear import Weapon
from s3tui.systems.s3.grammar import join_phrases
from s3tui.systems.s3.phrases import arithmetic, mid_sentence, stunt_beats, the
from s3tui.systems.s3.retreat import Retreated
from s3tui.systems.s3.skills import COVER_SKILLS, PARRY_SKILLS

_GRADES = {
    "critical_success": ("critical", "More than double the defence: two effects."),
    "success": ("hit", "More than the defence: one effect."),
    "partial_failure": ("partial", "Not more than the defence: disengage, or trade blows."),
    "critical_failure": ("countered", "Less than half the defence: only the counter lands."),
}
_DEFENCES: dict[str, str] = {
    **dict.fromkeys(PARRY_SKILLS, "parry"),
    **dict.fromkeys(COVER_SKILLS, "cover"),
}
_WOUNDS = {
    "scratch": "No damage gets through.",
    "light": "A light wound, under half of Fortitude {0}: −1 Fortitude, +1 Adrenaline.",
    "heavy": "A heavy wound, half or more of Fortitude {0}: −2 Fortitude, +1 Adrenaline.",
    "knockout": "A knockout: more than Fortitude {0}.",
}


def tell(field: Field, events: Sequence[Event]) -> list[Beat]:
    """Returns the lines of story for a run of events."""
    coins, beats = arithmetic(field.sheets, events), list[Beat]()
    joined: list[e.Used] = []
    cause: e.Used | None = None
    told_up_to = 0
    for index, event in enumerate(events):
        if index < told_up_to:
            continue
        after = events[index + 1 :]
        if isinstance(event, e.Used) and _joins_next_attack(field, event, after):
            joined.append(event)
            continue
        told = list(_beats(field, event, coins))
        if isinstance(event, e.Affected) and (others := _same_change(event, after)):
            told = [_crowd(field, told[0], event, others)]
            told_up_to = index + 1 + len(others)
        if cause and told and _may_be_result(event):
            told[0] = _credited(field, told[0], cause)
        beats += told
        if isinstance(event, e.Attacked):
            for used in joined:
                beats += _used(
                    field, used, effect_telling.part_in_attack(field, used, event, after)
                )
            joined = []
        unnamed = isinstance(event, e.Used) and not (event.chosen or event.text)
        cause = event if isinstance(event, e.Used) and unnamed else None
    return beats


def _same_change(event: e.Affected, after: Sequence[Event]) -> list[int]:
    """Returns the other fighters to whom the very same change happens next."""
    others: list[int] = []
    for later in after if event.how in CROWD_LINES else ():
        if not isinstance(later, e.Affected) or replace(later, who=event.who) != event:
            break
        if later.who in (event.who, *others):
            break
        others.append(later.who)
    return others


def _crowd(field: Field, first: Beat, event: e.Affected, others: Sequence[int]) -> Beat:
    """Returns one line for a change to several fighters, in place of the `first` one's own."""
    names = [field.name(who) for who in others] if len(others) < 3 else [f"{len(others)} others"]
    who = join_phrases([field.name(event.who), *names])
    return replace(first, text=CROWD_LINES[event.how].format(who=who, what=event.what), keys=())


def _joins_next_attack(field: Field, used: e.Used, after: Sequence[Event]) -> bool:
    """Whether the effect is part of the attack that comes next, and so is told after it."""
    attack = next((event for event in after if not isinstance(event, e.Used)), None)
    return isinstance(attack, e.Attacked) and effect_telling.joins_attack(field, used, attack)


def _may_be_result(event: Event) -> bool:
    """Whether the event is one that an effect brings about, and does not name that effect."""
    if isinstance(event, e.Hurt):
        return event.cause == "blow"
    if isinstance(event, e.Affected):
        return event.how != "rearmed"
    return isinstance(
        event, e.Afflicted | e.Moved | e.Hurled | e.Held | e.Released | e.Left | e.Marked
    )


def _credited(field: Field, result: Beat, used: e.Used) -> Beat:
    """Returns the line with the name and rule of the automatic effect that brought it about."""
    cause = used.name
    result = replace(result, detail=(effect_telling.quoted_rule(field, used), *result.detail))
    if cause == result.words.get("what") or "warned" in result.keys:
        return result
    if result.tail.startswith("("):
        return replace(result, tail=f"({cause}: {result.tail[1:]}")
    return replace(result, tail=f"({cause}) {result.tail}".strip())


def _used(field: Field, event: e.Used, change: str) -> Iterator[Beat]:
    """Yields the lines for an effect's use. `change` is what it did that no other line tells."""
    key = "used" if event.chosen else "triggered"
    beat = _line(field, key, event.who, also=[f"{key}.{event.source}"], what=event.name)
    if event.text:
        beat = Beat(event.text.replace("{who}", field.name(event.who)))
    elif not event.chosen:
        # Its results are told, so only a sentence written for this very source adds anything.
        beat = replace(beat, text="", keys=beat.keys[:1])
    detail = (effect_telling.quoted_rule(field, event),)
    figures = effect_telling.chosen_figures(field, event) if event.chosen else []
    yield replace(beat, tail=f"({'; '.join(figures)})" if figures else "", detail=detail)
    if change:
        of_zone = any((event.source, event.name) == (z.id, z.name) for z in field.scenario.zones)
        cause = f"In {the(event.name)}," if of_zone else f"{event.name}:"
        yield Beat(f"{cause} {change}.", detail=detail)


def reopened_wounds(field: Field, before: FightState, after: FightState) -> Iterator[Beat]:
    """Yields a line for each standing fighter who has fewer patched wounds than before."""
    for sheet, was, now in zip(field.sheets, before.bodies, after.bodies, strict=True):
        if was.wounds and not now.down and _patches(now) < _patches(was):
            text = f"{sheet.name}'s patched wound reopens. (Fortitude now {now.fortitude})"
            yield Beat(text, "bad" if sheet.side == "heroes" else "good")


def _patches(body: Body) -> int:
    """Returns how many of the body's wounds are patched."""
    return sum(wound.patched for wound in body.wounds or ())


def epilogue(field: Field, outcome: Outcome) -> str:
    """Returns how the fight ended, and what came of its optional goals."""
    return " ".join([_ending(field, outcome), *goal_results(field, outcome)])


def _ending(field: Field, outcome: Outcome) -> str:
    """Returns the sentence that says how the fight ended."""
    if outcome.ending == "chase":
        won = {1.0: "the heroes' way", 0.0: "the foes' way"}.get(
            outcome.score, "neither side's way"
        )
        return f"The fight became a chase, and the chase went {won}."
    if outcome.ending in ENDINGS_WITHOUT_KNOCKOUT and _loser_still_awake(outcome):
        place = "saddle" if field.mounted else "fight"
        return ENDINGS_WITHOUT_KNOCKOUT[outcome.ending].format(place=place)
    return ENDINGS[outcome.ending]


def _loser_still_awake(outcome: Outcome) -> bool:
    """Whether one of the losers left the fight or gave up without being knocked out."""
    winner = {1.0: "heroes", 0.0: "foes"}.get(outcome.score)
    return any(
        survivor.side != winner and survivor.fate in ("out", "spared") and not survivor.body.down
        for survivor in outcome.carried or ()
    )


def _beats(field: Field, event: Event, coins: tuple[str, ...]) -> Iterator[Beat]:
    """Yields the lines of story for one event. `coins` is the arithmetic of the throw."""
    match event:
        case Round(number):
            yield Beat(f"Round {number}", "heading")
        case e.Twisted(text):
            yield Beat(text, "prose")
        case Declared(who=who) if event.tricks:
            mounts = [sheet.role.mount for sheet in field.sheets if sheet.role.mount]
            at_hand = [trick for zone in field.scenario.zones for trick in zone.tricks]
            at_hand += [trick for mount in mounts for trick in mount.tricks]
            yield from stunt_beats(field.sheets[who], event, at_hand)
        case e.Attacked():
            yield _attack(field, event, coins)
        case e.Contested(purpose, who, rival, total, against, won):
            key = f"{purpose}.{'won' if won else 'lost'}"
            beat = _line(field, key, who, rival)
            unopposed = isinstance(CONTESTS[purpose], Check)
            tail = f"{total}, needing {against}" if unopposed else f"{total} against {against}"
            result = f", {RESULTS[key]}" if key in RESULTS else ""
            yield replace(beat, tail=f"({tail}{result})", detail=coins)
        case e.Tied(total):
            yield Beat(f"{total} each: one more coin decides.", detail=coins)
        case e.Hurt():
            yield _wound(field, event)
        case e.Pressed(who, target, pressed):
            yield _line(field, "press" if pressed else "disengage", who, target)
        case e.Afflicted(who, what):
            yield _line(field, f"afflicted.{what}", who, harm=True)
        case e.Doused(who):
            yield _line(field, "doused", who)
        case e.Moved(who, zone):
            yield _line(field, "move", who, also=[f"move.{zone}"], zone=_zone(field, zone))
        case e.Escorted(who, by, zone):
            yield _line(field, "escorted", who, by, zone=_zone(field, zone))
        case e.Hurled(who, by, zone):
            yield _line(field, "hurled", who, by, [f"hurled.{zone}"], zone=_zone(field, zone))
        case e.Held(kind, holder, victim):
            yield _line(field, f"held.{kind}", holder, victim)
        case e.Released(holder, victim):
            yield _line(field, "released", holder, victim)
        case e.Left(who, how, by, edge):
            yield _line(field, how, who, by, harm=how != "fled", edge=edge)
        case e.Passed(who, why):
            yield _line(field, why, who)
        case e.Boarded(who, driver) if field.sheets[who].side == field.sheets[driver].side:
            yield _line(field, "board.won", who, driver)
        case e.Used():
            yield from _used(field, event, effect_telling.unlogged_deeds(field, event))
        case e.Affected(who, "blunted", "0"):
            yield Beat(f"The blow cannot harm {field.name(who)}.")
        case e.Affected(who, how, what, rule):
            what = the(what) if how in ("disarmed", "broken", "rearmed") else what
            beat = _line(field, how, who, harm=how in ("disarmed", "broken", "yielded"), what=what)
            tail = effect_telling.trait_summary(field, event) if rule else beat.tail
            yield replace(beat, tail=tail, detail=(f"{what}: {rule}",) if rule else ())
        case e.Marked():
            yield effect_telling.marked(field, event, _zone(field, event.zone))
        case e.Foiled(who, target, setback, stopped):
            reason = setback_text(field, setback, who, target)
            fate = "stopped" if stopped else "spoiled"
            tail = f"(weak turn: -{WEAK_PENALTY} to hit and to damage)"
            yield Beat(f"The foes' plan is {fate}: {reason}.", "good", tail=tail)
        case e.Drawn(who, target, guard):
            blow = f"{field.name(who)}'s blow"
            yield Beat(f"{field.name(guard)} draws {blow} away from {field.name(target)}.")
        case Retreated():
            yield Beat("The heroes break off, and fall back.", "bad")
        case e.Ruled():
            yield ruling_beat(field, event)
        case e.ExtraAction(who):
            yield Beat(f"{field.name(who)} takes the extra action.")
        case e.HeldBack(who):
            yield Beat(f"{field.name(who)} holds back.")
        case e.Announced():
            pass  # the screen shows the announced turn for as long as it is coming
        case e.Teamed(who, how, other):
            yield _line(field, f"teamwork.{how}", who, other)
        case e.Judged(who, killed):
            yield _line(field, "killed" if killed else "spared", who)


def _attack(field: Field, event: e.Attacked, coins: tuple[str, ...]) -> Beat:
    """Narrates an attack, with both totals, its grade and the coins thrown."""
    weapon = field.weapon(event.who, event.weapon)
    name, rule = _GRADES[event.grade]
    keys = [f"attack.{weapon.id}", f"attack.{weapon.skill}"]
    line = {"partial": "foiled", "countered": "countered"}.get(name, "attack")
    if line != "attack" and field.sheets[event.target].fighter.thing:
        text = f"{field.name(event.who)} misses {field.name(event.target)}."
        return Beat(text, detail=coins, tail=f"({event.total} against {event.against})")
    if line != "attack":
        keys = [f"{line}.{_DEFENCES.get(event.defence, 'dodge')}"]
    words = {"weapon": _weapon(weapon), "zone": _zone(field, event.zone)}
    beat = _line(field, line, event.who, event.target, keys, False, **words)
    if field.sheets[event.target].fighter.thing:
        beat = replace(beat, keys=())
    tail = f"({event.total} against {event.against}, {name})"
    return replace(beat, tail=tail, detail=(*coins, rule))


def _wound(field: Field, event: e.Hurt) -> Beat:
    """Narrates a wound, with its severity and how its damage was worked out."""
    rule = _WOUNDS[event.severity]
    source = event.source if event.cause == "effect" else mid_sentence(event.source)
    keys = []
    line = event.severity if event.cause == "blow" else event.cause
    if event.by is not None:
        weapon = field.weapon(event.by, event.source)
        source = _weapon(weapon)
        if event.cause == "blow":
            manner = weapon.element if weapon.element != "plain" else weapon.skill
            keys = [f"{line}.{manner}"]
    beat = _line(field, line, event.who, event.by, keys, event.severity != "scratch", weapon=source)
    if field.sheets[event.who].fighter.thing:
        # A pack's sentences for wounds are about people.
        beat = Beat(THING_LINES[event.severity].format(who=field.name(event.who)), beat.tone)
        rule = rule.replace(", +1 Adrenaline", "")
    if event.severity == "scratch" and event.cause in ("counter", "effect", "hazard"):
        # A pack's sentences for these keys tell of harm done.
        what = "the counter" if event.cause == "counter" else source
        beat = Beat(f"{field.name(event.who)} is not hurt by {what}.")
    detail = [rule.format(event.fortitude)]
    if event.cause == "burn":
        detail = ["Burning is a light wound each turn, and a knockout at Fortitude 0."]
    elif event.severity == "knockout" and not event.damage:
        detail = ["Winning this throw is a knockout, whatever the damage."]
    elif event.damage > 0:
        armor = f"{event.damage + event.armor} − {event.armor} armor = " if event.armor else ""
        detail.insert(0, f"{armor}{event.damage} damage")
    return replace(beat, tail=f"({_wound_figures(event)})", detail=tuple(detail))


def _wound_figures(event: e.Hurt) -> str:
    """Returns the blow and what it did to Fortitude, such as "blow 5, Fortitude 9 → 7"."""
    before, noun = event.fortitude, "blow" if event.by is not None else "damage"
    if event.severity == "scratch":
        return f"armor {event.armor} stops it" if event.armor else "no damage"
    burn = event.cause == "burn"
    if event.severity == "knockout":
        outright = burn or not event.damage
        return (
            "knockout" if outright else f"{noun} {event.damage} over Fortitude {before}, knockout"
        )
    after = max(0, before - Wound(event.severity, event.damage).toll)
    loss = f"Fortitude {before} → {after}"
    return loss if burn else f"{noun} {event.damage}, {loss}"


def _line(
    field: Field,
    key: str,
    who: int,
    target: int | None = None,
    also: Sequence[str] = (),
    harm: bool = False,
    **words: str,
) -> Beat:
    """Returns the line of story for a narration key.

    `also` are more specific keys that a pack may retell. `harm` says that it is bad for `who`.
    """
    sheet = field.sheets[who]
    words["who"] = sheet.name
    if target is not None:
        words["other"] = field.sheets[target].name
    tone: Tone = "plain"
    if harm:
        tone = "bad" if sheet.side == "heroes" else "good"
    text = (LINES.get(key) or plain_lines()[key]).format(**words)
    tail = f"({RESULTS[key]})" if key in RESULTS else ""
    return Beat(text, tone, keys=(*also, key), words=words, tail=tail)


def _weapon(weapon: Weapon) -> str:
    """Returns the weapon's name for use in a sentence, with "the" unless it is unarmed."""
    return mid_sentence(weapon.name) if weapon.unarmed else the(weapon.name)


def _zone(field: Field, zone: str) -> str:
    """Returns the zone's name for use in a sentence, or "the open" if there is no such zone."""
    return next((the(z.name) for z in field.scenario.zones if z.id == zone), "the open")
