import json
from collections import Counter

import pytest
from msgspec.structs import replace

from s3tui import Option
from s3tui.cli import main
from s3tui.modes import puzzles
from s3tui.packs.library import Library
from s3tui.packs.puzzle import GRADES
from s3tui.play.forecast import recommended_option
from s3tui.ui.draft import Draft
from tests.packing import RIDDLES, examples, library_of, pack_from, written
from tools.mine_puzzles import disagreement, mine

LEAP = library_of(RIDDLES).pack("riddles").entries("puzzles")[0]
SHIPPED = Library().pack("puzzles")


@pytest.mark.parametrize(
    ("chosen", "right"),
    [
        ([Option("go", "roof"), Option("coins", count=1)], None),
        ([Option("go", "roof"), Option("coins", count=6)], 1),
        ([Option("go", "roof")], 1),
        ([Option("go", "street"), Option("coins", count=1)], 0),
    ],
)
def test_a_line_is_right_only_if_all_of_it_is(chosen, right):
    assert puzzles.right_steps(LEAP, chosen) == right


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"coins 1"', '" Coins 1  OR coins 2"', ""),
        ('"go roof"', '"go rof"', "`go rof` is not on offer; write "),
        ('"coins 1"', '"coins 1 or coins 9"', "is not on offer"),
        ('"coins 1"', '"coins 1", "stay"', "the heroes' say is over before `stay`"),
        ("best = 50", 'phase = "move"', "`phase` and `state` go together"),
        ("best = 50", 'phase = "mov"\nstate = "{}"', "no phase `mov`"),
        ("best = 50", 'phase = "move"\nstate = "{"', "`state` is no position of `wall`"),
        ("best = 50", """phase = "move"\nstate = '{"bodies":[],"spots":[]}'""", "no position"),
        ('kind = "combat"', 'kind = "combat"\nfirst = "foes"', "the heroes have nothing to choose"),
    ],
)
def test_pack_check_tries_each_puzzle_against_the_rules(tmp_path, capsys, old, new, message):
    path = written(tmp_path / "a.toml", RIDDLES.read_text(encoding="utf-8").replace(old, new))
    assert main(["pack", "check", str(path)]) == bool(message)
    assert message in capsys.readouterr().out


def test_an_unlisted_pack_offers_only_its_puzzles(capsys):
    assert main(["pack", "list", "--json", "--pack", str(RIDDLES)]) == 0
    listing = json.loads(capsys.readouterr().out)
    assert ("riddles", "leap") in {(p["pack"], p["id"]) for p in listing["puzzles"]}
    assert not {"riddles", "puzzles"} & {scenario["pack"] for scenario in listing["scenarios"]}
    assert library_of(RIDDLES).entries("fighters") == []
    assert library_of(RIDDLES).find("riddles/wall") == LEAP.scenario


def test_the_miner_finds_a_line_that_can_be_worked_by_hand():
    # Six successes from six: one time in two on one coin, and one in four on two.
    found = next(puzzle for puzzle in mine(LEAP.scenario, 1) if puzzle.phase == "move")
    assert (found.answers, found.best) == (LEAP.answers, 50)


def test_the_shipped_puzzles_stand_alone_and_fit_the_rules():
    shipped = SHIPPED.entries("puzzles")
    assert len(shipped) >= 40 and not SHIPPED.depends
    assert all(Counter(puzzle.grade for puzzle in shipped)[grade] >= 5 for grade in GRADES)
    assert list(puzzles.faults(SHIPPED)) == []


def test_the_panel_can_give_every_answer_and_enter_alone_gives_none():
    for puzzle in SHIPPED.entries("puzzles"):
        start = puzzles.opening(puzzle)
        draft = Draft(start, lambda position: position.ask.side == "heroes", recommended_option)
        assert puzzles.right_steps(puzzle, draft.options) is not None, puzzle.id
        for answer in puzzle.answers:
            draft.follow([options[0] for _, options in puzzles.walk(start, answer)])
            assert puzzles.right_steps(puzzle, draft.options) is None, puzzle.id


def test_the_solver_confirms_the_puzzles_of_a_last_round():
    def last_round(puzzle):
        objective = getattr(puzzle.scenario, "objective", None)
        return objective and puzzles.opening(puzzle).state.round == objective.rounds

    quick = [p for p in SHIPPED.entries("puzzles") if last_round(p) and len(p.scenario.heroes) == 1]
    assert len(quick) >= 10
    assert {p.id: why for p in quick if (why := disagreement(p))} == {}
    assert "coins 1" in disagreement(replace(LEAP, answers=(("stay",),)))


def test_the_manuals_puzzle_is_sound():
    pack = pack_from(examples("authors/puzzles.md", "toml")[0])
    assert list(puzzles.faults(pack)) == []
    assert [disagreement(puzzle) for puzzle in pack.entries("puzzles")] == [""]
