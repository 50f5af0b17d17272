"""OSWorld-G: boxes, polygons and refusals on OSWorld's desktop."""

import json
import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

from gui_gym.benchmarks import Benchmark, Result, Table, success_rate, tagged
from gui_gym.core.errors import UsageError, describe
from gui_gym.core.task import TaskSpec
from gui_gym.envs.grounding.targets import Polygon, Target
from gui_gym.envs.shared.drawing.geometry import Rect
from gui_gym.tasks.benchmarks.grounding.averages import one_row
from gui_gym.tasks.benchmarks.grounding.layout import MAI_UI, Layout
from gui_gym.tasks.benchmarks.grounding.published import PublishedSet
from gui_gym.tasks.benchmarks.grounding.row import Entry, Row, corners_of

_ABILITIES = {
    "Text matching": "ability:text_matching",
    "Element recognition": "ability:element_recognition",
    "Layout understanding": "ability:layout_understanding",
    "Fine-grained manipulation": "ability:fine_grained_manipulation",
    "Refusal": "absent",
}
_LAYOUT = Layout(
    "a checkout of xlang-ai/OSWorld-G, whose benchmark/ has the labels and images/",
    {
        "original": ["OSWorld-G", "OSWorld-G_sspro_format"],
        "refined": ["OSWorld-G_refined", "OSWorld-G_refined_sspro_format"],
    },
    homes=["benchmark", f"{MAI_UI}/OS_G_data", f"{MAI_UI}/OS_G_Refine_data"],
    default="original",
)


def _load(data: Path, *, subset: str | None = None, images: str | None = None) -> list[TaskSpec]:
    read = partial(_read, cache(_abilities))
    return PublishedSet("osworld-g", _LAYOUT, read).load(data, subset=subset, images=images)


def _read(abilities: Callable[[Path], dict[str, list[str]]], row: Row) -> Entry:
    if row.file.stem.lower().endswith("_sspro_format"):
        image, stated, target = row.text("img_filename"), row.size("img_size"), _converted_target(row)
    else:
        image, stated, target = row.text("image_path"), row.size("image_size"), _target(row)
    tags = abilities(row.file.parent).get(row.text("id"), [])
    return Entry(image, row.text("instruction"), (lambda _: target) if target else None, tags, stated=stated)


def _target(row: Row) -> Target | None:
    """Its scorer compares pixels, and not shares of the image."""
    match row.choice("box_type", ("bbox", "polygon", "refusal")):
        case "bbox":
            return Rect(*corners_of(*row.numbers("box_coordinates", 4)))
        case "polygon":
            return Polygon.of(row.numbers("box_coordinates"))
    return None


def _converted_target(row: Row) -> Target | None:
    """MAI-UI's copy took every row for a box, and added its first two numbers to the next two."""
    if len(numbers := row.numbers("bbox")) <= 4:
        numbers = row.numbers("bbox", 4)
    undone = (*numbers[:2], *(round(numbers[i + 2] - numbers[i], 6) for i in (0, 1)), *numbers[4:])
    if len(numbers) == 4:
        return Rect(*corners_of(*undone)) if any(numbers) else None
    _, second, third, *_ = (polygon := Polygon.of(undone)).corners
    if math.dist(second, third) > math.dist(numbers[2:4], third):
        raise ValueError("its polygon is not written as in MAI-UI's copy, whose name the file has")
    return polygon


def _abilities(folder: Path) -> dict[str, list[str]]:
    """The tags of each row's id. A row may test several abilities. MAI-UI's copy lacks the file."""
    tags = defaultdict(list)
    if (file := folder / "classification_result.json").exists():
        try:
            for ability, rows in json.loads(file.read_text(encoding="utf-8-sig"))["classified"].items():
                for row in rows:
                    tags[row["id"]].append(f"ability:{ability}")
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise UsageError(
                f"{file} does not list rows by ability, as the makers' does: {describe(error)}"
            ) from None
    return tags


def _tables(results: Sequence[Result]) -> list[Table]:
    rates = {name: success_rate(tagged(results, tag)) for name, tag in _ABILITIES.items()}
    return [one_row("By ability", rates | {"Overall": success_rate(results)})]


BENCHMARK = Benchmark(
    "OSWorld-G",
    _load,
    tasks="564 requests on a Linux desktop: 470 boxes, 40 polygons and 54 to refuse.",
    needs="A checkout of xlang-ai/OSWorld-G.",
    licence="Not checked: see its repository.",
    comparability=(
        "The makers' rule over all 564 rows, with FAIL as the refusal. Some papers leave out the refusals, "
        "or take polygons for boxes. The prompt is the agent's own."
    ),
    has_run=(
        "Every row of MAI-UI's copy, over blank images, got the same verdicts from a third party's copy of "
        "the scorer, except within 0.001 pixels of an edge. The makers' repository could not be had."
    ),
    tables=_tables,
)
