"""One line of a file of tasks. See docs/generation.md."""

import hashlib
import json
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, field_validator

from gui_gym.core.errors import suggest
from gui_gym.core.locale import LOCALES
from gui_gym.tasks.generated.goals import Mistake
from gui_gym.tasks.generated.rehearsal import Step
from gui_gym.tasks.generated.repertoire import repertoire

FORMAT, FORMAT_VERSION = "gui-gym-task", 1
MAX_STEPS = 20
GENERATED = "generated"

_AnyCase = BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)
_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4000)]


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: Literal["gui-gym-task"] = "gui-gym-task"
    version: int = Field(ge=1, le=FORMAT_VERSION)
    id: str = ""
    platform: Annotated[Literal["android", "web"], _AnyCase]
    kind: Annotated[Literal["single", "composite", "batch", "scenario", ""], _AnyCase] = ""
    world: int = Field(0, ge=0, lt=2**31)
    instruction: dict[Literal["en", "zh"], _Text] = Field(min_length=1)
    steps: list[dict[str, Any]] = Field(min_length=1, max_length=MAX_STEPS)
    max_steps: int | None = Field(None, ge=1, le=1000)
    provenance: str = ""

    @field_validator("instruction", mode="before")
    @classmethod
    def _english_by_default(cls, given: object) -> object:
        return {"en": given} if isinstance(given, str) else given

    def steps_in(self, locale: str) -> list[Step]:
        return [
            {name: value[locale] if isinstance(value, dict) else value for name, value in step.items()}
            for step in self.steps
        ]

    def fingerprint(self) -> str:
        """Equal for the same steps in the same world, whatever their order and wording."""
        steps = sorted(json.dumps(step, sort_keys=True) for step in self.steps)
        return hashlib.sha256(json.dumps([self.platform, self.world, steps]).encode()).hexdigest()

    def task_id(self) -> str:
        return (
            self.id or f"{self.platform}/{self.steps[0]['do'].partition('.')[0]}/g-{self.fingerprint()[:12]}"
        )

    def check_steps(self) -> None:
        """All that can be checked without building the world."""
        skills = repertoire(self.platform).skills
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
                if isinstance(value, dict) and not set(self.instruction) <= set(value) <= set(LOCALES):
                    raise Mistake(
                        index, field, f"give one value, or one for each of {list(self.instruction)}"
                    )
