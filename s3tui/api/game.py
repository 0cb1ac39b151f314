"""Loading a scenario, and playing it once."""

from collections.abc import Callable, Mapping
from typing import Any

from s3tui.api.arguments import Packs, keyed, library_of, number, scenario_of, typed
from s3tui.api.provenance import patches_of, record_patches
from s3tui.engine.entries import Scenario, Side
from s3tui.engine.errors import BadInput
from s3tui.engine.stages import Option, Outcome
from s3tui.packs.overrides import override
from s3tui.play import game
from s3tui.play.decision import Decision, Policy
from s3tui.play.policies import new_policy
from s3tui.play.seeds import fresh_seed


def load(id: str, packs: Packs = (), set: Mapping[str, Any] | None = None) -> Scenario:
    """Loads a scenario or adventure by ID. `packs` and `set` work as `--pack` and `--set` do."""
    library = library_of(packs)
    scenario = scenario_of(id, library)
    settings = {key: typed(key, value) for key, value in keyed("set", set).items()}
    pack = library.pack(scenario.pack) if scenario.pack in library.ids else None
    loaded = override(scenario, settings, pack)
    in_library = (*library.patches, *library.patches_within(scenario))
    record_patches(loaded, in_library if isinstance(id, str) else patches_of(scenario))
    return loaded


class Game:
    """One game. Until it has an `outcome`, `choose` if there is a `decision`, and else `throw`."""

    def __init__(self, scenario: Scenario | str, seed: int | None = None) -> None:
        seed = fresh_seed() if seed is None else number("seed", seed)
        self._game = game.Game(scenario_of(scenario, library_of(())), seed)

    @property
    def seed(self) -> int:
        """The seed from which this game's coins are thrown."""
        return self._game.seed

    @property
    def decision(self) -> Decision | None:
        """The decision to be made, or None while a throw waits and once the game is over."""
        return self._game.decision

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""
        return self._game.outcome

    def choose(self, option: Option) -> None:
        """Takes an option. One that is not on offer raises `IllegalChoice`, and changes nothing."""
        self._game.choose(option)

    def throw(self) -> None:
        """Makes the throw that is waiting, with the game's seeded coins."""
        self._game.throw()

    def play(self, policies: Mapping[Side, str | Callable[[], Policy] | Policy]) -> Outcome:
        """Plays on to the end. Each side's policy is a name, a class or an instance."""
        if not isinstance(policies, Mapping) or policies.keys() != {"heroes", "foes"}:
            raise BadInput('give a policy for each side: {"heroes": "steady", "foes": "veteran"}')
        return self._game.play({side: new_policy(policy) for side, policy in policies.items()})
