"""Fights, on foot and on the road."""

from collections.abc import Mapping
from typing import cast

from textual.content import Content

from s3tui.engine.stages import Option
from s3tui.play.game import HistoryEntry
from s3tui.play.position import Position
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState
from s3tui.ui.draft import Draft
from s3tui.ui.s3.description.next_turn import describe_next_turn
from s3tui.ui.s3.views.aiming import focus_of, path_to
from s3tui.ui.s3.widgets.crowd import Crowd, Focus
from s3tui.ui.s3.widgets.ground import FightPicture
from s3tui.ui.s3.widgets.moments import ShownMoment, moments_in
from s3tui.ui.s3.widgets.terrain import survey
from s3tui.ui.views.base import ActivityView
from s3tui.ui.widgets.canvas import Hotspot

_FIGHTERS = """
    `◆` a hero, `◇` one who has acted this round, `×` a foe, `⊗` a foe within reach, `○` one who
    only looks on. `▶` acts now, and `◎` is the target. The bar and the number are Fortitude.
    `★` is a boss, and `12× Guard` twelve guards on one line. `⚠` is a wind-up with its rounds left,
    or an event to come. `+` means that there is more to say.

    **NEXT** is the turn that the foes have announced. `!` marks that foe, and a red arrow follows
    its move to its target. Where nothing is announced, **MAYBE** is the gravest thing that an enemy
    could do.

    Click your fighter to act, a place to go there and an enemy to attack. Click again to confirm.
    Rest the mouse on any word or name to have it explained, or use the **words** key.
    **Inspect** has every sheet and all the ground in full.
"""


class CombatView(ActivityView):
    """The view of a fight on foot, as a map of zones."""

    HELP = f"""
    ## The ground
    Each box is a zone, and higher ones are drawn higher: `▲2` is two stories. `═` is a path or
    stairs, `╫` a climb, `▸` a way with no return and `╳` a closed one. A link with no room for a
    line is named on the floor: `↔` level, `↑` up, `↓` down. `»` is where you are going.
    `┊` is an edge, `→` in a wall an exit, `≈` water, `▴` a hazard, `▙` cover, `░` somewhere to
    hide, `✦` something to use and `⚑` the place to reach.
    {_FIGHTERS}"""

    widget: FightPicture

    def __init__(self, position: Position) -> None:
        self.field = cast(Field, position.activity)
        self.widget = FightPicture(self.field)
        self._moments: Mapping[int, ShownMoment] = {}
        self._shown: object = None

    def draw(self, position: Position, draft: Draft | None) -> str:
        """Updates the map if it has changed, and returns the round and whose turn it is."""
        state: FightState = position.state
        focus = focus_of(self.field, state, draft)
        next_turn = describe_next_turn(self.field, state, self.intents, focus.actor)
        shown = state, focus, next_turn, self._moments, self.side
        if shown != self._shown:
            self._shown = shown
            self.widget.show(Crowd(self.field, *shown))
        last = self.field.ground(state).objective.rounds
        status = [f"Round {state.round} of {last}" if last else f"Round {state.round}"]
        if focus.actor is not None:
            status.append(f"{self.field.sheets[focus.actor].name}'s turn")
        elif position.ask:
            status.append(f"the {position.ask.side}' turn")
        return " · ".join(status)

    def in_full(self, position: Position) -> list[Content]:
        """Returns the full description of the fight, as lines for the inspect screen."""
        return survey(self.field, position.state, self.side)

    def subjects(self) -> list[str]:
        """Returns the names of the target and the actor, as far as there are any."""
        focus = self.widget.crowd.focus if self.widget.crowd else Focus()
        return [self.field.name(who) for who in (focus.target, focus.actor) if who is not None]

    def mark(self, entry: HistoryEntry | None) -> bool:
        """Notes what the entry did to each fighter, and returns whether it deserves a pause."""
        self._moments = moments_in(self.field, entry.after.state, entry.events) if entry else {}
        return any(moment.weight for moment in self._moments.values())

    def path_to(self, draft: Draft, pick: Hotspot) -> list[Option] | None:
        """Returns the choices that a click on this fighter or zone stands for, or None."""
        return path_to(self.field, draft, pick)


class RoadView(CombatView):
    """The view of a mounted fight, as riders on a road."""

    HELP = f"""
    ## The road
    Everyone rides to the right, and only the gaps between riders matter. Under the road is the
    range of each place from whoever acts, and `»»` or `««` where they can ride. A letter or a
    number on a mount is a rider.
    {_FIGHTERS}"""
