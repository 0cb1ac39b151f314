"""The activity that plays an adventure, and its machine."""

from collections.abc import Mapping
from typing import ClassVar

from s3tui.engine.machine import Flow
from s3tui.engine.stages import Auto, Choice, End, Link, Stage, Toss
from s3tui.systems.s3.body import Carried, bodies_of
from s3tui.systems.s3.scenes import approaches, attempts, care, downtime, parley, travel
from s3tui.systems.s3.scenes.facts import TOPICS, facts
from s3tui.systems.s3.scenes.plot import Plot
from s3tui.systems.s3.scenes.presenter import StoryPresenter
from s3tui.systems.s3.scenes.recovery import reset_after_scene
from s3tui.systems.s3.scenes.spec import Adventure
from s3tui.systems.s3.scenes.state import Member, StoryState
from s3tui.systems.s3.scenes.view import story_view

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
    """The activity that plays an adventure."""

    wager = "coins"
    episodic = True
    topics = TOPICS
    facts = facts
    flow = FLOW
    stages: ClassVar[Mapping[str, Stage]] = {
        "scene": Auto(travel.turn_page),
        "choice": Choice(travel.offer_choice, travel.take_choice),
        "parley": Choice(approaches.offer_approach, parley.take_approach),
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
    presenter_type = StoryPresenter

    def start(self, carried: Carried | None = None) -> StoryState:
        """Returns the state at the first scene, with each hero's body and starting items."""
        party = tuple(
            Member(reset_after_scene(sheet, body), tuple(item.id for item in sheet.fighter.items))
            for sheet, body in zip(self.heroes, bodies_of(self.heroes, carried), strict=True)
        )
        return StoryState(party, self.scenario.start, self.scenario.start)

    view = story_view
