import itertools
import re
import sys
from dataclasses import replace
from types import SimpleNamespace

import gymnasium as gym
import numpy as np
import pytest

import gui_gym
from gui_gym import ActionType, SetupError, SnapshotError, TaskError, TaskSpec, UsageError, actions
from gui_gym.envs.adb import Needs, screen
from gui_gym.envs.adb.env import TIMEOUT
from gui_gym.judges import Model
from gui_gym.wrappers import JudgeReward
from support.adb_android import KEYBOARD, LATIN, SETTINGS
from support.driver import Driver
from support.judging import pictures_of, scripted
from support.processes import ROOT, python

WHITE, SCREEN = [255, 255, 255], [0, 100, 200]


def typing(lab, device, **arguments):
    phone = lab.start(device, **arguments)
    device.field = ""
    return phone


def test_the_simulator_stays_the_default_and_no_device_is_touched_before_reset(lab, device):
    real = lab.make(device, task=None, size=None)
    with gym.make("GUI/Android-v0") as simulated:
        assert (real.observation_space, real.action_space) == (
            simulated.observation_space,
            simulated.action_space,
        )
    assert {task.platform for task in real.unwrapped.tasks} == {"adb"} and device.calls == []
    assert python("import sys, gui_gym.envs.android; print('adbutils' in sys.modules)") == "False\n"


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"task": "adb/files/move"}, TaskError, "need a real device"),
        ({"task": "adb/*"}, TaskError, "need a real device"),
        ({"task": "android/notes/pin", "device": "x"}, TaskError, "need the simulated phone"),
        ({"task": "android/*", "device": "x"}, TaskError, "need the simulated phone"),
        ({"device": "x", "theme": "dark"}, UsageError, "theme is for the simulated"),
        ({"device": "x", "channels": "api"}, UsageError, "channels"),
        ({"device": "x", "allow": True}, UsageError, "allow"),
        ({"device": "x", "display": -1}, UsageError, "display"),
        ({"device": "x", "adb_timeout": float("nan")}, UsageError, "adb_timeout"),
        ({"device": "x", "rotation": 90}, UsageError, "rotation"),
        *(({"device": bad}, UsageError, "device") for bad in (None, [], ["x", "sim"], "a\nb", 5554)),
    ],
)
def test_a_bad_argument_is_named(lab, arguments, error, words):
    with pytest.raises(error, match=words):
        gym.make("GUI/Android-v0", **arguments)


def test_a_serial_that_adb_does_not_see_is_the_callers_mistake(lab, device):
    with pytest.raises(SetupError, match="no-such-phone: adb does not see it"):
        gym.make("GUI/Android-v0", device="no-such-phone").reset()
    assert device.calls == []


def test_gestures_and_keys_reach_input_in_the_devices_pixels(lab, device):
    device.size = (216, 480)
    phone, device.calls = lab.start(device), []
    assert phone.gui.context().platform == "android" and not phone.info["action_mask"][ActionType.PINCH]
    phone.do(actions.click(0.5, 0.25), actions.double_click(1, 1), actions.long_press(0, 0))
    phone.do(actions.swipe(0.5, 0.8, 0.5, 0.3), actions.drag(0.25, 0.5, 0.75, 0.5))
    phone.do(actions.key("5"), actions.key("A+Ctrl"), actions.key("?"), actions.back(), actions.recents())
    assert [" ".join(words) for words in device.called("input")] == [
        "tap 108 120",
        *["tap 215 479"] * 2,
        "swipe 0 0 0 0 1000",
        "swipe 108 384 108 144 300",
        "draganddrop 54 240 162 240 1500",
        "keyevent KEYCODE_5",
        "keycombination KEYCODE_CTRL_LEFT KEYCODE_A",
        "text ?",
        "keyevent KEYCODE_BACK",
        "keyevent KEYCODE_APP_SWITCH",
    ]
    assert "Power" in phone.refusal(actions.key("power"))
    device.overrides["input keycombination"] = "Error: Unknown command: keycombination\n"
    assert "too old" in phone.refusal(actions.key("ctrl+a"))


def test_a_scroll_and_an_upward_swipe_both_show_what_is_below(lab, device):
    phone = lab.start(device)
    for action in (
        actions.scroll(0.5, 0.5, dy=3),
        actions.scroll(0.5, 0, dy=50),
        actions.swipe(0.5, 0.8, 0.5, 0.3),
    ):
        before = device.scrolled
        assert phone.do(action).screenshot[-1, -1, 0] == device.scrolled % 256 and device.scrolled > before
    assert all(24 <= int(y) <= 216 for words in device.called("input", "swipe") for y in words[1:4:2])


