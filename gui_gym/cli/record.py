"""`gui-gym record`."""

import contextlib
import re
import signal
import sys
import time
from pathlib import Path
from typing import Annotated

import typer

from gui_gym import UsageError
from gui_gym.cli.options import optional
from gui_gym.cli.output import console, errors
from gui_gym.core.languages import check_language
from gui_gym.core.spaces import MAX_TEXT
from gui_gym.demonstrations.record.badge import Badge
from gui_gym.demonstrations.record.camera import Camera, Shot
from gui_gym.demonstrations.record.listening import Listeners
from gui_gym.demonstrations.record.merging import HIDDEN, RecordedAction
from gui_gym.demonstrations.record.passwords import PasswordWatch
from gui_gym.demonstrations.record.recording import Recording
from gui_gym.demonstrations.record.session import MAX_ACTIONS, Hotkeys, RecordingSession

_KEYS = (*(f"f{number}" for number in range(1, 21)), "pause", "insert", "escape")
_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP")


def record(
    instruction: Annotated[str, typer.Argument(help="The task that you will show, as you would ask for it.")],
    out: Annotated[Path | None, optional("A new folder.", "runs/recording-TIME")] = None,
    pause_key: Annotated[
        str, typer.Option(help="Pauses and resumes: f1 to f20, pause, insert, escape.")
    ] = "f8",
    stop_key: Annotated[str, typer.Option(help="Ends the recording.")] = "f9",
    monitor: Annotated[int | None, optional("From 1, or 0 for all as one.", "the primary", min=0)] = None,
    badge: Annotated[bool, typer.Option(help="Show a badge on the screen, and so in the frames.")] = True,
    locale: Annotated[str, typer.Option(help="The instruction's language, such as zh.")] = "en",
) -> None:
    """Record your own desktop as a trajectory. It shows what you typed for review at the end."""
    keys = Hotkeys(_read_key("--pause-key", pause_key), _read_key("--stop-key", stop_key))
    if keys.pause == keys.stop:
        raise UsageError(f"--pause-key and --stop-key are both {keys.stop}.")
    if not 0 < len(instruction := instruction.strip().encode(errors="replace").decode()) <= MAX_TEXT:
        raise UsageError(f"The instruction has 1 to {MAX_TEXT:,} characters.")
    check_language("--locale", locale)
    with contextlib.ExitStack() as ending:
        listeners = ending.enter_context(contextlib.closing(Listeners()))
        camera = ending.enter_context(contextlib.closing(Camera(monitor)))
        sign = ending.enter_context(contextlib.closing(Badge(camera.area))) if badge else None
        recording = Recording(
            out or Path("runs", time.strftime("recording-%Y%m%d-%H%M%S")), instruction, locale
        )
        watch = ending.enter_context(contextlib.closing(PasswordWatch()))
        if not watch.is_on:
            errors.print("Password fields cannot be detected here, so pause for passwords.")
        session = RecordingSession(camera, recording, watch, keys, _Status(keys, sign).show)
        for number in filter(None, (getattr(signal, name, None) for name in _SIGNALS)):
            ending.callback(signal.signal, number, signal.signal(number, lambda *_: session.interrupt()))
        try:
            is_finished = session.run(listeners)
        finally:
            if not recording.actions:
                recording.discard()
    if recording.actions:
        session.save(_review(session), is_finished)
    _conclude(recording, session.merger.lost)


def _review(session: RecordingSession) -> list[RecordedAction[Shot]]:
    """Show what was typed. Returns the texts that the user removes."""
    secret = set(map(id, session.passwords()))
    if secret:
        errors.print(f"Texts typed into a password field, and stored as {HIDDEN}: {len(secret)}.")
    texts = {
        str(n): move for n, move in enumerate((m for m in session.merger.texts() if id(m) not in secret), 1)
    }
    if not texts:
        return []
    errors.print("You typed:", *(f"{n:>4}  {move.action.text!r}" for n, move in texts.items()), sep="\n")
    if not sys.stdin.isatty():
        return []
    if sys.platform != "win32":  # keys that the terminal got while it was recording are no reply
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)
    while True:
        reply = errors.input("Numbers of those to remove, or all. Enter keeps them: ")
        words = re.findall(r"[^\s,]+", reply.lower())
        if words == ["all"] or all(word in texts for word in words):
            return [move for n, move in texts.items() if n in words or words == ["all"]]
        errors.print(f"Give numbers from 1 to {len(texts)}, with spaces or commas between.")


def _read_key(option: str, name: str) -> str:
    if (key := name.strip().lower()) not in _KEYS:
        raise UsageError(f"{option} is one key: f1 to f20, pause, insert or escape, and not {name!r}.")
    return key


class _Status:
    def __init__(self, keys: Hotkeys, badge: Badge | None) -> None:
        self._keys, self._badge, self._said = keys, badge, ""

    def show(self, is_paused: bool) -> None:
        state, verb = ("Paused", "resumes") if is_paused else ("Recording", "pauses")
        text = f"{state}. {self._keys.pause.title()} {verb}, {self._keys.stop.title()} stops."
        if self._badge:
            self._badge.show(text, is_paused)
        if text != self._said:
            errors.print(text, style="bold" if is_paused else "bold red")
            self._said = text


def _conclude(recording: Recording, lost: int) -> None:
    if lost:
        errors.print(f"Inputs left out, on another monitor or of a key or button with no action: {lost}.")
    if not recording.actions:
        return errors.print("Nothing was recorded.")
    if recording.actions >= MAX_ACTIONS:
        errors.print(f"A recording stops at {MAX_ACTIONS:,} actions.")
    return console.print(f"Actions recorded: {recording.actions}. Next: gui-gym workflow {recording.folder}")
