import datetime

import pytest

from gui_gym import actions


def test_back_walks_the_stack_and_home_keeps_it(lab):
    driver = lab().tap("Rows")
    assert driver.do(actions.home()).place == "system:/"
    assert driver.do(actions.open("com.example.lab")).place == "lab:/rows"
    assert [driver.do(actions.back()).place for _ in range(3)] == ["lab:/", "system:/", "system:/"]
    assert "Notes" in driver.refusal(actions.open("https://example.com"))
    assert driver.do(actions.open(" 笔记 ")).place == "notes:/"


def test_recents_switch_apps_and_close_them(lab):
    driver = lab().tap("Rows").do(actions.open("notes"), actions.recents())
    assert "Search notes" not in driver.names
    assert driver.tap("Lab").place == "lab:/rows"
    driver.tap("Recent apps").play(driver.screen.swipe("Lab", "up"))
    assert "Lab" not in driver.names
    assert driver.tap("Clear all").do(actions.open("lab")).place == "lab:/"


def test_the_shade_has_notifications_and_quick_settings(lab):
    driver = lab()
    driver.play(driver.screen.open_shade()).play(driver.screen.swipe("Result A", "right"))
    assert "Result A" not in driver.names
    assert driver.tap("Flashlight").world.system.flashlight
    assert driver.tap("Result B").place == "lab:/rows"
    driver.play(driver.screen.open_shade(expanded=True)).play(driver.screen.slide("Brightness", 1))
    assert driver.world.system.brightness == 100
    assert "Row 1" in driver.do(actions.swipe(0.5, 0.9, 0.5, 0.4)).names


def test_an_online_app_needs_the_network(lab):
    driver = lab()
    driver.play(driver.screen.open_shade(expanded=True)).tap("Wi-Fi", "Airplane mode").do(actions.back())
    assert "Rows" not in driver.tap("Try again").names
    assert "No connection" in driver.refusal(actions.api("lab_save"))
    assert "Rows" in driver.do(actions.api("system_set_switch", name="wifi", on=True)).names


def test_a_permission_is_asked_for_until_it_is_granted(lab):
    driver = lab()
    assert driver.tap("Photo", "Don't allow").output == ""
    assert driver.tap("Photo", "Allow").output == driver.tap("Photo").output == "Snap"
    assert driver.tap("Name").do(actions.type("goal")).tap("Save").attempt(actions.done())[
        "side_effects"
    ] == (*(f"lab.saved[{name}] added" for name in ("story", "day", "time", "size", "level")),)


def test_sharing_opens_another_app_on_the_same_stack(lab):
    driver = lab().do(actions.open("notes"))
    note = driver.world.notes.on("notes")[0]
    driver.play(driver.screen.hold(note.title)).tap("Share", "Lab")
    assert driver.element("Name", "textbox").value == note.text
    assert driver.do(actions.back()).place == "notes:/"


@pytest.mark.parametrize("locale", ["en", "zh"])
@pytest.mark.parametrize("use_24_hour", [False, True])
def test_pickers_set_dates_times_and_choices(lab, locale, use_24_hour):
    driver = lab(locale=locale).do(actions.api("system_set_switch", name="use_24_hour", on=use_24_hour))
    for day, time in [
        (datetime.date(2026, 5, 31), datetime.time(0, 0)),
        (datetime.date(1988, 2, 29), datetime.time(12, 47)),
        (datetime.date(2026, 3, 12), datetime.time(19, 5)),
    ]:
        driver.play(driver.screen.pick("Day", day)).play(driver.screen.pick("Time", time))
        saved = driver.play(driver.screen.choose("Size", "Large")).tap("Save").world.lab.saved
        assert (saved["day"], saved["time"], saved["size"]) == (day, time, "l")


def test_a_time_that_does_not_exist_cannot_be_confirmed(lab):
    driver = lab().tap("Time", "Type the time")
    for typed in ("61", "x", "²", "9" * 5000):
        assert not driver.play(driver.screen.fill("Minute", typed)).element("OK").interactive


def test_the_clock_moves_with_steps_and_is_no_side_effect(lab):
    driver = lab()
    start = driver.world.now
    driver.do(*[actions.wait(5)] * 12, actions.home())
    assert (driver.world.now - start).total_seconds() == 61
    assert driver.attempt(actions.done())["side_effects"] == ()
