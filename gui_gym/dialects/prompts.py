"""The chat that asks a model for its next reply."""

import base64
import contextlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from PIL import Image

from gui_gym.core.action import ActionType
from gui_gym.core.agent import AgentContext
from gui_gym.core.errors import ParseError, UsageError
from gui_gym.core.frames import png_of
from gui_gym.core.languages import english_name
from gui_gym.core.letterbox import Size, resized, size_of
from gui_gym.core.spaces import Observation
from gui_gym.dialects.additions import NEEDS
from gui_gym.dialects.calls import View
from gui_gym.dialects.dialect import Dialect
from gui_gym.dialects.meanings import meaning
from gui_gym.dialects.reading import read_actions
from gui_gym.dialects.scanning import after_thought, to_json
from gui_gym.dialects.subtasks import SUBTASK_COMPLETE, is_guided
from gui_gym.dialects.templates import Section, Template, check_template, parsed
from gui_gym.dialects.verbs import Verb

Part = dict[str, Any]
Message = dict[str, Any]

TEMPLATE = """You operate {device} for a user. You see its screen, and act on it until their task is done.

Your actions, where ? marks what may be left out:
{actions}

{coordinates}

Reply in this form:
{form}{tools}"""
# The pieces of the user's turns, from which a dialect's template is made.
TASK = "{% if not guided %}Task: {% endif %}{instruction}"
STEPS = "{% if steps %}\n\nYour steps so far:\n{steps}{% endif %}"
RESULT = "{% if result %}{speaker}: {result}{% endif %}"
SEEN = RESULT + "{image}{% if not image %}{% if not result %}(This screenshot is no longer shown.)"
SEEN += "{% endif %}{% endif %}"


def turns_template(user: Sequence[str], later: Sequence[str] = (SEEN,), system: str = "") -> str:
    """A template for the user's turns. Each text of `user` and `later` is a message."""
    sections = [*(f"[[user]]\n{text}" for text in user), *(f"[[later]]\n{text}" for text in later)]
    return "\n".join([system or TEMPLATE, *sections, ""])


# The task has a message of its own, and a turn with nothing left to show has none.
_SPARSE = [RESULT, "{% if image %}{image}{% endif %}"]
TASK_APART = turns_template([TASK + STEPS, *_SPARSE], _SPARSE)
IMAGE_FIRST = turns_template([f"{{image}}{TASK}{STEPS}"])
IN_TOOL_RESPONSES = turns_template(
    [f"{{image}}{TASK}{STEPS}"], [f"<tool_response>\n{SEEN}\n</tool_response>"]
)

_USUAL = turns_template([f"{TASK}{STEPS}\n{SEEN}"]) + "[[step]]\n{number}. {summary}\n[[between steps]]\n\n\n"
# What a turn's sections do not place follows them, so that no template hides it.
_UNPLACED = {"result": "{speaker}: ", "image": "", "location": "Location: ", "elements": "Elements:\n"}
_DEVICES = {
    **dict.fromkeys(("android", "adb"), "an Android phone"),
    "desktop": "a Linux desktop",
    "multi": "an Android phone, a web browser and a Linux desktop, one at a time",
    "web": "a web browser",
}
_SUMMARY = re.compile(r"^Action:[ \t]*(.+)|<(?:conclusion|action)>\s*([^\n<]+)", re.MULTILINE)
_REASON = re.compile(r"^Reason:.+", re.MULTILINE)
_CONTROL_TOKEN = re.compile(r"<(?=\|\w{1,40}\|>|(?:image|end_of_utterance)>)")
_ELEMENT_PLACE = re.compile(r"(?<= at )\(([01]\.\d+), ([01]\.\d+)\)$", re.MULTILINE)
_MAX_SUMMARY, _MAX_OLD_OUTPUT = 300, 300


@dataclass
class Turn:
    """The `observation` that a model saw, and its `reply`, which is empty while it is to come.

    Keep a turn, and its screenshot is encoded only once.
    """

    observation: Observation
    reply: str = ""
    _urls: dict[Size, str] = field(default_factory=dict, init=False, repr=False)
    _summary: tuple[str, str] = field(default=("", ""), init=False, repr=False)
    _question: tuple[str, str] = field(default=("", ""), init=False, repr=False)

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
            # An action in JSON says nothing of what it was aimed at.
            summary = " ".join([lines[-1], *_REASON.findall(said)[-1:]]) if lines else said
            self._summary = self.reply, " ".join(summary.split())[:_MAX_SUMMARY]
        return self._summary[1]

    def question(self, dialect: Dialect, size: Size) -> str:
        """What it asked the user, if that was all that it did. Then the next output is the user's alone."""
        if self._question[0] != self.reply:
            self._question = self.reply, ""
            with contextlib.suppress(ParseError):
                match read_actions(dialect, self.reply, dialect.view(size)):
                    case [action] if action.type is ActionType.ASK_USER:
                        self._question = self.reply, action.text
        return self._question[1]


