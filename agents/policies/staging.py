"""Where a training's files are written until they are whole, and what a kill leaves of that."""

import contextlib
import re
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

_PREFIX = ".partial-"
_STAGING = re.compile(re.escape(_PREFIX) + r"[a-z0-9_]{8}")
_OF_SAFETENSORS = re.compile(r"\.tmp[A-Za-z0-9]{6}")  # it writes such a file beside the one that it saves


@contextlib.contextmanager
def staging(folder: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=_PREFIX, dir=folder) as partial:
        yield Path(partial)


def remove_leftovers(folder: Path) -> None:
    """Delete what a killed save has left. Only the holder of the folder's lock may call it."""
    for path in folder.iterdir():
        if _STAGING.fullmatch(path.name) and path.is_dir():
            shutil.rmtree(path)
        elif _OF_SAFETENSORS.fullmatch(path.name) and path.is_file() and _begins_as_tensors(path):
            path.unlink()


def _begins_as_tensors(path: Path) -> bool:
    """With a length and then JSON, or with room that nothing was written to yet."""
    with path.open("rb") as file:
        start = file.read(10)
    return start[8:] == b'{"' or not any(start)
