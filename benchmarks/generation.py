"""10,000 generated tasks, all proved on state, and a random 500 of them played on the screen."""

import time
from collections import Counter
from pathlib import Path
from random import Random

from measure import conclude

from gui_gym import load_tasks
from gui_gym.apps.devices import default_device
from gui_gym.authoring.generation.generator import Generator
from gui_gym.rollouts import Rollouts

COUNTS, PLAYED, FOLDER = {"android": 8000, "web": 2000}, 500, Path("runs/generation")


def main() -> None:
    records, tasks, made = [], [], {}
    for platform, count in COUNTS.items():
        (path := FOLDER / f"{platform}.jsonl").unlink(missing_ok=True)
        generator, start = Generator(default_device(platform), on_screen=False), time.process_time()
        records += generator.write(path, count)
        made[platform] = time.process_time() - start
        print(
            f"  {platform}: {count / made[platform]:.1f} a second. Rejected: {dict(generator.rejections)}",
            flush=True,
        )
        tasks += load_tasks(path)
    combinations = {
        frozenset(record.on.skills[step["do"]].function for step in record.steps) for record in records
    }
    distinct, instructions = {r.fingerprint() for r in records}, {r.instruction["en"] for r in records}
    print(f"  {len(distinct):,} distinct tasks, with {len(instructions):,} distinct instructions")
    print(f"  {dict(Counter(record.kind for record in records))}")
    print(f"  {len(combinations):,} sets of {len(set().union(*combinations))} functions", flush=True)
    chosen, failures, start = Random(0).sample(tasks, PLAYED), 0, time.perf_counter()
    for locale, own in (("en", chosen[::2]), ("zh", chosen[1::2])):
        with Rollouts(1, locale=locale) as rollouts:
            for task in sorted(own, key=lambda task: task.platform):
                (rollout,) = rollouts.play("oracle", [(task, 0)], keep_moves=False)
                if not rollout.success:
                    failures += 1
                    print(f"  {task.id} in {locale}: {rollout.outcome} {rollout.env_error}", flush=True)
    seconds = (time.perf_counter() - start) / PLAYED
    ratio = seconds / (sum(made.values()) / len(records))
    print(f"  {failures} of {PLAYED} failed on screen, at {seconds:.2f} s each, {ratio:.0f} times its making")
    conclude(
        "10,000 distinct tasks over 1,000 combinations, and no failure on the screen",
        len(distinct) >= 10_000 and len(combinations) >= 1000 and not failures,
    )


if __name__ == "__main__":
    main()
