"""A chase in words: its questions, its story and its stakes."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from s3tui.engine.display import Beat, Tone
from s3tui.engine.events import Event, Round
from s3tui.engine.stages import Ask, Option, Outcome
from s3tui.engine.text import counted
from s3tui.systems.s3.aids import Aided, aided_beat
from s3tui.systems.s3.chase.course import ChaseCourse
from s3tui.systems.s3.chase.events import Ran, Remounted, RouteEnded, TookWay, WayTried
from s3tui.systems.s3.chase.lead import upshot
from s3tui.systems.s3.chase.spec import RIDING_SKILLS
from s3tui.systems.s3.chase.state import CAUGHT, ChaseState
from s3tui.systems.s3.chase.terms import finish_terms, upshot_words, way_terms
from s3tui.systems.s3.chase.ways import means_of, rated_options
from s3tui.systems.s3.declaration import (
    Declared,
    coins_label,
    skill_label,
    stunt_obstacle,
    trick_label,
)
from s3tui.systems.s3.phrases import arithmetic, mid_sentence, stunt_beats, the
from s3tui.systems.s3.retreat import Retreated, retreat_terms
from s3tui.systems.s3.skills import skill_name

LINES = {
    "chase.caught": "{pursuer} catches {quarry}.",
    "chase.gone": "{quarry} is gone, and {pursuer} has lost the trail.",
    "chase.closes": "{pursuer} closes on {quarry}.",
    "chase.pulls": "{quarry} pulls away from {pursuer}.",
    "chase.holds": "{pursuer} keeps pace with {quarry}.",
    "chase.way": "{who} picks a way: {way}.",
    "chase.follows": "{who} has to follow.",
    "chase.made": "{who} brings it off.",
    "chase.missed": "{who} falls short.",
    "chase.safe": "{quarry} comes to the end of the route, too far ahead of {pursuer}.",
    "chase.cornered": "{quarry} comes to the end of the route, and {pursuer} is there.",
}


def prompt(course: ChaseCourse, state: ChaseState, ask: Ask) -> str:
    """Returns the question for a runner. A pursuer is told how many coins the quarry throws."""
    stretch = course.stretch(state.round).name
    if ask.side == course.scenario.quarry:
        return f"{stretch}: get away"
    quarry = state.declared[0]
    return f"{stretch}: {course.sheets[quarry.who].name} throws {counted(quarry.coins, 'coin')}"


def label(course: ChaseCourse, state: ChaseState, ask: Ask, option: Option) -> str:
    """Returns the menu line for a runner, skill, mount, way, trick or number of coins."""
    sheet = course.sheets[ask.actor if option.target is None else option.target]
    match option.verb:
        case "retreat":
            return "Give up the chase"
        case "act":
            return sheet.name
        case "skill":
            return skill_label(sheet, option.what)
        case "mount":
            mount = course.mounts[option.what]
            speed = f"{mount.speed:+}" if mount.speed else ""
            return f"{mount.name} ({skill_label(sheet, mount.skill)}{speed})"
        case "way" if way := course.way(state.round, option.what):
            means = label(course, state, ask, means_of(course, state, ask.actor, way))
            return f"{way.name} ({means.replace(' (', ', ').removesuffix(')')})"
        case "coins":
            return coins_label(course.largest_pool(state, state.declared[-1]), option.count)
    return trick_label(sheet, course.tricks(state, ask.actor), state.declared[-1], option)


def explain(course: ChaseCourse, state: ChaseState, ask: Ask, option: Option) -> str:
    """Returns the terms of a retreat. Every other option's label says enough."""
    return retreat_terms(course.scenario) if option.verb == "retreat" else ""


def unavailable(course: ChaseCourse, state: ChaseState, ask: Ask) -> Sequence[str]:
    """Sentences that say why a stunt, a mount or a way is not offered."""
    who, stretch = ask.actor, course.stretch(state.round)
    if ask.kind == "coins":
        tricks = course.tricks(state, who)
        return stunt_obstacle(state.declared[-1], tricks, state.bodies[who], course.rules)
    mount = course.mount(state, who)
    if ask.kind != "skill":
        return ()
    if mount and not stretch.suits(mount):
        return [f"{mount.name} cannot go this way."]
    known = {option.what for _, option in rated_options(course, state, who) if option.verb == "way"}
    return [
        f"{way.name} needs {' or '.join(map(skill_name, way.skills))}"
        f"{' and a mount' if set(way.skills) <= set(RIDING_SKILLS) else ''}."
        for way in stretch.ways_for(ask.side == course.scenario.quarry)
        if way.id not in known
    ]


