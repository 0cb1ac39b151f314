"""How a fight is put to a player."""

from collections.abc import Sequence

from s3tui.engine.display import Beat
from s3tui.engine.events import Event
from s3tui.engine.presenter import delegate
from s3tui.systems.cast import EventPresenter
from s3tui.systems.shock.dice import DIE_NAMES
from s3tui.systems.shock.events import Acted
from s3tui.systems.shock.fight import teaching, text
from s3tui.systems.shock.fight.blows import Blows
from s3tui.systems.shock.fight.state import FightState
from s3tui.systems.shock.vocabulary import VOCABULARY


class FightPresenter(EventPresenter[Blows, FightState]):
    epilogues = text.EPILOGUES
    vocabulary = VOCABULARY
    die_names = DIE_NAMES

    prompt = delegate(text.prompt)
    label = delegate(text.label)
    beats = delegate(text.beats)
    stakes = delegate(text.stakes)
    board = delegate(text.board)
    explain = delegate(teaching.explain)
    named_terms = delegate(teaching.named_terms)
    words_met = delegate(teaching.words_met)

    def tell(self, events: Sequence[Event]) -> list[Beat]:
        """Returns the narration of the events, with the interlude before the heroes' rest."""
        beats = super().tell(events)
        rested = [i for i, e in enumerate(events) if isinstance(e, Acted) and e.verb == "rest"]
        if rested and self.activity.scenario.interlude:
            told = sum(1 for event in events[: rested[0]] for _ in self.beats(event))
            beats.insert(told, Beat(self.activity.scenario.interlude, "prose"))
        return beats
