import json
import subprocess
import sys
import threading
import time
from dataclasses import replace
from types import SimpleNamespace

import pytest

import gui_gym
from gui_gym import SetupError, TaskSpec, actions
from gui_gym.envs.adb import Needs, ledger
from gui_gym.envs.adb.ledger import Ledger
from gui_gym.envs.adb.link import Link
from gui_gym.judges import Model
from gui_gym.rollouts import Rollouts
from gui_gym.trajectories import Run
from gui_gym.wrappers import JudgeReward
from support.adb_android import SETTINGS
from support.commands import cli
from support.judging import scripted, verdict


def shows_settings(evidence):
    return evidence.url.startswith(SETTINGS)


OPEN = TaskSpec(
    "adb/own/open", "Open Settings.", apps=Needs(reads=["foreground"]), checkpoints=[shows_settings]
)


CLAIMER = """
from gui_gym import actions

class Agent:
    def reset(self, context): pass
    def act(self, observation, info): return actions.done()
"""


class Opener:
    def reset(self, context):
        self.moves = iter([actions.open("settings"), actions.done()])

    def act(self, observation, info):
        return next(self.moves)


def command(*words):
    result = cli(*words)
    return result.returncode, result.stdout


def troubles(device):
    return Ledger(device.serial).read().troubles


def cut_off_after_opening(device):
    """It passes each probe, and fails each episode midway."""
    device.overrides["screencap"] = lambda: (
        device.raw(device.frame())[:999] if device.foreground[0] == SETTINGS else None
    )
    device.overrides["wm dismiss"] = lambda: device.foreground.update({0: "com.android.launcher3"})


@pytest.mark.parametrize("faults", [("offline", "unauthorised", "hang"), ("cut off", "cut off", "lost")])
def test_with_8_devices_and_3_failing_every_episode_ends_and_none_is_the_policys_failure(
    lab, faults, tmp_path, monkeypatch
):
    devices = [lab.device() for _ in range(8)]
    for device, fault in zip(devices, faults, strict=False):
        if fault == "cut off":
            cut_off_after_opening(device)
        elif fault == "lost":
            device.overrides["am start"] = device.daemon.close
        elif fault == "hang":
            device.daemon.fault = fault
        else:
            lab.break_link(device, fault)
    serials = [device.serial for device in devices]
    # Only the device that hangs gets a short deadline, so that a busy machine fails no other.
    short = {device.serial: 1 for device in devices if device.daemon.fault == "hang"}
    monkeypatch.setattr(
        "gui_gym.envs.adb.pool.Link", lambda serial, usual: Link(serial, short.get(serial, usual))
    )
    with Rollouts(8, device=serials, size=(54, 120), folder=tmp_path / "run") as rollouts:
        played = list(rollouts.play(Opener, [(OPEN, seed) for seed in range(12)]))
    assert sorted((each.start[1], each.outcome, each.reward) for each in played) == [
        (n, "success", 1) for n in range(12)
    ]
    assert sorted(episode.seed for episode in Run(tmp_path / "run")) == list(range(12))
    assert [bool(troubles(device)) for device in devices] == [True] * 3 + [False] * 5
    if "hang" in faults:
        queue = cli("devices").stdout.partition("Repair queue: 3")[2]
        assert [serial in queue for serial in serials] == [True] * 3 + [False] * 5
        assert "Accept the prompt" in queue and "it hangs" in queue


def test_a_failing_device_is_set_aside_and_probed_later_and_later(lab, device, monkeypatch):
    spare, clock = lab.device(), SimpleNamespace(now=time.time())
    monkeypatch.setattr(ledger, "time", SimpleNamespace(time=lambda: clock.now))
    env, device.overrides["getprop sys.boot_completed"] = lab.make([device, spare]), "\n"
    probed = []
    for seconds in (0, 29, 2, 59, 2):
        clock.now += seconds
        device.calls.clear()
        assert env.reset()[1]["env_error"] == ""
        probed.append(bool(device.calls))
    assert probed == [True, False, True, False, True] and troubles(device)["device"].pause == 120
    assert "not finished booting" in command("devices")[1]
    device.overrides.clear()
    clock.now += 121
    env.reset()
    env.close()
    assert device.called("input") and "Repair queue: empty" in command("devices")[1]


def test_three_faults_in_a_row_set_the_narrowest_part_aside_and_the_policys_failures_do_not(lab, device):
    env = lab.make(device, task="adb/contacts/delete")
    device.overrides["content"] = "", "Error while accessing provider:contacts\n", 0
    pauses = []
    for _ in range(3):
        assert "cannot be read" in env.reset()[1]["env_error"]
        env.close()
        pauses.append(troubles(device)["app contacts"].pause)
    assert pauses == [0, 0, 30] and list(troubles(device)) == ["app contacts"]
    assert lab.start(device, task=OPEN).attempt(actions.done())["outcome"] == "false_claim"
    lab.envs[-1].close()
    assert list(troubles(device)) == ["app contacts"]
    assert "Repair queue: empty" in command("devices", "--forget", device.serial)[1]


