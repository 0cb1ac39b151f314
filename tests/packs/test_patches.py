import json
from itertools import permutations

import pytest

import s3tui
from s3tui.cli import main
from s3tui.engine.errors import BadInput
from s3tui.packs.library import user_folder
from s3tui.play.game import Game
from s3tui.storage.saves import SavedGame, latest
from tests.packing import library_of, written
from tests.scripting import fight

BASE = 'id = "base"\n' + fight(
    'weapons = ["sword"]',
    extra='[weapons.sabre]\nextends = "sword"\nname = "Sabre"\n',
    scenario='zones = [{ name = "Yard" }]',
)
SEQUEL = """id = "sequel"
depends = ["base"]
[scenarios.again]
name = "Again"
kind = "combat"
heroes = [{ fighter = { extends = "hero", weapons = ["sabre"] } }]
foes = [{ fighter = { extends = "foe", weapons = ["sword", "chain"] } }]
[scenarios.more]
extends = "test"
foes = [{ fighter = "foe", zone = "yard" }]
"""
SHARP = "[patches.weapons.sword]\ndamage = 5\n"


@pytest.fixture
def house(tmp_path):
    """Writes a patching pack, with the packs that it may patch in the user's folder."""
    written(user_folder() / "base.toml", BASE)
    written(user_folder() / "sequel.toml", SEQUEL)

    def write(text, id="house", depends=("base",), folder=tmp_path):
        return written(folder / f"{id}.toml", f'id = "{id}"\ndepends = {[*depends]}\n{text}')

    return write


def sword(library):
    return library.find("test").heroes[0].fighter.weapons[0]


def test_a_patch_reaches_all_that_uses_or_extends_the_entry_in_any_pack(house):
    library = library_of(house(SHARP + "[patches.fighters.hero]\nskills = { evasion = 4 }"))
    hero = library.find("again").heroes[0].fighter
    assert (sword(library).damage, sword(library).offense, sword(library_of()).damage) == (5, 1, 2)
    assert (hero.weapons[0].damage, hero.skills) == (5, {"melee": 10, "evasion": 4})


def test_a_patch_can_hand_out_its_own_entries_and_patched_ones(house):
    own = '[weapons.stick]\nname = "Oar"\nskill = "melee"\n'
    library = library_of(
        house(own + SHARP + '[patches.fighters.foe]\nweapons = ["stick", "sword"]')
    )
    weapons = library.find("test").foes[0].fighter.weapons
    assert [(weapon.name, weapon.damage) for weapon in weapons] == [("Oar", 0), ("Sword", 5)]


def test_packs_that_agree_or_change_different_keys_both_apply(house):
    first = house(SHARP + "[patches.fighters.hero]\nskills.evasion = 4", "first")
    second = house(SHARP + 'offense = 0\n[patches.fighters."base/hero"]\nskills.melee = 3')
    library = library_of(first, second)
    assert (sword(library).damage, sword(library).offense) == (5, 0)
    assert library.find("test").heroes[0].fighter.skills == {"melee": 3, "evasion": 4}


@pytest.mark.parametrize("order", [1, -1])
def test_the_pack_that_depends_on_the_other_wins(house, order):
    paths = house(SHARP, "first"), house(SHARP.replace("5", "7"), depends=("base", "first"))
    assert sword(library_of(*paths[::order])).damage == 7


@pytest.mark.parametrize("birch", ["3", "5"])
def test_packs_that_clash_are_refused_in_every_order(house, birch):
    paths = (
        house(SHARP.replace("5", "3"), "ash"),
        house(SHARP.replace("5", birch), "birch"),
        house(SHARP, "cedar", ("base", "ash")),
    )
    for order in permutations(paths):
        with pytest.raises(BadInput, match="gives this another value"):
            library_of(*order)


def test_a_conflict_refuses_the_later_pack_and_names_the_other(house):
    house("[patches.fighters.hero]\nskills.evasion = 4", "first", folder=user_folder())
    later = SHARP + "[patches.fighters.hero]\nskills.Reflex = 5"
    with pytest.raises(BadInput, match=r"house.toml:\d+: .*add `first` to `depends`"):
        library_of(house(later))
    house(later, folder=user_folder())
    house("", "user", ("house",), user_folder())
    library = library_of()
    assert [broken.path.stem for broken in library.broken] == ["house", "user"]
    assert sword(library).damage == 2


