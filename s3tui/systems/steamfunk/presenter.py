"""How a conflict is put to a player."""

from s3tui.engine.presenter import delegate
from s3tui.systems.cast import EventPresenter
from s3tui.systems.steamfunk import text
from s3tui.systems.steamfunk.setting import Setting
from s3tui.systems.steamfunk.state import ConflictState


class ConflictPresenter(EventPresenter[Setting, ConflictState]):
    epilogues = text.EPILOGUES

    prompt = delegate(text.prompt)
    label = delegate(text.label)
    unavailable = delegate(text.unavailable)
    beats = delegate(text.beats)
    stakes = delegate(text.stakes)
    board = delegate(text.board)
