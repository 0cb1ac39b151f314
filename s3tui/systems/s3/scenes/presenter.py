"""How an adventure is put to a player."""

from s3tui.engine.presenter import Presenter, delegate
from s3tui.systems.s3.scenes import telling, text
from s3tui.systems.s3.scenes.plot import Plot
from s3tui.systems.s3.scenes.state import StoryState


class StoryPresenter(Presenter[Plot, StoryState]):
    list_decisions = ("choice", "parley", "care", "downtime", "lower", "raise", "price")
    implied_verbs = ("plain",)

    prompt = delegate(text.prompt)
    label = delegate(text.label)
    unavailable = delegate(text.unavailable)
    tell = delegate(telling.tell)
    stakes = delegate(telling.stakes)
    epilogue = delegate(text.epilogue)
    board = delegate(text.board)
