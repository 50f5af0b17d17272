"""The envs that the harness acts in, by device name."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import gymnasium as gym

from gui_gym import actions
from gui_gym.core.action import ActionDict
from gui_gym.core.env import GuiEnv, gui_env
from gui_gym.core.errors import BackendError, UsageError
from gui_gym.core.spaces import Info, Observation
from gui_gym.core.workers import Env
from gui_gym.envs.android.backend import PhoneBackend
from gui_gym.envs.android.phone import Phone
from gui_gym.envs.multi.backend import DEVICES, MultiBackend
from gui_gym.envs.shared.apps.host import Host
from gui_gym.harness.records import Notification

_GLANCE_SECONDS = 0.1


@dataclass(frozen=True)
class HarnessDevice:
    """One device of an env, by the name that subtasks use."""

    name: str
    env: Env

    @property
    def gui(self) -> GuiEnv:
        return gui_env(self.env)

    @property
    def host(self) -> Host | None:
        """What runs its apps' functions, if they are ours."""
        self._check()
        backend = getattr(self.gui, "backend", None)
        if isinstance(backend, MultiBackend):
            return backend.hosts.get(self.name)
        return backend.phone if isinstance(backend, PhoneBackend) else None

    @property
    def is_in_front(self) -> bool:
        backend = getattr(self.gui, "backend", None)
        return not isinstance(backend, MultiBackend) or backend.device == self.name

    def notifications(self) -> list[Notification]:
        if isinstance(host := self.host, Phone):
            return [Notification(app.package, n.title, n.text, n.at) for app, n in reversed(host.notices())]
        shade: list[Any] = getattr(self.gui, "notifications", list)()
        return [Notification(each.package, each.title, each.text) for each in shade]

    def look(self) -> tuple[Observation, Info]:
        is_shared = isinstance(getattr(self.gui, "backend", None), MultiBackend)
        observation, info = self.step(
            actions.switch_device(self.name) if is_shared else actions.wait(_GLANCE_SECONDS)
        )
        return {**observation, "output": ""}, info

    def step(self, action: ActionDict) -> tuple[Observation, Info]:
        self._check()
        observation, *_, info = self.env.step(action)
        self._check()
        return observation, info

    def _check(self) -> None:
        if cause := self.gui.episode.env_error or self.gui.episode.outcome:
            raise BackendError(
                f"The episode on the {self.name} has ended ({cause}). Reset it, and tick again."
            )


def devices_of(given: Env | Mapping[str, Env]) -> dict[str, HarnessDevice]:
    if isinstance(given, gym.Env) and gui_env(given).platform == "multi":
        return {name: HarnessDevice(name, given) for name in DEVICES}
    if isinstance(given, Mapping) and given and all(isinstance(env, gym.Env) for env in given.values()):
        return {name: HarnessDevice(name, env) for name, env in given.items()}
    raise UsageError("devices is a GUI/Multi-v0 env, or envs by name, such as {'phone': env}.")


def time_on(devices: Mapping[str, HarnessDevice]) -> datetime.datetime:
    """The time now: the simulated world's if there is one, and else the real one."""
    hosts = (host for device in devices.values() if (host := device.host))
    return next((host.world.now for host in hosts), None) or datetime.datetime.now()
