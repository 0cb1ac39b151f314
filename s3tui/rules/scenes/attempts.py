"""The stages that every throw of an adventure passes: who, skill, stunt, coins, throw, price."""

from msgspec.structs import replace

from s3tui.engine.dice import Die, Result
from s3tui.engine.stages import Ask, Log, Option
from s3tui.rules import declaration
from s3tui.rules.declaration import NO_MORE, Declaration
from s3tui.rules.gear import Trick
from s3tui.rules.scenes.book import Book
from s3tui.rules.scenes.care import TREATMENT
from s3tui.rules.scenes.checks import CHECK
from s3tui.rules.scenes.downtime import CRAFT
from s3tui.rules.scenes.events import PathTaken, PurseChanged
from s3tui.rules.scenes.parley import APPEAL, PROBE, THREAT
from s3tui.rules.scenes.results import befall, lacking
from s3tui.rules.scenes.script import Offer
from s3tui.rules.scenes.state import Purpose, Step, StoryState
from s3tui.rules.scenes.trial import Terms, Trial, grade_of
from s3tui.rules.throws import Effort

TRIALS: dict[Purpose, Trial] = {
    "check": CHECK,
    "craft": CRAFT,
    "desire": PROBE,
    "fear": PROBE,
    "appeal": APPEAL,
    "threaten": THREAT,
    "treat": TREATMENT,
}
REFUSE = Option("refuse")


def terms_of(book: Book, state: StoryState) -> Terms:
    return TRIALS[state.pending.purpose].terms(book, state)


def prices_of(book: Book, state: StoryState) -> tuple[Offer, ...]:
    return TRIALS[state.pending.purpose].prices(book, state)


def tricks_of(book: Book, state: StoryState) -> tuple[Trick, ...]:
    terms, who = terms_of(book, state), state.pending.declared.who
    if who >= len(state.party):
        return ()
    return declaration.usable_tricks(book.sheet(state, who), terms.tricks, terms.use)


def pool_of(book: Book, state: StoryState) -> int:
    """The largest pool in the throw."""
    declared = state.pending.declared
    skills = declaration.skills_thrown(declared, tricks_of(book, state))
    return max(map(book.sheet(state, declared.who).pool, skills))


def _asked(state: StoryState) -> int:
    """The thrower, or the patient when a physician throws: only heroes answer questions."""
    who = state.pending.declared.who
    return who if who < len(state.party) else state.actor


def plain_chance(book: Book, state: StoryState) -> tuple[str, float]:
    """The skill that plain choices would throw, and its chance to succeed without a price."""
    who = offer_thrower(book, state).options[0].target or 0
    state = state.with_attempt(declared=Declaration(who))
    skill = offer_skill(book, state).options[0].what
    if terms_of(book, state).hopeless:
        return skill, 0.0
    declared = Declaration(who, skill, coins=book.sheet(state, who).pool(skill))
    (effort, *rival), state = declare_throw(book, state.with_attempt(declared=declared))
    targets = rival[0].odds() if rival else [((state.pending.against, 0), 1.0)]
    return skill, sum(
        chance * other
        for (total, _), chance in effort.odds()
        for (against, _), other in targets
        if TRIALS[state.pending.purpose].succeeds(total, against)
    )


def offer_thrower(book: Book, state: StoryState) -> Ask:
    terms = terms_of(book, state)

    def best(who: int) -> float:
        # Treating oneself is harder, so the target can depend on the thrower.
        against = terms_of(book, state.with_attempt(declared=Declaration(who))).against
        mean = max(declaration.expected(book.sheet(state, who), skill) for skill in terms.skills)
        return mean - against if isinstance(against, int) else mean

    throwers = sorted(terms.throwers, key=best, reverse=True)
    return Ask("who", "heroes", state.actor, tuple(Option("act", target=who) for who in throwers))


