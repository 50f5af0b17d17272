"""Claude, with Anthropic's computer-use tool."""

import json
import math
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from gui_gym import AgentContext, EndpointError, SetupError
from gui_gym.agents.computer_use import Call, ComputerUseAgent, Item, Result, opening
from gui_gym.client.chat import CUT_OFF
from gui_gym.client.connection import REQUEST_TIMEOUT, RETRIES, Answer, Connection, Endpoint
from gui_gym.dialects import Turn

TOOLSET = "computer_toolset_20260801"

_BETAS = {"computer_20251124": "computer-use-2025-11-24", "computer_20250124": "computer-use-2025-01-24"}
# The service would shrink a larger image by itself, and its points would then be off.
_LONGEST_SIDE, _MOST_PIXELS = 1568, 1_150_000
_KEPT_IMAGES = 3


class _Tokens(BaseModel):
    input_tokens: int = 0
    cache_creation_input_tokens: int | None = None
    cache_read_input_tokens: int | None = None
    output_tokens: int = 0


class _Message(Answer):
    content: list[Item]
    stop_reason: str | None = None
    usage: _Tokens = _Tokens()

    def tokens(self) -> tuple[int, int]:
        usage = self.usage
        cached = (usage.cache_creation_input_tokens or 0) + (usage.cache_read_input_tokens or 0)
        return usage.input_tokens + cached, usage.output_tokens

    def is_empty(self) -> bool:
        if self.stop_reason in ("pause_turn", "schema_enforcement_failed"):
            return True
        has_said = any(block.get("type") == "tool_use" or block.get("text") for block in self.content)
        return not has_said and self.stop_reason not in ("max_tokens", "refusal")


class AnthropicAgent(ComputerUseAgent):
    vendor = "anthropic"

    def __init__(
        self,
        *,
        model: str,
        computer_tool: str = TOOLSET,
        template: str | None = None,
        max_tokens: int = 8192,
        temperature: float | None = None,
        extra_body: Mapping[str, Any] | None = None,
        base_url: str | None = None,
        api_key_env: str | None = None,
        retries: int = RETRIES,
        request_timeout: float = REQUEST_TIMEOUT,
    ) -> None:
        if computer_tool not in (known := [TOOLSET, *_BETAS]):
            raise SetupError(f"Anthropic's computer tool is {' or '.join(known)}, not {computer_tool!r}.")
        endpoint = Endpoint(base_url, api_key_env, retries, request_timeout, extra_body)
        super().__init__(Connection("anthropic", endpoint), template)
        self._settings = {"model": model, "max_tokens": max_tokens, "temperature": temperature}
        self._tool = computer_tool

    def reset(self, context: AgentContext) -> None:
        super().reset(context)
        self._messages: list[Item] = []
        self._images: list[Item] = []

    def shown_size(self, size: tuple[int, int]) -> tuple[int, int]:
        scale = min(1, _LONGEST_SIDE / max(size), math.sqrt(_MOST_PIXELS / math.prod(size)))
        return max(int(size[0] * scale), 16), max(int(size[1] * scale), 16)

    def exchange(self, now: Turn, results: list[Result]) -> list[Call]:
        content = self._answered(results) if results else [_text(opening(now)), self._image(now)]
        self._messages.append({"role": "user", "content": content})
        body = {
            **self._settings,
            "system": self.prompt(now),
            "tools": self._tools(),
            "messages": self._messages,
        }
        headers = {"anthropic-beta": _BETAS[self._tool]} if self._tool in _BETAS else {}
        message = self.connection.ask("/v1/messages", body, _Message, headers)
        shown = [
            {k: v for k, v in block.items() if k not in ("signature", "data")} for block in message.content
        ]
        self.reply = json.dumps(shown, ensure_ascii=False)
        if message.stop_reason in ("refusal", "model_context_window_exceeded"):
            raise EndpointError(f"Anthropic stopped the reply: {message.stop_reason}.")
        self._messages.append({"role": "assistant", "content": message.content or [_text("…")]})
        problem = CUT_OFF if message.stop_reason == "max_tokens" else ""
        uses = [block for block in message.content if block.get("type") == "tool_use"]
        calls = [Call(str(block.get("id")), block, problem) for block in uses]
        return calls or [Call("", {"content": shown}, problem)]

    def _tools(self) -> list[Item]:
        computer: Item = {"type": self._tool}
        if self._tool != TOOLSET:
            computer |= {
                "name": "computer",
                "display_width_px": self.size[0],
                "display_height_px": self.size[1],
            }
        if self._tool == "computer_20251124":
            computer["enable_zoom"] = True
        extras = [
            {"name": n, "description": said, "input_schema": schema} for n, said, schema in self.extra_tools
        ]
        return [computer, *extras]

    def _answered(self, results: list[Result]) -> list[Item]:
        """A call that looks gets its image, and so does the last. That of an error comes after it."""
        blocks: list[Item] = []
        for result in results:
            call, content = result.call, [_text(result.text or "OK")]
            if not call.id:
                return [*content, self._image(result.seen)]
            given = call.item.get("input")
            names = call.item.get("name"), given.get("action") if isinstance(given, dict) else None
            if not result.is_error and (result is results[-1] or "screenshot" in names or "zoom" in names):
                content.append(self._image(result.seen))
            block = {
                "type": "tool_result",
                "tool_use_id": call.id,
                "content": content,
                "is_error": result.is_error,
            }
            blocks.append(
                block | {key: value for key, value in call.item.items() if key == "toolset_name" and value}
            )
        return [*blocks, self._image(results[-1].seen)] if results[-1].is_error else blocks

    def _image(self, turn: Turn) -> Item:
        data = turn.image_url(self.size).partition(",")[2]
        self._images.append(
            {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": data}}
        )
        if len(self._images) > _KEPT_IMAGES:
            oldest = self._images.pop(0)  # changed in place, where the chat holds it
            oldest.clear()
            oldest.update(_text("(This screenshot is no longer shown.)"))
        return self._images[-1]


def _text(text: str) -> Item:
    return {"type": "text", "text": text}
