"""A scene in words: its questions, its board, its story and its stakes."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterator, Sequence

from s3tui.engine.display import Beat, Board, Card, Panel, Stake, Track
from s3tui.engine.entries import Side
from s3tui.engine.events import Event
from s3tui.engine.stages import Ask, Option, Outcome
from s3tui.engine.text import counted
from s3tui.systems.cast import graded
from s3tui.systems.water_margin import text as shared
from s3tui.systems.water_margin.characters import titled
from s3tui.systems.water_margin.effort import describe
from s3tui.systems.water_margin.scene import contests, fatigue, growth, poison, spec, ways
from s3tui.systems.water_margin.scene import events as ev
from s3tui.systems.water_margin.scene.setting import Setting
from s3tui.systems.water_margin.scene.spec import Way
from s3tui.systems.water_margin.scene.state import State, with_doing
from s3tui.systems.water_margin.tasks import HOUR, time_in_words
from s3tui.systems.water_margin.text import card
from s3tui.systems.water_margin.vitals import healing_cost, severity

_POISON = ("It weakens", "It is held", "It gains")
_FATIGUE = ("Fresh", "Fatigue 1-2", "Fatigue 3+")
_HARM = ("Damage 1-3", "Damage 4-6", "Damage 7+")
_CONTEST = ("Ahead", "Level", "Behind")


def prompt(scene: Setting, state: State, ask: Ask) -> str:
    """Returns the heading for a decision in a scene, such as a way, a roll or a subject."""
    if ask.kind in ways.TESTS:
        return ways.TESTS[ask.kind].chance(scene, state).label
    if ask.kind == "mend":
        return "Spend {} against an attack of {}".format(*state.doing.points)
    if ask.kind == "strategy":
        return f"{scene.deed(state, spec.Contest).task.name}: how easy a play?"
    return "Study what?" if ask.kind == "subject" else f"What does {scene.names[0]} do?"


def label(scene: Setting, state: State, ask: Ask, option: Option) -> str:
    """Returns a scene option's menu text, with its time, chance or cost."""
    if ask.kind in ways.TESTS:
        return describe(ways.TESTS[ask.kind].chance(scene, state), option)
    match option.verb:
        case "way":
            way = scene.scenario.steps[state.step].ways[option.count]
            seconds = sum(_times(way))
            if way.venom:
                seconds += poison.venom_rapidity(state.affairs.refined)
            return f"{way.name} ({time_in_words(seconds)})" if seconds >= 60 else way.name
        case "ease":
            chance = contests.chance_of(scene, with_doing(state, ease=option.count), ask.actor)
            return f"Ease {option.count} (chance {chance.value})"
        case "study":
            return f"{titled(option.what)} (now {scene.person(state).skill(option.what):+})"
        case "heal":
            cost = healing_cost(option.what, option.count)
            return f"Heal {option.count} {option.what} damage for {cost} of the degree"
        case "block":
            return _blocking(scene, state, option.count)
    return "Study no more" if option == growth.ENOUGH else "Give up"


def _blocking(scene: Setting, state: State, count: int) -> str:
    """The label of the option to block `count` points of a disease's attack."""
    degree, attack = state.doing.points
    sickness, damage = state.affairs.sickness, attack - count
    shortened = min(degree - count, sickness.duration if sickness else 0)
    words = [f"block {count}"] if count > 0 else []
    if shortened > 0:
        words.append(f"shorten by {shortened}")
    if damage > 0:
        words.append(f"take {damage} {severity(damage, scene.scenario.hero.body)} damage")
    return ", ".join(words).capitalize() or "Heal no more"


def _times(way: Way) -> Iterator[int]:
    """The seconds that each deed takes if all goes well."""
    for deed in way.does:
        match deed:
            case spec.Attempt():
                yield (deed.takes or deed.task.takes).length
            case spec.Travel():
                yield fatigue.travel_time(deed)
            case spec.Rest():
                yield deed.hours * HOUR
            case spec.Wait():
                yield deed.wait.length
            case spec.Lessons():
                yield growth.lesson_time(deed)


def unavailable(scene: Setting, state: State, ask: Ask) -> list[str]:
    """Returns a line for each unused way that is closed to the hero, with the reason."""
    return [
        f"{reason}: {way.name}."
        for index, way in enumerate(scene.scenario.steps[state.step].ways)
        if ask.kind == "way"
        and (state.step, index) not in state.affairs.taken
        and (reason := ways.why_closed(scene, state, index))
    ]


