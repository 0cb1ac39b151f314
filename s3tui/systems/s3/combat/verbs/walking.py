"""Moves on foot: along a link or out by an exit, past whoever blocks, up climbs and down drops."""

from msgspec.structs import replace

from s3tui.engine.caches import owned_cache
from s3tui.engine.entries import Side
from s3tui.engine.stages import Log, Option
from s3tui.engine.text import counted
from s3tui.systems.s3.combat.escort import taken_along
from s3tui.systems.s3.combat.events import Escorted, Left, Moved, Teamed
from s3tui.systems.s3.combat.field import CLOSE, LONG, Field
from s3tui.systems.s3.combat.ground import Ground, step_cost
from s3tui.systems.s3.combat.harm import (
    deal_fall_damage,
    place_in_zone,
    release_hold,
    remove_from_fight,
)
from s3tui.systems.s3.combat.reach import carry_on, targets
from s3tui.systems.s3.combat.state import Contest, FightState, Stance, Transition, start_contest
from s3tui.systems.s3.combat.terms import asleep, helpers
from s3tui.systems.s3.combat.triggers import after_move
from s3tui.systems.s3.combat.verb import Check, Move, Opposed, OpposedResult, register
from s3tui.systems.s3.grammar import join_phrases
from s3tui.systems.s3.phrases import the
from s3tui.systems.s3.skills import PARRY_SKILLS

CLIMB_PER_STORY = 3
DROP_PER_STORY = 2


class Departure(Move):
    """A move out of the actor's zone, which an enemy there may block."""

    def take(self, field: Field, state: FightState, option: Option, log: Log) -> Transition:
        """Releases the actor's hold and sets off, or gives `leave` if an enemy can block."""
        who = state.acting
        state = release_hold(replace(state, set_off=True), state.holding(who), log)
        blocker = None if field.mounted else blocker_of(field, state, who)
        if blocker is None:
            return set_off(field, state, option.what, log)
        return "leave", start_contest(state, "leave", blocker, option.what)

    def succeed(self, field: Field, state: FightState, option: Option) -> FightState:
        """Returns the state with the actor in the zone, or fled if the move names none."""
        who = state.acting
        state = release_hold(replace(state, set_off=True), state.holding(who), [])
        if not option.what:
            return remove_from_fight(state, who, "fled", [])
        state = arrive(field, state, option.what, [])
        return after_move(field, state, who, []) if field.reactive else state


@register
class Go(Departure):
    """A move along a link to another zone."""

    name, order, advances = "go", 10, True

    def applies(self, field: Field) -> bool:
        """Whether the fight is on foot."""
        return not field.mounted

    def offers(self, field: Field, state: FightState, engaged: bool) -> list[Option]:
        """Offers the linked zones, the one on the way to the nearest enemy first."""
        who, spots = state.acting, state.spots
        ground, here = field.ground(state), spots[who].zone
        quarry = field.enemy_zones(state, who)
        if engaged:
            return [*_moves_from(ground, here, quarry, None)]
        aflame = state.bodies[who].burning == "fire"
        goals = quarry | _landmarks(ground, field.sheets[who].side, aflame)
        for ward in field.wards:
            goals |= {spots[ward].zone}
        return [*_moves_from(ground, here, quarry, goals)]

    def label(self, field: Field, state: FightState, option: Option) -> str:
        """Returns the destination, any climb or drop, who goes along, and if it is a crawl."""
        rise = field.links[state.spots[state.acting].zone][option.what]
        zone = the(field.zones(state)[option.what].name)
        stories = counted(abs(rise), "story", "stories")
        verb = "Climb" if rise > 0 else "Drop"
        way = f"{verb} {stories} to {zone}" if rise else f"To {zone}"
        if wards := taken_along(field, state, state.acting, option.what):
            way += f" with {join_phrases([field.name(ward) for ward in wards])}"
        return f"{way}: a crawl, and no action" if field.crawls(state, state.acting) else way


