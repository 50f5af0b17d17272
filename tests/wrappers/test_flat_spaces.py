import re
import sys
from functools import partial

import gymnasium as gym
import numpy as np
import pytest

from gui_gym import ActionType, UsageError
from gui_gym.wrappers import FlatSpaces
from support.lamps import ONE_ON, make_lamps
from support.processes import ROOT, run

BUTTON = {"task": "grounding/basic/button", "size": (128, 128)}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("env_id", "arguments", "options"),
    [
        ("GUI/Android-v0", {}, {}),
        ("GUI/Captcha-v0", {}, {"grid": None, "types": ["drag", "type", "key"], "texts": ["7", "enter"]}),
        ("GUI/Grounding-v0", BUTTON, {"types": ["click"], "grid": (2, 8)}),
    ],
)
def test_stable_baselines_own_checker_passes_without_a_warning(make, env_id, arguments, options):
    from stable_baselines3.common.env_checker import check_env

    env = FlatSpaces(make(env_id, **arguments), **options)
    check_env(env)
    with gym.make(env.spec) as twin:
        assert twin.action_space == env.action_space


def test_ppo_trains_on_envs_in_subprocesses():
    from stable_baselines3 import PPO
    from stable_baselines3.common.env_util import make_vec_env
    from stable_baselines3.common.vec_env import SubprocVecEnv

    make_env = partial(gym.make, "gui_gym:GUI/Grounding-v0", **BUTTON)
    flat = partial(FlatSpaces, types=["click"], grid=(2, 8), size=(40, 40))
    envs = make_vec_env(make_env, 2, seed=0, wrapper_class=flat, vec_env_cls=SubprocVecEnv)
    try:
        model = PPO("MultiInputPolicy", envs, n_steps=32, batch_size=32, n_epochs=1, seed=0).learn(64)
    finally:
        envs.close()
    assert len(model.ep_info_buffer) == 64 and {episode["r"] for episode in model.ep_info_buffer} == {0, 1}


def test_a_grid_and_a_continuous_pointer_mean_the_same_actions():
    options = {"types": ["click", "drag", "scroll", "type", "done"], "texts": ["a", "b"]}
    grid, free = (
        FlatSpaces(make_lamps(), grid=(4, 2), **options),
        FlatSpaces(make_lamps(), grid=None, **options),
    )
    assert grid.action_space.nvec.tolist() == [5, 8, 8, 4, 2] and free.action_space.shape == (7,)
    for index, kind in enumerate(options["types"]):
        one = grid.action([index, 5, 3, 1, 1])
        other = free.action([index / 2 - 1, -0.25, 0.5, 0.75, -0.5, -0.3, 9])
        assert all(np.array_equal(one[key], other[key]) for key in one) and one in grid.env.action_space
        assert (one["type"], one["text"]) == (ActionType[kind.upper()], "" if kind == "done" else "b")
        assert [*one["point"], *one["end"], *one["scroll"]] == [0.375, 0.75, 0.875, 0.25, 0, -3]


def test_the_numbers_tell_instructions_apart_and_a_task_can_be_won():
    env, seen = FlatSpaces(make_lamps(ONE_ON), types=["click", "done"], grid=(4, 1)), {}
    for seed in range(12):
        numbers = env.reset(seed=seed)[0]["instruction"].tobytes()
        lamp = "abcd".index(env.unwrapped.episode.params["lamp"])
        assert seen.setdefault(numbers, lamp) == lamp
        assert [env.step(action)[1] for action in ([0, lamp], [1, 0])] == [0, 1]
    assert len(seen) == 4
    assert (env._as_numbers("打开甲") != env._as_numbers("打开乙")).any()


@pytest.mark.parametrize(
    ("options", "action", "cause"),
    [
        ({"types": ["clcik"]}, 0, "Did you mean 'click'"),
        ({"types": ["type"]}, 0, "give texts="),
        ({"grid": (0, 4)}, 0, "columns, rows"),
        ({"types": ["click"], "grid": (2, 2)}, 4, "is not in Discrete"),
        ({"types": ["click"], "grid": None}, [0, np.nan], "is not in Box"),
    ],
)
def test_a_mistake_names_its_cause(options, action, cause):
    with pytest.raises(UsageError, match=cause):
        FlatSpaces(make_lamps(), **options).action(action)


@pytest.mark.sweep
@pytest.mark.timeout(700)
def test_the_ppo_example_learns_from_chance():
    result = run([sys.executable, ROOT / "examples/sb3_ppo.py"])
    before, after = map(float, re.findall(r"(?:Before|After): ([\d.]+)%", result.stdout))
    assert before < 20 and after > 80