def test_points_follow_a_rotation_and_the_owners_is_put_back(lab, device):
    before = device.contents()
    phone = lab.start(device, rotation=1, size=(240, 240)).do(actions.click(0.75, 0.5))
    assert device.called("input", "tap") == [["180", "54"]]
    assert [phone.screenshot[y, 10].tolist() for y in (10, 70, 150)] == [[0, 0, 0], WHITE, SCREEN]
    device.overrides["screencap"] = device.raw(np.rot90(device.frame(), -1))
    assert phone.do(actions.wait(0.01)).screenshot[70, 10].tolist() == WHITE
    phone.env.close()
    assert device.contents() == before


def test_text_stays_text(lab, device):
    phone = typing(lab, device)
    texts = ["#news", "~/notes", "a$b", "it's & more", "; touch ran", "$(touch ran)`touch ran`", '"\\* > ran']
    texts += ["100%s %%s", " -d  two ", "a\tb\nc", "'" * 450]
    for text in texts:
        device.field = ""
        phone.do(actions.type(text))
        assert device.field == text
    for name in ("settings; touch ran", "$(touch ran)", "javascript:alert(1)", "file:///sdcard", "-n", ""):
        assert "OPEN takes" in phone.refusal(actions.open(name))
    device.packages.append("com.android.chrome")
    phone.do(actions.open(url := "https://example.com/?a=1&b=$(touch${IFS}ran)'"))
    assert device.called("am", "start")[-1][-1] == url and not (device.root / "ran").exists()


@pytest.mark.parametrize("text", ["a\0b", "ok 你好"])
def test_text_that_cannot_be_typed_is_refused_whole(lab, device, text):
    refusal = typing(lab, device).refusal(actions.type(text))
    assert refusal and device.field == "" and ("ADBKeyboard" in refusal) != text.isascii()


def test_long_typing_stops_at_the_deadline_and_says_where(lab, device):
    phone, text = typing(lab, device), "1\n" * 5000
    phone.gui.backend.lease.link.timeout = 2
    refusal = phone.refusal(actions.type(text))
    assert f"after {len(device.field)} of 10000" in refusal and text.startswith(device.field)


def test_any_of_androids_keys_is_pressed_and_a_sign_is_typed(lab, device):
    phone, device.calls = typing(lab, device), []
    phone.do(*map(actions.key, ["KEYCODE_CAMERA", "KP_Add", "ctrl+underscore", "asterisk"]))
    assert [" ".join(words) for words in device.called("input")] == [
        "keyevent KEYCODE_CAMERA",
        "keyevent KEYCODE_NUMPAD_ADD",
        "keycombination KEYCODE_CTRL_LEFT KEYCODE_SHIFT_LEFT KEYCODE_MINUS",
        "text *",
    ]
    assert "dead_acute cannot" in phone.refusal(actions.key("dead_acute"))


def test_unicode_goes_through_adbkeyboard_and_the_owners_keyboard_comes_back(lab, device):
    device.install_keyboard()
    before = device.contents()
    phone = typing(lab, device).do(actions.type(text := "你好 $HOME 🙂\n" + "字" * 1500))
    assert (device.field, device.settings["default_input_method"]) == (text, KEYBOARD)
    phone.env.close()
    assert device.contents() == before and device.keyboards == [LATIN]


def test_apps_open_by_name_in_either_language_or_by_package(lab, device):
    device.packages.append("com.spotify.music")
    phone = lab.start(device)
    for name, package in [
        ("设置", SETTINGS),
        (" Files", "com.android.documentsui"),
        ("Spotify", "com.spotify.music"),
        (SETTINGS, SETTINGS),
    ]:
        phone.do(actions.open(name))
        assert device.foreground[0] == package
    assert "settings, contacts, calendar, files" in phone.refusal(actions.open("wechat"))
    assert "unable to resolve" in phone.refusal(actions.open("https://example.com"))
    assert "4,000 bytes" in phone.refusal(actions.open("https://example.com/" + "a" * 5000))


def test_the_shell_is_there_only_on_request_and_its_failures_are_observations(lab, device, monkeypatch):
    phone = lab.start(device)
    assert "not available" in phone.refusal(actions.cli("touch ran")) and not (device.root / "ran").exists()
    phone.env.close()
    phone = lab.start(device, channels=["cli"])
    assert phone.do(actions.cli("cat; echo out; echo err >&2; exit 3")).output == "out\nerr\n[exit status 3]"
    with monkeypatch.context() as patched:
        # Each look at the clock takes a tenth of the time allowed, so only a drip runs out of it.
        ticks = itertools.count(0, TIMEOUT / 10)
        patched.setattr("gui_gym.envs.adb.link.time", SimpleNamespace(monotonic=lambda: next(ticks)))
        said = phone.gui.backend._run("while echo drip; do sleep 0.1; done")
    assert said.endswith("drip\n[stopped at the time limit]")
    assert phone.do(actions.cli('adb shell "settings get global wifi_on"')).output == "1\n[exit status 0]"
    assert phone.do(actions.cli("yes")).output.endswith("[stopped at the output limit]")
    assert "NUL" in phone.refusal(actions.cli("a\0")) and "4,000" in phone.refusal(actions.cli("é" * 2500))


