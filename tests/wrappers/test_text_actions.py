import gymnasium as gym
import pytest

from gui_gym import UsageError, actions, dialects
from gui_gym.wrappers import ActionBatch, ResizeScreenshot, TextActions


def play_oracle(env, size):
    env.reset(seed=0)
    for action in env.unwrapped.oracle():
        *_, info = env.step(dialects.format(env.dialect, action, size))
        assert not info["action_error"]
    return info["outcome"]


@pytest.mark.parametrize("name", dialects.names())
def test_every_dialect_hits_a_target_on_a_resized_screenshot(name):
    with gym.make("GUI/Grounding-v0", task="grounding/basic/button") as env:
        assert play_oracle(TextActions(ResizeScreenshot(env, (300, 500)), name), (300, 500)) == "success"


@pytest.mark.parametrize("name", ["qwen3-vl", "ui-tars-1.5", "pyautogui", "ui-mate", "anthropic", "openai"])
def test_a_slider_is_dragged_in_each_way_of_saying_it(name):
    with gym.make("GUI/Captcha-v0", task="captcha/slider/jigsaw") as env:
        assert play_oracle(TextActions(env, name), (448, 448)) == "success"


def test_text_that_cannot_be_read_costs_a_step_and_says_why():
    env = TextActions(gym.make("GUI/Captcha-v0", task="captcha/text/distorted", max_steps=2), "qwen3-vl")
    env = gym.make(env.spec)
    env.reset(seed=0)
    observation, reward, terminated, truncated, info = env.step("Let me see.")
    assert "<tool_call>" in info["action_error"] == observation["output"] and not (
        reward or terminated or truncated
    )
    assert env.step(env.action_space.sample())[4]["outcome"] == "out_of_steps"
    with pytest.raises(UsageError, match="takes a model's text"):
        env.step(actions.done())
    with pytest.raises(UsageError, match="leave ActionBatch out"):
        TextActions(ActionBatch(env.env), "native")


def test_the_cursor_lasts_over_turns_and_restores_but_not_resets(page):
    env = TextActions(page("<script>onclick = (e) => alert([e.x, e.y])</script>").env, "pyautogui")
    env.step("pyautogui.moveTo(30, 40)")
    snapshot = env.unwrapped.snapshot()
    env.reset()
    assert "no place yet" in env.step("pyautogui.click()")[4]["action_error"]
    env.unwrapped.restore(snapshot)
    assert "30,40" in env.step("pyautogui.click()")[0]["output"]


def test_an_index_is_one_of_the_elements(page):
    env = TextActions(
        page("<button>A</button><button onclick='alert(`second`)'>B</button>").env, "android-world"
    )
    assert "second" in env.step('{"action_type": "click", "index": 1}')[0]["output"]


def test_a_closing_summary_does_not_replace_the_answer(page):
    env = TextActions(page("").env, "ui-venus-mobile")
    env.step("<action>Answer(content='42')</action>")
    env.step("<action>Finished(content='I have answered.')</action>")
    assert env.unwrapped.episode.answer == "42"
