"""The NEXT line, the arrow, and what the map keeps when room is short."""

import re
from random import Random

import pytest
from msgspec.structs import replace

from s3tui.play.forecast import default_option
from s3tui.play.game import Game
from s3tui.play.intents import Intent
from s3tui.systems.s3.combat.state import Stance
from s3tui.ui.ascii import to_ascii
from s3tui.ui.names import Names
from s3tui.ui.reader import reader_for
from s3tui.ui.s3.description.next_turn import NextTurn, describe_next_turn
from s3tui.ui.s3.widgets.map.blow import paint_blow
from s3tui.ui.s3.widgets.terrain import survey
from s3tui.ui.widgets.canvas import Canvas
from tests.packing import scenario_from
from tests.ui.driving import drive, playing, shown
from tests.ui.map.grounds import drawn, opening

HERON, QUILL, FOE = 0, 1, 2
SIZES = [(80, 9), (80, 11), (120, 20)]
SLIPPERY = 'effects = [{ when = "attack", do = [{ bonus = -1 }] }]'


def yards(foes='{ fighter = "foe", zone = "near" }', telegraph="true", foe="", ground=""):
    ground = f", {ground}" if ground else ""
    return scenario_from(f"""
        [fighters.hero]
        name = "Iron Heron"
        fortitude = 9
        skills = {{ melee = 6, athletics = 4 }}
        weapons = [{{ name = "Sword", skill = "melee", damage = 2 }}]
        [fighters.foe]
        name = "Hatchet"
        fortitude = 7
        skills = {{ melee = 6, athletics = 4 }}
        weapons = [{{ name = "Axe", skill = "melee", damage = 4 }}]
        {foe}
        [scenarios.yards]
        name = "Yards"
        kind = "combat"
        heroes = [{{ fighter = "hero" }}, {{ fighter = "hero", name = "Madam Quill" }}]
        foes = [{foes}]
        rules = {{ telegraph = {telegraph}, teamwork = ["guard"] }}
        zones = [
            {{ name = "Near", links = ["far"]{ground} }},
            {{ name = "Far", links = ["shed"]{ground} }},
            {{ name = "Shed"{ground} }},
        ]
    """)


def heroes_turn(scenario):
    game = Game(scenario, 1)
    while game.position.ask.side == "foes":
        game.choose(default_option(game.position))
    return game.position


def board(position, state=None, size=(80, 11), intents=None):
    turn = describe_next_turn(position.activity, state or position.state, intents or {})
    return drawn(position, state, size, next_turn=turn)


def heads_at(picture, rows, who):
    """The glyphs on either side of a fighter's name."""
    area = picture.canvas.captions[who]
    return rows[area.y][area.x - 1] + rows[area.y][area.right]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("zone", ["near", "far"])
@pytest.mark.parametrize("count", [1, 60])
def test_the_arrow_joins_the_announced_foe_to_its_target(size, zone, count):
    position = heroes_turn(yards(f'{{ fighter = "foe", zone = "{zone}", count = {count} }}'))
    plan = position.state.announced
    picture, rows = board(position, size=size)
    area = picture.canvas.captions[plan.actor]
    assert rows[area.y][area.x] == "!"
    assert {*heads_at(picture, rows, plan.actor)} & {*"━┓┛┏┗◀▶"}
    left, right = heads_at(picture, rows, plan.action.target)
    assert left == "▶" or right == "◀"
    assert "?" not in to_ascii("".join(rows))


def test_the_arrow_passes_behind_words_that_leave_no_way_round():
    canvas = Canvas(20, 1)
    for who, x, name in ((FOE, 0, "Foe"), (QUILL, 7, "Wall"), (HERON, 15, "Heron")):
        canvas.write(x, 0, name)
        canvas.captions[who] = canvas.written[-1]
    paint_blow(canvas, NextTurn("Next", (), actor=FOE, target=HERON))
    assert canvas.rows()[0].plain == "Foe━━━▶Wall━━━▶Heron"


def test_the_arrow_covers_no_word_through_random_play():
    foes = '{ fighter = "foe", zone = "far", count = 9 }, { fighter = "foe", name = "Lug" }'
    game, rng, arrows = Game(yards(foes), 3), Random(3), 0
    while not game.outcome and len(game.history) < 150:
        if not game.decision:
            game.throw()
            continue
        picture, rows = board(game.position)
        arrows += picture.crowd.striker is not None
        for area in picture.canvas.captions.values():
            assert not {*rows[area.y][area.x : area.right]} & {*"━┃┓┛┏┗◀▲▼"}
        game.choose(rng.choice(game.decision.options))
    assert arrows > 10


def test_the_next_line_has_the_turn_its_odds_and_the_order():
    position = heroes_turn(yards())
    intent = reader_for(position).intent(FOE, default_option)
    assert re.fullmatch(r"\d+% hurt, \d+% out", intent.threat)
    text = "\n".join(board(position, size=(120, 20), intents={FOE: intent})[1])
    said = f"Hatchet will attack Iron Heron: {intent.threat}."
    assert f"NEXT  {said}" in text and "Then: Quill, Hatchet, round 2" in text
    assert text.count("%") == 2
    told = reader_for(position).next_turn({FOE: intent})
    assert told == [f"Next: {said} Then: Quill, Hatchet, round 2."]


