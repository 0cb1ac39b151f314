"""Who acts next and what they will do: the announced turn, or else the gravest threat."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from s3tui.play.intents import Intent
from s3tui.systems.s3.combat.announced_text import plan_text
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import Announcement, FightState
from s3tui.systems.s3.combat.telegraph import Status, announcement_status, turn_order
from s3tui.systems.s3.phrases import the
from s3tui.ui.s3.description.fight import cast_names

_OUT_WEIGHT = 3
"""How many wounds a knockout counts as, when threats are ranked."""


class NextTurn(NamedTuple):
    """What a player is told of the enemy's coming turn."""

    heading: Literal["Next", "Now", "Maybe"]
    """`Next` is announced, `Now` is announced and under way, and `Maybe` is only possible."""
    wordings: tuple[str, ...]
    """What will happen, in full and then in fewer and fewer words."""
    later: tuple[str, ...] = ()
    """The order of the turns that follow, in full and then in fewer words."""
    actor: int | None = None
    """Who is held to the turn. None if it is only possible, or if it is stopped or spoiled."""
    target: int | None = None
    destination: str = ""
    """The zone that the actor will move to first, or the way that they will ride, if any."""


def describe_next_turn(
    field: Field, state: FightState, intents: Mapping[int, Intent], acting: int | None = None
) -> NextTurn | None:
    """Returns the announced turn, or else the gravest of the intents, or None without either.

    An announced turn has odds once `intents` has its actor. `acting` is whoever the player has
    chosen to act now.
    """
    if state.ending:
        return None
    if state.announced and (status := announcement_status(field, state)):
        turn = _announced(field, state, state.announced, status, intents)
        return turn._replace(later=_later_turns(field, state, acting))
    if not intents:
        return None
    return _warning(field, state, max(intents.values(), key=_gravity))


def _gravity(intent: Intent) -> tuple[float, bool]:
    """Returns a sort key that ranks intents by their harm, and then by having a target."""
    weighted = (
        chance * (_OUT_WEIGHT if word.endswith("out") else 1) for word, chance in intent.chances
    )
    return sum(weighted), intent.target is not None


def _shortener(field: Field, *fighters: int | None) -> Callable[[str], str]:
    """Returns a function that gives these fighters their short names in a text."""
    names = cast_names(field)

    def shorten(text: str) -> str:
        """Returns the text with the short names."""
        for who in fighters:
            if who is not None:
                text = text.replace(field.name(who), names.short(field.name(who)))
        return text

    return shorten


def _warning(field: Field, state: FightState, intent: Intent) -> NextTurn:
    """Words an intent as the possibility that it is."""
    name, deed = field.name(intent.actor), intent.deed[:1].lower() + intent.deed[1:]
    if deed.startswith("to "):  # a level move's label has no verb
        deed = f"go {deed}"
    odds = f": {intent.threat}" if intent.threat else ""
    in_place = full = f"{name} could {deed}{odds}."
    zone = field.zones(state).get(intent.place)
    if zone and intent.verb not in field.movement_verbs:
        full = f"{name} could move to {the(zone.name)} and {deed}{odds}."
    shorten = _shortener(field, intent.actor, intent.target)
    return NextTurn("Maybe", (full, shorten(full), shorten(in_place)))


def _announced(
    field: Field,
    state: FightState,
    plan: Announcement,
    status: Status,
    intents: Mapping[int, Intent],
) -> NextTurn:
    """Words the announced turn as things stand."""
    name, coming = field.name(plan.actor), plan.stage == "coming"
    heading: Literal["Next", "Now"] = "Next" if coming else "Now"
    shorten = _shortener(field, plan.actor, plan.action.target, status.target)
    if status.kind in ("stopped", "spoiled"):
        full = f"{name}'s turn is {status.kind}: {status.reason}. The foes get a weak turn."
        brief = shorten(f"{status.kind.title()}: {status.reason}. The foes get a weak turn.")
        return NextTurn(heading, (full, shorten(full), brief))

    if coming and state.bodies[plan.actor].stunned:
        full = f"{name} is stunned, and will lose the turn."
        return NextTurn(heading, (full, shorten(full)), (), plan.actor)

    intent = intents.get(plan.actor)
    # Teamwork harms nobody, so its odds would be those of something else, such as a wind-up.
    threatening = coming and plan.action.verb not in field.rules.teamwork
    odds = f": {intent.threat}" if threatening and intent and intent.threat else ""
    move = plan.move if plan.stage in ("coming", "moving") else None
    if status.kind == "drawn":
        odds = f", drawn by {field.name(status.target)}{odds}"
    full = f"{name} will {plan_text(field, move, plan.action)}{odds}."
    wordings = [full, shorten(full)]
    if move and plan.action.verb != "wait":
        action = plan_text(field, None, plan.action)
        wordings.append(shorten(f"{name} will move and {action}{odds}."))
    destination = move.what if move and move.verb in field.movement_verbs else ""
    target = move.target if move and status.target is None else status.target
    if target is not None and field.sheets[target].side == "foes":
        target = None  # help for a friend must not look like a blow
    return NextTurn(heading, tuple(wordings), (), plan.actor, target, destination)


def _later_turns(field: Field, state: FightState, acting: int | None) -> tuple[str, ...]:
    """Returns who acts after the announced turn, in full and then in fewer words."""
    order = turn_order(field, state)
    last_round = field.ground(state).objective.rounds or field.rules.round_limit
    next_round = "time is up" if state.round >= last_round else f"round {state.round + 1}"
    if not order:
        return (f"Then: {next_round}",)
    names = cast_names(field)
    (_, heroes), (_, foes), *rest = order
    if len(heroes) > len(order) // 2:  # one of them acts before the announced turn
        heroes = tuple(who for who in heroes if who != acting)
    waiting = [names.short(field.name(who)) for who in heroes]
    hero = " or ".join(waiting)
    foe = names.short(field.name(foes[0])) if len(foes) == 1 else "a foe"
    wordings = [f"Then: {hero}, {foe}…", f"Then: {hero}…"]
    if not rest:
        wordings.insert(0, f"Then: {hero}, {foe}, {next_round}")
    if len(waiting) > 1:
        wordings += [f"Then: {'/'.join(waiting)}…", f"Then: {waiting[0]} +{len(waiting) - 1}…"]
    return tuple(wordings)
