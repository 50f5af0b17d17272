"""100,000 long generated tasks, all proved on state, and a random 500 of them played on the screen.

The same command goes on where it was stopped, and plays again what failed.
`--calibrate` then rewrites the table behind `--length`.
"""

import argparse
import contextlib
import gc
import itertools
import json
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import gymnasium as gym
from measure import conclude

from gui_gym import OracleError, actions
from gui_gym.apps import by_hand
from gui_gym.apps.devices import default_device
from gui_gym.apps.steps import ByHand
from gui_gym.apps.task_file.reading import read_record
from gui_gym.apps.task_file.record import Record
from gui_gym.apps.task_file.spec import spec_of
from gui_gym.apps.tasks import Script
from gui_gym.authoring.generation.briefs.composer import LENGTHS
from gui_gym.authoring.generation.briefs.lengths import situations, table_of
from gui_gym.authoring.generation.generator import Generator
from gui_gym.core.env import gui_env
from gui_gym.core.platforms import env_id_of
from gui_gym.tasks.briefs import MEASURED_STEPS

WORLDS = [(platform, difficulty) for difficulty in ("medium", "hard") for platform in ("android", "web")]
MOST_IN_A_FILE, EXAMPLES = 1000, 10  # of each cause for which drafts were rejected
BANDS = ((3, 9), (10, 24), (25, 59), (60, 119), (120, 250))

Row = dict[str, Any]


def make(folder: Path, size: int, number: int) -> Row:
    """One file, and beside it its figures, which also say that it is finished."""
    path = folder / f"{number}.jsonl"
    if (figures := path.with_suffix(".json")).exists():
        return dict(json.loads(figures.read_bytes()))
    path.unlink(missing_ok=True)
    platform, difficulty = WORLDS[number % len(WORLDS)]
    generator = Generator(
        default_device(platform), number, on_screen=False, difficulty=difficulty, lengths=LENGTHS
    )
    examples: dict[str, list[str]] = defaultdict(list)
    generator.on_rejection = lambda each: examples[each.cause].append(f"{each} {each.blamed}"[:600])
    start = time.process_time()
    records = generator.write(path, size)
    row = {
        "world": f"{platform} {difficulty}",
        "seconds": time.process_time() - start,
        "rejected": generator.rejections,
        "examples": {cause: own[:EXAMPLES] for cause, own in examples.items()},
        "kinds": Counter(record.kind for record in records),
        "tasks": [record.fingerprint()[:16] for record in records],
        "calls": sum(len(record.calls) for record in records),
    }
    (unfinished := path.with_suffix(".part")).write_text(json.dumps(row))
    unfinished.replace(figures)
    return row


def play(env: gym.Env[Any, Any], record: Record) -> Row:
    """With how many steps the oracle took for each of the record's."""
    task, marks, taken = spec_of(record), list[int](), 0
    script = task.oracle
    assert isinstance(script, Script)

    def mark() -> Iterator[Any]:
        marks.append(taken)
        yield from ()

    marker = by_hand(lambda screen: mark())
    marked = [
        each for step in script.steps for each in ([] if isinstance(step, ByHand) else [marker]) + [step]
    ]
    _, info = env.reset(
        seed=0, options={"task": replace(task, oracle=replace(script, steps=marked, gives_checkpoints=False))}
    )
    try:
        for action in [actions.done()] if info["env_error"] else gui_env(env).oracle():
            *_, info = env.step(action)
            taken += 1
            if "outcome" in info:
                break
        unmet = [name for name, holds in info["checkpoints"] if not holds]
        fault = f"{info['outcome']} {info['env_error']} {unmet} {info['side_effects']}" * (
            not info["success"]
        )
    except OracleError as error:
        fault = str(error)
    costs = [later - earlier for earlier, later in itertools.pairwise([*marks, taken - 1])]
    done = situations(record.steps, [each.model_dump() for each in record.planted or ()])
    return {
        **{"id": record.id, "world": f"{record.platform} {record.difficulty}", "kind": record.kind},
        **{"length": record.length, "steps": taken, "budget": task.max_steps, "fault": fault},
        "costs": [] if fault else [[*each, cost] for each, cost in zip(done, costs, strict=False)],
    }


def results_in(path: Path) -> dict[str, Row]:
    """The last of each task."""
    return {
        row["id"]: row for row in map(json.loads, path.read_bytes().splitlines() if path.exists() else ())
    }


