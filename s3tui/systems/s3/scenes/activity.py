"""The activity that plays an adventure, and its machine."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from s3tui.engine.display import Beat, Board, Card, Panel, Stake, Track
from s3tui.engine.entries import Side
from s3tui.engine.events import Event
from s3tui.engine.machine import Flow
from s3tui.engine.stages import Ask, Auto, Choice, End, Link, Option, Outcome, Stage, Toss
from s3tui.systems.s3.body import Carried, bodies_of
from s3tui.systems.s3.scenes import attempts, care, downtime, parley, telling, text, travel
from s3tui.systems.s3.scenes.plot import Plot
from s3tui.systems.s3.scenes.recovery import scene_over
from s3tui.systems.s3.scenes.spec import Adventure
from s3tui.systems.s3.scenes.state import Member, StoryState

_MENUS = {"talk": "parley", "tend": "care", "idle": "downtime", "move_on": "scene"}
FLOW = Flow(
    "adventure",
    {
        "scene": {"detour": "scene", "offer": "choice", "end": "ending"},
        "choice": {"attempt": "who", "clash": "clash", **_MENUS},
        "parley": {"attempt": "who", "move_on": "scene"},
        "care": {"attempt": "who", "move_on": "scene"},
        "downtime": {
            "attempt": "who",
            "rebalance": "lower",
            "idle": "downtime",
            "move_on": "scene",
        },
        "lower": {"lower": "raise", "idle": "downtime", "move_on": "scene"},
        "raise": {"rebalance": "lower"},
        "who": {"declare": "skill", "move_on": "scene"},
        "skill": {"declare": "stunt"},
        "stunt": {"add": "stunt", "declare": "coins"},
        "coins": {"declare": "throw"},
        "throw": {"haggle": "price", **_MENUS},
        "price": _MENUS,
        "clash": {"move_on": "scene"},
        "ending": {},
    },
)


class Story(Plot):
    wager = "coins"
    episodic = True
    flow = FLOW
    stages: ClassVar[Mapping[str, Stage]] = {
        "scene": Auto(travel.turn_page),
        "choice": Choice(travel.offer_choice, travel.take_choice),
        "parley": Choice(parley.offer_approach, parley.take_approach),
        "care": Choice(care.offer_wound, care.take_wound),
        "downtime": Choice(downtime.offer_pastime, downtime.take_pastime),
        "lower": Choice(downtime.offer_giver, downtime.take_giver),
        "raise": Choice(downtime.offer_taker, downtime.take_taker),
        "who": Choice(attempts.offer_thrower, attempts.take_thrower),
        "skill": Choice(attempts.offer_skill, attempts.take_skill),
        "stunt": Choice(attempts.offer_stunt, attempts.take_stunt),
        "coins": Choice(attempts.offer_coins, attempts.take_coins),
        "throw": Toss(attempts.declare_throw, attempts.resolve_throw),
        "price": Choice(attempts.offer_price, attempts.take_price),
        "clash": Link(travel.enter_clash, travel.leave_clash),
        "ending": End(travel.ending),
    }
    scenario_type = Adventure
    state_type = StoryState

    def start(self, carried: Carried | None = None) -> StoryState:
        party = tuple(
            Member(scene_over(sheet, body), tuple(item.id for item in sheet.fighter.items))
            for sheet, body in zip(self.heroes, bodies_of(self.heroes, carried), strict=True)
        )
        return StoryState(party, self.scenario.start, self.scenario.start)

    def prompt(self, state: StoryState, ask: Ask) -> str:
        return text.prompt(self, state, ask)

    def label(self, state: StoryState, ask: Ask, option: Option) -> str:
        return text.label(self, state, ask, option)

    def unavailable(self, state: StoryState, ask: Ask) -> Sequence[str]:
        return text.unavailable(self, state, ask)

    def tell(self, events: Sequence[Event]) -> list[Beat]:
        return telling.tell(self, events)

    def stakes(self, events: Sequence[Event], side: Side) -> Iterable[Stake]:
        return telling.stakes(events)

    def epilogue(self, outcome: Outcome) -> str:
        if outcome.ending not in self.scenario.endings:
            return "The story goes round and round, and at last the teller falls asleep."
        title, count = self.scenario.scenes[outcome.ending].title, len(self.scenario.endings)
        return f"{title}: one of {count} endings." if count > 1 else f"{title}."

    def board(self, state: StoryState) -> Board:
        party = tuple(self._card(state, who) for who in range(len(state.party)))
        people = self.scenario.people
        known = tuple(Card(people[key].name, notes=(tie,)) for key, tie in state.relations)
        panels = (Panel("Party", party), Panel("People", known))
        return Board(self.scenario.scenes[state.scene].title, panels[: 2 if known else 1])

    def _card(self, state: StoryState, who: int) -> Card:
        sheet, member = self.sheet(state, who), state.party[who]
        body = member.body
        tracks = (
            Track("Fortitude", body.fortitude, sheet.fortitude),
            Track("Breath", body.breath, sheet.breath),
            Track("Fortune", body.fortune),
        )
        wounds = [text.wound_label(w) + " patched" * w.patched for w in body.wounds or ()]
        items = [self.items[item].name for item in member.items]
        return Card(sheet.name, tracks, (*wounds, *items), "heroes", who)
