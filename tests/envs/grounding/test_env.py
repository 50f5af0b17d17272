import pickle
from collections import Counter

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from gui_gym import BackendError, UsageError, actions
from gui_gym.envs.grounding.seeds import GROUP, screen_of, slot_of, task_of
from support.driver import Driver, same_pixels
from support.processes import browser_processes, python

BUTTON = "grounding/basic/button"


@pytest.fixture
def grounding(make):
    return lambda task=None, seed=0, **arguments: Driver(
        make("GUI/Grounding-v0", task=task, **arguments)
    ).reset(seed)


@pytest.mark.filterwarnings("error", "ignore:.*symmetric and normalized")
def test_check_env_passes(make):
    check_env(make("GUI/Grounding-v0", task="grounding/web-store/*").unwrapped, skip_render_check=True)


def test_a_hit_includes_the_edges_and_ends_the_episode(grounding):
    driver = grounding(BUTTON, size=(128, 128))
    left, top, right, bottom = (round(edge * 128) for edge in driver.gui.episode.params["box"])
    hits, misses = (
        [(left, top), (right, bottom)],
        [(left - 1, top), (left, top - 1), (right + 1, top), (left, bottom + 1)],
    )
    for x, y in (*hits, *misses):
        driver.reset(0).do(actions.click(x / 128, y / 128))
        assert (driver.reward, driver.terminated, driver.truncated) == ((x, y) in hits, True, False)


def test_fail_is_right_only_for_what_is_absent(grounding):
    present, absent = grounding("grounding/web-store/text"), grounding("grounding/web-store/absent")
    assert (present.info["action_mask"] == absent.info["action_mask"]).all()
    assert (present.do(actions.fail()).reward, absent.do(actions.fail()).reward) == (0, 1)
    for action in (actions.click(0.5, 0.5), actions.done()):
        assert absent.reset().do(action).info["outcome"] == "false_claim"
    assert absent.reset().attempt(actions.type("x"))["outcome"] == "out_of_steps"


def test_progress_pays_a_miss_by_its_distance(grounding):
    driver = grounding("grounding/phone-feed/text", reward="progress")
    _, top, right, bottom = driver.gui.episode.params["box"]
    xs = [right - 0.002, right + 0.002, right + 0.05, 1]  # the last is on the black bar
    rewards = [driver.reset().do(actions.click(x, (top + bottom) / 2)).reward for x in xs]
    assert rewards[0] == 1 and 0.5 > rewards[1] > 0.45 and rewards[1] > rewards[2] > rewards[3] > 0
    assert driver.reset().do(actions.fail()).reward == 0
    assert grounding("grounding/phone-feed/absent", reward="progress").do(actions.click(0.5, 0.5)).reward == 0


def test_more_steps_allow_a_zoom_first(grounding):
    driver = grounding(BUTTON, max_steps=2)
    assert not driver.do(actions.zoom(0, 0, 0.5, 0.5)).terminated and driver.solve().reward == 1


def test_a_group_uses_each_slot_of_each_screen_once_and_a_tenth_are_absent():
    seeds, tasks = range(3 * GROUP, 4 * GROUP), gym.make("GUI/Grounding-v0").unwrapped.tasks
    assert len({(screen_of(seed), slot_of(seed)) for seed in seeds}) == GROUP
    chosen = [task_of(seed, tasks).id.split("/") for seed in seeds]
    assert Counter(kind for *_, kind in chosen)["absent"] == GROUP / 10
    assert len({(screen_of(seed), layout) for seed, (_, layout, _) in zip(seeds, chosen, strict=True)}) == 8


def test_a_sample_is_the_same_in_any_order_and_from_its_info(make):
    def sample(env, **arguments):
        observation, info = env.reset(**arguments)
        return (
            info["task"],
            info["seed"],
            observation["instruction"],
            env.unwrapped.episode.params["box"],
            hash(observation["screenshot"].tobytes()),
        )

    one, other = make("GUI/Grounding-v0", split="all"), make("GUI/Grounding-v0", split="all")
    samples = [sample(one, seed=seed) for seed in (0, 1, 2, 8, 9, 700, 3)] + [sample(one) for _ in range(3)]
    for task, seed, *rest in reversed(samples):
        assert sample(other, seed=seed, options={"task": task}) == (task, seed, *rest)


