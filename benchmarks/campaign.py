"""Whole runs of a campaign, with `veteran` as the foes. Every rate has a 95% interval.

python benchmarks/campaign.py PART [--runs N] [--seed N] [--heroes POLICY] [--rank N]

  runs       runs won, where they end, and the encounters that two runs share
  companies  each ready hero, in companies of three drawn at random
  rewards    each reward, when several are handed out at random as a run starts
  random     `random` runs at every rank: all must end, and between them reach every stop
  late       the time to open a stop and to save, late in a run against early
"""

import argparse
import os
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, compress, takewhile
from math import inf, sqrt
from random import Random
from statistics import NormalDist, fmean, median, stdev
from time import monotonic, process_time

from msgspec.structs import replace

from s3tui.arena.statistics import Proportion
from s3tui.modes.campaigns import as_campaign
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.play.position import Graph
from s3tui.storage.saves import SavedGame
from s3tui.systems.s3.campaign.activity import Journey
from s3tui.systems.s3.campaign.events import RewardTaken
from s3tui.systems.s3.campaign.influences import Keepsake
from s3tui.systems.s3.campaign.spec import MOST_COMPANY, Campaign
from s3tui.systems.s3.campaign.state import RunState
from s3tui.systems.s3.combat.events import Attacked, Used
from s3tui.systems.s3.gear import Weapon

GIFTS = 8


def play(campaign: Campaign, seed: int, heroes: str, recorded: bool = False) -> Game:
    game = Game(campaign, seed, graph=None if recorded else Graph(Journey(campaign)))
    game.play({"heroes": load_policy(heroes)(), "foes": load_policy("veteran")()})
    print("x" if game.position.state.fallen else "W", end="", file=sys.stderr, flush=True)
    return game


def rate(wins: Iterable[bool]) -> str:
    share = Proportion()
    for won in wins:
        share.add(2 * won, 2)
    low, high = share.ci95
    return f"{share.value:6.1%} ({low:.1%} to {high:.1%}) of {share.units}"


def runs(campaign: Campaign, seeds: Iterable[int], heroes: str) -> None:
    ends: list[RunState] = [play(campaign, seed, heroes).position.state for seed in seeds]
    print(f"{heroes} at rank {campaign.rank} wins {rate(not end.fallen for end in ends)}")
    for boss in (stop for stop in campaign.all_stops().values() if stop.kind == "boss"):
        met = [end for end in ends if boss.id in end.seen]
        if met:
            print(f"  {boss.name:<24} ends {rate(e.fallen and e.seen[-1] == boss.id for e in met)}")
    fights = {key for key, stop in campaign.all_stops().items() if stop.scenario}
    whole = [fights.intersection(end.seen) for end in ends if end.act + 1 == len(campaign.acts)]
    # Each run is in one pair only, so that the pairs are independent.
    shared = [
        len(a & b) / min(len(a), len(b)) for a, b in zip(whole[::2], whole[1::2], strict=False)
    ]
    if shared[1:]:
        error = 1.96 * stdev(shared) / sqrt(len(shared))
        print(f"two whole runs share {fmean(shared):.1%} ± {error:.1%} of {len(shared)} pairs")


def _mixed(campaign: Campaign, seeds: Iterable[int]) -> Iterator[tuple[int, Campaign]]:
    ready = [fighter for fighter in Library().pack("core").entries("fighters") if fighter.hero]
    trios = list(combinations(ready, 3))
    Random(0).shuffle(trios)
    return ((seed, campaign.starring(trios[seed % len(trios)])) for seed in seeds)


def _compare(played: Sequence[tuple[set[str], RunState]], notes: Mapping[str, str]) -> None:
    """Each name's runs won, and how far they and the bosses beaten lie from the mean of all."""
    wins = [float(not end.fallen) for _, end in played]
    bosses = [float(end.act + (not end.fallen)) for _, end in played]
    print(f"{'all':<24}{rate(map(bool, wins))}, and {fmean(bosses):.2f} bosses a run")
    names = sorted(set().union(*(held for held, _ in played)))
    strict = NormalDist().inv_cdf(1 - 0.025 / len(names))
    rows = []
    for name in names:
        having = [name in held for held, _ in played]
        spread = sqrt(1 / sum(having) - 1 / len(played))
        (gap, error), (further, blur) = (
            (fmean(compress(scores, having)) - fmean(scores), stdev(scores) * spread)
            for scores in (wins, bosses)
        )
        mark = "*" if abs(gap) > strict * error or abs(further) > strict * blur else " "
        share = rate(map(bool, compress(wins, having)))
        gaps = f"{gap:+4.0%} ± {1.96 * error:3.0%}  {further:+.2f} ± {1.96 * blur:.2f} bosses"
        rows.append((gap, f"{name:<24}{share:<34}{gaps}{mark} {notes.get(name, '')}"))
    print(*(row for _, row in sorted(rows, reverse=True)), sep="\n")
    print("* beyond chance, for so many names")


def companies(campaign: Campaign, seeds: Iterable[int], heroes: str) -> None:
    played = [
        ({hero.name for hero in mixed.heroes}, play(mixed, seed, heroes).position.state)
        for seed, mixed in _mixed(campaign, seeds)
    ]
    _compare(played, {})


def _brought_to_bear(game: Game) -> Iterator[tuple[str, int]]:
    """Each effect that a hero set off and each weapon that one swung, with the hero."""
    for entry in game.history:
        cast = entry.after.activity.cast
        for event in entry.events:
            if isinstance(event, Used | Attacked) and cast[event.who][1] == "heroes":
                yield event.source if isinstance(event, Used) else event.weapon, event.who


