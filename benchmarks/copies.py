"""Whether two running copies of the app can lose each other's saves, records or Table.

Each trial has the two take 30 actions, in a random order, on one data folder.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

import s3tui
from benchmarks.shared.processes import scratch_home
from benchmarks.shared.scenarios import (
    PROVING_GROUND,
)
from s3tui import BadInput
from s3tui.engine.entries import Scenario
from s3tui.play.game import Game
from s3tui.storage import table_state
from s3tui.storage.records import load_records
from s3tui.storage.replays import read_replay, replay_of
from s3tui.storage.saves import SavedGame, reopen
from s3tui.storage.slots import autosaves, slots
from s3tui.systems import load_system

TALLY = load_system("s3").tallies[0]


def story(game: Game) -> tuple[object, ...]:
    """Returns all that has happened in a game. An earlier state's story is a prefix of it."""
    return (game.seed, *((entry.option, entry.events) for entry in game.history))


@dataclass
class Interleaving:
    """Two copies that act in a random order on one data folder, and all that must survive."""

    rng: Random
    scenario: Scenario
    playing: list[SavedGame | None] = field(default_factory=lambda: [None, None])
    tables: list[list[table_state.TableCharacter]] = field(default_factory=lambda: [[], []])
    """The Table as each copy last saw it."""
    stories: set[tuple[object, ...]] = field(default_factory=set)
    finished: int = 0
    damage: dict[int, int] = field(default_factory=dict)
    """The points taken from each character who has not been removed, by ID."""

    def open_game(self, copy: int) -> None:
        """Has a copy open one of the latest saves, or now and then start a new game."""
        found = slots()
        if found and self.rng.random() < 0.85:
            self.playing[copy] = reopen(self.rng.choice(found[:2]))
        else:
            self.playing[copy] = SavedGame(Game(self.scenario, self.rng.randrange(3)))

    def play(self, copy: int) -> None:
        """Has a copy play a few steps of its game, and save it."""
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
        """Has a copy add, remove or wound a character at the Table."""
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
        """Describes each thing that should be in the data folder and is not."""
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


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--trials", type=int, default=1000)


def run(args: Namespace) -> None:
    mirror, failed = s3tui.load("mirror", [PROVING_GROUND]), 0
    for trial in range(args.trials):
        both = Interleaving(Random(trial), mirror)
        actions: list[Callable[[int], None]] = [both.play, both.open_game, both.use_table]
        with scratch_home():
            for action in both.rng.choices(actions, weights=(5, 2, 3), k=30):
                action(both.rng.randrange(2))
            losses = both.losses()
        if losses:
            failed += 1
            print(f"trial {trial}: {'; '.join(losses)}")
    print(f"{args.trials - failed} of {args.trials} interleavings lost nothing")
    if failed:
        raise SystemExit("Two copies lost data.")
