"""Action RL: GRPO on the single steps of demonstrations, with no env, as in Qwen-UI-Agent.

reward = type * C + arguments * C * Q - sensitive * S - repetition * L, or -bad_format if it cannot be read.
"""

import re
from collections.abc import Sequence

from torch import Tensor

from gui_gym import ActionType
from gui_gym.agents.policies.interface import PolicyStep, Response, Role, Scores
from gui_gym.agents.training.config import Offline, option
from gui_gym.agents.training.demonstrations import Demonstrations
from gui_gym.agents.training.labelled import draw_label, responses_to
from gui_gym.agents.training.labels import WithElements
from gui_gym.agents.training.losses import Sample, clipped, standardised
from gui_gym.agents.training.step_rewards import Label
from gui_gym.agents.training.trainer import Trainer

_COMMON = (ActionType.CLICK, ActionType.SWIPE, ActionType.SCROLL, ActionType.TYPE, ActionType.DONE)
_SENSITIVE = "pay buy send delete remove erase transfer order book rm 支付 付款 购买 发送 删除 转账 下单 预订"


class Config(Offline):
    group_size: int = option(8, "Responses to each step.", ge=2, le=1024)
    type_weight: float = option(0.3, "For the right type of action.", ge=0)
    argument_weight: float = option(0.7, "For the quality of its arguments.", ge=0)
    sensitive_penalty: float = option(1.0, "For a sensitive action that is not the right one.", ge=0)
    repetition_penalty: float = option(0.3, "For a wrong action that was just tried on this screen.", ge=0)
    bad_format_penalty: float = option(
        1.5, "0 is the published form, in which it beats a penalised action.", ge=0
    )
    sensitive_words: str = option(_SENSITIVE, "In the name of a control, a call or a command.")
    max_reasoning: int = option(192, "Tokens. More is a bad format.", ge=0)
    rare_share: float = option(0.4, "Of steps that are no click, swipe, scroll, typing or done.", ge=0, le=1)
    entropy_bonus: float = option(0.001, "Against collapse.", ge=0)


def reward(config: Config, label: Label, response: Response) -> float:
    if not response.actions or response.roles.count(Role.REASONING) > config.max_reasoning:
        return -config.bad_format_penalty
    quality = label.quality(response)
    earned = config.type_weight * label.has_type_of(response) + config.argument_weight * quality
    if label.matches(response):
        return earned
    words = "|".join(map(re.escape, config.sensitive_words.split())) or "(?!)"
    is_sensitive = label.is_sensitive(response, re.compile(f"(?<![a-z])(?:{words})(?![a-z])", re.IGNORECASE))
    return (
        earned
        - config.sensitive_penalty * is_sensitive
        - config.repetition_penalty * label.is_repeat(response)
    )


def train(config: Config) -> None:
    def loss(samples: Sequence[Sample], scores: Scores) -> Tensor:
        return clipped(samples, scores) - config.entropy_bonus * scores.entropy

    def is_rare(label: Label) -> bool:
        return label.step.response.actions[0]["type"] not in _COMMON

    with Trainer("action-rl", config, supervised=False, wrappers=[WithElements]) as trainer:
        pool = Demonstrations(config, trainer)
        for _ in trainer:
            pool.top_up()
            rare = round(config.rare_share * trainer.batch_size)
            labels = [draw_label(pool, trainer, is_rare) for _ in range(rare)]
            labels += [
                draw_label(pool, trainer, lambda x: not is_rare(x)) for _ in range(trainer.batch_size - rare)
            ]
            samples = []
            for label, group in zip(
                labels, responses_to(trainer.policy, labels, config.group_size), strict=True
            ):
                rewards = [reward(config, label, response) for response in group]
                right = sum(map(label.matches, group))
                is_uniform = len(set(rewards)) == 1
                trainer.note(
                    reward=sum(rewards) / len(group), accuracy=right / len(group), uniform_groups=is_uniform
                )
                for response, advantage in (
                    () if is_uniform else zip(group, standardised(rewards), strict=True)
                ):
                    samples.append(Sample(PolicyStep(label.step.prompt, response), advantage))
            trainer.learn(samples, loss)
