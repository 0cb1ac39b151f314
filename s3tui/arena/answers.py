"""What a run says as a whole: the first policy's score, and what each swept value changes."""

from typing import Literal

from msgspec import Struct

from s3tui.arena.plan import Pairing, Plan
from s3tui.arena.run import Run
from s3tui.arena.statistics import Paired, combined, paired_difference
from s3tui.arena.tally import Tally

Interval = tuple[float, float]
Settings = tuple[tuple[str, str], ...]
Played = list[tuple[Pairing, Tally]]


class Overall(Struct, frozen=True, kw_only=True):
    """The first policy's score in all of its games under one combination of settings."""

    settings: dict[str, str]
    self_play: bool
    """It met only itself, so the score is the heroes'."""
    games: int
    forfeits: int
    score: float
    ci95: Interval


class Difference(Struct, frozen=True, kw_only=True):
    """How far a pairing's score moves from that under the first values, on the same seeds."""

    settings: dict[str, str]
    baseline: dict[str, str]
    a: str
    b: str
    self_play: bool
    games: int
    difference: float
    ci95: Interval
    verdict: Literal["higher", "lower", "unclear"]


def by_settings(run: Run) -> dict[Settings, Played]:
    """The pairings that have begun."""
    groups: dict[Settings, Played] = {}
    for pairing, tally in zip(run.plan.pairings(), run.tallies, strict=True):
        if tally.games:
            settings = tuple(run.plan.setups[pairing.setup].settings.items())
            groups.setdefault(settings, []).append((pairing, tally))
    return groups


def overall(run: Run) -> list[Overall]:
    found = []
    for settings, played in by_settings(run).items():
        if own := [(pairing, tally) for pairing, tally in played if pairing.a == 0]:
            alone = all(run.plan.self_play(pairing) for pairing, _ in own)
            score, ci95 = combined([tally.headline(alone) for _, tally in own])
            found.append(
                Overall(
                    settings=dict(settings),
                    self_play=alone,
                    games=sum(tally.games for _, tally in own),
                    forfeits=sum(tally.forfeited for _, tally in own),
                    score=score,
                    ci95=ci95,
                )
            )
    return found


def differences(run: Run) -> list[Difference]:
    plan, groups = run.plan, by_settings(run)
    baseline = plan.setups[0].settings
    before = {_place(plan, p): tally for p, tally in groups.pop(tuple(baseline.items()), [])}
    found = []
    for settings, played in groups.items():
        pairs: dict[tuple[int, int, bool], list[Paired]] = {}
        for pairing, tally in played:
            alone, first = plan.self_play(pairing), before.get(_place(plan, pairing))
            if first and first.trace and tally.trace:
                part = _paired(first, tally, alone)
                pairs.setdefault((pairing.a, pairing.b, alone), []).append(part)
        for (a, b, alone), parts in pairs.items():
            value, (low, high) = paired_difference(parts)
            found.append(
                Difference(
                    settings=dict(settings),
                    baseline=baseline,
                    a=plan.entrants[a].name,
                    b=plan.entrants[b].name,
                    self_play=alone,
                    games=sum(min(plan.games, plan.unit * part.units) for part in parts),
                    difference=value,
                    ci95=(low, high),
                    verdict="higher" if low > 0 else "lower" if high < 0 else "unclear",
                )
            )
    return found


def _place(plan: Plan, pairing: Pairing) -> tuple[str, str, int, int]:
    setup = plan.setups[pairing.setup]
    return setup.pack, setup.id, pairing.a, pairing.b


def _paired(first: Tally, then: Tally, alone: bool) -> Paired:
    gaps = [(new - old) / 4 for old, new in zip(first.trace, then.trace, strict=False)]
    if first.games != then.games:  # one stopped early, so only the seeds that both saw count
        return Paired(len(gaps), sum(gaps) / len(gaps), gaps)
    old, new = first.headline(alone), then.headline(alone)
    return Paired(new.units, (new.hits - old.hits) / new.tries, gaps)
