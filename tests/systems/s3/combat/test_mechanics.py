"""Each recipe in the guide to mechanics, played."""

from collections import Counter
from itertools import product

import pytest

from s3tui.systems.s3.combat.events import Afflicted, Attacked, ExtraAction, Passed
from s3tui.systems.s3.throws import CountedEffort, Throw
from tests.systems.s3.combat.mechanics import ROW, band, marks, story, with_recipes
from tests.systems.s3.combat.staging import (
    acting,
    fortitudes,
    hurts,
    next_round,
    owning,
    staged,
    statuses,
)

TELEGRAPH = "rules = { telegraph = true }\n"
TRICK = 'skills = { melee = 10, stealth = 10 }\ntricks = [{ name = "Sneak", skill = "stealth" }]'
HUGE = "fortitude = 40"


def landed(script, *heads):
    script.throw(*heads).declare()
    return script


def bonuses(script):
    return [die.throws[0].bonus for die in script.declare()]


def test_each_head_adds_to_the_blow():
    script = with_recipes("flurry", f";{HUGE}").choose("coins", count=5)
    assert hurts(landed(script, 3, 4)) == [(1, 6 + 3)]


@pytest.mark.parametrize("throws", [(Throw(7, 3),), (Throw(5, 2, gear=1), Throw(4, 4, damage=2))])
def test_the_odds_of_counted_heads_are_those_of_the_coins(throws):
    die = CountedEffort(throws, force_by_heads=tuple(range(0, 26, 2)), told=True)
    falls = list(product(*(range(1 << throw.coins) for throw in throws)))
    counts = Counter(die.read(faces) for faces in falls)
    assert dict(die.odds()) == {score: count / len(falls) for score, count in counts.items()}


@pytest.mark.parametrize(
    ("each", "times"),
    [
        ('"heads"', 3),
        ('{ of = "heads", who = "other" }', 4),
        ('"coins"', 5),
        ('{ of = "coins", per = 2 }', 2),
        ('{ of = "coins", who = "other", most = 7 }', 7),
        ('"enemies"', 1),
        ('"allies"', 0),
        ('"round"', 1),
        ('{ of = "fortitude_lost", who = "other" }', 2),
        ('{ of = "adrenaline", who = "other" }', 1),
    ],
)
def test_what_a_deed_counts_after_a_hit(each, times):
    knack = owning(f'{{ when = "hit", do = [{{ adrenaline = 1, each = {each} }}] }}')
    assert landed(staged(knack).choose("coins", count=5), 3, 4).body(0).adrenaline == times


def test_each_target_is_counted_apart():
    each = '{ of = "fortitude_lost", who = "target" }'
    foes = '[{ fighter = "foe", wounded = 2 }, "foe", { fighter = "foe", wounded = 1 }]'
    script = acting(f'{{ damage = 2, who = "enemies", each = {each} }}', foes=foes)
    assert hurts(script) == [(1, 4), (3, 2)]


@pytest.mark.parametrize(("count", "damage"), [(1, 6), (2, 5), (5, 4)])
def test_each_ally_here_adds_armor_up_to_a_limit(count, damage):
    script = with_recipes(foe="shield-wall", foes=f'[{{ fighter = "foe", count = {count} }}]')
    assert hurts(landed(script, 6, 4)) == [(1, damage)]


def test_breath_spent_counts_that_of_the_stunt_itself():
    assert bonuses(with_recipes(f"running-on-empty;{TRICK}").choose("trick")) == [1, 0]
    assert bonuses(with_recipes("running-on-empty")) == [0, 0]


def test_all_breath_is_spent_on_one_blow():
    script = with_recipes("last-gasp").choose("talent")
    assert (hurts(script), script.body(0).breath) == ([(1, 9)], 0)


def test_poison_stacks_bites_and_wanes():
    script = next_round(landed(with_recipes("envenom", f";{HUGE}"), 5, 4))
    assert (hurts(script)[-1], script.spot(1).stacks("venom")) == ((1, 3), 2)
    assert landed(script, 9, 4).spot(1).stacks("venom") == 5
    assert "Foe now has Venom 5. (Envenom)" in story(script)


