import string

import pytest

from gui_gym import actions
from support.key_names import playwright_layout

FIELD = "<input id=field aria-label=Field value=old><textarea id=notes aria-label=Notes></textarea>"
KEYS = "<script>log = []; onkeydown = (e) => log.push([e.key, e.code, e.ctrlKey, e.shiftKey])</script>"


@pytest.mark.parametrize("chord", ["ctrl+a", "Control+A", "cmd+a"])
def test_a_chord_selects_and_leaves_no_modifier_down(page, chord):
    driver = page(FIELD + KEYS).click("Field").do(actions.key(chord), actions.type("new"))
    assert driver.element("Field").value == "new"
    assert driver.js("log.at(-1)") == ["w", "KeyW", False, False]


@pytest.mark.parametrize(
    "text",
    [
        string.printable[:95],
        "你好，世界！",
        "naïve Привет مرحبا 👩‍👩‍👧 𠮷",
        "two\nlines",
        "长" * 600 + "x" * 9000,
    ],
    ids=["ascii", "chinese", "scripts", "newline", "long"],
)
def test_any_text_arrives_exactly(page, text):
    assert page(FIELD).click("Notes").do(actions.type(text)).js("notes.value") == text


def test_a_newline_submits_and_a_tab_moves_on(page, server):
    driver = page("<form action=/sent method=post><input name=a aria-label=A><input name=b><button>Go</form>")
    driver.click("A").do(actions.type("one\ttwo\n"))
    assert server.bodies == [b"a=one&b=two"]
    assert driver.names == ["ok"]


def test_editing_keys(page):
    driver = page(FIELD).click("Field")
    driver.do(*map(actions.key, ["end", "backspace", "home", "delete", "shift+right"]), actions.type("!"))
    assert driver.element("Field").value == "!"


def test_a_held_key_modifies_clicks_and_keys_until_it_is_released(page):
    driver = page(f"<button onclick='log.push(event.shiftKey)'>Go</button>{FIELD}{KEYS}")
    driver.do(actions.key_down("shift")).click("Go").do(actions.key_up("shift")).click("Go")
    assert driver.js("log.slice(-2)") == [True, False]


def test_reset_releases_held_keys(page):
    driver = page(FIELD).do(actions.key_down("ctrl")).reset()
    assert driver.click("Notes").do(actions.type("a")).element("Notes").value == "a"


def test_an_unknown_key_is_the_policys_mistake(page):
    assert "Unknown key 'hyper'" in page(FIELD).refusal(actions.key("hyper+a"))


def test_each_key_arrives_as_playwright_sends_it(page, quarter):
    script = "log = []; onkeydown = (e) => { e.preventDefault(); log.push([e.code, e.key, e.keyCode]) }"
    driver = page(f"<script>{script}</script>", size=(64, 64))
    # Left and right are one key, as are the two Enters. Chromium has no code AltGraph, and F5 is its own.
    wanted = [
        [code, *sent]
        for code, sent in playwright_layout().items()
        if code
        not in ("ShiftRight", "ControlRight", "AltRight", "MetaRight", "AltGraph", "NumpadEnter", "F5")
    ][quarter]
    assert driver.do(*(actions.key(code) for code, *_ in wanted)).js("log") == wanted


def test_signs_by_name_and_the_number_pad_type_and_a_missing_key_is_named(page):
    driver = page(FIELD + KEYS).click("Notes")
    driver.do(*map(actions.key, ["KP_Add", "asterisk", "num7", "eacute", "ctrl+underscore"]))
    assert driver.js("[notes.value, log.at(-1)]") == ["+*7é", ["_", "Minus", True, True]]
    assert "no KEYCODE_CAMERA key" in driver.refusal(actions.key_up("KEYCODE_CAMERA"))


def test_many_lines_are_inserted_only_where_enter_begins_a_line(page):
    sending = "sent = []; chat.onkeydown = (e) => { if (e.key == 'Enter') { e.preventDefault(); sent.push(chat.value); chat.value = '' } }"
    driver = page(f"{FIELD}<textarea id=chat aria-label=Chat></textarea>{KEYS}<script>{sending}</script>")
    lines = [f"Line {number} of a letter that goes on and on." for number in range(60)]
    assert driver.click("Notes").do(actions.type("\n".join(lines))).js("notes.value") == "\n".join(lines)
    assert driver.js("log.length") < 1000
    assert driver.click("Chat").do(actions.type("\n".join(lines[:10]) + "\n")).js("sent") == lines[:10]


def test_typing_into_rich_text_and_an_iframe(page, server):
    server.pages["/inner"] = FIELD
    driver = page(
        "<div contenteditable aria-label=Rich style='height: 40px'></div><iframe src=/inner></iframe>"
    )
    driver.click("Rich").do(actions.type("甲")).click("Notes").do(actions.type("乙"))
    assert (driver.element("Rich").value, driver.element("Notes").value) == ("甲", "乙")


def test_each_env_and_episode_has_its_own_clipboard(page):
    first, second = page(FIELD), page(FIELD)
    first.click("Field").do(actions.key("ctrl+a"), actions.key("ctrl+x"))
    for driver, expected in ((first, "old"), (second, "")):
        assert driver.click("Notes").do(actions.key("ctrl+v")).element("Notes").value == expected
    assert first.reset().click("Notes").do(actions.key("ctrl+v")).element("Notes").value == ""


def test_long_text_with_an_empty_line_is_taken_whole_and_without_a_note(page):
    text = "a" * 250 + "\nbbbbbbbbbbbb\n\n[[Category:X]]"
    driver = page(FIELD).click("Notes").do(actions.type(text))
    assert (driver.element("Notes").value, driver.output) == (text, "")
