"""What an activity tells a screen. It is all plain text and numbers, never markup."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from s3tui.engine.entries import Side

Tone = Literal["plain", "good", "bad", "heading", "prose"]
_OPPOSITE_TONES: dict[Tone, Tone] = {"good": "bad", "bad": "good"}


class Beat(Struct, frozen=True, omit_defaults=True):
    """One line of the story."""

    text: str
    """The plain telling, used where no pack has a livelier one. If empty, only a pack tells it."""
    tone: Tone = "plain"
    """`good` and `bad` are from the heroes' side."""
    detail: tuple[str, ...] = ()
    """The arithmetic that the line opens into."""
    keys: tuple[str, ...] = ()
    """The narration entries that could tell it, the most specific first."""
    words: dict[str, str] = {}
    """The words that fill the blanks of the pack's narration."""
    tail: str = ""
    """Figures that follow the sentence, however it is told."""

    def seen_by(self, side: Side) -> "Beat":
        """The same line, with `good` and `bad` as they are for the given side."""
        if side == "foes" and self.tone in _OPPOSITE_TONES:
            return replace(self, tone=_OPPOSITE_TONES[self.tone])
        return self


class Stake(Struct, frozen=True):
    """Something that may come of a throw, for a preview to put a chance on."""

    label: str
    scale: tuple[str, ...] = ()
    """All the grades that this is one of, best first. Empty for a side effect."""
    who: int | None = None
    """The fighter whom it befalls, where the label calls that fighter "you"."""
    ally_label: str = ""
    """The label to use instead for anybody else on that fighter's side."""

    def seen_by(self, you: int | None) -> "Stake":
        """The stake in the words of one fighter. With None, the whole side is "you"."""
        if self.who is None:
            return self
        return Stake(self.label if you in (None, self.who) else self.ally_label)


class Track(Struct, frozen=True):
    """A named quantity on a card, such as a character's health."""

    label: str
    value: int
    most: int = 0
    """The length of its bar. Without one, only the number is shown."""


class Card(Struct, frozen=True):
    """A character, or anything else with tracks."""

    title: str
    tracks: tuple[Track, ...] = ()
    notes: tuple[str, ...] = ()
    side: Side | None = None
    actor: int | None = None
    out: bool = False
    sheet: tuple[str, ...] = ()
    """Facts that seldom change. Where room is short, they give way before the `notes`."""


class Panel(Struct, frozen=True):
    """One titled part of a board."""

    title: str
    cards: tuple[Card, ...]


class Board(Struct, frozen=True):
    """The state of an activity that has no screen of its own."""

    headline: str
    panels: tuple[Panel, ...] = ()
    prose: str = ""
    goal: str = ""
    """What the heroes have yet to do to win, and what would lose."""
