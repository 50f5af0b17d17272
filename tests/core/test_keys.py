import pytest
from hypothesis import given
from hypothesis import strategies as st

from gui_gym import ActionError
from gui_gym.core.keys import parse_chord
from support.key_names import KEYSYMS


@pytest.mark.parametrize(
    ("chord", "keys"),
    [
        ("Ctrl + Shift + T", ["Control", "Shift", "t"]),
        ("Return", ["Enter"]),
        ("Page_Down", ["PageDown"]),
        ("super+space", ["Meta", " "]),
        ("ctrl++", ["Control", "+"]),
        ("+", ["+"]),
        ("del", ["Delete"]),
        ("KEYCODE_DEL", ["Backspace"]),
        *((name, ["NumpadAdd"]) for name in ("KP_Add", "add", "NumpadAdd", "KEYCODE_NUMPAD_ADD")),
        *((name, ["*"]) for name in ("asterisk", "KEYCODE_STAR", "0x2a", "U002A")),
        ("ctrl+underscore", ["Control", "_"]),
        ("ctrl+ISO_Left_Tab", ["Control", "Shift", "Tab"]),
        ("EuroSign", ["€"]),
        ("Cyrillic_zhe", ["ж"]),
        ("KEYCODE_CAMERA", ["KEYCODE_CAMERA"]),
    ],
)
def test_spellings(chord, keys):
    assert parse_chord(chord) == keys


def test_a_keysym_of_latin_1_is_its_character():
    others = {"hyphen": "-", "multiply": "NumpadMultiply", "nobreakspace": "nobreakspace"}
    for name, number in KEYSYMS.items():
        if number < 0x100:
            assert parse_chord(name) == [others.get(name, chr(number).lower())]


@given(
    st.lists(st.sampled_from(["ctrl", "alt", "esc", "pgup", "f11", "a", "7", "/"]), min_size=1, max_size=8)
)
def test_case_and_spacing_do_not_matter_and_the_result_reads_back(names):
    keys = parse_chord("+".join(names))
    assert len(keys) == len(names)
    assert parse_chord(" + ".join(names).upper()) == keys == parse_chord("+".join(keys))


@given(st.text() | st.text("+ actrl"))
def test_any_text_is_a_chord_or_a_refusal(text):
    try:
        assert all(parse_chord(text))
    except ActionError as refusal:
        assert len(str(refusal)) < 600
