"""Whether skirmishes reward thought, and whether their choices all get used.

habits          `tactician` against copies of itself with one choice fixed, with seats swapped.
choices         The coins and talents that `tactician` chooses when it plays both sides.
plans           The points that `tactician` wins over copies with a habit in planning, as the
                heroes against `veteran`, and what becomes of the foes' announced turns.
reader          The same for the copy that sums only the figures which the panel prints.
reader-weights  The weights that suit that copy.
builds          The heroes' score when a shipped build replaces the ready hero most like it.
"""

from argparse import ArgumentParser, Namespace
from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from benchmarks.shared.intervals import Proportion, share_text
from benchmarks.shared.matches import add_match_flags, overall_score, play_match
from benchmarks.shared.plans import plans, reader
from benchmarks.shared.printing import heading, row
from benchmarks.shared.reader_weights import reader_weights
from benchmarks.shared.scenarios import (
    add_scenario_flags,
    chosen_scenarios,
)
from s3tui import Decision, Lookahead, Option, Policy
from s3tui.engine.stages import Log
from s3tui.packs.library import Library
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
"""The groups that attacks are counted in, by their coins."""
STAND_INS = {
    "iron-heron": "caravan-sword",
    "moth": "rooftop-thief",
    "madam-quill": "idle-scholar",
    "brother-anvil": "temple-boxer",
    "little-thunder": "powder-wright",
}
"""The shipped build that is most like each ready hero."""


class OneCoin:
    """Throws a single coin whenever the turn is its own."""

    def __init__(self) -> None:
        self.lookahead = Lookahead()

    def choose(self, decision: Decision) -> Option:
        if decision.kind == "coins" and getattr(decision.state, "actor", None) == decision.actor:
            return decision.options[0]
        return self.lookahead.best(decision.position)


class NoTalents:
    """Takes the plain choice wherever a talent would have been the best."""

    def __init__(self) -> None:
        self.lookahead = Lookahead()

    def choose(self, decision: Decision) -> Option:
        wanted = self.lookahead.best(decision.position)
        return wanted if wanted.verb != "talent" else decision.default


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
            self.coins[coin_band(option.count)] += attacking
        # A talent named for an attack is dropped if the coins do not suit it, so ask the rules.
        log: Log = []
        decision.position.after(option, log)
        for event in log:
            if isinstance(event, Used) and event.chosen and event.who in heroes:
                self.talents[heroes[event.who], event.source] += 1
        return option


def coin_band(coins: int) -> str:
    """Returns the group that an attack with this many coins is counted in."""
    if coins <= 1:
        return BANDS[0]
    return BANDS[1] if coins <= 3 else BANDS[2]


def choosable_talents(fighter: Fighter, fight: Skirmish) -> list[tuple[str, str]]:
    """Returns the hero's ID with the ID of each talent that they can choose in the fight."""
    talents = [*(t for t in fight.untrained if t.suits(fighter.skills)), *fighter.talents]
    chosen = (t for t in talents if any(effect.chosen for effect in t.effects))
    return [(fighter.id, talent.id) for talent in chosen if fighter.hero]


def habits(fights: Sequence[Skirmish], args: Namespace) -> None:
    """Prints the score of `tactician` against each habit."""
    heading("Habit", "`tactician` against it")
    for name, habit in (("One coin", OneCoin), ("No talents", NoTalents)):
        row(name, overall_score(play_match(["tactician", habit], fights, args)))


def choices(fights: Sequence[Skirmish], args: Namespace) -> None:
    """Prints how attacks divide by their coins, and how often each talent is chosen."""
    # Both are keyed by the skirmish last, so that each skirmish is one part of the sample.
    coins: dict[str, dict[str, Proportion]] = defaultdict(lambda: defaultdict(Proportion))
    talents: dict[tuple[str, str], dict[str, Proportion]] = defaultdict(
        lambda: defaultdict(Proportion)
    )
    heading("Skirmish", *BANDS)
    for fight in fights:
        tactician, graph = load_policy("tactician")(), Graph(open_activity(fight))
        for number in range(args.games):
            watched = Watched(tactician)
            game = Game(fight, derive(args.seed, fight.id, number), graph=graph)
            game.play({"heroes": watched, "foes": watched})
            for band in BANDS:
                coins[band][fight.id].add(watched.coins[band], watched.coins.total())
            turns = Counter(hero for hero, _ in watched.turns)
            for _, role, _ in fight.roles():
                for key in choosable_talents(role.fighter, fight):
                    talents[key][fight.id].add(watched.talents[key], turns[role.fighter.id])
        row(f"`{fight.id}`", *(share_text([coins[band][fight.id]]) for band in BANDS))
    row("All", *(share_text(coins[band].values()) for band in BANDS))
    heading("Hero", "Talent", "Uses for each turn", "Most in one skirmish")
    for (hero, talent), parts in sorted(talents.items()):
        most = max(part.value or 0 for part in parts.values())
        row(f"`{hero}`", f"`{talent}`", share_text(parts.values()), f"{most:.0%}")
    used = {talent for (_, talent), parts in talents.items() if any(p.hits for p in parts.values())}
    unused = {talent for _, talent in talents} - used
    print(f"\nOffered but never chosen: {', '.join(sorted(unused)) or 'none'}")


def builds(fights: Sequence[Skirmish], args: Namespace) -> None:
    """Prints the heroes' score with each ready hero, and with a build in their place."""
    built = {build.id: build.fighter() for build in Library().pack("core").entries("builds")}
    heading("Ready hero", "Build", "Skirmishes", "Ready", "Built")
    for hero, build in STAND_INS.items():
        ready = [fight for fight in fights if fight.heroes[0].fighter.id == hero]
        if not ready:
            continue
        swapped = []
        for fight in ready:
            lead = replace(fight.heroes[0], fighter=built[build])
            swapped.append(replace(fight, heroes=(lead, *fight.heroes[1:])))
        reports = [
            play_match(["tactician", "tactician"], each, args, fixed_seats=True)
            for each in (ready, swapped)
        ]
        row(f"`{hero}`", f"`{build}`", len(ready), *map(overall_score, reports))


PARTS = {
    "habits": habits,
    "choices": choices,
    "plans": plans,
    "reader": reader,
    "reader-weights": reader_weights,
    "builds": builds,
}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--part", nargs="+", choices=PARTS, default=["habits", "choices"])
    add_scenario_flags(parser)
    add_match_flags(parser, games=100)


def run(args: Namespace) -> None:
    fights = [s for s in chosen_scenarios(args, ["combat"]) if isinstance(s, Skirmish)]
    for part in args.part:
        PARTS[part](fights, args)