def take_thrower(book: Book, state: StoryState, option: Option, log: Log) -> Step:
    assert option.target is not None
    state = state.with_attempt(declared=Declaration(option.target))
    if state.pending.purpose != "treat":
        state = replace(state, actor=option.target)
    hopeless = terms_of(book, state).hopeless
    return hopeless(book, state, log) if hopeless else ("declare", state)


def offer_skill(book: Book, state: StoryState) -> Ask:
    who = state.pending.declared.who
    options = declaration.skill_options(book.sheet(state, who), terms_of(book, state).skills)
    return Ask("skill", "heroes", _asked(state), options)


def take_skill(book: Book, state: StoryState, option: Option, log: Log) -> Step:
    return "declare", state.with_attempt(
        declared=replace(state.pending.declared, skill=option.what)
    )


def offer_stunt(book: Book, state: StoryState) -> Ask:
    declared = state.pending.declared
    body = book.body(state, declared.who)
    options = declaration.stunt_options(declared, tricks_of(book, state), body, book.scenario.rules)
    return Ask("stunt", "heroes", _asked(state), options)


def take_stunt(book: Book, state: StoryState, option: Option, log: Log) -> Step:
    if option == NO_MORE:
        return "declare", state
    return "add", state.with_attempt(
        declared=declaration.with_trick(state.pending.declared, option)
    )


def offer_coins(book: Book, state: StoryState) -> Ask:
    options = declaration.coin_options(pool_of(book, state))
    return Ask("coins", "heroes", _asked(state), options, len(options) - 1)


def take_coins(book: Book, state: StoryState, option: Option, log: Log) -> Step:
    declared = replace(state.pending.declared, coins=option.count)
    log.append(declaration.announced(declared, pool_of(book, state)))
    if declared.tricks:
        before = state.party[declared.who].body
        after = declaration.paid(before, declared, book.scenario.rules)
        state = state.with_member(declared.who, body=after)
        spent = after.fortune - before.fortune, after.breath - before.breath
        log.append(PurseChanged(declared.who, *spent))
    return "declare", state.with_attempt(declared=declared)


def declare_throw(book: Book, state: StoryState) -> tuple[tuple[Die, ...], StoryState]:
    terms, declared = terms_of(book, state), state.pending.declared
    sheet, body = book.sheet(state, declared.who), book.body(state, declared.who)
    rules, moving = book.scenario.rules, terms.use == "movement"
    throws = (
        declaration.throw_of(sheet, body, rules, skill, declared.coins, moving)
        for skill in declaration.skills_thrown(declared, tricks_of(book, state))
    )
    effort = Effort(tuple(replace(throw, bonus=terms.bonus) for throw in throws), declared.who)
    state = state.with_attempt(declared=Declaration(declared.who))
    if isinstance(terms.against, int):
        return (effort,), state.with_attempt(against=terms.against)
    return (effort, terms.against), state


def resolve_throw(book: Book, state: StoryState, results: tuple[Result, ...], log: Log) -> Step:
    against = results[1][0] if results[1:] else state.pending.against
    state = state.with_attempt(total=results[0][0], against=against)
    return TRIALS[state.pending.purpose].judge(book, state, log)


def offer_price(book: Book, state: StoryState) -> Ask:
    payable = [
        Option("pay", count=index)
        for index, price in enumerate(prices_of(book, state))
        if not lacking(book, state, price)
    ]
    # As in a fight, the plain choice never presses a failure. It does close a deal that was won.
    default = 0 if grade_of(state) == "success" else len(payable)
    return Ask("price", "heroes", state.actor, (*payable, REFUSE), default)


def take_price(book: Book, state: StoryState, option: Option, log: Log) -> Step:
    if option != REFUSE:
        price = prices_of(book, state)[option.count]
        log.append(PathTaken(price.label))
        state = befall(book, state, price, log)
    elif any(not lacking(book, state, price) for price in prices_of(book, state)):
        log.append(PathTaken("Refuse the price"))
    else:
        log.append(PathTaken("The price is more than you have"))
    return TRIALS[state.pending.purpose].settle(book, state, option != REFUSE, log)
