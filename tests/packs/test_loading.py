import json

import pytest
from msgspec import to_builtins

from s3tui.engine.errors import BadInput
from s3tui.packs.library import Library
from s3tui.packs.reading import read_scenario
from tests.packing import FORMAT_ONE, PROVING_GROUND, faults_in, pack_from

GROUND = PROVING_GROUND.read_text(encoding="utf-8")


def test_the_frozen_sample_still_means_what_it_did():
    library = Library([FORMAT_ONE])
    barn = library.find("barn")
    foe = barn.foes[0].fighter
    assert (barn.pack, barn.system, barn.first, barn.foes[0].count) == (
        "format-one",
        "s3",
        "foes",
        2,
    )
    assert (foe.id, foe.fortitude, foe.armor, foe.temperament.risk) == ("燕青", 9, None, 0.25)
    assert (foe.skills["melee"], foe.skills["evasion"]) == (7, 4)
    rake, turnip = foe.weapons
    assert (rake.id, rake.element, rake.damage, rake.poison.name) == (
        "hot-rake",
        "fire",
        2,
        "Nettle",
    )
    assert turnip.id == "turnip"
    assert [zone.id for zone in barn.zones] == ["loft", "floor"]
    assert barn.chase == library.find("lane")
    assert library.find("harvest").scenes["gate"].choices[0].clash.scenario == barn
    assert library.pack("format-one").narration["held.pin"] == ("{who} sits on {other}.",)


def test_every_scenario_survives_being_stored():
    library = Library([FORMAT_ONE])
    assert not library.broken
    for scenario in (*library.scenarios, *library.adventures):
        assert read_scenario(json.loads(json.dumps(to_builtins(scenario)))) == scenario


def test_stored_data_is_checked_too():
    data = to_builtins(pack_from(GROUND).playable("mirror"))
    data["foes"][0]["fighter"]["fortitude"] = 101
    with pytest.raises(BadInput, match=r"foes\.0\.fighter\.fortitude: 101 is outside .* 100"):
        read_scenario(data)


