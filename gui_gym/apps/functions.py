"""An app's functions: typed, with preconditions, and at once its controls' handlers and its API tools."""

import copy
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeVar, get_type_hints

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from gui_gym.apps.world import World
from gui_gym.core.errors import TaskError
from gui_gym.core.locale import Locale

Handler = TypeVar("Handler", bound=Callable[..., Any])

Sensitivity = Literal["payment", "booking", "sending", "login"]


class Refused(Exception):
    """An app function's precondition does not hold. The message is for the app's user."""


class BadArguments(Refused):
    """The message is for someone at a form, and `detail` for the caller of an API."""

    detail = ""


def require(condition: object, message: str) -> None:
    """State a precondition, with the `message` that the user gets if it fails.

    A function checks all of them before it changes anything.
    """
    if not condition:
        raise Refused(message)


@dataclass
class Function:
    """A typed function of an app, or of one of its pages. `name` is that of its API tool."""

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
            refusal = BadArguments(t("Something is missing or not valid."))
            first = error.errors()[0]
            refusal.detail = f"{'.'.join(map(str, first['loc']))}: {first['msg']}."
            raise refusal from None

    def __getstate__(self) -> dict[str, Any]:
        # A generated model does not pickle.
        return {"name": self.name, "handler": self.handler, "sensitive": self.sensitive}


class HasFunctions:
    """The functions of an app, or those that it has on one face alone."""

    def __init__(self, app_name: str) -> None:
        self._app_name = app_name
        self.declared: dict[str, Function] = {}

    def function(self, handler: Handler) -> Handler:
        """Declare a function. It takes the `World`, then typed arguments, and its docstring describes it."""
        return self._declare(handler, None)

    def sensitive(self, kind: Sensitivity) -> Callable[[Handler], Handler]:
        """Declare a function of a `kind` that a person may want to approve first, however it is reached."""
        return lambda handler: self._declare(handler, kind)

    def _declare(self, handler: Handler, kind: Sensitivity | None) -> Handler:
        name = handler.__name__
        check_signature(handler)
        if name in self.declared:
            raise TaskError(f"The app {self._app_name!r} has two functions named {name!r}.")
        self.declared[name] = Function(f"{self._app_name}_{name}", handler, kind)
        vars(handler)["tool_name"] = self.declared[name].name
        return handler


def check_signature(handler: Callable[..., Any]) -> None:
    """Arguments come from forms and from JSON, so each needs a type to be read as."""
    parameters = list(inspect.signature(handler).parameters.values())
    if not parameters:
        raise TaskError(f"{handler.__name__} must take the world as its first argument.")
    if untyped := [each.name for each in parameters[1:] if each.annotation is each.empty]:
        raise TaskError(f"The argument {untyped[0]!r} of {handler.__name__} needs a type annotation.")


def tool_name(handler: Callable[..., Any]) -> str:
    """The name under which a declared function is an API tool and an event, such as "notes_pin"."""
    if not (name := getattr(handler, "tool_name", "")):
        raise TaskError(f"{handler!r:.80} is no function of an app. Declare it with @APP.function.")
    return str(name)


def call_function(
    function: Function, world: World, arguments: Mapping[str, Any]
) -> tuple[Any, dict[str, Any]]:
    """Run a function on unchecked arguments. Returns its result, and the arguments as it saw them."""
    checked = function.check(arguments, world.t)
    try:
        return function.handler(world, **copy.deepcopy(checked)), checked
    except KeyError as error:  # an id that names no record, which is the policy's mistake and not a fault
        raise Refused(world.t("{error} was not found.", error=error)) from error
