"""What a run adds to the balance report, beside its fights and chases."""

from collections.abc import Iterator

from s3tui.engine.facts import ALL, Fact, Topic, Transcript
from s3tui.systems.s3.campaign.events import EncounterEnded, RewardTaken
from s3tui.systems.s3.campaign.route import CampaignActivity

GIFTS = 4
ENDS = Topic("run_ends", "Where runs end", "The share of runs that end at each stop.", parts=True)
ENCOUNTERS = Topic("encounters", "Encounters", "How often the company wins each.")
REWARDS = Topic(
    "rewards",
    "Rewards",
    f"Each run is played again with {GIFTS} rewards handed out at random as it starts. "
    "These are the runs won with each. Compare them with the score with gifts.",
    summary="Score with gifts",
)
TOPICS = (ENDS, ENCOUNTERS, REWARDS)


def facts(route: CampaignActivity, played: Transcript) -> Iterator[Fact]:
    """Yields where a run ended, how each encounter went, and the score with each gift."""
    score, last = played.outcome.score, played.steps[-1].after
    yield Fact(ENDS, ALL, 1)
    yield Fact(ENDS, f"Act {last.act + 1}: {route.stop(last).name}" if last.fallen else "Won", 1)
    if route.scenario.gifts:
        yield Fact(REWARDS, ALL, score)
    for event in (event for step in played.steps for event in step.events):
        if isinstance(event, EncounterEnded):
            yield Fact(ENCOUNTERS, route.stops[event.stop].name, event.won)
        elif isinstance(event, RewardTaken) and event.gift:
            yield Fact(REWARDS, route.rewards[event.reward].name, score)
