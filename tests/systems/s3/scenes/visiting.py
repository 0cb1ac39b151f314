"""Playing the inn with chosen rolls."""

from functools import cache
from pathlib import Path

from msgspec.structs import replace

from s3tui.play.game import Game
from s3tui.systems.s3.body import Survivor, add_wound, fresh_body
from s3tui.systems.s3.fighters import Role, Sheet
from tests.packing import scenario_from

INN = Path(__file__).with_name("inn.toml")


@cache
def inn():
    return scenario_from(INN.read_text(encoding="utf-8"))


def pedlar():
    return Sheet(Role(fighter=inn().heroes[0]), "heroes", "Pedlar")


def hurt(*wounds, **changes):
    body = fresh_body(pedlar(), lasting=True)
    for wound in wounds:
        body = add_wound(body, wound)
    return replace(body, **changes)


class Visit(Game):
    def __init__(self, body=None, adventure=None):
        carried = (Survivor("heroes", "pedlar", body),) if body else None
        super().__init__(adventure or inn(), 0, carried=carried)

    @property
    def state(self):
        return self.position.state

    @property
    def body(self):
        return self.state.party[0].body

    @property
    def labels(self):
        at = self.position
        return [at.activity.presenter.label(at.state, at.ask, option) for option in at.ask.options]

    @property
    def told(self):
        return [b.text for p in self.history for b in p.after.activity.presenter.tell(p.events)]

    def pick(self, *starts):
        """Takes the options whose labels start so."""
        for start in starts:
            index = next(i for i, label in enumerate(self.labels) if label.startswith(start))
            self.choose(self.decision.options[index])
        return self

    def roll(self, *heads):
        """Makes plain choices up to the throw, where each party's every skill shows that many."""
        while self.decision:
            self.choose(self.decision.default)
        dice = zip(self.position.dice, heads, strict=True)
        self.throw([tuple((1 << count) - 1 for _ in die.throws) for die, count in dice])
        return self
