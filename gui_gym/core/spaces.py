"""The observation and action spaces, and a text space that holds any Unicode."""

import multiprocessing
import string
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector.utils import create_shared_memory, read_from_shared_memory, write_to_shared_memory
from numpy.typing import NDArray

MAX_TEXT = 10_000
MAX_LISTING = 50_000  # characters of `elements`
MAX_SCROLL = 50.0
MAX_DURATION = 5.0
ACTION_TYPE_COUNT = 32

Frame = NDArray[np.uint8]
Observation = dict[str, Any]
Info = dict[str, Any]
StepResult = tuple[Observation, float, bool, bool, Info]

_SAMPLE_LENGTH = 12
_PADDING = 0x110000  # one past the last code point


class UnicodeText(spaces.Text):
    """Any string up to `max_length`. Samples are short and alphanumeric."""

    def __init__(self, max_length: int = MAX_TEXT) -> None:
        super().__init__(max_length, min_length=0, charset=string.ascii_letters + string.digits)

    def contains(self, x: Any) -> bool:
        return isinstance(x, str) and len(x) <= self.max_length

    def sample(self, mask: Any = None, probability: Any = None) -> str:
        if mask is None and probability is None:
            mask = (int(self.np_random.integers(min(_SAMPLE_LENGTH, self.max_length) + 1)), None)
        return super().sample(mask, probability)

    def __repr__(self) -> str:
        return f"UnicodeText({self.max_length})"


@spaces.flatten.register(UnicodeText)
def _flatten(space: UnicodeText, text: str) -> NDArray[np.int32]:  # type: ignore[misc]
    codes = np.full(space.max_length, _PADDING, np.int32)
    codes[: len(text)] = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<i4")
    return codes


@spaces.unflatten.register(UnicodeText)
def _unflatten(space: UnicodeText, codes: NDArray[np.int32]) -> str:  # type: ignore[misc]
    return str(codes[codes != _PADDING].astype("<i4").tobytes(), "utf-32-le", "surrogatepass")


@spaces.flatten_space.register(UnicodeText)
def _flatten_space(space: UnicodeText) -> spaces.Box:
    return spaces.Box(0, _PADDING, (space.max_length,), np.int32)


class _SharedTexts(Sequence[str]):
    """A live view of shared memory. `AsyncVectorEnv` reads it once, then deep-copies it at each step."""

    def __init__(self, space: UnicodeText, rows: NDArray[np.int32]) -> None:
        self._space, self._rows = space, rows

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return tuple(self)[index]
        return _unflatten(self._space, self._rows[index])

    def __deepcopy__(self, memo: Any) -> tuple[str, ...]:
        return tuple(self)


def _rows(space: UnicodeText, memory: Any) -> NDArray[np.int32]:
    return np.frombuffer(memory.get_obj(), np.int32).reshape(-1, space.max_length)


@create_shared_memory.register(UnicodeText)
def _create_shared(space: UnicodeText, n: int = 1, ctx: Any = multiprocessing) -> Any:
    return ctx.Array("i", n * space.max_length)


@read_from_shared_memory.register(UnicodeText)
def _read_shared(space: UnicodeText, memory: Any, n: int = 1) -> Any:
    return _SharedTexts(space, _rows(space, memory))


@write_to_shared_memory.register(UnicodeText)
def _write_shared(space: UnicodeText, index: int, text: str, memory: Any) -> None:
    _rows(space, memory)[index] = _flatten(space, text)


def clip_text(text: str) -> str:
    """Fit text into the text space, keeping its head and tail."""
    if len(text) <= MAX_TEXT:
        return text
    gap = "\n[...]\n"
    half = (MAX_TEXT - len(gap)) // 2
    return text[:half] + gap + text[-half:]


def screenshot_space(size: tuple[int, int], *counts: int) -> spaces.Box:
    """The space of RGB screenshots of this size. `counts` are further axes in front, as for a batch."""
    # Box keeps four arrays of its own shape: 11 MB at 1280x720. Broadcast views of one pixel cost nothing.
    box = spaces.Box(0, 255, (1, 1, 3), np.uint8)
    box._shape = (*counts, size[1], size[0], 3)
    for name in ("low", "high", "bounded_below", "bounded_above"):
        setattr(box, name, np.broadcast_to(getattr(box, name), box.shape))
    return box


def observation_space(size: tuple[int, int], observed: Sequence[str] = ()) -> spaces.Dict:
    texts = {
        name: UnicodeText(MAX_LISTING if name == "elements" else MAX_TEXT)
        for name in ("instruction", "output", *observed)
    }
    return spaces.Dict([("screenshot", screenshot_space(size)), *texts.items()])


def action_space() -> spaces.Dict:
    return spaces.Dict(
        type=spaces.Discrete(ACTION_TYPE_COUNT),
        point=spaces.Box(0, 1, (2,), np.float32),
        end=spaces.Box(0, 1, (2,), np.float32),
        scroll=spaces.Box(-MAX_SCROLL, MAX_SCROLL, (2,), np.float32),
        duration=spaces.Box(0, MAX_DURATION, (1,), np.float32),
        text=UnicodeText(),
    )
