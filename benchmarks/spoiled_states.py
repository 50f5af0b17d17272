"""100,000 spoiled episodes of phone, web and generated tasks, judged on state: no verdict may be wrong.

`python benchmarks/spoiled_states.py 'android/notes/*' --count 3000` tries some tasks only.
"""

import argparse
import itertools
import multiprocessing
import os
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from random import Random

import gymnasium as gym
from measure import conclude
from spoilers import SPOILERS, Call, Solved, sharing

from gui_gym import Evidence, Locale, get_task, load_tasks
from gui_gym.apps.devices import DEFAULT_DEVICES, default_device
from gui_gym.apps.rehearsal import rehearse
from gui_gym.apps.task_file.record import Record
from gui_gym.apps.task_file.spec import spec_of
from gui_gym.authoring.generation.generator import Generator
from gui_gym.authoring.proofs.plays import Player
from gui_gym.core.changes import diff
from gui_gym.core.errors import BackendError, OracleError, describe
from gui_gym.core.languages import own_languages
from gui_gym.core.platforms import env_id_of

COUNT, BUNDLED_AT_ONCE, GENERATED_AT_ONCE = 100_000, 20, 10
GENERATED_PLATFORMS = ("android", "android", "android", "web")


@dataclass
class Tally:
    """`counts` are by the kind, and then "spoiled", "harmless" or the name of a wrong verdict."""

    counts: Counter[tuple[str, str]] = field(default_factory=Counter)
    wrong: list[str] = field(default_factory=list)
    episodes: int = 0

    def total(self, column: str) -> int:
        return sum(count for (_, own), count in self.counts.items() if own == column)

    def add(self, other: "Tally") -> None:
        self.counts += other.counts
        self.wrong += other.wrong
        self.episodes += other.episodes

    def judge(self, solved: Solved, name: str) -> None:
        if not solved.passes(solved.evidence):
            self.wrong.append(f"{name}: its own solution fails")
            return
        self.episodes += 1
        right, seen = solved.evidence.state, set[str]()
        for kind, (spoil, most) in SPOILERS.items():
            variants = spoil(solved, Random(f"{name}:{kind}"))
            for what, evidence, should_pass in itertools.islice(variants, most):
                # Two ways to one state are one episode. A change that is undone has only its way.
                key = repr([(change.path, change.after) for change in diff(right, evidence.state)] or what)
                if key in seen:
                    continue
                seen.add(key)
                self.counts[kind, "harmless" if should_pass else "spoiled"] += 1
                try:
                    if solved.passes(evidence) == should_pass:
                        continue
                    fault = "false fail" if should_pass else "false pass"
                except BackendError as error:
                    fault, what = "no verdict", f"{what}: {error}"
                self.counts[kind, fault] += 1
                self.wrong.append(f"{name}: {fault}, {kind}: {what}")


def played(player: Player) -> Solved:
    steps = player.play(player.gui.oracle, finish=False).evidence
    calls = [
        Call(event.name, event.data, before.state.now)
        for before, after in itertools.pairwise(steps)
        for event in after.events[len(before.events) :]
        if event.kind == "call"
    ]
    last = replace(steps[-1], state=sharing(steps[-1].start, vars(steps[-1].state)))
    return Solved(player.task, player.seed, last, calls, player.gui.episode.verdict)


def rehearsed(record: Record, locale: str) -> Solved:
    known, task = record.on, spec_of(record)
    plan, worlds = rehearse(known, known.world(record.world, Locale(locale)), record.steps_in(locale))
    calls = [
        Call(call.step.function, call.arguments, world.now)
        for call, world in zip(plan.calls, worlds, strict=False)
    ]
    evidence = Evidence(worlds[-1], worlds[0], {"plan": plan}, harmless=known.harmless)
    return Solved(task, record.world, evidence, calls)


def of_bundled(ids: list[str], locale: str, seed: int) -> Tally:
    tally, tasks = Tally(), [get_task(each) for each in ids]
    with gym.make(env_id_of(tasks[0].platform), task=tasks, locale=locale) as env:
        for task in tasks:
            name = f"{task.id} {locale} seed {seed}"
            try:
                solved = played(Player(env, task, seed))
            except (BackendError, OracleError) as error:
                tally.wrong.append(f"{name}: its oracle stops with {describe(error)}")
            else:
                tally.judge(solved, name)
    return tally


def of_generated(seed: int) -> Tally:
    tally, platform = Tally(), GENERATED_PLATFORMS[seed % len(GENERATED_PLATFORMS)]
    for record in itertools.islice(
        Generator(default_device(platform), seed, on_screen=False).records(), GENERATED_AT_ONCE
    ):
        for locale in own_languages():
            steps = "+".join(step["do"] for step in record.steps)
            tally.judge(rehearsed(record, locale), f"{record.id} {locale} ({steps})")
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "tasks", nargs="*", default=[*(f"{name}/*" for name in DEFAULT_DEVICES), "*/safety/*"]
    )
    parser.add_argument("--count", type=int, default=COUNT, help="generated tasks make up the rest")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=min(os.cpu_count() or 1, 8))
    options, began = parser.parse_args(), time.perf_counter()
    tasks = [task for task in load_tasks(options.tasks) if task.device and task.oracle]
    groups = [[task.id for task in tasks if task.platform == platform] for platform in DEFAULT_DEVICES]
    bundled, generated = Tally(), Tally()
    with ProcessPoolExecutor(options.workers, multiprocessing.get_context("spawn")) as pool:
        jobs = [
            pool.submit(of_bundled, ids[first : first + BUNDLED_AT_ONCE], locale, options.seed)
            for ids in groups
            for first in range(0, len(ids), BUNDLED_AT_ONCE)
            for locale in own_languages()
        ]
        for job in jobs:
            bundled.add(job.result())
        seeds = itertools.count(options.seed * 10_000)
        # At least a fifth are of generated tasks. Rounds have one size, so that workers change no result.
        while generated.total("spoiled") < max(options.count - bundled.total("spoiled"), options.count // 5):
            for tally in pool.map(of_generated, itertools.islice(seeds, len(GENERATED_PLATFORMS))):
                generated.add(tally)
    whole = Tally()
    for name, tally in (("bundled", bundled), ("generated", generated)):
        print(f"  {name}: {tally.total('spoiled'):,} spoiled, from {tally.episodes:,} right episodes")
        whole.add(tally)
    columns = ("spoiled", "harmless", "false pass", "false fail", "no verdict")
    print(f"  {'':30}{''.join(f'{column:>12}' for column in columns)}")
    for kind in SPOILERS:
        print(f"  {kind:30}{''.join(f'{whole.counts[kind, column]:12,}' for column in columns)}")
    print(f"  {'all':30}{''.join(f'{whole.total(column):12,}' for column in columns)}")
    print("".join(f"  {line}\n" for line in whole.wrong) + f"  {time.perf_counter() - began:.0f} s")
    target = f"{options.count:,} distinct spoiled episodes, and no wrong verdict"
    conclude(target, whole.total("spoiled") >= options.count and not whole.wrong)


if __name__ == "__main__":
    main()
