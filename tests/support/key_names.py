"""The four vocabularies of key names, as their own libraries list them."""

import importlib
import re
import string
from pathlib import Path

import playwright
from Xlib import keysymdef

_PYAUTOGUI = """
accept add alt altleft altright apps backspace browserback browserfavorites browserforward browserhome
browserrefresh browsersearch browserstop capslock clear command convert ctrl ctrlleft ctrlright decimal del delete
divide down end enter esc escape execute final fn hanguel hangul hanja help home insert junja kana kanji launchapp1
launchapp2 launchmail launchmediaselect left modechange multiply nexttrack nonconvert numlock option optionleft
optionright pagedown pageup pause pgdn pgup playpause prevtrack print printscreen prntscrn prtsc prtscr return right
scrolllock select separator shift shiftleft shiftright sleep space stop subtract tab up volumedown volumemute
volumeup win winleft winright yen
"""
_ANDROID = """
0 9 A Z STAR POUND AT PLUS DPAD_CENTER DPAD_UP_LEFT CAMERA CLEAR SEARCH FORWARD FORWARD_DEL BREAK SYSRQ META_RIGHT
NUM_LOCK NUMPAD_0 NUMPAD_DOT NUMPAD_EQUALS NUMPAD_LEFT_PAREN NUMPAD_ENTER MEDIA_PLAY MEDIA_PLAY_PAUSE MUTE
VOLUME_MUTE NOTIFICATION WAKEUP COPY PASTE 3D_MODE 11 BUTTON_16 TV_INPUT_HDMI_4 ALL_APPS F24
"""

PYAUTOGUI = [
    *_PYAUTOGUI.split(),
    *"\t\n\r " + string.punctuation + string.digits + string.ascii_lowercase,
    *(f"f{number}" for number in range(1, 25)),
    *(f"num{digit}" for digit in range(10)),
]
ANDROID = [f"KEYCODE_{name}" for name in _ANDROID.split()]  # a sample: no library here lists them
KEYSYMS = {
    name.removeprefix("XK_").replace("XF86_XF86", "XF86").replace("XF86_", "XF86"): number
    for group in keysymdef.__all__
    for name, number in vars(importlib.import_module(f"Xlib.keysymdef.{group}")).items()
    if name.startswith("XK_")
}


def playwright_layout():
    """Each key's code, with its `key` and `keyCode` while Num Lock is on."""
    scripts = (Path(playwright.__file__).parent / "driver/package/lib").rglob("*.js")
    texts = (path.read_text(encoding="utf-8") for path in scripts)
    table = next(text for text in texts if "USKeyboardLayout = {" in text).partition("USKeyboardLayout = {")[
        2
    ]
    layout = {}
    for code, row in re.findall(r'"(\w+)": \{ (.*) \}', re.split(r"\n *\};", table)[0]):
        fields = dict(re.findall(r'"(\w+)": "?((?<=")(?:\\.|[^"])+|\d+)', row))
        is_digit = "shiftKeyCode" in fields
        number = fields.get("shiftKeyCode") or fields.get("keyCodeWithoutLocation") or fields["keyCode"]
        layout[code] = fields["shiftKey" if is_digit else "key"].replace("\\\\", "\\"), int(number)
    assert len(layout) > 100
    return layout
