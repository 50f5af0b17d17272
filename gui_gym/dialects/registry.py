"""Dialects by name. Each module of `catalog/` holds `DIALECTS`."""

import pkgutil
from functools import cache
from importlib import import_module

from gui_gym.core.errors import UsageError, suggest
from gui_gym.dialects import catalog
from gui_gym.dialects.dialect import Dialect


@cache
def all_dialects() -> dict[str, Dialect]:
    modules = [import_module(f"{catalog.__name__}.{m.name}") for m in pkgutil.iter_modules(catalog.__path__)]
    return dict(sorted((dialect.name, dialect) for module in modules for dialect in module.DIALECTS))


def get_dialect(name: str) -> Dialect:
    if not isinstance(name, str) or name.lower() not in (known := all_dialects()):
        hint = suggest(str(name), all_dialects()) or f" They are: {', '.join(all_dialects())}."
        raise UsageError(f"There is no dialect {name!r}.{hint}")
    return known[name.lower()]
