from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import to_builtins
from msgspec.structs import replace

from s3tui.engine.errors import BadInput, IllegalChoice
from s3tui.packs.library import Library
from s3tui.packs.reading import read_value
from s3tui.play.game import Game
from s3tui.systems.s3.effects import Effect
from s3tui.systems.s3.fighters import Fighter, Role, Sheet
from s3tui.systems.s3.gear import Armor, Item, Talent
from s3tui.systems.s3.heroes.build import Build
from s3tui.systems.s3.heroes.pairings import STATS
from s3tui.ui.s3.widgets.hero_parts import explain, prompt
from tests.building import OLD_PINE
from tests.packing import examples, pack_from

CORE = Library().pack("core")
BLANK = Build(name="Blank", pairings=OLD_PINE.pairings)
RANKED = [
    *(("skills", stat) for stat in STATS),
    *(
        (group, key)
        for group in ("attributes", "classes")
        for key in getattr(BLANK.pairings, group)
    ),
]
KIT = [piece for table in ("talents", "weapons", "armor", "items") for piece in CORE.entries(table)]


def test_a_pool_runs_from_2_to_12():
    assert {BLANK.pool(stat) for stat in STATS} == {2}
    master = replace(
        BLANK, attributes={"vigor": 3, "finesse": 3}, classes={"warrior": 2}, skills={"melee": 4}
    )
    fighter = master.fighter()
    assert [fighter.skills[skill] for skill in ("melee", "hand_to_hand", "stealth")] == [12, 8, 4]
    assert (fighter.fortitude, fighter.breath, len(fighter.tricks)) == (4, 2, 2)


def test_the_standard_pairings_keep_those_of_the_text():
    (standard,) = CORE.entries("pairings")
    feeds = {key: set(attribute.feeds) for key, attribute in standard.attributes.items()}
    assert feeds["vigor"] == {"hand_to_hand", "melee", "athletics", "acrobatics", "evasion"}
    assert feeds["vitality"] == {"athletics", "fortitude", "survival", "breath"}
    assert feeds["finesse"] & feeds["vigor"] == {"hand_to_hand", "melee", "acrobatics"}
    assert feeds["finesse"] >= {"stealth", "piloting", "craftsmanship"}
    assert feeds["finesse"] & feeds["perception"] >= {"sharpshooting", "explosives"}
    assert standard.classes.keys() > {"warrior", "rogue", "gentleman", "mystic"}


@pytest.mark.parametrize(
    ("group", "key", "budget"),
    [("attributes", "cunning", 16), ("classes", "rogue", 2), ("skills", "stealth", 32)],
)
def test_points_are_moved_but_never_made(group, key, budget):
    with pytest.raises(IllegalChoice, match=f"budget for {group} is {budget}"):
        OLD_PINE.moved(group, key, 1)
    with pytest.raises(IllegalChoice, match="ranked from"):
        OLD_PINE.moved(group, key, -1)
    spent = next(iter(getattr(OLD_PINE, group)))
    moved = OLD_PINE.moved(group, spent, -1).moved(group, key, 1)
    assert moved.pool("stealth") == OLD_PINE.pool("stealth") + 1


def test_eight_talents_eight_resources_and_one_armor():
    build = BLANK
    for number in range(8):
        build = build.toggled(Talent(id=str(number), name="T")).toggled(
            Item(id=str(number), name="I")
        )
    for piece in (Talent(id="x", name="T"), Item(id="x", name="I"), Armor(name="A")):
        with pytest.raises(IllegalChoice, match="is 8"):
            build.toggled(piece)
    assert OLD_PINE.toggled(Armor(name="Other")).armor.name == "Other"


