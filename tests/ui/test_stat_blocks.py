import re
from html.parser import HTMLParser
from itertools import combinations

import pytest
from rich.cells import cell_len

from s3tui.engine.blocks import Link, Map, Place
from s3tui.packs.library import Library
from s3tui.packs.lookup import Found
from s3tui.ui.statblocks import stat_block
from s3tui.ui.statblocks.generic import generic_block
from s3tui.ui.statblocks.handout import handout_html
from s3tui.ui.statblocks.map_plan import plan_map
from s3tui.ui.statblocks.packs import pages_of
from s3tui.ui.statblocks.text import text_rows
from tests.content.test_shipped import LIBRARY
from tests.packing import FORMAT_ONE, SLUICE, library_of, pack_from


@pytest.fixture(scope="module")
def sluice():
    return library_of(SLUICE).pack("sluice")


class Page(HTMLParser):
    """The tags, attributes and text of a handout."""

    def __init__(self, blocks):
        super().__init__()
        self.tags, self.attributes, self.texts = [], set(), []
        self.feed(handout_html(blocks))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.texts.append(data.strip())


def test_every_shipped_entry_says_more_than_its_name():
    for pack in Library().packs:
        for table in pack.shelf:
            for entry in pack.entries(table):
                block = stat_block(entry)
                lines = block.lines()
                assert lines[0].startswith(entry.name), entry.id
                assert block.rows or block.sections, entry.id
                assert not [line for line in lines if "\n" in line or "None" in line.split()[-1:]]
                assert not [line for line in lines if not line.isprintable()]


def test_a_boss_has_its_phases_and_summons_each_told_once(sluice):
    lines = [line.strip() for line in stat_block(sluice.entries("fighters")[-1]).lines()]
    assert "Fury: Every round, this fighter begins Surge for this round." in lines
    assert [line for line in lines if "8 damage" in line] == [
        "⚠ Surge: When this trait runs out, every enemy takes 8 damage."
    ]
    assert lines[lines.index("Summons") + 1] == "=1+1 (fighter)"


def test_a_fight_has_its_terms_and_everyone_in_it(sluice):
    lines = {line.strip() for line in stat_block(sluice.scenarios[0]).lines()}
    assert lines >= {
        "Shut the gate.",
        "Goal: Hold out for 6 rounds",
        "Bonus: Keep every hero unhurt",
        "Round 3: The gate gives way.",
        "Comes: only while Keeper</text><script> is hurt",
        "Effect: =1+1 joins the fight at the quay; the quay will flood.",
        "Grapples: no (Whether a success may throw, pin or strangle)",
        "Enters: 1 at the quay (round 3); 2 when summoned",
        "Enters: at the quay, with 2 Fortitude lost",
        "Slip\\: needs Melee 9",
    }
    assert not [line for line in lines if line.startswith("Injuries")]


def test_an_adventure_has_the_fights_that_it_leads_to():
    block = stat_block(library_of(FORMAT_ONE).packs[0].adventures[0])
    (encounters,) = (section for section in block.sections if section.title == "Encounters")
    assert "The barn" in [fight.title for fight in encounters.blocks]


def test_a_block_from_the_schema_gives_defaults_that_a_reader_needs():
    pack = pack_from('system = "steamfunk"\n[weapons.club]\nname = "Club"')
    assert "Skill: melee" in generic_block(pack.entries("weapons")[0]).lines()


def test_no_companion_entry_is_left_to_its_schema():
    for pack in LIBRARY.packs:
        for table in pack.shelf if pack.system != "s3" else ():
            for entry in pack.entries(table):
                assert stat_block(entry) != generic_block(entry), entry.id


@pytest.mark.parametrize(
    ("scenario", "lines", "boxes"),
    [
        (
            "dark-lighthouse",
            {
                "Fire a flare: optional; no roll; +3 dice to Turn the captain",
                "Heave it: It rolls Strength and Athletics (Lifting). "
                "Noor (4 dice), Bram (8 dice).",
            },
            (12 + 7 + 8) + 5,
        ),
        (
            "widows-goose",
            {"Queue with everyone else: spend 20 minutes", "Cry fire: roll Bluff (chance 9)"},
            (9 + 6) + (10 + 10),
        ),
        (
            "stop-the-press",
            {"2× Bailiff (character)", "Starts in: Print Shop", "Starts in: Yard"},
            2 * (3 + 3) + 2 + 3,
        ),
        (
            "ferry-toll",
            {"Shock: Impaired at 3, Incapacitated at 5, Dying at 7", "Tough 4 (character)"},
            7 * 3 + (5 * 21 + 19 + 5),
        ),
    ],
)
def test_a_companion_scenario_has_its_own_words_and_tracks(scenario, lines, boxes):
    block = stat_block(LIBRARY.find(scenario))
    assert {line.strip() for line in block.lines()} >= {*lines, "Rules in brief"}
    page = handout_html([block])
    assert len(re.findall(r"<i>\d+</i>", page)) == boxes


@pytest.mark.parametrize("width", [40, 51, 80])
def test_wrapping_fits_the_width_and_loses_nothing(sluice, width):
    block = stat_block(sluice.scenarios[0])
    rows = text_rows(block, width)
    assert max(cell_len(str(row)) for row in rows) <= width
    words = "".join(str(row) for row in rows if row.kind != "map")
    assert words.replace(" ", "") == "".join(block.lines()).replace(" ", "")
    drawn = [str(row) for row in rows if row.kind == "map"]
    assert all(mark in "".join(drawn) for mark in ("▲2 Gantry", "cover 1", "┆", "closed"))
    top = next(row for row in drawn if "Quay" in row)
    wide = next(row for row in drawn if "燕" in row)
    assert cell_len(wide[: wide.index("燕")].rpartition("│")[0]) == top.index("│ Quay")


def test_a_link_with_no_room_is_named_under_the_map():
    places = tuple(Place(f"Z{number}") for number in range(7))
    links = tuple(Link(*pair) for pair in combinations(range(7), 2))
    plan = plan_map(Map(places, links), 50)
    assert 0 < plan.notes[-1].count(" to Z") == len(links) - len(plan.paths)


def test_a_handout_is_inert_and_has_a_box_for_each_point(sluice):
    page = Page(pages_of(Found(sluice)))
    assert "script" not in page.tags and not {"src", "href"} & page.attributes
    assert {"The [/b] <script>", "Keeper</text><script>"} <= set(page.texts)
    assert (page.tags.count("rect"), page.tags.count("polygon")) == (3, 1)
    notes = 1
    points = (12 + 3) + 3 * 3 + (9 + 2)
    assert (page.tags.count("s"), page.tags.count("i")) == (2, points - 2 + notes)


def test_a_booklet_has_its_scenarios_or_else_its_entries():
    shock = Library().pack("shock")
    page = Page(pages_of(Found(shock)))
    assert page.tags.count("main") == 1 + len(shock.scenarios)
    gear = pack_from('[armor.coat]\nname = "Coat"\nprotection = 2')
    assert "+2 Protection." in Page(pages_of(Found(gear))).texts
