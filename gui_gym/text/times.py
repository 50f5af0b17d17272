"""Times of day as people write them, in English and Chinese."""

import datetime
import re
from collections.abc import Callable

from gui_gym.text.numerals import count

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
    rf"(?:(?![ap]\.?m)(?P<before>{_HALF}) ?)?"
    rf"(?:(?P<share>half|quarter|{_MINUTE}) (?P<side>past|to) )?(?P<hour>{_HOUR})"
    rf"(?:[:.h](?P<digits>\d\d)(?::00)?(?!\d)|[ -](?P<words>{_MINUTE})\b|(?P<sharp> o'clock)"
    r"|(?P<point> ?[点时](?!间)) ?"
    r"(?:(?P<chinese>半|[一三]刻|\d\d?|[零一二三四五六七八九十]{1,3})(?!\d| ?点| ?时(?!间)))?[分钟整]?)?"
    rf"(?: ?(?P<after>{_HALF}))?"
)


def sub_times(text: str, replace: Callable[[set[datetime.time], str], str]) -> str:
    """Replace each time in lower-case text by what `replace` makes of its meanings and its spelling.

    "7:30" means two times, and "07:30" or "7:30 pm" one.
    """

    def replaced(match: re.Match[str]) -> str:
        meanings = _meanings(match)
        return replace(meanings, match[0]) if meanings else match[0]

    text = re.sub(r"(?:12(?::00)? )?\b(?:noon|midday)\b", "12 pm", text)
    return _TIME.sub(replaced, re.sub(r"(?:12(?::00)? )?\bmidnight\b", "12 am", text))


def find_times(text: str) -> list[set[datetime.time]]:
    """What each time in lower-case text can mean."""
    found: list[set[datetime.time]] = []

    def note(meanings: set[datetime.time], written: str) -> str:
        found.append(meanings)
        return written

    sub_times(text, note)
    return found


def _meanings(match: re.Match[str]) -> set[datetime.time]:
    said = {name: value for name, value in match.groupdict().items() if value}
    if said.keys() == {"hour"}:
        return set()
    hour = count(said["hour"])
    minutes = next((said[name] for name in ("digits", "words", "chinese", "share") if name in said), "0")
    minute = _SHARES.get(minutes) or count(minutes)
    half = said.get("after") or said.get("before")
    if hour > 24 or minute > 59:
        return set()
    if hour > 12 or (said["hour"].startswith("0") and not half):
        hours = [hour]
    elif half:
        hours = [hour % 12 + 12 * bool(re.fullmatch(_HALVES["pm"], half))]
    else:
        hours = [hour % 12, hour % 12 + 12]
    offset = -minute if said.get("side") == "to" else minute
    return {datetime.time(*divmod((each * 60 + offset) % (24 * 60), 60)) for each in hours}
