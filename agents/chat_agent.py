"""Agents that ask a chat model, in its dialect: `endpoint` and `hf`."""

import logging
import re
from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import Any

from gui_gym import AgentContext, actions, dialects
from gui_gym.agents.shortening import Chat, bare, shorten
from gui_gym.dialects.prompts import shown_turns
from gui_gym.dialects.registry import get_dialect
from gui_gym.models.blame import CUT_OFF, EMPTY, PolicyMistake, Refusal, answered
from gui_gym.models.chat import MAX_TOKENS, ChatEndpoint, ChatModel, ModelReply, Sampling
from gui_gym.models.connection import RETRIES, Endpoint
from gui_gym.models.failures import RequestRejected
from gui_gym.models.local import LocalModel

logger = logging.getLogger("gui_gym")

_DEFAULTS = {"max_tokens": MAX_TOKENS, "temperature": 0}


def sampling_of(
    dialect: str,
    platform: str | None,
    *,
    max_tokens: int | None = None,
    temperature: float | None = None,
    extra_body: Mapping[str, Any] | None = None,
) -> dict[str, Any]:
    """What `endpoint` and `hf` ask for: the settings of the dialect's makers, and over those the user's."""
    return _sampling(dialect, platform, _chosen(max_tokens, temperature, extra_body))


def _chosen(max_tokens: int | None, temperature: float | None, extra_body: Sampling | None) -> Sampling:
    given = {"max_tokens": max_tokens, "temperature": temperature}
    return {**{name: value for name, value in given.items() if value is not None}, **(extra_body or {})}


def _sampling(dialect: str, platform: str | None, chosen: Sampling) -> dict[str, Any]:
    merged = {**_DEFAULTS, **get_dialect(dialect).on(platform).sampling, **chosen}
    return {name: value for name, value in merged.items() if value is not None}


class ChatAgent:
    """An agent that prompts a chat model in a dialect. `chosen` is the user's part of the sampling."""

    def __init__(self, model: ChatModel, dialect: str, template: str | None, chosen: Sampling) -> None:
        self.dialect, self.usage, self.reply = dialect, model.usage, ""
        self._model, self._template, self._chosen = model, template, chosen

    def reset(self, context: AgentContext) -> None:
        self._context = context
        self._model.sampling = _sampling(self.dialect, context.platform, self._chosen)
        self._turns: list[dialects.Turn] = []

    def act(self, observation: dict[str, Any], info: dict[str, Any]) -> str | dict[str, Any]:
        turns, form = self._turns, get_dialect(self.dialect).on(self._context.platform)
        for index in shown_turns(form, len(turns)) - shown_turns(form, len(turns) + 1):
            turns[index].forget_screenshot()
        turns.append(dialects.Turn(observation))
        try:
            reply = answered(self._ask, self, is_first=len(turns) == 1)
        except (PolicyMistake, Refusal) as lack:
            self.usage.add(0, 0)  # it was a decision all the same
            self.reply = str(lack)
            return actions.fail() if isinstance(lack, Refusal) else actions.unreadable(self.reply)
        self.reply = turns[-1].reply = reply.text
        if reply.is_refusal:
            self.reply = reply.text or "A content filter stopped the reply."
            return actions.fail()
        if reply.is_cut_off or not reply.text.strip():
            return actions.unreadable(CUT_OFF if reply.is_cut_off else EMPTY)
        return reply.text

    def close(self) -> None:
        self._model.close()

    def probe(self) -> None:
        self._model.probe(self._chat([bare(self._turns[-1])], self._model.images))

    def shorten(self, has_too_many_images: bool) -> bool:
        return shorten(self._turns, partial(self._chat, images="placeholder"), has_too_many_images)

    def _ask(self) -> ModelReply:
        """A reply that its own history crowded out is asked for again, for as long as that makes room."""
        room = 0
        while True:
            try:
                reply = self._model.reply(self._chat(self._turns, self._model.images))
            except RequestRejected as error:
                if self._drop_refused_settings(error):
                    continue
                raise
            if not (reply.cramped_to > room and len(self._turns) > 1 and self.shorten(False)):
                return reply
            room = reply.cramped_to

    def _chat(self, turns: Sequence[dialects.Turn], images: str) -> Chat:
        return dialects.messages(self.dialect, turns, self._context, template=self._template, images=images)

    def _drop_refused_settings(self, error: RequestRejected) -> bool:
        """Some published settings are vLLM's own, and other servers refuse what they do not know."""
        if type(error) is not RequestRejected or not error.status or len(self._turns) > 1:
            return False
        published = self._model.sampling.keys() - self._chosen.keys() - _DEFAULTS.keys()
        for name in (refused := published & set(re.findall(r"\w+", str(error)))):
            _warn_once(name, self.dialect)
        self._chosen = {**self._chosen, **dict.fromkeys(refused)}
        self._model.sampling = _sampling(self.dialect, self._context.platform, self._chosen)
        return bool(refused)


@cache
def _warn_once(setting: str, dialect: str) -> None:
    logger.warning("The server refuses %s, a published setting of %s, so it is left out.", setting, dialect)


def endpoint(
    *,
    base_url: str,
    model: str,
    dialect: str,
    template: str | None = None,
    max_tokens: int | None = None,
    temperature: float | None = None,
    extra_body: Mapping[str, Any] | None = None,
    api_key_env: str | None = None,
    retries: int = RETRIES,
    request_timeout: float | None = None,
) -> ChatAgent:
    """The agent for a model behind a server with OpenAI's chat API. See docs/models.md.

    Args:
        base_url: The server's address.
        model: The name that the server knows the model by.
        dialect: The form in which it is prompted, and its replies are read.
        template: Sections of the prompt that replace the dialect's own.
        max_tokens: The longest reply. It and `temperature` replace the settings of the dialect's makers.
        extra_body: JSON that joins each request, in which None drops a key.
        api_key_env: The environment variable that holds the key.
        retries: How often a request that may pass is sent again.
        request_timeout: Seconds for each request. By default it follows from the reply's limit.
    """
    server = Endpoint(base_url, api_key_env, retries, request_timeout)
    chat = ChatEndpoint(server, model, {}, retries_time_outs=False)
    return ChatAgent(chat, dialect, template, _chosen(max_tokens, temperature, extra_body))


def hf(
    *,
    model: str,
    dialect: str = "native",
    template: str | None = None,
    max_tokens: int | None = None,
    temperature: float | None = None,
    extra_body: Mapping[str, Any] | None = None,
) -> ChatAgent:
    """The agent for a model of transformers in this process.

    `model` is a folder or a hub's name. The other arguments are those of `endpoint`.
    """
    return ChatAgent(LocalModel(model, {}), dialect, template, _chosen(max_tokens, temperature, extra_body))
