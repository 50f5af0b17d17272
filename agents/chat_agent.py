"""Agents that ask a chat model, in its dialect: `endpoint` and `hf`."""

from collections.abc import Mapping
from typing import Any

from gui_gym import AgentContext, dialects
from gui_gym.client.chat import MAX_TOKENS, ChatEndpoint, ChatModel
from gui_gym.client.connection import REQUEST_TIMEOUT, RETRIES, Endpoint
from gui_gym.client.local import LocalModel
from gui_gym.dialects.prompts import shown_turns
from gui_gym.dialects.registry import get_dialect


class ChatAgent:
    def __init__(self, model: ChatModel, dialect: str, template: str | None) -> None:
        self.dialect, self.usage = dialect, model.usage
        self._model, self._template = model, template

    def reset(self, context: AgentContext) -> None:
        self._context = context
        self._turns: list[dialects.Turn] = []

    def act(self, observation: dict[str, Any], info: dict[str, Any]) -> str:
        turns, form = self._turns, get_dialect(self.dialect).on(self._context.platform)
        for index in shown_turns(form, len(turns)) - shown_turns(form, len(turns) + 1):
            turns[index].forget_screenshot()
        turns.append(dialects.Turn(observation))
        chat = dialects.messages(
            self.dialect, turns, self._context, template=self._template, images=self._model.images
        )
        turns[-1].reply = self._model.reply(chat)
        return turns[-1].reply

    def close(self) -> None:
        self._model.close()


def endpoint(
    *,
    base_url: str,
    model: str,
    dialect: str,
    template: str | None = None,
    max_tokens: int = MAX_TOKENS,
    temperature: float = 0,
    extra_body: Mapping[str, Any] | None = None,
    api_key_env: str | None = None,
    retries: int = RETRIES,
    request_timeout: float = REQUEST_TIMEOUT,
) -> ChatAgent:
    server = Endpoint(base_url, api_key_env, retries, request_timeout, extra_body)
    return ChatAgent(ChatEndpoint(server, model, max_tokens, temperature), dialect, template)


def hf(
    *,
    model: str,
    dialect: str = "native",
    template: str | None = None,
    max_tokens: int = MAX_TOKENS,
    temperature: float = 0,
) -> ChatAgent:
    return ChatAgent(LocalModel(model, max_tokens, temperature), dialect, template)
