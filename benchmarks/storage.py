"""What storage costs, and whether two running copies can lose anything.

    python benchmarks/storage.py run [--seed 4]          bytes written and kept for a campaign run
    python benchmarks/storage.py lists [--entries 500]   the time to open each list
    python benchmarks/storage.py copies [--trials 1000]  random interleavings of two copies

`run` reads the process's own counters, which only Linux has.
"""

import asyncio
import os
from argparse import ArgumentParser
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil
from msgspec.structs import replace

from s3tui.engine.errors import BadInput
from s3tui.engine.home import home
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.storage import table_state
from s3tui.storage.database import writing
from s3tui.storage.records import load_records, put_record
from s3tui.storage.replays import read_replay, replay_of
from s3tui.storage.saves import SavedGame, reopen
from s3tui.storage.slots import autosaves, slots
from s3tui.systems import load_system

PACK = Path(__file__).parents[1] / "tests" / "data" / "proving-ground.toml"


def folder_size() -> int:
    return sum(path.stat().st_size for path in home().rglob("*") if path.is_file())


def run(seed: int) -> None:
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
    from s3tui.ui.app import S3App
    from s3tui.ui.background import tune_interpreter
    from s3tui.ui.screens.campaign import CampaignScreen
    from s3tui.ui.screens.picker import SkirmishScreen
    from s3tui.ui.screens.records import RecordsScreen
    from s3tui.ui.screens.saves import SavesScreen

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


def story(game: Game) -> tuple[object, ...]:
    """All that has happened in a game. An earlier state of the game is a prefix of it."""
    return (game.seed, *((entry.option, entry.events) for entry in game.history))


@dataclass
class Interleaving:
    """Two copies that act in a random order on one data folder, and all that must survive."""

    rng: Random
    playing: list[SavedGame | None] = field(default_factory=lambda: [None, None])
    tables: list[list[table_state.Character]] = field(default_factory=lambda: [[], []])
    """The Table as each copy last saw it."""
    stories: set[tuple[object, ...]] = field(default_factory=set)
    finished: int = 0
    damage: dict[int, int] = field(default_factory=dict)
    """The points taken from each character who has not been removed, by ID."""

    def open_game(self, copy: int) -> None:
        found = slots()
        if found and self.rng.random() < 0.85:
            self.playing[copy] = reopen(self.rng.choice(found[:2]))
        else:
            self.playing[copy] = SavedGame(Game(MIRROR, self.rng.randrange(3)))

    def play(self, copy: int) -> None:
        if (saved := self.playing[copy]) is None:
            self.open_game(copy)
            return
        game = saved.game
        for _ in range(self.rng.randint(1, 6)):
            if decision := game.decision:
                game.choose(self.rng.choice(decision.options))
            elif not game.outcome:
                game.throw()
        if self.rng.random() < 0.1:
            saved.save_as(f"save {len(self.stories)} {self.rng.random()}")
        saved.autosave()
        self.stories.add(story(game))
        if game.outcome:
            saved.finish()
            self.finished += 1
            self.playing[copy] = None

    def use_table(self, copy: int) -> None:
        seen, action = self.tables[copy], self.rng.random()
        if not seen or action < 0.3:
            table_state.add_character("s3", "Guard")
            self.damage[table_state.characters("s3")[-1].id] = 0
        elif action < 0.5:
            character = self.rng.choice(seen)
            table_state.remove_character(character)
            self.damage.pop(character.id, None)
        else:
            character = self.rng.choice(seen)
            try:
                table_state.move_tally(character, TALLY, -1)
            except BadInput:
                assert character.id not in self.damage
            else:
                self.damage[character.id] += 1
        self.tables[copy] = table_state.characters("s3")

    def losses(self) -> list[str]:
        records = load_records()
        kept = [story(reopen(slot).game) for slot in autosaves()]
        kept += [story(read_replay(replay_of(record)).game) for record in records]
        found = []
        if any(all(whole[: len(part)] != part for whole in kept) for part in self.stories):
            found.append("a saved position is in no save and no replay")
        if len(records) != self.finished:
            found.append(f"{self.finished} games ended, and {len(records)} are on record")
        stored = {c.id: c.tallies.get(TALLY.id, TALLY.start) for c in table_state.characters("s3")}
        if stored != {key: TALLY.start - lost for key, lost in self.damage.items()}:
            found.append("the Table is not the sum of both copies' changes")
        return found


def copies(trials: int) -> None:
    root, failed = home(), 0
    for trial in range(trials):
        os.environ["S3TUI_HOME"] = str(root / str(trial))
        both = Interleaving(Random(trial))
        actions: list[Callable[[int], None]] = [both.play, both.open_game, both.use_table]
        for action in both.rng.choices(actions, weights=(5, 2, 3), k=30):
            action(both.rng.randrange(2))
        if losses := both.losses():
            failed += 1
            print(f"trial {trial}: {'; '.join(losses)}")
    print(f"{trials - failed} of {trials} interleavings lost nothing")


MIRROR = Library([PACK]).find("mirror")
TALLY = load_system("s3").tallies[0]

if __name__ == "__main__":
    parser = ArgumentParser(description="What storage costs, and whether it loses anything.")
    parser.add_argument("part", choices=("run", "lists", "copies"))
    parser.add_argument("--seed", type=int, default=4)
    parser.add_argument("--entries", type=int, default=500)
    parser.add_argument("--trials", type=int, default=1000)
    args = parser.parse_args()
    with TemporaryDirectory() as folder:
        os.environ["S3TUI_HOME"] = folder
        if args.part == "run":
            run(args.seed)
        elif args.part == "lists":
            lists(args.entries)
        else:
            copies(args.trials)