def test_stacks_are_spent_for_damage():
    script = with_recipes("envenom catalyst", f";{HUGE}")
    assert "talent" not in script.verbs
    next_round(landed(script, 5, 4)).choose("talent")
    assert (hurts(script)[-1], script.spot(1).has("venom")) == ((1, 4), False)


def test_a_trait_grows_to_its_most():
    script, damages = with_recipes(f";{HUGE}", f"frenzy;{HUGE}"), []
    for _ in range(3):
        damages.append(landed(script, 10, 6).declare()[0].throws[0].damage)
        next_round(script)
    assert damages == [2, 3, 3]


def test_a_pool_of_block_absorbs_damage_until_it_is_gone():
    script = landed(with_recipes(foe="dig-in"), 5, 4)
    assert (hurts(script), script.spot(1).stacks("block")) == ([], 3)
    landed(next_round(script), 5, 4)
    assert (hurts(script), script.spot(1).has("block")) == ([(1, 2)], False)
    assert "Foe's Block absorbs 3 damage." in story(script)


def test_every_third_hit_stuns():
    script, stuns = with_recipes("third-beat", f";{HUGE}"), []
    for _ in range(6):
        now = script.state.round
        landed(script, 10, 4 if now < 3 else 1)
        stuns.append(len(script.events(Passed)))
        if script.state.round == now:
            next_round(script)
    assert stuns == [0, 0, 1, 1, 1, 2]


@pytest.mark.parametrize(
    "do",
    [
        '{ afflict = "leg" }',
        '{ afflict = "fire" }',
        '{ afflict = "poison" }',
        '{ gain = "venom", who = "other" }',
    ],
)
def test_the_next_affliction_fails_and_the_one_after_does_not(do):
    def afflicted(words):
        knack = f'[{{ when = "action", uses = 1, target = "enemy", do = [{words}] }}]'
        items = f';items = [{{ name = "Knack", effects = {knack} }}]'
        script = with_recipes(items, "lucky-charm").choose("talent")
        assert not script.spot(1).has("charm")
        return bool(script.body(1).legs or script.body(1).burning or script.spot(1).traits)

    assert (afflicted(do), afflicted(f"{do}, {do}")) == (False, True)


def test_a_trap_spares_its_own_side_and_catches_one_foe():
    script = with_recipes("set-snare", "", ROW, foes=band("foe", "b")).choose("talent")
    script.declare()
    assert (hurts(script), marks(script)) == ([(1, 4)], [])
    assert "Snare marks the a." in story(script)


def test_a_trap_catches_whoever_is_shoved_in():
    laid = '[[scenarios.test.events]]\nround = 1\ntext = "T"\ndo = [{ lay = "snare", at = "b" }]'
    script = with_recipes("ram", "", ROW + laid, foes=band("foe", "a")).choose("talent")
    assert (hurts(script), script.spot(1).has("snare")) == ([(1, 4)], False)


def test_a_trap_that_shoves_springs_no_other():
    spring = '{ name = "Spring", effects = [{ when = "arrives", do = [{ shove = "self" }] }] }'
    lays = ", ".join(f'{{ lay = {spring}, at = "{zone}" }}' for zone in "abc")
    script = acting(f'{lays}, {{ shove = "other" }}', scenario=ROW, foes=band("foe", "a"))
    assert sum("throws Foe" in line for line in story(script)) == 2


def test_a_blow_lands_where_it_was_aimed_on_whoever_is_there():
    gun = ';weapons = ["rifle"]\nskills = { sharpshooting = 10, acrobatics = 10 }'
    script = with_recipes(f"mortar{gun}", gun, ROW, foes=band("foe", "b")).choose("talent")
    next_round(script)
    assert (hurts(script), marks(script)) == ([], [("b", "shellfall")])
    next_round(script.choose("go", "b"))
    assert (hurts(script), marks(script)) == ([(0, 9), (1, 9)], [])


def test_fire_spreads_over_dry_ground():
    gun = ';weapons = ["rifle"]\nskills = { sharpshooting = 10, acrobatics = 10 }'
    script = with_recipes(f"firepot{gun}", "dozing", ROW, foes=band("foe", "b")).choose("talent")
    assert marks(script) == [("a", "flames"), ("b", "flames")]
    assert [body.burning for body in script.state.bodies] == ["fire", "fire"]


