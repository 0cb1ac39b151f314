"""The benchmarks' command. The measurements themselves are too slow for the suite."""

import re
import shlex

import pytest

from benchmarks.__main__ import COMMAND, load, main, summaries
from benchmarks.shared.scenarios import ROOT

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
