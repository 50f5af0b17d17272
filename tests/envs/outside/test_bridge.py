"""The bridge, with real child processes under an interpreter that has no gui_gym."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
import venv

import numpy as np
import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gui_gym.core.errors import ActionError, BackendError, SetupError
from gui_gym.envs.outside.bridge import Bridge, host

DRIVER = """
import asyncio, os, signal, subprocess, sys, time
from pathlib import Path

class ActionError(Exception):
    pass

class Driver:
    def __init__(self, parent, note=None):
        self.parent, self.note, self.ticks = parent, note, 0

    def echo(self, value):
        print("noise"); os.write(1, b"\\x00\\xff{"); os.write(2, b"more")
        return value

    def run(self, code):
        scope = {**globals(), "self": self}
        exec(code, scope)
        return scope.get("result")

    def spawn(self):
        daemon = subprocess.Popen(["sleep", "600"], start_new_session=True)
        return [os.getpid(), daemon.pid]

    async def tick_on(self):
        async def tick():
            await asyncio.sleep(0.01)
            Path(self.note).write_text("ticked")
        self.task = asyncio.ensure_future(tick())
        return "started"

    def close(self):
        if self.note:
            Path(self.note).write_text("closed")
"""


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    venv.create(folder := tmp_path_factory.mktemp("bare"), symlinks=True)
    return folder


@pytest.fixture
def driver(tmp_path):
    (path := tmp_path / "adapter" / "driver.py").parent.mkdir()
    path.write_text(DRIVER)
    return path


@pytest.fixture
def bridge(python, driver, tmp_path):
    with Bridge(python, driver, {"note": tmp_path / "note"}, close_seconds=1) as bridge:
        yield bridge


def eventually(holds):
    for _ in range(3000):
        if holds():
            return True
        time.sleep(0.01)
    return False


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_values_cross_whole_though_the_suite_prints(bridge):
    value = {"text": "é\n中\ud83d", "big": os.urandom(5_000_000), "parts": [b"", b"a", None, 1.5, True]}
    assert bridge.call("echo", value=value) == value


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.recursive(
        st.none() | st.booleans() | st.integers() | st.text(max_size=9) | st.binary(max_size=9),
        lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=4), inner, max_size=4),
    )
)
def test_any_message_is_read_as_it_was_sent(message):
    one, other = socket.socketpair()
    with one, other:
        host.Channel(one).send(host.Channel.pack(message))
        assert host.Channel(other).receive() == message


def test_arrays_come_as_arrays_and_numpy_numbers_as_numbers(driver):
    code = "import numpy as np; result = [np.arange(24, dtype='uint8').reshape(2, 4, 3)[:, ::2], np.bool_(1)]"
    with Bridge(None, driver) as bridge:
        frame, flag = bridge.call("run", code=code)
    assert np.array_equal(frame, np.arange(24).reshape(2, 4, 3)[:, ::2]) and flag is True


def test_our_folders_hide_nothing_of_the_suite(python, driver, tmp_path, monkeypatch):
    (suite := tmp_path / "suite").mkdir()
    for name in ("backend", "keys"):
        (suite / f"{name}.py").write_text("OWNER = 'suite'")
    (driver.parent / "keys.py").write_text("OWNER = 'adapter'")
    (driver.parent / "__init__.py").write_text("import gui_gym")
    monkeypatch.setenv("PYTHONPATH", str(driver.parent))
    code = "import backend, keys; from . import keys as own; result = [backend.OWNER, keys.OWNER, own.OWNER]"
    with Bridge(python, driver, paths=[suite]) as bridge:
        assert bridge.call("run", code=code) == ["suite", "suite", "adapter"]
        for name in ("gui_gym", "child", "driver"):
            with pytest.raises(SetupError, match=f"bin/python has no module '{name}'"):
                bridge.call("run", code=f"import {name}")


def test_a_wrong_interpreter_or_path_says_just_that(python, driver, tmp_path):
    with pytest.raises(SetupError, match="There is no Python at /no/python"):
        Bridge("/no/python", driver)
    with pytest.raises(SetupError, match="There is no Python at"):
        Bridge(tmp_path, driver)
    with pytest.raises(SetupError, match=r"true is not a working Python 3\.8"):
        Bridge("true", driver)
    with pytest.raises(SetupError, match="There is no folder /no/suite"):
        Bridge(python, driver, cwd="/no/suite")
    driver.write_text("import absent_suite.env")
    with pytest.raises(SetupError, match="has no module 'absent_suite'"):
        Bridge(python, driver)
    driver.write_text("def broken(:")
    with pytest.raises(SetupError, match=r"does not load in .*SyntaxError"):
        Bridge(python, driver)


def test_an_exception_has_its_cause_and_the_child_lives_on(bridge):
    with pytest.raises(BackendError, match="failed in `run`: KeyError: 'lost'") as caught:
        bridge.call("run", code="{}['lost']")
    assert "driver.py" in str(caught.value.__cause__)
    with pytest.raises(BackendError, match="A set cannot cross the bridge"):
        bridge.call("run", code="result = {1}")
    with pytest.raises(ActionError, match=r"^No such tab\.$"):
        bridge.call("run", code="raise ActionError('No such tab.')")
    with pytest.raises(BackendError, match="SetupError: theirs"):
        bridge.call("run", code="raise type('SetupError', (Exception,), {'__module__': 'suite'})('theirs')")
    assert bridge.call("echo", value=1) == 1


@pytest.mark.parametrize("death", ["os._exit(0)", "sys.exit()", "os.kill(os.getpid(), signal.SIGKILL)"])
def test_a_death_is_reported_with_the_last_words(bridge, death):
    pids = bridge.call("spawn")
    with pytest.raises(BackendError, match=r"(?s)ended during `run`.*out of memory"):
        bridge.call("run", code=f"print('out of memory'); {death}")
    assert not bridge.is_alive and all(map(is_gone, pids))


def test_a_hung_child_is_ended_though_it_ignores_signals(bridge):
    pids = bridge.call("spawn")
    bridge.call("run", code="signal.signal(signal.SIGTERM, signal.SIG_IGN)")
    with pytest.raises(BackendError, match=r"did not finish `run` within 0\.2 s"):
        bridge.call_within(0.2, "run", code="time.sleep(600)")
    assert not bridge.is_alive and all(map(is_gone, pids))


def test_an_async_drivers_tasks_run_between_calls(bridge, tmp_path):
    assert bridge.call("tick_on") == "started"
    assert eventually((tmp_path / "note").exists)
    bridge.close()
    assert (tmp_path / "note").read_text() == "closed"


def test_an_interrupted_call_may_finish_before_the_driver_closes(python, driver, tmp_path):
    code = f"os.kill({os.getpid()}, signal.SIGINT); time.sleep(0.5); Path(self.note + '2').touch()"
    bridge = Bridge(python, driver, {"note": tmp_path / "note"}, close_seconds=60)
    with pytest.raises(KeyboardInterrupt):
        bridge.call("run", code=code)
    assert not bridge.is_alive and (tmp_path / "note2").exists() and (tmp_path / "note").exists()


def test_the_child_can_call_back(python, driver):
    with Bridge(python, driver, callbacks={"halve": lambda number: 1 / number}) as bridge:
        assert bridge.call("run", code="result = self.parent('halve', number=2)") == 0.5
        with pytest.raises(BackendError, match="ZeroDivisionError"):
            bridge.call("run", code="self.parent('halve', number=0)")


@pytest.mark.parametrize("then", ["time.sleep(600)", "bridge.call('run', code='time.sleep(600)')"])
def test_all_ends_with_a_parent_that_is_killed(python, driver, tmp_path, then):
    script = f"""
import json, sys, time
from gui_gym.envs.outside.bridge import Bridge
bridge = Bridge(sys.argv[1], sys.argv[2], {{"note": sys.argv[3]}}, close_seconds=6)
print(json.dumps([bridge.call("spawn"), bridge.call("run", code="result = os.getcwd()")]), flush=True)
{then}
"""
    command = [sys.executable, "-c", script, python, driver, tmp_path / "note"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as parent:
        pids, folder = json.loads(parent.stdout.readline())
        parent.send_signal(signal.SIGKILL)
    assert eventually(lambda: all(map(is_gone, pids)) and not os.access(folder, os.F_OK))
    assert (tmp_path / "note").read_text() == "closed"
