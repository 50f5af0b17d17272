"""One policy on three devices."""

import pytest

import gui_gym
from gui_gym import ActionType, actions
from gui_gym.envs.multi.backend import DEVICES
from support.driver import Driver


@pytest.fixture
def devices(make):
    return Driver(make("GUI/Multi-v0", instruction="")).reset()


def test_switching_shows_the_other_device_with_its_own_actions(devices):
    assert "Device: phone" in devices.output and "desktop" in devices.output
    assert devices.screenshot.shape == (720, 1280, 3) and not devices.screenshot[:, :400].any()
    assert (
        devices.info["action_mask"][ActionType.RECENTS] and not devices.info["action_mask"][ActionType.MOVE]
    )
    channel = devices.gui.backend.browser._active.window.channel
    channel.allow(0)  # as after a policy's long thought
    channel.grace = float
    devices.do(actions.switch_device(" Web "))
    assert devices.gui.device == "browser" and "Postbox" in devices.names
    assert devices.info["action_mask"][ActionType.MOVE] and not devices.info["action_mask"][ActionType.CLI]
    assert "RECENTS" in devices.refusal(actions.recents())
    assert "phone, browser, desktop" in devices.refusal(actions.switch_device("toaster"))
    assert {ActionType.RECENTS, ActionType.MOVE, ActionType.CLI} <= set(devices.gui.context().allowed_types)


def test_a_closed_channel_is_closed_on_every_device(make):
    driver = Driver(make("GUI/Multi-v0", task="multi/codes/sign-in")).reset()
    assert ActionType.API not in driver.gui.context().allowed_types
    assert "not available" in driver.refusal(actions.api("quillbox_send_code"))


def test_mail_and_calendar_are_the_same_on_phone_and_browser(devices):
    devices.do(actions.api("mail_send", to="maya.patel@northwind.example", subject="From the phone"))
    devices.do(actions.open("calendar"), actions.switch_device("browser"))
    devices.click("Sent")
    assert any("From the phone" in name for name in devices.names)
    devices.do(actions.open("Daybook")).click("New event").do(actions.type("From the web"))
    for field, text in (("Date", "Mar 12, 2026"), ("Start", "9:45"), ("End", "12:15")):
        devices.click(field, "textbox").do(actions.type(text))
    devices.click("Save").do(actions.switch_device("phone"))
    assert any("From the web" in name for name in devices.names)
    (event,) = [e for e in devices.gui.evidence().state.calendar.events.values() if e.title == "From the web"]
    assert (f"{event.start:%H:%M}", f"{event.end:%H:%M}") == ("09:45", "12:15")


def test_saving_any_event_as_it_is_changes_nothing(devices):
    devices.do(actions.switch_device("browser"), actions.open("Daybook"))
    for title in ("Company offsite", "Team stand-up", "Dentist", "Pay rent"):
        devices.click("Search events").do(actions.key("ctrl+a"), actions.type(f"{title}\n"))
        devices.click(title, "link").click("Save")
        assert "Save" not in devices.names
    assert devices.gui.evidence().changes() == {}


def test_quillbox_shows_nothing_before_the_code_and_takes_only_the_newest(devices):
    def code():
        return str(devices.gui.evidence().state.quillbox.code)

    devices.do(actions.switch_device("browser"), actions.open("https://www.quillbox.example/devices"))
    assert "Unlink" not in devices.names and "Sign in first" in devices.refusal(
        actions.api("quillbox_list_devices")
    )
    assert "wrong" in devices.refusal(actions.api("quillbox_sign_in", code=code()))
    first = devices.click("Text me a code") and code()
    assert first not in " ".join(devices.names)
    devices.click("Send a new code")
    assert "wrong" in devices.refusal(actions.api("quillbox_sign_in", code=first))
    devices.do(actions.api("quillbox_sign_in", code=code())).click("Files").click("About.txt")
    assert any("all your devices" in name for name in devices.names)


def test_a_snapshot_brings_back_all_devices(make):
    driver = Driver(make("GUI/Multi-v0", task="multi/codes/sign-in")).reset(3)
    moves = driver.gui.oracle()
    driver.do(next(moves)).do(next(moves)).do(next(moves))
    snapshot, seen = driver.gui.snapshot(), driver.screenshot
    driver.reset(4)
    observation, _ = driver.gui.restore(snapshot)
    assert driver.gui.device == "phone" and (observation["screenshot"] == seen).all()
    assert driver.gui.evidence().state.quillbox.codes_sent == 1


def test_a_task_that_starts_on_no_device_is_refused():
    with pytest.raises(gui_gym.TaskError, match=", ".join(DEVICES)):
        gui_gym.TaskSpec("multi/x/y", "", feasible=False, start="watch")
    for device in DEVICES:
        gui_gym.TaskSpec("multi/x/y", "", feasible=False, start=device)


def test_free_play_needs_no_installed_task(make, monkeypatch):
    monkeypatch.setattr("gui_gym.core.registry._registry", None)
    _, info = make("GUI/Multi-v0", instruction="Look around.").reset(seed=0)
    assert not info["env_error"]
