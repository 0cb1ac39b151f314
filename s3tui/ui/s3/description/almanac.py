"""A campaign's almanac: all that can be met in it, and what the player's runs have met.

It is worked out from the records each time, so it has no data of its own to lose.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from s3tui.engine.entries import Entry, Scenario
from s3tui.engine.summary import Finds
from s3tui.engine.text import counted, paragraphs
from s3tui.modes.bands import sheet_of
from s3tui.storage.records import Record
from s3tui.systems.s3.campaign import deed_text
from s3tui.systems.s3.campaign.dealing import prize_of
from s3tui.systems.s3.campaign.influence_text import describe_piece
from s3tui.systems.s3.campaign.spec import Campaign
from s3tui.systems.s3.combat.spec import Skirmish
from s3tui.systems.s3.encounter import Encounter
from s3tui.systems.s3.fighters import Fighter, Role
from s3tui.ui.s3.description.fighters import rules_of, sheet_sections

NOT_MET = "Not met yet."


class AlmanacEntry(NamedTuple):
    """One foe, reward, rival, ending or deed."""

    id: str
    name: str
    """Empty for one that has not been met, unless it is a deed."""
    met: bool
    history: str
    """The player's history with it, in a sentence."""
    lines: Sequence[str] = ()
    """Its rules, stat block or text."""
    description: str = ""


class Chapter(NamedTuple):
    """The entries of one kind."""

    noun: str
    entries: list[AlmanacEntry]

    @property
    def title(self) -> str:
        """The chapter's name and how much of it is met, such as "Foes 3/40"."""
        met = sum(entry.met for entry in self.entries)
        return f"{self.noun.title()}s {met}/{len(self.entries)}"


def almanac(campaign: Campaign, runs: Sequence[Record]) -> list[Chapter]:
    """The chapters that the campaign has anything in, as these runs have filled them."""
    finds = [run.summary.finds for run in runs if run.summary]
    wins = [run.summary.finds for run in runs if run.summary and run.result == "Won"]
    chapters = [
        Chapter("deed", list(_deeds(campaign, finds))),
        Chapter("foe", list(_foes(campaign, finds))),
        Chapter("reward", list(_rewards(campaign, finds, wins))),
        Chapter("rival", list(_rivals(campaign, finds))),
        Chapter("ending", list(_endings(campaign, runs))),
    ]
    return [chapter for chapter in chapters if chapter.entries]


def additions(campaign: Campaign, run: Record, earlier: Sequence[Record]) -> list[Chapter]:
    """The entries that a run met and the earlier ones did not. Empty chapters are left out."""
    added = []
    for before, now in zip(almanac(campaign, earlier), almanac(campaign, [run]), strict=True):
        pairs = zip(before.entries, now.entries, strict=True)
        if entries := [entry for old, entry in pairs if entry.met and not old.met]:
            added.append(Chapter(now.noun, entries))
    return added


def _entry(subject: Entry, history: str, lines: Sequence[str]) -> AlmanacEntry:
    """The entry for something that has been met."""
    description = " ".join(subject.description.split())
    return AlmanacEntry(subject.id, subject.name, True, history, lines, description)


def _blank(subject: Entry, history: str = NOT_MET) -> AlmanacEntry:
    """The entry for something that has not been met."""
    return AlmanacEntry(subject.id, "", False, history)


def _deeds(campaign: Campaign, finds: Sequence[Finds]) -> Iterator[AlmanacEntry]:
    """Yields every deed, done or not, with what it asks and the rules of what it opens."""
    for deed in campaign.deeds:
        lines = [deed_text.describe_deed(campaign, deed), deed_text.opened_by(campaign, deed)]
        for start in campaign.starts:
            if start.id in deed.starts:
                lines += ["", f"{start.name}:", *deed_text.describe_start(campaign, start)]
        for reward in campaign.rewards():
            if reward.id in deed.rewards:
                lines += ["", f"{reward.name}: {describe_piece(reward)}"]
        done = sum(deed.id in found.deeds for found in finds)
        history = f"Done in {counted(done, 'run')}." if done else "Not done yet."
        yield _entry(deed, history, lines)._replace(met=bool(done))


