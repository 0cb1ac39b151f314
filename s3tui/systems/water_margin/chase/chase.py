"""A chase: its machine, its board and its story."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from s3tui.engine.activity import Activity
from s3tui.engine.display import Beat, Board, Card, Panel, Stake, Tone, Track
from s3tui.engine.entries import Side
from s3tui.engine.events import Event, Round
from s3tui.engine.machine import Flow
from s3tui.engine.stages import Ask, Auto, Choice, End, Option, Outcome, Stage, Toss
from s3tui.systems.water_margin import events as shared
from s3tui.systems.water_margin.chase import running
from s3tui.systems.water_margin.chase.course import Course
from s3tui.systems.water_margin.chase.running import Ran, Routed, State, chance_of, planned
from s3tui.systems.water_margin.effort import describe
from s3tui.systems.water_margin.vitals import Person

_GAINS = ("Gain 4+", "Gain 1-3", "No change", "Lose 1-3", "Lose 4+")


class Chase(Activity[Course, State]):
    flow = Flow(
        "water-margin-chase",
        {
            "leg": {"choose": "route"},
            "route": {"pace": "pace"},
            "pace": {"pace": "pace", "strive": "effort"},
            "effort": {"strive": "effort", "shout": "shouting", "run": "running"},
            "shouting": {"pace": "pace", "strive": "effort"},
            "running": {"next": "leg", "finish": "over"},
            "over": {},
        },
    )
    stages: ClassVar[Mapping[str, Stage]] = {
        "leg": Auto(running.begin_leg),
        "route": Choice(running.offer_routes, running.take_route),
        "pace": Choice(running.offer_paces, running.take_pace),
        "effort": Choice(running.offer_efforts, running.take_effort),
        "shouting": Toss(running.declare_shout, running.resolve_shout),
        "running": Toss(running.declare_run, running.resolve_run),
        "over": End(lambda chase, state: chase.outcome(state)),
    }
    scenario_type = Course
    state_type = State

    def __init__(self, scenario: Course) -> None:
        super().__init__(scenario)
        self.runners = (scenario.hero, scenario.foe)
        self.quarry = int(scenario.quarry == "foes")

    def start(self, carried: Any = None) -> State:
        vitals = tuple(Person.fresh(runner.character).vitals for runner in self.runners)
        return State(vitals, self.scenario.separation)

    @property
    def cast(self) -> Sequence[tuple[str, Side]]:
        hero, foe = self.runners
        return (hero.character.name, "heroes"), (foe.character.name, "foes")

    def person(self, state: State, actor: int) -> Person:
        return Person(self.runners[actor].character, state.vitals[actor])

    def outcome(self, state: State) -> Outcome:
        escaped = state.separation > 0
        score = float(escaped == (self.quarry == 0))
        return Outcome(score, "escaped" if escaped else "caught", state.leg + 1)

    def prompt(self, state: State, ask: Ask) -> str:
        name = self.cast[ask.actor][0]
        if ask.kind == "effort":
            return f"{name}: {chance_of(self, state, ask.actor).label}"
        if ask.kind == "pace":
            return f"{running.route_of(self, state).name}: at what pace?"
        return f"Which way does {name} go?"

    def label(self, state: State, ask: Ask, option: Option) -> str:
        if ask.kind == "effort":
            return describe(chance_of(self, state, ask.actor), option)
        if ask.kind == "route":
            return self.scenario.legs[state.leg].routes[option.count].name
        task = running.route_of(self, state).paces[option.count]
        if option.verb == "shout" and self.scenario.shout:
            return f"{self.scenario.shout.name}, and {task.name} at −2"
        chance = chance_of(self, planned(state, pace=option.count), ask.actor)
        return f"{task.name} (chance {chance.value}{', tiring' * task.sprint})"

    def board(self, state: State) -> Board:
        course, leg = self.scenario, self.scenario.legs[state.leg]
        tracks = (
            Track("Separation", state.separation, course.escape),
            Track("Leg", state.leg + 1, len(course.legs)),
        )
        ahead = [f"then {later.name}" for later in course.legs[state.leg + 1 : state.leg + 3]]
        cards = [Card("The chase", tracks, tuple(ahead))]
        for actor, (_, side) in enumerate(self.cast):
            notes = ["quarry" if actor == self.quarry else "pursuer"]
            notes += [f"{steed} steed"] if (steed := self.runners[actor].steed) != "average" else []
            cards.append(shared.card(self.person(state, actor), side, actor, notes))
        return Board(leg.name, (Panel("", tuple(cards)),), leg.text)

    def tell(self, events: Sequence[Event]) -> list[Beat]:
        beats, detail = [], shared.arithmetic(events)
        for event in events:
            if isinstance(event, Round):
                beats.append(Beat(self.scenario.legs[event.number - 1].name, "heading"))
            elif isinstance(event, Routed):
                route = self.scenario.legs[event.leg].routes[event.route]
                beats.append(Beat(f"{self.cast[self.quarry][0]} leads the way: {route.name}."))
            elif isinstance(event, Ran):
                beats.append(self._ran(event, detail))
            beats += shared.tell(self.cast, event, detail)
        return beats

    def _ran(self, event: Ran, detail: tuple[str, ...]) -> Beat:
        tail = f"The separation is {event.separation}."
        if not event.gain:
            return Beat(f"Neither gains. {tail}", detail=detail)
        winner = self.quarry if event.gain > 0 else 1 - self.quarry
        verb = "pulls away" if event.gain > 0 else "closes in"
        tone: Tone = "bad" if winner else "good"
        return Beat(f"{self.cast[winner][0]} {verb} by {abs(event.gain)}. {tail}", tone, detail)

    def stakes(self, events: Sequence[Event], side: Side) -> Iterable[Stake]:
        found: list[Stake] = []
        for event in events:
            if isinstance(event, Ran):
                gain = event.gain if side == self.scenario.quarry else -event.gain
                found.append(Stake(_GAINS[sum(gain < least for least in (4, 1, 0, -3))], _GAINS))
            found += shared.stakes(self.cast, event, side)
        return shared.first_grade(found)

    def epilogue(self, outcome: Outcome) -> str:
        return self.scenario.escaped if outcome.ending == "escaped" else self.scenario.caught
