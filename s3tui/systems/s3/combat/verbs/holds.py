"""Pins and strangles: taking one, keeping it, and getting out of it."""

from typing import Literal, cast

from s3tui.engine.stages import KindOf, Log, Option
from s3tui.systems.s3.body import Wound
from s3tui.systems.s3.combat.events import Passed
from s3tui.systems.s3.combat.field import CLOSE, Field
from s3tui.systems.s3.combat.harm import can_grip, knock_out_outright, release_hold, start_hold
from s3tui.systems.s3.combat.state import FightState, Hold, Transition, start_contest
from s3tui.systems.s3.combat.verb import Action, Hit, Opposed, OpposedResult, by_winner, register
from s3tui.systems.s3.gear import Weapon

WRESTLING = ("hand_to_hand", "athletics")


class Grip(Hit):
    """A hit that takes a hold."""

    def applies(self, field: Field) -> bool:
        """Whether the rules allow grapples."""
        return field.rules.grapples

    def land(self, field: Field, state: FightState, option: Option, log: Log) -> FightState:
        """Starts the actor's pin, strangle or drag on the target."""
        opening, kind = state.opened, cast(Literal["pin", "strangle", "drag"], self.name)
        blow = opening.blow if kind == "drag" else 0
        hold = Hold(kind, state.acting, opening.target, opening.weapon, blow=blow)
        return start_hold(state, hold, log)


@register
class Pin(Grip):
    name, order = "pin", 70

    def offers(self, field: Field, state: FightState, weapon: Weapon) -> list[Option]:
        """Offers a pin if the weapon allows one and the target is in reach and not yet held."""
        who, target = state.acting, state.opened.target
        if (
            not weapon.allows("pin")
            or not can_grip(field, state, who, target, "pin")
            or state.held(target)
        ):
            return []
        in_reach = weapon.range != "close" or field.gap(state, who, target) == CLOSE
        return [Option("pin")] if in_reach else []

    def label(self, field: Field, state: FightState, option: Option) -> str:
        """Returns "Pin"."""
        return "Pin"


@register
class Strangle(Grip):
    name, order = "strangle", 80

    def offers(self, field: Field, state: FightState, weapon: Weapon) -> list[Option]:
        """Offers a strangle, weapon allowing, on a close target free or pinned by the actor."""
        who, target = state.acting, state.opened.target
        if not weapon.allows("strangle") or not can_grip(field, state, who, target, "strangle"):
            return []
        hold = state.held(target)
        free = not hold or hold == Hold("pin", who, target, hold.weapon)
        return [Option("strangle")] if free and field.gap(state, who, target) == CLOSE else []

    def label(self, field: Field, state: FightState, option: Option) -> str:
        """Returns "Strangle" with a note of when it knocks out."""
        return "Strangle: a knockout if it holds next round"


@register
class Finish(Action, Opposed):
    """The throw that turns a strangle into a knockout, or loses the hold."""

    name, order, forced, armed, breaks_ties = "finish", 10, True, True, False
    needs_hold = True
    aims = ("Finish the choke on {rival}", "Resist {who}'s choke")
    uses = ("attack", "defence")
    results = ("Choked out", "Slips free")
    lines = ("{who} tightens the choke on {other}.", "{other} outlasts {who}'s choke.")

    def offers(self, field: Field, state: FightState, targets: list[int]) -> list[Option]:
        """Offers to finish the actor's strangle, once it has been held long enough."""
        grip = state.holding(state.acting)
        ripe = grip and grip.kind == "strangle" and grip.finishable
        return [Option("finish", target=grip.victim)] if grip and ripe else []

    def label(self, field: Field, state: FightState, option: Option) -> str:
        """Returns "Finish the choke on" with the victim's name."""
        return f"Finish the choke on {field.name(option.target)}"

    def take(self, field: Field, state: FightState, option: Option, log: Log) -> Transition:
        """Starts the contest to choke the victim out. Gives `attack`."""
        return "attack", start_contest(state, self.name, option.target)

    def weapons(self, field: Field, state: FightState) -> list[str]:
        """Returns the ID of the weapon with which the actor holds the victim."""
        return [hold.weapon for hold in state.holds if hold.holder == state.acting]

    def skills(self, field: Field, state: FightState, who: int) -> tuple[str, ...]:
        """Returns Fortitude, with which the victim resists."""
        return ("fortitude",)

    def alike(self, field: Field, state: FightState) -> KindOf:
        """Groups scores by who wins, ignoring damage."""
        return by_winner  # the force only sizes a wound that clears with the scene

    def follow(
        self, field: Field, state: FightState, result: OpposedResult, log: Log
    ) -> Transition:
        """Knocks the victim out on a win, and releases the hold on a loss. Gives `done`."""
        if not result.won:
            return "done", release_hold(state, state.holding(state.acting), log)
        wound, by = Wound("heavy", result.force, lethal=False), result.contest.first
        return "done", knock_out_outright(state, result.contest.rival, by, wound, "strangle", log)


