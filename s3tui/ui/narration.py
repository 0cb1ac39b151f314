"""Telling a game's history in its packs' words."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from s3tui.engine.display import Beat
from s3tui.play.game import HistoryEntry
from s3tui.play.seeds import stream

_BLANK = re.compile(r"\{(\w+)\}")
SIGNATURE = 2
"""A key with no more sentences than this is written for one thing, so it is heard first."""
LATELY = "heard lately"
"""Under this key a game keeps the sentences of the game before it, so that its replay agrees."""
Suits = Callable[[Beat, str], bool]


class Narrator:
    """Words a game's beats. The same sentences, seed and history give the same story."""

    def __init__(self, sentences: Mapping[str, Sequence[str]], seed: int) -> None:
        self.sentences = sentences
        self.rng = stream(seed, "narration")
        self._lately = frozenset(sentences.get(LATELY, ()))
        self.used: dict[str, int] = {}
        """How often each sentence has been heard in this game."""

    def tell(self, entry: HistoryEntry) -> list[Beat]:
        """The history entry's beats, each with its final wording in `text`."""
        activity = entry.after.activity
        beats = activity.presenter.tell(entry.events) if entry.events else []
        if entry.before and entry.before.activity is activity:
            beats = [*beats, *activity.presenter.aftermath(entry.before.state, entry.after.state)]
        if entry.before is None:
            scenario = activity.scenario
            # An adventure opens with its first scene, and opens again after every fight.
            if scenario.briefing and not activity.episodic:
                beats = [Beat(scenario.briefing, "prose"), *beats]
        elif entry.reason and entry.option and (ask := entry.before.ask):
            chooser = entry.before.activity
            label = chooser.presenter.label(entry.before.state, ask, entry.option)
            beats = [Beat(f"{chooser.cast[ask.actor][0]}: {label} — {entry.reason}"), *beats]
        suits = partial(activity.presenter.suits, entry.after.state)
        worded = [replace(beat, text=self.word(beat, suits), tail="") for beat in beats]
        return [beat for beat in worded if beat.text]

    def word(self, beat: Beat, suits: Suits = lambda beat, sentence: True) -> str:
        """A beat's final text: a sentence from the packs or its own, and then its tail."""
        return " ".join(filter(None, (self._sentence(beat, suits), beat.tail)))

    def _sentence(self, beat: Beat, suits: Suits) -> str:
        """Draws one of the least heard sentences that fit the beat, and fills its blanks."""
        fitting = [
            ((self.used.get(sentence, 0), sentence in self._lately), rank, sentence)
            for rank, key in enumerate(beat.keys)
            for sentence in self.sentences.get(key, ())
            if all(blank in beat.words for blank in _BLANK.findall(sentence))
            and suits(beat, sentence)
        ]
        if not fitting:
            return beat.text
        heard, first, _ = min(fitting)
        fresh = [(rank, sentence) for times, rank, sentence in fitting if times == heard]
        if len(self.sentences[beat.keys[first]]) <= SIGNATURE:
            fresh = [fit for fit in fresh if fit[0] == first]
        # If the most specific always came first, every fight would open with the same few lines.
        last = max(fresh)[0]
        sentence = self.rng.choice(
            [text for rank, text in fresh for _ in range(2 ** (last - rank))]
        )
        self.used[sentence] = heard[0] + 1
        told = _BLANK.sub(lambda blank: beat.words[blank[1]], sentence)
        return told[:1].upper() + told[1:]
