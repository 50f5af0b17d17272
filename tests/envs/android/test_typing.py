import string

from hypothesis import given
from hypothesis import strategies as st

from gui_gym import actions
from gui_gym.envs.android import editor
from gui_gym.envs.android.session import Focus


def value(driver, name="Name"):
    return driver.element(name, "textbox").value


def test_any_text_arrives_as_it_is(lab):
    text = f"{string.punctuation} 你好 😀 <b>x</b> {{result}}"
    driver = lab().tap("Name").do(actions.type(text))
    assert value(driver) == text
    assert driver.tap("Save").world.lab.saved["name"] == text
    assert value(driver) == ""


def test_typing_needs_a_field(lab):
    driver = lab()
    assert "Tap one first" in driver.refusal(actions.type("x"))
    assert "no F5 key" in driver.refusal(actions.key("f5"))


def test_the_soft_keyboard_types_and_back_hides_it(lab):
    driver = lab().tap(
        "Name", "Shift key", "H", "i", "x", "Backspace key", "Space key", "Symbol keys", "4", "!"
    )
    assert value(driver) == "Hi 4!"
    assert "Space key" not in driver.tap("Back").names
    assert driver.place == "lab:/" and value(driver) == "Hi 4!"
    assert "q" not in driver.tap("Count").names and "7" in driver.names


def test_enter_and_tab_move_on_submit_or_break_the_line(lab):
    driver = lab().tap("Name").do(actions.type("Ann\none\ntwo\tpw\n3\n"))
    assert (driver.world.lab.saved["name"], driver.world.lab.saved["story"]) == ("Ann", "one\ntwo")
    assert value(driver, "Secret") == "••"


def test_the_focused_field_is_kept_clear_of_the_keyboard(lab):
    driver = lab(density=1.1, font_scale=1.3).tap("Count")
    assert driver.element("Count", "textbox").box[3] < driver.element("1").box[1]


def test_a_tap_places_the_caret(lab):
    driver = lab().tap("Name").do(actions.type("😀bc"))
    left, top, _, bottom = driver.element("Name", "textbox").box
    driver.do(actions.click(left + 0.045, (top + bottom) / 2), actions.type("a"))
    assert value(driver) == "😀abc"


def test_chords_and_the_toolbar_share_the_clipboard(lab):
    driver = lab().tap("Name").do(actions.type("old words"))
    left, top, _, bottom = driver.element("Name", "textbox").box
    driver.do(actions.long_press(left + 0.02, (top + bottom) / 2)).tap("Cut")
    assert (value(driver), driver.world.system.clipboard) == (" words", "old")
    driver.do(actions.key("ctrl+a"), actions.type("new ")).tap("Paste from clipboard").do(
        actions.key("ctrl+v")
    )
    assert value(driver) == "new oldold"


def test_a_refusal_keeps_the_form_and_says_why(lab):
    driver = lab().tap("Name").do(actions.type("nobody")).tap("Save")
    assert (driver.output, value(driver), driver.world.lab.saved) == ("Not that name.", "nobody", {})


@given(
    st.text("ab \n中", max_size=12),
    st.lists(st.tuples(st.sampled_from(sorted(editor.EDITING_KEYS)), st.booleans(), st.booleans())),
)
def test_keys_keep_the_selection_inside_the_text_and_only_two_of_them_delete(text, presses):
    focus = Focus("field", len(text) // 2, len(text) // 2)
    for key, shift, control in presses:
        edited = editor.press(text, focus, key, shift, control)
        assert 0 <= focus.span[0] <= focus.span[1] <= len(edited)
        if key in ("Backspace", "Delete"):
            assert text.startswith(edited[: focus.caret]) and text.endswith(edited[focus.caret :])
        else:
            assert edited == text
        text = edited


def test_a_field_has_a_limit():
    focus = Focus("field", 1, 1)
    assert len(editor.insert("a", focus, "b" * 20_000)) == focus.caret == editor.MAX_LENGTH
