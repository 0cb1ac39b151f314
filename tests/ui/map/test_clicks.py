"""Playing by mouse on the map, and how the map looks in the app."""

import pytest

from s3tui.engine.stages import Option
from s3tui.ui import pace
from s3tui.ui.draft import Draft
from s3tui.ui.s3.views.aiming import focus_of
from s3tui.ui.screens.play import PlayScreen
from s3tui.ui.views.registry import view_for
from s3tui.ui.widgets.canvas import Hotspot
from tests.packing import scenario_from
from tests.ui.driving import drive, playing, press, pressing, settle, shown, stage, until
from tests.ui.map.grounds import maps, maze, opening


def clicked(scenario, *picks):
    """The draft after the clicks, and whether each confirmed it."""
    position = opening(scenario)
    draft, view = Draft(position, lambda at: at.ask.side == "heroes"), view_for(position)
    return draft, [view.pick(draft, pick) for pick in picks]


@pytest.mark.parametrize(
    ("pick", "option"),
    [
        (Hotspot("b"), Option("go", "b")),
        (Hotspot("c"), Option("go", "b")),
        (Hotspot("a", exit=True), Option("flee")),
        (Hotspot(fighters=(2,)), Option("go", "b")),
        (Hotspot(fighters=(3,)), Option("go", "b")),
    ],
)
def test_a_click_sets_off_towards_it_and_a_second_confirms(pick, option):
    draft, confirmed = clicked(maps().find("lane"), Hotspot("a", exit=True), pick, pick)
    assert draft.options[0] == option and confirmed[1:] == [pick.exit, True]


def test_a_click_picks_the_hero_and_the_foe():
    draft, confirmed = clicked(
        stage().find("teahouse"), Hotspot(fighters=(1,)), Hotspot(fighters=(5,))
    )
    assert focus_of(draft.start.activity, draft.start.state, draft)[:2] == (1, 5)
    assert confirmed == [False, False]


def two_yards(hero, foes, zone=""):
    """The hero starts in the near yard, with a sword and a weak sling."""
    return scenario_from(f"""
        [fighters.hero]
        name = "Hero"
        fortitude = 8
        breath = 2
        skills = {{ melee = 8, sharpshooting = 4, athletics = 4 }}
        weapons = [
            {{ name = "Sword", skill = "melee", damage = 3 }},
            {{ name = "Sling", skill = "sharpshooting", range = "long" }},
        ]
        {hero}
        [fighters.foe]
        name = "Foe"
        fortitude = 8
        skills = {{ melee = 4 }}
        weapons = [{{ name = "Club", skill = "melee" }}]
        [scenarios.yards]
        name = "Yards"
        kind = "combat"
        heroes = [{{ fighter = "hero", zone = "near" }}]
        foes = {foes}
        rules = {{ grapples = false }}
        zones = [{{ name = "Near", links = ["far"] }}, {{ name = "Far" {zone} }}]
    """)


FAR_FOE = '{ fighter = "foe", zone = "far" }'
NEAR_FOE = '{ fighter = "foe", zone = "near" }'


@pytest.mark.parametrize(
    ("foes", "zone"),
    [(f"[{FAR_FOE}]", ""), (f"[{FAR_FOE}]", ", height = 1"), (f"[{FAR_FOE}, {NEAR_FOE}]", "")],
    ids=["a walk", "a climb", "past a blocker"],
)
def test_a_click_on_a_foe_keeps_a_move_that_reaches_them(foes, zone):
    scenario, foe = two_yards("", foes, zone=zone), Hotspot(fighters=(1,))
    draft, confirmed = clicked(scenario, Hotspot("far"), foe, foe)
    assert draft.options == clicked(scenario, Hotspot("far"))[0].options
    assert draft.options[0] == Option("go", "far") and confirmed == [False, False, True]


def test_a_click_on_the_foe_who_bars_the_way_stays_to_fight():
    scenario = two_yards("", f"[{FAR_FOE}, {NEAR_FOE}]")
    draft, _ = clicked(scenario, Hotspot("far"), Hotspot(fighters=(2,)))
    assert draft.options[:2] == [Option("stay"), Option("attack", target=2)]


