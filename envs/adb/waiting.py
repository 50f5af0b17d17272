"""Android applies many changes a moment after the command returns."""

import time
from collections.abc import Callable

_POLL_SECONDS = 0.1


def holds_soon(condition: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(_POLL_SECONDS)
    return True