def test_a_patch_that_breaks_another_pack_is_the_one_refused(house):
    house(SHARP + '[patches.scenarios.test]\nzones = [{ name = "Hall" }]', folder=user_folder())
    library = library_of()
    (broken,) = library.broken
    assert "the pack `sequel` does not load" in str(broken.faults[0])
    assert (broken.path.stem, sword(library).damage, library.find("more").id) == (
        "house",
        2,
        "more",
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[patches.weapons.swrod]\ndamage = 1", "no weapon `swrod`; did you mean `sword`?"),
        ("[patches.weapon.sword]\ndamage = 1", "did you mean `weapons`?"),
        ("[patches.weapons.sword]\ndamge = 1", ":6: patches.weapons.sword.damge: unknown key"),
        ("[patches.weapons.sword]\ndamage = 1000", "patches.weapons.sword.damage"),
        ('[patches.weapons.sword]\nskill = "medicine"', "takes no offense"),
        ('[patches.weapons.sword]\nid = "x"', "a patch cannot change `id`"),
        ("[patches.weapons.sword]", "expected a table of the keys to change"),
        ("[patches]\nweapons = 1", "expected `[patches.weapons.ID]` tables"),
        ("patches = 1", "expected `[patches.TABLE.ID]` tables"),
        ('[patches.scenarios."sequel/again"]\nfirst = "foes"', "add `sequel` to `depends`"),
        ('[patches.adventures.test]\nname = "X"', "not among the adventures"),
        (SHARP + '[patches.weapons."base/sword"]\noffense = 2', "is patched twice here"),
        (SHARP + '[weapons.sword]\nextends = "base/sword"', "is this pack's own"),
        ('[patches.fighters.foe]\nweapons = ["axe"]', "no weapon `axe`"),
    ],
    ids=range(14),
)
def test_a_faulty_patch_names_its_cause(house, text, message):
    with pytest.raises(BadInput) as refusal:
        library_of(house(text))
    assert message in str(refusal.value)


def test_a_save_keeps_the_content_that_it_began_with(house):
    path = house(SHARP, folder=user_folder())
    SavedGame(Game(library_of().find("test"), 0)).autosave()
    path.unlink()
    assert latest().game.scenario.heroes[0].fighter.weapons[0].damage == 5


def test_pack_list_says_what_is_patched(house, capsys):
    path = str(house(SHARP, depends=("core",)))
    assert main(["pack", "list", "--pack", path]) == 0
    assert "weapons.sword is patched by house: damage" in capsys.readouterr().out
    main(["pack", "list", "--json", "--pack", path])
    assert json.loads(capsys.readouterr().out)["patches"] == [
        {"by": "house", "pack": "core", "table": "weapons", "id": "sword", "keys": ["damage"]}
    ]


ARENA = ["arena", "steady", "gambler", "--scenario=test", "--games=2", "--jobs=1"]
LISTED = [{"by": "house", "pack": "base", "table": "weapons", "id": "sword", "keys": ["damage"]}]
NAMED = "base/weapons.sword is patched by house: damage"


def test_every_form_of_an_arenas_report_names_the_patches_of_its_run(house, tmp_path, capfd):
    path = house(SHARP, folder=user_folder())
    csv, html = tmp_path / "run.csv", tmp_path / "run.html"
    assert main([*ARENA, f"--csv={csv}", f"--html={html}"]) == 0
    for output in (capfd.readouterr().out, csv.read_text("utf-8"), html.read_text("utf-8")):
        assert NAMED in output
    path.unlink()
    for command, patches in ((["arena", "--resume"], LISTED), (ARENA, [])):
        assert main([*command, "--json"]) == 0
        assert json.loads(capfd.readouterr().out)["patches"] == patches


def test_a_match_names_the_patches_that_its_scenarios_were_loaded_with(house):
    def patches(scenario, packs=()):
        return s3tui.match(["steady"] * 2, [scenario], packs=packs, games=2, jobs=1)["patches"]

    path = house(SHARP)
    patched, plain = s3tui.load("test", path), s3tui.load("test")
    assert patches("test", path) == patches(patched) == LISTED
    assert patches(plain, path) == []


def test_solve_names_the_patches(house, capsys):
    frail = "[patches.fighters.hero]\nfortitude = 2\n[patches.fighters.foe]\nfortitude = 2\n"
    main(["solve", "test", "--pack", str(house(SHARP + frail))])
    assert NAMED in capsys.readouterr().err


@pytest.mark.parametrize("text", [SHARP.replace("sword", "swrod"), "[patches.weapons"])
def test_a_broken_patch_in_the_users_folder_is_named(house, capfd, text):
    house(text, folder=user_folder())
    assert main(ARENA) == 0
    assert "warning: not loaded, so no patch in it applies" in capfd.readouterr().err
    with pytest.warns(UserWarning, match="house.toml"):
        s3tui.load("test")
