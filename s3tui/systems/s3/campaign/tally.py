"""What a finished run did, counted. Its score and its deeds follow from these figures."""

from collections import Counter
from collections.abc import Sequence

from s3tui.engine.events import Event
from s3tui.engine.summary import ScoreLine
from s3tui.systems.s3.campaign import events as ev
from s3tui.systems.s3.campaign.base import DEFEAT_ALARM, RETREAT_ALARM
from s3tui.systems.s3.campaign.deeds import COUNTS, Deed
from s3tui.systems.s3.campaign.route import CampaignActivity
from s3tui.systems.s3.campaign.state import RunState
from s3tui.systems.s3.scenes.results import applies, has_ties

PERCENT_PER_RANK = 10


class Tally:
    """The figures of one finished run. Those that a deed can ask for are named as its keys."""

    def __init__(self, route: CampaignActivity, state: RunState, events: Sequence[Event]) -> None:
        self.route, self.state = route, state
        story = state.story
        ends = [event for event in events if isinstance(event, ev.EncounterEnded)]
        self.won = not state.fallen
        self.act = state.act + 1
        self.rank = route.scenario.rank
        # Sets, so that a fight which can be begun again counts once.
        self.beaten = {end.stop for end in ends if end.won}
        self.goals = len(_goals_met(events))
        self.wins = len(self.beaten)
        self.retreats = sum(end.retreated for end in ends)
        defeats = [end for end in ends if not (end.won or end.retreated)]
        self.losses = len(defeats)
        before_bosses = sum(route.stops[end.stop].kind != "boss" for end in defeats)
        raised = DEFEAT_ALARM * before_bosses + RETREAT_ALARM * self.retreats
        self.alarm = raised if route.scenario.base.alarm else 0
        self.lessons = sum(isinstance(e, ev.TalentImproved | ev.TalentSwapped) for e in events)
        self.scars = sum(len(member.scars) for member in story.party)
        voices = [route.voices.get(story.party[who].voice) for who in story.present]
        self.settled = [voice for voice in voices if voice and voice.settled in story.flags]
        self.matters = len(self.settled)
        gained = route.company.gained(story)
        self.families = Counter(
            {one.name: len(gained.intersection(one.rewards)) for one in route.scenario.families}
        )
        self.family = max(self.families.values(), default=0)

    def fulfils(self, deed: Deed) -> bool:
        """Whether the run did all that the deed asks."""
        return (
            all(getattr(self, key) >= getattr(deed, key) for key in COUNTS)
            and (self.won or not deed.won)
            and (not deed.beat or not self.beaten.isdisjoint(deed.beat))
            and (deed.most_retreats is None or self.retreats <= deed.most_retreats)
            and has_ties(self.state.story, deed.ties)
            and applies(self.state.story, deed)
        )

    def score(self) -> tuple[ScoreLine, ...]:
        """Returns the terms of the run's score, including those that come to nothing."""
        kinds = Counter(self.route.stops[key].kind for key in self.beaten)
        terms = (
            ("Stops reached", len(self.state.seen), 10),
            ("Wins", self.wins - kinds["elite"] - kinds["boss"], 20),
            ("Named foes", kinds["elite"], 40),
            ("Bosses", kinds["boss"], 100),
            ("Goals met", self.goals, 15),
            ("Matters settled", self.matters, 40),
            ("Run won", int(self.won), 200),
            ("Alarm raised", self.alarm, -10),
        )
        lines = [ScoreLine(name, f"{count} × {each}", count * each) for name, count, each in terms]
        percent = PERCENT_PER_RANK * self.rank
        bonus = max(0, sum(line.points for line in lines)) * percent // 100
        return (*lines, ScoreLine(f"Rank {self.rank}", f"+{percent}%", bonus))


def _goals_met(events: Sequence[Event]) -> set[tuple[str, str]]:
    """Returns the stop and the text of each optional goal that was met."""
    met, stop = set(), ""
    for event in events:
        if isinstance(event, ev.StopReached):
            stop = event.stop
        elif isinstance(event, ev.GoalMet):
            met.add((stop, event.text))
    return met
