"""The warnings of `pack check`: what loads and plays, but is ignored or can never happen."""

from collections.abc import Iterator

from s3tui.engine.doubts import ignored
from s3tui.engine.entries import Fault
from s3tui.systems.steamfunk.spec import Scene


def doubts(table: object) -> Iterator[Fault]:
    """Yields warnings for an `interlude`, or a ploy nobody can try, if no foes come `later`."""
    # Between two conflicts the heroes can learn any skill, so any ploy may come into use.
    if not isinstance(table, Scene) or table.later:
        return
    yield from ignored(table, ["interlude"], "with no `later` foes")
    for index, ploy in enumerate(table.ploys):
        if not any(role.character.rank(ploy.skill) for role in (*table.heroes, *table.foes)):
            fix = f"give somebody a rank in `{ploy.skill}`"
            yield Fault(("ploys", index), f"nobody here can try `{ploy.id}`; {fix}")
