"""A platform with no browser, for testing the core: a row of lamps that a click toggles."""

import copy

import gymnasium as gym
import numpy as np
from gymnasium.envs.registration import EnvSpec

from gui_gym import ActionType, Backend, Checkpoint, Element, GuiEnv, TaskSpec, actions

LAMPS = ("a", "b", "c", "d")


class LampBackend(Backend):
    crash = False

    def prepare(self, task, seed, t):
        self.room = {"lamps": {name: {"on": False, "label": name} for name in LAMPS}}
        return self.room

    def show(self, params):
        return {}

    def action_types(self):
        return frozenset({ActionType.CLICK, ActionType.WAIT, ActionType.CLI})

    def act(self, action):
        if self.crash:
            raise ConnectionError("the fuse blew")
        if action.type is ActionType.CLICK:
            lamp = self.room["lamps"][LAMPS[min(int(action.point[0] * 4), 3)]]
            lamp["on"] = not lamp["on"]

    def observe(self):
        row = [255 if lamp["on"] else 64 for lamp in self.room["lamps"].values()]
        return np.array(row, np.uint8).repeat(16)[None, :, None].repeat(32, 0).repeat(3, 2), ""

    def state(self):
        return copy.deepcopy(self.room)

    def elements(self):
        return [Element("switch", name, (n / 4, 0, (n + 1) / 4, 1)) for n, name in enumerate(LAMPS)]

    def close(self):
        pass


class LampEnv(GuiEnv):
    platform = "lamps"
    default_size = (64, 32)

    def make_backend(self):
        return LampBackend()


def make_lamps(task=None, **arguments):
    spec = EnvSpec("Lamps-v0", LampEnv, additional_wrappers=gym.spec("GUI/Web-v0").additional_wrappers)
    spec.order_enforce, spec.disable_env_checker = False, True
    return gym.make(spec, task=task or TWO_ON, **arguments)


def toggle(name):
    return actions.click((LAMPS.index(name) + 0.5) / 4, 0.5)


def is_on(name):
    return Checkpoint(lambda evidence: evidence.state["lamps"][name]["on"], name=f"{name}_on")


def two_on(screen):
    yield from screen.click("a")
    yield from screen.click("b")
    yield actions.done()


def one_on(screen, lamp):
    yield from screen.click(lamp)
    yield actions.done()


TWO_ON = TaskSpec(
    "lamps/room/two",
    {"en": "Turn on a and b.", "zh": "打开甲和乙。"},
    checkpoints=[is_on("a"), is_on("b")],
    oracle=two_on,
    max_steps=6,
)
ONE_ON = TaskSpec(
    "lamps/room/one",
    "Turn on {lamp}.",
    params={"lamp": LAMPS},
    checkpoints=[Checkpoint(lambda e: e.state["lamps"][e.params["lamp"]]["on"], name="lit")],
    oracle=one_on,
)
COUNT = TaskSpec(
    "lamps/room/count", "How many lamps?", checkpoints=[Checkpoint(lambda e: e.answer == "4", name="said")]
)
IMPOSSIBLE = TaskSpec("lamps/room/impossible", "Turn on z.", feasible=False)
