"""The guides' own code, with few games. Training is left out unless the `train` extra is there."""

import re
import runpy
from contextlib import nullcontext
from importlib.util import find_spec

import pytest

from s3tui.cli import main
from tests.arena.matches import own_backend
from tests.packing import examples
from tools import guides

MODULES = {"pettingzoo": "pettingzoo", "train": "sb3_contrib"}
EXTRAS = [extra for extra, module in MODULES.items() if find_spec(module)]


def run(words):
    if words[0] == "python":
        runpy.run_path(words[1], run_name="__main__")
    else:
        assert main(words[1:]) == 0


@pytest.mark.parametrize(
    ("name", "shown"),
    [("policy", "Counter v veteran"), ("boss", "(nearest)"), ("agent", "reward")],
)
def test_a_guide_runs(name, shown, tmp_path, monkeypatch, capsys):
    if name == "agent":
        pytest.importorskip("pettingzoo")
    monkeypatch.chdir(tmp_path)
    for caller in ("s3tui.cli.arena", "s3tui.api.match"):  # workers are slow to start
        monkeypatch.setattr(
            f"{caller}.local_backend", lambda plan, *_, **__: nullcontext(own_backend(plan))
        )
    guides.follow(name, tmp_path, run, EXTRAS)
    printed = capsys.readouterr().out
    assert shown in printed and "forfeit" not in printed


def test_the_guides_policies_use_only_the_view_and_the_odds():
    code = "".join(examples("authors/guides/policy.md", "python"))
    assert re.findall(r"(?m)^\s*(?:from|import) (\w+)", code) == ["math"]
    assert not any(word in code for word in (".state", ".position", ".activity"))
