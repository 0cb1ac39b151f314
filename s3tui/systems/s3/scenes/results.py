"""Testing the story so far, and changing it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Protocol

from msgspec.structs import replace

from s3tui.engine.events import Turn
from s3tui.engine.stages import Log
from s3tui.systems.s3.body import Body, Wound, add_wound, take_damage
from s3tui.systems.s3.scenes import recovery
from s3tui.systems.s3.scenes.events import (
    ItemMoved,
    Mishap,
    PurseChanged,
    Recounted,
    RelationChanged,
)
from s3tui.systems.s3.scenes.plot import Plot
from s3tui.systems.s3.scenes.script import (
    RELATIONS,
    Condition,
    Offer,
    Relation,
    Result,
)
from s3tui.systems.s3.scenes.state import StoryState, Transition


class Conditional(Protocol):
    @property
    def when(self) -> Sequence[Condition]: ...
    @property
    def unless(self) -> Sequence[Condition]: ...


def has_ties(state: StoryState, ties: Mapping[Relation, int]) -> bool:
    """Whether at least so many people are in each relation to the party."""
    counts = Counter(relation for _, relation in state.relations)
    return all(counts[relation] >= least for relation, least in ties.items())


def is_true(state: StoryState, condition: Condition) -> bool:
    """Whether the party has whatever a condition names."""
    if condition.flag:
        return condition.flag in state.flags
    if condition.item:
        return state.holds(condition.item)
    if condition.hero:
        return any(state.party[who].voice == condition.hero for who in state.present)
    if condition.fortune:
        return state.fortune >= condition.fortune
    if condition.wounds:
        return sum(len(recovery.untreated(m.body)) for m in state.party) >= condition.wounds
    return any((getattr(condition, kind), kind) in state.relations for kind in RELATIONS)


def applies(state: StoryState, gated: Conditional) -> bool:
    """Whether all of a table's `when` conditions are true, and none of its `unless`."""
    return all(is_true(state, condition) for condition in gated.when) and not any(
        is_true(state, condition) for condition in gated.unless
    )


def lacking(plot: Plot, state: StoryState, offer: Offer) -> str:
    """What the party would need to take an offer, or nothing if it can."""
    if state.fortune < -offer.fortune:
        return f"{-offer.fortune} Fortune"
    if state.party[state.actor].body.breath < -offer.breath:
        return f"{-offer.breath} Breath"
    return next((plot.items[item].name for item in offer.lose if not state.holds(item)), "")


def apply_result(plot: Plot, state: StoryState, result: Result, log: Log) -> StoryState:
    """Tells a result and makes its changes."""
    if result.text:
        log.append(Recounted(result.text))
    flags = state.flags.difference(result.clear).union(result.set)
    state = replace(state, flags=flags, heading=result.to or state.heading)
    state = _move_items(plot, state, result.gain, result.lose, log)
    state = _change_fortune(state, result.fortune, log)
    state = change_breath(plot, state, state.actor, result.breath, log)
    if result.rest:
        state = rest(plot, state, log)
    if result.damage:
        state = _hurt(plot, state, result, log)
    for person, relation in sorted(result.relations.items()):
        state = relate(state, person, relation, log)
    return state


def conclude(plot: Plot, state: StoryState, result: Result, log: Log) -> Transition:
    """Applies the last result of a choice. Gives `move_on`."""
    return "move_on", apply_result(plot, state, result, log)


def open_menu(trigger: str, state: StoryState, log: Log) -> Transition:
    """Drops any attempt, and gives the trigger of a menu.

    The menu is a turn of its own, so that no preview runs on into its default.
    """
    log.append(Turn(state.actor))
    return trigger, replace(state, attempt=None)


def relate(state: StoryState, person: str, relation: Relation, log: Log) -> StoryState:
    """Sets a person's relation to the party, and logs it if it changes."""
    if (person, relation) in state.relations:
        return state
    log.append(RelationChanged(person, relation))
    return replace(state, relations=tuple({**dict(state.relations), person: relation}.items()))


def rest(plot: Plot, state: StoryState, log: Log) -> StoryState:
    """Restores every hero's Breath."""
    for who in range(len(state.party)):
        state = change_breath(plot, state, who, plot.sheet(state, who).breath, log)
    return state


def mishap(who: int, before: Body, after: Body) -> Mishap:
    """The event for a body that has just taken one more wound."""
    assert after.wounds
    return Mishap(who, after.wounds[-1], after.wounds[:-1] != before.wounds)


def _hurt(plot: Plot, state: StoryState, result: Result, log: Log) -> StoryState:
    """Deals a result's damage or injury to the acting hero."""
    who = state.actor
    before = state.party[who].body
    if result.injury:
        after = add_wound(before, Wound(result.injury, result.damage))
    else:
        after, _ = take_damage(before, result.damage)
    log.append(mishap(who, before, after))
    # Even a knockout only leaves its wound: the story goes on, so the hero gets up.
    return state.with_member(who, body=replace(after, down=False))


def _move_items(
    plot: Plot, state: StoryState, gain: Sequence[str], lose: Sequence[str], log: Log
) -> StoryState:
    """Takes lost items from their holders, gives new ones to the actor, and logs each."""
    for item in lose:
        for who, member in enumerate(state.party):
            if item in member.items:
                log.append(ItemMoved(who, item, gained=False))
                state = _set_items(plot, state, who, [i for i in member.items if i != item])
                break
    for item in gain:
        if not state.holds(item):
            log.append(ItemMoved(state.actor, item, gained=True))
            state = _set_items(plot, state, state.actor, [*state.party[state.actor].items, item])
    return state


def _set_items(plot: Plot, state: StoryState, who: int, items: Sequence[str]) -> StoryState:
    """Replaces a hero's items, and works out their body again."""
    state = state.with_member(who, items=tuple(items))
    body = state.party[who].body
    # An item may add to Fortitude or Breath.
    body = recovery.rebuild_body(plot.sheet(state, who), body, body.wounds or ())
    return state.with_member(who, body=body)


def _change_fortune(state: StoryState, change: int, log: Log) -> StoryState:
    """Changes the party's Fortune.

    The actor takes a gain. A loss falls on the actor first, and then on the others.
    """
    for who in sorted(range(len(state.party)), key=lambda who: who != state.actor):
        body = state.party[who].body
        if share := max(change, -body.fortune):
            log.append(PurseChanged(who, fortune=share))
            state = state.with_member(who, body=replace(body, fortune=body.fortune + share))
            change -= share
    return state


def change_breath(plot: Plot, state: StoryState, who: int, change: int, log: Log) -> StoryState:
    """Adds to a hero's Breath, keeping it between 0 and their maximum."""
    body = state.party[who].body
    breath = max(0, min(body.breath + change, plot.sheet(state, who).breath))
    if breath == body.breath:
        return state
    log.append(PurseChanged(who, breath=breath - body.breath))
    return state.with_member(who, body=replace(body, breath=breath))
