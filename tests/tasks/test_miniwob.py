"""MiniWoB++ in the real browser. The tests marked `sweep` cover every page."""

import itertools
import json
import re
import subprocess
import sys
import zlib
from importlib.util import find_spec
from pathlib import Path
from random import Random

import gymnasium as gym
import numpy as np
import pytest

import gui_gym
from gui_gym import actions
from gui_gym.actions import ActionType
from gui_gym.envs.shared.browser.window import Window
from gui_gym.tasks.benchmarks.miniwob.oracles import ORACLES
from gui_gym.tasks.benchmarks.miniwob.pages import RESTARTABLE, WATCHED

pytestmark = pytest.mark.skipif(find_spec("miniwob") is None, reason="needs the miniwob extra")

PREFIX = "web/miniwob/"
SIZE = (160, 210)
PAGES = [task.removeprefix(PREFIX) for task in gui_gym.list_tasks(f"{PREFIX}*")]
# Games of fixed length. Their end is the only moment at which they score.
SELF_ENDING = {"chase-circle", "moving-items"}
KEYS = ("tab", "shift+tab", "enter", "space", "down", "backspace", "ctrl+a", "ctrl+c", "ctrl+v", "ctrl+z")

FIRST_SCREENS = """
import json, sys, zlib
import gymnasium as gym, gui_gym
with gym.make("GUI/Web-v0", task=sys.argv[1], size=(160, 210)) as env:
    starts = [env.reset(seed=7, options={"task": task})[0] for task in sys.argv[1:]]
print(json.dumps([[start["instruction"], zlib.crc32(start["screenshot"].tobytes())] for start in starts]))
"""


def make():
    return gym.make("GUI/Web-v0", task=f"{PREFIX}click-test", size=SIZE)


@pytest.fixture(scope="module")
def env():
    with make() as env:
        yield env


@pytest.fixture(scope="module")
def enlarged_env():
    """At the default size, where a pixel of the page covers several of the screenshot."""
    with gym.make("GUI/Web-v0", task=f"{PREFIX}click-test") as env:
        yield env


@pytest.fixture
def page_loads(monkeypatch):
    loads, navigate = [], Window.navigate

    def record(window, url):
        loads.append(url)
        navigate(window, url)

    monkeypatch.setattr(Window, "navigate", record)
    return loads


def start(env, page, seed=0):
    observation, info = env.reset(seed=seed, options={"task": PREFIX + page})
    assert not info["env_error"]
    return observation


def look(observation):
    return [observation["instruction"], zlib.crc32(observation["screenshot"].tobytes())]


def raw_reward(env):
    return env.unwrapped.evidence().state["raw_reward"]


def center(env, name):
    return next(element.center for element in env.unwrapped.elements() if element.name == name)


def play(env, moves):
    """Step until the moves or the episode end. Returns the total reward and the last `info`."""
    total = 0.0
    for move in moves:
        _, reward, terminated, truncated, info = env.step(move)
        assert not info["env_error"]
        total += reward
        if terminated or truncated:
            break
    return total, info


def trace(env, page, seed, moves):
    """All that can be told of an episode, step by step."""
    steps = [look(start(env, page, seed))]
    for move in moves:
        observation, reward, terminated, truncated, info = env.step(move)
        assert not info["env_error"]
        steps.append([*look(observation), observation["output"], reward, raw_reward(env), terminated])
        if terminated or truncated:
            break
    return steps


def fiddle(env, rng):
    """Endless random input that is aimed at the page's elements, so that it changes something."""
    # Elsewhere a drag selects text, and Chromium then scrolls a list by real time: no two runs are alike.
    is_for_dragging = re.search("drag|draw|highlight|slider|resize|calendar", env.unwrapped.task.id)
    while True:
        targets = [element.center for element in env.unwrapped.elements()]
        point, end = rng.choices([*targets, (rng.random(), rng.random())], k=2)
        yield rng.choice(
            [
                actions.click(*point),
                actions.click(*point),
                actions.double_click(*point),
                actions.drag(*point, *end) if is_for_dragging else actions.move(*end),
                actions.scroll(*point, dy=1),
                actions.type("a1"),
                actions.key(rng.choice(KEYS)),
                actions.key(rng.choice(KEYS)),
            ]
        )


def assert_used_equals_fresh(used, page, seed, moves):
    """Play in an env that has served other episodes, then repeat the moves in a new one."""
    moves, copies = itertools.tee(moves)
    in_used = trace(used, page, seed, moves)
    with make() as fresh:
        assert trace(fresh, page, seed, itertools.islice(copies, len(in_used) - 1)) == in_used


