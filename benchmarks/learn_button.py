"""`tiny` on grounding/basic/button: `sft` for under a minute, and `grpo` from a weak checkpoint."""

from learning import SEEDS, report, success, trained, weak_checkpoint
from measure import conclude

from gui_gym.rollouts import Rollouts

TASKS, SIZE, TEST_SEEDS = ["grounding/basic/button"], (128, 128), 500


def main() -> None:
    common = {"task": TASKS, "size": SIZE}
    with Rollouts(16, size=SIZE) as rollouts:

        def compared(recipe: str, **options: object) -> float:
            runs = [
                trained(f"button/{recipe}-{seed}", recipe, seed=seed, **common, **options) for seed in SEEDS
            ]
            return report(recipe, [success(rollouts, run, TASKS, TEST_SEEDS) for run in runs], runs)

        supervised = compared("sft", policy="tiny", minutes=0.5)
        weak = weak_checkpoint(rollouts, "button/weak", range(8, 40, 2), 0.5, 200, **common)
        print(f"  weak: {(before := success(rollouts, weak, TASKS, TEST_SEEDS)):.1%}")
        reinforced = compared("grpo", policy=str(weak), episodes=10_240, groups=32, group_size=4, workers=32)
    conclude("sft passes 90%, and grpo gains 20 points", supervised >= 0.9 and reinforced - before >= 0.2)


if __name__ == "__main__":
    main()
