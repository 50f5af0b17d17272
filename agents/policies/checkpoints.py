"""Load a policy by its name, and save it as a folder."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError

from gui_gym import UsageError
from gui_gym.agents.policies.header import FORMAT, FORMAT_VERSION, HEADER, id_of, read_settings
from gui_gym.agents.policies.interface import Policy
from gui_gym.agents.policies.staging import staging
from gui_gym.agents.policies.tiny import TinyPolicy
from gui_gym.dialects import check_template

TINY, DEFAULT_ON_GPU = "tiny", "Qwen/Qwen3-VL-2B-Instruct"

_FIRST_PLACEHOLDERS = "device|actions|coordinates|form|tools|instruction|width|height"
_WEIGHTS = re.compile(r"model(-\d+-of-\d+)?\.safetensors(\.index\.json)?")


def best_device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def default_policy() -> str:
    return DEFAULT_ON_GPU if best_device().type == "cuda" else TINY


def load_policy(
    name: str, device: torch.device, lora_rank: int | None = None, settings: Mapping[str, Any] | None = None
) -> Policy:
    """`name` is "tiny", a checkpoint, or a model of transformers. `settings` replace a checkpoint's own."""
    header = None if name == TINY else read_settings(Path(name))
    stored = {key: value for key, value in (header or {}).items() if key != "kind"}
    if stored.get("template"):
        stored["template"] = _migrated(stored["template"])
    try:
        if name == TINY or (header and header.get("kind") == TINY):
            if settings:
                raise UsageError(f"--{next(iter(settings)).replace('_', '-')} is for a model, not for tiny.")
            return TinyPolicy(Path(name) if header else None).to(device)
        # Only here, since transformers takes seconds to import.
        from gui_gym.agents.policies.vlm import VlmPolicy, VlmSettings

        return VlmPolicy(name, VlmSettings(**{**stored, **(settings or {})}), lora_rank, device).to(device)
    except SafetensorError as error:
        raise UsageError(f"The weights of {name} are damaged: {error}") from None


def _migrated(template: str) -> str:
    """A policy of the first release was trained with any other braces as plain text."""
    try:
        check_template(template)
    except UsageError:
        return re.sub(
            rf"(\{{(?:{_FIRST_PLACEHOLDERS})\}})|[{{}}]", lambda found: found[1] or found[0] * 2, template
        )
    return template


def load_trained(name: str, device: torch.device) -> Policy:
    """Load a policy that is only read: a teacher, an expert or their base."""
    if name == TINY:
        raise UsageError("tiny has new weights each time. Give a checkpoint: `sft --updates 0` saves a base.")
    return load_policy(name, device)


def save_policy(policy: Policy, folder: Path) -> None:
    """Write a checkpoint. The header comes last, so that a kill cannot leave one of mixed files."""
    with staging(folder) as partial:
        policy.save_weights(partial)
        files, identity = sorted(partial.iterdir()), id_of(partial, policy.settings)
        header = {"format": FORMAT, "version": FORMAT_VERSION, "id": identity, **policy.settings}
        (partial / HEADER).write_text(json.dumps(header, indent=2))
        # An earlier end may have split its weights otherwise, and those would be loaded in place of these.
        for stale in (folder / HEADER, *(file for file in folder.iterdir() if _WEIGHTS.fullmatch(file.name))):
            stale.unlink(missing_ok=True)
        for file in (*files, partial / HEADER):
            file.replace(folder / file.name)
