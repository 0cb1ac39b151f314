"""Whether the core skirmishes reward thought, as Markdown tables.

`mirror` has `tactician` on both sides: the heroes' score, the coins of its attacks, and its use of
talents. Each habit is `tactician` with one choice fixed, played against it with seats swapped.
`builds` puts each shipped build in the place of the ready hero most like it. Exits with 1 unless
every part that was run meets its aim.
"""

import gc
import sys
from argparse import ArgumentParser
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import sqrt

from msgspec.structs import replace

from s3tui import Decision, Lookahead, Option, Policy
from s3tui.arena.statistics import Z95, Proportion, pooled
from s3tui.engine.stages import Log, Outcome
from s3tui.packs.library import Library
from s3tui.packs.pack import Pack
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.play.position import Graph
from s3tui.play.seeds import derive
from s3tui.systems import open_activity
from s3tui.systems.s3.combat.events import Used
from s3tui.systems.s3.combat.spec import Skirmish
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.fighters import Fighter

BANDS = ("1 coin", "2 or 3", "More")
STAND_INS = {
    "iron-heron": "caravan-sword",
    "moth": "rooftop-thief",
    "madam-quill": "idle-scholar",
    "brother-anvil": "temple-boxer",
    "little-thunder": "powder-wright",
}


class OneCoin:
    """Throws a single coin whenever the turn is its own."""

    def __init__(self) -> None:
        self.sense = Lookahead()

    def choose(self, decision: Decision) -> Option:
        if decision.kind == "coins" and getattr(decision.state, "actor", None) == decision.actor:
            return decision.options[0]
        return self.sense.best(decision.position)


class NoTalents:
    """Takes the plain choice wherever a talent would have been the best."""

    def __init__(self) -> None:
        self.sense = Lookahead()

    def choose(self, decision: Decision) -> Option:
        wanted = self.sense.best(decision.position)
        return wanted if wanted.verb != "talent" else decision.default


HABITS: dict[str, type[Policy]] = {"one-coin": OneCoin, "no-talents": NoTalents}


class Watched:
    """A policy for one game, with a count of what it does."""

    def __init__(self, policy: Policy) -> None:
        self.policy = policy
        self.coins: Counter[str] = Counter()
        self.turns: set[tuple[str, int]] = set()
        """Each hero, with each round in which they acted."""
        self.talents: Counter[tuple[str, str]] = Counter()

    def choose(self, decision: Decision) -> Option:
        option, state = self.policy.choose(decision), decision.state
        if not isinstance(state, FightState):
            return option
        sheets = decision.activity.sheets  # type: ignore[attr-defined]
        heroes = {who: s.fighter.id for who, s in enumerate(sheets) if s.fighter.hero}
        self.turns |= {(heroes[who], state.round) for who in state.acted if who in heroes}
        if decision.kind == "coins" and state.pending.purpose == "attack":
            attacking = state.pending.first.who == decision.actor
            self.coins[BANDS[(option.count > 1) + (option.count > 3)]] += attacking
        # A talent named for an attack is dropped if the coins do not suit it, so ask the rules.
        log: Log = []
        decision.position.after(option, log)
        for event in log:
            if isinstance(event, Used) and event.chosen and event.who in heroes:
                self.talents[heroes[event.who], event.source] += 1
        return option


class Bench:
    """One skirmish, and what its games have shown."""

    def __init__(self, fight: Skirmish, seed: int) -> None:
        self.fight, self.seed = fight, seed
        self.graph = Graph(open_activity(fight))
        self.scores: dict[str, Proportion] = defaultdict(Proportion)
        self.coins: dict[str, Proportion] = defaultdict(Proportion)
        self.talents: dict[tuple[str, str], Proportion] = defaultdict(Proportion)
        self.rounds, self.stalled = 0, Proportion()

    def play(self, number: int, heroes: Policy, foes: Policy) -> Outcome:
        game = Game(self.fight, derive(self.seed, self.fight.id, number), graph=self.graph)
        return game.play({"heroes": heroes, "foes": foes})

    def mirror(self, tactician: Policy, games: range) -> None:
        for number in games:
            watched = Watched(tactician)
            outcome = self.play(number, watched, watched)
            self.scores["mirror"].add(round(2 * outcome.score), 2)
            self.rounds += outcome.rounds
            self.stalled.add(outcome.ending == "round_limit", 1)
            for band in BANDS:
                self.coins[band].add(watched.coins[band], watched.coins.total())
            turns = Counter(hero for hero, _ in watched.turns)
            for _, role, _ in self.fight.roles():
                for key in moves(role.fighter, self.fight):
                    self.talents[key].add(watched.talents[key], turns[role.fighter.id])

    def against(self, name: str, tactician: Policy, pairs: range) -> None:
        habit = HABITS[name]()
        for number in pairs:
            ours = self.play(number, tactician, habit).score
            theirs = self.play(number, habit, tactician).score
            self.scores[name].add(round(2 * (ours + 1 - theirs)), 4)


def moves(fighter: Fighter, fight: Skirmish) -> list[tuple[str, str]]:
    """The talents that a ready hero can choose there, each with the hero's ID."""
    talents = [*(t for t in fight.untrained if t.suits(fighter.skills)), *fighter.talents]
    chosen = (t for t in talents if any(effect.chosen for effect in t.effects))
    return [(fighter.id, talent.id) for talent in chosen if fighter.hero]


