"""One worked example or more for each word of the vocabulary."""

import re
from pathlib import Path

import pytest

from s3tui.systems.s3.combat.events import Attacked
from s3tui.systems.s3.effects import Word, first_key
from tests.packing import examples
from tests.systems.s3.combat.staging import (
    RAGE,
    YARD,
    acting,
    at,
    fortitudes,
    hurts,
    next_round,
    owning,
    staged,
    statuses,
)

MAIL = 'armor = { name = "Mail", protection = 3 }\n'
SWORD = 'weapons = ["sword"]\n'
THREE = '[{ fighter = "foe", count = 3 }]'


def test_every_word_has_an_example_here_or_among_the_recipes():
    played = [Path(__file__).read_text(encoding="utf-8"), *examples("authors/mechanics.md", "toml")]
    shown = set(re.findall(r"\{\{? (\w+) = ", "".join(played)))
    assert {first_key(word) for word in Word.members} <= shown


@pytest.mark.parametrize(
    ("do", "total", "damage"),
    [
        ("{ bonus = 1 }", 7, 3),
        ("{ bonus = -1 }, { power = 2 }", 5, 5),
        ("{ pierce = 2 }", 6, 5),
        ("{ pierce = 10 }", 6, 6),
    ],
)
def test_what_an_attack_can_trade(do, total, damage):
    script = staged(owning(f'{{ when = "attack", breath = 1, do = [{do}] }}'), MAIL)
    script.choose("talent").throw(6, 4).declare()
    assert (script.events(Attacked)[0].total, hurts(script)) == (total, [(1, damage)])
    assert script.body(0).breath == 2


@pytest.mark.parametrize(
    ("do", "damage"), [("{ armor = 2 }", 1), ("{ armor = -9 }", 6), ("{ cap = 2 }", 2)]
)
@pytest.mark.parametrize("when", ["always", "defend"])
def test_what_softens_a_blow(when, do, damage):
    script = staged(foe=MAIL + owning(f'{{ when = "{when}", do = [{do}] }}'))
    script.throw(6, 4).declare()
    assert hurts(script) == [(1, damage)]


@pytest.mark.parametrize(("times", "damage"), [(1, 4), (2, 2)])
def test_a_parrying_weapons_damage_counts_as_armor(times, damage):
    script = staged(foe=SWORD + owning(f'{{ when = "defend", do = [{{ brace = {times} }}] }}'))
    script.throw(6, 4).declare()
    assert hurts(script) == [(1, damage)]


def test_a_defence_adds_its_power_to_the_counter():
    script = staged(foe=owning('{ when = "defend", do = [{ bonus = 1 }, { power = 3 }] }'))
    script.throw(1, 4)
    assert (script.events(Attacked)[0].against, hurts(script)) == (5, [(0, 7)])


def test_another_skill_is_thrown_with_the_same_weapon():
    knack = owning('{ when = "attack", breath = 1, do = [{ skill = "medicine" }] }')
    script = staged(knack + SWORD + "skills = { melee = 4, medicine = 9 }").choose("talent")
    throw = script.declare()[0].throws[0]
    assert (throw.skill, throw.pool, throw.bonus, throw.damage) == ("medicine", 9, 1, 2)


@pytest.mark.parametrize(
    ("ill", "do"),
    [
        ("fire", '{ damage = 4, element = "fire" }'),
        ("acid", '{ afflict = "acid" }'),
        ("poison", '{ afflict = "poison" }'),
        ("blind", '{ afflict = "blind" }'),
        ("leg", '{ afflict = "leg" }'),
        ("throw", '{ shove = "other" }'),
        ("pin", '{ grapple = "pin" }'),
        ("disarm", '{ disarm = "other" }'),
    ],
)
def test_an_immunity_stops_what_would_otherwise_tell(ill, do):
    def changed(ills):
        proof = owning(f'{{ when = "always", do = [{{ immune = [{ills}] }}] }}')
        script = acting(do, foe=proof, scenario=YARD, foes=f"[{at('yard')}]")
        before, after = script.game.history[-1].before.state, script.state
        return (before.bodies[1], before.spots[1], ()) != (
            after.bodies[1],
            after.spots[1],
            after.holds,
        )

    assert (changed(f'"{ill}"'), changed('"deaf"')) == (False, True)


@pytest.mark.parametrize(
    ("do", "damage"),
    [
        ("{ damage = 5 }", 2),
        ("{ damage = 5, piercing = true }", 5),
        ('{ damage = 5, element = "acid" }', 5),
        ('{ damage = 5, weapon = "own" }', 2),
        ('{ damage = 5, weapon = "theirs" }', 4),
    ],
)
def test_damage(do, damage):
    assert hurts(acting(do, foe=MAIL + SWORD))[0] == (1, damage)


