"""The figures of a balance report that a designer should look at first."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from s3tui.arena.answers import Interval
from s3tui.arena.balance import topics_among
from s3tui.arena.statistics import Proportion
from s3tui.arena.tally import Tally, Timing
from s3tui.engine.facts import ALL, Bound, Topic
from s3tui.engine.text import ending_words, percent
from s3tui.engine.wrapping import shortened

HEROES = Topic(
    "heroes",
    summary="Heroes' score",
    bounds=(
        Bound("The heroes seldom win: they score {rate}", 0.3, advice="Weaken the foes."),
        Bound(
            "The heroes nearly always win: they score {rate}",
            most=0.85,
            advice="Strengthen the foes.",
        ),
    ),
    remedies=(
        ("ward fell", "Keep the ward out of the foes' reach and range, or make it tougher."),
        ("too late", "Allow more rounds, or weaken the foes."),
    ),
)
"""The heroes' score, which every run has. It is not among a pairing's `balance`."""
DRAWS = Topic(
    "draws",
    summary="Draws",
    bounds=(
        Bound(
            "{rate} of games are drawn",
            most=0.1,
            advice="The heroes' score counts each draw as half a win.",
        ),
    ),
)
"""The share of drawn games. It is not among a pairing's `balance` either."""
LONGEST_NAME = 60
"""The most cells that a name takes in a sentence. An event's text may be a paragraph."""
EXPLAINED = 2 / 3
"""The least share of the misses that a remark's reasons must account for."""


class Standout(Struct, frozen=True):
    """A rate in the balance report that lies outside its usual bounds."""

    topic: str
    label: str
    remark: str
    """A sentence without its full stop, which gives the rate and any known reason."""
    value: float | None
    ci95: Interval
    advice: str


def standouts(tally: Tally, in_rounds: bool) -> list[Standout]:
    """The rates of a pairing that are clearly outside their bounds, those with advice first.

    `in_rounds` says that its games are single encounters, whose last round is worth telling.
    """
    if not tally.balance:
        return []
    found = list(_odd_results(tally, in_rounds))
    for key, topic in topics_among(tally.balance).items():
        for label, rate in tally.rates(key).items():
            found += _beyond(topic, label, rate, tally.timing(key, label))
    return sorted(found, key=lambda standout: not standout.advice)


def usual_range(topic: Topic, label: str) -> Interval | None:
    """The range outside which a figure stands out, or None if it never does."""
    bounds = [bound for bound in topic.bounds if label.endswith(bound.ending)]
    if not bounds:
        return None
    return max(bound.least for bound in bounds), min(bound.most for bound in bounds)


def _odd_results(tally: Tally, in_rounds: bool) -> Iterator[Standout]:
    """Yields the standouts of the heroes' score and of the draws, each with its usual ending."""
    lopsided = "loss" if (tally.heroes.value or 0) < 0.5 else "win"
    for topic, rate, result in ((HEROES, tally.heroes, lopsided), (DRAWS, tally.drawn, "draw")):
        for standout in _beyond(topic, ALL, rate, Timing()):
            yield _with_ending(standout, topic, tally.last_rounds.get(result, {}), in_rounds)


def _with_ending(
    standout: Standout, topic: Topic, endings: dict[str, Timing], in_rounds: bool
) -> Standout:
    """The standout with the commonest of the endings behind it, and any advice for that ending."""
    if not endings:
        return standout
    ending = max(sorted(endings), key=lambda name: endings[name].games)
    timing, words = endings[ending], shortened(ending_words(ending), LONGEST_NAME)
    is_most = 2 * timing.games > sum(each.games for each in endings.values())
    how_often = "mostly " if is_most else "most often "
    remark = f'{standout.remark}, {how_often if len(endings) > 1 else ""}by the ending "{words}"'
    if in_rounds and timing.usual_round:
        remark += f", {'in' if len(timing.rounds) == 1 else 'around'} round {timing.usual_round}"
    advice = dict(topic.remedies).get(words, standout.advice) if is_most else standout.advice
    return replace(standout, remark=remark, advice=advice)


def _beyond(topic: Topic, label: str, rate: Proportion, timing: Timing) -> Iterator[Standout]:
    """Yields a standout for each bound that the rate's whole interval lies outside."""
    low, high = rate.ci95
    for bound in topic.bounds:
        if label.endswith(bound.ending) and (high < bound.least or low > bound.most):
            name = shortened(owned(label.removesuffix(bound.ending), "The"), LONGEST_NAME)
            wording = bound.never if bound.never and not rate.hits else bound.remark
            remark = wording.format(name=name, rate=_rate_text(rate.value or 0))
            misses = (rate.tries - rate.hits) // 2
            reasons, advice = _main_reasons(timing, misses), bound.advice
            if reasons:
                mostly = "" if sum(reasons.values()) == misses else "mostly "
                remark += f", {mostly}because {' or '.join(reasons)}"
                fixes = [fix for end, fix in topic.remedies for r in reasons if r.endswith(end)]
                advice = " ".join(dict.fromkeys(fixes)) or advice
            yield Standout(topic.key, label, remark, rate.value, rate.ci95, advice)


def _rate_text(rate: float) -> str:
    """A rate as it reads after "only": "7%", or "0.2%" in place of "<1%"."""
    return f"{100 * rate:.1g}%" if rate <= 0.005 else percent(rate)


def owned(name: str, article: str = "the") -> str:
    """Turns a label such as "Heroes: Sword" into "the heroes' Sword"."""
    return re.sub("^(Heroes|Foes): ", lambda side: f"{article} {side[1].lower()}' ", name)


def _main_reasons(timing: Timing, misses: int) -> dict[str, int]:
    """The one or two commonest reasons with their games, if they explain most of the misses."""
    for most in (1, 2):
        reasons = dict(Counter(timing.reasons).most_common(most))
        if sum(reasons.values()) >= EXPLAINED * misses:
            return reasons
    return {}
