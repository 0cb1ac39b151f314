"""What the heroes say on the road, and the matter that each hopes to settle."""

from collections.abc import Iterator, Sequence
from typing import Literal

from s3tui.engine.entries import Entry, Fault, Prose
from s3tui.systems.s3.fighters import Fighter
from s3tui.systems.s3.scenes.script import Aside

Cue = Literal["act", "won", "lost", "retreat", "boss", "rest", "market", "scar", "bench", "train"]


class Voice(Entry, frozen=True, kw_only=True):
    """A hero as a person. Its name is that of their matter. `{ hero = "ID" }` asks for it."""

    hero: Fighter | None = None
    """Whose voice it is. One with no hero goes to a founder who has none of their own."""
    matter: Prose = ""
    """What the hero hopes to settle, in a sentence."""
    settled: str = ""
    """The flag that a scene sets when the matter is settled."""
    lines: dict[Cue, tuple[Prose, ...]] = {}
    """What the hero may say at each cue, in order. No line is said twice in a run."""
    asides: tuple[Aside, ...] = ()
    """Conditional paragraphs that follow any winning ending, if the hero is in the company."""

    def faults(self) -> Iterator[Fault]:
        """Yields a fault if there is only one of `matter` and `settled`."""
        if bool(self.matter) != bool(self.settled):
            yield Fault((), "`matter` and `settled` go together")


def cast_voices(voices: Sequence[Voice], heroes: Sequence[Fighter], founders: int) -> list[str]:
    """Returns the ID of each hero's voice, or "" for one who has none. No two share a voice."""
    own = {voice.hero.id: voice.id for voice in voices if voice.hero}
    spare = iter([voice.id for voice in voices if not voice.hero])
    cast = []
    for who, hero in enumerate(heroes):
        voice = own.pop(hero.id, "")
        cast.append(voice or (next(spare, "") if who < founders else ""))
    return cast
