"""What `core` asks the layers above it for. `gui_gym` says who provides each, when it is imported."""

import pkgutil
from typing import Any, Literal

Role = Literal[
    "remote env",  # f(usual_class, *arguments, **options): the env that stands in when given `server=`
    "outside env",  # the same, for tasks that bring their own backend
    "task file reader",  # f(path): the tasks of a .jsonl file
]

_targets: dict[Role, str] = {}


def provide(role: Role, target: str) -> None:
    """`target` is "module:attribute", which is imported when it is first needed."""
    _targets[role] = target


def provider(role: Role) -> Any:
    return pkgutil.resolve_name(_targets[role])
