"""The share of skills that the planner does on screen, with no hand-written moves.

Each skill is drawn in three worlds. One is played straight through in English, one with a fresh oracle at
every step in Chinese, and one after random touches that follow a part of its route.
"""

import itertools
import time
from collections import Counter
from collections.abc import Iterator
from random import Random

import gymnasium as gym
from measure import conclude

from gui_gym import OracleError, TaskSpec, actions
from gui_gym.apps import Device, Skill
from gui_gym.apps.devices import default_device
from gui_gym.apps.task_file.spec import spec_of
from gui_gym.authoring.generation.drafts import Drafter
from gui_gym.authoring.generation.validation import validate
from gui_gym.authoring.generation.weights import Rejected, Weights
from gui_gym.core.platforms import env_id_of

TARGETS = {"android": 0.8, "web": 0.6}
WAYS = {"straight": "en", "afresh": "zh", "lost": "en"}
WORLDS, RANDOM_TOUCHES = 20, 6


def drawn(drafters: list[Drafter], skill: Skill) -> Iterator[TaskSpec]:
    for drafter in drafters:
        try:
            record = drafter.record("single", [drafter.part(skill)])
            validate(record, drafter.worlds["en"], Random(0))
        except Rejected:
            continue
        yield spec_of(record)


def get_lost(env: gym.Env, rng: Random) -> None:
    """Take the route's first steps, and then random ones. Any that changes an app's data is left out."""
    gui = env.unwrapped
    for action in itertools.islice(gui.oracle(), rng.randint(1, 4)):
        snapshot = gui.snapshot()
        env.step(action)
        if gui.evidence().changes() or gui.episode.outcome:
            env.reset(options={"snapshot": snapshot})
            break
    for _ in range(RANDOM_TOUCHES):
        snapshot, controls = gui.snapshot(), [element for element in gui.elements() if element.interactive]
        touch = actions.click(*rng.choice(controls).center) if controls else actions.back()
        env.step(rng.choice([touch] * 4 + [actions.type("zq7")]))
        if gui.evidence().changes():
            env.reset(options={"snapshot": snapshot})


def play(env: gym.Env, task: TaskSpec, way: str, spent: Counter[str]) -> bool:
    gui, info = env.unwrapped, env.reset(seed=0, options={"task": task})[1]
    try:
        if way == "lost":
            get_lost(env, Random(task.id))
        moves = gui.oracle()
        while "outcome" not in info:
            began = time.perf_counter()
            action = next(gui.oracle() if way == "afresh" else moves)
            planned = time.perf_counter()
            info = env.step(action)[-1]
            if way == "straight":
                spent.update(oracle=planned - began, env=time.perf_counter() - planned, steps=1)
    except OracleError:
        return False
    return bool(info["success"])


def share_planned(device: Device) -> float:
    skills, passed, spent = list(device.skills.values()), Counter[str](), Counter[str]()
    drafters = [
        Drafter(device, skills, world, Random(world), Weights({})) for world in range(100, 100 + WORLDS)
    ]
    envs = {code: gym.make(env_id_of(device.platform), locale=code, max_steps=80) for code in ("en", "zh")}
    for skill in (skill for skill in skills if not skill.moves):
        tasks = itertools.cycle(list(itertools.islice(drawn(drafters, skill), len(WAYS))))
        failed = [way for way, code in WAYS.items() if not play(envs[code], next(tasks), way, spent)]
        passed.update([*WAYS.keys() - failed, *["all"] * (not failed)])
        if failed:
            print(f"  {skill.name} fails: {', '.join(failed)}", flush=True)
    for env in envs.values():
        env.close()
    by_hand, hinted = (sum(bool(getattr(skill, name)) for skill in skills) for name in ("moves", "clues"))
    print(f"  {device.name}: {len(skills)} skills, {by_hand} with moves, {hinted} with clues")
    print(f"  Passed: {dict(passed)}")
    oracle, env = (1000 * spent[part] / spent["steps"] for part in ("oracle", "env"))
    print(f"  A step takes {oracle:.0f} ms in the oracle, and {env:.0f} ms in the env")
    return passed["all"] / len(skills)


if __name__ == "__main__":
    met = [share_planned(default_device(platform)) >= target for platform, target in TARGETS.items()]
    conclude("80% of the phone's skills and 60% of the sites', in all three ways", all(met))