def tell(course: ChaseCourse, events: Sequence[Event]) -> list[Beat]:
    """Returns the narration of a chase's events, with the arithmetic of their throws."""
    coins = arithmetic(course.sheets, events)
    return [beat for event in events for beat in _beats(course, event, coins)]


def epilogue(course: ChaseCourse, outcome: Outcome) -> str:
    """Returns the sentence that says how the chase ended for the heroes."""
    if outcome.ending == "fight":
        won = {1.0: "won", 0.0: "lost"}.get(outcome.score, "drew")
        return f"The chase ended in a fight, and the heroes {won} it."
    return {
        ("retreated", 0.0): "The heroes gave up the chase.",
        ("gone", 1.0): "The heroes are clear away.",
        ("gone", 0.0): "The heroes' quarry is gone.",
        ("caught", 1.0): "The heroes have run their quarry down.",
        ("caught", 0.0): "The foes have run the heroes down.",
    }.get((outcome.ending, outcome.score), "Both sides have run themselves out.")


def _beats(course: ChaseCourse, event: Event, coins: tuple[str, ...]) -> Iterator[Beat]:
    """The narration of one event. `coins` is the arithmetic of the round's throws."""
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
        case Aided(who=who):
            yield aided_beat(event, course.sheets[who].name)
        case Remounted(who, mount):
            name = course.sheets[who].name
            does = f"takes {the(course.mounts[mount].name)}" if mount else "goes on by foot"
            yield Beat(f"{name} {does}.")
        case TookWay(who, number, way_id, followed) if way := course.way(number, way_id):
            words = {"who": course.sheets[who].name, "way": mid_sentence(way.name)}
            yield _line_beat("chase.follows" if followed else "chase.way", words, (way_terms(way),))
            if way.description and not followed:
                yield Beat(way.description, "prose")
        case Retreated():
            yield Beat("The heroes stop running.", "bad")
        case WayTried():
            yield from _way_beats(course, event)
        case Ran():
            yield _lead_beat(course, event, coins)
        case RouteEnded(quarry, pursuer, before, lead) if before != lead:
            words = {"quarry": course.sheets[quarry].name, "pursuer": course.sheets[pursuer].name}
            key = "chase.cornered" if lead == CAUGHT else "chase.safe"
            good = (lead != CAUGHT) == (course.scenario.quarry == "heroes")
            rule = f"{finish_terms(course.scenario)}."
            yield _line_beat(key, words, (rule,), "good" if good else "bad", f"(Lead {before})")


def _line_beat(
    key: str, words: dict[str, str], detail: tuple[str, ...], tone: Tone = "plain", tail: str = ""
) -> Beat:
    """The beat for one of `LINES`, with its blanks filled from `words`."""
    return Beat(LINES[key].format(**words), tone, detail, (key,), words, tail)


def _way_beats(course: ChaseCourse, tried: WayTried) -> Iterator[Beat]:
    """The narration of whether a runner made a way's `need`, and what followed."""
    way, sheet = course.way(tried.round, tried.way), course.sheets[tried.who]
    assert way is not None
    result = replace(upshot(way, tried.total), breath=tried.breath, damage=0)
    came = ", ".join(filter(None, (upshot_words(result), tried.wound and f"{tried.wound} wound")))
    rolled = way.need and f"rolled {tried.total}, needed {way.need}"
    figures = ": ".join(words for words in (rolled, came) if words)
    key = "chase.made" if tried.made else "chase.missed"
    tone: Tone = "good" if tried.made == (sheet.side == "heroes") else "bad"
    yield _line_beat(key, {"who": sheet.name}, (way_terms(way),), tone, figures and f"({figures})")


def _lead_beat(course: ChaseCourse, ran: Ran, coins: tuple[str, ...]) -> Beat:
    """The narration of how a round's throws moved the Lead."""
    moved = "pulls" if ran.lead > ran.before else "closes"
    gained = (moved == "pulls") == (course.scenario.quarry == "heroes")
    tone: Tone = "good" if gained else "bad"
    if ran.lead == ran.before:
        moved, tone = "holds", "plain"
    key = "chase." + {CAUGHT: "caught", course.scenario.gone: "gone"}.get(ran.lead, moved)
    words = {"quarry": course.sheets[ran.quarry].name, "pursuer": course.sheets[ran.pursuer].name}
    rule = "The higher roll moves Lead by 1, or by 2 with more than double."
    if any(stretch.ways for stretch in course.scenario.route):
        rule += " A way may move it further."
    totals = f"{words['quarry']} {ran.quarry_total}, {words['pursuer']} {ran.pursuer_total}"
    change = "stays at" if moved == "holds" else f"goes from {ran.before} to"
    tail = f"({totals}: Lead {change} {ran.lead})"
    return _line_beat(key, words, (*coins, rule), tone, tail)
