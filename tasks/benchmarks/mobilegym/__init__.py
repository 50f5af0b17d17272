"""MobileGym: a phone that is simulated in a browser, run from the user's own built checkout."""

import logging
from collections.abc import Mapping
from functools import partial
from numbers import Real
from pathlib import Path
from typing import Any

from gui_gym.benchmarks import Benchmark, task_id
from gui_gym.core.errors import UsageError
from gui_gym.core.task import TaskSpec
from gui_gym.envs.shared.browser.find import find_browser
from gui_gym.envs.shared.browser.fonts import require_chinese_font
from gui_gym.tasks.benchmarks.mobilegym import folder
from gui_gym.tasks.benchmarks.mobilegym.backend import Simulator
from gui_gym.tasks.benchmarks.mobilegym.moves import SIZE
from gui_gym.tasks.benchmarks.mobilegym.tables import tables

logger = logging.getLogger(__name__)

_MAX_DELAY = 4  # the longest text then still ends within a call's limit
_UNKNOWN: Mapping[str, Any] = {"apps": [], "max_steps": 1, "axes": {}}


def load(
    data: Path,
    *,
    python: str | None = None,
    subset: str = "test",
    eval_mode: str = "grounded",
    delay: float = 1.0,
) -> list[TaskSpec]:
    """`eval_mode` and `delay` are its runner's `--eval-mode` and `--delay-after-action`."""
    if eval_mode not in ("grounded", "text"):
        raise UsageError(f"eval_mode is 'grounded' or 'text', not {eval_mode!r}.")
    if not (isinstance(delay, Real) and 0 <= delay <= _MAX_DELAY):
        raise UsageError(f"delay is a number of seconds from 0 to {_MAX_DELAY}, not {delay!r}.")
    folder.check(data)
    names = folder.names_in(data, subset)
    require_chinese_font()
    simulator = Simulator(
        python,
        Path(__file__).with_name("driver.py"),
        {"folder": str(data), "browser": find_browser(), "eval_mode": eval_mode, "delay": delay},
        paths=(data,),
        variables={"PYTHONHASHSEED": "0"},  # so that a draw from a set is the same in every worker
        blames_hangs=True,
    )
    with simulator.open() as bridge:
        found = bridge.call("describe", suites=sorted({name.split(".")[0] for name in names}))
    if folder.is_empty(data / folder.THEMES):
        logger.warning("%s has no %s, so the home screen is not the published one.", data, folder.THEMES)
    training = folder.names_in(data, "train") if "train" in folder.splits(data) else []
    version = folder.version(data)

    def spec(name: str) -> TaskSpec:
        suite, facts = name.split(".")[0], found["tasks"].get(name, _UNKNOWN)
        obstacle = partial(folder.missing_data, data, name, facts["apps"])
        if suite in found["faults"]:
            obstacle = partial(str, f"Its suite {suite} does not load: {found['faults'][suite]}")
        elif facts is _UNKNOWN:
            obstacle = partial(str, f"A split names it, but {data} has no such task.")
        axes = (f"{axis}:{value}" for axis, value in facts["axes"].items())
        return TaskSpec(
            task_id("android", "mobilegym", name),
            "{goal}",
            params={"name": name},
            max_steps=facts["max_steps"],
            size=SIZE,
            outside=simulator.outside(is_repeatable=True, obstacle=obstacle),
            tags=(f"suite:{suite}", *axes, *(f"app:{app}" for app in facts["apps"])),
            split="train" if name in training else "test",
            version=version,
            provenance=f"MobileGym, {name}",
        )

    return [spec(name) for name in names]


BENCHMARK = Benchmark(
    "MobileGym",
    load,
    tasks="256 test and 160 train templates in Chinese, on a phone that is simulated in a browser.",
    needs="A built checkout with its companion data, and a Python with its requirements and `requests`.",
    licence="Apache-2.0, and CC BY-NC 4.0 for its data.",
    comparability="Its own simulator, budgets and judge, so a score compares if the folder has all its data. "
    "The phone is offline, and an action that breaks the page or the judge is a failure.",
    has_run="123 test and 105 train tasks set up and got a verdict, and the rest lacked their data. "
    "12 were model-played to success, and these and 13 near misses got the same verdicts in its own runner.",
    tables=tables,
)
