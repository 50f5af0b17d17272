import time

import pytest

from gui_gym import actions
from gui_gym.envs.desktop.settle import Settler

WORD = (0.02, 0.085)  # on the editor's first line


@pytest.fixture
def words(editor):
    return editor.do(actions.type("alpha beta gamma"))


@pytest.mark.parametrize(
    ("moves", "left"),
    [
        ([actions.double_click(*WORD)], "X beta gamma"),
        ([actions.triple_click(*WORD)], "X"),
        ([actions.click(*WORD), actions.click(*WORD)], "alXpha beta gamma"),
        ([actions.drag(*WORD, 0.9, WORD[1])], "alX"),
        ([actions.mouse_down(*WORD), actions.move(0.5, WORD[1]), actions.mouse_up(0.9, WORD[1])], "alX"),
        ([actions.long_press(*WORD, 0.3)], "alXpha beta gamma"),
        ([actions.key_down("shift"), actions.click(*WORD), actions.key_up("shift")], "alX"),
        (
            [actions.double_click(*WORD), actions.middle_click(0.9, WORD[1]), actions.key("ctrl+end")],
            "alpha beta gammaalphaX",
        ),
    ],
)
def test_what_each_button_selects(words, moves, left):
    assert (
        words.do(*moves, actions.type("X")).saved().replace("alpXha", "alXpha").replace("alpX", "alX") == left
    )


def test_a_right_click_opens_a_menu_that_can_be_used(words):
    words.do(actions.right_click(*WORD)).click("Select All")
    assert words.do(actions.type("X")).saved() == "X"


def test_a_menu_that_opens_under_the_pointer_takes_a_click_at_once(desktop):
    driver = desktop(task="desktop/calc/freeze", locale="zh")
    clicks = [next(driver.screen.click("视图", role="menu"))]
    clicks.append(next(driver.do(*clicks).screen.click("冻结行列", role="menuitem")))
    driver.do(actions.key("esc"))
    for _ in range(3):
        assert not driver.do(*clicks).screen.find_all(role="menuitem")


def test_a_busy_machine_does_not_pull_a_double_click_apart(words, monkeypatch):
    monkeypatch.setattr(Settler, "until_managed", lambda self: time.sleep(1))
    assert words.do(actions.double_click(*WORD), actions.type("X")).saved() == "X beta gamma"


@pytest.mark.parametrize("move", [actions.scroll(0.5, 0.5, dy=3), actions.swipe(0.5, 0.8, 0.5, 0.3)])
def test_scrolling_shows_what_is_below(desktop, move):
    driver = desktop(command=["sh", "-c", "seq -w 001 060 | xargs touch; exec thunar"])
    assert "001" in driver.names
    assert "001" not in driver.do(move).names
    assert "001" in driver.do(actions.scroll(0.5, 0.5, dy=-20)).names


def test_no_notch_of_the_wheel_is_lost(desktop):
    driver = desktop(command=["sh", "-c", "seq -w 001 090 | xargs touch -d 2026-01-01; exec thunar"])
    at_once = driver.do(actions.scroll(0.5, 0.5, dy=6)).at("030")
    one_by_one = driver.reset().do(*[actions.scroll(0.5, 0.5, dy=1)] * 6).at("030")
    # A notch is 66 pixels, and GTK rounds each time that it draws.
    assert at_once == pytest.approx(one_by_one, abs=6 / 720)


def test_a_file_can_be_dragged_into_a_folder_and_back_and_forward_navigate(desktop):
    driver = desktop(command=["sh", "-c", "mkdir box; touch thing; exec thunar"])
    driver.do(actions.drag(*driver.at("thing"), *driver.at("box")))
    assert set(driver.home.files) == {"box", "box/thing"}
    driver.do(actions.double_click(*driver.at("box")))
    titles = [driver.do(move).title for move in (actions.back(), actions.forward())]
    assert titles == ["user - Thunar", "box - Thunar"]


def test_the_window_managers_buttons_and_menu_work(editor):
    minimize, close, task, title = (0.957, 0.017), (0.992, 0.017), (0.38, 0.975), (0.5, 0.017)
    assert editor.do(actions.click(*minimize)).title == "" and "File" not in editor.names
    assert "note.txt" in editor.do(actions.click(*task)).title
    whole = editor.element("File").box
    assert editor.do(actions.double_click(*title)).element("File").box != whole
    editor.do(
        actions.key("win+up"),
        actions.click(*close),
        actions.right_click(0.5, 0.5),
        actions.click(0.53, 0.515),
    )
    assert editor.title == "user - Thunar"


def test_a_small_screenshot_is_a_whole_screen_scaled_down(desktop):
    driver = desktop(size=(640, 480))
    assert driver.screenshot.shape == (480, 640, 3)
    assert driver.click("Calculator").title == "galculator"
