"""How a scene of d10 skills is put to a player."""

from s3tui.engine.presenter import Presenter, delegate
from s3tui.systems.d10 import teaching, text
from s3tui.systems.d10.setting import Setting
from s3tui.systems.d10.state import State
from s3tui.systems.d10.vocabulary import VOCABULARY


class ScenePresenter(Presenter[Setting, State]):
    vocabulary = VOCABULARY
    headlines = text.HEADLINES
    hides_impossible_grades = True

    prompt = delegate(text.prompt)
    label = delegate(text.label)
    unavailable = delegate(text.unavailable)
    tell = delegate(text.tell)
    stakes = delegate(text.stakes)
    epilogue = delegate(text.epilogue)
    board = delegate(text.board)
    explain = delegate(teaching.explain)
    named_terms = delegate(teaching.named_terms)
    words_met = delegate(teaching.words_met)
