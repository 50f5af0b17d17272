"""A server's clock, which libfaketime moves to the task's date."""

import time
from email.message import Message
from email.utils import parsedate_to_datetime
from pathlib import Path

from gui_gym.core.errors import SetupError

_PLACES = ("lib/*/faketime", "lib*/faketime", "local/lib/faketime")
_USE_REAL_TIME = "give the task clock=None, so that the server and the page keep the real time"
_TOLERANCE_SECONDS = 120


def find_library() -> str:
    for place in _PLACES:
        for library in Path("/usr").glob(f"{place}/libfaketimeMT.so.1"):
            return str(library)
    raise SetupError(
        "A server needs libfaketime to see the task's date. Run `gui-gym setup` on Linux, or "
        f"{_USE_REAL_TIME}."
    )


def mended_library() -> bytes:
    """A copy that leaves `clock_nanosleep` to libc, by exporting it under another name.

    Before version 0.9.12 the library breaks that function on the monotonic clock, and so `time.sleep`.
    """
    return Path(find_library()).read_bytes().replace(b"\0clock_nanosleep\0", b"\0Clock_nanosleep\0", 1)


class ServerClock:
    """The time that a server sees.

    It runs at the real rate, `offset` seconds ahead, and can be set while the server runs.
    """

    def __init__(self, folder: Path) -> None:
        self._file, self._library = folder / "clock", folder / "libfaketime.so"
        self.offset = 0.0

    def set(self, offset: float) -> None:
        self.offset = offset
        draft = self._file.with_suffix(".new")
        draft.write_text(f"{offset:+.3f}")
        draft.replace(self._file)  # the server reads it at any moment

    def variables(self) -> dict[str, str]:
        self._library.write_bytes(mended_library())
        return {
            **{"LD_PRELOAD": str(self._library), "FAKETIME_TIMESTAMP_FILE": str(self._file)},
            **{"FAKETIME_NO_CACHE": "1", "FAKETIME_DISABLE_SHM": "1"},
            "NO_FAKE_STAT": "1",  # only some versions shift the dates of files
            # Timers must not notice that a reset turns the clock back.
            **{"FAKETIME_DONT_FAKE_MONOTONIC": "1", "FAKETIME_FORCE_MONOTONIC_FIX": "0"},
        }

    def check(self, headers: Message) -> None:
        """Raise if the date of a reply shows that the server does not follow this clock."""
        if "Date" in headers:
            seen = parsedate_to_datetime(headers["Date"])
            if abs(seen.timestamp() - time.time() - self.offset) > _TOLERANCE_SECONDS:
                raise SetupError(
                    f"The server's clock says {seen:%Y-%m-%d %H:%M}, and does not follow the task's. "
                    f"libfaketime cannot reach a program in Go or in a container: {_USE_REAL_TIME}."
                )
