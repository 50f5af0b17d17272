"""A small window on top of all others, which says whether the desktop is being recorded."""

from gui_gym.core.errors import SetupError
from gui_gym.demonstrations.record.events import Area

RECORDING, PAUSED = "#d7263d", "#5d6878"

_WITHOUT = "or give --no-badge, and keep the terminal in view"


class Badge:
    def __init__(self, area: Area) -> None:
        try:
            import tkinter
        except ImportError:
            raise SetupError(f"The badge needs Python's tkinter: install python3-tk, {_WITHOUT}.") from None
        try:
            self._window = tkinter.Tk(className="gui-gym-record")
        except tkinter.TclError as error:
            raise SetupError(f"The badge cannot be shown ({error}): mend that, {_WITHOUT}.") from None
        self._area = area
        self._window.overrideredirect(True)  # so that it takes no focus
        self._window.attributes("-topmost", True)
        self._label = tkinter.Label(self._window, foreground="white", padx=8)
        self._label.pack()

    def show(self, text: str, is_paused: bool) -> None:
        if text != self._label["text"]:
            self._label.configure(text=text, background=PAUSED if is_paused else RECORDING)
            left = self._area.left + (self._area.width - self._label.winfo_reqwidth()) // 2
            self._window.geometry(f"+{left}+{self._area.top}")
        self._window.lift()
        self._window.update()

    def close(self) -> None:
        self._window.destroy()
