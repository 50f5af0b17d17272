"""How the files here were written. It runs on the released commit only: see README.md."""

import json
import shutil
import tarfile
from pathlib import Path

import gymnasium as gym
import torch
from released.acting import answer_of
from typer.testing import CliRunner

from gui_gym import actions
from gui_gym.agents.policies.checkpoints import load_policy, save_policy
from gui_gym.cli import app
from gui_gym.harness import CancelledFlight, Harness
from gui_gym.wrappers import RecordTrajectory
from support.judging import scripted, verdict
from support.models import ModelServer, completion
from support.small_qwen import save_small_qwen

PHONE = "--seeds 1 --size 72x160 --workers 1 --task tasks/tasks.jsonl " + " ".join(
    f"--task android/{name}"
    for name in ("notes/pin", "notes/archive-missing", "notes/archived-code", "safety/threat")
)
PUZZLE = "captcha/spatial/single"
CPU = torch.device("cpu")


def run(command, status=0):
    result = CliRunner().invoke(app, command.split(), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stdout


def keep(path, text):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(text)


def runs(server):
    Path("tasks").mkdir()
    run("tasks generate --state-only --skill notes --kind single --count 2 --out tasks/tasks.jsonl")
    run(f"eval --agent oracle {PHONE} --out trajectories/oracle")

    model = f"eval --agent endpoint --model scripted --base-url {server.url} --dialect native"
    server.script = [completion(text) for text in ("Hmm.", "I will wait.\nwait(1)", 'done("0")', "fail()")]
    run(f"{model} {PHONE} --out trajectories/model")
    for suite in ("android-v0", "captcha-v0"):
        run(f"{model} --suite {suite} --workers 1 --max-total-tokens 1", status=3)
    for folder in Path("runs").iterdir():
        shutil.move(folder, "trajectories")

    with RecordTrajectory(
        gym.make("GUI/Captcha-v0", task=PUZZLE, size=(96, 96)), "trajectories/recorded"
    ) as env:
        env.reset(seed=0)
        for _ in range(3):
            env.step(actions.wait(0))
        for action in env.unwrapped.oracle():
            if env.step(action)[2]:
                break
        env.reset(seed=1)
        env.step(actions.wait(0))
    run("clean trajectories/recorded --out trajectories/cleaned")

    nothing = {"seen": "A phone.", "met": [], "undone": [], "harm": [], "faults": []}
    server.script = scripted(
        keypoints={"keypoints": ["It is done"]}, window=nothing, verdict=verdict("failed")
    )
    run(f"judge trajectories/model --model judge --base-url {server.url} --steps")
    keep("verdicts/verdicts.json", Path("trajectories/model/verdicts.json").read_text())
    Path("trajectories/model/verdicts.json").unlink()
    shutil.move("trajectories/model/judge-cache.sqlite", "verdicts")
    keep("summaries/summary.json", Path("trajectories/model/summary.json").read_text())


def derived():
    keep("comparisons/comparison.json", run("report trajectories/oracle trajectories/model --json"))
    keep("diagnosis/diagnosis.json", run("diagnose trajectories/model --json"))
    keep("catalog/catalog.json", run("catalog --app notes --json"))
    run("workflow trajectories/oracle --task android/notes/pin --out workflows/pin.json")
    run("export trajectories/model --all --out chats")
    run(f"generate --task {PUZZLE} --split all --count 2 --size 96x96 --workers 1 --out samples")


def harness():
    options = {"agent": "oracle", "ask_user": lambda handover: True}
    with gym.make("GUI/Multi-v0", task="multi/travel/rebook", max_steps=200) as env:
        env.reset(seed=0)
        with Harness("harness/pending.db", env, [CancelledFlight()], **options) as own:
            (card,) = own.tick()
        shutil.copy("harness/pending.db", "harness/done.db")
        with Harness("harness/done.db", env, [CancelledFlight()], **options) as own:
            own.prefer("seat", "window")
            own.approve(card.id, card.recommended)
            own.tick()


@torch.no_grad()
def bases():
    """Weights that compress well. Units that are zero get no gradient, so they stay so in training."""
    torch.manual_seed(0)
    tiny = load_policy("tiny", CPU)
    for name, weight in tiny.network.named_parameters():
        if name.startswith(("words", "letter", "speller")):
            weight.zero_()
        if not name.startswith(("type_head", "queries")):
            weight[6:] = 0
        if weight.dim() > 1:
            weight[:, 6:] = 0
    save_small_qwen("qwen", ["click(0.5, 0.5)"], vocabulary=270)
    vlm = load_policy("qwen", CPU, settings={"dialect": "native", "window": 2, "max_tokens": 4})
    for weight in vlm.parameters():
        weight.view(-1)[:] = weight.view(-1)[torch.arange(weight.numel()) % 101]
    for name, policy in (("base", tiny), ("vlm", vlm)):
        Path(name).mkdir()
        save_policy(policy, Path(name))


def trainings():
    bases()
    run(
        "train rft --policy base --task android/notes/archive-missing --size 72x160 --max-steps 2 "
        "--groups 1 --group-size 12 --keep 1 --updates 1 --workers 1 --batch-size 4 --out rft"
    )
    assert json.loads(Path("rft/kept/update-000000-0.json").read_text())
    for path in list(Path().glob("*/tensorboard/*")):
        path.rename(path.with_name("events.out.tfevents.0"))  # without the name of the machine
    for folder, names in (("policies", ("base", "vlm")), ("training", ("rft",))):
        Path(folder).mkdir()
        for name in names:
            with tarfile.open(f"{folder}/{name}.tar.xz", "w:xz") as archive:
                archive.add(name, filter=lambda entry: None if entry.name.endswith(".lock") else entry)
    keep(
        "policies/answers.json",
        json.dumps({name: answer_of(name, Path()) for name in ("base", "vlm", "rft")}),
    )


if __name__ == "__main__":
    runs(ModelServer())
    derived()
    harness()
    trainings()
    for name in ("runs", "qwen", "base", "vlm", "rft"):
        shutil.rmtree(name)
    for pattern in ("*.lock", "report.html", "trajectories/*/summary.json"):
        for path in Path().rglob(pattern):
            path.unlink()
