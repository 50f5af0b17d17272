"""A real device as a backend."""

import atexit
import contextlib
import logging
import os
import re
import threading
import time
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from gui_gym.core.action import Action, ActionType
from gui_gym.core.backend import Backend, Element
from gui_gym.core.errors import ActionError, BackendError, SetupError, UsageError
from gui_gym.core.free_play import is_free_play
from gui_gym.core.keys import parse_chord
from gui_gym.core.locale import Locale
from gui_gym.core.spaces import Frame
from gui_gym.core.task import Event, Params, TaskSpec
from gui_gym.core.workers import uninterrupted
from gui_gym.envs.adb import apps, settings
from gui_gym.envs.adb.blame import Blame
from gui_gym.envs.adb.controls import BUTTONS, Controls
from gui_gym.envs.adb.faults import APP, DeviceFault, NoServer, Outage
from gui_gym.envs.adb.health import Request, keep_lit
from gui_gym.envs.adb.keyboard import Keyboard
from gui_gym.envs.adb.lease import Lease
from gui_gym.envs.adb.needs import Needs, needs_of
from gui_gym.envs.adb.outputs import Notification, parse_notifications
from gui_gym.envs.adb.pool import Pool
from gui_gym.envs.adb.staging import Staging
from gui_gym.envs.adb.state import DeviceState, read_state

logger = logging.getLogger("gui_gym")

_NAMES = "WAIT CLICK DOUBLE_CLICK LONG_PRESS DRAG SWIPE SCROLL TYPE KEY BACK HOME RECENTS OPEN CLI"
ACTION_TYPES = frozenset(ActionType[name] for name in _NAMES.split())
MAX_CLI_OUTPUT = 2**20  # bytes
WOKEN_NOTE = "The screen turned off, and was turned on again."

_ANY_CHARGER = "7"
_EXIT_SECONDS = 5


@dataclass(frozen=True)
class Wishes:
    """The user's, for every episode."""

    account: str
    rotation: int | None
    allowed: frozenset[str]