@pytest.mark.parametrize(
    ("whom", "hit"),
    [
        ('who = "self"', [0]),
        ('who = "other"', [2]),
        ('who = "allies"', [1]),
        ('who = "enemies"', [2, 3]),
        ('who = "enemies", at = "here"', [2]),
        ('who = "heroes"', [0, 1]),
        ('who = "foes", at = "hall"', [3]),
        ('who = "bystanders"', [4]),
        ('who = "everyone", at = "there"', [1, 2, 4]),
        ('who = "Scout"', [3]),
    ],
)
def test_whom_a_word_reaches(whom, hit):
    script = acting(
        f"{{ damage = 1, {whom} }}",
        scenario=YARD + f"bystanders = [{at('yard')}]",
        heroes='["hero", "foe"]',
        foes=f"""[{at("yard")}, {at("hall", more=', name = "Scout"')}]""",
    )
    assert [who for who, _ in hurts(script)] == hit


def test_a_sweep_lands_on_the_weakest_beside_the_target():
    knack = owning('{ when = "attack", breath = 1, then = [{ sweep = 1, less = 2 }] }')
    foes = '["foe", "foe", { fighter = "foe", wounded = 1 }]'
    script = staged(knack, MAIL, foes=foes).choose("attack", target=1).choose("talent")
    script.throw(8, 4).declare()
    assert hurts(script) == [(1, 5), (3, 3)]


def test_a_piercing_sweep_pierces_everyone():
    knack = owning('{ when = "attack", do = [{ pierce = 2 }], then = [{ sweep = 2 }] }')
    script = staged(knack, MAIL, foes=THREE).throw(5, 4)
    script.declare()
    assert hurts(script) == [(1, 4), (2, 4), (3, 4)]


@pytest.mark.parametrize(
    ("what", "key", "value"),
    [
        ("arm", "arms", 1),
        ("leg", "legs", 1),
        ("blind", "blind", True),
        ("deaf", "deaf", True),
        ("stun", "stunned", True),
        ("fire", "burning", "fire"),
        ("acid", "burning", "acid"),
        ("poison", "burning", "poison"),
    ],
)
def test_afflictions(what, key, value):
    script = acting(f'{{ afflict = "{what}" }}', foes=THREE)
    assert getattr(script.body(1), key) == value


@pytest.mark.parametrize(("broken", "back"), [("false", "sword"), ("true", "bare-hands")])
def test_a_dropped_weapon_is_back_after_the_next_round_and_a_broken_one_never(broken, back):
    script = acting(f'{{ disarm = "other", broken = {broken} }}', foe=SWORD)
    field, held = script.game.position.activity, []
    for _ in range(3):
        held += field.arsenal(script.state, 1)
        next_round(script)
    assert held == ["bare-hands", "bare-hands", back]


def test_a_choke_taken_while_disarmed_can_be_finished():
    script = acting('{ disarm = "other" }', foe=SWORD).miss().miss().throw(2, 0).choose("strangle")
    script.miss().choose("finish").throw(2, 0)
    assert script.ending == "beaten"


@pytest.mark.parametrize("kind", ["pin", "strangle"])
def test_a_grapple_needs_no_fit_weapon(kind):
    (hold,) = acting(f'{{ grapple = "{kind}" }}').state.holds
    assert (hold.kind, hold.holder, hold.victim) == (kind, 0, 1)


@pytest.mark.parametrize(("amount", "fortitude"), [(2, 7), (9, 10)])
def test_healing_stops_at_full_fortitude(amount, fortitude):
    script = acting(f"{{ heal = {amount} }}", heroes='[{ fighter = "hero", wounded = 5 }]')
    assert fortitudes(script) == [fortitude, 10]


@pytest.mark.parametrize(
    ("harm", "cure"),
    [
        ('{ afflict = "acid" }', "burning"),
        ('{ afflict = "stun" }', "stun"),
        ('{ grapple = "pin" }', "hold"),
    ],
)
def test_cures(harm, cure):
    script = acting(f'{harm}, {{ cure = "{cure}", who = "other" }}', foes=THREE)
    assert (script.body(1).burning, script.body(1).stunned, script.state.holds) == ("", False, ())


def test_a_dose_can_be_cured_before_it_acts():
    poison = '{ name = "Wax", effects = ["deaf"] }'
    dart = f'weapons = [{{ name = "Dart", skill = "melee", poison = {poison} }}]'
    for cure, doses in (("poison", 0), ("stun", 1)):
        script = staged(dart, owning(f'{{ when = "struck", do = [{{ cure = "{cure}" }}] }}'))
        script.throw(3, 2)
        assert len(script.body(1).doses) == doses