def board(scene: Setting, state: State) -> Board:
    """Returns the scene's board: the step, the time left, the hero and what is under way."""
    step, hero, now = scene.scenario.steps[state.step], scene.person(state), state.affairs
    notes = [f"{name} {n}" for name, n in (("antidote", now.antidote), ("venom", now.venom)) if n]
    if now.venom:
        notes.append(f"acts in {time_in_words(poison.venom_rapidity(now.refined))}")
    if frozen := ways.frozen_for(state):
        notes.append(f"foe frozen for {counted(frozen, 'round')}")
    if now.fallen:
        notes.append("fallen: next roll −2")
    if "sobriety" in now.tried:
        notes.append("drunk")
    notes += [f"{bonus:+} against {scene.names[whom]}" for whom, bonus in now.edges]
    notes += [f"{titled(skill)} {bonus:+}" for skill, bonus, _ in hero.vitals.learnt if bonus]
    cards = (card(hero, "heroes", 0, notes), *_ailments(state), *_under_way(scene, state))
    cards += tuple(_others(scene, state))
    left = max(0, scene.scenario.deadline.length - state.clock)
    headline = f"{time_in_words(left)} left"
    if steps := _steps_to_win(scene.scenario, state.step):
        headline = f"{counted(steps, 'step')} to go · {headline}"
    goal = " ".join(scene.scenario.description.split()) or "Reach a good ending in time."
    return Board(headline, (Panel(step.name, cards),), step.text, goal)


def _steps_to_win(script: spec.Script, start: str) -> int:
    """Returns the fewest ways that lead from a step to a winning one, or 0 if none does."""
    distances = {start: 0}
    queue = deque([start])
    while queue:
        key = queue.popleft()
        if script.steps[key].score == 1:
            return distances[key]
        for way in script.steps[key].ways:
            for onward in (way.then, way.otherwise):
                if onward and onward not in distances:
                    distances[onward] = distances[key] + 1
                    queue.append(onward)
    return 0


def _others(scene: Setting, state: State) -> Iterator[Card]:
    """Yields a card for each rival and watcher of the step, until the scene is over."""
    met = [
        deed.rival if isinstance(deed, spec.Contest) else deed.subject
        for way in scene.scenario.steps[state.step].ways
        for deed in way.does
        if isinstance(deed, spec.Contest | spec.Attempt) and not state.ending
    ]
    for actor in sorted({scene.index(character) for character in met if character}):
        name, side = scene.cast[actor]
        sheet = tuple(shared.bonuses_in_words(scene.person(state, actor)))
        yield Card(name, side=side, actor=actor, sheet=sheet)


def _ailments(state: State) -> Iterator[Card]:
    """Yields a card for the hero's poison and one for their disease, if they have them."""
    vitals, now = state.vitals[0], state.affairs
    if dose := now.poisoning:
        active = dose.chance > poison.NEUTRALISED
        tracks = (Track("Chance", dose.chance if active else 0), Track("Damage", vitals.poison))
        note = (
            f"rolls every {time_in_words(dose.rapidity).removeprefix('1 ')}"
            if active
            else "neutralised"
        )
        yield Card(dose.name, tracks, (note,), "foes")
    if sickness := now.sickness:
        tracks = (Track("Virulence", sickness.virulence), Track("Duration", sickness.duration))
        notes = [f"{n} {kind} damage" for kind, n in vitals.illness._asdict().items() if n]
        yield Card(sickness.name, tracks, tuple(notes), "foes")


def _under_way(scene: Setting, state: State) -> Iterator[Card]:
    """A card for a bout or a cumulative task in progress."""
    if not (any(state.doing.points) or state.doing.progress) or state.ending:
        return
    for deed in scene.way(state).does[state.deed : state.deed + 1]:
        if isinstance(deed, spec.Contest) and deed.style == "bout" and all(state.doing.points):
            names = (scene.names[0], deed.rival.name)
            sides = zip(names, state.doing.points, strict=True)
            yield Card(deed.task.name, tuple(Track(name, n, deed.points) for name, n in sides))
        elif isinstance(deed, spec.Attempt) and deed.task.adds_up:
            yield Card(deed.task.name, (Track("Covered", int(state.doing.progress), deed.need),))


def tell(scene: Setting, events: Sequence[Event]) -> list[Beat]:
    """Returns the narration of a scene's events as a list."""
    return list(_beats(scene, events))


