import contextlib

import gymnasium as gym
import numpy as np
import pytest

import gui_gym
from gui_gym import actions
from support.driver import GREEN, Driver
from support.sites import Site

PHONE = "Galaxy S5"  # 360x640, at 3 pixels to one
BODY = """<body style="height: 5000px">
<button style="position: absolute; left: 60%; top: 40vh; width: 15vw; height: 8vw; border: 0; background: green; color: green"
    onclick="log.push('hit')">Go</button>
<select aria-label=Size style="position: absolute; left: 60%; top: 47vh"><option>S<option>L</select>
<script>const log = [];
for (const type of ['touchstart', 'touchmove', 'touchend', 'contextmenu', 'click', 'dblclick'])
    addEventListener(type, () => log.at(-1) === type || log.push(type))</script>"""


@pytest.fixture(scope="module")
def phone_and_site():
    with contextlib.closing(Site()) as site:
        site.pages = {"/": f'<meta name=viewport content="width=device-width">{BODY}', "/wide": BODY}
        with gym.make("GUI/Web-v0", url=site.url, emulate=PHONE, size=(360, 640)) as env:
            yield Driver(env), site


def green_box(driver):
    rows, columns = np.nonzero((driver.screenshot == GREEN).all(axis=2))
    return columns.min() / 360, rows.min() / 640, (columns.max() + 1) / 360, (rows.max() + 1) / 640


def test_a_site_sees_the_phone_and_its_fingers(phone_and_site):
    driver, site = phone_and_site
    facts = "[innerWidth, devicePixelRatio, matchMedia('(pointer: coarse)').matches, navigator.userAgentData.mobile]"
    assert driver.reset().js(facts) == [360, 3, True, True]
    assert "Android" in site.heard["/"]["User-Agent"]
    tap, slide = ["touchstart", "touchend", "click"], ["touchstart", "touchmove", "touchend"]
    for action, events in [
        (actions.click(0.2, 0.2), tap),
        (actions.click(0.2, 0.2), tap),
        (actions.long_press(0.2, 0.8), ["touchstart", "contextmenu", "touchend"]),
        (actions.drag(0.2, 0.2, 0.8, 0.2), slide),
        (actions.swipe(0.2, 0.8, 0.2, 0.3), slide),
    ]:
        assert driver.do(action).js("log.splice(0)") == events
    assert driver.do(actions.wait(0.2)).js("scrollY") == pytest.approx(
        305, abs=5
    )  # less what starts a scroll


@pytest.mark.parametrize(("path", "width"), [("/", 360), ("/wide", 980)])
def test_boxes_and_taps_agree_with_the_pixels_at_any_zoom(phone_and_site, path, width):
    driver = phone_and_site[0].reset().do(actions.open(path))
    assert driver.js("document.documentElement.clientWidth") == width
    for zoom in (1, 2):
        box = driver.element("Go").box
        assert box == pytest.approx(green_box(driver), abs=0.01)
        assert box[2] - box[0] == pytest.approx(0.15 * zoom, rel=0.1)
        assert "hit" in driver.click("Go").js("log.splice(0)")
        assert (
            driver.do(actions.select(*driver.at("Size"), "LS"[zoom - 1])).element("Size").value
            == "LS"[zoom - 1]
        )
        driver.do(actions.pinch(0.7, 0.45, 1))


def test_with_no_size_the_screenshot_has_the_devices_own_pixels(make, phone_and_site):
    assert Driver(make(url=phone_and_site[1].url, emulate=PHONE.lower())).reset().screenshot.shape == (
        1920,
        1080,
        3,
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"url": "a.test", "emulate": "iPone 13"}, "Did you mean 'iPhone 13'"),
        ({"task": "web/mail/star", "emulate": PHONE}, "emulate= is for pages from a URL or a service"),
        ({"url": "a.test", "user_agent": "a\r\nCookie: b"}, "user_agent is one line"),
    ],
)
def test_a_wrong_argument_is_named(make, arguments, cause):
    with pytest.raises(gui_gym.UsageError, match=cause):
        make(**arguments)
