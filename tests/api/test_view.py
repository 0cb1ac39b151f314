"""What a decision shows a policy: the view, labels and odds."""

from math import inf

import pytest

import s3tui
from s3tui.packs.library import Library
from tests.packing import PROVING_GROUND, written

YARD = """
format = 1
id = "yard"

[talents.lunge]
name = "Lunge"
effects = [{ when = "attack", breath = 1, do = [{ bonus = 2 }] }]

[traits.coiled]
name = "Coiled"
threat = true
effects = [{ when = "always", do = [{ armor = 2 }] }]

[fighters.fencer]
name = "Fencer"
fortitude = 9
breath = 2
skills = { melee = 10, athletics = 6 }
weapons = [{ id = "jian", name = "Jian", skill = "melee", offense = 1, damage = 3 }]
talents = ["lunge"]

[scenarios.yard]
name = "Yard"
kind = "combat"
heroes = [{ fighter = "fencer", zone = "court" }]
foes = [{ fighter = "fencer", zone = "court", traits = ["coiled"], wounded = 2 }]
objective = { kind = "hold_out", rounds = 5 }
events = [{ round = 3, text = "Rain.", zone = "roof", cover = 0 }]
zones = [
    { id = "court", name = "Court", links = ["roof"] },
    { id = "roof", name = "Roof", height = 1, cover = 2 },
]
"""


def at(kind, scenario, side="heroes"):
    game = s3tui.Game(scenario, seed=1)
    while not (decision := game.decision) or (decision.kind, decision.side) != (kind, side):
        game.choose(decision.default) if decision else game.throw()
    return decision


@pytest.fixture
def yard(tmp_path):
    return s3tui.load("yard", written(tmp_path / "yard.toml", YARD))


def test_the_view_of_a_fight(yard):
    decision = at("talent", yard)
    view = decision.view
    me, (foe,) = view.me, view.enemies
    assert (me.weapons["jian"].damage, me.weapons["jian"].pool, view.allies) == (3, 10, ())
    assert (me.talents["lunge"].when, me.talents["lunge"].breath) == ("attack", 1)
    assert (foe.fortitude, foe.max_fortitude, foe.armor, foe.gap) == (7, 9, 2, "close")
    assert foe.traits["coiled"].threat
    assert (view.zones["court"].ways, view.zones["roof"].cover) == ({"roof": 1}, 2)
    assert (view.objective.kind, view.objective.rounds, view.events[0].round) == ("hold_out", 5, 3)
    assert [said.weapon for said in view.declared] == ["jian", ""]
    assert decision.label(decision.options[1]) == "Lunge (1 Breath)"
    with pytest.raises(s3tui.IllegalChoice):
        decision.label(s3tui.Option("dance"))


def test_nothing_in_a_view_can_be_changed(yard):
    view = at("talent", yard).view
    for table in (view.me.skills, view.me.weapons, view.zones, view.zones["court"].ways):
        with pytest.raises(TypeError):
            table["x"] = 1
    with pytest.raises(AttributeError):
        view.me.fortitude = 99


KINDS = {
    f"{s.system}-{s.kind}": s
    for s in (*Library().scenarios, *Library().adventures, *Library().campaigns)[::-1]
}


@pytest.mark.parametrize("scenario", KINDS.values(), ids=KINDS)
def test_every_kind_of_scenario_has_a_view_and_odds(scenario):
    game = s3tui.Game(scenario, seed=1)
    for _ in range(25):
        if not (decision := game.decision):
            game.outcome or game.throw()
            continue
        view, option = decision.view, decision.rng.choice(decision.options)
        assert view.me.side == decision.side and view.me.skills
        assert (view.lead is not None) == (view.kind == "chase")
        if odds := decision.odds(option):
            assert sum(odds.grades.values()) == pytest.approx(1)
        outcomes = decision.odds(option, then="steady").outcomes
        assert sum(chance for chance, _ in outcomes) == pytest.approx(1)
        game.choose(option)


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "d10-scene"])
def test_the_view_shows_the_harm_that_play_does(kind):
    def wear(seed):
        game, seen = s3tui.Game(KINDS[kind], seed), set()
        while not game.outcome and len(seen) < 2:
            if decision := game.decision:
                if decision.view.kind == KINDS[kind].kind:
                    seen.add(tuple((f.fortitude, f.breath) for f in decision.view.fighters))
                game.choose(decision.rng.choice(decision.options))
            else:
                game.throw()
        return len(seen) > 1

    assert any(map(wear, range(5)))


