"""Travel, the fatigue that it brings, and rest."""

from msgspec.structs import replace

from s3tui.engine.dice import Die
from s3tui.engine.stages import Log
from s3tui.systems.water_margin.dice import half
from s3tui.systems.water_margin.effort import plain_pair
from s3tui.systems.water_margin.events import Rolled
from s3tui.systems.water_margin.scene.events import Tired
from s3tui.systems.water_margin.scene.rolls import Results, Test
from s3tui.systems.water_margin.scene.setting import Setting
from s3tui.systems.water_margin.scene.spec import Rest, Travel
from s3tui.systems.water_margin.scene.state import (
    State,
    Transition,
    add,
    finish,
    with_affairs,
    with_vitals,
)
from s3tui.systems.water_margin.tasks import DAY, HOUR, Chance
from s3tui.systems.water_margin.vitals import CharacterState

TIRING = 7
RECOVERY = 3
EASY_HOURS = 4
FULL_SLEEP = 6


def travel_time(travel: Travel) -> int:
    """Returns the seconds that a journey takes at its gait."""
    gait = travel.gait
    return travel.miles * HOUR // gait.mph + round(travel.yards / gait.yards_per_round)


def _excess(scene: Setting, state: State) -> tuple[int, int]:
    """The seconds walked and run today beyond those that cost nothing."""
    easy = (EASY_HOURS + scene.person(state).bonus("endurance")) * HOUR
    return max(0, state.affairs.walked - easy), max(0, state.affairs.run - HOUR)


def set_out(scene: Setting, state: State, travel: Travel) -> Transition:
    """Starts a journey. Gives `tire` if it calls for the day's fatigue roll, or ends the deed."""
    seconds, strain, now = travel_time(travel), travel.gait.strain, state.affairs
    if strain == "walk":
        state = with_affairs(state, walked=now.walked + seconds)
    elif strain == "run":
        state = with_affairs(state, run=now.run + seconds)
    ahead = scene.way(state).does[state.deed + 1 : state.deed + 2]
    goes_on = any(isinstance(leg, Travel) and leg.gait.strain for leg in ahead)
    if strain and any(_excess(scene, state)) and not goes_on and not _rolled_today(state):
        return "tire", state
    return finish(state, seconds)


def _rolled_today(state: State) -> bool:
    """Whether today's fatigue roll has been made."""
    return state.clock < state.affairs.tired_until


def add_exertion(state: State, seconds: int) -> State:
    """The state after a rolled run, row or swim. An hour of those calls for a fatigue roll."""
    run = state.affairs.run + seconds
    return with_affairs(state, run=run, winded=run >= HOUR and not _rolled_today(state))


def declare_tiring(scene: Setting, state: State) -> tuple[tuple[Die, ...], State]:
    """Returns the day's fatigue roll, and the unchanged state. Long travel, poor sleep and
    hunger make fatigue likelier."""
    walked, run = _excess(scene, state)
    hardships = walked // HOUR + 2 * run // HOUR + state.affairs.ill_slept
    # A journey is rolled for while it is the current deed, and a rolled run after it is over.
    deeds_done = state.deed if state.affairs.winded else state.deed + 1
    done = scene.way(state).does[:deeds_done]
    hardships += max((leg.hunger for leg in done if isinstance(leg, Travel)), default=0)
    chance = TIRING + hardships - scene.person(state).bonus("endurance")
    return (plain_pair(Chance(chance, "Fatigue")),), state


def resolve_tiring(scene: Setting, state: State, results: Results, log: Log) -> Transition:
    """Adds half the degree as fatigue. Gives `onward`."""
    fatigue = half(results[0].degree)
    log.append(Tired(fatigue))
    state = with_affairs(add(state, log, fatigue=fatigue), tired_until=state.clock + DAY)
    if state.affairs.winded:
        return "onward", with_affairs(state, winded=False)
    return finish(state, travel_time(scene.deed(state, Travel)))


def lie_down(state: State, rest: Rest, log: Log) -> Transition:
    """Starts a rest. Gives `recover` if the hero has fatigue, or else ends the deed."""
    vitals = replace(state.vitals[0], shock=0, sprinted=0)
    if rest.asleep:
        ill_slept = max(0, FULL_SLEEP - rest.hours) + rest.rough + rest.interrupted
        tried = tuple(one for one in state.affairs.tried if one not in ("sobriety", "inspiration"))
        state = with_affairs(
            state, walked=0, run=0, tired_until=0, ill_slept=ill_slept, tried=tried
        )
        vitals = replace(vitals, cups=0, sobriety=0)
    state = with_vitals(state, vitals, log)
    return ("recover", state) if vitals.fatigue else finish(state, rest.hours * HOUR)


def _recovery_chance(scene: Setting, state: State) -> Chance:
    """Returns the hero's chance to shed fatigue, helped by Endurance, sleep and a doctor."""
    rest, doctor = scene.deed(state, Rest), scene.way(state).doctor
    value = RECOVERY + scene.person(state).bonus("endurance")
    if rest.asleep:
        value += rest.hours
    return Chance(
        value + (half(CharacterState(doctor).bonus("medicine")) if doctor else 0), "Recover"
    )


def _recover(scene: Setting, state: State, results: Results, log: Log) -> Transition:
    """Removes half the degree from the hero's fatigue, and ends the deed."""
    log.append(Rolled(0, "Recover", results[0].degree))
    state = add(state, log, fatigue=-half(results[0].degree))
    return finish(state, scene.deed(state, Rest).hours * HOUR)


TESTS = {"recovery": Test(_recovery_chance, _recover, {"onward": "onward"})}
