"""The fixed data of a chase, and the questions that its rules ask of it."""

from collections.abc import Sequence

from s3tui.engine.activity import Activity
from s3tui.engine.entries import Side
from s3tui.systems.s3.chase.spec import Pursuit, Stretch, Way
from s3tui.systems.s3.chase.state import ChaseState
from s3tui.systems.s3.declaration import (
    Declaration,
    skills_thrown,
    usable_tricks,
)
from s3tui.systems.s3.fighters import muster
from s3tui.systems.s3.gear import Mount, Trick


class ChaseCourse(Activity[Pursuit, ChaseState]):
    def __init__(self, scenario: Pursuit) -> None:
        super().__init__(scenario)
        self.rules = scenario.rules
        self.sheets = muster((role, side) for _, role, side in scenario.roles())
        found = [at.mount for at in scenario.route] + [sheet.role.mount for sheet in self.sheets]
        self.mounts = {mount.id: mount for mount in found if mount}

    @property
    def cast(self) -> Sequence[tuple[str, Side]]:
        """The name and side of each runner."""
        return [(sheet.name, sheet.side) for sheet in self.sheets]

    def stretch(self, round_number: int) -> Stretch:
        """The stretch that is run in a round. The last one repeats."""
        route = self.scenario.route
        return route[min(max(round_number, 1), len(route)) - 1]

    def way(self, round_number: int, way_id: str) -> Way | None:
        """Returns the way with this ID on a round's stretch, or None if there is none."""
        return next((way for way in self.stretch(round_number).ways if way.id == way_id), None)

    def taken(self, state: ChaseState) -> tuple[Way | None, Way | None]:
        """The quarry's way this round, and the pursuer's."""
        return self.way(state.round, state.ways[0]), self.way(state.round, state.ways[1])

    def finishes(self, round_number: int) -> bool:
        """Whether the chase ends at its `finish` after this round."""
        return self.scenario.finish is not None and round_number >= len(self.scenario.route)

    def mount(self, state: ChaseState, who: int) -> Mount | None:
        """Returns the mount that runner `who` has now, or None."""
        return self.mounts.get(state.mounts[who])

    def tricks(self, state: ChaseState, who: int) -> tuple[Trick, ...]:
        """Returns a runner's movement tricks, with those of the stretch and the mount."""
        mount = self.mount(state, who)
        at_hand = self.stretch(state.round).tricks + (mount.tricks if mount else ())
        return usable_tricks(self.sheets[who], at_hand, "movement")

    def runners(self, state: ChaseState, side: Side) -> list[int]:
        """A side's fighters who are standing, or its first fighter if none is."""
        members = [who for who, sheet in enumerate(self.sheets) if sheet.side == side]
        return [who for who in members if not state.bodies[who].down] or members[:1]

    def largest_pool(self, state: ChaseState, declared: Declaration) -> int:
        """Returns the runner's largest pool among the declared skill and tricks."""
        skills = skills_thrown(declared, self.tricks(state, declared.who))
        return max(map(self.sheets[declared.who].pool, skills))
