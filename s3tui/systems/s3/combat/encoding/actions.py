"""One list of actions for every fight, and the option that each stands for in a decision."""

from collections.abc import Sequence

from s3tui.engine.stages import Option
from s3tui.systems.s3.combat.encoding.slots import FIGHTERS, TALENTS, TRICKS, WEAPONS, ZONES, Slots

COINS, SKILLS, AIMED_TALENTS, SPARES = 12, 4, 4, 12
_SINGLE = [
    "stay",
    "flee",
    "hide",
    "listen",
    "douse",
    "wait",
    "ready",
    "block",
    "allow",
    "plain",
    "wound",
    "edge",
    "pin",
    "strangle",
    "dismount",
    "drag",
    "disengage",
    "press",
    "release",
    "finish",
    "hold",
    "break",
    "spare",
    "kill",
]
_NAMED = {
    "ride": "ahead back",
    "injure": "arm leg blind deaf stun",
    "cover": "sharpshooting explosives",
    "dodge": "evasion acrobatics athletics insight",
}
_AT_ENEMIES = ("attack", "fast", "wreck", "search", "board")
_AT_ALLIES = ("act", "treat", "guard", "assist")
_SLOTTED = {
    **dict.fromkeys((*_AT_ENEMIES, *_AT_ALLIES), FIGHTERS),
    **dict.fromkeys(("go", "throw"), ZONES),
    **dict.fromkeys(("weapon", "parry"), WEAPONS),
    "skill": SKILLS,
    "trick": TRICKS,
    "talent": TALENTS,
    **{f"talent.{slot}": FIGHTERS for slot in range(AIMED_TALENTS)},
    "other": SPARES,
}
ACTIONS = (
    "default",
    *_SINGLE,
    "guard.zone",
    *(f"{verb}.{what}" for verb, whats in _NAMED.items() for what in whats.split()),
    *(f"coins.{count}" for count in (*range(1, COINS), "all")),
    *(f"{verb}.{slot}" for verb, slots in _SLOTTED.items() for slot in range(slots)),
)
_PLACES = {name: place for place, name in enumerate(ACTIONS)}


def actions(slots: Slots) -> dict[int, Option]:
    """Returns the legal options by action number. The default option is also action 0."""
    options = slots.ask.options
    found = {0: options[slots.ask.default]}
    spares = iter(range(_PLACES["other.0"], len(ACTIONS)))
    for rank, option in enumerate(options):
        place = _PLACES.get(_name(slots, option, rank))
        if place is None or place in found:
            place = next(spares, None)
        if place is not None:
            found[place] = option
    return found


def _name(slots: Slots, option: Option, rank: int) -> str:
    """Returns the option's name in `ACTIONS`, or a name not in it if the option has no action."""
    verb, what, target = option.verb, option.what, option.target
    match verb:
        case "coins":
            return f"coins.{'all' if option is slots.ask.options[-1] else option.count}"
        case "weapon" | "parry":
            return verb + _slot([weapon.id for weapon in slots.weapons], what)
        case "trick":
            return verb + _slot([trick.id for trick in slots.tricks], what)
        case "go" | "throw":
            return verb + _slot(slots.zones, what)
        case "skill":
            return f"skill.{rank}"
        case "guard" if target is None:
            return "guard.zone"
        case "talent":
            name = verb + _slot([power.source.id for power in slots.talents], what)
            side = slots.allies if target in slots.allies else slots.enemies
            return name if target is None else name + _slot(side, target)
    if verb in _SLOTTED:
        return verb + _slot(slots.allies if verb in _AT_ALLIES else slots.enemies, target)
    return f"{verb}.{what}" if what else verb


def _slot(among: Sequence[object], wanted: object) -> str:
    """Returns the suffix for the slot that holds `wanted`, such as ".2", or ".none"."""
    return f".{among.index(wanted)}" if wanted in among else ".none"
