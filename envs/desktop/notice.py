"""Show a notice above all windows until it is closed: `notice.py TITLE TEXT BUTTON`.

It runs in the sandbox, whose Python may have no bindings for GTK, so it calls the library itself.
"""

import ctypes
import sys

_INFORMATION, _NO_BUTTONS, _CLOSE = 0, 0, -7


def show(title: bytes, text: bytes, button: bytes) -> None:
    gtk = ctypes.CDLL("libgtk-3.so.0")
    gtk.gtk_init(None, None)
    gtk.gtk_message_dialog_new.restype = ctypes.c_void_p
    dialog = ctypes.c_void_p(gtk.gtk_message_dialog_new(None, 0, _INFORMATION, _NO_BUTTONS, b"%s", text))
    gtk.gtk_window_set_title(dialog, title)
    gtk.gtk_window_set_keep_above(dialog, True)
    gtk.gtk_dialog_add_button(dialog, button, _CLOSE)
    gtk.gtk_dialog_run(dialog)


if __name__ == "__main__":
    show(*(word.encode(errors="surrogateescape") for word in sys.argv[1:]))
