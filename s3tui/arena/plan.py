"""What a run will play. A plan fixes every game, whoever plays it and in whatever order."""

import re
from collections.abc import Sequence
from hashlib import blake2b
from itertools import combinations, product
from math import prod
from os.path import realpath
from pathlib import Path
from string import ascii_lowercase
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct, field

from s3tui.engine.entries import Scenario
from s3tui.engine.errors import BadInput
from s3tui.engine.text import printable
from s3tui.packs.library import Library
from s3tui.packs.overrides import override
from s3tui.packs.pack import CORE, Pack
from s3tui.packs.patches import PatchSummary
from s3tui.play.arguments import split_call
from s3tui.play.seeds import derive
from s3tui.systems import load_system

MOST_POLICIES = 32
MOST_PAIRINGS = 2000
MOST_GAMES = 10**9
EVERY_SCENARIO = "all"


class Entrant(Struct, frozen=True):
    """A policy that takes part in a run."""

    name: str
    """The policy's name as it was typed. A repeat is numbered: `steady#2`."""
    source: str
    """What to load, from any working folder."""
    digest: str = ""
    """The hash of the policy's file, so that an edit in the middle of a run is noticed."""


# Defaults are left out because a stored run is named for the hash of its plan.
class Setup(Struct, frozen=True, omit_defaults=True):
    """A scenario with its settings applied."""

    id: str
    pack: str
    settings: dict[str, str]
    data: dict[str, Any]
    """The scenario itself, so that a run outlives an edit to its pack."""
    patches: tuple[PatchSummary, ...] = ()
    """The patches that were in force when the scenario was loaded."""


class Pairing(NamedTuple):
    """Indexes into the plan's setups and entrants."""

    setup: int
    a: int
    b: int


class Plan(Struct, frozen=True, kw_only=True):
    """All that fixes a run's games. `games` is the number for each pairing."""

    entrants: Annotated[tuple[Entrant, ...], Meta(min_length=2)]
    setups: Annotated[tuple[Setup, ...], Meta(min_length=1)] = field(name="venues")
    games: Annotated[int, Meta(ge=1)]
    seed: int
    fixed_seats: bool = False
    timeout: Annotated[float, Meta(gt=0)] = 10.0
    sprt: float | None = None
    """The lead in score that the sequential test looks for."""
    balance: bool = False
    challenger: bool = False
    """Only the first policy meets the others."""
    adjust_luck: bool = False
    """Scores are also counted with the luck of the throws taken out. The games stay the same."""

    @property
    def unit(self) -> int:
        """How many games are counted together: a pair with the seats swapped, or else one."""
        return 1 if self.fixed_seats else 2

    def pairings(self) -> list[Pairing]:
        """Every pair of entrants that meets, in every setup, in the order of play."""
        pairs = list(combinations(range(len(self.entrants)), 2))
        if self.challenger:
            pairs = pairs[: len(self.entrants) - 1]
        return [Pairing(setup, a, b) for setup in range(len(self.setups)) for a, b in pairs]

    def seats(self, pairing: Pairing, game: int) -> tuple[int, int]:
        """The indexes of the entrants who play the heroes and the foes in a pairing's game."""
        return (pairing.b, pairing.a) if game % self.unit else (pairing.a, pairing.b)

    def self_play(self, pairing: Pairing) -> bool:
        """Whether both of a pairing's entrants are one policy, with no arguments set."""
        setup, a, b = pairing
        alike = self.entrants[a].source == self.entrants[b].source
        return alike and not (self.arguments(setup, a) or self.arguments(setup, b))

    def arguments(self, setup: int, entrant: int) -> dict[str, str]:
        """An entrant's arguments in a setup: `a.risk` gives the first entrant its `risk`."""
        settings = self.setups[setup].settings
        return {key[2:]: text for key, text in settings.items() if owner_of(key) == entrant}

    @property
    def swept(self) -> bool:
        """Whether the setups differ in their settings."""
        return any(setup.settings != self.setups[0].settings for setup in self.setups)

    def seed_of(self, pairing: Pairing, game: int) -> int:
        """The seed of a pairing's game.

        Both games of a pair have one seed, unless that would make them the same game.
        """
        setup, a, b = pairing
        if not self.self_play(pairing):
            game //= self.unit
        return derive(self.seed, self.setups[setup].id, a, b, game)

    def number(self, pairing: int, game: int) -> int:
        """A game's number in reports, which counts from 1 through the whole run."""
        return pairing * self.games + game + 1

    def check(self) -> None:
        """Raises `BadInput` if the plan is too large or invalid, or a policy's file changed."""
        if len(self.entrants) > MOST_POLICIES:
            raise BadInput(f"{len(self.entrants)} policies; the limit is {MOST_POLICIES}")
        _check_pairing_count(len(self.pairings()))
        for key in self.setups[0].settings:
            if (owner_of(key) or 0) >= len(self.entrants):
                last = ascii_lowercase[len(self.entrants) - 1]
                raise BadInput(f"`{key}` is for no policy: they go by letter, from a to {last}")
        for entrant in self.entrants:
            if _digest(entrant.source) != entrant.digest:
                raise BadInput(f"`{entrant.name}` has changed since this run began; start anew")


