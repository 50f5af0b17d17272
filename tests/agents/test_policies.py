"""The two policies behind their one interface. The models' scores are checked against plain transformers."""

import itertools
from dataclasses import replace

import gymnasium as gym
import pytest
import torch
from PIL import Image

from gui_gym import ActionType, FormatError, actions, dialects
from gui_gym.agents.policies.checkpoints import load_policy, save_policy
from gui_gym.agents.policies.interface import PolicyStep, Prompt, Role, Screenshot
from gui_gym.agents.training.labels import WithState
from gui_gym.models.loading import load_vlm
from support.small_qwen import save_small_qwen

CPU, SMOL = torch.device("cpu"), "HuggingFaceTB/SmolVLM-256M-Instruct"
SHORT = {"template": "Act.", "max_tokens": 6}
SAID = [
    actions.click(0.3, 0.7),
    actions.type("你好 <image><|image_pad|>"),
    actions.scroll(0.5, 0.5, dy=3),
    actions.done(),
]


@pytest.fixture(scope="module")
def qwen(tmp_path_factory):
    save_small_qwen(folder := tmp_path_factory.mktemp("qwen"), ["Task: Click. Action: computer_use"])
    return str(folder)


def episode(policy, said):
    steps = []
    with gym.make("GUI/Grounding-v0", task="grounding/basic/button", size=(128, 128)) as env:
        for seed, action in enumerate(said):
            screenshot = Screenshot(env.reset(seed=seed)[0]["screenshot"])
            context = replace(env.unwrapped.context(), allowed_types=tuple(ActionType))
            prompt = Prompt(context, "Click.", screenshot, "", steps[-1] if steps else None)
            steps.append(PolicyStep(prompt, policy.write(prompt, action)))
    return steps


def plain_loss(name, step, dialect):
    """Transformers' own loss on the reply's tokens, from the pixels and the text."""
    processor, model = load_vlm(name, torch.float32)
    seen = {"screenshot": step.prompt.screenshot.pixels(), "instruction": "Click.", "output": ""}
    chat = dialects.messages(dialect, seen, step.prompt.context, template="Act.", images="placeholder")
    reply = {"role": "assistant", "content": [{"type": "text", "text": step.response.text}]}
    texts = (
        processor.apply_chat_template(chat, add_generation_prompt=True),
        processor.apply_chat_template([*chat, reply]).strip(),
    )
    asked, whole = (
        processor(text=text, images=[Image.fromarray(seen["screenshot"])], return_tensors="pt")
        for text in texts
    )
    labels = whole["input_ids"].clone()
    labels[:, : asked["input_ids"].shape[1]] = -100
    assert labels[labels >= 0].tolist() == list(step.response.tokens)
    with torch.no_grad():
        return model(**whole, labels=labels).loss.item()


def test_tiny_says_what_it_is_given_and_samples_as_it_scores():
    torch.manual_seed(0)
    policy = load_policy("tiny", CPU)
    steps = episode(policy, [*SAID, actions.drag(0, 0, 1, 1), actions.wait(2)])
    for step, action in zip(steps, SAID, strict=False):
        (said,) = step.response.actions
        assert (said["type"], said["text"], said["scroll"][1]) == (
            action["type"],
            action["text"],
            action["scroll"][1],
        )
        assert step.response.roles[0] is Role.TYPE and set(step.response.roles[1:]) <= {Role.ARGUMENT}
    assert steps[0].response.actions[0]["point"] == pytest.approx([0.3, 0.7], abs=1 / 64)
    assert steps[-1].response.actions[0]["duration"] == 2
    alone = [policy.score([step]).log_probs.sum().item() for step in steps]
    assert policy.score(steps).log_probs.sum(1).tolist() == pytest.approx(alone, rel=1e-4)
    three = (ActionType.BACK, ActionType.HOME, ActionType.FAIL)
    prompt = replace(steps[0].prompt, context=replace(steps[0].prompt.context, allowed_types=three))
    drawn = policy.sample([prompt] * 2000)
    chances = policy.score(
        [PolicyStep(prompt, policy.write(prompt, {"type": kind})) for kind in three]
    ).log_probs.exp()
    assert [sum(r.tokens == (kind,) for r in drawn) / 2000 for kind in three] == pytest.approx(
        chances[:, 0].tolist(), abs=0.04
    )
    assert policy.sample([replace(prompt, hint=ActionType.HOME)], 0)[0].tokens == (ActionType.HOME,)
    with pytest.raises(FormatError):
        policy.write(prompt, actions.type("x" * 65))


