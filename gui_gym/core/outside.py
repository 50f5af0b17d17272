"""What a task from an outside benchmark has in place of our checkpoints and screens."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from gui_gym.core.errors import BackendError

# "ended" is the screen's own doing, as when a page has been submitted.
Ending = Literal["done", "fail", "out_of_steps", "ended"]


@dataclass(frozen=True)
class Ruling:
    """A benchmark's own verdict on an episode.

    `credit` is its partial score for one that has not succeeded. `checks` are names, each with whether it
    held, and `side_effects` any damage that it reports. Damage earns no progress.
    """

    success: bool
    credit: float = 0.0
    checks: tuple[tuple[str, bool], ...] = ()
    side_effects: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not 0 <= self.credit <= 1:
            raise BackendError(f"The benchmark's verifier gave a score of {self.credit}, outside 0 to 1.")


@dataclass(frozen=True)
class Outside:
    """How a benchmark runs one of its tasks. Each part is optional.

    `referee` is its verifier, and returns a `Ruling`. It is called once, however the episode ends, with those
    of `ending`, `answer`, `evidence`, `backend`, `episode`, `frames` and `outputs` that it names. `frames`
    are PNGs of the start and of the screen after each step. `outputs` has each step's output, with whether
    the action was refused. If it raises, the episode is an `env_error`, unless that is a `Breakage`. With
    `is_repeatable` it changes nothing and is quick, so it is also asked at the start, and at each step under
    `EndOnSuccess`.

    `backend(size)` makes the `Backend` that takes the place of the platform's. Tasks share an env if theirs
    are equal, so use a frozen dataclass or one object for all. `obstacle()` says in a sentence why the task
    cannot run on this machine, or returns "". It is called for every task, so it has to be quick.
    """

    referee: Callable[..., Ruling] | None = None
    is_repeatable: bool = False
    backend: Callable[[tuple[int, int]], Any] | None = None
    obstacle: Callable[[], str] = str
