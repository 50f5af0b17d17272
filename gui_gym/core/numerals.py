"""Numbers in running text: digits, English words and Chinese numerals."""

import re
from decimal import Decimal

_DIGITS = re.compile(
    r"(?P<sign>(?<![\w.])[-−][$¥]?)?(?<![\d.])(?P<value>(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+)"
)
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {
    **{word: value for value, word in enumerate(f"{_SMALL} sixteen seventeen eighteen nineteen".split())},
    **{word: 20 + 10 * index for index, word in enumerate(_TENS.split())},
    **{character: value for value, character in enumerate("零一二三四五六七八九")},
    "两": 2,
}
_SCALES = {"hundred": 100, "thousand": 1000, "十": 10, "百": 100, "千": 1000, "万": 10_000}
_ENGLISH_WORD = rf"\b(?:{'|'.join(word for word in (*_VALUES, *_SCALES) if word.isascii())})\b"
_TENS_AND_ONES = rf"\b(?:{_TENS.replace(' ', '|')})[ -]{_ENGLISH_WORD}|{_ENGLISH_WORD}"
_SPELLED = re.compile(
    rf"(?:(?:{_TENS_AND_ONES}) (?:hundred|thousand) (?:and )?)*(?:{_TENS_AND_ONES})(?: hundred| thousand)?"
    r"|[零一二两三四五六七八九十百千万]+"
)
# Everyday words that hold a numeral and count nothing.
_IDIOMS = re.compile(r"一共|一下|一些|一起|一样|(?:周|星期)[一二三四五六]|\b(?:the|this|that|which) one\b")
_NOTHING = re.compile(r"\b(?:none|nothing|free)\b|\b(?:are|is|has|have) no\b|没有|免费")
_UNSURE = re.compile(r"idea|clue|find|found|know|找到|办法|查到")


def find_numbers(text: str) -> list[Decimal]:
    """The numbers in lower-case text. Words count only where there are no digits."""
    digits = [
        Decimal(match["value"].replace(",", "")) * (-1 if match["sign"] else 1)
        for match in _DIGITS.finditer(text)
    ]
    if digits:
        return digits
    spelled = [number for words in _SPELLED.findall(_IDIOMS.sub(" ", text)) for number in _add_up(words)]
    return spelled or ([Decimal(0)] if _NOTHING.search(text) and not _UNSURE.search(text) else [])


def _add_up(words: str) -> list[Decimal]:
    if re.search("[一二两三四五六七八九]{2}", words):  # 两三 is "two or three"
        return [Decimal(_VALUES[word]) for word in words if word in _VALUES]
    total = group = current = 0
    for word in re.findall(r"[a-z]+|[^\x00-\x7f]", words):
        if word in ("thousand", "万"):
            total, group, current = total + (group + current or 1) * _SCALES[word], 0, 0
        elif word in _SCALES:
            group, current = group + (current or 1) * _SCALES[word], 0
        else:
            current += _VALUES.get(word, 0)
    return [Decimal(total + group + current)]
