"""A private Xvfb, and a person at it who is played by XTEST."""

import os
import subprocess

from Xlib import XK, X, display
from Xlib.ext import xtest

SIZE = (640, 400)


class PrivateDisplay:
    def __init__(self):
        read, write = os.pipe()
        command = ["Xvfb", "-displayfd", str(write), "-nolisten", "tcp", "-noreset", "-screen", "0"]
        self._server = subprocess.Popen(
            [*command, "{}x{}x24".format(*SIZE)], pass_fds=[write], stderr=subprocess.DEVNULL
        )
        os.close(write)
        with os.fdopen(read) as pipe:
            self.name = f":{int(pipe.readline())}"
        self.env = {**os.environ, "DISPLAY": self.name, "XDG_SESSION_TYPE": "x11", "PYNPUT_BACKEND": "xorg"}
        for name in ("DBUS_SESSION_BUS_ADDRESS", "AT_SPI_BUS_ADDRESS"):  # of whoever runs the tests
            self.env.pop(name, None)
        self.x = display.Display(self.name)
        self.root = self.x.screen().root

    def close(self):
        self.x.close()
        self._server.terminate()
        self._server.wait()

    def paint(self, colour):
        self.root.change_attributes(background_pixel=colour)
        self.root.clear_area()
        self.x.sync()

    def colours_at_top(self):
        row = self.root.get_image(0, 2, SIZE[0], 1, X.ZPixmap, 0xFFFFFF).data
        return {row[n : n + 3][::-1].hex() for n in range(0, len(row), 4)}

    def layout(self, name):
        subprocess.run(["setxkbmap", "-display", self.name, *name.split()], check=True)

    def click(self, x, y, button=1, times=1, to=None):
        for _ in range(times):
            xtest.fake_input(self.x, X.MotionNotify, x=x, y=y)
            xtest.fake_input(self.x, X.ButtonPress, button)
            if to:
                xtest.fake_input(self.x, X.MotionNotify, x=to[0], y=to[1])
            xtest.fake_input(self.x, X.ButtonRelease, button)
        self.x.sync()

    def press(self, *chords):
        """Keys are named by their keysyms in the US layout, or by their codes."""
        for chord in chords:
            codes = [
                int(name[1:]) if name.startswith("#") else self.x.keysym_to_keycode(XK.string_to_keysym(name))
                for name in chord.split("+")
            ]
            for kind, order in ((X.KeyPress, codes), (X.KeyRelease, codes[::-1])):
                for code in order:
                    xtest.fake_input(self.x, kind, code)
        self.x.sync()

    def assign(self, code, character):
        self.x.change_keyboard_mapping(code, [(0x1000000 + ord(character),) * 2])
        self.x.sync()
