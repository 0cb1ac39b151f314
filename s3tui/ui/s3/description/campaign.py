"""A campaign's run between fights: its map, the rules in force, and the rewards on offer."""

from typing import NamedTuple

from s3tui.engine.entries import Side
from s3tui.systems.s3.campaign import rewards
from s3tui.systems.s3.campaign.influence_text import describe_piece
from s3tui.systems.s3.campaign.influences import Keepsake, Kind
from s3tui.systems.s3.campaign.maps import ActMap
from s3tui.systems.s3.campaign.omens import Omens
from s3tui.systems.s3.campaign.route import CampaignActivity
from s3tui.systems.s3.campaign.spec import Reward
from s3tui.systems.s3.campaign.state import RunState
from s3tui.systems.s3.campaign.text import gain
from s3tui.systems.s3.gear import Weapon
from s3tui.systems.s3.gear_text import weapon_in_brief
from s3tui.ui.s3.description.fighters import Rule

Coordinates = tuple[int, int]
"""A place on an act's map, as the index of its leg and of its lane."""
_ALLEGIANCES = {"heroes": "with you", "foes": "against you"}


class MapPlace(NamedTuple):
    """What an act's map shows of one place."""

    kind: Kind
    gain: str
    """The kind of reward that a win at the place mostly offers."""
    danger: int
    onward: tuple[int, ...]
    """The lanes of the next leg that the place leads to."""
    name: str
    """The stop's name, or empty unless it is the boss or can be travelled to now."""


class WaitingRival(NamedTuple):
    """A rival who will come back at the act's boss."""

    name: str
    side: Side | None
    summary: str
    """The name, and which side they will take."""


class Ware(NamedTuple):
    """A reward on offer, or one of a market's goods."""

    name: str
    prize: str
    """The kind of reward: `talent`, `gear` or `keepsake`."""
    price: int | None
    """The price in Fortune, or None outside a market."""
    rule: str
    notes: list[str]
    """Who can take the ware, and the weapon that it should be compared with."""
    description: str


def describe_map(route: CampaignActivity, state: RunState) -> list[list[MapPlace]]:
    """The act's places, by leg and then by lane."""
    roads = route.roads(state)
    legs = []
    for leg, places in enumerate(route.map(state)):
        described = []
        for lane, drawn in enumerate(places):
            is_next = leg == len(state.path) and lane in roads
            place = roads[lane] if is_next else drawn
            stop = place.stop
            name = stop.name if is_next or stop.kind == "boss" else ""
            described.append(
                MapPlace(stop.kind, gain(route, place), stop.danger, place.onward, name)
            )
        legs.append(described)
    return legs


def reachable(legs: ActMap, start: list[Coordinates]) -> set[Coordinates]:
    """The places at `start`, and all that they lead on to."""
    found = list(start)
    for leg, lane in found:
        found += [(leg + 1, to) for to in legs[leg][lane].onward if (leg + 1, to) not in found]
    return set(found)


def waiting_rivals(route: CampaignActivity, state: RunState) -> list[WaitingRival]:
    """The rivals who will come back at this act's boss."""
    waiting = []
    for rival, comeback in route.comebacks(state):
        name = (comeback.fighter or rival).name
        allegiance = _ALLEGIANCES[comeback.side] if comeback.side else f"({comeback.name})"
        waiting.append(WaitingRival(name, comeback.side, f"{name} {allegiance}"))
    return waiting


def lasting_rules(route: CampaignActivity, state: RunState) -> list[Rule]:
    """The rules that last from stop to stop, and then what each rival will do at the boss."""
    in_force = route.in_force(state)
    rules = [Rule(one.name, describe_piece(one, in_force)) for one in route.standing(state)]
    for rival, comeback in route.comebacks(state):
        rules.append(Rule(f"{rival.name}, at the boss", describe_piece(comeback) or comeback.name))
    return rules


def omen_rules(omens: Omens, hexagram: int) -> list[Rule]:
    """What an omen does: its upper trigram to the foes, and then its lower one to the ground."""
    ground, foes = omens.influences(hexagram)
    return [
        Rule(trigram.name, describe_piece(trigram) or "no change") for trigram in (foes, ground)
    ]


def belongings(route: CampaignActivity, state: RunState, who: int) -> list[Rule]:
    """A hero's talents, weapons, armor and kit, with what each does."""
    fighter = route.company.sheet(state.story, who).fighter
    pieces: list[Reward] = [*fighter.talents, *fighter.weapons]
    if fighter.armor:
        pieces.append(fighter.armor)
    pieces += [item for item in fighter.items if item.id in state.story.party[who].kit]
    return [Rule(piece.name, describe_piece(piece)) for piece in pieces]


def describe_ware(route: CampaignActivity, state: RunState, key: str) -> Ware:
    """The reward with this ID, as it is offered to the company now."""
    reward = route.rewards[key]
    offered, held = _offered_and_held(route, state, reward)
    notes = []
    if not isinstance(reward, Keepsake):
        able = rewards.bearers(route, state.story, reward)
        everyone = len(able) == len(state.story.present) > 1
        names = "anyone" if everyone else ", ".join(route.cast[who][0] for who in able)
        notes.append(f"For {names or 'nobody now'}")
    if held:
        notes.append(f"Has {weapon_in_brief(held)}")
    price = rewards.price(route, state, key) if state.shopping else None
    prize = rewards.prize_of(reward)
    return Ware(reward.name, prize, price, describe_piece(offered), notes, reward.description)


def _offered_and_held(
    route: CampaignActivity, state: RunState, reward: Reward
) -> tuple[Reward, Weapon | None]:
    """The reward as it is shown, and the weapon that it would be measured against.

    A weapon with one taker goes to them unasked, so this is the place to compare it with
    their strongest of that skill. Both have the bonuses that the taker would give them.
    """
    story = state.story
    able = rewards.bearers(route, story, reward)
    if not isinstance(reward, Weapon) or len(able) != 1:
        return reward, None
    (taker,) = able
    now = route.company.sheet(story, taker)
    armed = route.company.sheet(rewards.give_reward(route, story, reward, taker), taker)
    offered = next(weapon for weapon in armed.weapons if weapon.id == reward.id)
    held = [weapon for weapon in now.weapons if weapon.skill == reward.skill]
    return offered, max(held, key=lambda weapon: weapon.damage, default=None)
