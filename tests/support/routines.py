"""Lamp tasks that only a demonstration explains, and an agent that knows nothing but what it is told."""

import re

from gui_gym import Checkpoint, TaskSpec, actions
from support.lamps import is_on, toggle


def usual(screen):
    yield from screen.click("c")
    yield from screen.click("a")
    yield actions.done()


def count(screen):
    yield from screen.click("b")
    yield actions.done("seventeen")


_USUAL = {"checkpoints": [is_on("a"), is_on("c")], "oracle": usual, "max_steps": 8}
EVENING = TaskSpec("lamps/room/evening", "Light the room as on any evening.", **_USUAL)
PARTY = TaskSpec("lamps/room/party", "Light the room for a party.", **_USUAL)
RIDDLE = TaskSpec(
    "lamps/room/riddle",
    "Turn on b. How old is it?",
    checkpoints=[is_on("b"), Checkpoint(lambda evidence: evidence.answer == "seventeen", name="age_is_told")],
    oracle=count,
)
TASKS = [EVENING, PARTY, RIDDLE]

ENTRY_POINTS = """
[gui_gym.envs]
GUI/Lamps-v0 = support.lamps:LampEnv
[gui_gym.tasks]
routines = support.routines:TASKS
"""


class Follower:
    def reset(self, context):
        self.clicked = set()

    def act(self, observation, info):
        assert not {"success", "progress", "seed"} & set(info)
        wanted = set(re.findall(r'Click the switch "(\w)"', observation["instruction"])) - self.clicked
        self.clicked |= wanted
        return [toggle(name) for name in wanted] or actions.done()
