"""No legal action may take an episode out of the score."""

import re
import signal
from dataclasses import replace

import psutil
import pytest

from gui_gym import SetupError, SnapshotError, actions
from gui_gym.core.registry import get_task
from gui_gym.envs.shared.apps import host
from support.driver import Driver, MovingDriver
from support.processes import is_alive, wait_until


def typed_of(refusal):
    return int(re.match(r"Typing took too long, and stopped after (\d+) of", refusal)[1])


def is_scored_as_broken(driver):
    return driver.info["outcome"] == "out_of_steps" and driver.truncated and not driver.info["env_error"]


def test_the_longest_text_fits_in_a_mail(make):
    driver, text = Driver(make(task="web/mail/compose")).reset().click("Compose"), "好的 ok，" * 1666
    body = [element for element in driver.gui.elements() if element.role == "textbox"][-1]
    assert (
        driver.do(actions.click(*body.center), actions.type(text)).js("document.activeElement.value") == text
    )


def test_a_page_is_typed_into_until_the_deadline_and_a_replay_types_as_much(page):
    driver = page("<input id=field aria-label=Field onkeydown='window.count = (window.count ?? 0) + 1'>")
    driver.click("Field").gui.backend._active._timeout, before = 1, driver.screenshot
    refusal = driver.refusal(actions.type("1\n" * 5000))
    assert 0 < typed_of(refusal) == driver.js("count") and (driver.screenshot != before).any()
    assert not driver.gui.backend._active.is_holding
    _, info = driver.gui.restore(driver.gui.snapshot())
    assert (driver.js("count"), info["action_error"]) == (typed_of(refusal), refusal)


def test_a_program_is_typed_into_until_the_deadline_and_a_replay_types_as_much(desktop):
    text = "Line\n" * 2000
    arguments = {"command": ["sh", "-c", "touch note.txt; exec mousepad note.txt"]}
    driver = desktop(**arguments).do(actions.key("capslock"))
    driver.gui.backend.desktop.settler._deadline = 0.5
    count = typed_of(driver.refusal(actions.type(text)))
    driver.gui.backend.desktop.settler._deadline = 10
    driver.do(actions.key("a"), actions.key("ctrl+s"))
    assert driver.home.data("note.txt").decode() == text[:count] + "A"
    driver.gui.restore(driver.gui.snapshot())
    assert driver.home.data("note.txt").decode() == text[:count] + "A"


def test_a_phone_fills_a_hundred_fields_and_shows_where_it_stopped(phone):
    driver = phone().do(actions.open("Notes")).tap("New note")
    field = next(element for element in driver.gui.elements() if element.role == "textbox")
    driver.do(actions.click(*field.center), *map(actions.key, ["KP_Add", "asterisk", "shift+1"]))
    assert typed_of(driver.refusal(actions.type("x\t" * 5000))) == 100
    assert any(element.value.startswith("+*!xx") for element in driver.gui.elements())


@pytest.mark.parametrize(
    ("env_id", "task", "action"),
    [
        ("GUI/Web-v0", "web/mail/star", actions.api("mail_list_contacts")),
        ("GUI/Android-v0", "android/notes/pin", actions.api("notes_pin")),
    ],
)
def test_an_app_that_raises_ends_the_episode_as_a_failure(make, monkeypatch, breaks, env_id, task, action):
    driver = Driver(make(env_id, task=replace(get_task(task), channels=("screen", "api")))).reset()
    with monkeypatch.context() as patch:
        patch.setattr(host, "call_function", lambda *_: 1 / 0)
        assert "ZeroDivisionError" in driver.refusal(action) and is_scored_as_broken(driver)
    with pytest.raises(SnapshotError, match="broke"):
        driver.gui.snapshot()
    assert MovingDriver(driver.env).reset().solve().reward == 1


def test_a_font_that_the_policy_needs_stops_the_run_and_voids_no_episode(page, monkeypatch):
    def require():
        raise SetupError("No Chinese font.")

    driver = page("<input aria-label=Field>").click("Field")
    monkeypatch.setattr("gui_gym.envs.web.backend.has_chinese_font", lambda: False)
    monkeypatch.setattr("gui_gym.envs.web.backend.require_chinese_font", require)
    with pytest.raises(SetupError):
        driver.attempt(actions.type("好"))


def test_a_sandbox_that_the_policy_ends_is_its_failure(desktop, breaks):
    driver = desktop()
    assert "sandbox has ended" in driver.refusal(actions.cli("prlimit --pid 1 --nofile=0:0; sleep 1"))
    assert is_scored_as_broken(driver)


def test_an_x_server_that_crashes_is_scored_unlike_one_that_is_killed(desktop, breaks):
    driver = desktop()
    server = psutil.Process(driver.gui.backend.desktop._server.pid)
    server.send_signal(signal.SIGABRT)
    wait_until(lambda: not is_alive(server))
    assert "X server has ended" in driver.refusal(actions.key("a")) and is_scored_as_broken(driver)
