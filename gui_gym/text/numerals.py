"""Numbers in running text: digits, English words and Chinese numerals."""

import re
from collections.abc import Callable
from decimal import Decimal

from text_to_num import alpha2digit

_SCALES = {
    **{"hundred": 100, "thousand": 1000, "k": 1000, "million": 10**6, "billion": 10**9},
    **{"百": 100, "千": 1000, "万": 10**4, "亿": 10**8},
}
_WORDS = (
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|"
    "seventeen|eighteen|nineteen|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|"
    "hundred|thousand|million|billion"
)
_CHINESE = "[零〇一二两三四五六七八九十百千万亿]"
_NUMBER = re.compile(
    # Everyday words that hold a numeral and count nothing.
    r"(?P<idiom>一共|一下|一些|一起|一样|一次性|一月|[唯统万]一|(?:周|星期|第)[一二三四五六]|\b(?:the|this"
    r"|that|which) one\b)"
    r"|(?P<sign>(?<![\w.\ue000-\uf8ff])[-−][$¥]?)?(?<![\d.a-z])"
    r"(?P<digits>(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+)"
    rf"(?: ?(?P<scale>{'|'.join(_SCALES)})(?![a-z]))?"
    rf"|(?<![a-z])(?P<english>(?:{_WORDS})(?:(?:[ -]| point |(?<=hundred) and "
    rf"|(?<=thousand) and )(?:{_WORDS})\b)*)(?![a-z])"
    rf"|(?P<chinese>负?{_CHINESE}+(?:点{_CHINESE}+)?)"
)
_ROUGHLY = re.compile("[一二两三四五六七八九]{2}")  # 两三 is "two or three"
_DIGIT_BY_DIGIT = re.compile("[零〇一二三四五六七八九]{3,}|.+点.+")


def sub_numbers(text: str, replace: Callable[[Decimal, str], str]) -> str:
    """Replace each number in lower-case text by what `replace` makes of its value and its spelling."""

    def replaced(match: re.Match[str]) -> str:
        value = _value(match)
        return match[0] if value is None else replace(value, match[0])

    return _NUMBER.sub(replaced, text)


def count(words: str) -> int:
    """The whole number that a numeral stands for, or 0."""
    match = _NUMBER.fullmatch(words)
    return int((match and _value(match)) or 0)


def _value(match: re.Match[str]) -> Decimal | None:
    if digits := match["digits"]:
        return (
            Decimal(digits.replace(",", "")) * _SCALES.get(match["scale"], 1) * (-1 if match["sign"] else 1)
        )
    if english := match["english"]:
        written = alpha2digit(english, "en", threshold=0)
        return Decimal(written) if re.fullmatch(r"\d+(\.\d+)?", written) else None
    if not (chinese := match["chinese"]) or (
        _ROUGHLY.search(chinese) and not _DIGIT_BY_DIGIT.fullmatch(chinese)
    ):
        return None
    import cn2an  # it takes 0.3 s, which an episode in English should not pay

    try:
        return Decimal(str(cn2an.cn2an(chinese, "normal")))
    except (ValueError, LookupError):
        return None
