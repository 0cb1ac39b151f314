"""Patches that are confined to one scenario, adventure or campaign."""

import json

import pytest
from msgspec.structs import replace

import s3tui
from s3tui.cli import main
from s3tui.engine.errors import BadInput
from s3tui.modes.set_ups import as_last_set_up, remember_set_up
from s3tui.packs.folders import user_folder
from s3tui.packs.library import Library
from s3tui.packs.overrides import override
from s3tui.packs.shapes import tables_within
from s3tui.play.game import Game
from s3tui.storage.heroes import save_hero
from s3tui.storage.saves import SavedGame, latest
from s3tui.systems.s3.gear import Weapon
from s3tui.ui.s3.campaign_setup import company_candidates
from tests.packing import library_of, written
from tests.scripting import fight

BASE = 'id = "base"\n' + fight('weapons = ["sword"]', extra='[weapons.sabre]\nextends = "sword"\n')
OWN = """[fighters.rider]
extends = "hero"
weapons = ["sabre"]
[scenarios.inside]
extends = "test"
foes = ["rider"]
[scenarios.outside]
extends = "test"
foes = ["rider"]
"""
SHARP = "[patches_within.inside.weapons.sword]\ndamage = 5\n"


@pytest.fixture
def house():
    written(user_folder() / "base.toml", BASE)

    def write(text, id="house", depends=("base",)):
        return written(user_folder() / f"{id}.toml", f'id = "{id}"\ndepends = {[*depends]}\n{text}')

    return write


def swords(value):
    return [part for part in tables_within(value) if isinstance(part, Weapon)]


def damage(value):
    return {weapon.damage for weapon in swords(value) if weapon.name == "Sword"}


def test_they_reach_all_that_the_scenario_uses_or_extends_and_nothing_else(house):
    house(OWN + SHARP)
    library = library_of()
    assert [damage(library.find(name)) for name in ("inside", "outside", "test")] == [{5}, {2}, {2}]
    assert (damage(library.entries("fighters")), library.patches) == ({2}, ())


def test_they_can_change_the_packs_own_entries(house):
    house(OWN + '[patches_within.inside.fighters.rider]\nweapons.add = ["chain"]')
    library = library_of()
    held = [len(library.find(name).foes[0].fighter.weapons) for name in ("inside", "outside")]
    assert held == [2, 1]


def test_they_overrule_other_patches_and_pass_to_a_scenario_that_extends_it(house):
    house(OWN + SHARP)
    house("[patches.weapons.sword]\ndamage = 7\noffense = 4", "everywhere")
    house('[scenarios.heir]\nextends = "inside"\nfoes = ["hero"]', "sequel", ("base", "house"))
    library = library_of()
    assert [damage(library.find(name)) for name in ("inside", "heir", "test")] == [{5}, {5}, {7}]
    assert library.find("heir").foes[0].fighter.weapons[0].offense == 4
    assert [patch.within for patch in library.patches_within(library.find("heir"))] == [
        "house/inside"
    ]


def test_a_scenario_keeps_its_patches_inside_another(house):
    chase = """[scenarios.run]
name = "Run"
kind = "chase"
heroes = ["hero"]
foes = ["foe"]
route = [{ name = "Lane", skills = ["athletics"] }]
fight = "inside"
[patches_within.run.weapons.sword]
damage = 3
offense = 4
"""
    house(OWN + SHARP + chase)
    library = library_of()
    run = library.find("run")
    assert (damage(run.heroes), damage(run.fight)) == ({3}, {5})
    assert run.fight.heroes[0].fighter.weapons[0].offense == 4
    assert len(library.patches_within(run)) == 2


def test_a_pack_can_confine_them_to_another_packs_scenario_and_two_can_clash(house):
    house(OWN + SHARP)
    for name, value in (("a", 6), ("b", 7)):
        house(SHARP.replace("5", str(value)), name, ("base", "house"))
    library = library_of()
    assert [damage(library.find(name)) for name in ("inside", "outside")] == [{6}, {2}]
    assert "the pack `a` gives this another value" in library.broken[0].reason
    assert (library.is_patched, library.patches) == (True, ())
    assert damage(library.unpatched().find("inside")) == {5}


