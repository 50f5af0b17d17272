"""X displays that already run, as a user's would, and programs on them."""

import contextlib
import itertools
import os
import signal
import socket
import subprocess
import sys
import threading
from pathlib import Path

from Xlib import X, display

from support.processes import wait_until

# Numbers of this process alone, so that one whose server has ended never names another test's.
_numbers = itertools.count(1000 + os.getpid() % 1000 * 50)

# A window that paints itself as its script says. It answers pings between its events, as toolkits do.
_PAINTER = """
import itertools, sys, time
from Xlib import X, display
x = display.Display()
root, ping = x.screen().root, x.intern_atom("_NET_WM_PING")
window = root.create_window(0, 0, 1280, 720, 0, 24, background_pixel=0xFFFFFF, event_mask=X.KeyPressMask)
window.set_wm_name("painter"), window.set_wm_protocols([ping]), window.map()
def paint(color, box=(0, 0, 1280, 720)):
    window.fill_rectangle(window.create_gc(foreground=color), *box), x.sync()
def on_key(): pass
def tick(count): pass
exec(sys.argv[1])
for count in itertools.count():
    while x.pending_events():
        if (event := x.next_event()).type == X.KeyPress:
            on_key()
        elif event.type == X.ClientMessage:
            event = type(event)(window=root, client_type=event.client_type, data=event.data)
            root.send_event(event, X.SubstructureNotifyMask | X.SubstructureRedirectMask)
    tick(count), x.sync(), time.sleep(0.01)
"""


class RunningDisplay:
    def __init__(self, home, *options, screen="1280x720x24", server="Xvfb"):
        self.home, self._processes = Path(home), []
        self.number = next(n for n in _numbers if not Path(f"/tmp/.X11-unix/X{n}").exists())
        self.name = f":{self.number}"
        shape = ["-screen", "0", screen] if server == "Xvfb" else []
        self._command = [
            server,
            self.name,
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            *shape,
            *options,
        ]
        self.variables = {"PATH": "/usr/bin:/bin", "HOME": str(home), "DISPLAY": self.name, "LANG": "C.UTF-8"}
        self.variables |= {"GSETTINGS_BACKEND": "memory", "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
        self.start_server()

    def start_server(self):
        self.server = self.start(*self._command, stdout=subprocess.PIPE)
        with self.server.stdout as said:
            assert said.readline()

    def start(self, *command, stdout=subprocess.DEVNULL):
        streams = {"stdout": stdout, "stderr": subprocess.DEVNULL}
        process = subprocess.Popen(
            command, env=self.variables, cwd=self.home, start_new_session=True, **streams
        )
        self._processes.append(process)
        return process

    def run(self, *command):
        return subprocess.run(command, env=self.variables, check=True, capture_output=True, text=True).stdout

    @contextlib.contextmanager
    def connection(self):
        with contextlib.closing(display.Display(self.name)) as x:
            yield x
            x.sync()

    def root_property(self, name):
        with self.connection() as x:
            found = x.screen().root.get_full_property(x.intern_atom(name), X.AnyPropertyType)
            return found and found.value

    def with_manager(self):
        settings = "<JWM><Group><Option>maximized</Option></Group><FocusModel>click</FocusModel></JWM>"
        (self.home / "jwm.xml").write_text(settings)
        self.start("jwm", "-f", "jwm.xml")
        wait_until(lambda: self.root_property("_NET_SUPPORTING_WM_CHECK"))
        return self

    def with_bus(self):
        """An accessibility bus, which the root window names as at-spi-bus-launcher would have it."""
        options = ["--session", "--print-address", f"--address=unix:path={self.home}/bus"]
        with self.start("dbus-daemon", *options, stdout=subprocess.PIPE).stdout as said:
            self.variables["AT_SPI_BUS_ADDRESS"] = address = said.readline().decode().strip()
        self.name_bus(address)
        return self

    def name_bus(self, address):
        with self.connection() as x:
            x.screen().root.change_property(
                x.intern_atom("AT_SPI_BUS"), x.intern_atom("STRING"), 8, address.encode()
            )

    def painter(self, script=""):
        process = self.start(sys.executable, "-c", _PAINTER, script)
        wait_until(lambda: "painter" in self.titles())
        return process

    def titles(self):
        """Of the windows that are shown, with or without a frame."""
        with self.connection() as x:
            tops = x.screen().root.query_tree().children
            windows = [window for top in tops for window in (top, *top.query_tree().children)]
            return [w.get_wm_name() for w in windows if w.get_attributes().map_state == X.IsViewable]

    def input_state(self):
        """What each key means, which keys are down, and the buttons, modifiers and layout in effect."""
        with self.connection() as x:
            rows = [list(row) for row in x.get_keyboard_mapping(8, 248)]
            return rows, list(x.query_keymap()), x.screen().root.query_pointer().mask

    @contextlib.contextmanager
    def over_tcp(self):
        """Its name behind a port on loopback. Xvfb itself would listen on every interface."""

        def carry(source, sink):
            with contextlib.suppress(OSError):
                while data := source.recv(1 << 16):
                    sink.sendall(data)
                sink.shutdown(socket.SHUT_RDWR)

        def accept():
            with contextlib.suppress(OSError):
                while True:
                    outer, inner = map(
                        sockets.enter_context, (port.accept()[0], socket.socket(socket.AF_UNIX))
                    )
                    inner.connect(f"/tmp/.X11-unix/X{self.number}")
                    for ends in ((outer, inner), (inner, outer)):
                        threading.Thread(target=carry, args=ends, daemon=True).start()

        with socket.create_server(("127.0.0.1", 0)) as port, contextlib.ExitStack() as sockets:
            threading.Thread(target=accept, daemon=True).start()
            yield f"127.0.0.1:{port.getsockname()[1] - 6000}"
            port.shutdown(socket.SHUT_RDWR)

    def end(self, process):
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGTERM)
            os.killpg(process.pid, signal.SIGCONT)
            process.wait()

    def close(self):
        for process in reversed(self._processes):
            self.end(process)
