"""Know a model by its content, since a name may get new weights."""

import contextlib
import hashlib
import json
from pathlib import Path
from typing import Any

from isal import isal_zlib

from gui_gym.core.caches import cache_folder
from gui_gym.core.errors import GuiGymError, SetupError, describe
from gui_gym.core.extras import import_extra
from gui_gym.core.frames import write_atomically
from gui_gym.models.connection import ApiConnection, Endpoint

# What transformers loads. A trainer's logs and its optimiser lie in the same folder.
_LOADED = (
    *("*.safetensors", "*.safetensors.index.json", "*config.json", "chat_template*", "*/*.jinja"),
    *("*token*.json", "vocab.*", "merges.txt", "*.model", "*.tiktoken", "tekken.json"),
)
_BLOCK = 2**22  # bytes
_LARGE = 16 * _BLOCK
_LISTING_SECONDS = 10.0


def model_identity(name: str) -> str:
    """What identifies a model of transformers: a digest of its folder, or the commit behind a hub's name."""
    if not (folder := Path(name)).is_dir():
        return _commit_of(name)
    paths = sorted({path for pattern in _LOADED for path in folder.glob(pattern) if path.is_file()})
    try:
        parts = [f"{path.relative_to(folder).as_posix()} {_remembered_checksum(path)}" for path in paths]
        if (adapter := folder / "adapter_config.json").exists() and not (folder / "config.json").exists():
            parts.append(model_identity(json.loads(adapter.read_bytes())["base_model_name_or_path"]))
    except (OSError, ValueError, KeyError, TypeError, RecursionError) as error:
        raise SetupError(f"{name!r} cannot be loaded as a model. {describe(error)}") from None
    return digest_of(parts)


def served_identity(base_url: str, model: str, api_key_env: str | None = None) -> str | None:
    """A digest of what a chat server lists of the weights behind a name. None if it is silent or down."""
    quick = Endpoint(base_url, api_key_env, retries=0, request_timeout=_LISTING_SECONDS)
    try:
        with contextlib.closing(ApiConnection("openai", quick)) as connection:
            cards = [dict(card) for card in json.loads(connection.get("/models"))["data"]]
        # A server of one model may answer to any name.
        (card,) = [card for card in cards if card.get("id") == model] or cards
        meta = dict(card.get("meta") or {})
    except (GuiGymError, ValueError, KeyError, TypeError, RecursionError):
        return None
    facts = [
        *(card.get("root"), card.get("parent")),  # vLLM's
        *(meta.get("n_params"), meta.get("size")),  # llama.cpp's
        # Ollama gives the time of the weights. Others give that of their own start.
        card.get("created") if card.get("owned_by") == "library" else None,
        card.get("id") if card.get("id") != model else None,
    ]
    return digest_of(facts) if any(facts) else None


def digest_of(facts: Any) -> str:
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:32]


def _commit_of(name: str) -> str:
    hub = import_extra("huggingface_hub", "hf")
    try:
        try:
            config = hub.hf_hub_download(name, "config.json")
        except hub.errors.EntryNotFoundError:
            config = hub.hf_hub_download(name, "adapter_config.json")
    except (OSError, ValueError, hub.errors.EntryNotFoundError) as error:
        raise SetupError(f"{name!r} cannot be loaded as a model. {describe(error)}") from None
    return Path(config).parent.name  # the hub's cache has a folder for each commit


def _remembered_checksum(path: Path) -> str:
    """A file's checksum, which is cached if the file is large.

    Training may change a few rows alone, so no sample of the file will do.
    """
    if (status := path.stat()).st_size < _LARGE:
        return _checksum(path)
    version = [str(path.resolve()), status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns]
    note = cache_folder() / "checksums" / digest_of(version)
    with contextlib.suppress(OSError, ValueError):
        if known := note.read_text():
            return known
    checksum = _checksum(path)
    with contextlib.suppress(OSError):
        note.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(note, checksum.encode())
    return checksum


def _checksum(path: Path) -> str:
    """A CRC keeps up with any disk, and SHA-256 does not."""
    with path.open("rb") as file:
        return digest_of([isal_zlib.crc32(block) for block in iter(lambda: file.read(_BLOCK), b"")])
