"""Effects and events that can never act, whatever fight they are in."""

from collections.abc import Iterator, Mapping, Sequence

from s3tui.engine.doubts import KeyPath, ignored, under
from s3tui.engine.entries import Fault
from s3tui.systems.s3.combat.spec import Twist
from s3tui.systems.s3.combat.word import Aimed
from s3tui.systems.s3.combat.words.harming import Damage, Grapple
from s3tui.systems.s3.combat.words.marking import Lay
from s3tui.systems.s3.combat.words.moving import Leap
from s3tui.systems.s3.combat.words.people import Rise
from s3tui.systems.s3.combat.words.scenery import RandomTable
from s3tui.systems.s3.combat.words.traits import Gain
from s3tui.systems.s3.effects import DECLARED, Effect, Requirement, Source, Trait, Word, first_key
from s3tui.systems.s3.throws import GRADES, SUCCESSES

_OWNER_AT: dict[str, dict[str, bool]] = {
    "falls": {"down": True},
    "bloodied": {"down": False, "bloodied": True, "hurt": True},
    "alone": {"down": False, "alone": True},
    "round": {"down": False, "moved": False},
    "ends": {"down": False, "moved": False},
}
"""What is always true of an effect's owner at each moment. At the others, they are standing."""
_FAILURES = tuple(grade for grade in GRADES if grade not in SUCCESSES)
_GRADES_AT = {"hit": SUCCESSES, "struck": SUCCESSES, "miss": _FAILURES, "missed": _FAILURES}
_ONCE_A_FIGHT = ("start", "bloodied", "alone", "falls")


def contradictions(need: Requirement) -> Iterator[Fault]:
    """The keys of one requirement that cannot hold together."""
    coins_clash = need.min_coins and need.max_coins and need.min_coins > need.max_coins
    for first, second, clash in (
        ("min_coins", "max_coins", coins_clash),
        ("has", "lacks", need.has and need.has == need.lacks),
        ("bloodied", "hurt", need.bloodied and need.hurt is False),
        ("alone", "allies", need.alone and need.allies),
    ):
        if clash:
            yield Fault((first,), f"`{first}` and `{second}` can never both hold; change one")
    for key in ("grade", "skill"):
        if getattr(need, key) == ():
            yield Fault((key,), f"an empty `{key}` never holds; list some, or remove it")


def word_doubts(word: Word) -> Iterator[Fault]:
    """Warns of a word whose value changes nothing."""
    key = first_key(word)
    value = getattr(word, key)
    if isinstance(word, Damage):
        idle = not value and word.weapon == "none"
    elif isinstance(word, Leap):
        idle = value == "here"
    else:
        idle = not value and key != "cap"  # a cap of 0 stops all damage
    if idle:
        yield Fault((key,), f"this `{key}` changes nothing; give it another value, or remove it")


def effect_doubts(effect: Effect) -> Iterator[Fault]:
    """Warns of an effect's requirements, limits and words that cannot matter."""
    when, own, other = effect.when, effect.own, effect.against
    yield from under(("if",), _never_at(when, own, _OWNER_AT.get(when, {"down": False})))
    other_facts = {"down": False} if when in DECLARED else {}
    yield from under(("against",), _never_at(when, other, other_facts))
    yield from _disagreements(effect)
    if when in _ONCE_A_FIGHT and (effect.uses or 0) > 1:
        yield from ignored(effect, ["uses"], f"at `{when}`, which comes once in a fight")
    if when in _ONCE_A_FIGHT and effect.uses:
        yield from ignored(effect, ["per"], f"at `{when}`, which comes once in a fight")
    fallen = ["self"] if when == "falls" else []
    if other.down or when in ("fells", "ally_falls"):
        fallen.append("other")
    yield from under(("do",), _aimed_at_fallen(effect.do, fallen))