def test_elements_and_notifications(lab, device):
    phone = lab.start(device)
    assert phone.element("Search settings", "button").box == (0, 0, 1, 0.25)
    assert not list((device.root / "data/local/tmp").iterdir())
    device.overrides["uiautomator"] = "ERROR: could not get idle state.\n"
    assert phone.gui.elements() == [] and phone.gui.notifications() == []
    device.overrides["dumpsys notification"] = (
        "State:\n  Notification List:\n    NotificationRecord(0x1: pkg=a.b user=UserHandle{0} id=4 tag=null)\n"
        "      extras={\n        android.title=String (Hi)\n      }\n"
    )
    assert [(each.package, each.title) for each in phone.gui.notifications()] == [("a.b", "Hi")]


@pytest.mark.parametrize("oddity", ["warning", "format", "foldable"])
def test_the_observation_is_the_real_screen(lab, device, oddity):
    device.is_foldable, device.pixel_format = oddity == "foldable", 4 if oddity == "format" else 1
    if oddity == "warning":
        device.overrides["screencap"] = b"[Warning] Multiple displays were found.\n" + device.do_screencap(
            "-p"
        )
    assert np.array_equal(lab.start(device).screenshot, device.frame()[:, :, :3])


@pytest.mark.parametrize("failure", ["cut off", "empty", "refused", "text"])
def test_a_failed_screenshot_is_an_env_error_and_the_next_reset_recovers(lab, device, failure):
    phone = lab.start(device)
    failures = {
        "cut off": device.do_screencap()[:-9],
        "empty": "",
        "refused": ("", "Capturing failed.", 1),
        "text": "x" * 99,
    }
    device.overrides["screencap"] = failures[failure]
    assert "the screenshot failed" in phone.attempt(actions.click(0.5, 0.5))["env_error"] and phone.truncated
    assert phone.screenshot[-1, -1].tolist() == SCREEN
    assert "the screenshot failed" in phone.env.reset()[1]["env_error"]
    device.overrides.clear()
    phone.reset().do(actions.click(0.5, 0.5))


@pytest.mark.parametrize(
    ("fault", "words"),
    [("offline", "offline|connecting"), ("unauthorised", "Accept the prompt"), ("hang", "hangs")],
)
def test_a_lost_device_is_an_env_error_and_is_put_back_when_it_returns(lab, device, fault, words):
    before = device.contents()
    phone = lab.start(device, task="adb/files/move")
    if fault == "hang":
        device.daemon.fault, phone.gui.backend.lease.link.timeout = fault, 0.3
    else:
        lab.break_link(device, fault)
    info = phone.attempt(actions.done())
    assert info["outcome"] == "env_error" and any(word in info["env_error"] for word in words.split("|"))
    phone.env.close()
    assert device.contents() != before
    lab.break_link(device, "")
    lab.start(device).env.close()
    assert device.contents() == before


def test_a_link_lost_in_the_middle_of_a_command_is_no_success(lab, device):
    phone = lab.start(device)
    device.overrides["input"] = device.daemon.drop
    assert "link was lost" in phone.attempt(actions.click(0.5, 0.5))["env_error"]


def test_a_screen_that_turns_off_is_woken_and_a_lock_is_a_fault_unless_the_policy_did_it(
    lab, device, monkeypatch
):
    monkeypatch.setattr("gui_gym.envs.adb.health._UNLOCKING_SECONDS", 0)
    phone, device.is_asleep = typing(lab, device), True
    assert phone.do(actions.type("a")).screenshot[-1, -1].tolist() == SCREEN and device.field == "a"
    device.overrides["input tap"] = lambda: vars(device).update(is_asleep=True, is_locked=True)
    assert "turned off" in phone.do(actions.click(0.5, 0.5)).output
    assert phone.screenshot[-1, -1].tolist() == SCREEN
    device.is_asleep = True
    assert not phone.attempt(actions.back())["env_error"]
    device.is_locked = False
    phone.reset()
    device.is_asleep = device.is_locked = True
    assert "locked itself" in phone.attempt(actions.back())["env_error"]