def test_all_faults_come_at_once_with_their_lines():
    text = """\
        format = 1
        id = "test"
        name = "Test"
        [weapons.sword]
        name = "Sword"
        skill = "mele"
        [fighters.guard]
        name = "Guard"
        fortitde = 8
        weapons = [
            "sword",
            "swrod",
        ]
        [scenarios.duel]
        name = "Duel"
        kind = "combat"
        heroes = ["guard"]
        foes = [{ fighter = "gaurd", zone = "yrad" }]
        [[scenarios.duel.zones]]
        name = "Yard"
        [[scenarios.duel.zones]]
        name = "Hall"
        links = ["yard", "cellar"]
    """
    assert faults_in(text) == [
        "test.toml:6: weapons.sword.skill: unknown word `mele`; did you mean `melee`?",
        "test.toml:9: fighters.guard.fortitde: unknown key `fortitde`; did you mean `fortitude`?",
        "test.toml:12: fighters.guard.weapons.1: no weapon `swrod`; did you mean `sword`?",
        "test.toml:18: scenarios.duel.foes.0.fighter: no fighter `gaurd`; did you mean `guard`?",
        "test.toml:18: scenarios.duel.foes.0.zone: no zone `yrad`; did you mean `yard`?",
        "test.toml:23: scenarios.duel.zones.1.links.1: no zone `cellar`",
    ]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 1", "format = 2\nnovelty = 1", "format 2 is from a newer version"),
        ("format = 1", "format = 2.0", "from a newer version"),
        ("format = 1", "format = true", "expected a whole number"),
        ("format = 1", 'format = 1\nsystem = "shok"', "did you mean `shock`"),
        ('id = "proving-ground"', 'id = "a/b"', "cannot be an ID"),
        ("[weapons.maul]", "[weapon.x]\n[weapons.maul]", "did you mean `weapons`"),
        ("[weapons.maul]", "[weapons.Sword]\n[weapons.maul]", "`Sword` clashes with the one at"),
        ("[weapons.maul]", '[weapons.maul]\nid = "club"', "the id is always `maul`"),
        ("melee = 7", "melee = 101", "limits of 1 to 100"),
        ("melee = 7", "melee = 7.5", "expected a whole number"),
        ("melee = 7", "melee = nan", "outside the limits"),
        ("melee = 7", 'melee = "7"', "remove the quotes"),
        ("melee = 7", "melee = 7, MELEE = 8", "`MELEE` means the same as `melee`"),
        ("melee = 7", "evasion = 7, reflex = 8", "`reflex` means the same as `evasion`"),
        ("damage = 3", "damage = 3\nDamage = 4", "`Damage` means the same as `damage`"),
        ('name = "Maul"', "", "this weapon needs the key `name`"),
        ('"Maul"', '" "', "a name has from 1 to 100"),
        ('"Maul"', '"\\u001b[2J"', "control character U+001B"),
        ('"Maul"', '"a\\u202eb"', "control character U+202E"),
        ('"Maul"', '"a\\nb"', "one line"),
        ('"Maul"', "2020-01-01", "put it in quotes"),
        ('["maul"]', '"maul"', "put it in [ ]"),
        ('["maul"]', '["core/sword"]', "add `core` to `depends`"),
        ('["maul"]', '["maul", { extends = "maul", damage = 1 }]', "another weapon here"),
        ('["brute"]', "[]", "needs at least 1 entry"),
        ('["brute"]', '[{ fighter = "brute", count = 200 }]', "the limit is 200"),
        ('["brute"]', '["brute"]\nchase = "mirror"', "`mirror` is not a chase"),
        ('["brute"]', '["brute"]\nchase = "uneven"', "cycle: `uneven` -> `uneven`"),
        ('["brute"]', '["brute"]\nobjective = "Hold Out"', "`hold_out` needs `rounds`"),
        ('kind = "combat"', 'kind = "comabt"', "did you mean `combat`"),
        ('kind = "combat"', "", "needs a `kind`"),
        ('["brute"]', '["brute"]\nplain_tips = { coin = "x" }', "did you mean `coins`"),
        ('["brute"]', '["brute"]\ntips = { coin = "x" }', "did you mean `coins`"),
        ("[armor.padded]", '[narration]\nlight = ["{a.b}"]\n[armor.padded]', "one plain name"),
        ("[armor.padded]", '[narration]\nlight = ["{who:9}"]\n[armor.padded]', "one plain name"),
        ("[armor.padded]", '[narration]\nlight = ["{weapn}"]\n[armor.padded]', "mean `weapon`"),
        ("[armor.padded]", '[narration]\nmove = ["{weapon}"]\n[armor.padded]', "`who` and `zone`"),
        ("[armor.padded]", '[narration]\nknokout = ["x"]\n[armor.padded]', "mean `knockout`"),
        ("[armor.padded]", '[narration]\nattack.mual = ["x"]\n[armor.padded]', "`attack.maul`"),
        ("[armor.padded]", '[narration]\nmove = ["x"]\nMove = ["y"]\n[armor.padded]', "keep one"),
    ],
)
def test_one_slip_gives_one_fault(old, new, cause):
    (fault,) = faults_in(GROUND.replace(old, new, 1))
    assert cause in fault
    assert fault.isprintable()


def test_a_cycle_of_extends_is_spelled_out():
    text = '[armor.a]\nextends = "b"\n[armor.b]\nextends = "c"\n[armor.c]\nextends = "a"'
    (fault,) = faults_in(text)
    assert fault.endswith("cycle: `a` -> `b` -> `c` -> `a`")


@pytest.mark.parametrize("order", [list, reversed])
def test_a_long_chain_is_refused_in_either_order(order):
    links = [f'[armor.a{n + 1}]\nextends = "a{n}"\n' for n in range(600)]
    faults = faults_in("".join(order(['[armor.a0]\nname = "A"\n', *links])))
    assert faults and all("the limit is 32 levels" in fault for fault in faults)


def test_references_cannot_multiply_without_end():
    def many(name):
        return json.dumps([name] * 100)

    (fault,) = faults_in(f"""
        tricks.t = {{ name = "T", skill = "melee" }}
        weapons.w = {{ name = "W", skill = "melee", tricks = {many("t")} }}
        items.i = {{ name = "I", weapons = {many("w")} }}
        fighters.f = {{ name = "F", fortitude = 1, items = {many("i")} }}
    """)
    assert "fighters.f: too large" in fault and "500,000" in fault


def test_extending_a_scenario_merges_its_rules():
    pack = pack_from(GROUND + '[scenarios.calm]\nextends = "mirror"\nrules.adrenaline = "off"')
    calm = pack.playable("calm")
    assert (calm.id, calm.rules.adrenaline, calm.rules.grapples) == ("calm", "off", False)
    assert pack.playable("mirror").rules.adrenaline == "bonus"
