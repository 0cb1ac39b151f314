"""All that changes in an adventure."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from s3tui.systems.s3.body import Body
from s3tui.systems.s3.declaration import Declaration
from s3tui.systems.s3.scenes.script import Relation

AttemptPurpose = Literal[
    "check", "craft", "desire", "fear", "appeal", "threaten", "treat", "approach"
]


class Member(Struct, frozen=True, omit_defaults=True):
    """One hero of the party."""

    body: Body
    items: tuple[str, ...] = ()
    shifts: tuple[tuple[str, int], ...] = ()
    """What Rebalancing has added to each skill."""
    kit: tuple[str, ...] = ()
    """The talents and gear that a campaign has added."""
    away: bool = False
    """A campaign's recruit who has yet to join."""
    voice: str = ""
    """The ID of the hero's voice in a campaign."""
    improved: tuple[tuple[str, str], ...] = ()
    """The ID of each talent that a campaign has improved, and of its improvement."""
    dropped: tuple[str, ...] = ()
    """The talents that have been swapped for others."""
    scars: tuple[str, ...] = ()


class Attempt(Struct, frozen=True, omit_defaults=True):
    """A throw in the making, or one whose price is in question."""

    purpose: AttemptPurpose
    subject: int = 0
    """The index of the recipe, the wound or the approach."""
    declared: Declaration = Declaration(0)
    total: int = 0
    against: int = 0


class StoryState(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    party: tuple[Member, ...]
    scene: str = ""
    heading: str = ""
    """The scene that comes next. Empty while this one goes on."""
    steps: int = 0
    flags: frozenset[str] = frozenset()
    relations: tuple[tuple[str, Relation], ...] = ()
    secrets: frozenset[tuple[str, str]] = frozenset()
    """The secrets learned, each as a person's key and `desire` or `fear`."""
    taken: frozenset[tuple[str, int]] = frozenset()
    """The choices made so far, by scene and index."""
    choice: int = 0
    """The index of the choice being played out."""
    actor: int = 0
    """The hero to whom results apply."""
    attempt: Attempt | None = None
    probed: frozenset[str] = frozenset()
    """The questions and approaches tried in this parley."""
    guard: int = 0
    """What clumsy questions have added to the other party's throws in this parley."""
    tended: frozenset[tuple[int, int]] = frozenset()
    """The wounds that have had their one treatment, by hero and index."""
    moves: int = 0
    """The points moved in this Rebalancing."""
    lowered: str = ""
    """The skill that is about to lose a point in Rebalancing."""

    @property
    def pending(self) -> Attempt:
        """The attempt in progress. There must be one."""
        assert self.attempt is not None
        return self.attempt

    @property
    def present(self) -> tuple[int, ...]:
        """The indexes of the heroes who have joined the party."""
        return tuple(who for who, member in enumerate(self.party) if not member.away)

    @property
    def fortune(self) -> int:
        """The Fortune of the whole party, added up."""
        return sum(member.body.fortune for member in self.party)

    def holds(self, item: str) -> bool:
        """Whether any member of the party carries the item."""
        return any(item in member.items for member in self.party)

    def with_member(self, who: int, **changes: object) -> "StoryState":
        """Returns a copy with these fields of party member `who` changed."""
        member = replace(self.party[who], **changes)
        return replace(self, party=(*self.party[:who], member, *self.party[who + 1 :]))

    def with_attempt(self, **changes: object) -> "StoryState":
        """Returns a copy with these fields of the pending attempt changed."""
        return replace(self, attempt=replace(self.pending, **changes))


Transition = tuple[str, StoryState]
"""A trigger, and the state that goes with it."""
