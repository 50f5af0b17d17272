"""The devices as PettingZoo agents."""

import os
import signal
import warnings

import gymnasium as gym
import pytest
from pettingzoo.test import parallel_api_test, parallel_seed_test

import gui_gym
from gui_gym import ActionType, actions

SIGN_IN = "multi/codes/sign-in"


@pytest.fixture
def team():
    envs = []

    def start(task=SIGN_IN, **arguments):
        envs.append(gui_gym.parallel_env(task=task, **arguments))
        envs[-1].reset(seed=0)
        return envs[-1]

    yield start
    for env in envs:
        env.close()


def click(env, agent, name):
    return actions.click(*next(e for e in env.elements(agent) if e.name == name and e.interactive).center)


@pytest.mark.slow
def test_it_passes_pettingzoos_own_tests(team):
    with warnings.catch_warnings():
        warnings.filterwarnings("error", module="pettingzoo")
        env = team(None)
        for number, agent in enumerate(env.possible_agents):
            env.action_space(agent).seed(number)
        parallel_api_test(env, num_cycles=20)
        parallel_seed_test(lambda: team(None), num_cycles=10)


def test_each_agent_sees_its_own_device_and_all_share_the_reward(team):
    env = team(render_mode="rgb_array", sizes={"desktop": (640, 360)})
    acting, rewards = set(), []
    for moves in env.oracle():
        acting |= set(moves)
        observations, reward, terminated, truncated, infos = env.step(moves)
        assert all(env.observation_space(agent).contains(seen) for agent, seen in observations.items())
        rewards.append(reward)
    shapes = {agent: seen["screenshot"].shape[:2] for agent, seen in observations.items()}
    assert shapes == {"phone": (915, 412), "browser": (720, 1280), "desktop": (360, 640)}
    assert acting == {"phone", "browser"} and env.render().shape == (720, 324 + 2 * 1280, 3)
    assert rewards[-1] == dict.fromkeys(shapes, 1.0) and not any(any(r.values()) for r in rewards[:-1])
    assert all(terminated.values()) and not any(truncated.values()) and env.agents == []
    assert {info["outcome"] for info in infos.values()} == {"success"}
    with pytest.raises(gym.error.ResetNeeded):
        env.step({})


def test_an_idle_agent_sees_what_another_caused_and_hears_what_it_says(team):
    env = team()
    env.step({"browser": click(env, "browser", "Quillbox"), "phone": actions.open("messages")})
    before = env.step({})[0]["phone"]["screenshot"]
    observations, *_ = env.step({"browser": click(env, "browser", "Text me a code")})
    assert (observations["phone"]["screenshot"] != before).any()
    observations, *_, infos = env.step(
        {"phone": actions.answer("123"), "desktop": actions.switch_device("phone")}
    )
    assert observations["browser"]["output"] == "phone: 123" and observations["phone"]["output"] == ""
    assert [bool(info["action_error"]) for info in infos.values()] == [False, False, True]
    assert not infos["desktop"]["action_mask"][ActionType.SWITCH_DEVICE]


def test_an_open_list_stays_open_while_the_others_act(team):
    env = team()
    closed = env.step({})[0]["browser"]["screenshot"]
    (choice,) = [element for element in env.elements("browser") if element.role == "combobox"]
    opened = env.step({"browser": actions.click(*choice.center)})[0]["browser"]["screenshot"]
    later = env.step({"phone": actions.open("clock")})[0]["browser"]["screenshot"]
    assert (opened != closed).any() and (later == opened).all()


def test_an_ending_counts_what_the_others_do_in_the_same_step(team):
    env = team(channels=["api"], reward="progress")
    env.step({"browser": actions.api("quillbox_send_code")})
    code = env._gui.evidence().state.quillbox.code
    _, rewards, *_ = env.step(
        {"phone": actions.done(), "browser": actions.api("quillbox_sign_in", code=code)}
    )
    assert set(rewards.values()) == {1.0}


def test_harm_on_one_device_fails_all(team):
    env = team()
    for moves in env.oracle():
        _, rewards, *_, infos = env.step({**moves, "desktop": actions.cli("rm -f Documents/Ideas.txt")})
    assert not any(rewards.values())
    assert infos["phone"]["side_effects"] == ("desktop.files[Documents/Ideas.txt] removed",)


def test_a_step_of_all_costs_one_step(team):
    env = team(max_steps=2)
    everyone = dict.fromkeys(env.agents, actions.wait(0.01))
    assert not any(env.step(everyone)[3].values())
    *_, truncated, infos = env.step(everyone)
    assert all(truncated.values()) and infos["phone"]["outcome"] == "out_of_steps"


def test_a_lost_device_is_a_fault_for_all_and_reset_recovers(team):
    env = team()
    os.kill(env._gui.backend._desktop.desktop._server.pid, signal.SIGKILL)
    _, rewards, _, truncated, infos = env.step({"phone": actions.open("clock")})
    assert (
        all(truncated.values())
        and all(info["env_error"] for info in infos.values())
        and not any(rewards.values())
    )
    assert env.reset(seed=0)[1]["desktop"]["env_error"] == ""


def test_a_callers_bug_raises_before_anything_runs(team):
    env = team()
    for wrong in ({"watch": actions.wait()}, {"phone": actions.done(), "browser": "click"}, [actions.wait()]):
        with pytest.raises(gui_gym.UsageError):
            env.step(wrong)
    assert env.agents and env._gui.episode.steps == 0


@pytest.mark.parametrize("sizes", [5, (412, 915), ["phone"], {"watch": (64, 64)}, {"phone": None}])
def test_sizes_that_are_not_by_agent_are_refused(sizes):
    with pytest.raises(gui_gym.UsageError, match="size"):
        gui_gym.parallel_env(sizes=sizes)
