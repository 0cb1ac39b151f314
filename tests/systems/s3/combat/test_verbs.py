import pytest
from msgspec.structs import replace

from s3tui.engine.stages import Option
from s3tui.play.preview import preview
from s3tui.systems.s3.combat.state import PURPOSES, start_contest
from s3tui.systems.s3.combat.verb import CONTESTS, VERBS, Action, Opposed, register
from tests.scripting import Script, fight


class Taunt(Action, Opposed):
    name, order, forced = "taunt", 900, True
    aims = ("Taunt {rival}", "Bear {who}'s taunt")
    uses = ("social", "social")
    results = ("Rattled", "Unmoved")
    lines = ("{who} rattles {other}.", "{other} ignores {who}.")

    def offers(self, field, state, targets):
        return [Option("taunt", target=target) for target in targets]

    def label(self, field, state, option):
        return f"Taunt {field.name(option.target)}"

    def take(self, field, state, option, log):
        return "contest", start_contest(state, self.name, option.target)

    def skills(self, field, state, who):
        return ("bravado",)

    def follow(self, field, state, result, log):
        rival = result.contest.rival
        return "done", state.with_body(rival, replace(state.bodies[rival], stunned=result.won))


@pytest.fixture
def registry():
    yield
    VERBS.pop("taunt", None)
    if CONTESTS.pop("taunt", None):
        PURPOSES.remove("taunt")


def test_one_definition_is_offered_thrown_weighed_and_told(registry):
    register(Taunt)
    script = Script(fight(hero="skills = { melee = 10, bravado = 8 }")).choose("taunt")
    odds = dict(preview(script.game.position, "heroes").grades)
    assert odds["Rattled"] == pytest.approx(1 - odds["Unmoved"]) and odds["Rattled"] > 0.9
    step = script.throw(8, 0).game.history[-1]
    told = [beat.text for beat in step.after.activity.presenter.tell(step.events)]
    assert told[:2] == ["Hero rattles Foe.", "Foe reels, and loses the turn."]


@pytest.mark.parametrize("part", ["order", "results", "aims", "label", "skills", "follow"])
def test_a_missing_part_is_refused_by_name(part, registry):
    parts = {k: v for k, v in vars(Taunt).items() if k != part and not k.startswith("_")}
    with pytest.raises(TypeError, match=part):
        register(type("Partial", Taunt.__bases__, parts))


def test_a_name_is_taken_once():
    with pytest.raises(TypeError, match="`attack`, which is in use"):
        register(type("Twin", (Taunt,), {"name": "attack"}))