def test_an_injury_counts_as_hurt_though_it_costs_no_fortitude():
    def injuring(position):
        injuries = (option for option in position.ask.options if option.verb == "injure")
        return next(injuries, None) or default_option(position)

    reader = reader_for(heroes_turn(yards()))
    wounding, maiming = (
        dict(reader.intent(FOE, foe).chances) for foe in (default_option, injuring)
    )
    assert maiming["hurt"] == pytest.approx(wounding["hurt"])


def test_the_odds_of_a_blow_after_a_climb_allow_for_the_climb():
    def chance_of_a_wound(height):
        scenario = yards('{ fighter = "foe", zone = "far" }')
        near, *others = scenario.zones
        fighter = replace(scenario.foes[0].fighter, skills={"melee": 6, "acrobatics": 5})
        foes = (replace(scenario.foes[0], fighter=fighter),)
        zones = (replace(near, height=height), *others)
        position = heroes_turn(replace(scenario, zones=zones, foes=foes))
        return dict(reader_for(position).intent(FOE, default_option).chances)["hurt"]

    # Three heads of five coins make the climb.
    assert chance_of_a_wound(1) == pytest.approx(chance_of_a_wound(0) / 2)


@pytest.mark.parametrize(
    ("who", "change", "words"),
    [
        (FOE, {"status": "down"}, "Hatchet is out of the fight. The foes get a weak turn."),
        (HERON, {"zone": "shed"}, "Heron is out of reach. The foes get a weak turn."),
        (QUILL, {"stance": Stance("guard", HERON)}, "drawn by"),
    ],
)
def test_the_next_line_says_what_has_become_of_the_turn(who, change, words):
    position = heroes_turn(yards('{ fighter = "foe", zone = "near", count = 1 }, "foe"'))
    state = replace(position.state, round=2).with_spot(who, **change)
    picture, rows = board(position, state, (120, 20))
    assert words in "".join(rows).replace("Hatchet 1", "Hatchet")
    assert picture.crowd.struck == (QUILL if who == QUILL else None)


def test_without_the_rule_only_the_gravest_threat_is_shown_as_a_possibility():
    position = opening(yards('{ fighter = "foe", count = 2 }', telegraph="false"))
    scratchy = Intent(FOE, "Attack Iron Heron", "attack", HERON, chances=(("hurt", 0.9),))
    chances = ("hurt", 0.6), ("out", 0.3)
    grave = Intent(FOE + 1, "Attack Madam Quill", "attack", QUILL, chances=chances)
    text = "".join(board(position, intents={FOE: scratchy, FOE + 1: grave})[1])
    assert "MAYBE  Hatchet 2 could attack Madam Quill: 60% hurt, 30% out." in text
    assert text.count("%") == 2 and "!" not in text


def test_the_app_shows_the_announced_turn_with_its_odds():
    async def script(pilot):
        return shown(pilot.app)

    assert re.search(
        r"NEXT  Hatchet will attack .*Heron: \d+% hurt", drive(playing(yards()), script)
    )


@pytest.mark.parametrize("size", SIZES)
def test_a_rule_of_every_zone_is_shown_once_and_a_boss_has_its_bar(size):
    position = heroes_turn(yards(foe="boss = true", ground=SLIPPERY))
    text = "\n".join(board(position, size=size)[1])
    assert text.count("✦") == 1 and "✦ Fight rule" in text
    assert "BOSS ■■■■■■■■" in text
    rows = [row.plain for row in survey(position.activity, position.state)]
    assert sum("1 to " in row for row in rows) == 1


def test_two_hurt_arms_and_the_bar_survive_in_a_crowd():
    foes = ", ".join(f'{{ fighter = "foe", name = "{name}", zone = "near" }}' for name in "ABC")
    position = heroes_turn(yards(foes))
    body = replace(position.state.bodies[QUILL], arms=2, burning="fire")
    text = "\n".join(board(position, position.state.with_body(QUILL, body), (90, 10))[1])
    assert re.search(r"Quill no arms\+ ■■■", text)


def test_no_two_fighters_share_a_short_name_or_a_letter():
    cast = ["Iron Heron", "Survey Guard", "Survey Clerk", "Palace Guard", "Palace Clerk", "Hawk"]
    cast += [f"{kind} {n}" for kind in ("Hatchet", "Clay soldier") for n in range(1, 13)]
    names = Names(cast)
    assert len({*map(names.short, cast)}) == len({*names.letters}) == len(cast)
    assert (names.short("Iron Heron"), names.letters[0]) == ("Heron", "H")
    assert names.short("Clay soldier 12") == "Soldier 12"


def test_no_round_is_promised_after_the_last():
    scenario = yards()
    position = heroes_turn(replace(scenario, rules=replace(scenario.rules, round_limit=1)))
    (told,) = reader_for(position).next_turn({})
    assert told.endswith("Then: Quill, Hatchet, time is up.")


def test_the_armor_that_is_shown_counts_lasting_effects():
    async def script(pilot):
        return shown(pilot.app)

    plates = '{ name = "Plated", effects = [{ when = "always", do = [{ armor = 3 }] }] }'
    plated = yards(foe=f"traits = [{plates}]")
    text = drive(playing(plated), script, (120, 40))
    assert "Armor 3" in text and "counting 3 armor" in text
