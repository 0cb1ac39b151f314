"""Living with wounds: first aid and scars after a fight, and sitting out the next one."""

from typing import NamedTuple

from msgspec.structs import replace

from s3tui.engine.stages import Ask, Log, Option
from s3tui.systems.s3.body import Wound
from s3tui.systems.s3.campaign.events import Benched, Scarred
from s3tui.systems.s3.campaign.growth import Scar
from s3tui.systems.s3.campaign.maps import dealer, shuffled
from s3tui.systems.s3.campaign.remarks import remark
from s3tui.systems.s3.campaign.rewards import LEAVE
from s3tui.systems.s3.campaign.route import CampaignActivity
from s3tui.systems.s3.campaign.state import RunState, Transition
from s3tui.systems.s3.declaration import throw_of
from s3tui.systems.s3.scenes import care, recovery
from s3tui.systems.s3.scenes.results import open_menu
from s3tui.systems.s3.scenes.state import StoryState
from s3tui.systems.s3.throws import Effort

MOST_SCARS = 2
"""The scars that one hero can have."""
FIGHT = Option("fight")
_HEAVY_WOUNDS_TO_SCAR = 2
_EVEN = 0.5


class FirstAid(NamedTuple):
    """A Medicine throw for one wound."""

    chance: float
    """The chance to patch or heal the wound, if the patient pays any shortfall in Breath."""
    unaided: float
    """The chance to do so for no Breath."""
    coins: int


def offer_care(route: CampaignActivity, state: RunState) -> Ask:
    """Asks which wound to treat. After a fight there is one throw, and a wound may scar."""
    ask = care.offer_wound(route.company, state.story)
    if not state.after_fight:
        return ask
    story = state.story
    throws: dict[tuple[int, Wound], Option] = {}
    if route.scenario.base.first_aid and not story.tended:
        for option in ask.options:
            if option.target is not None and _worth_first_aid(route, story, option):
                wound = care.wound_at(story, option.target, option.count)
                throws.setdefault((option.target, wound), option)
    scars = [
        Option("scar", scar.id, who) for who in story.present for scar in _scars(route, state, who)
    ]
    options = (*throws.values(), *scars, LEAVE)
    plain = ask.options[ask.default]
    return replace(
        ask, options=options, default=options.index(plain if plain in options else LEAVE)
    )


def first_aid(route: CampaignActivity, story: StoryState, option: Option) -> FirstAid:
    """Returns the throw that is likeliest to patch the wound, with the patient's Breath to help."""
    patient = option.target or 0
    wound, breath = care.wound_at(story, patient, option.count), story.party[patient].body.breath
    best = FirstAid(0.0, 0.0, 1)
    for who in story.present:
        sheet, body = route.company.sheet(story, who), story.party[who].body
        against = recovery.difficulty(wound, on_oneself=who == patient)
        for coins in range(1, sheet.pool("medicine") + 1):
            throw = throw_of(sheet, body, route.scenario.rules, "medicine", coins)
            chance = unaided = 0.0
            for (total, _), odds in Effort((throw,), who).odds():
                if recovery.treatment(total, against) != "botched" and total + breath >= against:
                    chance += odds
                    unaided += odds if total >= against else 0.0
            best = max(best, FirstAid(chance, unaided, coins))
    return best


def _worth_first_aid(route: CampaignActivity, story: StoryState, option: Option) -> bool:
    """Whether a throw has a fair chance to patch an injury, or a good one for a heavy wound."""
    kind = care.wound_at(story, option.target or 0, option.count).kind
    if kind == "light":
        return False
    throw = first_aid(route, story, option)
    return throw.unaided > _EVEN if kind == "heavy" else throw.chance >= _EVEN


def _scars(route: CampaignActivity, state: RunState, who: int) -> list[Scar]:
    """Returns a scar for each kind of bad wound that the hero has, if they can take another."""
    member = state.story.party[who]
    if len(member.scars) >= MOST_SCARS or not route.scenario.scars:
        return []
    deck = shuffled(route.scenario.scars, dealer(state.lots, "scars", who))
    by_kind: dict[str, Scar] = {}
    for scar in deck:
        closed = closed_by(scar, state.story, who)
        if closed and scar.id not in member.scars:
            by_kind.setdefault(closed[0].kind, scar)
    return list(by_kind.values())


def closed_by(scar: Scar, story: StoryState, who: int) -> list[Wound]:
    """Returns the hero's wounds that would close into the scar, which are all of one kind."""
    for kind in scar.after:
        wounds = [wound for wound in story.party[who].body.wounds or () if wound.kind == kind]
        if len(wounds) >= (_HEAVY_WOUNDS_TO_SCAR if kind == "heavy" else 1):
            return wounds
    return []


def take_care(route: CampaignActivity, state: RunState, option: Option, log: Log) -> Transition:
    """Lets a wound scar (`tend`), or does as an adventure does (`attempt` or `move_on`)."""
    company, story, who = route.company, state.story, option.target
    if option.verb != "scar" or who is None:
        trigger, story = care.take_wound(company, story, option, log)
        return trigger, replace(state, story=story)
    member, closed = story.party[who], closed_by(company.scars[option.what], story, who)
    story = story.with_member(who, scars=(*member.scars, option.what))
    left = [wound for wound in member.body.wounds or () if wound not in closed]
    body = recovery.rebuild_body(company.sheet(story, who), member.body, left)
    log.append(Scarred(who, option.what))
    state = remark(route, replace(state, story=story.with_member(who, body=body)), "scar", log, who)
    trigger, story = open_menu("tend", state.story, log)
    return trigger, replace(state, story=story)


def is_unarmed(route: CampaignActivity, story: StoryState, who: int) -> bool:
    """Whether the hero's injuries leave them no weapon of their own to use."""
    sheet, body = route.company.sheet(story, who), story.party[who].body
    weapons = sheet.handless if body.arms == 2 else sheet.weapons
    return not any(weapon.range == "close" or not body.blind for weapon in weapons)


def is_maimed(route: CampaignActivity, story: StoryState, who: int) -> bool:
    """Whether the hero is hurt badly enough to sit out a fight."""
    sheet, body = route.company.sheet(story, who), story.party[who].body
    crippled = body.arms == 2 or body.legs == 2 or body.blind
    return crippled or 3 * body.fortitude <= sheet.fortitude


def offer_muster(route: CampaignActivity, state: RunState) -> Ask:
    """Asks whether a maimed hero sits out the fight. By default one with no weapon does."""
    story, scenario = state.story, route.stop(state).scenario
    fighting = [who for who in story.present if who not in state.benched]
    may_sit_out = route.scenario.base.helper and scenario and scenario.kind != "chase"
    if not may_sit_out or len(fighting) < 2:
        return Ask("muster", "heroes", 0, (FIGHT,))
    maimed = [who for who in fighting if is_maimed(route, story, who)]
    options = (FIGHT, *(Option("bench", target=who) for who in maimed))
    unarmed = [place for place, who in enumerate(maimed, 1) if is_unarmed(route, story, who)]
    return Ask("muster", "heroes", 0, options, unarmed[0] if unarmed else 0)


def take_muster(route: CampaignActivity, state: RunState, option: Option, log: Log) -> Transition:
    """Has a hero sit out (`muster`), or begins the encounter (`fight`)."""
    if option.target is None:
        return "fight", state
    log.append(Benched(option.target))
    state = replace(state, benched=(*state.benched, option.target))
    return "muster", remark(route, state, "bench", log, option.target)
