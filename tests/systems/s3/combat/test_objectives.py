"""Escorts, things and optional goals."""

import pytest

from s3tui.engine.stages import Option
from s3tui.systems.s3.body import Body, Survivor
from s3tui.systems.s3.combat.events import Hurt
from s3tui.systems.s3.combat.goal_progress import progress
from s3tui.systems.s3.combat.goal_text import condition_text
from s3tui.systems.s3.combat.goals import goals_met
from tests.packing import faults_in
from tests.scripting import Script, fight
from tests.systems.s3.combat.staging import owning

COFFIN = '[fighters.coffin]\nname = "Coffin"\nfortitude = 12\nthing = true'
WARD = '{ fighter = "coffin", ward = true }'
ESCORT = 'objective = { kind = "escort", zone = "gate", rounds = 3 }'
RUNNER = "skills = { melee = 10, acrobatics = 10, athletics = 10 }"


def escort(scenario=ESCORT, heroes='"hero"', foe_at="cellar", lane="", foe=""):
    zones = f"""zones = [
        {{ name = "Yard", links = ["shed", "lane"] }},
        {{ name = "Lane", links = ["gate"]{lane} }},
        {{ name = "Gate" }},
        {{ name = "Shed", links = [{{ to = "cellar", closed = true }}] }},
        {{ name = "Cellar" }},
    ]"""
    foes = f'[{{ fighter = "foe", zone = "{foe_at}" }}]'
    return fight(
        RUNNER, foe, f"{scenario}\n{zones}", COFFIN, heroes=f"[{heroes}, {WARD}]", foes=foes
    )


def told(script):
    tell = script.game.position.activity.presenter.tell
    return " ".join(beat.text for entry in script.game.history for beat in tell(entry.events))


def test_a_relay_takes_the_ward_two_zones_in_a_round():
    script = Script(escort(heroes='"hero", { fighter = "hero", zone = "lane" }'))
    script.choose("act", target=0)
    assert (script.ending, script.game.outcome.score, script.state.round) == ("delivered", 1, 1)
    assert "Hero 1 brings Coffin along." in told(script)


def test_the_ward_is_not_taken_away_from_the_goal():
    script = Script(escort(foe_at="yard"))
    assert script.decision.default == Option("go", "lane")
    assert script.decision.label(Option("go", "lane")) == "To the lane with Coffin"
    assert script.decision.label(Option("go", "shed")) == "To the shed"
    script.choose("go", "shed").choose("allow")
    assert (script.spot(0).zone, script.spot(1).zone) == ("shed", "yard")


@pytest.mark.parametrize(("heads", "zone"), [(0, "yard"), (10, "lane")])
def test_the_ward_goes_up_only_with_a_climb_that_succeeds(heads, zone):
    script = Script(escort(lane=", height = 1")).throw(heads)
    assert script.spot(0).zone == script.spot(1).zone == zone


def test_an_escort_is_lost_at_its_deadline():
    script = Script(escort(ESCORT.replace("3", "1")))
    assert (script.ending, script.spot(1).zone) == ("too_late", "lane")


def test_a_hero_may_take_the_ward_up_to_a_closed_link_or_wait():
    script = Script(escort(ESCORT.replace("gate", "cellar")))
    assert {option.what for option in script.decision.options} == {"", "shed", "lane"}
    assert script.decision.default == Option("go", "shed")
    script.choose("go", "shed")
    assert script.spot(1).zone == "shed"


def test_one_who_cannot_get_at_an_enemy_may_still_move():
    zones = """zones = [
        { name = "Quay" },
        { name = "Yard", links = ["quay"] },
        { name = "Vault", links = [{ to = "yard", closed = true }] },
    ]"""
    script = Script(fight(scenario=zones, foes='[{ fighter = "foe", zone = "vault" }]'))
    assert script.decision.default == Option("stay")
    assert Option("go", "yard") in script.decision.options


def test_an_event_can_begin_an_escort():
    change = '{ objective = { kind = "escort", zone = "gate" } }'
    event = f'events = [{{ round = 2, text = "Run!", do = [{change}] }}]'
    script = Script(escort(event, foe_at="yard"))
    assert script.decision.default == Option("stay")
    script.miss().miss().choose("go", "lane").choose("allow")
    assert script.spot(1).zone == "lane"


@pytest.mark.parametrize(("rule", "verb"), [("false", "stay"), ("true", "go")])
def test_goal_first_makes_the_plain_choice_a_move_to_the_goal(rule, verb):
    scenario = f"""objective = {{ kind = "reach", zone = "gate" }}
        rules.goal_first = {rule}
        zones = [{{ name = "Yard", links = ["gate"] }}, {{ name = "Gate" }}]"""
    script = Script(fight(scenario=scenario, foes='[{ fighter = "foe", zone = "yard" }]'))
    assert script.decision.default.verb == verb


def attack_on_the_coffin():
    boxer = "skills = { hand_to_hand = 10 }\nweapons = []"
    text = escort('objective = "protect"\nfirst = "foes"', foe_at="yard", foe=boxer)
    return Script(text).choose("attack", target=1)


def test_a_thing_never_counters():
    script = attack_on_the_coffin().throw(0, 1)
    assert not script.events(Hurt) and script.decision.side == "heroes"
    assert "Foe misses Coffin." in told(script)


