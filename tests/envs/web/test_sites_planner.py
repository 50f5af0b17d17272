"""Sites: how their controls are wired, free play on them, and the planner's drivers."""

import datetime

import pytest

from gui_gym import actions
from gui_gym.apps import devices, do, look, task
from gui_gym.core.action import Action, ActionType
from gui_gym.core.errors import OracleError, UsageError
from gui_gym.envs.web.wiring import Drawing
from support import desk
from support.driver import MovingDriver

FULL = do(
    desk.order,
    title="Lamp",
    notes="Two\nlines",
    size="l",
    speed="fast",
    gift=True,
    day=datetime.date(2026, 5, 4),
    extras=["bow", "box"],
    people=["bo", "ann"],
)
ALONE = do(desk.order, title="Lamp", people=["ann", "ann"])
MOTTO = do(desk.set_motto, motto="New")


@pytest.fixture
def start(make, monkeypatch):
    """Starts an episode of these steps, or with none, free play."""
    monkeypatch.setitem(devices._registered, "desk", desk.DESK)

    def start_desk(*steps, device="sites+desk", at="desk:/", **arguments):
        if steps:
            spec = task("web/desk/test", "Do it.", steps=steps, device=device, max_steps=60, start=at)
            return MovingDriver(make(task=spec, **arguments)).reset()
        return MovingDriver(make(apps=device, instruction="Look {around}.", **arguments)).reset()

    yield start_desk
    devices.get_device.cache_clear()
    devices.fullest_device.cache_clear()


def solve(driver, stepwise=True):
    """The types of the oracle's actions. With `stepwise`, each comes from a fresh oracle."""
    moves, kinds = driver.gui.oracle(), []
    while not kinds or "outcome" not in driver.info:
        action = next(driver.gui.oracle() if stepwise else moves)
        kinds.append(Action.read(action).type)
        driver.do(action)
    assert driver.info["success"], driver.info
    return kinds


def toast(driver):
    return driver.js("document.querySelector('.toast').innerText")


def state(driver):
    return driver.gui.backend.state().desk


@pytest.mark.parametrize(
    "step", [FULL, MOTTO, do(desk.move, card_id="c37", side="right")], ids=lambda s: s.name
)
def test_each_widget_has_a_driver_that_a_fresh_oracle_can_take_over(start, step):
    at_once = solve(start(step), stepwise=False)
    assert solve(start(step)) == at_once
    assert ActionType.OPEN not in at_once


def test_drafts_that_only_the_page_holds_are_cleared(start):
    driver = start(ALONE).click("New order")
    screen = driver.screen
    driver.play(screen.fill("Title", "Lam")).play(screen.fill("Notes", "Wrong"))
    driver.play(screen.choose("Size", "Large")).play(screen.fill("Day", "2026-05-04"))
    driver.do(actions.key("escape")).click("fast").click("Gift").click("card")
    solve(driver)
    assert state(driver).orders == {"o 0": ["Lamp", "", "s", "slow", False, None, [], ["ann", "ann"]]}


def test_a_draft_that_is_right_is_kept(start):
    driver = start(ALONE).click("New order")
    driver.play(driver.screen.fill("Title", "Lamp"))
    assert ActionType.TYPE not in solve(driver)


@pytest.mark.parametrize("field", ["Size", "Day"])
def test_an_open_picker_is_closed_first(start, field):
    solve(start(FULL).click("New order").click(field))


def test_text_does_not_go_to_the_address_bar(start):
    solve(start(ALONE, toolbar=True).click("New order").click("Title").do(actions.key("ctrl+l")))


def test_what_lies_under_a_dialog_is_left_alone(start):
    driver = start(MOTTO).click("Settings")
    close = driver.screen.center("Close")
    assert Action.read(next(driver.gui.oracle())).point == pytest.approx(close)
    solve(driver)


