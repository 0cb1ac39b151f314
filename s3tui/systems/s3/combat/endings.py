"""How a fight ends, and what follows: a chase, and the fate of the beaten."""

from collections.abc import Iterable

from msgspec.structs import replace

from s3tui.engine.entries import Scenario
from s3tui.engine.stages import Ask, Log, Option, Outcome
from s3tui.systems.s3.body import Carried, Survivor, match_survivors
from s3tui.systems.s3.combat.escort import delivered
from s3tui.systems.s3.combat.events import Judged
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.goals import met_indexes
from s3tui.systems.s3.combat.objective import Objective
from s3tui.systems.s3.combat.state import FightState, Status, Transition
from s3tui.systems.s3.encounter import Encounter

SCORES = {
    "won": 1.0,
    "routed": 1.0,
    "held_out": 1.0,
    "escaped": 1.0,
    "captured": 1.0,
    "surrendered": 1.0,
    "reached": 1.0,
    "delivered": 1.0,
    "achieved": 1.0,
    "thwarted": 0.0,
    "both_down": 0.5,
    "round_limit": 0.5,
    "beaten": 0.0,
    "fled": 0.0,
    "ward_fell": 0.0,
    "slipped_away": 0.0,
    "too_late": 0.0,
    "retreated": 0.0,
}
"""The heroes' score for each ending."""
_FLIGHTS = {"routed": "foes", "slipped_away": "foes", "escaped": "heroes", "fled": "heroes"}
"""The side that ran away, for each ending that can lead to a chase."""
_AFTER_CHASE = "chase"


def end_fight(state: FightState, name: str) -> FightState:
    """Ends the fight with the named ending and its score."""
    return replace(state, ending=name, score=SCORES[name])


def end_if_over(field: Field, state: FightState) -> FightState | None:
    """Returns the state with its ending set if the fight is over, and otherwise None."""
    name = state.ending or _ending_name(field, state)
    return end_fight(state, name) if name else None


def end_if_over_after_round(field: Field, state: FightState) -> FightState | None:
    """Like `end_if_over`, but also checks captures and deadlines, which count as a round ends."""
    if over := end_if_over(field, state):
        return over
    if field.wanted:
        gripped = {hold.victim for hold in state.holds if hold.kind != "strangle"}
        if all(who in gripped or state.bodies[who].down for who in field.wanted):
            return end_fight(state, "captured")
    objective = field.ground(state).objective
    if state.round == objective.rounds:
        held = objective.kind in ("hold_out", "protect")
        return end_fight(state, "held_out" if held else "too_late")
    return end_fight(state, "round_limit") if state.round >= field.rules.round_limit else None


def _ending_name(field: Field, state: FightState) -> str:
    """Returns the name of the ending that the fight has reached, or "" if it goes on."""
    for ward in field.wards:
        if state.spots[ward].status != "up":
            return "ward_fell"
    if field.wards and delivered(field, state):
        return "delivered"
    if field.wanted:
        fates = _statuses(state, field.wanted)
        if fates & {"out", "fled"}:
            return "slipped_away"
        if fates <= {"down", "yielded"}:
            return "captured"
    standing = field.lineup(state).standing
    if standing["foes"] and len(standing["heroes"]) > len(field.wards):
        objective = field.ground(state).objective
        reached = objective.kind == "reach" and _reached(objective, state, standing["heroes"])
        return "reached" if reached else ""
    heroes = _statuses(state, set(field.sides["heroes"]).difference(field.wards))
    foes = _statuses(state, field.sides["foes"])
    if "up" in heroes:
        if "yielded" in foes and not field.wanted:
            return "surrendered"
        if field.wanted:
            return "captured"
        return "routed" if "fled" in foes else "won"
    if "fled" in heroes:
        return "escaped" if field.ground(state).objective.kind == "escape" else "fled"
    return "beaten" if "up" in foes else "both_down"


def _statuses(state: FightState, fighters: Iterable[int]) -> set[Status]:
    """Returns the statuses that the fighters have between them."""
    return {state.spots[who].status for who in fighters}


def _reached(objective: Objective, state: FightState, heroes: Iterable[int]) -> bool:
    """Whether the heroes who are still up have met a `reach` objective."""
    there = [state.spots[who].zone == objective.zone for who in heroes]
    return all(there) if objective.everyone else any(there)


