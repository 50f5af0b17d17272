"""Apps: typed state in Python, and typed functions that are at once GUI handlers and API tools."""

import copy
import datetime
import inspect
import pickle
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from types import SimpleNamespace
from typing import Any, Generic, Literal, TypeVar, get_type_hints

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from gui_gym.core.locale import Locale

State = TypeVar("State")
Handler = TypeVar("Handler", bound=Callable[..., Any])

Sensitivity = Literal["payment", "booking", "sending", "login"]


class Refused(Exception):
    """An app function's precondition does not hold. The message is for the app's user."""


class BadArguments(Refused):
    """The message is for someone at a form, and `detail` for the caller of an API."""

    detail = ""


def require(condition: object, message: str) -> None:
    """State a precondition. A function checks all of them before it changes anything."""
    if not condition:
        raise Refused(message)


class World(SimpleNamespace):
    """The state of all apps in an episode, each under its name, with the language and the time."""

    t: Locale
    now: datetime.datetime

    def __deepcopy__(self, memo: Any) -> "World":
        copied: World = pickle.loads(pickle.dumps(self))  # several times as fast as copy's own walk
        return copied


@dataclass
class Function:
    name: str
    handler: Callable[..., Any]
    sensitive: Sensitivity | None = None

    @cached_property
    def arguments(self) -> type[BaseModel]:
        hints = get_type_hints(self.handler, include_extras=True)
        fields: dict[str, Any] = {
            name: (hints[name], ... if parameter.default is parameter.empty else parameter.default)
            for name, parameter in list(inspect.signature(self.handler).parameters.items())[1:]
        }
        config = ConfigDict(
            extra="forbid", str_strip_whitespace=True, coerce_numbers_to_str=True, allow_inf_nan=False
        )
        return create_model(self.name, __config__=config, **fields)

    def schema(self) -> dict[str, Any]:
        description = inspect.getdoc(self.handler) or ""
        return {
            "name": self.name,
            "description": description,
            "parameters": self.arguments.model_json_schema(),
        }

    def check(self, arguments: Mapping[str, Any], t: Locale) -> dict[str, Any]:
        """The arguments in their declared types. Raises `Refused` if they do not fit."""
        try:
            return dict(self.arguments.model_validate(arguments))
        except ValidationError as error:
            refusal = BadArguments(t("Something is missing or not valid.", "填写的内容缺失或格式不正确。"))
            first = error.errors()[0]
            refusal.detail = f"{'.'.join(map(str, first['loc']))}: {first['msg']}."
            raise refusal from None

    def __getstate__(self) -> dict[str, Any]:
        # A generated model does not pickle.
        return {"name": self.name, "handler": self.handler, "sensitive": self.sensitive}


@dataclass(eq=False)
class App(Generic[State]):
    """`populate(rng, t, now)` builds the seeded state. Its draws must not depend on the language."""

    name: str
    populate: Callable[[Random, Locale, datetime.datetime], State]
    functions: dict[str, Function] = field(default_factory=dict)

    def function(self, handler: Handler) -> Handler:
        """Declare a function of the app. It takes the `World`, then typed arguments."""
        self.functions[handler.__name__] = Function(f"{self.name}_{handler.__name__}", handler)
        return handler

    def sensitive(self, kind: Sensitivity) -> Callable[[Handler], Handler]:
        """Declare a function that a person may want to approve first, however it is reached."""

        def declare(handler: Handler) -> Handler:
            self.functions[handler.__name__] = Function(f"{self.name}_{handler.__name__}", handler, kind)
            return handler

        return declare

    def of(self, world: World) -> State:
        state: State = getattr(world, self.name)
        return state


def build_world(apps: Sequence[App[Any]], seed: int, t: Locale, now: datetime.datetime) -> World:
    # Each app has its own generator, so that adding one leaves the others' data as it was.
    states = {app.name: app.populate(Random(f"{app.name}:{seed}"), t, now) for app in apps}
    return World(t=t, now=now, **states)


def call_function(
    function: Function, world: World, arguments: Mapping[str, Any]
) -> tuple[Any, dict[str, Any]]:
    """Run a function on unchecked arguments. Returns its result, and the arguments as it saw them."""
    checked = function.check(arguments, world.t)
    try:
        return function.handler(world, **copy.deepcopy(checked)), checked
    except KeyError as error:  # an id that names no record, which is the policy's mistake and not a fault
        raise Refused(world.t(f"{error} was not found.", f"找不到 {error}。")) from error
