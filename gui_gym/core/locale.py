"""The language of an episode. By convention a `Locale` is called `t`."""

import datetime
from dataclasses import dataclass
from typing import Any, TypeVar, overload

from gui_gym.core.translations import ENGLISH, Text, _, callers_catalogue

# The languages that the package comes with.
LOCALES = ("en", "zh")
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

T = TypeVar("T")

_SHORT_MONTHS = (
    *(
        _("Jan"),
        _("Feb"),
        _("Mar"),
        _("Apr"),
        _("May"),
        _("Jun"),
    ),
    *(
        _("Jul"),
        _("Aug"),
        _("Sep"),
        _("Oct"),
        _("Nov"),
        _("Dec"),
    ),
)
_SHORT_WEEKDAYS = (
    _("Mon"),
    _("Tue"),
    _("Wed"),
    _("Thu"),
    _("Fri"),
    _("Sat"),
    _("Sun"),
)
_NOT_GIVEN: Any = object()


@dataclass(frozen=True)
class Locale:
    code: str = ENGLISH

    @overload
    def __call__(self, english: str, /, **blanks: object) -> str: ...

    @overload
    def __call__(self, english: T, chinese: T, /) -> T: ...

    def __call__(self, english: Any, chinese: Any = _NOT_GIVEN, /, **blanks: object) -> Any:
        """A text in this language: `t("Inbox")`, or with blanks to fill, `t("{count} left", count=3)`.

        The translation comes from the catalogue of the caller's package, or for a text that `_` has marked,
        from that of its own. `t("Inbox", "收件箱")` gives the Chinese on the spot, and picks between any two values.
        """
        if chinese is _NOT_GIVEN and isinstance(english, tuple | list):  # TRANSITIONAL: a pair
            english, chinese = english
        if chinese is not _NOT_GIVEN and self.code == "zh":
            text = chinese
        elif isinstance(english, Text):
            text = english.in_language(self.code)
        elif self.code != ENGLISH and isinstance(english, str) and (catalogue := callers_catalogue()):
            text = catalogue.translate(english, "", self.code)
        else:
            text = english
        return text.format(**blanks) if blanks else text

    def money(self, cents: int) -> str:
        """An amount in this language's currency."""
        return "-" * (cents < 0) + self(_DOLLARS, amount=f"{abs(cents) / 100:,.2f}")

    def date(self, day: datetime.date, year: bool = False) -> str:
        """Such as "Mar 12", or with `year`, "Mar 12, 2026"."""
        month = self(_SHORT_MONTHS[day.month - 1])
        return self(_DATE_WITH_YEAR if year else _DATE, month=month, day=day.day, year=day.year)

    def weekday(self, day: datetime.date) -> str:
        """The short name of its day of the week."""
        return self(_SHORT_WEEKDAYS[day.weekday()])


_DOLLARS = _("${amount}")
_DATE, _DATE_WITH_YEAR = (
    _("{month} {day}"),
    _("{month} {day}, {year}"),
)
