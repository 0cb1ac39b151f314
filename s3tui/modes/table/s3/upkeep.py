"""What happens to the Table's characters apart from throws: rounds, rest and other harm."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from s3tui.engine.display import Beat
from s3tui.engine.stages import Log
from s3tui.modes.table.s3.figures import Condition, Figure
from s3tui.modes.table.s3.staging import Staging
from s3tui.modes.table.steps import Fork, Step
from s3tui.systems.s3.combat.harm import deal_damage, wound_name
from s3tui.systems.s3.combat.turns import turn_given
from s3tui.systems.s3.scenes.recovery import rebuild_body, recover_fully, reset_after_scene


def begin_round(figures: Sequence[Figure], rng: Random) -> Step:
    """Ends the round for everybody who is standing, and gives them the next one's upkeep."""
    told, changes = [], []
    for figure in figures:
        if figure.body.down:
            continue
        staging = Staging(figure, None)
        log: Log = []
        position = staging.tossed(staging.graph.at("recess", staging.state, log), log, rng)
        if position.state.spots[staging.actor].status == "up":
            turn = turn_given(staging.field, position.state, staging.actor)
            position = staging.tossed(staging.graph.at("upkeep", turn, log), log, rng)
        told += staging.told(log)
        changes += staging.changes(position.state)
    return Step(told or [Beat("Nobody has any upkeep.")], changes)


def end_scene(figures: Sequence[Figure]) -> Step:
    """Leaves everybody as the end of a scene does, with their talents' uses back."""
    changes = []
    for figure in figures:
        sheet, body = figure.sheet, figure.body
        # Fortitude that was changed by hand has no wound to account for it.
        by_hand = body.fortitude - rebuild_body(sheet, body, body.wounds or ()).fortitude
        calm = reset_after_scene(sheet, body)
        calm = replace(calm, fortitude=max(0, calm.fortitude + by_hand))
        changes.append(figure.changed_to(Condition(calm)))
    return Step([Beat("The fallen get up. Adrenaline, traits and nonlethal wounds go.")], changes)


def recover(figure: Figure) -> Step:
    """Heals a character of everything."""
    healed = Condition(recover_fully(figure.sheet, figure.body))
    return Step([Beat(f"{figure.name} recovers fully.")], [figure.changed_to(healed)])


def ask_damage(figure: Figure, rng: Random) -> Step:
    """Asks how much damage gets past a character's armor, and deals it."""
    staging = Staging(figure, None)
    amounts = range(1, figure.body.fortitude + 2)

    def deal(index: int) -> Step:
        log: Log = []
        state = deal_damage(
            staging.state, staging.actor, amounts[index], log, "hazard", source="A blow"
        )
        return staging.follow(staging.graph.at("next", state, log), log, rng)

    labels = [f"{n}: {wound_name(staging.state, staging.actor, n)}" for n in amounts]
    return Step(fork=Fork(f"Damage to {figure.name}, after armor", labels, (), deal))
