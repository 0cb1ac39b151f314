"""What saving costs, and how soon long lists of saves and records open.

run    The bytes written and kept for a campaign run. It reads counters that only Linux has.
lists  The time to open each screen that lists saves or records.
"""

import asyncio
from argparse import ArgumentParser, Namespace
from statistics import median
from time import perf_counter

import psutil
from msgspec.structs import replace

from s3tui.engine.home import home
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.storage.database import writing
from s3tui.storage.records import put_record
from s3tui.storage.saves import SavedGame
from s3tui.ui.app import S3App
from s3tui.ui.background import tune_interpreter
from s3tui.ui.s3.screens.campaign import CampaignScreen
from s3tui.ui.screens.picker import SkirmishScreen
from s3tui.ui.screens.records import RecordsScreen
from s3tui.ui.screens.saves import SavesScreen


def folder_size() -> int:
    """Returns the bytes that the data folder holds."""
    return sum(path.stat().st_size for path in home().rglob("*") if path.is_file())


def campaign_run(seed: int) -> None:
    """Plays a run by `veteran`, saving after every choice and every throw, as the app does."""
    library, policy = Library(), load_policy("veteran")()
    campaign = library.find("late-governor")
    saved = SavedGame(Game(campaign, seed), narration=library.narration(campaign))
    game, times, largest = saved.game, [], 0
    before = psutil.Process().io_counters()
    while not game.outcome:
        if decision := game.decision:
            game.choose(policy.choose(decision))
        else:
            game.throw()
        start = perf_counter()
        assert saved.autosave() is None
        times.append(perf_counter() - start)
        largest = max(largest, folder_size())
    assert saved.finish() is None
    after = psutil.Process().io_counters()
    written, blocks = after.write_chars - before.write_chars, after.write_bytes - before.write_bytes
    print(f"score {game.outcome.score}, {game.decisions} decisions, {len(times)} saves")
    print(f"written: {written / 1e6:.1f} MB, or {blocks / 1e6:.1f} MB in whole disk blocks")
    print(f"kept: {folder_size() / 1e3:.0f} kB, and at most {largest / 1e3:.0f} kB on the way")
    print(f"a save: median {median(times) * 1000:.1f} ms, longest {max(times) * 1000:.0f} ms")


def lists(entries: int) -> None:
    """Times each screen from being asked for until it is drawn, with so many saves and records."""

    library = Library()
    campaign = library.find("late-governor")
    for seed in range(entries):
        SavedGame(Game(library.find("teahouse"), seed)).autosave()
    ended = SavedGame(Game(campaign, 0))
    ended.game.play({side: load_policy("random")() for side in ("heroes", "foes")})
    ended.finish()
    assert ended.record
    with writing() as db:
        for number in range(entries - 1):
            put_record(db, str(number), replace(ended.record, seed=str(number)))

    async def measure() -> None:
        tune_interpreter()
        app = S3App(library)
        async with app.run_test(size=(120, 40)) as pilot:
            for screen in (SavesScreen, RecordsScreen, CampaignScreen, SkirmishScreen):
                times = []
                for _ in range(5):
                    await pilot.pause(0.2)
                    start, drawn = perf_counter(), asyncio.Event()
                    await app.push_screen(screen())
                    app.screen.call_after_refresh(drawn.set)
                    await drawn.wait()
                    times.append(perf_counter() - start)
                    await pilot.pause(0.2)
                    await app.pop_screen()
                print(f"{screen.__name__}: first {times[0]:.2f} s, median {median(times):.2f} s")

    asyncio.run(measure())


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--part", choices=("run", "lists"), default="run")
    parser.add_argument("--seed", type=int, default=9, help="for `run`")
    parser.add_argument("--entries", type=int, default=500, help="saves and records, for `lists`")


def run(args: Namespace) -> None:
    if args.part == "run":
        campaign_run(args.seed)
    else:
        lists(args.entries)