@pytest.mark.parametrize("family", ["qwen", "smol"])
@pytest.mark.slow
def test_a_tuned_checkpoint_loads_in_plain_transformers_with_the_same_loss_on_the_reply_alone(
    family, qwen, tmp_path
):
    pixels = {"max_pixels": 128**2} if family == "smol" else {}
    policy = load_policy(SMOL if family == "smol" else qwen, CPU, 4, {**SHORT, **pixels})
    (step,) = episode(policy, SAID[:1])
    before = -policy.score([step]).log_probs.mean()
    before.backward()
    assert policy.trainable() and all("lora" in name and "vis" not in name for name in policy.trainable())
    torch.optim.Adam(policy.trainable().values(), 1e-3 if pixels else 2e-2).step()
    after = -policy.score([step]).log_probs.mean().item()
    save_policy(policy, tmp_path)
    assert after < before.item() - 0.02
    # The small model gives the tokens that are barred a hundredth of its mass.
    assert plain_loss(str(tmp_path), step, policy.dialect) == pytest.approx(after, abs=0.02)
    assert not list(tmp_path.glob("adapter*"))


def test_a_window_takes_one_pass_and_each_screenshot_is_encoded_once(qwen):
    policy = load_policy(qwen, CPU, 0, {**SHORT, "window": 3})
    steps, passes, encoded = episode(policy, SAID * 2), [], []
    policy.model.model.visual.register_forward_hook(lambda *_: encoded.append(1))
    policy.model.register_forward_pre_hook(
        lambda _, __, given: passes.append(len(given["input_ids"])), with_kwargs=True
    )
    together = policy.score(steps[2:3] + steps[:1] + steps[3:] + steps[1:2])
    # Windows begin at steps 0, 2, 4 and 6. One more pass is for each reply that a later prompt must alter.
    assert passes[0] <= 6 < len(steps)
    alone = [
        policy.score([step]).log_probs.sum().item()
        for step in steps[2:3] + steps[:1] + steps[3:] + steps[1:2]
    ]
    assert together.log_probs.sum(1).tolist() == pytest.approx(alone, rel=1e-4)
    assert len(encoded) == 8 and not any("visual" in name for name in policy.trainable())
    assert [len(policy._chat.encode(step.prompt).pictures) for step in steps] == [1, 2, 3, 2, 3, 2, 3, 2]


def test_a_model_never_samples_an_image_token_and_its_greedy_reply_is_the_same_in_a_batch(qwen):
    policy = load_policy(qwen, CPU, None, SHORT)
    prompts = [step.prompt for step in episode(policy, SAID)]
    assert policy.sample(prompts, 0) == [policy.sample([prompt], 0)[0] for prompt in prompts]
    image = policy.processor.image_token_id
    policy.model.lm_head.register_forward_hook(
        lambda _, __, logits: logits.index_fill(-1, torch.tensor([image]), 50)
    )
    (response,) = policy.sample(prompts[:1])
    assert image not in response.tokens and not response.actions
    assert policy.score([PolicyStep(prompts[0], response)]).log_probs.min() > -10


def test_the_exact_state_ignores_the_clock_and_sees_the_screen_and_the_data(make):
    env = WithState(make("GUI/Android-v0", task="android/settings/flashlight"))
    env.reset(seed=0)
    solution = env.unwrapped.oracle()
    moves = itertools.chain([actions.wait(5)], solution)
    start, waited, shade, switched = (env.step(action)[-1]["state"] for action in moves)
    assert start == waited and len({start, shade, switched}) == 3
    assert [name.rpartition(".")[2] for name in env.unwrapped.evidence().changes()] == ["flashlight"]
