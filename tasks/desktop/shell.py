"""The commands that shortcuts share: what a policy with CLI would run."""

import json
import shlex
from collections.abc import Iterator

from gui_gym import actions
from gui_gym.core.action import ActionDict
from gui_gym.tasks.desktop.moves import Blanks

Batches = Iterator[ActionDict | list[ActionDict]]

_PRINT = """import docx, openpyxl, pathlib
for path in [pathlib.Path(a[0]), *pathlib.Path(a[0]).rglob('*')]:
    if path.suffix == '.txt': print(path, path.read_text())
    if path.suffix == '.docx': print(path, [text.text for text in docx.Document(path).element.xpath('//w:t')])
    if path.suffix == '.xlsx': print(path, [list(sheet.values) for sheet in openpyxl.load_workbook(path)])"""
_REPLACE = """import docx
document = docx.Document(a[0])
for text in document.element.xpath('//w:t'):
    for old, new in a[1]: text.text = text.text.replace(old, str(new))
document.save(a[2])"""
_REPLACE_IN_PARTS = """import zipfile
with zipfile.ZipFile(a[0]) as old: parts = {name: old.read(name) for name in old.namelist()}
with zipfile.ZipFile(a[0], 'w') as new:
    for name, part in parts.items(): new.writestr(name, part.replace(a[1].encode(), a[2].encode()))"""
_PUT = """import openpyxl
book = openpyxl.load_workbook(a[0])
for y, row in enumerate(a[1], a[2]):
    for x, value in enumerate(row, a[3]): book.active.cell(y, x, value)
book.save(a[0])"""


def run(*words: str) -> ActionDict:
    return actions.cli(shlex.join(words))


def print_files(path: str) -> ActionDict:
    """A file, or all that are under a folder."""
    return _python(_PRINT, path)


def fill(template: str, blanks: Blanks, path: str) -> ActionDict:
    return _python(_REPLACE, template, list(blanks.values()), path)


def replace_everywhere(path: str, old: str, new: str) -> ActionDict:
    """Also in a document's headers, footnotes and comments."""
    return _python(_REPLACE_IN_PARTS, path, old, new)


def put(path: str, first: int, rows: list[list[object]], column: int = 1) -> ActionDict:
    return _python(_PUT, path, rows, first, column)


def append(path: str, line: str) -> ActionDict:
    return actions.cli(f"echo {shlex.quote(line)} >> {shlex.quote(path)}")


def _python(code: str, *arguments: object) -> ActionDict:
    given = json.dumps(arguments, ensure_ascii=False, default=str)
    return run("python3", "-c", f"import json, sys; a = json.loads(sys.argv[1])\n{code}", given)
