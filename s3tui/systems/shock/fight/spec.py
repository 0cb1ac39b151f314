"""A fight as a pack describes it."""

from typing import ClassVar

from s3tui.engine.entries import Prose, Side
from s3tui.systems.shock.characters import Character, Encounter, Metres, Style


class Brawl(Encounter, frozen=True, kw_only=True):
    """A fight. It is won when nobody on the other side can fight on."""

    lesson_words: ClassVar[tuple[str, ...]] = (
        "bonus", "damage", "shock", "wound", "knockout", "impaired", "incapacitated", "dying",
        "encumbered", "bleeding", "mishap", "spell", "stymied", "surprised", "alarm",
    )  # fmt: skip

    kind: str = "combat"
    surprised: Side | None = None
    """This side has no defence and no turns in the first round."""
    stymied: tuple[Style, ...] = ()
    """The styles of attack that smoke, dark or the like make Stymied."""
    alarm: Metres | None = None
    """How far an Incapacitated foe must crawl to raise the alarm, which beats the heroes."""
    alive: bool = False
    """The heroes lose if a foe dies."""
    later: tuple[Character, ...] = ()
    """The foes of a second fight, which follows once the heroes' Shock has cleared."""
    interlude: Prose = ""
    """What happens between the two fights."""

    @property
    def opposition(self) -> tuple[Character, ...]:
        """The foes of the first fight, followed by those of the second."""
        return self.foes + self.later
