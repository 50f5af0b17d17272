"""Dialects by name: `DIALECTS` in each module of `catalog/`, and the entry points `gui_gym.dialects`."""

import pkgutil
from functools import cache
from importlib import import_module

from gui_gym.core import plugins
from gui_gym.core.errors import UsageError, suggest
from gui_gym.dialects import catalog
from gui_gym.dialects.dialect import Dialect


@cache
def all_dialects() -> dict[str, Dialect]:
    modules = [import_module(f"{catalog.__name__}.{m.name}") for m in pkgutil.iter_modules(catalog.__path__)]
    known = {dialect.name: dialect for module in modules for dialect in module.DIALECTS}
    for entry in plugins.find("gui_gym.dialects"):
        with plugins.skipped_if_broken(entry):
            known |= _of_plugin(entry.load(), known)
    return dict(sorted(known.items()))


def get_dialect(name: str) -> Dialect:
    if not isinstance(name, str) or name.lower() not in (known := all_dialects()):
        hint = suggest(str(name), all_dialects()) or f" They are: {', '.join(all_dialects())}."
        raise UsageError(f"There is no dialect {name!r}.{hint}")
    return known[name.lower()]


def _of_plugin(loaded: object, known: dict[str, Dialect]) -> dict[str, Dialect]:
    added = {}
    for dialect in loaded if isinstance(loaded, list | tuple) else [loaded]:
        if not isinstance(dialect, Dialect):
            raise UsageError(f"It must name a Dialect or a list of them, not {dialect!r:.80}.")
        if dialect.name.lower() in known:  # a score under a known name must keep its meaning
            raise UsageError(f"There is already a dialect {dialect.name!r}.")
        added[dialect.name.lower()] = dialect
    return added
