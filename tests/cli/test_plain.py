import io
import re
import subprocess
import sys
from functools import cache

import pytest
from msgspec.structs import replace

from s3tui.cli import main
from s3tui.engine.events import Thrown
from s3tui.modes import gauntlet, puzzles
from s3tui.modes.campaigns import daily_seed
from s3tui.modes.mistakes import collect_mistakes
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.storage.mistakes import mistake_counts
from s3tui.storage.progress import puzzle_results
from s3tui.storage.records import load_records
from s3tui.storage.saves import SavedGame, latest
from s3tui.storage.settings import Settings, save_settings
from s3tui.ui.draft import Draft
from s3tui.ui.puzzling import heroes_decide, listed_puzzles
from s3tui.ui.reader import reader_for
from tests.analysis.duels import botched_climb, reviewed
from tests.packing import PROVING_GROUND

MIRROR = ("mirror", "--pack", str(PROVING_GROUND), "--seed", "2")
RUN = ("late-governor", "--seed", "7", "--opponent", "steady")
ENTERS = [""] * 600


@cache
def library():
    return Library([PROVING_GROUND])


@pytest.fixture
def play(monkeypatch, capsys):
    monkeypatch.setattr("s3tui.cli.play._library", lambda args: library())

    def typing(arguments, *lines):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        assert main(["play", "--plain", *arguments]) == 0
        return capsys.readouterr().out

    return typing


def test_every_kind_of_game_opens_in_words(play):
    games = [*library().scenarios, *library().adventures, *library().campaigns]
    for game in {(each.system, each.kind): each for each in reversed(games)}.values():
        name = f"{game.pack}/{game.id}"
        out = play([name, "--seed", "1", "--opponent", "steady"], "look", "map", "inspect")
        assert "\n1. " in out and "Not done" not in out, name
        assert not re.search("[\x1b\u2190-\u2bff]", out), name


def test_enter_alone_goes_through_a_story_and_its_fights_to_a_record(play):
    out = play(["tutorial", "--seed", "1", "--opponent", "steady"], *ENTERS)
    (record,) = load_records()
    assert "Tip: " in out and not record.watched
    assert f"\nWon. {record.how}\n\nThe game is over." in out and record.how.startswith(
        "School's Out"
    )


def test_leaving_and_continuing_changes_nothing(play):
    whole = play(MIRROR, *ENTERS)
    assert "--continue" in play(MIRROR, "", "q")
    rest = play(["--continue"], *ENTERS)
    first, second = load_records()
    assert replace(first, id=second.id, when=second.when, replay=second.replay, attempt=1) == second
    whole, rest = (out.partition("\nThe game is over.")[0].splitlines() for out in (whole, rest))
    assert rest[-5:] == [*whole[-4:], "It was attempt 2 on this seed."]


def test_the_odds_are_against_the_opponent_in_play(play):
    assert "Critical 48%" in play([*MIRROR, "--opponent", "gambler"], "coins 8", "odds")
    assert "the reply is random" in play([*MIRROR, "--opponent", "random"], "odds")


@pytest.mark.parametrize(
    "typed",
    [["coins 3"], ["parts", "1", "3"], ["1 3"], ["p", " 1. ", "３"], ["1 2", "B", "1  3"]],
)
def test_numbers_change_a_part_of_the_turn(play, typed):
    play(MIRROR, *typed, "")
    assert next(entry.option for entry in latest().game.history if entry.option).count == 3


def test_a_number_picks_a_plan_whose_figures_were_read_out(play):
    out = play(["teahouse", "--seed", "1", "--opponent", "steady"], "4", "")
    target = re.search(r"\n4\. Attack (Hatchet \d+)\. You get: \d+% out\. You risk: ", out)[1]
    chosen = (entry for entry in latest().game.history if entry.option)
    first = next(e for e in chosen if e.before.ask.side == "heroes" and e.option.verb == "attack")
    assert first.before.activity.cast[first.option.target][0] == target


