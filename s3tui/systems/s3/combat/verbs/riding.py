"""The verbs of a mounted fight."""

from abc import abstractmethod

from msgspec.structs import replace

from s3tui.engine.stages import KindOf, Log, Option
from s3tui.systems.s3.combat.events import Left
from s3tui.systems.s3.combat.field import MEDIUM, Field
from s3tui.systems.s3.combat.harm import can_throw, release_hold, remove_from_fight
from s3tui.systems.s3.combat.road import (
    DIRECTIONS,
    DRAG_PENALTY,
    ROAD_LENGTH,
    board_mount,
    reposition,
    wreck_mount,
)
from s3tui.systems.s3.combat.state import FightState, Transition, start_contest
from s3tui.systems.s3.combat.verb import (
    Action,
    Hit,
    Move,
    Opposed,
    OpposedResult,
    by_winner,
    register,
)
from s3tui.systems.s3.combat.verbs.holds import Grip
from s3tui.systems.s3.gear import Weapon


class RoadMove(Move):
    """A move in a mounted fight. It ends the actor's hold, except that riding keeps a drag."""

    def applies(self, field: Field) -> bool:
        """Whether the fight is mounted."""
        return field.mounted

    def take(self, field: Field, state: FightState, option: Option, log: Log) -> Transition:
        """Releases the actor's hold, unless they ride on with a drag, then calls `set_off`."""
        state = replace(state, set_off=True)
        hold = state.holding(state.acting)
        if hold and (hold.kind != "drag" or option.verb != "ride"):
            state = release_hold(state, hold, log)
        return self.set_off(field, state, option, log)

    @abstractmethod
    def set_off(self, field: Field, state: FightState, option: Option, log: Log) -> Transition:
        """Makes the move once any hold is dealt with, and gives the next trigger."""


@register
class RideVerb(RoadMove):
    """Pulling ahead or dropping back by one place."""

    name, order, advances = "ride", 20, True

    def offers(self, field: Field, state: FightState, engaged: bool) -> list[Option]:
        """Offers each direction that is open, the one towards the nearest enemy first."""
        who, spots = state.acting, state.spots
        if not field.drives(state, who):
            return []
        spot = spots[who]
        leads = [spots[enemy].place - spot.place for enemy in field.enemies(state, who)]
        nearest = min(leads, key=abs)
        leaving = field.zone(state, who).exit in (field.sheets[who].side, "both")
        others = [s.place for s in spots if s.status == "up" and s.mount != spot.mount]
        options = []
        for name, step in sorted(DIRECTIONS.items(), key=lambda way: -way[1] * nearest):
            places = [*others, spot.place + step]
            closing = any(lead * step > 0 for lead in leads)
            if max(places) - min(places) < ROAD_LENGTH and (engaged or closing or leaving):
                options.append(Option("ride", name))
        return options

    def label(self, field: Field, state: FightState, option: Option) -> str:
        """Returns "Pull ahead" or "Drop back"."""
        return "Pull ahead" if option.what == "ahead" else "Drop back"

    def set_off(self, field: Field, state: FightState, option: Option, log: Log) -> Transition:
        """Starts a contest with the nearest visible enemy driver, or moves if unopposed."""
        spot = state.spots[state.acting]
        rivals = [
            enemy
            for enemy in field.enemies(state, state.acting)
            if field.drives(state, enemy)
            and state.spots[enemy].mount != spot.mount
            and not state.spots[enemy].hidden
        ]
        if spot.hidden or not rivals:
            return "act", reposition(field, state, option.what, log)
        rival = min(rivals, key=lambda enemy: abs(state.spots[enemy].place - spot.place))
        return "contest", start_contest(state, "reposition", rival, option.what)

    def succeed(self, field: Field, state: FightState, option: Option) -> FightState:
        """Returns the state with the actor's mount moved, as if any contest had been won."""
        state = super().succeed(field, state, option)
        if state.contest is None:
            return state
        return reposition(field, replace(state, contest=None), option.what, [])


