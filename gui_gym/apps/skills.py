"""A skill is one use of an app's function: what it takes, and how a person asks for it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from string import Formatter
from typing import Any, Literal, get_args

from gui_gym.apps.app import defining_module, held_by, modules_in
from gui_gym.apps.authoring import Moves
from gui_gym.apps.functions import Function, tool_name
from gui_gym.apps.values import NOTHING, Drawn, Kind, Known, Option, Value, Words, given
from gui_gym.apps.world import World
from gui_gym.core.errors import TaskError

Effect = Literal["changes", "uses", "ends", "removes"]
Folds = Mapping[str, Callable[[Any], object]]
Derived = Callable[..., Mapping[str, Any]] | Mapping[str, Any]


def ignored(value: object) -> None:
    """A fold for a field of a new record that the instruction leaves open. It must not hold free text."""


@dataclass(frozen=True, eq=False)
class Skill:
    """Made by `skill`, which describes the fields. Calling it with values gives a step of a task."""

    name: str
    function: str
    values: Mapping[str, Value]
    says: Sequence[str]
    arguments: Derived
    when: Callable[..., object]
    effect: Effect
    makes: Kind | None
    names: str
    in_batches: bool
    folds: Folds
    budget: int
    only_on: str
    clues: Derived
    moves: Callable[..., Moves] | None
    module: str
    file: Path

    def __call__(self, **values: Any) -> "Do":
        return Do(self.function, values, self)

    def __reduce__(self) -> tuple[Any, ...]:
        """By name, since it may hold lambdas. Tasks and snapshots go to other processes."""
        return _skill_named, (self.module, self.name)

    def __deepcopy__(self, memo: Any) -> "Skill":
        return self

    @property
    def app(self) -> str:
        return self.name.partition(".")[0]

    @property
    def subject(self) -> str:
        """The name of its first value, if that is a record."""
        return next((name for name, value in list(self.values.items())[:1] if isinstance(value, Kind)), "")

    @property
    def records(self) -> dict[str, Kind]:
        return {name: value for name, value in self.values.items() if isinstance(value, Kind)}

    def arguments_for(self, function: Function, world: World, known: Known) -> dict[str, Any]:
        """By default a value goes under its own name, and a record's id as `NAME_id` or in `NAME_ids`."""
        offered = {name: value for name, value in known.items() if name not in self.records}
        for name in self.records:
            key = getattr(known[name], "id", None)
            offered |= {f"{name}_id": key, f"{name}_ids": [key]}
        taken = {name: value for name, value in offered.items() if name in function.arguments.model_fields}
        return taken | derived(self.arguments, world, known)


def _skill_named(module: str, name: str) -> Skill:
    return next(each for each in held_by(modules_in(module, inner=False), Skill) if each.name == name)


def derived(source: Derived, world: World, known: Known) -> dict[str, Any]:
    return dict(given(source, world, known) if callable(source) else source)


def skill(
    name: str,
    function: Callable[..., Any],
    /,
    *says: str,
    arguments: Derived = NOTHING,
    when: Callable[..., object] = lambda: True,
    effect: Effect = "changes",
    makes: Kind | None = None,
    names: str = "",
    in_batches: bool = True,
    folds: Folds = NOTHING,
    budget: int = 20,
    only_on: str = "",
    clues: Derived = NOTHING,
    moves: Callable[..., Moves] | None = None,
    **values: Value,
) -> Skill:
    """Declare a skill. It needs no verifier and no oracle: both follow from its function.

    Each function given here takes by name what it needs of `world`, `t` and the values.

    Args:
        name: `app.verb`. Task files hold it, so it must never change.
        function: The app's function that it calls.
        says: One or more clauses that ask for it, with a `{blank}` for each value. Words in `[brackets]`
            say which app, and go once that is clear.
        values: What a step names, in order: a `Kind` of record, `Words`, an `Option` or something `Drawn`.
            A first value that is a record is the subject.
        arguments: Those of the function that do not follow from the values' names.
        when: Whether a generated request makes sense, and has only one meaning.
        effect: On the subject. It "changes" it, only "uses" it, "ends" the work on it, or "removes" it.
            That decides what may follow what.
        makes: The kind of record that it creates.
        names: The value that becomes the name of that record, or the subject's new name.
        in_batches: False if nobody would ask for it on several records.
        folds: By a field's name, a function under which two values are equal, such as two spellings of a
            phone number. `ignored` leaves a field free.
        budget: Its share of a generated task's `max_steps`.
        only_on: "android" or "web", if the app's other face has no control for it.
        clues: For the planner: values of the screen's own fields, where they are not the function's.
        moves: A hand-written oracle, for what the planner cannot find. It is given the screen first.
    """
    if not re.fullmatch(r"[a-z][a-z0-9]*\.[a-z0-9-]+", name):
        raise TaskError(f"A skill's name has the form app.verb, in lower case, and {name!r} has not.")
    for key, value in values.items():
        if not isinstance(value, Kind | Words | Option | Drawn):
            raise TaskError(
                f"The skill {name!r} takes {key}, which must be a Kind, Words, an Option or Drawn."
            )
    if not says or effect not in get_args(Effect) or only_on not in ("", "android", "web"):
        raise TaskError(
            f"The skill {name!r} needs a clause that asks for it, and a known effect and only_on."
        )
    for clause in says:
        blanks = {blank for _, blank, _, _ in Formatter().parse(clause) if blank}
        if blanks != set(values):
            raise TaskError(
                f"The skill {name!r} takes {sorted(values)}, and {clause!r} has {sorted(blanks)}."
            )
    options = (
        arguments,
        when,
        effect,
        makes,
        names,
        in_batches,
        dict(folds),
        budget,
        only_on,
        clues,
        moves,
    )
    return Skill(name, tool_name(function), values, says, *options, *defining_module())


@dataclass(frozen=True, eq=False)
class Do:
    """A step that calls a function: a skill with its values, or with no `skill`, the function's arguments."""

    function: str
    values: Mapping[str, Any]
    skill: Skill | None = None
    # The values are as a task file holds them, and the skill's `when` must hold.
    is_from_file: bool = False
    app: str = ""  # in which it is done, if not the skill's or the function's
    clues: Mapping[str, Any] = field(default_factory=dict)
    folds: Folds = field(default_factory=dict)
    is_refused: bool = False

    @property
    def name(self) -> str:
        return self.skill.name if self.skill else self.function


@dataclass(frozen=True)
class Wish:
    skill: str
    says: str
    values: Mapping[str, Any]


@dataclass(frozen=True)
class Story:
    """A situation for a generated scenario, and the wishes that may follow from it."""

    opening: str
    wishes: Sequence[Wish]


def wish(skill: str, says: str, /, **values: Any) -> Wish:
    """A wish in a story: the name of a `skill`, and the clause that `says` it.

    It leans on the opening alone, since the other wishes may be left out. `values` are as a task file holds
    them. The skill's other values are drawn, so the clause must have a `{blank}` for each of them.
    """
    return Wish(skill, says, values)