def test_breath_and_adrenaline_keep_their_bounds():
    script = acting(
        '{ breath = 5 }, { breath = -5, who = "other" }, { adrenaline = 2 }, '
        '{ adrenaline = -1, who = "other" }',
        foe="breath = 2",
    )
    assert [(b.breath, b.adrenaline) for b in script.state.bodies] == [(3, 2), (0, 0)]


def test_a_trait_lasts_its_rounds():
    script, had = acting('{ gain = "rage", who = "other", rounds = 2 }', extra=RAGE), []
    for _ in range(3):
        had.append(script.spot(1).has("rage"))
        next_round(script)
    assert had == [True, True, False]


def test_a_gained_trait_works_and_a_lost_one_does_not():
    gained = acting('{ gain = "rage", who = "other" }', extra=RAGE)
    lost = acting('{ lose = "rage", who = "other" }', foe='traits = ["rage"]', extra=RAGE)
    assert [script.declare()[0].throws[0].damage for script in (gained, lost)] == [2, 0]


def test_hiding_and_revealing():
    assert acting('{ hide = "other" }').spot(1).hidden
    assert not acting('{ afflict = "fire" }, { hide = "other" }').spot(1).hidden
    assert not acting('{ hide = "other" }, { reveal = "enemies" }').spot(1).hidden


@pytest.mark.parametrize(("to", "zone", "harm"), [("", "pit", [(1, 6)]), ("hall", "hall", [])])
def test_a_shove_looks_for_the_worst_hazard(to, zone, harm):
    script = acting(
        f'{{ shove = "other", to = "{to}" }}', scenario=YARD, foes=f"[{at('yard')}, 'foe']"
    )
    assert (script.spot(1).zone, hurts(script)) == (zone, harm)


def test_a_shove_can_pull():
    script = acting('{ shove = "other", to = "here" }', more=', range = "long"', scenario=YARD)
    assert script.spot(1).zone == "yard"


@pytest.mark.parametrize(("leap", "zone"), [("there", "hall"), ("away", "pit"), ("pit", "pit")])
def test_leaps(leap, zone):
    script = acting(f'{{ leap = "{leap}" }}', more=', range = "long"', scenario=YARD)
    assert (script.spot(0).zone, hurts(script)) == (zone, [])


@pytest.mark.parametrize(
    ("do", "ending", "status"),
    [
        ('{ flee = "enemies" }', "routed", "fled"),
        ('{ surrender = "enemies" }', "surrendered", "yielded"),
        ('{ end = "victory" }', "achieved", "up"),
        ('{ end = "defeat" }', "thwarted", "up"),
    ],
)
def test_words_that_end_a_fight(do, ending, status):
    script = acting(do)
    assert (script.ending, statuses(script)[1]) == (ending, status)


def test_a_flood_puts_out_fires_and_a_new_hazard_strikes_everyone_there():
    flood = '{ change = "here", water = true, cover = 2, hazard = { name = "Surge", damage = 1 } }'
    script = acting('{ afflict = "fire" }, ' + flood)
    zone = script.game.position.activity.zone(script.state, 0)
    assert (zone.water, zone.cover, script.body(1).burning) == (True, 2, "")
    assert hurts(script) == [(0, 1), (1, 1)]


def test_links_close_and_open():
    zones = YARD.replace('"pit", ', '{ to = "pit", closed = true }, ')
    do = '{ link = ["hall", "yard"], open = false }, { link = ["yard", "pit"] }'
    script = acting(do, "self", scenario=zones)
    ways = script.game.position.activity.ways
    assert list(ways(script.game.history[0].after.state, 0)) == ["hall"]
    assert (list(ways(script.state, 0)), ways(script.state, 1)) == (["pit"], {})


def test_a_new_objective_counts_its_rounds_from_now():
    knack = (
        '{ when = "action", uses = 1, do = [{ objective = { kind = "hold_out", rounds = 2 } }] }'
    )
    script = next_round(staged(owning(knack))).choose("talent")
    assert next_round(script).ending is None
    assert (next_round(script).ending, script.state.round) == ("held_out", 3)


def test_a_table_has_the_odds_of_its_weights_and_does_what_its_row_says():
    rows = '{ text = "A.", weight = 3 }, { text = "B.", do = [{ damage = 4 }] }'
    script = acting(f"{{ table = [{rows}] }}")
    assert list(script.game.position.results()) == [((1,), 0.75), ((2,), 0.25)]
    script.game.throw([(2,)])
    assert hurts(script) == [(1, 4)]
