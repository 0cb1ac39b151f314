"""Disease: each day a doctor may roll, then the patient and the disease both do."""

from msgspec.structs import replace

from s3tui.engine.dice import Die
from s3tui.engine.stages import Ask, Log, Option
from s3tui.systems.water_margin.characters import BASIC
from s3tui.systems.water_margin.dice import Pair, half
from s3tui.systems.water_margin.effort import plain_pair
from s3tui.systems.water_margin.events import Rolled
from s3tui.systems.water_margin.scene.events import Afflicted, Healed, Sickened
from s3tui.systems.water_margin.scene.rolls import Results, Test
from s3tui.systems.water_margin.scene.setting import Setting
from s3tui.systems.water_margin.scene.spec import Disease
from s3tui.systems.water_margin.scene.state import (
    Sickness,
    State,
    Transition,
    UnderWay,
    finish,
    with_affairs,
    with_doing,
    with_vitals,
)
from s3tui.systems.water_margin.tasks import DAY, Chance, Task, task_chance
from s3tui.systems.water_margin.vitals import Illness, healing_cost, severity

TREAT = Task(name="Treat", ease=10, skill="medicine", abilities=("plant_lore", "talismans"))
LINGERING = 10


def catch(state: State, disease: Disease, log: Log) -> Transition:
    """Infects the hero, with the first roll due in a day, and ends the deed."""
    log.append(Afflicted(disease.name))
    sickness = Sickness(disease.name, disease.virulence, disease.duration, state.clock + DAY)
    return finish(with_affairs(state, sickness=sickness))


def sickness_of(state: State) -> Sickness:
    """Returns the hero's current disease. The hero must have one."""
    assert state.affairs.sickness is not None
    return state.affairs.sickness


def dawn(scene: Setting, state: State) -> Transition:
    """Starts a day of disease. Gives `treat` if there is a doctor, or else `suffer`."""
    return "treat" if scene.way(state).doctor else "suffer", state


def _treat_chance(scene: Setting, state: State) -> Chance:
    """Returns the doctor's chance to treat the disease, which its virulence lowers."""
    doctor = scene.way(state).doctor
    assert doctor is not None
    index, ease = scene.index(doctor), TREAT.ease - sickness_of(state).virulence
    return task_chance(scene.person(state, index), TREAT, ease=ease, actor=index)


def _treat(scene: Setting, state: State, results: Results, log: Log) -> Transition:
    """Turns the doctor's roll into aid for the patient's. Gives `suffer`."""
    degree = results[0].degree
    aid = half(degree) or -1
    actor = _treat_chance(scene, state).actor
    log.append(Rolled(actor, TREAT.name, degree, result=f"{aid:+} to the patient"))
    return "suffer", with_doing(state, ease=aid)


def _chance(scene: Setting, state: State) -> Chance:
    """Returns the hero's chance against the disease: 0 if ill with no energy and no doctor."""
    hero, label = scene.person(state), f"Fight {sickness_of(state).name}"
    if not hero.energy and any(hero.vitals.illness) and not scene.way(state).doctor:
        return Chance(0, label)
    aids = hero.talisman("disease") + state.doing.ease
    return Chance(hero.energy + hero.bonus("health") + aids, label)


def _dice(scene: Setting, state: State, pair: Pair) -> tuple[Die, ...]:
    """Returns the hero's dice, and the disease's too unless it has run out or the hero lingers."""
    sickness = sickness_of(state)
    if sickness.lingering or not sickness.duration:
        return (pair,)
    chance = state.vitals[0].bad_joss + sickness.virulence + scene.way(state).exposure
    return pair, plain_pair(Chance(chance, f"beset by {sickness.name}"))


def _resolve(scene: Setting, state: State, results: Results, log: Log) -> Transition:
    """Records the degrees of the patient and the disease. Gives `mend`."""
    name = sickness_of(state).name
    degree, attack = results[0].degree, sum(result.degree for result in results[1:])
    words = f"it attacks with {attack}" if attack else ""
    log.append(Rolled(0, f"Fight {name}", degree, result=words))
    return "mend", replace(state, doing=UnderWay(points=(degree, attack)))


def offer_mending(scene: Setting, state: State) -> Ask:
    """Asks how the day's degree is spent: on healing each severity once, then on blocking. What is
    left shortens the disease.
    """
    (degree, attack), illness = state.doing.points, state.vitals[0].illness
    most = min(degree, attack)
    least = 0 if sickness_of(state).duration else most
    options = [Option("block", count=count) for count in range(most, least - 1, -1)]
    heals = [
        Option("heal", kind, count=points)
        for kind in reversed(Illness._fields)
        if kind not in state.doing.healed
        for points in range(getattr(illness, kind), 0, -1)
        if healing_cost(kind, points) <= degree
    ]
    spare = [heal for heal in heals if healing_cost(heal.what, heal.count) <= degree - attack]
    default = len(options) + heals.index(spare[0]) if spare else 0
    return Ask("mend", "heroes", 0, (*options, *heals), default)


def take_mending(scene: Setting, state: State, option: Option, log: Log) -> Transition:
    """Heals (`mend`), or blocks and ends the day: `linger` at death's door, or else `onward`."""
    (degree, attack), sickness = state.doing.points, sickness_of(state)
    if option.verb == "heal":
        log.append(Healed(option.what, option.count))
        left = degree - healing_cost(option.what, option.count)
        state = _with_damage(state, option.what, -option.count, log)
        return "mend", with_doing(
            state, points=(left, attack), healed=(*state.doing.healed, option.what)
        )
    damage, duration = attack - option.count, max(0, sickness.duration - degree + option.count)
    grade = severity(damage, scene.scenario.hero.body) if damage else ""
    log.append(Sickened(sickness.name, damage, grade, duration))
    if damage:
        state = _with_damage(state, "serious" if grade == "fatal" else grade, damage, log)
    if sickness.duration and not duration:
        log.append(Afflicted(sickness.name, over=True))
    failing = scene.person(state).body <= 0
    after = replace(sickness, duration=duration, due=state.clock + DAY, lingering=failing)
    ill = duration or any(state.vitals[0].illness)
    state = replace(with_affairs(state, sickness=after if ill else None), doing=UnderWay())
    return "linger" if failing and grade != "fatal" and not sickness.lingering else "onward", state


def _with_damage(state: State, kind: str, change: int, log: Log) -> State:
    """Returns the state with the hero's disease damage of one severity changed, and logs it."""
    vitals = state.vitals[0]
    illness = vitals.illness._replace(**{kind: getattr(vitals.illness, kind) + change})
    return with_vitals(state, replace(vitals, illness=illness), log)


def declare_lingering(scene: Setting, state: State) -> tuple[tuple[Die, ...], State]:
    """Returns the dying hero's roll to linger for another day, and the unchanged state."""
    chance = LINGERING + sum(map(scene.person(state).bonus, BASIC))
    return (plain_pair(Chance(chance, "Linger")),), state


def resolve_lingering(scene: Setting, state: State, results: Results, log: Log) -> Transition:
    """On a success, gives the hero a last day's roll (see `dawn`), or else gives `onward`."""
    hours = results[0].degree
    log.append(Rolled(0, "Linger at death's door", hours, result=f"{hours} hours" if hours else ""))
    return dawn(scene, state) if hours else ("onward", state)


TESTS = {
    "treatment": Test(_treat_chance, _treat, {"suffer": "disease"}),
    "disease": Test(_chance, _resolve, {"mend": "mending"}, _dice),
}
