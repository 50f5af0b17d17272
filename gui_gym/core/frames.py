"""A folder of lossless frames, each stored once under the hash of its pixels."""

import contextlib
import hashlib
import re
import struct
import sys
import uuid
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from isal import isal_zlib

from gui_gym.core.spaces import Frame

if sys.platform != "win32":
    import fcntl

_PARTIAL = re.compile(r"\.[0-9a-f]{32}\.partial")


def write_atomically(path: Path, data: bytes | Iterable[bytes], staging: Path | None = None) -> None:
    """Readers see the old file or the whole new one, even if this process is killed.

    It is written in `staging`, or else beside its place, and what a kill has left there goes first.
    """
    _remove_leftovers(folder := staging or path.parent)
    with _partial_in(folder) as partial:
        with partial.open("wb") as file:
            file.writelines([data] if isinstance(data, bytes) else data)
        partial.replace(path)


def _remove_leftovers(folder: Path) -> None:
    """Delete the partial files that no living writer holds."""
    for path in folder.glob(".*.partial"):
        if sys.platform != "win32" and _PARTIAL.fullmatch(path.name):
            with contextlib.suppress(OSError), path.open("r+b") as file:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                path.unlink()


@contextlib.contextmanager
def _partial_in(folder: Path) -> Iterator[Path]:
    """A new file, under a lock that ends with this process."""
    with contextlib.ExitStack() as ending:
        while True:
            partial = folder / f".{uuid.uuid4().hex}.partial"
            ending.callback(partial.unlink, missing_ok=True)
            if sys.platform == "win32":
                break
            held = ending.enter_context(partial.open("xb"))
            with contextlib.suppress(OSError):  # where there are no locks, nothing is removed either
                fcntl.flock(held, fcntl.LOCK_EX)
            if partial.exists():  # or else it was taken for a leftover before it was locked
                break
        yield partial


def png_of(frame: Frame) -> bytes:
    """Encode a PNG with no row filters, which take most of Pillow's time and cannot be turned off there."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", isal_zlib.crc32(kind + data))

    height, width, _ = frame.shape
    rows = np.zeros((height, 1 + 3 * width), np.uint8)  # each begins with the number of its filter
    rows[:, 1:] = frame.reshape(height, -1)
    header = chunk(b"IHDR", struct.pack(">II5B", width, height, 8, 2, 0, 0, 0))
    pixels = isal_zlib.compress(rows.data)  # seven times as fast as zlib's fastest, and as small
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def frame_of(png: bytes) -> Frame:
    """The inverse of `png_of`, and of no other encoder. It takes a seventh of Pillow's time."""
    width, height, size = struct.unpack_from(">II9xI", png, 16)
    # With no byte to spare, the buffer would be doubled and copied.
    pixels = isal_zlib.decompress(png[41 : 41 + size], bufsize=height * (1 + 3 * width) + 1)
    return np.frombuffer(pixels, np.uint8).reshape(height, -1)[:, 1:].reshape(height, width, 3)


def frame_path(folder: Path, frame_id: str) -> Path:
    return folder / "frames" / frame_id[:2] / f"{frame_id}.png"


def id_of(frame: Frame) -> str:
    digest = hashlib.sha256(str(frame.shape).encode())
    digest.update(np.ascontiguousarray(frame).data)
    return digest.hexdigest()[:32]


def store_frame(folder: Path, frame: Frame) -> str:
    """Store a frame unless the same pixels are there already, and return its id."""
    path = frame_path(folder, frame_id := id_of(frame))
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, png_of(frame), folder)
    return frame_id
