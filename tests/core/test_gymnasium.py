import asyncio
import copy
import pickle
import warnings
from concurrent.futures import ThreadPoolExecutor

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import gui_gym
from gui_gym import ActionType, actions
from support.driver import Driver, same_pixels
from support.processes import python

STAR = "web/mail/star"


@pytest.mark.parametrize("arguments", [{}, {"locale": "zh", "render_mode": "rgb_array", "size": (640, 480)}])
def test_check_env_passes_with_no_warning(make, arguments, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.filterwarnings("ignore", ".*symmetric and normalized")
        check_env(make(**arguments).unwrapped)


def test_importing_starts_nothing_and_loads_nothing_heavy():
    script = """
        import sys, threading, psutil, gymnasium as gym, gui_gym
        print(gym.spec("GUI/Web-v0").id, threading.active_count(), psutil.Process().children())
        print({"torch", "playwright", "Xlib", "adbutils", "pynput", "selenium"} & set(sys.modules))
    """
    assert python(script) == "GUI/Web-v0 1 []\nset()\n"


def test_the_id_works_with_no_import():
    script = "import gymnasium as gym; print(gym.make('gui_gym:GUI/Web-v0').reset()[0]['screenshot'].shape)"
    assert python(script) == "(720, 1280, 3)\n"


def test_each_type_has_a_constructor_that_gives_a_member_of_the_space(make):
    space = make().action_space
    samples = {"text": "你好 x", "chord": "ctrl+a", "seconds": 5, "dy": -50}
    for kind in ActionType:
        constructor = getattr(actions, kind.name.lower())
        hints = {name: hint for name, hint in constructor.__annotations__.items() if hint in (str, float)}
        action = constructor(*(samples.get(name, hint(1)) for name, hint in hints.items()))
        assert action["type"] == kind and space.contains(action)
    assert (len(ActionType), ActionType.TYPE, ActionType.OPEN, ActionType.FAIL) == (32, 14, 22, 31)


def test_a_drawn_seed_and_the_task_reproduce_the_episode(make):
    observation, info = make().reset()
    again, _ = make(task=info["task"]).reset(seed=info["seed"])
    assert 0 <= info["seed"] < 2**31
    assert same_pixels(observation, again) and observation["instruction"] == again["instruction"]


def test_the_spec_rebuilds_the_env(make):
    env = make(task=STAR, locale="zh", max_steps=1)
    with gym.make(pickle.loads(pickle.dumps(env.spec))) as twin:
        assert same_pixels(env.reset(seed=1)[0], twin.reset(seed=1)[0])
        assert twin.step(actions.wait())[3]


def test_what_was_returned_is_never_changed(make):
    driver = Driver(make(task=STAR, render_mode="rgb_array")).reset().solve()
    kept = driver.observation, driver.info
    copies = copy.deepcopy(kept)
    assert np.array_equal(driver.env.render(), driver.screenshot)
    driver.reset(1).do(actions.scroll(0.5, 0.5, dy=2))
    np.testing.assert_equal(kept, copies)


def test_envs_work_from_any_thread_and_see_only_their_own_page(make):
    drivers = [Driver(make(task=STAR)).reset(3) for _ in range(4)]
    start = drivers[0].observation
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: drivers[n].solve() if n % 2 else drivers[n].do(actions.wait()), range(4)))
    assert [driver.info["success"] for driver in drivers] == [False, True, False, True]
    assert same_pixels(drivers[0].do(actions.wait()).observation, start)
    assert not drivers[2].do(actions.done()).info["success"]
    assert same_pixels(drivers[1].reset(3).observation, start)


def test_an_env_works_after_the_main_thread_has_ended():
    script = f"""
        import threading, gymnasium as gym
        env = gym.make("gui_gym:GUI/Web-v0", task="{STAR}")
        env.reset(seed=0)

        def play():
            threading.main_thread().join()
            print([env.step(action)[1] for action in env.unwrapped.oracle()][-1])

        threading.Thread(target=play).start()
    """
    assert python(script) == "1.0\n"


def test_an_env_works_inside_asyncio(make):
    async def main():
        return Driver(make(task=STAR)).reset().solve().reward

    assert asyncio.run(main()) == 1


@pytest.mark.parametrize(
    ("arguments", "fix"),
    [
        ({"task": "web/mail/stra"}, "Did you mean 'web/mail/star'"),
        ({"task": "web/nothing/*"}, "No task matches"),
        ({"task": []}, "empty"),
        ({"locale": "fr"}, "'en', 'zh'"),
        ({"split": "dev"}, "train"),
        ({"size": (0, 10)}, "Each side"),
        ({"size": "1280x720"}, r"\(width, height\)"),
        ({"reward": "dense"}, "'success', 'progress'"),
        ({"max_steps": 0}, "at least 1"),
        ({"instruction": "Go."}, "url="),
    ],
)
def test_a_wrong_argument_names_the_fix(make, arguments, fix):
    with pytest.raises(gui_gym.GuiGymError, match=fix):
        make(**arguments)


def test_free_play_pays_nothing(page):
    driver = page("<p>Hello", instruction="Say {hello}.")
    assert driver.observation["instruction"] == "Say {hello}."
    assert driver.do(actions.fail()).terminated
    assert (driver.reward, driver.info["success"]) == (0, False)
