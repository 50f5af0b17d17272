"""Every recipe, on both policies, through the real envs."""

import itertools
import json
import os
import signal
import socket
import subprocess
import sys
from importlib import import_module

import pytest
import torch
from PIL import Image
from safetensors.torch import load_file
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from gui_gym import GuiGymError
from gui_gym.envs.grounding.backend import GroundingBackend
from support.processes import CLI, cli, run, wait_until
from support.small_qwen import save_small_qwen

BUTTON = {"task": ["grounding/basic/button"], "size": (128, 128)}
FLAGS = ["--task", "grounding/basic/button", "--size", "128x128"]


def train(recipe, out, **options):
    module = import_module(f"gui_gym.agents.recipes.{recipe}")
    module.train(module.Config(out=out, **{k: str(v) if k == "policy" else v for k, v in options.items()}))
    return metrics(out) if recipe != "ties" else None


def metrics(folder):
    return list(map(json.loads, (folder / "metrics.jsonl").read_text().splitlines()))


def weights(folder):
    return load_file(folder / "model.safetensors")


def are_equal(one, other):
    return all(torch.allclose(value, other[name], atol=1e-5) for name, value in one.items())


@pytest.fixture(scope="module", autouse=True)
def _one_thread():
    """The other core runs other tests, and threads that wait for it spin."""
    torch.set_num_threads(1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OMP_NUM_THREADS", "1")
        yield


@pytest.fixture(scope="module")
def weak(tmp_path_factory):
    """Checkpoints of both policies that hit some of the buttons."""
    folder = tmp_path_factory.mktemp("weak")
    clicks = [f"click(0.{n}, 0.{n})" for n in range(10)]
    save_small_qwen(folder / "random", [*clicks, "Task: Click “Save”. system user assistant"], vocabulary=300)
    model = {
        "policy": folder / "random",
        "lora_rank": 0,
        "dialect": "native",
        "template": "Act.",
        "max_tokens": 20,
    }
    train("sft", folder / "qwen", updates=30, learning_rate=5e-3, fresh=2, **model, **BUTTON)
    train("sft", folder / "tiny", policy="tiny", updates=6, **BUTTON)
    return folder


@pytest.mark.parametrize("policy", ["tiny", "qwen"])
@pytest.mark.parametrize("recipe", ["sft", "rft", "grsd", "action_rl", "grpo", "mopd", "mopd-aware"])
def test_each_recipe_trains_each_policy(recipe, policy, weak, tmp_path):
    options = (
        {"teacher": [f"grounding={weak / policy}"], "action_aware": "-" in recipe} if "mopd" in recipe else {}
    )
    options |= {"groups": 6} if recipe in ("rft", "grsd", "grpo") else {}
    logged = train(recipe.split("-")[0], tmp_path, policy=weak / policy, updates=2, **options, **BUTTON)
    assert (
        len(logged) == 2
        and logged[-1]["samples"] > 0
        and max(row.get("gradient_norm", 0) for row in logged) > 0
    )
    before, after = weights(weak / policy), weights(tmp_path)
    assert before.keys() == after.keys() and not are_equal(before, after)
    assert all(value.equal(after[name]) for name, value in before.items() if "visual" in name)


@pytest.mark.parametrize("policy", ["tiny", "qwen"])
def test_ties_of_two_equal_experts_is_that_expert(policy, weak, tmp_path):
    train("sft", tmp_path / "expert", policy=weak / policy, updates=1, **BUTTON)
    train("ties", tmp_path / "merged", policy=weak / policy, expert=[str(tmp_path / "expert")] * 2, density=1)
    assert are_equal(weights(tmp_path / "merged"), weights(tmp_path / "expert"))
    assert not are_equal(weights(tmp_path / "merged"), weights(weak / policy))


def test_the_commands_teach_tiny_and_score_it_with_logs_and_a_curve(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = cli("train", "sft", "--policy", "tiny", *FLAGS, "--updates", 30, "--out", "tuned")
    assert result.returncode == 0 and "update 30" in result.stderr, result.stderr
    assert cli("eval", "--agent", "tuned", *FLAGS, "--seeds", 100, "--out", "scored").returncode == 0
    assert json.loads((tmp_path / "scored/summary.json").read_text())["success_rate"] > 0.8
    assert len(EventAccumulator("tuned/tensorboard").Reload().Scalars("loss")) == 30
    assert len(Image.open("tuned/curve.png").getcolors(10**6)) > 50
    train("sft", tmp_path / "tuned", policy="tiny", updates=31, **BUTTON)
    assert (
        "checkpoint_id was"
        in cli("eval", "--agent", "tuned", *FLAGS, "--seeds", 100, "--out", "scored").stderr
    )


def test_grpo_makes_the_rewarded_click_likelier(weak, tmp_path, monkeypatch):
    """On one screen, where it takes a few updates. `benchmarks/` has the held-out seeds."""
    monkeypatch.setattr("gui_gym.agents.training.trainer.seeds_from", lambda rng: itertools.repeat(0))
    logged = train("grpo", tmp_path, policy=weak / "tiny", updates=10, groups=1, group_size=48, **BUTTON)
    assert logged[0]["success"] < 0.6 and logged[-1]["success"] > 0.85, [row["success"] for row in logged]


def test_a_killed_run_resumes_to_the_same_weights(tmp_path):
    command = [
        "train",
        "sft",
        *FLAGS,
        "--policy",
        "tiny",
        "--updates",
        "12",
        "--save-seconds",
        "0",
        "--out",
        tmp_path / "cut",
    ]
    log = tmp_path / "cut/metrics.jsonl"
    with subprocess.Popen([*CLI, *command], stderr=subprocess.DEVNULL) as first:
        wait_until(lambda: log.exists() and log.read_text().count("\n") >= 3, 120)
        first.send_signal(signal.SIGSTOP)
        try:
            with pytest.raises(GuiGymError, match="Another training is running"):
                train("sft", tmp_path / "cut", policy="tiny", updates=12, **BUTTON)
        finally:
            first.kill()
    assert "has not ended" in cli("eval", "--agent", tmp_path / "cut").stderr
    resumed, whole = (
        train("sft", tmp_path / name, policy="tiny", updates=12, **BUTTON) for name in ("cut", "whole")
    )
    assert [row["loss"] for row in resumed] == pytest.approx([row["loss"] for row in whole], rel=1e-3)
    assert are_equal(weights(tmp_path / "cut"), weights(tmp_path / "whole"))


@pytest.mark.parametrize("recipe", ["grpo", "rft"])
def test_a_resumed_run_has_its_curriculum_and_its_kept_episodes(recipe, weak, tmp_path):
    options = {"policy": weak / "tiny", "workers": 1, "size": (128, 128), "groups": 3, "max_steps": 1}
    options["task"] = ["grounding/basic/button", "captcha/slider/ruler"]
    train(recipe, tmp_path / "cut", updates=2, **options)
    resumed, whole = (train(recipe, tmp_path / name, updates=4, **options) for name in ("cut", "whole"))
    shown = "active_tasks" if recipe == "grpo" else "kept"
    assert [row[shown] for row in resumed] == [row[shown] for row in whole] and whole[-1][shown] >= 1
    assert are_equal(weights(tmp_path / "cut"), weights(tmp_path / "whole"))
    with pytest.raises(GuiGymError, match="whose seed is 0, not 1"):
        train(recipe, tmp_path / "cut", updates=4, seed=1, **options)


def test_env_errors_are_left_out_of_groups_and_stop_a_run_that_has_nothing_else(weak, tmp_path, monkeypatch):
    monkeypatch.setattr(GroundingBackend, "act", lambda *_: 1 / 0)
    with pytest.raises(GuiGymError, match=r"was an env error\. ZeroDivisionError"):
        train("grpo", tmp_path, policy=weak / "tiny", updates=9, groups=1, group_size=2, **BUTTON)
    assert {(row["env_errors"], row["samples"], "success" in row) for row in metrics(tmp_path)} == {
        (1, 0, False)
    }


def test_sft_learns_from_a_saved_run_of_the_phone_in_windows(weak, tmp_path):
    cli(
        "eval",
        "--agent",
        "oracle",
        "--task",
        "android/settings/pair",
        "--seeds",
        1,
        "--out",
        tmp_path / "run",
    )
    logged = train(
        "sft", tmp_path / "out", policy=weak / "qwen", data=[tmp_path / "run"], updates=3, learning_rate=1e-2
    )
    assert logged[0]["demonstrations"] == 1 and logged[-1]["loss"] < logged[0]["loss"]


def test_two_processes_share_their_gradients_and_their_episodes(weak, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    # Each process prints a sum of its own weights at the end.
    (tmp_path / "both.py").write_text(f"""
import pathlib
from gui_gym.agents.recipes import grpo
from gui_gym.agents.training.trainer import Trainer
leave = Trainer.__exit__
def telling(self, *error):
    pathlib.Path(f"{tmp_path}/sum-{{self.rank}}").write_text(str(sum(w.sum().item() for w in self.policy.parameters())))
    leave(self, *error)
Trainer.__exit__ = telling
grpo.train(grpo.Config(out="{tmp_path}/out", policy="{weak}/tiny", updates=3, groups=4, **{BUTTON}))
""")
    launch = [
        sys.executable,
        "-m",
        "torch.distributed.run",
        "--nproc-per-node",
        2,
        "--master-addr",
        "127.0.0.1",
    ]
    result = run(
        [*launch, "--master-port", port, tmp_path / "both.py"], env={**os.environ, "GLOO_SOCKET_IFNAME": "lo"}
    )
    assert result.returncode == 0, result.stderr
    assert (tmp_path / "sum-0").read_text() == (tmp_path / "sum-1").read_text()
    assert [row["episodes"] for row in metrics(tmp_path / "out")] == [64, 128, 192]
    assert not are_equal(weights(tmp_path / "out"), weights(weak / "tiny"))


@pytest.mark.parametrize(
    ("recipe", "options", "cause"),
    [
        ("sft", {"task": []}, "--task"),
        ("grpo", {"task": ["web/mial/*"]}, "No task of the train split matches"),
        ("sft", {"dialect": "native"}, "--dialect is for a model"),
        ("sft", {"episodes": 5}, "plays no episodes"),
        ("mopd", {"teacher": ["web=tiny"]}, "give --teacher grounding=CHECKPOINT"),
        ("mopd", {"teacher": ["tiny"]}, "PLATFORM=CHECKPOINT"),
        ("mopd", {"teacher": ["grounding={weak}/qwen"]}, "its tokenizer or its dialect differs"),
        ("rft", {"task": ["captcha/slider/ruler"], "patience": 8, "groups": 1}, "Begin with sft"),
    ],
)
def test_a_mistake_names_its_cause(recipe, options, cause, weak, tmp_path):
    teachers = (
        {"teacher": [name.format(weak=weak) for name in options["teacher"]]} if "teacher" in options else {}
    )
    with pytest.raises(GuiGymError, match=cause):
        train(recipe, tmp_path, **{"policy": "tiny", "updates": 2, **BUTTON, **options, **teachers})


def test_the_command_names_recipes_and_options_and_spares_a_users_files(tmp_path):
    assert "Did you mean 'grpo'" in cli("train", "gpro").stderr
    (tmp_path / "notes.txt").write_text("mine")
    assert "holds other files" in cli("train", "action-rl", *FLAGS, "--out", tmp_path).stderr
    assert (
        "--group-size: Input should be" in cli("train", "grpo", "--group-size", 1, "--out", tmp_path).stderr
    )
