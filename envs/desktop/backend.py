"""The desktop as a backend."""

import re
import shlex
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from gui_gym.core.action import Action, ActionDict, ActionType
from gui_gym.core.backend import Element
from gui_gym.core.errors import ActionError, BackendError, SetupError, TaskError
from gui_gym.core.free_play import is_free_play
from gui_gym.core.locale import Locale
from gui_gym.core.spaces import Frame
from gui_gym.core.task import Params, TaskSpec
from gui_gym.envs.desktop import controls, dating, interruptions, shell
from gui_gym.envs.desktop.desktop import Desktop, Options
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.reader import HomeReader
from gui_gym.envs.desktop.program import all_programs, harmless_changes, programs_for
from gui_gym.envs.desktop.requirements import require_program, require_programs
from gui_gym.envs.desktop.sandbox import HOME_SIGN, Result, Stamped
from gui_gym.envs.desktop.spare import Spare
from gui_gym.envs.desktop.stage import DesktopStage
from gui_gym.envs.desktop.versions import versions_of
from gui_gym.envs.desktop.windowed import WindowedBackend
from gui_gym.envs.desktop.wire import XFault

ACTION_TYPES = controls.ACTION_TYPES | {ActionType.WAIT, ActionType.OPEN, ActionType.CLI}

_WHAT_IS_INSIDE = (
    "The sandbox holds /usr. Name other files with mounts=, and what it needs set with variables=."
)


