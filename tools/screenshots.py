"""Draws the README's pictures from the real app: python tools/screenshots.py"""

import asyncio
import os
import re
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.storage.saves import SavedGame
from s3tui.storage.settings import Settings
from s3tui.ui.app import S3App
from s3tui.ui.screens.play import PlayScreen

IMAGES = Path(__file__).parents[1] / "docs" / "images"
FONTS = "'DejaVu Sans Mono', Menlo, Consolas, monospace"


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


async def shoot(library: Library, saved: SavedGame, size: tuple[int, int], keys: list[str]) -> str:
    app = S3App(library, lambda app: app.resume(saved), settings=Settings(animation=False))
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        await pilot.press(*keys)
        while not (isinstance(app.screen, PlayScreen) and app.screen.waiting):
            await pilot.pause()
        await pilot.pause()
        return app.export_screenshot(title="s3tui", simplify=True)


"""Opens a saved game in the app, presses `keys`, and returns the screen as SVG."""


def self_contained(svg: str) -> str:
    """The SVG changed to use the reader's own fonts, so that it fetches nothing."""
    svg = re.sub(r"@font-face\s*\{.*?\}|<!--.*?-->", "", svg, flags=re.DOTALL)
    svg = svg.replace("Fira Code, monospace", FONTS)
    svg = svg.replace("font-size: 20px", "font-size: 20.264px")
    svg = svg.replace("<text ", '<text xml:space="preserve" ')
    return "".join(f"{row.rstrip()}\n" for row in svg.splitlines() if row.strip())


def main() -> None:
    os.environ.pop("NO_COLOR", None)
    IMAGES.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as home:
        os.environ["S3TUI_HOME"] = home
        library = Library()
        for picture, (name, wanted, size, keys) in SHOTS.items():
            svg = asyncio.run(shoot(library, reach(library, name, wanted), size, keys))
            (IMAGES / f"{picture}.svg").write_text(self_contained(svg), encoding="utf-8")
            print(IMAGES / f"{picture}.svg")


if __name__ == "__main__":
    main()