@register
class Reposition(Opposed):
    """The contest of riding with the nearest enemy driver that a change of place needs."""

    name = "reposition"
    aims = ("Outride {rival}", "Match {who}'s riding")
    uses = ("movement", "movement")
    results = ("Moves", "Matched")
    lines = ("{who} outrides {other}.", "{other} matches {who}'s riding.")

    def skills(self, field: Field, state: FightState, who: int) -> tuple[str, ...]:
        """Returns the skill that the fighter's mount is ridden with."""
        return _riding_skill(field, state, who)

    def follow(
        self, field: Field, state: FightState, result: OpposedResult, log: Log
    ) -> Transition:
        """Moves the actor's mount one place if they won. Gives `act`."""
        return "act", reposition(field, state, result.contest.goal, log) if result.won else state


@register
class BoardVerb(RoadMove, Opposed):
    """Leaping onto another mount. An enemy driver contests it."""

    name, order, advances = "board", 30, True
    aims = ("Leap onto {rival}'s mount", "Shake off {who}")
    uses, running = ("movement", "movement"), (True, False)
    results = ("Aboard", "Shaken off")
    lines = ("{who} leaps onto {other}'s mount.", "{other} shakes off {who}'s leap.")

    def offers(self, field: Field, state: FightState, engaged: bool) -> list[Option]:
        """Offers each visible enemy's mount within medium range, and allies' too if stranded."""
        who = state.acting
        spot, side = state.spots[who], field.sheets[who].side
        return [
            Option("board", target=driver)
            for driver, there in enumerate(state.spots)
            if there.status == "up"
            and there.mount != spot.mount
            and field.drives(state, driver)
            and field.gap(state, who, driver) <= MEDIUM
            and (spot.stranded if field.sheets[driver].side == side else not there.hidden)
        ]

    def label(self, field: Field, state: FightState, option: Option) -> str:
        """Returns "Leap onto NAME's mount"."""
        return f"Leap onto {field.name(option.target)}'s mount"

    def set_off(self, field: Field, state: FightState, option: Option, log: Log) -> Transition:
        """Boards an ally's mount at once, or starts a contest with an enemy driver."""
        assert option.target is not None
        if field.sheets[option.target].side == field.sheets[state.acting].side:
            return "act", board_mount(state, option.target, log)
        return "contest", start_contest(state, self.name, option.target)

    def succeed(self, field: Field, state: FightState, option: Option) -> FightState:
        """Returns the state with the actor aboard, as if any contest had been won."""
        state = super().succeed(field, state, option)
        if state.contest is None:
            return state
        return board_mount(replace(state, contest=None), state.contest.rival, [])

    def skills(self, field: Field, state: FightState, who: int) -> tuple[str, ...]:
        """Returns Acrobatics for the leaper, and the mount's skill for the driver."""
        return ("acrobatics",) if who == state.actor else _riding_skill(field, state, who)

    def follow(
        self, field: Field, state: FightState, result: OpposedResult, log: Log
    ) -> Transition:
        """Puts the actor on the rival's mount if they won. Gives `act`."""
        return "act", board_mount(state, result.contest.rival, log) if result.won else state


@register
class Release(RoadMove):
    """Letting go of a dragged victim."""

    name, order, advances = "release", 40, False

    def offers(self, field: Field, state: FightState, engaged: bool) -> list[Option]:
        """Offers to let go, if the actor is dragging someone."""
        hold = state.holding(state.acting)
        return [Option("release", target=hold.victim)] if hold and hold.kind == "drag" else []

    def label(self, field: Field, state: FightState, option: Option) -> str:
        """Returns "Let go of" with the victim's name."""
        return f"Let go of {field.name(option.target)}"

    def set_off(self, field: Field, state: FightState, option: Option, log: Log) -> Transition:
        """Gives `act` and changes nothing, since `take` has already ended the drag."""
        return "act", state


