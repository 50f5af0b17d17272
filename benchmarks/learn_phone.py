"""`rft`, `grpo` and `grsd` on phone tasks of 3 or 4 steps, from one weak checkpoint and at equal episodes."""

import json
from collections import Counter

from learning import SEEDS, report, success, trained, weak_checkpoint
from measure import conclude
from safetensors import safe_open

from gui_gym.rollouts import Rollouts

TASKS = [f"android/settings/{name}" for name in ("flashlight", "theme", "battery-percentage")]
MAX_STEPS, TEST_SEEDS = 5, 20
BUDGET = {"episodes": 192, "groups": 4, "group_size": 4, "batches": 4}


def matcher_counts(run: object) -> Counter:
    with safe_open(run / "resume.safetensors", "pt") as file:
        return Counter(json.loads(file.metadata()["progress"])["state"]["matchers"])


def main() -> None:
    common, rates = {"task": TASKS, "max_steps": MAX_STEPS}, {}
    with Rollouts(8, max_steps=MAX_STEPS) as rollouts:
        weak = weak_checkpoint(rollouts, "phone/weak", (4, 6, 8, 11, 15, 20), 0.25, 8, fresh=3, **common)
        print(f"  weak: {(before := success(rollouts, weak, TASKS, TEST_SEEDS)):.1%}", flush=True)
        for recipe in ("rft", "grpo", "grsd"):
            options = {"policy": str(weak), **common, **BUDGET}
            runs = [trained(f"phone/{recipe}-{seed}", recipe, seed=seed, **options) for seed in SEEDS]
            rates[recipe] = report(recipe, [success(rollouts, run, TASKS, TEST_SEEDS) for run in runs], runs)
    counts = sum(map(matcher_counts, runs), Counter())
    print(f"  of {counts['pairs']:,} pairs of screens, {counts['same']:,} had the same state")
    for name in ("ssim", "pixels"):
        right, matched = counts[f"{name}_right"], counts[f"{name}_matched"]
        print(f"  {name}: precision {right / matched:.1%}, recall {right / counts['same']:.1%}")
    conclude("the best gains 20 points", max(rates.values()) - before >= 0.2)


if __name__ == "__main__":
    main()
