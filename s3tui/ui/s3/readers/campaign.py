"""A campaign's run in sentences."""

from collections.abc import Iterable
from typing import cast

from s3tui.engine.stages import Option
from s3tui.engine.teaching import Term
from s3tui.play.position import Position
from s3tui.systems.s3.campaign.influence_text import KIND_NAMES
from s3tui.systems.s3.campaign.route import CampaignActivity
from s3tui.systems.s3.campaign.state import RunState
from s3tui.systems.s3.campaign.text import LANES, RISKS, heading
from s3tui.ui.reader import Reader, sentence
from s3tui.ui.s3.description.campaign import (
    MapPlace,
    belongings,
    describe_map,
    lasting_rules,
    omen_rules,
    reachable,
    waiting_rivals,
)
from s3tui.ui.s3.description.fighters import Rule
from s3tui.ui.s3.description.party import describe_member
from s3tui.ui.s3.description.vocabulary import CAMPAIGN_TERMS
from s3tui.ui.s3.description.wares import describe_ware
from s3tui.ui.s3.readers import story
from s3tui.ui.s3.readers.fighters import rule_lines


class CampaignReader(Reader):
    """Reads the company, the map, the rules in force and the wares, between a run's fights."""

    def __init__(self, position: Position) -> None:
        super().__init__(position)
        self.route = cast(CampaignActivity, position.activity)
        self.state: RunState = position.state

    def terms(self) -> Iterable[Term]:
        """Returns the words of S3 that apply outside a fight."""
        return CAMPAIGN_TERMS

    def summary(self) -> list[str]:
        """Returns lines on the heroes and their Fortune, after the omen when picking a road."""
        party, ask = self.state.story, self.position.ask
        members = [describe_member(self.route.company, party, who) for who in party.present]
        # The omen comes first, so that its rules follow the story's line about it.
        lines = rule_lines(self._omen_rules()) if ask and ask.kind == "road" else []
        lines += [story.member_sentence(member, with_fortune=False) for member in members]
        return [*lines, f"The company has {party.fortune} Fortune."]

    def details(self) -> list[str]:
        """Returns lines on the run's progress, possessions, relations and lasting rules."""
        lines = [self._progress()]
        lines += story.possessions_and_relations(self.route.company, self.state.story)
        if names := [rule.name for rule in lasting_rules(self.route, self.state)]:
            lines.append(sentence("In force", names, "; "))
        return lines

    def map(self) -> list[str]:
        """The places that the company can still reach, a line for each."""
        route, state = self.route, self.state
        next_places = [(len(state.path), lane) for lane in route.roads(state)]
        legs = describe_map(route, state)
        lines = [self._progress()]
        for leg, lane in sorted(reachable(route.map(state), next_places)):
            lines.append(_place_sentence(legs, leg, lane))
        if rivals := waiting_rivals(route, state):
            lines.append(sentence("Waiting at the boss", [rival.summary for rival in rivals]))
        return lines

    def sheets(self) -> dict[str, list[str]]:
        """Returns, by title, the sheets of the heroes, rules in force, wares and people met."""
        route, state = self.route, self.state
        sheets = {}
        for who in state.story.present:
            member = describe_member(route.company, state.story, who)
            lines = story.member_sheet(member, with_fortune=False)
            sheets[member.name] = lines + rule_lines(belongings(route, state, who))
        if rules := [*lasting_rules(route, state), *self._omen_rules()]:
            sheets["Rules in force"] = ["Rules in force:", *rule_lines(rules)]
        if state.wares:
            sheets["Wares on offer"] = ["Wares on offer:", *map(self._ware_sentence, state.wares)]
        return sheets | story.acquaintance_sheets(route.company, state.story)

    def option_notes(self, option: Option) -> list[str]:
        """Returns the usual notes with a road's lane added, or else a ware's rule and notes."""
        if option.verb == "travel" and len(self.route.roads(self.state)) > 1:
            # `map` speaks of the roads by their lanes.
            return [f"The {LANES[option.count]} road", *super().option_notes(option)]
        if option.verb not in ("take", "buy", "improve", "swap"):
            return super().option_notes(option)
        ware = describe_ware(self.route, self.state, option.what)
        return [ware.rule[:1].upper() + ware.rule[1:], *ware.all_notes]

    def _omen_rules(self) -> list[Rule]:
        """Returns the rules that the current omen imposes, or none if there is no omen."""
        omens, hexagram = self.route.scenario.omens, self.state.omen
        return [] if omens is None or hexagram is None else omen_rules(omens, hexagram)

    def _progress(self) -> str:
        """A line that names the act and says how many of its legs are travelled."""
        travelled, legs = len(self.state.path), len(self.route.map(self.state))
        return f"{heading(self.route, self.state)}. {travelled} of {legs} legs travelled."

    def _ware_sentence(self, key: str) -> str:
        """Returns a ware in words: its name, kind, any price, rule and notes."""
        ware = describe_ware(self.route, self.state, key)
        terms = ware.kind if ware.price is None else f"{ware.kind}, {ware.price} Fortune"
        return sentence(f"{ware.name} ({terms})", [ware.rule, *ware.all_notes], ". ")


def _place_sentence(legs: list[list[MapPlace]], leg: int, lane: int) -> str:
    """Returns a place on the map in words: its kind, risk, gain and the roads onward."""
    place = legs[leg][lane]
    if place.kind == "boss":
        return sentence(f"Leg {leg + 1}, the boss", [place.name])
    facts = [place.name, KIND_NAMES[place.kind].lower(), RISKS[place.danger], place.gain]
    text = sentence(f"Leg {leg + 1}, {LANES[lane]} road", facts)
    if len(legs[leg + 1]) == 1:
        return text
    return f"{text} Then {' or '.join(LANES[to] for to in place.onward)}."
