"""A replay as a game that can be reviewed or taken over."""

from s3tui.play.policies import registered
from s3tui.play.seats import HUMAN
from s3tui.storage.replays import Replay
from s3tui.storage.saves import SavedGame


def game_of_replay(replay: Replay, usual_opponent: str) -> SavedGame:
    """The replay's game, against its own opponent if a person or installed, or else the usual one.

    A replay may come from anyone, so a policy file that it names is never loaded.
    """
    opponent = replay.seats.opponent
    if opponent != HUMAN and opponent not in registered():
        opponent = usual_opponent
    return SavedGame(replay.game, opponent, narration=replay.narration, side=replay.side)
