"""One episode's desktop: an X server, a sandbox and a window manager, all new."""

import contextlib
import socket
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from gui_gym.core.backend import Element
from gui_gym.core.errors import BackendError
from gui_gym.core.letterbox import Size
from gui_gym.core.locale import Locale
from gui_gym.core.spaces import Frame
from gui_gym.envs.desktop import elements, shell
from gui_gym.envs.desktop.bubblewrap import short_name
from gui_gym.envs.desktop.bus import Bus
from gui_gym.envs.desktop.keyboard import Keyboard
from gui_gym.envs.desktop.pointer import Pointer
from gui_gym.envs.desktop.program import Program, hidden_files, programs_for
from gui_gym.envs.desktop.sandbox import Access, Entry, Sandbox, exit_status
from gui_gym.envs.desktop.settle import Settler
from gui_gym.envs.desktop.threads import threads_under, was_signalled
from gui_gym.envs.desktop.wire import Disconnected
from gui_gym.envs.desktop.xserver import XServer

START_SECONDS = 90

_BUS = f"LISTEN_PID=$$ LISTEN_FDS=1 exec dbus-daemon --config-file={shell.FOLDER}/bus.xml 3<&0"
_LOG = '"${TMPDIR:-/tmp}/.launch.log"'
_PATIENCE, _OPEN_PATIENCE = 15, 1.5
_OWN_PROCESSES = 3  # the first process, the window manager and the bus


@dataclass(frozen=True)
class Options:
    size: Size
    access: Access
    opengl: bool
    step_timeout: float
    programs: tuple[Program, ...] = field(default_factory=lambda: programs_for(()))