@given(st.lists(st.tuples(st.sampled_from(RANKED), st.integers(-2, 3)) | st.sampled_from(KIT)))
def test_no_steps_lead_to_a_build_that_a_pack_would_refuse(steps):
    build = OLD_PINE
    for step in steps:
        with suppress(IllegalChoice):
            build = (
                build.moved(*step[0], step[1]) if isinstance(step, tuple) else build.toggled(step)
            )
    assert read_value(to_builtins(build), Build) == build
    assert all(2 <= build.pool(stat) <= 12 for stat in STATS)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: data["attributes"].update(cunning=2), "17 spent"),
        (lambda data: data["classes"].update(rouge=0), "did you mean `rogue`"),
        (lambda data: data["pairings"]["classes"]["rogue"].update(feeds=[]), "0 of these feed"),
    ],
)
def test_packs_are_held_to_the_same_rules(change, cause):
    data = to_builtins(OLD_PINE)
    change(data)
    with pytest.raises(BadInput, match=cause):
        read_value(data, Build)


def test_every_talent_has_an_effect_or_changes_the_sheet():
    def figures(talents):
        fighter = replace(OLD_PINE, talents=talents, weapons=CORE.entries("weapons")).fighter()
        sheet = Sheet(Role(fighter=fighter), "heroes", "")
        return {key: value for key, value in vars(sheet).items() if key not in ("role", "fighter")}

    talents = [talent for talent in CORE.entries("talents") if not talent.effects]
    assert len(talents) >= 12
    assert [talent.id for talent in talents if figures((talent,)) == figures(())] == []


def test_starting_points_spend_their_points():
    for build in CORE.entries("builds"):
        budgets = build.budgets()
        assert [budgets[group].spent for group in ("attributes", "classes", "skills")] == [
            16,
            2,
            32,
        ]


def test_a_built_hero_can_enter_anything():
    library = Library()
    heroes = [build.fighter() for build in CORE.entries("builds")]
    scenarios = [s for s in (*library.scenarios, *library.adventures) if s.system == "s3"]
    for number, scenario in enumerate(scenarios):
        hero = heroes[number % len(heroes)]
        starred = scenario.starring([hero])
        assert not list(starred.faults()), scenario.id
        game = Game(starred, number)
        assert game.position.activity.cast[0] == (hero.name, "heroes")


def test_the_example_in_the_docs():
    (text,) = examples("authors/heroes.md", "toml")
    (stevedore,) = pack_from(text).entries("builds")
    assert stevedore.pool("hand_to_hand") == 11


LUNGE = Talent(id="lunge", name="Lunge", needs={"melee": 3}, breath=1)


def test_a_talent_is_refused_until_its_needs_are_met_and_then_holds_its_points():
    with pytest.raises(IllegalChoice, match=r"Lunge needs Melee 3\. This hero has Melee 2"):
        BLANK.toggled(LUNGE)
    for group, key in (("skills", "melee"), ("attributes", BLANK.pairings.feeding("melee")[0].id)):
        build = BLANK.moved(group, key, 1).toggled(LUNGE)
        with pytest.raises(IllegalChoice, match="Put it back first"):
            build.moved(group, key, -1)
        assert build.toggled(LUNGE).moved(group, key, -1) == BLANK


def test_a_stored_hero_with_an_unmet_need_opens_and_can_be_mended():
    build = read_value(to_builtins(replace(BLANK, id="blank", talents=(LUNGE,))), Build)

    def breath(build):
        fighter = read_value(to_builtins(build.fighter()), Fighter)
        return Sheet(Role(fighter=fighter), "heroes", "").breath

    assert (breath(build), breath(build.moved("skills", "melee", 1))) == (2, 3)
    assert build.toggled(LUNGE).talents == ()


def test_the_builder_says_what_a_talent_does_and_needs():
    talent = replace(LUNGE, effects=(read_value({"when": "hit", "do": [{"heal": 1}]}, Effect),))
    does = "+1 Breath. When you hit, you regain 1 Fortitude. Needs Melee 3."
    assert explain(talent, BLANK)[0] == does
    builds = BLANK, BLANK.moved("skills", "melee", 1)
    assert ["locked" in prompt(talent, build, 27).plain for build in builds] == [True, False]
