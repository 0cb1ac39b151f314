"""A scene's fixed data, and the look-ups that its rules share."""

from collections.abc import Iterator
from typing import Any, TypeVar

from msgspec.structs import replace

from s3tui.engine.entries import Side
from s3tui.systems.cast import Ensemble
from s3tui.systems.water_margin.characters import Character
from s3tui.systems.water_margin.scene.spec import Attempt, Contest, Script, Way
from s3tui.systems.water_margin.scene.state import State
from s3tui.systems.water_margin.vitals import CharacterState

D = TypeVar("D")
MOST_ROUNDS = 300
"""Ways taken and rolls tried. It ends a scene that goes round without spending any time."""


class Setting(Ensemble[Script, State]):
    def __init__(self, scenario: Script) -> None:
        self.characters = [scenario.hero]
        cast: list[tuple[str, Side]] = [(scenario.hero.name, "heroes")]
        for character, side in _supporting_cast(scenario):
            if character not in self.characters[1:]:
                self.characters.append(character)
                cast.append((character.name, side))
        super().__init__(scenario, cast)

    def start(self, carried: Any = None) -> State:
        """Returns the opening state, with everyone fresh and the hero at the first step."""
        vitals = tuple(CharacterState.fresh(character).vitals for character in self.characters)
        return State(vitals, next(iter(self.scenario.steps)))

    def timeless(self, state: State) -> State:
        """Returns the state with its rounds reset to 0, so that like positions compare equal."""
        return replace(state, rounds=0)

    def index(self, character: Character) -> int:
        """Where somebody whom the hero meets stands in the cast."""
        return self.characters.index(character, 1)

    def person(self, state: State, actor: int = 0) -> CharacterState:
        """Returns a character's sheet together with their vitals, by default the hero's."""
        return CharacterState(self.characters[actor], state.vitals[actor])

    def way(self, state: State) -> Way:
        """Returns the way that the hero chose at the current step."""
        return self.scenario.steps[state.step].ways[state.way]

    def deed(self, state: State, kind: type[D]) -> D:
        """The deed under way, which must be of this kind."""
        deed = self.way(state).does[state.deed]
        assert isinstance(deed, kind)
        return deed

    def overlong(self, state: State) -> bool:
        """Whether the scene has passed its limit of rounds."""
        return state.rounds > MOST_ROUNDS


def _supporting_cast(scenario: Script) -> Iterator[tuple[Character, Side]]:
    """Each doctor, rival and subject in the scenario, with their side."""
    for way in (way for step in scenario.steps.values() for way in step.ways):
        if way.doctor:
            yield way.doctor, "heroes"
        for deed in way.does:
            if isinstance(deed, Contest):
                yield deed.rival, "foes"
            elif isinstance(deed, Attempt) and deed.subject:
                yield deed.subject, "foes"
