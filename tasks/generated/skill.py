"""A skill is one use of an app's function: how it is asked for, and how it is done on the screen."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

from gui_gym.apps import World
from gui_gym.core.apps import Function
from gui_gym.tasks.authoring import Moves
from gui_gym.tasks.contacts.numbers import canonical, is_number
from gui_gym.tasks.generated.values import Kind, Known, Pair, Value, given

Folds = Mapping[str, Callable[[Any], object]]


def ignored(value: object) -> None:
    """A fold for a field of a new record that the instruction leaves open. It must not hold free text."""


def dialled(text: str) -> str:
    """A fold for a phone number. Words beside the digits make it another value."""
    return canonical(text) if is_number(text) else text


@dataclass(frozen=True, eq=False)
class Skill:
    """docs/generation.md describes each field."""

    name: str
    function: str
    values: Mapping[str, Value]
    says: Sequence[Pair]
    moves: Callable[..., Moves]
    _: KW_ONLY
    arguments: Callable[..., Mapping[str, Any]] | Mapping[str, Any] = field(default_factory=dict)
    when: Callable[..., object] = lambda: True
    effect: Literal["changes", "uses", "ends", "removes"] = "changes"
    makes: Kind | None = None
    names: str = ""
    in_batches: bool = True
    opens: bool = True
    stays: bool = False
    folds: Folds = field(default_factory=dict)
    budget: int = 20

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
        own = given(self.arguments, world, known) if callable(self.arguments) else self.arguments
        return {**taken, **own}


@dataclass(frozen=True)
class Ask:
    skill: str
    says: Pair
    values: Mapping[str, Any]


@dataclass(frozen=True)
class Story:
    opening: str
    asks: Sequence[Ask]


def ask(skill: str, english: str, chinese: str, /, **values: Any) -> Ask:
    """A wish in a story. It leans on the opening alone, since the other wishes may be left out.

    A value is as a file holds it, or a pair for the two languages. The others are drawn, so the wish must
    have a {place} for them.
    """
    return Ask(skill, (english, chinese), values)
