"""How a race is put to a player."""

from s3tui.engine.presenter import delegate
from s3tui.systems.cast import EventPresenter
from s3tui.systems.shock.dice import DIE_NAMES
from s3tui.systems.shock.race import teaching, text
from s3tui.systems.shock.race.pushes import Pushes
from s3tui.systems.shock.race.state import RaceState
from s3tui.systems.shock.vocabulary import VOCABULARY


class RacePresenter(EventPresenter[Pushes, RaceState]):
    epilogues = text.EPILOGUES
    vocabulary = VOCABULARY
    die_names = DIE_NAMES
    headlines = text.HEADLINES

    prompt = delegate(text.prompt)
    label = delegate(text.label)
    unavailable = delegate(text.unavailable)
    beats = delegate(text.beats)
    stakes = delegate(text.stakes)
    board = delegate(text.board)
    named_terms = delegate(teaching.named_terms)
    words_met = delegate(teaching.words_met)