@register
class KeepHold(Action):
    name, order, forced = "hold", 50, True
    needs_hold = True

    def offers(self, field: Field, state: FightState, targets: list[int]) -> list[Option]:
        """Offers to keep a pin, or a strangle that cannot be finished yet."""
        grip = state.holding(state.acting)
        if not grip or grip.kind == "drag" or (grip.kind == "strangle" and grip.finishable):
            return []
        return [Option("hold", target=grip.victim)]

    def urgent(self, state: FightState) -> bool:
        """Whether the actor is strangling someone, which makes holding on the default."""
        return any(hold.kind == "strangle" and hold.holder == state.actor for hold in state.holds)

    def label(self, field: Field, state: FightState, option: Option) -> str:
        """Returns "Keep hold of" with the victim's name."""
        return f"Keep hold of {field.name(option.target)}"

    def take(self, field: Field, state: FightState, option: Option, log: Log) -> Transition:
        """Spends the action on holding on, which changes nothing. Gives `done`."""
        log.append(Passed(state.acting, "holding"))
        return "done", state


class Wrestling(Opposed):
    """A contest between the victim of a hold and its holder, which frees a victim who wins."""

    uses = ("defence", "attack")
    results = ("Breaks free", "Still held")

    def skills(self, field: Field, state: FightState, who: int) -> tuple[str, ...]:
        """Returns the hold's weapon skill for the holder, and `WRESTLING` for the victim."""
        hold = state.holding(who)
        return (field.weapon(who, hold.weapon).skill,) if hold and who != state.actor else WRESTLING

    def follow(
        self, field: Field, state: FightState, result: OpposedResult, log: Log
    ) -> Transition:
        """Frees the actor from the hold if they won. Gives `done`."""
        return "done", release_hold(state, state.held(state.acting), []) if result.won else state


@register
class Escape(Wrestling):
    """A pinned fighter's attempt to get free, which comes at upkeep and costs no action."""

    name = "escape"
    aims = ("Escape {rival}'s pin", "Keep {who} pinned")
    lines = ("{who} twists out of {other}'s pin.", "{other} keeps {who} pinned.")

    def follow(
        self, field: Field, state: FightState, result: OpposedResult, log: Log
    ) -> Transition:
        """Frees the actor if they won. Gives `ready`, or `done` if the turn is an idle one."""
        return "done" if state.idle else "ready", super().follow(field, state, result, log)[1]


@register
class Break(Action, Wrestling):
    """The action of breaking out of a strangle."""

    name, order, forced = "break", 60, True
    needs_hold = True
    aims = ("Break {rival}'s choke", "Keep the choke on {who}")
    lines = ("{who} breaks {other}'s choke.", "{who} cannot break {other}'s choke.")

    def offers(self, field: Field, state: FightState, targets: list[int]) -> list[Option]:
        """Offers to break free, if the actor is being strangled."""
        hold = state.held(state.acting)
        return [Option("break", target=hold.holder)] if hold and hold.kind == "strangle" else []

    def label(self, field: Field, state: FightState, option: Option) -> str:
        """Returns "Break NAME's choke"."""
        return f"Break {field.name(option.target)}'s choke"

    def take(self, field: Field, state: FightState, option: Option, log: Log) -> Transition:
        """Starts the contest against the strangler. Gives `contest`."""
        return "contest", start_contest(state, self.name, option.target)
