"""Any game comes back as it was, and any file gives a game or a clear error."""

from contextlib import suppress
from copy import deepcopy
from random import Random

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from s3tui.engine.errors import BadInput
from s3tui.engine.stages import Auto
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.storage.changes import JsonChange, apply_changes, changes
from s3tui.storage.replays import read_replay, write_replay
from s3tui.storage.saves import SavedGame, latest
from tests.storage.playing import YARD, duel, place, play, reseal, told

LIBRARY = Library()
KINDS = {}
for shipped in (*LIBRARY.scenarios, *LIBRARY.adventures):
    KINDS.setdefault(f"{shipped.system}-{shipped.kind}", []).append(shipped)
SHARED_HOME = [HealthCheck.function_scoped_fixture]
VALUES = st.sampled_from([None, True, -1, 0, 1, 7, 10**6, 0.5, "", "x", "\x1b[2J", [], [0], {}])


def reloaded(game):
    saved = SavedGame(game)
    assert saved.autosave() is None
    loaded = latest()
    saved.discard()
    return loaded.game


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=4, suppress_health_check=SHARED_HOME)
@given(data=st.data(), seed=st.integers(0, 2**64 - 1))
def test_saving_at_any_decision_changes_nothing(kind, data, seed):
    scenario = data.draw(st.sampled_from(KINDS[kind]))
    straight = play(Game(scenario, seed), 120)
    stop = data.draw(st.integers(0, straight.decisions))
    loaded = play(reloaded(play(Game(scenario, seed), stop)), 120 - stop)
    assert told(loaded) == told(straight)
    assert loaded.outcome == straight.outcome


def test_saving_inside_a_linked_scenario():
    game = play(Game(YARD.find("errand"), 1), 3)
    loaded = reloaded(game)
    assert [*map(place, loaded.waiting)] == [*map(place, game.waiting)] != []
    assert told(play(loaded)) == told(play(game))
    assert told(reloaded(game)) == told(game)


@settings(suppress_health_check=SHARED_HOME)
@given(where=st.floats(0, 1), cut=st.integers(0, 3), new=st.binary(max_size=3))
def test_any_changed_byte_of_a_replay_is_caught_or_harmless(tmp_path, where, cut, new):
    game, path = duel().game, tmp_path / "replay.json"
    write_replay(game, path)
    content = path.read_bytes()
    start = int(where * len(content))
    path.write_bytes(content[:start] + new + content[start + cut :])
    with suppress(BadInput):
        assert told(read_replay(path).game) == told(game)


def test_a_save_outlives_a_rule_that_takes_its_decision_away(monkeypatch):
    saved = duel(0)
    saved.autosave()
    position = saved.game.position
    stage, option = position.activity.stages[position.phase], position.ask.options[0]
    settled = Auto(lambda activity, state, log: stage.take(activity, state, option, log))
    monkeypatch.setitem(position.activity.stages, position.phase, settled)
    game = latest().game
    assert game.history[-1].after is game.position and game.position.phase != position.phase


JSON = st.recursive(
    st.sampled_from([None, 0, 2, "", "a"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from("ab"), inner),
    max_leaves=6,
)


@given(JSON, JSON)
def test_changes_lead_from_any_value_to_any_other(old, new):
    stored = msgspec.json.encode(list(changes(old, new)))
    assert apply_changes(deepcopy(old), msgspec.json.decode(stored, type=list[JsonChange])) == new


def holders(node):
    """Every container in a document, with each of its keys."""
    if isinstance(node, dict | list):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from holders(node[key])


@settings(max_examples=60, suppress_health_check=SHARED_HOME)
@given(rng=st.integers().map(Random), value=VALUES, remove=st.booleans())
def test_a_wrong_value_under_a_right_checksum_never_gives_a_traceback(tmp_path, rng, value, remove):
    def mutate(body):
        holder, key = rng.choice(list(holders(body)))
        if remove:
            del holder[key]
        else:
            holder[key] = value

    game, path = duel().game, tmp_path / "replay.json"
    write_replay(game, path)
    reseal(path, mutate)
    try:
        read = read_replay(path).game
    except BadInput as error:
        assert path.name in str(error)
    else:
        assert told(read)[-1][-1][1:3] == told(game)[-1][-1][1:3]


@pytest.mark.parametrize(
    "content",
    [b"[" * 100_000, b"null", b'{"format": "1"}', b'{"format": 0}'],
    ids=["deep", "null", "text", "zero"],
)
def test_what_is_not_a_replay(tmp_path, content):
    (tmp_path / "odd.json").write_bytes(content)
    with pytest.raises(BadInput, match=r"odd\.json"):
        read_replay(tmp_path / "odd.json")
