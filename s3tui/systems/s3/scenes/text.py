"""An adventure's questions and options in words."""

from msgspec.structs import replace

from s3tui.engine.display import Board, Card, Panel, Track
from s3tui.engine.stages import Ask, Option, Outcome
from s3tui.engine.text import counted, percent
from s3tui.systems.s3 import declaration
from s3tui.systems.s3.body import Wound
from s3tui.systems.s3.declaration import skill_label
from s3tui.systems.s3.gear_text import effects
from s3tui.systems.s3.scenes import approaches, attempts, downtime
from s3tui.systems.s3.scenes.care import wound_at
from s3tui.systems.s3.scenes.plot import Plot
from s3tui.systems.s3.scenes.results import applies, lacking
from s3tui.systems.s3.scenes.script import Offer
from s3tui.systems.s3.scenes.state import Attempt, StoryState
from s3tui.systems.s3.scenes.travel import shown_choices
from s3tui.systems.s3.scenes.trial import grade_of
from s3tui.systems.s3.skills import skill_name

WOUND_NAMES = {
    "light": "light wound",
    "heavy": "heavy wound",
    "arm": "injured arm",
    "leg": "injured leg",
    "blind": "eye injury",
    "deaf": "ear injury",
}
_UNDERTAKINGS = {
    "check": "Check",
    "craft": "Crafting",
    "treat": "Medicine",
    "desire": "Their desire",
    "fear": "Their fear",
    "appeal": "Appeal",
    "threaten": "Threat",
    "approach": "Approach",
}
_CLOSED = {
    "desire": "No asking what they want",
    "fear": "No asking what they fear",
    "appeal": "No appeal",
    "threaten": "No threat",
}
_CLASHES = {"chase": "chase", "mounted": "mounted fight"}


def wounds_counted(count: int, name: str) -> str:
    """Returns a number of wounds that have one of the `WOUND_NAMES`, such as "2 eye injuries"."""
    return counted(count, name, f"{name[:-1]}ies" if name.endswith("y") else "")


def wound_label(wound: Wound) -> str:
    """Returns the name of a wound's kind, with its damage in brackets."""
    return f"{WOUND_NAMES[wound.kind]} ({wound.damage})"


def prompt(plot: Plot, state: StoryState, ask: Ask) -> str:
    """Returns the question that the player is asked at a decision of an adventure."""
    name = plot.cast[state.actor][0]
    match ask.kind:
        case "choice":
            return "What do you do?"
        case "parley":
            return _parley_prompt(plot, state)
        case "care":
            return "Treat which wound?"
        case "downtime":
            hurt = bool(state.party[state.actor].body.wounds)
            return f"{name} has time for one thing" + (", and only Recover heals" if hurt else "")
        case "lower":
            left = counted(downtime.MOST_MOVES - state.moves, "point")
            return f"Rebalancing, {left} to move: take one from"
        case "raise":
            return f"Move a point from {skill_name(state.lowered)} to"
        case "price":
            return "They name a price" if grade_of(state) == "success" else "You can, at a price"
        case "who":
            return f"{_UNDERTAKINGS[state.pending.purpose]}: who throws?"
    against = attempts.setup_of(plot, state).against
    if isinstance(against, int) and state.pending.purpose == "check":
        return f"{plot.branch(state).label}: against {against}"
    if isinstance(against, int):
        return f"{_UNDERTAKINGS[state.pending.purpose]} against {against}"
    throw = against.throws[0]
    return f"{_UNDERTAKINGS[state.pending.purpose]} against {skill_name(throw.skill)} {throw.pool}"


