"""What happens in a fight."""

from typing import Literal

from s3tui.engine.events import Event
from s3tui.engine.stages import Option
from s3tui.systems.s3.body import Severity
from s3tui.systems.s3.combat.state import Purpose, Setback
from s3tui.systems.s3.throws import Grade

Cause = Literal["blow", "counter", "shield", "fall", "hazard", "burn", "drag", "strangle", "effect"]


class Attacked(Event, frozen=True, tag="attacked"):
    who: int
    target: int
    weapon: str
    defence: str
    """The skill that the target defended with."""
    zone: str
    total: int
    against: int
    grade: Grade


class Contested(Event, frozen=True, tag="contested"):
    """Any throw but an attack was settled. Without a `rival`, `against` is the roll it needed."""

    purpose: Purpose
    who: int
    rival: int | None
    total: int
    against: int
    won: bool


class Tied(Event, frozen=True, tag="tied"):
    """An opposed throw was tied, so one more coin decides it."""

    total: int


class Pressed(Event, frozen=True, tag="pressed"):
    """After a partial failure, the attacker traded blows (`pressed`) or disengaged."""

    who: int
    target: int
    pressed: bool


class Hurt(Event, frozen=True, tag="hurt"):
    who: int
    by: int | None
    cause: Cause
    source: str
    """A weapon's ID, or the name of a hazard or an effect."""
    damage: int
    armor: int
    """The armor that has already been taken off `damage`."""
    fortitude: int
    """The fighter's Fortitude before the damage."""
    severity: Severity


class Afflicted(Event, frozen=True, tag="afflicted"):
    who: int
    what: Literal["arm", "leg", "blind", "deaf", "stun", "fire", "acid", "poison", "breath", "dose"]
    """`poison` burns; a `dose` has yet to act."""


class Doused(Event, frozen=True, tag="doused"):
    """Water put out a fire."""

    who: int


class Moved(Event, frozen=True, tag="moved"):
    who: int
    zone: str


class Escorted(Event, frozen=True, tag="escorted"):
    """A ward went along with a hero's move."""

    who: int
    by: int
    zone: str


class Hurled(Event, frozen=True, tag="hurled"):
    who: int
    by: int
    zone: str


class Held(Event, frozen=True, tag="held"):
    kind: Literal["pin", "strangle", "drag"]
    holder: int
    victim: int


class Released(Event, frozen=True, tag="released"):
    holder: int
    victim: int


class Left(Event, frozen=True, tag="left"):
    """Somebody is out of the fight without being knocked out."""

    who: int
    how: Literal["fled", "edge", "dismounted", "stranded"]
    by: int | None = None
    edge: str = ""


class Passed(Event, frozen=True, tag="passed"):
    """A fighter's turn went by without an action."""

    who: int
    why: Literal["stunned", "holding", "waiting", "asleep"]


class Boarded(Event, frozen=True, tag="boarded"):
    who: int
    driver: int


class Twisted(Event, frozen=True, tag="twisted"):
    """A scenario's event, or a row of a random table, happened."""

    text: str
    number: int | None = None
    """The event's index among the scenario's, or None for a row of a table."""


class Judged(Event, frozen=True, tag="judged"):
    """A beaten foe was killed or spared."""

    who: int
    killed: bool


class Used(Event, frozen=True, tag="effect_used"):
    """A talent, a trait, a piece of gear or the ground had its effect."""

    who: int
    source: str
    """The ID of the talent, trait, gear or zone."""
    name: str
    rule: str
    """What the effect does, in words."""
    text: str
    breath: int
    chosen: bool
    of_trait: bool = False
    """The source is a trait. A talent and the trait that it gives often share an ID."""


class Affected(Event, frozen=True, tag="effect_affected"):
    """An effect changed a fighter in a way that no other event reports."""

    who: int
    how: Literal[
        "gained",
        "warned",
        "lost",
        "disarmed",
        "broken",
        "rearmed",
        "healed",
        "cured",
        "rested",
        "winded",
        "roused",
        "calmed",
        "vanished",
        "revealed",
        "blunted",
        "yielded",
        "stacked",
        "absorbed",
        "resisted",
        "rose",
        "summoned",
        "split",
        "turned",
        "granted",
    ]
    what: str = ""
    """The name of the trait, weapon or ailment, or the amount."""
    rule: str = ""
    trait: str = ""
    """The ID in this fight of the trait that was gained, took effect or was taken away."""


class Marked(Event, frozen=True, tag="ground_marked"):
    """A trait was laid on a zone, spread to it, or is gone from it."""

    zone: str
    how: Literal["laid", "spread", "cleared"]
    trait: str
    """The trait's ID in this fight."""


class Expired(Event, frozen=True, tag="trait_expired"):
    """A trait ran out, on a fighter or on a zone. The story does not tell this event."""

    trait: str
    """The trait's ID in this fight."""
    acted: bool
    """Whether its `ends` effects changed anything."""
    zone: str = ""
    """The zone that it was laid on, or "" if a fighter had it."""


class Announced(Event, frozen=True, tag="turn_announced"):
    """The foes said what their next turn will be."""

    who: int
    move: Option | None
    action: Option


class Foiled(Event, frozen=True, tag="turn_foiled"):
    """An announced turn was `stopped`, or else spoiled, so the foes have a weak one instead."""

    who: int
    target: int | None
    setback: Setback
    stopped: bool


class ExtraAction(Event, frozen=True, tag="extra_action"):
    """A fighter begins an action that was granted to them, outside the order of turns."""

    who: int


class HeldBack(Event, frozen=True, tag="held_back"):
    """A hero chose to do nothing with their turn."""

    who: int


class Drawn(Event, frozen=True, tag="turn_drawn"):
    """A guard took an announced blow in its target's place."""

    who: int
    target: int
    guard: int


class Teamed(Event, frozen=True, tag="teamwork"):
    """A fighter took a teamwork stance, or sprang a readied attack."""

    who: int
    how: Literal["guard", "bar", "assist", "ready", "spring"]
    other: int | None = None


class Ruled(Event, frozen=True, tag="ruled"):
    """The person who plays the foes changed a fighter, or added some, by a ruling."""

    who: int
    """The fighter, or the first of those who joined."""
    change: Literal[
        "fortitude",
        "breath",
        "out",
        "back",
        "gave",
        "cleared",
        "pin",
        "strangle",
        "gained",
        "lost",
        "moved",
        "joined",
    ]
    what: str = ""
    """A condition's ID, or the name of a holder, a trait or a place."""
    amount: int = 0
    """The new Fortitude or Breath, or how many joined."""
    before: int = 0
    """The old Fortitude or Breath."""
