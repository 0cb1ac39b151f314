import shutil
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from s3tui.engine.errors import IllegalChoice
from s3tui.packs.library import Library
from s3tui.storage import heroes
from s3tui.systems.s3.gear import Item, Trick
from tests.building import OLD_PINE, STORED_HERO
from tests.packing import written


def exported(build):
    return Library([heroes.export_hero(build, Library())]).pack(build.id)


def test_the_frozen_sample_loads_without_any_pack(home):
    (home / "heroes").mkdir(parents=True)
    shutil.copy(STORED_HERO, home / "heroes" / "hero-old-pine.json")
    (hero,) = heroes.saved_heroes()
    assert (hero.name, hero.fortitude, hero.breath, hero.skills["melee"]) == ("Old Pine", 10, 7, 11)
    assert hero.weapons[0].damage == 2


@pytest.mark.parametrize("name", ["Old Pine", "燕青", "[/b]", "../..", "CON", "x" * 100])
def test_a_new_hero_overwrites_nobody_and_exports_whole(home, name):
    first, second = (heroes.save_hero(replace(OLD_PINE, id="", name=name)) for _ in range(2))
    assert sorted(heroes.saved_builds()[0], key=lambda build: build.id) == [first, second]
    pack = exported(second)
    assert (pack.entries("fighters"), pack.entries("builds")) == ([second.fighter()], [second])
    heroes.delete_hero(first)
    assert heroes.saved_heroes() == [second.fighter()]


def test_an_export_keeps_apart_two_things_with_one_id():
    items = tuple(
        Item(id=skill, name="Charm", tricks=(Trick(id="wave", name="Wave", skill=skill),))
        for skill in ("sorcery", "bravado")
    )
    build = heroes.save_hero(replace(OLD_PINE, items=items))
    assert exported(build).entries("builds") == [build]


def test_an_export_is_short_and_names_what_it_came_from():
    build = heroes.save_hero(replace(Library().pack("core").entries("builds")[0], id=""))
    lines = heroes.export_hero(build, Library()).read_text(encoding="utf-8").splitlines()
    assert len(lines) < 80
    assert {'depends = ["core"]', 'weapons = ["sword", "crossbow", "staff"]'} <= {*lines}


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_an_export_loads_to_the_same_fighter(data):
    library = Library()
    tables = ("talents", "weapons", "armor", "items")
    pieces = [piece for table in tables for piece in library.entries(table)]
    build = data.draw(st.sampled_from(library.entries("builds")))
    build = replace(build, id="hero-x", talents=(), weapons=(), armor=None, items=())
    for piece in data.draw(st.lists(st.sampled_from(pieces), max_size=12)):
        changed = replace(piece, description='Since changed.\nA "line" more.')
        with suppress(IllegalChoice):
            build = build.toggled(data.draw(st.sampled_from([piece, changed])))
    pack = exported(build)
    assert (pack.entries("fighters"), pack.entries("builds")) == ([build.fighter()], [build])


def test_an_export_needs_neither_a_patch_nor_an_earlier_export(home):
    patch = 'format = 1\nid = "keen"\nname = "Keen"\ndepends = ["core"]\n'
    written(home / "packs" / "keen.toml", patch + "[patches.weapons.sword]\ndamage = 9\n")
    build = heroes.save_hero(replace(Library().pack("core").entries("builds")[0], id=""))
    assert build.weapons[0].damage == 9
    shutil.copy(heroes.export_hero(build, Library()), home / "packs")
    path = heroes.export_hero(build, Library())
    shutil.rmtree(home / "packs")
    assert Library([path]).pack(build.id).entries("fighters") == [build.fighter()]


def test_a_bad_file_is_named_and_left_alone(home):
    heroes.save_hero(OLD_PINE)
    text = STORED_HERO.read_text(encoding="utf-8")
    files = {
        "a": text[:200],
        "b": text.replace('"melee": 4', '"melee": 5'),
        "c": text.replace('"format": 1', '"format": 2'),
    }
    for name, content in files.items():
        (home / "heroes" / f"{name}.json").write_text(content, encoding="utf-8")
    builds, (cut, cheating, newer) = heroes.saved_builds()
    assert builds == [OLD_PINE]
    assert "damaged" in cut and "skills.melee" in cheating and "newer version" in newer
    assert len(list((home / "heroes").iterdir())) == 4


def test_a_draft_is_recovered_only_once_its_builder_has_gone():
    first, second = heroes.HeroDraft(), heroes.HeroDraft()
    first.keep(OLD_PINE)
    assert second.recover(pytest.fail) is None
    second.drop()
    first.release()
    assert second.recover(pytest.fail) == OLD_PINE
    second.drop()
    assert first.recover(pytest.fail) is None


def test_two_copies_that_change_one_hero_keep_both():
    opened = heroes.save_hero(OLD_PINE)
    first = heroes.save_hero(replace(opened, name="First"), opened)
    second = heroes.save_hero(replace(opened, name="Second"), opened)
    assert first.id == opened.id != second.id
    assert heroes.saved_builds() == ([first, second], [])
