"""Poison: a roll on each side at every interval of its rapidity, until it is neutralised."""

from msgspec.structs import replace

from s3tui.engine.dice import Die
from s3tui.engine.stages import Log
from s3tui.systems.water_margin.dice import Pair, half
from s3tui.systems.water_margin.effort import plain_pair
from s3tui.systems.water_margin.scene.events import Afflicted, Poisoned
from s3tui.systems.water_margin.scene.rolls import Results, Test
from s3tui.systems.water_margin.scene.setting import Setting
from s3tui.systems.water_margin.scene.spec import Poison
from s3tui.systems.water_margin.scene.state import (
    Poisoning,
    State,
    Transition,
    finish,
    with_affairs,
    with_vitals,
)
from s3tui.systems.water_margin.tasks import DAY, MINUTE, Chance

POISON_EASE = 7
NEUTRALISED = 1
NATURAL_RAPIDITY = 30 * MINUTE
EXCEPTIONAL = 9
SWIFTEST = 5


def venom_rapidity(refined: int) -> int:
    """The seconds that the hero's own poison takes to act, by the degree of its refining."""
    return SWIFTEST if refined >= EXCEPTIONAL else NATURAL_RAPIDITY // (1 + refined)


def swallow(state: State, poison: Poison, log: Log) -> Transition:
    """Poisons the hero, with the first roll due after the poison's rapidity, and ends the deed."""
    log.append(Afflicted(poison.name))
    rapidity, chance = poison.rapidity.length, POISON_EASE + poison.virulence
    poisoning = Poisoning(poison.name, chance, rapidity, state.clock + rapidity)
    return finish(with_affairs(state, poisoning=poisoning))


def _poisoning(state: State) -> Poisoning:
    """Returns the poisoning that the hero is suffering. There must be one."""
    assert state.affairs.poisoning is not None
    return state.affairs.poisoning


def _chance(scene: Setting, state: State) -> Chance:
    """Returns the hero's chance to resist the poison, from body, Health and any aids."""
    hero, name = scene.person(state), _poisoning(state).name
    aids = hero.talisman("poison") + state.affairs.antidote + state.affairs.resisted.count(name)
    return Chance(hero.body + hero.bonus("health") + aids, f"Resist {name}")


def _dice(scene: Setting, state: State, pair: Pair) -> tuple[Die, ...]:
    """Returns the hero's dice, and the poison's too unless it has been neutralised."""
    poisoning = _poisoning(state)
    if poisoning.chance <= NEUTRALISED:
        return (pair,)
    return pair, plain_pair(Chance(poisoning.chance, f"beset by {poisoning.name}"))


def _resolve(scene: Setting, state: State, results: Results, log: Log) -> Transition:
    """Applies the rolls of the hero and the poison, and schedules the next. Gives `onward`."""
    poisoning, hero = _poisoning(state), scene.person(state)
    active = poisoning.chance > NEUTRALISED
    defence, attack = half(results[0].degree), results[1].degree if active else 0
    # Blocking and healing cost the same, so there is nothing to choose between them.
    weakened = max(0, defence - attack - hero.vitals.poison) if active else 0
    state = with_vitals(state, hero.after_poison(attack - defence), log)
    damage, chance = state.vitals[0].poison, poisoning.chance - weakened
    log.append(Poisoned(poisoning.name, attack, defence, weakened, damage))
    if chance > NEUTRALISED:
        due = state.clock + poisoning.rapidity
        return "onward", with_affairs(state, poisoning=replace(poisoning, chance=chance, due=due))
    if active:
        log.append(Afflicted(poisoning.name, over=True))
        state = with_affairs(state, resisted=(*state.affairs.resisted, poisoning.name), antidote=0)
    healing = replace(poisoning, chance=chance, due=state.clock + DAY) if damage else None
    return "onward", with_affairs(state, poisoning=healing)


TESTS = {"poison": Test(_chance, _resolve, {"onward": "onward"}, _dice)}
