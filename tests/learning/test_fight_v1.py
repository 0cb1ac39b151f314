"""The versioned environments, and the encoder that they share with trained policies."""

from hashlib import blake2b
from random import Random

import pytest

import s3tui
from s3tui.packs.library import Library
from tests.packing import PROVING_GROUND

pytest.importorskip("pettingzoo")

import numpy as np
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import SyncVectorEnv
from pettingzoo.test import api_test

from s3tui.learning import fight_v1

MIRROR = s3tui.load("mirror", packs=PROVING_GROUND)


def named(encoded):
    return dict(zip(fight_v1.FEATURES, encoded.observation.tolist(), strict=True))


def test_the_layout_never_changes():
    names = " ".join((*fight_v1.FEATURES, *fight_v1.ACTIONS))
    assert (len(fight_v1.FEATURES), len(fight_v1.ACTIONS)) == (846, 221)
    assert blake2b(names.encode(), digest_size=6).hexdigest() == "c49a2fad221e"


def test_a_duel_by_hand():
    game = s3tui.Game(MIRROR, seed=1)
    while game.decision.kind != "coins":
        game.choose(game.decision.default)
    encoded = fight_v1.encode(game.decision)
    seen = named(encoded)
    wanted = {
        "kind.coins": 1,
        "attacking": 1,
        "own_pool": 8 / 24,
        "ally.0.fortitude": 10 / 20,
        "enemy.0.health": 1,
        "enemy.1.present": 0,
        "weapon.0.pool": 8 / 12,
        "weapon.0.damage": 2 / 6,
    }
    assert {name: seen[name] for name in wanted} == pytest.approx(wanted)
    counts = {fight_v1.ACTIONS[n]: option.count for n, option in encoded.options.items()}
    assert counts == {"default": 8, "coins.all": 8} | {f"coins.{n}": n for n in range(1, 8)}


def test_every_option_of_every_shipped_fight_has_an_action():
    rng, actions, lit = Random(1), set(), set()
    fights = [s for s in Library().scenarios if s.system == "s3" and s.kind != "chase"]
    for fight in (s for s in fights if s.kind != "scene"):
        game = s3tui.Game(fight, seed=1)
        for _ in range(80):
            if game.outcome:
                break
            if (decision := game.decision) is None:
                game.throw()
                continue
            if encoded := fight_v1.encode(decision):
                assert set(encoded.options.values()) == set(decision.options)
                assert list(encoded.mask.nonzero()[0]) == sorted(encoded.options)
                assert encoded.observation.shape == (len(fight_v1.FEATURES),)
                assert np.abs(encoded.observation).max() <= 1
                actions |= {fight_v1.ACTIONS[n].partition(".")[0] for n in encoded.options}
                lit |= {fight_v1.FEATURES[n] for n in encoded.observation.nonzero()[0]}
            game.choose(rng.choice(decision.options))
    assert {"attack", "go", "trick", "parry", "ride"} <= actions
    assert {"mounted", "zone.1.distance", "enemy.1.present", "blow"} <= lit


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_both_environments_pass_their_libraries_checks():
    api_test(fight_v1.env([MIRROR, "teahouse"]), num_cycles=60)
    check_env(fight_v1.gym_env([MIRROR, "teahouse"], "random"), skip_render_check=True)


def played(env, seed):
    env.reset(seed=seed)
    while not any((step := env.step(0))[2:4]):
        assert step[1] == 0
    return step


def test_the_reward_is_the_agents_result():
    giant = s3tui.load("mirror", PROVING_GROUND, {"heroes.0.skills.melee": 60})
    for side, reward in (("heroes", 1), ("foes", -1)):
        assert played(fight_v1.gym_env(giant, side=side), 1)[1:4] == (reward, True, False)


def test_running_out_of_steps_or_rounds_truncates():
    endless = s3tui.load(
        "mirror", PROVING_GROUND, {"rules.round_limit": 1, "fighters.guard.fortitude": 90}
    )
    for env in (fight_v1.gym_env(endless), fight_v1.gym_env(MIRROR, max_steps=2)):
        observation, *ends, info = played(env, 1)
        assert ends == [0, False, True]
        assert observation.any() and list(info["action_mask"].nonzero()[0]) == [0]
        with pytest.raises(s3tui.OutOfPhase, match="reset"):
            env.step(0)
    turns = fight_v1.env(MIRROR, max_steps=1)
    turns.reset(seed=1)
    turns.step(0)
    assert (all(turns.truncations.values()), any(turns.terminations.values())) == (True, False)


def test_masked_actions_and_bad_arguments():
    flee, solo, turns = (
        fight_v1.ACTIONS.index("flee"),
        fight_v1.gym_env(MIRROR),
        fight_v1.env(MIRROR),
    )
    solo.reset(seed=1)
    assert solo.step(flee)[4]["masked"]
    turns.reset(seed=1)
    with pytest.raises(s3tui.IllegalChoice, match="masked"):
        turns.step(flee)
    with pytest.raises(s3tui.BadInput, match="not an S3 fight"):
        fight_v1.gym_env("canal-run")
    with pytest.raises(s3tui.BadInput, match="did you mean `veteran`"):
        fight_v1.gym_env(MIRROR, "vetran")
    chase = s3tui.Game("canal-run", seed=1)
    assert fight_v1.encode(chase.decision) is None


def test_editing_the_arrays_that_were_handed_out_changes_nothing():
    def run(edit):
        env, seen = fight_v1.gym_env(MIRROR, max_steps=4), []
        observation, info = env.reset(seed=1)
        for _ in range(4):
            action = info["action_mask"].nonzero()[0][-1]
            if edit:
                observation[:] = info["action_mask"][:] = env.action_masks()[:] = 0
            observation, *_, info = env.step(action)
            seen.append((observation.tolist(), info["masked"]))
        return seen

    assert run(edit=True) == run(edit=False)


def test_a_vector_environment_always_has_a_legal_action():
    envs, ends = SyncVectorEnv([lambda: fight_v1.gym_env(MIRROR, max_steps=2)] * 2), 0
    _, info = envs.reset(seed=1)
    for _ in range(6):
        actions = [mask.nonzero()[0][-1] for mask in info["action_mask"]]
        *_, truncated, info = envs.step(np.array(actions))
        ends += truncated.sum()
    assert ends == 4
