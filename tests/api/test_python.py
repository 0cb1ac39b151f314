"""`load`, `Game` and `match`, against the commands that they mirror."""

import json
import logging
import pickle
import subprocess
import sys
import threading
from functools import partial

import numpy as np
import pytest

import s3tui
from s3tui.cli import main
from tests.arena.matches import arena_json, rogue
from tests.packing import PROVING_GROUND

MIRROR = s3tui.load("mirror", packs=[PROVING_GROUND])


def test_a_match_of_a_local_class_gives_the_commands_document(capfd):
    class Stakes:
        def __init__(self, coins):
            self.coins = coins

        def choose(self, decision):
            if decision.kind != "coins":
                return decision.default
            return decision.because(decision.options[: self.coins][-1], "<b>why")

    typed = rogue("Stakes(coins=2)")
    flags = "--scenario mirror --games 12 --seed 1 --jobs 1 --sweep first=heroes,foes"
    flags += " --set rules.adrenaline=off"
    document = json.dumps(arena_json(capfd, typed, "steady", *flags.split()) | {"seconds": 0})
    report = s3tui.match(
        [partial(Stakes, coins=2), "steady"],
        [MIRROR],
        games=12,
        seed=1,
        jobs=1,
        set={"rules.adrenaline": "off"},
        sweep={"first": ["heroes", "foes"]},
    )
    renamed = document.replace(json.dumps(typed), '"Stakes(coins=2)"')
    assert report | {"seconds": 0} == json.loads(renamed)
    assert "Change from first=heroes" in str(report)
    assert "<svg" in report._repr_html_() and "<html" not in report._repr_html_()
    assert report.debug(report["pairings"][0]["examples"]["win"]).score in (0, 1)
    assert main(["replay", str(report.replay(1)), "--json"]) == 0
    assert "Guard 1: 2 coins of 4 — <b>why" in json.loads(capfd.readouterr().out)["story"]


def test_a_forfeit_keeps_its_traceback_and_plays_again_here(capfd):
    report = arena_json(
        capfd, rogue("Raises"), "steady", "--scenario=mirror", "--games=20", "--seed=1", "--jobs=1"
    )
    error = report["pairings"][0]["errors"][0]
    assert "in choose" in error["traceback"] and "in go_wrong" in error["traceback"]
    assert main(["arena", "--debug", str(error["game"])]) == 1
    assert error["traceback"].partition("\n")[2] in capfd.readouterr().err
    assert main(["arena", "--debug", str(report["pairings"][0]["examples"]["win"])]) == 0


def test_a_game_by_hand_is_the_game_that_policies_play():
    game = s3tui.Game(MIRROR, seed=3)
    while not game.outcome:
        game.choose(game.decision.default) if game.decision else game.throw()

    class Plain:
        def choose(self, decision):
            return decision.default

    for heroes in ("steady", Plain, Plain(), partial(Plain)):
        assert s3tui.Game(MIRROR, 3).play({"heroes": heroes, "foes": "steady"}) == game.outcome


def test_load_takes_pythons_values():
    changes = {"foes.0.skills": {"melee": 3}, "foes.0.count": 2, "foes.0.mercy": True}
    (foe,) = s3tui.load("mirror", PROVING_GROUND, set=changes).foes
    assert (foe.fighter.skills["melee"], foe.count, foe.mercy) == (3, 2, True)


def test_misuse_says_what_to_do_instead():
    game = s3tui.Game(MIRROR, seed=1)
    for wrong in (game.throw, game.decision.position.results):
        with pytest.raises(s3tui.OutOfPhase, match=r"choose\(option\)"):
            wrong()
    while decision := game.decision:
        game.choose(option := decision.default)
    with pytest.raises(s3tui.OutOfPhase, match=r"throw\(\)"):
        game.choose(option)
    with pytest.raises(s3tui.BadInput, match="each side"):
        game.play({"heroes": "steady"})
    game.play({"heroes": "steady", "foes": "steady"})
    with pytest.raises(s3tui.OutOfPhase, match="outcome"):
        game.throw()


class Locked:
    def choose(self, decision): ...


@pytest.mark.parametrize(
    ("policies", "scenarios", "message"),
    [
        ([Locked(), "steady"], MIRROR, "not an instance"),
        ([len, "steady"], MIRROR, "must be a class"),
        ([partial(Locked, lok=2), "steady"], MIRROR, "no argument `lok`; it takes none"),
        ([partial(Locked, threading.Lock()), "steady"], MIRROR, "cannot be sent"),
        (["steady"] * 2, [3], "not a scenario"),
        (["steady"] * 2, [MIRROR, s3tui.load(MIRROR, set={"first": "foes"})], "two versions"),
    ],
)
def test_mistakes_that_only_python_can_make(policies, scenarios, message):
    with pytest.raises(s3tui.BadInput, match=message):
        s3tui.match(policies, scenarios)


