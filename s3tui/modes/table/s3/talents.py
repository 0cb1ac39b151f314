"""The talents that a character uses as a move or an action, with no throw."""

from collections.abc import Sequence
from functools import partial
from random import Random

from s3tui.engine.errors import BadInput
from s3tui.engine.stages import Log, Option
from s3tui.modes.table.s3.figures import Figure
from s3tui.modes.table.s3.staging import Staging
from s3tui.modes.table.steps import Action, Fork, Step
from s3tui.systems.s3.combat.effect_text import effect_text
from s3tui.systems.s3.combat.powers import Power
from s3tui.systems.s3.combat.talents import talent_options, use_talent
from s3tui.systems.s3.effects import Moment

_MOMENTS: tuple[Moment, ...] = ("move", "action")


def talent_actions(figure: Figure, others: Sequence[Figure]) -> dict[str, Action]:
    """An action for each such talent of the character's, by label. `others` may be its target."""
    staging = Staging(figure, None)
    return {
        f"Use {power.source.name}": partial(_aim, figure, power, others)
        for moment in _MOMENTS
        for power in staging.field.powers.of(staging.state, staging.actor, moment)
        if power.chosen
    }


def _aim(figure: Figure, power: Power, others: Sequence[Figure], rng: Random) -> Step:
    """Uses a talent, after asking on whom if it has a target. Raises `BadInput` if it cannot be."""
    name, target = power.source.name, power.effect.target
    if target == "self":
        stagings = [("", Staging(figure, None))]
    elif target == "ally":
        stagings = [(other.name, Staging(figure, None, ally=other)) for other in others[::-1]]
    else:
        stagings = [(other.name, Staging(figure, other)) for other in others]
    usable = [(who, one, option) for who, one in stagings if (option := _option(one, power))]
    if not usable:
        raise BadInput(f"{figure.name} cannot use {name} now. {effect_text(power.effect)}")

    def use(index: int) -> Step:
        _, staging, option = usable[index]
        log: Log = []
        state = use_talent(staging.field, staging.turn(), option, log)
        return staging.follow(staging.graph.at("next", state, log), log, rng)

    if target == "self":
        return use(0)
    return Step(fork=Fork(f"{name}, on whom?", [who for who, _, _ in usable], (), use))


def _option(staging: Staging, power: Power) -> Option | None:
    """The option that uses the talent, if the rules offer it."""
    options = talent_options(staging.field, staging.turn(), staging.actor, power.effect.when)
    return next((option for option in options if option.what == power.source.id), None)
