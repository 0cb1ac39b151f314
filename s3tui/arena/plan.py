"""What a run will play. A plan fixes every game, whoever plays it and in whatever order."""

from collections.abc import Sequence
from hashlib import blake2b
from itertools import combinations, product
from math import prod
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct, field

from s3tui.engine.entries import Scenario
from s3tui.engine.errors import BadInput
from s3tui.engine.text import printable
from s3tui.packs.library import Library
from s3tui.packs.overrides import override
from s3tui.play.seeds import derive
from s3tui.systems import load_system

MOST_POLICIES = 32
MOST_PAIRINGS = 2000
MOST_GAMES = 10**9


class Entrant(Struct, frozen=True):
    name: str
    """As typed. A repeat is numbered: `steady#2`."""
    source: str
    """What to load, from any working folder."""
    digest: str = ""
    """Of a policy's file, so that an edit between two halves of a run is noticed."""


class Setup(Struct, frozen=True):
    """A scenario with its settings applied."""

    id: str
    pack: str
    settings: dict[str, str]
    data: dict[str, Any]
    """The scenario itself, so that a run outlives an edit to its pack."""


class Pairing(NamedTuple):
    """Indexes into the plan's setups and entrants."""

    setup: int
    a: int
    b: int


class Plan(Struct, frozen=True, kw_only=True):
    entrants: Annotated[tuple[Entrant, ...], Meta(min_length=2)]
    setups: Annotated[tuple[Setup, ...], Meta(min_length=1)] = field(name="venues")
    games: Annotated[int, Meta(ge=1)]
    seed: int
    fixed_seats: bool = False
    timeout: Annotated[float, Meta(gt=0)] = 10.0
    sprt: float | None = None
    """The lead in score that the sequential test looks for."""
    balance: bool = False

    @property
    def unit(self) -> int:
        """How many games are counted together."""
        return 1 if self.fixed_seats else 2

    def pairings(self) -> list[Pairing]:
        pairs = list(combinations(range(len(self.entrants)), 2))
        return [Pairing(setup, a, b) for setup in range(len(self.setups)) for a, b in pairs]

    def seats(self, pairing: Pairing, game: int) -> tuple[int, int]:
        """The entrants who play the heroes and the foes."""
        return (pairing.b, pairing.a) if game % self.unit else (pairing.a, pairing.b)

    def self_play(self, pairing: Pairing) -> bool:
        return self.entrants[pairing.a].source == self.entrants[pairing.b].source

    def seed_of(self, pairing: Pairing, game: int) -> int:
        """Both games of a pair have one seed, unless that would make them the same game."""
        setup, a, b = pairing
        if not self.self_play(pairing):
            game //= self.unit
        return derive(self.seed, self.setups[setup].id, a, b, game)

    def number(self, pairing: int, game: int) -> int:
        """What a game is called in reports. Games are numbered from 1 through the whole run."""
        return pairing * self.games + game + 1

    def check(self) -> None:
        if len(self.entrants) > MOST_POLICIES:
            raise BadInput(f"{len(self.entrants)} policies; the limit is {MOST_POLICIES}")
        _check_pairings(len(self.pairings()))
        for entrant in self.entrants:
            if _digest(entrant.source) != entrant.digest:
                raise BadInput(f"`{entrant.name}` has changed since this run began; start anew")


def entrants(names: Sequence[str]) -> tuple[Entrant, ...]:
    if len(names) < 2:
        raise BadInput("name at least two policies, as in `s3tui arena steady gambler`")
    found = []
    for index, name in enumerate(names):
        if name != printable(name):
            raise BadInput(f"no policy {name!a}; see `s3tui policy list`")
        file, _, attribute = name.rpartition(":")
        source = f"{Path(file).expanduser().resolve()}:{attribute}" if _is_file(name) else name
        repeats = names[:index].count(name)
        found.append(Entrant(f"{name}#{repeats + 1}" if repeats else name, source, _digest(source)))
    return tuple(found)


def setups(
    scenarios: Sequence[Scenario],
    settings: Sequence[tuple[str, Sequence[str]]] = (),
    library: Library | None = None,
) -> tuple[Setup, ...]:
    """Each scenario under every combination of the settings' values."""
    keys = [key for key, _ in settings]
    for key, values in settings:
        if keys.count(key) > 1 or len(set(values)) < len(values):
            raise BadInput(f"`{key}` is set twice; give each key and each value once")
    _check_pairings(len(scenarios) * prod(len(values) for _, values in settings))
    found = []
    for scenario in {(s.pack, s.id): s for s in scenarios}.values():
        pack = library.pack(scenario.pack) if library else None
        for values in product(*[values for _, values in settings]):
            chosen = dict(zip(keys, values, strict=True))
            varied = override(scenario, chosen, pack)
            # Through JSON, so that it equals the copy that a stored run reads back.
            data = msgspec.json.decode(msgspec.json.encode(varied))
            found.append(Setup(scenario.id, scenario.pack, chosen, data))
    return tuple(found)


def default_scenario(library: Library) -> Scenario:
    """The first in a pack that was given by path, or else of its system's main kind."""
    given = [pack for pack in library.packs if pack.path in library.extra]
    own = [scenario for pack in given for scenario in pack.scenarios or pack.adventures]
    main = (s for s in library.scenarios if s.kind == next(iter(load_system(s.system).activities)))
    return own[0] if own else next(main)


def _check_pairings(count: int) -> None:
    if count > MOST_PAIRINGS:
        raise BadInput(f"{count} pairings; the limit is {MOST_PAIRINGS} in a run")


def _is_file(name: str) -> bool:
    return name.rpartition(":")[0].endswith(".py")


def _digest(source: str) -> str:
    try:
        code = Path(source.rpartition(":")[0]).read_bytes() if _is_file(source) else None
    except OSError:
        code = None  # loading it will say what is wrong
    return "" if code is None else blake2b(code, digest_size=8).hexdigest()
