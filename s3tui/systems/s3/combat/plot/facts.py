"""What a fight's events, phases, wind-ups and traits add to the balance report."""

from collections import Counter
from collections.abc import Iterator

from s3tui.engine.facts import Bound, Fact, Topic, Transcript
from s3tui.systems.s3.combat.effect_text import event_said
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.plot.givers import Giver, TraitEndings, givers, phases, trait_endings
from s3tui.systems.s3.combat.plot.reasons import why_no_event, why_not_gained
from s3tui.systems.s3.combat.plot.record import FightRecord, TraitRecord
from s3tui.systems.s3.combat.state import Mark
from s3tui.systems.s3.effects import OUTSIDE, Source, Trait

_SOONER = "Bring it on sooner, or make the fight last longer."
_REMEDIES = (
    (" falls first", "A `cap` on the damage of a blow keeps a boss standing longer."),
    ("the heroes lose first", "Bring it on sooner, or weaken the foes."),
    ("which does not come", "Mend that first."),
)
PHASES = Topic(
    "phases",
    "Phases",
    "The share of fights in which a foe gains each for good, and its usual round.",
    bounds=(
        Bound(
            "The phase {name} came in only {rate} of fights",
            0.4,
            advice=_SOONER,
            never="The phase {name} never came",
        ),
    ),
    timed=True,
    remedies=_REMEDIES,
    never=(("", "Phases"),),
)
EVENTS = Topic(
    "events",
    "Events",
    "The share of fights in which each happens, and its usual round.",
    bounds=(
        Bound(
            'The event "{name}" happened in only {rate} of fights',
            0.2,
            advice=_SOONER,
            never='The event "{name}" never happened',
        ),
    ),
    timed=True,
    remedies=_REMEDIES,
    never=(("", "Events"),),
)
WIND_UPS = Topic(
    "wind_ups",
    "Wind-ups",
    "Begun is a share of fights. Of those begun, one lands if it runs out and does something, "
    "misses if it does nothing, and is stopped if it is lost or its bearer is out. Any others "
    "outlast the fight.",
    bounds=(
        Bound(
            "The wind-up {name} began in only {rate} of fights",
            0.2,
            ending=": begun",
            advice=_SOONER,
            never="The wind-up {name} never began",
        ),
        Bound(
            "The wind-up {name} landed only {rate} of the time",
            0.05,
            ending=": landed",
            advice="Make it harder to stop or to avoid.",
            never="The wind-up {name} never landed",
        ),
        Bound(
            "The wind-up {name} landed {rate} of the time",
            most=0.9,
            ending=": landed",
            advice="Check that there is a way to answer it, and a turn in which to do so.",
        ),
    ),
    timed=True,
    remedies=_REMEDIES,
    measures=("begun", "landed", "missed", "stopped"),
    never=((": begun", "Wind-ups never begun"), (": landed", "Wind-ups that never landed")),
)
TRAITS = Topic(
    "traits",
    "Traits",
    "Shares of fights. An `always` effect does not count as acting.",
    baseline="at start",
    bounds=(
        Bound(
            "The trait {name} was gained in only {rate} of fights",
            0.05,
            ending=": gained",
            never="The trait {name} was never gained",
        ),
    ),
    timed=True,
    measures=("at start", "gained", "gained later", "acts", "runs out", "lost"),
    never=((": gained", "Traits never gained"), (": acts", "Traits that never acted")),
)
PLOT_TOPICS = (PHASES, EVENTS, WIND_UPS, TRAITS)


