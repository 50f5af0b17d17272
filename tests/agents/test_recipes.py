"""Every recipe, on both policies, through the real envs."""

import itertools
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from importlib import import_module

import pytest
import torch
from PIL import Image
from safetensors import safe_open
from safetensors.torch import load_file
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from gui_gym import GuiGymError, actions, get_task
from gui_gym.agents.recipes import grpo
from gui_gym.agents.training.trainer import Trainer
from gui_gym.envs.grounding.backend import GroundingBackend
from support.commands import cli
from support.processes import CLI, run, wait_until
from support.small_qwen import save_small_qwen
from support.sweeps import in_turn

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


def curriculum(run):
    with safe_open(run / "resume.safetensors", "pt") as file:
        return json.loads(file.metadata()["progress"])["state"]["curriculum"]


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


@pytest.mark.parametrize("policy", in_turn(["tiny", "qwen"], 2))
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
def test_ties_averages_the_changes_that_agree_and_takes_the_larger_of_others(policy, weak, tmp_path):
    experts = [tmp_path / "one", tmp_path / "two"]
    for seed, expert in enumerate(experts):
        train("sft", expert, policy=weak / policy, updates=1, seed=seed, learning_rate=1e-2, **BUTTON)
    for _ in range(2):  # the same command may be run again
        train("ties", tmp_path / "merged", policy=weak / policy, expert=list(map(str, experts)), density=1)
    base, *tuned = (
        torch.cat([weight.flatten() for _, weight in sorted(weights(folder).items())])
        for folder in (weak / policy, *experts, tmp_path / "merged")
    )
    one, two, merged = (own - base for own in tuned)
    agree, one_wins = one * two > 0, (one * two < 0) & (one.abs() > two.abs())
    assert agree.sum() > 100 and one_wins.sum() > 100
    assert torch.allclose(merged[agree], (one + two)[agree] / 2, atol=1e-6)
    assert torch.allclose(merged[one_wins], one[one_wins], atol=1e-6)


def test_mopd_gives_each_platforms_steps_to_its_own_teacher(weak, tmp_path, monkeypatch):
    train("sft", tmp_path / "other", policy="tiny", updates=0, **BUTTON)
    teachers, log_probs, scored = (
        {"grounding": weak / "tiny", "captcha": tmp_path / "other"},
        Trainer.log_probs,
        set(),
    )

    def watched(trainer, policy, steps):
        (name,) = (n for n, path in teachers.items() if are_equal(weights(path), policy.network.state_dict()))
        scored.update((name, step.prompt.context.platform) for step in steps)
        return log_probs(trainer, policy, steps)

    monkeypatch.setattr(Trainer, "log_probs", watched)
    options = {"task": ["grounding/basic/button", "captcha/slider/ruler"], "size": (128, 128), "updates": 2}
    given = [f"{platform}={path}" for platform, path in teachers.items()]
    train("mopd", tmp_path / "student", policy="tiny", teacher=given, **options)
    assert scored == {("grounding", "grounding"), ("captcha", "captcha")}


