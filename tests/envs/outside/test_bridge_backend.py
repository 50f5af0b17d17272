"""A bridged benchmark behind `gym.make`."""

import pickle

import pytest

from gui_gym import TaskSpec, actions
from gui_gym.envs.outside.bridge import Bridged

DRIVER = """
import io, os, time
import numpy as np
from PIL import Image

class ActionError(Exception):
    pass

class Driver:
    def __init__(self, size, colour):
        self.size, self.colour = size, colour

    async def start(self, seed, word):
        self.word, self.last = word, None
        return f"Say {word} {seed}."

    def action_types(self):
        return ["click", "key", "type", "wait"]

    def act(self, action):
        if action["text"] == "refuse":
            raise ActionError("Not that.")
        {"die": lambda: os._exit(0), "hang": lambda: time.sleep(600), "raise": lambda: 1 / 0}.get(action["text"], int)()
        self.last = action
        return f"{action['point']} {action['keys']} {action['duration']}"

    def observe(self):
        if self.last is None:
            return np.full((100, 200, 4), self.colour, "uint8")
        Image.new("RGB", (200, 100), "blue").save(file := io.BytesIO(), "PNG")
        return file.getvalue()

    def verdict(self, ending, answer):
        if answer == "garble":
            return {"success": "False"}
        return {"success": answer == self.word, "credit": 0.5, "checks": [[ending, True]]}

    def has_ended(self):
        return bool(self.last) and self.last["text"] == "end"

    def location(self):
        return f"{os.getpid()} {self.size}"

    def elements(self):
        return [{"role": "button", "name": name, "box": [left, 0, left + 100, 50]} for name, left in (("In", 150), ("Out", 200))]
"""


@pytest.fixture
def bridged(make, tmp_path):
    (tmp_path / "driver.py").write_text(DRIVER)

    def make_env(**fields):
        settings = Bridged(None, tmp_path / "driver.py", {"colour": 9}, **fields)
        task = TaskSpec(
            "android/made-up/say",
            "{goal}",
            params={"word": "{hi}"},
            outside=settings.outside(),
            size=(400, 200),
        )
        return make("GUI/Android-v0", task=task, observe=["location", "elements"], max_steps=5)

    return make_env


def test_an_episode_has_the_drivers_goal_screen_and_verdict(bridged):
    env = bridged()
    observation, _ = env.reset(seed=3)
    assert observation["instruction"] == "Say {hi} 3." and observation["location"].endswith(" [400, 200]")
    assert observation["screenshot"].shape == (200, 400, 3) and (observation["screenshot"] == 9).all()
    assert observation["elements"] == '0: button "In" at (0.875, 0.250)'
    observation = env.step(actions.click(0.5, 1))[0]
    assert observation["output"] == "[100, 99] [] 0.0" and observation["screenshot"][0, 0].tolist() == [
        0,
        0,
        255,
    ]
    assert env.step(actions.key("Ctrl+A"))[0]["output"] == "[0, 0] ['Control', 'a'] 0.0"
    assert env.step(actions.wait())[0]["output"] == "[0, 0] [] 1.0"
    assert env.step(actions.type("refuse"))[4]["action_error"] == "Not that."
    assert env.step(actions.done("{hi}"))[1] == 1
    for moves, ending, outcome in [
        ([actions.done("no")], "done", "false_claim"),
        ([actions.fail()], "fail", "gave_up"),
        ([actions.type("end")], "ended", "false_claim"),
        ([actions.back()] * 5, "out_of_steps", "out_of_steps"),
    ]:
        env.reset()
        info = [env.step(move) for move in moves][-1][4]
        assert (info["outcome"], info["checkpoints"], info["progress"]) == (outcome, ((ending, True),), 0.5)
    env.reset()
    assert "no true or false `success`" in env.step(actions.done("garble"))[4]["env_error"]


def test_the_next_reset_replaces_a_child_that_has_failed(bridged):
    env = bridged(seconds=3, close_seconds=1)
    children = [env.reset()[0]["location"], env.reset()[0]["location"]]
    for text, words in (
        ("die", "ended during `act`"),
        ("hang", "within 3 s"),
        ("raise", "ZeroDivisionError"),
    ):
        assert words in env.step(actions.type(text))[4]["env_error"]
        children.append(env.reset()[0]["location"])
    assert children[0] == children[1] and len(set(children)) == 4
    assert env.step(actions.done("{hi}"))[1] == 1


def test_a_hang_can_be_the_policys_failure(bridged, breaks):
    env = bridged(seconds=3, close_seconds=1, blames_hangs=True)
    env.reset()
    info = env.step(actions.type("hang"))[4]
    assert (info["outcome"], info["env_error"]) == ("out_of_steps", "")


def test_equal_settings_share_an_env_and_show_no_secret():
    one = Bridged("python", "driver.py", {"password": "hush"}, variables={"KEY": "hush"})
    assert {one, pickle.loads(pickle.dumps(one))} == {one} and one != Bridged("python", "driver.py")
    assert "hush" not in repr(one)
