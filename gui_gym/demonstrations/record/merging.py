"""Merge raw events into actions. The last one grows as events come, so the list is whole at any time."""

import math
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from gui_gym.core.action import Action, ActionType
from gui_gym.core.errors import ActionError
from gui_gym.core.keys import parse_chord
from gui_gym.core.spaces import MAX_DURATION, MAX_SCROLL, MAX_TEXT
from gui_gym.demonstrations.record.events import Area, ButtonEvent, Event, KeyEvent, Place, WheelEvent

Shot = TypeVar("Shot")

HIDDEN = "<secret>"
MODIFIERS = ("ctrl", "alt", "shift", "meta")
CLICK_SECONDS, HOLD_SECONDS, SCROLL_SECONDS = 0.4, 0.8, 1.0
CLICK_SLOP, SCROLL_SLOP = 5, 50  # pixels

_CLICKS = {"left": ActionType.CLICK, "right": ActionType.RIGHT_CLICK, "middle": ActionType.MIDDLE_CLICK}
_REPEATS = {ActionType.CLICK: ActionType.DOUBLE_CLICK, ActionType.DOUBLE_CLICK: ActionType.TRIPLE_CLICK}
_DEAD_KEYS = frozenset(map(chr, range(0x300, 0x370)))
_BARE_ACCENTS = {"\u0300": "`", "\u0301": "´", "\u0302": "^", "\u0303": "~", "\u0308": "¨"}


@dataclass
class RecordedAction(Generic[Shot]):
    """One action that the user's events add up to.

    `held` are the modifiers during a pointer's action, and `time` is that of its latest event. `began` is the
    time of a text's first key.
    """

    action: Action
    before: Shot
    time: float
    place: Place = (0, 0)
    held: str = ""
    began: float = 0


