"""A roll in a scene is two phases: the choice of effort, and then the dice."""

from collections.abc import Callable

from msgspec import Struct

from s3tui.engine.dice import Die, Result
from s3tui.engine.stages import Ask, Choice, Log, Option, Stage, Toss
from s3tui.systems.water_margin.dice import Pair, TaskThrow, plain_mode
from s3tui.systems.water_margin.effort import Effort, efforts, price
from s3tui.systems.water_margin.events import Rolled
from s3tui.systems.water_margin.scene.setting import Setting
from s3tui.systems.water_margin.scene.state import State, Transition, add, with_doing, with_vitals
from s3tui.systems.water_margin.tasks import Chance

Results = tuple[Result, ...]


class Test(Struct, frozen=True):
    """One kind of roll."""

    chance: Callable[[Setting, State], Chance]
    resolve: Callable[[Setting, State, Results, Log], Transition]
    exits: dict[str, str]
    """The phase that each of its triggers leads to."""
    dice: Callable[[Setting, State, Pair], tuple[Die, ...]] | None = None
    """All that is thrown, if there is more than the one pair."""
    ties_up_energy: bool = False

    def stages(self, name: str) -> dict[str, Stage]:
        """The roll's two stages: the choice of effort, which gives `throw`, and the dice."""

        def offer(scene: Setting, state: State) -> Ask:
            chance = self.chance(scene, state)
            options = efforts(chance, state.vitals[0].motivation)
            # Only the hero weighs their effort. Anybody else takes the plain roll.
            plain = (Option(plain_mode(chance.value)),)
            return Ask(name, "heroes", chance.actor, plain if chance.actor else options)

        def take(scene: Setting, state: State, option: Option, log: Log) -> Transition:
            effort, chance = Effort.of(option), self.chance(scene, state)
            state = add(state, log, motivation=-price(chance, effort.boost))
            return "throw", with_doing(state, effort=effort, chance=chance)

        def declare(scene: Setting, state: State) -> tuple[tuple[Die, ...], State]:
            effort, chance = state.doing.effort, state.doing.chance
            assert chance is not None
            pair = effort.pair(chance)
            spent = state.doing.spent
            if self.ties_up_energy:
                spent += chance.used + effort.boost
            dice = self.dice(scene, state, pair) if self.dice else (pair,)
            return dice, with_doing(state, effort=Effort(), chance=None, spent=spent)

        return {name: Choice(offer, take), f"{name}_dice": Toss(declare, self.resolve)}

    def phases(self, name: str) -> dict[str, dict[str, str]]:
        """The transitions of the roll's two phases."""
        return {name: {"throw": f"{name}_dice"}, f"{name}_dice": self.exits}


def record_roll(
    state: State,
    what: str,
    throw: TaskThrow,
    log: Log,
    actor: int = 0,
    result: str = "",
    enough: bool | None = None,
) -> State:
    """Records a roll at a task, with the misfortune of snake-eyes."""
    log.append(Rolled(actor, what, throw.degree, throw.snake_eyes, result, enough))
    return with_vitals(state, state.vitals[actor].after_roll(throw.snake_eyes), log, actor)
