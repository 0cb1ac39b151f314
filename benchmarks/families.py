"""The runs won by a policy that favours each of a campaign's families of rewards.

It plays as `veteran` does, except that it takes or buys a member of its family whenever it can.
"""

from argparse import ArgumentParser, Namespace
from statistics import fmean

from benchmarks.shared.printing import heading, row
from benchmarks.shared.runs import end_of_run, rate
from s3tui.engine.stages import Option
from s3tui.modes.set_ups import as_s3_campaign
from s3tui.packs.library import Library
from s3tui.play.decision import Decision
from s3tui.play.policies import load_policy
from s3tui.systems.s3.campaign.activity import Journey
from s3tui.systems.s3.campaign.growth import Family

_GAINING = ("take", "buy", "improve")


class Collector:
    """Plays as `veteran`, but never passes over a member of its family."""

    def __init__(self, family: Family) -> None:
        self._family = family
        self._veteran = load_policy("veteran")()

    def choose(self, decision: Decision) -> Option:
        usual = self._veteran.choose(decision)
        for option in (usual, *decision.options):
            if option.verb in _GAINING and option.what in self._family.rewards:
                return option
        return usual


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--campaign", default="late-governor")
    parser.add_argument("--family", nargs="+", help="only the families with these IDs")
    parser.add_argument("--runs", type=int, default=100, help="for each family")
    parser.add_argument("--seed", type=int, default=0, help="the first of the seeds")


def run(args: Namespace) -> None:
    campaign = as_s3_campaign(Library().find(args.campaign))
    company, rates = Journey(campaign).company, []
    heading("Family", "Runs won", "Bosses beaten", "Members held at the end")
    for family in campaign.families:
        if family.id not in (args.family or [family.id]):
            continue
        seeds = range(args.seed, args.seed + args.runs)
        ends = [end_of_run(campaign, seed, Collector(family)) for seed in seeds]
        bosses = fmean(end.act + (not end.fallen) for end in ends)
        held = fmean(len(company.held(end.story).keys() & family.rewards) for end in ends)
        row(family.name, rate(not end.fallen for end in ends), f"{bosses:.2f}", f"{held:.1f}")
        rates.append(fmean(not end.fallen for end in ends))
    if not rates:
        raise SystemExit("the campaign has no such families")
    print(f"mean {fmean(rates):.1%}, from {min(rates):.1%} to {max(rates):.1%}")
