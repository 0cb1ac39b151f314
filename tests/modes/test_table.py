"""Rolling from the sheets of the Table's characters."""

from random import Random

import pytest
from msgspec.structs import replace

from s3tui.engine.errors import BadInput
from s3tui.modes.table.names import read_named, reference
from s3tui.modes.table.rules import TableRules
from s3tui.packs.library import Library
from s3tui.play.rolls import odds_of, roll_from
from s3tui.storage import heroes
from s3tui.storage.table_state import add_character, apply_changes, characters, set_tally
from s3tui.systems import load_system, system_ids
from tests.building import OLD_PINE
from tests.modes.seating import RULES, seat


@pytest.fixture(autouse=True)
def company():
    seat("Quill", "Anvil", "Bandit", "Bandit")


def read(text):
    return RULES.read([text, ""], characters("s3"))


def named(name):
    return next(character for character in characters("s3") if character.name == name)


def finish(step, *choices):
    """Takes the choice that begins with each text in turn, and stores what comes of it."""
    for choice in choices:
        step = step.fork.take([one.startswith(choice) for one in step.fork.labels].index(True))
    assert step.fork is None
    apply_changes(step.changes)
    return [beat.text for beat in step.told]


def land(text, attack, defence, *choices):
    """Makes an attack in which each side throws this many successes."""
    ready = read(text)
    dice = zip(ready.roll.dice, (attack, defence), strict=True)
    results = tuple(die.read(((1 << heads) - 1,)) for die, heads in dice)
    return finish(ready.settle(results, Random(1)), *choices)


def do(name, label, *choices):
    finish(RULES.actions(named(name), characters("s3"))[label](Random(1)), *choices)


def everybody(label):
    finish(RULES.shared_actions(characters("s3"))[label](Random(1)))


def tracks(name, *keys):
    return tuple(named(name).tallies[key] for key in keys or ("fortitude", "adrenaline"))


@pytest.mark.parametrize(
    ("typed", "notation"),
    [
        ("quill melee/2 vs bandit 1 melee", "10/2+1 6+1"),
        ("q v b2", "10+1 6+1"),
        ("#1 sw +2 vs #3 ath/1", "10+3 4/1"),
        ("quill sword vs 8+1", "10+1 8+1"),
        ("8+1 vs anvil hand to hand", "8+1 10"),
        ("quill melee,check vs b1", "10 6"),
        ("anvil persuasion", "2"),
        ("quill evasion,melee/3", "5,10/3"),
    ],
)
def test_names_throw_what_the_sheets_say(typed, notation):
    assert odds_of(read(typed).roll) == odds_of(roll_from(RULES.system, notation.split()))


def test_a_check_counts_adrenaline_and_armor_against_a_target_number():
    set_tally(named("Quill"), RULES.system.tallies[1], 3)
    odds = odds_of(read("quill stealth/1 vs =3").roll)
    assert odds.distribution == {2: 0.5, 8: 0.5}
    assert (odds.grades["critical_success"], odds.grades["partial_failure"]) == (0.5, 0.5)


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ("zed melee", "Nobody at the table is called `zed melee`"),
        ("q v bandit", r"Bandit 1 \(#3\), Bandit 2 \(#4\)"),
        ("quill", "Sword, Fire lance, Melee"),
        ("quill s", "could be Sword, Sharpshooting, Stealth"),
        ("q sword/11 vs b1", "1 to 10 coins"),
        ("q fire vs b1 club", "not among Bandit 1's defences here: Athletics"),
        ("q sword,lunge,stealth,evasion vs b1", "cannot use Stealth"),
        ("q v q", "both sides"),
        ("#9 melee", "no row 9"),
        ("guest melee", "Guest is blank"),
        ("q sword+101", "limit for a bonus"),
    ],
)
def test_what_cannot_be_thrown_says_why(typed, fault):
    add_character("s3", "Guest")
    with pytest.raises(BadInput, match=fault):
        read(typed)


