"""A vision-language model's prompts and replies, as tokens."""

import contextlib
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from gui_gym import ParseError, SetupError, dialects
from gui_gym.agents.policies.interface import Action, Prompt, Response, Windows
from gui_gym.agents.policies.roles import roles_of
from gui_gym.agents.policies.vision import Picture, Vision
from gui_gym.dialects.prompts import shown_turns
from gui_gym.dialects.registry import get_dialect
from gui_gym.trajectories import encode_action

_MARK = "\0reply\0"


class Encoded(NamedTuple):
    tokens: list[int]
    pictures: list[Picture]


class Chat:
    """A prompt shows its window's steps whole. With windows of one step, it is the dialect's own."""

    def __init__(
        self, processor: Any, vision: Vision, dialect: str, template: str | None, windows: Windows
    ) -> None:
        self._processor, self._tokenizer, self._vision = processor, processor.tokenizer, vision
        self._dialect, self._template, self._windows = get_dialect(dialect), template, windows
        question, reply = (
            {"role": role, "content": [{"type": "text", "text": _MARK}]} for role in ("user", "assistant")
        )
        opening = self._render([question]).rpartition(_MARK)[2]
        answered = processor.apply_chat_template([question, reply], tokenize=False).split(_MARK)
        self._lead = answered[1].removeprefix(opening) if answered[1].startswith(opening) else ""
        self.ending: list[int] = self._encode(answered[2].strip())[:1]
        if not self.ending:
            raise SetupError("The model's chat template has no token that ends a reply.")

    def encode(self, prompt: Prompt) -> Encoded:
        past, image_token = prompt.past(), self._processor.image_token
        prompts, replies = [*(step.prompt for step in past), prompt], [*(s.response.text for s in past), ""]
        blank = np.broadcast_to(np.uint8(0), (*prompt.screenshot.size[::-1], 3))  # only its size is read
        turns = [
            dialects.Turn(
                {"screenshot": blank, "instruction": seen.instruction, "output": seen.output}, reply
            )
            for seen, reply in zip(prompts, replies, strict=True)
        ]
        first, dialect = self._windows.first_of(len(past)), self._dialect.on(prompt.context.platform)
        history = len(past) - first if self._windows.size > 1 else None
        shown = sorted(shown_turns(dialect, len(turns))) if history is None else range(first, len(turns))
        messages = dialects.messages(
            dialect.name,
            turns,
            prompt.context,
            template=self._template,
            images="placeholder",
            history=history,
        )
        if prompt.hint is not None:
            hint = f"\nHint: the right action here is {prompt.hint.name.lower()}."
            messages[-1]["content"].append({"type": "text", "text": hint})
        for part in (part for message in messages for part in message["content"] if "text" in part):
            part["text"] = part["text"].replace(image_token, image_token.replace("<", "< "))
        size = dialect.resize(prompt.screenshot.size)
        pictures = [self._vision.picture(prompts[turn].screenshot, size) for turn in shown]
        tokens, *after_each = map(self._encode, self._render(messages).split(image_token))
        for picture, following in zip(pictures, after_each, strict=True):
            tokens += picture.tokens + following
        return Encoded(tokens, pictures)

    def write(self, prompt: Prompt, action: Action, thought: str) -> Response:
        size, platform = prompt.screenshot.size, prompt.context.platform
        text = dialects.format(
            self._dialect.name, action, size, _cursor(prompt), thought=thought, platform=platform
        )
        return self.read(prompt, self._encode(self._lead + text, split_special_tokens=True) + self.ending)

    def read(self, prompt: Prompt, tokens: Sequence[int]) -> Response:
        """A reply that was cut off before its ending is no action."""
        beginnings = [tokens[:count] for count in range(1, len(tokens) + 1)]
        *_, text = so_far = self._tokenizer.batch_decode(beginnings, skip_special_tokens=True)
        actions = []
        if tokens[-1] in self.ending:
            with contextlib.suppress(ParseError):
                actions = dialects.parse(self._dialect.name, text, prompt.screenshot.size, _cursor(prompt))
        roles = roles_of(self._dialect, text, list(map(len, so_far)))
        return Response(tuple(tokens), roles, tuple(actions), text.strip())

    def _render(self, messages: list[dict[str, Any]]) -> str:
        return str(self._processor.apply_chat_template(messages, tokenize=False, add_generation_prompt=True))

    def _encode(self, text: str, **options: bool) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False, **options))


def _cursor(prompt: Prompt) -> tuple[float, float] | None:
    earlier = [action for step in prompt.past() for action in step.response.actions]
    for said in map(encode_action, reversed(earlier)):
        if "point" in said and said["type"] != "zoom":
            x, y = np.clip(said.get("end", said["point"]), 0, 1).tolist()
            return x, y
    return None
