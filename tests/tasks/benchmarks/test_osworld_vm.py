"""`osworld` with `vm=`, on a stand-in for OSWorld's `DesktopEnv`."""

import contextlib
import json
import os
from concurrent.futures import ThreadPoolExecutor

import gymnasium as gym
import pytest
from Xlib import X

from gui_gym import actions
from gui_gym.benchmarks import load_benchmark
from gui_gym.core.errors import NoRoom, SetupError, UsageError
from gui_gym.tasks.benchmarks.osworld import BENCHMARK
from support.display import PrivateDisplay
from support.driver import Driver
from support.osworld_vm_suite import write_suite


def named(name):
    return f"desktop/osworld/os.{name}"


class Machines:
    def __init__(self, folder, ending):
        self.data, self._ending = write_suite(folder / "suite"), ending
        self.file, self.home = folder / "one.vmx", folder / "one.vmx.home"
        self.file.touch()

    def load(self, **options):
        return load_benchmark(
            "osworld", self.data, **{"vm": f"vmware:{self.file}", "vm_waits": [0] * 3, **options}
        )

    def make(self, max_steps=None, **options):
        env = gym.make("GUI/Desktop-v0", task=self.load(**options), size=(192, 108), max_steps=max_steps)
        return self._ending.enter_context(contextlib.closing(env))

    def start(self, name, **options):
        return Driver(self.make(**options)).reset(task=named(name))

    @property
    def log(self):
        return [line.strip() for line in self.file.read_text().splitlines()]

    def take_calls(self):
        lines = (self.home / "calls").read_text().splitlines()
        (self.home / "calls").unlink()
        return list(map(json.loads, lines))


