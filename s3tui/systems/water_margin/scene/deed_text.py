"""A scene's ways and deeds in words, for someone who runs it from a stat block."""

from collections.abc import Iterator

from s3tui.engine.text import counted
from s3tui.systems.cast import listed
from s3tui.systems.water_margin.characters import titled
from s3tui.systems.water_margin.scene import attempts, contests, fatigue, growth, spec
from s3tui.systems.water_margin.scene.setting import Setting
from s3tui.systems.water_margin.scene.state import with_doing
from s3tui.systems.water_margin.scene.teaching import need_in_words
from s3tui.systems.water_margin.tasks import task_chance, time_in_words

_STRAINS = {None: "", "walk": ", tiring as a walk does", "run": ", tiring as a run does"}


def figures_of(entry: spec.Gait | spec.Poison | spec.Disease) -> str:
    """Returns the figures of a gait, a poison or a disease as a phrase."""
    if isinstance(entry, spec.Gait):
        needs = f", with {listed(map(titled, entry.requires))}" if entry.requires else ""
        return f"{entry.mph} mph{_STRAINS[entry.strain]}{needs}"
    if isinstance(entry, spec.Poison):
        return f"virulence {entry.virulence}, rolling every {time_in_words(entry.rapidity.length)}"
    return f"virulence {entry.virulence}, duration {entry.duration}"


def can_fail(deed: spec.SceneAction) -> bool:
    """Whether the deed is a roll whose failure ends its way."""
    return isinstance(deed, spec.Contest) or (isinstance(deed, spec.Attempt) and not deed.optional)


def way_terms(way: spec.Way) -> Iterator[str]:
    """Yields what a way needs, and what holds while it lasts."""
    if way.once:
        yield "once only"
    if way.venom:
        yield f"needs poison of virulence {way.venom}"
    if way.frozen:
        yield f"needs a foe frozen for {counted(way.frozen, 'round')}"
    if way.doctor:
        yield f"treated by {way.doctor.name}"
    if way.exposure:
        yield f"{way.exposure:+} to a disease's chance"


def deed_in_words(scene: Setting, deed: spec.SceneAction) -> str:
    """Returns a deed as a phrase, with its chances as the scene starts."""
    what, *notes = _parts(scene, deed)
    shown = ", ".join(filter(None, notes))
    return f"{what} ({shown})" if shown else what


def _parts(scene: Setting, deed: spec.SceneAction) -> list[str]:
    """Returns what a deed is, and then notes on it, some of which may be empty."""
    match deed:
        case spec.Attempt():
            return list(_attempt(scene, deed))
        case spec.Contest():
            return list(_contest(scene, deed))
        case spec.Travel(gait=gait):
            lengths = ((deed.miles, "mile"), (deed.yards, "yard"))
            distance = " ".join(counted(count, unit) for count, unit in lengths if count)
            time = time_in_words(fatigue.travel_time(deed))
            hunger = f"hunger {deed.hunger:+}" if deed.hunger else ""
            return [f"{gait.name} {distance}", time, figures_of(gait), hunger]
        case spec.Rest():
            rest = f"{'sleep' if deed.asleep else 'rest'} {counted(deed.hours, 'hour')}"
            return [rest, "rough" if deed.rough else "", "broken" if deed.interrupted else ""]
        case spec.Wait():
            return [f"spend {time_in_words(deed.wait.length)}"]
        case spec.Gain():
            gains = [f"drink {counted(deed.cups, 'cup')}"] if deed.cups else []
            if deed.motivation or not gains:
                gains.append(f"gain {deed.motivation} motivation")
            return [listed(gains)]
        case spec.Claim():
            return ["roll for motivation, and bad joss with it"]
        case spec.Swallow(poison=poison):
            return [f"swallow {poison.name}", figures_of(poison)]
        case spec.Catch(disease=disease):
            return [f"catch {disease.name}", figures_of(disease)]
        case spec.Fall():
            breaking = f"{deed.modifier:+} to break it" if deed.modifier else ""
            return [f"fall {counted(deed.feet, 'foot', 'feet')} onto {deed.surface}", breaking]
        case spec.Burn():
            return [f"take {counted(deed.dice, 'die', 'dice')} of fire damage"]
        case spec.Study():
            pairs = (f"{titled(one)} with {titled(other)}" for one, other in deed.skills.items())
            return [f"study {listed(pairs)}", f"books {deed.books:+}" if deed.books else ""]
        case spec.Lessons():
            weeks = counted(deed.special_weeks, "week")
            return [
                f"learn {titled(deed.skill)} with {titled(deed.related)} from {deed.teacher.name}",
                f"teacher's bonus {deed.teacher.skills.get(deed.skill, 0):+}",
                time_in_words(growth.lesson_time(deed, endured=False)),
                f"or {weeks} of special training" if deed.special_weeks else "",
                f"attitude {deed.attitude:+}" if deed.attitude else "",
            ]


def _attempt(scene: Setting, attempt: spec.Attempt) -> Iterator[str]:
    """Yields the tasks of an attempt, and then their chances and its circumstances."""
    actions = (attempt, *attempt.also)
    yield f"roll {listed(action.task.name for action in actions)}"
    spent = 0
    for part in range(len(actions)):
        state = with_doing(scene.start(), part=part, spent=spent)
        chance = attempts.chance_at(scene, state, attempt)
        spent += chance.used
        yield f"chance {chance.value}"
    if attempt.need:
        yield f"needs {need_in_words(attempt)}"
    if attempt.subject:
        yield f"against {attempt.subject.name}"
    if attempt.takes:
        yield f"{time_in_words(attempt.takes.length)} a roll"
    if attempt.push:
        yield f"{attempt.push} mph more for fatigue"
    if attempt.task.hazard == "fall":
        yield f"over {attempt.surface}"
    if attempt.optional:
        yield "go on even if it fails"


def _contest(scene: Setting, contest: spec.Contest) -> Iterator[str]:
    """Yields a contest's task and rival, and then how it is settled."""
    yield f"{contest.task.name} against {contest.rival.name}"
    if contest.style == "single":
        people = (scene.person(scene.start(), who) for who in (0, scene.index(contest.rival)))
        own, theirs = (task_chance(person, contest.task).value for person in people)
        yield f"opposed, chance {own} against {theirs}"
    elif contest.style == "bout":
        _, begun = contests.begin(contest, scene.start())
        yield "a bout of {} points against {}".format(*begun.doing.points)
    else:
        yield f"{contest.style}, in turns until somebody fails"
