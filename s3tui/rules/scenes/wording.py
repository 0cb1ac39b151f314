"""An adventure's questions and options in words."""

from s3tui.engine.stages import Ask, Option
from s3tui.engine.text import counted
from s3tui.rules import declaration
from s3tui.rules.body import Wound
from s3tui.rules.declaration import skill_label
from s3tui.rules.scenes import attempts, downtime, parley
from s3tui.rules.scenes.book import Book
from s3tui.rules.scenes.care import wound_at
from s3tui.rules.scenes.pages import shown_choices
from s3tui.rules.scenes.results import lacking
from s3tui.rules.scenes.script import Branch, Offer
from s3tui.rules.scenes.state import StoryState
from s3tui.rules.scenes.trial import grade_of
from s3tui.rules.skills import skill_name

WOUND_NAMES = {
    "light": "light wound",
    "heavy": "heavy wound",
    "arm": "injured arm",
    "leg": "injured leg",
    "blind": "eye injury",
    "deaf": "ear injury",
}
_APPROACHES = {
    "desire": "Learn what they want",
    "fear": "Learn what they fear",
    "appeal": "Appeal to them",
    "threaten": "Threaten them",
}
_CLASHES = {"chase": "chase", "mounted": "mounted fight"}


def wound_label(wound: Wound) -> str:
    return f"{WOUND_NAMES[wound.kind]} ({wound.damage})"


def prompt(book: Book, state: StoryState, ask: Ask) -> str:
    name = book.cast[state.actor][0]
    match ask.kind:
        case "choice":
            return "What do you do?"
        case "parley":
            person = book.scenario.people[parley.parley_of(book, state).person]
            return f"Talking with {person.name}" + f", on guard +{state.guard}" * bool(state.guard)
        case "care":
            return "Treat which wound?"
        case "downtime":
            return f"How does {name} spend the time?"
        case "lower":
            left = counted(downtime.MOST_MOVES - state.moves, "point")
            return f"Rebalancing, {left} to move: take one from"
        case "raise":
            return f"Move a point from {skill_name(state.lowered)} to"
        case "price":
            return "They name a price" if grade_of(state) == "success" else "You can, at a price"
        case "who":
            return f"{_undertaking(book, state)}: who throws?"
    against = attempts.terms_of(book, state).against
    if isinstance(against, int):
        return f"{_undertaking(book, state)}, against {against}"
    throw = against.throws[0]
    return f"{_undertaking(book, state)}, against {skill_name(throw.skill)} {throw.pool}"


def _undertaking(book: Book, state: StoryState) -> str:
    attempt = state.pending
    match attempt.purpose:
        case "check":
            return book.branch(state).label
        case "craft":
            return f"Craft: {book.items[downtime.recipes(book, state)[attempt.subject].item].name}"
        case "treat":
            return f"Treat the {WOUND_NAMES[wound_at(state, state.actor, attempt.subject).kind]}"
    return _APPROACHES[attempt.purpose]


def label(book: Book, state: StoryState, ask: Ask, option: Option) -> str:
    sheet = book.sheet(state, ask.actor)
    match ask.kind, option.verb:
        case "choice", _:
            choice = book.scenario.scenes[state.scene].choices[option.count]
            return _noted(choice.label, [*_business(choice), *_costs(book, choice)])
        case "parley", "leave":
            return "Walk away"
        case "parley", _:
            purpose = option.what or option.verb
            skills = _either(parley.THROWN[purpose][0])
            bonus = parley.leverage(book, state, purpose)
            return _noted(_APPROACHES[purpose], [f"{skills} +{bonus}" if bonus else skills])
        case _, "leave":
            return "That will do"
        case "care", _:
            who = option.target or 0
            whose = f"{book.cast[who][0]}'s" if state.party[1:] else "The"
            return f"{whose} {wound_label(wound_at(state, who, option.count))}"
        case _, "recover":
            return "Recover (heals every wound)"
        case _, "craft":
            recipe = downtime.recipes(book, state)[option.count]
            terms = f"{_either(recipe.skills)} against {recipe.target}"
            return f"Craft: {book.items[recipe.item].name} ({terms})"
        case _, "rebalance":
            return f"Rebalance (move up to {downtime.MOST_MOVES} points between skills)"
        case _, "lower" | "raise":
            pool = sheet.pool(option.what) + (1 if option.verb == "raise" else -1)
            return f"{skill_label(sheet, option.what)} to {pool}"
        case "who", _:
            thrower = book.sheet(state, option.target or 0)
            best = declaration.skill_options(thrower, attempts.terms_of(book, state).skills)[0]
            return f"{thrower.name} ({skill_label(thrower, best.what)})"
        case "skill", _:
            return skill_label(sheet, option.what)
        case "stunt", _:
            tricks = attempts.tricks_of(book, state)
            return declaration.trick_label(sheet, tricks, state.pending.declared, option)
        case "coins", _:
            return declaration.coins_label(attempts.pool_of(book, state), option.count)
        case _, "pay":
            price = attempts.prices_of(book, state)[option.count]
            return _noted(price.label, _costs(book, price))
    return "Refuse the price"


def unavailable(book: Book, state: StoryState, ask: Ask) -> list[str]:
    offers: list[Offer] = []
    if ask.kind == "choice":
        offers += shown_choices(book, state).values()
    elif ask.kind == "price":
        offers += attempts.prices_of(book, state)
    needs = [(offer.label, lacking(book, state, offer)) for offer in offers]
    return [f"{what}: needs {need}." for what, need in needs if need]


def _noted(text: str, notes: list[str]) -> str:
    return f"{text} ({', '.join(notes)})" if notes else text


def _either(skills: tuple[str, ...]) -> str:
    return " or ".join(map(skill_name, skills))


def _business(choice: Branch) -> list[str]:
    if choice.check:
        return [f"{_either(choice.check.skills)} against {choice.check.target}"]
    if choice.clash:
        scenario = choice.clash.scenario
        fast = getattr(scenario, "rules", None)
        one_throw = scenario.kind != "chase" and fast is not None and fast.fast == "only"
        return ["fast combat" if one_throw else _CLASHES.get(scenario.kind, "fight")]
    return ["Medicine"] if choice.care else list(choice.business)


def _costs(book: Book, offer: Offer) -> list[str]:
    costs = [f"{-offer.fortune} Fortune"] * (offer.fortune < 0)
    costs += [f"{-offer.breath} Breath"] * (offer.breath < 0)
    costs += [f"lose {book.items[item].name}" for item in offer.lose]
    if offer.damage:
        costs.append(WOUND_NAMES[offer.injury] if offer.injury else f"{offer.damage} damage")
    return costs
