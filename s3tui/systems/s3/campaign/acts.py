"""A campaign's acts and endings, as a pack describes them."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from s3tui.engine.entries import Amount, Bonus, Entry, Fault, Prose, Spec
from s3tui.engine.text import counted
from s3tui.systems.s3.campaign.influences import Consequence, Influence, Kind
from s3tui.systems.s3.campaign.stops import HAVENS, Stop
from s3tui.systems.s3.scenes.script import Aside, Condition

MOST_LANES, MOST_LEGS, MOST_ACTS = 3, 6, 12
StopKinds = Annotated[tuple[Kind, ...], Meta(min_length=2, max_length=12)]


class Act(Spec, frozen=True, kw_only=True):
    """One map, with a boss at its end."""

    name: str
    opening: Stop | None = None
    """Played before the map. Downtime between acts is a choice here."""
    other_openings: tuple[Stop, ...] = ()
    """Each run plays one of these or the `opening`, at random."""
    legs: Annotated[tuple[StopKinds, ...], Meta(min_length=1, max_length=MOST_LEGS)]
    """For each leg before the boss, the kinds of stop from which up to three roads are drawn."""
    stops: tuple[Stop, ...]
    """The pool, bosses included. Only markets and rests are ever dealt twice."""
    influences: tuple[Consequence, ...] = ()
    """The influences that hold in this act."""
    foe_skill: Bonus = 0
    """Added to each of the foes' pools, as a base figure that is not listed among the rules."""
    foe_fortitude: Bonus = 0
    """Added to each foe's Fortitude, likewise."""
    prices: Bonus = 0
    """Added to every price at a market, likewise."""

    def figures(self) -> Influence:
        """Returns the act's base figures, as an influence that is never listed."""
        return Influence(
            name="", foe_skill=self.foe_skill, foe_fortitude=self.foe_fortitude, prices=self.prices
        )

    @property
    def openings(self) -> tuple[Stop, ...]:
        """Every stop with which the act can begin."""
        return (self.opening, *self.other_openings) if self.opening else self.other_openings

    @property
    def lanes(self) -> int:
        """How many places each leg of the map has."""
        return min(MOST_LANES, *map(len, self.legs))

    def pool(self, kind: Kind) -> list[Stop]:
        """The stops of one kind that can be dealt onto the map, which have no conditions."""
        return [stop for stop in self.stops if stop.kind == kind and not stop.gated]

    def faults(self) -> Iterator[Fault]:
        """Yields a fault for a boss in a leg, too few stops of a kind, or an unreachable stop."""
        needed: Counter[Kind] = Counter(["boss"])
        for index, leg in enumerate(self.legs):
            needed.update({kind: min(self.lanes, leg.count(kind)) for kind in leg})
            if "boss" in leg:
                yield Fault(("legs", index), "the boss comes after the last leg; remove it here")
        for kind, most in needed.items():
            most, held = 1 if kind in HAVENS else most, len(self.pool(kind))
            if held < most:
                need = f"the map may need {counted(most, f'`{kind}` stop')} with no conditions"
                yield Fault(
                    ("stops",), f"{'short' if held else 'empty'} pool: {need}, and has {held}"
                )
        for index, stop in enumerate(self.stops):
            if stop.kind not in needed:
                yield Fault(("stops", index), f"unreachable stop: no leg has a `{stop.kind}`")


class Ending(Entry, frozen=True, kw_only=True):
    """How a run ends. The first that fits is told."""

    won: bool
    """Whether the ending is for a run in which the last boss fell."""
    act: Amount = 0
    """For a lost run, the act in which it was lost. By default, any."""
    caught: bool = False
    """The ending is only for a run that the alarm ended."""
    when: tuple[Condition, ...] = ()
    """All of these must be true."""
    unless: tuple[Condition, ...] = ()
    """None of these may be true."""
    text: Prose
    """What is told."""
    asides: tuple[Aside, ...] = ()
    """Conditional paragraphs that follow the text."""
