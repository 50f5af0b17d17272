"""A window's downloads and uploads. A page gets only the files on offer, never one that the policy names."""

import os
import re
import shutil
import tempfile
import weakref
from collections.abc import Sequence
from pathlib import Path

from gui_gym.core.errors import ActionError
from gui_gym.core.task import Event
from gui_gym.envs.shared.browser.channel import Channel
from gui_gym.envs.shared.browser.connection import Message

MAX_DOWNLOAD_BYTES = 256 * 2**20  # for all downloads of an episode together


class Files:
    def __init__(self, channel: Channel, context_id: str, uploads: Sequence[Path]) -> None:
        self._channel, self._context_id = channel, context_id
        self.on_offer = {path.name: path for path in uploads}
        self.in_progress: dict[str, str] = {}
        self._sizes: dict[str, int] = {}
        self._folder = Path(tempfile.gettempdir(), f"gui-gym-downloads-{context_id}")  # made on first use
        self.remove = weakref.finalize(self, _remove, self._folder, os.getpid() if context_id else 0)
        behaviour = {"behavior": "allowAndName", "downloadPath": str(self._folder), "eventsEnabled": True}
        if context_id:  # in the user's own profile, downloads go where the user has them go
            channel.post("Browser.setDownloadBehavior", browserContextId=context_id, **behaviour)

    def begin(self, params: Message) -> None:
        name = re.sub(r"[/\\\0]", "_", params["suggestedFilename"]).strip(". ")[-80:]
        self.in_progress[params["guid"]] = name or "download"

    def progress(self, params: Message) -> Event | None:
        """Follow a download. Returns its event once it ends, with no `path` if it failed."""
        guid = params["guid"]
        if guid not in self.in_progress:
            return None
        self._sizes[guid] = int(max(params["receivedBytes"], params["totalBytes"]))
        too_large = sum(self._sizes.values()) > MAX_DOWNLOAD_BYTES
        if params["state"] == "inProgress" and not too_large:
            return None
        name, saved = self.in_progress.pop(guid), self._folder / guid
        if too_large or params["state"] != "completed":
            self._channel.post("Browser.cancelDownload", guid=guid, browserContextId=self._context_id)
            saved.unlink(missing_ok=True)
            del self._sizes[guid]
            cause = (
                f"an episode may download {MAX_DOWNLOAD_BYTES >> 20} MB" if too_large else "it was cut off"
            )
            return Event("download", name, {"error": cause})
        own_folder = self._folder / f"{guid}.d"  # keeps the name, even if two downloads share it
        own_folder.mkdir()
        self.on_offer[name] = saved.replace(own_folder / name)
        return Event("download", name, {"path": str(self.on_offer[name])})

    def describe_offer(self) -> str:
        if not self.on_offer:
            return "A file chooser opened, but there are no files to choose from."
        return f"A file chooser is open. SELECT or TYPE one of: {', '.join(self.on_offer)}"

    def pick(self, names: str, several: bool) -> list[Path]:
        """The files that a policy's text names, separated by commas or newlines."""
        whole = names.strip()
        wanted = [whole] if whole in self.on_offer else [name.strip() for name in re.split(r"[,\n]", whole)]
        if unknown := [name for name in wanted if name not in self.on_offer]:
            raise ActionError(f"There is no file {unknown[0][:80]!r}. {self.describe_offer()}")
        if len(wanted) > 1 and not several:
            raise ActionError("This file chooser takes one file.")
        return [self.on_offer[name] for name in wanted]


def _remove(folder: Path, owner: int) -> None:
    if owner == os.getpid():  # a forked child leaves its parent's files alone
        shutil.rmtree(folder, ignore_errors=True)
