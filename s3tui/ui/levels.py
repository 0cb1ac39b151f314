"""Opponents in words, and how far up the difficulty levels a player has got."""

from collections.abc import Iterable

from s3tui.engine.entries import Side
from s3tui.engine.errors import BadInput
from s3tui.engine.text import clock
from s3tui.modes.campaigns import rank_news
from s3tui.play.levels import LEVELS, level_rank
from s3tui.play.policies import load_policy, registered, summary
from s3tui.play.seats import HUMAN
from s3tui.storage.records import Record
from s3tui.storage.saves import SavedGame


def policy_names(*current: str) -> list[str]:
    """The levels, easiest first, then every other policy, including any in `current`."""
    return [name for name in dict.fromkeys([*LEVELS, *registered(), *current]) if name != HUMAN]


def opponent_names(*current: str) -> list[str]:
    """All who can be the opponent in a game: the policies, and last a second person."""
    return [*policy_names(*current), HUMAN]


def policy_title(name: str) -> str:
    """An opponent's name as a player sees it, such as "Easy (steady)"."""
    if name == HUMAN:
        return "a person"
    return f"{LEVELS[name]} ({name})" if name in LEVELS else name


def policy_summary(name: str) -> str:
    """One line on how an opponent plays, or on why it cannot be loaded."""
    if name == HUMAN:
        return "Two people take turns at this keyboard."
    try:
        return summary(load_policy(name))
    except BadInput as error:
        return str(error)


def against_whom(opponent: str) -> str:
    """The words that follow a verdict to say who played, such as " against Easy (steady)"."""
    return ", with two people" if opponent == HUMAN else f" against {policy_title(opponent)}"


def record_summary(record: Record) -> str:
    """A record as one line of text."""
    against = f"{against_whom(record.opponent)}, seed {record.seed}"
    result = f"{clock(record.when)}  {record.name}: {record.verdict}{against}."
    return " ".join([result, record.how, *record.remarks])


def record_notes(saved: SavedGame) -> list[str]:
    """What the player should know of how a game that has just ended went on record."""
    record = saved.record
    if record is None:
        return []
    notes = [*record.remarks, rank_news(saved.game.scenario, record)]
    if record.opponent == HUMAN and not saved.seats.two_people:
        notes.append("It counts as a game between two people, since a person played part of it.")
    elif record.opponent != saved.opponent:
        notes.append(f"It counts against {policy_title(record.opponent)}, the lowest that played.")
    return list(filter(None, notes))


def highest_beaten(records: Iterable[Record], side: Side = "heroes") -> dict[str, str]:
    """The strongest policy that the player has beaten on that side, by scenario.

    Any level ranks above a policy that is no level.
    """
    wins = (record for record in records if record.result == "Won" and record.counts_for(side))
    ranked = sorted(wins, key=lambda record: (level_rank(record.opponent), record.when))
    return {record.scenario: record.opponent for record in ranked}


def next_level(beaten: str) -> str | None:
    """The level to try next. None after the highest, and Normal after any other policy."""
    names = list(LEVELS)
    return next(iter(names[names.index(beaten) + 1 :]), None) if beaten in LEVELS else names[1]


def progress(beaten: str) -> str:
    """Two sentences on the level that the player has beaten, and the one to try next."""
    onward = next_level(beaten)
    advice = f"Try {LEVELS[onward]} next." if onward else "There is none higher."
    return f"You have beaten {LEVELS.get(beaten, beaten)}. {advice}"
