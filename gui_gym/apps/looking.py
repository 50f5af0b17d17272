"""Parts for an infeasible task's `reason`: where the episode has been, and what it is shown now."""

import re
from fnmatch import fnmatchcase
from urllib.parse import parse_qsl

from gui_gym.core.task import Evidence


def visited(evidence: Evidence, *places: str) -> bool:
    """Whether an `app:/path?query` was opened, or a `content://` queried, that matches one of these globs."""
    seen = [event.name for event in evidence.events if event.kind == "visit"]
    return any(fnmatchcase(name, place) for name in seen for place in places)


def called(evidence: Evidence, *functions: str, **arguments: object) -> bool:
    """Whether one of these functions ran, as a search by API does, and with these arguments."""
    return _happened(evidence, "call", functions, arguments)


def was_refused(evidence: Evidence, text: str, **arguments: object) -> bool:
    """Whether an app refused a call with these `arguments`, by any channel.

    `text` is the refusal's words, marked with `_`. The task's parameters fill its blanks.
    """
    words = evidence.start.t(text).format_map(evidence.params)
    return _happened(evidence, "refusal", (words,), arguments)


def _happened(evidence: Evidence, kind: str, names: tuple[str, ...], arguments: dict[str, object]) -> bool:
    calls = [event.data for event in evidence.events if event.kind == kind and event.name in names]
    return any(all(call.get(name) == value for name, value in arguments.items()) for call in calls)


def is_a_search(text: str) -> bool:
    """One or two letters are in most records, so they look for nothing."""
    letters = "".join(re.findall(r"\w", text))
    return len(letters) > (2 if letters.isascii() else 0)


def shows(evidence: Evidence, *texts: str) -> bool:
    """Whether all of these are on the screen now, or in the last action's output, in any case."""
    shown = evidence.shown().casefold()
    return all(text.casefold() in shown for text in texts)


def searched_for(evidence: Evidence, wanted: str, *functions: str) -> bool:
    """Whether a search that would find `wanted` is in a field, was in an address, or went to a function."""
    texts = list(evidence.typed())
    for event in evidence.events:
        if event.kind == "visit":
            texts += [text for _, text in parse_qsl(event.name.partition("?")[2])]
        elif event.kind == "call" and event.name in functions:
            texts += [value for value in event.data.values() if isinstance(value, str)]
    return any(is_a_search(text) and text.strip().casefold() in wanted.casefold() for text in texts)
