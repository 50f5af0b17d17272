import threading

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode

import gui_gym
from gui_gym import actions
from support.driver import Driver
from support.processes import browser_processes
from support.sweeps import in_turn

STAR = "web/mail/star"
MAKERS = {
    "sync": lambda **options: gym.make_vec("GUI/Web-v0", 2, "sync", **options),
    "async": lambda **options: gym.make_vec("GUI/Web-v0", 2, "async", **options),
    "spawn": lambda **options: gym.make_vec(
        "gui_gym:GUI/Web-v0", 2, "async", {"context": "spawn"}, **options
    ),
    "threads": lambda **options: gui_gym.make_vec("GUI/Web-v0", 2, **options),
}


@pytest.mark.parametrize("mode", in_turn(MAKERS, 2))
def test_a_vector_env_carries_chinese_text_rewards_and_endings(make, mode):
    single = Driver(make(task=STAR, locale="zh")).reset(5)
    first, solution = single.observation, []
    for action in single.gui.oracle():
        solution.append(action)
        single.do(action)
    envs = MAKERS[mode](task=STAR, locale="zh")
    try:
        observations, _ = envs.reset(seed=5)
        assert envs.observation_space.contains(observations)
        assert observations["instruction"][0] == first["instruction"] != observations["instruction"][1]
        assert np.array_equal(observations["screenshot"][0], first["screenshot"])
        for action in solution:
            observations, rewards, terminated, _, infos = envs.step(
                actions.stack([action, actions.key("哈哈")])
            )
        assert "哈哈" in observations["output"][1]
        assert (rewards.tolist(), terminated.tolist()) == ([1, 0], [True, False])
        assert infos["outcome"][0] == "success"
        envs.action_space.seed(0)
        for _ in range(10):
            assert not any(envs.step(envs.action_space.sample())[-1]["env_error"])
    finally:
        envs.close()
    assert single.reset().solve().info["success"]


@pytest.mark.parametrize("mode", ["sync", "threads"])
def test_same_step_autoreset_keeps_the_last_observation(mode):
    autoreset = {"autoreset_mode": AutoresetMode.SAME_STEP}
    envs = MAKERS[mode](task=STAR, **({"vector_kwargs": autoreset} if mode == "sync" else autoreset))
    first, _ = envs.reset(seed=0)
    *_, infos = envs.step(actions.stack([actions.done(), actions.wait()]))
    envs.step(actions.stack([actions.scroll(0.5, 0.5, dy=3)] * 2))
    envs.close()
    assert np.array_equal(infos["final_obs"][0]["screenshot"], first["screenshot"][0])
    assert infos["final_info"]["outcome"][0] == "false_claim"


def test_our_vector_env_shares_one_browser_and_steps_at_once(server):
    """Each page's request is answered only when all have asked, which stepping in turn never reaches."""
    everyone = threading.Barrier(3, timeout=2.5)

    class Pages(dict):
        def get(self, path, default):
            if path == "/meet":
                everyone.wait()
            return "<button style='width: 100vw; height: 100vh' onclick='fetch(`/meet`).then(() => alert(`met`))'>"

    server.pages = Pages()
    envs = gui_gym.make_vec("GUI/Web-v0", 3, url=server.url, size=(200, 200))
    envs.reset(seed=0)
    observations, *_ = envs.step([actions.click(0.5, 0.5)] * 3)
    browsers = {browser_processes(env)[0].pid for env in envs.envs}
    envs.close()
    assert observations["output"] == ("Alert: met",) * 3
    assert len(browsers) == 1
