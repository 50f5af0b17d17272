"""The apps' functions, as their own code describes them."""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import is_dataclass
from random import Random
from typing import Any, get_args, get_type_hints

from gui_gym import Locale
from gui_gym.apps.calls import lasting, performed, read_values
from gui_gym.apps.devices import Device
from gui_gym.apps.functions import Function, require
from gui_gym.apps.goals import Mistake
from gui_gym.authoring.generation.drafts import draw_step
from gui_gym.authoring.generation.weights import Rejected
from gui_gym.authoring.templates import shape_of, solutions
from gui_gym.core.changes import parts

FORMAT, FORMAT_VERSION = "gui-gym-catalog", 1

_WORLDS = 3


def catalog(known: Device) -> list[dict[str, Any]]:
    """A function composes with those that take a kind of record which it takes, makes or returns."""
    worlds = [known.world(seed, Locale()) for seed in range(_WORLDS)]
    kinds = {kind for world in worlds for kind in _record_types(world)}
    solved = {task.id: solution.functions for task, solution in solutions(known).items()}
    entries = {name: _entry(function, kinds, solved) for name, function in known.functions.items()}
    for world in worlds:
        _try_skills(known, world, entries)
    for entry in entries.values():
        gives = entry["takes"] | entry["gives"]
        entry["composes_with"] = [
            name for name, other in entries.items() if other is not entry and gives & other["takes"]
        ]
    for skill in known.skills.values():
        values = {name: value.described() for name, value in skill.values.items()}
        entries[skill.function]["skills"].append(
            {"do": skill.name, "values": values, "says": str(skill.says[0])}
        )
    return [
        {key: sorted(v) if isinstance(v, set) else v for key, v in entry.items()}
        for entry in entries.values()
    ]


def _entry(function: Function, kinds: set[type], solved: Mapping[str, Sequence[str]]) -> dict[str, Any]:
    app, hints = function.name.partition("_")[0], get_type_hints(function.handler)
    parameters = list(inspect.signature(function.handler).parameters.values())[1:]
    ids = [
        p.name.removesuffix("s").removesuffix("_id") for p in parameters if p.name.endswith(("_id", "_ids"))
    ]
    named = [[_name(kind) for kind in kinds if kind.__name__.lower() == word] for word in ids]
    typed = [p.replace(annotation=hints[p.name]) for p in parameters]
    signature = inspect.Signature(typed, return_annotation=hints.get("return"))
    return {
        "function": function.name,
        "app": app,
        "signature": _short(f"{function.name}{signature}"),
        "description": inspect.getdoc(function.handler) or "",
        "parameters": function.schema()["parameters"],
        "preconditions": list({p["holds"]: p for p in _preconditions(function.handler, set())}.values()),
        # Two apps may both have labels, and then a function means its own app's.
        "takes": {name for found in named for name in [n for n in found if n.startswith(f"{app}.")] or found},
        "gives": {_name(kind) for kind in _within(hints.get("return")) if kind in kinds},
        "changes": set(),
        "skills": [],
        "templates": [task for task, called in solved.items() if function.name in called],
    }


def _try_skills(known: Device, world: Any, entries: dict[str, dict[str, Any]]) -> None:
    """Running a function shows what it changes and makes, and the records behind arguments such as `file`."""
    for skill in known.skills.values():
        try:
            step = draw_step(skill, {"en": world}, Random(0), {})["en"]
            changes, values = (
                lasting(known, world, performed(known, world, step)),
                read_values(skill, step, world),
            )
        except (Rejected, Mistake):
            continue
        entry = entries[skill.function]
        entry["changes"] |= set(map(shape_of, changes))
        entry["takes"] |= {_name(type(values[name])) for name in skill.records if is_dataclass(values[name])}
        entry["gives"] |= {_name(type(change.after)) for change in changes if is_dataclass(change.after)}


def _preconditions(function: Callable[..., Any], visited: set[object]) -> Iterator[dict[str, str]]:
    """Each `require` in its source, and in the functions of ours that it calls by name."""
    visited.add(function)
    tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        called = function.__globals__.get(getattr(call.func, "id", ""))
        if called is require:
            condition, message = call.args
            english = message.args[0] if isinstance(message, ast.Call) and message.args else message
            english = (
                english.args[0] if isinstance(english, ast.Call) and english.args else english
            )  # with a context
            text = english.value if isinstance(english, ast.Constant) else ast.unparse(english)
            yield {"holds": ast.unparse(condition), "or_else": str(text)}
        elif (
            inspect.isfunction(called)
            and called not in visited
            and called.__module__.partition(".")[0] == function.__module__.partition(".")[0]
            and not called.__module__.startswith(("gui_gym.apps", "gui_gym.core", "gui_gym.text"))
        ):
            yield from _preconditions(called, visited)


def _record_types(value: Any) -> Iterator[type]:
    if is_dataclass(value) and hasattr(value, "id"):
        yield type(value)
    for inner in (parts(value) or {}).values():
        yield from _record_types(inner)


def _within(hint: Any) -> Iterator[Any]:
    yield from [hint] if isinstance(hint, type) else ()
    for inner in get_args(hint):
        yield from _within(inner)


def _name(kind: type) -> str:
    """After its app, whose package holds the module that defines it."""
    *_, package, module = "", *kind.__module__.split(".")
    return f"{module if package in ('', 'apps') else package}.{kind.__name__}"


def _short(signature: str) -> str:
    return re.sub(r"\b(?:[a-z_]+\.)+(?=[A-Za-z])", "", signature).replace("NoneType", "None")
