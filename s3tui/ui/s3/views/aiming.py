"""What a player's draft points at on the map, and what a click on the map asks of the draft."""

from collections.abc import Callable

from msgspec.structs import replace

from s3tui.engine.stages import Option
from s3tui.play.position import Position
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.moves import STAY
from s3tui.systems.s3.combat.reach import reaching
from s3tui.systems.s3.combat.road import DIRECTIONS, reposition
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.verbs.walking import Flee
from s3tui.ui.draft import Draft
from s3tui.ui.s3.widgets.crowd import Focus
from s3tui.ui.widgets.canvas import Hotspot

OptionPath = list[Option]
"""Choices from the start of a draft."""


def focus_of(field: Field, state: FightState, draft: Draft | None) -> Focus:
    """The actor, target and destination that the map should highlight for this draft."""
    actor, target = state.actor, None
    contest = draft.steps[-1].position.state.contest if draft else state.contest
    if contest and contest.second:
        target = contest.second.who
    elif state.opening:
        target = state.opening.target
    # A move that is being contested shows where it leads.
    goal, ways = contest.goal if contest else "", set[str]()
    for step in draft.steps if draft else ():
        option = step.option
        ways |= {each.what for each in step.ask.options if each.verb in field.movement_verbs}
        if step.ask.kind == field.actor_decision:
            actor = option.target
        elif option.target is not None:
            target = option.target
        elif option.verb in field.movement_verbs:
            goal = option.what
    for forced in draft.forced.values() if draft else ():
        goal = forced.option.what if forced.option.verb in field.movement_verbs else goal
    mover = state.opening.target if state.opening else actor
    reach: frozenset[int] = frozenset()
    if draft and actor is not None and not (state.contest or state.opening):
        reach = _reach(field, state, actor, goal)
    return Focus(actor, target, goal, mover, frozenset(ways), reach)


def _reach(field: Field, state: FightState, who: int, goal: str) -> frozenset[int]:
    """The enemies that the fighter's weapons would reach, once at the goal."""
    if goal and field.mounted:
        state = reposition(field, replace(state, actor=who), goal, [])
    elif goal:
        state = state.with_spot(who, zone=goal)
    seen: dict[object, bool] = {}
    for enemy in field.enemies(state, who):
        spot = state.spots[enemy]
        if spot not in seen:
            seen[spot] = not spot.hidden and bool(reaching(field, state, who, enemy))
    return frozenset(enemy for enemy in field.enemies(state, who) if seen[state.spots[enemy]])


def path_to(field: Field, draft: Draft, pick: Hotspot) -> OptionPath | None:
    """The choices that a click stands for, or None if it can mean nothing now."""
    state: FightState = draft.start.state
    focus = focus_of(field, state, draft)
    if pick.exit and (path := path_to_option(draft, lambda option: option.verb == Flee.name)):
        return path
    if not pick.fighters:
        return _path_to_zone(field, draft, focus, pick.zone)
    if {focus.actor, focus.target} & {*pick.fighters} and not _only_blocks_move(draft, focus, pick):
        return draft.options
    # Of several whom nothing tells apart, the rules offer only one.
    alike = {*pick.fighters}
    for who in range(len(state.spots)):
        if who not in alike and len(field.distinct(state, [pick.fighters[0], who])) == 1:
            alike.add(who)
    spot = state.spots[pick.fighters[0]]
    # The move that is set stands if it reaches them.
    for fighters in ({*pick.fighters}, alike):
        if path := _path_to_target(field, draft, fighters):
            return path
    if _move_will_reach(field, draft, focus, pick.fighters[0]):
        return draft.options
    for fighters in ({*pick.fighters}, alike):
        if path := _path_with_other_move(field, draft, fighters):
            return path
    if not field.mounted or focus.actor is None:
        return _path_to_zone(field, draft, focus, spot.zone)
    ahead = spot.place - state.spots[focus.actor].place
    return _path_to_zone(
        field, draft, focus, next((w for w, s in DIRECTIONS.items() if s * ahead > 0), "")
    )


