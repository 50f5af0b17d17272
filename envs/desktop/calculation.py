"""Calculate formulas with LibreOffice itself, so that every function means what it meant to the policy.

It runs in a sandbox of its own, where a formula can reach nothing, and which the policy has never touched.
"""

import contextlib
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from gui_gym.core.errors import BackendError
from gui_gym.core.locale import Locale
from gui_gym.envs.desktop import bubblewrap
from gui_gym.envs.desktop.files import xlsx
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Sheet, Workbook
from gui_gym.envs.desktop.files.reader import HomeReader
from gui_gym.envs.desktop.programs.office import profile
from gui_gym.envs.desktop.sandbox import Access, Sandbox

_SECONDS = 60
_CONTROL = Workbook.of({"Control": Sheet.of([["=1+1"]])})


def calculated(workbooks: Sequence[Workbook]) -> Sequence[Workbook]:
    """The same, with results. One whose formulas hang or crash LibreOffice comes back empty."""
    try:
        files = tuple(xlsx.write(_cells_alone(book)) for book in workbooks)
    except Exception:  # openpyxl reads more than it agrees to write, and what a policy wrote is its own doing
        return [Workbook()] * len(workbooks)
    return _calculated((xlsx.write(_CONTROL), *files))


def _cells_alone(book: Workbook) -> Workbook:
    return replace(book, sheets={name: Sheet(sheet.cells) for name, sheet in book.sheets.items()})


@lru_cache(maxsize=64)
def _calculated(files: tuple[bytes, ...]) -> Sequence[Workbook]:
    names = [f"{index}.xlsx" for index in range(len(files))]
    # Where no sandbox can start, there is an env only if its user has chosen to do without.
    with contextlib.closing(Sandbox(Access(sandbox=not bubblewrap.problem()))) as sandbox:
        sandbox.write(
            {**profile(Locale()), **{f".in/{name}": data for name, data in zip(names, files, strict=True)}}
        )
        command = ["soffice", "--headless", "--convert-to", "xlsx", *(f".in/{name}" for name in names)]
        said = sandbox.run(command, _SECONDS)
        home = HomeReader(sandbox.home_descriptor, Home()).read()
    control, *others = map(home.workbook, names)
    if control["Control"]["A1"].result != 2:
        raise BackendError(f"LibreOffice did not calculate: {said.limit or said.output}")
    return others
