"""Deeds as a pack describes them, and the starts and rewards that they open."""

from collections.abc import Iterator

from s3tui.engine.entries import Amount, Bonus, Entry, Fault, Pool
from s3tui.systems.s3.campaign.influences import Influence
from s3tui.systems.s3.scenes.script import Condition, Relation

COUNTS = ("act", "rank", "wins", "losses", "goals", "lessons", "scars", "matters", "family")
"""The keys of a deed that ask for at least so many of something."""


class Start(Entry, frozen=True, kw_only=True):
    """Another way to set out. Give it a cost to match its gain."""

    rewards: tuple[str, ...] = ()
    """The IDs of rewards in hand. Each goes to the first hero who can use it."""
    fortune: Bonus = 0
    """Added to the company's Fortune."""
    company: Pool | None = None
    """Only this many of the heroes set out, from the first."""
    influences: tuple[Influence, ...] = ()
    """These hold for the whole run."""

    def faults(self) -> Iterator[Fault]:
        """Yields a fault if the start is the same as the usual one."""
        if not (self.rewards or self.fortune or self.company or self.influences):
            yield Fault((), "this start changes nothing")


class Deed(Entry, frozen=True, kw_only=True):
    """Something to do in one run. All that it asks must be true when the run ends."""

    won: bool = False
    """The run was won."""
    act: Amount = 0
    """This act was reached."""
    rank: Amount = 0
    """The run was at this rank or higher."""
    beat: tuple[str, ...] = ()
    """The encounter of any of these stops was won."""
    wins: Amount = 0
    """At least this many encounters were won."""
    losses: Amount = 0
    """At least this many encounters were lost, not counting retreats."""
    most_retreats: Amount | None = None
    """The company retreated no more often than this."""
    goals: Amount = 0
    """At least this many optional goals were met."""
    lessons: Amount = 0
    """At least this many talents were improved or swapped."""
    scars: Amount = 0
    """At least this many scars were taken."""
    matters: Amount = 0
    """At least this many heroes settled their matters."""
    family: Amount = 0
    """The company gained and kept at least this many rewards of one family."""
    ties: dict[Relation, Pool] = {}
    """At least this many people were left in each relation."""
    when: tuple[Condition, ...] = ()
    """All of these must be true."""
    unless: tuple[Condition, ...] = ()
    """None of these may be true."""
    hint: str = ""
    """A sentence that tells the player what `when` and `unless` ask. The game words the rest."""
    starts: tuple[str, ...] = ()
    """The IDs of the starts that it opens."""
    rewards: tuple[str, ...] = ()
    """The IDs of the rewards that it opens. They are not dealt until then."""

    def faults(self) -> Iterator[Fault]:
        """Yields a fault if the deed asks nothing, or has conditions and no hint."""
        gated = bool(self.when or self.unless)
        counts = any(getattr(self, key) for key in COUNTS) or self.most_retreats is not None
        if not (gated or counts or self.won or self.beat or self.ties):
            yield Fault((), "this deed asks nothing")
        if gated and not self.hint:
            yield Fault((), "a deed with `when` or `unless` needs a `hint`")
