"""What a rule system declares about itself."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from s3tui.engine.activity import Activity
from s3tui.engine.blocks import StatBlock
from s3tui.engine.dice import Die, Result
from s3tui.engine.entries import Entry, Fault


class Argument(Struct, frozen=True):
    """One input of a roll that is made outside any scenario."""

    name: str
    help: str
    example: str
    optional: bool = False


class RollVerdict(Struct, frozen=True):
    """What one result of a lone roll means."""

    total: int
    """The figure whose distribution is shown."""
    grade: str = ""
    """A key from the roll's `grades`, if it has any."""
    success: bool | None = None


class Roll(Struct, frozen=True):
    """A roll made outside any scenario: for `odds`, `roll` and the Table screen."""

    dice: tuple[Die, ...]
    judge: Callable[[tuple[Result, ...]], RollVerdict]
    total_name: str
    grades: tuple[str, ...] = ()
    """Best first, in snake case: they are JSON keys."""
    die_names: tuple[str, ...] = ()
    """What each die of a handful is called, where it matters which is which."""


class Preset(Struct, frozen=True):
    """A roll that the Table screen offers by name."""

    name: str
    arguments: tuple[str, ...]
    note: str
    """A note on what to add to the roll, and what its result means."""


class TableTrack(Struct, frozen=True):
    """A track that the Table screen keeps for each character."""

    id: str
    name: str
    start: int = 0


class Sheets(Struct, frozen=True):
    """How the Table screen uses the characters in a system's packs."""

    table: str
    """The pack table that holds them."""
    tallies: Callable[[Any], dict[str, int]]
    """The tracks that a character's sheet gives starting values for."""
    rolls: Callable[[Any, Mapping[str, int], Sequence[Any]], dict[str, str]]
    """Takes a character, their tracks and the entries of the system's `presets`. Returns the
    notation of each roll that they can make, by name. It must begin with a number."""
    opposing: str = ""
    """What comes before that notation when the roll is an opponent's."""


class System(Struct, frozen=True, kw_only=True):
    """A rule system. Each package under `s3tui.systems` offers one as `system.SYSTEM`."""

    id: str
    name: str
    credit: str
    summary: str = ""
    """What the game is, in a sentence or two, for someone who has never heard of it."""
    activities: Mapping[str, type[Activity[Any, Any]]]
    """The activity for each kind of scenario, with the main one first."""
    decisions: str
    """The kinds of decision that its activities ask for, with spaces between."""
    tables: Mapping[str, type[Entry]]
    """The pack tables that it adds to `scenarios`, by key."""
    arguments: tuple[Argument, ...]
    roll: Callable[[Sequence[str]], Roll]
    """Reads the arguments as typed, or raises `BadInput`."""
    presets: Mapping[str, Callable[[Any], Preset]] = {}
    """The pack tables whose entries are rolls, each with how to read one."""
    sheets: Sheets | None = None
    """Without it the Table has only blank characters, unless `ui/registry.py` names its rules."""
    stat_block: Callable[[Entry], StatBlock | None] = lambda entry: None
    """Describes one of its entries. Where it gives None, the block is made from the schema."""
    tallies: tuple[TableTrack, ...]
    condition: Callable[[Mapping[str, int]], str]
    """What a character's tallies amount to, such as "Impaired"."""
    narration: Callable[[Collection[Entry]], Mapping[str, Collection[str]]] = lambda entries: {}
    """The keys that it could tell of these entries, and the blanks of each."""
    doubts: Callable[[object], Iterable[Fault]] = lambda table: ()
    """Finds what the rules would ignore, or never reach, in one table of a valid pack."""
