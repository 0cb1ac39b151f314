"""An adventure's party in sentences."""

from collections.abc import Iterable
from typing import cast

from s3tui.engine.teaching import Term
from s3tui.engine.text import counted
from s3tui.play.position import Position
from s3tui.systems.s3.scenes.plot import Plot
from s3tui.systems.s3.scenes.state import StoryState
from s3tui.ui.reader import Reader, sentence
from s3tui.ui.s3.description.party import MemberDescription, describe_acquaintances, describe_member
from s3tui.ui.s3.description.vocabulary import STORY_TERMS
from s3tui.ui.s3.readers.fighters import gauge_words


class StoryReader(Reader):
    """Reads an adventure between its fights."""

    def __init__(self, position: Position) -> None:
        super().__init__(position)
        self.plot = cast(Plot, position.activity)
        self.story: StoryState = position.state

    def terms(self) -> Iterable[Term]:
        """Returns the words of S3 that apply outside a fight."""
        return STORY_TERMS

    def summary(self) -> list[str]:
        """Returns a sentence on the state of each hero who is present."""
        members = [describe_member(self.plot, self.story, who) for who in self.story.present]
        return [member_sentence(member, with_fortune=True) for member in members]

    def details(self) -> list[str]:
        """Returns lines on the party's possessions and relations."""
        return possessions_and_relations(self.plot, self.story)

    def sheets(self) -> dict[str, list[str]]:
        """Returns the sheets of the heroes present and of their acquaintances, by title."""
        sheets = {}
        for who in self.story.present:
            member = describe_member(self.plot, self.story, who)
            sheets[member.name] = member_sheet(member, with_fortune=True)
        return sheets | acquaintance_sheets(self.plot, self.story)


def member_sentence(member: MemberDescription, with_fortune: bool) -> str:
    """A hero's gauges and wounds. A campaign's heroes share their Fortune, so it is optional."""
    gauges = [member.fortitude, member.breath]
    if with_fortune:
        gauges.append(member.fortune)
    if member.adrenaline.value:
        gauges.append(member.adrenaline)
    wounds = counted(len(member.wounds), "wound") if member.wounds else ""
    if member.injuries:
        wounds += f" ({', '.join(member.injuries)})"
    return sentence(member.name, [*map(gauge_words, gauges), wounds])


def member_sheet(member: MemberDescription, with_fortune: bool) -> list[str]:
    """A hero's state, skills and items."""
    lines = [member_sentence(member, with_fortune), sentence("Skills", member.skills)]
    if member.wounds:
        lines.append(sentence("Wounds", [wound.text for wound in member.wounds]))
    lines += [sentence(item.name, [item.effects or item.description]) for item in member.items]
    return lines


def possessions_and_relations(plot: Plot, story: StoryState) -> list[str]:
    """A line of what the party carries, and one of how people regard it, if there are any."""
    members = [describe_member(plot, story, who) for who in story.present]
    people = describe_acquaintances(plot, story)
    lists = {
        "Carrying": [item.name for member in members for item in member.items],
        "People": [f"{person.name} ({person.relation})" for person in people if person.relation],
    }
    return [sentence(heading, entries) for heading, entries in lists.items() if entries]


def acquaintance_sheets(plot: Plot, story: StoryState) -> dict[str, list[str]]:
    """What the party knows of each person, as one sheet that is titled with all their names."""
    people = describe_acquaintances(plot, story)
    lines = [sentence(one.name, [one.relation, " ".join(one.secrets)], ". ") for one in people]
    return {f"People: {', '.join(one.name for one in people)}": lines} if people else {}
