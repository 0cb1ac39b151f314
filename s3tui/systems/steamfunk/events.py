"""What can happen in a conflict."""

from typing import Literal

from s3tui.engine.events import Event
from s3tui.systems.steamfunk.characters import Skill
from s3tui.systems.steamfunk.dice import Grade
from s3tui.systems.steamfunk.state import Aim, Exit


class Happening(Event, frozen=True, tag=lambda name: f"steamfunk_{name.lower()}"):
    actor: int


class Deed(Happening, frozen=True):
    verb: Literal["guard", "wait", "assist", "interpose", "reroll", "opening", "spoiled", "return"]


class Stepped(Happening, frozen=True):
    zone: int


class Invoked(Happening, frozen=True):
    descriptor: str
    paid: bool


class Checked(Happening, frozen=True):
    aim: Aim
    subject: str
    """The name of the weapon, descriptor, task or zone."""
    opponent: int | None
    grade: Grade
    sixes: int
    against: int


class Marked(Happening, frozen=True):
    """A condition is taken."""

    slot: int


class Left(Happening, frozen=True):
    how: Exit


class Advanced(Happening, frozen=True):
    task: int
    steps: int


class Paid(Happening, frozen=True):
    vigor: int


class Trained(Happening, frozen=True):
    skill: Skill
    rank: int


class Interlude(Happening, frozen=True):
    """The first of two conflicts is won."""
