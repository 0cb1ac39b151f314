"""When an effect acts and what it requires, as the opening of a sentence."""

from typing import NamedTuple

from msgspec.structs import replace

from s3tui.systems.s3.combat.requirements import every_round, phrases_of
from s3tui.systems.s3.effects import Effect, Moment, Requirement
from s3tui.systems.s3.grammar import (
    ANYONE,
    ANYONE_HERE,
    VERB,
    Person,
    Voice,
    conjugated,
    with_article,
)

_OWN_DEEDS: dict[Moment, str] = {
    "attack": "attack",
    "defend": "defend",
    "hit": "hit",
    "miss": "miss",
    "enters": "enter a zone",
    "bloodied": "be first bloodied",
    "alone": "be the last one standing",
    "falls": "fall",
    "fells": "fell",
    "throws": f"throw or {VERB}shove",
    "foils": f"stop or {VERB}spoil the announced turn",
    "arrives": "come into a zone",
    "chase": "throw in a chase",
    "parley": "throw in a parley",
}
"""The moments at which the owner is the subject: "when you attack"."""
_OTHERS_DEEDS: dict[Moment, str] = {
    "struck": "hits",
    "missed": "misses",
    "approached": "approaches",
}
"""The moments at which the owner is the object: "when a foe hits you"."""
_TIMES: dict[Moment, str] = {
    "start": "at the start",
    "move": "as a move",
    "action": "as an action",
}


class _Conditions(NamedTuple):
    """A requirement in words."""

    manners: list[str]
    """Phrases that follow a verb, such as "with 3+ coins"."""
    predicates: list[str]
    """What must be true of the fighter, such as "be hurt"."""


def _conditions(need: Requirement, acting: bool, voice: Voice) -> _Conditions:
    """Words a requirement. `acting` says that its fighter is the subject of the verb."""
    found = _Conditions([], [])
    for predicate, manner in phrases_of(need, voice.names):
        if not predicate:
            found.manners.insert(0, manner)
        elif manner and acting:
            found.manners.append(manner)
        else:
            found.predicates.append(predicate)
    # "Not held and hurt" could deny both, so denials come last.
    found.predicates.sort(key=lambda predicate: " not " in predicate)
    return found


def _described(noun: str, predicates: list[str], place: str = "") -> str:
    """Returns a fighter who meets the predicates: "a burning foe who has Marked"."""
    for side in ("hero", "foe"):
        if f"be a {side}" in predicates:
            noun, predicates = side, [text for text in predicates if text != f"be a {side}"]
    adjectives = [
        text[3:] for text in predicates if text.startswith("be ") and text.count(" ") == 1
    ]
    rest = [text for text in predicates if text[3:] not in adjectives]
    head = _spaced(with_article(_spaced(", ".join(adjectives), noun)), place)
    if (
        len(rest) == 1
        and rest[0].startswith(("be in ", "be at "))
        and not (place or VERB in rest[0])
    ):
        return f"{head} {rest[0].removeprefix('be ')}"
    return f"{head} who {conjugated(rest, plural=False)}" if rest else head


def _spaced(*parts: str) -> str:
    """Joins the parts that are not empty with spaces."""
    return " ".join(filter(None, parts))


def _provided(predicates: list[str], voice: Voice) -> str:
    """Returns what must be true of an owner who was just named: "while hurt", "and has Rage"."""
    if not predicates:
        return ""
    states = all(text.startswith("be ") and not text.startswith("be a ") for text in predicates)
    if states and VERB not in "".join(predicates):
        return f"while {conjugated(predicates, plural=False).removeprefix('is ')}"
    return f"and {voice.does(voice.owner, *predicates)}"


def attack_subject(effect: Effect, voice: Voice) -> tuple[str, Person]:
    """Returns a sentence's opening, and the attacks that the effect changes as its subject.

    For example: "if you are hurt", and "your attacks on a burning foe".
    """
    own, theirs = _conditions(effect.own, True, voice), _conditions(effect.against, False, voice)
    owner, plural = voice.owner, not (effect.chosen or effect.uses)
    opening = [f"if {voice.does(owner, *own.predicates)}"] if own.predicates else []
    attacks = "attacks" if plural else "attack"
    if owner == ANYONE and plural and not opening:
        head = attacks
    elif owner == ANYONE_HERE and not opening:
        head = "attacks from here" if plural else "an attack from here"
    else:
        head = f"{voice.possessive(owner)} {attacks}"
    manners = _spaced(*own.manners, *theirs.manners)
    rival = _described(owner.enemy, theirs.predicates) if theirs.predicates else ""
    if " who " in rival or (rival and manners):
        opening.append(f"against {rival}")
    elif rival:
        manners = f"on {rival}"
    return ", ".join(opening), Person(_spaced(head, manners), plural=plural)