def _beats(scene: Setting, events: Sequence[Event]) -> Iterator[Beat]:
    """Yields the lines that narrate a scene's events, with the dice arithmetic as detail."""
    detail, hero, steps = shared.dice_lines(events), scene.names[0], scene.scenario.steps
    departed = ""
    for event in events:
        yield from shared.tell(scene.cast, event, detail)
        match event:
            case ev.Arrived(step=step) if step != departed:
                yield Beat(steps[step].name, "heading")
            case ev.Left(step=departed, way=index, lost=lost):
                way = steps[departed].ways[index]
                yield Beat(
                    (way.failure if lost else way.success) or _summary(way.name, lost), "prose"
                )
            case ev.Afflicted(name=name, over=True):
                yield Beat(f"{hero} is rid of {name}.", "good")
            case ev.Afflicted(name=name):
                yield Beat(f"{name} takes hold of {hero}.", "bad")
            case ev.Tired(fatigue=fatigue):
                text = f"The miles tell on {hero}." if fatigue else f"{hero} takes the miles well."
                yield Beat(text, "bad" if fatigue else "good", detail)
            case ev.Hurt(cause=cause, damage=damage):
                yield Beat(f"The {cause} does {damage} damage.", "bad", detail)
            case ev.Poisoned(name=name, attack=attack, defence=defence, weakened=weakened):
                after = f"It weakens by {weakened}" if weakened else f"Its damage is {event.damage}"
                text = f"{name} attacks with {attack}, and {hero} answers with {defence}. {after}."
                yield Beat(text, "bad" if attack > defence else "good", detail)
            case ev.Sickened(name=name, damage=damage, severity=severity, duration=duration):
                harm = f"{damage} {severity} damage" if damage else "no damage"
                text = f"{name} does {harm} today, with {duration} of its duration left."
                yield Beat(text, "bad" if damage else "plain")
            case ev.Stumbled():
                yield Beat(f"{hero} stumbles and falls: the next roll is at −2.", "bad")
            case ev.Healed(severity=severity, points=points):
                yield Beat(f"{hero} heals {points} {severity} damage.", "good")
            case ev.Contested(what=what, winner=None):
                yield Beat(f"{what}: neither gives way.", detail=detail)
            case ev.Contested(what=what, winner=int(winner), degree=degree):
                text = f"{what}: {scene.names[winner]} prevails, by {degree or 'a hair'}."
                yield Beat(text, "bad" if winner else "good", detail)
            case ev.Learnt(skill=skill, experience=experience, bonus=bonus, raised=raised):
                rise = f", which raises it to {bonus:+}" if raised else ""
                yield Beat(
                    f"{hero} gains {experience} experience in {titled(skill)}{rise}.", "good"
                )


def _summary(way: str, lost: bool) -> str:
    """Returns the stock line for a way that has no success or failure text of its own."""
    return f"{way}: {'it comes to nothing' if lost else 'done'}."


def stakes(scene: Setting, events: Sequence[Event], side: Side) -> list[Stake]:
    """Returns the labels under which these events count in a side's preview of the odds."""
    found: list[Stake] = []
    for event in events:
        found += shared.stakes(scene.cast, event, side)
        match event:
            case ev.Poisoned(attack=attack, defence=defence) if attack > defence:
                scale, label = _POISON, "It gains"
            case ev.Poisoned(weakened=weakened):
                scale, label = _POISON, "It weakens" if weakened else "It is held"
            case ev.Tired(fatigue=fatigue):
                scale, label = _FATIGUE, _FATIGUE[bisect_left((0, 2), fatigue)]
            case ev.Hurt(damage=damage):
                scale, label = _HARM, _HARM[bisect_left((3, 6), damage)]
            case ev.Contested(winner=None):
                scale, label = _CONTEST, "Level"
            case ev.Contested(winner=winner):
                scale, label = _CONTEST, "Ahead" if winner == 0 else "Behind"
            case _:
                continue
        found.append(graded(label, scale, side == "heroes"))
    return shared.first_grade(found)


def epilogue(scene: Setting, outcome: Outcome) -> str:
    """Returns the closing text: the final step's, or the scenario's for death or lateness."""
    if step := scene.scenario.steps.get(outcome.ending):
        return step.text or step.name
    return scene.scenario.death if outcome.ending == "dead" else scene.scenario.too_late
