"""What the agents on the vendors' computer-use tools share: they run a reply's calls one by one."""

import json
from abc import ABC, abstractmethod
from collections import deque
from dataclasses import dataclass
from typing import Any, ClassVar

from gui_gym import ActionType, AgentContext, ParseError, SetupError, UsageError, actions
from gui_gym.agents.shortening import clipped
from gui_gym.dialects import Turn, check_template
from gui_gym.dialects.calls import cursor_after
from gui_gym.dialects.catalog.vendors import EXTRAS
from gui_gym.dialects.prompts import in_own_numbers, system_prompt
from gui_gym.dialects.reading import read_actions
from gui_gym.dialects.registry import get_dialect
from gui_gym.dialects.schemas import tool_of
from gui_gym.dialects.subtasks import SUBTASK_COMPLETE, is_guided
from gui_gym.models.blame import PolicyMistake, Refusal, answered
from gui_gym.models.connection import ApiConnection

Item = dict[str, Any]

TEMPLATE = (
    "You operate {device} for a user, through your tools. When the user's task is done, call `done`. "
    "If the task asks a question, give `done` the answer and nothing else. "
    "If it cannot or must not be done, call `fail`.{tools}"
)

_NOT_RUN = "Not executed: an earlier computer action in this turn failed."  # Anthropic's API fixes the words
_FREE_LOOKS = 2  # replies in a row that only look; the next costs a WAIT, which also lets time pass
_STEP, _LEAST_ROOM, _MOST_ROOM = 300, 200, 50_000  # characters


@dataclass(frozen=True)
class VendorCall:
    """One call in a vendor's reply.

    `item` is as the vendor gave it. With no `id`, it is a reply of plain text. A `problem` refuses it.
    """

    id: str
    item: Item
    problem: str = ""


@dataclass(frozen=True)
class CallResult:
    call: VendorCall
    text: str
    is_error: bool
    seen: Turn
    is_look: bool = False  # it cost no step, and `text` says where the pointer is