def assert_same_in_another_process(env, pages):
    command = [sys.executable, "-c", FIRST_SCREENS, *(PREFIX + page for page in pages)]
    there = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout)
    here = {page: look(start(env, page, 7)) for page in reversed(pages)}
    assert here == dict(zip(pages, there, strict=True))


def test_all_pages_register():
    html = Path(find_spec("miniwob").origin).with_name("html")
    flights = {f"flight.{site}" for site in ("AA", "Alaska", "Alaska-auto", "Alaska-auto-medium")}
    assert set(PAGES) == {page.stem for page in (html / "miniwob").glob("*.html")} | flights
    assert len(PAGES) >= 134
    assert {*ORACLES, *RESTARTABLE, *WATCHED} <= set(PAGES)
    assert len(ORACLES) >= 20


@pytest.mark.parametrize("page", ORACLES)
def test_oracle_succeeds(env, page):
    start(env, page)
    reward, info = play(env, env.unwrapped.oracle())
    assert (reward, info["outcome"], raw_reward(env)) == (1, "success", 1)


@pytest.mark.parametrize("page", ["click-menu", "use-slider", "scroll-text-2", "choose-list"])
def test_the_pointer_stays_in_place_on_an_enlarged_page(enlarged_env, page):
    assert start(enlarged_env, page, 3)["screenshot"].shape == (720, 1280, 3)
    assert play(enlarged_env, enlarged_env.unwrapped.oracle())[0] == 1


def test_wrong_answer_fails(env):
    start(env, "click-test-2")
    reward, info = play(env, [actions.click(*center(env, "TWO"))])
    assert (reward, info["outcome"], raw_reward(env)) == (0, "false_claim", -1)


def test_partial_credit_fails(env):
    instruction = start(env, "click-checkboxes-large")["instruction"]
    wanted = instruction.removeprefix("Select ").removesuffix(" and click Submit.").split(", ")
    reward, info = play(env, [actions.click(*center(env, name)) for name in [*wanted[1:], "Submit"]])
    assert 0 < raw_reward(env) < 1
    assert (reward, info["outcome"], info["progress"]) == (0, "false_claim", 0)


def test_success_does_not_carry_over_to_the_next_episode(env):
    start(env, "click-button")
    assert play(env, env.unwrapped.oracle())[0] == 1
    start(env, "click-button")
    reward, info = play(env, [actions.done()])
    assert (reward, info["outcome"]) == (0, "false_claim")


@pytest.mark.parametrize("start_is", ["loaded", "restarted"])
def test_no_time_limit_and_no_time_penalty(env, start_is):
    start(env, "click-link" if start_is == "loaded" else "click-button")
    start(env, "click-button")
    _, info = play(env, [actions.wait(5)] * 6)  # the page allows 10 seconds
    assert "outcome" not in info
    assert play(env, env.unwrapped.oracle())[0] == 1


@pytest.mark.parametrize(("extra_seconds", "expected"), [(0, 1), (2, 0)])
def test_wait_is_the_time_that_a_timed_page_measures(env, extra_seconds, expected):
    seconds = int(start(env, "button-delay")["instruction"].split()[4]) + extra_seconds
    one, two = (actions.click(*center(env, name)) for name in ("ONE", "TWO"))
    reward, info = play(env, [one, actions.wait(seconds), two])
    assert (reward, "outcome" in info) == (expected, True)


def test_same_seed_gives_the_same_start_in_another_process(env):
    assert_same_in_another_process(env, ["click-checkboxes", "click-dialog-2"])


def test_leaving_for_another_tab_fails(env):
    start(env, "click-tab-2")
    reward, info = play(env, [actions.middle_click(*center(env, "Tab #2"))])
    assert (reward, info["outcome"], raw_reward(env)) == (0, "false_claim", None)
    start(env, "click-tab-2")
    assert play(env, env.unwrapped.oracle())[0] == 1


def test_flight_form_scores_from_inside_its_frame(env):
    """These pages have no oracle, because they do not say which of a city's airports they mean."""
    trip = json.loads(start(env, "flight.Alaska-auto-medium")["instruction"])
    screen = gui_gym.Screen("", env.unwrapped.locate)

    def moves():
        for field, city in (("From", trip["Departure City"]), ("To", trip["Destination City"])):
            yield from screen.fill(field, city)
            yield actions.click(*next(e.center for e in screen.find_all() if e.name.startswith(f"{city}, ")))
        for field, day in (("Depart", trip["Departure Day"]), ("Return", trip["Returning Day"])):
            yield from screen.click(field, role="textbox")
            yield from screen.click(str(day), role="link")
            yield from screen.click("DONE")
        for _ in range(trip["Passengers"] - 1):
            yield from screen.click("+")
        yield from screen.click("Find Flights")

    reward, info = play(env, moves())
    assert (reward, info["outcome"]) == (1, "success")


