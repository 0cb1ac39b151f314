"""How a chase is put to a player."""

from s3tui.engine.presenter import Presenter, delegate
from s3tui.systems.water_margin.chase import teaching, text
from s3tui.systems.water_margin.chase.setting import Setting
from s3tui.systems.water_margin.chase.state import State
from s3tui.systems.water_margin.vocabulary import VOCABULARY


class ChasePresenter(Presenter[Setting, State]):
    vocabulary = VOCABULARY
    headlines = text.HEADLINES

    prompt = delegate(text.prompt)
    label = delegate(text.label)
    unavailable = delegate(text.unavailable)
    tell = delegate(text.tell)
    stakes = delegate(text.stakes)
    epilogue = delegate(text.epilogue)
    board = delegate(text.board)
    named_terms = delegate(teaching.named_terms)
    words_met = delegate(teaching.words_met)
