"""The simulated phone as a backend."""

import contextlib
import datetime
import pickle
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from gui_gym.apps import PhoneFace, get_device
from gui_gym.apps.world import World
from gui_gym.core.action import Action, ActionType, Point, to_pixel
from gui_gym.core.backend import Backend, Element, Match, Query
from gui_gym.core.errors import ActionError, BackendError, CutShort, TaskError
from gui_gym.core.keys import parse_chord
from gui_gym.core.letterbox import Size
from gui_gym.core.locale import Locale
from gui_gym.core.spaces import Frame
from gui_gym.core.task import Event, Params, TaskSpec
from gui_gym.envs.android import interruptions, shell
from gui_gym.envs.android.canvas import Canvas
from gui_gym.envs.android.display import HEIGHT, WIDTH, Display, borrowed
from gui_gym.envs.android.keys import Keys
from gui_gym.envs.android.launcher import HOME
from gui_gym.envs.android.painter import Picture, paint
from gui_gym.envs.android.phone import Phone
from gui_gym.envs.android.session import PhoneSession
from gui_gym.envs.android.touch import LONG_PRESS_SECONDS, Touch
from gui_gym.envs.shared.browser.elements import PIXELS_PER_NOTCH
from gui_gym.envs.shared.browser.shared import BrowserLease
from gui_gym.envs.shared.browser.tab import Tab

_NAMES = "WAIT CLICK DOUBLE_CLICK LONG_PRESS DRAG SWIPE PINCH SCROLL TYPE KEY BACK HOME RECENTS OPEN CLI API"
ACTION_TYPES = frozenset(ActionType[name] for name in _NAMES.split())

_BUTTONS = {ActionType.BACK: "BrowserBack", ActionType.HOME: "GoHome", ActionType.RECENTS: "AppSwitch"}


def boot(device: str, seed: int, t: Locale, now: datetime.datetime | None = None) -> Phone:
    """A phone with this seed's content, before any screen is open."""
    return _phone(device, PhoneSession(get_device(device).world(seed, t, now), seed))


def _phone(device: str, session: PhoneSession) -> Phone:
    if (found := get_device(device)).platform != "android":
        raise TaskError(f"The device {device!r} is no phone.")
    return Phone(
        {face.name: face for face in (HOME, *found.faces.values()) if isinstance(face, PhoneFace)}, session
    )


