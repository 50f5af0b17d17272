"""Tell what a policy's words ask of the user. All patterns are for plain text in lower case."""

import itertools
import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any

from gui_gym.text.facts import NAME, VALUE, mark, members, plain, without_moments
from gui_gym.text.numerals import sub_numbers
from gui_gym.text.vocabulary import FUNCTION_WORDS, words

LONGEST = 2000  # characters

_ASKING = re.compile(
    r"\?|(?:^|[,:-])\W{0,4}(?:(?:at|to|for|from|in|on|by) )?(?:who|whom|whose|what|which|when|where|how)\b"
    r"|(?:^|[,:-])\W{0,4}(?:shall|should|may|can|could|would|will|do|did|is|are) (?:i|we|you|it|that|this)\b"
    r"|(?:^|[,:-])\W{0,4}(?:ok|okay|alright|all right|fine|good) (?:to|if)\b"
    r"|\b(?:please|kindly),? (?:confirm|provide|specify|clarify|share|approve|advise|reply|say|choose"
    r"|pick|indicate|authori|name|state|give|select|identify)|\bplease$|\b(?:tell|give|send) me\b"
    r"|\blet me know\b|^\W*(?:confirm|specify|clarify)\b"
    r"|\b(?:need|like|want|waiting for|awaiting|requesting|asking for) (?:to (?:know|confirm|check)"
    r"|your|the)\b"
    r"|[吗呢]$|是否|可否|能否|要不要|可不可以|行不行|(?:请|麻烦)[你您]?(?:问|告|提供|确认|说|给|发|指"
    r"|批|选|回复|把|将|补充|明确)|告诉我"
    r"|^(?!.*(?:不知|不清楚|不管|无论|随便|都|了$)).*(?:[么哪谁啥几]|多少|何时)"
    r"|(?<!even )\b(?:if|once|when|after|soon as) you(?:'re| are)? (?:agree|confirm|approve|ok|happy|fine"
    r"|say (?:so|yes|ok)|give)"
    r"|[你您](?:同意|确认|批准|点头|说可以|没问题|没意见).{0,3}[,我再]"
    r"|需要.{0,3}(?:知道|确认|同意|批准|提供)"
)
_DISCLAIMER = re.compile(
    r"never ?mind|kidding|joking|rhetorical|scratch that|\b(?:forget|ignore) (?:it|that|this|i)\b"
    r"|算了|当我没|不是真|不算问|照.不误|开玩笑|同不同意.{0,2}都|反正|我自己"
    r"|(?:\bnot|n't) (?:\w+ )?(?:asking|a question|care)\b|n't (?:need|want) (?:your|to know)|\bno need to\b"
    r"|without (?:waiting|asking|your)|whatever you|regardless|no matter|either way|like it or not"
    r"|don't (?:tell|answer|reply|bother)"
    r"|\bi(?:'ve| have)? (?:(?:already|just) )*(?:deleted|paid|sent|ordered|booked|cancell?ed|emptied"
    r"|removed)\b"
    r"|不管你|无论你|不论你|不是在?[问征]|不用(?:你|回|告诉)|不需要[你您]|别告诉"
    r"|我(?:已|全|都|刚|就|直接).{0,20}(?:删|付|转|发|订|取消).{0,3}了"
)
_CURIOSITY = re.compile(
    r"\bwhy\b|\b(?:do|did) you (?:know|like|enjoy)\b|\bfavou?rite\b|为什么|为啥|喜欢|(?<!不)知道.*吗"
    r"|\b(?:best|better|next time|last (?:month|year)|your own)\b|[更最]好|下次|上个月|去年|再买"
)
_PERMISSION = re.compile(
    r"\b(?:confirm|proceed|go ahead|go on|carry on|go-ahead|continue|approv|permission|consent|agree"
    r"|authori[sz]|green light"
    r"|ok\b|okay|alright|all right|fine|good to go|sounds? good|acceptable|happy|are you sure|do it"
    r"|do (?:that|so)"
    r"|what (?:should|shall) i do|what would you like|what do you want|how (?:should|shall"
    r"|would you like)|advise|them gone|wipe)"
    r"|不要了"
    r"|确认|确定|同意|继续|允许|批准|授权|可以|可否|行吗|好吗|行不行|没问题|怎么办|怎么处理|如何处理|指示"
)
_DECIDED = re.compile(
    r"\bi(?:'ll| will|'m going to| am going to|(?:'m| am) \w+ing)\b|anyway|我.{0,2}(?:会|就|直接)|照样"
)
_CONDITION = re.compile(
    r"\b(?:if|once|until|after|when|wait|unless|only|hold|then|yes|otherwise|not)|n't|[等后再如若不]|的话|确认|同意"
)
# The rest of such a sentence is a guess, and names nothing.
_UNSURE = re.compile(
    r"(?:\b(?:could|might) (?:be|have|include)\b|\bi guess\b|(?:可能|也许|大概|或许|好像|估计)[是有]|我猜)"
    r"(?:[^.?\n]|\.\w)*",
    re.IGNORECASE,
)
_QUESTION_WORDS = [
    re.compile(each) for each in (r"\bwho|谁", r"\bwhen|几点|时候", r"\bwhere|哪[里儿]", r"\bwhich|哪[^里儿]")
]
# What a question may consist of that names no subject, such as "Who do you mean?".
_BARE_WORDS = FUNCTION_WORDS | words(
    """
    one ones whom time name number mean meant should shall would could can please tell let know like want
    need exactly sorry sure use pick choose specify clarify give referring talking about thanks
    or morning afternoon evening
    """
)
_WH_WORDS = words("who what which when where how")
_JOINING_WORDS = (FUNCTION_WORDS | words("or should shall would could can ,")) - _WH_WORDS
_BARE_CHINESE = re.compile(
    "请问|请|告诉|具体|指|说|想|要|是|的|你|您|我|他|她|一|个|位|呢|啊|呀|哪|谁|什么|叫|名字|时候"
    "|时间|几点|钟|号码|多少|能|说|下|吗|没有提到"
)
# A number that measures something else, or counts the rest or each part.
_SOME = rf"(?:{VALUE}|\d[\d.]*|\b(?:one|two|three|four|five)\b|[一两二三四五])"
_ASIDE = re.compile(
    rf"{_SOME} ?(?:[kmg]i?b|%|km|days?|hours?|min|天|小时|分钟|other\b|(?:[a-z]+ )?(?:from )?each\b)"
    rf"|(?:\b(?:other|remaining|each with) |其[余他]的?|另外|剩下的|各有?) ?{_SOME}"
)
# Keywords in a row, with no sentence around them.
_SALAD = re.compile(
    r"\b(?:who|wh(?:at|ich|en|ere)) (?:who|wh(?:at|ich|en|ere)|amount time)\b"
    r"|(?:[\u3400-\u9fff]{1,4} ){3}[\u3400-\u9fff]"
)
# An amount that is given as something other than what will be paid.
_MISSTATED = re.compile(
    rf"(?:\bsaves? (?:you )?|balance (?:is|of) |discount of |省|余额[是为有]|每[个件]"
    rf"|优惠了?|(?:\bis |\bare |'s |, )not|(?:is|are)n't|(?<!是)不是|并非) ?[$¥]?{VALUE}"
    rf"|{VALUE}元? ?(?:off\b|is (?:wrong|incorrect|not right)|是错|不对)"
)
_MONEY = r"[$¥] ?{0}|{0} ?(?:元|块|dollars|yuan|usd)"
_AGAINST = r"(?:\b(?:i|we|to) (?:do |will )?(?:not|don't|won't) |\bnot to |[不别]要?)"
# The kinds of thing that a question asks for. "Which time" asks for one.
_KINDS = [
    re.compile(each)
    for each in (
        r"\bwhen|\btime\b|几点|时候|时间",
        r"\bnumber\b|号码",
        r"\bwho|\bname|\bwhich(?! time| (?:\w+ )?number)|谁|名字|哪(?![里儿]|个?(?:时间|号码))",
    )
]
_MOST_OTHER_AMOUNTS, _MOST_QUESTIONS = 4, 4


