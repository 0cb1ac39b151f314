"""Warnings about the parts of a chase that are ignored or can never be reached."""

from collections.abc import Iterator

from s3tui.engine.doubts import ignored, under
from s3tui.engine.entries import Fault
from s3tui.systems.s3.chase.spec import Pursuit, Stretch
from s3tui.systems.s3.doubts.options import FIGHT_RULES, unusable_tricks

_FIGHT_KEYS = ("zone", "place", "ward", "wanted", "mercy", "hidden", "wounded", "traits")


def stretch_doubts(stretch: Stretch) -> Iterator[Fault]:
    """Yields warnings about unusable tricks, and a `mount_for` without a `mount`."""
    yield from unusable_tricks(stretch.tricks, "movement")
    if not stretch.mount:
        yield from ignored(stretch, ["mount_for"], "on a stretch with no `mount`")


def chase_doubts(chase: Pursuit) -> Iterator[Fault]:
    """Yields warnings about fight-only keys, unusable mounts and stretches never reached."""
    yield from under(("rules",), ignored(chase.rules, FIGHT_RULES, "in a chase"))
    for path, role, _ in chase.roles():
        yield from under(path, ignored(role, _FIGHT_KEYS, "in a chase"))
        if role.mount and not any(stretch.suits(role.mount) for stretch in chase.route):
            fix = f"add `{role.mount.skill}` to the `skills` of one"
            yield Fault((*path, "mount"), f"no stretch allows `{role.mount.id}`; {fix}")
    limit = chase.rules.round_limit
    if len(chase.route) > limit and not chase.finish:
        fix = "raise `rules.round_limit`, or shorten the route"
        yield Fault(("route", limit), f"the chase is over before this stretch; {fix}")
