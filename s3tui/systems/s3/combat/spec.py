"""A fight as a pack describes it: sides, ground, twists and objective."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta, field
from msgspec.structs import replace

from s3tui.engine.entries import (
    MOST_FIGHTERS,
    Amount,
    Fault,
    Prose,
    Rounds,
    Scenario,
    Side,
    Spec,
)
from s3tui.engine.text import suggestion
from s3tui.systems.s3.combat.goal import MOST_GOALS, Goal, goal_faults
from s3tui.systems.s3.combat.objective import Objective, objective_faults
from s3tui.systems.s3.combat.reserves import ANYONE, Bearer, Reserves, Summoned
from s3tui.systems.s3.effects import (
    OUTSIDE,
    WHICH_STACKS,
    Effect,
    Requirement,
    Source,
    Trait,
    Word,
    Words,
    walk_parts,
)
from s3tui.systems.s3.encounter import Encounter
from s3tui.systems.s3.fighters import Role, sources_of
from s3tui.systems.s3.gear import Element, Talent, Trick, Weapon
from s3tui.systems.s3.mentions import GROUPS, PLACES, Watched, ZoneId

MOST_ZONES = 12


class Hazard(Spec, frozen=True, kw_only=True):
    """What meets someone who is thrown into a zone."""

    name: str
    damage: Amount
    """Armor comes off it, as off a blow."""
    element: Element = "plain"
    """Acts as a weapon's does, if any damage gets through."""


class Path(Spec, frozen=True, kw_only=True):
    """A link to another zone."""

    shorthand: ClassVar[str] = "to"

    to: ZoneId
    """The ID of the other zone."""
    stairs: bool = False
    """No climb or drop is needed, whatever the heights."""
    one_way: bool = False
    """There is no way back by it."""
    closed: bool = False
    """Nobody can move along it until an effect opens it. It stops no shot: see a zone's `area`."""

    def faults(self) -> Iterator[Fault]:
        """Yields a fault if the link names no zone."""
        if not self.to:
            yield Fault((), "this link leads nowhere; give a zone's ID")


class Zone(Source, frozen=True, kw_only=True):
    """A place on the ground. Whoever stands in it has its effects, and all share their uses."""

    area: str = ""
    """Zones of one area are within medium range of each other. All that name none are one area."""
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
    column: Annotated[int, Meta(ge=1, le=MOST_ZONES)] | None = None
    """A hint for the map: it is drawn left of zones with a greater `column`."""
    row: Annotated[int, Meta(ge=1, le=MOST_ZONES)] | None = None
    """A hint for the map: it is drawn above zones with a greater `row`, unless they are higher."""

    def faults(self) -> Iterator[Fault]:
        """Yields a source's faults, and one for each effect that is not for a fight."""
        yield from super().faults()
        for index, effect in enumerate(self.effects):
            if effect.when in OUTSIDE:
                yield Fault(
                    ("effects", index), f"a {effect.when} has no zones; put this on an item"
                )


