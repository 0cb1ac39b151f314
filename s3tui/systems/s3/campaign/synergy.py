"""What a reward needs in order to work, and which of a company's pieces it combines with."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from s3tui.systems.s3.campaign.company import Company
from s3tui.systems.s3.campaign.set_ups import HIDING, TRICK, Part, SetUp, joins_attacks, parts_of
from s3tui.systems.s3.effects import Source
from s3tui.systems.s3.scenes.state import StoryState

_PERSONAL = frozenset({HIDING, TRICK})
"""The set-ups that one hero cannot bring about for another."""


class Synergy(NamedTuple):
    """How a piece fits what the company has."""

    partners: list[str]
    """The names of the pieces that set it up, or that it sets up."""
    kin: list[str]
    """The names of the other pieces in its families."""
    missing: list[str]
    """What it needs and nothing provides. It is empty if any of its effects would work."""


def synergy(
    company: Company, story: StoryState, piece: Source, users: Sequence[int] = ()
) -> Synergy:
    """Returns how the piece would fit the company, if it went to one of the `users` or to all."""
    held = [other for key, other in company.held(story).items() if key != piece.id]
    at_hand = {piece.id, *company.held(story, users)}
    sheets = [company.sheet(story, who) for who in users or story.present]
    tricked = any(joins_attacks(sheet.tricks) for sheet in sheets)
    parts = [
        part if one.id in at_hand else part._replace(gives=part.gives - _PERSONAL)
        for one in (piece, *held)
        for part in parts_of(one)
    ]
    possible = _brought_about(parts, {TRICK} if tricked else set())
    partners = []
    for other in held:
        shared = _set_ups(piece, other, possible) | _set_ups(other, piece, possible)
        if shared if other.id in at_hand else shared - _PERSONAL:
            partners.append(other)
    family = {key for one in company.families if piece.id in one.rewards for key in one.rewards}
    kin = [other for other in held if other.id in family and other not in partners]
    unmet = [_unmet(part, possible) for part in parts_of(piece)]
    missing = sorted({one.name for lacks in unmet for one in lacks}) if all(unmet) else []
    return Synergy([one.name for one in partners], [one.name for one in kin], missing)


def _brought_about(parts: Sequence[Part], given: Iterable[SetUp]) -> set[SetUp]:
    """Returns all that the parts can set up. One that only feeds on its own fire lights none."""
    possible = set(given)
    while True:
        found = possible.union(*(part.gives for part in parts if not _unmet(part, possible)))
        if found == possible:
            return possible
        possible = found


def _unmet(part: Part, possible: set[SetUp]) -> list[SetUp]:
    """Returns the set-ups for want of which the part does nothing."""
    return [one for options in part.needs if possible.isdisjoint(options) for one in options]


def _set_ups(giver: Source, taker: Source, possible: set[SetUp]) -> set[SetUp]:
    """Returns what the working parts of `giver` bring about anew, and `taker` gains from."""
    liked = {one for part in parts_of(taker) for one in part.likes}
    working = [part for part in parts_of(giver) if not _unmet(part, possible)]
    return {one for part in working for one in part.gives.difference(*part.needs)} & liked