def test_fire_burns_whoever_enters():
    script = with_recipes("firepot", "", ROW, foes=band("foe", "b", "c", "c"))
    script.choose("talent", target=1).choose("act", target=2).declare()
    assert script.events(Afflicted)[0] == Afflicted(2, "fire")


@pytest.mark.parametrize(("zone", "grubs", "hurt"), [("a", 0, [(0, 1)]), ("c", 1, [])])
def test_a_spawn_is_blocked_by_standing_on_it(zone, grubs, hurt):
    gun = ';weapons = ["rifle"]\nskills = { sharpshooting = 10, acrobatics = 10, melee = 10 }'
    script = next_round(with_recipes(gun, f"brood{gun}", ROW, foes=band("foe", zone)))
    assert (statuses(script)[2:].count("up"), hurts(script)) == (grubs, hurt)


def test_the_summoned_take_turns_give_the_foes_one_and_stay_behind():
    script = with_recipes("whistle")
    assert statuses(script) == ["up", "up", "absent", "absent"]
    script.choose("talent").miss()
    assert script.state.actor == 2
    script.throw(4, 5).choose("disengage")
    assert (script.state.actor, script.state.round) == (1, 1)
    script.miss().choose("act", target=0).choose("talent")
    assert statuses(script) == ["up"] * 4
    while not script.ending:
        script.declare()
        script.game.throw()
        script.declare()
    assert [survivor.fighter for survivor in script.game.outcome.carried] == ["hero", "foe"]


def test_each_of_a_mob_splits():
    foes = '[{ fighter = "foe", count = 2, wounded = 7 }]'
    script = with_recipes(foe="divides", foes=foes)
    assert statuses(script) == ["up", "absent", "absent", "up", "up", "up", "up"]
    assert fortitudes(script)[3:] == [3] * 4


def test_a_fighter_rises_once():
    script = landed(with_recipes(foe="undying;fortitude = 5"), 7, 4)
    assert (statuses(script), fortitudes(script)) == (["up", "up"], [10, 4])
    assert landed(next_round(script), 9, 4).ending == "won"


def test_a_sleeper_takes_no_turn_until_approached():
    script = with_recipes("", "dozing", ROW, foes=band("foe", "c"))
    script.declare()
    assert script.events(Passed)[-1] == Passed(1, "asleep")
    assert (script.state.round, script.spot(1).has("dozing")) == (2, False)


def test_those_who_are_awake_take_the_sleepers_turns():
    foes = '[{ fighter = "foe", zone = "c", traits = ["dozing"] }, { fighter = "foe", zone = "a" }]'
    script = with_recipes("", "", ROW, foes=foes).miss()
    assert script.state.actor == 2


def test_a_foe_changes_sides_as_they_stand():
    foes = '[{ fighter = "foe", wounded = 3 }, "foe"]'
    script = with_recipes("better-offer", foes=foes).choose("talent")
    field = script.game.position.activity
    turncoat = field.twins[1]
    assert field.standing(script.state, "heroes") == [0, turncoat]
    assert (field.standing(script.state, "foes"), script.body(turncoat).fortitude) == ([2], 7)


@pytest.mark.parametrize(("foe", "ending"), [("", "won"), (";boss = true", None)])
def test_the_last_foe_to_change_sides_ends_the_fight_but_a_boss_never_does(foe, ending):
    script = with_recipes("better-offer", foe, foes='[{ fighter = "foe", wounded = 1 }]')
    assert script.choose("talent").ending == ending


def test_an_ally_is_granted_an_action_that_gives_the_foes_no_turn():
    script = with_recipes("command", heroes='["hero", "hero"]').choose("talent").miss()
    for _ in range(4):
        script.miss()
    assert [event.who for event in script.events(Attacked)] == [0, 1, 2, 1, 2]
    assert script.events(ExtraAction) == [ExtraAction(1)]


def test_two_swap_places():
    script = with_recipes("castling", "", ROW, heroes=band("hero", "a", "c"))
    script.choose("act", target=0).choose("talent")
    assert [spot.zone for spot in script.state.spots[:2]] == ["c", "a"]


@pytest.mark.parametrize(
    ("ground", "zones", "hurt"),
    [(ROW, "ab", [(1, 3), (2, 3)]), (ROW, "ac", []), ('zones = [{ name = "A" }]', "a", [(1, 3)])],
)
def test_a_shove_into_someone_or_something_hurts(ground, zones, hurt):
    script = with_recipes("ram", "", ground, foes=band("foe", *zones)).choose("talent")
    assert hurts(script) == hurt


