"""What a training saves is what it trained, under an id of its own, and with nothing left beside it."""

import shutil

import pytest
import torch
from safetensors.torch import load_file, save_file

from gui_gym.agents.policies import vlm
from gui_gym.agents.policies.checkpoints import load_policy, save_policy
from gui_gym.agents.policies.header import read_header
from gui_gym.agents.recipes import sft, ties
from gui_gym.agents.training import folder as training_folder
from gui_gym.models.loading import load_vlm
from support.commands import cli
from support.small_qwen import save_small_qwen

CPU, LAYER = torch.device("cpu"), "model.language_model.layers.0.mlp.up_proj"
BUTTON = {"task": ["grounding/basic/button"], "size": (128, 128), "workers": 1}
SMALL = {"dialect": "native", "template": "Act.", "batch_size": 2, "batches": 1, **BUTTON}


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    """Stored in bf16, as published models are."""
    model, _ = save_small_qwen(folder := tmp_path_factory.mktemp("qwen"), ["Task: Click. click(0.1, 0.2)"])
    model.to(torch.bfloat16).save_pretrained(folder)
    return str(folder)


@pytest.fixture
def as_on_a_gpu(monkeypatch):
    monkeypatch.setattr(vlm, "computes_in_half", lambda device: True)


def layer_of(model):
    return next(layer for name, layer in model.named_modules() if name.endswith(LAYER))


def weight_of(folder):
    return layer_of(load_vlm(str(folder), "auto")[1]).weight.detach().float()


def error_of(found, wanted):
    return ((found - wanted).norm() / wanted.norm()).item()


@pytest.mark.usefixtures("as_on_a_gpu")
def test_an_update_too_small_for_bf16_is_saved_whole_and_acts_when_it_is_loaded(base, tmp_path):
    policy = load_policy(base, CPU, 4)
    layer = layer_of(policy)
    assert layer.weight.dtype == torch.bfloat16
    # The base takes the difference of two inputs whose weights are equal, so all that remains is the update.
    layer.weight.data[:, 1] = layer.weight.data[:, 0]
    probe = torch.zeros(1, layer.in_features)
    probe[0, :2] = torch.tensor([1.0, -1.0])
    torch.nn.init.normal_(layer.lora_B["default"].weight, std=1e-4)
    before, update = layer.weight.detach().float(), layer.get_delta_weight("default").detach()
    with policy._precision():
        trained = layer(probe.bfloat16()).float()
    save_policy(policy, tmp_path)
    assert error_of(weight_of(tmp_path) - before, update) < 1e-3
    for rank in (None, 0, 4):  # to be evaluated or to teach, and to be trained further in both ways
        loaded = load_policy(str(tmp_path), CPU, rank)
        with loaded._precision():
            output = layer_of(loaded)(probe)
        assert output.dtype == torch.bfloat16 and error_of(output.float(), trained) < 0.02


@pytest.mark.usefixtures("as_on_a_gpu")
def test_in_bf16_a_resumed_training_and_a_merge_keep_all_of_the_lora(base, tmp_path, monkeypatch):
    experts = [tmp_path / "one", tmp_path / "two"]
    for out, updates in ((experts[0], 1), (experts[0], 2), (experts[1], 1)):
        sft.train(sft.Config(out=out, policy=base, updates=updates, learning_rate=1e-5, **SMALL))
    updates = []
    for expert in experts:
        saved = load_file(expert / "resume.safetensors")
        a, b = (saved[f"weight/model.base_model.model.{LAYER}.lora_{part}.default.weight"] for part in "AB")
        updates.append(2 * b @ a)
        assert error_of(weight_of(expert) - weight_of(base), updates[-1]) < 1e-2
    with monkeypatch.context() as on_the_cpu:  # where `ties` runs on any machine
        on_the_cpu.setattr(vlm, "computes_in_half", lambda device: False)
        ties.train(ties.Config(out=tmp_path / "both", policy=base, expert=list(map(str, experts)), density=1))
    assert error_of(weight_of(tmp_path / "both") - weight_of(base), ties.merged(torch.stack(updates))) < 0.05
    played = ("--task", BUTTON["task"][0], "--size", "128x128", "--seeds", 1, "--out", tmp_path / "run")
    assert cli("eval", "--agent", tmp_path / "both", *played).returncode == 0


def train_tiny(out, updates=0, **options):
    sft.train(sft.Config(out=out, policy="tiny", updates=updates, batch_size=2, **BUTTON, **options))


def test_the_id_follows_the_weights_however_they_change(tmp_path):
    one, other = tmp_path / "one", tmp_path / "other"
    for seed, out in enumerate((one, other)):
        train_tiny(out, seed=seed)
    first = read_header(one)["id"]
    assert first in (one / "policy.json").read_text()
    assert read_header(shutil.copytree(one, tmp_path / "moved"))["id"] == first
    train_tiny(one, updates=1)
    further = read_header(one)["id"]
    shutil.copy(other / "model.safetensors", one)
    assert len({first, further, read_header(one)["id"]}) == 3
    assert read_header(one)["id"] == read_header(other)["id"]


def test_resuming_removes_what_a_kill_during_a_save_left_and_nothing_else(tmp_path, monkeypatch):
    out, killed = tmp_path / "out", tmp_path / "killed"
    train_tiny(out)
    for name in (".tmpbackup", ".partial-notes", ".tmp"):
        (out / name).write_text("my own notes")
    shutil.copy(out / "resume.safetensors", out / ".tmpA1b2C3")  # as version 0.1.0 leaves it
    wanted = {path.name for path in out.iterdir()} - {".tmpA1b2C3"}

    def save_and_look(*given):
        save_file(*given)
        shutil.copytree(out, killed)

    with monkeypatch.context() as patch:
        patch.setattr(training_folder, "save_file", save_and_look)
        train_tiny(out, updates=1)
    assert {path.name for path in killed.iterdir()} > wanted
    train_tiny(killed, updates=1)
    assert {path.name for path in killed.iterdir()} == wanted
