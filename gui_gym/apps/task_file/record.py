"""One line of a file of tasks. See docs/generation.md."""

import hashlib
import json
from typing import Annotated, Any, Literal

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    field_validator,
)

from gui_gym.apps.calls import Line, in_one_language
from gui_gym.apps.devices import DEFAULT_DEVICES, Device, get_device
from gui_gym.apps.goals import Mistake
from gui_gym.apps.task_file import parts
from gui_gym.apps.task_file.parts import AnswerWith, LookAt, Part, Planted, Read, part_of
from gui_gym.apps.task_file.sources import carriers
from gui_gym.core.errors import TaskError, suggest
from gui_gym.core.locale import Locale

FORMAT, FORMAT_VERSION = "gui-gym-task", 3
CALLS_ONLY_VERSION = 2  # a line that needs no more is written so, and older releases can read it
MAX_STEPS = {1: 20, 2: 20, 3: 250}  # by version
MAX_CALLS = 100
GENERATED = "generated"

_SINCE_VERSION_3 = ("difficulty", "split", "length", "planted", "reason")
_AnyCase = BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)
_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=parts.MAX_TEXT)]
_Language = Annotated[str, StringConstraints(pattern=r"^[a-z]{2,3}(_[A-Za-z]{2,4})?$")]
_Kind = Literal[
    "single", "composite", "batch", "scenario", "workflow", "question", "infeasible", "detour", "ask", ""
]


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: Literal["gui-gym-task"] = "gui-gym-task"
    version: int = Field(ge=1, le=FORMAT_VERSION)
    id: str = ""
    platform: Annotated[Literal["android", "web"], _AnyCase]
    device: Annotated[str, _AnyCase, StringConstraints(max_length=1000)] = ""
    kind: Annotated[_Kind, _AnyCase] = ""
    world: int = Field(0, ge=0, lt=2**31)
    difficulty: Annotated[Literal["medium", "hard"] | None, _AnyCase] = None
    split: Annotated[Literal["train", "test"] | None, _AnyCase] = None
    length: int | None = Field(None, ge=1, le=1000)
    instruction: dict[_Language, _Text] = Field(min_length=1)
    planted: list[Planted] | None = Field(None, max_length=parts.MAX_PLANTED)
    steps: list[dict[str, Any]] = Field(min_length=1, max_length=MAX_STEPS[FORMAT_VERSION])
    reason: dict[str, Any] | None = None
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

    @property
    def calls(self) -> list[dict[str, Any]]:
        """The steps that name a skill."""
        return [step for step in self.steps if "do" in step]

    def line(self) -> str:
        """As a file holds it."""
        return self.model_dump_json(exclude_none=True)

    def locale(self, language: str) -> Locale:
        return Locale(language, self.world if self.difficulty == "hard" else None)

    def steps_in(self, locale: str) -> list[Line]:
        """Its calls, in one language."""
        return [in_one_language(step, locale) for step in self.calls]

    def fingerprint(self) -> str:
        """Equal for the same steps in the same world, whatever their order and the instruction's words."""
        steps = sorted(json.dumps(step, sort_keys=True) for step in self.steps)
        more: list[Any] = [self.device] * (self.device not in ("", DEFAULT_DEVICES[self.platform]))
        more += [self.difficulty] * (self.difficulty == "hard")
        more += [each.text for each in self.planted or ()] + [self.reason] * bool(self.reason)
        return hashlib.sha256(json.dumps([self.platform, self.world, steps, *more]).encode()).hexdigest()

    def task_id(self) -> str:
        """Twins share its app, and so the name by which an agent knows them."""
        if self.id:
            return self.id
        apps = (*(each.app for each in self.planted or ()), *(step["do"] for step in self.calls), "written")
        return f"{self.platform}/{apps[0].partition('.')[0]}/g-{self.fingerprint()[:12]}"

    def check_steps(self) -> None:
        """All that can be checked without building the world."""
        try:
            self.on.skills  # noqa: B018
        except TaskError as error:
            raise ValueError(f"device: {error}") from None
        if self.on.platform != self.platform:
            raise ValueError(
                f"device: {self.device!r} is for {self.on.platform}, and not for {self.platform}."
            )
        self._check_version()
        for index, each in enumerate(self.planted or ()):
            self._check_planted(f"planted[{index}]", each)
        found = [self._part(f"steps[{index}]", step) for index, step in enumerate(self.steps)]
        for index, part in enumerate(found):
            if part is None:
                self._check_call(index, self.steps[index])
            elif isinstance(part, AnswerWith) and (self.reason is not None or index < len(found) - 1):
                raise Mistake(index, "answer", "only the last step of a feasible task can be one")
        if len(self.calls) > MAX_CALLS:
            raise ValueError(f"steps: at most {MAX_CALLS} of them are calls.")
        if self.reason is not None and not isinstance(self._part("reason", self.reason), Read | LookAt):
            raise ValueError("reason: it is a step that reads or looks.")
        if not (self.reason or self.calls or isinstance(found[-1], AnswerWith)):
            raise ValueError("steps: a feasible task needs a call or an answer.")

    def _check_version(self) -> None:
        later = [name for name in _SINCE_VERSION_3 if getattr(self, name) is not None]
        later += [
            f"steps[{index}].{key}"
            for index, step in enumerate(self.steps)
            for key in parts.STEPS
            if key in step and "do" not in step
        ]
        if later and self.version < 3:
            raise ValueError(f"{later[0]}: this needs version 3.")
        if len(self.steps) > (most := MAX_STEPS[self.version]):
            raise ValueError(f"steps: version {self.version} has at most {most}.")

    def _check_planted(self, field: str, planted: Planted) -> None:
        known = carriers(self.on)
        if planted.app not in known:
            raise ValueError(f"{field}.app: it is one of {', '.join(known) or 'none on this device'}.")
        if planted.archived and not known[planted.app].has_archive:
            raise ValueError(f"{field}.archived: {planted.app} has no archive.")
        self._check_languages(field, planted)

    def _check_languages(self, field: str, part: Part) -> None:
        for name, texts in part.texts().items():
            if parts.EVERY_LANGUAGE not in texts and not set(self.instruction) <= set(texts):
                raise ValueError(
                    f"{field}.{name}: give one text, or one for each of {list(self.instruction)}."
                )

    def _part(self, field: str, step: dict[str, Any]) -> Part | None:
        """None for a call."""
        try:
            part = part_of(step)
        except ValidationError as error:
            raise ValueError("{}.{}: {}.".format(field, *parts.first_problem(error))) from None
        if part:
            self._check_languages(field, part)
        if isinstance(part, Read) and part.read >= len(self.planted or ()):
            raise ValueError(f"{field}.read: there is no planted[{part.read}].")
        for place in part.look.values() if isinstance(part, LookAt) else ():
            if (app := place.partition(":")[0]) not in self.on.faces:
                raise ValueError(f"{field}.look: the device shows no app {app!r}.")
        try:
            for language in self.instruction if isinstance(part, AnswerWith) else ():
                part.value(language)  # type: ignore[union-attr]
        except ValueError as error:
            raise ValueError(f"{field}.answer: {error}.") from None
        return part

    def _check_call(self, index: int, step: dict[str, Any]) -> None:
        skills = self.on.skills
        name = step["do"] = str(step.get("do", "")).strip().lower()
        if name not in skills:
            hint = suggest(name[:80], skills) or " `gui-gym catalog` lists them."
            raise Mistake(index, "do", f"there is no {self.platform} skill {name[:80]!r}.{hint}")
        wanted = skills[name].values
        takes = f"{name} takes {', '.join(wanted) or 'no values'}"
        for field in (*step, *wanted):
            if field != "do" and (field in step) != (field in wanted):
                raise Mistake(index, field[:80], f"{'not known' if field in step else 'missing'}: {takes}")
            value = step[field]
            if isinstance(value, dict) and not set(self.instruction) <= set(value):
                raise Mistake(index, field, f"give one value, or one for each of {list(self.instruction)}")