def test_a_control_that_the_browser_hides_is_planned_around(start):
    assert solve(start(do(desk.set_open, is_open=True))) == [ActionType.CLICK] * 2 + [ActionType.DONE]


def test_another_site_is_reached_by_its_bookmark(start):
    driver = start(MOTTO, device="sites-v0+desk", at="mail:/")
    assert "desk" not in driver.gui.backend.url()
    assert ActionType.OPEN not in solve(driver)


def test_a_search_counts_only_once_it_is_sent(start):
    driver = start(MOTTO, look("desk:/", q="lamp"))
    solve(driver)
    assert driver.gui.backend.url().endswith("/?q=lamp")


def test_an_address_is_typed_only_where_no_control_leads(start):
    driver = start()
    assert Action.read(next(driver.screen.go_to("desk:/board"))).type is ActionType.CLICK
    assert "Thank you for it" in driver.play(driver.screen.go_to("desk:/done/it")).names
    with pytest.raises(OracleError, match="no way"):
        next(driver.screen.go_to("desk:/nowhere/*"))


def test_an_episode_begins_with_one_visit(start):
    assert [event.name for event in start().gui.evidence().events] == ["desk:/"]


def test_the_html_holds_only_numbers(start):
    html = start().js("document.body.innerHTML")
    assert "Stamp" in html and not any(word in html for word in ("set_motto", "Token", "/order", "Stamped"))


def test_submit_takes_the_form_and_call_does_not(start):
    driver = start().click("New order")
    driver.play(driver.screen.fill("Title", "Lamp")).click("Gift").click("Call")
    refusal = driver.gui.evidence().events[-1]
    assert (refusal.kind, refusal.data) == ("refusal", {"title": ""})
    assert driver.element("Title", "textbox").value == "Lamp"
    driver.click("Extra large")
    assert state(driver).orders["o 0"][:5] == ["Lamp", "", "xl", "slow", True]
    assert driver.element("Title", "textbox").value == ""


def test_a_list_of_intents_stops_at_a_refusal(start):
    driver = start().click("New order").click("Title").do(actions.key("enter"))
    assert toast(driver) == "Give a title." and driver.gui.backend.url().endswith("/order")
    driver.do(actions.type("Lamp\n"))
    assert toast(driver) == "Ordered" and "Thank you for o 0" in driver.names
    assert driver.click("Return").gui.backend.url().endswith("/order")


def test_swap_leaves_no_page_behind(start):
    assert "no page to go back" in start().click("Board instead").refusal(actions.back())


def test_a_link_to_a_site_that_the_device_lacks_is_refused(start):
    assert toast(start().click("Mail")) == "No app can do this."


def test_a_refresh_renews_controls_that_look_the_same(start):
    driver = start()
    state(driver).token = 7
    driver.gui.backend.refresh()
    assert state(driver.click("Stamp")).motto == "Token 7"


def test_two_controls_of_one_drawing_both_count(start):
    """The click first ends the field's editing."""
    driver = start()
    driver.play(driver.screen.fill("Motto", "Typed")).click("Board")
    assert state(driver).motto == "Typed" and driver.gui.backend.url().endswith("/board")


def test_a_gesture_that_sites_lack_is_named():
    with pytest.raises(TypeError, match="'hold' is not among"):
        Drawing("desk").on(hold=[])


def test_free_play_has_its_instruction_and_the_sites_of_its_device(start):
    driver = start(device="sites-v0+desk")
    assert driver.observation["instruction"] == "Look {around}."
    assert "New order" in driver.click("Desk").names


@pytest.mark.parametrize(
    "arguments",
    [
        {"apps": "phone-v0"},
        {"apps": "sites"},
        {"apps": ["mail"]},
        {"apps": "sites-v0", "task": "web/mail/star"},
        {"apps": "sites-v0", "url": "page.html"},
    ],
)
def test_apps_must_name_sites_and_goes_with_nothing_else(make, arguments):
    with pytest.raises(UsageError, match="apps"):
        make(**arguments)