class Twist(Spec, frozen=True, kw_only=True):
    """An event: something that happens as a round begins, or once something else has."""

    round: Rounds | None = None
    """The round that the event opens. With a `when` besides, the latest round in which it comes."""
    every: Rounds | None = None
    """The event comes again after this many rounds."""
    when: Literal["round", "falls", "bloodied", "enters", "alone"] = "round"
    """What the event waits for. It then happens once, at the end of that turn."""
    who: Watched = ""
    """The fighters watched, who become `self`: a fighter's ID or name, a side or `bystanders`."""
    count: Annotated[int, Meta(ge=1, le=MOST_FIGHTERS)] = 1
    """How many of the watched fighters must meet the condition."""
    at: ZoneId = ""
    """The zone that `enters` watches."""
    own: Requirement = field(default=Requirement(), name="if")
    """What else must be true of the watched fighters, even if `round` or `awaited` brings it on."""
    text: Prose
    """What is told."""
    foes: tuple[Role, ...] = ()
    """Reinforcements."""
    allies: tuple[Role, ...] = ()
    """Reinforcements for the heroes."""
    awaited: bool = False
    """The fight waits for its reinforcements: if their side has nobody left, it happens at once."""
    do: Words = ()
    """What the event does, in order."""
    zone: ZoneId = ""
    """The zone that the keys below change."""
    hazard: Hazard | None = None
    """Strikes everyone there, and stays."""
    cover: Amount | None = None
    """The zone's new cover."""
    distraction: bool | None = None
    """Whether anyone in the zone may now try to hide."""
    exit: Literal["none", "heroes", "foes", "both"] | None = None
    """Who can now flee from the zone."""
    edge: str | None = None
    """What someone can now be thrown over in the zone."""

    @property
    def changes(self) -> dict[str, object]:
        """The zone's features that the event sets, by key."""
        keys = ("hazard", "cover", "distraction", "exit", "edge")
        return {key: value for key in keys if (value := getattr(self, key)) is not None}

    @property
    def scheduled(self) -> bool:
        """Whether nothing but the round decides when it happens."""
        return self.when == "round" and not (self.who or self.awaited or self.every)

    def faults(self) -> Iterator[Fault]:
        """Yields a fault for each key of the event that is missing or conflicts with another."""
        if self.when == "round" and not self.round:
            yield Fault((), "this event needs a `round`, or a `when`")
        if not self.who and (self.when != "round" or self.own != Requirement()):
            yield Fault((), "say `who` this event watches")
        if bool(self.at) != (self.when == "enters"):
            yield Fault((), '`when = "enters"` and `at` go together')
        if self.every and self.when != "round":
            yield Fault(("every",), "only an event by round can come again")
        if self.changes and not self.scheduled:
            yield Fault(("zone",), "this event changes a zone through `do = [{ change = ... }]`")
        if self.awaited and not (self.foes or self.allies):
            yield Fault(("awaited",), "this event brings no `foes` or `allies` to wait for")
        for path, message in Effect(when="round", own=self.own, do=self.do).faults():
            if path:
                message = message.replace(", or give the effect a `target`", "")
                yield Fault(path, message.replace("at `round`", "in an event"))
        if any(word.counting and word.counting.of_own_trait for word in self.do):
            yield Fault(("do",), WHICH_STACKS)
        if self.who in ("self", "other", "allies", "enemies"):
            yield Fault(("who",), f"an event has no `{self.who}`; name a side or a fighter")
        for index, word in enumerate(self.do) if not self.who else ():
            if {"self", "here"} & {*word.fighters(), *word.zones()}:
                fix = "name a side, a fighter or a zone"
                yield Fault(("do", index), f"this event watches nobody, so has no `self`; {fix}")


class Addition(Spec, frozen=True, kw_only=True):
    """Fighters whom a ruling added to a fight in play."""

    role: Role
    """Who came, and where."""
    side: Side
    """The side that they joined."""


class Amendments(Spec, frozen=True, kw_only=True):
    """What rulings have added to a fight in play."""

    fighters: Annotated[tuple[Addition, ...], Meta(max_length=MOST_FIGHTERS)] = ()
    """Those who were added, in order."""
    traits: tuple[str, ...] = ()
    """The traits that rulings have given out, which anyone may therefore have."""


