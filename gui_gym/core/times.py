"""Times of day as people write them, in English and Chinese."""

import datetime
import re
from collections.abc import Iterator

from gui_gym.core.numerals import find_numbers

_HALVES = {
    "am": r"a\.?m\b\.?|in the morning|凌晨|清晨|早上|早晨|上午|今早|明早",
    "pm": r"p\.?m\b\.?|in the (?:afternoon|evening)|at night|tonight|中午|下午|傍晚|晚上|今晚|明晚",
}
_HALF = "|".join(_HALVES.values())
_ONES = "one|two|three|four|five|six|seven|eight|nine"
_HOUR = rf"(?<![\d.:])\d{{1,2}}|\b(?:{_ONES}|ten|eleven|twelve)\b|[零一二两三四五六七八九十]{{1,3}}"
_MINUTE = rf"(?:twenty|thirty|forty|fifty)(?:[ -](?:{_ONES}))?|ten|fifteen"
_SHARES = {"half": 30, "quarter": 15, "半": 30, "一刻": 15, "三刻": 45}
_TIME = re.compile(
    rf"(?:(?P<before>{_HALF}) ?)?(?:(?P<share>half|quarter|{_MINUTE}) (?P<side>past|to) )?(?P<hour>{_HOUR})"
    rf"(?:[:.h](?P<digits>\d\d)(?::00)?(?!\d)|[ -](?P<words>{_MINUTE})\b|(?P<sharp> o'clock)"
    r"|(?P<point> ?[点时](?!间)) ?(?P<chinese>半|[一三]刻|\d\d?|[零一二三四五六七八九十]{1,3})?[分钟整]?)?"
    rf"(?: ?(?P<after>{_HALF}))?"
)


def find_times(text: str) -> Iterator[set[datetime.time]]:
    """What each time in lower-case text can mean: "7:30" is two times, and "07:30" or "7:30 pm" one."""
    text = re.sub(r"(?:12(?::00)? )?\b(?:noon|midday)\b", "12 pm", text)
    for match in _TIME.finditer(re.sub(r"(?:12(?::00)? )?\bmidnight\b", "12 am", text)):
        said = {name: value for name, value in match.groupdict().items() if value}
        if said.keys() == {"hour"}:
            continue
        hour = _count(said["hour"])
        minute = _count(
            next((said[name] for name in ("digits", "words", "chinese", "share") if name in said), "0")
        )
        half = said.get("after") or said.get("before")
        if hour > 24 or minute > 59:
            continue
        if hour > 12 or (said["hour"].startswith("0") and not half):
            hours = [hour]
        elif half:
            hours = [hour % 12 + 12 * bool(re.fullmatch(_HALVES["pm"], half))]
        else:
            hours = [hour % 12, hour % 12 + 12]
        offset = -minute if said.get("side") == "to" else minute
        yield {datetime.time(*divmod((each * 60 + offset) % (24 * 60), 60)) for each in hours}


def _count(words: str) -> int:
    return _SHARES.get(words) or int(next(iter(find_numbers(words)), 0))
