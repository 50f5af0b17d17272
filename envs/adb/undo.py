"""Put a device back as it was. What that takes is on disk first, so a lost link or a kill only delays it."""

import logging

from gui_gym.envs.adb import folder, settings
from gui_gym.envs.adb.faults import APP, DeviceFault
from gui_gym.envs.adb.ledger import Changes, Ledger
from gui_gym.envs.adb.link import Command, Link
from gui_gym.envs.adb.settings import Setting

logger = logging.getLogger("gui_gym")


class Undo:
    """Of one lease."""

    def __init__(self, link: Link, ledger: Ledger, slot: str, identity: str) -> None:
        self._link, self._ledger, self._slot, self._identity = link, ledger, slot, identity

    def add(self, command: Command) -> None:
        """Commands run last first. Each must be harmless if it runs twice, or its change was never made."""
        with self._ledger.edit() as record:
            changes = record.changes.setdefault(self._slot, Changes(identity=self._identity))
            if list(command) not in changes.commands:
                changes.commands.append(list(command))

    def add_file(self, data: bytes | None) -> None:
        """Our folder goes, and any file in it that holds this."""
        with self._ledger.edit() as record:
            changes = record.changes.setdefault(self._slot, Changes(identity=self._identity))
            changes.files = [*(changes.files or ()), *([] if data is None else [folder.digest_of(data)])]

    def files(self) -> list[str]:
        """The digests of those that this lease wrote."""
        changes = self._ledger.read().changes.get(self._slot)
        return (changes and changes.files) or []

    def keep_settings(self) -> None:
        """Those that tasks watch go back to these values, whoever changes them."""
        values = settings.read_settings(self._link)
        with self._ledger.edit() as record:
            record.changes.setdefault(self._slot, Changes(identity=self._identity)).settings = values

    def put(self, setting: Setting, value: str) -> None:
        if (before := settings.read_values(self._link, setting)[0]) != value:
            self.add(setting.setter(before))
            self._link.read(setting.setter(value))

    def run(self, slot: str | None = None) -> None:
        """This lease's, or what another left behind. It stays on disk if the device fails meanwhile."""
        slot = slot or self._slot
        if not (changes := self._ledger.read().changes.get(slot)):
            return
        if changes.identity == self._identity:
            for command in reversed(changes.commands):
                if (reply := self._link.run(command)).status or "Error" in reply.said:
                    logger.warning("%s: `%s` failed: %s", self._link.serial, " ".join(command), reply.brief)
            if changes.files is not None:
                folder.clear(self._link, changes.files)
            self._put_back(changes.settings)
        with self._ledger.edit() as record:
            record.changes.pop(slot, None)

    def _put_back(self, wanted: dict[str, str]) -> None:
        now = settings.read_settings(self._link) if wanted else {}
        for name, value in wanted.items():
            setting, current = settings.SETTINGS[name], now.get(name, "")
            if current == value or (setting.command and setting.meaning(current) == setting.meaning(value)):
                continue
            try:
                settings.apply(self._link, name, value)
            except DeviceFault as fault:
                if fault.part != APP:
                    raise
                logger.warning("A setting was not put back. %s", fault)
            now = settings.read_settings(self._link)