@pytest.mark.parametrize(
    ("flags", "arguments"),
    [
        ("--games 0", {"games": 0}),
        ("--games 2.5", {"games": 2.5}),
        ("--seed -1", {"seed": -1}),
        ("--jobs 0", {"jobs": 0}),
        ("--timeout nan", {"timeout": float("nan")}),
        ("--margin 0.1", {"margin": 0.1}),
        ("--aim 0.5", {"aim": 0.5}),
        ("--aim 2", {"aim": 2}),
        ("--tune a.x=1..2", {"tune": {"a.x": (1, 2)}}),
        ("--tune a.x=2..1 --aim 1", {"tune": {"a.x": (2, 1)}, "aim": 1}),
        ("--tune a.x=1..2 --aim 1 --sprt", {"tune": {"a.x": (1, 2)}, "aim": 1, "sprt": True}),
        ("--set rules.adrenalin=off", {"set": {"rules.adrenalin": "off"}}),
        ("--set c.x=1", {"set": {"c.x": 1}}),
        ("--sweep first=foes,foes", {"sweep": {"first": ["foes", "foes"]}}),
        ("--sweep first=[a,b", {"sweep": {"first": "[a,b"}}),
        ("--pack nowhere.toml", {"packs": [PROVING_GROUND, "nowhere.toml"]}),
    ],
)
def test_bad_arguments_get_the_commands_message(flags, arguments, capfd):
    command = ["arena", "steady", "random", "--scenario=mirror", "--pack", str(PROVING_GROUND)]
    assert main([*command, *flags.split()]) == 2
    with pytest.raises(s3tui.BadInput) as refusal:
        s3tui.match(["steady", "random"], "mirror", **{"packs": PROVING_GROUND} | arguments)
    assert str(refusal.value) in capfd.readouterr().err.replace("argument --", "argument ")


def test_a_report_pickles_as_its_document():
    report = s3tui.match(["steady", "gambler"], MIRROR, games=2, jobs=1, packs=None)
    assert pickle.loads(pickle.dumps(report)) == report


def test_a_scenario_shows_itself_in_one_line():
    assert repr(s3tui.load("toll-gate")) == "<combat 'toll-gate': 'Three at the Toll Gate'>"


def test_numpy_values_are_taken_as_pythons():
    def document(array):
        report = s3tui.match(
            array(["steady", "gambler"]),
            [MIRROR],
            games=2,
            seed=1,
            jobs=1,
            sweep={"first": array(["heroes", "foes"]), "heroes.0.hero": array([True])},
            set={"heroes.0.weapons": list(array(["sword"]))},
            packs=array([str(PROVING_GROUND)]),
        )
        return report | {"seconds": 0}

    assert document(np.array) == document(list)


CACHING_SCRIPT = """
import functools, sys, s3tui

@functools.cache
def zero(depth):
    return zero(depth - 1) if depth else 0

class Caching:
    @functools.cached_property
    def depth(self):
        return 3

    @functools.lru_cache(maxsize=7)
    def index(self):
        return zero(self.depth)

    def choose(self, decision):
        assert self.index.cache_info().maxsize == 7
        return decision.options[self.index()]

report = s3tui.match([Caching, "steady"], "mirror", packs=sys.argv[1], games=2, jobs=1)
print(report["pairings"][0]["games"], report["pairings"][0]["errors"])
"""


def test_a_scripts_policy_may_use_the_caches_of_functools():
    command = [sys.executable, "-c", CACHING_SCRIPT, str(PROVING_GROUND)]
    assert subprocess.check_output(command, text=True).strip() == "2 []"


def test_a_game_is_not_replayed_with_an_edited_policy(tmp_path):
    file = tmp_path / "draft.py"
    file.write_text("class Draft:\n  def choose(self, decision): return decision.default\n")
    report = s3tui.match([f"{file}:Draft", "steady"], [MIRROR], games=2, jobs=1)
    file.write_text(file.read_text().replace("default", "options[0]"))
    with pytest.raises(s3tui.BadInput, match="has changed"):
        report.replay(1)


def test_dir_lists_every_export():
    assert set(s3tui.__all__) <= set(dir(s3tui))


def test_a_game_logs_nothing_at_info(caplog):
    with caplog.at_level(logging.INFO):
        s3tui.Game(MIRROR, seed=1).play({"heroes": "steady", "foes": "steady"})
    assert caplog.messages == []
