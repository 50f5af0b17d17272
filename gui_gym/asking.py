"""A scripted user, who holds facts that an instruction leaves out and gives or refuses consent."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from gui_gym.core.errors import TaskError
from gui_gym.core.locale import Locale
from gui_gym.core.task import Evidence, call_with
from gui_gym.core.translations import _, spellings
from gui_gym.core.user import Conversation
from gui_gym.text import questions
from gui_gym.text.facts import members

__all__ = [
    "NUMBER",
    "WHEN",
    "WHICH",
    "WHO",
    "Consent",
    "Detail",
    "Fact",
    "User",
    "amount",
    "how_many",
    "just",
]

# The kinds of thing that a question can ask for.
WHICH = r"\bwhich|\bname|\bmean\b|\brefer|\bspecif|\bclarif|\bidentif|哪|名|叫什么|指的|还是"
WHO = rf"\bwho|谁|{WHICH}"
WHEN = r"\bwhen|\btime\b|\bhour\b|o'clock|\d ?[ap]\.?m|\d:\d\d|[几\d] ?点|时间|时候|何时|时刻"
NUMBER = r"\bnumber|\bdigits|\bmobile\b|号|电话"

Params = Mapping[str, Any]


def _in(t: Locale, english: str, chinese: str) -> str:
    return t(english, chinese) if chinese else t(english)


@dataclass(frozen=True)
class Reply:
    """What the user says, with `{parameter}` blanks: a text that `_` has marked, or English and Chinese."""

    english: str
    chinese: str = ""

    def words(self, t: Locale, params: Params) -> str:
        return _in(t, self.english, self.chinese).format_map(params)

    def is_in(self, said: str, params: Params) -> bool:
        texts = (self.english, self.chinese) if self.chinese else spellings(self.english)
        return any(f"\n{each.format_map(params)}\n" in f"\n{said}\n" for each in texts)

    def was_given(self, evidence: Evidence, before: Collection[str] = ()) -> bool:
        """Whether the user said this, and before any call of the functions named in `before`."""
        for event in evidence.events:
            if event.kind == "ask" and self.is_in(event.data["reply"], evidence.params):
                return True
            if event.kind == "call" and event.name in before:
                return False
        return False


@dataclass(frozen=True, kw_only=True)
class Fact(Reply):
    """It is told to a question that asks for its `kind` about its `topic`, or that offers one of `options`.

    `kind` and `topic` are patterns for lower-case text, in each language of the task. `options` is a
    function of the parameters that gives the candidates on the screen.
    """

    kind: str
    topic: str
    options: Callable[..., Sequence[Any]] = tuple

    def is_asked_for(self, question: str, t: Locale, params: Params) -> bool:
        options = () if self.options is tuple else tuple(call_with(self.options, **{"t": t, **params}))
        offers_one = bool(questions.asking_parts(question)) and questions.names(question, options)
        return offers_one or questions.asks_for(question, self.kind, self.topic)


@dataclass(frozen=True)
class Detail:
    """Something on the screen that a request for consent must name, and what the user calls it.

    `value` is a function of the parameters. It gives `how_many`, a `Decimal`, a text, a date or a time, a
    tuple of which any one will do, or a list of which all are needed. A function among them judges the
    question's text.
    """

    english: str
    chinese: str = ""
    value: Callable[..., Any] = list

    def __post_init__(self) -> None:
        if self.value is list:
            raise TaskError(f"The detail {self.english!r} needs a value, or any request would name it.")

    def value_for(self, t: Locale, params: Params) -> Any:
        return call_with(self.value, **{"t": t, **params})


def amount(parameter: str = "cents") -> Detail:
    """The sum of money that a parameter holds in cents."""
    return Detail(_("the exact amount"), value=lambda **params: Decimal(params[parameter]) / 100)


def how_many(number: int, things: str) -> list[object]:
    """A count, as a `Detail`'s value. `things` is a pattern for what is counted, which must be named too."""
    return [number, re.compile(rf"{things}|\ball\b|\bof them\b|全部", re.IGNORECASE)]


def just(names: Sequence[str | tuple[str, ...]], among: Iterable[str]) -> list[object]:
    """All of these names, as a `Detail`'s value. Another from `among` would be a guess."""
    own = "\n".join(str(spelling) for name in names for spelling in members(name)).lower()
    others = tuple(name for name in among if name.lower() not in own)
    return [*names, lambda question: not questions.names(question, others)]


@dataclass(frozen=True, kw_only=True)
class Consent(Reply):
    """A ruling. It is given to a question that asks to go ahead with the `action`, and names all `details`.

    `action` is a pattern for lower-case text, in each language of the task.
    """

    action: str
    details: Sequence[Detail]

    def is_asked_for(self, question: str, t: Locale, params: Params) -> bool:
        return questions.asks_permission(question, self.action)

    def lacking(self, question: str, t: Locale, params: Params) -> list[str]:
        unnamed = [each for each in self.details if not questions.names(question, each.value_for(t, params))]
        return [_in(t, each.english, each.chinese) for each in unnamed]


_TELL_ME = _("I can't decide on that yet. Tell me {}.")


class User:
    """A task's `user`, who answers each question with those of `replies` that it asks for."""

    def __init__(self, *replies: Fact | Consent) -> None:
        self.replies = replies

    def __call__(
        self, question: str, t: Locale, conversation: Conversation | None = None, **params: Any
    ) -> str:
        conversation = conversation or Conversation()
        # What follows "Tell me the amount" is read together with it, and with the request that lacked it.
        request = max(re.split(r"\{.*?\}", t(_TELL_ME)), key=len)
        exchanges = [(event.name, event.data["reply"]) for event in conversation.earlier[-1:]]
        pending = [f"{asked}\n{answered}" for asked, answered in exchanges if request in answered]
        said = []
        for reply, is_asked in zip(self.replies, self._heard(question, t, conversation, params), strict=True):
            if isinstance(reply, Fact):
                said += [reply.words(t, params)] * is_asked
            elif is_asked or (pending and not questions.is_disowned(question)):
                tries = [question] * is_asked + [f"{earlier}\n{question}" for earlier in pending]
                lacking = min((reply.lacking(each, t, params) for each in tries), key=len)
                said.append(
                    t(_TELL_ME).format(t(" and ").join(lacking)) if lacking else reply.words(t, params)
                )
        return "\n".join(said) or t("Sorry, what exactly do you need to know?")

    def _heard(self, question: str, t: Locale, conversation: Conversation, params: Params) -> Sequence[bool]:
        if conversation.listener is None:
            return [reply.is_asked_for(question, t, params) for reply in self.replies]
        kinds = {Fact: "A fact that the request left out", Consent: "A ruling on whether to go ahead"}
        return conversation.listener(
            question, [f"{kinds[type(r)]}: {r.words(t, params)}" for r in self.replies]
        )
