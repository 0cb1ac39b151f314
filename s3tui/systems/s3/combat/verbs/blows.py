"""What a hit can do to anyone: a wound, an injury, or a throw."""

from typing import Literal, cast

from msgspec.structs import replace

from s3tui.engine.stages import Log, Option
from s3tui.systems.s3.body import severity
from s3tui.systems.s3.combat.counters import absorb, stacks_against
from s3tui.systems.s3.combat.events import Hurled, Left
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.harm import (
    FALL_DAMAGE,
    add_cue,
    apply_element_and_poison,
    can_suffer,
    can_throw,
    inflict_injury,
    land_blow,
    remove_from_fight,
    sense_attacker,
    throw_into,
    wound_name,
)
from s3tui.systems.s3.combat.state import Contest, Cue, FightState, Transition, after_effect
from s3tui.systems.s3.combat.terms import immune
from s3tui.systems.s3.combat.verb import Hit, register
from s3tui.systems.s3.combat.verbs.walking import DROP_PER_STORY, Drop
from s3tui.systems.s3.declaration import Declaration
from s3tui.systems.s3.gear import Weapon
from s3tui.systems.s3.phrases import mid_sentence, the

_INJURIES = {
    "arm": "Injure an arm: no weapon bonuses",
    "leg": "Injure a leg: movement rolls halved",
    "blind": "Blind",
    "deaf": "Deafen",
    "stun": "Stun: loses the next turn",
}


@register
class Strike(Hit):
    name, order = "wound", 10

    def offers(self, field: Field, state: FightState, weapon: Weapon) -> list[Option]:
        """Offers a plain wound, which every hit allows."""
        return [Option("wound")]

    def label(self, field: Field, state: FightState, option: Option) -> str:
        """Returns "Strike for" with the damage and the wound that it would make."""
        blow = _unabsorbed(field, state)
        return f"Strike for {blow}: {wound_name(state, state.opened.target, blow)}"

    def land(self, field: Field, state: FightState, option: Option, log: Log) -> FightState:
        """Deals the hit's damage to the target."""
        who, opening = state.acting, state.opened
        weapon = field.arsenal(state, who)[opening.weapon]
        return land_blow(field, state, who, opening.target, weapon, opening.blow, log)


@register
class Injure(Hit):
    name, order = "injure", 20

    def applies(self, field: Field) -> bool:
        """Whether the rules allow injuries."""
        return field.rules.injuries

    def offers(self, field: Field, state: FightState, weapon: Weapon) -> list[Option]:
        """Offers each injury that the hit could inflict, if its blow would be a heavy wound."""
        opening = state.opened
        body = state.bodies[opening.target]
        if severity(_unabsorbed(field, state), body.fortitude) != "heavy":
            return []
        injuries = ["arm", "leg", *weapon.injuries]
        for trick in field.tricks(state, state.acting, "attack") if opening.tricks else ():
            if trick.id in opening.tricks:
                injuries += trick.injuries
        return [
            Option("injure", injury)
            for injury in dict.fromkeys(injuries)
            if can_suffer(field, state, opening.target, injury)
        ]

    def label(self, field: Field, state: FightState, option: Option) -> str:
        """Returns the injury's menu text, such as "Stun: loses the next turn"."""
        return _INJURIES[option.what]

    def land(self, field: Field, state: FightState, option: Option, log: Log) -> FightState:
        """Inflicts the chosen injury on the target, with the weapon's element and poison."""
        who, opening = state.acting, state.opened
        target, weapon = opening.target, field.arsenal(state, who)[opening.weapon]
        injury = cast(Literal["arm", "leg", "blind", "deaf", "stun"], option.what)
        state, blow = absorb(field, state, target, opening.blow, log)
        state = inflict_injury(field, state, target, injury, weapon, blow, log)
        return sense_attacker(
            apply_element_and_poison(field, state, target, weapon, log), target, who
        )


