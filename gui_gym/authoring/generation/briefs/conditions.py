"""The tests that a branch and a list's rules make, and the cases that they choose between."""

import datetime
import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gui_gym.apps.values import quote
from gui_gym.authoring.generation.briefs.job import Job, Term
from gui_gym.core.translations import _

Compare = Callable[[Any, Any], bool]

_OF_NUMBERS: dict[Compare, str] = {
    operator.gt: _("{value} is more than {limit}"),
    operator.ge: _("{value} is at least {limit}"),
    operator.lt: _("{value} is less than {limit}"),
    operator.le: _("{value} is at most {limit}"),
}
_OF_MOMENTS: dict[Compare, str] = {
    operator.gt: _("{value} is later than {limit}"),
    operator.ge: _("{value} is no earlier than {limit}"),
    operator.lt: _("{value} is earlier than {limit}"),
    operator.le: _("{value} is no later than {limit}"),
}
_OF_TEXTS: dict[Compare, str] = {
    operator.eq: _("{value} is {limit}"),
    operator.ne: _("{value} is not {limit}"),
}
ORDERINGS: list[Compare] = list(_OF_NUMBERS)


@dataclass(frozen=True)
class Test:
    compare: Compare
    limit: Term

    def holds(self, value: Any, is_stale: bool = False) -> bool:
        return self.compare(value, self.limit.stale if is_stale else self.limit.value)

    def words(self, job: Job, value: str) -> str:
        limit = self.limit.value
        is_a_moment = isinstance(limit, datetime.date | datetime.time)
        phrases = _OF_TEXTS if isinstance(limit, str) else _OF_MOMENTS if is_a_moment else _OF_NUMBERS
        return job.t(phrases[self.compare], value=value, limit=job.operand(self.limit))


def is_text(job: Job, text: str, compare: Compare = operator.eq) -> Test:
    return Test(compare, Term(quote(text, job.t), text, text))


def case(job: Job, test: str, clause: str) -> str:
    """With no test, it is the last case."""
    if test:
        return job.t("- If {test}, then {clause}.", test=test, clause=clause)
    return job.t("- Otherwise, {clause}.", clause=clause)
