"""The file that makes a folder a checkpoint. It is read without torch."""

import json
from pathlib import Path
from typing import Any

from gui_gym import UsageError

FORMAT, FORMAT_VERSION = "gui-gym-policy", 1
HEADER, TRAINING = "policy.json", "training.json"


def read_header(folder: Path) -> dict[str, Any] | None:
    """None if the folder is no checkpoint of ours."""
    if (folder / TRAINING).exists() and not (folder / HEADER).exists():
        raise UsageError(f"The training in {folder} has not ended. Run its command again to finish it.")
    return read_versioned(folder / HEADER, FORMAT, FORMAT_VERSION) if (folder / HEADER).exists() else None


def read_versioned(path: Path, name: str, newest: int) -> dict[str, Any]:
    try:
        fields: dict[str, Any] = json.loads(path.read_bytes())
        is_known, version = fields.pop("format") == name, int(fields.pop("version"))
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise UsageError(f"{path} is damaged: {error!r}") from None
    if not is_known or version > newest:
        raise UsageError(f"{path} is not {name!r} up to version {newest}. A newer gui-gym may read it.")
    return fields
