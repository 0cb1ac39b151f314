"""The stages that every throw of an adventure passes: who, skill, stunt, coins, throw, price."""

from math import inf

from msgspec.structs import replace

from s3tui.engine.dice import Die, Result
from s3tui.engine.stages import Ask, Log, Option
from s3tui.systems.s3 import declaration
from s3tui.systems.s3.aids import aid_throw
from s3tui.systems.s3.declaration import NO_MORE, Declaration
from s3tui.systems.s3.gear import Trick
from s3tui.systems.s3.scenes.care import TREATMENT
from s3tui.systems.s3.scenes.checks import CHECK
from s3tui.systems.s3.scenes.downtime import CRAFT
from s3tui.systems.s3.scenes.events import PathTaken, PurseChanged
from s3tui.systems.s3.scenes.parley import APPEAL, OWN_APPROACH, PROBE, THREAT
from s3tui.systems.s3.scenes.plot import Plot
from s3tui.systems.s3.scenes.results import apply_result, lacking
from s3tui.systems.s3.scenes.script import Offer
from s3tui.systems.s3.scenes.state import AttemptPurpose, StoryState, Transition
from s3tui.systems.s3.scenes.trial import AttemptRules, ThrowSetup, grade_of
from s3tui.systems.s3.throws import Effort

ATTEMPT_RULES: dict[AttemptPurpose, AttemptRules] = {
    "check": CHECK,
    "craft": CRAFT,
    "desire": PROBE,
    "fear": PROBE,
    "appeal": APPEAL,
    "threaten": THREAT,
    "approach": OWN_APPROACH,
    "treat": TREATMENT,
}
_PARLEYING = ("desire", "fear", "appeal", "threaten", "approach")
REFUSE = Option("refuse")


def setup_of(plot: Plot, state: StoryState) -> ThrowSetup:
    """Who may make the pending throw, with which skills, and against what."""
    return ATTEMPT_RULES[state.pending.purpose].setup(plot, state)


def prices_of(plot: Plot, state: StoryState) -> tuple[Offer, ...]:
    """The prices that can be paid for the pending throw."""
    return ATTEMPT_RULES[state.pending.purpose].prices(plot, state)


def tricks_of(plot: Plot, state: StoryState) -> tuple[Trick, ...]:
    """The tricks that can join the pending throw. Only heroes have any."""
    terms, who = setup_of(plot, state), state.pending.declared.who
    if who >= len(state.party):
        return ()
    return declaration.usable_tricks(plot.sheet(state, who), terms.tricks, terms.use)


def pool_of(plot: Plot, state: StoryState) -> int:
    """The largest pool in the pending throw."""
    declared = state.pending.declared
    skills = declaration.skills_thrown(declared, tricks_of(plot, state))
    return max(map(plot.sheet(state, declared.who).pool, skills))


def _deciding_hero(state: StoryState) -> int:
    """The thrower, or the patient when a physician throws: only heroes answer questions."""
    who = state.pending.declared.who
    return who if who < len(state.party) else state.actor


def default_chance(plot: Plot, state: StoryState) -> tuple[str, float]:
    """The skill that the default choices would throw, and its chance to succeed outright."""
    declared, totals = default_throw(plot, state)
    succeeds = ATTEMPT_RULES[state.pending.purpose].succeeds
    chances = (chance for total, against, chance in totals if succeeds(total, against))
    return declared.skill, sum(chances, 0.0)


def default_throw(
    plot: Plot, state: StoryState
) -> tuple[Declaration, list[tuple[int, int, float]]]:
    """The throw that the default choices declare, and each pair of totals with its chance."""
    who = offer_thrower(plot, state).options[0].target or 0
    state = state.with_attempt(declared=Declaration(who))
    skill = offer_skill(plot, state).options[0].what
    if setup_of(plot, state).hopeless:
        return Declaration(who, skill), []
    declared = Declaration(who, skill, coins=plot.sheet(state, who).pool(skill))
    (effort, *rival), state = declare_throw(plot, _aided(plot, state, declared, []))
    targets = rival[0].odds() if rival else [((state.pending.against, 0), 1.0)]
    return declared, [
        (total, against, chance * other)
        for (total, _), chance in effort.odds()
        for (against, _), other in targets
    ]


def offer_thrower(plot: Plot, state: StoryState) -> Ask:
    """Asks who makes the throw. The likeliest to succeed comes first."""
    terms = setup_of(plot, state)

    def best(who: int) -> float:
        # Treating oneself is harder, so the target can depend on the thrower.
        theirs = setup_of(plot, state.with_attempt(declared=Declaration(who)))
        if theirs.hopeless:
            return -inf
        mean = max(declaration.mean_roll(plot.sheet(state, who), skill) for skill in terms.skills)
        return mean - theirs.against if isinstance(theirs.against, int) else mean

    throwers = sorted(terms.throwers, key=best, reverse=True)
    return Ask("who", "heroes", state.actor, tuple(Option("act", target=who) for who in throwers))


def take_thrower(plot: Plot, state: StoryState, option: Option, log: Log) -> Transition:
    """Records the thrower and gives `declare`, or `move_on` if they cannot succeed."""
    assert option.target is not None
    state = state.with_attempt(declared=Declaration(option.target))
    if state.pending.purpose != "treat":
        state = replace(state, actor=option.target)
    hopeless = setup_of(plot, state).hopeless
    return hopeless(plot, state, log) if hopeless else ("declare", state)


