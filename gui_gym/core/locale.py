"""The language of an episode. By convention a `Locale` is called `t`."""

import datetime
from dataclasses import dataclass
from typing import TypeVar

LOCALES = ("en", "zh")
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

T = TypeVar("T")


@dataclass(frozen=True)
class Locale:
    code: str = "en"

    def __call__(self, english: T, chinese: T) -> T:
        """Pick the text of this language: `t("Inbox", "收件箱")`."""
        return chinese if self.code == "zh" else english

    def money(self, cents: int) -> str:
        return f"{'-' if cents < 0 else ''}{self('$', '¥')}{abs(cents) / 100:,.2f}"

    def date(self, day: datetime.date, year: bool = False) -> str:
        short = self(f"{MONTHS[day.month - 1][:3]} {day.day}", f"{day.month}月{day.day}日")
        return self(f"{short}, {day.year}", f"{day.year}年{short}") if year else short

    def weekday(self, day: datetime.date) -> str:
        return self(WEEKDAYS[day.weekday()][:3], "周" + "一二三四五六日"[day.weekday()])
