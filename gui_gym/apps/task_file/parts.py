"""What a line may hold besides calls, from version 3 on: planted texts, looks, questions and an answer."""

import datetime
import re
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    TypeAdapter,
    ValidationError,
)

MAX_PLANTED, MAX_TEXT = 60, 4000
MAX_MINUTES_AGO = 90 * 24 * 60
ANSWER_TYPES: dict[str, Any] = {
    "number": int,
    "amount": Annotated[Decimal, Field(max_digits=12, decimal_places=2)],
    "date": datetime.date,
    "time": datetime.time,
    "text": str,
}

EVERY_LANGUAGE = "*"

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f]")


def _is_printable(text: str) -> str:
    if _CONTROL.search(text):
        raise ValueError("it has a control character")
    return text


def _for_every_language(given: object) -> object:
    return {EVERY_LANGUAGE: given} if isinstance(given, str) else given


def _limits(most: int, pattern: str | None = None) -> StringConstraints:
    return StringConstraints(strip_whitespace=True, min_length=1, max_length=most, pattern=pattern)


# Each is one text, or one for each language.
_Key = Annotated[str, StringConstraints(pattern=r"^(\*|[a-z]{2,3}(_[A-Za-z]{2,4})?)$")]
_Printable, _OrOne = AfterValidator(_is_printable), BeforeValidator(_for_every_language)
_Line = Annotated[dict[_Key, Annotated[str, _limits(300, r"^[^\n]*$"), _Printable]], _OrOne]
_Long = Annotated[dict[_Key, Annotated[str, _limits(MAX_TEXT), _Printable]], _OrOne]
_Place = Annotated[dict[_Key, Annotated[str, _limits(300, r"^[a-z][a-z0-9]*:/[^\n]*$"), _Printable]], _OrOne]

Texts = dict[str, str]


def said(texts: Texts, language: str) -> str:
    return texts.get(language) or texts[EVERY_LANGUAGE]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    def texts(self) -> dict[str, Texts]:
        """All that may differ by language, by its field."""
        found: dict[str, Texts] = {}
        for name, value in self:
            listed = enumerate(value) if isinstance(value, list) else ()
            found |= (
                {name: value} if isinstance(value, dict) else {f"{name}[{n}]": each for n, each in listed}
            )
        return found


class Planted(Part):
    """A text that the set-up puts into an app."""

    app: str = Field(max_length=100)
    by: _Line | None = None
    title: _Line
    text: _Long
    minutes_ago: int = Field(60, ge=1, le=MAX_MINUTES_AGO)
    archived: bool | None = None


class Read(Part):
    """The oracle reads a planted text, by its number."""

    read: int = Field(ge=0, lt=MAX_PLANTED)
    shows: list[_Line] = Field([], max_length=10)


class LookAt(Part):
    look: _Place
    shows: list[_Line] = Field([], max_length=10)


class AskFor(Part):
    """The user gives the `reply` to any question that has one of the words in `about`."""

    ask: _Line
    reply: _Line
    about: list[_Line] = Field(min_length=1, max_length=20)


class AnswerWith(Part):
    answer: _Line
    type: Literal["number", "amount", "date", "time", "text"]

    def value(self, language: str) -> Any:
        """Raises `ValueError`."""
        text = said(self.answer, language)
        try:
            value = TypeAdapter(ANSWER_TYPES[self.type]).validate_python(text)
        except ValidationError:
            value = None
        # A number would be taken for seconds.
        is_moment = self.type in ("date", "time")
        if value is None or (is_moment and not value.isoformat().startswith(text.ljust(5))):
            raise ValueError(f"{text!r:.80} is no {self.type}, such as {_EXAMPLES[self.type]}")
        return value


_EXAMPLES = {"number": "12", "amount": "12.50", "date": "2026-03-20", "time": "19:30", "text": "this"}

# By the key that tells them apart. A step with none of these is a call.
STEPS: dict[str, type[Part]] = {"read": Read, "look": LookAt, "ask": AskFor, "answer": AnswerWith}


def part_of(step: dict[str, Any]) -> Part | None:
    """None for a call. Raises `ValidationError`."""
    model = None if "do" in step else next((model for key, model in STEPS.items() if key in step), None)
    return model.model_validate(step) if model else None


def first_problem(error: ValidationError) -> tuple[str, str]:
    """Its field and its message."""
    first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    keys = (key for key in first["loc"] if key != EVERY_LANGUAGE)
    field = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in keys)
    return field.lstrip(".")[:80], first["msg"]
