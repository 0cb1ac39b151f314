"""A fight's events as lines of story. Packs retell them under each line's keys."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from s3tui.engine.display import Beat, Tone
from s3tui.engine.events import Event, Round
from s3tui.engine.stages import Outcome
from s3tui.systems.s3.combat import events as e
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.lines import ENDINGS, ENDINGS_WITHOUT_KNOCKOUT, LINES, plain_lines
from s3tui.systems.s3.combat.verb import Check
from s3tui.systems.s3.combat.verbs import CONTESTS
from s3tui.systems.s3.declaration import Declared
from s3tui.systems.s3.gear import Weapon
from s3tui.systems.s3.phrases import arithmetic, mid_sentence, stunt_beats, the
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
    "scratch": ("Scratch", "No damage gets through."),
    "light": ("Light wound", "Under half of Fortitude {0}: −1 Fortitude, +1 Adrenaline."),
    "heavy": ("Heavy wound", "Half or more of Fortitude {0}: −2 Fortitude, +1 Adrenaline."),
    "knockout": ("Knockout", "More than Fortitude {0}."),
}


def tell(field: Field, events: Sequence[Event]) -> list[Beat]:
    """Returns the lines of story for a run of events."""
    coins, beats = arithmetic(field.sheets, events), list[Beat]()
    for cause, event in zip([None, *events], events, strict=False):
        beats += _beats(field, event, coins)
        automatic = isinstance(cause, e.Used) and not (cause.chosen or cause.text)
        if automatic and isinstance(event, e.Affected):
            beats[-2:] = _credit_effect(*beats[-2:])
    return beats


def _credit_effect(cause: Beat, result: Beat) -> tuple[Beat, Beat]:
    """Names an automatic effect beside its result. Only a pack can give it its own line."""
    name = cause.words["what"]
    tail = result.tail
    if not tail and name != result.words["what"]:
        tail = f"({name})"
    told = replace(result, tail=tail, detail=(*cause.detail, *result.detail))
    return replace(cause, text="", keys=cause.keys[:1]), told


def epilogue(field: Field, outcome: Outcome) -> str:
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
            beat = _line(field, f"{purpose}.{'won' if won else 'lost'}", who, rival)
            unopposed = isinstance(CONTESTS[purpose], Check)
            tail = f"{total}, needing {against}" if unopposed else f"{total} against {against}"
            yield replace(beat, tail=f"({tail})", detail=coins)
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
        case e.Used(who, source, name, rule, text, breath, chosen):
            key = "used" if chosen else "triggered"
            beat = _line(field, key, who, also=[f"{key}.{source}"], what=name)
            tail = f"({breath} Breath)" if breath else ""
            told = Beat(text.replace("{who}", field.name(who))) if text else beat
            yield replace(told, tail=tail, detail=(f"{name}, {rule}.",))
        case e.Affected(who, how, what, rule):
            what = the(what) if how in ("disarmed", "broken", "rearmed") else what
            beat = _line(field, how, who, harm=how in ("disarmed", "broken", "yielded"), what=what)
            # A wind-up is there to be answered, so it is spelled out.
            tail = f"({rule})" if how == "warned" else ""
            yield replace(beat, tail=tail, detail=(f"{what}, {rule}.",) if rule else ())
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
    if line != "attack":
        keys = [f"{line}.{_DEFENCES.get(event.defence, 'dodge')}"]
    words = {"weapon": _weapon(weapon), "zone": _zone(field, event.zone)}
    beat = _line(field, line, event.who, event.target, keys, False, **words)
    tail = f"({event.total} against {event.against}, {name})"
    return replace(beat, tail=tail, detail=(*coins, rule))


def _wound(field: Field, event: e.Hurt) -> Beat:
    """Narrates a wound, with its severity and how its damage was worked out."""
    name, rule = _WOUNDS[event.severity]
    source, keys = mid_sentence(event.source), []
    line = event.severity if event.cause == "blow" else event.cause
    if event.by is not None:
        weapon = field.weapon(event.by, event.source)
        source = _weapon(weapon)
        if event.cause == "blow":
            manner = weapon.element if weapon.element != "plain" else weapon.skill
            keys = [f"{line}.{manner}"]
    beat = _line(field, line, event.who, event.by, keys, event.severity != "scratch", weapon=source)
    detail = [rule.format(event.fortitude)]
    if event.cause == "burn":
        detail = ["Burning is a light wound each turn, and a knockout at Fortitude 0."]
    elif event.severity == "knockout" and not event.damage:
        detail = ["Winning this throw is a knockout, whatever the damage."]
    elif event.damage > 0:
        armor = f"{event.damage + event.armor} − {event.armor} armor = " if event.armor else ""
        detail.insert(0, f"{armor}{event.damage} damage")
    return replace(beat, tail=f"({name.lower()})", detail=tuple(detail))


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
    return Beat(
        (LINES.get(key) or plain_lines()[key]).format(**words), tone, keys=(*also, key), words=words
    )


def _weapon(weapon: Weapon) -> str:
    """Returns the weapon's name for use in a sentence, with "the" unless it is unarmed."""
    return mid_sentence(weapon.name) if weapon.unarmed else the(weapon.name)


def _zone(field: Field, zone: str) -> str:
    """Returns the zone's name for use in a sentence, or "the open" if there is no such zone."""
    return next((the(z.name) for z in field.scenario.zones if z.id == zone), "the open")
