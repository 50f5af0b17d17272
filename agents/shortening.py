"""Make a chat that does not fit a little shorter. Its largest part gives way."""

from collections.abc import Callable, Sequence
from typing import Any

from gui_gym.dialects import Turn

Chat = list[dict[str, Any]]

_TEXTS = ("output", "elements", "location")
_IMAGE = 3000  # characters that cost about as many tokens as a screenshot
_SHORTEST = 200  # characters


def shorten(turns: list[Turn], chat_of: Callable[[Sequence[Turn]], Chat], has_too_many_images: bool) -> bool:
    """Drop part of the history, and return whether anything was left to drop.

    The last turn keeps its screenshot.
    """
    images, characters = before = _size(chat_of(turns))
    spare = characters - _size(chat_of([bare(turns[-1])]))[1]
    while _size(chat_of(turns)) == before:  # a dialect does not show all that the turns hold
        pictured = [turn for turn in turns[:-1] if "screenshot" in turn.observation]
        longest, key = max(
            ((turn, key) for turn in turns for key in (*_TEXTS, "reply")), key=lambda at: len(_text(*at))
        )
        length = len(text := _text(longest, key))
        if pictured and (has_too_many_images or (images - 1) * _IMAGE >= spare):
            pictured[0].forget_screenshot()
        elif length > _SHORTEST and (2 * length > spare or len(turns) == 1):
            if key == "reply":
                longest.reply = clipped(text, length // 2)
            else:
                longest.observation = {**longest.observation, key: clipped(text, length // 2)}
        elif len(turns) > 1:
            del turns[: max(len(turns) // 4, 1)]
        else:
            return False
    return True


def bare(turn: Turn) -> Turn:
    """The turn with no text that a policy could have brought about."""
    return Turn({key: "" if key in _TEXTS else value for key, value in turn.observation.items()})


def clipped(text: str, most: int) -> str:
    """The text in about `most` characters. A long one loses its middle."""
    gap = "\n[...]\n"
    half = max((most - len(gap)) // 2, 1)
    return text if len(text) <= most else text[:half] + gap + text[-half:]


def _text(turn: Turn, key: str) -> str:
    return turn.reply if key == "reply" else str(turn.observation.get(key, ""))


def _size(chat: Chat) -> tuple[int, int]:
    """How many images and characters a chat holds."""
    contents = (message["content"] for message in chat)
    parts = [part for each in contents for part in ([{"text": each}] if isinstance(each, str) else each)]
    return sum("text" not in part for part in parts), sum(len(part.get("text", "")) for part in parts)
