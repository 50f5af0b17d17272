"""Read the rows of a ScreenSpot-style JSON or JSON Lines file."""

import json
import re
import reprlib
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    AliasChoices,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    FiniteFloat,
    ValidationError,
)

from gui_gym.core.errors import UsageError
from gui_gym.core.spaces import MAX_TEXT

LINE_SUFFIXES = (".jsonl", ".ndjson")
SUFFIXES = (".json", *LINE_SUFFIXES)
MAX_FILE_BYTES = 512 * 2**20

_KEYS = {
    "image": ("img_filename", "file_name", "image", "image_path", "filename"),
    "instruction": ("instruction",),
    "box": ("bbox", "box"),
}
_ANY_KEY = re.compile(rf'"\s*({"|".join(chain(*_KEYS.values()))})\s*"\s*:\s*["\[]', re.IGNORECASE)
_GROUP_KEYS = ("data_type", "ui_type", "kind", "data_source", "platform", "group")


def _numbers(box: Any) -> Any:
    """A table that was saved as JSON holds its boxes as text."""
    return re.split(r"[\s,;]+", box.strip("[]() ")) if isinstance(box, str) else box


class Row(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True, coerce_numbers_to_str=True)

    image: str = Field(min_length=1, max_length=1000, validation_alias=AliasChoices(*_KEYS["image"]))
    instruction: str = Field(min_length=1, max_length=MAX_TEXT)
    instruction_cn: str | None = Field(None, max_length=MAX_TEXT)
    box: Annotated[
        tuple[FiniteFloat, FiniteFloat, FiniteFloat, FiniteFloat] | None, BeforeValidator(_numbers)
    ] = Field(validation_alias=AliasChoices(*_KEYS["box"]))
    img_size: Annotated[tuple[FiniteFloat, FiniteFloat] | None, BeforeValidator(_numbers)] = None
    groups: list[str] = []


def read_row(raw: Any) -> Row:
    """Raises `ValueError` with the cause."""
    if not isinstance(raw, dict):
        raise ValueError(f"it is {reprlib.repr(raw)}, and not an object")
    fields = {key.strip().lower(): value for key, value in raw.items()}
    for keys in _KEYS.values():
        if not fields.keys() & keys:
            raise ValueError(f"it has no {' or '.join(keys)}, only {reprlib.repr(list(raw))}")
    groups = [value for key in _GROUP_KEYS if isinstance(value := fields.get(key), str) and value.strip()]
    try:
        return Row.model_validate({**fields, "groups": groups})
    except ValidationError as error:
        key = str(error.errors()[0]["loc"][0])
        cause = "a box is four numbers" if key in _KEYS["box"] else error.errors()[0]["msg"].lower()
        raise ValueError(f"its {key} is {reprlib.repr(fields[key])}: {cause}") from None


def raw_rows(file: Path) -> Iterator[tuple[int, Any]]:
    """Each with its number from 1, which in JSON Lines is its line. A file of settings has none."""
    if file.stat().st_size > MAX_FILE_BYTES:
        raise UsageError(f"{file} is larger than {MAX_FILE_BYTES // 2**20} MB: split it.")
    try:
        text = file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise UsageError(f"{file} is not UTF-8 ({error.reason} at byte {error.start}): save it so.") from None
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if all(re.fullmatch(r"\{.*\}", line.strip()) for _, line in lines[:2]) and len(lines) > 1:
        yield from ((number, _parsed(line, file, number)) for number, line in lines)
    elif lines:
        document = _parsed(text, file, 1)
        if isinstance(document, list) or _ANY_KEY.search(text):
            yield from enumerate(_listed(document), 1)


def _listed(document: Any) -> list[Any]:
    """The rows may be the one list of objects in an object, or the document may be a single row."""
    if isinstance(document, list):
        return document
    values = document.values() if isinstance(document, dict) else ()
    lists = [value for value in values if value and isinstance(value, list) and isinstance(value[0], dict)]
    return lists[0] if len(lists) == 1 else [document]


def _parsed(text: str, file: Path, first_line: int) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {first_line + error.lineno - 1}, column {error.colno}"
        raise UsageError(f"{file}, {place}, is not JSON: {error.msg}.") from None
    except (RecursionError, ValueError) as error:
        raise UsageError(f"{file}, from line {first_line}, cannot be read: {error}.") from None
