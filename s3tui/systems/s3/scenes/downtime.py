"""Downtime: each hero in turn recovers, crafts or Rebalances."""

from collections import Counter

from msgspec.structs import replace

from s3tui.engine.stages import Ask, Log, Option
from s3tui.systems.s3.heroes.build import POOLS
from s3tui.systems.s3.heroes.pairings import SKILLS
from s3tui.systems.s3.scenes import recovery
from s3tui.systems.s3.scenes.checks import result_of
from s3tui.systems.s3.scenes.events import Convalesced, Rebalanced
from s3tui.systems.s3.scenes.plot import Plot
from s3tui.systems.s3.scenes.results import apply_result, open_menu
from s3tui.systems.s3.scenes.script import Check, Offer, Recipe, Result
from s3tui.systems.s3.scenes.state import Attempt, StoryState, Transition
from s3tui.systems.s3.scenes.trial import AttemptRules, ThrowSetup, announce

MOST_MOVES = 4
"""The points that one spell of Rebalancing can move."""


def recipes(plot: Plot, state: StoryState) -> tuple[Recipe, ...]:
    """Returns the recipes that can be crafted in the current downtime."""
    downtime = plot.branch(state).downtime
    assert downtime is not None
    return downtime.recipes


def offer_pastime(plot: Plot, state: StoryState) -> Ask:
    """Asks whether the acting hero recovers, crafts or Rebalances."""
    crafts = [
        Option("craft", recipe.item, count=index)
        for index, recipe in enumerate(recipes(plot, state))
        if not state.holds(recipe.item)
    ]
    rebalance = [Option("rebalance")] if _givers(plot, state) else []
    return Ask("downtime", "heroes", state.actor, (Option("recover"), *crafts, *rebalance))


def take_pastime(plot: Plot, state: StoryState, option: Option, log: Log) -> Transition:
    """Starts crafting (`attempt`) or Rebalancing (`rebalance`), or lets the hero recover.

    Recovering gives `idle` or `move_on`.
    """
    if option.verb == "craft":
        return "attempt", replace(state, attempt=Attempt("craft", option.count))
    if option.verb == "rebalance":
        return "rebalance", replace(state, moves=0)
    return _next_hero(convalesce(plot, state, state.actor, log), log)


def convalesce(plot: Plot, state: StoryState, who: int, log: Log) -> StoryState:
    """Heals all of a hero's wounds, and restores their Breath."""
    log.append(Convalesced(who))
    body = recovery.recover_fully(plot.sheet(state, who), state.party[who].body)
    return state.with_member(who, body=body)


def _next_hero(state: StoryState, log: Log) -> Transition:
    """Passes downtime to the next hero (`idle`), or ends it after the last (`move_on`)."""
    later = [who for who in state.present if who > state.actor]
    return open_menu("idle", replace(state, actor=later[0]), log) if later else ("move_on", state)


def _crafting(plot: Plot, state: StoryState) -> Check:
    """The check for the recipe that is being crafted."""
    recipe = recipes(plot, state)[state.pending.subject]
    spares = [plot.items[item] for item in state.party[state.actor].items]
    return Check(
        skills=recipe.skills,
        target=recipe.target,
        critical_success=Result(
            text="It comes out so well that a neighbour buys the first draft.",
            gain=(recipe.item,),
            fortune=1,
        ),
        success=Result(gain=(recipe.item,)),
        prices=(
            Offer(label="Buy the missing parts", fortune=-1),
            *(Offer(label="Break something up", lose=(item.id,)) for item in spares if item.cost),
        ),
        failure=Result(text="It stays a heap of parts."),
        critical_failure=Result(text="It comes apart in your hands, at speed.", damage=2),
    )


def _setup(plot: Plot, state: StoryState) -> ThrowSetup:
    """Returns the acting hero's crafting throw, with its skills and target."""
    check = _crafting(plot, state)
    return ThrowSetup((state.actor,), check.skills, check.target)


def _judge(plot: Plot, state: StoryState, log: Log) -> Transition:
    """Applies the result of a crafting throw and passes downtime on, or gives `haggle`."""
    result = result_of(_crafting(plot, state), announce(state, log))
    return _next_hero(apply_result(plot, state, result, log), log) if result else ("haggle", state)


def _prices(plot: Plot, state: StoryState) -> tuple[Offer, ...]:
    """Returns the prices that may be paid to pass the current crafting check."""
    return _crafting(plot, state).prices


def _settle(plot: Plot, state: StoryState, paid: bool, log: Log) -> Transition:
    """Finishes crafting, with success if a price was paid, and passes downtime on."""
    check = _crafting(plot, state)
    return _next_hero(apply_result(plot, state, check.success if paid else check.failure, log), log)


CRAFT = AttemptRules(_setup, _judge, _prices, _settle)


def _givers(plot: Plot, state: StoryState) -> list[str]:
    """The skills that can lose a point without going below the least pool or a talent's need."""
    sheet = plot.sheet(state, state.actor)
    needs = [talent.needs for talent in sheet.fighter.usable_talents]
    return [
        skill
        for skill in SKILLS
        if sheet.pool(skill) > max([POOLS[0], *(need.get(skill, 0) for need in needs)])
        and _takers(plot, state, skill)
    ]


def _takers(plot: Plot, state: StoryState, giver: str) -> list[str]:
    """The skills that can gain a point from `giver`, the trained ones first."""
    sheet = plot.sheet(state, state.actor)
    open_skills: list[str] = [
        skill for skill in SKILLS if skill != giver and sheet.pool(skill) < POOLS[-1]
    ]
    return sorted(open_skills, key=lambda skill: skill not in sheet.skills)


def offer_giver(plot: Plot, state: StoryState) -> Ask:
    """Asks which skill loses a point. After the first move, the hero may stop."""
    givers = _givers(plot, state) if state.moves < MOST_MOVES else []
    done = [Option("leave")] if state.moves else []
    return Ask("lower", "heroes", state.actor, (*done, *(Option("lower", s) for s in givers)))


def take_giver(plot: Plot, state: StoryState, option: Option, log: Log) -> Transition:
    """Records the skill that loses a point (`lower`), or stops (`idle` or `move_on`)."""
    if option.verb == "leave":
        return _next_hero(replace(state, moves=0), log)
    return "lower", replace(state, lowered=option.what)


def offer_taker(plot: Plot, state: StoryState) -> Ask:
    """Asks which skill gains the point."""
    options = tuple(Option("raise", skill) for skill in _takers(plot, state, state.lowered))
    return Ask("raise", "heroes", state.actor, options)


def take_taker(plot: Plot, state: StoryState, option: Option, log: Log) -> Transition:
    """Moves the point to the chosen skill. Gives `rebalance`."""
    who = state.actor
    shifts = Counter(dict(state.party[who].shifts))
    shifts.update({state.lowered: -1, option.what: 1})
    log.append(Rebalanced(who, state.lowered, option.what))
    state = state.with_member(who, shifts=tuple(sorted(s for s in shifts.items() if s[1])))
    return open_menu("rebalance", replace(state, moves=state.moves + 1, lowered=""), log)
