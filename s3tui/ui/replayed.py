"""A replay as a game that can be reviewed or taken over."""

from s3tui.play.policies import registered
from s3tui.storage.replays import Replay
from s3tui.storage.saves import SavedGame


def game_of_replay(replay: Replay, usual_opponent: str) -> SavedGame:
    """The replay's game, against its own opponent if that is installed, or else the usual one.

    A replay may come from anyone, so a policy file that it names is never loaded.
    """
    foes = replay.foes if replay.foes in registered() else usual_opponent
    return SavedGame(replay.game, foes, narration=replay.narration)
