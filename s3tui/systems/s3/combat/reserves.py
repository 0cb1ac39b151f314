"""The fighters whom effects can add to a fight: the summoned, and those who change sides.

A fight's cast is fixed, so each has a place in it from the start, and is `absent` until called on.
One who changes sides has a twin on the other side, who takes over their body and their spot.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from s3tui.engine.entries import Bonus, Side, Spec, other
from s3tui.systems.s3.effects import Source, Trait, Word
from s3tui.systems.s3.fighters import Role, adjust_fighter, sources_of

_BOTH: tuple[Side, ...] = ("heroes", "foes")


class Summoned(Spec, frozen=True, kw_only=True):
    """What is added to each fighter who is summoned on the foes' side. A campaign adds its own."""

    skill: Bonus = 0
    """Added to each of their pools."""
    fortitude: Bonus = 0
    """Added to their Fortitude."""
    traits: tuple[Trait, ...] = ()
    """Traits added to their own."""

    def applied_to(self, role: Role) -> Role:
        """Returns the role with the additions."""
        fighter = adjust_fighter(role.fighter, self.skill, self.fortitude)
        return replace(role, fighter=fighter, traits=self.traits)


class Bearer(NamedTuple):
    """Whoever may come to use some words."""

    sides: tuple[Side, ...]
    copies: int = 1
    role: Role | None = None
    """None if it could be anyone of those sides."""


ANYONE = Bearer(_BOTH)


class Reserves:
    """Who can be summoned and who can change sides, given every word and who may use it."""

    def __init__(
        self,
        roles: Sequence[tuple[Role, Side]],
        others: Iterable[tuple[Word | Source, Bearer]],
        to_foes: Summoned,
    ) -> None:
        """`others` are the words and sources that are no fighter's own, such as zones."""
        self._to_foes = to_foes
        self.summoned: list[tuple[Word, Role, Side]] = []
        """A role for each summoning word, and each side that may use it."""
        self._conversions: list[tuple[str, Bearer]] = []
        for role, side in roles:
            self._visit(sources_of(role), Bearer((side,), role.count, role))
        for part, bearer in others:
            self._visit([part], bearer)
        self.converts = bool(self._conversions)
        self.any = bool(self.summoned or self._conversions)

    def _visit(self, parts: Iterable[Word | Source], bearer: Bearer) -> None:
        """Notes each word among the parts, or nested in them, that summons or converts."""
        for part in parts:
            if isinstance(part, Source):
                self._visit((w for e in part.effects for w in (*e.do, *e.then)), bearer)
            elif fighter := getattr(part, "summon", None):
                for side in bearer.sides:
                    role = Role(fighter=fighter, count=bearer.copies * getattr(part, "limit", 1))
                    # The added traits bring no places, or one that summons would do so for ever.
                    own = sources_of(role)
                    role = self._to_foes.applied_to(role) if side == "foes" else role
                    self.summoned.append((part, role, side))
                    self._visit(own, Bearer((side,), role.count, role))
            elif whom := getattr(part, "convert", ""):
                self._conversions.append((whom, bearer))
            else:
                kept = getattr(part, "who", "") == "self"
                for nested in part.parts():
                    self._visit([nested], bearer if kept or isinstance(nested, Word) else ANYONE)

    def can_turn(self, role: Role, side: Side) -> bool:
        """Whether some word could make the role's fighters change sides."""
        if role.ward or role.wanted or role.fighter.boss:
            return False
        return any(_reaches(whom, bearer, role, side) for whom, bearer in self._conversions)

    def added(self, roles: Sequence[tuple[Role, Side]]) -> int:
        """How many places the reserves add to a cast of these roles."""
        summoned = [(role, side) for _, role, side in self.summoned]
        twins = [role for role, side in (*roles, *summoned) if self.can_turn(role, side)]
        return sum(role.count for role, _ in summoned) + sum(role.count for role in twins)

    def places(self) -> Iterator[tuple[Word, Role, Side]]:
        """Yields the word, the role and the side of each single fighter who can be summoned."""
        for word, role, side in self.summoned:
            yield from [(word, role, side)] * role.count


def _reaches(whom: str, bearer: Bearer, role: Role, side: Side) -> bool:
    """Whether a group or a name, in a word of this bearer's, can stand for the role."""
    if whom == "self":
        return bearer.role is role if bearer.role else side in bearer.sides
    if whom in ("other", "enemies"):
        return other(side) in bearer.sides
    if whom == "allies":
        return side in bearer.sides
    return whom in ("everyone", side, role.fighter.id, role.name)
