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
    """`common` holds the IDs of those who are "a Pirate", not somebody of that name."""
    here, there = _start(fight.heroes, fight.zones, 0), _start(fight.foes, fight.zones, -1)
    alone, lone_foe = len(fight.heroes) == 1, len(fight.foes) == 1
    heroes, foes = _company(fight.heroes, common), _company(fight.foes, common)
    arrival = _ARRIVALS[len(heroes + foes + here) % len(_ARRIVALS)].format(
        who=heroes, where=here, get="gets" if alone else "get", reach="reach" + "es" * alone
    )
    where = "there" if there == here else f"at {there}"
    mettle = ", in rare form" if handicap > 1 else ", the worse for wear" if handicap < -1 else ""
    if fight.first == "foes":
        opening = f"and {'does' if lone_foe else 'do'} not stop to talk"
    else:
        opening = f"but {'is' if lone_foe else 'are'} slow to draw"
    ambush = f"{foes} {'waits' if lone_foe else 'wait'} {where}{mettle}, {opening}."
    return f"{_opened(arrival)} {_opened(ambush)}"


def ground_name(ground: Skirmish | None) -> str:
    """ "Gate, stalls and well". A scenario's title names its story, which is left behind."""
    if ground is None or not ground.zones:
        return "An empty yard"
    return _opened(_listed([mid_sentence(zone.name) for zone in ground.zones]))


def roll_call(fighters: Iterable[Fighter]) -> str:
    """ "Captain, Guard ×2"."""
    counts = Counter(fighter.name for fighter in fighters)
    return ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in counts.items())


def _company(roles: Sequence[Role], common: Collection[str]) -> str:
    """ "Captain Eel and three Pirates"."""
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
    for ending, plural in _PLURALS:
        if re.search(ending, name):
            return re.sub(ending, plural, name)
    return f"{name}s"


def _start(roles: Sequence[Role], zones: Sequence[Zone], default: int) -> str:
    """Where the first of a side stands."""
    if not zones:
        return "an empty yard"
    zone = next((zone for zone in zones if zone.id == roles[0].zone), zones[default])
    return f"the {mid_sentence(zone.name.removeprefix('The '))}"


def _listed(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0]


def _opened(text: str) -> str:
    return text[:1].upper() + text[1:]
