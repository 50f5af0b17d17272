"""TRL's real trainers, on a small Qwen3-VL."""

import asyncio
import json
from unittest.mock import Mock

import gymnasium as gym
import pytest

from gui_gym import BackendError, UsageError, actions, dialects
from gui_gym.dialects.tool_calls import tagged
from gui_gym.trl import Environments
from support.commands import cli
from support.small_qwen import save_small_qwen

GROUNDING, BUTTON = "GUI/Grounding-v0", {"task": "grounding/basic/button", "size": (128, 128)}
ON_CPU = {
    "use_cpu": True,
    "report_to": "none",
    "save_strategy": "no",
    "activation_checkpointing": False,
    "bf16": False,
}


def weights(model):
    return {name: value.clone() for name, value in model.state_dict().items()}


@pytest.mark.slow
def test_sft_trainer_trains_on_an_export_and_only_on_its_replies(tmp_path):
    import datasets
    from trl import SFTConfig, SFTTrainer

    tasks = ["--task", "grounding/basic/button", "--task", "web/mail/star", "--seeds", 1, "--size", "800x600"]
    cli("eval", "--agent", "oracle", *tasks, "--out", tmp_path / "run")
    cli("export", tmp_path / "run", "--dialect", "qwen3-vl", "--out", tmp_path / "chats")
    rows = datasets.load_dataset(str(tmp_path / "chats"), split="train", cache_dir=tmp_path / "cache")
    model, processor = save_small_qwen(tmp_path / "model", [str(row) for row in rows])
    config = SFTConfig(tmp_path, max_length=None, max_steps=4, learning_rate=3e-3, logging_steps=1, **ON_CPU)
    trainer = SFTTrainer(model, config, train_dataset=rows, processing_class=processor)
    batch = trainer.data_collator([rows[-1]])
    trained_on = processor.decode(batch["labels"][batch["labels"] != -100])
    assert trained_on == rows[-1]["completion"][0]["content"][0]["text"] + "<|im_end|>\n"
    assert len(batch["image_grid_thw"]) == len(rows[-1]["images"]) > 1
    trainer.train()
    first, *_, last = (entry["loss"] for entry in trainer.state.log_history if "loss" in entry)
    assert last < first


def test_grpo_trainer_takes_a_step_on_screenshots_and_leaves_an_env_error_out(tmp_path, monkeypatch):
    import torch
    from trl import GRPOConfig, GRPOTrainer

    monkeypatch.setenv("TRL_EXPERIMENTAL_SILENCE", "1")
    made = []
    with Environments(
        GROUNDING, max_steps=3, wrappers=[lambda e: made.append(e) or e], **BUTTON
    ) as environments:
        made[0].reset(seed=0)
        hit = [round(share * 999) for share in next(made[0].unwrapped.oracle())["point"].tolist()]
        look = tagged("computer_use", {"action": "right_click", "coordinate": [1, 1]})
        win, miss = (
            tagged("computer_use", {"action": "left_click", "coordinate": at}) for at in (hit, [1, 1])
        )
        model, processor = save_small_qwen(tmp_path, [look, win, miss, str(environments().reset(seed=0))])
        # Random weights write no call, so these tokens stand in for sampling. All else is TRL's own.
        script, images_seen = iter([[look, miss, win], [win, "Done.", "Done."], ["Done."]]), []

        def generate(input_ids, image_grid_thw, **_):
            images_seen.append(len(image_grid_thw))
            replies = [f"{reply}<|im_end|>" for reply in next(script)]
            written = processor.tokenizer(replies, padding=True, padding_side="right", return_tensors="pt")
            made[3].unwrapped.backend.act = Mock(side_effect=BackendError("The browser was killed."))
            return torch.cat([input_ids, written["input_ids"]], dim=1)

        sizes = {"num_generations": 3, "per_device_train_batch_size": 3, "max_completion_length": 400}
        sizes["generation_kwargs"] = {"suppress_tokens": [processor.image_token_id]}
        config = GRPOConfig(tmp_path, max_steps=1, learning_rate=1e-3, logging_steps=1, **sizes, **ON_CPU)
        trainer = GRPOTrainer(
            model,
            args=config,
            train_dataset=environments.dataset(1),
            processing_class=processor,
            environment_factory=environments,
        )
        before = weights(model)
        with monkeypatch.context() as scripted:
            scripted.setattr(model, "generate", generate)
            trainer.train()
        assert [rollout.get_reward() for rollout in trainer.environments] == [1, 0, None]
        assert images_seen == [3, 4, 2] and trainer.state.log_history[0]["reward"] == 0.5
        won, lost, broke = trainer._logs["advantages"]
        assert won == -lost > 0 and broke == 0
        changed = [name for name, value in weights(model).items() if not value.equal(before[name])]
        assert any("visual" in name for name in changed) and any("language" in name for name in changed)
        # With its own sampling, it calls no tool, and so fails.
        trainer.train()
        assert [rollout.get_reward() for rollout in trainer.environments] == [0, 0, 0]


@pytest.mark.parametrize("dialect", ["qwen3-vl", "native"])
def test_the_phones_tool_plays_a_task_to_its_reward_and_keeps_the_order_of_calls(dialect, make):
    from transformers.utils import get_json_schema

    twin = make("GUI/Android-v0", task="android/notes/pin")
    twin.reset(seed=7)
    replies = [
        dialects.format(dialect, a, (412, 915), platform="android")
        for a in twin.unwrapped.oracle()
        if twin.step(a)
    ]
    with Environments("GUI/Android-v0", dialect=dialect, task="android/notes/pin") as environments:
        rollout, row = environments(), environments.dataset(1, first_seed=7)[0]
        assert [part["type"] for part in rollout.reset(**row)] == ["text", "text", "image"]
        tool = rollout.act if dialect == "native" else rollout.mobile_use
        assert get_json_schema(tool)["function"]["parameters"]["required"] in (["reply"], ["action"])

        async def play():
            calls = [
                {"reply": r} if dialect == "native" else json.loads(r.splitlines()[-2])["arguments"]
                for r in replies
            ]
            return await asyncio.gather(*(tool(**call) for call in [*calls, calls[0]]))

        assert rollout.get_reward() == 0
        results = asyncio.run(play())
        assert results[0][-1]["image"].size[0] >= 412 and "is over" in results[-1][0]["text"]
        assert rollout.get_reward() == 1
        with pytest.raises(UsageError, match="`seed` column"):
            rollout.reset(prompt=[])


def test_a_wrapper_that_raises_leaves_no_reward():
    class Broken(gym.Wrapper):
        def step(self, action):
            raise KeyError("judge")

    with Environments(GROUNDING, dialect="native", wrappers=[Broken], **BUTTON) as environments:
        (rollout := environments()).reset(seed=0)
        with pytest.raises(KeyError):
            asyncio.run(rollout.act(dialects.format("native", actions.click(0, 0), (128, 128))))
        assert rollout.get_reward() is None


def test_nothing_runs_after_a_wrapper_has_ended_the_episode():
    limited = [lambda env: gym.wrappers.TimeLimit(env, 1)]
    with Environments(GROUNDING, dialect="native", wrappers=limited, max_steps=5, **BUTTON) as environments:
        (rollout := environments()).reset(seed=0)
        for reply in ("wait()", dialects.format("native", next(rollout._gui.oracle()), (128, 128))):
            assert "is over" in asyncio.run(rollout.act(reply))[0]["text"]
        assert rollout.get_reward() == 0
