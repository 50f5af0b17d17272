"""Parts for an infeasible task's `reason`: where the episode has been, and what it is shown now."""

import re
from fnmatch import fnmatchcase

from gui_gym import Evidence


def visited(evidence: Evidence, *places: str) -> bool:
    """Whether a page was opened whose `app:/path?query` matches one of these globs."""
    seen = [event.name for event in evidence.events if event.kind == "visit"]
    return any(fnmatchcase(name, place) for name in seen for place in places)


def called(evidence: Evidence, *functions: str) -> bool:
    """Whether one of these functions ran, as a search by API does."""
    return any(event.kind == "call" and event.name in functions for event in evidence.events)


def ran(evidence: Evidence, pattern: str) -> bool:
    """Whether a CLI command held this regular expression."""
    return any(event.kind == "cli" and re.search(pattern, event.name) for event in evidence.events)


def shows(evidence: Evidence, *texts: str) -> bool:
    """Whether all of these are on the screen now, or in the last action's output, in any case."""
    shown = evidence.shown().casefold()
    return all(text.casefold() in shown for text in texts)
