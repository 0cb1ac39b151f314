"""What changes in a chase."""

from msgspec import Struct
from msgspec.structs import replace

from s3tui.systems.cast import altered
from s3tui.systems.water_margin.effort import Effort
from s3tui.systems.water_margin.vitals import Vitals


class LegPlan(Struct, frozen=True, omit_defaults=True):
    """One runner's choices for the leg."""

    pace: int = 0
    effort: Effort = Effort()
    shouted: bool = False
    spent: int = 0
    """The energy tied up in the shout."""
    faltered: bool = False
    """The run fails: its shout did, or no pace here is within their abilities."""


class State(Struct, frozen=True):
    vitals: tuple[Vitals, ...]
    separation: int
    leg: int = 0
    route: int = 0
    actor: int = 0
    plans: tuple[LegPlan, ...] = (LegPlan(), LegPlan())
    shouting: bool = False


def with_plan(state: State, **changes: object) -> State:
    """The state with these fields of the acting runner's plan changed."""
    return replace(state, plans=altered(state.plans, state.actor, **changes))


Transition = tuple[str, State]
