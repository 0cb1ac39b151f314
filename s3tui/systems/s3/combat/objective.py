"""What the heroes are fighting for, as a pack describes it."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Literal

from s3tui.engine.entries import Fault, Rounds, Side, Spec
from s3tui.systems.s3.fighters import Role
from s3tui.systems.s3.mentions import ZoneId

PackPath = tuple[str | int, ...]
WARDING = ("protect", "escort")
"""The kinds of objective that are about a ward."""


class Objective(Spec, frozen=True, kw_only=True):
    """How the heroes can win, besides being the last ones standing."""

    shorthand: ClassVar[str] = "kind"

    kind: Literal["defeat", "hold_out", "escape", "protect", "capture", "reach", "escort"] = (
        "defeat"
    )
    """`hold_out` needs `rounds`, `escape` an exit, `capture` a wanted foe, and `protect` and
    `escort` a ward."""
    rounds: Rounds | None = None
    """`hold_out` and `protect` are won after this many rounds. For the rest it is a deadline."""
    zone: ZoneId = ""
    """Where a hero must stand as a turn ends for `reach`, and where the ward must for `escort`."""
    everyone: bool = False
    """For `reach`: every hero still standing must be there."""

    def faults(self) -> Iterator[Fault]:
        """Yields a fault if `reach` or `escort` lacks a `zone`, or another kind has one."""
        if self.kind == "escort":
            if not self.zone:
                yield Fault((), "`escort` needs the `zone` that the ward must be brought to")
        elif bool(self.zone) != (self.kind == "reach"):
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
    cast, objectives = list(roles), [(("objective",), objective), *later]
    wards = any(role.ward for path, role, _ in cast if path[0] == "heroes")
    wanted = any(role.wanted for path, role, _ in cast if path[0] == "foes")
    riding = any(role.mount for _, role, _ in cast)
    needs = {
        "escape": (has_exit, "a zone with an `exit` for the heroes"),
        "protect": (wards, "a hero with `ward = true`"),
        "escort": (wards, "a hero with `ward = true`"),
    }
    if objective.kind == "hold_out" and not objective.rounds:
        yield Fault(("objective",), "`hold_out` needs `rounds`")
    if objective.kind == "capture" and not wanted:
        yield Fault(("objective",), "`capture` needs a foe with `wanted = true`")
    for path, each in objectives:
        if each.kind in needs and not needs[each.kind][0]:
            yield Fault(path, f"`{each.kind}` needs {needs[each.kind][1]}")
        if each.kind == "escort" and riding:
            yield Fault(path, "`escort` needs a fight on foot; use `protect` on the road")
    warded = any(each.kind in WARDING for _, each in objectives)
    for path, role, side in cast:
        if role.ward and not (warded and side == "heroes"):
            message = "only a hero in a `protect` or `escort` objective can be a ward"
            yield Fault((*path, "ward"), message)
        if role.wanted and (objective.kind, side) != ("capture", "foes"):
            yield Fault((*path, "wanted"), "only a foe in a `capture` objective can be wanted")
        if role.fighter.thing and not (role.ward or path[0] == "bystanders"):
            yield Fault(path, f"`{role.fighter.id}` is a thing; make it a ward or a bystander")
