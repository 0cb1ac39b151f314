"""What Python programs are promised beyond the first release, listed in `promised.txt`.

A name is added there on purpose, and none is ever taken out. A public method of an exported
class is a promise too, so write what is only for us as a function.
"""

from pathlib import Path

import pytest

import s3tui
from s3tui.api.match import Report
from tests import surface
from tests.test_released import pinned


def promises():
    from s3tui.learning import fight_v1

    yield from surface.exports()
    yield from surface.attributes("s3tui.View", s3tui.View)
    for name in ("debug", "replay"):
        yield from surface.described(f"s3tui.match().{name}", getattr(Report, name))
    for name in s3tui.testing.__all__:
        yield from surface.described(f"s3tui.testing.{name}", getattr(s3tui.testing, name))
    for name in fight_v1.__all__:
        yield from surface.described(f"s3tui.learning.fight_v1.{name}", getattr(fight_v1, name))


def is_promise(line):
    """How views and odds are built is no promise, nor are the caches of a pack's tables."""
    internal = ("s3tui.View(", "s3tui.Odds(", "s3tui.Temperament.caches")
    return line.startswith("s3tui.") and not line.startswith(internal)


def test_what_is_exported_is_what_was_meant():
    pytest.importorskip("pettingzoo")
    promised = Path(__file__).with_name("promised.txt").read_text(encoding="utf-8").splitlines()
    assert set(filter(is_promise, promises())) - pinned("exports") == set(promised)
