"""A campaign's run between fights: its map, the rules in force, and what the heroes have."""

from typing import NamedTuple

from s3tui.engine.entries import Side
from s3tui.systems.s3.campaign.influence_text import describe_piece
from s3tui.systems.s3.campaign.influences import Kind
from s3tui.systems.s3.campaign.maps import ActMap
from s3tui.systems.s3.campaign.omens import Omens
from s3tui.systems.s3.campaign.route import CampaignActivity
from s3tui.systems.s3.campaign.spec import Reward
from s3tui.systems.s3.campaign.state import RunState
from s3tui.systems.s3.campaign.text import gain
from s3tui.ui.s3.description.fighters import Rule
from s3tui.ui.s3.description.vocabulary import ALARM_RULE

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
    if limit := route.scenario.base.alarm:
        rules.append(Rule(f"Alarm {state.alarm} of {limit}", ALARM_RULE))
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
    """A hero's talents, weapons, armor, kit and scars with what each does, and their matter."""
    fighter = route.company.sheet(state.story, who).fighter
    pieces: list[Reward] = [*fighter.talents, *fighter.weapons]
    if fighter.armor:
        pieces.append(fighter.armor)
    pieces += [item for item in fighter.items if item.id in state.story.party[who].kit]
    member = state.story.party[who]
    pieces += [route.company.scars[key].as_item() for key in member.scars]
    rules = [Rule(piece.name, describe_piece(piece)) for piece in pieces]
    voice = route.voices.get(member.voice)
    if voice and voice.matter:
        settled = voice.settled in state.story.flags
        rules.append(Rule(voice.name, "Settled." if settled else " ".join(voice.matter.split())))
    return rules