def _only_blocks_move(draft: Draft, focus: Focus, pick: Hotspot) -> bool:
    """Whether the clicked fighter is the target only because they bar the way."""
    contest = draft.steps[-1].position.state.contest
    barred = contest and contest.goal and not draft.start.state.contest
    blocked = barred and focus.target in pick.fighters
    return bool(blocked) and all(option.target != focus.target for option in draft.options[1:])


def path_to_option(draft: Draft, wanted: Callable[[Option], bool]) -> OptionPath | None:
    """The draft's choices, changed to take the first `wanted` option. None if there is none."""
    for index, step in enumerate(draft.steps):
        if wanted(step.option):
            return draft.options
        if option := next(filter(wanted, step.ask.options), None):
            return [*draft.options[:index], option]
    return None


def _path_to_zone(field: Field, draft: Draft, focus: Focus, zone: str) -> OptionPath | None:
    """The choices that move the actor to the zone or nearer to it, or keep them there."""
    state: FightState = draft.start.state
    here = "" if field.mounted or focus.actor is None else state.spots[focus.actor].zone
    if zone == here and zone != focus.goal:
        return path_to_option(draft, lambda option: option == STAY) or draft.options
    if here and zone not in focus.ways:
        far = field.ground(state).distance
        nearer = [way for way in sorted(focus.ways) if far[way, zone] < far[here, zone]]
        zone = min(nearer, key=lambda way: far[here, way] + far[way, zone], default=zone)
    path = path_to_option(draft, lambda o: o.verb in field.movement_verbs and o.what == zone)
    return path or (draft.options if zone == focus.goal else None)


def _targets_one_of(option: Option, fighters: set[int]) -> bool:
    """Whether a click on one of the fighters may pick the option. A talent is never added."""
    return option.target in fighters and option.verb != "talent"


def _attacks_one_of(position: Position, fighters: set[int]) -> bool:
    """Whether one of the fighters is being attacked, as opposed to barring a move."""
    contest = position.state.contest
    return bool(contest and contest.second and contest.rival in fighters and not contest.goal)


def _path_to_target(field: Field, draft: Draft, fighters: set[int]) -> OptionPath | None:
    """The choices that aim at one of the fighters without changing the draft's move."""
    if _attacks_one_of(draft.steps[-1].position, fighters):
        return draft.options
    # The action is offered after the move, which may itself have a target: a leap aboard.
    for index, step in reversed(list(enumerate(draft.steps))):
        if field.mounted and STAY in step.ask.options:
            continue
        for option in step.ask.options:
            same_deed = (option.verb, option.what) == (step.option.verb, step.option.what)
            if same_deed and option.target in fighters:
                return [*draft.options[:index], option]
        for option in step.ask.options:
            if _targets_one_of(option, fighters):
                return [*draft.options[:index], option]
    return None


def _move_will_reach(field: Field, draft: Draft, focus: Focus, who: int) -> bool:
    """Whether the draft ends on a block or a check, in a move that would reach the fighter."""
    if field.mounted or focus.actor is None or not focus.goal or draft.turned:
        return False
    spots = draft.start.state.spots
    contest = draft.steps[-1].position.state.contest
    attacking = contest and not contest.goal
    beside = spots[who].zone == spots[focus.actor].zone
    return who in focus.reach and not attacking and not beside


def _path_with_other_move(field: Field, draft: Draft, fighters: set[int]) -> OptionPath | None:
    """The choices that aim at one of the fighters after staying put, or after another move."""
    for index, step in enumerate(draft.steps):
        moves = (o for o in step.ask.options if o == STAY or o.verb in field.movement_verbs)
        for move in moves:
            after = step.position.after(move)
            if after.activity is not field or after.state.actor != step.ask.actor:
                continue
            if _attacks_one_of(after, fighters):
                return [*draft.options[:index], move]
            for option in after.ask.options if after.ask else ():
                if _targets_one_of(option, fighters):
                    return [*draft.options[:index], move, option]
    return path_to_option(draft, lambda option: _targets_one_of(option, fighters))
