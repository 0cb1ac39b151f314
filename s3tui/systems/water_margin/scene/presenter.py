"""How a scene is put to a player."""

from s3tui.engine.presenter import Presenter, delegate
from s3tui.systems.water_margin.scene import teaching, text
from s3tui.systems.water_margin.scene.setting import Setting
from s3tui.systems.water_margin.scene.state import State
from s3tui.systems.water_margin.text import HEADLINES
from s3tui.systems.water_margin.vocabulary import VOCABULARY


class ScenePresenter(Presenter[Setting, State]):
    vocabulary = VOCABULARY
    headlines = HEADLINES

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
