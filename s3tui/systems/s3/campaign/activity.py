"""The activity that plays a campaign. Its machine is an adventure's, with the road around it."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from msgspec.structs import replace

from s3tui.engine.facts import Topic
from s3tui.engine.machine import Flow
from s3tui.engine.stages import Auto, Choice, End, Link, Stage, Toss
from s3tui.systems.s3.body import Carried
from s3tui.systems.s3.campaign import (
    aftermath,
    encounters,
    lessons,
    rewards,
    roads,
    training,
    wounds,
)
from s3tui.systems.s3.campaign.facts import GIFTS, REWARDS, TOPICS, facts
from s3tui.systems.s3.campaign.presenter import JourneyPresenter
from s3tui.systems.s3.campaign.route import CampaignActivity
from s3tui.systems.s3.campaign.spec import Campaign
from s3tui.systems.s3.campaign.state import RunState
from s3tui.systems.s3.scenes import downtime
from s3tui.systems.s3.scenes.activity import Story

_BORROWED = [phase for phase in Story.stages if phase not in ("scene", "choice", "clash", "ending")]
_CHOICE = {trigger: to for trigger, to in Story.flow.table["choice"].items() if to != "clash"}
_LEG = {"cast": "omen", "fork": "road", "arrive": "scene"}
FLOW = Flow(
    "campaign",
    {
        "lots": {"begin": "act"},
        "act": _LEG,
        "omen": {"fork": "road"},
        "road": {"arrive": "scene", "cast": "omen"},
        "scene": {
            "detour": "scene",
            "offer": "choice",
            "muster": "muster",
            "reward": "reward",
            "browse": "market",
            "recover": "patient",
            "train": "training",
            "onward": "onward",
        },
        "choice": _CHOICE,
        **{phase: Story.flow.table[phase] for phase in _BORROWED},
        "care": {**Story.flow.table["care"], "tend": "care"},
        "muster": {"muster": "muster", "fight": "encounter"},
        "encounter": {"move_on": "scene", "tend": "care", "fall": "closing"},
        "training": {"pick": "lesson", "onward": "onward"},
        "lesson": {"train": "training", "onward": "onward"},
        "reward": {"pick": "bearer", "onward": "onward"},
        "market": {"pick": "bearer", "browse": "market", "onward": "onward"},
        "bearer": {"browse": "market", "onward": "onward"},
        "patient": {"onward": "onward"},
        "onward": {**_LEG, "begin": "act", "end": "closing"},
        "closing": {"end": "ending"},
        "ending": {},
    },
)


def _on_story(rule: Callable[..., tuple[Any, Any]]) -> Callable[..., tuple[Any, RunState]]:
    """Adapts an adventure's stage function to act on the story within a run's state."""

    def lifted(route: CampaignActivity, state: RunState, *rest: Any) -> tuple[Any, RunState]:
        first, story = rule(route.company, state.story, *rest)
        return first, replace(state, story=story)

    return lifted


def _borrow_stage(stage: Stage, take: Callable[..., Any] | None = None) -> Stage:
    """One of an adventure's stages, played on the story within a run."""
    if isinstance(stage, Toss):
        return Toss(_on_story(stage.declare), _on_story(stage.resolve))
    assert isinstance(stage, Choice)
    return Choice(
        lambda route, state: stage.offer(route.company, state.story), take or _on_story(stage.take)
    )


class Journey(CampaignActivity):
    """The activity that plays one run of a campaign."""

    wager = Story.wager
    episodic = True
    topics = TOPICS
    facts = facts
    flow = FLOW
    stages: ClassVar[Mapping[str, Stage]] = {
        "lots": Toss(roads.declare_lots, roads.resolve_lots),
        "act": Auto(roads.begin_act),
        "omen": Toss(roads.declare_omen, roads.resolve_omen),
        "road": Choice(roads.offer_road, roads.take_road),
        "scene": Auto(roads.turn_page),
        "choice": _borrow_stage(Story.stages["choice"], roads.take_choice),
        **{phase: _borrow_stage(Story.stages[phase]) for phase in _BORROWED},
        "care": Choice(wounds.offer_care, wounds.take_care),
        "downtime": Choice(training.offer_pastime, _on_story(downtime.take_pastime)),
        "lower": Choice(training.offer_giver, _on_story(downtime.take_giver)),
        "raise": Choice(training.offer_taker, _on_story(downtime.take_taker)),
        "training": Choice(lessons.offer_talent, lessons.take_talent),
        "lesson": Choice(lessons.offer_lesson, lessons.take_lesson),
        "muster": Choice(wounds.offer_muster, wounds.take_muster),
        "encounter": Link(encounters.enter, aftermath.leave),
        "reward": Choice(rewards.offer_reward, rewards.take_reward),
        "market": Choice(rewards.offer_purchase, rewards.take_purchase),
        "bearer": Choice(rewards.offer_bearer, rewards.take_bearer),
        "patient": Choice(rewards.offer_patient, rewards.take_patient),
        "onward": Auto(roads.move_on),
        "closing": Auto(roads.close),
        "ending": End(roads.outcome),
    }
    scenario_type = Campaign
    state_type = RunState
    presenter_type = JourneyPresenter

    def start(self, carried: Carried | None = None) -> RunState:
        """Returns a run's first state, in which the heroes yet to be recruited are away."""
        story = self.company.start(carried)
        for who in range(len(self.scenario.founders), len(story.party)):
            story = story.with_member(
                who, body=replace(story.party[who].body, fortune=0), away=True
            )
        for who, voice in enumerate(self.company.voices):
            story = story.with_member(who, voice=voice)
        return RunState(story)

    def solver_work(self, state: RunState) -> float:
        """Returns infinity, since a campaign is too large to solve."""
        return float("inf")

    def experiment(self) -> tuple[Topic, Campaign]:
        """Returns the rewards topic, and a variant with gifts that measures each reward."""
        return REWARDS, replace(self.scenario, gifts=GIFTS)