def owner_of(key: str) -> int | None:
    """The index of the policy that a setting is for, or None if it is for the scenario.

    `a.risk` is the first policy's, and `b.risk` the second's.
    """
    return ascii_lowercase.index(key[0]) if re.match(r"[a-z]\.", key) else None


def entrants(names: Sequence[str]) -> tuple[Entrant, ...]:
    """An entrant for each policy's name. Raises `BadInput` if there are fewer than two."""
    if len(names) < 2:
        raise BadInput("name at least two policies, as in `s3tui arena steady gambler`")
    found = []
    for index, name in enumerate(names):
        if name != printable(name):
            raise BadInput(f"no policy {name!a}; see `s3tui policy list`")
        file = _policy_file(name)
        source = f"{Path(file).expanduser().resolve()}{name[len(file) :]}" if file else name
        repeats = names[:index].count(name)
        found.append(Entrant(f"{name}#{repeats + 1}" if repeats else name, source, _digest(source)))
    return tuple(found)


def setups(
    scenarios: Sequence[Scenario],
    settings: Sequence[tuple[str, Sequence[str]]] = (),
    library: Library | None = None,
    patches: tuple[PatchSummary, ...] = (),
) -> tuple[Setup, ...]:
    """Each scenario under every combination of the settings' values."""
    keys = [key for key, _ in settings]
    for key, values in settings:
        if keys.count(key) > 1 or len(set(values)) < len(values):
            raise BadInput(f"`{key}` is set twice; give each key and each value once")
    _check_pairing_count(len(scenarios) * prod(len(values) for _, values in settings))
    found = []
    distinct = {(s.pack, s.id): s for s in scenarios}
    for scenario in scenarios:
        if distinct[scenario.pack, scenario.id] != scenario:
            raise BadInput(f"two versions of `{scenario.id}` are given; sweep what differs instead")
    for scenario in distinct.values():
        # One that was loaded earlier may come from a pack that this library has not been given.
        pack = library.pack(scenario.pack) if library and scenario.pack in library.ids else None
        within = library.patches_within(scenario) if library else ()
        for values in product(*[values for _, values in settings]):
            chosen = dict(zip(keys, values, strict=True))
            own = {key: text for key, text in chosen.items() if owner_of(key) is None}
            varied = override(scenario, own, pack)
            # Through JSON, so that it equals the copy that a stored run reads back.
            data = msgspec.json.decode(msgspec.json.encode(varied))
            found.append(Setup(scenario.id, scenario.pack, chosen, data, (*patches, *within)))
    return tuple(found)


def default_scenario(library: Library) -> Scenario:
    """The scenario to play when none is named.

    It is the first in a pack that was given by path, or else the first of its system's main kind.
    """
    own = [
        scenario for pack in _given_packs(library) for scenario in pack.scenarios or pack.playables
    ]
    main = (s for s in library.scenarios if s.kind == next(iter(load_system(s.system).activities)))
    return own[0] if own else next(main)


def scenarios_named(name: str, library: Library) -> list[Scenario]:
    """The scenario with this ID, or all that `all` stands for. Raises `BadInput`.

    `all` is every listed scenario of the packs that were given by path. If those have nothing to
    play, it is every scenario of the core pack. A scenario whose ID is `all` keeps that name.
    """
    if name.strip() != EVERY_SCENARIO or any(p.playable(EVERY_SCENARIO) for p in library.packs):
        return [library.find(name)]
    given = [pack for pack in _given_packs(library) if pack.playables]
    if not given:
        return library.pack(CORE).scenarios
    if own := [scenario for pack in given if pack.listed for scenario in pack.scenarios]:
        return own
    example = given[0].playables[0].id
    raise BadInput(
        f"`all` found no listed scenario in `{given[0].id}`; name what to play, such as `{example}`"
    )


def _given_packs(library: Library) -> list[Pack]:
    """The packs that were given by path. One of them may also be installed, by another path."""
    given = set(map(realpath, library.extra))
    return [pack for pack in library.packs if realpath(pack.path) in given]


def _check_pairing_count(count: int) -> None:
    """Raises `BadInput` if a run would have more pairings than the limit."""
    if count > MOST_PAIRINGS:
        raise BadInput(f"{count} pairings; the limit is {MOST_PAIRINGS} in a run")


def _policy_file(name: str) -> str:
    """The file in a name such as `file.py:Class`, or an empty string if there is none."""
    place = split_call(name)[0].rpartition(":")[0]
    return place if place.endswith(".py") else ""


def _digest(source: str) -> str:
    """The hash of a policy's file, or an empty string if it has none that can be read."""
    try:
        code = Path(file).read_bytes() if (file := _policy_file(source)) else None
    except OSError:
        code = None  # loading it will say what is wrong
    return "" if code is None else blake2b(code, digest_size=8).hexdigest()
