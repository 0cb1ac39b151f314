"""A scene as pack data: steps, and the ways between them."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from s3tui.engine.entries import Amount, Fault, Prose, Scenario, Spec
from s3tui.engine.text import suggestion
from s3tui.systems.water_margin.characters import Character, Modifier
from s3tui.systems.water_margin.scene.deeds import Deed
from s3tui.systems.water_margin.tasks import Span

FATES = ("dead", "out_of_time", "round_limit")


class Way(Spec, frozen=True, kw_only=True):
    name: str
    does: tuple[Deed, ...] = ()
    """In order, until one fails."""
    then: str = ""
    """The next step. By default, the same one again."""
    otherwise: str = ""
    """The next step after a failure. By default, the same one again."""
    success: Prose = ""
    """Told if every deed succeeds."""
    failure: Prose = ""
    """Told if one fails."""
    once: bool = False
    """It closes once it is taken."""
    venom: Amount = 0
    """The virulence of poison that the hero must have to hand."""
    doctor: Character | None = None
    """Treats fatigue and disease meanwhile."""
    exposure: Modifier = 0
    """Added to a disease's chance meanwhile, for bad weather or food."""


class Step(Spec, frozen=True, kw_only=True):
    name: str
    text: Prose = ""
    ways: Annotated[tuple[Way, ...], Meta(max_length=12)] = ()
    """The first one on offer is the plain choice."""
    score: Annotated[float, Meta(ge=0, le=1)] | None = None
    """Makes this an ending: 1 for a win, 0.5 for a draw, 0 for a loss."""

    def faults(self) -> Iterator[Fault]:
        if (self.score is None) != bool(self.ways):
            yield Fault((), "a step has either `ways` or a `score`")


class Tale(Scenario, frozen=True, kw_only=True):
    hero: Character
    power: Annotated[int, Meta(ge=1, le=10)] = 1
    """The power level of the game."""
    deadline: Span
    """The scene is lost once this much time has passed."""
    steps: Annotated[dict[str, Step], Meta(min_length=2, max_length=500)]
    """Play starts at the first."""
    death: Prose = "The road ends here."
    """Told if the hero dies."""
    too_late: Prose = "Time has run out."
    """Told at the deadline."""

    def faults(self) -> Iterator[Fault]:
        reached, frontier = set(), list(self.steps)[:1]
        while frontier:
            if (key := frontier.pop()) in self.steps and key not in reached:
                reached.add(key)
                frontier += [to for way in self.steps[key].ways for to in (way.then, way.otherwise)]
        for key, step in self.steps.items():
            if key in FATES:
                yield Fault(("steps", key), f"`{key}` is an ending of the rules; rename the step")
            elif key not in reached:
                yield Fault(("steps", key), "no way leads to this step")
            for index, way in enumerate(step.ways):
                for field, to in (("then", way.then), ("otherwise", way.otherwise)):
                    if to and to not in self.steps:
                        message = f"no step `{to}`{suggestion(to, self.steps)}"
                        yield Fault(("steps", key, "ways", index, field), message)
        if all(step.score is None for step in self.steps.values()):
            yield Fault(("steps",), "no step is an ending; give one a `score`")
