"""A scene: its machine, and the rules joined to their telling."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from msgspec.structs import replace

from s3tui.engine.activity import Activity
from s3tui.engine.display import Beat, Board, Stake
from s3tui.engine.entries import Side
from s3tui.engine.events import Event
from s3tui.engine.machine import Flow
from s3tui.engine.stages import Ask, Auto, Choice, End, Option, Outcome, Stage, Toss
from s3tui.systems.water_margin.characters import Character
from s3tui.systems.water_margin.scene import (
    attempts,
    contests,
    disease,
    fatigue,
    growth,
    hazards,
    poison,
    road,
    showing,
    telling,
)
from s3tui.systems.water_margin.scene.deeds import Attempt, Contest
from s3tui.systems.water_margin.scene.rolls import Test
from s3tui.systems.water_margin.scene.state import State
from s3tui.systems.water_margin.scene.tale import Tale, Way
from s3tui.systems.water_margin.vitals import Person

D = TypeVar("D")
MOST_ROUNDS = 300
"""Ways taken and rolls tried. It ends a scene that goes round without spending any time."""

_TESTS = {
    name: test
    for rules in (attempts, hazards, contests, fatigue, poison, disease, growth)
    for name, test in rules.TESTS.items()
}
_DAWN = {"treat": "treatment", "suffer": "disease"}
_PHASES = {
    "arrival": {"choose": "ways", "finish": "over"},
    "ways": {"onward": "onward", "finish": "over"},
    "onward": _DAWN
    | {
        "onward": "onward",
        "arrive": "arrival",
        "finish": "over",
        "poison": "poison",
        "attempt": "attempt",
        "plan": "strategy",
        "oppose": "opposed",
        "rally": "rally",
        "tire": "tiring",
        "recover": "recovery",
        "claim": "claim",
        "fall": "fall",
        "hurt": "harm",
        "browse": "subjects",
        "endure": "regime",
        "learn": "lesson",
    },
    "strategy": {"oppose": "opposed", "rally": "rally"},
    "tiring": {"onward": "onward"},
    "harm": {"struggle": "surface", "onward": "onward"},
    "mending": {"mend": "mending", "linger": "lingering", "onward": "onward"},
    "lingering": _DAWN | {"onward": "onward"},
    "subjects": {"study": "study", "onward": "onward"},
    **{key: exits for name, test in _TESTS.items() for key, exits in test.phases(name).items()},
    "over": {},
}


class Scene(Activity[Tale, State]):
    flow = Flow("water-margin-scene", _PHASES)
    stages: ClassVar[Mapping[str, Stage]] = {
        "arrival": Auto(road.arrive),
        "ways": Choice(road.offer_ways, road.take_way),
        "onward": Auto(road.onward),
        "strategy": Choice(contests.offer_eases, contests.take_ease),
        "tiring": Toss(fatigue.declare_tiring, fatigue.resolve_tiring),
        "harm": Toss(hazards.declare_harm, hazards.resolve_harm),
        "mending": Choice(disease.offer_mending, disease.take_mending),
        "lingering": Toss(disease.declare_lingering, disease.resolve_lingering),
        "subjects": Choice(growth.offer_subjects, growth.take_subject),
        **{key: stage for name, test in _TESTS.items() for key, stage in test.stages(name).items()},
        "over": End(road.outcome),
    }
    scenario_type = Tale
    state_type = State
    tests: ClassVar[Mapping[str, Test]] = _TESTS

    def __init__(self, scenario: Tale) -> None:
        super().__init__(scenario)
        self.characters = [scenario.hero]
        self._cast: list[tuple[str, Side]] = [(scenario.hero.name, "heroes")]
        for character, side in self._met():
            if character not in self.characters[1:]:
                self.characters.append(character)
                self._cast.append((character.name, side))

    def _met(self) -> Iterator[tuple[Character, Side]]:
        for way in (way for step in self.scenario.steps.values() for way in step.ways):
            if way.doctor:
                yield way.doctor, "heroes"
            for deed in way.does:
                if isinstance(deed, Contest):
                    yield deed.rival, "foes"
                elif isinstance(deed, Attempt) and deed.subject:
                    yield deed.subject, "foes"

    def start(self, carried: Any = None) -> State:
        vitals = tuple(Person.fresh(character).vitals for character in self.characters)
        return State(vitals, next(iter(self.scenario.steps)))

    def timeless(self, state: State) -> State:
        return replace(state, rounds=0)

    @property
    def cast(self) -> Sequence[tuple[str, Side]]:
        return self._cast

    def index(self, character: Character) -> int:
        """Where somebody whom the hero meets stands in the cast."""
        return self.characters.index(character, 1)

    def person(self, state: State, actor: int = 0) -> Person:
        return Person(self.characters[actor], state.vitals[actor])

    def way(self, state: State) -> Way:
        return self.scenario.steps[state.step].ways[state.way]

    def deed(self, state: State, kind: type[D]) -> D:
        deed = self.way(state).does[state.deed]
        assert isinstance(deed, kind)
        return deed

    def overlong(self, state: State) -> bool:
        return state.rounds > MOST_ROUNDS

    def prompt(self, state: State, ask: Ask) -> str:
        return showing.prompt(self, state, ask)

    def label(self, state: State, ask: Ask, option: Option) -> str:
        return showing.label(self, state, ask, option)

    def unavailable(self, state: State, ask: Ask) -> Sequence[str]:
        return showing.unavailable(self, state) if ask.kind == "way" else ()

    def board(self, state: State) -> Board:
        return showing.board(self, state)

    def tell(self, events: Sequence[Event]) -> list[Beat]:
        return list(telling.tell(self, events))

    def stakes(self, events: Sequence[Event], side: Side) -> Iterable[Stake]:
        return telling.stakes(self, events, side)

    def epilogue(self, outcome: Outcome) -> str:
        if step := self.scenario.steps.get(outcome.ending):
            return step.text or step.name
        return self.scenario.death if outcome.ending == "dead" else self.scenario.too_late
