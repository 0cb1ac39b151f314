"""Saving an edited fight, undoing, and never rewriting what a person wrote."""

import pytest

from s3tui.engine.errors import BadInput
from s3tui.modes.editing.edits import edited
from s3tui.modes.editing.files import editors_files
from s3tui.modes.editing.session import Editing
from s3tui.packs.lookup import look_up
from s3tui.storage.files import Unwritable
from tests.modes.editing.bench import library, market


def change(editing, path, value):
    return editing.change(edited(editing.document, path, value), path)


def named(name):
    editing = Editing(library(), market())
    change(editing, ("name",), name)
    return editing


def reopened(path):
    return Editing.reopen(library(), library().pack("core"), path)


def files(home):
    return sorted(path.name for path in (home / "packs").iterdir())


def test_every_change_is_on_disk_as_a_pack_that_loads_and_reopens(home):
    editing = Editing(library(), market())
    assert editing.path is None and not home.exists()
    change(editing, ("foes", 0, "fighter", "fortitude"), 30)
    assert editing.path.name == "market-2.toml"  # `market` must go on meaning core's
    assert library().find("market-2") == editing.checked.fight
    change(editing, ("heroes", 0), None)  # a fault is kept too
    assert reopened(editing.path).document.fight == editing.document.fight
    assert reopened(editing.path).document.entries["fighters"]["bull"]["fortitude"] == 30


def test_the_file_follows_the_name_through_undo_and_redo(home):
    editing = named("Wet Market")
    change(editing, ("name",), "Dry Market")
    assert files(home) == ["dry-market.toml"]
    assert editing.undo() == (("name",), None)
    assert files(home) == ["wet-market.toml"]
    editing.redo()
    assert (files(home), editing.can_redo) == (["dry-market.toml"], False)
    editing.undo()
    change(editing, ("first",), "foes")
    assert not editing.can_redo


@pytest.mark.parametrize("name", ["../../x", "[/b]", "CON:", "燕青", '"\\', "=1+1", "x" * 100])
def test_any_name_gives_a_file_in_the_packs_folder_that_keeps_the_name(home, name):
    editing = named(name)
    assert editing.path.parent == home / "packs"
    assert library().find(editing.checked.id).name == name


def test_a_fight_never_takes_the_file_or_the_id_of_another(home):
    named("Brawl")
    (home / "packs" / "brawl-2.json").write_text("broken")
    named("brawl")
    assert files(home) == ["brawl-2.json", "brawl-3.toml", "brawl.toml"]


def test_a_fight_that_another_pack_depends_on_keeps_its_id(home):
    path = named("Brawl").path
    (home / "packs" / "more.toml").write_text('format=1\nid="more"\nname="M"\ndepends=["brawl"]')
    change(reopened(path), ("name",), "Riot")
    assert library().find("brawl").name == "Riot"
    assert library().broken == []


def test_a_file_that_is_changed_by_hand_is_never_rewritten(home):
    editing = named("Brawl")
    path = editing.path
    path.write_text(by_hand := path.read_text() + "# mine\n")
    assert editors_files() == [path]
    with pytest.raises(BadInput, match="copy its fight instead"):
        reopened(path)
    assert "You are editing a copy" in change(editing, ("first",), "foes")
    assert (path.read_text(), files(home)) == (by_hand, ["brawl-2.toml", "brawl.toml"])


def test_two_editors_on_one_fight_keep_both_their_changes(home):
    first = named("Brawl")
    second = reopened(first.path)
    change(first, ("first",), "foes")
    assert "changed elsewhere" in change(second, ("foes", 1, "count"), 3)
    assert (library().find("brawl").first, library().find("brawl-2").foes[1].count) == ("foes", 3)


def test_a_file_that_only_windows_has_touched_is_still_the_editors():
    path = named("Brawl").path
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert change(reopened(path), ("first",), "foes") is None


def test_a_failed_save_keeps_the_edit_and_the_old_file(home, monkeypatch):
    def refuse(path, text):
        raise Unwritable("the disk is full")

    editing = named("Brawl")
    with monkeypatch.context() as patch:
        patch.setattr("s3tui.modes.editing.session.write_fight", refuse)
        assert "Not saved: the disk is full" in change(editing, ("name",), "Riot")
    assert (files(home), editing.document.name) == (["brawl.toml"], "Riot")
    change(editing, ("first",), "foes")
    assert (files(home), editing.unsaved) == (["riot.toml"], "")


def test_the_id_of_a_fight_shows_the_fight_and_not_its_pack():
    editing = named("Brawl")
    assert [found.entry for found in look_up(library(), "brawl")] == [editing.checked.fight]