def test_a_locked_or_flat_device_is_not_leased_and_a_probe_takes_it_off_the_queue(lab, device, monkeypatch):
    monkeypatch.setattr("gui_gym.envs.adb.health._UNLOCKING_SECONDS", 0)
    device.is_locked = True
    assert "it is locked" in lab.make(device).reset()[1]["env_error"]
    device.is_locked = False
    device.overrides["dumpsys battery"] = "Current Battery Service state:\n  status: 3\n  level: 4\n"
    assert "battery is at 4%" in lab.make(device).reset()[1]["env_error"]
    stranger = lab.device()
    assert "Repair queue: 1" in command("devices", "--probe")[1]
    device.overrides.clear()
    assert "Repair queue: empty" in command("devices", "--probe")[1] and stranger.calls == []


def test_a_device_is_chosen_by_its_apps_and_accounts(lab, monkeypatch):
    bare, signed_out, signed_in = devices = [lab.device() for _ in range(3)]
    for device in devices:
        device.packages.remove("com.android.calendar")
        device.packages += ["com.google.android.calendar"] * (device is not bare)
    signed_in.accounts = ["ada@example.com"]
    for arguments in ({"task": "adb/calendar/where"}, {"account": "ada@example.com"}):
        lab.start(devices, **arguments).env.close()
    assert [bool(device.called("input")) for device in devices] == [False, False, True]
    with pytest.raises(SetupError, match=r"lacks the app calendar.*needs an account of the type com.google"):
        lab.make([bare, signed_out], task="adb/calendar/where").reset()
    with pytest.raises(SetupError, match="ADBKeyboard"):
        lab.make(bare, task="adb/contacts/add", locale="zh").reset()
    monkeypatch.setattr(Link, "is_wireless", True)
    with pytest.raises(SetupError, match="needs a cable"):
        lab.make(bare, task="adb/settings/wifi").reset()
    assert not any(map(troubles, devices))


def test_virtual_displays_are_leased_apart_but_never_an_app_or_the_settings(lab, device):
    device.virtual = dict.fromkeys((2, 3, 4), (108, 240))
    files, contacts = (
        lab.start(device, display="virtual", task=f"adb/{app}/delete") for app in ("files", "contacts")
    )
    assert [phone.screenshot[-1, -1, 1] for phone in (files, contacts)] == [102, 103]
    assert "in use on another display" in files.refusal(actions.open("通讯录"))
    for arguments in ({"task": "adb/files/move"}, {"task": "adb/settings/wifi"}, {"display": 0}):
        with pytest.raises(SetupError, match="No device is free"):
            lab.make(device, **{"display": "virtual", **arguments}).reset()
    device.overrides[f"screencap -d {2**63 + 3}"] = ""
    assert contacts.attempt(actions.back())["env_error"] and not files.attempt(actions.back())["env_error"]
    contacts.env.close()
    assert list(troubles(device)) == ["display 3"] and "display 2 leased by process" in command("devices")[1]


def test_episodes_share_one_device_through_its_displays(lab, device):
    device.virtual, together = dict.fromkeys((2, 3), (108, 240)), threading.Barrier(2, timeout=60)

    class Waiter(Opener):
        def act(self, observation, info):
            together.wait()
            return actions.fail()

    with Rollouts(3, device=device.serial, display="virtual", size=(54, 120)) as rollouts:
        assert [each.outcome for each in rollouts.play(Waiter, [(OPEN, seed) for seed in range(4)])] == [
            "gave_up"
        ] * 4
    assert {words[0] for words in device.called("input", "-d")} == {"2", "3"}


