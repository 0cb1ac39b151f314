"""Effects that join a throw in a chase or a parley."""

from typing import NamedTuple, cast

from msgspec.structs import replace

from s3tui.engine.caches import owned_cache
from s3tui.engine.display import Beat
from s3tui.engine.events import Event
from s3tui.engine.stages import Log
from s3tui.systems.s3.body import Body
from s3tui.systems.s3.combat.counting import TALLIES
from s3tui.systems.s3.combat.effect_text import effect_text, owner_on
from s3tui.systems.s3.combat.powers import required_keys
from s3tui.systems.s3.combat.requirements import Subject, meets
from s3tui.systems.s3.combat.word import Adjustments, Deed, Modifier
from s3tui.systems.s3.declaration import Declaration
from s3tui.systems.s3.effects import Effect, Moment, Source
from s3tui.systems.s3.fighters import Sheet, sources_of


class Aided(Event, frozen=True, tag="throw_aided"):
    """An effect changed a throw outside a fight, or its thrower."""

    who: int
    name: str
    """The name of what has the effect."""
    rule: str
    text: str
    bonus: int
    breath: int
    adrenaline: int


class _Thrower(NamedTuple):
    """The part of a `Subject` that requirements and counts may read outside a fight."""

    sheet: Sheet
    body: Body
    declared: Declaration


@owned_cache(maxsize=2)
def effects_at(sheet: Sheet, moment: Moment) -> list[tuple[Source, Effect]]:
    """Returns the fighter's effects for a moment, each with its source."""
    sources = {(type(source), source.id): source for source in sources_of(sheet.role)}
    return [(s, effect) for s in sources.values() for effect in s.effects if effect.when == moment]


def aid_throw(
    sheet: Sheet, body: Body, declared: Declaration, moment: Moment, log: Log
) -> tuple[Body, Declaration]:
    """Runs the effects that join a declared throw, once its stunt is paid for.

    Returns the thrower's body, and the declaration with its `bonus`.
    """
    thrower = cast(Subject, _Thrower(sheet, body, declared))
    for source, effect in effects_at(sheet, moment):
        if not meets(thrower, required_keys(effect.own)):
            continue
        before, terms = body, Adjustments()
        for word in effect.do:
            if count := word.counting:
                word = word.times(count.times(TALLIES[count.of].number(thrower)))
            if isinstance(word, Modifier):
                terms = word.modify(terms)
            elif isinstance(word, Deed):
                body = word.changed(sheet, body)
        changes = terms.bonus, body.breath - before.breath, body.adrenaline - before.adrenaline
        if any(changes):
            rule = effect_text(effect, owner=owner_on(sheet.side))
            log.append(Aided(declared.who, source.name, rule, effect.text, *changes))
            declared = replace(declared, bonus=declared.bonus + terms.bonus)
    return body, declared


def aided_beat(event: Aided, thrower: str) -> Beat:
    """Returns the line that tells what an effect did for the named thrower."""
    amounts = {"to the roll": event.bonus, "Breath": event.breath, "Adrenaline": event.adrenaline}
    figures = ", ".join(f"{amount:+} {what}" for what, amount in amounts.items() if amount)
    text = event.text.replace("{who}", thrower) or f"{thrower} has {event.name}."
    return Beat(text, detail=(f"{event.name}: {event.rule}",), tail=f"({figures})")
