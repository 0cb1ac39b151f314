"""Counts the keys that finish a game by Enter alone, with the settings as they come.

It uses nothing newer than the first release, so the same script measures that too.

python benchmarks/keys.py [ID...] [--games N]
"""

import asyncio
import os
from argparse import ArgumentParser
from collections import Counter
from tempfile import TemporaryDirectory

from s3tui.engine.entries import Scenario
from s3tui.packs.library import Library
from s3tui.storage.settings import Settings
from s3tui.ui.app import S3App
from s3tui.ui.screens.play import PlayScreen

FIGHTS = ["lantern-bridge", "teahouse", "night-market", "cloud-barge", "wolf-road"]
CONFLICTS = ["boarding", "flood-engine", "auction-vault"]


async def prompts(library: Library, scenario: Scenario, games: int) -> tuple[Counter[str], int]:
    """The keys, by the kind of decision that each prompt opens on, and the rounds played."""
    kinds, rounds = Counter[str](), 0
    app = S3App(library, settings=Settings(animation=False, tutorial_seen=True))
    async with app.run_test(size=(80, 24)):
        for seed in range(1, games + 1):
            app.start(scenario, seed)
            assert isinstance(app.screen, PlayScreen)
            game = app.screen.session.game
            while isinstance(screen := app.screen, PlayScreen):
                if screen.draft or screen.parting:
                    kinds[screen.draft.rows[0].ask.kind if screen.draft else "go on"] += 1
                    screen.action_commit()
                await asyncio.sleep(0.002)
            rounds += game.outcome.rounds if game.outcome else 0
            await asyncio.sleep(0.1)
            await app.pop_screen()
    return kinds, rounds


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("ids", nargs="*", default=FIGHTS + CONFLICTS)
    parser.add_argument("--games", type=int, default=4)
    arguments = parser.parse_args()
    with TemporaryDirectory() as home:
        os.environ["S3TUI_HOME"] = home
        library = Library()
        for scenario in map(library.find, arguments.ids):
            kinds, rounds = asyncio.run(prompts(library, scenario, arguments.games))
            parts = ", ".join(
                f"{kind} {n / arguments.games:.1f}" for kind, n in kinds.most_common()
            )
            keys = kinds.total()
            print(
                f"{scenario.id}: {keys / arguments.games:.1f} keys a game, "
                f"{keys / rounds:.2f} a round ({parts})",
                flush=True,
            )


if __name__ == "__main__":
    main()
