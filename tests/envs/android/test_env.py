import pickle
from concurrent.futures import ThreadPoolExecutor
from random import Random

import gymnasium as gym
import numpy as np
import psutil
import pytest
from gymnasium.utils.env_checker import check_env

import gui_gym
from gui_gym import Checkpoint, TaskSpec, UsageError, actions
from support.driver import PhoneDriver, same_pixels
from support.lab import PLAY
from support.processes import kill_matching, python
from support.sweeps import in_turn


def test_gymnasiums_checker_passes(make):
    check_env(make("GUI/Android-v0").unwrapped, skip_render_check=True)


@pytest.mark.parametrize(
    "arguments",
    [
        {"device": ""},
        {"display": 2},
        {"theme": "blue"},
        {"channels": ["user"]},
        {"interruptions": 2},
        {"font_scale": "1"},
        {"density": float("nan")},
        {"wallpaper": 0.5},
        {"instruction": "x", "task": "android/notes/pin"},
    ],
)
def test_a_bad_argument_is_named(arguments):
    with pytest.raises(UsageError, match=next(iter(arguments))):
        gym.make("GUI/Android-v0", **arguments)


def test_the_look_varies_with_the_seed_unless_it_is_given(phone):
    def looks(driver):
        systems = [driver.reset(seed).world.system for seed in range(20)]
        return [len({getattr(system, name) for system in systems}) for name in names]

    names = ("dark_theme", "wallpaper", "font_scale", "density", "icon_order")
    assert min(looks(phone())) > 1
    fixed = {"theme": "dark", "wallpaper": 2, "font_scale": 1.2, "density": 0.9, "icon_order": 5}
    assert looks(phone(**fixed)) == [1] * 5
    for change in ({"theme": "light"}, {"wallpaper": 3}, {"font_scale": 1}, {"density": 1}):
        assert not same_pixels(phone(**fixed).observation, phone(**fixed | change).observation)


def test_a_third_partys_task_gets_the_bundled_apps(phone):
    def add_note(state, title):
        state.notes.add(title, "", state.now)

    def is_pinned(evidence):
        return any(
            n.pinned for n in evidence.state.notes.notes.values() if n.title == evidence.params["title"]
        )

    def pin(screen, title):
        yield actions.open("notes")
        yield from screen.hold(title)
        yield from screen.click("Pin")
        yield actions.done()

    fields = {"params": {"title": ["Rent"]}, "setup": add_note, "oracle": pin}
    task = TaskSpec("android/mine/pin", "Pin {title}.", checkpoints=[Checkpoint(is_pinned)], **fields)
    assert phone(task).solve().reward == 1


@pytest.mark.parametrize("seed", in_turn(range(3), 3))
def test_the_same_state_gives_the_same_pixels_however_it_was_reached(phone, seed):
    rng, driver, other = Random(seed), phone(PLAY, seed, interruptions=0.1), phone(PLAY)
    for _ in range(30):
        x, y = rng.choice([element for element in driver.gui.elements() if element.interactive]).center
        driver.attempt(
            rng.choice([actions.click(x, y), actions.swipe(x, y, x, rng.random()), actions.type("a 字")])
        )
        other.reset(99)
        restored, _ = other.gui.restore(driver.gui.snapshot())
        assert driver.info["env_error"] == "" and same_pixels(restored, driver.observation)


def test_a_snapshot_continues_to_the_same_verdict_in_another_process(phone, tmp_path):
    driver = phone("android/notes/write", 3, interruptions=0.5)
    moves = []
    for action in driver.gui.oracle():
        if len(moves) == 4:
            snapshot, frame = driver.gui.snapshot(), driver.screenshot
        moves.append(action)
        driver.do(action)
    (tmp_path / "saved").write_bytes(pickle.dumps((snapshot, frame, moves[4:])))
    script = """
        import pickle, gymnasium as gym
        snapshot, frame, moves = pickle.load(open("saved", "rb"))
        env = gym.make("gui_gym:GUI/Android-v0")
        print((env.unwrapped.restore(snapshot)[0]["screenshot"] == frame).all())
        print([env.step(action) for action in moves][-1][-1]["outcome"])
    """
    assert python(script, cwd=tmp_path).split() == ["True", "success"]


def test_more_phones_than_pages_each_see_their_own(make):
    tasks = ["android/notes/write", "android/notes/reorder-and-tick"] * 6
    drivers = [
        PhoneDriver(make("GUI/Android-v0", task=task, size=(412 + n % 2, 920)))
        for n, task in enumerate(tasks)
    ]
    with ThreadPoolExecutor(len(drivers)) as threads:
        rewards = threads.map(lambda seed: drivers[seed].reset(seed).solve().reward, range(len(drivers)))
        assert list(rewards) == [1] * len(drivers)


@pytest.mark.parametrize("mode", ["async", "ours"])
def test_vector_envs_work_in_chinese(phone, mode):
    phone()  # so that a forked worker inherits a browser
    options = {"locale": "zh", "task": "android/notes/pin"}
    envs = (
        gui_gym.make_vec("GUI/Android-v0", 2, **options)
        if mode == "ours"
        else gym.make_vec("GUI/Android-v0", 2, mode, **options)
    )
    first, _ = envs.reset(seed=0)
    second, *_, infos = envs.step(actions.stack([actions.open("笔记")] * 2))
    envs.close()
    assert "置顶" in first["instruction"][1] and not any(infos["env_error"])
    assert not np.array_equal(first["screenshot"], second["screenshot"])


@pytest.mark.parametrize("victim", ["--type=renderer", "--remote-debugging-pipe"])
def test_a_killed_browser_never_costs_more_than_the_episode(phone, victim):
    driver = phone("android/notes/pin")
    kill_matching(psutil.Process().children(recursive=True), victim)
    info = driver.attempt(actions.open("notes"))
    assert driver.truncated if info["env_error"] else "Search notes" in driver.names
    assert driver.reset(1).solve().reward == 1
