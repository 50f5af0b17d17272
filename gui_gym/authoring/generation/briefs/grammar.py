"""What the sentences of a brief mean, written apart from the words that compose one, so as to check those.

The patterns are for text in which each quotation is replaced by a mark, so that no title is taken for a rule.
"""

import datetime
import operator
import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from gui_gym.core.locale import MONTHS, WEEKDAYS

QUOTATION = r"⟦\d+⟧"

# By meaning: the English, and the Chinese.
_PATTERNS = {
    "job": (r"\d+\. (?P<rest>.+)", r"\d+\. (?P<rest>.+)"),
    "order": (r"(?P<clause>.+)\.", r"(?P<clause>.+)。"),
    "definition": (r"(?P<letter>\[[A-Z]\]) is (?P<words>.+)\.", r"(?P<letter>\[[A-Z]\])是(?P<words>.+)。"),
    "question": (r"What is (?P<words>\[[A-Z]\])\?", r"(?P<words>\[[A-Z]\])是(?:多少|什么)？"),
    "branch": (r"Do one of these\.", r"从下面选一条执行。"),
    "repeat": (
        r"For each item on the list in (?P<source>.+), follow only the first .+",
        r"对(?P<source>.+)的清单里的每一项，只执行下面第一条.+",
    ),
    "if": (r"- If (?P<test>.+?), then (?P<clause>.+)\.", r"- 如果(?P<test>.+?)，那么(?P<clause>.+)。"),
    "otherwise": (r"- Otherwise, (?P<clause>.+)\.", r"- 否则，(?P<clause>.+)。"),
    "nothing": (r"leave it alone", r"不要动它"),
    "brief": (
        r".*?(?:down in|through|are in) (?P<source>the .+?)(?:\.|, which).*",
        r"(?:把我在|我的要求写在)?(?P<source>.+?)(?:里写下|列出了|里，).*",
    ),
    "updates count": (r".* later updates.* The latest one counts\.", r".*更新.*以最新的为准。"),
    "may give up": (r"If a part cannot be done, .* impossible\.", r"如果.*办不到，.*无法完成。"),
    "log": (r"If something is not where .*, see (?P<source>.+)\.", r"如果有什么不在.*，请看(?P<source>.+)。"),
    # In what a brief points to
    "renamed": (r"Renamed: (?P<old>.+) is now (?P<new>.+)\.", r"已改名：(?P<old>.+)现在是(?P<new>.+)。"),
    "archived": (r"Moved to the archive: (?P<old>.+)\.", r"已移到归档：(?P<old>.+)。"),
    "deleted": (r"Deleted for good.*?: (?P<old>.+)\.", r"已永久删除.*?：(?P<old>.+)。"),
    "statement": (r"(?P<label>.+?): (?P<value>.+)", r"(?P<label>.+?)：(?P<value>.+)"),
    "withdrawn": (r"withdrawn, .*no new one", r"已撤销，不会再有新的"),
    "remove": (r"Taken off the list: (?P<row>.+)", r"从清单中划掉：(?P<row>.+)"),
    "set": (r"(?:Added to|Corrected on) the list: (?P<row>.+)", r"(?:加入清单|清单更正)：(?P<row>.+)"),
    # Tests
    "is the item": (r"the item is (?P<noun>.+)", r"该项就是(?P<noun>.+)"),
    "gt": (r"(?P<a>.+) is (?:more|later) than (?P<b>.+)", r"(?P<a>.+)(?<!不)[大晚]于(?P<b>.+)"),
    "lt": (r"(?P<a>.+) is (?:less|earlier) than (?P<b>.+)", r"(?P<a>.+)(?<!不)[小早]于(?P<b>.+)"),
    "ge": (r"(?P<a>.+) is (?:at least|no earlier than) (?P<b>.+)", r"(?P<a>.+)不[小早]于(?P<b>.+)"),
    "le": (r"(?P<a>.+) is (?:at most|no later than) (?P<b>.+)", r"(?P<a>.+)不[大晚]于(?P<b>.+)"),
    "ne": (rf"(?P<a>.+) is not (?P<b>{QUOTATION})", rf"(?P<a>.+)不是(?P<b>{QUOTATION})"),
    "eq": (rf"(?P<a>.+) is (?P<b>{QUOTATION})", rf"(?P<a>.+)(?<!不)是(?P<b>{QUOTATION})"),
    # Terms
    "count": (
        r"the number of items on the list in (?P<source>.+) for which (?P<test>.+)",
        r"(?P<source>.+)的清单里符合条件的项数（条件：(?P<test>.+)）",
    ),
    "sum": (
        r"the sum of (?P<a>.+) over (?:all|those) items on the list in (?P<source>.+?)"
        r"(?: for which (?P<test>.+))?",
        r"对(?P<source>.+)的清单里(?:符合条件)?的每一项取(?P<a>.+)，相加所得的总和(?:（条件：(?P<test>.+)）)?",
    ),
    "days apart": (
        r"the number of days by which (?P<a>.+) is later than (?P<b>.+)",
        r"(?P<a>.+)比(?P<b>.+)晚的天数",
    ),
    "plus": (r"(?P<a>.+) plus (?P<b>.+)", r"(?P<a>.+)加上(?P<b>.+)"),
    "minus": (r"(?P<a>.+) minus (?P<b>.+)", r"(?P<a>.+)减去(?P<b>.+)"),
    "days on": (r"(?P<b>\d+) days after (?P<a>.+)", r"(?P<a>.+)之后的第 (?P<b>\d+) 天"),
    "days back": (r"(?P<b>\d+) days before (?P<a>.+)", r"(?P<a>.+)之前的第 (?P<b>\d+) 天"),
    "minutes on": (r"(?P<b>\d+) minutes after (?P<a>.+)", r"(?P<a>.+)往后推 (?P<b>\d+) 分钟"),
    "minutes back": (r"(?P<b>\d+) minutes before (?P<a>.+)", r"(?P<a>.+)往前推 (?P<b>\d+) 分钟"),
    "weekday": (r"the first (?P<day>\w+) after (?P<a>.+)", r"(?P<a>.+)之后的第一个星期(?P<day>.)"),
    "secret": (
        rf"the (?P<label>{QUOTATION}), .* only I know",
        rf"(?P<label>{QUOTATION})（.*只有我知道）",
    ),
    "fact": (rf"the (?P<label>{QUOTATION}) in (?P<source>.+)", rf"(?P<source>.+)里的(?P<label>{QUOTATION})"),
    "cell": (rf"the item's (?P<label>{QUOTATION})", rf"该项的(?P<label>{QUOTATION})"),
    "item's trait": (r"the item's (?P<trait>.+)", r"该项的(?P<trait>.+)"),
    # Values
    "amount": (r"\$(?P<digits>[\d,]+\.\d\d)", r"¥(?P<digits>[\d,]+\.\d\d)"),
    "date": (
        r"(?P<month>[A-Z][a-z]{2}) (?P<day>\d+)(?:, (?P<year>\d{4}))?",
        r"(?:(?P<year>\d{4})年)?(?P<month>\d+)月(?P<day>\d+)日",
    ),
    "time": (
        r"(?P<hour>\d+):(?P<minute>\d\d) (?P<half>[AP]M)",
        r"(?P<half>凌晨|上午|中午|下午|晚上) ?(?P<hour>\d+):(?P<minute>\d\d)",
    ),
}
LANGUAGES = ("en", "zh")
_COMPILED = {
    code: {meaning: re.compile(own[n]) for meaning, own in _PATTERNS.items()}
    for n, code in enumerate(LANGUAGES)
}
OF_A_RECORD = {"en": "the {trait} of {noun}", "zh": "{noun}的{trait}"}


