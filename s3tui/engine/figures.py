"""The figures by which a player compares plans."""

from typing import NamedTuple


class Toll(NamedTuple):
    """What some events cost one side and its enemies."""

    dealt: float = 0.0
    """The health that enemies lose. One who is put out loses all that they had."""
    taken: float = 0.0
    """The health that the side itself loses."""
    fells: float = 0.0
    """How many enemies are put out."""
    falls: float = 0.0
    """How many of the side's own are put out."""
    worth: float = 0.0
    """A rough sum of the side's gains and losses, in which felling a usual enemy counts as 1."""


class Blow(NamedTuple):
    """How hard an attack or a counter can land, and how hard it must. All is before armor."""

    by: int
    target: int
    least: int
    most: int
    light: int | None
    """The least blow that wounds the target lightly, or None if no blow does."""
    heavy: int | None
    fell: int | None
    brief: str
    """The blow that fells the target, and the range of this one, in words."""
    text: str
    """The same, with the blows that would wound."""
