"""A stop's fight or chase: putting the company in it, under the run's influences."""

from collections.abc import Sequence

from msgspec.structs import replace

from s3tui.engine.entries import MOST_POOL, Scenario
from s3tui.systems.s3.body import Carried
from s3tui.systems.s3.campaign.base import DEFEAT_ALARM, RETREAT_ALARM
from s3tui.systems.s3.campaign.company import equip
from s3tui.systems.s3.campaign.influences import Influence, Keepsake, first_strike, total
from s3tui.systems.s3.campaign.route import CampaignActivity
from s3tui.systems.s3.campaign.state import RunState
from s3tui.systems.s3.chase.spec import Pursuit
from s3tui.systems.s3.combat.reserves import Summoned
from s3tui.systems.s3.combat.spec import Skirmish, Zone
from s3tui.systems.s3.effects import Trait
from s3tui.systems.s3.encounter import Encounter
from s3tui.systems.s3.fighters import Fighter, Role, adjust_fighter, unique
from s3tui.systems.s3.scenes.state import StoryState
from s3tui.systems.s3.scenes.travel import survivors


def without_benched(state: RunState) -> StoryState:
    """Returns the story with the heroes who sit out the fight marked as away."""
    story = state.story
    for who in state.benched:
        story = story.with_member(who, away=True)
    return story


def enter(route: CampaignActivity, state: RunState) -> tuple[Scenario, Carried]:
    """The stop's scenario with the company, rivals and influences, and the bodies carried in."""
    stop, story, influences = route.stop(state), without_benched(state), route.influences(state)
    scenario = stop.scenario
    assert isinstance(scenario, Encounter)
    party = [route.company.sheet(story, who).fighter for who in story.present]
    # The sheets already have the keepsakes that hold everywhere.
    passing = [one for one in influences if one.only or not isinstance(one, Keepsake)]
    for influence in passing:
        if influence.arms_heroes:
            party = [equip(hero, influence.perk()) for hero in party]
    for who in story.present:
        body = story.party[who].body
        roused = replace(body, adrenaline=body.adrenaline + total(passing, "adrenaline"))
        story = story.with_member(who, body=roused)
    foes, act = list(scenario.foes), route.scenario.acts[state.act]
    hardships = [act.figures(), *(one for one in act.influences if one in influences)]
    for rival, back in route.comebacks(state) if stop.kind == "boss" else ():
        fighter = back.fighter or rival.fighter
        fighter = replace(fighter, traits=unique((*fighter.traits, *back.traits)))
        if back.side == "heroes":
            # Each ally gives the foes a turn, so one who had not kept up would be no help.
            party.append(adjust_fighter(fighter, *_foe_bonuses(hardships)))
        elif back.side:
            foes.append(Role(fighter=fighter, zone=foes[-1].zone, mount=foes[-1].mount, mercy=True))
    scenario = replace(scenario, foes=tuple(foes))
    if route.scenario.base.retreat is not None and stop.kind != "boss":
        scenario = _with_retreat(route, state, scenario)
    return _apply_influences(scenario, party, influences), survivors(route.company, story)


def _apply_influences(
    scenario: Encounter, party: list[Fighter], influences: list[Influence]
) -> Encounter:
    """The scenario and any that it leads into, with the company in it and under the influences."""
    scenario = scenario.starring(party)
    sequel = "fight" if isinstance(scenario, Pursuit) else "chase"
    if isinstance(inner := getattr(scenario, sequel), Encounter):
        scenario = replace(scenario, **{sequel: _apply_influences(inner, party, influences)})
    if isinstance(scenario, Pursuit):
        steps = total(influences, "lead") * (1 if scenario.quarry == "heroes" else -1)
        return replace(scenario, lead=max(1, min(scenario.gone - 1, scenario.lead + steps)))
    assert isinstance(scenario, Skirmish)
    events = (
        replace(twist, foes=tuple(_influence_foe(role, influences, False) for role in twist.foes))
        for twist in scenario.events
    )
    deciding = first_strike(influences)
    return replace(
        scenario,
        foes=tuple(
            _influence_foe(role, influences, not index) for index, role in enumerate(scenario.foes)
        ),
        summoned=_influence_summoned(scenario.summoned, influences),
        zones=tuple(_influence_zone(zone, influences) for zone in scenario.zones),
        events=(*events, *(twist for influence in influences for twist in influence.events)),
        first=deciding.first if deciding and deciding.first else scenario.first,
    )


def _foe_bonuses(influences: Sequence[Influence]) -> tuple[int, int]:
    """What the influences add to the foes' pools, and to their Fortitude."""
    return total(influences, "foe_skill"), total(influences, "foe_fortitude")


def _influence_foe(role: Role, influences: Sequence[Influence], leads: bool) -> Role:
    """A foe's role with the influences' bonuses and traits. `leads` adds a leader's."""
    traits: list[Trait] = []
    for influence in influences:
        traits += influence.foes
        if leads:
            traits += influence.leader
    fighter = adjust_fighter(role.fighter, *_foe_bonuses(influences))
    return replace(role, fighter=fighter, traits=_merged(role.traits, traits))


def _influence_summoned(own: Summoned, influences: Sequence[Influence]) -> Summoned:
    """What a fight adds to summoned foes, with the influences' bonuses and traits."""
    skill, fortitude = _foe_bonuses(influences)
    traits = _merged(own.traits, [trait for influence in influences for trait in influence.foes])
    return Summoned(skill=own.skill + skill, fortitude=own.fortitude + fortitude, traits=traits)


def _merged(own: Sequence[Trait], added: Sequence[Trait]) -> tuple[Trait, ...]:
    """A foe's traits, and then those of `added` that it does not have."""
    # Only equal traits are merged. A different one with the same ID must not displace the foe's.
    kept = list(own)
    for trait in added:
        if trait not in kept:
            kept.append(trait)
    return tuple(kept)


def _influence_zone(zone: Zone, influences: Sequence[Influence]) -> Zone:
    """A zone with the influences' cover, water, distraction and effects."""
    return replace(
        zone,
        cover=max(0, min(MOST_POOL, zone.cover + total(influences, "cover"))),
        water=zone.water or (not zone.height and any(one.water for one in influences)),
        distraction=zone.distraction or any(one.distraction for one in influences),
        effects=(*zone.effects, *(effect for one in influences for effect in one.ground)),
    )


def _with_retreat(route: CampaignActivity, state: RunState, scenario: Encounter) -> Encounter:
    """The scenario and any that it leads into, with the campaign's retreat on offer."""
    base = route.scenario.base
    sequel = "fight" if isinstance(scenario, Pursuit) else "chase"
    if isinstance(inner := getattr(scenario, sequel), Encounter):
        scenario = replace(scenario, **{sequel: _with_retreat(route, state, inner)})
    price = f"{base.retreat} Fortune" if base.retreat else "the reward"
    if route.is_caught(replace(state, alarm=state.alarm + RETREAT_ALARM)):
        price = "the run, since the alarm would reach its limit"
    elif base.alarm:
        price += f" and {RETREAT_ALARM} alarm, where a defeat adds {DEFEAT_ALARM}"
    return replace(scenario, rules=replace(scenario.rules, retreat=True), retreat_price=price)
