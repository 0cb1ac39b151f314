from functools import cache
from pathlib import Path

import pytest

from s3tui.engine.stages import Option
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.preview import preview
from s3tui.systems.d10.dice import SuccessCount
from s3tui.systems.d10.events import Refunded
from s3tui.systems.d10.state import TaskProgress
from s3tui.systems.d10.work import extend
from tests.packing import faults_in
from tests.ui.driving import SIZES, playing, pressing

STAGE = Path(__file__).with_name("stage.toml")
WAIT, OPERATE = Option("wait"), Option("work", "operate")


@cache
def ward():
    return Library([STAGE]).find("d10-stage/ward")


def roll(game, *options, hits=0, ones=0):
    for option in options:
        game.choose(option)
    (die,) = game.position.dice
    game.throw([(8,) * hits + (1,) * ones + (5,) * (die.size - hits - ones)])
    return die


def operated():
    game = Game(ward(), 1)
    roll(game, OPERATE, hits=8)
    roll(game, OPERATE, hits=2)
    return game


def test_dc_10_with_3_2_2_5_is_done_in_four_hours():
    game = Game(ward(), 1)
    for hits, total in ((3, 3), (2, 5), (2, 7)):
        roll(game, OPERATE, hits=hits)
        game.choose(WAIT)
        assert game.position.state.tasks[0].successes == total
    roll(game, OPERATE, hits=5)
    assert (game.decision.kind, game.position.state.rounds) == ("spend", 4)


def test_eleven_ones_lose_everything_and_ten_do_not():
    assert extend(TaskProgress(7, 9), SuccessCount(5, 1), 10)[0] == "done"
    assert extend(TaskProgress(7, 9), SuccessCount(5, 2), 10) == ("collapsed", TaskProgress())
    game = Game(ward(), 1)
    roll(game, OPERATE, hits=2, ones=6)
    roll(game, OPERATE, ones=5)
    assert game.position.state.tasks[0] == TaskProgress()


def test_an_assistant_who_scores_3_gives_3_dice_on_the_next_turn_only():
    game = Game(ward(), 1)
    alone = roll(game, OPERATE).dice
    roll(game, Option("help", "operate", 0), hits=3)
    assert roll(game, OPERATE).dice == alone + 3
    roll(game, Option("help", "operate", 0), hits=3)
    game.choose(WAIT)
    game.choose(WAIT)
    assert roll(game, OPERATE).dice == alone


def test_an_everyday_task_takes_no_roll_and_its_rewards_count():
    game = Game(ward(), 1)
    game.choose(Option("work", "lamp"))
    assert game.position.state.left == 6
    assert roll(game, OPERATE).dice == 2 + 2 + 1 + 2


def test_an_untrained_mental_task_is_explained_and_not_offered():
    position = Game(ward(), 1).position
    assert all(option.what != "radio" for option in position.ask.options)
    assert position.activity.presenter.unavailable(position.state, position.ask) == [
        "Untrained: Mend the radio."
    ]


@pytest.mark.parametrize(
    ("approach", "faces", "status", "left"),
    [
        (0, (8, 2, 9, 2, 2), "done", 5),  # the actor takes a tie
        (0, (2, 2, 2, 2, 2), "ruined", 3),  # but not without a success
        (1, (8, 2, 9, 2, 2), "open", 5),  # a contest is drawn
        (1, (8, 2, 9, 9, 2), "ruined", 5),
        (2, (1,), "ruined", 4),  # a botch costs a round
    ],
)
def test_opposed_rolls_setbacks_and_botches(approach, faces, status, left):
    game = Game(ward(), 1)
    game.choose(Option("work", "door"))
    game.choose(Option("approach", count=approach))
    game.throw([faces])
    assert (game.position.state.tasks[2].status, game.position.state.left) == (status, left)


def test_xp_buys_levels_specialties_and_discounted_feats():
    game = operated()
    knack = Option("feat", "knack", count=12)
    for option in (Option("raise", "medicine"), Option("specialty", "medicine:first_aid")):
        assert knack not in game.decision.options
        game.choose(option)
    game.choose(Option("raise", "medicine"))
    assert game.position.state.trainings[0].xp == 15 - 6 - 0 - 8
    game.choose(knack)
    while game.decision.kind == "spend":
        game.choose(Option("keep"))
    assert Refunded(0, "athletics", 2, 0) in game.history[-1].events
    die = roll(game, Option("work", "carry"), Option("approach", count=1), hits=1)
    assert (die.dice, die.again, die.extra) == (3 + 6 + 1, 8, 1)


def test_the_foes_can_finish_first():
    game = operated()
    for option in (Option("keep"), Option("keep"), WAIT, WAIT):
        game.choose(option)
    assert game.decision.side == "foes"
    roll(game, Option("work", "block"), hits=2)
    assert (game.outcome.score, game.outcome.ending) == (0, "outdone_2")
    assert game.position.activity.presenter.epilogue(game.outcome).endswith("The brute is waiting.")


def test_the_clock_runs_out():
    game = Game(ward(), 1)
    for _ in range(10):
        game.choose(WAIT)
    assert game.outcome.ending == "out_of_time_1"


def test_a_preview_is_exact():
    odds = dict(preview(Game(ward(), 1).position, "heroes").grades)
    assert odds["No gain"] == pytest.approx(0.7**8)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("{ medicine = 2 }", "{ medcine = 2 }", "did you mean `medicine`"),
        ("{ medicine = 2 }", "{ medicine = 2, crafts = 1 }", "name a sub-skill"),
        ("eases = { operate", "eases = { operat", "did you mean `operate`"),
        ("dc = 10,", 'dc = 10, after = ["operate"],', "wait for each other"),
        ('by = "surgeon"', 'by = "brute"', "no `brute` among the heroes"),
        ('foes = ["brute"]', "", "needs somebody in `foes`"),
    ],
)
def test_faults_in_a_pack(old, new, cause):
    faults = faults_in(STAGE.read_text(encoding="utf-8").replace(old, new))
    assert any(cause in fault for fault in faults), faults


@pytest.mark.parametrize("size", SIZES)
def test_snapshot(snap_compare, size):
    app = playing(ward(), seed=2)
    assert snap_compare(app, terminal_size=size, run_before=pressing("enter", "enter"))