def test_a_wind_up_looms_over_those_whom_it_would_hit():
    view = at("who", "bronze-abbess", "foes").view
    assert "chanting" in view.fighters[2].traits  # 7 piercing damage to every enemy
    assert [fighter.looming for fighter in view.fighters] == [7, 7, 0, 0]
    assert not any(fighter.looming for fighter in at("move", "teahouse").view.fighters)


def test_a_zone_with_no_way_to_it_is_infinitely_far(tmp_path):
    shut = YARD.replace('links = ["roof"]', 'links = [{ to = "roof", one_way = true }]')
    zones = at("talent", s3tui.load("yard", written(tmp_path / "yard.toml", shut))).view.zones
    assert (zones["court"].distances["roof"], zones["roof"].distances["court"]) == (3, inf)


def test_odds_are_the_commands_and_follow_the_named_opponent():
    duel = s3tui.load(
        "mirror",
        PROVING_GROUND,
        {"heroes.0.skills.melee": 10, "weapons.sword.offense": 1, "weapons.sword.defense": 1},
    )
    decision = at("coins", duel)
    two = decision.options[1]
    odds = decision.odds(two)  # 10/2+1 against 8+1
    assert list(odds.grades.values()) == [0.1767578125, 0.3916015625, 0.1904296875, 0.2412109375]
    assert odds.exact and odds.reply[-1] == "8 coins"
    assert decision.odds(two, against="gambler").reply[-1] == "1 coin of 8"
    unsure = decision.odds(two, against="random")
    low, high = unsure.shown["Hit"]
    assert not unsure.exact and low == unsure.grades["success"] < 0.3916015625 <= high


def test_a_defenders_odds_are_the_attackers_reversed():
    duel = s3tui.load("mirror", PROVING_GROUND)
    attack, defence = at("coins", duel), at("coins", duel, "foes")
    ours, theirs = (list(each.odds(each.default).grades.values()) for each in (attack, defence))
    assert ours == theirs[::-1] != theirs


def test_an_option_that_ends_the_turn_has_no_odds():
    decision = at("press", s3tui.load("mirror", PROVING_GROUND, {"fighters.guard.fortitude": 30}))
    assert decision.view.opening.target == 1
    assert decision.odds(decision.default) is None


class Staking:
    def __init__(self, coins):
        self.coins = coins

    def choose(self, decision):
        return decision.options[self.coins - 1] if decision.kind == "coins" else decision.default


def chance(odds, holds):
    return sum(share for share, view in odds.outcomes if holds(view))


def test_then_weighs_a_talent_together_with_its_coins(yard):
    game = s3tui.Game(yard, seed=1)
    while game.decision.kind != "talent":
        game.choose(game.decision.default)
    lunge = game.decision.options[1]
    planned, plain = (game.decision.odds(lunge, "veteran", then=t) for t in (Staking(2), None))
    game.choose(lunge)
    final = game.decision.odds(game.decision.options[1], "veteran")
    assert planned == final != plain
    assert planned.outcomes == final.outcomes
    assert chance(planned, lambda view: view.me.breath == 1) == pytest.approx(1)


