"""Whatever is done to a pack, it loads and plays, or is refused with a place and a cause."""

import copy
import json
import tomllib
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import to_builtins

from s3tui.engine.errors import BadInput
from s3tui.packs.overrides import override
from s3tui.packs.problems import Broken
from s3tui.packs.reading import read_scenario
from s3tui.packs.source import PackSource
from s3tui.play.game import Game
from tests.packing import FORMAT_ONE, OnlyGiven, scenario_from
from tests.packs.test_files import trails

TEXT = FORMAT_ONE.read_text(encoding="utf-8")
DATA = tomllib.loads(TEXT)
TRAILS = list(trails(DATA))
WORDS = sorted({step for trail in TRAILS for step in trail if isinstance(step, str)})
BARN = scenario_from(TEXT, "barn")
words = st.sampled_from([*WORDS, "", "0", "extends", "core/sword"]) | st.text(max_size=4)
values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 12) | st.integers() | st.floats() | words,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(words, inner, max_size=2),
    max_leaves=3,
)


def loads_or_says_why(name, text):
    source = PackSource(Path(name), text)
    pack = OnlyGiven(checking=source).load(source)
    if isinstance(pack, Broken):
        assert pack.faults
        for fault in pack.faults:
            assert fault.message and 1 <= fault.line <= text.count("\n") + 1
        return
    for scenario in (*pack.scenarios, *pack.adventures):
        assert read_scenario(to_builtins(scenario)) == scenario
        game = Game(scenario, 1)
        for _ in range(10):
            if decision := game.decision:
                game.choose(decision.rng.choice(decision.options))
            elif not game.outcome:
                game.throw()


def mutated(data, trail, how, value):
    data = holder = copy.deepcopy(data)
    for step in trail[:-1]:
        holder = holder[step]
    if how == "delete":
        del holder[trail[-1]]
    elif how == "rename" and isinstance(holder, dict):
        holder[str(value)] = holder.pop(trail[-1])
    else:
        holder[trail[-1]] = value
    return data


hows = st.sampled_from(["replace", "delete", "rename"])


@settings(max_examples=100)
@given(st.sampled_from(TRAILS), hows, values)
def test_mutated_data(trail, how, value):
    loads_or_says_why("a.json", json.dumps(mutated(DATA, trail, how, value), indent=1))


@settings(max_examples=80)
@given(st.integers(0, len(TEXT)), st.integers(0, 12), st.text("[]{}\"'=.,#\n\\ a0\x00", max_size=3))
def test_mutated_text(start, length, patch):
    loads_or_says_why("a.toml", TEXT[:start] + patch + TEXT[start + length :])


STORED = json.loads(json.dumps(to_builtins(BARN)))


@given(st.sampled_from(list(trails(STORED))), hows, values)
def test_mutated_stored_data(trail, how, value):
    try:
        scenario = read_scenario(mutated(STORED, trail, how, value))
    except BadInput as error:
        assert "\n" not in str(error)
    else:
        assert read_scenario(to_builtins(scenario)) == scenario


@given(st.sampled_from(list(trails(STORED))) | st.lists(words, max_size=4), values)
def test_any_setting(steps, value):
    try:
        changed = override(BARN, {".".join(map(str, steps)): json.dumps(value)})
    except BadInput as error:
        assert str(error).startswith("cannot set")
    else:
        assert changed.id == "barn"
