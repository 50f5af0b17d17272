"""What the threads of a process tree are doing, read from /proc: running, or asleep for how long."""

import contextlib
import os
import platform
import re
import signal
import struct
import time
from collections.abc import Iterator
from dataclasses import dataclass

FOREVER = float("inf")

# The system calls that wait: the argument that holds the timeout, and its form.
_MILLISECONDS, _TIMESPEC, _TIMEVAL, _FUTEX, _CLOCK = range(5)
_WAITS = {
    "x86_64": {
        **{7: (2, _MILLISECONDS), 232: (3, _MILLISECONDS), 281: (3, _MILLISECONDS), 23: (4, _TIMEVAL)},
        **{271: (2, _TIMESPEC), 270: (4, _TIMESPEC), 35: (0, _TIMESPEC), 230: (2, _CLOCK), 202: (3, _FUTEX)},
    },
    "aarch64": {
        **{22: (3, _MILLISECONDS), 73: (2, _TIMESPEC), 72: (4, _TIMESPEC), 101: (0, _TIMESPEC)},
        **{115: (2, _CLOCK), 98: (3, _FUTEX)},
    },
}.get(platform.machine(), {})
_FUTEX_UNTIL, _FUTEX_REALTIME, _CLOCK_UNTIL = 9, 256, 1


@dataclass(frozen=True)
class Thread:
    """`turns` counts its times on a core, so a thread that woke and slept again has another."""

    pid: int
    id: int
    name: bytes
    session: int
    is_busy: bool
    turns: bytes

    @property
    def queued(self) -> float:
        """The seconds that it has spent waiting for a core."""
        return int(b"".join(self.turns.split()[1:2]) or 0) / 1e9

    def timeout(self) -> float:
        """The seconds that it asked to sleep for, unless something wakes it."""
        number, *arguments = _read(f"/proc/{self.pid}/task/{self.id}/syscall").split() or [b""]
        if not number.isdigit():  # it has just woken, or this kernel does not tell
            return 0
        if int(number) not in _WAITS:
            return FOREVER
        (index, form), values = _WAITS[int(number)], [int(word, 16) for word in arguments]
        if form == _MILLISECONDS:
            return FOREVER if values[index] & 1 << 31 else (values[index] & 0xFFFFFFFF) / 1000
        if not values[index] or (form == _FUTEX and self.id != self.pid):  # a pool's idle worker
            return FOREVER
        stored = _read(f"/proc/{self.pid}/mem", 16, values[index])
        if len(stored) < 16:
            return FOREVER
        seconds, fraction = struct.unpack("qq", stored)
        asked: float = seconds + fraction / (1e6 if form == _TIMEVAL else 1e9)
        if form == _FUTEX and values[1] & 127 == _FUTEX_UNTIL:
            return asked - (time.time() if values[1] & _FUTEX_REALTIME else time.monotonic())
        if form == _CLOCK and values[1] & _CLOCK_UNTIL:
            return asked - (time.monotonic() if values[0] else time.time())
        return asked

    def clock_rate(self) -> float:
        """How many times faster than ours its clock runs."""
        pid = self.pid
        # Chromium writes its title over its variables, so ask whoever started it.
        while (variables := _read(f"/proc/{pid}/environ", 1 << 16)) and b"PATH=" not in variables:
            pid = int(b"".join(_read(f"/proc/{pid}/stat").rpartition(b") ")[2].split()[1:2]) or 0)
        rate = re.search(rb"(?:^|\0)FAKETIME=[+-]\d+ x(\d{1,2})\0", variables)
        return int(rate[1]) if rate else 1

    def is_still_busy(self) -> bool:
        thread = _thread(self.pid, self.id)
        return bool(thread and thread.is_busy)


def threads_under(*pids: int) -> Iterator[Thread]:
    """Those of these processes, and of all that descend from them."""
    family = list(pids)
    for pid in family:
        with contextlib.suppress(OSError):
            for name in os.listdir(f"/proc/{pid}/task"):  # noqa: PTH208 - called hundreds of times a second
                if thread := _thread(pid, int(name)):
                    yield thread
                    family += map(int, _read(f"/proc/{pid}/task/{name}/children", 1 << 14).split())


def was_signalled(pid: int) -> bool:
    """Whether a process that nobody waits for is stopped, or has ended other than by a crash."""
    fields = _read(f"/proc/{pid}/stat").rpartition(b") ")[2].split()
    if fields[:1] != [b"Z"]:
        return fields[:1] in ([], [b"T"])
    return os.waitstatus_to_exitcode(int(fields[-1])) in (0, -signal.SIGKILL, -signal.SIGTERM)


def _thread(pid: int, thread_id: int) -> Thread | None:
    folder = f"/proc/{pid}/task/{thread_id}"
    head, _, rest = _read(f"{folder}/stat").rpartition(b") ")
    if not (fields := rest.split(None, 4)) or fields[0] in b"ZX":
        return None
    name, is_busy = head.partition(b"(")[2], fields[0] in b"RD"
    return Thread(pid, thread_id, name, int(fields[3]), is_busy, _read(f"{folder}/schedstat"))


def _read(path: str, size: int = 1024, offset: int = 0) -> bytes:
    """Nothing if the thread has ended."""
    try:
        descriptor = os.open(path, os.O_RDONLY)
    except OSError:
        return b""
    try:
        return os.pread(descriptor, size, offset)
    except (OSError, OverflowError):
        return b""
    finally:
        os.close(descriptor)
