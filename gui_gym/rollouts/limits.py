"""What stops an evaluation early: its token budget, a dead endpoint, a wrong dialect."""

import threading

from gui_gym.core.errors import SetupError
from gui_gym.dialects.fitting import DialectWatch

MAX_FAILURES = 5  # episodes in a row


class Limits:
    """When a run must stop, for all workers. With `asks_server`, a late agent has lost its server."""

    def __init__(self, max_tokens: int | None = None, asks_server: bool = False) -> None:
        self.asks_server = asks_server
        self.watch: DialectWatch | None = None
        self.max_tokens, self.tokens, self.last_failure = max_tokens, 0, ""
        self._failures: set[Exception] = set()
        self._lock = threading.Lock()

    @property
    def is_spent(self) -> bool:
        return self.max_tokens is not None and self.tokens >= self.max_tokens

    def spend(self, tokens: int) -> None:
        with self._lock:
            self.tokens += tokens

    def check_counting(self) -> None:
        """Called after each answer, to check that its tokens were counted."""
        if self.max_tokens is not None and not self.tokens:
            raise SetupError("--max-total-tokens needs an agent, and a server, that say how many they use.")

    def note_ending(self, endpoint_failure: Exception | None) -> None:
        """Count the episodes in a row whose model gave no answer. One batch's failure counts once."""
        with self._lock:
            self._failures = {*self._failures, endpoint_failure} if endpoint_failure else set()
            self.last_failure = str(endpoint_failure or self.last_failure)
            if len(self._failures) >= MAX_FAILURES:
                raise SetupError(
                    f"{MAX_FAILURES} episodes in a row got no answer. {endpoint_failure}\n"
                    "Run the same command again to resume."
                )


class NoLimits(Limits):
    """The limits of `Rollouts`, which never stop a run: its caller sees every episode, and decides."""

    def note_ending(self, endpoint_failure: Exception | None) -> None:
        pass
