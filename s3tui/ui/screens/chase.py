"""A chase."""

from typing import cast

from textual.app import ComposeResult
from textual.content import Content

from s3tui.play.position import Position
from s3tui.systems.s3.chase.course import Course
from s3tui.systems.s3.chase.state import ChaseState
from s3tui.systems.s3.skills import skill_name
from s3tui.ui.screens.play import PlayScreen
from s3tui.ui.text import BRASS, FAINT, plain
from s3tui.ui.widgets.fighters import ailments, dossier
from s3tui.ui.widgets.pursuit import LeadTrack


class ChaseScreen(PlayScreen):
    HELP = """
    ## The chase
    The pursuer is on the left, and the gap to the quarry is the Lead. The route is above, one
    stretch to a round. **Here** lists the skills, mounts and tricks `✦` that work on this stretch.
    """

    @property
    def course(self) -> Course:
        return cast(Course, self.activity)

    def stage(self) -> ComposeResult:
        self.track = LeadTrack(self.course, self.session.position.state)
        yield self.track

    def draw(self, position: Position) -> None:
        state: ChaseState = position.state
        runner = self.draft.steps[-1].ask.actor if self.draft else None
        self.track.show(state, runner, self.s3.settings.animation)
        aim = "get away" if self.course.scenario.quarry == "heroes" else "run them down"
        self.sub_title = f"Round {state.round} · {aim}"

    def survey(self) -> list[Content]:
        course, state = self.course, self.position.state
        rows = [plain(" ".join(course.scenario.briefing.split()), FAINT)]
        for number, stretch in enumerate(course.scenario.route, 1):
            ways = [skill_name(skill) for skill in stretch.skills]
            ways += [f"{stretch.mount.name} waits here"] if stretch.mount else []
            ways += [f"✦ {trick.name} ({skill_name(trick.skill)})" for trick in stretch.tricks]
            rows += [
                plain(f"{number}. {stretch.name}", f"bold {BRASS}"),
                plain(f"   {', '.join(ways)}"),
            ]
        for sheet, body in zip(course.sheets, state.bodies, strict=True):
            notes = ["down"] if body.down else ailments(body)
            rows += dossier(sheet, body, course.rules, sheet.name, notes)
        return rows