def label(plot: Plot, state: StoryState, ask: Ask, option: Option) -> str:
    """Returns an option's line in the menu, with any chance of success or cost."""
    sheet = plot.sheet(state, state.attempt.declared.who if state.attempt else ask.actor)
    match ask.kind, option.verb:
        case "choice", _:
            choice = plot.scenario.scenes[state.scene].choices[option.count]
            notes = _choice_notes(plot, replace(state, choice=option.count))
            return _with_notes(choice.label, [*notes, *_costs(plot, choice)])
        case "parley", "leave":
            return "Walk away"
        case "parley", _:
            return _parley_label(plot, state, approaches.attempt_of(option))
        case _, "leave":
            return "That will do"
        case "care", _:
            who = option.target or 0
            whose = f"{plot.cast[who][0]}'s" if len(state.party) > 1 else "The"
            chance = _chance(plot, replace(state, actor=who), Attempt("treat", option.count))
            wound = wound_at(state, who, option.count)
            twins = (state.party[who].body.wounds or ())[: option.count].count(wound)
            number = f" no. {twins + 1}" if twins else ""
            return f"{whose} {wound_label(wound)}{number}: {chance}"
        case _, "recover":
            wounds = len(state.party[ask.actor].body.wounds or ())
            return f"Recover (heals {counted(wounds, 'wound')})" if wounds else "Recover (unhurt)"
        case _, "craft":
            chance = _chance(plot, state, Attempt("craft", option.count))
            return (
                f"Craft: {plot.items[option.what].name} ({chance}): {_item_uses(plot, option.what)}"
            )
        case _, "rebalance":
            return f"Rebalance (move up to {downtime.MOST_MOVES} points between skills)"
        case _, "lower" | "raise":
            pool = sheet.pool(option.what) + (1 if option.verb == "raise" else -1)
            return f"{skill_label(sheet, option.what)} to {pool}"
        case "who", _:
            thrower = plot.sheet(state, option.target or 0)
            best = declaration.skill_options(thrower, attempts.setup_of(plot, state).skills)[0]
            return f"{thrower.name} ({skill_label(thrower, best.what)})"
        case "skill", _:
            return skill_label(sheet, option.what)
        case "stunt", _:
            tricks = attempts.tricks_of(plot, state)
            return declaration.trick_label(sheet, tricks, state.pending.declared, option)
        case "coins", _:
            return declaration.coins_label(attempts.pool_of(plot, state), option.count)
        case _, "pay":
            price = attempts.prices_of(plot, state)[option.count]
            return _with_notes(price.label, _costs(plot, price))
    return "Refuse the price"


def unavailable(plot: Plot, state: StoryState, ask: Ask) -> list[str]:
    """Returns notes on why a choice, a price or a stunt is not on offer now."""
    if ask.kind == "coins":
        declared, tricks = state.pending.declared, attempts.tricks_of(plot, state)
        body = plot.body(state, declared.who)
        return declaration.stunt_obstacle(declared, tricks, body, plot.scenario.rules)
    if ask.kind == "parley":
        return _closed_approaches(plot, state)
    offers: list[Offer] = []
    if ask.kind == "choice":
        offers += shown_choices(plot, state).values()
    elif ask.kind == "price":
        offers += attempts.prices_of(plot, state)
    needs = [(offer.label, lacking(plot, state, offer)) for offer in offers]
    return [f"Needs {need}: {what}." for what, need in needs if need]


def _parley_prompt(plot: Plot, state: StoryState) -> str:
    """Names the other party, with their mood and the patience that they have left."""
    parts = [f"Talking with {approaches.person_of(plot, state).name}"]
    if state.guard:
        parts.append(f"{'on guard' if state.guard > 0 else 'well disposed'} {state.guard:+}")
    if (patience := approaches.patience_left(plot, state)) is not None:
        parts.append(f"patience {patience}" if patience else "out of patience")
    return ", ".join(parts)


def _parley_label(plot: Plot, state: StoryState, attempt: Attempt) -> str:
    """The label of a question or an approach, with its chance and what it would cost."""
    move = approaches.move_of(plot, state, attempt)
    notes = [_chance(plot, state, attempt) if move.skills else "certain"]
    if bonus := approaches.leverage(plot, state, attempt):
        brief = approaches.person_of(plot, state).manner
        notes.append(f"+{bonus} {move.plays_on}" if brief else f"+{bonus} for what you know")
    if own := approaches.own_approach(plot, state, attempt):
        notes += _costs(plot, own)
        if approaches.is_safe(own):
            notes.append("safe")
    elif attempt.purpose == "appeal" and (price := approaches.fixed_price(plot, state)):
        need = lacking(plot, state, price)
        notes += [f"you lack {need}"] if need else _costs(plot, price)
    return _with_notes(move.label, notes)


