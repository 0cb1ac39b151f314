"""The benchmarks' command. The measurements themselves are too slow for the suite."""

import re
import shlex

import pytest

from benchmarks.__main__ import COMMAND, load, main, summaries
from benchmarks.shared import panel_reader
from benchmarks.shared.scenarios import ROOT
from s3tui.play.forecast import default_option
from tests.scripting import Script, fight

PAGE = ROOT / "docs" / "developers" / "benchmarks.md"


@pytest.mark.parametrize("name", summaries())
def test_a_benchmark_imports_and_parses_its_flags(name):
    module, parser = load(name)
    assert callable(module.run)
    assert summaries()[name] in parser.format_help()
    for flags in re.findall(rf"{COMMAND} {name}\b([^`#\n]*)", PAGE.read_text(encoding="utf-8")):
        parser.parse_args(shlex.split(flags))


def test_the_listing_names_every_benchmark(capsys):
    main([])
    listed = re.findall(r"^  (\S+) +\S", capsys.readouterr().out, re.MULTILINE)
    assert listed == list(summaries()) and "compare" in listed


def test_an_unknown_benchmark_or_scenario_is_named(capsys):
    with pytest.raises(SystemExit, match="no benchmark `sped`"):
        main(["sped"])
    with pytest.raises(SystemExit):
        main(["balance", "--scenario", "tea"])
    assert "`tea` is not one of" in capsys.readouterr().err


@pytest.mark.parametrize("fortitude", [4, 20])
def test_the_panel_reader_reads_every_printed_figure_and_takes_the_best_sum(fortitude):
    rules = """rules = { telegraph = true }
        zones = [{ name = "Yard", links = ["hall"] }, { name = "Hall" }]"""
    pool = f"fortitude = {fortitude}\nskills = {{ melee = 4 }}"
    foes = '[{ fighter = "foe", count = 2, zone = "yard" }]'
    script = Script(fight(pool, pool, rules, foes=foes))
    while script.decision.side == "foes":
        script.game.choose(script.decision.default)
    planner = panel_reader.open_panel(script.game.position)
    table = panel_reader.read_panel(planner, default_option)
    assert table.any(axis=1).all()
    for index, row in enumerate(table):
        text = " ".join(cell.forms[0] for cell in planner.figures(index, default_option).cells)
        for number, percent in re.findall(r"([\d.]+)(%?)", text):
            assert float(number) / (100 if percent else 1) in row
    best = panel_reader.best_plan(planner, panel_reader.WEIGHTS, default_option)
    sums = table @ panel_reader.WEIGHTS
    assert sums[best] == sums.max() > sums.min()