@pytest.mark.slow
def test_the_commands_teach_tiny_and_score_it_with_logs_and_a_curve(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = cli("train", "sft", "--policy", "tiny", *FLAGS, "--updates", 30, "--out", "tuned")
    assert result.returncode == 0 and "update 30" in result.stderr, result.stderr
    assert cli("eval", "--agent", "tuned", *FLAGS, "--seeds", 100, "--out", "scored").returncode == 0
    assert json.loads((tmp_path / "scored/summary.json").read_text())["success_rate"] > 0.8
    assert len(EventAccumulator("tuned/tensorboard").Reload().Scalars("loss")) == 30
    assert len(Image.open("tuned/curve.png").getcolors(10**6)) > 50
    header = (tmp_path / "tuned/policy.json").read_text()
    train("sft", tmp_path / "tuned", policy="tiny", updates=30, **BUTTON)
    assert (tmp_path / "tuned/policy.json").read_text() == header
    train("sft", tmp_path / "tuned", policy="tiny", updates=31, **BUTTON)
    assert (
        "checkpoint_id was"
        in cli("eval", "--agent", "tuned", *FLAGS, "--seeds", 100, "--out", "scored").stderr
    )


def test_grpo_makes_the_rewarded_click_likelier(weak, tmp_path, monkeypatch):
    """On one screen, where it takes a few updates. `benchmarks/` has the held-out seeds."""

    def successes(screen, updates):
        seeds = itertools.repeat(screen)
        monkeypatch.setattr("gui_gym.agents.training.trainer.seeds_from", lambda rng: seeds)
        options = {"policy": weak / "tiny", "updates": updates, "groups": 1, "group_size": 48, **BUTTON}
        return [row["success"] for row in train("grpo", tmp_path / str(screen), **options)]

    # The weak checkpoint differs from run to run, and so do the screens that it is unsure of.
    screen = next(screen for screen in range(50) if 0.1 < successes(screen, 1)[0] < 0.5)
    rates = successes(screen, 10)
    assert rates[0] < 0.5 and rates[-1] > 0.85, rates


@pytest.mark.slow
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
    assert [row[shown] for row in resumed] == [row[shown] for row in whole]
    if recipe == "grpo":
        assert curriculum(tmp_path / "cut") == curriculum(tmp_path / "whole") != {}
    else:
        assert whole[1]["kept"] >= 1
    assert are_equal(weights(tmp_path / "cut"), weights(tmp_path / "whole"))
    with pytest.raises(GuiGymError, match="whose seed is 0, not 1"):
        train(recipe, tmp_path / "cut", updates=4, seed=1, **options)


def test_a_model_resumes_with_its_lora_and_not_from_a_policy_that_has_changed(weak, tmp_path):
    shutil.copytree(weak / "qwen", start := tmp_path / "start")
    options = {"policy": start, "group_size": 4, "batch_size": 4, "learning_rate": 1e-2, **BUTTON}
    train("action_rl", tmp_path / "cut", updates=2, **options)
    for name in ("cut", "whole"):
        train("action_rl", tmp_path / name, updates=4, **options)
    assert are_equal(weights(tmp_path / "cut"), weights(tmp_path / "whole"))
    assert not are_equal(weights(tmp_path / "cut"), weights(start))
    shutil.copytree(tmp_path / "whole", start, dirs_exist_ok=True)
    with pytest.raises(GuiGymError, match="start has changed since"):
        train("action_rl", tmp_path / "cut", updates=5, **options)


def fail_as_a_machine(*_):
    raise OSError("The disk is full.")


def test_an_env_error_is_no_failure_in_its_group(weak, tmp_path, monkeypatch):
    act, calls = GroundingBackend.act, itertools.count()
    monkeypatch.setattr(
        GroundingBackend, "act", lambda *given: (act if next(calls) % 4 else fail_as_a_machine)(*given)
    )
    with Trainer(
        "grpo", grpo.Config(out=tmp_path, policy="tiny", workers=1, **BUTTON), supervised=False
    ) as trainer:
        monkeypatch.setattr(
            trainer.policy,
            "sample",
            lambda prompts, _: [trainer.policy.write(p, actions.click(0, 0)) for p in prompts],
        )
        (group,), results = trainer.collect([("grounding/basic/button", 8)])
    assert len(group) == 6 and sorted(result for _, result in results) == [-1] * 2 + [0] * 6


def test_env_errors_stop_a_run_that_has_nothing_else(weak, tmp_path, monkeypatch):
    monkeypatch.setattr(GroundingBackend, "act", fail_as_a_machine)
    with pytest.raises(GuiGymError, match=r"was an env error\. .*The disk is full"):
        train("grpo", tmp_path, policy=weak / "tiny", updates=9, groups=1, group_size=2, **BUTTON)
    assert {(row["env_errors"], row["samples"], "success" in row) for row in metrics(tmp_path)} == {
        (1, 0, False)
    }


def test_sft_learns_from_a_saved_run_of_the_phone_in_windows(weak, tmp_path, caplog):
    cli(
        "eval",
        "--agent",
        "oracle",
        "--task",
        "android/settings/pair",
        "--seeds",
        2,
        "--out",
        tmp_path / "run",
    )
    own, other = sorted(("train", "test"), key=get_task("android/settings/pair").split.__ne__)
    options = {"policy": weak / "qwen", "data": [tmp_path / "run"], "updates": 3, "learning_rate": 1e-2}
    logged = train("sft", tmp_path / "out", split=own, **options)
    assert logged[0]["demonstrations"] == 2 and logged[-1]["loss"] < logged[0]["loss"]
    assert "2 episodes of" in caplog.text and "on other seeds" in caplog.text
    for wrong, cause in (
        ({"split": other}, f"counts as a {own} task"),
        ({"split": own, "memory": 1e-4}, "--memory"),
    ):
        with pytest.raises(GuiGymError, match=cause):
            train("sft", tmp_path / "refused", **wrong, **options)


def on_two_processes(*program):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    # Without MPI, `accelerate launch` starts one process on a CPU. On GPUs it runs this.
    launch = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node", 2]
    address = ["--master-addr", "127.0.0.1", "--master-port", port]
    result = run([*launch, *address, *program], env={**os.environ, "GLOO_SOCKET_IFNAME": "lo"})
    assert result.returncode == 0, result.stderr


@pytest.mark.slow
def test_two_processes_train_by_the_command_and_share_their_episodes(weak, tmp_path):
    options = ["--policy", weak / "tiny", "--updates", 3, "--groups", 4, "--out", tmp_path]
    on_two_processes("-m", "gui_gym", "train", "grpo", *FLAGS, *options)
    assert [row["episodes"] for row in metrics(tmp_path)] == [64, 128, 192]
    assert not are_equal(weights(tmp_path), weights(weak / "tiny"))


@pytest.mark.slow
def test_two_processes_with_unequal_shares_of_a_batch_step_as_one_does_with_all_of_it(tmp_path):
    (script := tmp_path / "learn.py").write_text(f"""
import os, sys
from safetensors.torch import save_file
from gui_gym.agents.recipes import sft
from gui_gym.agents.training.episodes import shown
config = sft.Config(out=sys.argv[1], policy="tiny", **{BUTTON})
with sft.Trainer("sft", config, supervised=False) as trainer:
    played = trainer.rollouts.collect("oracle", [(config.task[0], seed) for seed in range(5)])
    batch = [sft.Sample(shown(trainer.policy, rollout).steps[0]) for (rollout,) in played]
    for first in (0, 1):
        share = [batch[:first], batch[first:]][trainer.rank] if "RANK" in os.environ else batch
        trainer.learn(share, sft.cross_entropy)
    moments = [trainer._optimiser.state[w]["exp_avg"] for w in trainer.policy.network.look.parameters()]
    save_file({{str(n): m.contiguous() for n, m in enumerate(moments)}}, f"{{config.out}}-{{trainer.rank}}")
""")
    on_two_processes(script, tmp_path / "two")
    assert run([sys.executable, script, tmp_path / "one"]).returncode == 0
    alone, *shared = (load_file(tmp_path / name) for name in ("one-0", "two-0", "two-1"))
    assert max(moment.abs().max() for moment in alone.values()) > 1e-3
    assert all(are_equal(alone, own) for own in shared)


@pytest.mark.parametrize(
    ("recipe", "options", "cause"),
    [
        ("sft", {"task": []}, "--task"),
        ("grpo", {"task": ["web/mial/*"]}, "No task matches"),
        ("sft", {"dialect": "native"}, "--dialect is for a model"),
        ("sft", {"episodes": 5}, "plays no episodes"),
        ("mopd", {"teacher": ["web={weak}/tiny"]}, "give --teacher grounding=CHECKPOINT"),
        ("mopd", {"teacher": ["grounding=tiny"]}, "new weights each time"),
        ("sft", {"learning_rate": 1e30}, "with a --learning-rate under"),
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
    (tmp_path / "training.json").write_text('{"epochs": 3}')
    assert "training.json is damaged" in cli("train", "sft", *FLAGS, "--out", tmp_path).stderr
    assert (tmp_path / "training.json").read_text() == '{"epochs": 3}'
    assert (
        "--group-size: Input should be" in cli("train", "grpo", "--group-size", 1, "--out", tmp_path).stderr
    )