def system_prompt(
    dialect: Dialect, size: Size, context: AgentContext | None, template: str, instruction: str
) -> str:
    """The system prompt alone, for an agent that makes the user's turns by itself."""
    check_template(template, system_only=True)
    values = _task_values(dialect, size, context, instruction, False)
    return "".join(section.text(values) for section in parsed(template)["system"])


def chat(
    dialect: Dialect,
    turns: Sequence[Turn],
    context: AgentContext | None,
    template: str | None,
    elements: str,
    images: str,
) -> list[Message]:
    sections = {**parsed(_USUAL), **parsed(dialect.template or _USUAL)}
    sections.update({} if template is None else parsed(template))
    history, now, last = dialect.history, len(turns) - 1, turns[-1].observation
    if "screenshot" not in last:
        raise UsageError("The last turn has no screenshot.")
    first, size = max(now - max(history.replies, history.screenshots), 0), size_of(last["screenshot"])
    shown = {n for n in shown_turns(dialect, len(turns)) if "screenshot" in turns[n].observation}
    elements = in_own_numbers(inert(elements), dialect.view(size))
    questions = [turn.question(dialect, size) for turn in turns[:now]]
    if context and ActionType.ASK_USER not in context.allowed_types:  # then the output is the env's refusal
        questions = [""] * now
    steps = _steps(sections, turns, questions, max(first - history.summaries, 0), first)
    task = _task_values(dialect, size, context, last["instruction"], bool(elements))

    def said(role: str, text: str) -> Message:
        return {"role": role, "content": text if images == "url" else [_text(text)]}

    of_system = {**task, **_texts(turns, questions, now), "steps": steps, "elements": elements}
    messages = [said("system", text) for section in sections["system"] if (text := section.text(of_system))]
    in_system = _placed(sections["system"])
    for index in range(first, now + 1):
        pictured = {index, *[0] * (index == first)} & shown
        values = {
            **task,
            **_texts(turns, questions, index),
            "steps": "" if "steps" in in_system else steps,
            "elements": elements * (index == now),
            "image": [_image(dialect, turns[n], images) for n in sorted(pictured)],
            "current": index == now,
        }
        own = sections["user" if index == first else "later"]
        placed = _placed(own) | (in_system if index == now else set())
        contents = _contents(own, values, placed)
        if index == first and "instruction" not in placed | in_system:
            contents[:1] = [[parsed(TASK)["system"][0].text(task) + "\n", *(contents or [[]])[0]]]
        messages += [{"role": "user", "content": _parts(content)} for content in contents]
        if index < now:
            messages.append(said("assistant", history.replayed(turns[index].reply) or "(no reply)"))
    return messages


def shown_turns(dialect: Dialect, count: int) -> set[int]:
    """The turns whose screenshots are in the prompt."""
    history = dialect.history
    too_many = max(count - 1 - history.screenshots, 0)
    first = min(too_many + -too_many % history.dropped_together, max(count - 1, 0))
    return {*range(first, count), *[0] * history.keeps_first_screenshot}


