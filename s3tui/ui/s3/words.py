"""S3's fighters, goals and throws in bare words, for the app and for plain play."""

from s3tui.engine.entries import Side
from s3tui.engine.text import counted
from s3tui.systems.s3.body import Body
from s3tui.systems.s3.combat.counters import stacked_name
from s3tui.systems.s3.combat.effect_text import owner_on, said
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.goal_progress import progress
from s3tui.systems.s3.combat.goal_text import goal_text
from s3tui.systems.s3.combat.ground import Ground
from s3tui.systems.s3.combat.objective import WARDING
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.verbs.walking import CLIMB_PER_STORY
from s3tui.systems.s3.phrases import mid_sentence, the

_HOLDS = {
    "pin": ("pinning", "pinned"),
    "strangle": ("choking", "choked"),
    "drag": ("dragging", "dragged"),
}
_STANCES = {"guard": "guarding", "assist": "assisting", "ready": "ready"}
_APART = {"aside": "bystander", "yielded": "surrendered"}
ON_GROUND = ("up", *_APART)
WARNING = "⚠ "


def ailments(body: Body) -> list[str]:
    """A word or two for each of the body's ailments, such as "stunned" or "hurt arm"."""
    burning = {"": "", "fire": "burning"}.get(body.burning, f"{body.burning} burn")
    found = [
        "both arms hurt" if body.arms == 2 else "",
        "both legs hurt" if body.legs == 2 else "",
        burning,
        "stunned" if body.stunned else "",
        "poisoned" if body.doses else "",
        "blind" if body.blind else "",
        "deaf" if body.deaf else "",
        "hurt arm" if body.arms == 1 else "",
        "hurt leg" if body.legs == 1 else "",
    ]
    return [word for word in found if word]


def conditions(field: Field, state: FightState, who: int) -> list[str]:
    """Labels for the fighter's wind-ups, holds, ailments and traits, the most pressing first."""
    spot, role = state.spots[who], field.sheets[who].role
    if spot.status in _APART:
        return [_APART[spot.status], *ailments(state.bodies[who])]
    traits = [
        (field.powers.traits[mark.id], with_rounds(stacked_name(field, mark), mark.rounds))
        for mark in spot.traits
    ]
    found = [WARNING + label for trait, label in traits if trait.threat]
    if hold := state.held(who):
        found.append(f"{_HOLDS[hold.kind][1]} by {field.name(hold.holder)}")
    if hold := state.holding(who):
        found.append(f"{_HOLDS[hold.kind][0]} {field.name(hold.victim)}")
    if spot.stranded:
        found.append("wrecked")
    if spot.hidden:
        found.append("hidden")
    found += ailments(state.bodies[who])
    if (stance := spot.stance) and stance.kind in _STANCES:
        found.append(f"{_STANCES[stance.kind]} {field.name(stance.ally)}".strip())
    for mark in spot.dropped:
        found.append(
            with_rounds(f"no {mid_sentence(field.weapon(who, mark.id).name)}", mark.rounds)
        )
    innate = innate_traits(field, state, who)
    found += [label for trait, label in traits if not (trait.threat or trait.name in innate)]
    if role.ward:
        found.append("ward")
    if role.wanted:
        found.append("wanted")
    return found


def innate_traits(field: Field, state: FightState, who: int) -> list[str]:
    """The names of the traits that the fighter came with and still has, but for counters."""
    role, spot = field.sheets[who].role, state.spots[who]
    traits = [trait for trait in (*role.fighter.traits, *role.traits) if trait.most == 1]
    return [trait.name for trait in traits if spot.has(trait.id) and not trait.threat]


def threat_text(field: Field, state: FightState, who: int) -> str:
    """What the fighter's wind-ups will do when they run out."""
    traits = (field.powers.traits[mark.id] for mark in state.spots[who].traits)
    effects = (effect for trait in traits if trait.threat for effect in trait.effects)
    owner = owner_on(field.sheets[who].side)
    deeds = [
        said(effect.do, "ends", owner, field.rule_names)
        for effect in effects
        if effect.when == "ends"
    ]
    return f"then: {'; '.join(deeds)}" if deeds else ""


def with_rounds(name: str, rounds: int) -> str:
    """Returns the name, followed by the number of rounds in brackets unless that is 0."""
    return f"{name} ({rounds})" if rounds else name


def goal(field: Field, state: FightState | None = None) -> str:
    """The heroes' objective in words: as it is in `state`, or else as the fight begins."""
    objective = field.ground(state).objective if state else field.scenario.objective
    wards = ", ".join(field.sheets[who].name for who in field.wards)
    wanted = ", ".join(field.sheets[who].name for who in field.wanted)
    place = next((the(z.name) for z in field.scenario.zones if z.id == objective.zone), "")
    aim = {
        "defeat": "Defeat every foe",
        "hold_out": "Hold out",
        "escape": "Escape by an exit",
        "protect": f"Protect {wards}",
        "escort": f"Bring {wards} to {place}",
        "capture": f"Capture {wanted}",
        "reach": f"Get everyone to {place}" if objective.everyone else f"Reach {place}",
    }[objective.kind]
    lasting = objective.kind in ("hold_out", "protect")
    if objective.rounds and objective is not field.scenario.objective:
        aim += f" {'through' if lasting else 'by'} round {objective.rounds}"
    elif objective.rounds:
        aim += f" {'for' if lasting else 'within'} {counted(objective.rounds, 'round')}"
    # A ward's fall loses the fight, whatever the objective.
    return f"{aim}, and protect {wards}" if wards and objective.kind not in WARDING else aim


def bonuses(field: Field, state: FightState | None = None) -> list[str]:
    """The fight's optional goals in full, each with how it stands if there is a `state`."""
    goals = field.scenario.goals
    if state is None:
        return [goal_text(field, each) for each in goals]
    return [f"{goal_text(field, each)}, {progress(field, state, each)}" for each in goals]


def goal_heading(viewer: Side) -> str:
    """The heading of a fight's `goal`, which is always the heroes' to reach."""
    return "Goal" if viewer == "heroes" else "Heroes' goal"


def climb_label(rise: int) -> str:
    """The label of a link that rises or falls by this many stories, with the successes needed."""
    return f"climb {CLIMB_PER_STORY * abs(rise)}"


def link_restriction(ground: Ground, here: str, there: str) -> str:
    """A suffix for a link that is one-way or closed. It is empty if the link is open both ways."""
    out, back = there in ground.ways[here], here in ground.ways[there]
    if out:
        return "" if back else " (no way back)"
    return " (way in only)" if back else " (closed)"
