"""Put a question to a task's user."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from gui_gym.core.locale import Locale
from gui_gym.core.task import Event, Evidence, TaskSpec, call_with

# Given a question and a description of each thing that the user could say, it tells which are asked for.
Listener = Callable[[str, Sequence[str]], Sequence[bool]]


@dataclass(frozen=True)
class Conversation:
    """What a task's `user` may know besides the question. `earlier` has the "ask" events so far."""

    earlier: tuple[Event, ...] = ()
    listener: Listener | None = None


def ask(
    task: TaskSpec, question: str, t: Locale, evidence: Evidence, listener: Listener | None = None
) -> Event:
    """The "ask" event, which holds the reply."""
    conversation = Conversation(tuple(event for event in evidence.events if event.kind == "ask"), listener)
    known = {"t": t, "conversation": conversation, **evidence.params}
    return Event("ask", question, {"reply": call_with(task.user or _nothing_to_add, question, **known)})


def _nothing_to_add(question: str, t: Locale) -> str:
    """The reply of a task with no user. It approves nothing, since the task may be one to give up."""
    return t("I have nothing to add. Please go on as you see fit.")
