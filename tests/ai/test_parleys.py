"""The campaign's evaluator picks an approach by the company's skills and history."""

from msgspec.structs import replace
from s3tui_ai.campaigns import scenes

from s3tui.systems.s3.campaign.activity import Journey
from s3tui.systems.s3.scenes import approaches
from tests.content.test_campaign import CAMPAIGN


def favourite(stop, flags=(), **skills):
    """The label of the best move in a stop's first choice, for one hero with only these skills."""
    journey = Journey(CAMPAIGN.starring([replace(CAMPAIGN.heroes[0], skills=skills)]))
    state = journey.start()
    story = replace(state.story, scene=f"{stop}/start", heading="road", flags=frozenset(flags))
    story = replace(story, probed=frozenset(approaches.SECRETS))
    state = replace(state, story=story, seen=(stop,))
    options = approaches.offer_approach(journey.company, story).options
    best = max(options, key=lambda option: scenes.parley_move(journey, state, option))
    return approaches.move_of(journey.company, story, approaches.attempt_of(best)).label


def test_the_best_approach_follows_skills_and_history():
    assert favourite("shen-in-the-snow", persuasion=10) == "Appeal to them"
    assert favourite("shen-in-the-snow", bravado=10) == "Threaten them"
    assert favourite("bandits-accountant", awareness=10) == "Read the terms"
    assert favourite("water-gate", ["certificate"], bravado=7) == "Produce the certificate"