def test_a_lease_holds_across_processes_and_a_killed_ones_changes_are_undone(lab, device):
    before = device.contents()
    script = f"import gymnasium as g; e = g.make('gui_gym:GUI/Android-v0', device={device.serial!r}, task='adb/settings/brightest'); e.reset(); print(flush=True); input()"
    with subprocess.Popen(
        [sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as holder:
        try:
            holder.stdout.readline()
            with pytest.raises(
                SetupError, match=f"leased by process {holder.pid} for adb/settings/brightest"
            ):
                lab.make(device).reset()
        finally:
            holder.kill()
    assert device.contents() != before and "has changes to undo" in command("devices")[1]
    lab.start(device).env.close()
    assert device.contents() == before


def test_changes_are_not_undone_on_another_device_that_has_the_serial(lab, device):
    phone = lab.start(device, task="adb/files/move")
    device.daemon.fault, phone.gui.backend.lease.link.timeout = "hang", 0.1
    phone.env.close()
    device.daemon.fault, device.settings["android_id"] = "", "another"
    lab.start(device).env.close()
    assert (device.root / "sdcard/Download/GuiGym").exists() and not Ledger(device.serial).read().changes


def test_state_of_a_newer_version_is_refused(lab, device):
    lab.start(device).env.close()
    (path,) = ledger.state_folder().glob("*/device.json")
    path.write_text(json.dumps({**json.loads(path.read_text()), "version": 2}))
    with pytest.raises(SetupError, match="newer gui-gym"):
        lab.make(device).reset()


def test_harm_is_not_moved_away_and_with_no_device_left_the_run_stops(lab, device, monkeypatch):
    class Vandal(Opener):
        def act(self, observation, info):
            device.settings["wifi_on"] = "0"
            device.overrides["input"] = device.daemon.close if device.called("am", "start") else None
            return actions.back() if device.called("am", "start") else actions.open("files")

    monkeypatch.setattr("gui_gym.envs.adb.tries.OUTAGE_PAUSES", (0,))
    with Rollouts(1, device=device.serial, size=(54, 120)) as rollouts:
        (rollout,) = rollouts.play(Vandal, [(OPEN, 0)])
        assert (rollout.outcome, rollout.reward, rollout.info["side_effects"]) == (
            "out_of_steps",
            0,
            ("settings[wifi] changed",),
        )
        with pytest.raises(SetupError, match="No device works"):
            list(rollouts.play(Opener, [(OPEN, 0)]))


def test_rollouts_judge_any_instruction_and_a_judges_fault_counts_against_the_device(lab, device, model):
    window = {"seen": "A crash.", "met": [], "undone": [], "harm": [], "faults": [1]}
    model.script = scripted(window=window, verdict=verdict("env_error"))
    free = TaskSpec("adb/free/play", "Open Settings.", feasible=False)
    wrappers = [lambda env: JudgeReward(env, Model("m", base_url=model.url))]
    with Rollouts(1, device=device.serial, size=(54, 120), wrappers=wrappers) as rollouts:
        (broken,) = rollouts.play(Opener, [(free, 0)])
        assert (broken.reward, troubles(device)["device"].failures) == (0, 1)
        met = [{"keypoint": 1, "step": 1}]
        model.script = scripted(
            keypoints={"keypoints": ["Settings is open"]}, window={**window, "met": met, "faults": []}
        )
        (done,) = rollouts.play(Opener, [(replace(free, instruction="Show Settings."), 0)])
    assert (done.reward, done.success, troubles(device)) == (1, True, {})


def test_rollouts_keep_the_device_from_other_platforms(lab, device):
    with Rollouts(1, device=device.serial, adb_timeout=5) as rollouts:
        assert rollouts.collect("oracle", [("grounding/basic/button", 0)])[0][0].success
        with pytest.raises(gui_gym.TaskError, match="simulated phone"):
            rollouts.collect("oracle", [("android/notes/pin", 0)])


def test_doctor_tries_each_operation_and_leaves_the_device_as_it_was(lab, device):
    before = device.contents()
    status, printed = command("doctor", "--device", device.serial)
    others = [line for line in printed.splitlines() if not line.startswith("ok")]
    assert (status, len(printed.splitlines()), device.contents()) == (0, 20, before)
    assert len(others) == 1 and others[0].startswith("warning  Unicode") and "ADBKeyboard" in others[0]


def test_doctor_names_what_fails(lab, device):
    device.overrides["input"] = "", "java.lang.SecurityException: requires INJECT_EVENTS permission", 255
    status, printed = command("doctor", "--device", device.serial)
    assert status == 1 and printed.startswith("FAILED   connection") and "Security Settings" in printed


def test_tasks_are_checked_on_a_device_and_left_out_without_one(lab, device):
    status, printed = command(
        "tasks", "check", "adb/files/move", "--device", device.serial, "--seeds=1", "--locale=zh"
    )
    assert (
        status == 0 and "ok     adb/files/move" in printed and "adb/files/move" in command("tasks", "list")[1]
    )
    assert "adb" not in {task.platform for task in gui_gym.load_tasks("*/files/*")}
    refused = cli("tasks", "check", "adb/files/move")
    assert refused.returncode == 2 and "--device" in refused.stderr


def test_eval_scores_an_agent_on_a_pool_and_resumes_on_another(lab, device, tmp_path):
    broken, out = lab.device(), tmp_path / "run"
    lab.break_link(broken, "unauthorised")
    agent = tmp_path / "agent.py"
    agent.write_text(CLAIMER)
    run = ["eval", "--agent", f"{agent}:Agent", "--task", "*/files/*", "--seeds", 1, "--out", out]
    result = cli(*run, "--size", "54x120", "--device", broken.serial, "--device", device.serial)
    assert result.returncode == 0, result.stderr
    summary = json.loads((out / "summary.json").read_text())
    assert list(summary["by_task"]) == gui_gym.list_tasks("adb/files/*", "test")
    assert (summary["outcomes"]["false_claim"], summary["env_errors"]) == (summary["episodes"], 0)
    assert "already holds" in cli(*run, "--size", "54x120", "--device", device.serial).stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--task", "adb/files/move"], "need a real device"),
        (["--task", "android/notes/pin", "--device", "x"], "simulated phone"),
        (["--suite", "web-v0", "--device", "x"], "this run has none"),
        (["--ray", "local", "--device", "x"], "does not go with --ray"),
    ],
)
def test_eval_refuses_a_device_that_does_not_fit_the_run(lab, tmp_path, options, message):
    result = cli("eval", "--agent", "random", "--out", tmp_path / "run", *options)
    assert result.returncode == 2 and message in result.stderr
    assert not (tmp_path / "run").exists()
