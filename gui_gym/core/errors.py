"""The three kinds of failure: the caller's bug, the policy's bad action, a backend fault."""

from collections.abc import Iterable
from difflib import get_close_matches


class GuiGymError(Exception):
    """Root of every error that gui_gym raises."""


class UsageError(GuiGymError, ValueError):
    """An argument or a call is wrong."""


class TaskError(UsageError):
    """A task or suite is unknown or badly defined."""


class SetupError(GuiGymError):
    """The machine lacks something: a browser, a font, an extra, a key, an endpoint that answers."""


class NoRoom(SetupError):
    """Every server or node is full, or out of reach."""


class SnapshotError(GuiGymError):
    """A snapshot cannot be restored here."""


class OracleError(GuiGymError):
    """The task has no oracle, or its oracle cannot find what it needs on screen."""


class ActionError(GuiGymError):
    """Raised by a backend to refuse the policy's action. The env reports it as `action_error`."""


class CutShort(ActionError):
    """Raised by a backend that ran out of time after `count` characters. The env still observes it."""

    def __init__(self, text: str, count: int) -> None:
        super().__init__(text, count)
        self.typed, self._length = text[:count], len(text)

    def __str__(self) -> str:
        return f"Typing took too long, and stopped after {len(self.typed)} of {self._length} characters."


class NoPage(GuiGymError):
    """The page cannot be read now. A task's predicate that asks for it does not hold."""


class ParseError(GuiGymError, ValueError):
    """A model's text is no action in its dialect. The message is written for the model."""


class FormatError(GuiGymError, ValueError):
    """A dialect cannot say these actions."""


class EndpointError(GuiGymError):
    """Raised by an agent whose model gave no answer. An evaluation leaves the episode out of its score."""


class BackendError(GuiGymError):
    """Raised by a backend that crashed or hung. The env reports it as `env_error`."""


class Breakage(BackendError):
    """A crash or a hang on a sound machine, which an action can have caused. In a step, the episode fails."""


def describe(error: BaseException) -> str:
    """One line for an error. Ours speak for themselves; others need their type."""
    return str(error) if isinstance(error, GuiGymError) else f"{type(error).__name__}: {error}"


def suggest(name: str, known: Iterable[str]) -> str:
    """A sentence that names the nearest known names, or nothing."""
    near = get_close_matches(name, list(known), n=3)
    return f" Did you mean {' or '.join(map(repr, near))}?" if near else ""
