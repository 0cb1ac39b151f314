"""What a run says as a whole: the first policy's score, and what each swept value changes."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from s3tui.arena.plan import Pairing, Plan
from s3tui.arena.run import ArenaRun
from s3tui.arena.statistics import Paired, combined, paired_difference
from s3tui.arena.tally import Tally

Interval = tuple[float, float]
SweptValues = tuple[tuple[str, str], ...]
Played = list[tuple[Pairing, Tally]]


class Adjusted(Struct, frozen=True):
    """A score with the luck of the throws taken out."""

    score: float | None
    ci95: Interval
    throws: int
    """The number of throws whose luck was estimated. With none, the score is as played."""


class Overall(Struct, frozen=True, kw_only=True):
    """The first policy's score in all of its games under one combination of settings."""

    settings: dict[str, str]
    self_play: bool
    """Whether the policy met only itself, in which case the score is the heroes'."""
    games: int
    forfeits: int
    score: float
    ci95: Interval
    adjusted: Adjusted | None


class Difference(Struct, frozen=True, kw_only=True):
    """How far a pairing's score is from its score under the first values, on the same seeds."""

    settings: dict[str, str]
    baseline: dict[str, str]
    a: str
    b: str
    self_play: bool
    games: int
    difference: float
    ci95: Interval
    verdict: Literal["higher", "lower", "unclear"]


def adjusted(plan: Plan, tallies: Sequence[Tally], for_heroes: bool) -> Adjusted | None:
    """The first policy's or the heroes' score less its luck, or None if the plan keeps luck in."""
    if not plan.adjust_luck:
        return None
    if not any(tally.games for tally in tallies):
        return Adjusted(None, (0.0, 1.0), 0)
    throws = sum(tally.throws for tally in tallies)
    score, ci95 = combined([tally.headline(for_heroes, throws > 0) for tally in tallies])
    return Adjusted(score, ci95, throws)


def best_estimate(found: Overall) -> tuple[float, Interval]:
    """An overall score and its interval, less luck if the run adjusted for it."""
    if found.adjusted and found.adjusted.score is not None:
        return found.adjusted.score, found.adjusted.ci95
    return found.score, found.ci95


def by_settings(run: ArenaRun) -> dict[SweptValues, Played]:
    """The pairings that have begun, with their tallies, grouped by their settings."""
    groups: dict[SweptValues, Played] = {}
    for pairing, tally in zip(run.plan.pairings(), run.tallies, strict=True):
        if tally.games:
            settings = tuple(run.plan.setups[pairing.setup].settings.items())
            groups.setdefault(settings, []).append((pairing, tally))
    return groups


def overall(run: ArenaRun) -> list[Overall]:
    """The first policy's score over all of its games, for each combination of settings."""
    found = []
    for settings, played in by_settings(run).items():
        if own := [(pairing, tally) for pairing, tally in played if pairing.a == 0]:
            self_play = all(run.plan.self_play(pairing) for pairing, _ in own)
            score, ci95 = combined([tally.headline(self_play) for _, tally in own])
            found.append(
                Overall(
                    settings=dict(settings),
                    self_play=self_play,
                    games=sum(tally.games for _, tally in own),
                    forfeits=sum(tally.forfeited for _, tally in own),
                    score=score,
                    ci95=ci95,
                    adjusted=adjusted(run.plan, [tally for _, tally in own], self_play),
                )
            )
    return found


def differences(run: ArenaRun) -> list[Difference]:
    """The change in each pairing's score between the first settings and each later one.

    The scores are adjusted for luck if the plan asks for that.
    """
    less_luck = any(tally.throws for tally in run.tallies)
    plan, groups = run.plan, by_settings(run)
    baseline = plan.setups[0].settings
    before = {_pairing_key(plan, p): tally for p, tally in groups.pop(tuple(baseline.items()), [])}
    found = []
    for settings, played in groups.items():
        pairs: dict[tuple[int, int, bool], list[Paired]] = {}
        for pairing, tally in played:
            self_play, first = plan.self_play(pairing), before.get(_pairing_key(plan, pairing))
            if first and first.trace and tally.trace:
                part = _paired(first, tally, self_play, less_luck)
                pairs.setdefault((pairing.a, pairing.b, self_play), []).append(part)
        for (a, b, self_play), parts in pairs.items():
            value, (low, high) = paired_difference(parts, less_luck)
            verdict: Literal["higher", "lower", "unclear"] = "unclear"
            if low > 0:
                verdict = "higher"
            elif high < 0:
                verdict = "lower"
            found.append(
                Difference(
                    settings=dict(settings),
                    baseline=baseline,
                    a=plan.entrants[a].name,
                    b=plan.entrants[b].name,
                    self_play=self_play,
                    games=sum(min(plan.games, plan.unit * part.units) for part in parts),
                    difference=value,
                    ci95=(low, high),
                    verdict=verdict,
                )
            )
    return found


def _pairing_key(plan: Plan, pairing: Pairing) -> tuple[str, str, int, int]:
    """What identifies a pairing apart from its settings: pack, scenario and entrants."""
    setup = plan.setups[pairing.setup]
    return setup.pack, setup.id, pairing.a, pairing.b


def _paired(first: Tally, then: Tally, self_play: bool, less_luck: bool) -> Paired:
    """The change in score from the tally `first` to `then`, compared seed by seed.

    With `self_play`, the score is the heroes'.
    """
    traces = zip(first.traced_scores(), then.traced_scores(), strict=False)
    gaps = [new - old for old, new in traces]
    if first.games != then.games:  # one stopped early, so only the seeds that both saw count
        return Paired(len(gaps), sum(gaps) / len(gaps), gaps)
    old, new = first.headline(self_play, less_luck), then.headline(self_play, less_luck)
    return Paired(new.units, (new.hits - old.hits) / new.tries, gaps)
