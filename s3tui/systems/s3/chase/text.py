"""A chase in words: its questions, its story and its stakes."""

from collections.abc import Iterable, Iterator, Sequence

from s3tui.engine.display import Beat, Stake, Tone
from s3tui.engine.entries import Side
from s3tui.engine.events import Event, Round
from s3tui.engine.stages import Ask, Option, Outcome
from s3tui.engine.text import counted
from s3tui.systems.s3.chase.course import Course
from s3tui.systems.s3.chase.events import Ran, Remounted
from s3tui.systems.s3.chase.state import CAUGHT, GONE, ChaseState
from s3tui.systems.s3.declaration import (
    Declared,
    coins_label,
    skill_label,
    stunt_obstacle,
    trick_label,
)
from s3tui.systems.s3.phrases import arithmetic, stunt_beats, the

LINES = {
    "chase.caught": "{pursuer} catches {quarry}.",
    "chase.gone": "{quarry} is gone, and {pursuer} has lost the trail.",
    "chase.closes": "{pursuer} closes on {quarry}.",
    "chase.pulls": "{quarry} pulls away from {pursuer}.",
    "chase.holds": "{pursuer} keeps pace with {quarry}.",
}
_LEADS = ("Caught", "Lead 1", "Lead 2", "Gone")


def prompt(course: Course, state: ChaseState, ask: Ask) -> str:
    stretch = course.stretch(state.round).name
    if ask.side == course.scenario.quarry:
        return f"{stretch}: get away"
    quarry = state.declared[0]
    return f"{stretch}: {course.sheets[quarry.who].name} throws {counted(quarry.coins, 'coin')}"


def label(course: Course, state: ChaseState, ask: Ask, option: Option) -> str:
    sheet = course.sheets[ask.actor if option.target is None else option.target]
    match option.verb:
        case "act":
            return sheet.name
        case "skill":
            return skill_label(sheet, option.what)
        case "mount":
            mount = course.mounts[option.what]
            speed = f"{mount.speed:+}" if mount.speed else ""
            return f"{mount.name} ({skill_label(sheet, mount.skill)}{speed})"
        case "coins":
            return coins_label(course.largest_pool(state, state.declared[-1]), option.count)
    return trick_label(sheet, course.tricks(state, ask.actor), state.declared[-1], option)


def unavailable(course: Course, state: ChaseState, ask: Ask) -> Sequence[str]:
    who, stretch = ask.actor, course.stretch(state.round)
    if ask.kind == "coins":
        tricks = course.tricks(state, who)
        return stunt_obstacle(state.declared[-1], tricks, state.bodies[who], course.rules)
    mount = course.mount(state, who)
    if ask.kind == "skill" and mount and mount.skill not in stretch.skills:
        return [f"{mount.name} cannot go this way."]
    return ()


def tell(course: Course, events: Sequence[Event]) -> list[Beat]:
    coins = arithmetic(course.sheets, events)
    return [beat for event in events for beat in _beats(course, event, coins)]


def stakes(course: Course, events: Sequence[Event], side: Side) -> Iterable[Stake]:
    scale = _LEADS[::-1] if side == course.scenario.quarry else _LEADS
    return [Stake(_LEADS[event.lead], scale) for event in events if isinstance(event, Ran)]


def epilogue(course: Course, outcome: Outcome) -> str:
    if outcome.ending == "fight":
        won = {1.0: "won", 0.0: "lost"}.get(outcome.score, "drew")
        return f"The chase ended in a fight, and you {won} it."
    return {
        ("gone", 1.0): "You are clear away.",
        ("gone", 0.0): "Your quarry is gone.",
        ("caught", 1.0): "You have run your quarry down.",
        ("caught", 0.0): "They have run you down.",
    }.get((outcome.ending, outcome.score), "Both sides have run themselves out.")


def _beats(course: Course, event: Event, coins: tuple[str, ...]) -> Iterator[Beat]:
    match event:
        case Round(number):
            stretch = course.stretch(number)
            yield Beat(f"Round {number}: {stretch.name}", "heading")
            if stretch.description and number <= len(course.scenario.route):
                yield Beat(stretch.description, "prose")
        case Declared(who=who):
            at_hand = [trick for stretch in course.scenario.route for trick in stretch.tricks]
            at_hand += [trick for mount in course.mounts.values() for trick in mount.tricks]
            yield from stunt_beats(course.sheets[who], event, at_hand)
        case Remounted(who, mount):
            name = course.sheets[who].name
            does = f"takes {the(course.mounts[mount].name)}" if mount else "goes on by foot"
            yield Beat(f"{name} {does}.")
        case Ran():
            yield _ran(course, event, coins)


def _ran(course: Course, ran: Ran, coins: tuple[str, ...]) -> Beat:
    moved = "holds" if ran.lead == ran.before else "pulls" if ran.lead > ran.before else "closes"
    key = "chase." + {CAUGHT: "caught", GONE: "gone"}.get(ran.lead, moved)
    words = {"quarry": course.sheets[ran.quarry].name, "pursuer": course.sheets[ran.pursuer].name}
    gained = (moved == "pulls") == (course.scenario.quarry == "heroes")
    tone: Tone = "plain" if moved == "holds" else "good" if gained else "bad"
    rule = "The higher roll moves Lead by 1, or by 2 with more than double."
    totals = f"{words['quarry']} {ran.quarry_total}, {words['pursuer']} {ran.pursuer_total}"
    change = "stays at" if moved == "holds" else f"goes from {ran.before} to"
    tail = f"({totals}: Lead {change} {ran.lead})"
    return Beat(LINES[key].format(**words), tone, (*coins, rule), (key,), words, tail)
