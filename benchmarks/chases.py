"""Every shipped chase with `tactician` on both sides, as a Markdown table.

Exits with 1 unless each S3 chase has a median of three rounds or more, gives the heroes 30% to 85%,
and reaches the round limit in under 1% of games. The rounds of a fight after a catch do not count.
"""

import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from statistics import median

from msgspec import Struct
from msgspec.structs import astuple

from s3tui import Decision, Option
from s3tui.arena.statistics import Proportion
from s3tui.engine.entries import Scenario
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.play.position import Graph
from s3tui.play.seeds import derive
from s3tui.systems import open_activity
from s3tui.systems.s3.chase.state import ChaseState


class Habit:
    """In the chase: the first skill or way, and one coin. Otherwise it is `tactician`."""

    def __init__(self) -> None:
        self.tactician = load_policy("tactician")()

    def choose(self, decision: Decision) -> Option:
        chasing = decision.position.activity.scenario.kind == "chase"
        if chasing and decision.kind in ("skill", "coins"):
            return decision.options[0]
        return self.tactician.choose(decision)


def chases(part: object) -> Iterator[Scenario]:
    """Those inside adventures too."""
    if isinstance(part, Scenario) and part.kind == "chase":
        yield part
    elif isinstance(part, Struct):
        yield from chases(astuple(part))
    elif isinstance(part, dict | tuple | list):
        for inner in part.values() if isinstance(part, dict) else part:
            yield from chases(inner)


def play(chase: Scenario, games: int, seed: int, habit: bool = False) -> list[Game]:
    foes = load_policy("tactician")()
    heroes = Habit() if habit else foes
    graph = Graph(open_activity(chase))
    played = [Game(chase, derive(seed, chase.id, number), graph=graph) for number in range(games)]
    for game in played:
        game.play({"heroes": heroes, "foes": foes})
    return played


def rounds(game: Game) -> int:
    assert game.outcome is not None
    state = game.position.state
    return state.round if isinstance(state, ChaseState) else game.outcome.rounds


def scores(played: list[Game]) -> list[float]:
    return [game.outcome.score for game in played if game.outcome]


def share(values: list[float]) -> str:
    halves = Proportion()
    for value in values:
        halves.add(round(2 * value), 2)
    low, high = halves.ci95
    return f"{halves.value:.0%} ({low:.0%}–{high:.0%})"


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("ids", nargs="*", help="chases (default: all of the system's)")
    parser.add_argument("--system", default="s3")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    library = Library()
    found = {chase.id: chase for chase in chases([*library.scenarios, *library.adventures])}
    print("| Chase | Heroes' score | By habit | Median rounds | 3 rounds or more | At the limit |")
    print("|---" * 6 + "|")
    met = []
    for chase in found.values():
        if chase.system != args.system or chase.id not in (args.ids or [chase.id]):
            continue
        played, s3 = play(chase, args.games, args.seed), chase.system == "s3"
        habit = share(scores(play(chase, args.games, args.seed, habit=True))) if s3 else ""
        lengths = [rounds(game) for game in played]
        stalled = sum(game.outcome.ending == "round_limit" for game in played if game.outcome)
        print(
            f"| `{chase.id}` | {share(scores(played))} | {habit} | {median(lengths):g} "
            f"| {share([length >= 3 for length in lengths])} | {stalled} |",
            flush=True,
        )
        fair = 0.30 <= sum(scores(played)) / args.games <= 0.85
        met.append(not s3 or (fair and median(lengths) >= 3 and stalled < args.games / 100))
    return 0 if met and all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
