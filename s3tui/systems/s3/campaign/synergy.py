"""What a reward needs in order to work, and which of a company's pieces it combines with."""

from collections.abc import Iterator
from typing import NamedTuple

from s3tui.engine.caches import owned_cache
from s3tui.systems.s3.campaign.company import Company
from s3tui.systems.s3.campaign.growth import Improvement
from s3tui.systems.s3.campaign.influences import Influence
from s3tui.systems.s3.combat.requirements import titled
from s3tui.systems.s3.effects import Effect, Source, Trait, Word, first_key, walk_parts
from s3tui.systems.s3.gear import Weapon
from s3tui.systems.s3.scenes.state import StoryState

_STATES = {"burning": "a burn", "hidden": "hiding", "held": "a hold", "holding": "a hold"}
"""The requirements that another piece can bring about, each with the name of what it needs."""
_WORDS = {"hide": "hiding", "grapple": "a hold"}
_BURNS = ("fire", "acid", "poison")


class Synergy(NamedTuple):
    """How a piece fits what the company has."""

    partners: list[str]
    """The names of the pieces that set it up, or that it sets up."""
    kin: list[str]
    """The names of the other pieces in its families."""
    missing: list[str]
    """What it needs and nothing provides. It is empty if any part of the piece would work."""


def synergy(company: Company, story: StoryState, piece: Source) -> Synergy:
    """Returns how the piece would fit the company."""
    held = [other for key, other in company.held(story).items() if key != piece.id]
    needs, provides = _needs(piece), _provides(piece)
    partners = [other for other in held if needs & _provides(other) or provides & _needs(other)]
    family = {key for one in company.families if piece.id in one.rewards for key in one.rewards}
    kin = [other for other in held if other.id in family and other not in partners]
    provided = provides.union(*map(_provides, held))
    unmet = [_effect_needs(effect) - provided for effect in piece.effects]
    idle = unmet and all(unmet) and not provides
    missing = sorted(frozenset().union(*unmet)) if idle else []
    return Synergy([one.name for one in partners], [one.name for one in kin], missing)


def _effect_needs(effect: Effect) -> frozenset[str]:
    """Returns the names of the traits and states without which the effect does nothing."""
    needs: set[str] = set()
    for need in (effect.own, effect.against):
        needs.update(name for key, name in _STATES.items() if getattr(need, key))
        if need.has:
            needs.add(titled(need.has))
    return frozenset(needs)


@owned_cache()
def _needs(piece: Source) -> frozenset[str]:
    """Returns the names of the traits and states that any of the piece's effects needs."""
    return frozenset().union(*map(_effect_needs, piece.effects))


@owned_cache()
def _provides(piece: Source) -> frozenset[str]:
    """Returns the names of the traits and states that the piece can bring about."""
    found = set()
    for part in walk_parts(_top_parts(piece)):
        if isinstance(part, Trait):
            found.add(titled(part.id))
        elif isinstance(part, Word) and first_key(part) in _WORDS:
            found.add(_WORDS[first_key(part)])
        if getattr(part, "afflict", None) in _BURNS or getattr(part, "element", None) in _BURNS:
            found.add(_STATES["burning"])
        if any(getattr(part, key, False) for key in ("hides", "distracts", "distraction")):
            found.add(_STATES["hidden"])
    if isinstance(piece, Weapon) and piece.allows("pin"):
        found.add(_STATES["held"])
    return frozenset(found)


def _top_parts(piece: Source) -> Iterator[Word | Source]:
    """Yields the piece, and the words and traits that it has outside its own effects."""
    yield piece
    if isinstance(piece, Improvement):
        yield from (*piece.do, *piece.then)
    if isinstance(piece, Influence):
        yield from (*piece.foes, *piece.leader)
        yield from piece.words()
