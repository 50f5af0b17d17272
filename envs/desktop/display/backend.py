"""A user's display as a backend."""

import contextlib
import time
from collections.abc import Iterator, Mapping

from gui_gym.core.action import Action, ActionType
from gui_gym.core.backend import Element
from gui_gym.core.errors import BackendError, NoRoom, SetupError
from gui_gym.core.locale import Locale
from gui_gym.core.spaces import Frame
from gui_gym.core.task import Params, TaskSpec
from gui_gym.envs.desktop import controls
from gui_gym.envs.desktop.display.address import Address
from gui_gym.envs.desktop.display.machine import Machine
from gui_gym.envs.desktop.display.session import DisplaySession
from gui_gym.envs.desktop.windowed import WindowedBackend
from gui_gym.envs.desktop.wire import XFault


class DisplayBackend(WindowedBackend):
    """It takes the first of `machines` that no other env has, and keeps it until it is closed or lost."""

    def __init__(self, machines: Mapping[Address, Machine], settle_time: float, step_timeout: float) -> None:
        super().__init__()
        self._machines, self._times = machines, (settle_time, step_timeout)
        self._session: DisplaySession | None = None
        self._output, self._has_connected = "", False

    @property
    def session(self) -> DisplaySession:
        if self._session is None:
            raise BackendError("The display is not connected.")
        return self._session

    def prepare(self, task: TaskSpec, seed: int, t: Locale) -> Machine:
        self._output = ""
        if self._session and not self._session.x.is_broken:
            with contextlib.suppress(XFault):  # it may have been started again since
                self._session.begin()
                return self.state()
        self.close()
        self._session, self._has_connected = self._claim(), True
        self._session.begin()
        return self.state()

    def show(self, params: Params) -> Params:
        return {}

    def action_types(self) -> frozenset[ActionType]:
        lacking = set() if self.session.x.can_show_desktop() else {ActionType.HOME}
        shell = {ActionType.CLI} if self.state().shell else set()
        return controls.ACTION_TYPES - lacking | shell | {ActionType.WAIT}

    def act(self, action: Action) -> None:
        self._output = ""
        if action.type is ActionType.WAIT:
            time.sleep(action.duration or 1)
        elif action.type is ActionType.CLI:
            self._output = self._cli(action.text, self.state().run)
        else:
            self.session.perform(action)

    def observe(self) -> tuple[Frame, str]:
        self._forget_elements()
        frame, note = self.session.settled_frame()
        return frame, "\n".join(filter(None, (self._output, note)))

    def state(self) -> Machine:
        return self._machines[self.session.address]

    def url(self) -> str:
        return self.session.title()

    def versions(self, task: TaskSpec) -> dict[str, str]:
        if not self._session:  # an evaluation asks before its first episode
            return {}
        setup = self._session.x.setup
        return {"X server": f"{setup['vendor']} {setup['release_number']}"}

    def let_go(self) -> None:
        """So that no key repeats while the env waits for its next reset."""
        if self._session:
            self._session.let_go()

    def close(self) -> None:
        session, self._session = self._session, None
        if session:
            session.close()

    def _elements_by_window(self, with_sheets: bool, as_seen: bool = False) -> Iterator[list[Element]]:
        return self.session.elements_by_window(with_sheets, as_seen)

    def _claim(self) -> DisplaySession:
        faults, taken = [], []
        for address in self._machines:
            try:
                if session := DisplaySession.claim(address, *self._times):
                    return session
                taken.append(f"Another env is driving display {address.name}.")
            except XFault as error:
                faults.append(f"Display {address.name} cannot be used. {error}")
        if taken:
            raise NoRoom(" ".join([*faults, *taken, "Give display= a list, with one for each env."]))
        # A display that has never worked is far more likely a wrong one than a passing fault.
        raise (BackendError if self._has_connected else SetupError)(" ".join(faults))
