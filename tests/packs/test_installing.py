import json
import shutil
from pathlib import Path

import pytest

from s3tui.cli import main
from s3tui.engine.errors import BadInput
from s3tui.packs import copying
from s3tui.packs.folders import removed_folder, user_folder
from s3tui.packs.installing import (
    AlreadyAdded,
    add_packs,
    disable_pack,
    enable_pack,
    remove_pack,
)
from s3tui.play.game import Game
from s3tui.storage.saves import SavedGame, latest
from tests.packing import library_of, written
from tests.scripting import fight

BASE = 'id = "base"\n' + fight()
SEQUEL = 'id = "sequel"\ndepends = ["base"]\n[scenarios.again]\nextends = "test"\n'


@pytest.fixture(autouse=True)
def without_built_in_packs(monkeypatch):
    monkeypatch.setattr("s3tui.packs.library.built_in_sources", tuple)


def held(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*"))


def test_a_file_a_folder_and_a_zip_are_copied_whole(tmp_path):
    folder = written(tmp_path / "Mine" / "pack.toml", SEQUEL).parent
    for extra in ("art/map.png", ".git/HEAD"):
        written(folder / extra, "")
    zipped = written(tmp_path / "z" / "pack.toml", 'id = "a-schema"').parent
    archive = Path(shutil.make_archive(zipped, "zip", zipped))
    misnamed = tmp_path / "download.txt"
    misnamed.write_text('{"format": 1, "id": "b-schema", "name": "B"}')
    add_packs([folder, written(tmp_path / "x.toml", BASE), archive, misnamed])
    assert held(user_folder()) == [
        *("a-schema.zip", "b-schema-pack.json", "base.toml"),
        *("sequel", "sequel/art", "sequel/art/map.png", "sequel/pack.toml"),
    ]
    assert len(library_of().packs) == 4


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (SEQUEL, "depends on `base`, which is not installed; add that first"),
        ("[armor.a]\nname = 1", "armor.a.name"),
        ('id = "Core"', "built-in"),
        ('id = "good"', "two of these"),
    ],
)
def test_nothing_is_added_unless_all_load(tmp_path, text, why):
    paths = [written(tmp_path / "a.toml", 'id = "good"'), written(tmp_path / "b.toml", text)]
    with pytest.raises(BadInput, match=why):
        add_packs(paths)
    assert not user_folder().exists()


def test_a_part_of_a_pack_and_an_installed_one_are_refused(tmp_path):
    written(tmp_path / "mine" / "more" / "foes.toml", "")
    with pytest.raises(BadInput, match="only a part"):
        add_packs([written(tmp_path / "mine" / "pack.toml", BASE)])
    with pytest.raises(BadInput, match="in your folder already"):
        add_packs([written(user_folder() / "base.toml", BASE)], replace=True)


def test_replacing_keeps_the_old_pack_and_names_what_breaks(tmp_path):
    old = written(user_folder() / "old.toml", BASE).read_bytes()
    written(user_folder() / "base.toml", SEQUEL)
    new = written(tmp_path / "new.toml", 'id = "Base"')
    with pytest.raises(AlreadyAdded, match="--replace"):
        add_packs([new])
    [change] = add_packs([new], replace=True)
    assert (change.path.name, change.replaced[0].read_bytes()) == ("base-2.toml", old)
    assert change.warnings[0].startswith("`base.toml` does not load now: no scenario `test`")


def test_a_failed_copy_changes_nothing(tmp_path, monkeypatch):
    def full(source, target):
        target.write_text("half")
        raise OSError(28, "No space left on device")

    written(user_folder() / "base.toml", BASE)
    monkeypatch.setattr(copying.shutil, "copyfile", full)
    with pytest.raises(BadInput, match="No space left"):
        add_packs([written(tmp_path / "new.toml", BASE)], replace=True)
    assert held(user_folder()) == ["base.toml"]


def test_a_scenario_id_that_two_packs_have_is_named(tmp_path):
    written(user_folder() / "base.toml", BASE)
    [change] = add_packs([written(tmp_path / "b.toml", 'id = "b"\n' + fight())])
    assert change.warnings == ("`base` also has `test`; to play this one, write `b/test`",)