def choice_of_target(effect: Effect, voice: Voice) -> str:
    """Returns whom a move or an action is aimed at: "you pick a hurt ally in your zone"."""
    owner, theirs = voice.owner, _conditions(effect.against, False, voice)
    places = {"close": f"in {owner.their} zone", "medium": "in the area", "long": "in sight"}
    noun = "ally" if effect.target == "ally" else owner.enemy
    target = _spaced(_described(noun, theirs.predicates, places[effect.range]), *theirs.manners)
    voice.mentioned.add(voice.other)
    return f"pick {target}" if owner.pronoun == "you" else voice.does(owner, f"pick {target}")


def occasion(effect: Effect, voice: Voice, ending: str) -> str:
    """Returns when the effect acts, such as "when you hit a foe with 3+ coins". It may be "".

    `ending` is the occasion of an `ends` effect, such as "when this trait runs out".
    """
    if effect.when in _OWN_DEEDS:
        return _owner_acts(effect, voice)
    if effect.when == "ally_falls":
        return _ally_falls(effect, voice)
    if effect.when in _OTHERS_DEEDS:
        return _other_acts(effect, voice)
    return _time_comes(effect, voice, ending)


def _owner_acts(effect: Effect, voice: Voice) -> str:
    """Returns the occasion of an effect that follows what its owner does."""
    own, theirs = _conditions(effect.own, True, voice), _conditions(effect.against, False, voice)
    deed = _OWN_DEEDS[effect.when]
    if effect.when == "enters" and voice.owner == ANYONE_HERE:
        voice.mentioned.add(voice.owner)
        return _spaced("when", _described("fighter", own.predicates), "enters", *own.manners)
    who, _, place = voice.owner.noun.rpartition(" ")
    if effect.when in ("arrives", "enters") and place in ("here", "there"):
        voice.mentioned.add(voice.owner)
        comes = f"when {who} {effect.when} {place}"
        return _spaced(comes, *own.manners, _provided(own.predicates, voice))
    manners = _spaced(*own.manners, *theirs.manners)
    named = theirs.predicates or effect.when in ("fells", "throws")
    rival = _described(voice.owner.enemy, theirs.predicates) if named else ""
    if effect.when == "foils":
        deed = _spaced(deed, rival and f"of {rival}", manners)
    elif effect.when == "defend":
        deed = _defence(effect, rival, voice)
    elif " who " in rival and manners:
        deed = f"{deed} {manners} against {rival}"
    else:
        deed = _spaced(deed, rival, manners)
    return _spaced("when", voice.does(voice.owner, deed), _provided(own.predicates, voice))


def _ally_falls(effect: Effect, voice: Voice) -> str:
    """Returns the occasion of an effect that follows the fall of its owner's ally."""
    own, theirs = _conditions(effect.own, False, voice), _conditions(effect.against, False, voice)
    proviso = f"and {voice.does(voice.owner, *own.predicates)}" if own.predicates else ""
    ally = _described("ally", theirs.predicates)
    return _spaced(f"when {ally} falls", *own.manners, *theirs.manners, proviso)


def _defence(effect: Effect, rival: str, voice: Voice) -> str:
    """Returns a predicate such as "be attacked at range" or "defend with 3+ coins"."""
    of_the_attack = _conditions(effect.own, False, voice).manners
    own = [
        text for text in _conditions(effect.own, True, voice).manners if text not in of_the_attack
    ]
    how = _spaced(*of_the_attack, *_conditions(effect.against, False, voice).manners)
    by = f"by {rival}" if rival else ""
    if not own:
        return _spaced("be attacked", how, by)
    return _spaced("defend", *own, f"against {_spaced('an attack', how, by)}" if how or by else "")


def _other_acts(effect: Effect, voice: Voice) -> str:
    """Returns the occasion of an effect that follows what an enemy does to its owner."""
    own, theirs = _conditions(effect.own, False, voice), _conditions(effect.against, True, voice)
    rival = _described(voice.owner.enemy, theirs.predicates)
    voice.mentioned.add(voice.other)
    deed = f"when {rival} {_OTHERS_DEEDS[effect.when]} {voice.object(voice.owner)}"
    proviso = f"and {voice.does(voice.owner, *own.predicates)}" if own.predicates else ""
    return _spaced(deed, *own.manners, *theirs.manners, proviso)


def _time_comes(effect: Effect, voice: Voice, ending: str) -> str:
    """Returns the occasion of an effect that waits for a time, or holds all the time."""
    when, need = effect.when, effect.own
    time = _TIMES.get(when, "")
    if when == "round":
        time, need = every_round(need.every or 1), replace(need, every=None)
    elif when == "turn":
        time = f"as {voice.does(voice.owner, 'begin a turn')}"
    elif when == "ends":
        time = ending
    own = _conditions(need, False, voice)
    provisos = [voice.does(voice.owner, *own.predicates)] if own.predicates else []
    if when == "ends":
        theirs = _conditions(effect.against, False, voice)
        own.manners.extend(theirs.manners)
        provisos += [voice.does(voice.other, *theirs.predicates)] if theirs.predicates else []
    if not provisos:
        return _spaced(time, *own.manners)
    if when in ("always", "start"):
        link = "while" if when == "always" else "the first time that"
        return _spaced(link, *provisos, *own.manners)
    return f"{_spaced(time, *own.manners)}, if {' and '.join(provisos)}"
