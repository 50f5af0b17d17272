"""One recording, from its start to the stop key."""

import queue
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from gui_gym.core.action import Action, ActionType
from gui_gym.demonstrations.record.camera import INTERVAL, Camera, Shot
from gui_gym.demonstrations.record.events import Event, KeyEvent
from gui_gym.demonstrations.record.listening import Listeners
from gui_gym.demonstrations.record.merging import Merger, RecordedAction
from gui_gym.demonstrations.record.passwords import REPORT_SECONDS, PasswordWatch
from gui_gym.demonstrations.record.recording import Recording

MAX_ACTIONS = 2000

_SAVING_SECONDS = 0.25  # from one save to the next, at least
_SETTLING_SECONDS = 1.0  # after an input, for which its effect is still saved
_EARLY_SECONDS = 0.1  # a program may report a key before our own listener has seen it


@dataclass(frozen=True)
class Hotkeys:
    pause: str
    stop: str


class RecordingSession:
    """Records until the user stops it. `show` is told again and again whether it is paused."""

    def __init__(
        self,
        camera: Camera,
        recording: Recording,
        watch: PasswordWatch,
        keys: Hotkeys,
        show: Callable[[bool], None],
    ) -> None:
        self._watch = watch
        self.merger: Merger[Shot] = Merger(camera.area)
        self._camera, self._recording, self._keys, self._show = camera, recording, keys, show
        self._is_paused = self._is_stopped = self._is_interrupted = self._is_pause_down = False
        self._last_input = self._last_save = -_SETTLING_SECONDS
        self._ending: Shot | None = None  # the screen as it was when it was paused or stopped

    def interrupt(self) -> None:
        """Stop the recording, from a signal's handler."""
        self._is_interrupted = True

    def run(self, listeners: Listeners) -> bool:
        """Whatever ends it, what came before is saved as a draft. Returns whether the user stopped it."""
        while not (listeners.is_ready() or self._is_interrupted):
            time.sleep(INTERVAL / 2)
        while not listeners.events.empty():  # nothing has said yet that it is recording
            self.merger.skip(listeners.events.get())
        self._now = self._camera.latest()
        try:
            while not (self._is_stopped or self._is_interrupted or self._recording.actions >= MAX_ACTIONS):
                listeners.check()
                self._show(self._is_paused)
                self._take(listeners.events, INTERVAL / 2)
                self._now = self._ending or self._camera.latest()
                is_due = time.monotonic() >= self._last_save + _SAVING_SECONDS
                if is_due and self._last_save < self._last_input + _SETTLING_SECONDS:
                    self.save()
            if self._is_interrupted:
                self._take(listeners.events, INTERVAL)
                self.merger.drop_last(Action(ActionType.KEY, text="ctrl+c"))
        finally:
            time.sleep(REPORT_SECONDS * self._watch.is_on)
            self.save()
        return self._is_stopped or self._is_interrupted

    def passwords(self) -> list[RecordedAction[Shot]]:
        """The texts that went into a password field, or of which that cannot be known yet."""
        texts, now = self.merger.texts(), time.monotonic()
        # A program that hangs reports late, so a report counts for a text until the next one begins.
        limits = [*(move.began for move in texts[1:]), now]
        return [
            move
            for move, limit in zip(texts, limits, strict=False)
            if (self._watch.is_on and now < move.time + REPORT_SECONDS)
            or self._watch.took(
                move.action.text, move.began - _EARLY_SECONDS, max(limit, move.time + REPORT_SECONDS)
            )
        ]

    def save(self, removed: Sequence[RecordedAction[Shot]] = (), is_finished: bool = False) -> None:
        self._last_save = time.monotonic()
        self._recording.save(self.merger.actions([*self.passwords(), *removed]), self._now, is_finished)

    def _take(self, events: "queue.SimpleQueue[Event]", seconds: float) -> None:
        try:
            while not self._is_stopped:
                self._handle(events.get(timeout=seconds))
                seconds = 0
        except queue.Empty:
            pass

    def _handle(self, event: Event) -> None:
        key = event.key if isinstance(event, KeyEvent) else ""
        if not (self._is_paused or key in (self._keys.pause, self._keys.stop)):
            self._last_input = event.time
            return self.merger.add(event, self._camera.before(event.time))
        self.merger.skip(event)
        is_down = isinstance(event, KeyEvent) and event.is_down
        if key == self._keys.stop and is_down:
            self._is_stopped, self._ending = True, self._ending or self._camera.before(event.time)
        elif key == self._keys.pause:
            if is_down and not self._is_pause_down:  # a key that is held repeats
                self._is_paused, self._last_input = not self._is_paused, event.time
                self._ending = self._camera.before(event.time) if self._is_paused else None
                self._camera.forget()
            self._is_pause_down = is_down
        return None
