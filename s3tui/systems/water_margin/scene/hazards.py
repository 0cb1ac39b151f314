"""Slips, falls, fire and drowning."""

from msgspec.structs import replace

from s3tui.engine.dice import Die
from s3tui.engine.stages import Log
from s3tui.systems.water_margin.dice import SummedDice
from s3tui.systems.water_margin.scene.attempts import AGAIN, action_of, carry_on, chance_at
from s3tui.systems.water_margin.scene.events import Hurt
from s3tui.systems.water_margin.scene.rolls import Results, Test, record_roll
from s3tui.systems.water_margin.scene.setting import Setting
from s3tui.systems.water_margin.scene.spec import Attempt, Burn, Fall
from s3tui.systems.water_margin.scene.state import (
    State,
    Transition,
    finish,
    with_doing,
    with_vitals,
)
from s3tui.systems.water_margin.tasks import Chance, Task, task_chance

SAVE = 4
YARDS_A_DIE = {"stone": 1, "earth": 2, "water": 3}
SOAKS = {"fall": 4, "fire": 2, "drowning": 6}
"""How much of each kind of damage energy can take as shock."""
BREATH_SECONDS = 15
BREAK_FALL = Task(name="Break the fall", ease=8, skill="leaping", abilities=("grace",))
HOLD_BREATH = Task(name="Hold breath", ease=10, skill="swimming", abilities=("endurance",))
_SAVES = {"fall": "Hang on", "thrown": "Keep the saddle", "sink": "Stay afloat", None: ""}


def fall_dice(feet: int, safe_feet: int, surface: str) -> int:
    """Returns the number of damage dice for the part of a fall beyond `safe_feet`."""
    return max(0, feet - safe_feet) // (3 * YARDS_A_DIE[surface])


def _second_roll(scene: Setting, state: State, label: str) -> Chance:
    """The chance at the same task again, at −4 and combined with nothing."""
    attempt = scene.deed(state, Attempt)
    action = action_of(attempt, state)
    alone = replace(
        attempt, task=action.task, given=action.given, modifier=action.modifier, also=()
    )
    chance = chance_at(scene, with_doing(state, part=0, spent=0), alone, SAVE)
    return replace(chance, label=label, sure=False)


def _hazard(scene: Setting, state: State) -> str | None:
    """Returns the hazard of the task being attempted, such as `sink`, or None if it has none."""
    return action_of(scene.deed(state, Attempt), state).task.hazard


def _save_chance(scene: Setting, state: State) -> Chance:
    """Returns the hero's chance at the second roll that averts the task's hazard."""
    return _second_roll(scene, state, _SAVES[_hazard(scene, state)])


def _save(scene: Setting, state: State, results: Results, log: Log) -> Transition:
    """Applies the saving roll. Gives `sink`, `hurt`, `fall`, or what `carry_on` gives."""
    hazard = _hazard(scene, state)
    state = record_roll(state, _SAVES[hazard], results[0], log)
    if results[0].degree:
        # Whoever cannot swim stays afloat, and gets nowhere.
        task = action_of(scene.deed(state, Attempt), state).task
        return carry_on(scene, state, not task.lacking(scene.person(state)))
    if hazard == "sink":
        return "sink", with_doing(state, ease=HOLD_BREATH.ease)
    if hazard == "thrown":
        return "hurt", with_doing(state, dice=1)
    feet = 3 * int(state.doing.progress)
    return ("fall", with_doing(state, feet=feet)) if feet else carry_on(scene, state, False)


def _fall_chance(scene: Setting, state: State) -> Chance:
    """Returns the hero's chance to break a fall, with the modifier of a `Fall` deed."""
    deed = scene.way(state).does[state.deed]
    return task_chance(
        scene.person(state), BREAK_FALL, deed.modifier if isinstance(deed, Fall) else 0
    )