@owned_cache(maxsize=4096)
def _moves_from(
    ground: Ground, here: str, quarry: frozenset[str], goals: frozenset[str] | None
) -> list[Option]:
    """Returns the moves from `here`, those that lead soonest to a zone in `quarry` first.

    Given any `goals`, it keeps only the moves that lead nearer to one.
    """
    links, far = ground.ways[here], ground.distance
    ways = sorted(links, key=lambda to: step_cost(links[to]) + min(far[to, q] for q in quarry))
    if goals is not None:
        ways = [to for to in ways if any(far[to, goal] < far[here, goal] for goal in goals)]
    return [Option("go", to) for to in ways]


@owned_cache(maxsize=4)
def _landmarks(ground: Ground, side: Side, aflame: bool) -> frozenset[str]:
    """Returns the zones worth going to even if empty: the objective, exits, and water if aflame."""
    return frozenset(
        zone.id
        for zone in ground.zones.values()
        if zone.id == ground.objective.zone
        or zone.exit in (side, "both")
        or (aflame and zone.water)
    )


@register
class Flee(Departure):
    name, order, advances = "flee", 50, False

    def offers(self, field: Field, state: FightState, engaged: bool) -> list[Option]:
        """Offers to flee if the zone has an exit for the actor's side.

        In a mounted fight the actor must also be driving, with the nearest enemy at long range.
        """
        who = state.acting
        if field.zone(state, who).exit not in (field.sheets[who].side, "both"):
            return []
        if field.mounted:
            gaps = (field.gap(state, who, enemy) for enemy in field.enemies(state, who))
            return [Option("flee")] if field.drives(state, who) and min(gaps) == LONG else []
        return [Option("flee")]

    def label(self, field: Field, state: FightState, option: Option) -> str:
        """Returns "Flee the fight"."""
        return "Flee the fight"


@register
class Leave(Opposed):
    """The contest to get past an enemy who blocks a departure."""

    name = "leave"
    aims = ("Break away from {rival}", "Stop {who} leaving")
    uses, running = ("movement", "movement"), (True, True)
    results = ("Gets away", "Blocked")
    lines = ("{who} breaks away from {other}.", "{other} cuts {who} off.")

    def skills(self, field: Field, state: FightState, who: int) -> tuple[str, ...]:
        """Returns Athletics, for both the leaver and the blocker."""
        return ("athletics",)

    def follow(
        self, field: Field, state: FightState, result: OpposedResult, log: Log
    ) -> Transition:
        """Sends the actor on their way if they won. Otherwise they stay, and it gives `act`."""
        return set_off(field, state, result.contest.goal, log) if result.won else ("act", state)


@register
class Enter(Leave):
    """Forcing a way into a guarded zone."""

    name = "enter"
    aims = ("Force a way past {rival}", "Keep {who} out")
    running = (True, False)
    results = ("Gets in", "Kept out")
    lines = ("{who} forces a way past {other}.", "{other} keeps {who} out.")

    def skills(self, field: Field, state: FightState, who: int) -> tuple[str, ...]:
        """Returns Athletics for the actor, and Athletics or a parrying skill for the guard."""
        return ("athletics",) if who == state.actor else ("athletics", *PARRY_SKILLS)

    def follow(
        self, field: Field, state: FightState, result: OpposedResult, log: Log
    ) -> Transition:
        """Takes the actor on towards the guarded zone if they won. Otherwise gives `act`."""
        return _cross(field, state, result.contest.goal, log) if result.won else ("act", state)


class Scramble(Check):
    """An Acrobatics check to climb or drop along a link."""

    uses, running = ("movement", "movement"), (True, True)

    def skills(self, field: Field, state: FightState, who: int) -> tuple[str, ...]:
        """Returns Acrobatics, the only skill for a climb or a drop."""
        return ("acrobatics",)

    def stories(self, field: Field, state: FightState, goal: str) -> int:
        """Returns the difference in height between the thrower's zone and `goal`."""
        return abs(field.links[state.spots[state.pending.first.who].zone][goal])


@register
class Climb(Scramble):
    name = "climb"
    aims = ("Climb to {goal}", "")
    results = ("Reaches it", "Falls short")
    lines = ("{who} makes the climb.", "{who} cannot make the climb.")

    def needs(self, field: Field, state: FightState) -> int:
        """Returns the total needed: `CLIMB_PER_STORY` for each story climbed."""
        return CLIMB_PER_STORY * self.stories(field, state, state.pending.goal)

    def follow(
        self, field: Field, state: FightState, contest: Contest, margin: int, log: Log
    ) -> Transition:
        """Moves the actor up to the zone on a success. Otherwise they stay, unhurt."""
        if margin < 0:
            return "act", state
        return react_to_move(field, arrive(field, state, contest.goal, log), log)


