"""OpenAI's models, with the computer tool of its Responses API."""

import json
import sys
import threading
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from gui_gym import AgentContext, EndpointError, SetupError
from gui_gym.agents.computer_use import Call, ComputerUseAgent, Item, Result, opening
from gui_gym.client.chat import CUT_OFF
from gui_gym.client.connection import REQUEST_TIMEOUT, RETRIES, Answer, Connection, Endpoint
from gui_gym.dialects import Turn

_TOOL, _PREVIEW = "computer", "computer_use_preview"
_CALLS = ("computer_call", "function_call")

_terminal = threading.Lock()


class _Tokens(BaseModel):
    input_tokens: int = 0
    output_tokens: int = 0


class _Response(Answer):
    id: str
    output: list[Item]
    status: str | None = None
    incomplete_details: Item | None = None
    usage: _Tokens | None = None

    @property
    def is_cut_off(self) -> bool:
        return (self.incomplete_details or {}).get("reason") == "max_output_tokens"

    def tokens(self) -> tuple[int, int]:
        return (self.usage.input_tokens, self.usage.output_tokens) if self.usage else (0, 0)

    def says(self, kind: str) -> bool:
        messages = (item.get("content") or () for item in self.output if item.get("type") == "message")
        return any(isinstance(part, dict) and part.get(kind) for parts in messages for part in parts)

    def is_empty(self) -> bool:
        has_said = self.says("text") or self.says("refusal")
        has_called = any(item.get("type") in _CALLS for item in self.output)
        return not self.is_cut_off and (
            self.status not in (None, "completed") or not (has_said or has_called)
        )


class OpenAIAgent(ComputerUseAgent):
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
        request_timeout: float = REQUEST_TIMEOUT,
    ) -> None:
        if computer_tool not in (_TOOL, _PREVIEW):
            raise SetupError(f"OpenAI's computer tool is {_TOOL} or {_PREVIEW}, not {computer_tool!r}.")
        endpoint = Endpoint(base_url, api_key_env, retries, request_timeout, extra_body)
        super().__init__(Connection("openai", endpoint), template)
        self._settings = {"model": model, "max_output_tokens": max_tokens, "temperature": temperature}
        self._tool = computer_tool

    def reset(self, context: AgentContext) -> None:
        super().reset(context)
        self._previous: str | None = None
        self._approved: set[str] = set()

    def exchange(self, now: Turn, results: list[Result]) -> list[Call]:
        image = {"type": "input_image", "detail": "original" if self._tool == _TOOL else "high"}
        items = self._answered(results) or [
            _said(opening(now), {**image, "image_url": now.image_url(self.size)})
        ]
        body = {**self._settings, "instructions": self.prompt(now), "tools": self._tools(), "input": items}
        body |= {"previous_response_id": self._previous, "truncation": "auto"}
        response = self.connection.ask("/responses", body, _Response)
        shown = [{k: v for k, v in item.items() if k != "encrypted_content"} for item in response.output]
        self._previous, self.reply = response.id, json.dumps(shown, ensure_ascii=False)
        if response.says("refusal"):
            raise EndpointError("OpenAI refused to go on.")
        problem = CUT_OFF if response.is_cut_off else ""
        calls = [
            Call(str(item.get("call_id")), item, problem) for item in shown if item.get("type") in _CALLS
        ]
        return calls or [Call("", {"output": shown}, problem)]

    def approve(self, call: Call) -> None:
        """Only a person at the terminal acknowledges a safety check."""
        if not (checks := call.item.get("pending_safety_checks")):
            return
        said = json.dumps(checks)  # as ASCII, so that it cannot steer the terminal
        if not (sys.stdin and sys.stdin.isatty()):
            raise EndpointError(f"OpenAI raised a safety check, and there is no terminal to ask at: {said}")
        action = json.dumps(call.item.get("actions") or call.item.get("action"))
        with _terminal:
            print(f"OpenAI raised a safety check: {said}\nRun {action} all the same? [y/N]", file=sys.stderr)
            if sys.stdin.readline().strip().lower() not in ("y", "yes"):
                raise EndpointError(f"The user declined OpenAI's safety check: {said}")
        self._approved.add(call.id)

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

    def _answered(self, results: list[Result]) -> list[Item]:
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
        return [*items, _said("\n".join(words))] if words else items

    def _screenshot(self, result: Result) -> Item:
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
