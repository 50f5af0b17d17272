"""One `tiny` for the web and the phone: `mopd` from a teacher for each, beside mixed `sft` and `ties`."""

from collections import defaultdict
from pathlib import Path
from statistics import fmean

from learning import SEEDS, cost, interval, success, trained
from measure import conclude

from gui_gym.rollouts import Rollouts

WEB = [f"web/miniwob/{name}" for name in ("click-button", "click-dialog-2", "drag-box")]
PHONE = [f"android/settings/{name}" for name in ("flashlight", "theme", "battery-percentage")]
ENVS, TEST_SEEDS = {"size": (160, 210), "max_steps": 5}, 25


def policies(seed: int) -> dict[str, Path]:
    def run(name: str, recipe: str, policy: object, task: list[str], **options: object) -> Path:
        options |= {"policy": str(policy), "task": task, "seed": seed, "workers": 2, **ENVS}
        return trained(f"platforms/{name}-{seed}", recipe, **options)

    base = run("base", "sft", "tiny", WEB, updates=0)
    web = run("web", "sft", base, WEB, updates=60, fresh=4)
    phone = run("phone", "sft", base, PHONE, updates=60, fresh=2)
    # A student must sometimes be right by itself, so it begins as an early stop of `sft`.
    weak = run("weak", "sft", base, WEB + PHONE, updates=30, fresh=2)
    distilling = {"teacher": [f"web={web}", f"android={phone}"], "fresh": 2}
    aware = {"action_aware": True, "updates": 200, **distilling}
    later = run("later", "sft", web, PHONE, updates=60, fresh=2)
    return {
        "web teacher": web,
        "phone teacher": phone,
        "weak": weak,
        "mopd": run("mopd", "mopd", weak, WEB + PHONE, updates=640, **distilling),
        "mopd, action-aware": run("aware", "mopd", weak, WEB + PHONE, **aware),
        "mixed sft": run("mixed", "sft", base, WEB + PHONE, updates=120, fresh=3),
        "ties": trained(f"platforms/ties-{seed}", "ties", policy=str(base), expert=[str(web), str(phone)]),
        "the phone added later, by sft": later,
        "and then mopd": run("later-mopd", "mopd", later, WEB + PHONE, **aware),
    }


def main() -> None:
    runs, means = defaultdict(list), {}
    for seed in SEEDS:
        for name, checkpoint in policies(seed).items():
            runs[name].append(checkpoint)
    with Rollouts(4, **ENVS) as rollouts:
        for name, own in runs.items():
            web, phone = (
                [success(rollouts, run, tasks, TEST_SEEDS) for run in own] for tasks in (WEB, PHONE)
            )
            spent = "nothing" if name == "ties" else cost(own)
            print(f"  {name}: web {interval(web)}, phone {interval(phone)}. A run: {spent}", flush=True)
            means[name] = fmean(web), fmean(phone)
    students = [means["mopd"], means["mopd, action-aware"]]
    kept = [min(web / means["web teacher"][0], phone / means["phone teacher"][1]) for web, phone in students]
    conclude(
        f"a student keeps 90% of each teacher's success (the best keeps {max(kept):.0%})", max(kept) >= 0.9
    )


if __name__ == "__main__":
    main()
