"""Claiming motivation, and improving skills by study or with a teacher."""

from msgspec.structs import replace

from s3tui.engine.events import Turn
from s3tui.engine.stages import Ask, Log, Option
from s3tui.systems.water_margin.characters import GROUP_OF, family, titled
from s3tui.systems.water_margin.dice import half
from s3tui.systems.water_margin.events import Rolled
from s3tui.systems.water_margin.scene.events import Learnt
from s3tui.systems.water_margin.scene.rolls import Results, Test
from s3tui.systems.water_margin.scene.setting import Setting
from s3tui.systems.water_margin.scene.spec import Lessons, Study
from s3tui.systems.water_margin.scene.state import (
    State,
    Transition,
    add,
    finish,
    with_affairs,
    with_doing,
    with_vitals,
)
from s3tui.systems.water_margin.tasks import DAY, Chance
from s3tui.systems.water_margin.vitals import CharacterState

CLAIM = 7
IMPROVEMENT = 4
YEAR = 360 * DAY
PERIODS = {"full_time": YEAR // 12, "daily": YEAR // 2, "weekly": YEAR}
STUDY_LIMITS = {"full_time": (0, 0), "daily": (2, 1), "weekly": (3, 2), "": (3, 2)}
"""The occupational skills and the hobbies that can be self-studied beside each kind of teaching."""
_TEMPERS = {"physical": "will", "spiritual": "intuition"}
ENOUGH = Option("enough")


def _claim(scene: Setting, state: State, results: Results, log: Log) -> Transition:
    """Splits the degree between motivation and bad joss, and ends the deed."""
    degree = results[0].degree
    log.append(Rolled(0, "Claim motivation", degree))
    return finish(add(state, log, motivation=half(degree), bad_joss=degree - half(degree)))


def _improvement(hero: CharacterState, skill: str) -> int:
    """The hero's chance to improve a skill, before books or a teacher."""
    temper = _TEMPERS.get(GROUP_OF[family(skill)], "diligence")
    return IMPROVEMENT + hero.bonus(temper) + (skill in hero.character.occupation)


def _learn(scene: Setting, state: State, skill: str, experience: int, log: Log) -> State:
    """Adds experience to one of the hero's skills, or to motivation, and logs the gain."""
    if skill == "motivation" or not experience:
        return add(state, log, motivation=experience)
    before = scene.person(state).skill(skill)
    state = with_vitals(state, scene.person(state).with_experience(skill, experience), log)
    bonus = scene.person(state).skill(skill)
    log.append(Learnt(skill, experience, bonus, bonus > before))
    return state


def offer_subjects(scene: Setting, state: State) -> Ask:
    """Asks which skill the hero studies next, if any, within the year's limits."""
    studied, trade = state.affairs.studied, scene.scenario.hero.occupation
    occupational, hobbies = STUDY_LIMITS[state.affairs.lessons]
    occupational -= sum(skill in trade for skill in studied)
    hobbies -= sum(skill not in trade for skill in studied)
    options = [
        Option("study", skill)
        for skill in scene.deed(state, Study).skills
        if skill not in studied and (occupational if skill in trade else hobbies) > 0
    ]
    return Ask("subject", "heroes", 0, (*options, ENOUGH))


def take_subject(scene: Setting, state: State, option: Option, log: Log) -> Transition:
    """Gives `study` for the chosen skill, or ends the deed."""
    if option == ENOUGH:
        log.append(Turn(0))
        return finish(state)
    state = with_affairs(state, studied=tuple(sorted((*state.affairs.studied, option.what))))
    return "study", with_doing(state, skill=option.what)


def _study_chance(scene: Setting, state: State) -> Chance:
    """Returns the hero's chance to improve the chosen skill by study, with any books."""
    skill = state.doing.skill
    value = _improvement(scene.person(state), skill) + scene.deed(state, Study).books
    return Chance(value, f"Study {titled(skill)}", studying=True)


def _study(scene: Setting, state: State, results: Results, log: Log) -> Transition:
    """Adds experience in the studied skill and the related one. Gives `browse`."""
    skill, degree = state.doing.skill, results[0].degree
    log.append(Rolled(0, f"Study {titled(skill)}", degree))
    state = _learn(scene, state, skill, half(degree), log)
    state = _learn(scene, state, scene.deed(state, Study).skills[skill], (degree + 2) // 4, log)
    log.append(Turn(0))
    return "browse", with_doing(state, skill="")


def enrol(state: State, lessons: Lessons) -> Transition:
    """Starts lessons. Gives `endure` for special training, or else `learn`."""
    pace = min(state.affairs.lessons, lessons.pace, key=STUDY_LIMITS.__getitem__)
    return "endure" if lessons.special_weeks else "learn", with_affairs(state, lessons=pace)


def _regime_chance(scene: Setting, state: State) -> Chance:
    """Returns the hero's chance to endure special training, from motivation and abilities."""
    hero, skill = scene.person(state), scene.deed(state, Lessons).skill
    helps = ["will", "diligence"]
    if GROUP_OF[family(skill)] == "physical":
        helps.append("endurance")
    return Chance(hero.vitals.motivation + sum(map(hero.bonus, helps)), "Endure the training")


def _regime(scene: Setting, state: State, results: Results, log: Log) -> Transition:
    """Records whether the hero endures the special training. Gives `learn`."""
    log.append(Rolled(0, "Endure the training", results[0].degree))
    return "learn", with_doing(state, failed=not results[0].degree)


def _lesson_chance(scene: Setting, state: State) -> Chance:
    """Returns the hero's chance to learn from a teacher, whose lead in the skill counts twice."""
    hero, lessons = scene.person(state), scene.deed(state, Lessons)
    lead = max(0, CharacterState(lessons.teacher).skill(lessons.skill) - hero.skill(lessons.skill))
    value = _improvement(hero, lessons.skill) + 2 * lead + lessons.attitude
    return Chance(value, f"Learn {titled(lessons.skill)}")


def _lesson(scene: Setting, state: State, results: Results, log: Log) -> Transition:
    """Adds experience in the taught skill and the related one, and ends the deed."""
    lessons, degree = scene.deed(state, Lessons), results[0].degree
    log.append(Rolled(0, f"Learn {titled(lessons.skill)}", degree))
    state = _learn(scene, state, lessons.skill, half(degree), log)
    state = _learn(scene, state, lessons.related, half(half(degree)), log)
    return finish(state, lesson_time(lessons, endured=not state.doing.failed))


def lesson_time(lessons: Lessons, endured: bool = True) -> int:
    """The seconds that the lessons take: the special weeks if endured, or else the full period."""
    if lessons.special_weeks and endured:
        return lessons.special_weeks * 7 * DAY
    return PERIODS[lessons.pace]


def new_year(state: State, clock: int) -> State:
    """The state at a later time, with its studies afresh if a year has turned."""
    if clock // YEAR > state.clock // YEAR:
        state = with_affairs(state, studied=(), lessons="")
    return replace(state, clock=clock)


_ONWARD = {"onward": "onward"}
TESTS = {
    "claim": Test(lambda scene, state: Chance(CLAIM, "Claim motivation"), _claim, _ONWARD),
    "study": Test(_study_chance, _study, {"browse": "subjects"}),
    "regime": Test(_regime_chance, _regime, {"learn": "lesson"}),
    "lesson": Test(_lesson_chance, _lesson, _ONWARD),
}
