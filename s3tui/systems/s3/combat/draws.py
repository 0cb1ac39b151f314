"""The stage at which a random table is thrown on."""

from random import Random

from msgspec.structs import replace

from s3tui.engine.dice import Die, Faces
from s3tui.engine.events import Thrown, ThrownRow
from s3tui.engine.stages import Log
from s3tui.systems.s3.combat.events import Twisted
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.requirements import Occasion
from s3tui.systems.s3.combat.state import FightState, Transition
from s3tui.systems.s3.combat.triggers import apply_deeds
from s3tui.systems.s3.combat.words.scenery import RandomTable, TableRow


class Lot(Die, frozen=True):
    """A weighted die for a random table. Its face is the number of a row, from 1."""

    weights: tuple[int, ...]
    actor: int = 0

    def cast(self, rng: Random) -> Faces:
        """Picks a row at random by weight, and returns its number as the only face."""
        rows = [row for row, weight in enumerate(self.weights, 1) for _ in range(weight)]
        return (rows[rng.randrange(len(rows))],)

    def read(self, faces: Faces) -> int:
        """Returns the number of the row that was drawn."""
        return faces[0]

    def odds(self) -> list[tuple[int, float]]:
        """Returns each row's number with its probability."""
        return [(row, weight / sum(self.weights)) for row, weight in enumerate(self.weights, 1)]

    def report(self, faces: Faces) -> Thrown:
        """Returns the event that shows the draw, such as "row 2 of 5"."""
        row = ThrownRow("Chance", faces, f"row {faces[0]} of {len(self.weights)}")
        return Thrown(self.actor, (row,), faces[0])


def declare_draw(field: Field, state: FightState) -> tuple[tuple[Die, ...], FightState]:
    """Returns the die for the first table that is waiting, and the unchanged state."""
    weights = tuple(row.weight for row in _rows(field, state))
    return (Lot(weights, state.draws[0].me or 0),), state


def resolve_draw(field: Field, state: FightState, results: tuple[int, ...], log: Log) -> Transition:
    """Tells and carries out the row that was drawn. Gives `done`."""
    draw, row = state.draws[0], _rows(field, state)[results[0] - 1]
    log.append(Twisted(row.text))
    on = Occasion(field, draw.me, draw.other, None, draw.source)
    after = apply_deeds(row.do, on, replace(state, draws=state.draws[1:]), log)
    # A row cues nothing, or an effect that answers the cue could call for this table again.
    return "done", replace(after, cues=state.cues)


def _rows(field: Field, state: FightState) -> tuple[TableRow, ...]:
    """Returns the rows of the first table that is waiting."""
    word = field.powers.words[state.draws[0].table]
    assert isinstance(word, RandomTable)
    return word.table
