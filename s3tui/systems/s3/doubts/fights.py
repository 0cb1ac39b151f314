"""What can never happen in one fight, given its ground, its cast and its length."""

from collections.abc import Iterator

from s3tui.engine.doubts import KeyPath, ignored, under
from s3tui.engine.entries import Fault, Side
from s3tui.engine.text import counted
from s3tui.systems.s3.chase.spec import Pursuit
from s3tui.systems.s3.combat.objective import Objective
from s3tui.systems.s3.combat.spec import Skirmish, Twist
from s3tui.systems.s3.combat.words.moving import Rout
from s3tui.systems.s3.combat.words.scenery import SetObjective
from s3tui.systems.s3.doubts.effects import endless_traits
from s3tui.systems.s3.doubts.ground import ReachableZones
from s3tui.systems.s3.effects import Requirement
from s3tui.systems.s3.fighters import Sheet

_SIDES: dict[str, Side] = {"heroes": "heroes", "foes": "foes"}
_OPEN_A_WAY = "open a link to it, or add an effect that does"


def objective_doubts(objective: Objective) -> Iterator[Fault]:
    """Yields a warning if `everyone` is set on any objective but `reach`."""
    if objective.kind != "reach":
        yield from ignored(objective, ["everyone"], "in any objective but `reach`")


def fight_doubts(fight: Skirmish) -> Iterator[Fault]:
    """Yields warnings about a fight's roles, traits, goals, events and zones."""
    access = ReachableZones(fight)
    last = fight.rules.round_limit
    if not any(isinstance(part, SetObjective) for _, part in fight.parts()):
        last = min(last, fight.objective.rounds or last)
    yield from _role_doubts(fight)
    yield from endless_traits(list(fight.parts()))
    yield from _unreachable_goals(fight, access)
    for number, event in enumerate(fight.events):
        yield from under(("events", number), _event_doubts(fight, event, access, last))
    for number, zone in enumerate(fight.zones):
        for index, link in enumerate(zone.links):
            if link.to == zone.id:
                message = "a link from a zone to itself is ignored; name another zone"
                yield Fault(("zones", number, "links", index), message)
        if (zone.effects or zone.tricks or zone.weapons) and zone.id not in access.zones():
            message = f"nobody can get to `{zone.id}` to use what it offers; {_OPEN_A_WAY}"
            yield Fault(("zones", number), message)
        for index, effect in enumerate(zone.effects):
            path = ("zones", number, "effects", index, "if")
            yield from under(path, _missing_ground(effect.own, {zone.id}, access))


def _role_doubts(fight: Skirmish) -> Iterator[Fault]:
    """Warns of a role's keys that are ignored, and of a `wounded` above its Fortitude."""
    for path, role, side in fight.roles():
        if fight.kind != "mounted":
            yield from under(path, ignored(role, ["place"], "in a fight on foot"))
        if path[0] == "bystanders":
            yield from under(path, ignored(role, ["mercy", "temperament"], "for a bystander"))
        elif side == "heroes":
            yield from under(path, ignored(role, ["mercy"], "for a hero"))
        if role.wounded > (most := Sheet(role, side, "").fortitude):
            yield Fault((*path, "wounded"), f"this fighter has only {most} Fortitude; lower it")


def _unreachable_goals(fight: Skirmish, access: ReachableZones) -> Iterator[Fault]:
    """Warns of an objective or a chase that needs a zone or an exit out of reach."""
    parts = list(fight.parts())
    goals: list[tuple[KeyPath, Objective]] = [(("objective",), fight.objective)]
    goals += [(path, part.objective) for path, part in parts if isinstance(part, SetObjective)]
    routs = any(isinstance(part, Rout) for _, part in parts)
    for path, goal in goals:
        if goal.zone and goal.zone not in access.zones("heroes"):
            yield Fault(path, f"no hero can ever reach `{goal.zone}`; {_OPEN_A_WAY}")
        if goal.kind == "escape" and not (routs or access.can_leave("heroes")):
            yield Fault(path, f"no hero can ever reach an exit; {_OPEN_A_WAY}")
    chase = fight.chase
    if isinstance(chase, Pursuit) and not (routs or access.can_leave(chase.quarry)):
        fix = "give them an `exit` that they can reach, or change its `quarry`"
        yield Fault(("chase",), f"this never follows, since the {chase.quarry} cannot flee; {fix}")


def _event_doubts(
    fight: Skirmish, event: Twist, access: ReachableZones, last: int
) -> Iterator[Fault]:
    """Warns of an event that cannot come, or come again, by round `last` of this fight."""
    # The player, or a story, may bring more heroes than the scenario lists.
    fixed_cast = event.who not in ("", "heroes", "everyone")
    if fixed_cast and event.count > (watched := _watched(fight, event.who)):
        cause = f"this event needs {counted(event.count, 'fighter')}, and watches {watched}"
        yield Fault(("who",), f"{cause}; change its `who` or its `count`")
    zones = access.zones(_SIDES.get(event.who))
    if event.at and event.at not in zones:
        yield Fault(("at",), f"nobody whom it watches can get to `{event.at}`; {_OPEN_A_WAY}")
    elif event.who:
        yield from under(
            ("if",), _missing_ground(event.own, {event.at} if event.at else zones, access)
        )
    if event.round and event.every and event.round <= last < event.round + event.every:
        cause = f"it never comes again, since the fight ends with round {last}"
        yield Fault(("every",), f"{cause}; lower `every`, or remove it")


def _missing_ground(need: Requirement, zones: set[str], access: ReachableZones) -> Iterator[Fault]:
    """The keys that ask for ground which none of these zones ever has."""
    never = [
        key
        for key in ("water", "cover", "edge")
        if getattr(need, key) and not access.has(key, zones)
    ]
    if need.zone and need.zone not in zones:
        never.append("zone")
    for key in never:
        yield Fault((key,), f"this `{key}` never holds where they can stand; change it")


def _watched(fight: Skirmish, who: str) -> int:
    """How many fighters a name or a group stands for."""
    count = 0
    for path, role, side in fight.roles():
        group = "bystanders" if path[0] == "bystanders" else side
        if who in (group, role.fighter.id, role.name):
            count += role.count
    summoned = fight.reserves.summoned
    return count + sum(role.count for _, role, side in summoned if who in (side, role.fighter.id))
