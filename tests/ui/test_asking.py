"""Which decisions reach the player in the app, and which are answered for them."""

import pytest

from tests.packing import scenario_from
from tests.scripting import fight
from tests.ui.driving import drive, playing, settle

RUNNER = "skills = { athletics = 4 }"
LANE = 'lead = 1\ngone = 9\nroute = [{ name = "Lane", skills = ["athletics"] }]'


def first_choice_is_the_players(text):
    """Starts a game, and tells whether it waits for the heroes' first choice of coins."""
    made = []

    async def script(pilot):
        await settle(pilot)
        history = pilot.app.screen.session.game.history
        made.extend(e for e in history if e.option and e.before.ask.side == "heroes")

    drive(playing(scenario_from(text), ask="sometimes"), script)
    assert all(entry.delegated for entry in made)
    return not made


@pytest.mark.parametrize(("finish", "asked"), [("", True), ("finish = 9", False)])
def test_a_chase_round_is_not_asked_once_its_result_is_settled(finish, asked):
    text = fight(RUNNER, RUNNER, f"{LANE}\n{finish}", kind="chase")
    assert first_choice_is_the_players(text) == asked


@pytest.mark.parametrize(("fortitude", "asked"), [(12, True), (13, False)])
def test_a_defence_is_asked_if_the_blow_has_any_chance_to_fell(fortitude, asked):
    # Two effects of a critical deal 11 each, and the first takes 2 Fortitude.
    text = fight(f"fortitude = {fortitude}", "skills = { melee = 11 }", 'first = "foes"')
    assert first_choice_is_the_players(text) == asked
