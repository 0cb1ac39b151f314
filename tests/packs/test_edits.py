"""`add` and `remove`, with `extends` and in patches, and the clashes between packs."""

import tomllib
from itertools import permutations

import pytest
from jsonschema import Draft202012Validator

from s3tui.engine.errors import BadInput
from s3tui.packs.folders import user_folder
from s3tui.packs.overrides import override
from s3tui.packs.schema import pack_schema
from tests.packing import faults_in, library_of, pack_from, with_header, written

BASE = """id = "base"
[talents.lunge]
name = "Lunge"
[talents.feint]
name = "Feint"
[talents.kick]
name = "Kick"
[fighters.hero]
name = "Hero"
fortitude = 9
breath = 2
skills = { melee = 8, evasion = 5 }
talents = ["lunge", "feint"]
armor = { name = "Coat", protection = 1 }
[fighters.foe]
name = "Foe"
fortitude = 5
skills = { hand_to_hand = 5 }
[scenarios.test]
name = "Test"
kind = "combat"
heroes = ["hero"]
foes = ["foe"]
zones = [{ name = "Yard", links = ["hall"] }, { name = "Hall" }]
events = [{ round = 2, text = "Rain." }, { round = 3, text = "Hail." }]
rules = { adrenaline = "off" }
"""
HEIR = BASE + '[fighters.heir]\nextends = "hero"\n'
REMATCH = BASE + '[scenarios.again]\nextends = "test"\n'
HERO = "[patches.fighters.hero]\n"


def ids(entries):
    return [entry.id for entry in entries]


@pytest.fixture
def house(tmp_path):
    written(user_folder() / "base.toml", BASE)

    def write(id, text, *depends):
        header = f'id = "{id}"\ndepends = {["base", *depends]}\n'
        return written(tmp_path / f"{id}.toml", header + text)

    return write


def hero_with(*paths):
    return library_of(*paths).find("test").heroes[0].fighter


def in_every_order(*paths):
    first, *others = [hero_with(*order) for order in permutations(paths)]
    assert all(other == first for other in others)
    return first


def test_an_entry_edits_what_it_extends():
    edits = 'talents = { Add = ["kick", "feint"], remove = ["base/Lunge"] }\n'
    edits += 'skills = { remove = ["reflex"], bravado = 3 }\nremove = ["armor", "breath"]'
    heir = pack_from(HEIR + edits).entries("fighters")[-1]
    assert (ids(heir.talents), heir.skills) == (["feint", "kick"], {"melee": 8, "bravado": 3})
    assert (heir.armor, heir.breath) == (None, 0)


def test_removing_a_table_and_giving_it_replaces_it_whole():
    pack = pack_from(HEIR + 'remove = ["skills"]\nskills = { bravado = 3 }')
    assert pack.entries("fighters")[-1].skills == {"bravado": 3}


def test_roles_repeat_a_table_is_removed_written_out_and_a_replacement_keeps_its_place():
    edits = """foes.add = ["foe"]
events.remove = [{ round = 2, text = "Rain." }]
zones = { remove = ["yard"], add = [{ name = "Yard", links = ["hall"], cover = 2 }] }
rules.remove = ["adrenaline"]"""
    again = pack_from(REMATCH + edits).playable("again")
    assert (len(again.foes), [event.text for event in again.events]) == (2, ["Hail."])
    assert [(zone.id, zone.cover) for zone in again.zones] == [("yard", 2), ("hall", 0)]
    assert again.rules == type(again.rules)()
    validator = Draft202012Validator(pack_schema())
    assert validator.is_valid(tomllib.loads(with_header(REMATCH + edits)))
    assert not validator.is_valid(tomllib.loads(with_header(REMATCH + 'foes.ad = ["foe"]')))


def test_a_key_that_an_author_named_remove_is_still_a_key():
    text = '[adventures.a]\nname = "A"\nheroes = ["hero"]\nstart = "remove"\n'
    text += 'scenes.remove = { title = "T", text = "T", score = 1 }'
    assert list(pack_from(BASE + text).playable("a").scenes) == ["remove"]


