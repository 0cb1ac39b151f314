"""A race as a pack describes it."""

from collections.abc import Iterator
from typing import ClassVar

from s3tui.engine.entries import Fault, Spec
from s3tui.systems.shock.characters import Encounter, Kilograms, Metres


class Hurdle(Spec, frozen=True, kw_only=True):
    """Something across the course, to lift or to go round."""

    name: str
    at: Metres
    """Metres from the start."""
    weight: Kilograms
    """Anyone on foot whose Max Carry covers this and their load passes without a pause."""
    detour: Metres
    """The metres that going round adds."""


class Course(Encounter, frozen=True, kw_only=True):
    """A race. A competition settles it if both sides finish in the same round."""

    lesson_words: ClassVar[tuple[str, ...]] = (
        "bonus", "push", "rating", "shock", "impaired", "incapacitated", "encumbered", "hurdle",
        "mount",
    )  # fmt: skip

    kind: str = "chase"
    distance: Metres
    """Metres to the finish."""
    hurdles: tuple[Hurdle, ...] = ()

    def faults(self) -> Iterator[Fault]:
        """Yields faults for too many characters, and for hurdles out of order or off the course."""
        yield from super().faults()
        passed = 0
        for index, hurdle in enumerate(self.hurdles):
            if not passed < hurdle.at < self.distance:
                yield Fault(("hurdles", index, "at"), "hurdles come in order, short of the finish")
            passed = hurdle.at
