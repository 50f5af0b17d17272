"""`rft`, `grpo` and `grsd` on phone tasks of 3 or 4 steps, from one weak checkpoint and at equal episodes."""

import json
from collections import Counter

from learning import SEEDS, report, success, trained, weak_checkpoint
from measure import conclude
from safetensors import safe_open

from gui_gym.rollouts import Rollouts

TASKS = [f"android/settings/{name}" for name in ("flashlight", "theme", "battery-percentage")]
MAX_STEPS, TEST_SEEDS = 5, 40
BUDGET = {"episodes": 640, "groups": 4, "group_size": 4}
METHODS = {"rft": {}, "grpo": {}, "grsd": {}, "grsd-ssim": {"matcher": "ssim"}}


def matcher_counts(run: object) -> Counter:
    with safe_open(run / "resume.safetensors", "pt") as file:
        return Counter(json.loads(file.metadata()["progress"])["state"]["matchers"])


def main() -> None:
    common, rates = {"task": TASKS, "max_steps": MAX_STEPS, "workers": 4}, {}
    with Rollouts(4, max_steps=MAX_STEPS) as rollouts:
        weak = weak_checkpoint(rollouts, "phone/weak", (10, 13, 16, 20), 0.35, 20, fresh=1, **common)
        print(f"  weak: {(before := success(rollouts, weak, TASKS, TEST_SEEDS)):.1%}", flush=True)
        for name, own in METHODS.items():
            recipe, options = name.partition("-")[0], {"policy": str(weak), **common, **BUDGET, **own}
            runs = [trained(f"phone/{name}-{seed}", recipe, seed=seed, **options) for seed in SEEDS]
            rates[name] = report(name, [success(rollouts, run, TASKS, TEST_SEEDS) for run in runs], runs)
    counts = sum(map(matcher_counts, runs), Counter())
    print(f"  of {counts['pairs']:,} pairs of screens, {counts['same']:,} had the same state")
    for name in ("ssim", "pixels"):
        right, matched = counts[f"{name}_right"], counts[f"{name}_matched"]
        print(f"  {name}: precision {right / matched:.1%}, recall {right / counts['same']:.1%}")
    conclude("the best gains 20 points", max(rates.values()) - before >= 0.2)


if __name__ == "__main__":
    main()
