"""What the heroes are fighting for, as a pack describes it."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Literal

from s3tui.engine.entries import Fault, Rounds, Side, Spec
from s3tui.systems.s3.fighters import Role

PackPath = tuple[str | int, ...]


class Objective(Spec, frozen=True, kw_only=True):
    """How the heroes can win, besides being the last ones standing."""

    shorthand: ClassVar[str] = "kind"

    kind: Literal["defeat", "hold_out", "escape", "protect", "capture", "reach"] = "defeat"
    """`hold_out` needs `rounds`, `escape` an exit, `protect` a ward, and `capture` a wanted foe."""
    rounds: Rounds | None = None
    """`hold_out` and `protect` are won after this many rounds. For the rest it is a deadline."""
    zone: str = ""
    """For `reach`: where a hero must stand as a turn ends."""
    everyone: bool = False
    """For `reach`: every hero still standing must be there."""

    def faults(self) -> Iterator[Fault]:
        """Yields a fault if `reach` lacks a `zone`, or another kind of objective has one."""
        if bool(self.zone) != (self.kind == "reach"):
            yield Fault((), '`kind = "reach"` and `zone` go together')


def objective_faults(
    objective: Objective,
    later: Iterable[tuple[PackPath, Objective]],
    roles: Iterable[tuple[PackPath, Role, Side]],
    has_exit: bool,
) -> Iterator[Fault]:
    """Yields what the objective, or a `later` one, needs and lacks, and roles that do not suit it.

    `has_exit` says whether the heroes have an exit, or can come to have one.
    """
    kind, cast = objective.kind, list(roles)
    wards = any(role.ward for path, role, _ in cast if path[0] == "heroes")
    wanted = any(role.wanted for path, role, _ in cast if path[0] == "foes")
    needs = {
        "hold_out": (objective.rounds, "`rounds`"),
        "escape": (has_exit, "a zone with an `exit` for the heroes"),
        "protect": (wards, "a hero with `ward = true`"),
        "capture": (wanted, "a foe with `wanted = true`"),
    }
    if kind in needs and not needs[kind][0]:
        yield Fault(("objective",), f"`{kind}` needs {needs[kind][1]}")
    for path, other in later:
        if other.kind == "escape" and not has_exit:
            yield Fault(path, f"`escape` needs {needs['escape'][1]}")
    for path, role, side in cast:
        if role.ward and (kind, side) != ("protect", "heroes"):
            yield Fault((*path, "ward"), "only a hero in a `protect` objective can be a ward")
        if role.wanted and (kind, side) != ("capture", "foes"):
            yield Fault((*path, "wanted"), "only a foe in a `capture` objective can be wanted")
