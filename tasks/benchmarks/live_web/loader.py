"""Make a benchmark's rows into tasks of the web env."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from gui_gym.benchmarks import Outside, inside, literal, task_id, version_of
from gui_gym.core.errors import UsageError
from gui_gym.core.letterbox import Size
from gui_gym.core.task import TaskSpec
from gui_gym.envs.shared.browser.access import checked_hosts
from gui_gym.judges.model import MAX_PIXELS, Model, listed
from gui_gym.models.chat import MAX_TOKENS
from gui_gym.models.connection import RETRIES
from gui_gym.tasks.benchmarks.live_web.judge import Admission, Judge
from gui_gym.tasks.benchmarks.live_web.rows import Row, read_rows

ACCESS = ("judge_base_url", "judge_api_key_env", "judge_retries", "judge_request_timeout")

Texts = str | Sequence[str]


@dataclass(frozen=True)
class Loader:
    """A `Benchmark`'s `load`. `file` is where its tasks are in a folder, and `source` says which folder."""

    name: str
    _: KW_ONLY
    file: str
    source: str
    row: type[Row]
    size: Size
    max_steps: int
    admit: Admission
    rules: str

    def __call__(
        self,
        data: Path,
        *,
        judge_model: Texts = (),
        judge_base_url: Texts = "",
        judge_api_key_env: Texts = "",
        judge_max_pixels: int = MAX_PIXELS,
        judge_max_tokens: int = MAX_TOKENS,
        judge_temperature: float = 0,
        judge_extra_body: Mapping[str, Any] | None = None,
        judge_retries: int = RETRIES,
        judge_request_timeout: float | None = None,
        hosts: Texts = (),
    ) -> list[TaskSpec]:
        file = inside(data, self.file, f"{self.source}, or a file of its tasks") if data.is_dir() else data
        rows, allowed = read_rows(file, self.row), checked_hosts(["*", *_texts("hosts", hosts)])
        if not (names := _texts("judge_model", judge_model)):
            raise UsageError(
                f"{self.name} is scored by a model. Name it with --option judge_model=NAME, and its server "
                "with --option judge_base_url=URL. `load_benchmark` takes the same options."
            )
        urls = _for_each(names, "judge_base_url", judge_base_url)
        keys = _for_each(names, "judge_api_key_env", judge_api_key_env)
        shaping: dict[str, Any] = {"max_pixels": judge_max_pixels, "max_tokens": judge_max_tokens}
        shaping |= {"temperature": judge_temperature, "extra_body": judge_extra_body}
        shared = {**shaping, "retries": judge_retries, "request_timeout": judge_request_timeout}
        servers = zip(names, urls, keys, strict=True)
        models = listed([_model(name, base_url=url, api_key_env=key, **shared) for name, url, key in servers])
        judge = Judge(models, self.admit, self.rules, self.size)
        judge.require_an_answer()
        judged_by = json.dumps([names, shaping], sort_keys=True)
        return [
            TaskSpec(
                task_id("web", self.name, row.name),
                literal(row.instruction),
                setup=judge.require_an_answer,
                outside=Outside(referee=judge, obstacle=row.obstacle),
                start=row.start,
                hosts=allowed,
                clock=None,
                size=self.size,
                max_steps=self.max_steps,
                tags=row.tags(),
                split="test",
                version=version_of(row.model_dump_json(), judged_by),
                provenance=f"{file.name}, task {row.name}",
            )
            for row in rows
        ]


def _texts(option: str, given: object) -> list[str]:
    values: list[Any] = list(given) if isinstance(given, list | tuple) else [given] * bool(given)
    if not all(isinstance(value, str) for value in values):
        raise UsageError(f"{option} is a text, or a list of texts.")
    return values


def _for_each(models: list[str], option: str, given: Texts) -> list[str | None]:
    values = _texts(option, given) or [""]
    if len(values) not in (1, len(models)):
        raise UsageError(f"{option} is one text, or one for each of the {len(models)} in judge_model.")
    return [values[index % len(values)] or None for index in range(len(models))]


def _model(name: str, **settings: Any) -> Model:
    """A command line's options arrive with any type."""
    try:
        return TypeAdapter(Model).validate_python({"name": name, **settings})
    except ValidationError as error:
        first = error.errors()[0]
        subject = f"judge_{first['loc'][0]} is wrong. " if first["loc"] else ""
        raise UsageError(subject + first["msg"].removeprefix("Value error, ")) from None
