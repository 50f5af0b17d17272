"""Claude, with Anthropic's computer-use tool."""

import json
import math
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from gui_gym import AgentContext, SetupError
from gui_gym.agents.computer_use import CallResult, ComputerUseAgent, Item, VendorCall
from gui_gym.dialects import Turn
from gui_gym.models.blame import CUT_OFF, EMPTY, MALFORMED, Refusal
from gui_gym.models.connection import PROBE_TOKENS, RETRIES, ApiConnection, Endpoint, ResponseModel
from gui_gym.models.failures import Overflow

TOOLSET = "computer_toolset_20260801"

_PATH = "/v1/messages"
_BETAS = {"computer_20251124": "computer-use-2025-11-24", "computer_20250124": "computer-use-2025-01-24"}
# The service would shrink a larger image by itself, and its points would then be off.
_LONGEST_SIDE, _MOST_PIXELS = 1568, 1_150_000
# Each cut costs the cache and the model's thoughts so far, so it is rare and deep. The service takes 100.
_MOST_IMAGES, _KEPT_IMAGES = 40, 3
_THOUGHTS = ("thinking", "redacted_thinking")
_PROBLEMS = {
    "max_tokens": CUT_OFF,
    "pause_turn": CUT_OFF,
    "schema_enforcement_failed": MALFORMED,
}


class _Tokens(BaseModel):
    input_tokens: int = 0
    cache_creation_input_tokens: int | None = None
    cache_read_input_tokens: int | None = None
    output_tokens: int = 0


class _Message(ResponseModel):
    content: list[Item]
    stop_reason: str | None = None
    usage: _Tokens = _Tokens()

    def tokens(self) -> tuple[int, int]:
        usage = self.usage
        cached = (usage.cache_creation_input_tokens or 0) + (usage.cache_read_input_tokens or 0)
        return usage.input_tokens + cached, usage.output_tokens

    def is_aborted(self) -> bool:
        return self.stop_reason == "server_timeout"


class AnthropicAgent(ComputerUseAgent):
    """The agent for Anthropic's computer use.

    `computer_tool` is the version of that tool, and `template` only a system prompt. The other arguments are
    those of `chat_agent.endpoint`.
    """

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
        request_timeout: float | None = None,
    ) -> None:
        if computer_tool not in (known := [TOOLSET, *_BETAS]):
            raise SetupError(f"Anthropic's computer tool is {' or '.join(known)}, not {computer_tool!r}.")
        endpoint = Endpoint(base_url, api_key_env, retries, request_timeout)
        super().__init__(ApiConnection("anthropic", endpoint), template)
        self._settings = {"model": model, "max_tokens": max_tokens, "temperature": temperature}
        self._settings |= {"cache_control": {"type": "ephemeral"}}
        self._extra_body = extra_body or {}
        self._tool = computer_tool
        self._headers = {"anthropic-beta": _BETAS[computer_tool]} if computer_tool in _BETAS else {}

    def reset(self, context: AgentContext) -> None:
        super().reset(context)
        self._messages: list[Item] = []

    def shown_size(self, size: tuple[int, int]) -> tuple[int, int]:
        scale = min(1, _LONGEST_SIDE / max(size), math.sqrt(_MOST_PIXELS / math.prod(size)))
        return max(int(size[0] * scale), 16), max(int(size[1] * scale), 16)

    def begin(self, text: str, now: Turn) -> list[VendorCall]:
        return self._send([self._user(text, now)])

    def go_on(self, results: list[CallResult], page: str) -> list[VendorCall]:
        content = self._answered(results) + [_text(page)] * bool(page)
        messages = [*self._messages, {"role": "user", "content": content}]
        if len(_images_in(messages)) > _MOST_IMAGES:
            messages = _with_last_images(messages, _KEPT_IMAGES)
        return self._send(messages)

    def try_out(self, text: str, now: Turn) -> None:
        body = {**self._body([self._user(text, now)]), "max_tokens": PROBE_TOKENS, "thinking": None}
        self.connection.ask(_PATH, body, _Message, self._headers)

    def shorten(self, has_too_many_images: bool) -> bool:
        if self._is_open and (count := len(_images_in(self._messages))):
            self._messages = _with_last_images(self._messages, min(count // 2, _KEPT_IMAGES))
            return True
        return super().shorten(has_too_many_images)

    def _send(self, messages: list[Item]) -> list[VendorCall]:
        body = self._body(messages)
        message = self.connection.ask(_PATH, body, _Message, self._headers, retries_time_outs=False)
        shown = [
            {k: v for k, v in block.items() if k not in ("signature", "data")} for block in message.content
        ]
        self.reply = json.dumps(shown, ensure_ascii=False)
        if message.stop_reason == "refusal":
            raise Refusal(f"Anthropic stopped the reply as a refusal: {self.reply}")
        if message.stop_reason == "model_context_window_exceeded":
            raise Overflow("The reply reached the end of the model's context window.")
        self._messages = [*messages, {"role": "assistant", "content": _replayable(message.content)}]
        problem = _PROBLEMS.get(message.stop_reason or "", "" if any(map(_says, shown)) else EMPTY)
        uses = [block for block in message.content if block.get("type") == "tool_use"]
        calls = [VendorCall(str(block.get("id")), block, problem) for block in uses]
        return calls or [VendorCall("", {"content": shown}, problem)]

    def _body(self, messages: list[Item]) -> Item:
        chat = {"system": self.system, "tools": self._tools(), "messages": messages}
        return {**self._settings, **chat, **self._extra_body}

    def _user(self, text: str, now: Turn) -> Item:
        return {"role": "user", "content": [_text(text), self._image(now)]}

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

    def _answered(self, results: list[CallResult]) -> list[Item]:
        """A call that looks gets its image, and so does the last. That of an error comes after it."""
        blocks: list[Item] = []
        for result in results:
            call, content = result.call, [_text(result.text if result.text.strip() else "OK")]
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
        return {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": data}}


def _text(text: str) -> Item:
    return {"type": "text", "text": text}


def _says(block: Item) -> bool:
    return block.get("type") == "tool_use" or bool(str(block.get("text") or "").strip())


def _replayable(content: list[Item]) -> list[Item]:
    """The service takes back no blank text, no unsigned thought, and no turn that ends on a thought."""

    def is_whole(block: Item) -> bool:
        kind = str(block.get("type"))
        if "thinking" in kind:
            return bool(block.get("signature") or block.get("data"))
        return kind != "text" or _says(block)

    kept = list(filter(is_whole, content))
    return kept if kept and kept[-1].get("type") not in _THOUGHTS else [*kept, _text("…")]


def _images_in(items: list[Item]) -> list[Item]:
    """Of messages or of blocks."""
    found = []
    for item in items:
        if item.get("type") == "image":
            found.append(item)
        elif item.get("role") == "user" or item.get("type") == "tool_result":
            found += _images_in(item["content"])
    return found


def _with_last_images(messages: list[Item], count: int) -> list[Item]:
    """A thought is bound to all that came before it, and is refused once that changes. So those go too."""
    kept = {id(image) for image in _images_in(messages)[::-1][:count]}

    def trimmed(item: Item) -> Item:
        if item.get("type") == "image" and id(item) not in kept:
            return _text("(This screenshot is no longer shown.)")
        if "role" not in item and item.get("type") != "tool_result":
            return item
        return {**item, "content": [trimmed(it) for it in item["content"] if it.get("type") not in _THOUGHTS]}

    return list(map(trimmed, messages))
