import pytest

from gui_gym.core.keys import parse_chord
from gui_gym.dialects.key_names import STYLES, chord, keys_of, spelled
from support.key_names import ANDROID, KEYSYMS, PYAUTOGUI, playwright_layout


@pytest.mark.parametrize("style", STYLES)
def test_every_name_is_read_and_each_style_writes_it_back(style):
    prefix = "keycode_" * (style == "android")
    # Android has a key of its own with this name.
    for name in [*PYAUTOGUI, *ANDROID, *(KEYSYMS.keys() - {"Zenkaku_Hankaku"}), *playwright_layout()]:
        keys = keys_of(name)
        assert keys == parse_chord(name) == parse_chord(chord(keys)), name
        assert keys_of([prefix * (len(each) > 1) + each for each in spelled(keys, style)]) == keys, name


@pytest.mark.parametrize(
    ("style", "names"),
    [
        ("pyautogui", ["ctrl", "add", "*", "volumemute"]),
        ("xdotool", ["ctrl", "KP_Add", "asterisk", "XF86AudioMute"]),
        ("android", ["ctrl_left", "numpad_add", "star", "volume_mute"]),
    ],
)
def test_a_style_writes_its_own_names(style, names):
    assert spelled(["Control", "NumpadAdd", "*", "AudioVolumeMute"], style) == names
