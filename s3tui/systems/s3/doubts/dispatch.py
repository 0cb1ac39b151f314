"""Which checks suit each table of a pack."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from s3tui.engine.entries import Fault, Scenario, Spec
from s3tui.systems.s3.campaign.influences import Influence
from s3tui.systems.s3.campaign.rivals import Rival
from s3tui.systems.s3.campaign.spec import Campaign
from s3tui.systems.s3.campaign.stops import Stop
from s3tui.systems.s3.chase.spec import Pursuit, Stretch
from s3tui.systems.s3.combat.objective import Objective
from s3tui.systems.s3.combat.spec import Skirmish, Twist
from s3tui.systems.s3.doubts import campaigns, chases, effects, fights, options, stories
from s3tui.systems.s3.effects import Effect, Requirement, Word
from s3tui.systems.s3.scenes.spec import Adventure

_CHECKS: dict[type, Callable[[Any], Iterable[Fault]]] = {
    Requirement: effects.contradictions,
    Word: effects.word_doubts,
    Effect: effects.effect_doubts,
    Twist: effects.event_doubts,
    Scenario: options.unseen_tips,
    Objective: fights.objective_doubts,
    Skirmish: fights.fight_doubts,
    Stretch: chases.stretch_doubts,
    Pursuit: chases.chase_doubts,
    Spec: stories.script_doubts,
    Adventure: stories.adventure_doubts,
    Influence: campaigns.influence_doubts,
    Stop: campaigns.stop_doubts,
    Rival: campaigns.rival_doubts,
    Campaign: campaigns.campaign_doubts,
}


def doubts(table: object) -> Iterator[Fault]:
    """The warnings about one table of a pack, from every check that suits its type."""
    for kind, check in _CHECKS.items():
        if isinstance(table, kind):
            yield from check(table)