def _foes(campaign: Campaign, finds: Sequence[Finds]) -> Iterator[AlmanacEntry]:
    """Yields every foe, in the order of the stops, with the stat block that they first have."""
    roles = [role for stop in campaign.all_stops().values() for role in _roles(stop.scenario)]
    for rival in campaign.rivals:
        against = [back for back in rival.returns if back.side == "foes"]
        roles += [Role(fighter=back.fighter or rival.fighter) for back in against]
    first: dict[str, Role] = {}
    for role in roles:
        first.setdefault(role.fighter.id, role)
    for key, role in first.items():
        if met := [found.foes[key] for found in finds if key in found.foes]:
            history = f"Met in {counted(len(met), 'run')}, and beaten in {sum(met)}."
            yield _entry(role.fighter, history, _stat_block(role))
        else:
            yield _blank(role.fighter)


def _roles(scenario: Scenario | None) -> Iterator[Role]:
    """Yields the foes of an encounter, of its events, and of any encounter that it leads into."""
    if not isinstance(scenario, Encounter):
        return
    yield from scenario.foes
    if isinstance(scenario, Skirmish):
        yield from (role for twist in scenario.events for role in twist.foes)
    yield from _roles(getattr(scenario, "chase" if isinstance(scenario, Skirmish) else "fight"))


def _stat_block(role: Role) -> list[str]:
    """A foe's figures and special rules, before any act or influence has changed them."""
    fighter: Fighter = role.fighter
    sheet = sheet_of(fighter)
    lines = [f"Fortitude {sheet.fortitude}, Breath {sheet.breath}"]
    lines += [f"{name}: {', '.join(parts)}" for name, parts in sheet_sections(sheet).items()]
    sources = (*fighter.traits, *role.traits, *fighter.talents, *fighter.weapons, *fighter.items)
    return lines + [f"{rule.name}: {rule.text}" for rule in rules_of(sources, "foes")]


def _rewards(
    campaign: Campaign, finds: Sequence[Finds], wins: Sequence[Finds]
) -> Iterator[AlmanacEntry]:
    """Yields every reward. The blank of one that a deed opens names the deed."""
    openers = {key: deed for deed in campaign.deeds for key in deed.rewards}
    for reward in campaign.rewards():
        met = [found.rewards[reward.id] for found in finds if reward.id in found.rewards]
        if not met:
            deed = openers.get(reward.id)
            yield _blank(reward, f"{NOT_MET} The deed “{deed.name}” opens it." if deed else NOT_MET)
            continue
        won = sum(found.rewards.get(reward.id, False) for found in wins)
        history = f"Met in {counted(len(met), 'run')}, taken in {sum(met)}, and won with in {won}."
        kind = f"rare {prize_of(reward)}" if reward.id in campaign.rare else prize_of(reward)
        families = [f"{one.name} family" for one in campaign.families if reward.id in one.rewards]
        heading = ", ".join([kind.capitalize(), *families])
        yield _entry(reward, history, [heading, describe_piece(reward)])


def _rivals(campaign: Campaign, finds: Sequence[Finds]) -> Iterator[AlmanacEntry]:
    """Yields every rival, with each way of returning that the player has given them cause for."""
    for rival in campaign.rivals:
        left = Counter(found.rivals[rival.id] for found in finds if rival.id in found.rivals)
        if not left:
            yield _blank(rival)
            continue
        ways = [
            f"{words} in {left[key]}"
            for key, words in deed_text.RELATION_WORDS.items()
            if key in left
        ]
        history = ", ".join([f"Met in {counted(left.total(), 'run')}", *ways]) + "."
        known = [back for back in rival.returns if not left.keys().isdisjoint(back.after)]
        lines = [*_stat_block(Role(fighter=rival.fighter)), ""]
        lines.append(f"Ways of returning found: {len(known)} of {len(rival.returns)}.")
        for back in known:
            side = {"heroes": "Fights for you.", "foes": "Fights against you.", None: ""}[back.side]
            lines.append(f"{back.name}: {' '.join(filter(None, (side, describe_piece(back))))}")
        yield _entry(rival, history, lines)


def _endings(campaign: Campaign, runs: Sequence[Record]) -> Iterator[AlmanacEntry]:
    """Yields every ending. A run that was recorded with no summary counts here too."""
    reached = Counter(run.ending for run in runs)
    for ending in campaign.endings:
        kind = "A win" if ending.won else "A loss"
        if count := reached[ending.id]:
            history = f"{kind}, reached in {counted(count, 'run')}."
            yield _entry(ending, history, ["\n\n".join(paragraphs(ending.text))])
        else:
            yield _blank(ending, f"{kind}, not reached yet.")
