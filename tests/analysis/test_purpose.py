import pytest

from s3tui.analysis import coach
from tests.analysis.judges import StubJudge
from tests.scripting import Script, fight
from tests.systems.s3.combat.staging import owning

ROOMS = 'zones = [{ name = "Hall", cover = 2, links = ["yard"] }, { name = "Yard" }]'
ANNOUNCED = "\nrules.telegraph = true"  # under which a hero may wait
STURDY = "fortitude = 30\nskills = { melee = 4, stealth = 4 }\n"
NO_BONUS = owning('{ when = "attack", breath = 1, do = [{ bonus = 1 }, { bonus = -1 }] }')
REAL_BONUS = owning('{ when = "attack", breath = 1, do = [{ bonus = 2 }] }')


def advised(monkeypatch, position, favoured, lead):
    """The verbs advised by a judge that sees no difference, but for a lead for some verbs."""
    judge = StubJudge(lambda _: 0.5, bonus=lambda option: lead * (option.verb in favoured))
    monkeypatch.setattr(coach, "coach_judges", lambda hurried: lambda _: judge)
    return [option.verb for option in coach.advise(position).path]


@pytest.mark.parametrize("favoured", ["wait", "go", "hide"])
def test_a_move_that_does_nothing_needs_more_than_a_lead_within_the_noise(monkeypatch, favoured):
    hero = STURDY + 'talents = [{ name = "Shadow", hides = true }]'
    heroes, foes = (f'[{{ fighter = "{who}", zone = "hall" }}]' for who in ("hero", "foe"))
    script = Script(fight(hero, STURDY, ROOMS + ANNOUNCED, heroes=heroes, foes=foes))
    while script.decision.side == "foes":
        script.game.choose(script.decision.default)
    position = script.game.position
    assert favoured in advised(monkeypatch, position, {favoured}, 0.05)
    verbs = advised(monkeypatch, position, {favoured}, 0.005)
    assert "attack" in verbs and favoured not in verbs


def test_a_line_that_comes_to_nothing_gives_way_to_a_tied_one_that_strikes(monkeypatch):
    """In the yard, the plain choice is to shoot, but this judge would then rather hide."""
    zones = """zones = [
        { name = "Yard", cover = 2 }, { name = "Hall", links = ["yard"] },
        { name = "Gate", links = ["hall", "yard"] },
    ]"""
    hero = 'skills = { sharpshooting = 4, stealth = 4 }\nweapons = ["rifle"]\n'
    hero += 'talents = [{ name = "Shadow", hides = true }]'
    heroes, foes = '[{ fighter = "hero", zone = "yard" }]', '[{ fighter = "foe", zone = "gate" }]'
    position = Script(fight(hero, STURDY, zones, heroes=heroes, foes=foes)).game.position

    def scores(at, also=None):
        in_yard = at.state.spots[0].zone == "yard" and at.ask.kind == "action"
        return {o: 0.4 if in_yard and o.verb != "hide" else 0.5 for o in at.ask.options}

    judge = StubJudge(lambda _: 0.5)
    judge.scores = scores
    monkeypatch.setattr(coach, "coach_judges", lambda hurried: lambda _: judge)
    assert [option.verb for option in coach.advise(position).path][:2] == ["go", "attack"]


@pytest.mark.parametrize(("talent", "used"), [(NO_BONUS, False), (REAL_BONUS, True)])
def test_a_tied_talent_is_advised_only_if_it_changes_the_throw(monkeypatch, talent, used):
    position = Script(fight("skills.melee = 4\n" + talent, "skills.melee = 4")).game.position
    assert ("talent" in advised(monkeypatch, position, {"talent"}, 0.005)) == used


def test_a_tied_injury_gives_way_to_a_wound(monkeypatch):
    script = Script(fight(foe="fortitude = 14"))
    script.throw(8, 4)
    position = script.game.position
    assert advised(monkeypatch, position, {"injure"}, 0.05) == ["injure"]
    assert advised(monkeypatch, position, {"injure"}, 0.005) == [script.decision.default.verb]
