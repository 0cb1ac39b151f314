"""The warnings of `pack check`: what loads and plays, but is ignored or can never happen."""

from collections.abc import Iterator

from s3tui.engine.doubts import ignored
from s3tui.engine.entries import Fault
from s3tui.systems.d10.spec import Act, Approach, Script, Task


def doubts(table: object) -> Iterator[Fault]:
    """Yields a warning for each setting in a pack's d10 table that can have no effect."""
    match table:
        case Approach(against=None):
            yield from ignored(table, ["contest"], "in an approach with no `against`")
        case Task(approaches=()):
            yield from ignored(table, ["dc", "extended", "once"], "in a task with no `approaches`")
        case Task() if all(approach.against for approach in table.approaches):
            yield from ignored(table, ["dc"], "when every approach is opposed")
        case Act():
            yield from _idle_easing(table)
        case Script() if len(table.acts) == 1:
            yield from ignored(table, ["feats"], "in a scene of one act")


def _idle_easing(act: Act) -> Iterator[Fault]:
    """Yields a warning for each `eases` entry whose task is never rolled afterwards."""
    for key, task in act.tasks.items():
        done = _done_with(act, key)
        for name in task.eases:
            if name in done or not act.tasks[name].approaches:
                cause = f"`{name}` is never rolled after this task is done"
                yield Fault(("tasks", key, "eases", name), f"{cause}; ease a later task")


def _done_with(act: Act, key: str) -> list[str]:
    """A task, and all that must be done before it."""
    done = [key]
    for name in done:
        done += [earlier for earlier in act.tasks[name].after if earlier not in done]
    return done