def test_a_shove_is_followed_through():
    script = with_recipes("ram follow-through", "", ROW, foes=band("foe", "a")).choose("talent")
    assert script.events(Passed) == [Passed(1, "stunned")]


@pytest.mark.parametrize(
    ("more", "bonus"), [("", 0), (", wounded = 1", 2), (', traits = ["venom"]', 2)]
)
def test_any_of_several_conditions_will_do(more, bonus):
    assert bonuses(with_recipes("vulture", foes=f'[{{ fighter = "foe"{more} }}]'))[0] == bonus


def test_a_missed_stunt_gives_its_breath_back():
    script = with_recipes(f"showman;{TRICK}").choose("trick")
    assert landed(script, (4, 4), 5).body(0).breath == 3


def test_a_defenders_stunt_is_known_to_effects():
    knack = owning('{ when = "defend", if = { stunt = true }, do = [{ bonus = 2 }] }')
    assert bonuses(staged(foe=knack + TRICK).choose("trick")) == [0, 2]
    assert bonuses(staged(foe=knack + TRICK)) == [0, 0]


def test_a_knockout_grants_one_more_action_and_no_third():
    script = with_recipes("reaper", ";fortitude = 3", foes='[{ fighter = "foe", count = 3 }]')
    landed(landed(script, 6, 4), 6, 4)
    assert (statuses(script), script.state.actor) == (["up", "down", "down", "up"], 3)


def test_each_fallen_ally_is_answered_once():
    script = with_recipes("", "avenger;fortitude = 3", foes='[{ fighter = "foe", count = 3 }]')
    assert landed(script, 6, 4).body(3).adrenaline == 2
    assert landed(next_round(script), 9, 2).body(3).adrenaline == 2 + 4


@pytest.mark.parametrize(("target", "bonus", "adrenaline"), [(1, 1, 1), (2, 0, 0)])
def test_spoiling_the_announced_turn_is_rewarded(target, bonus, adrenaline):
    script = with_recipes("spoiler", "", TELEGRAPH, foes='["foe", "foe"]')
    script.choose("act", target=1).choose("attack", target=target)
    assert bonuses(script)[0] == bonus
    assert landed(script, 6, 4).body(0).adrenaline == adrenaline


@pytest.mark.parametrize(("rule", "bonus"), [(TELEGRAPH, 3), ("", 0)])
def test_the_announced_target_is_braced(rule, bonus):
    assert bonuses(with_recipes("braced", "", rule).miss())[1] == bonus


@pytest.mark.parametrize(("armor", "damage"), [(1, 0), (3, 6)])
def test_armor_is_punished(armor, damage):
    script = with_recipes("tin-opener", f';armor = {{ name = "Mail", protection = {armor} }}')
    assert script.declare()[0].throws[0].damage == damage


def test_a_guard_and_a_mark_can_be_asked_about():
    def bonus(need, verb):
        lay = (
            '{ when = "action", uses = 1, do = [{ lay = { name = "Smoke" }, spares = "allies" }] }'
        )
        hero = owning(f'{{ when = "defend", if = {need}, do = [{{ bonus = 5 }}] }}', lay)
        script = staged(hero, "", 'rules = { teamwork = ["guard"] }', heroes='["hero", "hero"]')
        return bonuses(script.choose(verb))[1]

    assert [bonus("{ guarding = true }", verb) for verb in ("guard", "talent")] == [2 + 5, 0]
    assert [bonus('{ ground = "smoke" }', verb) for verb in ("guard", "talent")] == [2, 5]


@pytest.mark.parametrize(("foe", "offered"), [("", True), ("tin-opener", False)])
def test_one_who_is_immune_to_edges_can_still_be_thrown(foe, offered):
    ground = 'zones = [{ name = "A", edge = "the rail", links = ["b"] }, { name = "B" }]'
    fists = ";skills = { hand_to_hand = 10 }\nweapons = []"
    script = with_recipes(fists, foe, ground, foes=band("foe", "a")).throw(6, 4)
    assert ("edge" in script.verbs, "throw" in script.verbs) == (offered, True)
