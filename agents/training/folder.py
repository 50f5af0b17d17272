"""A training's folder: its settings, and the one file that it resumes from. Nothing in it is a pickle."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from filelock import FileLock, Timeout
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file

from gui_gym import UsageError, __version__
from gui_gym.agents.policies.checkpoints import TINY
from gui_gym.agents.policies.header import HEADER, RESUME, TRAINING, read_header, read_versioned
from gui_gym.agents.policies.interface import Policy
from gui_gym.agents.policies.staging import remove_leftovers, staging
from gui_gym.agents.training.config import RESUMABLE, Base, Training

FORMAT, FORMAT_VERSION = "gui-gym-training", 1


class Folder:
    def __init__(self, recipe: str, config: Base, sources: Sequence[str]) -> None:
        """Checks that the folder is free, or holds this training of these policies. It writes nothing."""
        self.path, self._lock = config.out, FileLock(config.out / ".train.lock")
        self._settings = {"recipe": recipe, **config.model_dump(mode="json")}
        headers = {name: read_header(Path(name)) for name in sources if name not in ("", TINY)}
        self._sources = {name: header["id"] for name, header in headers.items() if header}
        if (self.path / TRAINING).exists():
            before = read_versioned(self.path / TRAINING, FORMAT, FORMAT_VERSION)
            if (self.path / RESUME).exists() or (self.path / HEADER).exists():
                # A setting that is newer than the run has its default there.
                defaults = {name: field.default for name, field in type(config).model_fields.items()}
                self._check_same(defaults | before["settings"], before["sources"])
            if (
                (self.path / HEADER).exists()
                and isinstance(config, Training)
                and not (self.path / RESUME).exists()
            ):
                raise UsageError(
                    f"{self.path} has lost its {RESUME}. Go on with it as --policy, in another --out."
                )
        elif self.path.exists() and any(file.name[0] != "." for file in self.path.iterdir()):
            raise UsageError(f"{self.path} holds other files. Give another --out.")

    def _check_same(self, before: dict[str, Any], sources: dict[str, str]) -> None:
        for name, now in self._settings.items():
            if name not in RESUMABLE and before[name] != now:
                raise UsageError(
                    f"{self.path} holds a training whose {name} is {before[name]!r:.200}, not {now!r:.200}. "
                    "Repeat its settings to resume it, or give another --out."
                )
        for name, now in self._sources.items():
            if sources.get(name) != now:
                raise UsageError(f"{name} has changed since {self.path} began with it. Give another --out.")

    def claim(self) -> None:
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise UsageError(f"Another training is running in {self.path}.") from None
        if (self.path / TRAINING).exists():
            remove_leftovers(self.path)
        header = {
            "format": FORMAT,
            "version": FORMAT_VERSION,
            "gui-gym": __version__,
            "settings": self._settings,
            "sources": self._sources,
        }
        (partial := self.path / ".partial").write_text(json.dumps(header, indent=2))
        partial.replace(self.path / TRAINING)

    def release(self) -> None:
        self._lock.release()

    def save(self, policy: Policy, optimiser: torch.optim.Optimizer, progress: dict[str, Any]) -> None:
        tensors = {f"weight/{name}": weight.detach() for name, weight in policy.trainable().items()}
        for name, weight in policy.trainable().items():
            tensors |= {f"{part}/{name}": value for part, value in optimiser.state.get(weight, {}).items()}
        contiguous = {name: tensor.contiguous() for name, tensor in tensors.items()}
        with staging(self.path) as partial:
            save_file(contiguous, partial / RESUME, {"progress": json.dumps(progress)})
            (self.path / HEADER).unlink(missing_ok=True)  # an earlier end's checkpoint is stale from here on
            (partial / RESUME).replace(self.path / RESUME)

    def restore(self, policy: Policy, optimiser: torch.optim.Optimizer) -> dict[str, Any]:
        """Returns the progress that was saved with them, which is empty for a new run."""
        if not (self.path / RESUME).exists():
            return {}
        weights, moments = policy.trainable(), dict[int, dict[str, torch.Tensor]]()
        numbers = {name: number for number, name in enumerate(weights)}
        try:
            with safe_open(self.path / RESUME, "pt") as file:
                for key in file.keys():  # noqa: SIM118
                    part, _, name = key.partition("/")
                    if part == "weight":
                        weights[name].data.copy_(file.get_tensor(key))
                    else:
                        moments.setdefault(numbers[name], {})[part] = file.get_tensor(key)
                progress: dict[str, Any] = json.loads(file.metadata()["progress"])
        except (SafetensorError, KeyError, RuntimeError) as error:
            raise UsageError(f"{self.path / RESUME} is damaged, or of another policy: {error}") from None
        optimiser.load_state_dict({**optimiser.state_dict(), "state": moments})
        return progress
