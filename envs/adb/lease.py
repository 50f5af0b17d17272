"""One episode's hold on a device, or on one of its displays."""

import os

from filelock import BaseFileLock

from gui_gym.envs.adb import apps, health
from gui_gym.envs.adb.faults import APP, DEVICE, Busy, DeviceFault, display_part
from gui_gym.envs.adb.health import Request
from gui_gym.envs.adb.ledger import Ledger, release
from gui_gym.envs.adb.link import Link
from gui_gym.envs.adb.screen import DeviceScreen
from gui_gym.envs.adb.undo import Undo


def app_part(name: str) -> str:
    return f"{APP} {apps.key_of(name)}"


class Lease:
    """Making one claims, probes and wakes the device. It raises `Busy`, `Unfit` or `DeviceFault`."""

    def __init__(self, link: Link, display: int, request: Request) -> None:
        self.link, self.ledger, self._request = link, Ledger(link.serial), request
        self.is_alone = request.whole or not display
        self.parts = [DEVICE, display_part(display), *map(app_part, request.apps)]
        self._claims = {*map(app_part, request.apps), *request.claims}
        self._locks: list[BaseFileLock] = []
        abandoned = self._claim(display)
        try:
            self.facts = health.read_facts(link)
            self.undo = Undo(link, self.ledger, self._slot, self.facts.identity)
            for slot in abandoned:
                self.undo.run(slot)
            self.packages = health.check_fit(link, request)
            self.screen = DeviceScreen(link, display)
            health.wake(link, self.screen)
        except BaseException as error:
            if isinstance(error, DeviceFault):  # before the claim ends, so that nobody else probes in vain
                self.ledger.note_fault(error.part, str(error), is_certain=True)
            self._let_go()
            raise

    def claim_app(self, package: str) -> bool:
        """An app runs on one display at a time, so opening it would take it from another episode."""
        if self._slot == DEVICE or app_part(package) in self._claims:
            return True
        with self.ledger.edit():
            if locks := self.ledger.take([app_part(package)]):
                self._locks += locks
                self._claims.add(app_part(package))
        return bool(locks)

    def end(self, fault: DeviceFault | None) -> DeviceFault | None:
        """Undo its changes, and note the device's health. Returns the fault that kept it from undoing."""
        unfinished = None
        try:
            try:
                self.undo.run()
            except DeviceFault as error:
                unfinished = error
            if failure := fault or unfinished:
                own_app = app_part(self._request.apps[0]) if self._request.apps else DEVICE
                part = own_app if failure.part == APP else failure.part
                self.ledger.note_fault(part, str(failure), is_certain=bool(unfinished) and part == DEVICE)
            else:
                self.ledger.note_health(self.parts)
        finally:
            self._let_go()
        return unfinished

    def _claim(self, display: int) -> list[str]:
        """Returns the leases that ended without undoing their changes. Those take the whole device."""
        with self.ledger.edit() as record:
            abandoned = [slot for slot in record.changes if slot not in record.holders]
            self._slot = DEVICE if self.is_alone or abandoned else display_part(display)
            is_shut = DEVICE in record.holders or (self._slot == DEVICE and bool(record.holders))
            if is_shut or not (locks := self.ledger.take([self._slot, *sorted(self._claims)])):
                raise Busy(f"{self.link.serial} is leased by {', '.join(record.holders.values())}.")
            self._locks += locks
            record.holders[self._slot] = f"process {os.getpid()} for {self._request.holder}"
        return abandoned

    def _let_go(self) -> None:
        try:
            with self.ledger.edit() as record:
                release(self._locks)
                record.holders.pop(self._slot, None)
        finally:
            release(self._locks)


def probe(link: Link) -> None:
    """Try a device now, whatever its pause. Its apps and displays get their next chance at once."""
    Lease(link, 0, Request("a probe")).end(None)
    with Ledger(link.serial).edit() as record:
        for trouble in record.troubles.values():
            trouble.probe_at = 0
