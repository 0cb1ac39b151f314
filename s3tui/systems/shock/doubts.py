"""The warnings of `pack check`: what loads and plays, but is ignored or can never happen."""

from collections.abc import Iterator

from s3tui.engine.doubts import ignored
from s3tui.engine.entries import Fault
from s3tui.systems.shock.fight.spec import Brawl


def doubts(table: object) -> Iterator[Fault]:
    """Yields a warning for a fight's `interlude` or `stymied` style that can have no effect."""
    if not isinstance(table, Brawl):
        return
    if not table.later:
        yield from ignored(table, ["interlude"], "with no `later` foes")
    cast = (*table.heroes, *table.opposition)
    styles = {"unarmed", *(weapon.style for one in cast for weapon in one.weapons)}
    for index, style in enumerate(table.stymied):
        if style not in styles:
            yield Fault(("stymied", index), f"nobody here has a `{style}` weapon; remove this")
