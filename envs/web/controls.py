"""Turn actions into input for a window."""

import contextlib
import math
import re
import time
from collections.abc import Iterator

from gui_gym.core.action import Action, ActionType, Point, to_pixel
from gui_gym.core.errors import ActionError, CutShort
from gui_gym.core.keys import parse_chord
from gui_gym.envs.shared.browser.channel import Blocked, CommandFailed
from gui_gym.envs.shared.browser.elements import PIXELS_PER_NOTCH, select_option
from gui_gym.envs.shared.browser.keyboard import Keyboard
from gui_gym.envs.shared.browser.mouse import Mouse
from gui_gym.envs.shared.browser.settle import Settler
from gui_gym.envs.shared.browser.tab import Tab
from gui_gym.envs.shared.browser.uptake import read_uptake, watch_input
from gui_gym.envs.shared.browser.window import Window
from gui_gym.envs.web.misses import MAY_MISS, describe_miss
from gui_gym.envs.web.stage import Stage
from gui_gym.text.dates import parse_date

INPUT_TYPES = frozenset({*(kind for kind in ActionType if kind <= ActionType.KEY_UP), ActionType.SELECT})
DEFAULT_SECONDS = 1.0

_CLICKS = {
    ActionType.CLICK: ("left", 1),
    ActionType.DOUBLE_CLICK: ("left", 2),
    ActionType.TRIPLE_CLICK: ("left", 3),
    ActionType.RIGHT_CLICK: ("right", 1),
    ActionType.MIDDLE_CLICK: ("middle", 1),
}
_CONTROL = 2
# A longer line is inserted as a paste would be, all but its end.
_MAX_KEYSTROKES, _LAST_KEYSTROKES = 256, 8
_KEYSTROKES_AT_ONCE, _LINES_AT_ONCE = 32, 50
_MAY_BE_A_FIELD_VALUE = re.compile(r"#[0-9a-fA-F]{6}|\d+[-:][\dW][\d:T -]*")


