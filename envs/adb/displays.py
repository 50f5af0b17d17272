"""Read what Android says about its displays and windows. Field order varies by version."""

import re
from dataclasses import dataclass

from gui_gym.core.letterbox import Size

_FLAG_SECURE = 0x2000
_HALF_A_LEVEL = 0.5 / 255


@dataclass(frozen=True)
class Display:
    """`number` is the logical id, which `input` and `am` take. `size` is as rotated and overridden."""

    number: int
    size: Size
    rotation: int
    unique_id: str = ""
    name: str = ""
    is_on: bool = True
    is_private: bool = False

    @property
    def panel(self) -> str:
        """The id that `screencap` takes, for a physical display."""
        return self.unique_id.removeprefix("local:") if self.unique_id.startswith("local:") else ""

    @property
    def is_virtual(self) -> bool:
        return self.unique_id.startswith(("virtual:", "overlay:"))


@dataclass(frozen=True)
class Windows:
    """Of one display. What a version does not print is None or empty."""

    foreground: str = ""
    size: Size | None = None
    rotation: int | None = None
    is_locked: bool = False


def parse_displays(text: str) -> dict[int, Display]:
    """Of `dumpsys display`. Its logical displays say most, and its viewports stand in for them."""
    found = {}
    for port in re.findall(r"DisplayViewport\{(.*?)\}", text):
        number, frame = (
            _find(r"displayId=(\d+)", port),
            _size(r"logicalFrame=Rect\(0, 0 - (\d+), (\d+)", port),
        )
        if number and frame:
            rotation, unique = int(_find(r"orientation=([0-3])", port) or 0), _find(r"uniqueId='(.*?)'", port)
            found[int(number)] = Display(
                int(number), frame, rotation, unique, "", "isActive=false" not in port
            )
    for number, section in _sections(r"^ *Display (\d+):\s*$", text):
        base = _find(r"mBaseDisplayInfo=(DisplayInfo.*)", section)
        info = _find(r"mOverrideDisplayInfo=(DisplayInfo.*)", section) or base
        name = re.sub(r", displayId \d+$", "", _find(r'^DisplayInfo\{"(.*?)"', info))
        fields = re.sub(r'".*?"', "", info)  # an app chooses its display's name
        if size := _size(r"\breal (\d+) x (\d+)", fields):
            rotation, unique = (
                int(_find(r"\brotation ([0-3])", fields) or 0),
                _find(r'uniqueId "(.*?)"', info),
            )
            is_on, is_private = "state OFF" not in fields, "FLAG_PRIVATE" in fields
            found[int(number)] = Display(int(number), size, rotation, unique, name, is_on, is_private)
    return found


def parse_surfaces(text: str) -> dict[str, str]:
    """Of `dumpsys SurfaceFlinger --display-id` or `--displays`: what it says of each of screencap's ids."""
    return dict(_sections(r"^ *(?:Virtual )?Display (\d+)\b", text))


def surface_of(display: Display, surfaces: dict[str, str]) -> str:
    """The id of a virtual display, or nothing if it cannot be told from another: scrcpy names all alike."""
    named = [key for key, said in surfaces.items() if f'"{display.name}"' in said]
    mark = rf'"{re.escape(display.unique_id)}"|layerStack={display.number}\b'
    chosen = named if len(named) == 1 else [key for key in named if re.search(mark, surfaces[key])]
    return chosen[0] if len(chosen) == 1 else ""


def is_at_top_brightness(text: str) -> bool:
    """Of `dumpsys display`, from Android 12: whether the first display's slider is at its end."""
    level, top = (
        _find(rf"mCachedBrightnessInfo\.{name}=(\d\.\d+(?:E-\d+)?)", text)
        for name in ("brightness", "brightnessMax")
    )
    return bool(level and top) and float(level) >= float(top) - _HALF_A_LEVEL


def parse_size(text: str) -> Size | None:
    """Of `wm size`, which does not follow rotation."""
    return _size(r"Override size: (\d+)x(\d+)", text) or _size(r"Physical size: (\d+)x(\d+)", text)


def parse_windows(text: str, number: int = 0) -> Windows:
    """Of `dumpsys window`."""
    own, scope = _own_and_scope(text, number)
    focus = _find(r"mCurrentFocus=Window\{\w+ u\d+ ([\w.]+/[\w.$]+)\}", scope)
    component = focus or _find(r"mFocusedApp=.*?ActivityRecord\{\w+ u\d+ ([\w.]+/[\w.$]+)", scope)
    package, _, activity = component.partition("/")
    rotation = _find(r"\bmRotation=([0-3])\b", own) or _find(r"\bmRotation=([0-3])\b", scope)
    locked = _find(r"isKeyguardShowing=(\w+)", scope) or _find(r"m(?:Dream|Show)ingLockscreen=(true)", scope)
    return Windows(
        f"{package}/{package}{activity}" if activity.startswith(".") else component,
        _size(r"\bcur=(\d+)x(\d+)", own),
        int(rotation) if rotation else None,
        locked == "true",
    )


def parse_focus(text: str, number: int = 0) -> str:
    """Of `dumpsys window`: the focused window's name, which for the shade is no activity's."""
    return _find(r"mCurrentFocus=Window\{\w+ u\d+ (.*)\}", _own_and_scope(text, number)[1])


def _own_and_scope(text: str, number: int) -> tuple[str, str]:
    """A display's section, and where its focus is. Before Android 10, that is outside the sections."""
    text = text.rpartition("WINDOW MANAGER POLICY STATE")[2]  # before it is a copy from the last ANR
    own = dict(_sections(r"^ *Display: mDisplayId=(\d+)", text)).get(str(number), "")
    own = re.split(r"^WINDOW MANAGER ", own, flags=re.M)[0]
    return own, own if number or "mCurrentFocus=" in own else text


def shows_secure_window(text: str, number: int = 0) -> bool:
    """Of `dumpsys window windows`: whether an app on this display forbids screenshots."""
    for _, window in _sections(r"^ *Window #(\d+) ", text):
        flags, shown_on = _find(r"\bfl=(#[0-9a-f]+|[A-Z_ ]+)", window), _find(r"mDisplayId=(\d+)", window)
        is_secure = int(flags[1:], 16) & _FLAG_SECURE if flags.startswith("#") else "SECURE" in flags.split()
        if is_secure and int(shown_on or 0) == number and re.search(r"(isOnScreen|isVisible)=true", window):
            return True
    return False


def _sections(heading: str, text: str) -> list[tuple[str, str]]:
    pieces = re.split(heading, text, flags=re.M)
    return list(zip(pieces[1::2], pieces[2::2], strict=True))


def _find(pattern: str, text: str) -> str:
    return found[1] if (found := re.search(pattern, text)) else ""


def _size(pattern: str, text: str) -> Size | None:
    found = re.search(pattern, text)
    return (int(found[1]), int(found[2])) if found and int(found[1]) and int(found[2]) else None
