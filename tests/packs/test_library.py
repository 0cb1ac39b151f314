import subprocess
import sys

import pytest

from s3tui.engine.errors import BadInput
from s3tui.packs.library import Library
from tests.packing import PROVING_GROUND, library_of, written

GROUND = PROVING_GROUND.read_text(encoding="utf-8")


def ground(id):
    return GROUND.replace('"proving-ground"', f'"{id}"')


def test_a_broken_pack_blocks_only_those_that_need_it(home):
    written(home / "packs" / "good.toml", GROUND)
    written(home / "packs" / "bad.toml", ground("bad").replace("uneven", "odd") + "x = 1")
    written(home / "packs" / "needy.toml", 'depends = ["bad"]')
    (home / "packs" / "junk.json").write_bytes(b"\xff\x01\x02")
    (home / "packs" / "notes.txt").write_text("not a pack", encoding="utf-8")
    library = library_of()
    assert library.find("mirror").pack == "proving-ground"
    why = {pack.path.name: pack.faults[0].message for pack in library.broken}
    assert why.keys() == {"bad.toml", "junk.json", "needy.toml", "notes.txt"}
    assert why["needy.toml"].startswith("the pack `bad` did not load")
    with pytest.raises(BadInput, match="unknown key `x`"):
        library.find("odd")


def test_a_bare_id_prefers_given_packs_and_is_never_guessed(home, tmp_path):
    for id in ("a", "b"):
        written(home / "packs" / f"{id}.toml", ground(id))
    assert library_of(PROVING_GROUND).find("Mirror").pack == "proving-ground"
    assert library_of(PROVING_GROUND).find("b/mirror").pack == "b"
    with pytest.raises(BadInput, match="write `a/mirror` or `b/mirror`"):
        library_of().find("mirror")
    with pytest.raises(BadInput, match="did you mean `uneven`"):
        library_of().find("unevn")


def test_two_packs_cannot_share_an_id(home, tmp_path):
    copy = written(tmp_path / "copy.toml", GROUND)
    edited = written(tmp_path / "edited.toml", GROUND.replace("Mirror match", "Edited"))
    assert len(library_of(PROVING_GROUND, copy).packs) == 1
    with pytest.raises(BadInput, match=r"clashes with that of the pack at .*copy\.toml"):
        library_of(copy, edited)
    with pytest.raises(BadInput, match="clashes"):
        Library([written(tmp_path / "core.toml", 'id = "core"')])
    written(home / "packs" / "old.toml", GROUND)
    assert library_of(edited).find("proving-ground/mirror").name == "Edited"


def test_entries_of_dependencies(tmp_path):
    first, second = (written(tmp_path / f"{id}.toml", ground(id)) for id in "ab")

    def weapon(depends, reference):
        text = f'depends = {depends}\n[weapons.sword]\nextends = "{reference}"\ndamage = 9'
        library = library_of(written(tmp_path / "c.toml", text), first, second)
        return library.pack("test").entries("weapons")[0]

    assert (weapon(["a"], "sword").offense, weapon(["a"], "sword").damage) == (1, 9)
    assert weapon(["a", "b"], "b/maul").name == "Maul"
    with pytest.raises(BadInput, match="ambiguous; write `a/maul` or `b/maul`"):
        weapon(["a", "b"], "maul")
    with pytest.raises(BadInput, match="no pack `z`"):
        weapon(["z"], "maul")


def test_a_cycle_of_packs_is_spelled_out(tmp_path):
    paths = [
        written(tmp_path / f"{a}.toml", f'id = "{a}"\ndepends = ["{b}"]') for a, b in ("ab", "ba")
    ]
    with pytest.raises(BadInput, match="cycle: `a` -> `b` -> `a`"):
        library_of(*paths)


def test_a_folder_is_merged_and_its_clashes_named(tmp_path):
    written(tmp_path / "p" / "pack.toml", GROUND.replace('["maul"]', '["club"]'))
    more = tmp_path / "p" / "gear" / "more.json"
    more.parent.mkdir()
    more.write_text('{"weapons": {"club": {"extends": "maul"}}}', encoding="utf-8")
    assert library_of(tmp_path / "p").find("uneven").foes[0].fighter.weapons[0].id == "club"
    more.write_text('{"weapons": {\n"maul": {}}}', encoding="utf-8")
    with pytest.raises(BadInput, match=r"more\.json:2: .* clashes with the one at pack\.toml:25"):
        library_of(tmp_path / "p")
    with pytest.raises(BadInput, match=r"needs a `pack\.toml`"):
        library_of(more.parent)


def test_narration_comes_from_the_nearest_pack(tmp_path):
    base = written(tmp_path / "a.toml", 'id = "a"\n[narration]\nlight = ["A"]\nheavy = ["A"]')
    text = 'depends = ["a"]\n' + GROUND + '[narration]\nheavy = ["B"]'
    library = Library([base, written(tmp_path / "b.toml", text)])
    narration = library.narration(library.find("mirror"))
    assert (narration["light"], narration["heavy"]) == (("A",), ("B",))
    assert narration["attack"] == library.pack("core").narration["attack"]


def test_built_in_packs_are_named_for_their_ids():
    library = Library()
    assert library.packs[0].id == "core"
    assert sorted(pack.id for pack in library.packs) == sorted(library.ids)


def test_only_the_system_in_use_is_imported():
    code = f"""
import sys
from s3tui.packs.library import Library
library = Library([{str(PROVING_GROUND)!r}])
library.find("mirror"), library.pack("core")
print(*sorted({{name.split(".")[2] for name in sys.modules if "s3tui.systems." in name}}))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "s3"


def test_narration_keys_are_spelled_as_freely_as_others(tmp_path):
    text = GROUND + '[narration]\n"Attack.Hand to Hand" = ["A"]\n"attack.Chain Whip" = ["B"]'
    library = Library([written(tmp_path / "a.toml", text)])
    narration = library.narration(library.find("mirror"))
    assert (narration["attack.hand_to_hand"], narration["attack.chain-whip"]) == (("A",), ("B",))


def test_libraries_share_the_built_in_packs_unless_they_patch_them(tmp_path):
    core = Library().pack("core")
    patch = 'format = 1\nid = "rule"\ndepends = ["core"]\n[patches.fighters.moth]\nfortitude = 20\n'
    patched = Library([written(tmp_path / "rule.toml", patch)]).pack("core")
    assert patched.patch_notes and not core.patch_notes
    assert Library().pack("core") is core
