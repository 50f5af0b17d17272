"""What the bundled tasks share."""

import unicodedata
import zlib
from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from gui_gym import Evidence, Screen, TaskSpec, actions
from gui_gym.core.action import ActionDict
from gui_gym.core.task import SideEffects, call_with

Moves = Iterator[ActionDict]
Record = TypeVar("Record")


def added(before: Mapping[str, Record], after: Mapping[str, Record]) -> list[Record]:
    """The records that the episode created."""
    return [record for key, record in after.items() if key not in before]


def new_id(taken: Container[str], *content: object) -> str:
    """An id from the content: it tells nothing about a record's age, and typing one in again restores it."""
    number = zlib.crc32(repr(content).encode())
    while f"{number:08x}" in taken:
        number += 1
    return f"{number:08x}"


def folded(text: str) -> str:
    """Without its case, spacing, the width of punctuation, quotes around it and a final full stop."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    return "".join(plain.split()).lstrip('"“').rstrip('"”.。')


def same_text(typed: str, wanted: str) -> bool:
    return folded(typed) == folded(wanted)


def question(english: str, chinese: str, form: tuple[str, str]) -> dict[str, str]:
    """An instruction that says what its answer is to be, such as ("the amount", "金额")."""
    return {
        "en": f'{english} Reply with just {form[0]}, or put it on a last line after "Answer:".',
        "zh": f"{chinese}只回答{form[1]}，或把它写在最后一行的“答案：”之后。",
    }


def in_english(words: str, form: str = "") -> dict[str, str]:
    """An instruction with no translation. A question has the `form` of its answer, such as "the number"."""
    return {"en": question(words, "", (form, ""))["en"] if form else words}


def impossible_twin(
    task: TaskSpec,
    name: str,
    *,
    look: Callable[..., Moves],
    reason: Callable[[Evidence], object],
    setup: Callable[..., object],
    allowed_side_effects: SideEffects = (),
) -> TaskSpec:
    """The same request in a world where it cannot be met, so that wording alone never justifies FAIL.

    It keeps the task's parameters, budget, split and start, and only `setup` differs. `look` goes to a
    screen that shows why, and `reason` says whether the episode is at one.
    """

    def oracle(screen: Screen, **params: Any) -> Moves:
        yield from call_with(look, screen, **params)
        yield actions.fail()

    return replace(
        task,
        id=f"{task.id.rpartition('/')[0]}/{name}",
        setup=setup,
        checkpoints=(),
        allowed_side_effects=allowed_side_effects,
        oracle=oracle,
        shortcut=None,
        feasible=False,
        reason=reason,
        # Making sure that a thing cannot be done takes a search, however short the task is.
        tags=(*("medium" if tag == "easy" else tag for tag in task.tags), "infeasible"),
    )
