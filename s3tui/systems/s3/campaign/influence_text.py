"""What an influence or a reward does, in words made from its data."""

from collections.abc import Iterator, Sequence

from s3tui.systems.s3.campaign.influences import Influence, Kind, first_strike
from s3tui.systems.s3.campaign.spec import Reward
from s3tui.systems.s3.combat.effect_text import effect_text, event_said, source_text
from s3tui.systems.s3.combat.spec import Twist
from s3tui.systems.s3.gear_text import effects

KIND_NAMES: dict[Kind, str] = {
    "fight": "Fight",
    "elite": "Named foe",
    "chase": "Chase",
    "ride": "Ride",
    "parley": "Parley",
    "scene": "Scene",
    "market": "Market",
    "rest": "Rest",
    "boss": "Boss",
}
_FIGURES = {
    "foe_skill": "foes' skills {:+}",
    "foe_fortitude": "foes' Fortitude {:+}",
    "cover": "{:+} cover everywhere",
    "parley": "{:+} in parleys",
    "spoils": "{:+} Fortune for each win",
    "prices": "market prices {:+}",
    "second_wind": "{:+} Breath after each stop",
}
_COUNTS = {
    "lead": ("chases start {n} Lead in your favour", "chases start {n} Lead against you"),
    "forfeit": ("a loss costs {n} Fortune", "a loss costs {n} Fortune less"),
    "choices": ("{n} more reward{s} to choose from", "{n} reward{s} fewer to choose from"),
    "mending": ("a win closes {n} wound{s}", "a win closes {n} wound{s} fewer"),
    "recasts": ("{n} omen{s} an act may be cast again", "{n} omen{s} fewer may be cast again"),
}
"""Figures that read badly with a sign: the words for more, and for less."""


def describe_piece(piece: Reward | Influence, among: Sequence[Influence] = ()) -> str:
    """What the piece does. `among` lists the influences in force, which may overrule this one."""
    if not isinstance(piece, Influence):
        return effects(piece)
    where = " or ".join(KIND_NAMES[kind].lower() for kind in piece.only)
    clauses = "; ".join(_clauses(piece, among))
    return f"at a {where}, {clauses}" if where else clauses


def _clauses(influence: Influence, among: Sequence[Influence]) -> Iterator[str]:
    """A clause for each change that the influence makes."""
    if influence.arms_heroes:
        yield f"each hero, {describe_piece(influence.perk())}"
    for who, traits in (("each foe", influence.foes), ("their leader", influence.leader)):
        yield from (f"{who}, {source_text(trait) or trait.name}" for trait in traits)
    if influence.first:
        yield _first_strike_text(influence, among)
    if influence.water:
        yield "low ground is flooded, so nobody burns there"
    if influence.distraction:
        yield "anyone on foot may hide, anywhere"
    yield from (f"everyone, {effect_text(effect)}" for effect in influence.ground)
    for twist in influence.events:
        # An event has no owner to be left out.
        if deeds := event_said(twist.do):
            yield f"{_moment(twist)}: {deeds}"
    for key, words in _FIGURES.items():
        if amount := getattr(influence, key):
            yield words.format(amount)
    for key, (more, less) in _COUNTS.items():
        if amount := getattr(influence, key):
            template = more if amount > 0 else less
            yield template.format(n=abs(amount), s="s" if abs(amount) > 1 else "")


def _first_strike_text(influence: Influence, among: Sequence[Influence]) -> str:
    """Says who strikes first under the influence, and where others overrule it."""
    kinds = influence.only or tuple(KIND_NAMES)
    overruled: dict[Kind, str] = {}
    for kind in kinds:
        deciding = first_strike(one for one in among if not one.only or kind in one.only)
        if deciding and deciding.first != influence.first:
            overruled[kind] = deciding.name
    claim = "you strike first" if influence.first == "heroes" else "the foes strike first"
    if not overruled:
        return claim
    names = " and ".join(dict.fromkeys(overruled.values()))
    if len(overruled) == len(kinds):
        return f"its first strike is overruled by {names}"
    where = " or ".join(KIND_NAMES[kind].lower() for kind in overruled)
    return f"{claim}, except at a {where} ({names})"


def _moment(twist: Twist) -> str:
    """When an event happens, in words."""
    if twist.when == "round":
        repeats = f" and every {twist.every} after" if twist.every else ""
        return f"in round {twist.round}{repeats}"
    what = {"falls": "down", "alone": "left alone"}.get(twist.when, twist.when)
    return f"with {twist.count} of the {twist.who} {what}"
