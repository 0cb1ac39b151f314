"""How a campaign is put to a player."""

from collections.abc import Iterable, Sequence

from s3tui.engine.display import Beat
from s3tui.engine.events import Event
from s3tui.engine.presenter import Presenter, delegate
from s3tui.systems.s3.campaign import summary, telling, text
from s3tui.systems.s3.campaign.route import CampaignActivity
from s3tui.systems.s3.campaign.state import RunState
from s3tui.systems.s3.scenes.presenter import StoryPresenter


class JourneyPresenter(Presenter[CampaignActivity, RunState]):
    list_decisions = (*StoryPresenter.list_decisions, *text.OWN)
    implied_verbs = StoryPresenter.implied_verbs

    prompt = delegate(text.prompt)
    label = delegate(text.label)
    explain = delegate(text.explain)
    unavailable = delegate(text.unavailable)
    epilogue = delegate(text.epilogue)
    board = delegate(text.board)
    tell = delegate(telling.tell)
    stakes = delegate(telling.stakes)
    summary = delegate(summary.summary)

    def journal(self, steps: Iterable[Sequence[Event]]) -> list[Beat]:
        """Returns the run's journal: the founding heroes, then each step's main events."""
        founders = ", ".join(hero.name for hero in self.activity.scenario.founders)
        beats = [Beat(f"The company: {founders}.", "prose")]
        for events in steps:
            beats += telling.chronicle(self.activity, events)
        return beats
