"""Whether what was written into a cell or a blank is the wanted value."""

import datetime
import math
import re
import unicodedata

from gui_gym import answers
from gui_gym.apps import same_text
from gui_gym.core.task import DEFAULT_CLOCK
from gui_gym.envs.desktop.files.models import Cell

_SCALES = {"": 1, "k": 1000, "万": 10_000}
_AMOUNT = re.compile(
    r"(?:每小时|人民币|us|usd|cny|rmb)?[$¥]?(\d{1,3}(?:,\d{3})+|\d+)(\.\d+)?(k|万)?"
    r"(?:usd|dollars|元整?|hours?|hrs?|h|个?小时|units?|pieces|pcs|件|个|lines?|行|条|次|days?|天)?"
    r"(?:(?:/|an|a|per|每)(?:hour|hr|h|year|yr|unit|小时|年|件)|each)?\.?"
)
_COURTESY = re.compile(r"^(?:Mr|Mrs|Ms|Miss|Mx)\.? |(?:先生|女士)$")
_DAY_FIRST = re.compile(r"(1[3-9]|[23]\d)[./-](\d\d?)[./-](\d{4})")
_FORMAT_WORDS = re.compile(r"General|\[[^\]]{0,12}\]|am/pm|usd|cny|rmb|aaaa?|[ymdhse年月日元]")
# An entry may be aligned or stressed, and bring a font or borders from where it was copied.
_FREE_STYLES = ("align", "vertical", "wrap", "indent", "bold", "italic", "underline", "font", "border")
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_LITERALS = re.compile(r'\[[^\]]*\]|"[^"]*"')


def says(written: object, wanted: object) -> bool:
    if isinstance(wanted, str):
        return isinstance(written, str) and same_text(_COURTESY.sub("", written), wanted)
    if isinstance(wanted, datetime.date):
        return written == wanted or (isinstance(written, str) and _says_date(written, wanted))
    assert isinstance(wanted, int | float)
    number = _amount(written) if isinstance(written, str) else written
    return isinstance(number, int | float) and math.isclose(number, wanted, abs_tol=1e-6)


def is_legible(cell: Cell) -> bool:
    """Whether an entry shows, and its format adds no words."""
    is_one_entry = not cell.formula or cell.value is None
    has_no_words = not re.search(r"[^\W\d_]", _FORMAT_WORDS.sub("", cell.number_format))
    return is_one_entry and has_no_words and all(name.split()[0] in _FREE_STYLES for name in cell.style)


def shows_anything(number_format: str) -> bool:
    return bool(re.search(r"General|[0#@]", number_format.partition(";")[0]))


def shows_as_it_is(number_format: str) -> bool:
    """As a plain number, or as money."""
    plain = re.fullmatch(r"General|@|[-+#0,.$¥￥ ()_*;?@]+", _LITERALS.sub("", number_format))
    return bool(plain) and shows_anything(number_format)


def _amount(text: str) -> float | None:
    match = _AMOUNT.fullmatch("".join(unicodedata.normalize("NFKC", text).casefold().split()))
    return match and float(match[1].replace(",", "") + (match[2] or "")) * _SCALES[match[3] or ""]


def _says_date(text: str, wanted: datetime.date) -> bool:
    """Only this year goes without saying. Its own day of the week may come with it."""
    has_year = wanted.year == DEFAULT_CLOCK.year or str(wanted.year) in text
    english, chinese = _WEEKDAYS[wanted.weekday()], "一二三四五六日"[wanted.weekday()]
    weekday = f"{english} {english[:3]} 周{chinese} 星期{chinese}"
    return has_year and answers.message(_DAY_FIRST.sub(r"\3-\2-\1", text), wanted, context=weekday)
