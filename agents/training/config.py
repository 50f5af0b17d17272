"""The settings that recipes share. Each field is an option of `gui-gym train`."""

from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

# They may change when a run resumes.
RESUMABLE = (
    *("out", "minutes", "updates", "episodes"),
    *("workers", "ray", "server", "save_seconds", "steps_per_pass", "memory", "python"),
)
PROMPTING = ("dialect", "template", "window", "overlap", "max_pixels", "max_tokens")


def option(default: Any, help: str, **limits: Any) -> Any:
    return Field(default, description=help, **limits)


class Base(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    out: Path = option(..., "The run's folder, which becomes a checkpoint.")


class Training(Base):
    policy: str | None = option(None, "tiny, a model or a checkpoint. Default: Qwen3-VL on a GPU, else tiny.")
    task: list[str] = option([], "An id, a glob or a .jsonl file. Repeat it for more.")
    split: Literal["train", "test", "all"] = option("train", "It filters globs, generated tasks and --data.")
    minutes: float | None = option(None, "Stop after so many. Default: 10, if there is no other limit.", gt=0)
    updates: int | None = option(None, "Stop after so many rounds.", ge=0)
    episodes: int | None = option(None, "Stop after the policy has played so many.", ge=1)
    seed: int = option(0, "Of the weights, the sampling and the episodes.", ge=0, lt=2**31)
    learning_rate: float | None = option(None, "Default: the policy's.", gt=0)
    batch_size: int | None = option(None, "Steps in a batch. Default: the policy's.", ge=1, le=2**16)
    steps_per_pass: int | None = option(None, "Of a batch, in memory at once. Default: the policy's.", ge=1)
    memory: float = option(4, "GB of demonstrations or kept episodes. Past it, the oldest are dropped.", gt=0)
    save_seconds: float = option(60, "Between the saves that a killed run resumes from.", ge=0)

    locale: str = option("en", "The envs' language: en, zh or another that has catalogues.")
    size: tuple[int, int] | None = option(None, "The screenshot, as 1280x720. Default: the env's.")
    max_steps: int | None = option(None, "The step budget. Default: the task's.", ge=1)
    difficulty: float | None = option(None, "medium or hard. For CAPTCHAs also easy, or 0 to 1.", ge=0, le=1)
    workers: int = option(8, "Episodes at once.", ge=1)
    ray: str | None = option(None, "Run the envs on Ray: its address, auto, or local.")
    server: list[str] = option([], "Run the envs on `gui-gym serve`: its URL. Repeat it for more.")

    lora_rank: int = option(16, "Of a model. 0 trains all of its language model.", ge=0, le=1024)
    dialect: str | None = option(None, "Of a model. Default: qwen3-vl for that family, else native.")
    template: str | None = option(None, "A text file with a model's prompt.")
    window: int | None = option(None, "Steps that a model sees whole. Default: 5.", ge=1, le=64)
    overlap: int | None = option(None, "Steps that two windows share. Default: 1.", ge=0)
    max_pixels: int | None = option(None, "Of a screenshot, as a model sees it.", ge=32**2)
    max_tokens: int | None = option(None, "Of a model's reply. Default: 256.", ge=1, le=8192)


class Offline(Training):
    """The options of recipes that learn from demonstrations."""

    data: list[Path] = option([], "A run whose successes are learned, in place of the oracles'. Repeatable.")
    demonstrations: int = option(20_000, "The most episodes of the oracles that are made.", ge=1)
    fresh: int | None = option(None, "New ones for each update. Default: a batch's worth of steps.", ge=1)


class Online(Training):
    """The options of recipes that play episodes."""

    benchmark: str | None = option(
        None, "Train on a published benchmark. --task then chooses among its tasks."
    )
    data: Path | None = option(None, "The benchmark's checkout or file.")
    subset: str | None = option(None, "Of the benchmark. Default: the published one.")
    python: str | None = option(None, "The interpreter that has the benchmark's libraries.")
    groups: int | None = option(None, "Starts in each update. Default: the policy's.", ge=1, le=4096)
    group_size: int = option(8, "Episodes from each start.", ge=2, le=1024)