def test_a_setting_means_the_entry_as_it_is_within(house):
    house(OWN + SHARP)
    pack = library_of().pack("house")
    assert damage(override(pack.playable("outside"), {"foes": '["hero"]'}, pack)) == {2}
    unarmed = replace(pack.playable("inside"), heroes=())
    assert damage(override(unarmed, {"heroes": '["hero"]'}, pack).heroes) == {5}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SHARP.replace("inside", "insde"), "no scenario `insde`; did you mean `inside`?"),
        (SHARP.replace("inside.", ""), "write `[patches_within.SCENARIO.weapons.ID]`"),
        (SHARP.replace("damage", "damge"), "patches_within.inside.weapons.sword.damge: unknown"),
        ("[patches_within]\ninside = 1", "expected `[patches_within.inside.TABLE.ID]` tables"),
        ("[[patches_within]]", "expected `[patches_within.SCENARIO.TABLE.ID]` tables"),
        (SHARP + SHARP.replace("inside", '"house/inside"'), "is patched twice here"),
        (
            '[scenarios.odd]\nextends = "test"\nfoes = [{ fighter = "foe", zone = "yard" }]\n'
            'zones = [{ name = "Yard" }]\n[scenarios.odder]\nextends = "odd"\n'
            'heroes = [{ fighter = "hero", zone = "yard" }]\n[patches_within.odder.scenarios.odd]\n'
            'zones = [{ name = "Hall" }]\nfoes = ["foe"]',
            "scenarios.odder: with the patches within it, scenarios.odder.heroes.0.zone",
        ),
    ],
    ids=range(7),
)
def test_a_faulty_one_names_its_cause(house, text, message):
    house(OWN + text)
    (broken,) = library_of().broken
    assert message in str(broken.faults[0])


def test_a_guest_is_patched_by_what_it_holds_and_a_namesake_is_not(house):
    house(OWN + SHARP)
    library = library_of()
    hero, inside = library.find("test").heroes[0].fighter, library.find("inside")
    stale = replace(hero.weapons[0], offense=3)
    built = replace(hero, id="hero-mine", weapons=(stale, replace(stale, name="Other")))
    ready, guest = library.as_guests([hero, built], inside)
    assert ready == inside.heroes[0].fighter
    assert [(weapon.damage, weapon.offense) for weapon in guest.weapons] == [(5, 3), (2, 3)]
    assert library.as_guests([built], library.find("outside")) == [built]


def test_a_guest_that_the_patches_break_is_refused(house):
    blunt = 'remove = ["offense", "defense", "damage"]\nskill = "medicine"'
    house(f"{OWN}[patches_within.inside.weapons.sword]\n{blunt}")
    house('[weapons.keen]\nextends = "sword"\noffense = 2', "other")
    library = library_of()
    with pytest.raises(
        BadInput, match=r"within `house/inside`, `other` has a fault at weapons\.keen"
    ):
        library.as_guests(library.pack("other").entries("weapons"), library.find("inside"))


def test_a_save_keeps_them(house):
    path = house(OWN + SHARP)
    SavedGame(Game(library_of().find("inside"), 0)).autosave()
    path.unlink()
    assert damage(latest().game.scenario) == {5}


def test_reports_name_them_only_for_their_scenario(house, capfd, monkeypatch):
    def patches(name):
        return s3tui.match(["steady"] * 2, [name], games=2, jobs=1)["patches"]

    monkeypatch.setattr("s3tui.packs.library.built_in_sources", tuple)
    house(OWN + SHARP)
    listed = {"by": "house", "pack": "base", "table": "weapons", "id": "sword", "keys": ["damage"]}
    listed["within"] = "house/inside"
    assert patches("inside") == patches(s3tui.load("inside", set={"first": "foes"})) == [listed]
    assert patches("outside") == []
    main(["pack", "list"])
    assert "patches base/weapons.sword within house/inside: damage" in capfd.readouterr().out
    main(["pack", "list", "--json"])
    listing = json.loads(capfd.readouterr().out)
    assert (listing["patches"], listing["patches_within"]) == ([], [listed])


def test_the_post_roads_house_rule_reaches_any_company_and_leaves_the_teahouse_alone():
    def lethal(value):
        return {weapon.lethal for weapon in swords(value) if weapon.id == "sword"}

    library = Library()
    campaign = library.find("post-road")
    build = next(build for build in library.pack("core").entries("builds") if lethal(build))
    mine = save_hero(replace(build, id=""))
    candidates = company_candidates(library, campaign)
    armed = [hero for hero in candidates if lethal(hero)]
    assert {mine.id, "iron-heron"} <= {hero.id for hero in armed}
    remember_set_up(campaign.starring(armed[:2]))
    assert lethal(as_last_set_up(campaign, candidates)) == {False}
    assert lethal(library.find("teahouse")) == {True}
