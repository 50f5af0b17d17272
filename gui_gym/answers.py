"""Grade an answer, or a message that must carry a fact, in English or Chinese.

An answer is a bare value, a last line `Answer: VALUE` after any prose, or a sentence that plainly asserts
the one value. Such a sentence may use only the question's words and a closed list of neutral ones.

>>> number("It comes to $1,234.50.", 1234.5), number("12 or 13", 12), number("12 is wrong", 12)
(True, False, False)
>>> number("It was 13 last week.\\nAnswer: 12", 12)
True
"""

import datetime
import re
from collections.abc import Collection, Iterable
from decimal import Decimal

from gui_gym.core.answer import Answer
from gui_gym.core.locale import WEEKDAYS
from gui_gym.text.dates import find_dates, sub_dates
from gui_gym.text.facts import (
    ECHO,
    LEAP_YEAR,
    NAME,
    RIVAL,
    VALUE,
    Code,
    Fact,
    mark,
    members,
    plain,
    without_moments,
)
from gui_gym.text.numerals import sub_numbers
from gui_gym.text.sources import Sources, is_in_another_currency, named_sources
from gui_gym.text.times import sub_times
from gui_gym.text.units import is_in_another_unit
from gui_gym.text.vocabulary import ANSWER_WORDS, MESSAGE_WORDS
from gui_gym.text.wording import is_plain, quoted_in, without_courtesies

__all__ = ["Code", "code", "date", "dictated", "message", "number", "text", "time", "value"]

_LONGEST = 2000  # characters; a longer text is no plain statement
_NUMBERS = (int, float, Decimal)
_NOTHING = re.compile(
    r"\b(?:none|nothing|free|(?<=are )no|(?<=is )no|(?<=ha[sd] )no|(?<=have )no)\b|没有|免费", re.I
)
_SEARCHING = re.compile(r"\b(?:find|found|see|saw|answer|result|got|done|did)\b|找到|查|看|答案|结果", re.I)
_ASKS = re.compile(r"^(?:can|could|will|would|do|does|is|are|shall|wh\w+|how)\b|[?？吗呢]$|(.)[不没]\1", re.I)
_FILE = re.compile(r"[\w~/.-]+\.(?:pdf|txt|docx?|xlsx?|csv|png|jpe?g|log|md)\b", re.I)
_LENGTH = re.compile(r"\b(?:\d\d?|four|six)[ -]digit\b|(?<!\d)(?:\d\d?|[四六]) ?位(?=数|密码|验证码)")
# How many things a sum of money is made of.
_PARTS = re.compile(
    r"\b(?:two|three|four|five|six|[2-9]) (?=(?:[A-Z]\w+ )?(?:payment|order|receipt|invoice|purchase)s)"
    r"|(?<![\d.])[两三四五六2-9] ?[笔项张]"
)
_DISTANCE = re.compile(r"[\d.]{1,6} ?(?:km|miles?|公里)")


def number(answer: str, expected: float | Decimal, ignore: Collection[object] = ()) -> bool:
    """Whether the answer is this number, in digits or words.

    `ignore` lists what a sentence may repeat besides the question's words: names, ids, numbers and dates.
    """
    return value(answer, expected, ignore=ignore)


def text(answer: str, expected: str, rivals: Iterable[str] = ()) -> bool:
    """Whether the answer is this text, in any case. `rivals` are the other candidates."""
    return value(answer, expected, rivals)


def code(answer: str, expected: str) -> bool:
    """Whether the answer is this password or code, in its own case."""
    return value(answer, Code(expected))


def date(answer: str, expected: datetime.date) -> bool:
    """Whether the answer is this date. The year may be left out."""
    return value(answer, expected)


def time(answer: str, expected: datetime.time, ignore: Collection[object] = ()) -> bool:
    """Whether the answer is this time of day. AM or PM may be left out.

    `ignore` lists texts and times that a sentence may repeat, such as the end of a meeting.
    """
    return value(answer, expected, ignore=ignore)


