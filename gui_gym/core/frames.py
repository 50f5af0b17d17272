"""A folder of lossless frames, each stored once under the hash of its pixels."""

import hashlib
import io
import uuid
from pathlib import Path

import numpy as np
from PIL import Image

from gui_gym.core.spaces import Frame


def write_atomically(path: Path, data: bytes) -> None:
    """Readers see the old file or the whole new one, even if this process is killed."""
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    partial.write_bytes(data)
    partial.replace(path)


def frame_path(folder: Path, frame_id: str) -> Path:
    return folder / "frames" / frame_id[:2] / f"{frame_id}.png"


def store_frame(folder: Path, frame: Frame) -> str:
    """Store a frame unless the same pixels are there already, and return its id."""
    digest = hashlib.sha256(str(frame.shape).encode())
    digest.update(np.ascontiguousarray(frame).data)
    frame_id = digest.hexdigest()[:32]
    path = frame_path(folder, frame_id)
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        png = io.BytesIO()
        Image.fromarray(frame).save(png, "PNG", compress_level=1)
        write_atomically(path, png.getvalue())
    return frame_id
