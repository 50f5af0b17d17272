"""The moves of a phone's oracles, with one driver for each kind of widget. Use them with `yield from`.

A driver reads how far its widget has got, so it can take over in the middle.
"""

import datetime
from collections.abc import Callable, Generator, Iterator
from typing import Any

from gui_gym.apps import Moves
from gui_gym.core import constructors as actions
from gui_gym.core.action import ActionDict, Point
from gui_gym.core.errors import OracleError
from gui_gym.envs.android import pin
from gui_gym.envs.android.canvas import GESTURES, Control, Field
from gui_gym.envs.android.interruptions import LOADING_SECONDS, SECONDS
from gui_gym.envs.android.scrolling import ScrollingScreen, on_screen
from gui_gym.envs.android.session import Popup
from gui_gym.envs.android.sketch import PICKERS, PhoneSketch
from gui_gym.envs.android.typed_dates import write_date
from gui_gym.envs.shared.apps.intents import Intent
from gui_gym.envs.shared.apps.planner import Sketch, Use

_DIRECTIONS = {"left": (-0.45, 0), "right": (0.45, 0), "up": (0, -0.3), "down": (0, 0.3)}
_MAX_PICKER_TAPS = 20


class PhoneScreen(ScrollingScreen):
    """It knows the phone's gestures, and the system's shade, pickers and interruptions."""

    def hold(self, name: str | None = None, **where: str) -> Moves:
        point = yield from self.reveal(name, **where)
        yield actions.long_press(*point)

    def swipe(self, name: str | None, direction: str, **where: str) -> Moves:
        """Swipe an element "left", "right", "up" or "down"."""
        yield _gesture(direction, (yield from self.reveal(name, **where)))

    def drag(self, name: str | None, onto: str, **where: str) -> Moves:
        """Drag an element onto another, which must then be in view."""
        point = yield from self.reveal(name, **where)
        yield actions.drag(*point, *self.center(onto))

    def slide(self, name: str | None, share: float, **where: str) -> Moves:
        """Move a slider to this share of its length."""
        where = {"role": "slider", **where}
        x, y = yield from self.reveal(name, **where)
        left, _, right, _ = self.find(name, **where).box
        end = on_screen(left + (right - left) * share)
        yield actions.drag(x, y, end, y)

    def choose(self, name: str | None, option: str, **where: str) -> Moves:
        yield from self.click(name, **{"role": "combobox", **where})
        yield from self.click(option, role="radio")

    def open_shade(self, expanded: bool = False) -> Moves:
        """Pull down the notifications, and with `expanded` all quick settings."""
        for _ in range(1 + expanded):
            yield actions.swipe(0.5, 0.01, 0.5, 0.5)

    def past_the_system(
        self, solution: Iterator[ActionDict], is_in_front: Callable[[], bool] = lambda: True
    ) -> Moves:
        """A solution's actions, and those that interruptions and the PIN need, so that it need not know them.

        A PIN sheet that was open before it began may be for a wrong payment, and is left to the planner.
        """
        foreign = self._session.overlay
        while True:
            if is_in_front() and self._session.banner:
                yield actions.wait(SECONDS)
            if is_in_front() and pin.waiting(self._session) and self._session.overlay is not foreign:
                yield from self._enter_pin()
            if is_in_front() and (current := self._session.interruption):
                yield from self.get_past(current.kind)
            if (action := next(solution, None)) is None:
                return
            yield action

    def get_past(self, interruption: str) -> Moves:
        t = self._t
        if interruption == "loading":
            yield actions.wait(LOADING_SECONDS)
        if interruption in ("slow", "network"):
            yield actions.wait(SECONDS)
        buttons = {
            "ad": [t("Close ad")],
            "permission": [t("Don't allow")],
            "login": [t("Sign in"), t("Continue")],
            "network": [t("Try again")],
        }
        for name in buttons.get(interruption, ()):
            yield from self.click(name)

    def pick(self, name: str | None, value: datetime.date | datetime.time, **where: str) -> Moves:
        """Open a date or a time field, or with no name use the open picker, and set it."""
        if name is not None:
            yield from self.click(name, **where)
        yield from self._pick(value)

    def _sketch(self) -> Sketch:
        return PhoneSketch.of(self._backend.phone)

    def _carry_out(self, use: Use) -> Generator[ActionDict, None, bool]:
        field = self._backend.canvas.fields.get(use.what) if use.how in ("fill", "enter") else None

        def is_used(control: Control) -> bool:
            if use.how == "slide":
                return bool(control.holder and (control.holder.name, control.holder.change) == use.what)
            return bool(control.gestures.get(use.how) == use.what)

        if use.how in (*GESTURES, "slide"):
            yield from self._load(lambda picture: any(map(is_used, picture.canvas.controls)))
        match use.how:
            case "pin":
                yield from self._enter_pin()
            case "open":
                yield actions.open(use.what)
            case "shade":
                yield from self.open_shade()
            case "back":
                yield from self._hide_keyboard()
                yield actions.back()
            case "fill" if field:
                yield from self._set(field, use.value)
            case "enter" if field:
                yield from self._focus(field.name)
                yield actions.key("enter")
            case _ if (number := self._number(is_used)) is None:
                return False
            case "slide":
                steps = self._backend.canvas.controls[number].steps or ()
                yield from self.slide(
                    None, steps.index(use.value) / (len(steps) - 1), css=f'[data-on="{number}"]'
                )
            case "drop":
                start = yield from self._reach(lambda control: control.dragged == use.value)
                yield actions.drag(*start, *self.center(css=f'[data-on="{self._number(is_used)}"]'))
            case gesture:
                yield _gesture(gesture, (yield from self._reach(is_used)))
        return True

    def _enter_pin(self) -> Moves:
        entered = self._backend.canvas.fields[pin.FIELD].value
        if not self._t.pin.startswith(entered):
            yield from (actions.key("backspace") for _ in entered)
            entered = ""
        yield actions.type(self._t.pin.removeprefix(entered))

    def _set(self, field: Field, value: Any) -> Moves:
        if field.kind:
            return (yield from self._type(field.name, value))
        if not ((overlay := self._session.overlay) and overlay.name in PICKERS):
            yield from self._tap(
                lambda each: each.verb == "overlay" and each.values.get("name") == field.name
            )
        yield from self._pick(value)

    def _type(self, name: str, text: str) -> Moves:
        yield from self._focus(name)
        old, focus = self._backend.canvas.fields[name].value, self._session.focus
        if old and not (focus and focus.span == (0, len(old))):
            yield actions.key("ctrl+a")
        yield actions.type(text) if text else actions.key("backspace")

    def _focus(self, name: str) -> Moves:
        if not ((focused := self._backend.canvas.focused) and focused.name == name):
            point = yield from self._reach(
                lambda control: bool(control.holder and control.holder.name == name)
            )
            yield actions.click(*point)

    def _pick(self, value: Any) -> Moves:
        """In the open picker, each tap is the one that is still missing."""
        picker = self._session.overlay
        for _ in range(_MAX_PICKER_TAPS):
            if self._offers(lambda each: each.verb == "fill" and each.values["value"] == value):
                yield from self._tap(lambda each: each.verb == "fill" and each.values["value"] == value)
                return
            if picker and picker.name in ("date", "time"):
                yield from (
                    self._towards_day(picker, value)
                    if picker.name == "date"
                    else self._towards_time(picker, value)
                )
        raise OracleError(f"The picker does not take {value!r}.")

    def _towards_day(self, picker: Popup, day: datetime.date) -> Moves:
        if self._offers(_puts(picker_day=day)):
            return self._tap(_puts(picker_day=day))
        if "picker_date" in self._backend.canvas.fields:
            return self._type("picker_date", write_date(day, self._t))
        if picker.drafts.get("picker_years"):
            return self._tap(lambda each: getattr(each.values.get("picker_month"), "year", 0) == day.year)
        days = (each.values["picker_day"] for each in self._intents() if "picker_day" in each.values)
        shown = picker.drafts.get("picker_month") or next(days).replace(day=1)
        months = (day.year - shown.year) * 12 + day.month - shown.month
        if abs(months) > 2 and self._offers(_puts(picker_typing=True)):
            return self._tap(_puts(picker_typing=True))
        if abs(months) > 2 and day.year != shown.year:
            return self._tap(_puts(picker_years=True))
        neighbour = shown + datetime.timedelta(31 if months > 0 else -1)
        return self._tap(_puts(picker_month=neighbour.replace(day=1)))

    def _towards_time(self, picker: Popup, time: datetime.time) -> Moves:
        is_24 = self._backend.phone.system.use_24_hour
        hour, minute = f"{time.hour:02}" if is_24 else str(time.hour % 12 or 12), f"{time.minute:02}"
        begun = picker.values["value"] or self._session.world.now
        if not is_24 and picker.drafts.get("picker_pm", begun.hour >= 12) != (time.hour >= 12):
            return self._tap(_puts(picker_pm=time.hour >= 12))
        if (mode := picker.drafts.get("picker_mode", "hours")) == "typed":
            is_hour_set = self._backend.canvas.fields["picker_hour"].value == hour
            return self._type("picker_minute", minute) if is_hour_set else self._type("picker_hour", hour)
        if time.minute % 5:
            return self._tap(_puts(picker_mode="typed"))
        if mode == "hours":
            return self._tap(_puts(picker_hour=hour, picker_mode="minutes"))
        if picker.drafts.get("picker_hour") != hour:
            return self._tap(_puts(picker_mode="hours"))
        return self._tap(_puts(picker_minute=minute))

    def _intents(self) -> list[Intent]:
        controls = (
            control for control in self._backend.canvas.controls if control.layer is self._session.top
        )
        return [intent for control in controls for intent in control.gestures.get("tap", ())]

    def _offers(self, fits: Callable[[Intent], object]) -> bool:
        return any(map(fits, self._intents()))

    def _tap(self, fits: Callable[[Intent], object]) -> Moves:
        yield actions.click(
            *(yield from self._reach(lambda control: any(map(fits, control.gestures.get("tap", ())))))
        )


def _puts(**drafts: Any) -> Callable[[Intent], bool]:
    return lambda intent: intent.verb == "put" and intent.values == drafts


def _gesture(name: str, point: Point) -> ActionDict:
    if name in _DIRECTIONS:
        dx, dy = _DIRECTIONS[name]
        return actions.swipe(*point, on_screen(point[0] + dx), on_screen(point[1] + dy))
    if name in ("spread", "pinch"):
        return actions.pinch(*point, 1 if name == "spread" else -1)
    touches = {"tap": actions.click, "hold": actions.long_press, "double": actions.double_click}
    return touches[name](*point)
