"""A chase's fixed data, and the look-ups that its rules share."""

from typing import Any

from s3tui.engine.stages import Outcome
from s3tui.systems.cast import Ensemble
from s3tui.systems.water_margin.chase.spec import Course
from s3tui.systems.water_margin.chase.state import State
from s3tui.systems.water_margin.vitals import CharacterState


class Setting(Ensemble[Course, State]):
    def __init__(self, scenario: Course) -> None:
        hero, foe = scenario.hero.character, scenario.foe.character
        super().__init__(scenario, ((hero.name, "heroes"), (foe.name, "foes")))
        self.runners = (scenario.hero, scenario.foe)
        self.quarry = int(scenario.quarry == "foes")

    def start(self, carried: Any = None) -> State:
        """Returns the chase's opening state: both runners fresh, at the starting separation."""
        vitals = tuple(CharacterState.fresh(runner.character).vitals for runner in self.runners)
        return State(vitals, self.scenario.separation)

    def person(self, state: State, actor: int) -> CharacterState:
        """Returns a runner's character sheet together with their current vitals."""
        return CharacterState(self.runners[actor].character, state.vitals[actor])

    def outcome(self, state: State) -> Outcome:
        """Returns the chase's result. The quarry has escaped if any separation remains."""
        escaped = state.separation > 0
        score = float(escaped == (self.quarry == 0))
        return Outcome(score, "escaped" if escaped else "caught", state.leg + 1)
