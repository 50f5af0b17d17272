"""Dialects by name: `DIALECTS` in each module of `catalog/`, and the entry points `gui_gym.dialects`."""

import pkgutil
from functools import cache
from importlib import import_module

from gui_gym.core import plugins
from gui_gym.core.errors import UsageError, suggest
from gui_gym.dialects import catalog
from gui_gym.dialects.dialect import Dialect


def all_dialects() -> dict[str, Dialect]:
    return dict(sorted({**_bundled(), **{name: each for name, (each, _) in _plugged().items()}}.items()))


def get_dialect(name: str) -> Dialect:
    """The dialect of this name.

    One of ours is found with no plugin loaded, since a plugin may ask for it while it is imported.
    """
    key = name.lower() if isinstance(name, str) else ""
    if not (dialect := _bundled().get(key) or all_dialects().get(key)):
        hint = suggest(str(name), all_dialects()) or f" They are: {', '.join(all_dialects())}."
        raise UsageError(f"There is no dialect {name!r}.{hint}")
    return dialect


def plugin_module(name: str) -> str | None:
    """The module whose entry point adds a dialect, unless it is ours."""
    return None if name.lower() in _bundled() else _plugged()[name.lower()][1]


@cache
def _bundled() -> dict[str, Dialect]:
    modules = [import_module(f"{catalog.__name__}.{m.name}") for m in pkgutil.iter_modules(catalog.__path__)]
    return {dialect.name: dialect for module in modules for dialect in module.DIALECTS}


@cache
def _plugged() -> dict[str, tuple[Dialect, str]]:
    found: dict[str, tuple[Dialect, str]] = {}
    for entry in plugins.find("gui_gym.dialects"):
        with plugins.skipped_if_broken(entry):
            added = _of_plugin(entry.load(), {*_bundled(), *found})
            found |= {name: (dialect, entry.module) for name, dialect in added.items()}
    return found


def _of_plugin(loaded: object, known: set[str]) -> dict[str, Dialect]:
    added = {}
    for dialect in loaded if isinstance(loaded, list | tuple) else [loaded]:
        if not isinstance(dialect, Dialect):
            raise UsageError(f"It must name a Dialect or a list of them, not {dialect!r:.80}.")
        if dialect.name.lower() in known:  # a score under a known name must keep its meaning
            raise UsageError(f"There is already a dialect {dialect.name!r}.")
        added[dialect.name.lower()] = dialect
    return added