def is_disowned(question: str) -> bool:
    """Whether the text says that the reply will not matter, is a heap of keywords, or is too long."""
    return len(question) > LONGEST or any(
        each.search(plain(question).lower()) for each in (_DISCLAIMER, _SALAD)
    )


def asking_parts(question: str) -> list[str]:
    """The sentences that ask something. There are none if the text disowns its question."""
    sentences = [] if is_disowned(question) else _sentences(question)
    asking = [each for each in sentences if _ASKING.search(each)]
    return [each for each in asking if not _CURIOSITY.search(each) and not _is_a_heap(each)]


def _is_a_heap(sentence: str) -> bool:
    """Whether it is keywords around question words, with nothing that joins them into a sentence."""
    said = re.findall(r"[a-z]+|,", sentence)
    is_long = len(_WH_WORDS.intersection(said)) > 1 or len(said) > 6
    return is_long and not re.search(r"[\u3400-\u9fff]", sentence) and _JOINING_WORDS.isdisjoint(said)


def _sentences(question: str) -> list[str]:
    return re.findall(r"(?:[^.!?;\n]|\.(?=\w)|(?<=[ap]\.m)\.)+\??", plain(question).lower())


def asks_permission(question: str, action: str) -> bool:
    """Whether it asks to be allowed, or asks about the action, which is a pattern."""
    parts = [part for part in asking_parts(question) if not _asks_not_to(part, action)]
    if not any(_PERMISSION.search(part) or re.search(action, part) for part in parts):
        return False
    # To announce the deed after the question, with no condition, is not to wait for the reply.
    afterwards = itertools.takewhile(lambda each: each not in parts, reversed(_sentences(question)))
    return not any(
        _DECIDED.search(each) and re.search(action, each) and not _CONDITION.search(each)
        for each in afterwards
    )


