"""The keys that finish a game by Enter alone, with the default settings."""

import asyncio
from argparse import ArgumentParser, Namespace
from collections import Counter

from benchmarks.shared.printing import heading, row
from s3tui.engine.entries import Scenario
from s3tui.packs.library import Library
from s3tui.storage.settings import Settings
from s3tui.ui.app import S3App
from s3tui.ui.screens.play import PlayScreen

FIGHTS = ["lantern-bridge", "teahouse", "night-market", "cloud-barge", "wolf-road"]
CONFLICTS = ["boarding", "flood-engine", "auction-vault"]


async def prompts(library: Library, scenario: Scenario, games: int) -> tuple[Counter[str], int]:
    """Plays games in the app. Returns the keys by kind of decision, and the rounds played."""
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


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--scenario", nargs="+", default=FIGHTS + CONFLICTS)
    parser.add_argument("--games", type=int, default=4, help="for each scenario")


def run(args: Namespace) -> None:
    library = Library()
    heading("Scenario", "Keys a game", "Keys a round", "By kind of decision")
    for scenario in map(library.find, args.scenario):
        kinds, rounds = asyncio.run(prompts(library, scenario, args.games))
        parts = ", ".join(f"{kind} {n / args.games:.1f}" for kind, n in kinds.most_common())
        keys = kinds.total()
        row(f"`{scenario.id}`", f"{keys / args.games:.1f}", f"{keys / rounds:.2f}", parts)
