"""The networks learn what an effect does from the rules, and never from its words."""

import numpy as np
import pytest
from s3tui_ai.fights.networks import board_arrays, shipped_weights, value_network
from s3tui_ai.fights.scenes import scene_of

from s3tui import estimate
from tests.scripting import Script, fight
from tools.training.games import GAMES, experience


def opening(effect="", zone=""):
    hero = f'traits = [{{ name = "Knack", effects = [{{ {effect} }}] }}]' if effect else ""
    return Script(fight(hero, scenario=f'zones = [{{ name = "Yard"{zone} }}]')).game.position


def test_a_tight_cap_is_worth_more_than_one_that_no_blow_reaches():
    tight, loose = (estimate(opening(f'when = "always", do = [{{ cap = {n} }}]')) for n in (1, 50))
    assert loose == pytest.approx(estimate(opening())) and tight > loose + 0.1


def test_a_bonus_in_water_counts_only_in_water():
    effect, wet = 'when = "attack", if = { water = true }, do = [{ bonus = 6 }]', ", water = true"
    assert estimate(opening(effect)) == pytest.approx(estimate(opening()))
    assert estimate(opening(effect, wet)) > estimate(opening(zone=wet)) + 0.03


def test_bracing_shows_in_a_fighters_features():
    def board(position):
        return scene_of(position.activity, position.state).board()

    def armed(effect):
        hero = 'weapons = [{ name = "Pike", skill = "melee", damage = 3 }]\n'
        hero += f'traits = [{{ name = "Knack", effects = [{{ when = "defend", {effect} }}] }}]'
        return Script(fight(hero)).game.position

    braced, armored, bare = (
        board(armed(f"do = [{{ {word} }}]")) for word in ("brace = 1", "armor = 3", "cap = 99")
    )
    assert braced == armored != bare


def test_padding_in_a_batch_changes_no_value():
    texts = fight(), fight(heroes='["hero", "foe"]', foes='["foe", "hero", "foe"]')
    positions = [Script(text).game.position for text in texts]
    boards = [scene_of(position.activity, position.state).board() for position in positions]
    together = value_network(shipped_weights(), board_arrays(boards))
    apart = [value_network(shipped_weights(), board_arrays([board]))[0] for board in boards]
    assert np.allclose(together, apart, rtol=0, atol=1e-9)


def test_large_pools_are_played_as_their_small_counterparts():
    def chance(size):
        def fighter(pool):
            return f"fortitude = {size * pool}\nskills = {{ melee = {size * pool} }}"

        return estimate(Script(fight(fighter(13), fighter(9))).game.position)

    assert chance(1) > 0.7 and chance(7) == pytest.approx(chance(1), abs=0.15)


def test_self_play_grades_decisions_and_ends_every_game():
    played = experience(shipped_weights(), range(2))
    assert np.count_nonzero(~np.isnan(played.scores)) == 2 * GAMES
    assert sum(len(numbers) for numbers, _ in played.boards.values()) == len(played.scores)
    for name, lessons in played.lessons.items():
        assert lessons.rows.shape[1] == len(shipped_weights()[name])
        assert np.allclose(lessons.shares.sum(1), 1)
