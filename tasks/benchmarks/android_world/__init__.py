"""AndroidWorld, on the user's own emulators. See docs/benchmarks-devices.md."""

import json
import shutil
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from gui_gym.benchmarks import Benchmark, Result, Table, breakdown, inside, task_id, values_of, version_of
from gui_gym.core.checks import check_choice
from gui_gym.core.errors import SetupError
from gui_gym.core.task import DIFFICULTIES, TaskSpec
from gui_gym.tasks.benchmarks.android_world.backend import Emulators, read_emulators
from gui_gym.tasks.benchmarks.devices.options import checked_pause

SIZE = (1080, 2400)
SUBSETS = ("android_world", "android", "information_retrieval")


def load(
    data: Path,
    *,
    devices: str | Sequence[str] | None = None,
    python: str | None = None,
    adb: str = "adb",
    subset: str = "android_world",
    pause: float = 2,
    joined_typing: bool = False,
) -> list[TaskSpec]:
    """It lists the tasks in their interpreter, and reaches no device."""
    inside(data, "android_world/task_metadata.json", "a checkout of google-research/android_world")
    check_choice("subset", subset := str(subset).lower(), SUBSETS)
    check_choice("joined_typing", joined_typing, (False, True))
    emulators = read_emulators(devices)
    if not (program := shutil.which(Path(str(adb)).expanduser())):
        raise SetupError(f"There is no program {adb}. Name the SDK's, as in --option adb=PATH.")
    settings = Emulators(
        python,
        Path(__file__).with_name("driver.py"),
        {"adb": Path(program).absolute(), "pause": checked_pause(pause)},
        paths=[data],
        variables={"PYTHONHASHSEED": "0", "GRPC_VERBOSITY": "ERROR"},  # some parameters are drawn from sets
        seconds=300,
        close_seconds=60,
        devices=emulators,
        joined_typing=joined_typing,
    )
    with settings.open() as bridge:
        rows = bridge.call("list_tasks", family=subset)
    return [
        TaskSpec(
            task_id("android", "android-world", row["name"]),
            "{goal}",
            params={"name": row["name"]},
            outside=settings.outside(),
            size=SIZE,
            max_steps=row["steps"],
            tags=[
                *filter(None, [row["difficulty"]]),
                *(f"app:{app}" for app in row["apps"]),
                *(f"skill:{tag}" for tag in row["tags"] or ["untagged"]),
            ],
            split="test",
            version=version_of(json.dumps(row, sort_keys=True)),
            provenance="AndroidWorld",
        )
        for row in rows
    ]


def score(results: Sequence[Result]) -> float | None:
    """The mean over tasks of each one's mean score. A task of several parts earns a share for each."""
    credits = defaultdict(list)
    for result in results:
        credits[result.task].append(result.credit)
    return fmean(map(fmean, credits.values())) if credits else None


def tables(results: Sequence[Result]) -> list[Table]:
    levels = {level.title(): level for level in DIFFICULTIES}
    return [
        breakdown("By tag and difficulty", results, values_of(results, "skill"), levels, score),
        breakdown("By app", results, values_of(results, "app"), measure=score),
    ]


BENCHMARK = Benchmark(
    "AndroidWorld",
    load,
    tasks="116 tasks on 20 Android apps, with parameters that the seed draws.",
    needs="A checkout of google-research/android_world, its Python (--python), and emulators that its "
    "set-up has prepared (--option devices=).",
    licence="Apache-2.0",
    comparability="Set-up, parameters, step budgets and verdicts are AndroidWorld's own, and seed 0 is its "
    "default run. A tap and the typing after it are two steps here, unless joined_typing is set.",
    has_run="Nothing has run on an emulator. With its own code and a stand-in device, 115 tasks got a "
    "verdict, and 97 passed when a script did them and failed when it spoiled them.",
    score=score,
    tables=tables,
    access=("devices", "adb"),
)
