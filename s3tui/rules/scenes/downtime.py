"""Downtime: each hero in turn recovers, crafts or Rebalances."""

from collections import Counter

from msgspec.structs import replace

from s3tui.engine.stages import Ask, Log, Option
from s3tui.rules.heroes.build import POOLS
from s3tui.rules.heroes.pairings import SKILLS
from s3tui.rules.scenes import recovery
from s3tui.rules.scenes.book import Book
from s3tui.rules.scenes.checks import result_of
from s3tui.rules.scenes.events import Convalesced, Rebalanced
from s3tui.rules.scenes.results import back_to, befall
from s3tui.rules.scenes.script import Check, Offer, Recipe, Result
from s3tui.rules.scenes.state import Attempt, Step, StoryState
from s3tui.rules.scenes.trial import Terms, Trial, announce

MOST_MOVES = 4
"""The points that one spell of Rebalancing can move."""


def recipes(book: Book, state: StoryState) -> tuple[Recipe, ...]:
    downtime = book.branch(state).downtime
    assert downtime is not None
    return downtime.recipes


def offer_pastime(book: Book, state: StoryState) -> Ask:
    crafts = [
        Option("craft", recipe.item, count=index)
        for index, recipe in enumerate(recipes(book, state))
        if not state.holds(recipe.item)
    ]
    rebalance = [Option("rebalance")] if _givers(book, state) else []
    return Ask("downtime", "heroes", state.actor, (Option("recover"), *crafts, *rebalance))


def take_pastime(book: Book, state: StoryState, option: Option, log: Log) -> Step:
    if option.verb == "craft":
        return "attempt", replace(state, attempt=Attempt("craft", option.count))
    if option.verb == "rebalance":
        return "rebalance", replace(state, moves=0)
    who = state.actor
    log.append(Convalesced(who))
    body = recovery.recovered(book.sheet(state, who), state.party[who].body)
    return _next_hero(state.with_member(who, body=body), log)


def _next_hero(state: StoryState, log: Log) -> Step:
    if state.actor + 1 == len(state.party):
        return "move_on", state
    return back_to("idle", replace(state, actor=state.actor + 1), log)


def _crafting(book: Book, state: StoryState) -> Check:
    recipe = recipes(book, state)[state.pending.subject]
    spares = [book.items[item] for item in state.party[state.actor].items]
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


def _terms(book: Book, state: StoryState) -> Terms:
    check = _crafting(book, state)
    return Terms((state.actor,), check.skills, check.target)


def _judge(book: Book, state: StoryState, log: Log) -> Step:
    result = result_of(_crafting(book, state), announce(state, log))
    return _next_hero(befall(book, state, result, log), log) if result else ("haggle", state)


def _prices(book: Book, state: StoryState) -> tuple[Offer, ...]:
    return _crafting(book, state).prices


def _settle(book: Book, state: StoryState, paid: bool, log: Log) -> Step:
    check = _crafting(book, state)
    return _next_hero(befall(book, state, check.success if paid else check.failure, log), log)


CRAFT = Trial(_terms, _judge, _prices, _settle)


def _givers(book: Book, state: StoryState) -> list[str]:
    sheet = book.sheet(state, state.actor)
    return [
        skill for skill in SKILLS if sheet.pool(skill) > POOLS[0] and _takers(book, state, skill)
    ]


def _takers(book: Book, state: StoryState, giver: str) -> list[str]:
    sheet = book.sheet(state, state.actor)
    open_skills: list[str] = [
        skill for skill in SKILLS if skill != giver and sheet.pool(skill) < POOLS[-1]
    ]
    return sorted(open_skills, key=lambda skill: skill not in sheet.skills)


def offer_giver(book: Book, state: StoryState) -> Ask:
    givers = _givers(book, state) if state.moves < MOST_MOVES else []
    done = [Option("leave")] if state.moves else []
    return Ask("lower", "heroes", state.actor, (*done, *(Option("lower", s) for s in givers)))


def take_giver(book: Book, state: StoryState, option: Option, log: Log) -> Step:
    if option.verb == "leave":
        return _next_hero(replace(state, moves=0), log)
    return "lower", replace(state, lowered=option.what)


def offer_taker(book: Book, state: StoryState) -> Ask:
    options = tuple(Option("raise", skill) for skill in _takers(book, state, state.lowered))
    return Ask("raise", "heroes", state.actor, options)


def take_taker(book: Book, state: StoryState, option: Option, log: Log) -> Step:
    who = state.actor
    shifts = Counter(dict(state.party[who].shifts))
    shifts.update({state.lowered: -1, option.what: 1})
    log.append(Rebalanced(who, state.lowered, option.what))
    state = state.with_member(who, shifts=tuple(sorted(s for s in shifts.items() if s[1])))
    return back_to("rebalance", replace(state, moves=state.moves + 1, lowered=""), log)