class ComputerUseAgent(ABC):
    vendor: ClassVar[str]

    def __init__(self, connection: ApiConnection, template: str | None) -> None:
        self.usage, self.reply = connection.usage, ""
        self.connection, self._template = connection, TEMPLATE if template is None else template
        self._dialect = get_dialect(self.vendor)
        try:
            check_template(self._template, system_only=True)
        except UsageError as error:
            raise SetupError(str(error)) from None

    def reset(self, context: AgentContext) -> None:
        self.context, self.size = context, self.shown_size(context.size)
        self.extra_tools = [tool_of(verb) for verb in EXTRAS if verb.types[0] in context.allowed_types]
        self._waiting: deque[VendorCall] = deque()
        self._results: list[CallResult] = []
        self._running: tuple[VendorCall, list[Any]] | None = None
        self._cursor: tuple[float, float] | None = None
        self._instruction: str | None = None
        self._steps: list[str] = []
        self._room = _MOST_ROOM  # characters, for each text that opens a conversation
        self._is_open = self._has_replied = False

    def act(self, observation: dict[str, Any], info: dict[str, Any]) -> list[dict[str, Any]]:
        try:
            return self._act(observation, info)
        except (PolicyMistake, Refusal) as lack:
            self.usage.add(0, 0)  # it was a decision all the same
            self.reply, self._running = str(lack), None
            return [actions.fail() if isinstance(lack, Refusal) else actions.unreadable(self.reply)]

    def close(self) -> None:
        self.connection.close()

    @abstractmethod
    def begin(self, text: str, now: Turn) -> list[VendorCall]:
        """Open a new conversation. Keep the reply in `reply`, and return its calls."""

    @abstractmethod
    def go_on(self, results: list[CallResult], page: str) -> list[VendorCall]:
        """Send the results, and the text of the screen that they end on. A failure changes nothing."""

    @abstractmethod
    def try_out(self, text: str, now: Turn) -> None:
        """Ask for a few tokens, outside the conversation."""

    def probe(self) -> None:
        self.try_out(self._now.observation["instruction"], self._now)

    def shorten(self, has_too_many_images: bool) -> bool:
        """A vendor's conversation cannot be edited at will, so a new one begins, with a list of the steps."""
        if self._is_open:
            self._is_open = False
            return True
        before = self._opening()
        while self._opening() == before and self._room > _LEAST_ROOM:
            self._room //= 2
        return self._opening() != before

    def shown_size(self, size: tuple[int, int]) -> tuple[int, int]:
        return size

    def approve(self, call: VendorCall) -> None:  # noqa: B027 - only some vendors ask
        """Called just before a call is run."""

    def _act(self, observation: dict[str, Any], info: dict[str, Any]) -> list[dict[str, Any]]:
        seen, asked, is_zoomed = Turn(observation), 0, False
        self._now = seen
        if self._instruction is None:
            self._prepare(observation["instruction"])
        if self._running:
            (call, ran), is_error = self._running, bool(info["action_error"])
            text = "\n\n".join(
                filter(None, (observation["output"], self._news_in(observation["instruction"])))
            )
            self._results.append(CallResult(call, text, is_error, seen))
            done = "; ".join(action.described() for action in ran)
            self._steps.append(" ".join(f"{done[:_STEP]} {observation['output'][:_STEP]}".split()))
            if not is_error:
                self._cursor = cursor_after(ran, self._cursor)
                is_zoomed = bool(ran) and ran[-1].type is ActionType.ZOOM
        while True:
            while not self._waiting:
                self._waiting += answered(self._exchange, self, is_first=not self._has_replied)
                self._results, asked = [], asked + 1
                self._is_open = self._has_replied = True
            call = self._waiting.popleft()
            if self._results and self._results[-1].is_error:
                self._results.append(CallResult(call, _NOT_RUN, True, seen))
            elif (batch := self._start(call)) or is_zoomed or asked > _FREE_LOOKS:
                return batch or [actions.wait()]
            else:
                self._results.append(CallResult(call, self._pointer(), False, seen, is_look=True))

    def _prepare(self, instruction: str) -> None:
        """The system prompt and the tools come before all else in a chat, so they may never change."""
        self._instruction = instruction
        self.system = system_prompt(self._dialect, self.size, self.context, self._template, instruction)
        if is_guided(instruction):
            self.extra_tools.append(tool_of(SUBTASK_COMPLETE))

    def _exchange(self) -> list[VendorCall]:
        if self._is_open:
            return self.go_on(self._results, self._page())
        return self.begin(self._opening(), self._now)

    def _opening(self) -> str:
        now, steps = self._now.observation, "\n".join(f"{n}. {step}" for n, step in enumerate(self._steps, 1))
        texts = (steps and f"Your steps so far:\n{steps}", now["output"], self._page())
        return "\n".join([now["instruction"], *(clipped(text, self._room) for text in texts if text)])

    def _page(self) -> str:
        now = self._now.observation
        elements = in_own_numbers(now.get("elements", ""), self._dialect.view(self.size))
        texts = {"Location: ": now.get("location"), "Elements:\n": elements}
        return "\n".join(label + text for label, text in texts.items() if text)

    def _news_in(self, instruction: str) -> str:
        """A vendor's chat is only added to, so a workflow's next subtask follows the last call's result."""
        before, self._instruction = self._instruction, instruction
        return "" if before == instruction else instruction

    def _start(self, call: VendorCall) -> list[dict[str, Any]]:
        self.approve(call)
        view, problem = self._dialect.view(self.size, cursor=self._cursor), call.problem
        try:
            read = [] if problem else read_actions(self._dialect, json.dumps(call.item), view)
        except ParseError as error:
            read, problem = [], str(error)
        self._running = call, read
        return [actions.unreadable(problem)] if problem else [action.to_dict() for action in read]

    def _pointer(self) -> str:
        if not self._cursor:
            return "The pointer has not moved yet."
        x, y = (round(share * side) for share, side in zip(self._cursor, self.size, strict=True))
        return f"The pointer is at ({x}, {y})."
