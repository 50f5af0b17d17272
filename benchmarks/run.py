"""Run the benchmarks, alone on the machine: `python benchmarks/run.py [NAME ...]`."""

import os
import platform
import subprocess
import sys
from pathlib import Path

NAMES = (
    *("phone_speed", "phone_start", "phone_memory"),
    *("speed", "sites", "idle", "staleness", "memory", "growth", "faults", "toolbar", "real_apps"),
    *("desktop_speed", "desktop_reset", "desktop_staleness"),
    *("desktop_memory", "desktop_faults", "desktop_steps", "desktop_display"),
    *("captcha_speed", "captcha_chance", "grounding_speed", "agent_cost"),
    *("slow_policy", "serve_cost", "ray_rate", "long_run", "webarena_infinity", "bridge_cost"),
    *("learn_button", "learn_phone", "learn_platforms", "learn_smolvlm"),
    *("judge_accuracy", "spoiled_states", "language", "generation", "long_tasks"),
    *("planner", "several_devices", "hard_cost"),
)


def main() -> None:
    names = sys.argv[1:] or NAMES
    if unknown := set(names) - set(NAMES):
        sys.exit(f"There is no benchmark {unknown.pop()!r}. They are: {', '.join(NAMES)}.")
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    missed = []
    for name in names:
        print(f"\n{name}", flush=True)
        # Each in a process of its own, so that none inherits another's memory.
        if subprocess.run([sys.executable, Path(__file__).with_name(f"{name}.py")]).returncode:
            missed.append(name)
    if missed:
        sys.exit(f"\nMissed a target: {', '.join(missed)}")


if __name__ == "__main__":
    main()
