"""A race as a policy is shown it."""

from msgspec.structs import replace

from s3tui.engine.view import Fighter, Objective, View
from s3tui.systems.shock.race.pushes import Pushes
from s3tui.systems.shock.race.state import RaceState
from s3tui.systems.shock.view import fighter_view


def race_view(race: Pushes, state: RaceState, actor: int) -> View:
    """Returns the race as a policy sees it: the runners, and the heroes' lead in metres."""
    ours, theirs = (max(state.runners[who].at for who in side) for side in (race.heroes, race.foes))
    return View(
        system=race.scenario.system,
        kind=race.scenario.kind,
        actor=actor,
        fighters=tuple(_runner(race, state, who) for who in range(len(state.runners))),
        round=state.round,
        objective=Objective(kind="reach"),
        lead=ours - theirs,
    )


def _runner(race: Pushes, state: RaceState, who: int) -> Fighter:
    """Returns a runner as a policy sees them. A rider has the condition of the mount."""
    runner, mount = state.runners[who], race.sheets[who].mount
    return replace(
        fighter_view(race, who, runner.engine), mount=mount.id if mount and runner.mount else ""
    )
