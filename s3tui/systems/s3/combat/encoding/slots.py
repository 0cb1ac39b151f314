"""Who and what fills the slots that the observation describes and the actions name."""

from s3tui.engine.entries import other
from s3tui.engine.stages import Ask
from s3tui.systems.s3.combat.announcing import as_rehearsed
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.view import choosable

FIGHTERS, ZONES, WEAPONS, TRICKS, TALENTS = 8, 12, 6, 6, 8
"""How many slots there are of each. Each side has its own for fighters."""


class Slots:
    """The fighters, zones, weapons, tricks and talents in the slots of one decision.

    Each list has what matters most first, so that a slot means much the same in any fight.
    """

    def __init__(self, field: Field, state: FightState, ask: Ask) -> None:
        state = as_rehearsed(field, state)
        self.field, self.state, self.ask = field, state, ask
        me, options, contest = ask.actor, ask.options, state.contest
        self.rival: int | None = state.opening.target if state.opening else None
        if contest and contest.second:
            self.rival = contest.second.who if contest.first.who == me else contest.first.who
        aimed = {option.target for option in options}

        def rank(who: int) -> tuple[bool, bool, int, int]:
            near = field.gap(state, me, who)
            return who not in (me, self.rival), who not in aimed, near, state.bodies[who].fortitude

        self.standing = field.standing(state, ask.side), field.standing(state, other(ask.side))
        self.allies, self.enemies = (sorted(side, key=rank)[:FIGHTERS] for side in self.standing)
        ground, here = field.ground(state), state.spots[me].zone
        places = [option.what for option in options if option.verb in ("go", "throw")]
        rest = sorted(ground.zones, key=lambda zone: ground.distance[here, zone])
        self.zones = list(dict.fromkeys([here, *places, *rest]))[:ZONES]
        self.weapons = list(field.arsenal(state, me).values())[:WEAPONS]
        sheet = field.sheets[me]
        tricks = {
            t.id: t
            for use in ("attack", "defence", "movement")
            for t in field.tricks(state, me, use)
        }
        self.offered = offered = {(option.verb, option.what) for option in options}
        self.tricks = sorted(
            tricks.values(), key=lambda t: (("trick", t.id) not in offered, -sheet.pool(t.skill))
        )[:TRICKS]
        self.talents = sorted(
            choosable(field, state, me), key=lambda p: ("talent", p.source.id) not in offered
        )[:TALENTS]
