"""`gui-gym train`. A recipe's options are the fields of its config."""

import inspect
import pkgutil
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal, get_origin

import typer
from pydantic import ValidationError
from pydantic.fields import FieldInfo

from gui_gym import UsageError
from gui_gym.agents import recipes
from gui_gym.cli.model_options import read_dialect, read_template
from gui_gym.cli.options import read_difficulty, read_size
from gui_gym.cli.output import console, errors
from gui_gym.core.errors import suggest
from gui_gym.core.extras import import_extra

NAMES = [module.name.replace("_", "-") for module in pkgutil.iter_modules(recipes.__path__)]
SETTINGS = {"allow_extra_args": True, "ignore_unknown_options": True}

_READERS: dict[str, Callable[[str], Any]] = {
    "size": read_size,
    "difficulty": read_difficulty,
    "dialect": read_dialect,
    "template": lambda path: read_template(Path(path)),
}


def train(context: typer.Context, recipe: Annotated[str, typer.Argument()] = "--help") -> None:
    """Train a policy with a recipe. Run it again to resume."""
    if recipe == "--help":
        console.print(f"Usage: gui-gym train {'|'.join(NAMES)} [OPTIONS]. Add --help for a recipe's options.")
        return
    if (name := recipe.lower().replace("_", "-")) not in NAMES:
        raise UsageError(f"The recipe comes first: {', '.join(NAMES)}, not {recipe!r}.{suggest(name, NAMES)}")
    module = import_extra(f"{recipes.__name__}.{name.replace('-', '_')}", "train")

    def run(**options: Any) -> None:
        given = {key: value for key, value in options.items() if value is not None}
        given |= {key: read(given[key]) for key, read in _READERS.items() if key in given}
        try:
            config = module.Config(**given)
        except ValidationError as error:
            first = error.errors()[0]
            raise UsageError(f"--{str(first['loc'][0]).replace('_', '-')}: {first['msg']}.") from None
        try:
            module.train(config)
        except KeyboardInterrupt:
            errors.print("Stopped. Run the same command again to resume from the last save.")
            raise
        console.print(f"Score it with: gui-gym eval --agent {config.out}")

    parameters = [_parameter(*field) for field in module.Config.model_fields.items()]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    own = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    own.command(help=module.__doc__)(run)
    own(context.args, prog_name=f"gui-gym train {name}")


def _parameter(name: str, field: FieldInfo) -> inspect.Parameter:
    """Its default is left to the config."""
    kind: Any = str if name in _READERS else field.annotation
    has_default = not field.is_required() and field.default not in (None, [])
    option = typer.Option(
        ... if field.is_required() else None,
        help=field.description,
        show_default=str(field.default) if has_default else False,
        case_sensitive=get_origin(kind) is not Literal,
    )
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=option, annotation=kind)
