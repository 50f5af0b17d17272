"""One turn of the flywheel: evaluate, diagnose, generate, train, evaluate. It needs the `train` extra.

Run: python examples/flywheel.py [SEED ...]

The `tiny` policy learns the phone's switches from a few tasks. It then gets more, once aimed at its failures
and once not, with the same budget. The runs stay in runs/flywheel, and the same command resumes.
"""

import json
import subprocess
import sys
from pathlib import Path

SWITCHES = (
    *("wifi", "bluetooth", "flashlight", "do-not-disturb", "mobile-data", "auto-rotate"),
    *("battery-saver", "location", "dark-theme", "hotspot", "nfc"),
)
FOLDER, ENV = Path("runs/flywheel"), ("--max-steps", 5, "--workers", 2)
FIRST_TASKS, MORE_TASKS, TEST_TASKS, UPDATES = 30, 40, 100, 40


def gui_gym(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "gui_gym", *map(str, arguments)], check=True)


def generate(out: Path, count: int, seed: int, *options: object) -> Path:
    skills = [part for name in SWITCHES for part in ("--skill", f"settings.{name}")]
    choice = ("--kind", "single", "--state-only", "--count", count, "--seed", seed, *skills)
    gui_gym("tasks", "generate", *choice, *options, "--out", out)
    return out


def train(out: Path, policy: object, seed: int, *files: Path) -> Path:
    tasks = [part for file in files for part in ("--task", file)]
    budget = ("--updates", UPDATES, "--fresh", 3, "--seed", seed)
    if not (out / "policy.json").exists():
        gui_gym("train", "sft", "--policy", policy, *tasks, *ENV, *budget, "--out", out)
    return out


def evaluate(policy: Path, tasks: Path) -> Path:
    out = policy.with_name(f"{policy.name}-on-{tasks.stem}")
    gui_gym("eval", "--agent", policy, "--task", tasks, "--seeds", 1, *ENV, "--out", out)
    return out


def turn(seed: int, practice: Path, test: Path) -> dict[str, float]:
    folder = FOLDER / str(seed)
    first = generate(folder / "first.jsonl", FIRST_TASKS, 10 + 2 * seed)
    policies = {"start": (start := train(folder / "start", "tiny", seed, first))}
    gui_gym("diagnose", failures := evaluate(start, practice))
    for name, options in {"untargeted": (), "aimed": ("--aim", failures)}.items():
        more = generate(folder / f"{name}.jsonl", MORE_TASKS, 11 + 2 * seed, *options)
        policies[name] = train(folder / name, start, seed, first, more)
    summaries = {name: evaluate(policy, test) / "summary.json" for name, policy in policies.items()}
    return {name: json.loads(path.read_bytes())["success_rate"] for name, path in summaries.items()}


def main(seeds: list[int]) -> None:
    practice, test = (
        generate(FOLDER / "practice.jsonl", 66, 0),
        generate(FOLDER / "test.jsonl", TEST_TASKS, 1),
    )
    for seed, rates in {seed: turn(seed, practice, test) for seed in seeds}.items():
        print(f"Seed {seed}:", ", ".join(f"{name} {rate:.0%}" for name, rate in rates.items()))


if __name__ == "__main__":
    main(list(map(int, sys.argv[1:])) or [0])
