import string
import subprocess
import sys

import pytest

from gui_gym import actions

CHINESE = "".join(map(chr, range(0x4E00, 0x4E00 + 7 * 200, 7)))


def test_every_ascii_character_arrives_as_itself(editor):
    text = "a<b>c" + string.printable.rstrip("\r\x0b\x0c")
    assert editor.do(actions.type(text)).saved() == text


def test_any_unicode_arrives_and_the_clipboard_is_left_alone(editor):
    text = "é ß Ω ж Ж € 😀 한글 עברית e\u0301\u00a0"
    editor.do(actions.type("kept"), actions.key("ctrl+a"), actions.key("ctrl+x"))
    assert editor.do(actions.type(text + "\r\n"), actions.key("ctrl+v")).saved() == text + "\nkept"


def test_more_chinese_than_there_are_spare_keys_arrives_in_order_on_a_busy_machine(editor):
    burners = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(3)]
    try:
        assert (
            editor.do(actions.type(CHINESE), actions.type(CHINESE[::-1])).saved() == CHINESE + CHINESE[::-1]
        )
    finally:
        for burner in burners:
            burner.kill()
            burner.wait()


def test_a_chord_types_nothing_and_leaves_nothing_down(editor):
    assert (
        editor.do(actions.type("old"), actions.key("Ctrl+A"), actions.type("new"), actions.key("+")).saved()
        == "new+"
    )


def test_signs_by_name_and_the_number_pad_type(editor):
    names = [
        "KP_Add",
        "asterisk",
        "num7",
        "decimal",
        "NumpadDivide",
        "EuroSign",
        "numlock",
        "KP_1",
        "volumemute",
    ]
    assert editor.do(*map(actions.key, names)).saved() == "+*7./€1"


def test_a_held_key_stays_down_and_does_not_repeat(editor):
    editor.do(
        actions.key_down("shift"),
        actions.key("a"),
        actions.type("B"),
        actions.key("c"),
        actions.key_up("shift"),
    )
    assert editor.do(actions.key_down("d"), actions.wait(0.8), actions.key_up("d")).saved() == "ABCd"


def test_caps_lock_changes_keys_but_not_typed_text(editor):
    assert editor.do(actions.key("capslock"), actions.type("aB"), actions.key("c")).saved() == "aBC"


@pytest.mark.parametrize(
    "action", [actions.key("ctrl+Terminate_Server"), actions.type("a\x1bb"), actions.cli("echo \0")]
)
def test_what_cannot_be_sent_is_refused_whole(editor, action):
    assert editor.refusal(action)
    assert editor.do(actions.type("x")).saved() == "x"


def test_an_enter_at_the_end_of_a_path_is_not_lost(desktop):
    driver = desktop(command=["sh", "-c", "mkdir box; exec mousepad"])
    for number in range(3):
        driver.do(actions.key("ctrl+shift+s"), actions.key("ctrl+a"), actions.type(f"~/box/{number}.txt\n"))
    assert set(driver.home.under("box")) == {"0.txt", "1.txt", "2.txt"}


def test_libreoffice_corrects_and_completes_nothing(desktop):
    text = 'teh "quoted" -- it\'s 1st (c) THe *end*. then 中文'
    driver = desktop("desktop/writer/title")
    driver.do(actions.key("ctrl+end"), actions.type(f"\n{text} "), actions.key("ctrl+s"))
    assert driver.home.document(driver.params["path"]).texts[-1] == text
