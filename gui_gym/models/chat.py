"""A model behind any server that speaks OpenAI's chat completions."""

import json
import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, Protocol

from pydantic import BaseModel

from gui_gym.core.agent import Usage
from gui_gym.models.connection import LIMITS, PROBE_TOKENS, ApiConnection, Endpoint, ResponseModel, limit_of
from gui_gym.models.failures import Overflow

MAX_TOKENS = 2048

Sampling = Mapping[str, Any]  # named as in a request to vLLM

_PATH = "/chat/completions"
_LEAST_ROOM, _LEAST_SHARE = 256, 1 / 16  # for a reply: in tokens, and of its prompt


class ModelReply(NamedTuple):
    """What a model wrote.

    `cramped_to` is its number of tokens, if it was cut off by a context that its prompt mostly filled.
    """

    text: str
    is_cut_off: bool
    is_refusal: bool = False
    cramped_to: int = 0


def cut_off(text: str, read: int, written: int, limit: int | None) -> ModelReply:
    """A reply that was cut off. If it is short of its `limit`, it was the context that ended it."""
    most = limit or math.inf
    if written < min(most, _LEAST_ROOM, read * _LEAST_SHARE):
        raise Overflow(f"A prompt of {read:,} tokens left room for a reply of only {written}.")
    return ModelReply(text, True, cramped_to=written if written < min(most, read) else 0)


class ChatModel(Protocol):
    """A model that replies to a chat.

    `images` is the form in which it takes them, as in `dialects.messages`.
    """

    images: str
    usage: Usage
    sampling: Sampling

    def reply(self, messages: Sequence[dict[str, Any]], schema: dict[str, Any] | None = None) -> ModelReply:
        """With `schema`, it is asked to write only JSON that fits. Not every server enforces that."""

    def probe(self, messages: Sequence[dict[str, Any]]) -> None:
        """Ask for a few tokens, and fail as `reply` does."""

    def close(self) -> None: ...


class _Function(BaseModel):
    name: str
    arguments: Any = None


class _ToolCall(BaseModel):
    function: _Function


class _Part(BaseModel):
    text: str = ""


class _Message(BaseModel):
    content: str | list[_Part] | None = None
    refusal: str | None = None
    reasoning_content: str | None = None
    reasoning: str | None = None
    tool_calls: list[_ToolCall] | None = None

    def text(self) -> str:
        """The reply as the model wrote it, before the server took its thought and its calls apart."""
        thought, content = self.reasoning_content or self.reasoning, self.content or self.refusal or ""
        parts = [f"<think>{thought}</think>"] * bool(thought)
        parts.append(content if isinstance(content, str) else "".join(part.text for part in content))
        for function in (call.function for call in self.tool_calls or ()):
            given = function.arguments or "{}"
            arguments = given if isinstance(given, str) else json.dumps(given, ensure_ascii=False)
            call = f'{{"name": {json.dumps(function.name)}, "arguments": {arguments}}}'
            parts.append(f"<tool_call>\n{call}\n</tool_call>")
        return "\n".join(filter(None, parts))


class _Choice(BaseModel):
    message: _Message | None = None
    finish_reason: str | None = None


class _Tokens(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Completion(ResponseModel):
    choices: list[_Choice]
    usage: _Tokens | None = None

    def tokens(self) -> tuple[int, int]:
        usage = self.usage or _Tokens()
        return usage.prompt_tokens or 0, usage.completion_tokens or 0

    def is_aborted(self) -> bool:
        first = self.choices[0] if self.choices else _Choice()
        return first.finish_reason in ("abort", "error") or not (first.message or first.finish_reason)


class ChatEndpoint:
    """A model behind a chat server. `sampling` joins each request, where None drops a key."""

    images = "url"

    def __init__(
        self, endpoint: Endpoint, model: str, sampling: Sampling, retries_time_outs: bool = True
    ) -> None:
        self._connection, self._model = ApiConnection("openai", endpoint), model
        self._retries_time_outs = retries_time_outs
        self.usage, self.sampling = self._connection.usage, sampling

    def reply(self, messages: Sequence[dict[str, Any]], schema: dict[str, Any] | None = None) -> ModelReply:
        form = schema and {"type": "json_schema", "json_schema": {"name": "reply", "schema": schema}}
        body = {"model": self._model, "messages": messages, "response_format": form, **self.sampling}
        ask = partial(
            self._connection.ask, _PATH, kind=_Completion, retries_time_outs=self._retries_time_outs
        )
        try:
            completion = ask(body)
        except Overflow:
            if not limit_of(body):
                raise
            # Some servers want room for the whole limit. With none, a reply gets what the prompt leaves.
            completion = ask({**body, **dict.fromkeys(LIMITS)})
        message, reason = completion.choices[0].message or _Message(), completion.choices[0].finish_reason
        if reason == "length":
            return cut_off(message.text(), *completion.tokens(), limit_of(body))
        is_filtered = reason == "content_filter"
        return ModelReply(message.text(), is_filtered, is_refusal=is_filtered or bool(message.refusal))

    def probe(self, messages: Sequence[dict[str, Any]]) -> None:
        body = {"model": self._model, "messages": messages, **self.sampling}
        name = "max_completion_tokens" if body.get("max_completion_tokens") else "max_tokens"
        self._connection.ask(_PATH, {**body, **dict.fromkeys(LIMITS), name: PROBE_TOKENS}, _Completion)

    def close(self) -> None:
        self._connection.close()
