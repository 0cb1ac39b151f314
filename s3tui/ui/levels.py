"""Opponents in words, and how far up the difficulty levels a player has got."""

from collections.abc import Iterable

from s3tui.engine.errors import BadInput
from s3tui.engine.text import clock
from s3tui.modes.campaigns import rank_news
from s3tui.play.levels import LEVELS
from s3tui.play.policies import load_policy, registered, summary
from s3tui.storage.records import Record
from s3tui.storage.saves import SavedGame


def policy_names(*current: str) -> list[str]:
    """The levels, easiest first, and then every other policy."""
    return list(dict.fromkeys([*LEVELS, *registered(), *current]))


def policy_title(name: str) -> str:
    return f"{LEVELS[name]} ({name})" if name in LEVELS else name


def policy_summary(name: str) -> str:
    try:
        return summary(load_policy(name))
    except BadInput as error:
        return str(error)


def record_summary(record: Record) -> str:
    """A record as one line of text."""
    against = f"against {policy_title(record.opponent)}, seed {record.seed}"
    result = f"{clock(record.when)}  {record.name}: {record.result} {against}."
    return " ".join([result, record.how, *record.remarks])


def record_notes(saved: SavedGame) -> list[str]:
    """What the player should know of how a game that has just ended went on record."""
    record = saved.record
    if record is None:
        return []
    notes = [*record.remarks, rank_news(saved.game.scenario, record)]
    if record.opponent != saved.opponent:
        notes.append(f"It counts against {policy_title(record.opponent)}, the lowest that played.")
    return list(filter(None, notes))


def highest_beaten(records: Iterable[Record]) -> dict[str, str]:
    """By scenario. Any level ranks above a policy that is none, and watched games do not count."""
    ranks = {name: rank for rank, name in enumerate(LEVELS)}
    wins = (record for record in records if record.result == "Won" and not record.watched)
    ranked = sorted(wins, key=lambda record: (ranks.get(record.opponent, -1), record.when))
    return {record.scenario: record.opponent for record in ranked}


def next_level(beaten: str) -> str | None:
    """None at the top. After a policy that is no level, it is Normal."""
    names = list(LEVELS)
    return next(iter(names[names.index(beaten) + 1 :]), None) if beaten in LEVELS else names[1]


def progress(beaten: str) -> str:
    onward = next_level(beaten)
    advice = f"Try {LEVELS[onward]} next." if onward else "There is none higher."
    return f"You have beaten {LEVELS.get(beaten, beaten)}. {advice}"