@pytest.mark.parametrize("side", ["heroes", "foes"])
def test_outcomes_agree_with_the_screens_odds(side):
    decision = at(
        "coins", s3tui.load("mirror", PROVING_GROUND, {"fighters.guard.fortitude": 3}), side
    )
    was = decision.view.me.fortitude
    for option in decision.options[:3]:
        odds = decision.odds(option, "veteran")
        found = {
            "foe falls": chance(odds, lambda view: not view.enemies),
            "you fall": chance(odds, lambda view: view.me.status != "up"),
            "you are hurt": chance(odds, lambda view: view.me.fortitude < was),
        }
        assert found == pytest.approx({key: odds.effects.get(key, 0) for key in found})
        won = chance(odds, lambda view: view.score == (side == "heroes"))
        assert 0 < won <= found["foe falls"] + 1e-12


@pytest.mark.parametrize("fight", ["raised-ring", "glasshouse", "kiln-general", "wolf-road"])
def test_following_one_result_of_each_kind_loses_nothing(fight, monkeypatch):
    game, compared = s3tui.Game(fight, seed=1), 0
    while compared < 8 and not game.outcome:
        if not (decision := game.decision):
            game.throw()
            continue
        if decision.kind == "coins":
            quick = decision.odds(decision.options[1], "veteran", then="steady").outcomes
            with monkeypatch.context() as patch:
                patch.setattr("s3tui.play.outcomes.kinds_of", lambda _: lambda *results: results)
                whole = decision.odds(decision.options[1], "veteran", then="steady")
                for share, view in quick:
                    same = sum(p for p, other in quick if other == view)
                    assert share <= same == pytest.approx(chance(whole, view.__eq__))
            compared += 1
        game.choose(s3tui.instinct(decision.position))
    assert compared > 2


def test_with_then_an_option_without_a_throw_has_its_one_outcome():
    decision = at("effect", s3tui.load("raised-ring", set={"foes.0.fortitude": 30}))
    left = {}
    for option in decision.options:
        odds = decision.odds(option, then="steady")
        ((share, view),) = odds.outcomes
        assert share == 1 and not any(odds.grades.values()) and not odds.effects
        left[option.verb] = view.fighters[1].fortitude, view.fighters[1].conditions
    assert left["wound"][0] < 30
    assert "held" in left["pin"][1] and left["strangle"][1] - left["pin"][1] == {"strangled"}


def test_a_turn_with_too_much_to_follow_stops_after_its_first_throw(monkeypatch):
    decision = at("move", "teahouse")
    leave = next(option for option in decision.options if option.verb == "go")
    whole = decision.odds(leave, then="steady").outcomes
    monkeypatch.setattr("s3tui.play.outcomes.MOST_RESULTS", 3)
    short = decision.odds(leave, then="steady")
    assert len(short.outcomes) < len(whole) and any(view.declared for _, view in short.outcomes)
    assert chance(short, lambda view: view.me.fortitude == 12) == pytest.approx(1)


class StakingByView(Staking):
    """Keeps its number of coins in an object of s3tui's, whose state is not read."""

    def __init__(self, coins):
        self.view = s3tui.View(system="", kind="", actor=0, fighters=(), round=coins)

    @property
    def coins(self):
        return self.view.round


@pytest.mark.parametrize("policy", [Staking, StakingByView])
def test_outcomes_do_not_depend_on_what_was_asked_before(policy):
    def outcomes(decision, then):
        return decision.odds(decision.default, then=then).outcomes

    alone = [outcomes(at("action", "lantern-bridge"), policy(coins)) for coins in (1, 2)]
    assert alone[0] != alone[1]
    decision, changing = at("action", "lantern-bridge"), policy(1)
    assert outcomes(decision, changing) == alone[0]
    changing.__init__(2)
    assert outcomes(decision, changing) == alone[1]
    assert outcomes(decision, policy(1)) == alone[0]


@pytest.mark.parametrize("bad", ["vetran", 3, ["veteran"], print])
def test_what_is_no_policy_is_refused_at_once(bad):
    decision = at("coins", "lantern-bridge")
    for given in ({"against": bad}, {"then": bad}):
        with pytest.raises(s3tui.BadInput, match="policy"):
            decision.odds(decision.default, **given)
