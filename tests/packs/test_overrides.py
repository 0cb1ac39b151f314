import pytest

from s3tui.engine.errors import BadInput
from s3tui.packs.library import Library
from s3tui.packs.overrides import override
from tests.packing import FORMAT_ONE, PROVING_GROUND, scenario_from

GROUND = PROVING_GROUND.read_text(encoding="utf-8")
UNEVEN = scenario_from(GROUND, "uneven")


@pytest.mark.parametrize(
    ("path", "text", "old", "new"),
    [
        ("rules.grapples", "True", "grapples = false", "grapples = true"),
        ("Rules.Adrenaline", "OFF", "rules = {", 'rules = { adrenaline = "off",'),
        ("first", "foes", 'first = "heroes"', 'first = "foes"'),
        ("name", "12", '"Fencer against brute"', '"12"'),
        ("weapons.sword.damage", "5", "damage = 2", "damage = 5"),
        ("fighters.brute.fortitude", "3", "fortitude = 12", "fortitude = 3"),
        ("foes.brute.fortitude", "3", "fortitude = 12", "fortitude = 3"),
        ("foes.0.count", "3", '["brute"]', '[{ fighter = "brute", count = 3 }]'),
        ("foes.0.skills.reflex", "4", "melee = 7", "melee = 7, evasion = 4"),
        ("foes.0.weapons", '["sword"]', '["maul"]', '["sword"]'),
        ("heroes.0.armor", "", 'armor = "padded"', ""),
    ],
)
def test_a_setting_is_the_same_as_an_edit(path, text, old, new):
    assert (
        override(UNEVEN, {path: text})
        == scenario_from(GROUND.replace(old, new), "uneven")
        != UNEVEN
    )


def test_a_setting_reaches_the_fights_of_an_adventure():
    harvest = scenario_from(FORMAT_ONE.read_text(encoding="utf-8"))
    changed = override(harvest, {"rules.adrenaline": "off", "items.whistle.breath": "1"})
    barn = changed.scenes["gate"].choices[0].clash.scenario
    assert {part.rules.adrenaline for part in (changed, barn, barn.chase)} == {"off"}
    assert barn.foes[0].fighter.items[0].breath == changed.heroes[0].items[0].breath == 1


@pytest.mark.parametrize(
    ("path", "text", "cause"),
    [
        ("adrenaline", "off", "did you mean `rules.adrenaline`"),
        ("rules.adrenalin", "off", "did you mean `adrenaline`"),
        ("rules.adrenaline", "on", "expected `bonus`, `off` or `penalty`"),
        ("fighters.guard.fortitude", "3", "uses no fighter `guard`"),
        ("fighters.brute", "3", "write fighters.ID.KEY"),
        ("fighters.brute.fortitude", "0", "limits of 1 to 100"),
        ("foes.1.count", "2", "no entry `1`"),
        ("foes.0.count", "200", "the limit is 200"),
        ("foes.0.mount.speed", "1", "not set"),
        ("weapons.sword.skill", "stealth", "takes no offense"),
        ("id", "other", "no key `id` to set"),
    ],
)
def test_a_setting_is_checked_like_a_pack(path, text, cause):
    with pytest.raises(BadInput, match=cause):
        override(UNEVEN, {path: text})


def test_settings_are_checked_together():
    changed = override(UNEVEN, {"objective.kind": "hold_out", "objective.rounds": "2"})
    assert (changed.objective.kind, changed.objective.rounds) == ("hold_out", 2)


def test_a_setting_can_name_anything_in_the_pack():
    library = Library()
    duel = library.find("lantern-bridge")
    changed = override(duel, {"heroes.0.weapons": '["glaive"]'}, library.pack("core"))
    assert [weapon.id for weapon in changed.heroes[0].fighter.weapons] == ["glaive"]


def test_a_key_of_a_table_that_is_not_set():
    mirror = Library([PROVING_GROUND]).find("mirror")
    (foe,) = override(mirror, {"foes.0.temperament.risk": "0.9"}).foes
    assert (foe.temperament.risk, foe.temperament.guile) == (0.9, 0.5)
    # A role's begins as its fighter's.
    sly = {"fighters.guard.temperament.guile": "1", "foes.0.temperament.risk": "0.9"}
    (foe,) = override(mirror, sly | {"foes.0.armor.protection": "2"}).foes
    assert (foe.temperament.risk, foe.temperament.guile, foe.fighter.armor.protection) == (
        0.9,
        1,
        2,
    )
    with pytest.raises(BadInput, match="did you mean `risk`"):
        override(mirror, {"foes.0.temperament.rsk": "0.9"})
