"""The app for a pack's own tests. `app` is the only public name."""

from s3tui.api.arguments import Packs, library_of, number, scenario_of
from s3tui.engine.entries import Scenario
from s3tui.engine.errors import BadInput
from s3tui.engine.sandbox import inside
from s3tui.ui.headless.app import SandboxedApp, game_app, new_sandbox

__all__ = ["app"]


def app(id: str | Scenario, packs: Packs = (), seed: int = 0) -> SandboxedApp:
    """Returns a Textual app that opens on a new game, for `snap_compare` or `run_test`.

    The same arguments and keys give the same screen. The app neither reads nor writes the user's
    data, so only the built-in packs and the paths in `packs` are loaded. Raises `BadInput`.
    """
    seed = number("seed", seed)
    if seed is None:
        raise BadInput("argument seed: give a whole number, since the game must repeat")
    sandbox = new_sandbox(seed)
    with inside(sandbox):
        library = library_of(packs)
        scenario = scenario_of(id, library)
    return game_app(sandbox, library, scenario, seed)
