"""Rule options, tips and tricks that are given where they do not apply."""

from collections.abc import Iterator, Sequence

from s3tui.engine.doubts import ignored, under
from s3tui.engine.entries import Fault, Scenario
from s3tui.systems.s3.campaign.activity import Journey
from s3tui.systems.s3.chase.activity import Chase
from s3tui.systems.s3.combat.activity import Fight
from s3tui.systems.s3.gear import Trick
from s3tui.systems.s3.scenes.activity import Story
from s3tui.systems.s3.variants import Variants

FIGHT_RULES = ("foe_turns", "grapples", "injuries", "fast", "teamwork", "telegraph")
_PHASES = {
    "combat": Fight.stages,
    "mounted": Fight.stages,
    "chase": Chase.stages,
    "adventure": Story.stages,
    "campaign": Journey.stages,
}


def story_rules(rules: Variants) -> Iterator[Fault]:
    """Warns of fight options in the `rules` of an adventure or a campaign."""
    where = "here, since each fight has rules of its own"
    return under(("rules",), ignored(rules, (*FIGHT_RULES, "round_limit"), where))


def unseen_tips(scenario: Scenario) -> Iterator[Fault]:
    """Warns of tips for a kind of decision that the scenario never asks for."""
    for kind in scenario.tips:
        # Each kind of decision has a phase of its name, except a chase's `who`.
        if kind != "who" and kind not in _PHASES[scenario.kind]:
            fix = "move the tip to the scenario that does"
            yield Fault(("tips", kind), f"this `{scenario.kind}` never asks for `{kind}`; {fix}")


def unusable_tricks(tricks: Sequence[Trick], use: str) -> Iterator[Fault]:
    """Warns of tricks that cannot join a throw of this `use`."""
    for index, trick in enumerate(tricks):
        if trick.use not in ("any", use):
            fix = f"set its `use` to `{use}` or `any`"
            yield Fault(("tricks", index), f"`{trick.id}` is never offered here; {fix}")