def rewards(campaign: Campaign, seeds: Iterable[int], heroes: str) -> None:
    """Wins show a reward that decides too much. A useless one shows by never coming into play."""
    known = {reward.id: reward for reward in campaign.rewards()}
    played: list[tuple[set[str], RunState]] = []
    crews: list[tuple[set[str], RunState]] = []
    used: dict[str, list[bool]] = defaultdict(list)
    for seed, mixed in _mixed(replace(campaign, gifts=GIFTS), seeds):
        game = play(mixed, seed, heroes, recorded=True)
        events = (event for entry in game.history for event in entry.events)
        gifts = [event for event in events if isinstance(event, RewardTaken) and event.gift]
        played.append(({gift.reward for gift in gifts}, game.position.state))
        crews.append(({hero.name for hero in mixed.heroes}, game.position.state))
        uses = set(_brought_to_bear(game))
        for gift in gifts:
            reward = known[gift.reward]
            # What holds `always` is a standing figure, and leaves no event.
            if isinstance(reward, Weapon) or any(e.when != "always" for e in reward.effects):
                holders = range(MOST_COMPANY) if isinstance(reward, Keepsake) else [gift.actor]
                used[reward.id].append(any((reward.id, who) in uses for who in holders))
    _compare(played, {key: f"in play in {sum(runs)} runs" for key, runs in used.items()})
    print(f"never dealt: {', '.join(sorted(set(known).difference(*(held for held, _ in played))))}")
    _compare(crews, {})


def random(campaign: Campaign, seeds: Iterable[int], heroes: str) -> None:
    """A random company seldom gets past a boss, so two runs in three set out from a later act."""
    seen: Counter[str] = Counter()
    stops, ended = campaign.all_stops(), 0
    for seed, mixed in _mixed(campaign, seeds):
        mixed = mixed.at_rank(seed % (len(campaign.ranks) + 1))
        mixed = replace(mixed, acts=mixed.acts[seed % len(mixed.acts) :])
        end = play(mixed, seed, "random").position.state
        fought = [key for key in end.seen if stops[key].scenario]
        assert len(fought) == len(set(fought)), f"seed {seed} repeats an encounter"
        seen.update(set(end.seen))
        ended += 1
    fights = [key for key, stop in stops.items() if stop.scenario]
    print(f"{ended} runs ended, and reached {len(seen)} of {len(stops)} stops")
    print(f"encounters reached: {sum(key in seen for key in fights)} of {len(fights)}")
    print(f"the rarest was reached {min(seen[key] for key in fights)} times")
    print(f"not reached: {', '.join(key for key in stops if key not in seen) or 'none'}")


def late(campaign: Campaign, seeds: Iterable[int], heroes: str) -> None:
    os.environ["S3TUI_HOME"] = (folder := tempfile.TemporaryDirectory()).name
    pairs: dict[str, list[tuple[float, float]]] = {"opening a stop": [], "saving": []}
    for seed in seeds:
        game = Game(campaign, seed)
        saved, policies = SavedGame(game), {"heroes": heroes, "foes": "veteran"}
        choosers = {side: load_policy(name)() for side, name in policies.items()}
        times: dict[str, dict[int, list[float]]] = {name: {} for name in pairs}
        while game.outcome is None:
            if (decision := game.decision) is None:
                game.throw()
                continue
            option = choosers[decision.side].choose(decision)
            if option.verb != "travel" or decision.state.path:
                game.choose(option)
                continue
            # Each act opens with a plain fight, so like is compared with like.
            saved.autosave()
            for _ in range(7):
                start = process_time()
                if link := decision.position.after(option, []).link():
                    game.graph_of(link[0]).start(link[1])
                middle = process_time()
                saved.autosave()
                for name, spent in zip(
                    times, (middle - start, process_time() - middle), strict=True
                ):
                    times[name].setdefault(decision.state.act, []).append(spent)
            game.choose(option)
        if (last := len(campaign.acts) - 1) in times["saving"]:
            for name, spans in times.items():
                pairs[name].append((median(spans[0]), median(spans[last])))
    folder.cleanup()
    for name, found in pairs.items():
        first, final = (1000 * fmean(times) for times in zip(*found, strict=True))
        ratios = [after / before for before, after in found]
        ratio = f"{fmean(ratios):.2f} ± {1.96 * stdev(ratios) / sqrt(len(ratios)):.2f} times"
        print(f"{name}: {first:.1f} ms, then {final:.1f} ms: {ratio}, over {len(found)} runs")


def main() -> None:
    parts = {part.__name__: part for part in (runs, companies, rewards, random, late)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("part", choices=parts)
    parser.add_argument("--campaign", default="late-governor")
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0, help="the first of the seeds")
    parser.add_argument("--heroes", default="veteran")
    parser.add_argument("--rank", type=int, default=0)
    parser.add_argument("--minutes", type=float, default=inf, help="start no run after this long")
    given = parser.parse_args()
    deadline = monotonic() + 60 * given.minutes
    seeds = takewhile(lambda _: monotonic() < deadline, range(given.seed, given.seed + given.runs))
    campaign = as_campaign(Library().find(given.campaign)).at_rank(given.rank)
    parts[given.part](campaign, seeds, given.heroes)
    print(f"{process_time():.0f} CPU seconds")


if __name__ == "__main__":
    main()
