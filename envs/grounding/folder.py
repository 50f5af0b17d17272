"""Tasks from the user's own screenshots and boxes: one for each row."""

import os
import re
import zlib
from dataclasses import astuple
from itertools import cycle
from pathlib import Path
from typing import Any

from gui_gym.core.errors import UsageError
from gui_gym.core.letterbox import MAX_SIDE, MIN_SIDE, Size
from gui_gym.core.task import TaskSpec
from gui_gym.envs.grounding.authoring import grounding_task
from gui_gym.envs.grounding.labelled import UNREADABLE, Labelled, image_size
from gui_gym.envs.grounding.rows import MAX_ROWS, SUFFIXES, Row, raw_rows, read_row, unusable
from gui_gym.envs.grounding.targets import DECIMALS, Polygon, Target, clipped, is_off
from gui_gym.envs.shared.drawing.geometry import Rect

# What stands for the whole side of an image. With none, the numbers are pixels.
_UNITS = {"": None, "-normalized": 1, "-1000": 1000}
CONVENTIONS = tuple(order + unit for unit in _UNITS for order in ("xyxy", "xywh"))
_BY_NAME = "A published set loads as it is by its name: see `gui-gym benchmarks list`."


def folder_tasks(data: str | Path, boxes: str | None) -> list[TaskSpec]:
    """Every row is checked first, so that no run stops halfway or quietly leaves one out."""
    if boxes not in CONVENTIONS:
        raise UsageError(
            f"boxes says how the data's boxes are written, and is one of {', '.join(CONVENTIONS)}, not "
            f"{boxes!r}. ScreenSpot has xywh, and ScreenSpot-Pro and `gui-gym generate` have xyxy."
        )
    path = Path(data).expanduser().absolute()
    if not path.exists():
        raise UsageError(f"data names {path}, which does not exist.")
    root = path if path.is_dir() else path.parent
    tasks: list[TaskSpec] = []
    problems: list[str] = []
    names: set[str] = set()
    for file in _label_files(path) if path.is_dir() else [path]:
        images = _Images([file.parent, root if path.is_dir() else root.parent])
        name = re.sub(r"[^\w.-]+", "-", file.relative_to(root).with_suffix("").as_posix())
        while name in names:
            name += "-"
        names.add(name)
        for number, raw in raw_rows(file):
            if len(tasks) + len(problems) >= MAX_ROWS:
                raise UsageError(f"{path} has more than {MAX_ROWS:,} rows: split it.")
            try:
                tasks.append(_task(name, number, read_row(raw), images, boxes))
            except ValueError as error:
                problems.append(f"{file.relative_to(root)}, row {number}: {error}.")
    if problems:
        raise UsageError(f"{unusable(path, problems, len(tasks))}\n{_BY_NAME}")
    if not tasks:
        raise UsageError(f"{path} holds no JSON or JSON Lines rows with an image, an instruction and a bbox.")
    return tasks


def _label_files(folder: Path) -> list[Path]:
    paths = sorted([*folder.glob("[!.]*"), *folder.glob("[!.]*/[!.]*")])
    files = [path for path in paths if path.suffix.lower() in SUFFIXES and path.is_file()]
    # An evaluation may have been written beside its data.
    runs = {file.parent for file in files if file.name == "run.json" and (file.parent / "frames").is_dir()}
    return [file for file in files if file.parent not in runs]


class _Images:
    """Looks in each of some folders, and then in the folders that it holds."""

    def __init__(self, folders: list[Path]) -> None:
        self._folders = list(dict.fromkeys(folders))
        self._subfolders: dict[Path, list[Path]] = {}
        self._found: dict[str, tuple[Path, Size]] = {}

    def find(self, name: str) -> tuple[Path, Size]:
        if name not in self._found:
            path = self._path(name.replace("\\", "/"))
            try:
                self._found[name] = path, image_size(path)
            except UNREADABLE as error:
                raise ValueError(f"the image {name!r} cannot be read ({error})") from None
        return self._found[name]

    def _path(self, name: str) -> Path:
        for folder in self._folders:
            if os.path.isfile(folder / name):  # noqa: PTH113 - pathlib raises where it may not look
                return folder / name
            if folder not in self._subfolders:
                self._subfolders[folder] = sorted(path for path in folder.glob("[!.]*") if path.is_dir())
            found = [inner / name for inner in self._subfolders[folder] if os.path.isfile(inner / name)]  # noqa: PTH113
            if len(found) > 1:
                raise ValueError(f"the image {name!r} could be {found[0]} or {found[1]}")
            if found:
                return found[0]
        raise ValueError(f"the image {name!r} is missing")


def _task(file: str, number: int, row: Row, images: _Images, convention: str) -> TaskSpec:
    image, size = images.find(row.image)
    if not MIN_SIDE <= min(size) <= max(size) <= MAX_SIDE:
        raise ValueError(f"the image is {size[0]}x{size[1]}, and a side goes from {MIN_SIDE} to {MAX_SIDE}")
    for key, stated in (("img_size", row.img_size), ("image_size", row.image_size)):
        if stated and stated != size:
            raise ValueError(
                f"its {key} is {stated[0]:g}x{stated[1]:g}, and the image is {size[0]}x{size[1]}"
            )
    target = _target(row, convention, size)
    stage = Labelled(image, size, (row.instruction, row.instruction_cn or row.instruction), target)
    # A run does not resume over a row that has changed.
    version = zlib.crc32(ascii((image.name, size, stage.instructions, target)).encode())
    tags = [file, *(group.lower() for group in row.groups)]
    fields: dict[str, Any] = {"split": "test", "version": version, "size": size}
    return grounding_task(f"{file}/{number}", stage, tags, target is not None, **fields)


def _target(row: Row, convention: str, size: Size) -> Target | None:
    if row.box is None or row.is_refusal:
        return None
    unit, shape = _UNITS[convention[4:]], "polygon" if row.is_polygon else "box"
    written = f"the {shape} [{', '.join(f'{n:g}' for n in row.box[:8])}{', ...' * (len(row.box) > 8)}]"
    if unit != 1 and max(row.box) <= 1 and any(n % 1 for n in row.box):
        raise ValueError(f"{written} holds fractions, which is {convention[:4]}-normalized")
    pixels = [n * side / (unit or side) for n, side in zip(row.box, cycle(size))]
    polygon = Polygon.of([round(n, DECIMALS) for n in pixels]) if row.is_polygon else None
    box = polygon.bounds if polygon else Rect(*pixels)
    if convention.startswith("xywh") and not polygon:
        box = Rect(box.left, box.top, box.left + box.right, box.top + box.bottom)
    if box.right <= box.left or box.bottom <= box.top or (polygon and polygon.center not in polygon):
        raise ValueError(f"{written} has no area as {convention}")
    seen = Rect(*(round(side, DECIMALS) for side in astuple(clipped(box, size))))
    if is_off(box, size) or not (seen.width and seen.height):
        raise ValueError(f"{written}, as {convention}, is off the {size[0]}x{size[1]} image")
    # Out to whole pixels, if it would otherwise hold none.
    return polygon or (seen if min(seen.width, seen.height) >= 1 else seen.grown(0.5))