@register
class OverTheEdge(Hit):
    name, order = "edge", 50

    def applies(self, field: Field) -> bool:
        """Whether the fight is on foot and the rules allow grapples."""
        return field.rules.grapples and not field.mounted

    def offers(self, field: Field, state: FightState, weapon: Weapon) -> list[Option]:
        """Offers to throw the target over their zone's edge, if it has one and the hit can."""
        target = state.opened.target
        able = field.zone(state, target).edge and can_throw(field, state, weapon)
        return [Option("edge")] if able and not immune(field, state, target, "edge") else []

    def label(self, field: Field, state: FightState, option: Option) -> str:
        """Returns "Throw over" with the name of the edge."""
        return f"Throw over {field.zone(state, state.opened.target).edge}: out"

    def land(self, field: Field, state: FightState, option: Option, log: Log) -> FightState:
        """Throws the target over the edge and out of the fight."""
        target = state.opened.target
        log.append(Left(target, "edge", state.acting, field.zone(state, target).edge))
        state = add_cue(field, state, Cue("throws", state.acting, target))
        return remove_from_fight(state, target, "out", log)


@register
class Hurl(Hit):
    """A hit that throws its target into a linked zone that is no higher."""

    name, order = "throw", 60

    def applies(self, field: Field) -> bool:
        """Whether the fight is on foot and the rules allow grapples."""
        return field.rules.grapples and not field.mounted

    def offers(self, field: Field, state: FightState, weapon: Weapon) -> list[Option]:
        """Offers each linked zone that is no higher, if the hit can throw its target."""
        if not can_throw(field, state, weapon):
            return []
        zones, here = field.zones(state), field.zone(state, state.opened.target)
        return [
            Option("throw", to)
            for to in field.ways(state, state.opened.target)
            if zones[to].height <= here.height
        ]

    def label(self, field: Field, state: FightState, option: Option) -> str:
        """Returns "Throw to" with the zone's name and any fall or hazard there."""
        target, zone = state.opened.target, field.zones(state)[option.what]
        stories = _stories(field, state, target, zone.id)
        perils = [f"fall of up to {FALL_DAMAGE * stories}"] if stories > 0 else []
        perils += [f"{mid_sentence(zone.hazard.name)} {zone.hazard.damage}"] if zone.hazard else []
        return f"Throw to {the(zone.name)}" + (f": {', '.join(perils)}" if perils else "")

    def land(self, field: Field, state: FightState, option: Option, log: Log) -> FightState:
        """Throws the target into the zone, or starts their check to break an unsafe fall."""
        who, to = state.opened.target, option.what
        log.append(Hurled(who, state.acting, to))
        state = add_cue(field, state, Cue("throws", state.acting, who))
        if _stories(field, state, who, to) > 0:
            return replace(state, contest=Contest("land", Declaration(who), goal=to))
        return throw_into(field, state, who, to, 0, log)


@register
class Land(Drop):
    """A thrown fighter's check to break the fall, which works as a jump's does."""

    name = "land"
    aims = ("Break the fall to {goal}", "")
    lines = ("{who} twists in the air, and lands well.", "{who} cannot break the fall.")

    def follow(
        self, field: Field, state: FightState, contest: Contest, margin: int, log: Log
    ) -> Transition:
        """Puts the thrown fighter in the zone, with more fall damage the worse they failed."""
        stories = -(margin // DROP_PER_STORY)
        return after_effect(throw_into(field, state, contest.first.who, contest.goal, stories, log))


def _unabsorbed(field: Field, state: FightState) -> int:
    """Returns what is left of the hit's blow once the target's traits have absorbed their share."""
    opening = state.opened
    return max(0, opening.blow - stacks_against(field, state, opening.target, "damage"))


def _stories(field: Field, state: FightState, who: int, to: str) -> int:
    """Returns how many stories beyond a safe drop the fighter would fall into the zone."""
    return -field.links[state.spots[who].zone][to] - field.sheets[who].safe_fall
