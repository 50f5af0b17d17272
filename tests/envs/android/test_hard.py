"""The phone in a hard world."""

import datetime

import pytest

from gui_gym import actions
from gui_gym.apps import do, look, task
from gui_gym.core.locale import Locale
from gui_gym.envs.android import painter
from gui_gym.envs.android.backend import boot
from gui_gym.envs.android.paging import PAGE_SIZE
from gui_gym.envs.android.typed_dates import read_date
from support.depot import deliver, pay

FAR_DAY = datetime.date(2027, 8, 9)


@pytest.fixture
def depot(phone):
    """At a page of the depot, with a task of these steps."""

    def start(path, *steps, **arguments):
        steps = steps or [do(pay, parcel_id="p001")]
        spec = task(
            "android/depot/play",
            "Play.",
            steps=steps,
            device="phone+depot",
            start=f"depot:{path}",
            max_steps=99,
        )
        standard = {"difficulty": "hard", "interruptions": 0, "density": 1, "font_scale": 1}
        return phone(spec, **standard | arguments)

    return start


def swipe(pixels, seconds=0.0):
    middle = 0.8 if pixels > 0 else 0.2
    return actions.swipe(0.5, middle, 0.5, middle - pixels / 915, seconds)


def tops(driver):
    """Of the rows that are wholly in view, in pixels."""
    rows = [each for each in driver.gui.elements() if each.name.startswith("Parcel") and each.interactive]
    return {int(row.name[-3:]): row.box[1] * 915 for row in rows[1:-1]}


@pytest.mark.parametrize(("path", "way"), [("/", 1), ("/log", -1)])
def test_rows_load_and_drop_without_a_jump(depot, path, way):
    driver = depot(path)
    first = before = tops(driver)
    for pixels in [450 * way] * 9 + [-450 * way] * 9:
        after = tops(driver.do(swipe(pixels, 1)))
        assert {round(before[row] - after[row]) for row in before.keys() & after.keys()} == {pixels}
        assert len(driver.gui.backend.canvas.pagers[0].span) <= 3 * PAGE_SIZE
        before = after
    assert before == pytest.approx(first, abs=1)


def test_a_medium_world_has_the_whole_list():
    phone = boot("phone+depot", 0, Locale())
    phone.launch("depot")
    assert painter.paint(phone).parts[1].count("Parcel 299") == 2


def test_a_search_starts_at_its_top_and_takes_the_focus_when_cleared(depot):
    driver = depot("/search").do(*[swipe(600)] * 3).tap("Search").do(actions.type("Parcel 1"))
    assert "Parcel 100" in driver.names
    driver.do(actions.home(), actions.open("depot")).tap("Clear").do(actions.type("299"))
    assert "Parcel 299" in driver.names


@pytest.mark.parametrize(
    ("path", "steps", "most_steps"),
    [
        ("/", [do(pay, parcel_id="p150")], 16),
        (
            "/log",
            [look("depot:/log", "Parcel 200"), look("depot:/log", "Parcel 290"), do(pay, parcel_id="p290")],
            22,
        ),
        ("/search", [do(deliver, parcel_id="p298", day=FAR_DAY)], 11),
    ],
)
def test_the_oracle_reaches_a_later_page(depot, path, steps, most_steps):
    driver = depot(path, *steps).solve()
    assert driver.reward == 1 and driver.gui.episode.steps <= most_steps


def test_a_named_row_is_found_on_a_later_page(depot):
    assert depot("/").tap("Parcel 070").place == "depot:/parcel/p070"


def test_only_a_quick_swipe_has_momentum(depot):
    def scrolled(action, **arguments):
        return depot("/", **arguments).do(action).gui.backend.phone.session.page.scrolls["main"][1]

    assert scrolled(swipe(300, 0.1)) > scrolled(swipe(300)) > 450
    assert scrolled(swipe(300, 0.5)) == scrolled(swipe(300), difficulty="medium") == 300
    assert (
        scrolled(actions.drag(0.5, 0.8, 0.5, 0.8 - 300 / 915))
        == scrolled(actions.scroll(0.5, 0.5, 0, 3))
        == 300
    )