def test_a_setting_can_be_an_edit():
    pack = pack_from(BASE)
    path = "fighters.hero.talents"
    varied = override(pack.playable("test"), {path: '{ add = ["kick"] }'}, pack)
    assert ids(varied.heroes[0].fighter.talents) == ["lunge", "feint", "kick"]
    with pytest.raises(BadInput, match="no `kick` to remove"):
        override(pack.playable("test"), {path: '{ remove = ["kick"] }'}, pack)


FAULTS = {
    'talents.remove = ["lung"]': "talents.remove.0: no `lung` to remove; did you mean `lunge`?",
    'talents.remove = ["zzz"]': "choose from `lunge` or `feint`",
    'items.remove = ["rope"]': "nothing is inherited here",
    'talents.remove = "lunge"': "put it in [ ]",
    'talents.add = "kick"': "put it in [ ]",
    'talents.add = ["kik"]': "talents.add.0: no talent `kik`; did you mean `kick`?",
    'talents.ad = ["kick"]': "did you mean `add`?",
    "talents = { add = [], drop = [] }": "unknown key `drop`",
    'talents.add = [{ name = "Lunge", breath = 1 }]': "list it under `remove` too",
    'skills.remove = ["bravado"]': "no `bravado` to remove; choose from `melee` or `evasion`",
    'skills.remove = "melee"': "put it in [ ]",
    'remove = ["armour"]': "no key `armour` to remove; did you mean `armor`?",
    'remove = ["fortitude"]': "cannot do without `fortitude`",
    'remove = ["id"]': "cannot do without `id`",
    'remove = ["fortune"]': "`fortune` has its default already",
}


@pytest.mark.parametrize("edit", FAULTS, ids=range(len(FAULTS)))
def test_a_faulty_edit_names_its_cause_with_extends_and_in_a_patch(house, edit):
    (fault,) = faults_in(HEIR + edit)
    assert FAULTS[edit] in fault
    with pytest.raises(BadInput) as refusal:
        library_of(house("a", HERO + edit))
    assert FAULTS[edit] in str(refusal.value)


def test_an_edit_keeps_to_the_lists_limits_and_a_faulty_base_adds_no_fault():
    assert "needs at least 1" in faults_in(REMATCH + 'foes.remove = ["foe"]')[0]
    (fault,) = faults_in(HEIR.replace('s = "hero"', 's = "hro"') + 'talents.remove = ["lunge"]')
    assert "no fighter `hro`" in fault


def test_packs_that_edit_one_list_give_the_same_in_any_order(house):
    edit = 'talents = {{ add = ["{0}", "kick"], remove = ["lunge"] }}\nskills.remove = ["evasion"]'
    text = '[talents.{0}]\nname = "{0}"\n' + HERO + edit
    hero = in_every_order(*(house(name, text.format(name)) for name in "cab"))
    assert (ids(hero.talents), hero.skills) == (["feint", "a", "kick", "b", "c"], {"melee": 8})


def test_a_patch_adds_once_though_its_pack_is_built_again(house):
    goals = 'goals.add = [{ text = "A", within = 3 }, { text = "B", within = 4 }]'
    library = library_of(house("a", f"[patches.scenarios.test]\n{goals}"))
    assert len(library.find("test").goals) == 2
    assert [patch.keys for patch in library.patches] == [("goals",)]


CLASHES = [
    ('talents.add = ["lunge"]', 'talents.remove = ["lunge"]', "`a` adds `lunge` here"),
    ('talents.remove = ["lunge"]', 'talents.add = ["lunge"]', "`a` removes `lunge` here"),
    ('talents = ["kick"]', 'talents.add = ["kick"]', "`a` replaces this whole list"),
    ('talents.add = ["kick"]', "talents = []", "`a` adds `kick` here"),
    ('talents.add = [{ name = "X" }]', 'talents.add = [{ name = "X", breath = 1 }]', "other keys"),
    ('skills.remove = ["evasion"]', "skills.Reflex = 6", "another value"),
    ('remove = ["skills"]', "skills.melee = 6", "another value"),
    ('remove = ["breath"]', "breath = 3", "another value"),
]