class Controls:
    def __init__(self, window: Window, stage: Stage, timeout: float) -> None:
        self.window, self._stage, self._timeout = window, stage, timeout
        self.settler = Settler(window, stage.receive, stage.step_seconds)
        self.keyboard = Keyboard()
        self.mouse = Mouse(self.keyboard)
        self._watched: tuple[Action, Tab] | None = None

    @property
    def is_holding(self) -> bool:
        return bool(self.mouse.held or self.keyboard.held)

    def perform(self, action: Action) -> None:
        if self.serve_chooser(action):
            return
        if action.type in MAY_MISS:
            self._watched = action, self.window.tab
            watch_input(self.window.tab)
        # An input that closes its tab, or replaces its page, is never confirmed.
        with contextlib.suppress(CommandFailed):
            self._perform(action)

    def serve_chooser(self, action: Action) -> bool:
        """Returns whether an open file chooser took the action. One that is meant for the page closes it."""
        window, kind = self.window, action.type
        if not window.chooser or kind in (ActionType.WAIT, ActionType.MOVE, ActionType.KEY_UP):
            return False
        if kind in (ActionType.SELECT, ActionType.TYPE):
            window.upload(action.text)
            return True
        is_key = kind in (ActionType.KEY, ActionType.KEY_DOWN)
        if is_key and parse_chord(action.text) != ["Escape"]:
            raise ActionError(
                f"That key does nothing now. {window.files.describe_offer()}. Escape closes it."
            )
        window.chooser = None
        window.note("The file chooser was closed, with no file chosen.")
        return is_key

    def remark(self) -> str:
        """Once the page has settled: what to say if the last action came to nothing."""
        watched, self._watched = self._watched, None
        with contextlib.suppress(Blocked):
            if watched and watched[1] is self.window.tab:
                return describe_miss(watched[0], read_uptake(self.window.tab))
        return ""

    def _perform(self, action: Action) -> None:
        tab, mouse, stage = self.window.tab, self.mouse, self._stage
        point, end = self._pixel(action.point), self._pixel(action.end)
        match action.type:
            case kind if kind in _CLICKS:
                self._await(mouse.click(tab, point, *_CLICKS[kind]))
            case ActionType.MOVE:
                self._await(mouse.move(tab, point))
            case ActionType.MOUSE_DOWN:
                self._press(point)
            case ActionType.MOUSE_UP:
                self._release(point)
            case ActionType.LONG_PRESS:
                self._press(point)
                self.settler.run(action.duration or DEFAULT_SECONDS, follow_through=False)
                self._release(point)
            case ActionType.DRAG:
                self._press(point)
                self.settler.run(action.duration, follow_through=False)
                self._release(end)
            case ActionType.SCROLL:
                self._wheel(point, (action.scroll[0] * PIXELS_PER_NOTCH, action.scroll[1] * PIXELS_PER_NOTCH))
            case ActionType.SWIPE:
                self._wheel(point, (point[0] - end[0], point[1] - end[1]))
            case ActionType.PINCH:  # as a touchpad reports it
                self._wheel(point, (0, -action.scroll[1] * math.log(2) * PIXELS_PER_NOTCH), _CONTROL)
            case ActionType.TYPE:
                self._type(action.text, math.inf if action.is_replayed else self._timeout)
            case ActionType.KEY:
                self._await(self.keyboard.press(tab, parse_chord(action.text)))
            case ActionType.KEY_DOWN:
                self._await(self.keyboard.down(tab, parse_chord(action.text)))
            case ActionType.KEY_UP:
                self._await(self.keyboard.up(tab, parse_chord(action.text)))
            case ActionType.SELECT:
                problem = select_option(
                    tab, self.window.options.viewport, point, action.text, _as_date(action.text)
                )
                if problem != "":
                    raise ActionError(problem or "There is no list or date field at that point.")
            case ActionType.WAIT if stage.is_live:
                self.settler.pass_real_time(action.duration or DEFAULT_SECONDS)
            case ActionType.WAIT:
                self.settler.run(action.duration or DEFAULT_SECONDS, follow_through=False)
            case ActionType.BACK | ActionType.FORWARD:
                stage.travel(-1 if action.type is ActionType.BACK else 1)
            case ActionType.HOME | ActionType.OPEN:
                stage.open(action.text if action.type is ActionType.OPEN else None)
            case ActionType.API:
                self.window.note(stage.call_api(action.text))

    def _pixel(self, point: Point) -> Point:
        viewport = self.window.options.viewport
        x, y = to_pixel(
            point, (round(viewport.width * viewport.scale), round(viewport.height * viewport.scale))
        )
        return x / viewport.scale, y / viewport.scale

    def _await(self, ticket: int) -> None:
        tab = self.window.tab
        self.window.channel.finish(ticket, lambda: tab.closed or tab.navigating or tab is not self.window.tab)

    def _press(self, point: Point) -> None:
        if self.mouse.held:
            self.mouse.up(self.window.tab)
        self.mouse.move(self.window.tab, point)
        self._await(self.mouse.down(self.window.tab))

    def _release(self, point: Point) -> None:
        try:
            if point != self.mouse.position:
                self._await(self.mouse.move(self.window.tab, point))
        finally:
            ticket = self.mouse.up(self.window.tab)
        self._await(ticket)
        self._await(self.mouse.move(self.window.tab, point))  # after an HTML5 drop, :hover waits for a move

    def _wheel(self, point: Point, delta: Point, modifiers: int = 0) -> None:
        tab = self.window.tab
        self._await(self.mouse.wheel(tab, point, delta, modifiers))
        # The compositor scrolls in a later frame than the one that confirms the wheel.
        tab.finish(tab.start_screenshot())

    def _type(self, text: str, seconds: float) -> None:
        """Each part has a step's time of its own, so that slow typing is not taken for a hang."""
        text = re.sub(r"[\x00-\x08\x0b-\x1f\x7f]", "", re.sub(r"\r\n?", "\n", text))
        deadline = time.monotonic() + seconds
        count = 0
        try:
            for count in self._typing(text):
                self.window.channel.allow(self._timeout)
                if count < len(text) and time.monotonic() > deadline:
                    raise CutShort(text, count)
        except (Blocked, CommandFailed):
            if text[count + 1 :]:
                self.window.note("A dialog or another page came up, so not all of the text may be typed.")
            raise

    def _typing(self, text: str) -> Iterator[int]:
        """Yields how many characters are typed, after each part."""
        at, piece = 0, ""
        while at < len(text):
            tab, before = self.window.tab, piece
            piece = re.split(r"[\n\t]", text[at:], maxsplit=1)[0] or text[at]
            if piece in "\n\t":
                self._await(self.keyboard.press(tab, parse_chord(piece)))
                self.settler.run(0, follow_through=False)  # Enter may lead to another page
                if piece == "\n" and at > _MAX_KEYSTROKES:
                    piece += self._insert_lines(before, text[at + 1 : -_LAST_KEYSTROKES])
            elif not self._set_whole_value(piece):
                pasted = len(piece) - _LAST_KEYSTROKES if len(piece) > _MAX_KEYSTROKES else 0
                if pasted:
                    self._await(tab.start("Input.insertText", text=piece[:pasted]))
                for start in range(pasted, len(piece), _KEYSTROKES_AT_ONCE):
                    if start:
                        yield at + start
                    self._await(self.keyboard.type(tab, piece[start : start + _KEYSTROKES_AT_ONCE]))
            yield (at := at + len(piece))

    def _insert_lines(self, typed: str, coming: str) -> str:
        """Whole lines at once, where Enter has just done no more than end the line `typed`."""
        tab = self.window.tab
        lines = "".join(f"{line}\n" for line in coming.partition("\t")[0].split("\n")[:-1][:_LINES_AT_ONCE])
        if not (lines and any(tab.in_frames("hasTypedLine", f"{typed[-1:]}\n").values())):
            return ""
        self._await(tab.start("Input.insertText", text=lines))
        return lines

    def _set_whole_value(self, text: str) -> bool:
        as_date = _as_date(text)
        is_value = as_date or _MAY_BE_A_FIELD_VALUE.fullmatch(text)
        return bool(is_value) and any(self.window.tab.in_frames("typeValue", text, as_date).values())


def _as_date(text: str) -> str:
    day = parse_date(text) if len(text) < 40 else None
    return day.isoformat() if day else ""