def event_doubts(event: Twist) -> Iterator[Fault]:
    """Warns of an event's keys that are ignored or never hold, in any fight."""
    # An event with a `round` comes then at the latest, whatever it waits for.
    if event.when == "round" or not event.round:
        facts = _OWNER_AT.get(event.when, {"down": False})
        yield from under(("if",), _never_at(event.when, event.own, facts))
    if event.when == "falls":
        yield from under(("do",), _aimed_at_fallen(event.do, ["self"]))
    if not event.who:
        yield from ignored(event, ["count"], "in an event with no `who`")
    if not event.changes:
        fix = "in an event that changes nothing there (reinforcements have a `zone` of their own)"
        yield from ignored(event, ["zone"], fix)
    if event.who in ("heroes", "foes") and event.own.side not in (None, event.who):
        yield Fault(("if", "side"), f"this event watches only the {event.who}; remove `side`")
    once = event.when == "round" and not event.every
    if once and event.round and event.round % (event.own.every or 1):
        fix = "to repeat the event, move `every` out of `if`"
        yield Fault(("if", "every"), f"this never holds in round {event.round}; {fix}")


def endless_traits(parts: Sequence[tuple[KeyPath, Word | Source]]) -> Iterator[Fault]:
    """Warns of traits with an `ends` effect that none of these parts gives a duration."""
    timed = {part.gain.id for _, part in parts if isinstance(part, Gain) and part.rounds}
    timed |= {part.lay.id for _, part in parts if isinstance(part, Lay) and part.rounds}
    for path, part in parts:
        if not isinstance(part, Trait) or part.id in timed:
            continue
        if any(effect.when == "ends" for effect in part.effects):
            fix = "give it through a `gain` that has `rounds`"
            yield Fault(path, f"`{part.id}` never runs out, so its `ends` never comes; {fix}")


def _never_at(when: str, need: Requirement, facts: Mapping[str, bool]) -> Iterator[Fault]:
    """The keys that contradict what is known of a fighter at that moment."""
    never = [key for key, fact in facts.items() if getattr(need, key) not in (None, fact)]
    if need.allies and facts.get("alone"):
        never.append("allies")
    if need.grade and not set(need.grade) & set(_GRADES_AT.get(when, GRADES)):
        never.append("grade")
    for key in never:
        yield Fault((key,), f"this `{key}` never holds at `{when}`; change it, or the `when`")


def _disagreements(effect: Effect) -> Iterator[Fault]:
    """The keys of `if` and `against` that cannot hold together."""
    own, other = effect.own, effect.against
    keys = [
        key
        for key in ("ranged", "lethal")
        if {getattr(own, key), getattr(other, key)} == {True, False}
    ]
    if own.grade and other.grade and not set(own.grade) & set(other.grade):
        keys.append("grade")
    if own.higher and other.higher:
        keys.append("higher")
    allied = effect.target == "ally" or effect.when == "ally_falls"
    if own.side and other.side and effect.when != "ends" and (own.side == other.side) != allied:
        keys.append("side")
    for key in keys:
        yield Fault(("against", key), f"this `{key}` and that of `if` never both hold; change one")


def _may_raise(word: Rise, fallen: str) -> bool:
    """Whether the word can reach `self` or `other`. A side or a name may stand for either."""
    if fallen == "self":
        return word.whom not in ("other", "allies", "enemies")
    return word.whom != "self"


def _aimed_at_fallen(words: Sequence[Word], fallen: Sequence[str]) -> Iterator[Fault]:
    """Warns of words that act on one of the `fallen` groups, and so do nothing."""
    for index, word in enumerate(words):
        if isinstance(word, RandomTable):
            for number, row in enumerate(word.table):
                yield from under((index, "table", number, "do"), _aimed_at_fallen(row.do, fallen))
        elif isinstance(word, Rise):
            fallen = [group for group in fallen if not _may_raise(word, group)]
        elif (isinstance(word, Aimed) and word.whom in fallen and "up" in word.reaches) or (
            isinstance(word, Leap | Grapple) and "self" in fallen
        ):
            cause = f"`{first_key(word)}` does nothing for a fighter who has fallen"
            yield Fault((index,), f"{cause}; aim it at others, or act earlier, as at `bloodied`")
