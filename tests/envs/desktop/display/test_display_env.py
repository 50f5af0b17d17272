import contextlib
import signal
import struct
from dataclasses import replace
from random import Random

import gymnasium as gym
import numpy as np
import pytest

import gui_gym
from gui_gym import ActionType, SetupError, SnapshotError, TaskError, TaskSpec, UsageError, actions
from gui_gym.cli.one_env import make_env
from gui_gym.core.errors import NoRoom
from gui_gym.core.platforms import env_class_of
from gui_gym.envs.desktop import requirements
from gui_gym.envs.desktop.display.address import Address
from gui_gym.envs.shared.versions import machine_versions
from gui_gym.rollouts import Rollouts
from gui_gym.serving.remote.messages import check_arguments
from support.driver import RED

COOKIE = bytes(range(16))


def painted(display, color=0xFF0000):
    with display.connection() as x:
        x.screen().root.change_attributes(background_pixel=color)
        x.screen().root.clear_area()
    return display


def authority(path, cookie, family=0xFFFF, host=b""):
    fields = (struct.pack(">H", len(field)) + field for field in (host, b"", b"MIT-MAGIC-COOKIE-1", cookie))
    path.write_bytes(struct.pack(">H", family) + b"".join(fields))
    return str(path)


def test_a_display_of_any_size_fits_the_same_spaces_and_needs_nothing_of_the_sandbox(
    running, drive, monkeypatch
):
    monkeypatch.setattr(requirements, "BASE", {"no-such-program": "xvfb"})
    display = painted(running(screen="800x600x24"))
    driver = drive(display).do(actions.move(0.5, 0.25))
    assert driver.observation in driver.env.observation_space and driver.screenshot.shape == (720, 1280, 3)
    assert [tuple(driver.screenshot[700, x]) for x in (100, 640)] == [(0, 0, 0), RED]
    assert (driver.screenshot[170:190, 630:650] != RED).any()  # the pointer
    assert driver.gui.backend.session.x.pointer_place() == (400, 150)
    assert driver.gui.backend.session._cameras[0].uses_mss
    assert "black bar" in driver.refusal(actions.click(0.05, 0.5))


def test_the_variable_display_is_never_used(running, desktop, monkeypatch):
    monkeypatch.setenv("DISPLAY", painted(running()).name)
    assert tuple(desktop(display=None).screenshot[300, 300]) != RED


def test_there_is_no_shell_unless_asked_and_the_mask_says_so(running, drive, caplog):
    driver = drive(display := running(), instruction="Look.")
    for action in (actions.cli("touch made"), actions.open("xterm"), actions.home()):
        assert not driver.info["action_mask"][action["type"]] and "not available" in driver.refusal(action)
    assert driver.names == [] and "names no accessibility bus" in caplog.text
    with pytest.raises(SnapshotError, match="cannot be copied"):
        driver.gui.snapshot()
    driver.env.close()
    driver = drive(display, shell=["env", "PLACE=box", "sh", "-c"], cli_timeout=1)
    assert driver.info["action_mask"][ActionType.CLI] and not driver.info["action_mask"][ActionType.OPEN]
    assert driver.sh("echo $PLACE $DISPLAY 'a  b'; exit 3") == f"box {display.name} a  b\n[exit status 3]"
    assert "bytes left out" in driver.sh("seq 9999") and "9999\n" in driver.output
    assert driver.sh("sleep 600") == "[stopped at the time limit of 1 s]"


def test_a_task_of_the_users_sets_up_and_checks_through_the_shell(running, drive, tmp_path):
    (display := running()).painter("def on_key(): open('pressed', 'w').close()")
    task = TaskSpec(
        "desktop/own/press",
        "Press a key.",
        setup=lambda machine: machine.run(f"rm -f {tmp_path}/pressed"),
        checkpoints=[lambda evidence: evidence.state.run(f"test -e {tmp_path}/pressed").status == 0],
    )
    driver = drive(display, task=task, shell="sh -c")
    assert not driver.info["action_mask"][ActionType.CLI]
    assert driver.do(actions.key("a"), actions.done()).reward == 1
    assert driver.reset().do(actions.done()).reward == 0
    with pytest.raises(TaskError, match="no such home"):
        driver.reset(task=replace(task, setup=lambda home: home.write("a", "b")))
    with pytest.raises(TaskError, match="sandbox's home"):
        driver.reset(task="desktop/editor/setting")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        *(({"display": name}, "a name such as") for name in ("", 1, True, "1", ":1\n", ":99999", "a b:1")),
        ({"display": []}, "from 1 to"),
        *(
            ({name: False}, f"{name} is for the sandboxed")
            for name in ("command", "mounts", "sandbox", "opengl")
        ),
        ({"task": "desktop/*"}, "sandbox's home"),
        ({"channels": ["cli"]}, "needs shell="),
        ({"shell": True}, "goes before a command"),
        ({"shell": {":2": "sh -c"}}, "no entry"),
        ({"settle_time": 0}, "settle_time"),
        ({"display": None, "shell": "sh -c"}, "goes with display="),
    ],
)
def test_a_wrong_argument_is_named(arguments, cause):
    with pytest.raises(UsageError, match=cause):
        gym.make("GUI/Desktop-v0", **{"display": ":1", **arguments})


