"""Try each operation on a real device, in its Settings app. It changes nothing that it does not put back."""

import re
from collections.abc import Callable, Iterator

import numpy as np

from gui_gym import actions
from gui_gym.cli.machine.needs import Need
from gui_gym.core.action import ActionDict
from gui_gym.core.backend import Element
from gui_gym.core.errors import BackendError
from gui_gym.envs.adb import settings
from gui_gym.envs.adb.displays import parse_size
from gui_gym.envs.adb.env import AdbEnv
from gui_gym.envs.adb.outputs import parse_accounts, parse_battery
from gui_gym.envs.adb.screen import DeviceScreen, read_displays
from gui_gym.envs.adb.state import read_state
from gui_gym.envs.adb.waiting import holds_soon

_ASCII, _UNICODE = "it's #1 & $a 5%s", "你好é"
_SEARCH = re.compile("search|搜索", re.I)
_TURNING_SECONDS = 5


class DeviceChecks:
    """Tries each operation on a real phone.

    Each check raises, or says what it saw. They run in order, and one may go on from the last one's screen.
    """

    def __init__(self, env: AdbEnv) -> None:
        self._env = env

    def needs(self) -> Iterator[Need]:
        """The first is the connection, without which the others say nothing."""
        checks: list[tuple[str, Callable[[], str], bool]] = [
            ("connection", self._connect, True),
            ("battery", self._battery, False),
            ("screenshot", self._screenshot, True),
            ("open an app", self._open, True),
            ("elements", self._elements, False),
            ("scroll and swipe", self._scroll, True),
            ("rotation", self._rotate, False),
            ("tap and type", self._type, True),
            ("Unicode", self._type_unicode, False),
            ("chords", self._chord, False),
            ("long press and drag", self._hold, False),
            ("back, recents and home", self._leave, True),
            ("shell", self._shell, True),
            ("notifications", lambda: f"{len(self._env.notifications())} in the shade", False),
            ("accounts", self._accounts, False),
            *((area, self._reader(area), False) for area in ("settings", "contacts", "events", "files")),
            ("virtual displays", self._virtual_displays, False),
        ]
        return (Need(name, check, (), required) for name, check, required in checks)

    def _connect(self) -> str:
        if error := self._env.reset(seed=0)[1]["env_error"]:
            raise BackendError(error)
        lease = self._env.backend.lease
        self._link, self._screen = lease.link, lease.screen
        return f"{lease.facts.model}, Android {lease.facts.android}"

    def _battery(self) -> str:
        if not (battery := parse_battery(self._link.read(["dumpsys", "battery"]))):
            return "none"
        return f"{battery.percent}%, {battery.celsius:g} °C, {battery.millivolts} mV"

    def _screenshot(self) -> str:
        frame, display, windows = self._screen.settled()[0], self._screen.display, self._screen.windows()
        upright = parse_size(self._link.read(["wm", "size"]))
        agrees = windows.size in (None, display.size) and windows.rotation in (None, display.rotation)
        if not agrees or sorted(upright or display.size) != sorted(display.size):
            raise BackendError(
                f"Taps would miss: the display has {display.size}, and wm {upright}, {windows}."
            )
        return f"{frame.shape[1]}x{frame.shape[0]} pixels, for input at {display.size[0]}x{display.size[1]}"

    def _open(self) -> str:
        self._link.read(["am", "force-stop", "com.android.settings"])
        self._do(actions.open("settings"))
        if "settings" not in (foreground := self._screen.windows().foreground):
            raise BackendError(f"{foreground or 'Nothing'} is in front, and not Settings.")
        return foreground

    def _elements(self) -> str:
        if not (found := self._screen.elements()):
            raise BackendError("uiautomator saw nothing.")
        return f"{len(found)} in Settings"

    def _scroll(self) -> str:
        for action in (actions.scroll(0.5, 0.6, dy=3), actions.swipe(0.5, 0.3, 0.5, 0.8)):
            if not self._changes_screen(action):
                raise BackendError("The list of Settings did not move.")
        return "the list moves down and up"

    def _rotate(self) -> str:
        undo, before = self._env.backend.lease.undo, self._screen.display.rotation
        undo.put(settings.SETTINGS["auto_rotate"], "0")
        undo.put(settings.ROTATION, str((before + 1) % 4))
        has_turned = self._turns_to((before + 1) % 4)
        frame = self._screen.settled()[0]
        undo.run()
        self._turns_to(before)
        self._do(actions.wait(0.1))
        if not has_turned:
            raise BackendError("The screen did not turn.")
        return f"{frame.shape[1]}x{frame.shape[0]} when turned"

    def _type(self) -> str:
        found = [each for each in self._env.elements() if each.interactive and _SEARCH.search(each.name)]
        if not found:
            raise BackendError(
                "No search bar was found in Settings. Try with the phone in English or Chinese."
            )
        self._do(actions.click(*found[0].center))
        return self._typed(_ASCII)

    def _type_unicode(self) -> str:
        return self._typed(_UNICODE)

    def _chord(self) -> str:
        self._field()
        self._do(actions.key("ctrl+a"), actions.type("x"))
        if (value := self._field().value) != "x":
            raise BackendError(f"Ctrl+A did not select all: the field holds {value!r}. It needs Android 13.")
        return "Ctrl+A selects all"

    def _hold(self) -> str:
        x, y = self._field().center
        self._do(actions.long_press(x, y), actions.drag(x, y, x, y))
        return "the device takes them"

    def _leave(self) -> str:
        self._do(actions.back(), actions.recents(), actions.home())
        # A phone with no launcher of its own shows one that belongs to Settings.
        if "settings" in (foreground := self._screen.windows().foreground) and "Home" not in foreground:
            raise BackendError("Settings is still in front.")
        return foreground

    def _shell(self) -> str:
        said = self._do(actions.cli("echo 'a  b'; echo c >&2; exit 3"))
        if said != "a  b\nc\n[exit status 3]":
            raise BackendError(f"A command printed {said!r}.")
        return "output and exit status arrive"

    def _accounts(self) -> str:
        return "some" if parse_accounts(self._link.read(["dumpsys", "account"])) else "none"

    def _reader(self, area: str) -> Callable[[], str]:
        return lambda: f"{len(getattr(read_state(self._link, [area]), area))} can be read"

    def _virtual_displays(self) -> str:
        found = [d.number for d in read_displays(self._link).values() if d.is_virtual and d.is_on]
        for number in found:
            DeviceScreen(self._link, number).capture()
        return ", ".join(map(str, found)) or "none"

    def _typed(self, text: str) -> str:
        self._field()  # so that nothing is typed anywhere else
        self._do(actions.type(text))
        if not (value := self._field().value).endswith(text):
            raise BackendError(f"{text!r} was typed, and the field holds {value!r}.")
        return f"{text} arrives as it is"

    def _field(self) -> Element:
        if not (fields := [each for each in self._env.elements() if each.role == "textbox"]):
            raise BackendError("No text field is in view.")
        return fields[0]

    def _turns_to(self, rotation: int) -> bool:
        return holds_soon(lambda: read_displays(self._link)[0].rotation == rotation, _TURNING_SECONDS)

    def _changes_screen(self, action: ActionDict) -> bool:
        before = self._env.observation()["screenshot"]
        self._do(action)
        return not np.array_equal(before, self._env.observation()["screenshot"])

    def _do(self, *moves: ActionDict) -> str:
        for action in moves:
            if self._env.episode.outcome:
                self._connect()
            observation, *_, info = self._env.step(action)
            if error := info["action_error"] or info["env_error"]:
                raise BackendError(error)
        return str(observation["output"])