def plot_facts(field: Field, played: Transcript) -> Iterator[Fact]:
    """Yields a fact for every event and trait that the fight has, whether or not it came up."""
    if not (field.scenario.events or field.powers.traits):
        return
    record = FightRecord(field, played)
    prefix = f"{field.scenario.name}: " if played.linked else ""
    for number, name in enumerate(_event_names(field)):
        round = record.events.get(number, 0)
        reason = "" if round else why_no_event(field, record, number)
        yield Fact(EVENTS, prefix + name, bool(round), round, reason)
    given, phase_ids, endings = givers(field), phases(field, record.end), trait_endings(field)
    inborn = {key for who in set(field.kin) for key in field.powers.inborn(field.sheets[who])}
    for name, key in _trait_names(field, played.linked).items():
        trait = record.traits[key]
        if key in inborn:
            yield Fact(TRAITS, f"{name}: at start", trait.at_start)
        if key in given:
            gained = _gained(field, record, key, given[key])
            yield gained._replace(label=f"{name}: {'gained later' if key in inborn else 'gained'}")
            if key in phase_ids and key not in inborn:
                yield gained._replace(topic=PHASES, label=name)
            if key in endings.timed and _is_wind_up(field, key):
                yield gained._replace(topic=WIND_UPS, label=f"{name}: begun")
                yield from _wind_up_fates(name, trait)
        if key in inborn or key in given:
            yield from _trait_fates(field.powers.traits[key], name, trait, endings)


def is_logged(source: Source) -> bool:
    """Whether the source has an effect that a fight logs when it acts. `always` is not logged."""
    return any(effect.when not in ("always", *OUTSIDE) for effect in source.effects)


def _gained(field: Field, record: FightRecord, key: str, given: list[Giver]) -> Fact:
    """Returns the unlabelled fact of whether a trait was gained, with the round or the reason."""
    round = record.traits[key].gained_in
    return Fact(
        TRAITS, "", bool(round), round, "" if round else why_not_gained(field, record, given)
    )


def _trait_fates(
    trait: Trait, name: str, record: TraitRecord, endings: TraitEndings
) -> Iterator[Fact]:
    """Yields whether the trait acted, ran out and was lost, leaving out what it cannot do."""
    counts, spent = record.counts, trait.stops != "nothing"
    if spent or is_logged(trait):
        yield Fact(TRAITS, f"{name}: acts", counts["acted"] > 0)
    if trait.id in endings.timed:
        yield Fact(TRAITS, f"{name}: runs out", counts["landed"] + counts["missed"] > 0)
    if spent or Mark(trait.id).pack_id in endings.taken:
        yield Fact(TRAITS, f"{name}: lost", counts["lost"] > 0)


def _wind_up_fates(name: str, record: TraitRecord) -> Iterator[Fact]:
    """Yields how each of a wind-up's beginnings ended. The fight may have ended before it did."""
    counts = record.counts
    fates = {
        "landed": counts["landed"],
        "missed": counts["missed"],
        "stopped": counts["lost"] + counts["fell"],
    }
    for fate, times in fates.items():
        for index in range(counts["gained"]):
            yield Fact(WIND_UPS, f"{name}: {fate}", index < times)


def _is_wind_up(field: Field, key: str) -> bool:
    """Whether the trait is a `threat` that acts when it runs out."""
    is_threat = field.powers.traits[key].threat
    return is_threat and bool(field.powers.of_trait(key, "ends"))


def _event_names(field: Field) -> list[str]:
    """Returns each event's text on one line. One with no text, or another's, is numbered from 1."""
    events = field.scenario.events
    texts = [" ".join(twist.text.split()) for twist in events]
    uses, names = Counter(texts), []
    for number, (twist, text) in enumerate(zip(events, texts, strict=True), 1):
        if text and uses[text] == 1:
            names.append(text)
        else:
            told = text or (event_said(twist.do, names=field.rule_names) if twist.do else "no text")
            names.append(f"Event {number}: {told}")
    return names


def _trait_names(field: Field, linked: bool) -> dict[str, str]:
    """Returns each trait's ID by its name in the report, which has the ID too if it is shared.

    In a `linked` fight the name also says which fight, unless the heroes bring the trait along.
    """
    names = {key: trait.name for key, trait in field.powers.traits.items()}
    if linked:
        local = {
            field.powers.mark_id(part)
            for path, part in field.scenario.parts()
            if isinstance(part, Trait) and path[0] not in ("heroes", "untrained")
        }
        for key in names:
            names[key] += f" ({field.scenario.name if key in local else 'heroes'})"
    uses = Counter(names.values())
    return {name if uses[name] == 1 else f"{name} ({key})": key for key, name in names.items()}
