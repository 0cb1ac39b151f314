"""A fight as a pack describes it: sides, ground, twists and objective."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from s3tui.engine.entries import Amount, Entry, Fault, Prose, Rounds, Scenario, Side, Spec
from s3tui.engine.text import suggestion
from s3tui.systems.s3.encounter import Encounter
from s3tui.systems.s3.fighters import Role
from s3tui.systems.s3.gear import Element, Trick, Weapon

MOST_ZONES = 12


class Hazard(Spec, frozen=True, kw_only=True):
    """What meets someone who is thrown into a zone."""

    name: str
    damage: Amount
    """Armor comes off it, as off a blow."""
    element: Element = "plain"
    """Acts as a weapon's does, if any damage gets through."""


class Path(Spec, frozen=True, kw_only=True):
    """A link to another zone. It works both ways."""

    shorthand: ClassVar[str] = "to"

    to: str
    """The ID of the other zone."""
    stairs: bool = False
    """No climb or drop is needed, whatever the heights."""


class Zone(Entry, frozen=True, kw_only=True):
    area: str = ""
    """Zones of one area are within medium range of each other."""
    links: tuple[Path, ...] = ()
    """The zones that are one move away."""
    cover: Amount = 0
    """Added to a Cover defence against ranged attacks."""
    height: Annotated[int, Meta(ge=0, le=20)] = 0
    """In stories."""
    water: bool = False
    """Puts out fire."""
    hazard: Hazard | None = None
    """Strikes anyone who is thrown in."""
    edge: str = ""
    """What someone can be thrown over here, such as "the rail"."""
    exit: Literal["none", "heroes", "foes", "both"] = "none"
    """Who can flee from here."""
    distraction: bool = False
    """Anyone here may try to hide."""
    enclosed: bool = False
    """Out of sight from other areas."""
    tricks: tuple[Trick, ...] = ()
    """Stunts open to anyone here who has the skill."""
    weapons: tuple[Weapon, ...] = ()
    """Attacks open to anyone here who has the skill."""


class Twist(Spec, frozen=True, kw_only=True):
    """Something that happens as a round begins."""

    round: Rounds
    """The round that it opens."""
    text: Prose
    """What is told."""
    foes: tuple[Role, ...] = ()
    """Reinforcements."""
    zone: str = ""
    """The zone that the keys below change."""
    hazard: Hazard | None = None
    """Strikes everyone there, and stays."""
    cover: Amount | None = None
    """In place of the zone's own."""
    distraction: bool | None = None
    """In place of the zone's own."""
    exit: Literal["none", "heroes", "foes", "both"] | None = None
    """In place of the zone's own."""
    edge: str | None = None
    """In place of the zone's own."""

    @property
    def changes(self) -> dict[str, object]:
        keys = ("hazard", "cover", "distraction", "exit", "edge")
        return {key: value for key in keys if (value := getattr(self, key)) is not None}


class Objective(Spec, frozen=True, kw_only=True):
    """How the heroes can win, besides being the last ones standing."""

    shorthand: ClassVar[str] = "kind"

    kind: Literal["defeat", "hold_out", "escape", "protect", "capture"] = "defeat"
    """`hold_out` needs `rounds`, `escape` an exit, `protect` a ward, and `capture` a wanted foe."""
    rounds: Rounds | None = None
    """`hold_out` and `protect` are won after this many rounds. For the rest it is a deadline."""


class Skirmish(Encounter, frozen=True, kw_only=True):
    """A fight on foot."""

    kind: str = "combat"
    first: Side = "heroes"
    """Who starts the violence."""
    zones: Annotated[tuple[Zone, ...], Meta(max_length=MOST_ZONES)] = ()
    """The ground."""
    events: tuple[Twist, ...] = ()
    """What happens as set rounds begin."""
    objective: Objective = Objective()
    """How the heroes can win. By default, by defeating every foe."""
    chase: Scenario | None = None
    """The chase that follows if a side flees."""

    def roles(self) -> Iterator[tuple[tuple[str | int, ...], Role, Side]]:
        yield from super().roles()
        for number, twist in enumerate(self.events):
            for index, role in enumerate(twist.foes):
                yield ("events", number, "foes", index), role, "foes"

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        yield from self._ground_faults()
        yield from self._objective_faults()
        if self.chase and self.chase.kind != "chase":
            yield Fault(("chase",), f"`{self.chase.id}` is not a chase")

    def doubts(self) -> Iterator[Fault]:
        limit = self.rules.round_limit
        last = min(limit, self.objective.rounds or limit)
        if (self.objective.rounds or 0) > limit:
            yield Fault(("objective", "rounds"), f"`rules.round_limit` ends it at round {limit}")
        for number, twist in enumerate(self.events):
            if twist.round > last:
                yield Fault(("events", number, "round"), f"the fight ends with round {last}")

    def _ground_faults(self) -> Iterator[Fault]:
        ids = [zone.id for zone in self.zones]
        named = [((*path, "zone"), role.zone) for path, role, _ in self.roles()]
        for number, twist in enumerate(self.events):
            named.append((("events", number, "zone"), twist.zone))
            if twist.changes and not twist.zone:
                yield Fault(("events", number), "say which `zone` this event changes")
        joined = set(ids[:1])
        for number, zone in enumerate(self.zones):
            if zone.id in ids[:number]:
                yield Fault(("zones", number), f"two zones have the ID `{zone.id}`")
            named += [(("zones", number, "links", i), path.to) for i, path in enumerate(zone.links)]
            for pair in ({z.id, path.to} for z in self.zones for path in z.links):
                if pair & joined:
                    joined |= pair
        unknown = [(path, name) for path, name in named if name and name not in ids]
        for path, name in unknown:
            meant = [zone.id for zone in self.zones if zone.name.lower() == name.lower()]
            fix = f"; write its ID, `{meant[0]}`" if meant else suggestion(name, ids)
            yield Fault(path, f"no zone `{name}`{fix}")
        for number, name in enumerate(ids):
            if name not in joined and not unknown:
                yield Fault(("zones", number), f"no `links` lead from `{ids[0]}` to `{name}`")

    def _objective_faults(self) -> Iterator[Fault]:
        kind = self.objective.kind
        exits = [zone.exit for zone in self.zones] + [twist.exit for twist in self.events]
        needs = {
            "hold_out": (self.objective.rounds, "`rounds`"),
            "escape": ({"heroes", "both"} & set(exits), "a zone with an `exit` for the heroes"),
            "protect": (any(role.ward for role in self.heroes), "a hero with `ward = true`"),
            "capture": (any(role.wanted for role in self.foes), "a foe with `wanted = true`"),
        }
        if kind in needs and not needs[kind][0]:
            yield Fault(("objective",), f"`{kind}` needs {needs[kind][1]}")
        for path, role, side in self.roles():
            if role.ward and (kind, side) != ("protect", "heroes"):
                yield Fault((*path, "ward"), "only a hero in a `protect` objective can be a ward")
            if role.wanted and (kind, side) != ("capture", "foes"):
                yield Fault((*path, "wanted"), "only a foe in a `capture` objective can be wanted")
            if role.mount and self.kind == "combat":
                yield Fault((*path, "mount"), 'riders need `kind = "mounted"`')


class Ride(Skirmish, frozen=True, kw_only=True):
    """A mounted fight. Its one zone, if it has one, is the road."""

    kind: str = "mounted"

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        if len(self.zones) > 1:
            yield Fault(("zones",), "a mounted fight has one zone at most: the road")
        for path, role, _ in self.roles():
            if role.mount is None:
                yield Fault(path, "everyone in a mounted fight needs a `mount`")
