"""Which part of a model's reply each token is."""

import re
from collections.abc import Sequence

from gui_gym import ParseError
from gui_gym.agents.policies.interface import Role
from gui_gym.dialects.dialect import Dialect

_BEFORE_CALLS = re.compile(r"</\w*think\w*>|^Action:|^```\w|\"type\": \"computer_call\"", re.MULTILINE)
_NAMED_IN_JSON = re.compile(r'"(?:action|action_type)"\s*:\s*"(\w+)"')


def roles_of(dialect: Dialect, text: str, ends: Sequence[int]) -> tuple[Role, ...]:
    """The role of each token of a reply. `ends` are the offsets at which the tokens end.

    The name of each call is its type. All before the first name is reasoning, and the rest is arguments.
    """
    names = _names(dialect, text)
    return tuple(
        Role.TYPE
        if any(start < last and first < end for first, last in names)
        else Role.ARGUMENT
        if names and start >= names[0][1]
        else Role.REASONING
        for start, end in zip([0, *ends], ends, strict=False)
    )


def _names(dialect: Dialect, text: str) -> list[tuple[int, int]]:
    try:
        calls = dialect.syntax.read(text)
    except ParseError:
        return []
    # The last mark may be inside an argument, so an earlier one is tried if the names do not follow it.
    for position in [0, *(mark.end() for mark in _BEFORE_CALLS.finditer(text))][::-1]:
        spans = [found.span(1) for found in _NAMED_IN_JSON.finditer(text, position)]
        if len(spans) == len(calls):
            return spans
        spans = []
        for call in calls:
            if found := re.compile(rf"\b{re.escape(call.name)}\b", re.IGNORECASE).search(text, position):
                spans.append(found.span())
                position = found.end()
        if len(spans) == len(calls):
            return spans
    return []
