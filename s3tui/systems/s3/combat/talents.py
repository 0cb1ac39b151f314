"""Effects that are chosen. Whatever their source, the option's verb is `talent`."""

from msgspec.structs import replace

from s3tui.engine.entries import other
from s3tui.engine.stages import Log, Option
from s3tui.systems.s3.combat.field import CLOSE, REACH, Field
from s3tui.systems.s3.combat.powers import Power
from s3tui.systems.s3.combat.reach import spared
from s3tui.systems.s3.combat.requirements import Occasion, holds
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.terms import declared_clash
from s3tui.systems.s3.combat.triggers import answer_cues, run
from s3tui.systems.s3.effects import DECLARED, Moment


def talent_options(field: Field, state: FightState, who: int, moment: Moment) -> list[Option]:
    """Returns an option for each effect and target that the fighter can choose at a moment."""
    if moment not in field.powers.choices:
        return []
    options: list[Option] = []
    for power in field.powers.of(state, who, moment):
        if field.mounted and power.effect.needs_footing:
            continue
        if power.chosen and power.breath <= state.bodies[who].breath:
            options += _power_options(field, state, who, power)
    return list(dict.fromkeys(options)) if len(options) > 1 else options


def chosen_power(field: Field, state: FightState, who: int, id: str) -> Power:
    """Returns the effect that a `talent` option with this source ID stands for now."""
    moments: tuple[Moment, ...] = ("move", "action")
    if state.contest:
        moments = ("attack",) if who == state.contest.first.who else ("defend",)
    elif state.opening:
        moments = ("hit",)
    for moment in moments:
        for power in field.powers.of(state, who, moment):
            if power.chosen and power.source.id == id:
                return power
    raise LookupError(f"{field.name(who)} cannot choose `{id}` now")


def use_talent(field: Field, state: FightState, option: Option, log: Log) -> FightState:
    """Runs the talent that the actor chose as a move, an action or the effect of a hit."""
    who = state.acting
    target = state.opening.target if state.opening else option.target
    power = chosen_power(field, state, who, option.what)
    state = run(power, Occasion(field, who, target, state.clash), state, log)
    return answer_cues(field, state, log) if state.cues and not state.opening else state


def talent_label(field: Field, state: FightState, who: int, option: Option) -> str:
    """Returns a talent's text in a menu: its name, target, cost and coins."""
    power = chosen_power(field, state, who, option.what)
    notes = []
    if power.breath:
        notes.append(f"{power.breath} Breath")
    if power.untrained:
        notes.append("untrained")
    if power.effect.when in DECLARED and power.effect.own.counts_coins:
        notes.append(power.effect.own.coins)
    label = power.source.name
    if option.target is not None:
        label += f" on {field.name(option.target)}"
    return f"{label} ({', '.join(notes)})" if notes else label


def _power_options(field: Field, state: FightState, who: int, power: Power) -> list[Option]:
    """Returns the options for one effect: one for each target, or none if it cannot be used."""
    effect, plain = power.effect, Option("talent", power.source.id)
    clash = declared_clash(state) if state.contest else state.clash
    if clash:
        attack, defence = clash.sides
        rival = defence.who if who == attack.who else attack.who
        return [plain] if holds(field, state, power, who, rival, clash) else []
    if effect.target == "self":
        return [plain] if holds(field, state, power, who) else []
    side = field.sheets[who].side
    reach = CLOSE if state.bodies[who].blind else REACH[effect.range]
    standing = field.standing(state, side if effect.target == "ally" else other(side))
    targets = [
        target
        for target in field.within(state, who, standing, reach)
        if target != who
        and (effect.target == "ally" or not state.spots[target].hidden)
        and (effect.target == "ally" or not spared(field, state, target))
        and holds(field, state, power, who, target)
    ]
    return [replace(plain, target=target) for target in field.distinct(state, targets)]