@pytest.fixture
def world(tmp_path, monkeypatch):
    (vmrun := tmp_path / "bin/vmrun").parent.mkdir()
    vmrun.touch(0o755)
    monkeypatch.setenv("PATH", f"{vmrun.parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("GUI_GYM_DEVICE_STATE", str(tmp_path / "state"))
    with contextlib.ExitStack() as ending:
        yield Machines(tmp_path, ending)


def test_loading_starts_nothing(world):
    plain, never, _ = world.load()
    assert (plain.id, plain.max_steps, plain.size) == (named("plain"), 15, (1920, 1080))
    assert (plain.feasible, never.feasible, world.log) == (True, False, [])
    assert "not the VM's" in BENCHMARK.comparability_with({})
    assert "not the VM's" not in BENCHMARK.comparability_with({"vm": "given"})


def test_each_ending_gets_their_verdict_on_a_machine_that_is_put_back(world):
    game = Driver(world.make(max_steps=1))
    for name, score, ending, outcome, credit in [
        ("plain", 1, actions.done(), "success", 1),
        ("plain", None, actions.done(), "false_claim", 0),
        ("plain", 0.5, actions.done(), "false_claim", 0.5),
        ("plain", True, actions.wait(0.01), "success", 1),
        ("plain", 1, actions.fail(), "gave_up", 0),
        ("never", None, actions.fail(), "success", 1),
        ("never", None, actions.done(), "false_claim", 0),
    ]:
        assert game.reset(task=named(name)).observation["instruction"] == f"Do {{{name}}}."
        if score:
            (world.home / "score").write_text(json.dumps(score))
        assert (game.do(ending).info["outcome"], game.info["credit"]) == (outcome, credit)
    game.env.close()
    assert world.log == ["start vmware", *["reset plain"] * 5, *["reset never"] * 2, "stop"]


def test_each_episode_gets_a_copy_of_the_cache(world, tmp_path):
    (kept := tmp_path / "cache/plain").mkdir(parents=True)
    (kept / "gold.txt").touch()
    world.start("plain", cache=kept.parent).do(actions.done()).reset(task=named("plain"))
    assert world.log[1:] == ["reset plain gold.txt"] * 2
    assert list(kept.parent.iterdir()) == [kept]


def test_actions_become_calls_of_pyautogui(world):
    game = world.start("plain")
    game.do(actions.triple_click(0.5, 0.5), actions.drag(0, 0, 0.25, 0.5), actions.scroll(0, 0, -0.2, 3))
    game.do(actions.key("ctrl+<"), actions.key_down("Meta"))
    assert world.take_calls() == [
        ["click", 960, 540, "left", 3],
        *(["moveTo", 0, 0], ["mouseDown"], ["moveTo", 480, 540, 0.5], ["mouseUp"]),
        *(["moveTo", 0, 0], ["hscroll", -1], ["vscroll", -3]),
        *(["keyDown", key] for key in ("ctrl", "shift", ",")),
        *(["keyUp", key] for key in (",", "shift", "ctrl")),
        ["keyDown", "win"],
    ]
    assert "cannot be pressed" in game.refusal(actions.key("f24"))
    assert "cannot be pressed" in game.refusal(actions.key("KEYCODE_CAMERA"))
    assert "control character" in game.refusal(actions.type("a\0"))


def test_typed_text_stays_text_and_need_not_be_ascii(world, monkeypatch):
    with contextlib.closing(PrivateDisplay()) as display, ThreadPoolExecutor(1) as thread:
        monkeypatch.setenv("DISPLAY", display.name)
        game, text = world.start("plain"), "'); open('x', 'w') #\\u0027\"{}\n" * 20
        game.do(actions.type(text))
        assert "".join(key for call, key in world.take_calls() if call == "keyDown") == text
        assert not (world.home / "x").exists()

        def read_keys():
            presses = (event for event in iter(display.x.next_event, None) if event.type == X.KeyPress)
            return [display.x.get_keyboard_mapping(next(presses).detail, 1)[0][0] for _ in range(2)]

        display.root.change_attributes(event_mask=X.KeyPressMask)
        display.x.sync()
        heard = thread.submit(read_keys)
        game.do(actions.type("é你"))
        assert heard.result(30) == [ord("é"), 0x1000000 + ord("你")]


@pytest.mark.parametrize("score", ["{garbled", '"http://127.0.0.1:8080/player"', None])
def test_a_policy_cannot_void_its_failure(world, breaks, score):
    game = world.start("plain")
    (world.home / ("score" if score else "off")).write_text(score or "")
    game.attempt(actions.done() if score else actions.click(0, 0))
    assert (game.reward, bool(game.info["outcome"]), game.info["env_error"]) == (0, True, "")


def test_a_fault_of_the_host_is_no_failure(world):
    game = world.start("plain")
    (world.home / "score").write_text('"https://files.invalid/gold.xlsx"')  # it is only named in an error
    assert "A step failed" in game.attempt(actions.done())["env_error"]
    assert "was not set up" in game.env.reset(options={"task": named("deaf")})[1]["env_error"]
    game.reset(task=named("plain"))
    (world.home / "off").touch()
    assert "no screenshot" in game.attempt(actions.wait(0.01))["env_error"]


def test_a_machine_has_one_env_and_a_docker_image_has_many(world, tmp_path):
    world.start("plain")
    (link := tmp_path / "link.vmx").symlink_to(world.file)
    with pytest.raises(NoRoom, match="Another env is using vmware:"):
        world.start("plain", vm=f"VMware:{link}")
    (image := tmp_path / "disk.qcow2").touch()
    for _ in range(2):
        world.start("plain", vm=[f"vmware:{link}", f"docker:{image}"])
    assert (world.log.count("start vmware"), image.read_text().count("start docker")) == (1, 2)


def test_wrong_options_say_so(world, monkeypatch):
    for options, words in [
        ({"vm": ""}, "--option vm="),
        ({"vm": "docker"}, "and its file"),
        ({"vm": "aws:somewhere"}, "one of docker, vmware, virtualbox"),
        ({"vm": "docker:absent.qcow2"}, "no VM's file at"),
        ({"vm_waits": 3}, "three numbers"),
        ({"vm_waits": [0, 0, "1"]}, "vm_waits takes seconds"),
        ({"vm": None}, "goes with the option vm"),
        ({"cache": "absent"}, "is not a folder"),
    ]:
        with pytest.raises(UsageError, match=words):
            world.load(**options)
    monkeypatch.setenv("PATH", "")
    with pytest.raises(SetupError, match="needs the program vmrun"):
        world.load()
