"""Copying a fight, changing it, and checking it."""

import pytest
from msgspec.structs import replace

from s3tui.engine.errors import BadInput
from s3tui.modes.editing import shortcuts
from s3tui.modes.editing.checking import Checked
from s3tui.modes.editing.edits import document_of, edited, moved
from s3tui.modes.trial import try_out
from s3tui.packs.library import Library
from s3tui.systems.s3.combat.words.traits import Gain
from s3tui.systems.s3.effects import Trait
from tests.modes.editing.bench import library, loaded, market

BULL = ("foes", 0, "fighter")
ANGRY = (*BULL, "traits", 0, "effects", 0, "do", 1, "gain")


def test_a_copy_of_a_shipped_fight_is_the_same_fight():
    shipped = Library()
    fights = [fight for pack in shipped.packs for fight in shortcuts.fights_in(pack)]
    assert len(fights) > 100
    for fight in fights[::4]:
        copy = loaded(document_of(fight, shipped.pack("core")))
        for (_, role, _), (_, original, _) in zip(copy.roles(), fight.roles(), strict=True):
            assert replace(role.fighter, hero=original.fighter.hero) == original.fighter
            assert replace(role, fighter=original.fighter) == original
        cast = {key: getattr(fight, key) for key in ("id", "pack", "heroes", "foes")}
        assert replace(copy, **cast) == fight


def test_a_copy_refers_to_core_until_something_in_it_is_changed():
    document = market()
    assert document.entries == {}
    after = edited(document, (*BULL, "weapons", 0, "damage"), 5)
    assert after.entries == {
        "fighters": {"bull": {**document.table(document.at(BULL)), "weapons": ["cleaver"]}},
        "weapons": {"cleaver": {"name": "Cleaver", "skill": "melee", "offense": 1, "damage": 5}},
    }
    assert [role.fighter.weapons[0].damage for role in loaded(after).foes] == [5, 2]
    assert [role.fighter.weapons[0].damage for role in loaded(document).foes] == [2, 2]


def test_a_changed_hero_is_not_offered_as_another_ready_hero():
    after = edited(market(), ("heroes", 0, "fighter", "fortitude"), 20)
    hero = loaded(after).heroes[0].fighter
    assert (hero.fortitude, hero.hero) == (20, False)


def test_a_value_that_is_the_default_or_unchanged_is_not_written():
    document = market()
    assert "cover" not in edited(document, ("zones", 1, "cover"), 0).fight["zones"][1]
    assert edited(document, (*BULL, "fortitude"), 14).entries == {}
    assert edited(document, ("heroes", 0, "zone"), None).fight["heroes"] == ["core/heron"]


def test_renaming_a_zone_a_fighter_or_a_trait_moves_its_id_and_every_mention():
    document = edited(market(), ("zones", 2, "name"), "Old Pump")
    document = edited(document, ("zones", 1, "name"), "Crates")
    document = edited(document, (*BULL, "name"), "Red Ox")
    document = edited(document, (*BULL, "traits", 0, "name"), "Sleepy")
    fight = loaded(document)
    assert [zone.id for zone in fight.zones] == ["gate", "crates", "old-pump"]
    assert [zone.links[0].to for zone in fight.zones] == ["crates", "old-pump", "gate"]
    assert [role.zone for role in fight.foes] == ["crates", "old-pump"]
    assert (fight.events[0].do[0].change, fight.events[1].who) == ("old-pump", "red-ox")
    assert fight.foes[0].fighter.traits[0].effects[0].do[0].lose == "sleepy"
    assert {table: [*held] for table, held in document.entries.items()} == {
        "fighters": ["red-ox"],
        "traits": ["sleepy"],
    }


def test_an_event_watches_whoever_takes_a_part_and_unused_entries_go():
    document = edited(market(), (*BULL, "name"), "Red Ox")
    heron = library().pack("core").entries("fighters")[0]
    document = edited(document, BULL, replace(heron, id="", name="Crane"))
    assert loaded(document).events[1].who == "crane"
    assert [*document.entries["fighters"]] == ["crane"]


def test_two_zones_cannot_share_a_name():
    with pytest.raises(BadInput, match="two zones cannot have the same name"):
        edited(market(), ("zones", 2, "name"), "gate")


def test_removing_a_zone_takes_its_links_but_leaves_an_effect_on_it_as_a_fault():
    checked = Checked(edited(market(), ("zones", 2), None), "x")
    assert [(fault.path, fault.message) for fault in checked.faults] == [
        (("events", 0), "no zone `well`")
    ]
    assert [zone.name for zone in checked.sketch.zones] == ["Gate", "Fish stalls"]
    assert loaded(edited(checked.document, ("events", 0), None)).foes[1].zone == ""


def test_a_fault_or_a_warning_in_an_entry_is_placed_where_the_fight_uses_it():
    faulty = Checked(edited(market(), (*ANGRY, "effects", 0, "do", 0), None), "x")
    assert [fault.path for fault in faulty.faults] == [(*ANGRY, "effects", 0)]
    doubtful = Checked(edited(market(), (*BULL, "skills", "melee"), None), "x")
    assert [warning.path for warning in doubtful.warnings] == [(*BULL, "weapons", 0)]


def test_a_trait_that_gives_itself_is_a_fault_that_can_be_mended():
    document = edited(market(), ("events", 0, "do", 1), Gain(gain=Trait(name="Wet"), who="foes"))
    wet = ("events", 0, "do", 1, "gain")
    looped = edited(document, (*wet, "effects", 0), {"when": "turn", "do": [{"gain": "wet"}]})
    assert "cycle" in Checked(looped, "x").faults[0].message
    assert loaded(edited(looped, (*wet, "effects", 0), None)) == loaded(document)


def test_an_item_can_be_moved_and_the_ground_replaced():
    assert [zone.id for zone in loaded(moved(market(), ("zones", 2), 0)).zones][:2] == [
        "well",
        "gate",
    ]
    bare = shortcuts.on_ground(edited(market(), ("events",), None), None)
    assert (loaded(bare).zones, bare.fight["foes"]) == ((), ["core/bull", "core/butcher"])
    back = loaded(shortcuts.on_ground(bare, loaded(market())))
    assert (back.zones, back.foes) == (loaded(market()).zones, loaded(market()).foes)


def test_matching_writes_foes_that_make_the_fight_about_even():
    document = edited(market(), ("heroes", 0, "fighter", "skills", "melee"), 25)
    fight = loaded(document)
    assert try_out(fight, 1, 40, policy="steady").rate > 0.9
    handicap = shortcuts.even_handicap(fight, "steady", 100, lambda: None)
    matched = loaded(shortcuts.with_foes_handicapped(document, fight, handicap))
    assert try_out(matched, 1, 80, policy="steady").rate == pytest.approx(0.55, abs=0.17)
