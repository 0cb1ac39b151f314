"""Each shipped chase's score and length, and what playing it by habit costs.

`tactician` plays both sides. The rounds are the chase's own, while the score includes any fight
after a catch. By habit, the heroes always take the first skill or way, and throw one coin.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from statistics import median

from msgspec import Struct
from msgspec.structs import astuple

from benchmarks.shared.intervals import score_text
from benchmarks.shared.printing import heading, row
from benchmarks.shared.scenarios import (
    pick,
)
from s3tui import BadInput, Decision, Option, Policy
from s3tui.engine.entries import Scenario
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.play.position import Graph
from s3tui.play.seeds import derive
from s3tui.systems import open_activity
from s3tui.systems.s3.chase.state import ChaseState


class Habit:
    """Plays as `tactician`, except that in a chase it takes the first skill and one coin."""

    def __init__(self) -> None:
        self.tactician: Policy = load_policy("tactician")()

    def choose(self, decision: Decision) -> Option:
        chasing = decision.position.activity.scenario.kind == "chase"
        if chasing and decision.kind in ("skill", "coins"):
            return decision.options[0]
        return self.tactician.choose(decision)


def chases(part: object) -> Iterator[Scenario]:
    """Yields every chase within a piece of pack data, such as an adventure."""
    if isinstance(part, Scenario) and part.kind == "chase":
        yield part
    elif isinstance(part, Struct):
        yield from chases(astuple(part))
    elif isinstance(part, dict | tuple | list):
        for inner in part.values() if isinstance(part, dict) else part:
            yield from chases(inner)


def play(chase: Scenario, games: int, seed: int, habit: bool = False) -> list[Game]:
    """Plays a chase many times. With `habit`, the heroes are played by `Habit`."""
    foes = load_policy("tactician")()
    heroes = Habit() if habit else foes
    graph = Graph(open_activity(chase))
    played = [Game(chase, derive(seed, chase.id, number), graph=graph) for number in range(games)]
    for game in played:
        game.play({"heroes": heroes, "foes": foes})
    return played


def rounds(game: Game) -> int:
    """Returns the rounds of a finished chase, without those of a fight after the catch."""
    assert game.outcome is not None
    state = game.position.state
    return state.round if isinstance(state, ChaseState) else game.outcome.rounds


def scores(played: list[Game]) -> list[float]:
    """Returns the heroes' score in each game."""
    return [game.outcome.score for game in played if game.outcome]


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--scenario", nargs="+", default=[], help="only these chases")
    parser.add_argument("--system", default="s3")
    parser.add_argument("--games", type=int, default=200, help="for each chase")
    parser.add_argument("--seed", type=int, default=1)


def run(args: Namespace) -> None:
    library = Library()
    shipped = chases([*library.scenarios, *library.adventures])
    offered = {chase.id: chase for chase in shipped if chase.system == args.system}
    if not offered:
        raise BadInput(f"no shipped chase has the system `{args.system}`")
    chosen = pick(offered, args.scenario)
    heading(
        "Chase",
        "Heroes' score",
        "By habit",
        "Median rounds",
        "3 rounds or more",
        "At the round limit",
    )
    for chase in chosen:
        played = play(chase, args.games, args.seed)
        by_habit = play(chase, args.games, args.seed, habit=True) if chase.system == "s3" else []
        lengths = [rounds(game) for game in played]
        row(
            f"`{chase.id}`",
            score_text(scores(played)),
            score_text(scores(by_habit)),
            f"{median(lengths):g}",
            score_text(length >= 3 for length in lengths),
            sum(game.outcome.ending == "round_limit" for game in played if game.outcome),
        )