def _fall(scene: Setting, state: State, results: Results, log: Log) -> Transition:
    """Applies the roll to break a fall. Gives `hurt` if damage is due, or else ends the deed."""
    deed = scene.way(state).does[state.deed]
    assert isinstance(deed, Fall | Attempt)
    safe = results[0].degree * (scene.scenario.power if scene.scenario.hero.hero else 1)
    words = f"{min(safe, state.doing.feet)} of {state.doing.feet} feet are safe"
    state = record_roll(state, BREAK_FALL.name, results[0], log, result=words)
    if dice := fall_dice(state.doing.feet, safe, deed.surface):
        return "hurt", with_doing(state, dice=dice, feet=0)
    return _end_hazard(scene, state)


def _end_hazard(scene: Setting, state: State) -> Transition:
    """Ends the deed after a hazard. An attempt that led to it has failed."""
    if isinstance(scene.way(state).does[state.deed], Attempt):
        return carry_on(scene, state, False)
    return finish(state)


def _cause(scene: Setting, state: State) -> str:
    """Names what is harming the hero in the current deed: "drowning", "fire" or "fall"."""
    deed = scene.way(state).does[state.deed]
    if isinstance(deed, Attempt) and _hazard(scene, state) == "sink":
        return "drowning"
    return "fire" if isinstance(deed, Burn) else "fall"


def declare_harm(scene: Setting, state: State) -> tuple[tuple[Die, ...], State]:
    """Returns the damage dice that are due, and the state with none left due."""
    cause = _cause(scene, state)
    fatal = scene.person(state).body + SOAKS[cause]
    return (SummedDice(state.doing.dice, cause.title(), fatal),), with_doing(state, dice=0)


def resolve_harm(scene: Setting, state: State, results: Results, log: Log) -> Transition:
    """Deals the damage. Gives `struggle` if the hero is drowning but alive, or ends the deed."""
    cause = _cause(scene, state)
    log.append(Hurt(cause, results[0]))
    state = with_vitals(state, scene.person(state).after_damage(results[0], SOAKS[cause]), log)
    if cause == "drowning" and scene.person(state).body > 0:
        return "struggle", state
    return _end_hazard(scene, state)


def _breath_chance(scene: Setting, state: State) -> Chance:
    """Returns the hero's chance to hold their breath at the current ease."""
    return task_chance(scene.person(state), HOLD_BREATH, ease=state.doing.ease)


def _breath(scene: Setting, state: State, results: Results, log: Log) -> Transition:
    """Applies the roll to hold breath. Gives `struggle` on a success, or else `hurt`."""
    state = record_roll(state, HOLD_BREATH.name, results[0], log)
    return (
        ("struggle", state)
        if results[0].degree
        else ("hurt", with_doing(state, dice=1, failed=True))
    )


def _surface_chance(scene: Setting, state: State) -> Chance:
    """Returns the sinking hero's chance to reach the surface."""
    return _second_roll(scene, state, "Reach the surface")


def _surface(scene: Setting, state: State, results: Results, log: Log) -> Transition:
    """Ends the deed if the hero surfaces. Otherwise gives `sink`, or `hurt` if out of breath."""
    state = record_roll(state, "Reach the surface", results[0], log)
    state = replace(state, owed=state.owed + BREATH_SECONDS)
    if results[0].degree:
        return _end_hazard(scene, state)
    if state.doing.failed:
        return "hurt", with_doing(state, dice=1)
    return "sink", with_doing(state, ease=state.doing.ease - 1)


_HURT = {"hurt": "harm", "onward": "onward"}
TESTS = {
    "save": Test(_save_chance, _save, AGAIN | _HURT | {"sink": "breath", "fall": "fall"}),
    "fall": Test(_fall_chance, _fall, _HURT),
    "breath": Test(_breath_chance, _breath, {"struggle": "surface", "hurt": "harm"}),
    "surface": Test(_surface_chance, _surface, _HURT | {"sink": "breath"}),
}
