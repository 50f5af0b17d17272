"""Entry points. Ours load first, and a broken plugin only warns."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import EntryPoint, entry_points

from gui_gym.core.errors import describe


def is_bundled(entry: EntryPoint) -> bool:
    return entry.module.startswith("gui_gym.")


def find(group: str) -> list[EntryPoint]:
    return sorted(entry_points(group=group), key=lambda entry: (not is_bundled(entry), entry.name))


@contextmanager
def skipped_if_broken(entry: EntryPoint) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        if is_bundled(entry):
            raise
        warnings.warn(f"Skipped the plugin {entry.name!r} ({entry.value}): {describe(error)}", stacklevel=3)
