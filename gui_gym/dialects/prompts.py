"""The chat that asks a model for its next reply."""

import base64
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from PIL import Image

from gui_gym.core.action import ActionType
from gui_gym.core.agent import AgentContext
from gui_gym.core.backend import Element
from gui_gym.core.errors import UsageError
from gui_gym.core.frames import png_of
from gui_gym.core.letterbox import Size, resized, size_of
from gui_gym.core.spaces import Observation
from gui_gym.dialects.dialect import Dialect
from gui_gym.dialects.meanings import meaning
from gui_gym.dialects.scanning import after_thought, to_json
from gui_gym.dialects.subtasks import SUBTASK_COMPLETE, is_guided

Part = dict[str, Any]
Message = dict[str, Any]

TEMPLATE = """You operate {device} for a user. You see its screen, and act on it until their task is done.

Your actions, where ? marks what may be left out:
{actions}

{coordinates}

Reply in this form:
{form}{tools}"""

_DEVICES = {
    "android": "an Android phone",
    "desktop": "a Linux desktop",
    "multi": "an Android phone, a web browser and a Linux desktop, one at a time",
    "web": "a web browser",
}
_PLACEHOLDER = re.compile(r"\{(device|actions|coordinates|form|tools|instruction|width|height)\}")
_SUMMARY = re.compile(r"^Action:[ \t]*(.+)|<(?:conclusion|action)>\s*([^\n<]+)", re.MULTILINE)
_CONTROL_TOKEN = re.compile(r"<(?=\|\w{1,40}\|>|(?:image|end_of_utterance)>)")
_MAX_SUMMARY, _MAX_OLD_OUTPUT = 300, 300


@dataclass
class Turn:
    """What a model saw, and what it replied. Keep a turn, and its screenshot is encoded only once."""

    observation: Observation
    reply: str = ""
    _urls: dict[Size, str] = field(default_factory=dict, init=False, repr=False)
    _summary: tuple[str, str] = field(default=("", ""), init=False, repr=False)

    def image_url(self, size: Size) -> str:
        if size not in self._urls:
            png = png_of(resized(self.observation["screenshot"], size))
            self._urls[size] = f"data:image/png;base64,{base64.b64encode(png).decode()}"
        return self._urls[size]

    def forget_screenshot(self) -> None:
        """Free its memory, once no prompt will show it again."""
        self.observation = {key: value for key, value in self.observation.items() if key != "screenshot"}
        self._urls.clear()

    def summary(self) -> str:
        if self._summary[0] != self.reply:
            said = after_thought(self.reply)
            lines = [line or tagged for line, tagged in _SUMMARY.findall(said)]
            self._summary = self.reply, " ".join((lines[-1] if lines else said).split())[:_MAX_SUMMARY]
        return self._summary[1]


def system_prompt(
    dialect: Dialect, size: Size, context: AgentContext | None, template: str, instruction: str
) -> str:
    allowed = set(context.allowed_types if context else ActionType)
    taught = [verb for verb in dialect.verbs if allowed.intersection(verb.types)]
    if is_guided(instruction) and any(ActionType.DONE in verb.types for verb in taught):
        taught.append(SUBTASK_COMPLETE)
    lines = [f"- {dialect.syntax.usage(verb)}: {meaning(verb)}" for verb in taught]
    (width, height), (right, bottom) = dialect.resize(size), dialect.view(size).extent
    unit = "in pixels of the screenshot" if dialect.scale == "pixels" else "whatever the screenshot's size"
    can_call = context and context.tools and any(ActionType.API in verb.types for verb in dialect.verbs)
    values = {
        "device": _DEVICES.get(context.platform if context else "", "a screen"),
        "actions": "\n".join(lines),
        "coordinates": f"A point (x, y) goes from (0, 0), top left, to ({right}, {bottom}), {unit}.",
        "form": dialect.syntax.form,
        "tools": "\n\nThe API:\n" + "\n".join(map(to_json, context.tools)) if context and can_call else "",
        **{"instruction": instruction, "width": str(width), "height": str(height)},
    }
    return _PLACEHOLDER.sub(lambda found: values[found[1]], template)


def chat(
    dialect: Dialect, turns: Sequence[Turn], system: str, elements: Sequence[Element] | None, images: str
) -> list[Message]:
    history, now, as_urls = dialect.history, len(turns) - 1, images == "url"
    first = max(now - max(history.replies, history.screenshots), 0)
    shown = {n for n in shown_turns(dialect, len(turns)) if n == now or "screenshot" in turns[n].observation}
    messages = [{"role": "system", "content": system if as_urls else [_text(system)]}]
    for index in range(first, now + 1):
        turn = turns[index]
        parts = [_text(_opening(turns, max(first - history.summaries, 0), first))] if index == first else []
        if index == first and index and 0 in shown:
            parts.append(_image(dialect, turns[0], images))
        seen = [_text(f"Result: {inert(output)}")] if (output := turn.observation.get("output")) else []
        seen += [_image(dialect, turn, images)] if index in shown else []
        seen += [_text(_listed(elements))] if elements is not None and index == now else []
        seen = seen or [_text("(This screenshot is no longer shown.)")]
        if history.result_tag and index > first:
            seen = [_text(f"<{history.result_tag}>\n"), *seen, _text(f"\n</{history.result_tag}>")]
        messages.append({"role": "user", "content": [*parts, *seen]})
        if index < now:
            reply = turn.reply or "(no reply)"
            messages.append({"role": "assistant", "content": reply if as_urls else [_text(reply)]})
    return messages


def shown_turns(dialect: Dialect, count: int) -> set[int]:
    """The turns whose screenshots are in the prompt."""
    history = dialect.history
    return {*range(max(count - 1 - history.screenshots, 0), count), *[0] * history.keeps_first_screenshot}


def _opening(turns: Sequence[Turn], start: int, end: int) -> str:
    instruction = turns[-1].observation["instruction"]
    task = instruction if is_guided(instruction) else f"Task: {instruction}"
    lines = [task, *["", "Your steps so far:"] * (start < end)]
    for index in range(start, end):
        # The last of these results is given in full, with the next turn.
        output = turns[index + 1].observation.get("output", "")[:_MAX_OLD_OUTPUT] * (index + 1 < end)
        lines.append(inert(f"{index + 1}. {turns[index].summary()}{f' (Result: {output})' * bool(output)}"))
    return "\n".join(lines) + "\n"


def inert(text: str) -> str:
    """A page's text must not end a turn, or stand for an image, when it is tokenised."""
    return _CONTROL_TOKEN.sub("< ", text)


def _listed(elements: Sequence[Element]) -> str:
    return "Elements:\n" + "\n".join(f"{n}: {e.role} {to_json(e.name)}" for n, e in enumerate(elements))


def _text(text: str) -> Part:
    return {"type": "text", "text": text}


def _image(dialect: Dialect, turn: Turn, form: str) -> Part:
    if form == "placeholder":
        return {"type": "image"}
    if (frame := turn.observation.get("screenshot")) is None:
        raise UsageError("The last turn has no screenshot.")
    size = dialect.resize(size_of(frame))
    if form == "url":
        return {"type": "image_url", "image_url": {"url": turn.image_url(size)}}
    return {"type": "image", "image": Image.fromarray(resized(frame, size))}
