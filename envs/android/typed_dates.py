"""A date as it is typed into the date picker: month first in English, and else year first."""

import datetime
import re

from gui_gym.core.locale import Locale
from gui_gym.core.translations import ENGLISH


def date_form(t: Locale) -> str:
    return "mm/dd/yyyy" if t.code == ENGLISH else "yyyy/mm/dd"


def write_date(day: datetime.date, t: Locale) -> str:
    return day.strftime("%m/%d/%Y" if t.code == ENGLISH else "%Y/%m/%d")


def read_date(text: str, t: Locale) -> datetime.date | None:
    """The parts may be divided by dots or dashes too, or with all eight digits not at all."""
    digits = re.sub(r"[-.]", "/", text.strip())
    form = "%m/%d/%Y" if t.code == ENGLISH else "%Y/%m/%d"
    try:
        return datetime.datetime.strptime(
            digits, form.replace("/", "") if re.fullmatch(r"\d{8}", digits) else form
        ).date()
    except ValueError:
        return None
