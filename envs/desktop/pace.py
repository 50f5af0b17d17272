"""What the keyboard and the pointer wait for. The sandbox and a user's display each know it in their way."""

from contextlib import AbstractContextManager
from typing import Protocol


class Pace(Protocol):
    def acting(self, is_timed: bool) -> AbstractContextManager[None]:
        """All the waits of one action share a deadline."""

    def is_overdue(self) -> bool: ...

    def until_managed(self) -> object:
        """Until the window manager has handled all input."""

    def until_idle(self) -> object:
        """Until the programs have handled all input."""

    def until_settled(self) -> object:
        """Until they have also drawn what follows from it."""