def test_a_thing_can_only_be_damaged_and_gains_no_adrenaline():
    script = attack_on_the_coffin().throw(7, 0)
    assert (script.body(1).fortitude, script.body(1).adrenaline) == (8, 0)
    assert script.decision.side == "heroes"
    assert "Coffin is badly damaged." in told(script)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (fight(scenario='objective = "escort"'), "needs the `zone`"),
        (escort().replace(f", {WARD}", ""), "`escort` needs a hero with `ward = true`"),
        (escort(""), "can be a ward"),
        (fight(extra=COFFIN, foes='["coffin"]'), "make it a ward or a bystander"),
        (fight(scenario="goals = [{ fortune = 1 }]"), "exactly one of"),
        (fight(scenario='goals = [{ within = 1, felled = "foe" }]'), "exactly one of"),
        (fight(scenario='goals = [{ felled = "fooe" }]'), "nobody here is `fooe`"),
        (fight(scenario='goals = [{ has = "key" }]'), "nobody here can have `key`"),
        (fight(scenario=f"goals = [{'{ within = 1 },' * 3}]"), "2"),
    ],
)
def test_a_faulty_objective_or_goal_is_refused(text, fault):
    assert any(fault in found for found in faults_in(text))


KEY = 'traits = [{ name = "Key" }]'


@pytest.mark.parametrize(
    ("test", "words", "midway", "met"),
    [
        ("within = 2", "Win within 2 rounds", "open", True),
        ("within = 1", "Win within 1 round", "failed", False),
        ('standing = "heroes"', "No hero falls", "open", True),
        ('standing = "foe"', "Leave Foe standing", "open", False),
        ('unhurt = "hero"', "Keep Hero unhurt", "failed", False),
        ('felled = "foe"', "Bring down Foe", "open", True),
        ("keep_breath = true", "Lose no Breath", "open", True),
        ('has = "key"', "A hero ends with Key", "met", True),
        ('lacks = "key"', "Nobody ends with Key", "failed", False),
    ],
)
def test_goals_in_a_fight_won_in_round_two_by_a_wounded_hero(test, words, midway, met):
    script = Script(fight(KEY, "fortitude = 1", f"goals = [{{ {test} }}]")).miss().throw(5, 4)
    field = script.choose("wound").game.position.activity
    (goal,) = field.scenario.goals
    assert (condition_text(field, goal), progress(field, script.state, goal)) == (words, midway)
    outcome = script.throw(6, 4).game.outcome
    assert goals_met(field.scenario, outcome) == ([goal] if met else [])
    assert f"Bonus {'met' if met else 'failed'}: {words}" in field.presenter.epilogue(outcome)


def knack(when, word):
    return owning(f'{{ when = "{when}", uses = 1, do = [{word}] }}')


CURSE = '[traits.curse]\nname = "Curse"'
CURSED = 'traits = ["curse"]\n'


@pytest.mark.parametrize(
    ("test", "hero", "foe", "midway"),
    [
        ('lacks = "curse"', CURSED + knack("action", '{ lose = "curse" }'), "", "open"),
        ('lacks = "curse"', knack("struck", '{ gain = "curse", rounds = 3 }'), "", "open"),
        ('lacks = "curse"', knack("struck", '{ gain = "curse" }'), "", "failed"),
        ('unhurt = "hero"', knack("fells", "{ heal = 9 }"), "", "open"),
        ('unhurt = "hero"', "", knack("fells", "{ heal = 9 }"), "failed"),
    ],
)
def test_a_goal_has_failed_only_if_nothing_could_put_it_right(test, hero, foe, midway):
    script = Script(fight(hero, foe, f"goals = [{{ {test} }}]", CURSE))
    if script.decision and script.decision.kind == "action":
        script.choose("attack")
    field = script.miss().throw(5, 4).choose("wound").game.position.activity
    assert progress(field, script.state, *field.scenario.goals) == midway


def test_a_trait_of_one_who_never_came_does_not_fail_a_goal():
    later = '{ round = 9, text = "!", foes = [{ fighter = "foe", traits = ["curse"] }] }'
    script = Script(fight("", "", f'goals = [{{ lacks = "curse" }}]\nevents = [{later}]', CURSE))
    field = script.game.position.activity
    assert progress(field, script.state, *field.scenario.goals) == "open"


def test_wounds_from_before_the_fight_do_not_fail_a_goal():
    text = fight("", "fortitude = 1", 'goals = [{ unhurt = "heroes" }]')
    script = Script(text, carried=(Survivor("heroes", "hero", Body(3, legs=1)),))
    assert script.throw(6, 4).game.outcome.goals == (0,)


def test_a_stunt_fails_the_goal_of_keeping_breath():
    hero = f'breath = 1\n{RUNNER}\ntricks = [{{ name = "Vault", skill = "acrobatics" }}]'
    script = Script(fight(hero, "fortitude = 1", "goals = [{ keep_breath = true }]"))
    outcome = script.choose("trick").throw((6, 6), 4).game.outcome
    assert (outcome.score, outcome.goals) == (1, ())


def test_a_lost_fight_meets_no_goal():
    script = Script(fight("fortitude = 1", "", "goals = [{ within = 5 }]")).miss().throw(6, 4)
    assert (script.ending, script.game.outcome.goals) == ("beaten", ())