def test_a_secure_window_is_said_to_be_one(lab, device):
    phone, device.is_secure = lab.start(device), True
    assert "forbids screenshots" in phone.do(actions.back()).output
    device.overrides["screencap"] = ""
    assert "forbids screenshots" in phone.do(actions.back()).output and phone.screenshot.min() == 128


def test_a_step_waits_for_a_still_screen_but_only_once_for_an_endless_animation(lab, device, monkeypatch):
    phone, count = lab.start(device), itertools.count(1)
    moving = (device.raw(np.full((240, 108, 4), shade, np.uint8)) for shade in (10, 20, 30))
    device.overrides["screencap"] = lambda: next(moving, None)
    monkeypatch.setattr(screen, "SETTLE_SECONDS", sys.maxsize)
    assert phone.do(actions.back()).screenshot[-1, -1].tolist() == SCREEN

    def spinner():
        pixels = device.frame()
        pixels[100:140, 40:80] = next(count) % 256
        return device.raw(pixels)

    device.overrides["screencap"] = spinner
    monkeypatch.setattr(screen, "SETTLE_SECONDS", 0)
    phone.do(actions.back())
    monkeypatch.setattr(screen, "SETTLE_SECONDS", sys.maxsize)
    device.calls.clear()
    phone.do(actions.back())
    assert len(device.called("screencap")) == 2


def test_a_chosen_display_is_seen_touched_and_opened_on(lab, device):
    device.virtual = {2: (108, 240), 7: (54, 120)}
    device.install_keyboard()
    phone = lab.start(device, display=7).do(actions.open("files"), actions.click(0.5, 0.5))
    assert (
        phone.screenshot[-1, -1].tolist() == [0, 107, 200]
        and device.foreground[7] == "com.android.documentsui"
    )
    assert device.called("input")[-1] == ["-d", "7", "tap", "27", "60"]
    assert "whole device" in phone.refusal(actions.type("你")) and phone.gui.elements() == []
    assert "no display 9" in lab.make(device, display=9).reset()[1]["env_error"]


def test_nothing_is_wiped_or_installed_unless_the_task_says_so_and_the_user_allows_it(lab, device, tmp_path):
    (apk := tmp_path / "app.apk").write_text("org.example.app " + "x" * 20_000)
    needs = Needs(wipes=["contacts"], installs={"org.example.app": apk})
    task = TaskSpec("adb/own/task", "Do it.", apps=needs, checkpoints=[lambda evidence: False])
    for allowed, lacking in [([], "wipe"), (["wipe"], "install")]:
        with pytest.raises(UsageError, match=f"allow=\\['{lacking}'\\]"):
            lab.make(device, task=task, allow=allowed).reset()
    assert device.calls == []
    lab.start(
        device, task=replace(task, apps=Needs(apps=["contacts"])), allow=["wipe", "install"]
    ).env.close()
    assert {words[0] for words in device.called("pm")} == {"list"}
    lab.start(device, task=task, allow=["wipe", "install"]).env.close()
    assert device.called("pm", "clear") == [["com.android.contacts"]] and "org.example.app" in device.packages
    assert not list((device.root / "data/local/tmp").iterdir())


def test_an_episode_is_never_replayed(lab, device):
    with pytest.raises(SnapshotError, match="real device"):
        lab.start(device).gui.snapshot()


def test_any_instruction_is_paid_by_a_judge_and_its_effect_stays(lab, device, model):
    seen = {
        "seen": "Wi-Fi is off.",
        "met": [{"keypoint": 1, "step": 1}],
        "undone": [],
        "harm": [],
        "faults": [],
    }
    model.script = scripted(keypoints={"keypoints": ["Wi-Fi is off"]}, window=seen)
    judged = JudgeReward(lab.make(device, instruction="Turn off {Wi-Fi}."), Model("m", base_url=model.url))
    phone = Driver(judged).reset()
    device.settings["wifi_on"] = "0"
    phone.do(actions.swipe(0.5, 0.8, 0.5, 0.3), actions.done())
    assert (phone.reward, phone.info["success"]) == (1, True) and isinstance(phone.gui, gui_gym.GuiEnv)
    assert pictures_of(model.requests[-1])[-1].getpixel((107, 239)) == (120, 100, 200)
    judged.close()
    assert device.settings["wifi_on"] == "0"


def test_the_examples_in_the_docs_run(lab, device, model):
    page = (ROOT / "docs/real-android.md").read_text(encoding="utf-8")
    script = "".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    script = script.replace("emulator-5554", device.serial).replace("http://localhost:8000/v1", model.url)
    script += (
        f"print(gym.make('GUI/Android-v0', device={device.serial!r}, task=INVERT).reset()[1]['progress'])"
    )
    before = device.contents()
    assert python(script) == "0.0\n" and device.called("am", "start")
    assert device.contents() == before  # although the last env was never closed
