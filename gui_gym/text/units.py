"""Tell a count or an amount of money from the same number in a unit that was not asked for."""

import re

from gui_gym.text.facts import VALUE

_ASKS_FOR_A_COUNT = r"\bhow many\b[^.!]*\?|(?:多少|几)(?:[个条行笔封张件根人天]|小时|分钟|公里)[^。]*？"
_ASKS_FOR_MONEY = r"\bjust the amount\b(?! of)|只回答金额"
_IMPLIES_A_UNIT = re.compile(f"{_ASKS_FOR_A_COUNT}|{_ASKS_FOR_MONEY}", re.I)
# Each unit's spellings, and the further words by which a question may ask for it.
_UNITS = {
    r"[$¥]|dollars?|usd|yuan|rmb|美?元|块": "how much|amount|cost|price|pa(?:y|id)|钱|金额|价",
    r"%|percent": "share|百分",
    r"min(?:ute)?s?|分钟": "",
    r"hours?|个?小时": "",
    r"days?|天": "",
    r"km|kilomet(?:er|re)s?|公里": "",
    r"miles?|英里": "",
}


def is_in_another_unit(marked: str, question: str) -> bool:
    """Whether the marked value has another unit than the question asks for.

    Examples are "$12" for how many people, and "12 minutes" for how many hours.
    """
    return bool(_IMPLIES_A_UNIT.search(question)) and any(
        re.search(rf"(?=[$¥])(?:{unit}) ?{VALUE}|{VALUE}[ -]?(?:{unit})(?![a-z])", marked)
        and not re.search(rf"(?<![a-z])(?:{unit}|{hints or unit})", question, re.I)
        for unit, hints in _UNITS.items()
    )