def test_leaving_a_flight_form_fails(env):
    start(env, "flight.Alaska")
    reward, info = play(env, [actions.click(*center(env, "FAQ"))])
    assert (reward, info["outcome"]) == (0, "false_claim")


def test_instruction_bar_is_on_screen(env):
    """Some pages show there what their instruction cannot say, such as a colour to match."""
    assert start(env, "use-colorwheel-2")["screenshot"][48, 2].tolist() == [255, 255, 0]


@pytest.mark.parametrize("first_key", ["tab", "shift+tab"])
def test_restart_in_place_equals_a_page_load(env, page_loads, first_key):
    start(env, "click-checkboxes", 1)
    play(env, env.unwrapped.oracle())
    page_loads.clear()
    keys = [actions.key(key) for key in (first_key, "tab", "space")]
    assert_used_equals_fresh(env, "click-checkboxes", 2, keys)
    assert len(page_loads) == 1  # the new env's


@pytest.mark.sweep
@pytest.mark.parametrize("page", ORACLES)
def test_oracle_succeeds_on_many_seeds(enlarged_env, page):
    for seed in range(30):
        start(enlarged_env, page, seed)
        assert play(enlarged_env, enlarged_env.unwrapped.oracle())[0] == 1, f"seed {seed}"


@pytest.mark.sweep
@pytest.mark.parametrize("first", range(0, len(PAGES), 20))
def test_pages_start_the_same_in_another_process(env, first):
    assert_same_in_another_process(env, PAGES[first : first + 20])


@pytest.mark.sweep
@pytest.mark.parametrize("page", PAGES)
def test_page_varies_with_the_seed(env, page):
    def opening(seed):
        # On some pages the seed shows only in how they move, or in how they answer input.
        probes = [actions.wait(0.65), actions.move(0.3, 0.5), actions.wait(0.5), actions.move(0.7, 0.7)]
        probes += [actions.click(0.5, 0.45), actions.key("tab"), actions.type("5\n")]
        return trace(env, page, seed, probes)

    first = opening(0)
    assert first[0][0].strip()
    assert any(opening(seed) != first for seed in range(1, 8))


@pytest.mark.sweep
@pytest.mark.parametrize("page", PAGES)
def test_waiting_scores_nothing(env, page):
    start(env, page)
    reward, info = play(env, [actions.wait(5)] * 18)  # the longest limit is 60 seconds
    assert reward == 0
    if page in SELF_ENDING:
        assert info["outcome"] == "false_claim"
    else:
        assert "outcome" not in info
        assert raw_reward(env) is None


@pytest.mark.sweep
@pytest.mark.parametrize("page", PAGES)
def test_page_survives_random_actions(env, page):
    rng = Random(page)
    start(env, page)
    endings = {ActionType.DONE, ActionType.FAIL}
    kinds = [kind for kind in np.flatnonzero(env.unwrapped.info()["action_mask"]) if kind not in endings]
    for step in range(1, 21):
        move = {**actions.drag(*(rng.random() for _ in range(4))), "type": rng.choice(kinds)}
        move |= {"text": rng.choice(KEYS), "scroll": np.float32([rng.uniform(-3, 3), rng.uniform(-3, 3)])}
        *_, info = env.step(move)
        assert not info["env_error"]
        if "outcome" in info:
            start(env, page, step)


@pytest.mark.sweep
@pytest.mark.parametrize("page", PAGES)
def test_episode_after_played_ones_equals_a_fresh_one(env, page, page_loads):
    rng = Random(page)
    start(env, page, 100)
    play(env, itertools.islice(fiddle(env, rng), 10))
    page_loads.clear()
    seeds = range(4 if page in RESTARTABLE else 1)
    for seed in seeds:
        assert_used_equals_fresh(env, page, seed, itertools.islice(fiddle(env, rng), 10))
    # The new envs load the page once each. The used one must have gone the way that is under test.
    assert len(page_loads) == len(seeds) * (1 if page in RESTARTABLE else 2)
    if page in ORACLES:

        def solution():  # lazy, because an oracle belongs to the episode in which it is asked for
            yield from env.unwrapped.oracle()

        assert_used_equals_fresh(env, page, 0, solution())
