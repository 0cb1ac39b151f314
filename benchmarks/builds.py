"""A search over legal builds for the company that wins a campaign most often under `veteran`.

Random companies of one to three built heroes play a few runs each. The better part is kept, joined
by variations of the best, and plays more. The winner is then measured on seeds of its own.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random
from statistics import fmean

from msgspec.structs import replace

from benchmarks.shared.runs import end_of_run, rate
from s3tui.engine.errors import IllegalChoice
from s3tui.modes.set_ups import as_s3_campaign
from s3tui.packs.library import Library
from s3tui.play.policies import load_policy
from s3tui.systems.s3.campaign.spec import Campaign
from s3tui.systems.s3.gear import Armor, Item, Talent, Weapon
from s3tui.systems.s3.heroes.build import RANKS, Build, Ranked
from s3tui.systems.s3.heroes.pairings import Pairings, Stat

Company = tuple[Build, ...]
ROUNDS = ((4, 12, 8), (12, 6, 4), (30, 3, 0), (50, 1, 0))
"""For each round: the further runs that a company plays, those kept, and the variations added."""
_USEFUL: tuple[Stat, ...] = ("evasion", "athletics", "acrobatics", "medicine", "awareness")


class Builder:
    """Makes legal builds from what the hero builder offers."""

    def __init__(self, library: Library, rng: Random) -> None:
        self._rng = rng
        self._pairings = next(p for p in library.entries("pairings") if isinstance(p, Pairings))
        self._talents = [t for t in library.entries("talents") if isinstance(t, Talent)]
        self._armor = [a for a in library.entries("armor") if isinstance(a, Armor)]
        self._items = [i for i in library.entries("items") if isinstance(i, Item)]
        weapons = [w for w in library.entries("weapons") if isinstance(w, Weapon)]
        self._weapons = [weapon for weapon in weapons if weapon.offense + weapon.damage >= 2]

    def hero(self) -> Build:
        """Returns a random build that puts all it can into its weapon, Fortitude and Breath."""
        rng = self._rng
        weapon, spare = rng.sample(self._weapons, 2)
        build = Build(name="Built", pairings=self._pairings)
        for stat in (weapon.skill, "fortitude", "breath", spare.skill, *_USEFUL):
            build = self._maximised(build, stat)
        armor = max(rng.sample(self._armor, 2), key=lambda armor: armor.protection)
        lasting = [talent for talent in self._talents if not talent.effects]
        talents = rng.sample(rng.choice([lasting, self._talents]), 3) + rng.sample(
            self._talents, 20
        )
        for piece in (weapon, armor, spare, *rng.sample(self._items, 2), *talents):
            if not build.has(piece):
                build = _if_legal(partial(build.toggled, piece), build)
        return build

    def _maximised(self, build: Build, stat: Stat) -> Build:
        """Returns the build with every rank that feeds the stat as high as the budgets allow."""
        first, second, calling = self._pairings.feeding(stat)
        ranks: list[tuple[Ranked, str]] = [("skills", stat), ("classes", calling.id)]
        ranks += [("attributes", first.id), ("attributes", second.id)]
        for group, key in ranks:
            for _ in range(RANKS[group][1]):
                build = _if_legal(partial(build.moved, group, key, 1), build)
        return build

    def company(self) -> Company:
        """Returns three different heroes, or one to three copies of one."""
        copies = self._rng.choice([0, 0, 3, 3, 2, 1])
        return (self.hero(),) * copies or (self.hero(), self.hero(), self.hero())

    def varied(self, company: Company) -> Company:
        """Returns the company with one hero replaced, or with other talents to set out with."""
        heroes, who = list(company), self._rng.randrange(len(company))
        if self._rng.random() < 0.5:
            heroes[who] = self._rng.choice([self.hero(), *company])
            return tuple(heroes)
        hero = heroes[who]
        new = self._rng.choice([t for t in self._talents if hero.suits(t) and not hero.has(t)])
        changed = replace(hero, talents=(new, *hero.talents[:-1]))
        return tuple(changed if other == hero else other for other in heroes)


def _if_legal(change: Callable[[], Build], unchanged: Build) -> Build:
    """Returns the changed build, or the `unchanged` one if the builder would refuse."""
    with suppress(IllegalChoice):
        return change()
    return unchanged


def describe(company: Company) -> str:
    """Returns each hero's gear and first two talents, with copies counted."""
    lines = [", ".join(piece.id for piece in (*hero.gear, *hero.talents[:2])) for hero in company]
    return " | ".join(f"{lines.count(line)} x {line}" for line in dict.fromkeys(lines))


def bosses_beaten(campaign: Campaign, company: Company, seeds: range) -> list[int]:
    """Returns the bosses that the company beats in each run."""
    campaign = campaign.starring([hero.fighter() for hero in company])
    ends = (end_of_run(campaign, seed, load_policy("veteran")()) for seed in seeds)
    return [end.act + (not end.fallen) for end in ends]


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--campaign", default="late-governor")
    parser.add_argument("--companies", type=int, default=50, help="how many the search starts with")
    parser.add_argument("--runs", type=int, default=150, help="for the final measurement")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--pack", nargs="+", default=[], help="packs whose builds are tried too")


def run(args: Namespace) -> None:
    library = Library(args.pack)
    campaign = as_s3_campaign(library.find(args.campaign))
    builder = Builder(library, Random(args.seed))
    companies = [builder.company() for _ in range(args.companies)]
    companies += [(build,) * 3 for build in library.entries("builds") if isinstance(build, Build)]
    field: list[tuple[Company, list[int]]] = [(company, []) for company in companies]
    seed = args.seed
    for runs, kept, added in ROUNDS:
        for company, results in field:
            results += bosses_beaten(campaign, company, range(seed, seed + runs))
        seed += runs
        field = sorted(field, key=lambda entry: -fmean(entry[1]))[:kept]
        print(f"after {seed - args.seed} runs:", flush=True)
        for company, results in field[:6]:
            print(f"  {fmean(results):.2f} bosses: {describe(company)}", flush=True)
        field += [(builder.varied(company), []) for company, _ in field[:added]]
    results = bosses_beaten(campaign, field[0][0], range(seed, seed + args.runs))
    print(f"the best wins {rate(beaten == len(campaign.acts) for beaten in results)}")
