"""A chase."""

from typing import cast

from textual.content import Content

from s3tui.engine.stages import Option
from s3tui.play.position import Position
from s3tui.systems.s3.chase.course import ChaseCourse
from s3tui.systems.s3.chase.state import ChaseState
from s3tui.systems.s3.chase.terms import finish_terms
from s3tui.ui.draft import Draft
from s3tui.ui.s3.description.chase import describe_route
from s3tui.ui.s3.views.aiming import path_to_option
from s3tui.ui.s3.widgets.fighters import dossier
from s3tui.ui.s3.widgets.pursuit import LeadTrack
from s3tui.ui.s3.words import ailments
from s3tui.ui.text import BRASS, FAINT, plain
from s3tui.ui.views.base import ActivityView
from s3tui.ui.widgets.canvas import Hotspot


class ChaseView(ActivityView):
    """The view of a chase: its route, its runners and the Lead."""

    HELP = """
    ## The chase
    The pursuer is on the left, and the gap to the quarry is the Lead. The route is above, one
    stretch to a round. **Here** lists the skills, mounts and tricks `✦` that work on this stretch.
    `◇` is a way with a stake, picked like a skill, and `▶` one that has been taken. `⚑` is the Lead
    that the quarry needs when the route ends.

    Click a hero to run this stretch or a way to take it, and click again to confirm.
    """

    widget: LeadTrack

    def __init__(self, position: Position) -> None:
        self.course = cast(ChaseCourse, position.activity)
        self.widget = LeadTrack(self.course, position.state)

    def draw(self, position: Position, draft: Draft | None) -> str:
        """Shows the chase with the drafted way, and returns the round and the side's aim."""
        state: ChaseState = position.state
        runner = draft.steps[-1].ask.actor if draft else None
        ways = {way.id for way in self.course.stretch(state.round).ways}
        chosen = (option.what for option in (draft.options if draft else ()) if option.what in ways)
        self.widget.show(state, runner, next(chosen, ""))
        aim = "get away" if self.course.scenario.quarry == self.side else "run them down"
        return f"Round {state.round} · {aim}"

    def path_to(self, draft: Draft, pick: Hotspot) -> list[Option] | None:
        """Returns the choices that target the clicked runner or take the clicked way."""
        if pick.fighters:
            return (
                path_to_option(draft, lambda option: option.target in pick.fighters)
                or draft.options
            )
        return path_to_option(draft, lambda option: option.what == pick.zone)

    def in_full(self, position: Position) -> list[Content]:
        """Returns the briefing, every stretch and every runner's sheet, as lines to inspect."""
        course, state = self.course, position.state
        rows = [plain(" ".join(course.scenario.briefing.split()), FAINT)]
        for number, stretch in enumerate(describe_route(course), 1):
            ways = [*stretch.skills, stretch.mount] if stretch.mount else [*stretch.skills]
            ways += [f"✦ {trick} ({skill})" for trick, skill in stretch.tricks]
            rows.append(plain(f"{number}. {stretch.name}", f"bold {BRASS}"))
            rows += [plain(f"   {', '.join(ways)}")] if ways else []
            rows += [plain(f"   ◇ {way.name}: {way.text}") for way in stretch.ways.values()]
        if course.scenario.finish:
            rows.append(plain(f"⚑ {finish_terms(course.scenario)}", f"bold {BRASS}"))
        for sheet, body in zip(course.sheets, state.bodies, strict=True):
            notes = ["down"] if body.down else ailments(body)
            rows += dossier(sheet, body, course.rules, sheet.name, notes)
        return rows