def aftermath(field: Field, state: FightState, log: Log) -> Transition:
    """Gives `chase` if a pursuit follows, `judge` if a beaten foe awaits mercy, else `over`."""
    chase = field.scenario.chase
    quarry = getattr(chase, "quarry", None)
    if quarry and _FLIGHTS.get(state.ending) == quarry:
        runners = [
            (field.sheets[who].side, state.spots[who].status) for who in _runners(field, state)
        ]
        if (quarry, "fled") in runners and any(side != quarry for side, _ in runners):
            return "chase", state
    return "judge" if _unjudged(field, state) else "over", state


def enter_chase(field: Field, state: FightState) -> tuple[Scenario, Carried]:
    """Returns the chase that follows the fight, and the condition in which its runners start."""
    chase = field.scenario.chase
    assert isinstance(chase, Encounter)
    runners = _runners(field, state)
    for side, members in field.sides.items():
        fighters = [field.sheets[who].fighter for who in runners if who in members]
        chase = chase.starring(fighters, side)
    survivors = _survivors(field, state)
    return chase, tuple(replace(survivors[who], fate="") for who in runners)


def resume_from_chase(field: Field, state: FightState, outcome: Outcome, log: Log) -> Transition:
    """Takes the chase's score and injuries back into the fight. Gives `resume`."""
    runners = _runners(field, state)
    survivors = match_survivors([field.sheets[who] for who in runners], outcome.carried)
    for who, survivor in zip(runners, survivors, strict=True):
        if survivor:
            state = state.with_body(who, survivor.body).with_spot(who, status=survivor.fate or "up")
    rounds = state.round + outcome.rounds
    name = outcome.ending if outcome.ending in ("round_limit", "retreated") else _AFTER_CHASE
    return "resume", replace(state, ending=name, score=outcome.score, round=rounds)


def offer_mercy(field: Field, state: FightState) -> Ask:
    """Asks the heroes whether to spare or kill the next beaten foe."""
    who = _unjudged(field, state)[0]
    judge = (field.standing(state, "heroes") or field.sides["heroes"])[0]
    return Ask("mercy", "heroes", judge, (Option("spare", target=who), Option("kill", target=who)))


def take_mercy(field: Field, state: FightState, option: Option, log: Log) -> Transition:
    """Spares or kills the foe. Gives `judged`."""
    assert option.target is not None
    killed = option.verb == "kill"
    log.append(Judged(option.target, killed))
    return "judged", state.with_spot(option.target, status="killed" if killed else "spared")


def outcome(field: Field, state: FightState) -> Outcome:
    """Returns the finished fight's score, ending, last round, survivors and goals met."""
    carried = _survivors(field, state)[: field.billed]
    return Outcome(state.score, state.ending, state.round, carried, met_indexes(field, state))


def _unjudged(field: Field, state: FightState) -> list[int]:
    """Returns the beaten foes whom the heroes have yet to spare or kill."""
    quarry = getattr(field.scenario.chase, "quarry", None)
    ran = state.ending == "escaped" or (state.ending, quarry) == (_AFTER_CHASE, "heroes")
    if state.score < 1 or ran:
        return []
    return [
        who
        for who in field.sides["foes"]
        if field.sheets[who].role.mercy
        and (state.spots[who].status in ("down", "yielded") or _is_captive(state, who))
    ]


def _is_captive(state: FightState, who: int) -> bool:
    """Whether a foe who is still conscious was captured, in a hold or by a chase."""
    at_large = state.spots[who].status in ("up", "dragged")
    held = state.ending == "captured" and state.held(who) is not None
    return at_large and (held or state.ending == _AFTER_CHASE)


def _runners(field: Field, state: FightState) -> list[int]:
    """Returns the fighters in the chase: those who fled, and the enemies left to pursue them."""
    quarry = _FLIGHTS[state.ending]
    return [
        who
        for who, sheet in enumerate(field.sheets)
        if state.spots[who].status == ("fled" if sheet.side == quarry else "up")
        and not sheet.role.ward
        and who not in field.bystanders
        and who < field.billed
    ]


def _survivors(field: Field, state: FightState) -> Carried:
    """Returns each fighter's body and fate, to carry into whatever follows the fight."""
    fates = {"up": "", "waiting": "", "aside": "", "dragged": "out", "yielded": "spared"}
    fates["absent"] = ""
    for who, twin in field.twins.items():
        if state.spots[who].status == "absent" != state.spots[twin].status:  # they changed sides
            body = state.bodies[twin]
            state = state.with_body(who, body).with_spot(who, status="down" if body.down else "up")
    return tuple(
        Survivor(sheet.side, sheet.fighter.id, body, fates.get(spot.status, spot.status))
        for sheet, body, spot in zip(field.sheets, state.bodies, state.spots, strict=True)
    )
