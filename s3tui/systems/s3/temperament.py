"""How an author scripts a fighter without Python. The rules ignore it; policies read it."""

from collections.abc import Container
from typing import Annotated, Literal, Self, get_args

from msgspec import Meta
from msgspec.structs import asdict, replace

from s3tui.engine.entries import Entry, Spec

Weight = Annotated[float, Meta(ge=0, le=1)]
Target = Literal["best", "weakest", "strongest", "nearest", "ward"]
MoodCondition = Literal["hurt", "bloodied", "winded", "ally_down", "alone", "outnumbered"]


class Mood(Spec, frozen=True, kw_only=True):
    """What changes in a temperament while a condition holds. A key left out stays as it was."""

    when: MoodCondition
    """`hurt` is any Fortitude lost, `bloodied` half of it, and `winded` no Breath left."""
    risk: Weight | None = None
    """Replaces the temperament's `risk`."""
    aggression: Weight | None = None
    """Replaces the temperament's `aggression`."""
    thrift: Weight | None = None
    """Replaces the temperament's `thrift`."""
    guile: Weight | None = None
    """Replaces the temperament's `guile`."""
    distance: Weight | None = None
    """Replaces the temperament's `distance`."""
    loyalty: Weight | None = None
    """Replaces the temperament's `loyalty`."""
    target: Target | None = None
    """Replaces the temperament's `target`."""
    flee: bool | None = None
    """Replaces the temperament's `flee`."""


class Temperament(Entry, frozen=True, kw_only=True):
    """A weight of 0.5 does whatever seems to pay. The further from it, the stronger the habit."""

    risk: Weight = 0.5
    """From throwing every coin (0) to staking all on one (1)."""
    aggression: Weight = 0.5
    """From shunning every counter (0) to pressing every opening (1)."""
    thrift: Weight = 0.5
    """From a stunt on every throw (0) to never spending Breath (1)."""
    guile: Weight = 0.5
    """From plain blows (0) to grapples, injuries and hiding (1)."""
    distance: Weight = 0.5
    """From closing in (0) to keeping range and cover (1)."""
    loyalty: Weight = 0.5
    """From leaving allies to their fate (0) to standing by them against their attackers (1)."""
    target: Target = "best"
    """Whom to prefer. `ward` is the one that the objective is about."""
    flee: bool = False
    """Makes for an exit, where there is one."""
    moods: tuple[Mood, ...] = ()
    """Changes that hold under a condition. Where several apply, the later ones win."""

    def __post_init__(self) -> None:
        # A policy builds one in Python, where no pack loader checks it.
        if self.target not in get_args(Target):
            raise ValueError(f"target must be one of {get_args(Target)}, not {self.target!r}")
        for key in ("risk", "aggression", "thrift", "guile", "distance", "loyalty"):
            if not 0 <= getattr(self, key) <= 1:
                raise ValueError(f"{key} must be from 0 to 1, not {getattr(self, key)!r}")

    def given(self, conditions: Container[MoodCondition]) -> Self:
        """The temperament once the moods that those conditions bring on have changed it."""
        changes = {
            key: value
            for mood in self.moods
            if mood.when in conditions
            for key, value in asdict(mood).items()
            if key != "when" and value is not None
        }
        return replace(self, **changes)
