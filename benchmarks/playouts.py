"""Random games at length. It fails if one breaks an invariant or does not end.

scenarios  Every shipped scenario, with the invariants checked at each step.
effects    Scenarios generated from the whole vocabulary of effects, with the same checks.
adventure  Playthroughs of an adventure, which must reach every scene between them.
"""

from argparse import ArgumentParser, Namespace
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from math import ceil

import s3tui
from benchmarks.shared.matches import played_game
from benchmarks.shared.printing import heading, row
from s3tui import BadInput
from s3tui.packs.library import Library
from s3tui.play.position import Graph
from s3tui.systems import open_activity
from s3tui.systems.s3.combat.events import Used
from s3tui.systems.s3.effects import Word
from s3tui.systems.s3.scenes.events import SceneOpened
from s3tui.systems.s3.scenes.spec import Adventure
from tests.playouts import playout
from tests.systems.s3.generated_effects import scenario as generated_scenario
from tests.systems.s3.test_alike import check_game


def endings_of(name: str, seeds: range) -> Counter[str]:
    """Plays one checked game of the scenario for each seed, and counts the endings."""
    scenario = Library().find(name)
    graph = Graph(open_activity(scenario))
    # One game in a hundred also has its words, previews and stored state checked.
    played = (playout(scenario, seed, graph if seed % 100 else None) for seed in seeds)
    return Counter(game.outcome.ending for game in played)


def scenarios(args: Namespace) -> None:
    """Shares the games among the shipped scenarios, and prints how they ended."""
    names = [f"{scenario.pack}/{scenario.id}" for scenario in Library().scenarios]
    seeds = range(args.seed, args.seed + ceil(args.games / len(names)))
    heading("Scenario", "Commonest endings")
    with ProcessPoolExecutor(args.jobs) as pool:
        for name, endings in zip(names, pool.map(endings_of, names, repeat(seeds)), strict=True):
            row(f"`{name}`", dict(endings.most_common(4)))
    print(f"\n{len(seeds) * len(names):,} games of {len(names)} scenarios broke no invariant")


def effects(args: Namespace) -> None:
    """Plays one game of each generated scenario, and prints how much of the vocabulary ran."""
    endings: Counter[str] = Counter()
    words: set[type] = set()
    used = 0
    for seed in range(args.seed, args.seed + args.games):
        try:
            fight = generated_scenario(seed)
            game = playout(fight, seed)
            check_game(fight, seed)
        except Exception as error:
            error.add_note(f"To see it again: --part effects --games 1 --seed {seed}")
            raise
        endings[game.outcome.ending] += 1
        words |= {type(part) for _, part in fight.parts() if isinstance(part, Word)}
        used += sum(type(event) is Used for entry in game.history for event in entry.events)
    print(dict(endings.most_common()))
    print(f"{args.games} scenarios, with {len(words)} of {len(Word.members)} words, all ended")
    print(f"{used:,} effects ran, and no invariant broke")


def adventure(args: Namespace) -> None:
    """Plays the adventure at random, and prints its endings and the scenes reached."""
    story = s3tui.load(args.adventure)
    if not isinstance(story, Adventure):
        raise BadInput(f"`{args.adventure}` is not an adventure")
    endings: Counter[str] = Counter()
    visits: Counter[str] = Counter()
    for seed in range(args.seed, args.seed + args.games):
        game = played_game(story, seed, "random", "random")
        assert game.outcome is not None
        endings[game.outcome.ending] += 1
        events = [event for entry in game.history for event in entry.events]
        visits.update({event.scene for event in events if isinstance(event, SceneOpened)})
    print(dict(endings.most_common()))
    print(f"{args.games:,} playthroughs reached {len(visits)} of {len(story.scenes)} scenes")
    if endings["round_limit"]:
        raise SystemExit(f"{endings['round_limit']} playthroughs did not end.")
    if unreached := [scene for scene in story.scenes if not visits[scene]]:
        raise SystemExit(f"Never reached: {', '.join(unreached)}")


PARTS = {"scenarios": scenarios, "effects": effects, "adventure": adventure}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--part", choices=PARTS, default="scenarios")
    parser.add_argument("--games", type=int, default=10_000, help="in all")
    parser.add_argument("--seed", type=int, default=0, help="the first of the seeds")
    parser.add_argument("--jobs", type=int, help="for `scenarios` (default: one for each core)")
    parser.add_argument("--adventure", default="seventeenth-tael")


def run(args: Namespace) -> None:
    PARTS[args.part](args)
