"""Walking the small campaign in road.toml, with each fight's result given by the test."""

from functools import cache
from pathlib import Path

from msgspec.structs import replace

from s3tui.engine.stages import Outcome
from s3tui.play.position import Graph
from s3tui.systems.s3.body import Body, Survivor, Wound
from s3tui.systems.s3.campaign.activity import Journey
from tests.packing import library_of

ROAD = Path(__file__).with_name("road.toml")
CALM = 0b011011
"""Lake over lake, which changes nothing in this book."""


@cache
def library():
    return library_of(ROAD)


@cache
def hard_road():
    return library_of(ROAD, ROAD.with_name("hard-road.toml")).find("hard-road")


def road(**changes):
    return replace(library().find("road"), **changes)


class Run:
    def __init__(self, lots=0, omen=CALM, **changes):
        self.route = Journey(road(**changes))
        self.log = []
        self.position = Graph(self.route, enforced=True).start().landed((lots,), self.log)
        self.position = self.position.landed((omen,), self.log)

    @property
    def state(self):
        return self.position.state

    @property
    def labels(self):
        ask = self.position.ask
        return [self.route.presenter.label(self.state, ask, option) for option in ask.options]

    @property
    def told(self):
        return " ".join(beat.text for beat in self.route.presenter.tell(self.log))

    def sheet(self, who):
        return self.route.company.sheet(self.state.story, who)

    def go(self, *starts):
        for start in starts:
            (index, *_) = [i for i, label in enumerate(self.labels) if label.startswith(start)]
            self._move(self.position.after(self.position.ask.options[index], self.log))
        return self

    def edit(self, who=0, **changes):
        story = self.state.story.with_member(who, **changes)
        self.position = self.position.graph.at(
            self.position.phase, replace(self.state, story=story)
        )
        return self

    def fight(self, score, duke="", wounds=()):
        """Ann comes out of it with no Breath, and these wounds."""
        ann = Body(10, 0, self.state.story.party[0].body.fortune, wounds=tuple(wounds))
        carried = Survivor("heroes", "ann", ann), Survivor("foes", "duke", Body(0), duke)
        self._move(self.position.resumed(Outcome(score, "won", 2, carried), self.log))
        return self

    def to_boss(self):
        """By plain choices, which buy nothing."""
        while self.position.ask:
            ask = self.position.ask
            self._move(self.position.after(ask.options[ask.default], self.log))
        return self.position.link()[0]

    def _move(self, position):
        self.position = position.landed((CALM,), self.log) if position.phase == "omen" else position


class HardRun(Run):
    """A run of hard-road.toml, which turns on the rules that road.toml leaves off."""

    def __init__(self, lots=0, **changes):
        self.route = Journey(replace(hard_road(), **changes))
        self.log = []
        self.position = Graph(self.route, enforced=True).start().landed((lots,), self.log)

    def end_fight(self, ending, wounds=(), goals=()):
        """The first hero who fights comes out of it with these wounds."""
        first, *_ = self.position.link()[1]
        hurt = replace(first, body=replace(first.body, wounds=tuple(wounds)))
        outcome = Outcome(float(ending == "won"), ending, 2, (hurt,), goals)
        self._move(self.position.resumed(outcome, self.log))
        return self


def lots_with(first, second):
    """Lots whose map leads from the one stop to the other."""
    for lots in range(100):
        run = Run(lots)
        legs = run.route.map(run.state)
        (place,) = [place for place in legs[0] if place.stop.id == first]
        if second in [legs[1][lane].stop.id for lane in place.onward]:
            return lots
    raise AssertionError("no such map")


HEAVY, LIGHT = Wound("heavy", 6), Wound("light", 2)