class PhoneBackend(Backend):
    """`look` overrides the seed's draw of the system's fields. A task that names no device is on `device`.

    With no `interruption_rate`, only a hard world has interruptions.
    """

    def __init__(
        self, size: Size, device: str, look: Mapping[str, Any], interruption_rate: float | None
    ) -> None:
        super().__init__()
        # A small screenshot is scaled down from the full size, which keeps text readable.
        scale = max(min(size[0] / WIDTH, size[1] / HEIGHT), 1)
        self._size = round(WIDTH * scale), round(HEIGHT * scale)
        self._device, self._look, self._rate = device, look, interruption_rate
        self._lease = BrowserLease()
        self._booted: Phone | None = None
        self._picture: Picture | None = None
        self._frame: Frame = np.zeros((1, 1, 3), np.uint8)
        self._output = ""

    @property
    def phone(self) -> Phone:
        if self._booted is None:
            raise BackendError("The phone did not start.")
        return self._booted

    @property
    def picture(self) -> Picture:
        """The screen that was last drawn."""
        return self._picture or paint(self.phone)

    @property
    def canvas(self) -> Canvas:
        return self.picture.canvas

    def versions(self, task: TaskSpec) -> dict[str, str]:
        return {"browser": self._lease.connection().version}

    def prepare(self, task: TaskSpec, seed: int, t: Locale) -> World:
        self._task, self._booted = task, None
        phone = self._booted = boot(task.device or self._device, seed, t, task.clock_in(t))
        vars(phone.system).update(self._look)
        phone.session.interruption_rate = (
            interruptions.HARD_RATE * t.is_hard if self._rate is None else self._rate
        )
        return phone.world

    def show(self, params: Params) -> Params:
        self.phone.home()
        if start := self._task.start.format_map(params):
            app, _, address = start.partition(":")
            self.phone.launch(app, address)
        self._start()
        return {}

    def briefing(self) -> str:
        t = self.phone.world.t
        return t("My payment PIN is {pin}.", pin=t.pin) if t.is_hard else ""

    def action_types(self) -> frozenset[ActionType]:
        return ACTION_TYPES | {ActionType.ASK_USER}

    def act(self, action: Action) -> None:
        phone, session = self.phone, self.phone.session
        toast, session.toast = session.toast, ""
        was_interrupted, cut = session.interruption is not None, None
        stacks = {app: list(stack) for app, stack in session.stacks.items()}
        with self._display() as display:
            try:
                self._output = self._perform(action, display) or self._toast_as_text()
            except CutShort as error:
                self._output, cut = self._toast_as_text(), error
            except ActionError:
                session.toast = toast
                self._take_events()  # a refused action is not observed
                raise
            session.steps += 1
            phone.pass_time(action.duration if action.type is ActionType.WAIT and action.duration else 1)
            interruptions.expire(phone)
            if action.type not in (ActionType.API, ActionType.CLI):
                interruptions.maybe_load(phone, stacks)
                if not was_interrupted:
                    interruptions.maybe_interrupt(phone, self._task.max_steps)
            self._capture(display)
        if cut:
            raise cut

    def _toast_as_text(self) -> str:
        """In a hard world a toast is only on the screen."""
        return "" if self.phone.world.t.is_hard else self.phone.session.toast

    def observe(self) -> tuple[Frame, str]:
        self._take_events()
        return self._frame, self._output

    def _take_events(self) -> None:
        self.events += self.phone.events
        self.phone.events.clear()

    def refresh(self) -> None:
        """Draw again, after another device or a task has changed the world."""
        interruptions.announce(self.phone, self.picture.notices)
        with self._display() as display:
            self._output = ""
            self._capture(display)

    def state(self) -> World:
        return self.phone.world

    def url(self) -> str:
        page = self.phone.session.page
        return f"{page.app}:{page.address}"

    def location(self) -> str:
        phone = self.phone
        return phone.world.t(phone.apps[phone.session.page.app].title)

    def harmless(self) -> tuple[str, ...]:
        return get_device(self._task.device or self._device).harmless

    def tells_of_changes(self) -> bool:
        return True

    def steps_owed(self) -> int:
        return self._booted.session.interruption_count * interruptions.STEPS_OWED if self._booted else 0

    def tools(self) -> list[dict[str, Any]]:
        return [function.schema() for function in self.phone.tools().values()]

    def elements(self) -> list[Element]:
        return self._in_view(as_seen=False)

    def seen_elements(self) -> list[Element]:
        return self._in_view(as_seen=True)

    def _in_view(self, as_seen: bool) -> list[Element]:
        with self._display() as display:
            self._show(display)
            return [match.element for match in display.find(None, as_seen)]

    def locate(self, query: Query) -> list[Match]:
        with self._display() as display:
            self._show(display)
            return [self._with_room(match, display) for match in display.find(query)]

    @contextlib.contextmanager
    def page(self) -> Iterator[Tab]:
        """A tab that shows this phone. Leave it as it was."""
        with self._display() as display:
            self._show(display)
            yield display.window.tab

    def save(self) -> bytes:
        return pickle.dumps(self.phone.session)

    def load(self, task: TaskSpec, seed: int, t: Locale, saved: bytes) -> None:
        self._task, self._booted = task, _phone(task.device or self._device, pickle.loads(saved))
        self._start()

    def close(self) -> None:
        self._booted = self._picture = None
        self._lease.release()

    def _start(self) -> None:
        self._output = ""
        # The browser may have died a moment ago, unnoticed. Drawing changes nothing, so it can be repeated.
        with contextlib.suppress(BackendError), self._display() as display:
            self._capture(display)
            return
        with self._display() as display:
            self._capture(display)

    def _perform(self, action: Action, display: Display) -> str | None:
        phone = self.phone
        point, end = to_pixel(action.point, self._size), to_pixel(action.end, self._size)
        is_current = True

        def canvas() -> Canvas:
            """The first part of an action meets the last frame. Later parts meet what it has led to."""
            nonlocal is_current
            if not is_current or self._picture is None:
                self._picture = paint(phone)
            is_current = False
            return self._picture.canvas

        def probe(pixel: Point) -> tuple[Canvas, Any]:
            current = canvas()
            self._show(display)
            return current, display.probe(pixel)

        keys = Keys(phone, canvas)
        touch = Touch(phone, keys, probe)
        match action.type:
            case ActionType.CLICK:
                touch.tap(point)
            case ActionType.DOUBLE_CLICK:
                touch.tap(point, "double")
            case ActionType.LONG_PRESS:
                touch.tap(point, "tap" if 0 < action.duration < LONG_PRESS_SECONDS else "hold")
            case ActionType.SWIPE | ActionType.DRAG:
                touch.swipe(point, end, action.duration, is_drag=action.type is ActionType.DRAG)
            case ActionType.SCROLL:
                touch.scroll(
                    point, (action.scroll[0] * PIXELS_PER_NOTCH, action.scroll[1] * PIXELS_PER_NOTCH)
                )
            case ActionType.PINCH:
                touch.pinch(point, action.scroll[1])
            case ActionType.TYPE:
                return keys.type(action.text)
            case ActionType.KEY:
                keys.press(parse_chord(action.text))
            case kind if kind in _BUTTONS:
                keys.press([_BUTTONS[kind]])
            case ActionType.OPEN:
                if not (app := phone.find_app(action.text)):
                    titles = ", ".join(phone.world.t(app.title) for app in phone.launchable)
                    raise ActionError(f"OPEN takes one of these apps: {titles}.")
                phone.launch(app.name)
            case ActionType.CLI:
                phone.events.append(Event("cli", action.text))
                return shell.run(phone, action.text)
            case ActionType.API:
                return phone.call_api(action.text)
        return None

    @contextlib.contextmanager
    def _display(self) -> Iterator[Display]:
        with borrowed(self._lease.connection(), self._picture, self._size) as display:
            yield display

    def _show(self, display: Display) -> None:
        if self._picture:
            display.show(self.phone, self._picture, self._size)

    def _capture(self, display: Display) -> None:
        self._picture = paint(self.phone)
        self._show(display)
        self._frame = display.capture()

    def _with_room(self, match: Match, display: Display) -> Match:
        """A finger starts near the far edge of the box that it scrolls, and has most of it to travel."""
        if not match.scroll:
            return match
        axis, found = int(match.scroll[1] != 0), display.probe(to_pixel(match.point, self._size))
        for node in found["chain"]:
            if "scroll" in node and node["room"][axis]:
                near, far, point = node["box"][axis], node["box"][axis + 2], list(match.point)
                point[axis] = (near + (far - near) * (0.8 if match.scroll[axis] > 0 else 0.2)) / self._size[
                    axis
                ]
                reach = (far - near) * 0.75
                travel = min(max(match.scroll[axis] * PIXELS_PER_NOTCH, -reach), reach) / self._size[axis]
                return replace(match, point=(point[0], point[1]), scroll=(0, travel) if axis else (travel, 0))
        return match
