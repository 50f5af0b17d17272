"""A model behind any server that speaks OpenAI's chat completions."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from pydantic import BaseModel

from gui_gym.client.connection import Answer, Connection, Endpoint
from gui_gym.core.agent import Usage

MAX_TOKENS = 2048
CUT_OFF = "The reply was cut off at its limit of tokens, so nothing was run."


class Reply(NamedTuple):
    text: str
    is_cut_off: bool


class ChatModel(Protocol):
    """`images` is the form in which it takes them, as in `dialects.messages`."""

    images: str
    usage: Usage

    def reply(self, messages: Sequence[dict[str, Any]], schema: dict[str, Any] | None = None) -> Reply:
        """With `schema`, it is asked to write only JSON that fits. Not every server enforces that."""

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
        """As the model wrote it, before the server took its thought and its calls apart."""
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
    message: _Message
    finish_reason: str | None = None


class _Tokens(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Completion(Answer):
    choices: list[_Choice]
    usage: _Tokens | None = None

    def tokens(self) -> tuple[int, int]:
        usage = self.usage or _Tokens()
        return usage.prompt_tokens or 0, usage.completion_tokens or 0

    def is_empty(self) -> bool:
        """A model that spent all of its tokens has answered, however badly."""
        if not self.choices or (choice := self.choices[0]).finish_reason in (
            "content_filter",
            "abort",
            "error",
        ):
            return True
        return not choice.message.text().strip() and choice.finish_reason != "length"


class ChatEndpoint:
    images = "url"

    def __init__(self, endpoint: Endpoint, model: str, max_tokens: int, temperature: float) -> None:
        self._connection = Connection("openai", endpoint)
        self._settings = {"model": model, "max_tokens": max_tokens, "temperature": temperature}
        self.usage = self._connection.usage

    def reply(self, messages: Sequence[dict[str, Any]], schema: dict[str, Any] | None = None) -> Reply:
        form = schema and {"type": "json_schema", "json_schema": {"name": "reply", "schema": schema}}
        body = {**self._settings, "messages": messages, "response_format": form}
        choice = self._connection.ask("/chat/completions", body, _Completion).choices[0]
        return Reply(choice.message.text(), choice.finish_reason == "length")

    def close(self) -> None:
        self._connection.close()
