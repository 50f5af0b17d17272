"""Agents that ask a chat model, in its dialect: `endpoint` and `hf`."""

from collections.abc import Mapping
from typing import Any

from gui_gym import AgentContext, actions, dialects
from gui_gym.client.chat import CUT_OFF, MAX_TOKENS, ChatEndpoint, ChatModel, Reply
from gui_gym.client.connection import REQUEST_TIMEOUT, RETRIES, ChatTooLong, Endpoint
from gui_gym.client.local import LocalModel
from gui_gym.dialects.prompts import shown_turns
from gui_gym.dialects.registry import get_dialect


class ChatAgent:
    def __init__(self, model: ChatModel, dialect: str, template: str | None) -> None:
        self.dialect, self.usage, self.reply = dialect, model.usage, ""
        self._model, self._template = model, template

    def reset(self, context: AgentContext) -> None:
        self._context = context
        self._turns: list[dialects.Turn] = []

    def act(self, observation: dict[str, Any], info: dict[str, Any]) -> str | dict[str, Any]:
        turns, form = self._turns, get_dialect(self.dialect).on(self._context.platform)
        for index in shown_turns(form, len(turns)) - shown_turns(form, len(turns) + 1):
            turns[index].forget_screenshot()
        turns.append(dialects.Turn(observation))
        reply = self._ask()
        self.reply = turns[-1].reply = reply.text
        return actions.unreadable(CUT_OFF) if reply.is_cut_off else reply.text

    def close(self) -> None:
        self._model.close()

    def _ask(self) -> Reply:
        """Long episodes are mostly failures, so one that outgrows the context must not leave the score."""
        turns, images = self._turns, self._model.images
        while True:
            chat = dialects.messages(
                self.dialect, turns, self._context, template=self._template, images=images
            )
            try:
                return self._model.reply(chat)
            except ChatTooLong:
                if len(turns) == 1:
                    raise
                del turns[: len(turns) // 2]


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
