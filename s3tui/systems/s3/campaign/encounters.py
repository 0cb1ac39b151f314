"""A stop's fight or chase: applying the run's influences to it, and its result to the run."""

from collections.abc import Sequence

from msgspec.structs import replace

from s3tui.engine.entries import MOST_POOL, Scenario
from s3tui.engine.stages import Log, Outcome
from s3tui.systems.s3.body import Carried
from s3tui.systems.s3.campaign.company import equip
from s3tui.systems.s3.campaign.events import EncounterEnded, WoundClosed
from s3tui.systems.s3.campaign.influences import Influence, Keepsake, first_strike, total
from s3tui.systems.s3.campaign.route import CampaignActivity
from s3tui.systems.s3.campaign.state import RunState, Transition
from s3tui.systems.s3.chase.spec import Pursuit
from s3tui.systems.s3.combat.spec import Skirmish, Zone
from s3tui.systems.s3.effects import Trait
from s3tui.systems.s3.encounter import Encounter
from s3tui.systems.s3.fighters import Fighter, Role, adjust_fighter, unique
from s3tui.systems.s3.scenes import recovery
from s3tui.systems.s3.scenes.events import Recounted
from s3tui.systems.s3.scenes.results import apply_result, relate
from s3tui.systems.s3.scenes.script import Result
from s3tui.systems.s3.scenes.state import StoryState
from s3tui.systems.s3.scenes.travel import after_clash, survivors


def enter(route: CampaignActivity, state: RunState) -> tuple[Scenario, Carried]:
    """The stop's scenario with the company, rivals and influences, and the bodies carried in."""
    stop, story, influences = route.stop(state), state.story, route.influences(state)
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
    hardships = [one for one in act.influences if one in influences]
    for rival, back in route.comebacks(state) if stop.kind == "boss" else ():
        fighter = back.fighter or rival.fighter
        fighter = replace(fighter, traits=unique((*fighter.traits, *back.traits)))
        if back.side == "heroes":
            # Each ally gives the foes a turn, so one who had not kept up would be no help.
            party.append(adjust_fighter(fighter, *_foe_bonuses(hardships)))
        elif back.side:
            foes.append(Role(fighter=fighter, zone=foes[-1].zone, mount=foes[-1].mount, mercy=True))
    scenario = replace(scenario, foes=tuple(foes))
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
    # Only equal traits are merged. A different one with the same ID must not displace the foe's.
    kept = list(role.traits)
    for trait in traits:
        if trait not in kept:
            kept.append(trait)
    return replace(role, fighter=fighter, traits=tuple(kept))


def _influence_zone(zone: Zone, influences: Sequence[Influence]) -> Zone:
    """A zone with the influences' cover, water, distraction and effects."""
    return replace(
        zone,
        cover=max(0, min(MOST_POOL, zone.cover + total(influences, "cover"))),
        water=zone.water or (not zone.height and any(one.water for one in influences)),
        distraction=zone.distraction or any(one.distraction for one in influences),
        effects=(*zone.effects, *(effect for one in influences for effect in one.ground)),
    )


def leave(route: CampaignActivity, state: RunState, outcome: Outcome, log: Log) -> Transition:
    """Applies an encounter's outcome to the run. Gives `fall` if a boss won, or else `move_on`."""
    stop, company, won = route.stop(state), route.company, outcome.score > 0.5
    influences = route.influences(state)
    if stop.kind == "boss":
        came = {rival.id for rival, _ in route.comebacks(state)}
        state = replace(state, returned=state.returned | came, fallen=not won)
    log.append(EncounterEnded(stop.id, won, outcome.rounds))
    story = after_clash(company, state.story, outcome, log)
    loose = {s.fighter for s in outcome.carried if s.side == "foes" and s.fate in ("fled", "out")}
    for rival in route.scenario.rivals:
        if rival.fighter.id in loose:
            log.append(Recounted(f"{rival.name} gets away, and will not forget this."))
            story = relate(story, rival.id, "enemy", log)
    story = apply_result(company, story, stop.sequel(won), log)
    if state.fallen:
        return "fall", replace(state, story=story)
    change = max(0, total(influences, "spoils")) if won else -max(0, total(influences, "forfeit"))
    story = apply_result(company, story, Result(fortune=change), log)
    if won:
        for _ in range(total(influences, "mending")):
            story = _close_worst_wound(route, story, log)
    retries = state.retries
    if "fight" in stop.scenes_after(won):
        retries += 1
    return "move_on", replace(state, story=story, retries=retries)


def _close_worst_wound(route: CampaignActivity, story: StoryState, log: Log) -> StoryState:
    """Heals the worst open wound of the wounded hero with the least Fortitude."""
    hurt = [who for who in story.present if recovery.untreated(story.party[who].body)]
    if not hurt:
        return story
    who = min(hurt, key=lambda who: story.party[who].body.fortitude)
    body = story.party[who].body
    wounds = body.wounds or ()
    worst = max(recovery.untreated(body), key=lambda index: wounds[index].toll or 3)
    log.append(WoundClosed(who))
    healed = recovery.apply_treatment(route.company.sheet(story, who), body, worst, "healed")
    return story.with_member(who, body=healed)
