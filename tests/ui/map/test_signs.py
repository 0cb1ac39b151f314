"""What the map and Inspect say of a fight."""

import pytest
from msgspec.structs import replace

from s3tui.systems.s3.combat.events import Affected, Attacked, Hurt, Left
from s3tui.systems.s3.combat.objective import Objective
from s3tui.systems.s3.combat.state import FieldChange, Hold, Mark, Stance
from s3tui.ui.s3.widgets.crowd import Focus
from s3tui.ui.s3.widgets.moments import moments_in
from s3tui.ui.s3.widgets.terrain import survey
from tests.ui.driving import stage
from tests.ui.map.grounds import drawn, ground, maps, opening

MOTH, GUARD, ARBALIST, IDOL = 0, 1, 3, 4
LARGE = (200, 28)


@pytest.fixture(scope="module")
def pagoda():
    return opening(maps().find("pagoda"))


def text(position, state=None, **more):
    return "\n".join(drawn(position, state, **more)[1])


@pytest.mark.parametrize(
    ("change", "word"),
    [
        ({"burning": "fire"}, "burning"),
        ({"burning": "acid"}, "acid burn"),
        ({"stunned": True}, "stunned"),
        ({"blind": True, "deaf": True}, "blind, deaf"),
        ({"arms": 1, "legs": 2}, "no legs, hurt arm"),
    ],
)
def test_the_map_names_each_condition(change, word):
    position = opening(stage().find("teahouse"))
    state = position.state.with_body(5, replace(position.state.bodies[5], **change))
    assert word in text(position, state)


@pytest.mark.parametrize(
    ("change", "word"),
    [
        ({"dropped": (Mark("bow", 2),)}, "no crossbow (2)"),
        ({"traits": (Mark("fury"),)}, "Furnace open"),
        ({"traits": (Mark("quake", 1),)}, "⚠ Quake (1)"),
        ({"stance": Stance("guard", IDOL)}, "guarding Brass Idol"),
        ({"stance": Stance("ready")}, "ready"),
        ({"status": "yielded"}, "surrendered"),
    ],
)
def test_the_map_names_what_effects_have_done(pagoda, change, word):
    assert word in text(pagoda, pagoda.state.with_spot(ARBALIST, **change), size=LARGE)
    assert word not in text(pagoda, size=LARGE)


def test_the_smallest_map_shows_the_goal_wind_ups_bystanders_and_what_is_coming(pagoda):
    shown = text(pagoda)
    for words in ("Reach the bell loft", "⚑", "⚠ Quake", "○ Abbot", "Round 3: 3× Guard", "╳", "≈≈"):
        assert words in shown


def test_a_larger_map_says_what_a_wind_up_will_do(pagoda):
    assert "then: every" in text(pagoda, size=LARGE)


def test_the_map_follows_a_change_of_goal_and_of_links(pagoda):
    changes = (
        FieldChange(objective=Objective(kind="hold_out", rounds=5)),
        FieldChange("shrine", link="yard"),
    )
    shown = text(pagoda, replace(pagoda.state, changes=changes, round=3), size=LARGE)
    assert "Hold out through round 5" in shown
    assert " closed" not in shown and "⚑" not in shown and "Round 3" not in shown


def test_a_hold_says_who_holds_whom(pagoda):
    state = replace(pagoda.state, holds=(Hold("strangle", MOTH, GUARD, "bare-hands"),))
    shown = text(pagoda, state, size=(120, 21))
    assert "choking Guard 1" in shown and "choked by Moth" in shown


def test_inspect_has_every_effect_event_and_way(pagoda):
    rows = [row.plain.strip() for row in survey(pagoda.activity, pagoda.state)]
    assert "Round 3  3× Guard at the moat" in rows
    assert "When Brass Idol falls  the way from the shrine to the yard opens" in rows
    for start in ("⚠ Quake: When this trait runs out", "Boiler heart: At the start", "Shrine: As"):
        assert any(row.startswith(start) for row in rows)
    assert "↔ Moat, ↑1 Eaves, ↔ Shrine (closed)" in rows
    assert "↓1 Yard, ↔ Bell loft (no way back)" in rows


def hurt(who, cause="blow"):
    return Hurt(who, MOTH, cause, "staff", 3, 0, 4, "minor")


@pytest.mark.parametrize(
    ("event", "down", "banner"),
    [
        (Attacked(MOTH, IDOL, "staff", "melee", "top", 9, 1, "critical_success"), 0, "CRITICAL"),
        (hurt(IDOL), 1, "KNOCKOUT"),
        (hurt(IDOL, "fall"), 0, "FALL −3"),
        (Left(IDOL, "edge"), 1, "OVER THE EDGE"),
        (Affected(IDOL, "gained", "Furnace open"), 0, "FURNACE OPEN"),
    ],
)
def test_a_moment_is_seen_where_it_happens(pagoda, event, down, banner):
    state = pagoda.state.with_spot(IDOL, status=("up", "down")[down], traits=(Mark("fury"),))
    state = state.with_body(IDOL, replace(state.bodies[IDOL], down=bool(down)))
    moments = moments_in(pagoda.activity, state, [event])
    picture, rows = drawn(pagoda, state, moments=moments)
    y = next(y for y, row in enumerate(rows) if banner in row)
    assert moments[IDOL].weight and "Idol" in "".join(rows)
    assert picture.canvas.pick_at(rows[y].index(banner), y).zone == "top"


def test_a_mere_wound_does_not_hold_play_up(pagoda):
    assert moments_in(pagoda.activity, pagoda.state, [hurt(IDOL)]) == {IDOL: (0, "−3")}


def test_each_rider_has_a_sign_on_a_mount():
    picture, rows = drawn(opening(stage().find("highway")), focus=Focus(0))
    seats = {p.fighters: rows[a.y][a.x] for a, p in picture.canvas.picks if a.size == (1, 1)}
    assert seats == {(0,): "H", (1,): "S", (2,): "T", (3,): "L"}


def test_a_long_name_is_cut_to_its_last_word():
    zones = [f'{{ name = "Z{n}", links = ["z{(n + 1) % 4}"] }}' for n in range(4)]
    role = '[{{ fighter = "monk", name = "{}" }}]'.format
    sides = role("Venerable Elder Brother Thunderclap"), role("Most Senior Foreman Longshanks")
    shown = text(opening(ground(zones, *sides)))
    assert "Thunderclap" in shown and "Longshanks" in shown
