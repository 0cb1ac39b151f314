"""The board and the choices of a scene, in words."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from s3tui.engine.display import Board, Card, Panel, Track
from s3tui.engine.stages import Ask, Option
from s3tui.systems.water_margin.characters import titled
from s3tui.systems.water_margin.effort import describe
from s3tui.systems.water_margin.events import card
from s3tui.systems.water_margin.scene import contests, deeds, fatigue, growth, poison, road
from s3tui.systems.water_margin.scene.state import State, doing
from s3tui.systems.water_margin.scene.tale import Way
from s3tui.systems.water_margin.tasks import DAY, HOUR, spoken
from s3tui.systems.water_margin.vitals import healing_cost, severity

if TYPE_CHECKING:
    from s3tui.systems.water_margin.scene.scene import Scene


def prompt(scene: "Scene", state: State, ask: Ask) -> str:
    if ask.kind in scene.tests:
        return scene.tests[ask.kind].chance(scene, state).label
    if ask.kind == "mend":
        return "Spend {} against an attack of {}".format(*state.doing.points)
    if ask.kind == "strategy":
        return f"{scene.deed(state, deeds.Contest).task.name}: how easy a play?"
    return "Study what?" if ask.kind == "subject" else f"What does {scene.cast[0][0]} do?"


def label(scene: "Scene", state: State, ask: Ask, option: Option) -> str:
    if ask.kind in scene.tests:
        return describe(scene.tests[ask.kind].chance(scene, state), option)
    match option.verb:
        case "way":
            way = scene.scenario.steps[state.step].ways[option.count]
            seconds = sum(_times(way))
            return f"{way.name} ({spoken(seconds)})" if seconds >= 60 else way.name
        case "ease":
            chance = contests.chance_of(scene, doing(state, ease=option.count), ask.actor)
            return f"Ease {option.count} (chance {chance.value})"
        case "study":
            return f"{titled(option.what)} (now {scene.person(state).skill(option.what):+})"
        case "heal":
            cost = healing_cost(option.what, option.count)
            return f"Heal {option.count} {option.what} damage for {cost} of the degree"
        case "block":
            return _blocking(scene, state, option.count)
    return "Study no more" if option == growth.ENOUGH else "Give up"


def _blocking(scene: "Scene", state: State, count: int) -> str:
    degree, attack = state.doing.points
    sickness, damage = state.affairs.sickness, attack - count
    shortened = min(degree - count, sickness.duration if sickness else 0)
    words = [f"block {count}"] * (count > 0) + [f"shorten by {shortened}"] * (shortened > 0)
    words += [f"take {damage} {severity(damage, scene.scenario.hero.body)} damage"] * (damage > 0)
    return ", ".join(words).capitalize() or "Heal no more"


def _times(way: Way) -> Iterator[int]:
    """The seconds that each deed takes if all goes well."""
    for deed in way.does:
        match deed:
            case deeds.Attempt():
                yield (deed.takes or deed.task.takes).length
            case deeds.Travel():
                yield fatigue.travel_time(deed)
            case deeds.Rest():
                yield deed.hours * HOUR
            case deeds.Wait():
                yield deed.wait.length
            case deeds.Lessons():
                yield deed.special_weeks * 7 * DAY or growth.PERIODS[deed.pace]


def unavailable(scene: "Scene", state: State) -> list[str]:
    return [
        f"{reason}: {way.name}."
        for index, way in enumerate(scene.scenario.steps[state.step].ways)
        if (state.step, index) not in state.affairs.taken
        and (reason := road.closed(scene, state, index))
    ]


def board(scene: "Scene", state: State) -> Board:
    step, hero, now = scene.scenario.steps[state.step], scene.person(state), state.affairs
    notes = [f"{name} {n}" for name, n in (("antidote", now.antidote), ("venom", now.venom)) if n]
    notes += ["drunk"] * ("sobriety" in now.tried)
    notes += [f"{bonus:+} against {scene.cast[whom][0]}" for whom, bonus in now.edges]
    notes += [f"{titled(skill)} {bonus:+}" for skill, bonus, _ in hero.vitals.learnt if bonus]
    cards = (card(hero, "heroes", 0, notes), *_ailments(state), *_under_way(scene, state))
    left = max(0, scene.scenario.deadline.length - state.clock)
    return Board(f"{step.name}: {spoken(left)} left", (Panel("", cards),), step.text)


def _ailments(state: State) -> Iterator[Card]:
    vitals, now = state.vitals[0], state.affairs
    if dose := now.poisoning:
        active = dose.chance > poison.NEUTRALISED
        tracks = (Track("Chance", dose.chance if active else 0), Track("Damage", vitals.poison))
        note = (
            f"rolls every {spoken(dose.rapidity).removeprefix('1 ')}" if active else "neutralised"
        )
        yield Card(dose.name, tracks, (note,), "foes")
    if sickness := now.sickness:
        tracks = (Track("Virulence", sickness.virulence), Track("Duration", sickness.duration))
        notes = [f"{n} {kind}" for kind, n in vitals.illness._asdict().items() if n]
        yield Card(sickness.name, tracks, tuple(notes), "foes")


def _under_way(scene: "Scene", state: State) -> Iterator[Card]:
    if not (any(state.doing.points) or state.doing.progress) or state.ending:
        return
    for deed in scene.way(state).does[state.deed : state.deed + 1]:
        if isinstance(deed, deeds.Contest) and deed.style == "bout" and all(state.doing.points):
            names = (scene.cast[0][0], deed.rival.name)
            sides = zip(names, state.doing.points, strict=True)
            yield Card(deed.task.name, tuple(Track(name, n, deed.points) for name, n in sides))
        elif isinstance(deed, deeds.Attempt) and deed.task.adds_up:
            yield Card(deed.task.name, (Track("Covered", int(state.doing.progress), deed.need),))
