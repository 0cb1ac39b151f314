"""A chase in sentences."""

from collections.abc import Iterable
from typing import cast

from s3tui.engine.teaching import Term
from s3tui.play.position import Position
from s3tui.systems.s3.chase.course import ChaseCourse
from s3tui.systems.s3.chase.state import ChaseState
from s3tui.systems.s3.chase.terms import finish_terms
from s3tui.systems.s3.fighters import sources_of
from s3tui.ui.reader import Reader, sentence
from s3tui.ui.s3.description.chase import (
    StretchDescription,
    chase_goal,
    describe_route,
    describe_stretch,
    runner_notes,
)
from s3tui.ui.s3.description.fighters import rules_of
from s3tui.ui.s3.description.vocabulary import CHASE_TERMS
from s3tui.ui.s3.readers.fighters import SIDE_NAMES, rule_lines, sheet_lines, vitals


class ChaseReader(Reader):
    """Reads the Lead, the route and the runners of a chase."""

    def __init__(self, position: Position) -> None:
        super().__init__(position)
        self.course = cast(ChaseCourse, position.activity)
        self.state: ChaseState = position.state

    def terms(self) -> Iterable[Term]:
        """Returns the words of S3 that apply in a chase."""
        return CHASE_TERMS

    def summary(self) -> list[str]:
        """Returns lines on the goal, the Lead, the current stretch and each runner."""
        chase, number = self.course.scenario, max(1, self.state.round)
        lines = [f"Goal: {chase_goal(chase)}"]
        if chase.finish:
            lines.append(sentence(finish_terms(chase), ()))
        lines.append(f"Lead {self.state.lead}.")
        lines.append(_stretch_sentence(number, describe_stretch(self.course, number)))
        return lines + [self._runner_sentence(who) for who in range(len(self.course.sheets))]

    def map(self) -> list[str]:
        """Returns a sentence for each stretch of the route."""
        route = describe_route(self.course)
        return [_stretch_sentence(number, stretch) for number, stretch in enumerate(route, 1)]

    def sheets(self) -> dict[str, list[str]]:
        """Returns each runner's state, figures and rules, by the runner's name."""
        return {
            sheet.name: [
                self._runner_sentence(who),
                *sheet_lines(sheet),
                *rule_lines(rules_of(sources_of(sheet.role), sheet.side)),
            ]
            for who, sheet in enumerate(self.course.sheets)
        }

    def _runner_sentence(self, who: int) -> str:
        """Returns a sentence with a runner's name, side and state."""
        course, sheet, body = self.course, self.course.sheets[who], self.state.bodies[who]
        facts = [*vitals(sheet, body, course.rules), *runner_notes(course, self.state, who)]
        return sentence(f"{sheet.name}, {SIDE_NAMES[sheet.side]}", ["down"] if body.down else facts)


def _stretch_sentence(number: int, stretch: StretchDescription) -> str:
    """Returns a sentence with a stretch's name, scenery, skills, tricks, mount and other ways."""
    facts = [
        ", ".join(stretch.skills),
        *(f"{trick} ({skill})" for trick, skill in stretch.tricks),
        stretch.mount,
        *(f"{way.name} ({way.text})" for way in stretch.ways.values()),
    ]
    title = f"Stretch {number}, {stretch.name}"
    if stretch.scenery not in stretch.name.lower():
        title += f" ({stretch.scenery})"
    return sentence(title, facts, "; ")
