"""A scene of d10 skills: its machine, and the rules joined to their telling."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from s3tui.engine.activity import Activity
from s3tui.engine.display import Beat, Board, Stake
from s3tui.engine.entries import Side
from s3tui.engine.events import Event
from s3tui.engine.machine import Flow
from s3tui.engine.stages import Ask, Auto, Choice, End, Option, Outcome, Stage, Toss
from s3tui.systems.d10 import showing, spending, telling, work
from s3tui.systems.d10.script import Script, Task
from s3tui.systems.d10.state import Progress, State
from s3tui.systems.d10.training import training_of


def _outcome(scene: "Scene", state: State) -> Outcome:
    won = state.ending == "success"
    # The ending names its act, so that the epilogue and the arena can tell defeats apart.
    ending = state.ending if won else f"{state.ending}_{state.act + 1}"
    return Outcome(float(won), ending, state.rounds)


class Scene(Activity[Script, State]):
    flow = Flow(
        "d10",
        {
            "opening": {"begin": "task"},
            "task": {"consider": "approach", "pass": "turn_over"},
            "approach": {"roll": "rolling", "help": "helping"},
            "rolling": {"pass": "turn_over"},
            "helping": {"pass": "turn_over"},
            "turn_over": {"next": "task", "won": "reward", "finish": "over"},
            "reward": {"spend": "spending"},
            "spending": {"spend": "spending", "ready": "opening"},
            "over": {},
        },
    )
    stages: ClassVar[Mapping[str, Stage]] = {
        "opening": Auto(work.open_act),
        "task": Choice(work.offer_tasks, work.take_task),
        "approach": Choice(work.offer_approaches, work.take_approach),
        "rolling": Toss(work.declare_roll, work.resolve_roll),
        "helping": Toss(work.declare_help, work.resolve_help),
        "turn_over": Auto(work.end_turn),
        "reward": Auto(spending.reward),
        "spending": Choice(spending.offer_purchases, spending.take_purchase),
        "over": End(_outcome),
    }
    scenario_type = Script
    state_type = State

    def __init__(self, scenario: Script) -> None:
        super().__init__(scenario)
        self.characters = (*scenario.heroes, *scenario.foes)
        heroes = len(scenario.heroes)
        self.crews: dict[Side, range] = {
            "heroes": range(heroes),
            "foes": range(heroes, len(self.characters)),
        }
        self._cast = [
            (self.characters[one].name, side) for side, crew in self.crews.items() for one in crew
        ]

    def start(self, carried: Any = None) -> State:
        return State(tuple(map(training_of, self.characters)))

    @property
    def cast(self) -> Sequence[tuple[str, Side]]:
        return self._cast

    def tasks(self, state: State) -> dict[str, tuple[Task, Progress]]:
        """The tasks of the act in play. There are none between acts."""
        tasks = self.scenario.acts[state.act].tasks
        return dict(zip(tasks, zip(tasks.values(), state.tasks, strict=False), strict=False))

    def intended(self, state: State) -> tuple[str, Task]:
        assert state.intent is not None
        return state.intent.what, self.scenario.acts[state.act].tasks[state.intent.what]

    def prompt(self, state: State, ask: Ask) -> str:
        return showing.prompt(self, state, ask)

    def label(self, state: State, ask: Ask, option: Option) -> str:
        return showing.label(self, state, option)

    def unavailable(self, state: State, ask: Ask) -> Sequence[str]:
        return showing.unavailable(self, state) if ask.kind == "task" else ()

    def board(self, state: State) -> Board:
        return showing.board(self, state)

    def tell(self, events: Sequence[Event]) -> list[Beat]:
        return list(telling.tell(self, events))

    def stakes(self, events: Sequence[Event], side: Side) -> Iterable[Stake]:
        return telling.stakes(self, events, side)

    def epilogue(self, outcome: Outcome) -> str:
        if outcome.score:
            return self.scenario.victory or telling.ENDINGS["success"]
        ending, _, act = outcome.ending.rpartition("_")
        return f"{telling.ENDINGS[ending]} {self.scenario.acts[int(act) - 1].defeat}".strip()
