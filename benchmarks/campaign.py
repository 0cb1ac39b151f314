"""Whole runs of a campaign, with `veteran` as the foes.

runs       The runs won, where they end, what their fights and markets are like, and what two share.
companies  Each ready hero's results, in companies of three drawn at random.
rewards    Each reward's results, when several are handed out at random as a run starts.
random     Runs of `random` at every rank. It fails if a run repeats an encounter.
"""

import sys
from argparse import ArgumentParser, Namespace
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, compress, takewhile
from math import inf, sqrt
from random import Random
from statistics import NormalDist, fmean, stdev
from time import monotonic, process_time

from msgspec.structs import replace

from benchmarks.shared.intervals import Z95, mean_text
from benchmarks.shared.run_facts import RunFacts
from benchmarks.shared.runs import rate
from s3tui.modes.set_ups import as_s3_campaign
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.play.position import Graph
from s3tui.systems.s3.campaign.activity import Journey
from s3tui.systems.s3.campaign.events import RewardTaken
from s3tui.systems.s3.campaign.influences import Keepsake
from s3tui.systems.s3.campaign.spec import MOST_COMPANY, Campaign
from s3tui.systems.s3.campaign.state import RunState
from s3tui.systems.s3.combat.events import Attacked, Used
from s3tui.systems.s3.gear import Weapon

GIFTS = 8
"""The rewards that a company starts with, in the `rewards` part."""


def play(campaign: Campaign, seed: int, heroes: str, recorded: bool = False) -> Game:
    """Plays one run and marks its result on stderr. Only a `recorded` run keeps its events."""
    game = Game(campaign, seed, graph=None if recorded else Graph(Journey(campaign)))
    game.play({"heroes": load_policy(heroes)(), "foes": load_policy("veteran")()})
    print("x" if game.position.state.fallen else "W", end="", file=sys.stderr, flush=True)
    return game


def runs(campaign: Campaign, seeds: Iterable[int], heroes: str) -> None:
    """Prints the runs won, what ends them, what they are like, and how alike two are."""
    facts = RunFacts(campaign)
    for seed in seeds:
        facts.play(seed, load_policy(heroes)())
    ends = facts.ends
    print(f"{heroes} at rank {campaign.rank} wins {rate(not end.fallen for end in ends)}")
    caught = map(Journey(campaign).is_caught, ends)
    print(f"  {'The alarm':<24} ends {rate(caught)}")
    for boss in (stop for stop in campaign.all_stops().values() if stop.kind == "boss"):
        met = [end for end in ends if boss.id in end.seen]
        if met:
            print(f"  {boss.name:<24} ends {rate(e.fallen and e.seen[-1] == boss.id for e in met)}")
    stops = campaign.all_stops()
    for number, act in enumerate(campaign.acts, 1):
        others = [stop.id for stop in act.stops if stop.kind != "boss"]
        won = [result for key in others for result in facts.encounters.get(key, ())]
        print(f"  other encounters won in act {number}: {rate(won)}")
    facts.print_shares()
    fights = {key for key, stop in stops.items() if stop.scenario}
    openings = [set([key for key in end.seen if key in fights][:3]) for end in ends]
    repeats = [len(a & b) for a, b in zip(openings[::2], openings[1::2], strict=False)]
    if repeats:
        print(f"of the first three encounters, two runs share {mean_text(repeats)}")
    whole = [fights.intersection(end.seen) for end in ends if end.act + 1 == len(campaign.acts)]
    # Each run is in one pair only, so that the pairs are independent.
    shared = [
        len(a & b) / min(len(a), len(b)) for a, b in zip(whole[::2], whole[1::2], strict=False)
    ]
    if shared[1:]:
        print(f"two whole runs share {mean_text(shared, '.1%')}, over {len(shared)} pairs")


def _with_random_companies(
    campaign: Campaign, seeds: Iterable[int]
) -> Iterator[tuple[int, Campaign]]:
    """Yields each seed with the campaign, starring a different trio of ready heroes."""
    ready = [fighter for fighter in Library().pack("core").entries("fighters") if fighter.hero]
    trios = list(combinations(ready, 3))
    Random(0).shuffle(trios)
    return ((seed, campaign.starring(trios[seed % len(trios)])) for seed in seeds)


def _compare(played: Sequence[tuple[set[str], RunState]], notes: Mapping[str, str]) -> None:
    """Prints how the runs that had each hero or reward differ from the mean of all runs."""
    wins = [float(not end.fallen) for _, end in played]
    bosses = [float(end.act + (not end.fallen)) for _, end in played]
    print(f"{'all':<24}{rate(map(bool, wins))}, and {fmean(bosses):.2f} bosses a run")
    names = sorted(set().union(*(held for held, _ in played)))
    strict = NormalDist().inv_cdf(1 - 0.025 / len(names))
    rows = []
    for name in names:
        having = [name in held for held, _ in played]
        spread = sqrt(1 / sum(having) - 1 / len(played))
        (gap, error), (further, further_error) = (
            (fmean(compress(scores, having)) - fmean(scores), stdev(scores) * spread)
            for scores in (wins, bosses)
        )
        mark = "*" if abs(gap) > strict * error or abs(further) > strict * further_error else " "
        share = rate(map(bool, compress(wins, having)))
        gaps = (
            f"{gap:+4.0%} ± {Z95 * error:3.0%}  {further:+.2f} ± {Z95 * further_error:.2f} bosses"
        )
        rows.append((gap, f"{name:<24}{share:<34}{gaps}{mark} {notes.get(name, '')}"))
    print(*(line for _, line in sorted(rows, reverse=True)), sep="\n")
    print("* beyond chance, for so many names")


