"""Why something that a player would expect is not on offer."""

from collections.abc import Iterator

from s3tui.engine.stages import Ask
from s3tui.engine.text import counted
from s3tui.systems.s3.body import severity
from s3tui.systems.s3.combat.declaring import answering, declarer, tricks_for
from s3tui.systems.s3.combat.field import UNSEEN, Field
from s3tui.systems.s3.combat.reach import reaching
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.verbs import CONTESTS
from s3tui.systems.s3.declaration import stunt_obstacle
from s3tui.systems.s3.effects import Moment

_CHOSEN_IN_A_TURN: tuple[Moment, ...] = ("move", "action", "attack", "hit")


def unavailable(field: Field, state: FightState, ask: Ask) -> Iterator[str]:
    """Yields a sentence for each reason that an expected option is missing from the decision."""
    who = ask.actor
    if ask.kind == "effect":
        yield from _effects(field, state, ask)
    elif who == state.actor and ask.kind not in ("press", "mercy"):
        yield from _turn(field, state, who)
    elif state.contest and state.spots[state.acting].hidden and state.contest.purpose == "attack":
        yield "An attack from hiding can only be dodged."
    if ask.kind == "coins":
        tricks = tricks_for(field, state, who)
        yield from stunt_obstacle(declarer(state), tricks, state.bodies[who], field.rules)


def _turn(field: Field, state: FightState, who: int) -> Iterator[str]:
    """Yields what limits the actor's moves, targets and weapons."""
    body, spot, sheet = state.bodies[who], state.spots[who], field.sheets[who]
    contest = state.contest
    if contest and (answering(contest) or not CONTESTS[contest.purpose].armed):
        return
    if hold := state.held(who):
        yield f"Held by {field.sheets[hold.holder].name}: no moving, no other target."
        return
    if body.blind:
        yield "Blind: only close attacks, on someone felt or heard."
        return
    if body.arms:
        yield (
            "Two injured arms: no weapons, pins or chokes."
            if body.arms > 1
            else "Injured arm: no weapon bonuses."
        )
    if field.mounted and not field.drives(state, who):
        yield (
            "Wrecked: board a mount, or be out." if spot.stranded else "A passenger cannot steer."
        )
    for power in field.powers.of_moments(state, who, _CHOSEN_IN_A_TURN) if field.mounted else ():
        if power.chosen and power.effect.needs_footing:
            yield f"{power.source.name} does nothing in a mounted fight."
    enemies = field.enemies(state, who)
    if hidden := [enemy for enemy in enemies if state.spots[enemy].hidden]:
        yield f"{field.sheets[hidden[0]].name} is hidden, and must be found first."
    beyond = [e for e in enemies if e not in hidden and not reaching(field, state, who, e)]
    if beyond:
        unseen = field.gap(state, who, beyond[0]) == UNSEEN
        if len(beyond) > 1:
            whom = f"{counted(len(beyond), 'enemy', 'enemies')} are"
        else:
            whom = f"{field.sheets[beyond[0]].name} is"
        yield f"{whom} out of {'sight' if unseen else 'reach'}."
    if sheet.distracts and spot.distracted and not spot.hidden:
        yield "Hiding again needs a new distraction."


def _effects(field: Field, state: FightState, ask: Ask) -> Iterator[str]:
    """Yields why the current hit cannot be an injury or a throw."""
    opening = state.opened
    weapon = field.arsenal(state, ask.actor)[opening.weapon]
    result = severity(opening.blow, state.bodies[opening.target].fortitude)
    if field.rules.injuries and result in ("scratch", "light"):
        yield "An injury needs a blow that would be a heavy wound."
    if field.rules.grapples and not weapon.allows("throw"):
        yield f"{weapon.name} cannot throw an enemy."
