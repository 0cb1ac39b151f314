"""The figures of a balance report that a designer should look at first."""

from collections.abc import Iterator

from msgspec import Struct

from s3tui.arena.balance import topics
from s3tui.arena.statistics import Proportion
from s3tui.arena.tally import Tally
from s3tui.engine.facts import ALL, Bound

_LOPSIDED = (Bound("The heroes seldom win", 0.3), Bound("The heroes nearly always win", most=0.85))


class Standout(Struct, frozen=True):
    """A rate in the balance report that lies outside its usual bounds."""

    topic: str
    label: str
    remark: str
    value: float | None
    ci95: tuple[float, float]


def standouts(tally: Tally) -> list[Standout]:
    """The rates in a pairing's balance report that are clearly outside their bounds."""
    found = list(_beyond("heroes", ALL, tally.heroes, _LOPSIDED)) if tally.balance else []
    for key, topic in topics().items():
        if key not in tally.balance:
            continue
        for label, rate in tally.rates(key).items():
            found += _beyond(key, label, rate, topic.bounds)
    return found


def _beyond(
    topic: str, label: str, rate: Proportion, bounds: tuple[Bound, ...]
) -> Iterator[Standout]:
    """Yields a standout for each bound that the rate's whole interval lies outside."""
    low, high = rate.ci95
    for bound in bounds:
        if label.endswith(bound.ending) and (high < bound.least or low > bound.most):
            name = label.removesuffix(bound.ending)
            yield Standout(topic, label, bound.remark.format(name), rate.value, rate.ci95)