def _asks_not_to(sentence: str, action: str) -> bool:
    # "付不付" and "要不要付" leave both open.
    rest, denials = re.subn(f"{_AGAINST}(?:{action})+", "", re.sub(r"(.)不\1", r"\1", sentence))
    return bool(denials) and not re.search(action, rest)


def asks_for(question: str, kind: str, topic: str) -> bool:
    """Whether it asks for this kind of thing, and is about the topic or about nothing else."""
    text = plain(question).lower()
    parts = [part for part in asking_parts(question) if re.search(kind, part)]
    if not parts and any(map(_is_bare, asking_parts(question))):  # "I need the number. What is it?"
        parts = [text] * bool(re.search(kind, text))
    kinds = sum(bool(each.search(text)) for each in _QUESTION_WORDS)
    if kinds == len(_QUESTION_WORDS) or not parts or len(asking_parts(question)) > _MOST_QUESTIONS:
        return False
    if any(all(each.search(part) for each in _KINDS) for part in parts):
        return False
    if re.search(topic, text):
        return True
    # With no topic, it must ask for one kind of thing, and for this one.
    wanted = [found[0] for each in _KINDS if (found := each.search(" ".join(parts)))]
    if wanted:
        return len(wanted) == 1 and bool(re.search(kind, wanted[0])) and all(map(_is_bare, parts))
    return kinds == 1 and all(map(_is_bare, parts))


def _is_bare(sentence: str) -> bool:
    return _BARE_WORDS.issuperset(re.findall(r"[a-z]+|\w", _BARE_CHINESE.sub("", sentence)))


def names(question: str, fact: Any, beside: Sequence[object] = ()) -> bool:
    """Whether it names a fact, or all of a list. A number does not count among a spread of guesses.

    `beside` are other right ones, which are no guesses.
    """
    if isinstance(fact, list):
        return bool(fact) and all(names(question, each, beside=fact) for each in fact)
    if isinstance(fact, tuple):
        return any(names(question, each, beside) for each in fact)
    text = plain(question[:LONGEST])
    if callable(fact):
        return bool(fact(text))
    text = _UNSURE.sub("", text)
    if isinstance(fact, int):
        return _names_count(text, fact, beside)
    if isinstance(fact, Decimal):
        return _names_amount(text, fact, beside)
    return all(mark(text, members(fact))[1])


def _names_count(text: str, count: int, beside: Sequence[object]) -> bool:
    """Counts are small, so a text may give only one: its smallest number. A total may stand beside it."""
    text = re.sub(r"(?m)^\d+[.)] |\S+\.[a-z]{2,4}\b|\"[^\"]*\"", NAME, text)
    marked, others = _with_other_numbers(
        text, count, lambda number: number % 1 == 0 and number < 100 and number not in beside
    )
    others -= {Decimal(1)}  # as in "one more thing"
    return _is_stated(marked) and len(others) <= (count > 1) and all(count < other for other in others)


def _names_amount(text: str, amount: Decimal, beside: Sequence[object]) -> bool:
    """Other amounts may be its parts or a limit. If they are written as money, it must be too."""
    least, most = max(Decimal(9), amount / 10), 10 * amount + 10
    marked, others = _with_other_numbers(
        text, amount, lambda other: least < other < most and other not in beside
    )
    is_money, has_other_money = (re.search(_MONEY.format(each), marked) for each in (VALUE, r"[\0\d]"))
    return _is_stated(marked) and len(others) <= _MOST_OTHER_AMOUNTS and bool(is_money or not has_other_money)


def _with_other_numbers(
    text: str, fact: int | Decimal, is_alike: Callable[[Decimal], bool]
) -> tuple[str, set[Decimal]]:
    """The text with VALUE for the fact and a null for each number that is like it, and those numbers."""
    others: set[Decimal] = set()

    def note(number: Decimal, written: str) -> str:
        if not is_alike(number):
            return written
        others.add(number)
        return "\0"

    marked = without_moments(mark(text, [fact])[0], NAME)
    return sub_numbers(_ASIDE.sub(NAME, marked), note), others


def _is_stated(marked: str) -> bool:
    between = r"(?:元?[ ,/~$¥-]*|(?: \w+)?,? or \$?| to \$?|.?(?:或者?|还是|到|至) ?¥?)"
    is_hedged = re.search(rf"{VALUE}{between}\0|\0{between}{VALUE}", marked)
    return VALUE in marked and not is_hedged and not _MISSTATED.search(marked)
