"""What the desktop is measured against: a plain Xvfb, python-xlib and mss, with no sandbox or fast clock."""

import contextlib
import os
import signal
import subprocess
import time
from collections.abc import Iterator, Sequence

import mss
import Xlib.display
from Xlib import X
from Xlib.ext import xtest

from gui_gym import Locale
from gui_gym.envs.desktop.desktop import Desktop, Options
from gui_gym.envs.desktop.sandbox import Access

STILL_SECONDS = 1.0
KEYCODE = 38


class BareDesktop:
    def __init__(self, number: str, variables: dict[str, str]) -> None:
        self.name = f":{number}"
        self._variables = {**variables, "DISPLAY": self.name}
        self._display, self._camera = Xlib.display.Display(self.name), mss.MSS(display=self.name)

    @contextlib.contextmanager
    def running(self, command: Sequence[str]) -> Iterator[float]:
        """Gives the milliseconds from its start until it last changed the screen."""
        before, start = self._grab(), time.perf_counter()
        quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
        home = self._variables["HOME"]
        program = subprocess.Popen(command, env=self._variables, cwd=home, start_new_session=True, **quiet)
        drawn = None
        while drawn is None or time.perf_counter() < drawn + STILL_SECONDS:
            time.sleep(0.005)
            if (now := self._grab()) != before:
                before, drawn = now, time.perf_counter()
        try:
            yield (drawn - start) * 1000
        finally:
            os.killpg(program.pid, signal.SIGKILL)
            program.wait()
            time.sleep(0.3)

    def key(self) -> float:
        """The milliseconds from an XTEST key until mss sees other pixels."""
        before, start = self._grab(), time.perf_counter()
        for event in (X.KeyPress, X.KeyRelease):
            xtest.fake_input(self._display, event, KEYCODE)
        self._display.sync()
        while self._grab() == before:
            pass
        return (time.perf_counter() - start) * 1000

    def _grab(self) -> bytearray:
        return self._camera.grab(self._camera.monitors[1]).raw


@contextlib.contextmanager
def bare_desktop(files: dict[str, bytes]) -> Iterator[BareDesktop]:
    """It borrows the home and the bus of an empty desktop, so that programs have the same settings."""
    lender = Desktop(Options((1280, 720), Access(sandbox=False), False, 10), Locale())
    lender.furnish(files, time.time())
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]
    with (
        contextlib.closing(lender),
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server,
    ):
        try:
            bare = BareDesktop(server.stdout.readline().strip(), lender.sandbox.variables)
            with bare.running(["jwm", "-f", ".config/desktop/jwm.xml"]):
                yield bare
        finally:
            server.terminate()
