"""What can happen in a conflict."""

from typing import Literal

from s3tui.engine.events import Event
from s3tui.systems.steamfunk.characters import Skill
from s3tui.systems.steamfunk.dice import Grade
from s3tui.systems.steamfunk.state import Aim, Exit


class SteamfunkEvent(Event, frozen=True):
    actor: int


class Acted(SteamfunkEvent, frozen=True, tag="steamfunk_deed"):
    verb: Literal["guard", "wait", "assist", "interpose", "reroll", "opening", "spoiled", "return"]


class Stepped(SteamfunkEvent, frozen=True, tag="steamfunk_stepped"):
    zone: int


class Invoked(SteamfunkEvent, frozen=True, tag="steamfunk_invoked"):
    descriptor: str
    paid: bool


class Checked(SteamfunkEvent, frozen=True, tag="steamfunk_checked"):
    aim: Aim
    subject: str
    """The name of the weapon, descriptor, task or zone."""
    opponent: int | None
    grade: Grade
    sixes: int
    against: int


class Marked(SteamfunkEvent, frozen=True, tag="steamfunk_marked"):
    """A condition is taken."""

    slot: int


class Left(SteamfunkEvent, frozen=True, tag="steamfunk_left"):
    how: Exit


class Advanced(SteamfunkEvent, frozen=True, tag="steamfunk_advanced"):
    task: int
    steps: int


class Paid(SteamfunkEvent, frozen=True, tag="steamfunk_paid"):
    vigor: int


class Trained(SteamfunkEvent, frozen=True, tag="steamfunk_trained"):
    skill: Skill
    rank: int


class Interlude(SteamfunkEvent, frozen=True, tag="steamfunk_interlude"):
    """The first of two conflicts is won."""