def test_wounds_counters_and_knockouts_are_applied():
    land("q v b1", 5, 3, "Strike")  # 5 + 2 Damage - 2 armor is half of 9 or more
    assert tracks("Bandit 1") == (7, 1)
    land("q v b1", 0, 3)  # the counter is 3 + 1 Adrenaline + 1 Damage - 1 armor
    assert tracks("Quill") == (11, 1)
    told = land("q v b1", 7, 5)
    assert RULES.state(named("Bandit 1")) == ["out"]
    assert tracks("Bandit 1")[0] == 5
    assert "It leaves Bandit 1 a heavy wound (Fortitude 7 → 5)." in told
    assert read("q v bandit").title == "Quill, Sword vs Bandit 2, Club"
    everybody("End the scene")
    assert (tracks("Quill"), RULES.is_out(named("Bandit 1"))) == ((11, 0), False)


def test_the_risks_are_exact():
    # On a head Quill's 11 beats any parry, with a blow of 10. On a tail her 1 meets 1 or 7.
    target, own = read("q sword/1 vs b1 club/1").risks
    assert (target, own) == (("Bandit 1", 0.5, 0.5), ("Quill", 0.25, 0))


def test_talents_injuries_and_burns_last_from_throw_to_throw():
    do("Quill", "Use Point", "Bandit 1")
    with pytest.raises(BadInput, match="cannot use Point now"):
        do("Quill", "Use Point")
    land("anvil v b1", 5, 2, "Injure an arm")  # only without the armor would it be heavy
    assert RULES.state(named("Bandit 1"))[:2] == ["hurt arm", "Marked"]
    land("q fire,lunge v b2", 1, 0)  # two blows of 4, as fire ignores armor
    assert tracks("Quill", "breath") == (0,)
    (fortitude,) = tracks("Bandit 2", "fortitude")
    everybody("Begin a round")
    assert tracks("Bandit 2", "fortitude") == (fortitude - 1,)
    assert "Marked" not in RULES.state(named("Bandit 1"))


def test_fortitude_set_by_hand_outlasts_the_scene():
    set_tally(named("Quill"), RULES.system.tallies[0], 8)
    do("Quill", "Take damage", "4: a heavy wound")
    everybody("End the scene")
    assert tracks("Quill") == (6, 0)


def test_a_hero_keeps_their_sheet_once_deleted():
    build = heroes.save_hero(OLD_PINE)
    (offer,) = RULES.offers(pytest.fail)
    add_character("s3", "Old Pine", 1, offer.sheet, RULES.starting_tallies(offer.sheet))
    heroes.delete_hero(build)
    assert RULES.sheet(named("Old Pine")) == build.fighter()


def test_a_damaged_sheet_is_reported():
    with pytest.raises(BadInput, match="the sheet of Quill is damaged"):
        RULES.sheet(replace(named("Quill"), sheet=b"{"))


@pytest.mark.parametrize("name", ["=1+1", "[/b]", "燕青", "7 Swords", "A vs B", "Quill Sword", "?"])
def test_any_name_can_be_referred_to(name):
    seat(name)
    seated = characters("s3")
    for character in seated:
        found = read_named(reference(character, seated, "Sword"), seated, RULES.is_out)
        assert (found.character, found.means) == (character, "sword")


@pytest.mark.parametrize("system", system_ids()[1:])
def test_a_companions_characters_roll_from_their_sheets(system):
    rules = TableRules(load_system(system), Library())
    for offer in rules.offers(pytest.fail)[:2]:
        add_character(system, offer.sheet.name, 1, offer.sheet, rules.starting_tallies(offer.sheet))
    seated = characters(system)
    own, other = (rules.means(character)[0] for character in seated)
    ready = rules.read([f"#1 {own.name} vs #2 {other.name}", ""], seated)
    notation = [own.label.split()[-1], rules.system.sheets.opposing + other.label.split()[-1]]
    assert odds_of(ready.roll) == odds_of(roll_from(rules.system, notation))


def test_harm_lowers_a_companions_roll():
    rules = TableRules(load_system("shock"), Library())
    sheet = next(offer.sheet for offer in rules.offers(pytest.fail) if offer.sheet.melee)
    add_character("shock", "Hurt", 1, sheet, {"wounds": 2})
    title = rules.read(["hurt melee+1", ""], characters("shock")).title
    assert title == f"Hurt, Melee {sheet.melee - 3}+1"
