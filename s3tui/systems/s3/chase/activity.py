"""A chase: its machine, and the stage that each phase runs."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec.structs import replace

from s3tui.engine.machine import Flow
from s3tui.engine.stages import Ask, Auto, Choice, End, Link, Log, Stage, Toss
from s3tui.systems.s3.aids import effects_at
from s3tui.systems.s3.body import Carried, bodies_of
from s3tui.systems.s3.chase import running
from s3tui.systems.s3.chase.course import ChaseCourse
from s3tui.systems.s3.chase.facts import WAYS, facts
from s3tui.systems.s3.chase.presenter import ChasePresenter
from s3tui.systems.s3.chase.size import chase_size
from s3tui.systems.s3.chase.spec import Pursuit
from s3tui.systems.s3.chase.state import ChaseState
from s3tui.systems.s3.chase.view import chase_view
from s3tui.systems.s3.facts import RISK, TRICKS
from s3tui.systems.s3.retreat import Retreated


class Chase(ChaseCourse):
    flow = Flow(
        "chase",
        {
            "round": {"run": "runner", "fight": "fight", "over": "over"},
            "runner": {"declare": "skill", "retreat": "over"},
            "skill": {"declare": "stunt", "retreat": "over"},
            "stunt": {"more": "stunt", "declare": "coins", "retreat": "over"},
            "coins": {"answer": "runner", "throw": "throw", "retreat": "over"},
            "throw": {"ran": "round"},
            "fight": {"over": "over"},
            "over": {},
        },
    )
    scenario_type = Pursuit
    state_type = ChaseState
    presenter_type = ChasePresenter
    wager = "coins"
    stages: ClassVar[Mapping[str, Stage]] = {
        "round": Auto(running.next_round),
        "runner": Choice(running.offer_runner, running.take_runner),
        "skill": Choice(running.offer_skill, running.take_skill),
        "stunt": Choice(running.offer_stunt, running.take_stunt),
        "coins": Choice(running.offer_coins, running.take_coins),
        "throw": Toss(running.declare_throw, running.resolve_throw, running.alike),
        "fight": Link(running.enter_fight, running.resume_from_fight),
        "over": End(running.outcome),
    }

    def start(self, carried: Carried | None = None) -> ChaseState:
        """Returns the first state, with each runner's body and mount and the opening lead."""
        mounts = tuple(sheet.role.mount.id if sheet.role.mount else "" for sheet in self.sheets)
        return ChaseState(bodies_of(self.sheets, carried), mounts, self.scenario.lead)

    def timeless(self, state: ChaseState) -> ChaseState:
        """Returns the state with its round capped at the length of the route."""
        return replace(state, round=min(state.round, len(self.scenario.route)))

    def opens_showdown(self, state: ChaseState, ask: Ask) -> bool:
        """Whether the first runner of the round is being asked how many coins to throw."""
        if any(effects_at(sheet, "chase") for sheet in self.sheets):
            return False  # the coins may decide what the effects do
        return ask.kind == "coins" and len(state.declared) == 1

    def may_retreat(self, state: ChaseState, ask: Ask) -> bool:
        """Whether the `retreat` rule is on, and the heroes are choosing."""
        return self.rules.retreat and ask.side == "heroes"

    def retreat(self, state: ChaseState, log: Log) -> tuple[str, ChaseState]:
        """Ends the chase as a loss, with no fight. Gives `retreat`."""
        log.append(Retreated())
        return "retreat", replace(state, declared=(), given_up=True)

    topics = (WAYS, TRICKS, RISK)
    facts = facts
    view = chase_view
    solver_work = chase_size
