"""A pairing's totals. Their size is bounded, however many games are played."""

import struct
from collections.abc import Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from s3tui.arena.balance import topics
from s3tui.arena.plan import Pairing, Plan
from s3tui.arena.results import FORFEIT, UNFINISHED, GameResult
from s3tui.arena.statistics import AdjustedScore, Proportion, Verdict, verdict
from s3tui.engine.facts import ALL, COMEBACKS

RESULTS = ("loss", "draw", "win")
"""A game's result, by the points that it gave."""
MOST_FORFEITS_KEPT = 20
MOST_TRACED = 10_000
_TRACED_LUCK = struct.Struct("<e")
"""Two bytes hold a unit's luck closely enough to measure a spread."""


class Forfeit(Struct, frozen=True):
    game: int
    entrant: int
    error: str
    traceback: str = ""


class Timing(Struct):
    """When one thing first happened in each game, and why it did not in the others."""

    rounds: dict[int, int] = {}
    """The number of games, by round."""
    reasons: dict[str, int] = {}
    """The number of games, by reason."""

    @property
    def games(self) -> int:
        """The number of games in which the thing happened."""
        return sum(self.rounds.values())

    @property
    def usual_round(self) -> int | None:
        """The median round, or None if the thing never happened."""
        games, so_far = self.games, 0
        for round in sorted(self.rounds):
            so_far += self.rounds[round]
            if 2 * so_far >= games:
                return round
        return None


