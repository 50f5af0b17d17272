"""Choose a device for an episode, by its health, its apps and its accounts."""

import threading
import time
from collections.abc import Collection, Sequence
from itertools import groupby

from gui_gym.core.errors import GuiGymError, SetupError
from gui_gym.envs.adb.faults import DEVICE, Busy, DeviceFault, Outage, Unfit, Unreachable, display_part
from gui_gym.envs.adb.health import Request
from gui_gym.envs.adb.lease import Lease, app_part
from gui_gym.envs.adb.ledger import Ledger, Trouble
from gui_gym.envs.adb.link import Link
from gui_gym.envs.adb.screen import read_displays

VIRTUAL = "virtual"
LONGEST_WAIT = 3600  # seconds, for a device that others hold

_TRUSTED, _DOUBTED, _SET_ASIDE = range(3)
_POLL_SECONDS = 0.25
_SHORT_WAIT = 0.5  # the envs of a vector trade devices as they reset
_NAMED = 8  # devices in a message


class Pool:
    """The devices that the user named. Pools share what they know through the ledger on disk."""

    def __init__(self, serials: Sequence[str], display: int | str, timeout: float) -> None:
        self._serials, self._display, self._timeout = serials, display, timeout
        self._has_leased = False

    def lease(self, request: Request, avoid: Collection[str], stopping: threading.Event | None) -> Lease:
        """With `stopping`, it waits for a good device until that is set. Without, it takes what is free."""
        deadline = time.monotonic() + (LONGEST_WAIT if stopping else _SHORT_WAIT)
        refusals, stop = dict[str, GuiGymError](), stopping or threading.Event()
        while not (lease := self._try_each(request, avoid, refusals, is_patient=bool(stopping))):
            is_busy = any(isinstance(error, Busy) for error in refusals.values())
            if not is_busy or time.monotonic() > deadline or stop.wait(_POLL_SECONDS):
                raise self._refusal(list(refusals.values()))
        self._has_leased = True
        return lease

    def _try_each(
        self, request: Request, avoid: Collection[str], refusals: dict[str, GuiGymError], is_patient: bool
    ) -> Lease | None:
        troubles = {serial: self._troubles(serial, request) for serial in self._serials}

        def standing(serial: str) -> int:
            if any(trouble.is_resting for trouble in troubles[serial]):
                return _SET_ASIDE
            return _DOUBTED if serial in avoid or (avoid and troubles[serial]) else _TRUSTED

        # Among equals the troubled go first, or a pool with devices to spare would never probe them.
        ranked = sorted((standing(serial), not troubles[serial], n) for n, serial in enumerate(self._serials))
        for rank, group in groupby(ranked, lambda entry: entry[0]):
            serials = [self._serials[entry[-1]] for entry in group]
            for serial in serials:
                earlier = refusals.get(serial)
                if isinstance(earlier, Unfit) or (rank == _SET_ASIDE and isinstance(earlier, DeviceFault)):
                    continue
                try:
                    return self._take(Link(serial, self._timeout), request)
                except (Busy, Unfit, DeviceFault) as error:
                    refusals[serial] = error
            if is_patient and any(isinstance(refusals[serial], Busy) for serial in serials):
                break
        return None

    def _troubles(self, serial: str, request: Request) -> list[Trouble]:
        parts = {DEVICE, *map(app_part, request.apps)}
        if isinstance(self._display, int):
            parts.add(display_part(self._display))
        return [trouble for part, trouble in Ledger(serial).read().troubles.items() if part in parts]

    def _take(self, link: Link, request: Request) -> Lease:
        numbers = [self._display] if isinstance(self._display, int) else self._virtual_displays(link)
        refusals: list[GuiGymError] = []
        for number in numbers:
            try:
                return Lease(link, number, request)
            except (Busy, DeviceFault) as error:
                if isinstance(error, DeviceFault) and error.part == DEVICE:
                    raise
                refusals.append(error)
        raise max(refusals, key=lambda error: isinstance(error, Busy))

    def _virtual_displays(self, link: Link) -> list[int]:
        ledger = Ledger(link.serial)
        try:
            link.check()
            found = read_displays(link).values()
        except DeviceFault as fault:
            ledger.note_fault(DEVICE, str(fault), is_certain=True)
            raise
        if not (numbers := [d.number for d in found if d.is_virtual and d.is_on and not d.is_private]):
            raise Unfit(f"{link.serial}: it has no virtual display. Start one with `scrcpy --new-display`.")
        troubles = ledger.read().troubles
        resting = {part for part, trouble in troubles.items() if trouble.is_resting}
        rested = [number for number in numbers if display_part(number) not in resting]
        return sorted(rested or numbers, key=lambda number: display_part(number) in troubles)

    def _refusal(self, errors: list[GuiGymError]) -> GuiGymError:
        """A device that never worked is the caller's to mend. One that stopped is a fault of the episode."""
        causes = " ".join(map(str, errors[:_NAMED])) + (" And more." if len(errors) > _NAMED else "")
        faults = [error for error in errors if isinstance(error, DeviceFault)]
        if faults and (self._has_leased or not all(isinstance(fault, Unreachable) for fault in faults)):
            return Outage(f"No device works. {causes}")
        if any(isinstance(error, Busy) for error in errors):
            return Busy(f"No device is free. {causes}")
        return SetupError(f"No device can play this. {causes}")
