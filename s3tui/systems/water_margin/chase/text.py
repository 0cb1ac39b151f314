"""A chase in words: its questions, its board, its story and its stakes."""

from collections.abc import Iterable, Sequence

from s3tui.engine.display import Beat, Board, Card, Panel, Stake, Track
from s3tui.engine.entries import Side
from s3tui.engine.events import Event, Round
from s3tui.engine.stages import Ask, Option, Outcome
from s3tui.engine.text import counted
from s3tui.systems.cast import favouring
from s3tui.systems.water_margin import text as shared
from s3tui.systems.water_margin.chase import running
from s3tui.systems.water_margin.chase.events import Halted, Ran, Routed
from s3tui.systems.water_margin.chase.running import chance_of
from s3tui.systems.water_margin.chase.setting import Setting
from s3tui.systems.water_margin.chase.state import State, with_plan
from s3tui.systems.water_margin.effort import describe

_GAINS = ("Gain 4+", "Gain 1-3", "No change", "Lose 1-3", "Lose 4+")
HEADLINES = shared.HEADLINES | {_GAINS[:2]: "Any gain"}


def prompt(chase: Setting, state: State, ask: Ask) -> str:
    """Returns the heading for a choice of route, pace or effort."""
    name = chase.names[ask.actor]
    if ask.kind == "effort":
        return f"{name}: {chance_of(chase, state, ask.actor).label}"
    if ask.kind == "pace":
        return f"{running.route_of(chase, state).name}: at what pace?"
    return f"Which way does {name} go?"


def label(chase: Setting, state: State, ask: Ask, option: Option) -> str:
    """Returns the menu text for a route, a pace, a shout or an effort."""
    if ask.kind == "effort":
        return describe(chance_of(chase, state, ask.actor), option)
    if ask.kind == "route":
        return chase.scenario.legs[state.leg].routes[option.count].name
    if option.verb == "halt":
        return "Lose ground"
    task = running.route_of(chase, state).paces[option.count]
    if option.verb == "shout" and chase.scenario.shout:
        return f"{chase.scenario.shout.name}, and {task.name} at −2"
    chance = chance_of(chase, with_plan(state, pace=option.count), ask.actor)
    tiring = ", tiring" if task.sprint else ""
    return f"{task.name} (chance {chance.value}{tiring})"


def unavailable(chase: Setting, state: State, ask: Ask) -> list[str]:
    """Returns a line for each route or pace that the runner lacks the abilities for."""
    person, routes = chase.person(state, ask.actor), chase.scenario.legs[state.leg].routes
    if ask.kind == "route":
        shut = [route for route in routes if not running.paces_of(chase, state, route)]
        return [f"{route.paces[0].lacking(person)}: {route.name}." for route in shut]
    paces = routes[state.route].paces if ask.kind == "pace" else ()
    return [f"{reason}: {task.name}." for task in paces if (reason := task.lacking(person))]


def board(chase: Setting, state: State) -> Board:
    """Returns the chase's board: the separation, the coming legs and both runners."""
    course, leg = chase.scenario, chase.scenario.legs[state.leg]
    tracks = (Track("Separation", state.separation, course.escape),)
    ahead = [f"then {later.name}" for later in course.legs[state.leg + 1 : state.leg + 3]]
    cards = [Card("The chase", tracks, sheet=tuple(ahead))]
    for actor, (_, side) in enumerate(chase.cast):
        notes = ["quarry" if actor == chase.quarry else "pursuer"]
        notes += [f"{steed} steed"] if (steed := chase.runners[actor].steed) != "average" else []
        cards.append(shared.card(chase.person(state, actor), side, actor, notes))
    headline = f"Leg {state.leg + 1} of {len(course.legs)}"
    return Board(headline, (Panel(leg.name, tuple(cards)),), leg.text, _goal(chase, state))


def _goal(chase: Setting, state: State) -> str:
    """Returns the separation that the hero needs, and the legs that are left."""
    course = chase.scenario
    legs = counted(len(course.legs) - state.leg, "more leg")
    if course.quarry == "heroes":
        return f"Widen the separation to {course.escape}, or keep it above 0 for {legs}."
    return f"Close the separation to 0 within {legs}, before it reaches {course.escape}."


def tell(chase: Setting, events: Sequence[Event]) -> list[Beat]:
    """Returns the narration of a chase's events, with the dice arithmetic as its detail."""
    beats, detail = [], shared.dice_lines(events)
    for event in events:
        if isinstance(event, Round):
            beats.append(Beat(chase.scenario.legs[event.number - 1].name, "heading"))
        elif isinstance(event, Routed):
            route = chase.scenario.legs[event.leg].routes[event.route]
            beats.append(Beat(f"{chase.names[chase.quarry]} leads the way: {route.name}."))
        elif isinstance(event, Halted):
            text = f"{chase.names[event.actor]} lacks the skill for this: {event.task}."
            beats.append(Beat(text, favouring(chase.sides[event.actor], False)))
        elif isinstance(event, Ran):
            beats.append(_ran(chase, event, detail))
        beats += shared.tell(chase.cast, event, detail)
    return beats


def _ran(chase: Setting, event: Ran, detail: tuple[str, ...]) -> Beat:
    """Returns the line that says who gained ground on a leg, and the new separation."""
    tail = f"The separation is {event.separation}."
    if not event.gain:
        return Beat(f"Neither gains. {tail}", detail=detail)
    winner = chase.quarry if event.gain > 0 else 1 - chase.quarry
    verb = "pulls away" if event.gain > 0 else "closes in"
    return Beat(
        f"{chase.names[winner]} {verb} by {abs(event.gain)}. {tail}",
        favouring(chase.sides[winner]),
        detail,
    )


def stakes(chase: Setting, events: Sequence[Event], side: Side) -> Iterable[Stake]:
    """Returns the labels under which these events count in a side's preview of the odds."""
    found: list[Stake] = []
    for event in events:
        if isinstance(event, Ran):
            gain = event.gain if side == chase.scenario.quarry else -event.gain
            found.append(Stake(_GAINS[sum(gain < least for least in (4, 1, 0, -3))], _GAINS))
        found += shared.stakes(chase.cast, event, side)
    return shared.first_grade(found)


def epilogue(chase: Setting, outcome: Outcome) -> str:
    """Returns the scenario's closing text for an escape or a capture."""
    return chase.scenario.escaped if outcome.ending == "escaped" else chase.scenario.caught