class Skirmish(Encounter, frozen=True, kw_only=True):
    """A fight on foot."""

    kind: str = "combat"
    first: Side = "heroes"
    """Who starts the violence."""
    zones: Annotated[tuple[Zone, ...], Meta(max_length=MOST_ZONES)] = ()
    """The ground."""
    events: tuple[Twist, ...] = ()
    """What happens as set rounds begin, or as the fight turns."""
    objective: Objective = Objective()
    """How the heroes can win. By default, by defeating every foe."""
    goals: Annotated[tuple[Goal, ...], Meta(max_length=MOST_GOALS)] = ()
    """Optional goals, for which a campaign pays."""
    chase: Scenario | None = None
    """The chase that follows if a side flees."""
    bystanders: tuple[Role, ...] = ()
    """Characters on neither side. They never act or are attacked, but effects can reach them."""
    untrained: tuple[Talent, ...] = ()
    """Talents that any hero with their `needs` may use here, for 1 Breath more."""
    summoned: Summoned = Summoned()
    """What is added to each foe who is summoned."""
    amendments: Amendments = Amendments()
    """Filled in during play, by rulings. A pack leaves it out."""

    def roles(self) -> Iterator[tuple[tuple[str | int, ...], Role, Side]]:
        """Yields the path, role and side of everyone, reinforcements and bystanders included."""
        yield from super().roles()
        for number, twist in enumerate(self.events):
            for index, role in enumerate(twist.foes):
                yield ("events", number, "foes", index), role, "foes"
            for index, role in enumerate(twist.allies):
                yield ("events", number, "allies", index), role, "heroes"
        # The cast has two sides, and bystanders must not be the player's to command.
        for index, role in enumerate(self.bystanders):
            yield ("bystanders", index), role, "foes"

    def announces_turns(self) -> bool:
        """Whether the foes announce their turns."""
        return self.rules.telegraph

    def unannounced(self) -> Self:
        """Returns the same fight with the `telegraph` rule off."""
        return replace(self, rules=replace(self.rules, telegraph=False))

    def parts(self) -> Iterator[tuple[tuple[str | int, ...], Word | Source]]:
        """Every word and source of effects, with the path of whatever has it."""
        tops: list[tuple[tuple[str | int, ...], Iterable[Word | Source]]] = [
            (path, sources_of(role)) for path, role, _ in self.roles()
        ]
        tops += [(("zones", n), (zone, *zone.weapons)) for n, zone in enumerate(self.zones)]
        tops += [(("events", n), twist.do) for n, twist in enumerate(self.events)]
        tops += [(("untrained",), self.untrained), (("summoned",), self.summoned.traits)]
        # These come last, since states refer to words by their order.
        for number, addition in enumerate(self.amendments.fighters):
            tops.append((("amendments", "fighters", number), sources_of(addition.role)))
        for path, top in tops:
            yield from ((path, part) for part in walk_parts(top))

    @cached_property
    def reserves(self) -> Reserves:
        """Who can be summoned or change sides. On the road, nobody can."""
        if self.kind == "mounted":
            return Reserves((), (), self.summoned)
        others: list[tuple[Word | Source, Bearer]] = []
        for zone in self.zones:
            others += [(source, ANYONE) for source in (zone, *zone.weapons)]
        for twist in self.events:
            watched = {"": "foes", "foes": "foes", "heroes": "heroes"}.get(twist.who)
            sides = tuple(side for side in ANYONE.sides if watched in (None, side))
            others += [(word, Bearer(sides)) for word in twist.do]
        heroes = sum(role.count for role in self.heroes)
        others += [(talent, Bearer(("heroes",), heroes)) for talent in self.untrained]
        return Reserves([(role, side) for _, role, side in self.roles()], others, self.summoned)

    def faults(self) -> Iterator[Fault]:
        """Yields the scenario's errors, including those in its zones, objective and chase."""
        yield from super().faults()
        yield from self._ground_faults()
        yield from self._objective_faults()
        yield from self._naming_faults()
        roles = [(role, side) for _, role, side in self.roles()]
        count = sum(role.count for role, _ in roles)
        if count <= MOST_FIGHTERS < (count := count + self.reserves.added(roles)):
            cause = f"{count} fighters, with those who can be summoned or change sides"
            yield Fault((), f"{cause}; the limit is {MOST_FIGHTERS} in a scenario")
        added = sum(addition.role.count for addition in self.amendments.fighters)
        if added and count + added > MOST_FIGHTERS:
            yield Fault(("amendments",), f"the limit is {MOST_FIGHTERS} fighters in a scenario")
        if self.chase and self.chase.kind != "chase":
            yield Fault(("chase",), f"`{self.chase.id}` is not a chase")

    def doubts(self) -> Iterator[Fault]:
        """Yields warnings about rounds that never come and traits that nobody can have."""
        limit = self.rules.round_limit
        last = min(limit, self.objective.rounds or limit)
        if self.amendments != Amendments():
            yield Fault(("amendments",), "this is filled in by rulings, and adds nobody; remove it")
        if (self.objective.rounds or 0) > limit:
            yield Fault(("objective", "rounds"), f"`rules.round_limit` ends it at round {limit}")
        traits = {part.id for _, part in self.parts() if isinstance(part, Trait)}
        for path, part in (*self._requirements(), *self.parts()):
            # A fighter may look for a trait that only other scenarios hand out.
            if path[0] in ("events", "zones") and not {"foes", "allies"} & {*path}:
                for *_, name in getattr(part, "mentions", tuple)():
                    if name not in traits:
                        fix = suggestion(name, traits)
                        yield Fault(path, f"nobody here can have `{name}`{fix}")
        for number, twist in enumerate(self.events):
            if (twist.round or 0) > last:
                yield Fault(("events", number, "round"), f"the fight ends with round {last}")

    def _ground_faults(self) -> Iterator[Fault]:
        """Yields the faults in zones: repeated or unknown IDs, and zones that no link reaches."""
        ids = [zone.id for zone in self.zones]
        named = [((*path, "zone"), role.zone) for path, role, _ in self.roles()]
        for number, twist in enumerate(self.events):
            named.append((("events", number, "zone"), twist.zone))
            named.append((("events", number, "at"), twist.at))
            if twist.changes and not twist.zone:
                yield Fault(("events", number), "say which `zone` this event changes")
        named.append((("objective", "zone"), self.objective.zone))
        named += [(("amendments",), added.role.zone) for added in self.amendments.fighters]
        for path, part in self.parts():
            if isinstance(part, Word):
                named += [(path, zone) for zone in part.zones() if zone not in PLACES]
        named += [(path, need.zone) for path, need in self._requirements() if need.zone]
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

    def _requirements(self) -> Iterator[tuple[tuple[str | int, ...], Requirement]]:
        """Yields every requirement of an event or an effect, with its path in the pack."""
        for number, twist in enumerate(self.events):
            yield from ((("events", number, "if"), need) for need in twist.own.branches)
        for path, part in self.parts():
            for effect in part.effects if isinstance(part, Source) else ():
                yield from ((path, need) for need in effect.needs)

    def _naming_faults(self) -> Iterator[Fault]:
        """Yields the faults in effects: unknown fighters, clashing traits and missing links."""
        known = {*GROUPS}
        known |= {name for _, role, _ in self.roles() for name in (role.fighter.id, role.name)}
        known |= {part.summon.id for _, part in self.parts() if hasattr(part, "summon")}
        named: list[tuple[tuple[str | int, ...], str]] = [
            (("events", n, "who"), twist.who) for n, twist in enumerate(self.events) if twist.who
        ]
        traits: dict[str, Trait] = {}
        for path, part in self.parts():
            if isinstance(part, Word):
                yield from (Fault(path, message) for message in part.misfits(self.zones))
            if path[0] == "amendments":
                continue  # they were written for other fights, whose names need not fit this one
            if isinstance(part, Word):
                named += [(path, name) for name in part.fighters()]
            elif isinstance(part, Trait) and traits.setdefault(part.id, part) != part:
                yield Fault(path, f"two traits here have the ID `{part.id}`; rename one")
        for path, name in named:
            if name not in known:
                fix = suggestion(name, known) or f"; give a fighter's ID, or {', '.join(GROUPS)}"
                yield Fault(path, f"nobody here is `{name}`{fix}")
        yield from goal_faults(self.goals, known - {*GROUPS}, traits)
        for index, talent in enumerate(self.untrained):
            if not any(effect.chosen for effect in talent.effects):
                yield Fault(("untrained", index), f"`{talent.id}` has no effect to choose")

    def _objective_faults(self) -> Iterator[Fault]:
        """Yields what the objective needs and lacks, and roles that do not suit the fight."""
        exits = [zone.exit for zone in self.zones] + [twist.exit for twist in self.events]
        exits += [getattr(part, "exit", None) for _, part in self.parts()]
        later = [
            (path, part.objective) for path, part in self.parts() if hasattr(part, "objective")
        ]
        has_exit = not {"heroes", "both"}.isdisjoint(exits)
        yield from objective_faults(self.objective, later, self.roles(), has_exit)
        for path, role, _ in self.roles():
            if role.mount and self.kind == "combat":
                yield Fault((*path, "mount"), 'riders need `kind = "mounted"`')


class Ride(Skirmish, frozen=True, kw_only=True):
    """A mounted fight. Its one zone, if it has one, is the road."""

    kind: str = "mounted"

    def faults(self) -> Iterator[Fault]:
        """Yields a fight's faults, and more for a second zone or a fighter with no mount."""
        yield from super().faults()
        if len(self.zones) > 1:
            yield Fault(("zones",), "a mounted fight has one zone at most: the road")
        for path, role, _ in self.roles():
            if role.mount is None and path[0] != "bystanders":
                yield Fault(path, "everyone in a mounted fight needs a `mount`")
