"""What a reward needs in order to work, and which of a company's pieces it combines with."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from s3tui.systems.s3.campaign.company import Company
from s3tui.systems.s3.campaign.set_ups import TRICK, Part, SetUp, joins_attacks, parts_of
from s3tui.systems.s3.effects import Source
from s3tui.systems.s3.scenes.state import StoryState


class Synergy(NamedTuple):
    """How a piece fits what the company has."""

    partners: list[str]
    """The names of the pieces that set it up, or that it sets up."""
    kin: list[str]
    """The names of the other pieces in its families."""
    missing: list[str]
    """What it needs and nothing provides. It is empty if any of its effects would work."""


def synergy(company: Company, story: StoryState, piece: Source) -> Synergy:
    """Returns how the piece would fit the company."""
    held = [other for key, other in company.held(story).items() if key != piece.id]
    tricked = any(joins_attacks(company.sheet(story, who).tricks) for who in story.present)
    parts = [part for one in (piece, *held) for part in parts_of(one)]
    possible = _brought_about(parts, {TRICK} if tricked else set())
    partners = [
        other
        for other in held
        if _sets_up(piece, other, possible) or _sets_up(other, piece, possible)
    ]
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


def _sets_up(giver: Source, taker: Source, possible: set[SetUp]) -> bool:
    """Whether a working part of `giver` brings about something new that `taker` gains from."""
    for part in parts_of(giver):
        fresh = part.gives.difference(*part.needs)
        if any(fresh & one.likes for one in parts_of(taker)) and not _unmet(part, possible):
            return True
    return False
