"""How a game teaches itself: words with their explanations, and a scenario's lessons on them."""

from collections.abc import Iterator, Mapping
from typing import ClassVar, NamedTuple

from s3tui.engine.entries import Fault, Prose, Scenario
from s3tui.engine.text import suggestion


class Term(NamedTuple):
    """A word of the game, or the name of something in it, with its explanation."""

    name: str
    text: str
    spellings: tuple[str, ...] = ()
    """Other ways in which the screen writes it. Case and a plural "s" need no spelling."""

    @property
    def key(self) -> str:
        """The name as a pack writes it, such as `full_defense`."""
        return self.name.lower().replace(" ", "_").replace("-", "_")


class TaughtScenario(Scenario, frozen=True, kw_only=True):
    """A scenario that may have lessons."""

    lesson_words: ClassVar[tuple[str, ...]] = ()
    """The keys of all the terms that its presenter's `words_met` can give."""

    lessons: dict[str, Prose] = {}
    """What to teach, by word. Each is shown once, at a decision that its word bears on."""

    def faults(self) -> Iterator[Fault]:
        """Yields a fault for each lesson that is empty, or is on a word that never comes up."""
        for word, text in self.lessons.items():
            if word not in self.lesson_words:
                known = ", ".join(self.lesson_words)
                fix = suggestion(word, self.lesson_words) or f"; the words are {known}"
                yield Fault(("lessons", word), f"no lesson can be on `{word}` here{fix}")
            elif not text.strip():
                yield Fault(("lessons", word), "write the lesson's text, or remove it")


def lessons_of(scenario: Scenario) -> Mapping[str, str]:
    """Returns a scenario's lessons by word, in the author's order. Most have none."""
    return scenario.lessons if isinstance(scenario, TaughtScenario) else {}
