"""One line of a file of tasks. See docs/generation.md."""

import hashlib
import json
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, field_validator

from gui_gym.apps.calls import Line, in_one_language
from gui_gym.apps.devices import DEFAULT_DEVICES, Device, get_device
from gui_gym.apps.goals import Mistake
from gui_gym.core.errors import TaskError, suggest

FORMAT, FORMAT_VERSION = "gui-gym-task", 2
MAX_STEPS = 20
GENERATED = "generated"

_AnyCase = BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)
_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4000)]
_Language = Annotated[str, StringConstraints(pattern=r"^[a-z]{2,3}(_[A-Za-z]{2,4})?$")]


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: Literal["gui-gym-task"] = "gui-gym-task"
    version: int = Field(ge=1, le=FORMAT_VERSION)
    id: str = ""
    platform: Annotated[Literal["android", "web"], _AnyCase]
    device: Annotated[str, _AnyCase, StringConstraints(max_length=1000)] = ""
    kind: Annotated[Literal["single", "composite", "batch", "scenario", ""], _AnyCase] = ""
    world: int = Field(0, ge=0, lt=2**31)
    instruction: dict[_Language, _Text] = Field(min_length=1)
    steps: list[dict[str, Any]] = Field(min_length=1, max_length=MAX_STEPS)
    max_steps: int | None = Field(None, ge=1, le=1000)
    provenance: str = ""

    @field_validator("instruction", mode="before")
    @classmethod
    def _english_by_default(cls, given: object) -> object:
        return {"en": given} if isinstance(given, str) else given

    @property
    def on(self) -> Device:
        """Its device. A line that names none, as no line of version 1 does, means the platform's first."""
        return get_device(self.device or DEFAULT_DEVICES[self.platform])

    def steps_in(self, locale: str) -> list[Line]:
        return [in_one_language(step, locale) for step in self.steps]

    def fingerprint(self) -> str:
        """Equal for the same steps in the same world, whatever their order and wording."""
        steps = sorted(json.dumps(step, sort_keys=True) for step in self.steps)
        device = [self.device] * (self.device not in ("", DEFAULT_DEVICES[self.platform]))
        return hashlib.sha256(json.dumps([self.platform, self.world, steps, *device]).encode()).hexdigest()

    def task_id(self) -> str:
        return (
            self.id or f"{self.platform}/{self.steps[0]['do'].partition('.')[0]}/g-{self.fingerprint()[:12]}"
        )

    def check_steps(self) -> None:
        """All that can be checked without building the world."""
        try:
            skills = self.on.skills
        except TaskError as error:
            raise ValueError(f"device: {error}") from None
        if self.on.platform != self.platform:
            raise ValueError(
                f"device: {self.device!r} is for {self.on.platform}, and not for {self.platform}."
            )
        for index, step in enumerate(self.steps):
            name = step["do"] = str(step.get("do", "")).strip().lower()
            if name not in skills:
                hint = suggest(name[:80], skills) or " `gui-gym catalog` lists them."
                raise Mistake(index, "do", f"there is no {self.platform} skill {name[:80]!r}.{hint}")
            wanted = skills[name].values
            takes = f"{name} takes {', '.join(wanted) or 'no values'}"
            for field in (*step, *wanted):
                if field != "do" and (field in step) != (field in wanted):
                    raise Mistake(
                        index, field[:80], f"{'not known' if field in step else 'missing'}: {takes}"
                    )
                value = step[field]
                if isinstance(value, dict) and not set(self.instruction) <= set(value):
                    raise Mistake(
                        index, field, f"give one value, or one for each of {list(self.instruction)}"
                    )