def test_removing_loses_nothing_and_saves_still_open():
    written(user_folder() / "sequel.toml", SEQUEL)
    for _ in range(2):
        written(user_folder() / "base.toml", BASE)
        SavedGame(Game(library_of().find("test"), 0)).autosave()
        assert "`sequel.toml` does not load now: no pack `base`" in remove_pack("BASE").warnings[0]
    assert held(removed_folder()) == ["base-2.toml", "base.toml"]
    assert latest().game.scenario.id == "test"


def test_broken_packs_go_by_their_id_or_their_files_name():
    written(user_folder() / "a.toml", 'id = "typo"\n[armor')
    written(user_folder() / "b.toml", 'id = "../up"')
    (user_folder() / "c.txt").write_text("notes")
    names = ("typo", "b.toml", "c.txt")
    for name in names:
        disable_pack(name)
    assert (library_of().broken, len(library_of().disabled)) == ([], 3)
    for name in names:
        remove_pack(name)
    assert held(removed_folder()) == ["a.toml", "b.toml", "c.txt"]


def test_a_name_that_is_not_one_of_the_users_packs_is_refused():
    for name in "ab":
        written(user_folder() / f"{name}.toml", BASE)
    refusals = {"core": "built in", "bsae": "did you mean `base`", "base": "`a.toml` or `b.toml`"}
    for name, why in (refusals | {"..": "no pack", "": "no pack"}).items():
        with pytest.raises(BadInput, match=why):
            remove_pack(name)


def test_a_disabled_pack_says_how_to_enable_it(tmp_path):
    path = written(user_folder() / "x.toml", BASE)
    written(user_folder() / "sequel.toml", SEQUEL)
    before = path.read_bytes()
    how = "the pack `base` is disabled; enable it with `s3tui pack enable base`"
    assert disable_pack("base").warnings == (f"`sequel.toml` does not load now: {how}",)
    for name in ("test", "base/test", "again"):
        with pytest.raises(BadInput, match=how):
            library_of().find(name)
    assert library_of(path).find("again").pack == "sequel"
    assert enable_pack("base").warnings == ()
    assert (library_of().find("again").pack, path.read_bytes()) == ("sequel", before)


def test_a_disabled_packs_patches_do_not_apply():
    written(user_folder() / "base.toml", BASE)
    written(user_folder() / "h.toml", 'depends = ["base"]\n[patches.weapons.sword]\ndamage = 5')
    assert library_of().patches
    disable_pack("test")
    assert not library_of().patches


def test_the_commands(tmp_path, capsys):
    def answer(*words):
        assert main(["pack", *map(str, words), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    name = "[/b]<script>=1+1 燕青\\"
    path = written(tmp_path / "a.toml", f"name = '{name}'\n{BASE}")
    added = {"id": "base", "path": str(user_folder() / "base.toml"), "warnings": []}
    assert answer("add", path) == {"added": [added | {"replaced": []}]}
    assert answer("disable", "base") == added
    assert answer("list")["disabled"] == [{"id": "base", "name": name, "path": added["path"]}]
    assert main(["pack", "list"]) == 0
    assert f"base: {name} (disabled)" in capsys.readouterr().out
    assert answer("enable", "base") == added
    assert answer("remove", "base")["path"] == str(removed_folder() / "base.toml")
    assert main(["pack", "remove", "base"]) == 2


def test_a_pack_whose_id_cannot_be_read_goes_by_its_files_name():
    user_folder().mkdir(parents=True)
    (user_folder() / "bad.toml").write_text("[[[")
    assert disable_pack("bad").message == "`bad.toml` is disabled."
    assert [pack.id for pack in library_of().disabled] == ["bad.toml"]
    assert enable_pack("bad-toml").id == "bad.toml" and not library_of().disabled
    (user_folder() / "bad.json").write_text("{")
    with pytest.raises(BadInput, match=r"write `bad\.json` or `bad\.toml`"):
        remove_pack("bad")