def play_all(path: Path, jobs: list[tuple[str, str]]) -> None:
    """Each job is a line and a language."""
    with contextlib.ExitStack() as ending, path.open("a") as file:
        envs: dict[tuple[str, str], gym.Env[Any, Any]] = {}
        for line, locale in jobs:
            record = read_record(line)
            if (key := (record.platform, locale)) not in envs:
                env = gym.make(env_id_of(record.platform), task=spec_of(record), locale=locale)
                envs[key] = ending.enter_context(env)
            row = play(envs[key], record)
            file.write(json.dumps(row) + "\n")
            file.flush()
            if row["fault"]:
                print(f"  {record.id} ({row['world']}) in {locale}: {row['fault']}", flush=True)


def report_making(files: list[Row]) -> int:
    for world in (*(" ".join(each) for each in WORLDS), ""):
        own = [row for row in files if row["world"].startswith(world)]
        count, seconds = sum(len(row["tasks"]) for row in own), sum(row["seconds"] for row in own)
        calls = sum(row["calls"] for row in own) / count
        print(f"  {world or 'all'}: {count:,} tasks of {calls:.1f} calls, {count / seconds:.1f} a CPU second")
    for name in ("kinds", "rejected"):
        print(f"  {name}: {dict(sum((Counter(row[name]) for row in files), Counter()).most_common())}")
    distinct = len({task for row in files for task in row["tasks"]})
    print(f"  {distinct:,} distinct tasks", flush=True)
    return distinct


def report_playing(rows: list[Row]) -> int:
    passed = [row for row in rows if not row["fault"]]
    kinds = dict(Counter(row["kind"] for row in rows))
    print(f"  {len(rows) - len(passed)} of {len(rows)} failed on the screen. Played: {kinds}")
    for low, high in (*BANDS, (BANDS[0][0], BANDS[-1][1])):
        if own := [row for row in passed if low <= row["length"] <= high]:
            ratios = [row["steps"] / row["length"] for row in own]
            near = sum(abs(row["steps"] - row["length"]) <= max(2, 0.25 * row["length"]) for row in own)
            print(
                f"  length {low} to {high}: {len(own)} tasks took {statistics.median(ratios):.2f} times that "
                f"({min(ratios):.2f} to {max(ratios):.2f}), {near} within 25% or 2 steps, "
                f"and at most {max(row['steps'] / row['budget'] for row in own):.0%} of the budget"
            )
    return len(rows) - len(passed)


def calibrate(rows: list[Row]) -> None:
    measured: dict[str, dict[tuple[str, str], list[int]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        for name, after, cost in row["costs"]:
            measured[row["world"]][name, after].append(cost)
    tables = json.loads(MEASURED_STEPS.read_bytes())
    for world, own in measured.items():
        tables[world] = dict(sorted((tables.get(world, {}) | table_of(own)).items()))
    MEASURED_STEPS.write_text(json.dumps(tables, indent=1, sort_keys=True) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100_000)
    parser.add_argument("--played", type=int, default=500)
    parser.add_argument("--workers", type=int, default=2, help="Processes.")
    parser.add_argument("--out", type=Path, default=Path("runs/long-tasks"))
    parser.add_argument("--calibrate", action="store_true")
    options = parser.parse_args()
    gc.set_threshold(100_000)  # a world has many objects, and little of it is garbage
    count = max(-(-options.count // MOST_IN_A_FILE), len(WORLDS))
    size, folder = -(-options.count // count), options.out / str(options.count)
    played = folder / "played.jsonl"
    with ProcessPoolExecutor(options.workers) as pool:
        distinct = report_making(list(pool.map(partial(make, folder, size), range(count))))
        chosen = (divmod(index, size) for index in Random(0).sample(range(count * size), options.played))
        lines = [(folder / f"{file}.jsonl").read_bytes().split(b"\n")[line].decode() for file, line in chosen]
        jobs = {json.loads(line)["id"]: (line, ("en", "zh")[n % 2]) for n, line in enumerate(lines)}
        passed = {key for key, row in results_in(played).items() if not row["fault"]}
        left = sorted((job for key, job in jobs.items() if key not in passed), key=lambda job: len(job[0]))
        list(
            pool.map(partial(play_all, played), [left[n :: options.workers] for n in range(options.workers)])
        )
    rows = [row for key, row in results_in(played).items() if key in jobs]
    failures = report_playing(rows)
    if options.calibrate:
        calibrate(rows)
    conclude(
        "100,000 distinct tasks proved on state, and none of 500 failing on the screen",
        distinct >= 100_000 and len(rows) >= 500 and not failures,
    )


if __name__ == "__main__":
    main()
