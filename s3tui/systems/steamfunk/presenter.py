"""How a conflict is put to a player."""

from s3tui.engine.presenter import delegate
from s3tui.engine.text import counted
from s3tui.systems.cast import EventPresenter
from s3tui.systems.steamfunk import teaching, text
from s3tui.systems.steamfunk.setting import Setting
from s3tui.systems.steamfunk.state import ConflictState
from s3tui.systems.steamfunk.vocabulary import VOCABULARY


class ConflictPresenter(EventPresenter[Setting, ConflictState]):
    epilogues = text.EPILOGUES
    vocabulary = VOCABULARY
    list_decisions = ("training",)

    prompt = delegate(text.prompt)
    label = delegate(text.label)
    unavailable = delegate(text.unavailable)
    beats = delegate(text.beats)
    stakes = delegate(text.stakes)
    board = delegate(text.board)
    explain = delegate(teaching.explain)
    named_terms = delegate(teaching.named_terms)
    words_met = delegate(teaching.words_met)

    def total_in_words(self, total: int) -> str:
        """Returns a count of sixes."""
        return counted(total, "six", "sixes")