def test_any_text_is_a_name_that_reads_back_or_is_refused():
    rng, read = Random(0), 0
    for _ in range(3000):
        name = "".join(rng.choices(["host", "unix", "[::1]", ":", ":", "1", "23", ".", "/", " ", "٣"], k=3))
        with contextlib.suppress(UsageError):
            address, read = Address.read(name), read + 1
            assert address.name == name and address.number == int(name.rpartition(":")[2].partition(".")[0])
    assert read > 50


@pytest.mark.parametrize("name", ["display", "shell"])
def test_a_client_of_a_server_cannot_name_one(name):
    with pytest.raises(UsageError, match="does not go with server="):
        check_arguments(env_class_of("GUI/Desktop-v0"), {name: ":1"})


@pytest.mark.parametrize(
    ("options", "screen", "cause"),
    [(["-extension", "XTEST"], "320x200x24", "lacks the XTEST"), ([], "320x200x16", "depth of 16")],
)
def test_a_display_that_cannot_be_driven_says_why(running, drive, options, screen, cause):
    with pytest.raises(SetupError, match=cause):
        drive(running(*options, screen=screen))


def test_the_cookie_comes_from_xauthority_also_over_tcp(running, drive, tmp_path, monkeypatch):
    display = running("-auth", authority(tmp_path / "server", COOKIE))
    for file, cause in (
        (str(tmp_path / "missing"), "no cookie"),
        (authority(tmp_path / "another host's", COOKIE, 256, b"elsewhere"), "no cookie"),
        (authority(tmp_path / "wrong", bytes(16)), "does not take"),
    ):
        monkeypatch.setenv("XAUTHORITY", file)
        with pytest.raises(SetupError, match=f"(?s)refused.*{cause}"):
            drive(display)
    monkeypatch.setenv("XAUTHORITY", authority(tmp_path / "right", COOKIE))
    (near := drive(display)).env.close()
    with display.over_tcp() as name:
        (far := drive(name)).env.close()
    assert np.array_equal(near.screenshot, far.screenshot)


def test_a_display_that_hangs_or_ends_costs_the_episode_and_is_taken_up_again(running, drive):
    driver = drive(display := running())
    driver.gui.backend.session.x._socket.settimeout(0.2)
    display.server.send_signal(signal.SIGSTOP)
    assert "did not answer" in driver.attempt(actions.key("a"))["env_error"] and driver.truncated
    display.end(display.server)
    assert "No X server answers" in driver.env.reset()[1]["env_error"]
    with pytest.raises(SetupError, match=f"Display {display.name} cannot be used. No X server answers"):
        drive(display)
    display.start_server()
    driver.reset()
    display.end(display.server)
    assert "has ended" in driver.attempt(actions.wait(0.01))["env_error"]


def test_a_program_that_grabs_the_server_does_not_hang_the_env(running, drive):
    driver = drive(display := running())
    with painted(display).connection() as x:
        x.grab_server(), x.sync()
        assert driver.do(actions.key("a")).background == RED


def test_a_resize_costs_the_episode_and_the_next_has_the_new_size(running, drive):
    driver = drive(display := painted(running()))
    with display.connection() as x:
        root = x.screen().root
        resources = root.xrandr_get_screen_resources()
        x.xrandr_set_crtc_config(resources.crtcs[0], resources.config_timestamp, 0, 0, 0, 1, [])
        root.xrandr_set_screen_size(640, 480, 170, 127)
    assert "resized from 1280x720 to 640x480" in driver.attempt(actions.click(0.9, 0.9))["env_error"]
    assert driver.reset().background == (0, 0, 0) and tuple(driver.screenshot[50, 640]) == RED


def test_two_envs_never_share_a_display(running, drive):
    first = drive(display := running())
    with pytest.raises(NoRoom, match="Another env is driving"):
        drive(display)
    first.do(actions.key("a")).env.close()
    drive(display)


@pytest.mark.parametrize("mode", ["threads", "async"])
def test_each_env_of_a_vector_takes_a_display_of_its_own(running, mode):
    displays = [painted(running(), color) for color in (0xFF0000, 0x0000FF)]
    arguments = {"display": [display.name for display in displays], "settle_time": 0.05}
    if mode == "threads":
        envs = gui_gym.make_vec("GUI/Desktop-v0", 2, **arguments)
    else:
        envs = gym.make_vec("GUI/Desktop-v0", 2, vectorization_mode=mode, **arguments)
    with contextlib.closing(envs):
        observations, _ = envs.reset(seed=0)
    assert sorted(observations["screenshot"][:, 9, 9].tolist()) == [[0, 0, 255], [255, 0, 0]]


def test_rollouts_and_the_commands_for_one_env_reach_the_display(running):
    display = painted(running())
    with make_env(None, None, None, None, None, "en", 5, None, [f"display={display.name}"]) as env:
        assert machine_versions(env.unwrapped)
        assert tuple(env.reset()[0]["screenshot"][9, 9]) == RED
    task = TaskSpec(
        "desktop/own/stay",
        "Say done.",
        checkpoints=[lambda evidence: evidence.state.display == display.name],
        oracle=lambda screen: [actions.wait(0.01), actions.done()],
    )
    with Rollouts(workers=2, display=display.name, settle_time=0.05) as rollouts:
        assert [each.reward for each in rollouts.play("oracle", [(task, seed) for seed in range(3)])] == [
            1,
            1,
            1,
        ]
