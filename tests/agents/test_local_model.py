"""`hf` on a real architecture with random weights."""

import json
import shutil

import pytest
import torch

from gui_gym import SetupError
from gui_gym.agents.chat_agent import hf
from gui_gym.models.generation import generation_of
from support.models import FINE, seen, started
from support.small_qwen import save_small_qwen


@pytest.fixture(scope="module")
def weights(tmp_path_factory):
    folder = tmp_path_factory.mktemp("qwen")
    model, _ = save_small_qwen(folder, ["Wait."])
    model.generation_config.update(do_sample=True, top_k=1, repetition_penalty=5.0)
    model.save_pretrained(folder)
    return folder


def agent_of(weights, dialect="ui-venus-grounding", **options):
    return started(hf(model=str(weights), dialect=dialect, template="Act.", **{"max_tokens": 6, **options}))


def replies_of(weights, **options):
    agent, replies = agent_of(weights, **options), set()
    for seed in range(3):
        torch.manual_seed(seed)
        started(agent).act(seen(), FINE)
        replies.add(agent.reply)
    return replies


def with_positions(weights, folder, count):
    config = json.loads((shutil.copytree(weights, folder, dirs_exist_ok=True) / "config.json").read_text())
    config["text_config"]["max_position_embeddings"] = count
    (folder / "config.json").write_text(json.dumps(config))
    return folder


def test_only_the_settings_that_are_asked_for_hold(weights):
    greedy = replies_of(weights, temperature=0)
    assert len(greedy) == 1 and len(replies_of(weights, temperature=1)) == 3
    assert replies_of(weights, temperature=1, extra_body={"top_k": 1}) == greedy
    assert replies_of(weights, temperature=0, extra_body={"presence_penalty": -99}) != greedy
    assert generation_of({"temperature": 1}, 0, None)["top_k"] == 0, "transformers would take 50"
    with pytest.raises(SetupError, match="no setting 'best_of'"):
        replies_of(weights, extra_body={"best_of": 2})


def test_penalties_count_the_replys_own_tokens():
    (penalise,) = generation_of({"presence_penalty": 1, "frequency_penalty": 10}, 1, None)["logits_processor"]
    assert penalise(torch.tensor([[0, 1, 1, 2]]), torch.zeros(1, 4)).tolist() == [[0, -21, -11, 0]]


def test_a_chat_stays_within_the_models_positions(weights, tmp_path):
    agent = agent_of(with_positions(weights, tmp_path, 400), "ui-mate")
    for output in ("", "", "x" * 5000, ""):
        before = agent.usage.input_tokens
        agent.act(seen(output=output), FINE)
        assert 0 < agent.usage.input_tokens - before < 400
    with pytest.raises(SetupError, match="has 10 positions"):  # the folder has changed, so it is loaded again
        agent_of(with_positions(weights, tmp_path, 10)).act(seen(), FINE)


@pytest.mark.parametrize(
    "error",
    [
        torch.OutOfMemoryError("CUDA out of memory."),
        RuntimeError("DefaultCPUAllocator: can't allocate memory"),
    ],
)
def test_a_chat_that_outgrows_the_memory_loses_screenshots(weights, monkeypatch, error):
    agent, counts = agent_of(weights, "ui-mate"), []
    generate = agent._model._model.generate

    def small(**inputs):
        if len(inputs["image_grid_thw"]) > 2:
            raise error
        counts.append(len(inputs["image_grid_thw"]))
        return generate(**inputs)

    monkeypatch.setattr(agent._model._model, "generate", small)
    for _ in range(4):
        agent.act(seen(), FINE)
    assert counts == [1, 2, 2, 2]


def test_a_reply_that_spells_an_images_token_does_not_end_the_run(weights):
    agent = agent_of(weights, "ui-mate")
    agent.act(seen(), FINE)
    agent._turns[0].reply = "<|image_pad|>"
    agent.act(seen(), FINE)
    assert agent.usage.output_tokens > 6
