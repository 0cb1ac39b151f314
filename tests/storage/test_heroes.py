import shutil

import pytest
from msgspec.structs import replace

from s3tui.storage import heroes
from s3tui.systems.s3.gear import Item, Trick
from tests.building import OLD_PINE, STORED_HERO
from tests.packing import library_of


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
    (pack,) = library_of(heroes.export_hero(second)).packs
    assert (pack.entries("fighters"), pack.entries("builds")) == ([second.fighter()], [second])
    heroes.delete_hero(first)
    assert heroes.saved_heroes() == [second.fighter()]


def test_an_export_keeps_apart_two_things_with_one_id():
    items = tuple(
        Item(id=skill, name="Charm", tricks=(Trick(id="wave", name="Wave", skill=skill),))
        for skill in ("sorcery", "bravado")
    )
    build = heroes.save_hero(replace(OLD_PINE, items=items))
    assert library_of(heroes.export_hero(build)).entries("builds") == [build]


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
