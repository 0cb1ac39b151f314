"""A conflict as a pack describes it: zones, sides, ploys and side tasks."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from s3tui.engine.entries import MOST_FIGHTERS, Entry, Fault, Prose, Rounds, Spec
from s3tui.engine.teaching import TaughtScenario
from s3tui.engine.text import suggestion
from s3tui.systems.steamfunk.characters import Character, Dice, Skill

GM_DICE = 6


class Zone(Entry, frozen=True, kw_only=True):
    obstacle: str = ""
    """What hampers the way between this zone and the one before it."""


class Ploy(Entry, frozen=True, kw_only=True):
    """A way to get the upper hand. Its name is the descriptor that it creates."""

    deed: str
    """What the character does, such as "Fling soot"."""
    skill: Skill
    """The skill that is rolled. It needs rank 1."""
    on: Literal["foe", "self", "zone"] = "foe"
    """What the descriptor sticks to."""
    effect: Literal["none", "blinds", "disarms", "obstructs"] = "none"
    """What it does besides being invoked. `obstructs` is for a zone, the others for a foe."""

    def faults(self) -> Iterator[Fault]:
        """Yields a fault if the ploy's `effect` does not suit what it is placed `on`."""
        needed = "zone" if self.effect == "obstructs" else "foe"
        if self.effect != "none" and self.on != needed:
            yield Fault(("effect",), f'`{self.effect}` needs `on = "{needed}"`')


class Task(Spec, frozen=True, kw_only=True):
    """Something for the heroes to do under fire."""

    name: str
    """An order, such as "Pick the lock"."""
    zone: str
    """Where it is done."""
    skill: Skill
    steps: Annotated[int, Meta(ge=1, le=20)] = 1
    """How many exchanges of successful work it takes."""
    opposition: Dice = GM_DICE
    """The dice rolled against the worker."""
    perilous: bool = False
    """A failure gives everyone who took part a condition."""


class Role(Spec, frozen=True, kw_only=True):
    shorthand: ClassVar[str] = "character"

    character: Character
    zone: str = ""
    """Where they start. Heroes default to the first zone, and foes to the last."""


Party = Annotated[tuple[Role, ...], Meta(min_length=1)]


class Scene(TaughtScenario, frozen=True, kw_only=True):
    """A conflict. It ends when one side is entirely out, or every task is done."""

    lesson_words: ClassVar[tuple[str, ...]] = (
        "sixes", "dice", "exchange", "zone", "range", "dash", "condition", "vigor", "ploy",
        "descriptor", "invoke", "opening", "teamwork", "full_defense", "step_in", "concede", "fold",
        "task", "training",
    )  # fmt: skip

    kind: str = "combat"
    zones: Annotated[tuple[Zone, ...], Meta(min_length=1, max_length=6)]
    """The zones, in a row: each adjoins the next."""
    heroes: Party
    foes: Party
    later: tuple[Role, ...] = ()
    """The foes of a second conflict, which follows once Vigor has been paid and spent."""
    interlude: Prose = ""
    """What happens between the two conflicts."""
    ploys: Annotated[tuple[Ploy, ...], Meta(max_length=12)] = ()
    """The ways to get the upper hand here."""
    tasks: Annotated[tuple[Task, ...], Meta(max_length=12)] = ()
    """The heroes win by finishing them all."""
    rounds: Rounds = 30
    """After this many exchanges it is a draw, or a defeat if there are tasks."""

    def faults(self) -> Iterator[Fault]:
        """Yields faults for too many characters, repeated or unknown zones, an obstacle on
        the first zone, and heroes who roll the GM's dice."""
        yield from super().faults()
        count = len(self.heroes) + len(self.foes) + len(self.later)
        if count > MOST_FIGHTERS:
            yield Fault((), f"{count} characters; the limit is {MOST_FIGHTERS} in a scenario")
        ids = [zone.id for zone in self.zones]
        if len(set(ids)) < len(ids):
            yield Fault(("zones",), "two zones have the same ID")
        if self.zones[0].obstacle:
            yield Fault(
                ("zones", 0, "obstacle"), "no zone comes before this one; put it on the next"
            )
        for key in ("heroes", "foes", "later", "tasks"):
            for index, placed in enumerate(getattr(self, key)):
                if placed.zone not in ids and (placed.zone or key == "tasks"):
                    fix = suggestion(placed.zone, ids)
                    yield Fault((key, index, "zone"), f"no zone `{placed.zone}`{fix}")
        for index, role in enumerate(self.heroes):
            if role.character.competent:
                yield Fault(("heroes", index), "only foes roll the GM's dice; give a hero `ranks`")
