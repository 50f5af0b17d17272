"""Each suite's oracles, written in each dialect for their platform and read back, still succeed."""

import zlib

import gymnasium as gym
import pytest

from gui_gym import ActionType, actions, dialects
from gui_gym.core.platforms import env_id_of
from gui_gym.core.registry import get_suite
from gui_gym.dialects.additions import NEEDS
from gui_gym.dialects.calls import cursor_after
from gui_gym.wrappers import TextActions
from support.sweeps import in_turn

SUITES = [f"{name}-v0" for name in ("android", "web", "desktop", "multi", "safety", "captcha", "grounding")]
FORMS = [(name, platform) for name in dialects.names() for platform in dialects.get_dialect(name).platforms]
CASES = [
    f"{suite} {task} {name}"
    for suite in SUITES
    for name, platform in FORMS
    for task in get_suite(suite).tasks
    if task.startswith(f"{platform}/")
]
EXAMPLES = [
    actions.scroll(0.3, 0.6, dy=2.8),
    *(
        make(0.3, 0.6)
        for make in (actions.click, actions.double_click, actions.triple_click, actions.right_click)
    ),
    *(make(0.3, 0.6, 0.4, 0.2) for make in (actions.drag, actions.swipe)),
    *(
        actions.long_press(0.3, 0.6),
        actions.select(0.3, 0.6, "Red"),
        actions.key("ctrl+a"),
        actions.type("tea"),
    ),
    *(actions.back(), actions.home(), actions.open("Mail"), actions.switch_device("phone")),
    *(actions.ask_user("Which?"), actions.done(), actions.done("There is no tea."), actions.fail()),
]


@pytest.fixture(scope="module")
def env_for():
    """One env at a time, kept while the cases are of its kind."""
    kept = {}

    def env(platform, size):
        if (platform, size) not in kept:
            close()
            kept[platform, size] = gym.make(env_id_of(platform), **({"size": size} if size else {}))
        return kept[platform, size]

    def close():
        while kept:
            kept.popitem()[1].close()

    yield env
    close()


@pytest.mark.parametrize("case", in_turn(CASES, 199))
def test_an_oracle_succeeds_in_a_dialects_words(env_for, case):
    suite_name, task, name = case.split()
    suite, platform = get_suite(suite_name), task.partition("/")[0]
    env = TextActions(env_for(platform, suite.size and tuple(suite.size)), name)
    gui = env.unwrapped
    env.reset(seed=suite.seeds[zlib.crc32(case.encode()) % len(suite.seeds)], options={"task": task})
    for action in gui.oracle():
        reply = dialects.format(name, action, gui.size, cursor_after(gui.episode.actions), platform=platform)
        _, _, terminated, truncated, info = env.step(reply)
        if terminated or truncated:
            break
    assert info["outcome"] == "success", (reply, info)


@pytest.mark.parametrize("name", dialects.names())
def test_a_dialect_says_what_its_platforms_need(name):
    for platform in dialects.get_dialect(name).platforms:
        for action in (action for action in EXAMPLES if action["type"] in NEEDS[platform]):
            read = dialects.parse(
                name, dialects.format(name, action, (1280, 720), platform=platform), (1280, 720)
            )
            assert read[-1]["type"] == action["type"]


@pytest.mark.parametrize("name", ["qwen3-vl", "qwen2.5-vl", "qwen3.5", "mai-ui", "ui-voyager"])
def test_a_right_answer_needs_no_terminate(env_for, name):
    env = TextActions(env_for("android", None), name)
    env.reset(seed=0, options={"task": "android/calendar/day-ends"})
    for action in env.unwrapped.oracle():
        if action["type"] == ActionType.DONE:
            break
        env.unwrapped.step(action)
    arguments = f'{{"action": "answer", "text": "{action["text"]}"}}'
    reply = f'<tool_call>{{"name": "mobile_use", "arguments": {arguments}}}</tool_call>'
    assert env.step(reply)[1:3] == (1, True)