def test_a_mistake_is_named_and_decides_nothing(play):
    out = play(MIRROR, "0", "9", "1 99", "hnit", "odds 2", "save " + "x" * 99)
    assert out.count("Not done") == 6 and "did you mean `hint`" in out
    assert latest().game.decisions == 0


def test_a_hint_sets_the_turn(play):
    out = play(MIRROR, "1 4", "hint")
    advised = re.search(r"Hint: (\d+) coin", out)[1]
    assert (
        re.findall(r"Wager: (?:[A-Za-z ]+, )?(\d+)", out)[-2:] == ["4", advised] and advised != "4"
    )


def test_the_next_turn_and_the_ground_are_told(play):
    out = play(["teahouse", "--opponent", "steady"], "map")
    assert re.search(r"Next: Hatchet \d+ will .*attack .*% hurt.* Then: round 2\.", out)
    assert re.search(r"Balcony: 1 story up.*leads to Common room \(drop 1\)", out)


def test_the_menu_reopens_a_named_save_and_lists_the_result(play):
    play(MIRROR, "save Before the Bridge")
    menu = play([])
    saves, records = (re.search(rf"(\d+)\. {name}", menu)[1] for name in ("Saves", "Records"))
    save = re.search(r"(\d+)\. Before the Bridge", play([], saves))[1]
    play([], saves, save, *ENTERS)
    assert "against Normal (veteran), seed 2" in play([], records)


def test_a_game_handed_over_is_watched(play):
    play(MIRROR, "delegate", "1")
    assert load_records()[0].watched


def test_real_coins_are_typed(play):
    save_settings(Settings(real_coins=True))
    out = play(MIRROR, "1 1", "", "maybe", "H", "0")
    thrown = [e for entry in latest().game.history for e in entry.events if isinstance(e, Thrown)]
    assert out.count("Not done") == 1 and sum(thrown[0].rows[0].faces) == 1
    assert sum(thrown[1].rows[0].faces) == 0


def test_a_policy_can_neither_read_the_answers_nor_stop_the_game(play, tmp_path):
    path = tmp_path / "nosy.py"
    path.write_text("class Nosy:\n    def choose(self, decision):\n        input('psst')\n")
    out = play([*MIRROR, "--opponent", f"{path}:Nosy"], *ENTERS)
    assert "asked for typed input" in out and "psst" not in out and load_records()


def test_a_bout_of_a_gauntlet_is_finished_and_kept_for_its_camp(play):
    scenario = library().find("mirror")
    extra = gauntlet.as_extra(gauntlet.begin([scenario.heroes[0].fighter], 1))
    SavedGame(Game(scenario, 1), extra=extra).autosave()
    assert "camp needs the full screen" in play(["--continue"], *ENTERS)
    assert latest().game.outcome and latest().extra


def test_textual_is_never_loaded_and_stray_bytes_are_only_a_mistake():
    code = "import sys, s3tui.cli as c; c.main(sys.argv[1:]); print('textual' in sys.modules)"
    command = [sys.executable, "-c", code, "play", "--plain", *MIRROR]
    out = subprocess.run(command, input=b"\xff\r\nodds\r\n", capture_output=True, check=True).stdout
    assert b"Not done" in out and b"Critical" in out and out.split()[-1] == b"False"


def number_of(line, out):
    """The number of the last listed line that starts with these words."""
    return re.findall(rf"(?m)^(\d+)\. {re.escape(line)}", out)[-1]


def through_menus(play, *lines):
    """What must be typed to pick the lines that start with these words, one menu after another."""
    typed = []
    for line in lines:
        typed.append(number_of(line, play([], *typed)))
    return typed


def reply_to(play, arguments, before, command):
    """The lines that a command adds to the output."""
    without = play(arguments, *before).splitlines()
    return play(arguments, *before, command).splitlines()[len(without) - 1 : -1]


def test_what_a_choice_brings_is_a_sentence_of_its_own(play):
    assert "2. Take the petty cash. Leads to: 6 Fortune.\n" in play(RUN)