def offer_skill(plot: Plot, state: StoryState) -> Ask:
    """Asks which skill is thrown."""
    who = state.pending.declared.who
    options = declaration.skill_options(plot.sheet(state, who), setup_of(plot, state).skills)
    return Ask("skill", "heroes", _deciding_hero(state), options)


def take_skill(plot: Plot, state: StoryState, option: Option, log: Log) -> Transition:
    """Records the skill. Gives `declare`."""
    return "declare", state.with_attempt(
        declared=replace(state.pending.declared, skill=option.what)
    )


def offer_stunt(plot: Plot, state: StoryState) -> Ask:
    """Asks whether the thrower adds a trick."""
    declared = state.pending.declared
    body = plot.body(state, declared.who)
    options = declaration.stunt_options(declared, tricks_of(plot, state), body, plot.scenario.rules)
    return Ask("stunt", "heroes", _deciding_hero(state), options)


def take_stunt(plot: Plot, state: StoryState, option: Option, log: Log) -> Transition:
    """Adds a trick and gives `add`, or ends the stunt and gives `declare`."""
    if option == NO_MORE:
        return "declare", state
    return "add", state.with_attempt(
        declared=declaration.with_trick(state.pending.declared, option)
    )


def offer_coins(plot: Plot, state: StoryState) -> Ask:
    """Asks how many coins are thrown. The default is all of them."""
    options = declaration.coin_options(pool_of(plot, state))
    if setup_of(plot, state).every_coin:
        options = options[-1:]
    return Ask("coins", "heroes", _deciding_hero(state), options, len(options) - 1)


def take_coins(plot: Plot, state: StoryState, option: Option, log: Log) -> Transition:
    """Completes the declaration and pays for its stunt. Gives `declare`."""
    declared = replace(state.pending.declared, coins=option.count)
    log.append(declaration.declared_event(declared, pool_of(plot, state)))
    if declared.tricks:
        before = state.party[declared.who].body
        after = declaration.pay_for_stunt(before, declared, plot.scenario.rules)
        state = state.with_member(declared.who, body=after)
        spent = after.fortune - before.fortune, after.breath - before.breath
        log.append(PurseChanged(declared.who, *spent))
    return "declare", _aided(plot, state, declared, log)


def _aided(plot: Plot, state: StoryState, declared: Declaration, log: Log) -> StoryState:
    """Returns the state with the declaration stored, after any `parley` effects have joined it."""
    who = declared.who
    if state.pending.purpose in _PARLEYING:
        sheet, body = plot.sheet(state, who), state.party[who].body
        body, declared = aid_throw(sheet, body, declared, "parley", log)
        state = state.with_member(who, body=body)
    return state.with_attempt(declared=declared)


def declare_throw(plot: Plot, state: StoryState) -> tuple[tuple[Die, ...], StoryState]:
    """The thrower's dice and any opposing ones, and the state in which they are thrown."""
    terms, declared = setup_of(plot, state), state.pending.declared
    sheet, body = plot.sheet(state, declared.who), plot.body(state, declared.who)
    rules, moving = plot.scenario.rules, terms.use == "movement"
    throws = (
        declaration.throw_of(sheet, body, rules, skill, declared.coins, moving)
        for skill in declaration.skills_thrown(declared, tricks_of(plot, state))
    )
    bonus = terms.bonus + declared.bonus
    effort = Effort(tuple(replace(throw, bonus=bonus) for throw in throws), declared.who)
    state = state.with_attempt(declared=Declaration(declared.who))
    if isinstance(terms.against, int):
        return (effort,), state.with_attempt(against=terms.against)
    return (effort, terms.against), state


def resolve_throw(
    plot: Plot, state: StoryState, results: tuple[Result, ...], log: Log
) -> Transition:
    """Records the totals and has the attempt's rules judge them.

    Gives `haggle` if there is a price to offer, or else `talk`, `tend`, `idle` or `move_on`.
    """
    against = results[1][0] if len(results) > 1 else state.pending.against
    state = state.with_attempt(total=results[0][0], against=against)
    return ATTEMPT_RULES[state.pending.purpose].judge(plot, state, log)


def offer_price(plot: Plot, state: StoryState) -> Ask:
    """Asks which affordable price to pay, if any."""
    payable = [
        Option("pay", count=index)
        for index, price in enumerate(prices_of(plot, state))
        if not lacking(plot, state, price)
    ]
    # As in a fight, the plain choice never presses a failure. It does close a deal that was won.
    default = 0 if grade_of(state) == "success" else len(payable)
    return Ask("price", "heroes", state.actor, (*payable, REFUSE), default)


def take_price(plot: Plot, state: StoryState, option: Option, log: Log) -> Transition:
    """Pays or refuses a price, and settles the attempt.

    Gives `talk`, `tend`, `idle` or `move_on`.
    """
    if option != REFUSE:
        price = prices_of(plot, state)[option.count]
        log.append(PathTaken(price.label))
        state = apply_result(plot, state, price, log)
    elif any(not lacking(plot, state, price) for price in prices_of(plot, state)):
        log.append(PathTaken("Refuse the price"))
    else:
        log.append(PathTaken("The price is more than you have"))
    return ATTEMPT_RULES[state.pending.purpose].settle(plot, state, option != REFUSE, log)