def test_a_payment_needs_the_pin_that_the_user_gave(depot):
    driver = depot("/parcel/p001").tap("Pay")
    pin, parcel = driver.world.t.pin, driver.world.depot.parcels["p001"]
    assert driver.observation["instruction"].endswith(f"My payment PIN is {pin}.")
    assert "Wrong PIN. Try again." in driver.do(actions.type("000000")).names and not parcel.is_paid
    assert "PIN" not in driver.do(actions.back()).names and not parcel.is_paid
    driver.tap("Pay", "0", "Backspace key", *pin)
    assert parcel.is_paid and "Paid" in driver.gui.backend.picture.parts[0] and driver.output == ""


@pytest.mark.parametrize("parcel", ["p001", "p002"])
def test_the_oracle_enters_the_pin_for_the_right_payment_alone(depot, parcel):
    assert depot(f"/parcel/{parcel}").tap("Pay", "0").solve().reward == 1


def test_an_app_and_some_of_its_pages_take_a_moment(depot):
    driver, loads = depot("/"), 0
    row = actions.click(*driver.at("Parcel 003"))
    for _ in range(12):
        loads += "Loading…" in driver.do(row).names
        assert "Pay" in driver.do(actions.wait(1)).names
        assert "Parcel 003" in driver.do(actions.back()).names
    assert 0 < loads < 6
    driver.do(actions.recents()).tap("Clear all").do(actions.open("depot"))
    assert "Loading…" in driver.names and driver.do(row).place == "depot:/" and "Parcel 003" in driver.names
    assert "Parcel 003" in driver.do(actions.home(), actions.open("depot")).names


def test_the_date_picker_takes_a_typed_date(depot):
    driver = depot("/parcel/p001").tap("Day", "Type the date")
    for text, problem in [
        ("13/01/2027", "Use the form mm/dd/yyyy."),
        ("1/1/2020", "That date is out of range."),
    ]:
        assert problem in driver.play(driver.screen.fill("Date", text)).tap("OK").names
    driver.play(driver.screen.fill("Date", "8/9/2027\n"))
    assert driver.world.depot.parcels["p001"].day == FAR_DAY


@pytest.mark.parametrize(("code", "text"), [("en", "08092027"), ("en", "8-9-2027"), ("zh", "2027.8.9")])
def test_the_forms_of_a_typed_date(code, text):
    assert read_date(text, Locale(code)) == FAR_DAY


@pytest.mark.parametrize(
    ("code", "titles"), [("en", ["Juniper", "Mail", "Phone"]), ("zh", ["电话", "日历", "文件"])]
)
def test_the_drawer_is_alphabetical(code, titles):
    phone = boot("phone-v0", 0, Locale(code).in_hard_world(0))
    phone.launch("system", "/apps")
    assert titles == sorted(titles, key=painter.paint(phone).parts[1].index)


def test_what_arrives_midway_comes_as_a_banner(phone):
    def banner_after(*moves):
        driver = phone(difficulty="hard", interruptions=0)
        driver.world.messages.add("555-0100", "Change of plan", driver.world.now, read=False)
        driver.gui.backend.refresh()
        assert "Change of plan" in driver.names
        return driver.do(*moves)

    assert banner_after(actions.click(0.5, 0.07)).place == "messages:/chat/555-0100"
    for move in (actions.wait(3), actions.swipe(0.2, 0.07, 0.8, 0.07)):
        driver = banner_after(move)
        assert "Change of plan" not in driver.names and not driver.world.system.dismissed


def test_interruptions_are_on_unless_a_rate_is_given(depot):
    def rate(**arguments):
        return depot("/", **arguments).gui.backend.phone.session.interruption_rate

    assert (rate(interruptions=None), rate(), rate(interruptions=None, difficulty="medium")) == (0.04, 0, 0)