class DesktopBackend(WindowedBackend):
    """`command` takes the place of each task's `start`."""

    def __init__(self, options: Options, command: Sequence[str], cli_timeout: float) -> None:
        super().__init__()
        self._options, self._command, self._cli_timeout = options, command, cli_timeout
        self._running: Desktop | None = None
        self._spare: Spare | None = None
        self._reader: HomeReader | None = None
        self._notices: interruptions.Notices | None = None
        self._home, self._output, self._starts = Home(), "", 0

    @property
    def desktop(self) -> Desktop:
        if self._running is None:
            raise BackendError("The desktop did not start.")
        return self._running

    def prepare(self, task: TaskSpec, seed: int, t: Locale) -> Home:
        require_programs(task.needs, t)
        self._task, self._t, self._home, self._reader = task, t, Home(), None
        is_open_ended = bool(self._command) or is_free_play(task.id)
        needs = None if is_open_ended else (*task.needs, *task.start.split()[:1])
        self._options = replace(self._options, programs=programs_for(needs))
        if isinstance(task.stage, DesktopStage):
            task.stage.furnish(self._home, seed, t)
        for path in map(Path, task.files):
            self._home.write(path.name, path.read_bytes())
        return self._home

    def show(self, params: Params) -> Params:
        command = self._command or [word.format_map(params) for word in shlex.split(self._task.start)]
        if program := next((each for each in all_programs() if [each.name] == command[:1]), None):
            if program.is_on_request:
                require_program(program, self._t)
            command = [*program.command, *command[1:]]
        self._output = ""
        self._replace_desktop()
        entries = {
            path: None
            if file.kind == "folder"
            else Stamped(file.data, self._home.modes.get(path, 0o755 if file.is_executable else 0o644))
            for path, file in self._home.files.items()
        }
        t, programs = self._t, self._options.programs
        start = self._task.clock_in(t) or t.start
        moment, times = dating.seconds(start), dating.file_times(self._home, start, t)
        try:
            self.desktop.furnish(
                entries | shell.episode_entries(programs, self._home, moment, t), moment, times
            )
        except OSError as error:
            raise TaskError(f"The files of {self._task.id!r} do not fit in the home: {error}") from None
        command = [re.sub(HOME_SIGN, self.desktop.sandbox.home, word) for word in command]
        self._reader = HomeReader(self.desktop.sandbox.home_descriptor, self._home, programs)
        if command and (problem := self.desktop.launch(command, meanwhile=self._reader.read)):
            # A command that has never run is far more likely a wrong one than a passing fault.
            if self._command and not self._starts:
                raise SetupError(f"{shlex.join(command)} did not start. {problem}\n{_WHAT_IS_INSIDE}")
            raise BackendError(f"{shlex.join(command)} did not start. {problem}")
        self._starts += 1
        self._notices = interruptions.Notices(self.desktop, t) if t.is_hard else None
        return {}

    def action_types(self) -> frozenset[ActionType]:
        return ACTION_TYPES

    def act(self, action: Action) -> None:
        self._output = ""
        self.desktop.check()
        if action.type is ActionType.WAIT:
            time.sleep(action.duration or 1)
        elif action.type is ActionType.OPEN:
            self._output = self._open(action.text)
        elif action.type is ActionType.CLI:
            self._output = self._cli(action.text, self._run)
        else:
            with self.desktop.settler.acting(is_timed=not action.is_replayed):
                controls.perform(action, self.desktop.pointer, self.desktop.keyboard, self._options.size)

    def observe(self) -> tuple[Frame, str]:
        self._forget_elements()
        frame = self.desktop.settled_frame()
        if self._notices and self._notices.maybe_show():
            frame = self.desktop.settled_frame()
        return frame, self._output

    def steps_owed(self) -> int:
        return self._notices.count * interruptions.STEPS_OWED if self._notices else 0

    def way_past(self) -> ActionDict | None:
        """For an oracle: the action that closes the notice or question in front, if there is one."""
        return interruptions.way_past(self.url(), self._t) if self._notices else None

    def state(self) -> Home:
        return self._reader.read() if self._reader else self._home

    def blames_policy(self, error: Exception) -> bool:
        """Its code can crash or shut out the X server, and end the sandbox, but can signal neither."""
        if not self._running or self._running.was_signalled():
            return False
        return (
            isinstance(error, XFault) or not self._running.sandbox.is_alive() or super().blames_policy(error)
        )

    def harmless(self) -> tuple[str, ...]:
        return harmless_changes(self._options.programs)

    def url(self) -> str:
        return self.desktop.title()

    def versions(self, task: TaskSpec) -> dict[str, str]:
        return versions_of(("Xvfb", "jwm", *self._command[:1], *map(str, task.needs)))

    def close(self) -> None:
        running, spare = self._running, self._spare
        self._running = self._spare = self._reader = self._notices = None
        for part in (running, spare):
            if part:
                part.close()

    def _replace_desktop(self) -> None:
        """An env that is reset twice will be reset again, so from then on the next desktop starts early.

        A hard world's cannot, since its panel has the episode's date.
        """
        old, spare, self._running, self._spare = self._running, self._spare, None, None
        self._running = spare.take() if spare else None
        if self._running and (self._t.is_hard or self._running.programs != self._options.programs):
            self._running.close()
            self._running = None
        if self._running:
            self._spare = Spare(self._options, self._t, after=old)
            return
        if old:
            old.close()
        self._running = Desktop(self._options, self._t)
        self._spare = Spare(self._options, self._t) if old and not self._t.is_hard else None

    def _open(self, name: str) -> str:
        programs = self.desktop.programs
        if not (program := next((each for each in programs if each.is_called(name)), None)):
            raise ActionError(f"OPEN takes one of: {', '.join(self._t(each.title) for each in programs)}.")
        is_open = self.desktop.open(program, self._cli_timeout)
        return "" if is_open else f"{self._t(program.title)} opened no window."

    def _run(self, command: str) -> Result:
        bash = f"{self.desktop.sandbox.home}/{shell.DATED_BASH}" if self._t.is_hard else "/bin/bash"
        return self.desktop.sandbox.run([bash, "-c", command], self._cli_timeout)

    def _elements_by_window(self, with_sheets: bool, as_seen: bool = False) -> Iterator[list[Element]]:
        return self.desktop.elements_by_window(with_sheets, as_seen)
