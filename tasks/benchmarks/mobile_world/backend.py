"""A MobileWorld episode on a leased server."""

import contextlib
import logging
import time
from dataclasses import dataclass
from typing import Any

from gui_gym.benchmarks import Ruling
from gui_gym.core.action import Action, ActionType
from gui_gym.core.backend import Backend
from gui_gym.core.errors import ActionError, BackendError, Breakage
from gui_gym.core.letterbox import Size, size_of
from gui_gym.core.locale import Locale
from gui_gym.core.spaces import Frame
from gui_gym.core.task import Params, TaskSpec
from gui_gym.envs.outside.bridge import as_frame
from gui_gym.tasks.benchmarks.devices.lease import BenchmarkDevice, Lease
from gui_gym.tasks.benchmarks.devices.touches import character_of, input_commands
from gui_gym.tasks.benchmarks.mobile_world.server import Server, ServerFailed
from gui_gym.tasks.benchmarks.mobile_world.tools import Toolbox, ToolServer, servers_for

logger = logging.getLogger("gui_gym")

PASS_MARK = 0.99
RESTART_PAUSES = (20, 20)  # seconds, as in their runner. A container restarts an emulator that has crashed.

_NAMES = "WAIT CLICK DOUBLE_CLICK LONG_PRESS DRAG SWIPE SCROLL TYPE KEY BACK HOME OPEN API ASK_USER"
_TOUCHES = {
    ActionType.CLICK: "click",
    ActionType.DOUBLE_CLICK: "double_tap",
    ActionType.LONG_PRESS: "long_press",
}
_KEYS = {"KEYCODE_ENTER": "keyboard_enter", "KEYCODE_BACK": "navigate_back", "KEYCODE_HOME": "navigate_home"}
_STROKE = ("start_x", "start_y", "end_x", "end_y")


@dataclass(frozen=True)
class Containers:
    servers: tuple[BenchmarkDevice, ...]
    pause: float
    tool_servers: tuple[ToolServer, ...]

    def __call__(self, size: Size) -> "ContainerBackend":
        return ContainerBackend(self, size)


class ContainerBackend(Backend):
    def __init__(self, settings: Containers, size: Size) -> None:
        super().__init__()
        self._settings, self._frame_size = settings, size
        self._lease = Lease(settings.servers, "MobileWorld")
        self._server = Server("")
        self._toolbox = Toolbox(())
        self._running, self._output, self._has_answered = "", "", False

    def prepare(self, task: TaskSpec, seed: int, t: Locale) -> None:
        self._tear_down()
        self._output, self._has_answered = "", False
        self._lease.hold(self._connect)

    def show(self, params: Params) -> Params:
        self._toolbox = Toolbox(servers_for(params["services"].split(), self._settings.tool_servers))
        goal = self._server.goal(params["name"])
        self._set_up(params["name"])
        return {"goal": goal, "server": self._server.url}

    def action_types(self) -> frozenset[ActionType]:
        return frozenset(ActionType[name] for name in _NAMES.split())

    def act(self, action: Action) -> None:
        if action.type is ActionType.WAIT:
            time.sleep(action.duration or 1)
        elif action.type is ActionType.API:
            self._output = self._toolbox.call(action.text)
        elif action.type is ActionType.OPEN:
            if not self._server.step("open_app", app_name=action.text.strip()):
                raise ActionError(f"There is no app {action.text[:80]!r}.")
        elif action.type is ActionType.TYPE or character_of(action):
            self._type(character_of(action) or action.text)
        else:
            self._touch(action)

    def observe(self) -> tuple[Frame, str]:
        time.sleep(self._settings.pause)
        try:
            frame = as_frame(self._server.screenshot())
        except BackendError:  # their client tries again too
            time.sleep(self._settings.pause)
            frame = as_frame(self._server.screenshot())
        output, self._output, self._frame_size = self._output, "", size_of(frame)
        return frame, output

    def follow_up(self, action: Action) -> str:
        """An answer ends the episode there, so it cannot be changed after further steps."""
        with contextlib.suppress(ActionError):
            action.check()
            self._has_answered = action.type is ActionType.ANSWER
        return ""

    def has_ended(self) -> bool:
        return self._has_answered

    def ruling(self, answer: str) -> Ruling:
        """Their runner judges the phone as it is, however the episode ended."""
        if answer:
            self._server.step("answer", text=answer)
        try:
            found = self._server.score(self._running)
        except ServerFailed as error:
            self._check_verifier()
            raise Breakage(f"MobileWorld's verifier raised on what the episode left. {error}") from error
        success = found.score > PASS_MARK
        checks = ((str(found.reason)[:300], success),) if found.reason else ()
        return Ruling(success, min(max(found.score, 0), 1), checks)

    def state(self) -> None:
        return None

    def location(self) -> str:
        return self._server.foreground()

    def tools(self) -> list[dict[str, Any]]:
        return self._toolbox.schemas

    def close(self) -> None:
        try:
            self._tear_down()
        finally:
            self._lease.release()

    def _connect(self, url: str) -> None:
        """Only a server that has worked for this env is waited for."""
        server = Server(url)
        for pause in RESTART_PAUSES if url == self._server.url else ():
            with contextlib.suppress(BackendError):
                server.check()
                return
            time.sleep(pause)
        server.check()
        self._server = server

    def _check_verifier(self) -> None:
        """That it works on a new start. Set-up does not say if Mastodon or Mattermost failed to come up."""
        name = self._running
        self._tear_down()
        self._set_up(name)
        try:
            self._server.score(name)
        except ServerFailed as error:
            raise BackendError(
                f"MobileWorld's verifier raises even on the task's start. See the container's log. {error}"
            ) from error

    def _set_up(self, name: str) -> None:
        self._running = name  # first, so that half of a set-up is torn down too
        self._server.set_up(name)

    def _type(self, text: str) -> None:
        """Only a last line break is the Enter key. Within a text, that would send half of a message."""
        if typed := text.removesuffix("\n"):
            self._server.step("input_text", text=typed)
        if typed != text:
            self._server.step("keyboard_enter")

    def _touch(self, action: Action) -> None:
        for verb, *values in input_commands(action, self._frame_size)[:1]:
            if action.type in _TOUCHES:
                self._server.step(_TOUCHES[action.type], x=int(values[0]), y=int(values[1]))
            elif verb in ("swipe", "draganddrop"):
                self._server.step("drag", **dict(zip(_STROKE, map(int, values), strict=False)))
            elif verb == "keyevent" and values[0] in _KEYS:
                self._server.step(_KEYS[values[0]])
            else:
                raise ActionError("This phone takes only the keys Enter, Back and Home.")

    def _tear_down(self) -> None:
        name, self._running = self._running, ""
        try:
            if name:
                self._server.tear_down(name)
        except BackendError as error:  # the next set-up loads a snapshot
            logger.warning("%s was not torn down. %s", name, error)


def referee(answer: str, backend: ContainerBackend) -> Ruling:
    return backend.ruling(str(answer))


def user(question: str, server: str, needs_user: bool) -> str:
    """The server's own simulated user. Without one, only a task that needs it has no verdict."""
    try:
        return Server(server).step("ask_user", text=question)
    except ServerFailed as error:
        if needs_user:
            raise BackendError(
                f"MobileWorld's simulated user failed. Check USER_AGENT_* in its .env file. {error}"
            ) from error
        raise ActionError("The user does not answer.") from error