def companies(campaign: Campaign, seeds: Iterable[int], heroes: str) -> None:
    """Prints how each ready hero changes a company's results."""
    played = [
        ({hero.name for hero in mixed.heroes}, play(mixed, seed, heroes).position.state)
        for seed, mixed in _with_random_companies(campaign, seeds)
    ]
    _compare(played, {})


def _uses(game: Game) -> Iterator[tuple[str, int]]:
    """Yields each effect or weapon that a hero used, with the hero."""
    for entry in game.history:
        cast = entry.after.activity.cast
        for event in entry.events:
            if isinstance(event, Used | Attacked) and cast[event.who][1] == "heroes":
                yield event.source if isinstance(event, Used) else event.weapon, event.who


def rewards(campaign: Campaign, seeds: Iterable[int], heroes: str) -> None:
    """Prints how each reward changes a company's results, and how often it comes into play."""
    known = {reward.id: reward for reward in campaign.rewards()}
    played: list[tuple[set[str], RunState]] = []
    crews: list[tuple[set[str], RunState]] = []
    used: dict[str, list[bool]] = defaultdict(list)
    for seed, mixed in _with_random_companies(replace(campaign, gifts=GIFTS), seeds):
        game = play(mixed, seed, heroes, recorded=True)
        events = (event for entry in game.history for event in entry.events)
        gifts = [event for event in events if isinstance(event, RewardTaken) and event.gift]
        played.append(({gift.reward for gift in gifts}, game.position.state))
        crews.append(({hero.name for hero in mixed.heroes}, game.position.state))
        uses = set(_uses(game))
        for gift in gifts:
            # A gift may be one of the hero's own talents, which the campaign does not list.
            reward = known.get(gift.reward) or Journey(mixed).rewards[gift.reward]
            # What holds `always` is a standing figure, and leaves no event.
            if isinstance(reward, Weapon) or any(e.when != "always" for e in reward.effects):
                holders = range(MOST_COMPANY) if isinstance(reward, Keepsake) else [gift.actor]
                used[reward.id].append(any((reward.id, who) in uses for who in holders))
    _compare(played, {key: f"in play in {sum(runs)} runs" for key, runs in used.items()})
    print(f"never dealt: {', '.join(sorted(set(known).difference(*(held for held, _ in played))))}")
    _compare(crews, {})


def random_runs(campaign: Campaign, seeds: Iterable[int], heroes: str) -> None:
    """Prints which stops were reached by `random`, at every rank and from every act."""
    # A random company seldom gets past a boss, so two runs in three set out from a later act.
    seen: Counter[str] = Counter()
    stops, ended = campaign.all_stops(), 0
    for seed, mixed in _with_random_companies(campaign, seeds):
        mixed = mixed.at_rank(seed % (len(campaign.ranks) + 1))
        mixed = replace(mixed, acts=mixed.acts[seed % len(mixed.acts) :])
        end = play(mixed, seed, "random").position.state
        fought = [key for key in end.seen if stops[key].scenario]
        if len(fought) != len(set(fought)):
            raise SystemExit(f"The run with seed {seed} repeats an encounter.")
        seen.update(set(end.seen))
        ended += 1
    fights = [key for key, stop in stops.items() if stop.scenario]
    print(f"{ended} runs ended, and reached {len(seen)} of {len(stops)} stops")
    print(f"encounters reached: {sum(key in seen for key in fights)} of {len(fights)}")
    print(f"the rarest was reached {min(seen[key] for key in fights)} times")
    print(f"not reached: {', '.join(key for key in stops if key not in seen) or 'none'}")


PARTS = {"runs": runs, "companies": companies, "rewards": rewards, "random": random_runs}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--part", choices=PARTS, default="runs")
    parser.add_argument("--campaign", default="late-governor")
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0, help="the first of the seeds")
    parser.add_argument("--heroes", default="veteran")
    parser.add_argument("--rank", type=int, default=0)
    parser.add_argument("--start", default="", help="the ID of a start that a deed opens")
    parser.add_argument("--all-open", action="store_true", help="with the rewards that deeds open")
    parser.add_argument("--minutes", type=float, default=inf, help="start no run after this long")


def run(args: Namespace) -> None:
    deadline = monotonic() + 60 * args.minutes
    seeds = takewhile(lambda _: monotonic() < deadline, range(args.seed, args.seed + args.runs))
    campaign = as_s3_campaign(Library().find(args.campaign)).at_rank(args.rank)
    if args.start not in ("", *(start.id for start in campaign.starts)):
        raise SystemExit(f"the campaign has no start `{args.start}`")
    campaign = replace(campaign, start=args.start, all_open=args.all_open)
    PARTS[args.part](campaign, seeds, args.heroes)
    print(f"{process_time():.0f} CPU seconds")
