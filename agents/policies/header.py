"""The file that makes a folder a checkpoint. It is read without torch."""

import hashlib
import json
from pathlib import Path
from typing import Any

from gui_gym import UsageError

FORMAT, FORMAT_VERSION = "gui-gym-policy", 1
HEADER, TRAINING, RESUME = "policy.json", "training.json", "resume.safetensors"


def read_header(folder: Path) -> dict[str, Any] | None:
    """A checkpoint's header.

    Its `id` is that of what the folder holds now, since files may be copied over a checkpoint's.
    """
    settings = read_settings(folder)
    return None if settings is None else {"id": id_of(folder, settings), **settings}


def read_settings(folder: Path) -> dict[str, Any] | None:
    """A checkpoint's settings, or None if the folder is no checkpoint of ours."""
    if (folder / TRAINING).exists() and not (folder / HEADER).exists():
        raise UsageError(f"The training in {folder} has not ended. Run its command again to finish it.")
    if not (folder / HEADER).exists():
        return None
    fields = read_versioned(folder / HEADER, FORMAT, FORMAT_VERSION)
    return {name: value for name, value in fields.items() if name != "id"}


def id_of(folder: Path, settings: dict[str, Any]) -> str:
    """An id that is the same for the same weights, prompted in the same way."""
    digest = hashlib.sha256(json.dumps(settings).encode())
    for path in sorted(set(folder.glob("*.safetensors")) - {folder / RESUME}):
        with path.open("rb") as file:
            while block := file.read(2**20):
                digest.update(block)
    return digest.hexdigest()[:32]


def read_versioned(path: Path, name: str, newest: int) -> dict[str, Any]:
    try:
        fields: dict[str, Any] = json.loads(path.read_bytes())
        is_known, version = fields.pop("format") == name, int(fields.pop("version"))
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise UsageError(f"{path} is damaged: {error!r}") from None
    if not is_known or version > newest:
        raise UsageError(f"{path} is not {name!r} up to version {newest}. A newer gui-gym may read it.")
    return fields