def test_resets_without_a_seed_use_up_a_few_screens(grounding):
    driver, screens, seeds = grounding("grounding/phone-feed/*"), set(), set()
    for _ in range(GROUP):
        observation, info = driver.env.reset()
        screens.add(observation["screenshot"][::8, ::8].tobytes())
        seeds.add(info["seed"])
    assert (len(screens), len(seeds)) == (8, GROUP)


def test_a_snapshot_goes_on_in_another_env(grounding):
    driver, twin = grounding("grounding/web-store/icon", 9), grounding(BUTTON)
    observation, _ = twin.gui.restore(pickle.loads(pickle.dumps(driver.gui.snapshot())))
    assert same_pixels(observation, driver.observation) and twin.solve().reward == 1


def test_a_killed_browser_costs_no_episode(grounding):
    driver = grounding("grounding/web-store/text")
    for process in browser_processes(driver.env):
        process.kill()
    assert driver.reset(1).solve().reward == 1


def test_the_basic_task_needs_no_browser_and_its_answer_is_anywhere():
    script = f"""
        import collections, gymnasium as gym, psutil
        env, places = gym.make("gui_gym:GUI/Grounding-v0", task="{BUTTON}", size=(128, 128)), collections.Counter()
        for seed in range(400):
            instruction = env.reset(seed=seed)[0]["instruction"]
            (named,) = [e for e in env.unwrapped.elements() if e.name in instruction]
            assert len(env.unwrapped.elements()) == 4 and env.step(dict(type=1, point=named.center))[1] == 1
            places[named.center[0] > 0.5, named.center[1] > 0.5] += 1
        print(len(places), max(places.values()) < 125, psutil.Process().children())
    """
    assert python(script, env={"GUI_GYM_BROWSER": "/none"}) == "4 True []\n"


def test_a_page_is_labelled_a_window_at_a_time(grounding, server):
    server.pages["/"] = (
        "".join(f'<div style="height: 300px"><button>Part {name}</button></div>' for name in "ABC")
        + "<style>body { margin: 0 }</style>"
    )
    driver, seen = grounding(url=server.url, size=(400, 300)), []
    for seed in range(4):
        seen.append(driver.reset(seed).names)
        assert driver.solve().reward == 1
    assert seen == [["Part A"], ["Part B"], ["Part C"], ["Part A"]]
    kinds = Counter(driver.reset(seed).info["task"] for seed in range(0, GROUP, 8))
    assert kinds == {"grounding/page/present": 36, "grounding/page/absent": 4}


def test_a_slow_page_is_awaited_and_its_own_pane_is_scrolled(grounding, server):
    parts = "".join(f'<div style="height: 300px"><button>Part {name}</button></div>' for name in "AB")
    server.pages["/"] = f"""<body style="margin: 0"><script src="/late.js?delay=3.5"></script>
        <main style="height: 100vh; overflow: auto">{parts}</main>"""
    assert grounding(url=server.url, size=(400, 300)).reset(1).names == ["Part B"]


def test_an_error_page_is_not_labelled(grounding, server):
    server.pages["/"] = 404, {"Content-Type": "text/html"}, b"<h1>Not found</h1>"
    with pytest.raises(BackendError, match="HTTP 404"):
        grounding(url=server.url)


def test_a_page_that_is_empty_or_unreachable_is_named(grounding, start_server, tmp_path):
    (tmp_path / "empty.html").write_text("<p style='color: white'>Unseen")
    with pytest.raises(UsageError, match=r"empty\.html shows no text or control"):
        grounding(url=tmp_path / "empty.html")
    (gone := start_server()).close()
    with pytest.raises(BackendError, match="Check url="):
        grounding(url=gone.url)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"task": BUTTON, "data": "."}, "only one"),
        ({"boxes": "xyxy"}, "goes with data"),
        ({"data": "."}, "boxes says how"),
    ],
)
def test_arguments_that_do_not_fit_are_named(arguments, cause):
    with pytest.raises(UsageError, match=cause):
        gym.make("GUI/Grounding-v0", **arguments)


def test_what_was_returned_can_be_changed_without_harm(grounding):
    driver = grounding("grounding/web-store/text")
    kept = driver.screenshot.copy()
    driver.screenshot[:] = 0
    assert np.array_equal(driver.reset().screenshot, kept)
