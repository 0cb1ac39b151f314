"""What an option will really do, found by trying it and put into words."""

from collections import Counter
from collections.abc import Iterator, Sequence

from s3tui.engine.events import Event
from s3tui.engine.stages import Ask, Log, Option
from s3tui.engine.text import counted
from s3tui.systems.s3.combat import actions, moves, openings
from s3tui.systems.s3.combat.announcing import as_rehearsed
from s3tui.systems.s3.combat.events import Affected, Afflicted, Doused, Hurled, Hurt, Left
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.harm import throw_into
from s3tui.systems.s3.combat.lines import LINES
from s3tui.systems.s3.combat.requirements import Occasion
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.talents import chosen_power
from s3tui.systems.s3.combat.terms import declared_clash
from s3tui.systems.s3.combat.tolls import fortitude_lost
from s3tui.systems.s3.combat.triggers import apply_deeds, occasion_of
from s3tui.systems.s3.combat.word import Deed
from s3tui.systems.s3.phrases import the

_STAGES = {
    "move": moves.take_move,
    "action": actions.take_action,
    "press": openings.take_press,
    "effect": openings.take_effect,
}
_MOST_NAMED = 2
"""The wounds of more fighters than this are counted, not told one by one."""
_CROWD_WORDS = {
    "scratch": "unharmed",
    "light": "lightly wounded",
    "heavy": "heavily wounded",
    "knockout": "out",
}


def consequences(field: Field, state: FightState, ask: Ask, option: Option) -> Sequence[str]:
    """Returns a text for each wound that the option makes, and for where it throws anybody."""
    if ask.kind == "talent" and option.verb == "talent":
        return _of_declared_talent(field, state, ask.actor, option)
    if not (ask.kind in ("press", "effect") or (ask.kind in _STAGES and option.verb == "talent")):
        return ()
    state = as_rehearsed(field, state)
    log: Log = []
    _, after = _STAGES[ask.kind](field, state, option, log)
    landing = after.contest if after.contest and after.contest.purpose == "land" else None
    if landing is None:
        return list(_sentences(field, state, log))
    faller, broken_fall = landing.first.who, list[Event]()
    throw_into(field, after, faller, landing.goal, 0, broken_fall)
    return [
        *_sentences(field, state, log),
        f"{field.name(faller)} must throw to break the fall, or be hurt by it.",
        *(f"After a safe landing: {text}" for text in _sentences(field, after, broken_fall)),
    ]


def _of_declared_talent(field: Field, state: FightState, who: int, option: Option) -> list[str]:
    """Returns what a talent of an attack or a defence would do to the fighters as they are now.

    It acts after the blow, so a wound from that may make its own wounds worse.
    """
    power, clash = chosen_power(field, state, who, option.what), declared_clash(state)
    rival = next(declared.who for declared in clash.sides if declared.who != who)
    words = (*power.effect.do, *power.effect.then)
    # A word that spreads the blow needs its force, which is not known before the throw.
    known = [word for word in words if isinstance(word, Deed) and not word.spreads]
    log: Log = []
    apply_deeds(known, occasion_of(power, Occasion(field, who, rival, clash)), state, log)
    texts = list(_sentences(field, state, log))
    lead = "If it succeeds, as things stand:" if power.effect.then else "As things stand:"
    return [f"{lead} {texts[0]}", *texts[1:]] if texts else []


def _sentences(field: Field, state: FightState, events: Sequence[Event]) -> Iterator[str]:
    """Yields a text for each event that wounds, burns or throws somebody."""
    wounds = [event for event in events if isinstance(event, Hurt)]
    if len({hurt.who for hurt in wounds}) > _MOST_NAMED:
        yield _crowd_text(field, wounds)
        return
    for event in events:
        match event:
            case Hurt():
                yield _wound_text(field, state, event)
            case Hurled(who=who, zone=zone):
                yield _landing_text(field, state, who, zone)
            case Left(who=who, how="edge" | "dismounted"):
                yield f"{field.name(who)} is out of the fight."
            case Afflicted(who=who, what="fire" | "acid"):
                yield f"{field.name(who)} starts to burn."
            case Affected(who=who, how="absorbed" | "resisted" as how, what=what):
                yield LINES[how].format(who=field.name(who), what=what)
            case Doused(who=who):
                yield f"The water puts out the fire on {field.name(who)}."


def _wound_text(field: Field, state: FightState, hurt: Hurt) -> str:
    """Returns the wound, the Fortitude that it takes, and why the damage makes that wound."""
    name, fortitude = field.name(hurt.who), hurt.fortitude
    if hurt.severity == "scratch":
        return f"No harm to {name}: no damage gets through."
    noun = "A counter" if hurt.cause == "counter" else "A blow"
    if hurt.cause == "hazard":
        blow = f"{hurt.source} deals {hurt.damage},"
    elif hurt.armor:
        blow = f"{noun} of {hurt.damage + hurt.armor} less {hurt.armor} armor is {hurt.damage},"
    else:
        blow = f"{noun} of {hurt.damage} is"
    if hurt.severity == "knockout":
        why = f" {blow} more than {fortitude} Fortitude." if hurt.damage else ""
        return f"{name} is out.{why}"
    lost = fortitude_lost(state.bodies[hurt.who], hurt)
    share = "at least half" if hurt.severity == "heavy" else "under half"
    return (
        f"{hurt.severity.title()} wound to {name}: {lost} Fortitude. {blow} {share} of {fortitude}."
    )


def _crowd_text(field: Field, wounds: Sequence[Hurt]) -> str:
    """Returns how many of each side take each kind of wound, such as "3 foes out"."""
    counts = Counter((field.sheets[hurt.who].side, hurt.severity) for hurt in wounds)
    parts = []
    for (side, severity), count in counts.items():
        fighters = counted(count, "hero" if side == "heroes" else "foe", side)
        parts.append(f"{fighters} {_CROWD_WORDS[severity]}")
    return f"{', '.join(parts)}."


def _landing_text(field: Field, state: FightState, who: int, zone_id: str) -> str:
    """Returns where a fighter lands, with any edge there and any enemies of theirs."""
    zone = field.zones(state)[zone_id]
    text = f"{field.name(who)} lands in {the(zone.name)}"
    if zone.edge:
        text += f", at {zone.edge}"
    met = [enemy for enemy in field.enemies(state, who) if state.spots[enemy].zone == zone_id]
    if met:
        company = field.name(met[0]) if len(met) == 1 else counted(len(met), "enemy", "enemies")
        text += f", beside {company}"
    return f"{text}."
