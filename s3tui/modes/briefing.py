"""Putting a made-up fight into words: who is in it, where, and how it starts."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from s3tui.systems.s3.combat.spec import Skirmish, Zone
from s3tui.systems.s3.fighters import Fighter, Role
from s3tui.systems.s3.phrases import mid_sentence

_NUMBERS = dict(enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine"), 2))
_PLURALS = (
    ("(?<!hu)man$", "men"),
    ("(?<=[^aeiou])y$", "ies"),
    ("(?<=l)f$|(?<=i)fe$", "ves"),
    ("(s|x|z|ch|sh)$", r"\1es"),
)
_ARRIVALS = (
    "{who} {get} as far as {where}.",
    "Trouble catches up with {who} at {where}.",
    "The lamps are just being lit when {who} {reach} {where}.",
)


def briefing(fight: Skirmish, common: Collection[str], handicap: int) -> str:
    """Writes a fight's opening text. A fighter whose ID is in `common` is called "a Pirate"."""
    here, there = (
        _starting_place(fight.heroes, fight.zones, 0),
        _starting_place(fight.foes, fight.zones, -1),
    )
    alone, lone_foe = len(fight.heroes) == 1, len(fight.foes) == 1
    heroes, foes = _company(fight.heroes, common), _company(fight.foes, common)
    arrival = _ARRIVALS[len(heroes + foes + here) % len(_ARRIVALS)].format(
        who=heroes,
        where=here,
        get="gets" if alone else "get",
        reach="reaches" if alone else "reach",
    )
    where = "there" if there == here else f"at {there}"
    mettle = ""
    if handicap > 1:
        mettle = ", in rare form"
    elif handicap < -1:
        mettle = ", the worse for wear"
    if fight.first == "foes":
        opening = f"and {'does' if lone_foe else 'do'} not stop to talk"
    else:
        opening = f"but {'is' if lone_foe else 'are'} slow to draw"
    ambush = f"{foes} {'waits' if lone_foe else 'wait'} {where}{mettle}, {opening}."
    return f"{_capitalize(arrival)} {_capitalize(ambush)}"


def ground_name(ground: Skirmish | None) -> str:
    """Names a ground after its zones, as in "Gate, stalls and well"."""
    if ground is None or not ground.zones:
        return "An empty yard"
    return _capitalize(_listed([mid_sentence(zone.name) for zone in ground.zones]))


def roll_call(fighters: Iterable[Fighter]) -> str:
    """Lists fighters by name with their counts, as in "Captain, Guard ×2"."""
    counts = Counter(fighter.name for fighter in fighters)
    return ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in counts.items())


def _company(roles: Sequence[Role], common: Collection[str]) -> str:
    """Names a side in prose, as in "Captain Eel and three Pirates"."""
    trades = {role.fighter.name for role in roles if role.fighter.id in common}
    names = []
    for name, count in Counter(role.fighter.name for role in roles).items():
        if count > 1:
            names.append(f"{_NUMBERS.get(count, count)} {_plural(name.removeprefix('The '))}")
        elif name in trades:
            names.append(f"{'an' if name[:1].lower() in 'aeiou' else 'a'} {name}")
        else:
            names.append(re.sub("^The ", "the ", name))
    return _listed(names)


def _plural(name: str) -> str:
    """Returns the English plural of a name, judged by its ending."""
    for ending, plural in _PLURALS:
        if re.search(ending, name):
            return re.sub(ending, plural, name)
    return f"{name}s"


def _starting_place(roles: Sequence[Role], zones: Sequence[Zone], default: int) -> str:
    """Names the zone in which a side's first fighter starts. `default` is a zone's index."""
    if not zones:
        return "an empty yard"
    zone = next((zone for zone in zones if zone.id == roles[0].zone), zones[default])
    return f"the {mid_sentence(zone.name.removeprefix('The '))}"


def _listed(words: Sequence[str]) -> str:
    """Joins words as in "a, b and c"."""
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0]


def _capitalize(text: str) -> str:
    """Returns the text with its first letter in upper case, and the rest unchanged."""
    return text[:1].upper() + text[1:]
