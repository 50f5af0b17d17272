"""The release's policies, and a training of one."""

import json
from pathlib import Path

import numpy as np
import pytest
import torch
from released.acting import answer_of
from released.stored import lines, read
from safetensors.torch import load_file

from gui_gym import dialects
from gui_gym.agents.policies.checkpoints import load_policy
from gui_gym.trajectories import Run

pytestmark = pytest.mark.usefixtures("checkpoints")

RFT = (
    "train rft --policy base --task android/notes/archive-missing --size 72x160 --max-steps 2 "
    "--groups 1 --group-size 12 --keep 1 --workers 1 --batch-size 4 --out rft"
)


@pytest.mark.parametrize("name", ["base", "vlm", "rft"])
def test_a_policy_answers_as_it_did(name, tmp_path):
    then, now = read("policies/answers.json")[name], answer_of(name, tmp_path)
    assert now == {"tokens": then["tokens"], "log_probs": pytest.approx(then["log_probs"], abs=1e-3)}
    settings = load_policy(name, torch.device("cpu")).settings
    stored = read(f"{name}/policy.json")
    assert stored.items() - settings.items() == {(key, stored[key]) for key in ("format", "version", "id")}


def test_a_policys_template_keeps_the_braces_that_were_plain_text():
    template = 'Use {device} for {persona}. Write {"a": {"b": 1}} or {% this %}.'
    Path("vlm/policy.json").write_text(json.dumps({**read("vlm/policy.json"), "template": template}))
    loaded = load_policy("vlm", torch.device("cpu")).settings["template"]
    observation = {"screenshot": np.zeros((64, 64, 3), np.uint8), "instruction": "", "output": ""}
    system = dialects.messages("native", observation, template=loaded)[0]["content"]
    assert system == template.replace("{device}", "a screen")


def test_a_checkpoint_is_evaluated(command):
    command("eval --agent rft --task captcha/spatial/single --seeds 1 --max-steps 1 --out run")
    (episode,), settings = Run("run"), Run("run").settings
    assert len(episode.steps) == 1 and not episode.env_error and not episode.steps[0].action_error
    assert settings["agent_options"]["checkpoint_id"] == read("rft/policy.json")["id"]


def test_a_training_restores_all_of_its_state_and_goes_on(command):
    before = {name: tensor.clone() for name, tensor in load_file("rft/resume.safetensors").items()}
    first, header = lines("rft/metrics.jsonl"), read("rft/policy.json")
    command(f"{RFT} --updates 1")
    torch.testing.assert_close(load_file("rft/resume.safetensors"), before, rtol=0, atol=0)
    assert read("rft/policy.json") == header
    command(f"{RFT} --updates 2")
    *kept, added = lines("rft/metrics.jsonl")
    assert kept == first and (added["update"], added["episodes"]) == (2, 24) and added["samples"] > 16
    assert added["kept"] == 1 + len(read("rft/kept/update-000001-0.json"))


def test_a_run_is_learned_from(command):
    command("train sft --policy base --data trajectories/oracle --split all --updates 1 --out sft")
    assert lines("sft/metrics.jsonl")[0]["demonstrations"] == 6
