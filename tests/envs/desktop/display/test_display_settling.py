import pytest

from gui_gym import actions
from gui_gym.envs.desktop.display import settle
from gui_gym.envs.desktop.display.camera import Camera
from support.driver import GREEN, RED

SLOWLY = "def on_key(): time.sleep(0.6); paint(0xFF0000)"
GRADUALLY = """
left = []
def on_key(): left[:] = [0x008000, *range(30)]
def tick(count): left and paint(left.pop())
"""


class Animation:
    """Stands for the camera and the clock, so that the length of a wait is exact on any machine."""

    def __init__(self, monkeypatch, box, period):
        self.now, grab = 0.0, Camera.pixels
        monkeypatch.setattr(settle, "time", self)

        def pixels(camera):
            drawn = grab(camera).copy()
            drawn[box] = int(self.now / period) if self.is_running else 0
            return drawn

        self.is_running = True
        monkeypatch.setattr(Camera, "pixels", pixels)

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds

    def cost(self, driver):
        began = self.now
        driver.do(actions.key("a"))
        return self.now - began


@pytest.mark.parametrize("options", [[], ["-extension", "DAMAGE"]])
def test_the_frame_shows_the_end_of_an_animation(running, drive, options):
    (display := running(*options)).painter(GRADUALLY)
    driver = drive(display, settle_time=0.4).do(actions.key("a"))
    assert (driver.background, driver.output) == (GREEN, "")


def test_a_busy_program_is_waited_for_though_the_screen_stands_still(running, drive):
    (display := running()).painter(SLOWLY)
    driver = drive(display).do(actions.key("a"))
    assert (driver.background, driver.output, driver.title) == (RED, "", "painter")


def test_a_program_that_outlasts_the_timeout_is_named_in_the_output(running, drive):
    (display := running()).painter("def on_key(): time.sleep(600)")
    assert "is busy" in drive(display, step_timeout=0.3).do(actions.key("a")).output


@pytest.mark.parametrize(
    ("box", "period", "first", "later", "note"),
    [
        ((slice(10, 30), slice(50, 52)), 0.5, 1, 1, ""),  # a caret
        (
            (slice(0, 20), slice(280, 320)),
            0.05,
            2.2,
            1,
            "A small part of the screen was still changing, at the top right.",
        ),
        ((slice(0, 200), slice(0, 200)), 0.05, 3.2, 1, "The screen was still changing."),
    ],
)
def test_what_never_stands_still_costs_little_and_is_said(
    running, drive, monkeypatch, box, period, first, later, note
):
    display = running("-extension", "DAMAGE", screen="320x400x24")
    driver, animation = drive(display, settle_time=0.4, step_timeout=3), Animation(monkeypatch, box, period)
    for most in (first, later, later):
        assert most - 0.6 <= animation.cost(driver) <= most and driver.output == note
    animation.is_running = False
    assert driver.do(actions.key("a")).output == ""
