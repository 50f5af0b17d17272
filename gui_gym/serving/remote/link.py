"""The way from a client to its session."""

from abc import ABC, abstractmethod
from typing import Any, Protocol

from gui_gym.core.errors import BackendError
from gui_gym.serving.remote.messages import Json

CALL_SECONDS = 600  # a backend has shorter deadlines of its own, but a replay takes many steps


class LinkLost(BackendError):
    """The session is gone, and its episode with it."""


class Link(Protocol):
    def call(self, kind: str, data: Json) -> Json:
        """What `ServerSession.answer` returns or raises, or `LinkLost`."""

    def close(self) -> None: ...


class Machines(ABC):
    """Where sessions can be opened."""

    @abstractmethod
    def connect(self) -> Link:
        """A new session, or `NoRoom`."""

    def close(self) -> None:  # noqa: B027
        """Let the machines go, once the last session has closed."""

    def __deepcopy__(self, memo: Any) -> "Machines":
        return self  # gymnasium deep-copies env arguments