def _minutes_on(time: datetime.time, minutes: int) -> datetime.time:
    return datetime.time(*divmod(time.hour * 60 + time.minute + minutes, 60))


COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    name: getattr(operator, name) for name in ("gt", "lt", "ge", "le", "ne", "eq")
}
CALCULATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "days apart": lambda later, earlier: later.toordinal() - earlier.toordinal(),
    "plus": operator.add,
    "minus": operator.sub,
    "days on": lambda day, count: day.fromordinal(day.toordinal() + count),
    "days back": lambda day, count: day.fromordinal(day.toordinal() - count),
    "minutes on": _minutes_on,
    "minutes back": lambda time, count: _minutes_on(time, -count),
}


def match(meaning: str, text: str, language: str) -> re.Match[str] | None:
    return _COMPILED[language][meaning].fullmatch(text)


def next_weekday(day: datetime.date, name: str) -> datetime.date:
    wanted = WEEKDAYS.index(name) if name in WEEKDAYS else "一二三四五六日".index(name)
    return next(each for n in range(1, 8) if (each := day + datetime.timedelta(n)).weekday() == wanted)


def literal(text: str, language: str, year: int) -> Any:
    """A number, an amount, a date or a time. Otherwise None."""
    if text.isdecimal():
        return int(text)
    if found := match("amount", text, language):
        return Decimal(found["digits"].replace(",", ""))
    if found := match("time", text, language):
        is_morning = found["half"] in ("AM", "凌晨", "上午")
        return datetime.time(int(found["hour"]) % 12 + 12 * (not is_morning), int(found["minute"]))
    if found := match("date", text, language):
        months = [name[:3] for name in MONTHS]
        month = int(found["month"]) if found["month"].isdecimal() else months.index(found["month"]) + 1
        return datetime.date(int(found["year"] or year), month, int(found["day"]))
    return None