def _task_values(
    dialect: Dialect, size: Size, context: AgentContext | None, instruction: str, with_elements: bool
) -> dict[str, Any]:
    def listed(verbs: Sequence[Verb]) -> str:
        return "\n".join(f"- {dialect.syntax.usage(verb)}: {meaning(verb, with_elements)}" for verb in verbs)

    allowed, platform = (set(context.allowed_types), context.platform) if context else (set(ActionType), "")
    needed = allowed & NEEDS.get(platform, allowed)
    taught = [verb for verb in dialect.verbs if allowed.intersection(verb.types)]
    added = [verb for verb in dialect.added if needed.intersection(verb.types)]
    if is_guided(instruction) and any(ActionType.DONE in verb.types for verb in taught):
        added.append(SUBTASK_COMPLETE)
    (width, height), (right, bottom) = dialect.resize(size), dialect.view(size).extent
    unit = "in pixels of the screenshot" if dialect.scale == "pixels" else "whatever the screenshot's size"
    can_call = any(ActionType.API in verb.types for verb in dialect.verbs)
    schemas = "\n".join(map(to_json, context.tools)) if context and can_call else ""
    return {
        "device": _DEVICES.get(platform, "a screen"),
        "actions": listed([*taught, *added]),
        "added_actions": listed(added),
        "coordinates": f"A point (x, y) goes from (0, 0), top left, to ({right}, {bottom}), {unit}.",
        "form": dialect.syntax.form,
        "tools": schemas and f"\n\nThe API:\n{schemas}",
        "schemas": schemas,
        "language": english_name(context.locale if context else "en"),
        "guided": is_guided(instruction),
        **{"instruction": instruction, "width": str(width), "height": str(height)},
    }


def _texts(turns: Sequence[Turn], questions: Sequence[str], index: int) -> dict[str, str]:
    observation = turns[index].observation
    return {
        "speaker": _speaker(questions[index - 1] if index else ""),
        "result": inert(observation.get("output", "")),
        "location": inert(observation.get("location", "")),
    }


def _speaker(question: str) -> str:
    """The user's words stand apart from an app's, which could otherwise pass for a consent."""
    return f"The user's reply to {inert(to_json(question[:_MAX_OLD_OUTPUT]))}" if question else "Result"


def _steps(sections: Template, turns: Sequence[Turn], questions: Sequence[str], start: int, end: int) -> str:
    (step,), (between,), lines = sections["step"], sections["between steps"], []
    for index in range(start, end):
        # The last of these results is given in full, with the next turn.
        result = turns[index + 1].observation.get("output", "")[:_MAX_OLD_OUTPUT] * (index + 1 < end)
        turn, speaker = turns[index], _speaker(questions[index])
        unplaced = f" ({speaker}: {result})" * bool(result and "result" not in step.placed)
        values = {"summary": turn.summary(), "reply": turn.reply, "result": result, "speaker": speaker}
        lines.append(step.text({**values, "number": str(index + 1), "index": str(index)}) + unplaced)
    return inert(between.text({}).join(lines))


def _placed(sections: Sequence[Section]) -> set[str]:
    return {name for section in sections for name in section.placed}


def _contents(sections: Sequence[Section], values: dict[str, Any], placed: set[str]) -> list[list[Any]]:
    """The pieces of a turn's messages. A section whose conditions leave nothing makes no message."""
    contents = [pieces for section in sections if (pieces := section.filled(values))]
    has_image = any(piece is values["image"] for pieces in contents for piece in pieces)
    for name, label in _UNPLACED.items():
        if values[name] and not (has_image if name == "image" else name in placed):
            contents = contents or [[]]
            follows_text = isinstance(next(filter(None, reversed(contents[-1])), None), str)
            contents[-1] += ["\n" * bool(label and follows_text) + label.format_map(values), values[name]]
    return contents


def _parts(pieces: list[Any]) -> list[Part]:
    """A piece is a text, or a list of images."""
    parts: list[Part] = []
    for piece in filter(None, pieces):
        if not isinstance(piece, str):
            parts += piece
        elif parts and "text" in parts[-1]:
            parts[-1]["text"] += piece
        else:
            parts.append(_text(piece))
    return parts or [_text("")]


def in_own_numbers(elements: str, view: View) -> str:
    """The list of elements with their places in the dialect's numbers.

    An observation places its elements by fractions, which a model would copy into its reply.
    """
    if view.extent == (1, 1):
        return elements
    return _ELEMENT_PLACE.sub(
        lambda at: "({}, {})".format(*view.write((float(at[1]), float(at[2])))), elements
    )


def inert(text: str) -> str:
    """The text with its special tokens disarmed.

    A page's text must not end a turn, or stand for an image, when it is tokenised.
    """
    return _CONTROL_TOKEN.sub("< ", text)


def _text(text: str) -> Part:
    return {"type": "text", "text": text}


def _image(dialect: Dialect, turn: Turn, form: str) -> Part:
    if form == "placeholder":
        return {"type": "image"}
    frame = turn.observation["screenshot"]
    size = dialect.resize(size_of(frame))
    if form == "url":
        return {"type": "image_url", "image_url": {"url": turn.image_url(size)}}
    return {"type": "image", "image": Image.fromarray(resized(frame, size))}
