import os
import statistics
import sys

import pytest

from s3tui.engine.errors import BadInput
from s3tui.engine.stages import Option
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.policies import load_policy, located
from s3tui.play.position import Graph
from s3tui.systems import open_activity
from tests.packing import PROVING_GROUND


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def bot(answer, top="", inside="pass"):
    return f"{top}\nclass Bot:\n  def choose(self, decision):\n    {inside}\n    return {answer}\n"


@pytest.mark.parametrize(
    "source",
    [
        bot("habits.COINS", "import habits"),
        bot("COINS", "from .habits import COINS"),
        bot("COINS", inside="from habits import COINS"),
        bot("kit.deep.habits.COINS", "import kit.deep"),
    ],
    ids=["at the top", "relative", "in choose", "through a package"],
)
def test_each_policy_imports_the_modules_beside_it(tmp_path, source):
    for coins in "12":
        files = {"bot.py": source, "habits.py": f"COINS = {coins}", "kit/deep.py": "import habits"}
        write(tmp_path / coins, files)
    bots = [load_policy(f"{tmp_path / coins / 'bot.py'}:Bot")() for coins in "12"]
    assert [each.choose(None) for each in bots] == [1, 2]
    assert "habits" not in sys.modules


@pytest.mark.parametrize("name", ["msgspec.py", "my bot.v2.py"])
def test_a_policy_hides_no_library(tmp_path, name):
    source = bot("statistics, msgspec.Struct, rich.print", "import statistics, msgspec, rich")
    write(tmp_path, {name: source, "statistics.py": "1 / 0", "rich/data.txt": ""})
    assert load_policy(f"{tmp_path / name}:Bot")().choose(None)[0] is statistics


def test_a_policy_can_be_named_by_its_module(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [each for each in sys.path if each])
    write(tmp_path, {"my_bots/bold.py": bot("7"), "my_bots/needy.py": "import absent"})
    assert load_policy("my_bots.bold:Bot")().choose(None) == 7
    for name, cause in {
        "my_bots.bald:Bot": "no module `my_bots.bald`",
        "my_bots.bold:bot": "did you mean `Bot`",
        "my_bots.needy:Bot": r"No module named 'absent' \(needy.py, line 1\)",
        "my_bots/bold:Bot": "neither a file",
    }.items():
        with pytest.raises(BadInput, match=cause):
            load_policy(name)


@pytest.mark.parametrize(
    ("answer", "where"),
    [
        ("statistics.mean([])", "bot.py, line 5"),
        ("s3tui.Lookahead().best(None)", "bot.py, line 5"),
        ("habits.mean()", "habits.py, line 2"),
    ],
)
def test_an_error_is_placed_in_the_authors_own_code(tmp_path, answer, where):
    habits = "import statistics\nmean = lambda: statistics.mean([])"
    write(
        tmp_path, {"bot.py": bot(answer, "import habits, s3tui, statistics"), "habits.py": habits}
    )
    with pytest.raises((ValueError, AttributeError)) as caught:
        load_policy(f"{tmp_path / 'bot.py'}:Bot")().choose(None)
    assert located(caught.value).endswith(f"({where})")


@pytest.mark.parametrize("bulk", [False, True])
def test_an_option_that_equals_an_offered_one_is_replaced_by_it(bulk):
    mirror, games = Library([PROVING_GROUND]).find("mirror"), []
    for number in (int, float):
        game = Game(mirror, 1, graph=Graph(open_activity(mirror), 1000) if bulk else None)
        while game.outcome is None:
            if decision := game.decision:
                plain = decision.default
                game.choose(Option(plain.verb, plain.what, plain.target, number(plain.count)))
            else:
                game.throw()
        games.append(repr([game.position.state, *(entry.option for entry in game.history)]))
    assert games[0] == games[1]


@pytest.mark.parametrize("edited", ["bot.py", "habits.py"])
def test_an_edit_is_noticed_even_if_it_keeps_the_files_size_and_time(tmp_path, edited):
    write(tmp_path, {"bot.py": bot("habits.COINS + 1", "import habits"), "habits.py": "COINS = 1"})
    name, file = f"{tmp_path / 'bot.py'}:Bot", tmp_path / edited
    before, written = load_policy(name), file.stat().st_mtime_ns
    assert load_policy(name) is before
    file.write_text(file.read_text().replace("1", "5"))
    os.utime(file, ns=(written, written))
    assert (before().choose(None), load_policy(name)().choose(None)) == (2, 6)


def test_a_missing_module_is_found_once_it_is_written(tmp_path):
    write(tmp_path, {"bot.py": bot("habits.COINS", "import habits")})
    with pytest.raises(BadInput, match="No module named 'habits'"):
        load_policy(f"{tmp_path / 'bot.py'}:Bot")
    write(tmp_path, {"habits.py": "COINS = 4"})
    assert load_policy(f"{tmp_path / 'bot.py'}:Bot")().choose(None) == 4
