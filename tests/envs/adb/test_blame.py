import pytest

from gui_gym import TaskSpec, actions
from gui_gym.envs.adb import blame
from gui_gym.rollouts import Rollouts
from support.adb_android import LAUNCHER, SETTINGS

TAP = actions.click(0.5, 0.5)


def go_offline(device):
    device.daemon.fault = "offline"
    device.daemon.drop()


@pytest.mark.parametrize(
    ("focus", "action", "program"),
    [
        (SETTINGS, TAP, "input"),
        ("NotificationShade", TAP, "input"),
        (LAUNCHER, actions.cli("svc wifi disable"), "svc"),
        (LAUNCHER, actions.cli("g=getprop; $g x"), "getprop"),
    ],
)
def test_a_link_that_goes_with_the_policys_action_is_its_failure(lab, device, breaks, focus, action, program):
    phone = lab.start(device, channels="cli")
    device.foreground[0], device.overrides[program] = focus, lambda: go_offline(device)
    assert phone.refusal(action) and phone.info["outcome"] == "out_of_steps"


@pytest.mark.parametrize(
    ("moves", "delay", "outcome"),
    [
        ([actions.cli("settings put global adb_enabled 0"), actions.wait(0.01)], 60, "out_of_steps"),
        ([actions.open("Settings"), TAP], 60, "out_of_steps"),
        ([actions.cli("true &"), actions.wait(0.01)], 0, "out_of_steps"),
        ([actions.open("Settings"), TAP], 0, "env_error"),
        ([actions.cli("ls 2>&1 && ls"), TAP, actions.open("Settings")], 60, "env_error"),
    ],
)
def test_a_link_that_goes_later_is_the_policys_only_while_its_action_can_take_effect(
    lab, device, monkeypatch, request, moves, delay, outcome
):
    if outcome != "env_error":
        request.getfixturevalue("breaks")
    monkeypatch.setattr(blame, "_DELAY_SECONDS", delay)
    phone = lab.start(device, channels="cli").do(*moves)
    lab.break_link(device, "offline")
    assert phone.attempt(actions.back())["outcome"] == outcome


def test_such_an_episode_gets_no_other_device(lab, breaks):
    class Cutter:
        def reset(self, context):
            pass

        def act(self, observation, info):
            return actions.cli("svc wifi disable")

    devices = [lab.device(), lab.device()]
    for device in devices:
        device.overrides["svc"] = lambda device=device: go_offline(device)
    with Rollouts(1, device=[each.serial for each in devices], channels="cli", size=(54, 120)) as rollouts:
        (rollout,) = rollouts.play(Cutter, [(TaskSpec("adb/free/play", "Wait.", feasible=False), 0)])
    assert (rollout.outcome, rollout.reward) == ("out_of_steps", 0)
    assert sum(len(device.called("svc")) for device in devices) == 1
