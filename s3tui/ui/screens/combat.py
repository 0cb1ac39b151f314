"""Fights, on foot and on the road."""

from typing import ClassVar, cast

from textual.app import ComposeResult
from textual.content import Content

from s3tui.play.position import Position
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState
from s3tui.ui.draft import Draft
from s3tui.ui.screens.play import PlayScreen
from s3tui.ui.widgets.crowd import Focus
from s3tui.ui.widgets.ground import FightView, Ground
from s3tui.ui.widgets.road import Road
from s3tui.ui.widgets.terrain import survey

_FIGHTERS = """
    `◆` a hero, `◇` one who has acted this round, `×` a foe. `▶` acts now, and `◎` is the target.
    The bar and the number are Fortitude. `12× Guard` is twelve guards on one line.
    **Inspect** has every sheet and all the ground in full.
"""


def focus_of(state: FightState, draft: Draft | None) -> Focus:
    actor, target, goal = state.actor, None, ""
    contest = draft.steps[-1].position.state.contest if draft else state.contest
    if contest and contest.second:
        target = contest.second.who
    elif state.opening:
        target = state.opening.target
    for option in draft.options if draft else ():
        if option.verb == "act":
            actor = option.target
        elif option.target is not None:
            target = option.target
        elif option.verb in ("go", "ride", "throw"):
            goal = option.what
    return Focus(actor, target, goal)


class CombatScreen(PlayScreen):
    HELP = f"""
    ## The ground
    Each box is a zone. `═` joins two that link, and `╱` or `╲` marks a climb or a drop between
    them. Other links are named on the lower border: `↔` level, `↑` a climb, `↓` a drop.
    `▲2` is a height in stories, `✦` a trick or an improvised weapon, and `»` where you are going.
    {_FIGHTERS}"""
    LISTED = frozenset({"press", "effect", "mercy"})
    VIEW: ClassVar[type[FightView]] = Ground

    @property
    def field(self) -> Field:
        return cast(Field, self.activity)

    def stage(self) -> ComposeResult:
        self.view = self.VIEW()
        yield self.view

    def draw(self, position: Position) -> None:
        state: FightState = position.state
        focus = focus_of(state, self.draft)
        self.view.show(self.field, state, focus)
        last = self.field.scenario.objective.rounds
        status = [f"Round {state.round}" + f" of {last}" * bool(last)]
        if focus.actor is not None:
            status.append(f"{self.field.sheets[focus.actor].name}'s turn")
        elif position.ask:
            status.append(f"the {position.ask.side}' turn")
        self.sub_title = " · ".join(status)

    def survey(self) -> list[Content]:
        return survey(self.field, self.position.state)


class RoadScreen(CombatScreen):
    HELP = f"""
    ## The road
    Everyone rides to the right, and only the gaps between riders matter. Under the road is the
    range of each place from whoever acts.
    {_FIGHTERS}"""
    VIEW = Road
