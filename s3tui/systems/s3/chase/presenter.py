"""How a chase is put to a player."""

from s3tui.engine.display import Beat
from s3tui.engine.presenter import Presenter, delegate
from s3tui.systems.s3 import impairments
from s3tui.systems.s3.chase import text
from s3tui.systems.s3.chase.course import ChaseCourse
from s3tui.systems.s3.chase.stakes import stakes, toll
from s3tui.systems.s3.chase.state import ChaseState


class ChasePresenter(Presenter[ChaseCourse, ChaseState]):
    implied_verbs = ("plain",)
    names_wagers = True
    skips_even_turns = True

    prompt = delegate(text.prompt)
    label = delegate(text.label)
    explain = delegate(text.explain)
    unavailable = delegate(text.unavailable)
    tell = delegate(text.tell)
    stakes = delegate(stakes)
    toll = delegate(toll)
    epilogue = delegate(text.epilogue)

    def suits(self, state: ChaseState, beat: Beat, sentence: str) -> bool:
        """Whether a sentence of narration fits the injuries of the runners in it."""
        return impairments.suits(self.activity.sheets, state.bodies, beat, sentence)