def rate(parts: Iterable[Proportion]) -> float:
    return pooled([part for part in parts if part.units], 0)[0]


def share(parts: Iterable[Proportion]) -> str:
    parts = [part for part in parts if part.units]
    if not parts:
        return ""
    middle, variance = pooled(parts, Z95 * Z95 / 2)
    reach = Z95 * sqrt(variance)
    low, high = (middle - reach, middle + reach) if parts[1:] else parts[0].ci95
    return f"{rate(parts):.1%} ({max(0.0, low):.0%}–{min(1.0, high):.0%})"


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def summary(name: str, benches: Sequence[Bench]) -> None:
    games = sum(bench.stalled.units for bench in benches)
    coins = [[bench.coins[band] for bench in benches] for band in BANDS]
    row(
        name,
        share(bench.scores["mirror"] for bench in benches),
        f"{sum(bench.rounds for bench in benches) / games:.1f}" if games else "",
        *(share(band) if benches[1:] or not games else f"{rate(band):.0%}" for band in coins),
        *(share(bench.scores[habit] for bench in benches) for habit in HABITS),
    )


def mirror_report(benches: Sequence[Bench], talents: set[str]) -> list[str]:
    """Prints the use of talents, and returns the aims that were missed."""
    missed = [b.fight.id for b in benches if not 0.30 <= rate([b.scores["mirror"]]) <= 0.85]
    missed += [c for c in BANDS if not 0.15 <= rate(b.coins[c] for b in benches) <= 0.55]
    missed += ["round limit"] * (rate(bench.stalled for bench in benches) >= 0.01)
    heading("Hero", "Talent", "Uses for each turn", "Most in one skirmish")
    for key in sorted({key for bench in benches for key in bench.talents}):
        parts = [bench.talents[key] for bench in benches if bench.talents[key].units]
        if parts:
            row(*(f"`{id}`" for id in key), share(parts), f"{max(rate([p]) for p in parts):.0%}")
            missed += [f"{key[1]} overused"] * (rate(parts) > 0.5)
            talents = talents - {key[1]} if rate(parts) else talents
    print(f"\nAt the round limit: {share(bench.stalled for bench in benches)}")
    return missed + [f"{talent} unused" for talent in sorted(talents)]


def builds_report(pack: Pack, fights: Sequence[Skirmish], games: int, seed: int) -> None:
    built = {build.id: build.fighter() for build in pack.entries("builds")}
    tactician = load_policy("tactician")()
    totals: tuple[list[Proportion], list[Proportion]] = ([], [])
    heading("Ready hero", "Build", "Skirmishes", "Ready", "Built")
    for hero, build in STAND_INS.items():
        theirs = [fight for fight in fights if fight.heroes[0].fighter.id == hero]
        cells = []
        for swapped, total in enumerate(totals):
            scores = [Proportion() for _ in theirs]
            for fight, score in zip(theirs, scores, strict=True):
                lead = replace(fight.heroes[0], fighter=built[build])
                bench = Bench(
                    replace(fight, heroes=(lead, *fight.heroes[1:])) if swapped else fight, seed
                )
                for number in range(games):
                    score.add(round(2 * bench.play(number, tactician, tactician).score), 2)
            total += scores
            cells.append(share(scores))
        row(f"`{hero}`", f"`{build}`", len(theirs), *cells)
    row("All", "", len(totals[0]), *map(share, totals))


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("ids", nargs="*", help="skirmishes (default: all of the core pack)")
    parser.add_argument("--part", action="append", choices=["mirror", *HABITS, "builds"])
    parser.add_argument("--games", type=int, default=100, help="in each skirmish, for each part")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    gc.set_threshold(200_000)  # most of what the search makes, it keeps
    pack = next(pack for pack in Library().packs if pack.id == "core")
    parts = args.part or ["mirror", *HABITS]
    core = [scenario for scenario in pack.scenarios if type(scenario) is Skirmish]
    fights = [fight for fight in core if fight.id in (args.ids or [fight.id])]
    if unknown := set(args.ids) - {fight.id for fight in fights}:
        parser.error(f"no core skirmish {', '.join(sorted(unknown))}")
    if "builds" in parts:
        builds_report(pack, fights, args.games, args.seed)
    if parts == ["builds"]:
        return 0
    habits = [habit for habit in HABITS if habit in parts]
    benches = [Bench(fight, args.seed) for fight in fights]
    heading("Skirmish", "Heroes' score", "Rounds", *BANDS, *(f"Against `{h}`" for h in HABITS))
    for bench in benches:
        tactician = load_policy("tactician")()
        bench.mirror(tactician, range(args.games * ("mirror" in parts)))
        for habit in habits:
            bench.against(habit, tactician, range(args.games // 2))
        bench.graph.forget()
        summary(f"`{bench.fight.id}`", [bench])
    summary("All", benches)
    missed = [habit for habit in habits if rate(b.scores[habit] for b in benches) < 0.65]
    if "mirror" in parts:
        chosen = {t.id for t in pack.entries("talents") if any(e.chosen for e in t.effects)}
        missed += mirror_report(benches, set() if args.ids else chosen)
    print(f"\nMissed: {', '.join(missed) or 'nothing'}")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