def test_the_campaigns_map_names_only_the_next_roads_and_the_boss(play):
    progress, *places, boss = reply_to(play, RUN, ["2"], "map")
    position = latest().game.position
    legs = position.activity.map(position.state)
    assert progress.endswith(f"0 of {len(legs)} legs travelled.")
    assert boss == f"Leg {len(legs)}, the boss: {legs[-1][0].stop.name}."
    for line, lane, place in zip(places, ("high", "middle", "low"), legs[0], strict=False):
        assert line.startswith(f"Leg 1, {lane} road: {place.stop.name}, ")
    assert places[0].endswith("Then high or middle.")
    assert not any(place.stop.name in " ".join(places) for place in legs[1])


def test_a_road_is_offered_under_the_name_that_the_map_gives_it(play):
    assert re.search(r"\n3\. Coffin Lane \(.*\)\. The low road\. ", play(RUN, "2"))


def test_an_opened_part_of_the_turn_is_headed_by_its_name(play):
    assert "\nCoins:\n1. 1 coin" in play(MIRROR, "parts", "1")


def test_a_turn_with_no_choice_of_hero_says_whose_it_is(play):
    out = play(MIRROR)
    hero, _ = latest().game.position.activity.cast[0]
    assert f"\n1. {hero}: Attack " in out


def test_a_foe_whom_the_move_reaches_is_not_called_out_of_reach(play):
    boss = library().find("late-governor").all_stops()["iron-carp"].scenario
    SavedGame(Game(replace(boss, first="heroes"), 0)).autosave()
    turn, moves = play(["--continue"], "parts", "1").split("\nMove:\n")
    assert "1. Move: To the lock floor" in turn and "out of reach" not in turn
    assert "Iron Carp is out of reach" in moves


def test_the_map_leaves_out_what_can_no_longer_be_reached():
    game = Game(library().find("late-governor"), 7)
    while not game.decision:
        game.throw()
    start = game.position
    on_high_road = start.graph.at(start.phase, replace(start.state, path=(0,)))
    second_leg = [line for line in reader_for(on_high_road).map() if line.startswith("Leg 2")]
    assert [line.split()[2] for line in second_leg] == ["high", "middle"]


def test_inspect_between_fights_reads_skills_gear_and_the_rules_in_force(play):
    everything = " ".join(reply_to(play, RUN, ["2"], "inspect"))
    for words in ("Melee", "Sword", "Rain on Tiles", "Madam Quill", "Bare ground"):
        assert words in everything
    one = " ".join(reply_to(play, RUN, ["2"], "inspect HERON"))
    assert "Rain on Tiles" in one and "Madam Quill" not in one
    assert "no `nobody` to inspect; try Iron Heron" in play(RUN, "inspect nobody")


def test_a_reward_is_read_with_what_it_does_and_who_can_take_it(play):
    game = Game(library().find("late-governor"), 7)
    while not (game.decision and game.position.ask.kind == "reward" and game.position.state.path):
        if game.decision:
            game.choose(game.decision.default)
        else:
            game.throw()
    SavedGame(game).autosave()
    out = play(["--continue"])
    assert re.search(r"\n\d\. .+ \((gear|talent)\)\. .+\. For \w+", out)


def test_the_journal_tells_the_run_so_far(play):
    journal = reply_to(play, RUN, ["2"], "journal")
    assert "The company: Iron Heron, Madam Quill, Brother Anvil." in journal
    assert "Chosen: Take the petty cash" in journal
    assert "no command `journal`" in play(MIRROR, "journal")


def test_a_campaign_sets_out_with_the_company_that_was_picked_last(play):
    to_campaign = through_menus(play, "Campaigns", "The Late Governor")
    listed = play([], *to_campaign, "4")
    anvil, heron = number_of("Brother Anvil", listed), number_of("Iron Heron", listed)
    out = play([], *to_campaign, "4", "1 2 3 4 5", "999", f"{anvil}, {heron}", "5", "1")
    assert out.count("Not done") == 3
    play([], *to_campaign, "3", "41")
    game = latest().game
    assert [hero.name for hero in game.scenario.heroes] == ["Brother Anvil", "Iron Heron"]
    assert (game.seed, game.scenario.rank) == (41, 0)


