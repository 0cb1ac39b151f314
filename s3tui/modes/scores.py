"""The best gauntlet runs."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from s3tui.engine.errors import BadInput
from s3tui.engine.home import home
from s3tui.modes.gauntlet import Run
from s3tui.storage.files import read_or_default, write_stored

KEPT = 10


class Score(Struct, frozen=True):
    score: int
    wins: int
    heroes: tuple[str, ...]
    seed: str
    retired: bool


class ScoresFile(Struct):
    best: list[Score] = []


def scores_path() -> Path:
    return home() / "gauntlet.json"


def best_scores(warn: Callable[[str], object] = lambda _: None) -> list[Score]:
    """The highest first."""
    return read_or_default(scores_path(), "scores", ScoresFile, warn).best


def post_score(run: Run, warn: Callable[[str], object]) -> bool:
    """Whether it is safely stored. Posting a run again changes nothing."""
    names = tuple(hero.name for hero in run.heroes)
    score = Score(run.score, run.wins, names, str(run.seed), run.stage == "retired")
    best = sorted(dict.fromkeys([*best_scores(warn), score]), key=lambda entry: -entry.score)
    try:
        write_stored(scores_path(), "scores", ScoresFile(best[:KEPT]))
    except BadInput as error:
        warn(f"The score was not kept: {error}. Continue will try again.")
        return False
    return True
