"""A scene's fixed data, and the look-ups that its rules share."""

from typing import Any

from s3tui.engine.entries import Side
from s3tui.systems.cast import Ensemble
from s3tui.systems.d10.spec import Script, Task
from s3tui.systems.d10.state import State, TaskProgress
from s3tui.systems.d10.training import training_of


class Setting(Ensemble[Script, State]):
    def __init__(self, scenario: Script) -> None:
        self.characters = (*scenario.heroes, *scenario.foes)
        heroes = len(scenario.heroes)
        self.teams: dict[Side, range] = {
            "heroes": range(heroes),
            "foes": range(heroes, len(self.characters)),
        }
        cast = [(self.characters[i].name, side) for side, team in self.teams.items() for i in team]
        super().__init__(scenario, cast)

    def start(self, carried: Any = None) -> State:
        """Returns the opening state, with each character's training as on their sheet."""
        return State(tuple(map(training_of, self.characters)))

    def tasks(self, state: State) -> dict[str, tuple[Task, TaskProgress]]:
        """The tasks of the act in play. There are none between acts."""
        tasks = self.scenario.acts[state.act].tasks
        return dict(zip(tasks, zip(tasks.values(), state.tasks, strict=False), strict=False))

    def chosen_task(self, state: State) -> tuple[str, Task]:
        """The key and the task that the actor chose to work at or help with."""
        assert state.intent is not None
        return state.intent.what, self.scenario.acts[state.act].tasks[state.intent.what]