def test_a_rank_that_is_open_can_be_picked(play, monkeypatch):
    monkeypatch.setattr("s3tui.modes.campaigns.earned_rank", lambda runs: 2)
    out = play([], *through_menus(play, "Campaigns", "The Late Governor"), "5", "3", "2", "1")
    assert out.count("Not done") == 1 and latest().game.scenario.rank == 2


def test_todays_run_can_be_taken_up_again(play):
    to_daily = through_menus(play, "Campaigns", "The Late Governor", "Today's run")
    play([], *to_daily, "2")
    assert "This run is under way" in play([], *to_daily, "1")
    assert (latest().game.seed, latest().game.decisions) == (daily_seed(), 1)


def typing_the_answer(puzzle):
    """What must be typed to give a puzzle's first answer."""
    start = puzzles.opening(puzzle)
    draft, typed = Draft(start, heroes_decide), []
    for index, (_, options) in enumerate(puzzles.walk(start, puzzle.answers[0])):
        draft.cursor = index
        number = draft.step.ask.options.index(options[0]) + 1
        typed.append(str(number) if draft.listing else f"{index + 1} {number}")
        draft.pick(options[0])
    return typed if draft.listing else [*typed, ""]


def test_a_puzzle_is_solved_after_a_wrong_line_and_can_be_played_out(play):
    key, puzzle = listed_puzzles(library())[0]
    to_puzzle = through_menus(play, "Puzzles", puzzle.name)
    assert "Not the best line" in play([], *to_puzzle, "") and not puzzle_results()
    out = play([], *to_puzzle, "", "1", *typing_the_answer(puzzle), "2", *ENTERS)
    assert "\nSolved.\n" in out and puzzle_results() == {key: True}
    assert "The game is over." in out and not load_records()


def test_a_puzzle_whose_answer_was_heard_does_not_count(play):
    key, puzzle = listed_puzzles(library())[0]
    to_puzzle = through_menus(play, "Puzzles", puzzle.name)
    out = play([], *to_puzzle, "hint", "2", *typing_the_answer(puzzle), "")
    assert out.count("The answer:") == 2 and puzzle_results() == {key: False}
    assert ", answer shown)" in out


def test_a_finished_game_is_reviewed_and_taken_over_as_practice(play):
    turns = play(MIRROR, "1 4", *ENTERS).count("Enter takes plan")
    finishing = ["1 4", *[""] * (turns - 1)]
    out = play(MIRROR, *finishing, "1", "1")
    review = out.partition("Review of ")[2]
    assert re.search(r"Your \d+ errors?: minus \d+ point", review)
    assert re.search(r"\n\d\. Error, minus \d+ points?\. .* You chose .*\. Better: ", review)
    assert latest().practice and not latest().game.outcome
    assert len(load_records()) == 2


def test_a_record_opens_its_review(play):
    play(MIRROR, *ENTERS)
    assert "Chance to win at the start" in play([], *through_menus(play, "Records"), "1")


def test_the_tutorial_never_speaks_of_the_screen_or_its_keys(play):
    tutorial = library().find("tutorial")
    scenes = tutorial.scenes.values()
    fights = [choice.clash.scenario for scene in scenes for choice in scene.choices if choice.clash]
    words = [scene.text for scene in scenes]
    for scenario in (tutorial, *fights):
        words += (scenario.tips | scenario.plain_tips).values()
    assert not re.search(r"[←→↑↓»]|\b(arrow|box|column|dotted|panel|row)s?\b", " ".join(words))
    out = play(["tutorial", "--seed", "1"], "", "")
    assert tutorial.plain_tips["coins"] in out and tutorial.tips["coins"] not in out


def test_a_reviewed_mistake_is_listed_first_under_puzzles_and_can_be_removed(play):
    assert sum(collect_mistakes(reviewed(botched_climb()))) == 1
    out = play([], *through_menus(play, "Puzzles"), "1", "hint", "3")
    assert "1. 48 points lost in round 1 (your mistakes)" in out and "Removed." in out
    assert mistake_counts() == (0, 0)