class Merger(Generic[Shot]):
    """Merges events into actions.

    Each event comes with the screen from before it. `lost` counts those that no action can say.
    """

    def __init__(self, area: Area) -> None:
        self.lost = 0
        self._area = area
        self._moves: list[RecordedAction[Shot]] = []
        self._open: RecordedAction[Shot] | None = None  # the last move, while it may grow
        self._pressed: dict[str, RecordedAction[Shot]] = {}
        self._held: set[str] = set()
        self._lone_meta: RecordedAction[Shot] | None = None
        self._accent = ""

    def texts(self) -> list[RecordedAction[Shot]]:
        """The moves that type something."""
        return [move for move in self._moves if move.action.type is ActionType.TYPE and move.action.text]

    def actions(self, hidden: Sequence[RecordedAction[Shot]] = ()) -> list[tuple[Action, Shot]]:
        """The moves as actions. Those in `hidden` type `HIDDEN` in place of their text."""
        listed, hidden_ids = [], set(map(id, hidden))
        for move in self._moves:
            down, up = (Action(kind, text=move.held) for kind in (ActionType.KEY_DOWN, ActionType.KEY_UP))
            if move.action != Action(ActionType.TYPE):  # all of it was erased
                action = replace(move.action, text=HIDDEN) if id(move) in hidden_ids else move.action
                listed += [(a, move.before) for a in ([down, action, up] if move.held else [action])]
        return listed

    def add(self, event: Event, before: Shot) -> None:
        if isinstance(event, KeyEvent):
            return self._key(event, before)
        self._lone_meta, self._accent = None, ""
        if isinstance(event, ButtonEvent) and not event.is_down:
            return self._release(event)
        if not self._area.holds(event.place) or (
            isinstance(event, ButtonEvent) and event.button not in _CLICKS
        ):
            return self._lose()
        if isinstance(event, WheelEvent):
            return self._scroll(event, before)
        click = Action(_CLICKS[event.button], self._area.share(event.place))
        self._pressed[event.button] = RecordedAction(click, before, event.time, event.place, self._chord())
        return None

    def skip(self, event: Event) -> None:
        """Leave an event out, and merge nothing across it.

        A modifier that is let go meanwhile must not stick.
        """
        if isinstance(event, KeyEvent):
            self._note_modifier(event)
        self._open, self._lone_meta, self._accent = None, None, ""
        self._pressed.clear()

    def drop_last(self, action: Action) -> None:
        if self._moves and self._moves[-1].action == action:
            self._moves.pop()

    def _lose(self) -> None:
        self.lost, self._open = self.lost + 1, None

    def _append(self, move: RecordedAction[Shot]) -> None:
        self._moves.append(move)
        self._open = move

    def _chord(self, *keys: str) -> str:
        return "+".join([*(name for name in MODIFIERS if name in self._held), *keys])

    def _release(self, event: ButtonEvent) -> None:
        if not (move := self._pressed.pop(event.button, None)):
            return
        last, click, seconds = self._open, move.action, min(event.time - move.time, MAX_DURATION)
        if click.type is ActionType.CLICK:
            if math.dist(move.place, event.place) > CLICK_SLOP:
                x, y = (min(max(share, 0), 1) for share in self._area.share(event.place))
                move.action = replace(click, type=ActionType.DRAG, end=(x, y))
            elif seconds >= HOLD_SECONDS:
                move.action = replace(click, type=ActionType.LONG_PRESS, duration=round(seconds, 1))
            elif last and last.action.type in _REPEATS and _follows(last, move, CLICK_SECONDS, CLICK_SLOP):
                last.action, last.time = replace(last.action, type=_REPEATS[last.action.type]), move.time
                return
        self._append(move)

    def _scroll(self, event: WheelEvent, before: Shot) -> None:
        dx, dy = (min(max(notches, -MAX_SCROLL), MAX_SCROLL) for notches in event.notches)
        if not (dx or dy):
            return
        action, last = Action(ActionType.SCROLL, self._area.share(event.place), scroll=(dx, dy)), self._open
        move = RecordedAction(action, before, event.time, event.place, self._chord())
        if (
            last
            and last.action.type is ActionType.SCROLL
            and _follows(last, move, SCROLL_SECONDS, SCROLL_SLOP)
        ):
            x, y = last.action.scroll
            if x * dx + y * dy > 0 and max(abs(x + dx), abs(y + dy)) <= MAX_SCROLL:
                last.action, last.time = replace(last.action, scroll=(x + dx, y + dy)), event.time
                return
        self._append(move)

    def _note_modifier(self, event: KeyEvent) -> bool:
        if is_modifier := event.key in (*MODIFIERS, "alt_gr"):
            (self._held.add if event.is_down else self._held.discard)(event.key)
        return is_modifier

    def _key(self, event: KeyEvent, before: Shot) -> None:
        key, lone_meta, self._lone_meta = event.key, self._lone_meta, None
        if self._note_modifier(event):
            # By itself, it opens a launcher.
            if key == "meta" and event.is_down and self._held == {key}:
                self._lone_meta = lone_meta or RecordedAction(
                    Action(ActionType.KEY, text=key), before, event.time
                )
            elif key == "meta" and lone_meta and not event.is_down:
                self._append(lone_meta)
        elif not event.is_down:
            self._lone_meta = lone_meta
        elif len(key) == 1 and (self._held <= {"shift"} or "alt_gr" in self._held):  # Windows adds ctrl to it
            self._type(self._composed(key), event.time, before)
        elif key != "backspace" or self._held - {"shift"} or not self._erase():
            self._press(key, event.time, before)

    def _composed(self, key: str) -> str:
        accent, self._accent = self._accent, ""
        if not accent:
            self._accent = key if key in _DEAD_KEYS else ""
            return "" if self._accent else key
        if key in (" ", accent):
            return _BARE_ACCENTS.get(accent, f" {accent}")
        return unicodedata.normalize("NFC", key + accent)

    def _type(self, text: str, time: float, before: Shot) -> None:
        last = self._open
        if last and last.action.type is ActionType.TYPE and len(last.action.text + text) <= MAX_TEXT:
            last.action, last.time = replace(last.action, text=last.action.text + text), time
        else:
            self._append(RecordedAction(Action(ActionType.TYPE, text=text), before, time, began=time))

    def _erase(self) -> bool:
        if self._accent:
            self._accent = ""
        elif self._open and self._open.action.type is ActionType.TYPE and self._open.action.text:
            self._open.action = replace(self._open.action, text=self._open.action.text[:-1])
        else:
            return False
        return True

    def _press(self, key: str, time: float, before: Shot) -> None:
        chord, self._accent = self._chord("space" if key == " " else key.lower()), ""
        try:
            parse_chord(chord)
        except ActionError:
            return self._lose()
        return self._append(RecordedAction(Action(ActionType.KEY, text=chord), before, time))


def _follows(last: RecordedAction[Shot], move: RecordedAction[Shot], seconds: float, pixels: float) -> bool:
    is_near = math.dist(last.place, move.place) <= pixels
    return is_near and move.time - last.time <= seconds and last.held == move.held
