"""What a user asks of the arena. Flags and Python's arguments both end here, and fail alike."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import isfinite
from typing import Any, NamedTuple

from msgspec import Struct

from s3tui.arena.plan import MOST_GAMES, Entrant, Plan, default_scenario, setups
from s3tui.engine.entries import Scenario
from s3tui.engine.errors import BadInput
from s3tui.engine.numbers import MOST_SEED, real_number, whole_number
from s3tui.packs.library import Library
from s3tui.packs.patches import PatchSummary
from s3tui.play.seeds import fresh_seed

GAMES, SPRT_GAMES, SPRT_MARGIN, TIMEOUT = 1000, 100_000, 0.03, 10.0
MOST_STEPS = 1000
NUMBERS: dict[str, Callable[[object], Any]] = {
    "games": partial(whole_number, least=1, most=MOST_GAMES),
    "seed": partial(whole_number, least=0, most=MOST_SEED),
    "jobs": partial(whole_number, least=1, most=256),
    "timeout": partial(real_number, least=0.001, most=86400),
    "margin": partial(real_number, least=0.001, most=0.25),
    "game": partial(whole_number, least=1, most=10**15),
    "aim": partial(real_number, least=0, most=1),
}
"""How each numeric argument is read."""


class TuningRange(NamedTuple):
    """The range of values that `--tune` may try for a key: whole numbers if both ends are."""

    key: str
    low: float
    high: float


class Request(Struct, frozen=True, kw_only=True):
    """The arguments of an arena run, before any defaults are filled in."""

    entrants: tuple[Entrant, ...]
    scenarios: Sequence[Scenario]
    library: Library
    patches: tuple[PatchSummary, ...] = ()
    """The patches that were in force when the scenarios were loaded."""
    settings: Sequence[tuple[str, Sequence[str]]] = ()
    games: int | None = None
    seed: int | None = None
    fixed_seats: bool = False
    challenger: bool = False
    timeout: float | None = None
    sprt: bool = False
    margin: float | None = None
    balance: bool = False
    adjust_luck: bool = False
    tune: TuningRange | None = None
    aim: float | None = None

    def __post_init__(self) -> None:
        if self.margin and not self.sprt:
            raise BadInput("--margin is for the sequential test; add --sprt")
        if self.aim is not None and not self.tune:
            raise BadInput("--aim is the score to tune for; add --tune KEY=LOW..HIGH")
        if self.tune and self.aim is None:
            raise BadInput("--tune needs a score to reach; add --aim, such as 0.5")
        if self.tune and (self.sprt or any(len(values) > 1 for _, values in self.settings)):
            raise BadInput("--tune picks its own values and games; drop --sweep and --sprt")

    def plan(self) -> Plan:
        """The checked plan for this request, with defaults for whatever was not given."""
        scenarios = self.scenarios or [default_scenario(self.library)]
        plan = Plan(
            entrants=self.entrants,
            setups=setups(scenarios, self.settings, self.library, self.patches),
            games=self.games or (SPRT_GAMES if self.sprt else GAMES),
            seed=fresh_seed() if self.seed is None else self.seed,
            fixed_seats=self.fixed_seats,
            timeout=self.timeout or TIMEOUT,
            sprt=(self.margin or SPRT_MARGIN) if self.sprt else None,
            balance=self.balance,
            challenger=self.challenger,
            adjust_luck=self.adjust_luck,
        )
        plan.check()
        return plan


def setting(typed: str) -> tuple[str, str]:
    """Splits `KEY=VALUE` into its key and its value. Raises `BadInput`."""
    key, equals, value = map(str.strip, typed.partition("="))
    if not (key and equals and value):
        raise BadInput(f"`{typed}` is not KEY=VALUE, such as rules.adrenaline=off")
    return key, value


def swept_values(typed: str) -> list[str]:
    """The values that text such as `A,B,C` or `6..10` lists. Raises `BadInput`."""
    values: list[str] = []
    for part in map(str.strip, _split_at_commas(typed)):
        low, dots, high = part.partition("..")
        try:
            span = range(int(low), int(high) + 1) if dots and part[0] not in "[{(\"'" else None
        except ValueError:
            span = range(0)
        if not part or (span is not None and not 0 < span.stop - span.start <= MOST_STEPS):
            fix = f"give A,B,C or up to {MOST_STEPS} steps such as 6..10"
            raise BadInput(f"cannot sweep `{typed}`: {fix}")
        values += map(str, span) if span else [part]
    return values


def span_of(tuned: Sequence[tuple[str, str]]) -> TuningRange | None:
    """The range that the one `--tune` key and its `LOW..HIGH` give, or None without one."""
    if not tuned:
        return None
    if len(tuned) > 1:
        raise BadInput("--tune takes one key; fix the others with --set")
    key, typed = tuned[0]
    ends = typed.split("..")
    for read in (int, float):
        try:
            low, high = map(read, ends)
            if isfinite(high - low) and low < high:
                return TuningRange(key, low, high)
        except (ValueError, OverflowError):
            pass
    raise BadInput(f"cannot tune `{key}` over `{typed}`: give LOW..HIGH, such as 6..14 or 0.0..1.0")


def _split_at_commas(typed: str) -> Iterator[str]:
    """Splits at the commas that are outside brackets and quotes."""
    start, depth, quote, escaped = 0, 0, "", False
    for index, character in enumerate(typed):
        if quote:
            quote = "" if character == quote and not escaped else quote
            escaped = character == "\\" and not escaped
        elif character in "\"'" and (depth or not typed[start:index].strip()):
            quote = character  # elsewhere it is an apostrophe
        elif character in "[{(":
            depth += 1
        elif character in "]})":
            depth = max(0, depth - 1)
        elif character == "," and not depth:
            yield typed[start:index]
            start = index + 1
    if depth or quote:
        raise BadInput(f"cannot sweep `{typed}`: a bracket or a quote is never closed")
    yield typed[start:]