@register
class Drop(Scramble):
    name = "drop"
    aims = ("Drop to {goal}", "")
    results = ("Lands well", "Lands hard")
    lines = ("{who} jumps, and lands well.", "{who} jumps, and misjudges it.")

    def needs(self, field: Field, state: FightState) -> int:
        """Returns the total needed: `DROP_PER_STORY` for each story beyond a safe fall."""
        stories = self.stories(field, state, state.pending.goal)
        return DROP_PER_STORY * (stories - field.sheets[state.pending.first.who].safe_fall)

    def follow(
        self, field: Field, state: FightState, contest: Contest, margin: int, log: Log
    ) -> Transition:
        """Moves the actor down to the zone, with more fall damage the worse they failed."""
        who = state.acting
        state = deal_fall_damage(
            arrive(field, state, contest.goal, log), who, -(margin // DROP_PER_STORY), log
        )
        return ("done", state) if state.bodies[who].down else react_to_move(field, state, log)


def set_off(field: Field, state: FightState, goal: str, log: Log) -> Transition:
    """Takes the unblocked actor towards `goal`, or out by the exit if there is no goal.

    Gives `done` after an exit, and `contest` if a guard bars the way. Otherwise see `_cross`.
    """
    who = state.acting
    if not goal:
        log.append(Left(who, "fled"))
        return "done", remove_from_fight(state, who, "fled", log)
    for guard in () if state.spots[who].hidden else helpers(field, state, None, "guard"):
        if state.spots[guard].zone == goal and guard in field.enemies(state, who):
            return "contest", start_contest(state, "enter", guard, goal)
    return _cross(field, state, goal, log)


def _cross(field: Field, state: FightState, goal: str, log: Log) -> Transition:
    """Gives `contest` if the link needs a climb or a drop. Otherwise the actor moves."""
    who = state.acting
    rise = field.links[state.spots[who].zone][goal]
    if rise > 0:
        return "contest", start_contest(state, "climb", None, goal)
    if -rise > field.sheets[who].safe_fall:
        return "contest", start_contest(state, "drop", None, goal)
    return react_to_move(field, arrive(field, state, goal, log), log)


def react_to_move(field: Field, state: FightState, log: Log) -> Transition:
    """Runs the effects and any readied attack that the actor's move sets off.

    Gives `attack` for a readied attack, `done` if the actor cannot go on, and otherwise `act`.
    """
    if not field.reactive:
        return "act", state
    who = state.acting
    trigger, state = carry_on(field, after_move(field, state, who, log))
    for ready in helpers(field, state, None, "ready") if trigger == "act" else ():
        sprung = replace(
            state, actor=ready, interrupted=who, moved=False, set_off=False, heard=None
        )
        if who in field.enemies(state, ready) and who in targets(field, sprung, ready, [who]):
            log.append(Teamed(ready, "spring", who))
            return "attack", start_contest(
                sprung.with_spot(ready, stance=Stance("spent")), "attack", who
            )
    return trigger, state


def arrive(field: Field, state: FightState, zone: str, log: Log) -> FightState:
    """Logs the actor's move, and puts them in the zone with any ward who goes along."""
    who = state.acting
    log.append(Moved(who, zone))
    for ward in taken_along(field, state, who, zone):
        log.append(Escorted(ward, who, zone))
        state = place_in_zone(field, state, ward, zone, log)
    return place_in_zone(field, state, who, zone, log)


def blocker_of(field: Field, state: FightState, who: int) -> int | None:
    """Returns the enemy best at Athletics of those who could stop the fighter leaving, if any."""
    if state.spots[who].hidden:
        return None
    able = [
        enemy
        for enemy in field.enemies_within(state, who, CLOSE)
        if not (state.bodies[enemy].blind or state.bodies[enemy].stunned)
        and not (state.spots[enemy].hidden or state.held(enemy) or enemy in field.wards)
        and not asleep(field, state, enemy)
    ]
    return field.best_at(able, "athletics")
