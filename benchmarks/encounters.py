"""Each of a campaign's encounters by itself, met by rested companies with random rewards.

The company has as many rewards as is usual by that stop's act. `veteran` plays the foes.
"""

from argparse import ArgumentParser, Namespace
from collections import Counter
from statistics import fmean

from msgspec.structs import replace

from benchmarks.shared.intervals import score_text
from benchmarks.shared.printing import heading, row
from s3tui.engine.stages import Outcome
from s3tui.modes.set_ups import as_s3_campaign
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.play.position import Graph
from s3tui.systems import open_activity
from s3tui.systems.s3.campaign import encounters, rewards
from s3tui.systems.s3.campaign.activity import Journey
from s3tui.systems.s3.campaign.spec import Campaign
from s3tui.systems.s3.campaign.stops import Stop

REWARDS_AN_ACT = 5


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--campaign", default="late-governor")
    parser.add_argument("--stop", nargs="+", help="only the stops with these IDs")
    parser.add_argument("--kind", nargs="+", help="only stops of these kinds, such as boss")
    parser.add_argument("--act", type=int, help="only the stops of this act, counted from 1")
    parser.add_argument("--heroes", default="veteran")
    parser.add_argument("--games", type=int, default=40, help="for each encounter")
    parser.add_argument("--seed", type=int, default=0, help="the first of the seeds")


def play(journey: Journey, act: int, stop: Stop, seed: int, heroes: str) -> Outcome:
    """Plays the stop's encounter once, with the rewards that this seed hands out."""
    state = rewards.with_gifts(journey, replace(journey.start(), lots=seed, act=act), [])
    scenario, carried = encounters.enter(journey, replace(state, seen=(stop.id,)))
    game = Game(scenario, seed, carried=carried, graph=Graph(open_activity(scenario)))
    return game.play({"heroes": load_policy(heroes)(), "foes": load_policy("veteran")()})


def chosen_stops(campaign: Campaign, args: Namespace) -> list[tuple[int, Stop]]:
    """Returns the act and the stop of each encounter that the flags ask for."""
    found = [
        (n, stop) for n, act in enumerate(campaign.acts) for stop in act.stops if stop.scenario
    ]
    if unknown := set(args.stop or ()).difference(stop.id for _, stop in found):
        raise SystemExit(f"no encounter at {', '.join(sorted(unknown))}")
    return [
        (act, stop)
        for act, stop in found
        if stop.id in (args.stop or [stop.id])
        and stop.kind in (args.kind or [stop.kind])
        and args.act in (None, act + 1)
    ]


def run(args: Namespace) -> None:
    campaign = as_s3_campaign(Library().find(args.campaign))
    heading("Stop", "Act", "Kind", "Won", "Mean rounds", "Goals met", "Endings")
    for act, stop in chosen_stops(campaign, args):
        gifts = REWARDS_AN_ACT * act + (REWARDS_AN_ACT if stop.kind == "boss" else 2)
        journey = Journey(replace(campaign, gifts=gifts))
        seeds = range(args.seed, args.seed + args.games)
        outcomes = [play(journey, act, stop, seed, args.heroes) for seed in seeds]
        won = score_text(outcome.score > 0.5 for outcome in outcomes)
        rounds = fmean(outcome.rounds for outcome in outcomes)
        goals = sum(len(outcome.goals) for outcome in outcomes)
        endings = Counter(outcome.ending for outcome in outcomes).most_common()
        tally = ", ".join(f"{ending} {count}" for ending, count in endings)
        row(f"`{stop.id}`", act + 1, stop.kind, won, f"{rounds:.1f}", goals, tally)