class Desktop:
    def __init__(self, options: Options, t: Locale) -> None:
        self._options, self._t, self._last_picture = options, t, 0
        self.programs = options.programs
        with contextlib.ExitStack() as parts:
            self._server = XServer(options.size, options.access.sandbox, options.opengl)
            parts.callback(self._server.close)
            shared = {str(self._server.shared): self._server.shared_inside}
            self.sandbox = Sandbox(options.access, shared, hidden_files(self.programs))
            parts.callback(self.sandbox.close)
            settings = shell.home_entries(self.programs, t, self.sandbox.home)
            self.sandbox.write(settings)
            self._x = self._server.connect()
            parts.callback(lambda: self._x.close())
            self._start_shell()
            self._parts = parts.pop_all()

    def furnish(self, files: Mapping[str, Entry], modified: float, times: Mapping[str, float] = {}) -> None:
        """`times` has the paths that were last changed at another moment than `modified`."""
        folders = [name for name, entry in files.items() if entry is None and "/" not in name]
        self.sandbox.write({**files, **shell.bookmarks(self.sandbox.home, folders)}, modified, times)

    def launch(self, command: Sequence[str], meanwhile: Callable[[], object] = tuple) -> str:
        """Start a program, and wait for a new window or title. Returns why there is none, or nothing."""
        before = self.window_titles().items()
        with self.sandbox.start(["/bin/sh", "-c", f'exec "$@" >{_LOG} 2>&1', "sh", *command]) as status:
            meanwhile()
            if self._wait(lambda: self.window_titles().items() - before, status):
                return ""
            code = exit_status(status)
        cause = f"It ended with status {code}." if code else "It opened no window."
        said = self.sandbox.run(["/bin/sh", "-c", f"/usr/bin/tail -c 1000 {_LOG}"], START_SECONDS).output
        return f"{cause} {said}".strip()

    def open(self, program: Program, seconds: float) -> bool:
        """Bring its window up, starting it if there is none. A dialog of its own may hold it back."""
        if window := self._window_of(program):
            self._x.activate(window)
            return True
        with self.sandbox.start(program.command) as status:
            return self._wait(lambda: self._window_of(program), status, _OPEN_PATIENCE, seconds)

    def window_titles(self) -> dict[int, str]:
        """From the bottom up."""
        return {window: self._x.title(window) for window in self._x.managed_windows()}

    def window_classes(self) -> dict[int, str]:
        """Each as `instance.Class`."""
        return {
            window: self._x.property(window, "WM_CLASS").strip(b"\0").replace(b"\0", b".").decode("latin-1")
            for window in self._x.managed_windows()
        }

    def activate(self, window: int) -> None:
        self._x.activate(window)

    def ask_to_close(self, window: int) -> None:
        self._x.ask_to_close(window)

    def check(self) -> None:
        """Raise if the X server or the sandbox has died. A program may have cut our connection, though."""
        try:
            self._x.sync()
        except Disconnected:
            self._x.close()
            self._x = self._server.connect()
        if not self.sandbox.is_alive():
            raise BackendError("The sandbox has ended.")

    def was_signalled(self) -> bool:
        """Whether the X server or the sandbox was stopped or ended from outside."""
        return self.sandbox.was_killed() or was_signalled(self._server.pid)

    def check_unused(self) -> None:
        """Before its episode, the death of any part is a fault."""
        self.check()
        if len({thread.pid for thread in threads_under(self.sandbox.pid)}) < _OWN_PROCESSES:
            raise BackendError("The window manager has ended.")

    def settled_frame(self) -> Frame:
        self.settler.until_settled()
        if late := [
            each.writes_within for each in self.programs if each.writes_within and self._window_of(each)
        ]:
            time.sleep(max(late))  # until the timers on which it stores a change have fired
            self.settler.until_settled()
        return self._server.frame()

    def title(self) -> str:
        """Of the window that has the focus."""
        self.check()
        active = self._x.numbers(self._x.root, "_NET_ACTIVE_WINDOW")[:1]
        return "".join(self._x.title(window) for window in active if not self._x.is_minimized(window))

    def main_window(self) -> int:
        """The window that has the focus, or 0 if none has, or a dialog."""
        active = self._x.numbers(self._x.root, "_NET_ACTIVE_WINDOW")[:1]
        return next((window for window in active if window and self._x.has_type(window, "NORMAL")), 0)

    def elements_by_window(self, with_sheets: bool, as_seen: bool = False) -> Iterator[list[Element]]:
        self.check()
        size, windows = self._server.size, self.window_titles()
        minimized = {window for window in windows if self._x.is_minimized(window)}
        titles = [title for window, title in windows.items() if window not in minimized]
        hidden = {windows[window] for window in minimized} - set(titles)
        area = (0, 0, size[0], size[1] - shell.PANEL_HEIGHT)
        bus = partial(Bus.of_sandbox, self._server.shared / "bus")
        for found in elements.by_window(bus, titles, hidden, area, with_sheets, as_seen):
            yield [elements.as_fractions(element, size) for element in found]
        yield shell.panel_buttons(self.programs, self._t, size)

    def close(self) -> None:
        self._parts.close()

    def _start_shell(self) -> None:
        server, sandbox = self._server, self.sandbox
        sandbox.variables |= shell.variables(self._t, sandbox.home, server.shared_inside, server.display)
        with sandbox.start(["jwm", "-f", f"{shell.FOLDER}/jwm.xml"]) as manager:
            # We listen for the bus, so that programs need not wait for it to start.
            with socket.socket(socket.AF_UNIX) as listener, short_name(server.shared / "bus") as name:
                listener.bind(name)
                listener.listen()
                (server.shared / "bus").chmod(0o777)
                sandbox.start(["/bin/sh", "-c", _BUS], source=listener.fileno()).close()
            self.settler = Settler(
                self._server.pid, sandbox.pid, self.check, self._picture, self._options.step_timeout
            )
            self.keyboard = Keyboard(lambda: self._x, self.settler)
            self.pointer = Pointer(lambda: self._x, self.settler)
            self.pointer.move((server.size[0] - 1, server.size[1] - 1))
            if not self._wait(self._is_managed, manager):
                raise BackendError("The window manager did not start. Run `gui-gym doctor`.")
        sandbox.variables |= self._options.access.variables

    def _is_managed(self) -> bool:
        return bool(self._x.numbers(self._x.root, "_NET_SUPPORTING_WM_CHECK"))

    def _picture(self) -> int:
        """A number that stands for what is on the screen."""
        with contextlib.suppress(Disconnected):  # the next check mends that, or reports it
            if self._x.take_damage() or not self._last_picture:
                self._last_picture = self._server.checksum()
        return self._last_picture

    def _window_of(self, program: Program) -> int | None:
        wanted, windows = program.window_class.encode(), reversed(self.window_titles())
        return next(
            (each for each in windows if wanted in self._x.property(each, "WM_CLASS").split(b"\0")), None
        )

    def _wait(
        self,
        is_done: Callable[[], object],
        status: socket.socket,
        patience: float = _PATIENCE,
        seconds: float = START_SECONDS,
    ) -> bool:
        """Gives up if the command fails, or after `patience` seconds in which nothing was running.

        A command that ends well may have handed over to another process.
        """
        began = time.monotonic()
        while not is_done():
            if (elapsed := time.monotonic() - began) > seconds or patience < 0 or exit_status(status):
                return False
            time.sleep(nap := min(max(elapsed / 30, 0.001), 0.02))
            if elapsed > 0.5 and not any(thread.is_busy for thread in threads_under(self.sandbox.pid)):
                patience -= nap
        return True
