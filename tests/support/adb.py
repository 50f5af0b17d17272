"""A real adb server of the tests' own, and test devices on it. It can find no other device."""

import contextlib
import os
import shutil
import socket
import subprocess
from types import SimpleNamespace

import adbutils
import gymnasium as gym
import pytest

from support.adb_android import Android
from support.driver import Driver
from support.processes import wait_until

_STATES = {"offline": ("offline", "connecting"), "unauthorised": ("unauthorized",)}


class Lab:
    def __init__(self, port, folder):
        self.client, self.folder = adbutils.AdbClient("127.0.0.1", port), folder
        self.devices, self.envs = [], []

    def device(self):
        self.devices.append(device := Android(self.folder / f"device-{len(self.devices)}"))
        self.client.connect(device.serial)
        return device

    def break_link(self, device, fault):
        """With no fault, the link is mended."""
        device.daemon.fault = fault
        device.daemon.drop()
        if fault:
            wait_until(lambda: self._state(device) in _STATES[fault])
        else:
            self.client.disconnect(device.serial)
            wait_until(lambda: self.client.connect(device.serial) and self._state(device) == "device")

    def make(self, device, **arguments):
        """With no task, free play."""
        serials = [each.serial for each in device] if isinstance(device, list) else device.serial
        given = {"size": (108, 240), **({} if "task" in arguments else {"instruction": ""}), **arguments}
        self.envs.append(gym.make("GUI/Android-v0", device=serials, **given))
        return self.envs[-1]

    def start(self, device, seed=0, **arguments):
        return Driver(self.make(device, **arguments)).reset(seed)

    def close(self):
        for env in self.envs:
            env.close()
        for device in self.devices:
            self.client.disconnect(device.serial)
            device.daemon.close()

    def _state(self, device):
        return next((each.state for each in self.client.list() if each.serial == device.serial), "")


@pytest.fixture(scope="module")
def adb_port(tmp_path_factory):
    assert shutil.which("adb"), "Run `gui-gym setup`."
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    alone = {
        "ADB_MDNS": "0",
        "ADB_EMU": "0",
        "ADB_USB": "0",
        "HOME": str(tmp_path_factory.mktemp("adb-home")),
    }
    command, env = ["adb", "-P", str(port), "server", "nodaemon"], {"PATH": os.environ["PATH"], **alone}
    with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            wait_until(lambda: _listens(port))
            yield port
        finally:
            server.kill()


def _listens(port):
    with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


@pytest.fixture
def lab(adb_port, tmp_path, monkeypatch):
    """Child processes use the same server and state, and adbutils can start no other server."""
    monkeypatch.setenv("ANDROID_ADB_SERVER_HOST", "127.0.0.1")
    monkeypatch.setenv("ANDROID_ADB_SERVER_PORT", str(adb_port))
    monkeypatch.setenv("ADBUTILS_ADB_PATH", "/bin/true")
    monkeypatch.setenv("GUI_GYM_DEVICE_STATE", str(tmp_path / "state"))
    # adbutils sleeps 10 ms on closing each connection, which would be half of these tests' time.
    monkeypatch.setattr("adbutils._adb.time", SimpleNamespace(sleep=lambda seconds: None))
    with contextlib.closing(Lab(adb_port, tmp_path)) as opened:
        yield opened


@pytest.fixture
def device(lab):
    return lab.device()