@register
class Wreck(Action, Opposed):
    """An attack on an enemy's mount, which strands everyone aboard."""

    name, order, forced, armed, breaks_ties = "wreck", 40, True, True, False
    aims = ("Wreck {rival}'s mount", "Swerve from {who}")
    uses = ("attack", "defence")
    results = ("Wrecked", "Swerves")
    lines = ("{who} wrecks {other}'s mount.", "{other} swerves clear of {who}.")

    def applies(self, field: Field) -> bool:
        """Whether the fight is mounted."""
        return field.mounted

    def offers(self, field: Field, state: FightState, targets: list[int]) -> list[Option]:
        """Offers each target who drives a mount other than the one that the actor is on."""
        mount = state.spots[state.acting].mount
        return [
            Option("wreck", target=target)
            for target in targets
            if field.drives(state, target) and state.spots[target].mount != mount
        ]

    def label(self, field: Field, state: FightState, option: Option) -> str:
        """Returns "Wreck NAME's mount"."""
        return f"Wreck {field.name(option.target)}'s mount"

    def take(self, field: Field, state: FightState, option: Option, log: Log) -> Transition:
        """Starts a contest of the actor's weapon against the driver's riding. Gives `attack`."""
        return "attack", start_contest(state, self.name, option.target)

    def skills(self, field: Field, state: FightState, who: int) -> tuple[str, ...]:
        """Returns the mount's skill, with which the driver swerves."""
        return _riding_skill(field, state, who)

    def alike(self, field: Field, state: FightState) -> KindOf:
        """Groups scores by who wins, ignoring damage."""
        return by_winner

    def follow(
        self, field: Field, state: FightState, result: OpposedResult, log: Log
    ) -> Transition:
        """Wrecks the rival's mount if the actor won. Gives `done`."""
        return "done", wreck_mount(field, state, result.contest.rival, log) if result.won else state


@register
class Dismount(Hit):
    name, order = "dismount", 30

    def applies(self, field: Field) -> bool:
        """Whether the fight is mounted and the rules allow grapples."""
        return field.mounted and field.rules.grapples

    def offers(self, field: Field, state: FightState, weapon: Weapon) -> list[Option]:
        """Offers to pull the target from the saddle, if the hit can throw them."""
        return [Option("dismount")] if can_throw(field, state, weapon) else []

    def label(self, field: Field, state: FightState, option: Option) -> str:
        """Returns "Pull from the saddle: out"."""
        return "Pull from the saddle: out"

    def land(self, field: Field, state: FightState, option: Option, log: Log) -> FightState:
        """Pulls the target off their mount and out of the fight."""
        target = state.opened.target
        log.append(Left(target, "dismounted", state.acting, field.zone(state, target).edge))
        return remove_from_fight(state, target, "out", log)


@register
class Drag(Grip):
    name, order = "drag", 40

    def applies(self, field: Field) -> bool:
        """Whether the fight is mounted and the rules allow grapples."""
        return field.mounted and field.rules.grapples

    def offers(self, field: Field, state: FightState, weapon: Weapon) -> list[Option]:
        """Offers a drag to a driver who holds nobody, if a flexible weapon's hit can throw."""
        who = state.acting
        able = weapon.flexible and field.drives(state, who) and not state.holding(who)
        return [Option("drag")] if able and can_throw(field, state, weapon) else []

    def label(self, field: Field, state: FightState, option: Option) -> str:
        """Returns "Drag behind" with the penalty to the actor's riding."""
        return f"Drag behind: out, but −{DRAG_PENALTY} to your riding"


def _riding_skill(field: Field, state: FightState, who: int) -> tuple[str, ...]:
    """Returns, as a tuple of one, the skill for the mount that the fighter is on."""
    mount = field.mount(state, who)
    assert mount
    return (mount.skill,)
