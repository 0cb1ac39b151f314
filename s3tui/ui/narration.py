"""Telling a game's history in its packs' words."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from s3tui.engine.display import Beat
from s3tui.flow.game import Passage
from s3tui.flow.seeds import stream

_BLANK = re.compile(r"\{(\w+)\}")


class Narrator:
    """The same seed and passages always give the same story, whatever the coins' own stream."""

    def __init__(self, sentences: Mapping[str, Sequence[str]], seed: int) -> None:
        self.sentences = sentences
        self.rng = stream(seed, "narration")
        self.used: dict[str, int] = {}
        """How often each sentence has been heard since the activity opened."""

    def tell(self, passage: Passage) -> list[Beat]:
        """The passage's beats, each with its final wording in `text`."""
        activity = passage.after.activity
        beats = activity.tell(passage.events) if passage.events else []
        if passage.before is None:
            self.used.clear()
            scenario = activity.scenario
            # An adventure opens with its first scene, and opens again after every fight.
            if scenario.briefing and scenario.kind != "adventure":
                beats = [Beat(scenario.briefing, "prose"), *beats]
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
        sentence = self.rng.choice([entry[2] for entry in fitting if entry[:2] == best])
        self.used[sentence] = best[0] + 1
        told = _BLANK.sub(lambda blank: beat.words[blank[1]], sentence)
        return told[:1].upper() + told[1:]
