"""Turn seeds into rows and images, in a worker process. docs/data-sets.md describes the columns."""

import json
import os
import signal
import threading
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import gymnasium as gym

from gui_gym.core.env import gui_env
from gui_gym.core.errors import BackendError
from gui_gym.core.frames import frame_path, store_frame
from gui_gym.core.platforms import env_id_of
from gui_gym.core.spaces import Frame
from gui_gym.core.trajectory import encode_action
from gui_gym.core.workers import Env

PLATFORMS = ("captcha", "grounding")

Row = dict[str, Any]


@dataclass(frozen=True)
class Recipe:
    """How a data set's samples are made. `arguments` are those of `gym.make`."""

    platform: str
    arguments: dict[str, Any]
    first_seed: int

    def make_env(self) -> Env:
        return gym.make(env_id_of(self.platform), **self.arguments)


_envs: list[Env] = []  # the worker's own, made for its first seeds


def start_worker(lifeline: Connection) -> None:
    """Set a worker process up.

    Ctrl+C is for the parent to handle, and a worker ends with it, even by `kill -9`.
    """

    def follow_parent() -> None:
        lifeline.poll(None)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()


def make_rows(recipe: Recipe, folder: Path, seeds: range) -> list[Row]:
    if not _envs:
        _envs.append(recipe.make_env())
    return [make_row(_envs[0], folder, seed) for seed in seeds]


def make_row(env: Env, folder: Path, seed: int) -> Row:
    """The sample of one seed. The solution is played, so that the verifier vouches for every row."""

    def stored(frame: Frame) -> str:
        return frame_path(Path(), store_frame(folder, frame)).as_posix()

    gui, (observation, info) = gui_env(env), env.reset(seed=seed)
    row = {"task": info["task"], "seed": seed, "instruction": observation["instruction"]}
    images, actions = [], []
    for action in () if info["env_error"] else gui.oracle():
        images.append(stored(observation["screenshot"]))
        actions.append(encode_action(action))
        observation, *_, info = env.step(action)
    if not info["success"]:
        cause = info["env_error"] or "Its solution did not pass."
        raise BackendError(f"{info['task']} failed on seed {seed}. {cause} Run it again to resume.")
    row = {"file_name": images[0], **row, "actions": json.dumps(actions, ensure_ascii=False)}
    if gui.platform == "captcha":
        return {**row, "steps_file_names": images}
    box = gui.episode.params["box"]
    pixels = box and [round(edge * side, 2) for edge, side in zip(box, gui.size * 2, strict=True)]
    return {**row, "kind": gui.episode.params["kind"], "bbox": pixels}