class Tally(Struct):
    """The totals of a pairing's first `games` games. Wins, losses and `score` are `a`'s."""

    games: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    decisions: int = 0
    score: Proportion = field(default_factory=Proportion)
    heroes: Proportion = field(default_factory=Proportion)
    rounds: dict[int, int] = {}
    endings: dict[str, int] = {}
    forfeits: list[Forfeit] = []
    """The first few forfeited games."""
    examples: dict[str, int] = {}
    """A game of each sort, to open as a replay."""
    balance: dict[str, dict[str, Proportion]] = {}
    verdict: Verdict | None = None
    trace: bytearray = field(default_factory=bytearray)
    """In a sweep, the `headline` score of each of the first units, in quarters."""
    adjusted_score: AdjustedScore = field(default_factory=AdjustedScore)
    adjusted_heroes: AdjustedScore = field(default_factory=AdjustedScore)
    """`score` and `heroes` less their luck. Both are empty unless the plan adjusts for luck."""
    throws: int = 0
    """The number of throws whose luck was estimated."""
    luck_trace: bytearray = field(default_factory=bytearray)
    """The luck in each of the scores of `trace`, if the plan adjusts for luck."""
    timings: dict[str, dict[str, Timing]] = {}
    """The rounds and reasons behind the rates in `balance`, under the same topics and labels."""
    drawn: Proportion = field(default_factory=Proportion)
    """For a balance report, the share of games that are drawn."""
    last_rounds: dict[str, dict[str, Timing]] = {}
    """For a balance report, when games ended: by the heroes' result, and then by ending."""

    def headline(self, self_play: bool, adjusted: bool = False) -> Proportion:
        """The score to report: the first policy's, or the heroes' if a policy plays itself.

        With `adjusted`, it is that score less its luck.
        """
        if adjusted:
            return self.adjusted_heroes if self_play else self.adjusted_score
        return self.heroes if self_play else self.score

    def traced_scores(self) -> list[float]:
        """The scores of `trace`, less their luck if the plan adjusts for luck."""
        scores = [quarters / 4 for quarters in self.trace]
        for index, (luck,) in enumerate(_TRACED_LUCK.iter_unpack(self.luck_trace)):
            scores[index] -= luck
        return scores

    def finished(self, plan: Plan) -> bool:
        """Whether the pairing has played all of its games, or has a verdict."""
        return self.games >= plan.games or self.verdict is not None

    def count(self, plan: Plan, pairing: Pairing, results: Sequence[GameResult]) -> None:
        """Counts the games that come next. It stops at the very pair that brings a verdict."""
        unit, swept, self_play = plan.unit, plan.swept, plan.self_play(pairing)
        for start in range(0, len(results), unit):
            if self.verdict:
                return
            games = results[start : start + unit]
            for_a = for_heroes = 0
            for result in games:
                for_heroes += result.points
                for_a += self._count_game(plan, pairing, result)
            traced = swept and len(self.trace) == self.score.units < MOST_TRACED
            if plan.adjust_luck:
                a_luck, heroes_luck = _luck_of(games)
                self.adjusted_score.add_games(for_a / 2 - a_luck, len(games))
                self.adjusted_heroes.add_games(for_heroes / 2 - heroes_luck, len(games))
                self.throws += sum(result.throws for result in games)
                if traced:
                    luck = heroes_luck if self_play else a_luck
                    self.luck_trace += _TRACED_LUCK.pack(luck / len(games))
            if traced:
                self.trace.append((for_heroes if self_play else for_a) * 2 // len(games))
            self.score.add(for_a, 2 * len(games))
            self.heroes.add(for_heroes, 2 * len(games))
            if plan.balance:
                self._count_facts(games)
                self._count_endings(games)
            if plan.sprt:
                tested = self.adjusted_score if self.throws else self.score
                self.verdict = verdict(tested, plan.sprt)

    def _count_game(self, plan: Plan, pairing: Pairing, result: GameResult) -> int:
        """Adds the next game to the totals, and returns the points that `a` scored in it."""
        game, ending = self.games, result.ending
        points = 2 - result.points if game % plan.unit else result.points
        self.games += 1
        self.wins += points == 2
        self.draws += points == 1
        self.losses += points == 0
        self.decisions += result.decisions
        self.endings[ending] = self.endings.get(ending, 0) + 1
        if result.error:
            if len(self.forfeits) < MOST_FORFEITS_KEPT:
                loser = pairing.b if points else pairing.a
                self.forfeits.append(Forfeit(game, loser, result.error, result.traceback))
        elif ending != UNFINISHED:
            if result.rounds not in self.rounds:
                if result.rounds > max(self.rounds, default=-1):
                    self.examples["longest"] = game
                self.rounds[result.rounds] = 0
            self.rounds[result.rounds] += 1
            self.examples.setdefault(RESULTS[points], game)
            if plan.self_play(pairing) and result.points != 1:
                self.examples.setdefault(f"heroes_{RESULTS[result.points]}", game)
            if result.facts and result.facts.get(COMEBACKS.key, {}).get(ALL, (0, 0))[0]:
                self.examples.setdefault("comeback", game)
        return points

    def _count_facts(self, games: Sequence[GameResult]) -> None:
        """Adds the balance facts of one unit of games to the totals."""
        sums: dict[tuple[str, str], tuple[int, int]] = {}
        for result in games:
            for topic, labels in (result.facts or {}).items():
                for label, (hits, tries) in labels.items():
                    earlier = sums.get((topic, label), (0, 0))
                    sums[topic, label] = earlier[0] + hits, earlier[1] + tries
            for topic, label, round, reason in result.circumstances:
                timing = self.timings.setdefault(topic, {}).setdefault(label, Timing())
                if round:
                    timing.rounds[round] = timing.rounds.get(round, 0) + 1
                else:
                    timing.reasons[reason] = timing.reasons.get(reason, 0) + 1
        for (topic, label), (hits, tries) in sums.items():
            whole = sums[topic, ALL][1] if topics()[topic].parts else tries
            self.balance.setdefault(topic, {}).setdefault(label, Proportion()).add(hits, whole)

    def _count_endings(self, games: Sequence[GameResult]) -> None:
        """Adds the draws of one unit of games to the totals, and how and when each game ended."""
        self.drawn.add(2 * sum(result.points == 1 for result in games), 2 * len(games))
        for result in games:
            endings = self.last_rounds.setdefault(RESULTS[result.points], {})
            rounds = endings.setdefault(result.ending, Timing()).rounds
            rounds[result.rounds] = rounds.get(result.rounds, 0) + 1

    def rates(self, topic: str) -> dict[str, Proportion]:
        """A topic's rates by label: in the pack's order if it is `timed`, and else sorted."""
        if topics()[topic].timed:
            return self.balance[topic]
        rates = dict(sorted(self.balance[topic].items()))
        if not topics()[topic].parts:
            return rates
        whole = rates.pop(ALL)
        misses = {key: getattr(whole, key) for key in ("units", "tries", "tries_squared")}
        return {label: replace(rate, **misses) for label, rate in rates.items()}

    def timing(self, topic: str, label: str) -> Timing:
        """The rounds and reasons that were counted under a label. There may be none."""
        return self.timings.get(topic, {}).get(label) or Timing()

    @property
    def forfeited(self) -> int:
        """The number of games that ended in a forfeit."""
        return self.endings.get(FORFEIT, 0) if self.forfeits else 0


def _luck_of(games: Sequence[GameResult]) -> tuple[float, float]:
    """The total luck of `a`, and of the heroes, in a unit. In a second game `a` has the foes."""
    first = games[0].luck
    second = games[1].luck if len(games) > 1 else 0.0
    return first - second, first + second