class AdbBackend(Backend):
    """It holds a lease from `prepare` until the next one, or `release`."""

    def __init__(self, pool: Pool, wishes: Wishes) -> None:
        super().__init__()
        self.fault: BackendError | None = None  # of the device, in this episode
        self.stopping: threading.Event | None = None  # with one, it waits for a device until that is set
        self._pool, self._wishes = pool, wishes
        self._lease: Lease | None = None
        self._failed: set[str] = set()  # since the last sound episode
        self._state: DeviceState | None = None
        self._output = ""
        self._policy_darkened = False  # the screen, in this episode
        self._blame = Blame()

    @property
    def lease(self) -> Lease:
        if self._lease is None:
            raise BackendError("No device is leased.")
        return self._lease

    def prepare(self, task: TaskSpec, seed: int, t: Locale) -> Staging:
        self.release()
        self.fault, self._state, self._task, self._needs = None, None, task, needs_of(task)
        self._blame = Blame()
        self._check_allowed(task, needs := self._needs)
        try:
            lease = self._lease = self._pool.lease(self._request(task, needs, t), self._failed, self.stopping)
        except Outage as outage:
            self.fault = outage
            raise
        self._process = os.getpid()
        atexit.register(self._release_at_exit)
        self._controls = Controls(lease.link, lease.screen)
        self._keyboard = Keyboard(lease.link, self._controls, lease.undo, lease.is_alone)
        is_judged = not is_free_play(task.id)
        # On a shared device, a changed setting could be another episode's doing.
        self._areas = {*needs.reads, *["settings"] * (lease.is_alone and is_judged)}
        if "settings" in self._areas:
            lease.undo.keep_settings()
        if lease.is_alone:  # a slow policy must not meet a dark screen
            lease.undo.put(settings.STAY_AWAKE, _ANY_CHARGER)
        if self._wishes.rotation is not None:
            lease.undo.put(settings.SETTINGS["auto_rotate"], "0")
            lease.undo.put(settings.ROTATION, str(self._wishes.rotation))
        self._install_and_wipe(needs)
        return Staging(lease, needs.reads)

    def show(self, params: Params) -> Params:
        lease, self._state, self._output = self.lease, None, ""
        self._policy_darkened = False
        if lease.packages:  # so that they open on their first screen
            lease.link.read(*(["am", "force-stop", package] for package in lease.packages), part=APP)
        self._controls.press(["GoHome"])
        # A virtual display may have no launcher.
        first_app = lease.packages[0] if lease.packages and lease.screen.number else ""
        if start := self._task.start.format_map(params) or first_app:
            try:
                self._open(start)
            except ActionError as error:
                raise lease.link.fault(f"{start} does not start. {error}", APP) from None
        return {}

    def action_types(self) -> frozenset[ActionType]:
        return ACTION_TYPES

    def act(self, action: Action) -> None:
        controls, self._output = self._controls, ""
        is_dark, focus = self.lease.screen.glance()
        self._blame.note_answer()
        if is_dark:  # it has slept while the policy thought
            keep_lit(self.lease.link, self.lease.screen, may_lock=self._policy_darkened)
        if action.type is ActionType.CLI:
            self._blame.note_command(action.text)
        elif action.type not in (ActionType.WAIT, ActionType.OPEN, *BUTTONS):
            self._blame.note_input(focus)
        match action.type:
            case ActionType.WAIT:
                time.sleep(action.duration or 1)
            case ActionType.TYPE:
                self._keyboard.type(action.text)
            case ActionType.KEY:
                chord = parse_chord(action.text)
                if len(chord) == 1 and re.fullmatch(r"[^\w\s]|_|[^\x00-\x7f]", chord[0]):
                    self._keyboard.type(chord[0])  # most signs have no key of their own
                else:
                    controls.press(chord)
            case ActionType.OPEN:
                self._open(action.text.strip())
            case ActionType.CLI:
                self._output = self._run(action.text)
            case _:
                controls.perform(action)

    def observe(self) -> tuple[Frame, str]:
        screen, woken = self.lease.screen, ""
        frame, note = screen.settled()
        # A lock that the policy brought on is no fault, or locking the phone would void a failure.
        if keep_lit(self.lease.link, screen, may_lock=True):
            (frame, note), woken = screen.settled(), WOKEN_NOTE
            self._policy_darkened = True
        return frame, "\n".join(filter(None, [self._output, woken, note]))

    def state(self) -> DeviceState:
        if self._state is None:
            self._state = read_state(self.lease.link, self._areas, self.lease.undo.files())
        return self._state

    def blames_policy(self, error: Exception) -> bool:
        """Only for what it has just done: a real device gives odd output for many reasons."""
        return isinstance(error, DeviceFault) and not isinstance(error, NoServer) and self._blame.is_suspect

    def note_sound_step(self) -> None:
        self._blame.note_answer()

    def url(self) -> str:
        return self.lease.screen.windows().foreground if "foreground" in self._areas else ""

    def location(self) -> str:
        return self.lease.screen.windows().foreground

    def elements(self) -> list[Element]:
        return self.lease.screen.elements()

    def notifications(self) -> list[Notification]:
        return parse_notifications(self.lease.link.read(["dumpsys", "notification", "--noredact"]))

    def versions(self, task: TaskSpec) -> dict[str, str]:
        facts = self._lease and self._lease.facts
        return {
            "adbutils": version("adbutils"),
            **({"android": f"{facts.android} on {facts.model}"} if facts else {}),
        }

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        """Around a reset or a step: the device is read anew, and its own faults count against it."""
        self._state = None
        try:
            yield
        except DeviceFault as fault:
            self.fault = None if self.blames_policy(fault) else fault
            raise

    def release(self) -> None:
        """Put the device back as it was, and let others have it."""
        lease, self._lease = self._lease, None
        if lease is None or self._process != os.getpid():  # a fork's copy is not its own
            return
        atexit.unregister(self._release_at_exit)
        fault = self.fault if isinstance(self.fault, DeviceFault) else None
        self._failed = {*self._failed, lease.link.serial} if fault else set()
        with uninterrupted():
            unfinished = lease.end(fault)
        if unfinished:
            logger.warning("The device will be put back when it is next leased. %s", unfinished)

    def close(self) -> None:
        self.release()

    def _release_at_exit(self) -> None:
        """A device that hangs must not hold up Ctrl+C."""
        if self._lease:
            self._lease.link.timeout = min(self._lease.link.timeout, _EXIT_SECONDS)
        self.release()

    def _request(self, task: TaskSpec, needs: Needs, t: Locale) -> Request:
        is_unicode = needs.types and t.code != "en"
        is_global = (
            needs.wipes or needs.installs or "settings" in needs.reads or self._wishes.rotation is not None
        )
        return Request(
            holder=task.id,
            apps=tuple(name for name in (*needs.apps, *needs.wipes) if name not in needs.installs),
            accounts=tuple(filter(None, (needs.account, self._wishes.account))),
            claims=tuple(area for area in needs.reads if area != "foreground"),
            whole=bool(is_global or is_unicode),
            wired=needs.wired,
            unicode=is_unicode,
            writes_contacts=needs.writes_contacts,
        )

    def _check_allowed(self, task: TaskSpec, needs: Needs) -> None:
        for right, packages in (("wipe", needs.wipes), ("install", needs.installs)):
            if packages and right not in self._wishes.allowed:
                raise UsageError(
                    f"{task.id} would {right} {', '.join(packages)}. To agree, pass allow=[{right!r}]."
                )
        if missing := [str(apk) for apk in needs.installs.values() if not Path(apk).is_file()]:
            raise SetupError(f"{task.id} installs {missing[0]}, which this machine lacks.")

    def _install_and_wipe(self, needs: Needs) -> None:
        lease, link = self.lease, self.lease.link
        installed = apps.read_packages(link) if needs.installs or needs.wipes else []
        for package in [package for package in needs.installs if package not in installed]:
            path = f"/data/local/tmp/gui-gym-{uuid.uuid4().hex}.apk"
            lease.undo.add(["rm", "-f", path])
            link.write(path, Path(needs.installs[package]).read_bytes())
            self._manage("install", path)
            installed.append(package)
        lease.packages += needs.installs
        for name in needs.wipes:
            self._manage("clear", apps.packages_of(name, installed)[0])

    def _manage(self, verb: str, subject: str) -> None:
        if "Success" not in (reply := self.lease.link.run(["pm", verb, subject])).text:
            raise self.lease.link.fault(f"`pm {verb}` failed: {reply.brief}", APP)

    def _open(self, name: str) -> None:
        lease, is_url = self.lease, apps.is_url(name)
        package = "browser" if is_url else apps.find(lease.link, name)
        if not lease.claim_app(package):
            raise ActionError(f"{apps.key_of(package)} is in use on another display.")
        if is_url:
            apps.browse(lease.link, name, lease.screen.number)
        else:
            apps.launch(lease.link, package, lease.screen.number)

    def _run(self, command: str) -> str:
        """A command that hangs or floods is the policy's doing, and no fault."""
        reply = self.lease.link.run_line(f"exec </dev/null\n{_without_adb(command)}", MAX_CLI_OUTPUT)
        self.events.append(Event("cli", command, {"status": None if reply.limit else reply.status}))
        ending = f"[stopped at {reply.limit}]" if reply.limit else f"[exit status {reply.status}]"
        return f"{reply.said.rstrip()}\n{ending}".lstrip("\n")


def _without_adb(command: str) -> str:
    """Models write what they would on a computer, which may put the whole command in quotes."""
    found = re.fullmatch(r"""\s*adb shell\s+(?:'([^']*)'\s*|"([^"\\]*)"\s*|(.*))""", command, re.S)
    return found[1] or found[2] or found[3] or "" if found else command
