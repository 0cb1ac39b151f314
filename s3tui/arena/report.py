"""A run's figures. These structs are the JSON document, and the source of every other format."""

from collections import Counter

from msgspec import Struct

from s3tui.arena.answers import (
    Adjusted,
    Difference,
    Interval,
    Overall,
    adjusted,
    by_settings,
    differences,
    overall,
)
from s3tui.arena.balance import topics, topics_among
from s3tui.arena.plan import Pairing, Plan
from s3tui.arena.ratings import ratings
from s3tui.arena.run import ArenaRun
from s3tui.arena.standouts import Standout, standouts
from s3tui.arena.statistics import Proportion, Verdict
from s3tui.arena.tally import Tally
from s3tui.arena.tuning import Tuned
from s3tui.packs.patches import PatchSummary

JOURNEYS = ("adventure", "campaign")
"""The kinds of scenario that are made of many encounters."""


class Share(Struct, frozen=True):
    """A measured rate, with its 95% interval."""

    value: float | None
    ci95: Interval
    sample: int
    """How many games, attacks or the like it was measured on."""

    @classmethod
    def of(cls, rate: Proportion) -> "Share":
        """Returns the share for a proportion that counts two tries for each thing measured."""
        return cls(rate.value, rate.ci95, rate.tries // 2)


class TimedShare(Share, frozen=True):
    """How often something happens in a fight, and when."""

    round: int | None
    """The median of the rounds in which it first happened."""


class ForfeitedGame(Struct, frozen=True):
    game: int
    seed: int
    policy: str
    error: str
    traceback: str


class PairingRow(Struct, frozen=True, kw_only=True):
    """The results of one pairing. Wins, losses and the score are those of the policy `a`."""

    scenario: str
    name: str
    """The scenario's name. Its ID follows if another in the run has the same."""
    pack: str
    kind: str
    settings: dict[str, str]
    a: str
    b: str
    self_play: bool
    """One policy has both seats, so the figure to read is `heroes`."""
    games: int
    wins: int
    losses: int
    draws: int
    forfeits: int
    score: float | None
    ci95: Interval
    adjusted: Adjusted | None
    mean_rounds: float | None
    heroes: Share
    adjusted_heroes: Adjusted | None
    rounds: dict[int, int]
    endings: dict[str, int]
    examples: dict[str, int]
    errors: list[ForfeitedGame]
    verdict: Verdict | None
    balance: dict[str, dict[str, Share]]
    standouts: list[Standout]

    @property
    def heroes_record(self) -> tuple[int, int, int]:
        """The games that the heroes won, drew and lost, whichever policy had them."""
        wins = round((self.heroes.value or 0) * self.games - self.draws / 2)
        return wins, self.draws, self.games - wins - self.draws


class Rating(Struct, frozen=True):
    policy: str
    elo: float
    ci95: Interval
    score: float
    games: int
    against: dict[str, float]
    """The policy's score against each other one, which is its row of the cross-table."""


class Standings(Struct, frozen=True):
    """The policies' ratings over all the scenarios, under one combination of settings."""

    settings: dict[str, str]
    ratings: list[Rating]


class ArenaReport(Struct, frozen=True, kw_only=True):
    seed: int
    seconds: float
    decisions: int
    finished: bool
    fixed_seats: bool
    sprt: float | None
    adjust_luck: bool
    pairings: list[PairingRow]
    standings: list[Standings]
    overall: list[Overall]
    differences: list[Difference]
    tuned: Tuned | None
    patches: list[PatchSummary]


def report(run: ArenaRun, tuned: Tuned | None = None) -> ArenaReport:
    """The figures of a run so far, with the result of any search that `--tune` made."""
    plan, names = run.plan, _scenario_names(run.plan)
    played = list(zip(plan.pairings(), run.tallies, strict=True))
    return ArenaReport(
        seed=plan.seed,
        seconds=run.seconds,
        decisions=sum(tally.decisions for tally in run.tallies),
        finished=run.finished,
        fixed_seats=plan.fixed_seats,
        sprt=plan.sprt,
        adjust_luck=plan.adjust_luck,
        pairings=[
            _row(plan, index, pairing, tally, names[pairing.setup])
            for index, (pairing, tally) in enumerate(played)
        ],
        standings=[
            Standings(dict(settings), rated)
            for settings, group in by_settings(run).items()
            if (rated := _ratings(plan, group))
        ],
        overall=overall(run),
        differences=differences(run),
        tuned=tuned,
        patches=list(dict.fromkeys(patch for setup in plan.setups for patch in setup.patches)),
    )


def _row(plan: Plan, index: int, pairing: Pairing, tally: Tally, name: str) -> PairingRow:
    """The report's row for the plan's pairing at `index`, whose scenario has this `name`."""
    setup, names = plan.setups[pairing.setup], [entrant.name for entrant in plan.entrants]
    timed = sum(tally.rounds.values())
    return PairingRow(
        scenario=setup.id,
        name=name,
        pack=setup.pack,
        kind=setup.data["kind"],
        settings=setup.settings,
        a=names[pairing.a],
        b=names[pairing.b],
        self_play=plan.self_play(pairing),
        games=tally.games,
        wins=tally.wins,
        losses=tally.losses,
        draws=tally.draws,
        forfeits=tally.forfeited,
        score=tally.score.value,
        ci95=tally.score.ci95,
        adjusted=adjusted(plan, [tally], for_heroes=False),
        mean_rounds=sum(n * games for n, games in tally.rounds.items()) / timed if timed else None,
        heroes=Share.of(tally.heroes),
        adjusted_heroes=adjusted(plan, [tally], for_heroes=True),
        rounds=dict(sorted(tally.rounds.items())),
        endings=dict(sorted(tally.endings.items(), key=lambda item: (-item[1], item[0]))),
        examples={sort: plan.number(index, game) for sort, game in sorted(tally.examples.items())},
        errors=[
            ForfeitedGame(
                plan.number(index, f.game),
                plan.seed_of(pairing, f.game),
                names[f.entrant],
                f.error,
                f.traceback,
            )
            for f in tally.forfeits
        ],
        verdict=tally.verdict,
        balance={key: _shares(tally, key) for key in topics_among(tally.balance)},
        standouts=standouts(tally, in_rounds=setup.data["kind"] not in JOURNEYS),
    )


def _scenario_names(plan: Plan) -> list[str]:
    """The name of each setup's scenario, followed by its ID where two share a name."""
    names = {(setup.pack, setup.id): setup.data["name"] for setup in plan.setups}
    uses = Counter(names.values())
    for (pack, id), name in names.items():
        if uses[name] > 1:
            names[pack, id] = f"{name} ({pack}/{id})"
    return [names[setup.pack, setup.id] for setup in plan.setups]


def _shares(tally: Tally, topic: str) -> dict[str, Share]:
    """A topic's figures by label. Those of a `timed` topic have their usual round."""
    shares = {label: Share.of(rate) for label, rate in tally.rates(topic).items()}
    if not topics()[topic].timed:
        return shares
    return {
        label: TimedShare(s.value, s.ci95, s.sample, tally.timing(topic, label).usual_round)
        for label, s in shares.items()
    }


def _ratings(plan: Plan, played: list[tuple[Pairing, Tally]]) -> list[Rating]:
    """The entrants' ratings, best first, or none until every two of them have met.

    There are none with fixed seats either, where a rating would measure the seat.
    """
    count = len(plan.entrants)
    if plan.fixed_seats or len({(p.a, p.b) for p, _ in played}) < count * (count - 1) // 2:
        return []
    points = [[0.0] * count for _ in range(count)]
    games = [[0] * count for _ in range(count)]
    for (_, a, b), tally in played:
        points[a][b] += tally.wins + tally.draws / 2
        points[b][a] += tally.losses + tally.draws / 2
        games[a][b] = games[b][a] = games[a][b] + tally.games
    fitted = ratings(count, [(p.a, p.b, tally.score) for p, tally in played])
    names = [entrant.name for entrant in plan.entrants]
    rated = [
        Rating(
            names[me],
            elo,
            ci95,
            sum(points[me]) / sum(games[me]),
            sum(games[me]),
            {names[it]: points[me][it] / games[me][it] for it in range(count) if it != me},
        )
        for me, (elo, ci95) in enumerate(fitted)
    ]
    return sorted(rated, key=lambda rating: -rating.elo)
