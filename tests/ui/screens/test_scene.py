from functools import cache

import pytest
from msgspec.structs import replace

from s3tui.analysis import coach
from s3tui.play.game import Game
from s3tui.storage.saves import latest
from s3tui.systems.s3.body import Survivor, Wound
from s3tui.systems.s3.gear import Item
from s3tui.systems.s3.scenes.script import Branch, Person
from s3tui.ui.hints import hint
from s3tui.ui.s3.screens.scene import SceneScreen
from s3tui.ui.screens.result import ResultScreen
from tests.systems.s3.scenes.visiting import INN, hurt
from tests.ui.driving import SIZES, OnlyGiven, drive, press, pressing, quiet_app, shown


@cache
def library():
    return OnlyGiven([INN])


def at_the_inn(**yard):
    inn = library().find("inn")
    inn = replace(inn, scenes=inn.scenes | {"yard": replace(inn.scenes["yard"], **yard)})
    body = hurt(Wound("light", 2), Wound("heavy", 6))
    carried = (Survivor("heroes", "pedlar", body),)
    return quiet_app(lambda app: app.start(inn, 1, carried=carried), library())


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(
    "keys",
    [("enter",), ("3", "enter", "2", "enter", "4", "enter", "enter")],
    ids=["check", "aftermath"],
)
def test_snapshot(snap_compare, keys, size):
    assert snap_compare(at_the_inn(), terminal_size=size, run_before=pressing(*keys))


def test_a_new_scene_waits_for_a_page_turn_and_the_ending_for_its_reader():
    async def script(pilot):
        await press(pilot, "8", "enter")
        assert "Read on" in shown(pilot.app) and "a cat" not in shown(pilot.app)
        await press(pilot, "2", "enter")
        assert "a cat" in shown(pilot.app) and "▶ 1 Go back out" in shown(pilot.app)
        await press(pilot, "2", "enter")
        assert "You sleep." in shown(pilot.app)
        await press(pilot, "enter")
        assert isinstance(pilot.app.screen, ResultScreen)

    drive(at_the_inn(), script)


def test_no_word_of_a_long_paragraph_is_skipped_or_read_as_markup():
    words = [f"[b]{number}." for number in range(400)]

    async def script(pilot):
        seen = shown(pilot.app).split()
        while "Read on" in shown(pilot.app):
            await press(pilot, "enter")
            seen += shown(pilot.app).split()
        return [word for word in seen if word.startswith("[b]")]

    assert drive(at_the_inn(text=" ".join(words)), script) == words


def test_a_fight_has_its_own_screen_and_the_story_resumes_after_it():
    async def script(pilot):
        await press(pilot, "6", "enter")
        assert not isinstance(pilot.app.screen, SceneScreen)
        while not isinstance(pilot.app.screen, SceneScreen):
            await press(pilot, "enter")
        assert "What do you do?" in shown(pilot.app)
        assert pilot.app.screen.session.position.state.flags & {"won", "lost"}

    drive(at_the_inn(), script)


def test_inspecting_the_log_and_continuing():
    async def before(pilot):
        await press(pilot, "3", "enter", "i")
        assert "Too small for anyone." in shown(pilot.app)
        await press(pilot, "escape", "l")
        assert "── The Yard" in shown(pilot.app)

    async def after(pilot):
        assert "gains: Jade ring" in shown(pilot.app) and "beginning to snow" in shown(pilot.app)

    drive(at_the_inn(), before)
    drive(quiet_app(lambda app: app.resume(latest()), library()), after)


@pytest.mark.parametrize("exact", [False, True])
def test_a_hint_quotes_a_chance_for_a_story_only_if_it_is_exact(monkeypatch, exact):
    position = Game(library().find("inn"), 1).position
    advice = coach.Advice(position.ask.options[:1], 1.0, exact, "Little hangs on this choice.")
    monkeypatch.setattr(coach, "advise", lambda position, reply: advice)
    words = hint(position)[1].plain
    assert ("Chance to win 100% (exact)" in words, "A guess" in words) == (exact, not exact)


def laden():
    """An inn whose first choice brings too much to list, and whose second brings the news."""
    inn, keys = library().find("inn"), [f"k{number:02}" for number in range(20)]
    choices = (
        Branch(label="All", gain=tuple(keys), relations=dict.fromkeys(keys, "friend")),
        Branch(label="News", gain=("mail",), relations={"k00": "enemy"}),
    )
    inn = replace(
        inn,
        items=inn.items | {key: Item(name=f"Parcel {key}") for key in keys},
        people=inn.people | {key: Person(name=f"Cousin {key}") for key in keys},
        scenes=inn.scenes | {"yard": replace(inn.scenes["yard"], choices=choices)},
    )
    return quiet_app(lambda app: app.start(inn, 1), library())


@pytest.mark.parametrize("size", SIZES)
def test_a_long_status_keeps_the_newest_whole_and_counts_the_rest(size):
    async def script(pilot):
        await press(pilot, "1", "enter")
        while "Read on" in shown(pilot.app):
            await press(pilot, "enter")
        await press(pilot, "2", "enter")
        assert "i inspect" in shown(pilot.app)
        party = pilot.app.screen.party
        return [" ".join(row.plain.split()) for row in party.lines(*party.size)]

    rows = drive(laden(), script, size)
    if size == (80, 24):
        assert rows[1:] == [
            "Mail shirt, Parcel k19, Parcel k18, Parcel k17 · 17 more to inspect",
            "Cousin k00: enemy, Cousin k19: friend · 18 more to inspect",
        ]
    else:
        assert rows[rows.index("Carrying") + 1] == "Mail shirt"
        assert rows[rows.index("People") + 1] == "Cousin k00 enemy"
        assert rows[-1].endswith("more to inspect")
