"""Finds the words of S3 that a decision brings up, so that each can be explained when first met."""

from collections.abc import Iterator

from s3tui.engine.teaching import Term
from s3tui.systems.s3.campaign.influences import Keepsake
from s3tui.systems.s3.campaign.route import CampaignActivity
from s3tui.systems.s3.campaign.state import RunState
from s3tui.systems.s3.chase.course import ChaseCourse
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.gear import Talent
from s3tui.ui.draft import Draft, DraftStep
from s3tui.ui.s3.description.vocabulary import CAMPAIGN_TERMS, CHASE_TERMS, FIGHT_TERMS
from s3tui.ui.s3.description.zones import features_of

_TERMS = {term.name: term for term in (*FIGHT_TERMS, *CHASE_TERMS, *CAMPAIGN_TERMS)}
_RARE_VERBS = {
    "press": "Press",
    "block": "Block",
    "injure": "Injury",
    "pin": "Pinned",
    "strangle": "Choked",
    "drag": "Dragged",
    "parry": "Parry",
    "dodge": "Dodge",
}
"""The word for each option that belongs to one kind of decision, and may not come again soon."""
_USUAL_VERBS = {
    "talent": "Talent",
    "trick": "Stunt",
    "coins": "Wager",
    "guard": "Guarding",
    "assist": "Assisting",
    "ready": "Ready",
    "hide": "Hiding",
    "board": "Board",
}
"""The word for each option that most turns offer, and that can wait for a quiet one."""
_DECISIONS = {
    "road": "Omen",
    "market": "Fortune",
    "parley": "Parley",
    "price": "Price",
    "care": "Patched",
    "downtime": "Downtime",
}
_HOLDS = {"pin": "Pinned", "strangle": "Choked", "drag": "Dragged"}


def words_met(draft: Draft) -> Iterator[Term]:
    """Yields the terms that bear on the draft, the most pressing first. Some may come twice."""
    return (_TERMS[name] for name in _names(draft))


def _names(draft: Draft) -> Iterator[str]:
    """Yields the names of the terms for `words_met`."""
    activity, state = draft.start.activity, draft.start.state
    verbs = {option.verb for step in draft.steps for option in step.ask.options}
    kinds = [step.ask.kind for step in draft.steps]
    yield from (name for verb, name in _RARE_VERBS.items() if verb in verbs)
    if isinstance(activity, CampaignActivity):
        yield from _in_campaign(activity, state, draft.steps[0])
    yield from (_DECISIONS[kind] for kind in kinds if kind in _DECISIONS)
    if isinstance(activity, ChaseCourse):
        yield "Lead"
        if activity.stretch(state.round).ways:
            yield "Way"
    if isinstance(activity, Field):
        yield from _threats(activity, state)
    yield from (name for verb, name in _USUAL_VERBS.items() if verb in verbs)
    if verbs & {"talent", "trick"}:
        yield "Breath"
    if isinstance(activity, Field):
        yield from _surroundings(activity, state)
    if "road" in kinds:
        yield from ("Risk", "Fortune")


def _in_campaign(route: CampaignActivity, state: RunState, step: DraftStep) -> Iterator[str]:
    """Yields the kinds of reward on offer, and on the map, whether a rival waits."""
    if step.ask.kind in ("reward", "market"):
        wares = [route.rewards[key] for key in state.wares]
        if any(isinstance(ware, Keepsake) for ware in wares):
            yield "Keepsake"
        if any(isinstance(ware, Talent) for ware in wares):
            yield "Talent"
        yield "Fortune"
    if step.ask.kind == "road" and any(route.comebacks(state)):
        yield "Rival"


def _present(state: FightState) -> list[int]:
    """Returns the fighters of both sides who are standing."""
    return [who for who, spot in enumerate(state.spots) if spot.status == "up"]


def _threats(field: Field, state: FightState) -> Iterator[str]:
    """Yields what a player must understand at once: what is coming, and what ails anybody."""
    present = _present(state)
    if state.announced:
        yield "Next"
    if any(field.powers.traits[m.id].threat for who in present for m in state.spots[who].traits):
        yield "Wind-up"
    yield from (_HOLDS[hold.kind] for hold in state.holds)
    for who in present:
        body, spot, role = state.bodies[who], state.spots[who], field.sheets[who].role
        conditions = {
            "Ward": role.ward,
            "Wanted": role.wanted,
            "Burning": body.burning,
            "Stunned": body.stunned,
            "Poisoned": body.doses,
            "Blind": body.blind,
            "Deaf": body.deaf,
            "Hurt arm": body.arms,
            "Hurt leg": body.legs,
            "Hidden": spot.hidden,
            "Wrecked": spot.stranded,
            "Alongside": spot.mount is not None,
        }
        yield from (name for name, holds in conditions.items() if holds)


def _surroundings(field: Field, state: FightState) -> Iterator[str]:
    """Yields the standing facts of a fight: its figures, and the features of its ground."""
    present = _present(state)
    yield from ("Blow", "Knockout")
    if any(state.bodies[who].adrenaline for who in present):
        yield from ("Wound", "Adrenaline")
    if any(field.sheets[who].protection() for who in present):
        yield "Armor"
    if any(state.spots[who].traits for who in present):
        yield "Trait"
    if len(field.standing(state, "heroes")) > 1:
        yield "Round"
    for zone in field.zones(state).values():
        yield from (feature.kind.capitalize() for feature in features_of(zone))
