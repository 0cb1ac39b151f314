"""Draws the README's pictures from the real app: python tools/screenshots.py"""

from collections.abc import Callable
from pathlib import Path

from s3tui.engine.sandbox import inside
from s3tui.modes.editing.session import Editing
from s3tui.modes.editing.shortcuts import copy_of
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.storage.saves import SavedGame
from s3tui.storage.settings import Settings
from s3tui.ui.headless.app import SandboxedApp, new_sandbox
from s3tui.ui.headless.picture import picture
from s3tui.ui.s3.screens.editor.screen import EditorScreen

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def attacking(game: Game) -> bool:
    """Whether two heroes are to choose who answers an announced blow, in the second round."""
    decision = game.decision
    if decision is None or (decision.side, decision.kind) != ("heroes", "who"):
        return False
    announced = decision.view.next_turn
    return decision.state.round == 2 and announced is not None and announced.verb == "attack"


def running(game: Game) -> bool:
    """Whether a chase is in its fourth round, with a lead of four."""
    state = game.position.state
    return bool(state.lead == 4 and state.round == 4)


def choosing(game: Game) -> bool:
    """Whether an adventure offers a choice, other than at its very start."""
    decision = game.decision
    return decision is not None and decision.kind == "choice" and game.decisions > 0


def travelling(game: Game) -> bool:
    """Whether a campaign is at a choice of roads."""
    return game.position.phase == "road"


EDITED = "core/kiln-general"
SHOTS = {
    "combat": ("core/salt-yard", attacking, (120, 40), []),
    "chase": ("core/rooftop-sparrow", running, (120, 40), []),
    "campaign": ("late-governor", travelling, (120, 40), ["down"]),
    "scene": ("core/seventeenth-tael", choosing, (120, 36), []),
}


def reach(library: Library, name: str, wanted: Callable[[Game], bool]) -> SavedGame:
    """A saved game of the scenario, stopped at the first moment that is `wanted`.

    Seeds are tried in turn, with default choices and few coins.
    """
    scenario = library.find(name)
    for seed in range(200):
        game = Game(scenario, seed)
        while not game.outcome and not game.waiting:
            if (decision := game.decision) is None:
                game.throw()
            elif decision.side == "heroes" and wanted(game):
                return SavedGame(game, "steady", narration=library.narration(scenario))
            elif decision.kind == "coins":
                game.choose(decision.options[:4][-1])
            else:
                game.choose(decision.default)
    raise SystemExit(f"no game of `{name}` has a moment to show")


def draw(name: str, wanted: Callable[[Game], bool], size: tuple[int, int], keys: list[str]) -> str:
    """Opens the wanted moment with a new player's settings, and returns the screen as SVG."""
    sandbox = new_sandbox(0)
    with inside(sandbox):
        library = Library()
        saved = reach(library, name, wanted)
    app = SandboxedApp(sandbox, library, lambda app: app.resume(saved), Settings(animation=False))
    return picture(app, size, keys)


def draw_editor() -> str:
    """Opens a copy of a boss fight in the editor, and returns the screen as SVG."""
    sandbox = new_sandbox(0)
    with inside(sandbox):
        library = Library()
        editing = Editing(library, copy_of(library.find(EDITED), library.pack("core")))
    app = SandboxedApp(sandbox, library, lambda app: app.push_screen(EditorScreen(editing)))
    return picture(app, (120, 40), ["down"] * 9)


def main() -> None:
    IMAGES.mkdir(parents=True, exist_ok=True)
    pictures = {title: draw(*shot) for title, shot in SHOTS.items()} | {"editor": draw_editor()}
    for title, svg in pictures.items():
        (IMAGES / f"{title}.svg").write_text(svg, encoding="utf-8")
        print(IMAGES / f"{title}.svg")


if __name__ == "__main__":
    main()
