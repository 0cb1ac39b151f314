"""A conflict's questions and options in words."""

from s3tui.engine.stages import Ask, Option
from s3tui.engine.text import counted
from s3tui.systems.steamfunk.checks import INVOCATION, OPENING, lead
from s3tui.systems.steamfunk.dice import grade
from s3tui.systems.steamfunk.results import subject
from s3tui.systems.steamfunk.state import Tussle
from s3tui.systems.steamfunk.troupe import FULL_DEFENSE, Troupe


def prompt(troupe: Troupe, state: Tussle, ask: Ask) -> str:
    name, vigor = troupe.names[ask.actor], state.figures[ask.actor].vigor
    match ask.kind:
        case "stance":
            return "Does anyone take Full Defense?"
        case "training":
            return f"{name} has {vigor} Vigor to spend or keep"
        case "action":
            return f"What does {name} do?"
    check = state.pending
    if ask.kind == "review":
        own, other = (check.other, check.own) if check.own.settled else (check.own, check.other)
        return f"{name} has {counted(own.sixes, 'six', 'sixes')} against {other.sixes}"
    if ask.kind == "defence":
        return f"{name} against {troupe.names[lead(state)]}: {subject(troupe, state)}"
    return f"{name}: {subject(troupe, state)}"


def label(troupe: Troupe, state: Tussle, ask: Ask, option: Option) -> str:
    if ask.kind in ("muster", "defence", "review") and option.verb != "concede":
        return _check_label(troupe, state, ask, option)
    scene, index = troupe.scenario, option.count
    target = "" if option.target is None else troupe.names[option.target]
    match option.verb:
        case "ready":
            return "Keep the rest" if ask.kind == "training" else "Begin the exchange"
        case "guard":
            return f"{target}: no action, +{FULL_DEFENSE}d to defend"
        case "train":
            return f"{option.what.title()} {index} for {index} Vigor"
        case "attack":
            return f"Attack {target} ({troupe.weapon(state, ask.actor).name})"
        case "ploy":
            ploy = scene.ploys[index]
            return f"{ploy.deed}: {target} {ploy.name}" if target else f"{ploy.deed}: {ploy.name}"
        case "task":
            return scene.tasks[index].name
        case "surmount":
            return f"Undo {troupe.ploy(state.advantages[index]).name}"
        case "step":
            return f"Step to {scene.zones[index].name}, then act"
        case "dash":
            return f"Dash to {scene.zones[index].name}"
    return "Hold back" if option.verb == "wait" else "Concede, for 1 Vigor later"


def _check_label(troupe: Troupe, state: Tussle, ask: Ask, option: Option) -> str:
    check = state.pending
    if option.target is not None:
        name = troupe.names[option.target]
        if option.verb == "assist":
            return f"{name} helps, in place of a turn"
        return f"{name} steps into the way"
    match option.verb:
        case "roll" if ask.kind == "muster":
            return f"Roll {check.own.dice}d against {check.other.dice}d"
        case "roll":
            return f"Defend with {check.other.dice}d against {check.own.dice}d"
        case "opening":
            return f"Invoke the {OPENING}: +{INVOCATION}d, free"
        case "invoke" | "pay":
            name = troupe.ploy(state.advantages[option.count]).name
            return f"Invoke {name}: +{INVOCATION}d, {'1 Vigor' if option.verb == 'pay' else 'free'}"
        case "reroll":
            hand = check.other if check.own.settled else check.own
            return f"Reroll {hand.dice - hand.sixes}d for 1 Vigor"
        case "fold":
            return "Fold: leave before it lands, no Vigor"
    result = grade(check.own.sixes, check.other.sixes)
    if check.own.settled and result == "win":
        return f"Let it stand: beaten by {check.margin}"
    return f"Let it stand: a {result}" + f" by {check.margin}" * (result == "win")


def unavailable(troupe: Troupe, state: Tussle, ask: Ask) -> list[str]:
    who, verbs = ask.actor, {option.verb for option in ask.options}
    if ask.kind != "action":
        return []
    if troupe.suffers(state, who, "blinds"):
        return ["Blinded: only move, or clear the eyes."]
    reasons = [] if "attack" in verbs else ["No enemy is in range."]
    if state.figures[who].harried and troupe.scenario.tasks and who in troupe.heroes:
        reasons.append("A failed defence bars tasks for now.")
    return reasons
