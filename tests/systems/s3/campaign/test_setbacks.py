"""The alarm, retreats, first aid, scars, sitting out, and what the heroes say of it all."""

from msgspec.structs import replace

from s3tui.systems.s3.body import Wound
from s3tui.systems.s3.campaign import text
from s3tui.systems.s3.gear import Item
from s3tui.systems.s3.scenes.script import Branch, Condition
from tests.systems.s3.campaign.travelling import LIGHT, HardRun, hard_road

ARM = Wound("arm", 7)


def in_force(run):
    return [influence.name for influence in run.route.standing(run.state)]


def test_base_figures_count_and_are_not_listed():
    run = HardRun().go("Brawl")
    assert run.position.link()[0].foes[0].fighter.fortitude == 3 + 2
    assert in_force(run) == []
    assert run.end_fight("won").state.story.fortune == 5 + 2


def test_an_optional_goal_pays():
    run = HardRun().go("Brawl").end_fight("won", goals=(0,))
    assert run.state.story.fortune == 5 + 2 + 3
    assert "Goal met: Quickly." in run.told


def test_a_loss_raises_the_alarm_and_the_limit_ends_the_run():
    run = HardRun().go("Brawl").end_fight("beaten")
    assert (run.state.alarm, run.state.story.fortune, in_force(run)) == (2, 2, ["Watched"])
    assert run.go("Brawl").position.link()[0].retreat_price.startswith("the run")
    outcome = run.end_fight("beaten").position.outcome
    assert (outcome.score, outcome.ending) == (0, "caught")


def test_a_retreat_costs_less_and_is_remembered():
    run = HardRun().go("Brawl")
    fight, _ = run.position.link()
    assert fight.rules.retreat
    assert fight.retreat_price == "1 Fortune and 1 alarm, where a defeat adds 2"
    state = run.end_fight("retreated").state
    assert (state.alarm, state.story.fortune, state.story.flags) == (1, 4, {"beaten"})
    assert "Ouch" not in run.told


def test_nobody_retreats_from_a_boss_and_the_last_one_gives_no_reward():
    run = HardRun().go("School", "Pay up", "School", "Pay up")
    assert not run.position.link()[0].rules.retreat
    assert run.end_fight("won").position.outcome.ending == "home"


def test_a_boss_that_wins_is_not_the_alarm():
    run = HardRun().go("School", "Pay up", "School", "Pay up").end_fight("beaten")
    assert run.position.outcome.ending == "beaten"


def test_sameness_and_armor_bring_consequences():
    dee = hard_road().heroes[0]
    assert in_force(HardRun(heroes=(dee, dee))) == ["Studied", "Tin openers"]


def test_there_is_one_medicine_throw_after_a_fight():
    run = HardRun().go("Brawl").end_fight("won", [ARM, Wound("leg", 6)])
    assert [option.verb for option in run.position.ask.options] == ["treat"] * 2 + ["scar", "leave"]
    assert run.labels[1] == "Patch Dee's injured leg (6): 50% on 3 coins, for Breath"
    run.go("Patch Dee's injured leg", "Dee", "6 coins")
    run.position = run.position.landed(((7, 0),), run.log)
    assert [wound.patched for wound in run.state.story.party[0].body.wounds] == [False, True]
    assert [option.verb for option in run.position.ask.options] == ["scar", "leave"]


def test_a_wound_that_is_not_worth_a_throw_is_not_asked_about():
    assert HardRun().go("Brawl").end_fight("won", [LIGHT]).position.ask.kind == "reward"


def test_automatic_care_throws_for_each_wound_without_asking():
    run = HardRun().go("School")
    run.edit(body=replace(run.state.story.party[0].body, wounds=(LIGHT, ARM))).go("See the nurse")
    for _ in range(2):
        run.position = run.position.landed(((8, 0),), run.log)
    assert run.state.story.party[0].body.wounds == (replace(ARM, patched=True),)
    assert run.position.ask.kind == "road"


def test_a_scar_closes_the_injuries_and_stays():
    run = HardRun().go("Brawl").end_fight("won", [ARM, LIGHT, ARM])
    assert "Dee takes a scar: Hook (closes 2 injured arms)" in run.labels
    body = run.go("Dee takes").state.story.party[0].body
    assert (body.arms, body.wounds) == (0, (LIGHT,))
    assert [item.name for item in run.sheet(0).fighter.items] == ["Hook"]


def test_a_hero_with_no_weapon_sits_out_by_default_and_helps():
    run = HardRun().go("Brawl").end_fight("retreated", [ARM, ARM]).go("Move on", "Brawl")
    assert run.labels[run.position.ask.default] == "Dee sits out (can use no weapon)"
    fight, (bo,) = run.go("Dee sits").position.link()
    assert ([role.fighter.name for role in fight.heroes], bo.body.adrenaline) == (["Bo"], 1)
    story = run.end_fight("won").state.story
    assert (story.present, story.party[0].body.arms) == ((0, 1), 2)


def test_twins_keep_their_own_wounds_when_one_sits_out():
    dee = hard_road().heroes[0]
    run = HardRun(heroes=(dee, dee))
    run.edit(body=replace(run.state.story.party[0].body, wounds=(ARM, ARM)))
    party = run.go("Brawl", "Dee 1 sits").end_fight("won", [LIGHT]).state.story.party
    assert [member.body.wounds for member in party] == [(ARM, ARM), (LIGHT,)]


def test_a_hero_says_each_line_once_and_has_a_matter_of_their_own():
    run = HardRun().go("School", "Pay up", "School")
    assert run.told.count("Dee: 'At last.'") == run.told.count("Dee: 'Another bed.'") == 1
    assert [member.voice for member in run.state.story.party] == ["dee", "stranger"]
    without_her = HardRun(heroes=hard_road().heroes[1:]).go("School")
    assert "Pay up" not in without_her.labels


def test_the_hero_whose_matter_it_is_pays_for_a_choice_and_keeps_what_it_gives():
    act, school = hard_road().acts[0], hard_road().all_stops()["school"]
    letter = replace(
        school,
        id="letter",
        name="Letter",
        when=(Condition(hero="stranger"),),
        choices=(Branch(label="Read it", breath=-3, gain=("locket",)), Branch(label="Burn it")),
        items={"locket": Item(id="locket", name="Locket", protection=1)},
    )
    run = HardRun(acts=(replace(act, stops=(*act.stops, letter)),)).go("Letter")
    ask = run.position.ask
    assert text.explain(run.route, run.state, ask, ask.options[0]).startswith("Locket: ")
    party = run.go("Read it").state.story.party
    assert [(hero.body.breath, hero.items) for hero in party] == [(4, ()), (1, ("locket",))]


def test_the_lots_pick_one_of_an_acts_openings():
    act, school = hard_road().acts[0], hard_road().all_stops()["school"]
    act = replace(act, opening=school, other_openings=(replace(school, id="annexe"),))
    opened = {HardRun(lots, acts=(act,)).state.seen for lots in range(8)}
    assert opened == {("school",), ("annexe",)}