def _closed_approaches(plot: Plot, state: StoryState) -> list[str]:
    """Says why a usual move does not work on this person, and what their own ones need."""
    manner = approaches.manner_of(plot, state)
    notes = [f"{_CLOSED[key]}: {reason}" for key, reason in manner.closed.items()]
    if not manner.takes_fortune:
        notes.append("Takes no Fortune.")
    # One note, since a small screen has room only for the first.
    notes = [" ".join(notes)] if notes else []
    for approach in approaches.untried_approaches(plot, state).values():
        need = lacking(plot, state, approach) if applies(state, approach) else approach.needs
        if need:
            notes.append(f"Needs {need}: {approach.label}.")
    return notes


def _with_notes(text: str, notes: list[str]) -> str:
    """Returns the text, followed by any notes in brackets."""
    return f"{text} ({', '.join(notes)})" if notes else text


def _item_uses(plot: Plot, item: str) -> str:
    """What an item is good for, in words."""
    uses = [effects(plot.items[item]).removesuffix(".")]
    if item in plot.plot_items:
        uses.append("may matter in the story")
    return "; ".join(filter(None, uses)) or "no effect"


def _chance(plot: Plot, state: StoryState, attempt: Attempt) -> str:
    """The default skill for an attempt and its chance, such as "Stealth 62%"."""
    skill, chance = attempts.default_chance(plot, replace(state, attempt=attempt))
    return f"{skill_name(skill)} {percent(chance)}"


def _choice_notes(plot: Plot, state: StoryState) -> list[str]:
    """Notes for a choice's label on what it leads into, such as a check's chance."""
    choice = plot.branch(state)
    if choice.check:
        return [_chance(plot, state, Attempt("check"))]
    if choice.parley and not approaches.listeners(state):
        return ["hopeless while deaf"]
    if choice.clash:
        scenario = choice.clash.scenario
        fast = getattr(scenario, "rules", None)
        one_throw = scenario.kind != "chase" and fast is not None and fast.fast == "only"
        return ["fast combat" if one_throw else _CLASHES.get(scenario.kind, "fight")]
    return ["Medicine"] if choice.care else list(choice.business)


def _costs(plot: Plot, offer: Offer) -> list[str]:
    """A phrase for each thing that an offer costs."""
    costs = []
    if offer.fortune < 0:
        costs.append(f"{-offer.fortune} Fortune")
    if offer.breath < 0:
        costs.append(f"{-offer.breath} Breath")
    costs += [f"lose {plot.items[item].name}" for item in offer.lose]
    if offer.damage:
        costs.append(WOUND_NAMES[offer.injury] if offer.injury else f"{offer.damage} damage")
    return costs


def epilogue(plot: Plot, outcome: Outcome) -> str:
    """Returns an adventure's closing line, which names the ending if one was reached."""
    if outcome.ending not in plot.scenario.endings:
        return "The story goes round and round, and at last the teller falls asleep."
    title, count = plot.scenario.scenes[outcome.ending].title, len(plot.scenario.endings)
    return f"{title}: one of {count} endings." if count > 1 else f"{title}."


def board(plot: Plot, state: StoryState) -> Board:
    """Returns the board of an adventure: the scene's title, the party and its relations."""
    party = tuple(card(plot, state, who) for who in range(len(state.party)))
    people = plot.scenario.people
    known = tuple(Card(people[key].name, notes=(tie,)) for key, tie in state.relations)
    panels = [Panel("Party", party)]
    if known:
        panels.append(Panel("People", known))
    return Board(plot.scenario.scenes[state.scene].title, tuple(panels))


def card(plot: Plot, state: StoryState, who: int) -> Card:
    """Returns a hero's card, showing Fortitude, Breath, Fortune, wounds and items."""
    sheet, member = plot.sheet(state, who), state.party[who]
    body = member.body
    tracks = (
        Track("Fortitude", body.fortitude, sheet.fortitude),
        Track("Breath", body.breath, sheet.breath),
        Track("Fortune", body.fortune),
    )
    wounds = [wound_label(w) + (" patched" if w.patched else "") for w in body.wounds or ()]
    items = [plot.items[item].name for item in member.items]
    return Card(sheet.name, tracks, (*wounds, *items), "heroes", who)
