import pytest

from gui_gym import actions

LOOKS = [
    {},
    {"density": 1.1, "font_scale": 1.3},
    {"size": (1080, 2400), "density": 0.85},
    {"size": (448, 448)},
]


def rows(driver):
    return [int(name.split()[1]) for name in driver.names if name.startswith("Row ")]


@pytest.mark.parametrize("look", LOOKS)
def test_taps_hit_what_is_drawn_at_any_size(lab, look):
    driver = lab(**look).tap("Rows", "Row 47")
    assert driver.output == "Tapped Row 47"
    assert driver.screenshot.shape[1::-1] == look.get("size", (412, 915))


@pytest.mark.parametrize("downwards", [actions.scroll(0.5, 0.5, dy=3), actions.swipe(0.5, 0.8, 0.5, 0.3)])
def test_scrolling_down_and_swiping_up_show_what_is_below(lab, downwards):
    driver = lab().tap("Rows")
    assert rows(driver)[0] == 0
    assert rows(driver.do(downwards))[0] > 3
    assert rows(driver.do(actions.scroll(0.5, 0.5, dy=-50)))[0] == 0


def test_the_list_follows_the_finger_and_keeps_its_place(lab):
    driver = lab(density=1.1).tap("Rows")
    before = driver.at("Row 9")[1]
    driver.do(actions.drag(0.5, 0.7, 0.5, 0.45))
    assert driver.at("Row 9")[1] == pytest.approx(before - 0.25, abs=0.003)
    shown = rows(driver)
    assert rows(driver.do(actions.home(), actions.open("Lab"))) == shown


def test_a_swipe_dismisses_a_row_only_in_its_direction_and_if_it_is_long_enough(lab):
    driver = lab().tap("Rows")
    _, y = driver.at("Row 2")
    driver.do(actions.swipe(0.6, y, 0.55, y), actions.swipe(0.2, y, 0.8, y))
    assert len(driver.world.lab.rows) == 60
    assert 2 not in rows(driver.do(actions.swipe(0.8, y, 0.2, y)))


def test_taps_long_presses_double_taps_and_pinches_differ(lab):
    driver = lab().tap("Rows")
    x, y = driver.at("Row 1")
    assert driver.do(actions.long_press(x, y, 0.1)).output == "Tapped Row 1"
    assert driver.do(actions.swipe(x, y, x + 0.005, y)).output == "Tapped Row 1"
    assert driver.do(actions.double_click(x, y)).output == "Twice"
    assert driver.do(actions.pinch(x, y, 1)).output == "Larger"
    assert driver.do(actions.pinch(x, y, -1)).output == "Smaller"
    for hold in (actions.long_press(x, y), actions.swipe(x, y, x, y, seconds=1)):
        assert "Keep" in driver.do(hold).names
        assert "Keep" not in driver.do(actions.click(0.5, 0.06)).names


def test_a_dialog_keeps_touches_from_the_page(lab):
    driver = lab().tap("Rows")
    driver.play(driver.screen.hold("Row 1"))
    driver.do(actions.swipe(0.5, 0.6, 0.5, 0.1), actions.swipe(0.9, 0.12, 0.1, 0.12), actions.type(" x"))
    assert driver.tap("Keep").world.lab.saved["name"] == "Row 1 x"
    assert rows(driver)[0] == 0 and len(driver.world.lab.rows) == 60


def test_a_slider_takes_drags_and_taps_but_not_scrolls(lab):
    driver = lab()
    assert driver.play(driver.screen.slide("Level", 0.8)).element("Level").value == "80"
    x, y = driver.at("Level")
    assert driver.do(actions.swipe(x, y, 0, y)).element("Level").value == "0"
    assert driver.do(actions.click(x, y), actions.scroll(x, y, dx=2)).element("Level").value == "50"


def test_the_launcher_pages_and_opens_the_list_of_all_apps(phone):
    driver = phone()
    titles = {app.title for app in driver.world.system.apps.values()}
    first = titles & {*driver.names}
    second = titles & {*driver.do(actions.swipe(0.9, 0.5, 0.1, 0.5)).names}
    assert first | second == titles
    assert titles & {*driver.do(actions.home()).names} == first
    assert titles <= {*driver.do(actions.swipe(0.5, 0.7, 0.5, 0.3)).names}
    assert driver.tap("Search apps").do(actions.type("note")).tap("Notes").place == "notes:/"
