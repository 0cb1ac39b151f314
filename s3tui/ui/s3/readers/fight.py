"""A fight in sentences."""

from collections.abc import Callable, Iterable, Mapping
from typing import cast

from s3tui.engine.teaching import Term
from s3tui.play.advice import starting_option
from s3tui.play.forecast import Chooser
from s3tui.play.intents import Intent
from s3tui.play.position import Position
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState
from s3tui.ui.reader import Reader, sentence
from s3tui.ui.s3.description.fight import UNTRAINED_HEADING, FighterGroup, describe_fighters
from s3tui.ui.s3.description.fighters import rules_of
from s3tui.ui.s3.description.next_turn import describe_next_turn
from s3tui.ui.s3.description.plan_figures import FightFigures
from s3tui.ui.s3.description.terms import fight_terms
from s3tui.ui.s3.description.zones import (
    ZoneDescription,
    ZoneLink,
    describe_zones,
    feature_words,
    features_of,
    fight_rules,
    shown_zones,
    zone_facts,
)
from s3tui.ui.s3.omens import omens
from s3tui.ui.s3.readers.fighters import SIDE_NAMES, rule_lines, sheet_lines, vitals
from s3tui.ui.s3.words import WARNING, bonuses, goal, threat_text


class FightReader(Reader):
    """Reads a fight on foot or on the road."""

    def __init__(self, position: Position) -> None:
        super().__init__(position)
        self.field = cast(Field, position.activity)
        self.state: FightState = position.state

    def summary(self) -> list[str]:
        """Returns the round, the goal, the fight's rules, each fighter and what is to come."""
        field, state = self.field, self.state
        lines = [f"Round {state.round}", sentence("Heroes' goal", [goal(field, state)])]
        lines += [sentence("Bonus", [bonus]) for bonus in bonuses(field, state)]
        lines += rule_lines(fight_rules(field))
        lines += map(self._fighter_sentence, self._present())
        for zone in shown_zones(field, state).values():
            if marks := features_of(zone)[: len(zone.marks)]:
                lines.append(sentence(zone.name, list(map(feature_words, marks)), "; "))
        lines += [sentence(f"To come. {omen.when}", [omen.what]) for omen in omens(field, state)]
        return lines

    def intent(
        self, who: int, reply: Chooser, between: Callable[[], None] = lambda: None
    ) -> Intent:
        """Returns an enemy's intent. An announced turn's odds are counted as the plans' are."""
        if self.state.announced is None:
            return super().intent(who, reply, between)
        figures = FightFigures(self.field, self.state, "heroes", starting_option)
        return Intent(who, "", chances=figures.announced_odds(reply, between))

    def next_turn(self, intents: Mapping[int, Intent]) -> list[str]:
        """Returns a line on the announced turn and those after it, or on the gravest threat."""
        turn = describe_next_turn(self.field, self.state, intents)
        if turn is None or turn.heading == "Now":
            return []
        later = f" {turn.later[0].replace('…', ' and so on')}." if turn.later else ""
        return [f"{turn.heading}: {turn.wordings[0]}{later}"]

    def details(self) -> list[str]:
        """Returns a line naming who has already acted this round, if anyone has."""
        ask = self.position.ask
        present = [who for group in self._present() for who in group.members]
        acted = [who for who in present if who in self.state.acted]
        names = [self.field.name(who) for who in acted if not ask or who != ask.actor]
        return [sentence("Already acted this round", names)] if names else []

    def map(self) -> list[str]:
        """Returns a description of each zone, with who is in it and its rules."""
        present = self._present()
        lines = []
        for described in describe_zones(self.field, self.state):
            here = [
                group.title
                for group in present
                if self.state.spots[group.members[0]].zone == described.zone.id
            ]
            lines += [_zone_sentence(described, here), *rule_lines(described.rules)]
        return lines

    def sheets(self) -> dict[str, list[str]]:
        """Each kind of fighter once, with what their traits and gear do."""
        kinds: dict[int, list[FighterGroup]] = {}
        for group in describe_fighters(self.field, self.state):
            kinds.setdefault(id(group.sheet.role), []).append(group)
        sheets: dict[str, list[str]] = {}
        for groups in kinds.values():
            members = sorted(who for group in groups for who in group.members)
            names = ", ".join(map(self.field.name, members))
            sources = [source for group in groups for source in group.sources]
            rules = rules_of(sources, groups[0].sheet.side, self.field.rule_names)
            sheets[names] = [
                *map(self._fighter_sentence, groups),
                *sheet_lines(groups[0].sheet),
                *rule_lines(rules),
            ]
        if untrained := rules_of(self.field.scenario.untrained, names=self.field.rule_names):
            sheets["Untrained talents"] = [f"{UNTRAINED_HEADING}:", *rule_lines(untrained)]
        return sheets

    def terms(self) -> Iterable[Term]:
        """Returns S3's words, and the fight's fighters, zones, traits, talents and gear."""
        return fight_terms(self.field, self.state)

    def _present(self) -> list[FighterGroup]:
        """The groups of fighters who are on the ground now."""
        return [group for group in describe_fighters(self.field, self.state) if not group.absence]

    def _fighter_sentence(self, group: FighterGroup) -> str:
        """Returns a sentence on where a group of fighters is and its state, or its absence."""
        if group.absence:
            return sentence(group.title, [group.absence])
        field, state, who = self.field, self.state, group.members[0]
        facts = [
            *self._whereabouts(group),
            *vitals(group.sheet, group.body, field.rules),
            *group.innate_traits,
            # Wind-ups come last, so that what they will do follows them directly.
            *sorted(group.conditions, key=lambda condition: condition.startswith(WARNING)),
            threat_text(field, state, who),
        ]
        if state.spots[who].status != "up":
            return sentence(group.title, facts)
        part = "boss" if group.sheet.fighter.boss else SIDE_NAMES[group.sheet.side]
        return sentence(f"{group.title}, {part}", facts)

    def _whereabouts(self, group: FighterGroup) -> list[str]:
        """Phrases for the group's zone, or for its mount and its place on the road."""
        field, state, who = self.field, self.state, group.members[0]
        if field.mounted:
            mount = f"on {group.place}" if field.mount(state, who) else ""
            return [mount, f"place {state.spots[who].place} on the road"]
        return [f"at {group.place}"] if len(field.zones(state)) > 1 else []


def _zone_sentence(described: ZoneDescription, occupants: list[str]) -> str:
    """Returns a zone in words: its height, features, props, links and occupants."""
    zone = described.zone
    facts = [*zone_facts(described), *described.props]
    if described.links:
        facts.append(f"leads to {', '.join(map(_link_words, described.links))}")
    text = sentence(zone.name, facts, "; ")
    return f"{text} {sentence('Here', occupants)}" if occupants else text


def _link_words(link: ZoneLink) -> str:
    """Returns where a link leads, with any climb, drop or restriction."""
    if not link.rise:
        return f"{link.destination}{link.restriction}"
    slope = "climb" if link.rise > 0 else "drop"
    return f"{link.destination} ({slope} {abs(link.rise)}){link.restriction}"
