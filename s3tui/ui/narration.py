"""Telling a game's history in its packs' words."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from s3tui.engine.display import Beat
from s3tui.play.game import HistoryEntry
from s3tui.play.seeds import stream

_BLANK = re.compile(r"\{(\w+)\}")


class Narrator:
    """The same seed and history always give the same story, whatever the coins' own stream."""

    def __init__(self, sentences: Mapping[str, Sequence[str]], seed: int) -> None:
        self.sentences = sentences
        self.rng = stream(seed, "narration")
        self.used: dict[str, int] = {}
        """How often each sentence has been heard since the activity opened."""

    def tell(self, entry: HistoryEntry) -> list[Beat]:
        """The history entry's beats, each with its final wording in `text`."""
        activity = entry.after.activity
        beats = activity.tell(entry.events) if entry.events else []
        if entry.before is None:
            self.used.clear()
            scenario = activity.scenario
            # An adventure opens with its first scene, and opens again after every fight.
            if scenario.briefing and not activity.episodic:
                beats = [Beat(scenario.briefing, "prose"), *beats]
        elif entry.reason and entry.option and (ask := entry.before.ask):
            chooser = entry.before.activity
            label = chooser.label(entry.before.state, ask, entry.option)
            beats = [Beat(f"{chooser.cast[ask.actor][0]}: {label} — {entry.reason}"), *beats]
        return [replace(beat, text=self.word(beat), tail="") for beat in beats]

    def word(self, beat: Beat) -> str:
        return " ".join(filter(None, (self._sentence(beat), beat.tail)))

    def _sentence(self, beat: Beat) -> str:
        fitting = [
            (self.used.get(sentence, 0), rank, sentence)
            for rank, key in enumerate(beat.keys)
            for sentence in self.sentences.get(key, ())
            if all(blank in beat.words for blank in _BLANK.findall(sentence))
        ]
        if not fitting:
            return beat.text
        # The least heard come first, and among those the most specific.
        best = min(fitting)[:2]
        sentence = self.rng.choice([fit[2] for fit in fitting if fit[:2] == best])
        self.used[sentence] = best[0] + 1
        told = _BLANK.sub(lambda blank: beat.words[blank[1]], sentence)
        return told[:1].upper() + told[1:]