def test_a_click_on_a_foe_adds_no_talent():
    shove = """talents = [{ name = "Shove", effects = [
        { when = "move", breath = 1, target = "enemy", do = [{ damage = 1, who = "other" }] },
    ] }]"""
    scenario = two_yards(shove, '[{ fighter = "foe", zone = "near", count = 2 }]')
    plain, _ = clicked(scenario)
    assert Option("talent", "shove", 1) in plain.steps[0].ask.options
    for foe in (1, 2):
        assert clicked(scenario, Hotspot(fighters=(foe,)))[0].options == plain.options


def test_a_click_on_the_road_rides_that_way():
    draft, _ = clicked(stage().find("highway"), Hotspot("back"))
    assert Option("ride", "back") in draft.options


def test_a_click_that_means_nothing_confirms_nothing():
    assert clicked(maps().find("pagoda"), Hotspot("shrine"), Hotspot("shrine"))[1] == [False, False]


def test_reach_is_previewed_from_where_the_move_ends():
    lane = maps().find("lane")
    for pick, reach in ((Hotspot("b"), {1, 2}), (Hotspot("a", exit=True), set())):
        draft, _ = clicked(lane, pick)
        focus = focus_of(draft.start.activity, draft.start.state, draft)
        assert focus.reach == reach and focus.ways == {"b"}


def test_the_map_keeps_still_under_a_hint_and_an_open_list():
    async def script(pilot):
        picture = pilot.app.screen.view.widget
        before = [area for area, pick in picture.canvas.picks if pick.zone]
        await press(pilot, "h", "space")
        return before == [area for area, pick in picture.canvas.picks if pick.zone]

    assert drive(playing("teahouse"), script)


@pytest.mark.usefixtures("no_review")
def test_a_whole_fight_is_won_by_clicking_on_foes():
    async def script(pilot):
        screen = pilot.app.screen
        for _ in range(60):
            if not isinstance(pilot.app.screen, PlayScreen):
                return shown(pilot.app)
            picture = screen.view.widget
            foes = screen.activity.standing(screen.position.state, "foes")
            wanted = picture.crowd.focus.target or foes[0]
            area = next(area for area, pick in picture.canvas.picks if wanted in pick.fighters)
            await pilot.click(picture, offset=area.offset)
            await settle(pilot)
        raise AssertionError("the fight never ended")

    assert "VICTORY" in drive(playing(maps().find("lane")), script)


def test_a_moment_holds_the_screen_until_a_key(monkeypatch):
    monkeypatch.setattr(pace, "SPIN", 0)
    monkeypatch.setattr(pace, "MOVE", 0)

    async def script(pilot):
        screen = pilot.app.screen
        monkeypatch.setattr(screen.game_display.pace, "land", lambda: hold(screen))
        while not held:
            await (pilot.press("enter") if screen.draft else pilot.pause())
        await until(pilot, "KNOCKOUT")
        await pilot.press("x")
        await settle(pilot)
        return shown(pilot.app)

    async def hold(screen):
        if any(moment.weight for moment in screen.view.widget.crowd.moments.values()):
            held.append(True)
            screen.game_display.pace.relax()
            await screen.game_display.pace._pause(60)

    held = []
    assert "KNOCKOUT" not in drive(
        playing(maps().find("lane"), animation=True, real_time=True), script
    )


LOOKS = {
    "pagoda-small": ("pagoda", (80, 24), {}),
    "pagoda-ascii": ("pagoda", (120, 40), {"ascii": True}),
    "pagoda-large": ("pagoda", (200, 50), {"theme": "light"}),
    "maze": (None, (120, 40), {}),
}


@pytest.mark.parametrize("look", LOOKS)
def test_map(snap_compare, look):
    name, size, settings = LOOKS[look]
    app = playing(maps().find(name) if name else maze(4, 12, 0.02), **settings)
    assert snap_compare(app, terminal_size=size, run_before=pressing())
