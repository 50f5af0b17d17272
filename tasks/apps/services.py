"""What the apps for meals, trains and rides have in common, in their content and in their tasks."""

import datetime
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any, TypeVar

from pydantic import Field

from gui_gym.apps import Step, World, look
from gui_gym.apps.binding import bound_text
from gui_gym.core.errors import OracleError, TaskError

Record = TypeVar("Record")

ShortText = Annotated[str, Field(max_length=80)]
Stars = Annotated[int, Field(ge=0, le=5, description="From 1 to 5.")]

DAY, MINUTE = datetime.timedelta(days=1), datetime.timedelta(minutes=1)

_MOST_DRAWS = 2000


@dataclass
class Article:
    """One with a `day` is an announcement, and one without is a page of the help."""

    id: str
    title: str
    text: str
    day: datetime.date | None = None


def keyed(records: Iterable[Any]) -> dict[str, Any]:
    return {record.id: record for record in records}


def moment(day: datetime.date, minutes: int) -> datetime.datetime:
    """This many minutes into a day."""
    return datetime.datetime.combine(day, datetime.time()) + MINUTE * minutes


def reference(key: str) -> str:
    """The eight digits by which a user knows a record, from the id that `new_id` gave it."""
    return f"{int(key[:8], 16) % 9 + 1}{int(key[:8], 16) % 10**7:07}"


def in_units(cents: int) -> Decimal:
    """An amount as an answer gives it."""
    return (Decimal(cents) / 100).quantize(Decimal("0.01"))


def without_separators(number: object) -> str:
    """A fold for the number of a phone or of a document."""
    return re.sub(r"[\s()-]", "", str(number)).upper()


def drawn_until(draw: Callable[[], Record], fits: Callable[[Record], object]) -> Record:
    """The first draw that fits."""
    for _ in range(_MOST_DRAWS):
        if fits(drawn := draw()):
            return drawn
    raise TaskError("This world has nothing that fits the task.")


def read_note(title: str) -> Step:
    """A step that opens the note of this title."""
    return _open_by_title("notes:/note", lambda world: world.notes.notes, title)


def see_event(title: str) -> Step:
    """A step that opens the calendar's event of this title."""
    return _open_by_title("calendar:/event", lambda world: world.calendar.events, title)


def _open_by_title(folder: str, records: Callable[[World], dict[str, Any]], title: str) -> Step:
    def place(world: World, **params: Any) -> str:
        wanted = bound_text(title, world, params)
        if not (keys := [key for key, record in records(world).items() if record.title == wanted]):
            raise OracleError(f"Nothing in {folder} has the title {wanted!r}.")
        return f"{folder}/{keys[0]}"

    return look(place)