@pytest.mark.parametrize(("first", "second", "why"), CLASHES, ids=range(len(CLASHES)))
def test_a_clash_is_named_and_a_pack_that_depends_on_both_settles_it(house, first, second, why):
    a, b = house("a", HERO + first), house("b", HERO + second)
    with pytest.raises(BadInput, match=f"b.toml:.*{why}.*a pack that depends on both"):
        library_of(a, b)
    with pytest.raises(BadInput, match=r"a\.toml"):
        library_of(b, a)
    with pytest.raises(BadInput, match=why):
        library_of(a, b, house("c", HERO + "fortune = 1", "a", "b"))
    verdict = 'talents = ["feint"]\nbreath = 1\nskills = { melee = 4, evasion = 4 }'
    hero = in_every_order(a, b, house("c", HERO + verdict, "a", "b"))
    assert (ids(hero.talents), hero.breath, hero.skills["melee"]) == (["feint"], 1, 4)


def test_an_edit_settles_a_clash_over_its_item(house):
    a = house("a", HERO + 'talents.add = ["lunge", "kick"]')
    b, c = (house(n, HERO + 'talents.remove = ["lunge"]', *d) for n, d in (("b", ""), ("c", "ab")))
    assert ids(in_every_order(a, b, c).talents) == ["feint", "kick"]


def test_a_settler_that_is_refused_settles_nothing(house):
    for name, breath, depends in (("a", 3, ""), ("b", 4, ""), ("c", 999, "ab")):
        house(name, f"{HERO}breath = {breath}", *depends).rename(user_folder() / f"{name}.toml")
    assert [pack.path.stem for pack in library_of().broken] == ["b", "c"]
    assert hero_with().breath == 3


def test_an_edit_is_judged_by_what_its_author_sees(house):
    heir = '[fighters.heir]\nextends = "hero"\ntalents.remove = ["{}"]\n'
    a = house("a", HERO + 'talents = { add = ["kick"], remove = ["lunge"] }')
    library_of(a, house("unaware", heir.format("lunge")))
    library_of(a, house("aware", heir.format("kick"), "a"))
    assert ids(hero_with(a, house("b", HERO + 'talents.remove = ["kick"]', "a")).talents) == [
        "feint"
    ]
    for name, depends in (("lung", ()), ("lunge", ("a",))):
        with pytest.raises(BadInput, match=f"wrong.toml.*no `{name}` to remove"):
            library_of(a, house("wrong", heir.format(name), *depends))


def test_a_patch_reaches_an_entry_that_another_patch_hands_out(house):
    a = house("a", f'[talents.own]\nname = "Own"\n{HERO}talents.add = ["own"]')
    b = house("b", "[patches.talents.own]\nbreath = 2", "a")
    assert in_every_order(a, b).talents[-1].breath == 2


def test_packs_that_name_one_entry_agree_though_one_sees_it_patched(house):
    under = house("under", "[patches.talents.kick]\nbreath = 1")
    a, b = house("a", HERO + 'talents = ["kick"]', "under"), house("b", HERO + 'talents = ["kick"]')
    assert [talent.breath for talent in hero_with(under, a, b).talents] == [1]


@pytest.mark.parametrize("inherited", ["", 'weapons = [{ name = "Club", skill = "melee" }]'])
def test_another_word_for_add_is_not_mistaken_for_a_list_without_brackets(inherited):
    base = f'[fighters.a]\nname = "A"\nfortitude = 5\nskills = {{ melee = 4 }}\n{inherited}\n'
    (fault,) = faults_in(base + '[fighters.b]\nextends = "a"\nweapons = { append = ["saber"] }')
    assert "a table of `add` and `remove`" in fault and "put it in" not in fault
