"""An episode's language, and what else all its content shares. By convention a `Locale` is called `t`."""

import datetime
from dataclasses import dataclass
from random import Random
from typing import Any, TypeVar, overload

from gui_gym.core.translations import ENGLISH, Text, _, callers_catalogue

# In English, for reading dates. `t.month` and `t.weekday` write them.
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

T = TypeVar("T")

_FULL_MONTHS = (
    *(_("January"), _("February"), _("March"), _("April"), _("May", "in full"), _("June")),
    *(_("July"), _("August"), _("September"), _("October"), _("November"), _("December")),
)
SHORT_MONTHS = (
    *(_("Jan"), _("Feb"), _("Mar"), _("Apr"), _("May"), _("Jun")),
    *(_("Jul"), _("Aug"), _("Sep"), _("Oct"), _("Nov"), _("Dec")),
)
_SHORT_WEEKDAYS = (_("Mon"), _("Tue"), _("Wed"), _("Thu"), _("Fri"), _("Sat"), _("Sun"))
_DOLLARS = _("${amount}")
_DATE = _("{month} {day}")
_DATE_WITH_YEAR = _("{month} {day}, {year}")
_MONTH_WITH_YEAR = _("{month} {year}")
_NOT_GIVEN: Any = object()
_MEDIUM_START = datetime.datetime(2026, 3, 12, 9, 30)
# Hard worlds start on one of these days, so that the weeks around a task are all in one year.
_FIRST_HARD_DAY, _HARD_DAYS = datetime.datetime(2026, 2, 1), 273


@dataclass(frozen=True)
class Locale:
    """A language, and in a hard world also the seed of its date and its people.

    Args:
        code: Names the language as its catalogues do, such as "en", "zh" or "pt_BR".
        hard_seed: None in a medium world.
    """

    code: str = ENGLISH
    hard_seed: int | None = None

    def in_hard_world(self, seed: int) -> "Locale":
        return Locale(self.code, seed)

    @property
    def is_hard(self) -> bool:
        return self.hard_seed is not None

    @property
    def start(self) -> datetime.datetime:
        """The moment at which an episode begins, unless its task has a `clock` of its own."""
        if not self.is_hard:
            return _MEDIUM_START
        rng = Random(f"start:{self.hard_seed}")
        return _FIRST_HARD_DAY + datetime.timedelta(
            rng.randrange(_HARD_DAYS), minutes=rng.randrange(420, 1080)
        )

    @property
    def pin(self) -> str:
        """The six digits with which the user of a hard world confirms a payment."""
        return str(Random(f"pin:{self.hard_seed}").randrange(100_000, 1_000_000))

    @property
    def tag(self) -> str:
        """The language as HTML names it. Our Chinese is simplified, which a browser needs to pick a font."""
        return "zh-CN" if self.code == "zh" else self.code.replace("_", "-")

    @property
    def first_weekday(self) -> int:
        """The day that a calendar's weeks begin on, where Monday is 0. It is Sunday in English."""
        return 6 if self.code == ENGLISH else 0

    @overload
    def __call__(self, english: str, /, **blanks: object) -> str: ...

    @overload
    def __call__(self, english: T, chinese: T, /) -> T: ...

    def __call__(self, english: Any, chinese: Any = _NOT_GIVEN, /, **blanks: object) -> Any:
        """A text in this language: `t("Inbox")`, or with blanks to fill, `t("{count} left", count=3)`.

        The translation comes from the catalogue of the caller's package, and a text that `_` has marked
        brings its own. `t("Inbox", "收件箱")` gives the Chinese on the spot. It picks between any two
        values, and every other language gets the first.
        """
        if self.code == ENGLISH:
            text = str(english) if type(english) is Text else english
        elif chinese is not _NOT_GIVEN and self.code == "zh":
            text = chinese
        elif isinstance(english, Text):
            text = english.in_language(self.code, blanks)
        elif isinstance(english, str) and (catalogue := callers_catalogue()):
            text = catalogue.translate(english, "", self.code, blanks)
        else:
            text = english
        return text.format(**blanks) if blanks else text

    def money(self, cents: int) -> str:
        """An amount in this language's currency."""
        return "-" * (cents < 0) + self(_DOLLARS, amount=f"{abs(cents) / 100:,.2f}")

    def date(self, day: datetime.date, year: bool = False) -> str:
        """Such as "Mar 12", or with `year`, "Mar 12, 2026"."""
        month = self(SHORT_MONTHS[day.month - 1])
        if year:
            return self(_DATE_WITH_YEAR, month=month, day=day.day, year=day.year)
        return self(_DATE, month=month, day=day.day)

    def month(self, day: datetime.date, year: bool = False) -> str:
        """Such as "March", or with `year`, "March 2026"."""
        month = self(_FULL_MONTHS[day.month - 1])
        return self(_MONTH_WITH_YEAR, month=month, year=day.year) if year else month

    def weekday(self, day: datetime.date) -> str:
        """The short name of its day of the week."""
        return self(_SHORT_WEEKDAYS[day.weekday()])

    def letters(self) -> str:
        """Some of its letters beyond ASCII, to ask whether a font can show it."""
        words = "".join(map(self, (*_SHORT_WEEKDAYS, *_FULL_MONTHS)))
        return "".join(sorted({letter for letter in words if letter.isalpha() and not letter.isascii()}))
