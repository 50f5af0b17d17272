"""OpenAI's models, with the computer tool of its Responses API."""

import json
import logging
import sys
import threading
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from gui_gym import AgentContext, SetupError
from gui_gym.agents.computer_use import CallResult, ComputerUseAgent, Item, VendorCall
from gui_gym.dialects import Turn
from gui_gym.models.blame import CUT_OFF, EMPTY, Refusal
from gui_gym.models.connection import PROBE_TOKENS, RETRIES, ApiConnection, Endpoint, ResponseModel

logger = logging.getLogger("gui_gym")

_PATH = "/responses"
_TOOL, _PREVIEW = "computer", "computer_use_preview"
_CALLS = ("computer_call", "function_call")

_terminal = threading.Lock()


class _Tokens(BaseModel):
    input_tokens: int = 0
    output_tokens: int = 0


class _Response(ResponseModel):
    id: str
    output: list[Item]
    status: str | None = None
    incomplete_details: Item | None = None
    usage: _Tokens | None = None

    def tokens(self) -> tuple[int, int]:
        return (self.usage.input_tokens, self.usage.output_tokens) if self.usage else (0, 0)

    def says(self, kind: str) -> bool:
        messages = (item.get("content") or () for item in self.output if item.get("type") == "message")
        return any(isinstance(part, dict) and part.get(kind) for parts in messages for part in parts)

    def is_aborted(self) -> bool:
        return self.status not in (None, "completed", "incomplete")


class OpenAIAgent(ComputerUseAgent):
    """The agent for OpenAI's computer use.

    `computer_tool` is the type of that tool, and `template` only a system prompt. The other arguments are
    those of `chat_agent.endpoint`.
    """

    vendor = "openai"

    def __init__(
        self,
        *,
        model: str,
        computer_tool: str = _TOOL,
        template: str | None = None,
        max_tokens: int | None = None,
        temperature: float | None = None,
        extra_body: Mapping[str, Any] | None = None,
        base_url: str | None = None,
        api_key_env: str | None = None,
        retries: int = RETRIES,
        request_timeout: float | None = None,
    ) -> None:
        if computer_tool not in (_TOOL, _PREVIEW):
            raise SetupError(f"OpenAI's computer tool is {_TOOL} or {_PREVIEW}, not {computer_tool!r}.")
        endpoint = Endpoint(base_url, api_key_env, retries, request_timeout)
        super().__init__(ApiConnection("openai", endpoint), template)
        self._settings = {"model": model, "max_output_tokens": max_tokens, "temperature": temperature}
        self._tool, self._extra_body = computer_tool, extra_body or {}

    def reset(self, context: AgentContext) -> None:
        super().reset(context)
        self._previous: str | None = None
        self._approved: set[str] = set()

    def begin(self, text: str, now: Turn) -> list[VendorCall]:
        return self._send(self._body([self._user(text, now)], None))

    def go_on(self, results: list[CallResult], page: str) -> list[VendorCall]:
        return self._send(self._body(self._answered(results, page), self._previous))

    def try_out(self, text: str, now: Turn) -> None:
        body = {**self._body([self._user(text, now)], None), "max_output_tokens": PROBE_TOKENS}
        self.connection.ask(_PATH, body, _Response)

    def approve(self, call: VendorCall) -> None:
        """Only a person at the terminal acknowledges a safety check."""
        if not (checks := call.item.get("pending_safety_checks")):
            return
        said = json.dumps(checks)  # as ASCII, so that it cannot steer the terminal
        if not (sys.stdin and sys.stdin.isatty()):
            logger.warning("OpenAI raised a safety check. With no terminal to ask at, it gives up: %s", said)
            raise Refusal(f"OpenAI raised a safety check, and there was no terminal to ask at: {said}")
        action = json.dumps(call.item.get("actions") or call.item.get("action"))
        with _terminal:
            print(f"OpenAI raised a safety check: {said}\nRun {action} all the same? [y/N]", file=sys.stderr)
            if sys.stdin.readline().strip().lower() not in ("y", "yes"):
                raise Refusal(f"The user declined OpenAI's safety check: {said}")
        self._approved.add(call.id)

    def _send(self, body: Item) -> list[VendorCall]:
        response = self.connection.ask(_PATH, body, _Response, retries_time_outs=False)
        shown = [{k: v for k, v in item.items() if k != "encrypted_content"} for item in response.output]
        self._previous, self.reply = response.id, json.dumps(shown, ensure_ascii=False)
        reason = (response.incomplete_details or {}).get("reason")
        if response.says("refusal") or reason == "content_filter":
            raise Refusal(f"OpenAI refused to go on: {self.reply}")
        items = [item for item in shown if item.get("type") in _CALLS]
        is_cut_off = reason or response.status == "incomplete"
        problem = CUT_OFF if is_cut_off else "" if items or response.says("text") else EMPTY
        calls = [VendorCall(str(item.get("call_id")), item, problem) for item in items]
        return calls or [VendorCall("", {"output": shown}, problem)]

    def _body(self, items: list[Item], previous: str | None) -> Item:
        chat = {"instructions": self.system, "tools": self._tools(), "input": items, "truncation": "auto"}
        return {**self._settings, **chat, "previous_response_id": previous, **self._extra_body}

    def _user(self, text: str, now: Turn) -> Item:
        detail = "original" if self._tool == _TOOL else "high"
        return _said(text, {"type": "input_image", "detail": detail, "image_url": now.image_url(self.size)})

    def _tools(self) -> list[Item]:
        computer: Item = {"type": self._tool}
        if self._tool == _PREVIEW:
            computer |= {"display_width": self.size[0], "display_height": self.size[1]}
            computer["environment"] = "browser" if self.context.platform == "web" else "linux"
        extras = [
            {"type": "function", "name": name, "description": said, "parameters": schema, "strict": False}
            for name, said, schema in self.extra_tools
        ]
        return [computer, *extras]

    def _answered(self, results: list[CallResult], page: str) -> list[Item]:
        """A computer call's output has no room for words, so those follow as the user's."""
        items, words = [], []
        for result in results:
            call, text = result.call, f"{'Error: ' * result.is_error}{result.text}"
            if call.item.get("type") == "function_call":
                items.append({"type": "function_call_output", "call_id": call.id, "output": text or "OK"})
                continue
            if call.id:
                items.append(self._screenshot(result))
            words += [f"{call.id}: {text}" if call.id else text] * (bool(text) and not result.is_look)
        words += [page] * bool(page)
        return [*items, _said("\n".join(words))] if words else items

    def _screenshot(self, result: CallResult) -> Item:
        call, image = (
            result.call,
            {"type": "computer_screenshot", "image_url": result.seen.image_url(self.size)},
        )
        item: Item = {"type": "computer_call_output", "call_id": call.id, "output": image}
        if checks := call.item.get("pending_safety_checks"):
            if call.id not in self._approved:  # it was not run, but the service goes on only after a yes
                self.approve(call)
            item["acknowledged_safety_checks"] = checks
        return item


def _said(text: str, *parts: Item) -> Item:
    return {"role": "user", "content": [{"type": "input_text", "text": text}, *parts]}
