"""Fights, on foot and on the road."""

from typing import ClassVar, cast

from textual.content import Content

from s3tui.play.position import Position
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState
from s3tui.ui.draft import Draft
from s3tui.ui.views.base import View
from s3tui.ui.widgets.crowd import Focus
from s3tui.ui.widgets.ground import FightPicture, Ground
from s3tui.ui.widgets.road import Road
from s3tui.ui.widgets.terrain import survey

_FIGHTERS = """
    `◆` a hero, `◇` one who has acted this round, `×` a foe. `▶` acts now, and `◎` is the target.
    The bar and the number are Fortitude. `12× Guard` is twelve guards on one line.
    **Inspect** has every sheet and all the ground in full.
"""


def focus_of(field: Field, state: FightState, draft: Draft | None) -> Focus:
    actor, target, goal = state.actor, None, ""
    contest = draft.steps[-1].position.state.contest if draft else state.contest
    if contest and contest.second:
        target = contest.second.who
    elif state.opening:
        target = state.opening.target
    for _, _, ask, option in draft.steps if draft else ():
        if ask.kind == field.picks_actor:
            actor = option.target
        elif option.target is not None:
            target = option.target
        elif option.verb in field.destinations:
            goal = option.what
    return Focus(actor, target, goal)


class CombatView(View):
    HELP = f"""
    ## The ground
    Each box is a zone. `═` joins two that link, and `╱` or `╲` marks a climb or a drop between
    them. Other links are named on the lower border: `↔` level, `↑` a climb, `↓` a drop.
    `▲2` is a height in stories, `✦` a trick or an improvised weapon, and `»` where you are going.
    {_FIGHTERS}"""
    PICTURE: ClassVar[type[FightPicture]] = Ground

    widget: FightPicture

    def __init__(self, position: Position) -> None:
        self.field = cast(Field, position.activity)
        self.widget = self.PICTURE()

    def draw(self, position: Position, draft: Draft | None) -> str:
        state: FightState = position.state
        focus = focus_of(self.field, state, draft)
        self.widget.show(self.field, state, focus)
        last = self.field.ground(state).objective.rounds
        status = [f"Round {state.round}" + f" of {last}" * bool(last)]
        if focus.actor is not None:
            status.append(f"{self.field.sheets[focus.actor].name}'s turn")
        elif position.ask:
            status.append(f"the {position.ask.side}' turn")
        return " · ".join(status)

    def in_full(self, position: Position) -> list[Content]:
        return survey(self.field, position.state)


class RoadView(CombatView):
    HELP = f"""
    ## The road
    Everyone rides to the right, and only the gaps between riders matter. Under the road is the
    range of each place from whoever acts.
    {_FIGHTERS}"""
    PICTURE = Road
