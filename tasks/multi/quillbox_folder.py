"""The phone's side of the shared folder: its records as bytes, and bytes as records."""

import copy
import datetime
from collections.abc import Sequence
from dataclasses import replace

from gui_gym.apps import Refused, World
from gui_gym.envs.multi.folder import Listing, SharedFolder
from gui_gym.envs.multi.photos import image_of
from gui_gym.tasks.apps.files import FILES
from gui_gym.tasks.apps.files import functions as files
from gui_gym.tasks.apps.files.functions import MAX_TEXT
from gui_gym.tasks.apps.files.photos import plant_photo
from gui_gym.tasks.apps.files.pictures import picture, shape
from gui_gym.tasks.apps.files.state import ROOT, File
from gui_gym.tasks.apps.quillbox.state import NAME, PATH

_SCALE = 2


class QuillboxFolder(SharedFolder):
    name = NAME

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._store, t = FILES.of(world), world.t
        self._seen: dict[bytes, File] = {}  # so that bytes which come back are the same photo again
        self._gone: list[tuple[bytes, File]] = []  # so that a file which was renamed keeps its record
        linked = world.now - datetime.timedelta(days=200)
        about = t("This folder is the same on all your devices.\n")
        self._store.save(f"{PATH}/{t('About')}.txt", linked, about)
        plant_photo(self._store, t, "flowers", linked, folder=PATH)  # which makes it an album in Gallery

    def listing(self) -> Listing:
        found = {}
        for path, file in self._records().items():
            found[path] = data = None if file.is_folder else bytes_of(file)
            if data is not None:
                self._seen[data] = copy.deepcopy(file)
        return found

    def apply(self, removed: Sequence[str], written: Listing) -> None:
        store, records = self._store, self._records()
        doomed = {inner.id: inner for path in removed for inner in store.within(records[path])}
        for file in doomed.values():
            del store.records[file.id]
            if not (file.is_folder or file.trashed):
                self._gone.append((bytes_of(file), file))
        for path, data in written.items():
            if path in records and records[path].id not in doomed and data is not None:
                vars(records[path]).update(self._content(data))
            else:
                self._add(f"{PATH}/{path}", data)

    def _records(self) -> dict[str, File]:
        store, top = self._store, self._store.at(PATH)
        inside = (
            [file for file in store.within(top) if file is not top and store.is_live(file)] if top else []
        )
        return {"/".join(each.name for each in store.trail(file)[2:]): file for file in inside}

    def _add(self, path: str, data: bytes | None) -> None:
        """What the storage refuses, such as a name that differs only in case, stays on the desktop alone."""
        store, (folder, _, name) = self._store, path.rpartition("/")
        try:
            if not store.at(PATH):
                files.new_folder(self.world, ROOT, NAME)
            if [each.name for each in store.trail(store.find(folder))[2:]] != folder.split("/")[3:]:
                return  # its folder was refused, and this is the one whose name differs in case
            file = store.records[files.new_folder(self.world, folder, name)]
        except (Refused, KeyError):
            return
        if data is not None:
            vars(file).update(self._content(data), is_folder=False)
            if former := next((each for each in self._gone if each[0] == data), None):
                self._gone.remove(former)
                if former[1].id not in store.records.keys() - {file.id}:
                    del store.records[file.id]
                    store.records[former[1].id] = replace(former[1], parent=file.parent, name=name)

    def _content(self, data: bytes) -> dict[str, object]:
        if not (file := copy.deepcopy(self._seen.get(data))):
            text = data.decode(errors="replace")
            is_text = "\ufffd" not in text and "\0" not in text and len(text) <= MAX_TEXT
            file = File("", "", "", self.world.now, len(data), text if is_text else None)
            file.data = b"" if is_text else data
        return {name: getattr(file, name) for name in ("modified_at", "size", "text", "photo", "data")}


def bytes_of(file: File) -> bytes:
    """A document arrives as its text. Music and archives have no content."""
    if file.photo:
        width, height = shape(file.photo)
        kind = "PNG" if file.photo.scene == "screenshot" else "JPEG"
        return image_of(str(picture(file.photo, whole=True)), (width * _SCALE, height * _SCALE), kind)
    if file.text is not None:
        return file.text.encode()
    return file.data or f"A simulated file of {file.size} bytes.\n".encode()
