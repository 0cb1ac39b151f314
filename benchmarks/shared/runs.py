"""Playing runs of a campaign against `veteran`, and watching them step by step."""

from collections.abc import Iterable, Iterator

from benchmarks.shared.intervals import score_text
from s3tui.play.decision import Policy
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.play.position import Graph, Position
from s3tui.systems.s3.campaign.activity import Journey
from s3tui.systems.s3.campaign.spec import Campaign
from s3tui.systems.s3.campaign.state import RunState


def rate(wins: Iterable[bool]) -> str:
    """Formats the share of true values, with its interval and the size of the sample."""
    counted = list(wins)
    return f"{score_text(counted)} of {len(counted)}"


def new_run(campaign: Campaign, seed: int) -> Game:
    """Returns a run that keeps no history."""
    return Game(campaign, seed, graph=Graph(Journey(campaign)))


def steps(game: Game, heroes: Policy) -> Iterator[Position]:
    """Plays the game to its end, and yields each position just before play leaves it."""
    policies = {"heroes": heroes, "foes": load_policy("veteran")()}
    while game.outcome is None:
        yield game.position
        if decision := game.decision:
            game.choose(policies[decision.side].choose(decision))
        else:
            game.throw()


def end_of_run(campaign: Campaign, seed: int, heroes: Policy) -> RunState:
    """Plays one run, and returns its last state."""
    game = new_run(campaign, seed)
    game.play({"heroes": heroes, "foes": load_policy("veteran")()})
    state: RunState = game.position.state
    return state
