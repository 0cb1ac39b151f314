"""The `retreat` rule in fights and chases."""

import pytest

from s3tui.engine.errors import IllegalChoice
from s3tui.engine.stages import RETREAT, Option
from s3tui.play.policies import load_policy
from tests.scripting import Script, fight

RULE = "rules.retreat = true"
RUNNER = "skills = { melee = 10, athletics = 10, piloting = 10 }"
ROUTE = 'route = [{ name = "Street", skills = ["athletics"] }]'
CHASE = f"""[scenarios.after]
name = "After"
kind = "chase"
quarry = "heroes"
heroes = ["hero"]
foes = ["foe"]
{ROUTE}"""
RIDERS = {side: f'[{{ fighter = "{who}", mount = "cycle" }}]' for side, who in
          (("heroes", "hero"), ("foes", "foe"))}  # fmt: skip


@pytest.mark.parametrize(
    "text",
    [
        fight(RUNNER, RUNNER, f'{RULE}\nchase = "after"', CHASE),
        fight(RUNNER, RUNNER, RULE, kind="mounted", **RIDERS),
        fight(RUNNER, RUNNER, f'{RULE}\nquarry = "heroes"\n{ROUTE}', kind="chase"),
    ],
    ids=["on foot", "mounted", "chase"],
)
def test_a_retreat_ends_it_at_once_as_a_loss(text):
    script = Script(text, "test")
    decision, presenter = script.decision, script.game.position.activity.presenter
    assert decision.retreat == RETREAT and RETREAT not in decision.options
    assert decision.label(RETREAT)
    script.game.choose(Option("retreat"))
    outcome = script.game.outcome
    assert (outcome.ending, outcome.score) == ("retreated", 0)
    assert [survivor.fate for survivor in outcome.carried] == ["", ""]
    assert presenter.epilogue(outcome) and presenter.tell(script.game.history[-1].events)


def test_there_is_no_retreat_without_the_rule():
    script = Script(fight())
    assert script.decision.retreat is None
    with pytest.raises(IllegalChoice):
        script.game.choose(RETREAT)


def test_neither_the_foes_nor_a_defender_can_retreat():
    script = Script(fight(scenario=f'{RULE}\nfirst = "foes"'))
    sides = set()
    while decision := script.decision:
        assert decision.retreat is None
        sides.add(decision.side)
        script.game.choose(decision.default)
    assert sides == {"heroes", "foes"}


@pytest.mark.parametrize("policy", ["veteran", "tactician"])
@pytest.mark.parametrize("count", [1, 2])
def test_a_policy_retreats_only_from_a_fight_that_is_as_good_as_lost(policy, count):
    weak, strong = "fortitude = 2\nskills = { melee = 2 }", "fortitude = 20"
    heroes = str(["hero"] * count)
    for hero, foe, retreats in ((weak, strong, True), ("", "", False)):
        decision = Script(fight(hero, foe, RULE, heroes=heroes)).decision
        assert (load_policy(policy)().choose(decision) == RETREAT) == retreats