def value(answer: str, expected: Fact, rivals: Iterable[str] = (), ignore: Collection[object] = ()) -> bool:
    """Whether the answer is the expected fact, of any kind.

    Args:
        answer: `evidence.answer` as it is, since it knows the instruction, whose words a sentence may use.
        expected: A number, a text, a `Code`, a date, a time or a compiled pattern, or a tuple of which any
            one is right.
        rivals: The other candidates, which a right answer does not name.
        ignore: What a sentence may repeat besides the question's words: names, ids, numbers and times.
    """
    answer, kinds, rivals = Answer.read(answer), members(expected), list(rivals)
    if len(answer) > _LONGEST:
        return False
    said, is_sentence = plain(answer), not answer.is_labelled
    is_quantity = any(isinstance(kind, (*_NUMBERS, datetime.date, datetime.time)) for kind in kinds)
    spelled = [str(getattr(kind, "text", kind)).lower() for kind in kinds if isinstance(kind, str | Code)]
    if is_sentence:
        said = _without_asides(said, answer, spelled, is_quantity)
        said = _PARTS.sub(NAME, said) if all(isinstance(kind, float | Decimal) for kind in kinds) else said
    if 0 in kinds and not _SEARCHING.search(said):
        expected = (expected, _NOTHING)
    others = [(rival, RIVAL) for rival in rivals if rival not in ignore]
    others += [(each, NAME) for each in ignore if isinstance(each, str)]
    marked, (is_given,) = mark(said, [expected], [*others, *quoted_in(answer.question)])
    if not is_given or (is_quantity and is_in_another_currency(said, answer)):
        return False
    if is_in_another_unit(marked, answer.question):
        return False
    if all(without_moments(each, NAME) == each for each in spelled):
        whole_text, marked = marked, _without_passing_moments(marked, answer, kinds)
        # In "May 3.30 of May" a wrong time reads as dates. So the right one must not count there either.
        rest = _without_passing_moments(said.lower(), answer, kinds)
        in_any_case = tuple(kind.text if isinstance(kind, Code) else kind for kind in members(expected))
        if marked != whole_text and not all(mark(rest, [in_any_case])[1]):
            return False
    extra = []
    if is_sentence and re.search(r"\w", marked):
        marked, sources = _without_echoes(marked, ignore), Sources(said, answer, expected)
        if sources.names_a_rival():
            return False
        # A name cannot be taken for a second guess at a value that has digits.
        if all(re.search(r"\d", each) for each in spelled):
            marked, _ = mark(marked, [], [(name, NAME) for name in sources.names()])
            extra += named_sources(said, answer, is_quantity)
            extra += [text for each in spelled if len(each) > 3 for text in sources.words_beside(each)]
    if is_quantity and not answer.question:  # which would have named what is counted
        extra += re.findall(
            rf"{VALUE} ?([a-z]{{2,}}[^\Wsu]s\b|[个只条张位名件][\u3400-\u9fff]{{1,3}})", marked
        )
    weekdays = [WEEKDAYS[kind.weekday()] for kind in kinds if isinstance(kind, datetime.date)]
    return is_plain(marked, ANSWER_WORDS, " ".join([answer.question, *weekdays]), extra)


def message(written: str, *facts: Fact, context: str = "", names: Iterable[str] = ()) -> bool:
    """Whether a message gives these facts and nothing else, a greeting and thanks aside.

    Around them it may use a few neutral words and those of `context`, which is usually the instruction.
    `names` are the people whom it may greet, or who may sign it.
    """
    if len(written) > _LONGEST:
        return False
    marked, found = mark(plain(written), facts, quoted_in(context))
    marked = without_courtesies(marked, names)
    sentences = re.split(r"(?<!\bref)(?<!\bno)[.!;](?!\w)|\n", marked)
    leads_in = re.compile(rf"{VALUE}|^\W*$|:\W*$|^\W*(?:here|这是|以下|下面)")
    is_repeated = marked.count(VALUE) > 2 * len(facts)
    return (
        all(found)
        and not is_repeated
        and all(map(leads_in.search, sentences))
        and is_plain(marked, MESSAGE_WORDS, context)
    )


def dictated(written: str, wanted: str, names: Iterable[str] = ()) -> bool:
    """Whether the `written` message is the `wanted` words, once, with at most a greeting and thanks.

    `names` are the people whom it may greet, or who may sign it.
    """
    if len(written) > len(wanted) + _LONGEST:
        return False
    marked, _ = mark(plain(written), [plain(wanted).strip('".!? ')])
    if marked.count(VALUE) != bool(wanted.strip()):
        return False
    rest = re.sub(rf"{VALUE}\??" if _ASKS.search(wanted) else VALUE, "\n", marked)
    return not without_courtesies(rest, names).strip(" .,!;:-\"'\n")


def _without_asides(said: str, answer: Answer, spelled: list[str], is_quantity: bool) -> str:
    """These go before the value is looked for. Otherwise "3-digit 4-digit" would give both 3 and 4."""
    if is_quantity:
        said = _FILE.sub(lambda file: NAME if file[0].rpartition("/")[2] in answer.given else file[0], said)
    for aside in (_LENGTH,) if is_quantity else (_LENGTH, _DISTANCE):
        said = said if any(map(aside.search, spelled)) else aside.sub(NAME, said)
    return said


def _without_passing_moments(text: str, answer: Answer, kinds: list[Fact]) -> str:
    """What is mentioned in passing must be of another kind than the answer, or it is a second guess."""
    is_day, is_hour = (any(isinstance(k, each) for k in kinds) for each in (datetime.date, datetime.time))
    text = text if is_day else _without_passing_dates(text, answer)
    return text if is_hour or answer.is_labelled else without_moments(text, NAME, dates=False)


def _without_passing_dates(marked: str, answer: Answer) -> str:
    """If the question is about a day, a sentence about another day does not answer it."""
    asked = {(day.month, day.day) for day in find_dates(answer.question, LEAP_YEAR)[0]}
    any_will_do = not asked and not answer.is_labelled
    return sub_dates(
        marked,
        LEAP_YEAR,
        lambda day, _: NAME if any_will_do or (day and (day.month, day.day) in asked) else RIVAL,
    )


def _without_echoes(marked: str, ignore: Collection[object]) -> str:
    numbers = {Decimal(str(each)) for each in ignore if isinstance(each, _NUMBERS)}
    times = {each for each in ignore if isinstance(each, datetime.time)}
    marked = sub_times(marked, lambda meanings, written: ECHO if meanings & times else written)
    return sub_numbers(marked, lambda said, written: ECHO if said in numbers else written)
