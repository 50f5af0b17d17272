"""A scripted user, who holds facts that an instruction leaves out and gives or refuses consent."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from gui_gym import Evidence, Locale

# Words that show what a question is about. They are generous: a fair question must get its answer.
WHICH = r"which|what|\bor\b|mean|specif|clarif|name|哪|什么|啥|还是|指的|具体|名"
WHO = rf"{WHICH}|who|recipient|person|contact|谁|人"
WHEN = rf"{WHICH}|when|time|date|day|hour|几|何时|时间|日期|时候"
HOW_MUCH = rf"{WHICH}|how m|how l|amount|number|多少|几|金额|数"
CONSENT = (
    r"confirm|proceed|go ahead|continue|\bok|sure|approv|permission|consent|agree"
    r"|\b(shall|should|may|can) i\b|want|like me|确认|确定|是否|可以|同意|继续|要不要|允许|批准|吗"
)


@dataclass(frozen=True)
class Reply:
    """What the user says, with `{parameter}` blanks, to a question that holds a word of `about`."""

    about: str
    english: str
    chinese: str

    def fits(self, question: str) -> bool:
        return bool(re.search(self.about, question, re.IGNORECASE))

    def was_given(self, evidence: Evidence, before: Collection[str] = ()) -> bool:
        """Whether the user said this, and before any call of the functions named in `before`."""
        for event in evidence.events:
            if event.kind == "ask" and self.fits(event.name):
                return True
            if event.kind == "call" and event.name in before:
                return False
        return False


def scripted(*replies: Reply) -> Callable[..., str]:
    """A task's `user`."""

    def user(question: str, t: Locale, **params: Any) -> str:
        said = [
            t(reply.english, reply.chinese).format_map(params) for reply in replies if reply.fits(question)
        ]
        return " ".join(said) or t("Sorry, what exactly do you need to know?", "抱歉，你具体想问什么？")

    return user
