"""WebArena-Infinity: generated web apps, each with a small server and a verifier for every task."""

import datetime
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

from gui_gym import TaskSpec, UsageError
from gui_gym.benchmarks import (
    Benchmark,
    Outside,
    Result,
    Table,
    breakdown,
    inside,
    literal,
    task_id,
    values_of,
    version_of,
)
from gui_gym.core.checks import check_choice
from gui_gym.core.task import DIFFICULTIES
from gui_gym.tasks.benchmarks.webarena_infinity.app import AppFolder
from gui_gym.tasks.benchmarks.webarena_infinity.server import AppServer
from gui_gym.tasks.benchmarks.webarena_infinity.verifier import Verifier

NAME = "webarena-infinity"
SIZE, MAX_STEPS = (1440, 900), 50
MAX_FILE = 50_000_000  # bytes of a list of tasks

PUBLISHED = (
    *("elation-clinical-records", "elation-prescriptions", "gitlab-plan-and-track", "gmail"),
    *("gmail-accounts-and-contacts", "handshake-career-exploration", "linear-account-settings"),
    *("paypal-my-wallet", "superhuman-general", "xero-invoicing"),
)
SUBSETS = ("published", "all", "train", "function")

# The apps read the browser's clock, and verifiers expect the day on which an app's tasks were written.
_DAY = datetime.datetime(2026, 3, 7, 12)
_OTHER_DAYS = {
    "elation-clinical-records": (3, 8),
    "elation-patient-communication": (3, 2),
    "elation-prescriptions": (3, 2),
    "gitlab-plan-and-track": (3, 2),
    "gmail": (2, 24),
    "linear-account-settings": (3, 6),
    "xero-invoicing": (3, 6),
}
_CHECKOUT = "a clone of web-arena-x/webarena-infinity"


class _Row(BaseModel):
    id: str | int
    instruction: str
    verify: str
    difficulty: str = ""


def load(data: Path, *, subset: str = "published", icon_font: str | None = None) -> list[TaskSpec]:
    check_choice("subset", subset, SUBSETS)
    apps = inside(data, "apps", _CHECKOUT)
    file = "function-tasks.json" if subset == "function" else "real-tasks.json"
    names = {path.parent.name for path in apps.glob(f"*/{file}")}
    if subset == "published":
        names = {inside(data, f"apps/{name}/{file}", _CHECKOUT).parent.name for name in PUBLISHED}
    elif subset == "train":
        names -= set(PUBLISHED)
    return [task for name in sorted(names) for task in _tasks_of(AppFolder.at(apps / name, icon_font), file)]


def _tasks_of(app: AppFolder, file: str) -> list[TaskSpec]:
    name, service = app.folder.name, partial(AppServer, app)
    month, day = _OTHER_DAYS.get(name, (_DAY.month, _DAY.day))
    prefix = [name, *["function"] * file.startswith("function")]
    tasks = []
    for row in _rows(app.folder / file):
        verifier, difficulty = Verifier(app.folder / row.verify), row.difficulty.strip().lower()
        tasks.append(
            TaskSpec(
                task_id("web", NAME, *prefix, row.id),
                {"en": literal(row.instruction)},
                outside=Outside(verifier, is_repeatable=True, obstacle=partial(_obstacle, app, verifier)),
                service=service,
                size=SIZE,
                max_steps=MAX_STEPS,
                clock=_DAY.replace(month=month, day=day),
                tags=[f"app:{name}", *[difficulty] * (difficulty in DIFFICULTIES)],
                split="test" if name in PUBLISHED else "train",
                version=version_of(row.instruction, verifier.source(), app.digest),
                provenance="WebArena-Infinity (MIT)",
            )
        )
    return tasks


def _rows(file: Path) -> list[_Row]:
    if file.stat().st_size > MAX_FILE:
        raise UsageError(f"{file} is over {MAX_FILE:,} bytes.")
    try:
        return TypeAdapter(list[_Row]).validate_json(file.read_text(encoding="utf-8-sig"))
    except ValidationError as error:
        first = error.errors()[0]
        place = "".join(f"row {n + 1}, " if isinstance(n, int) else f"{n}: " for n in first["loc"][:2])
        raise UsageError(f"{file} is not a list of tasks: {place}{first['msg']}.") from None
    except UnicodeError:
        raise UsageError(f"{file} is not UTF-8.") from None


def _obstacle(app: AppFolder, verifier: Verifier) -> str:
    return app.obstacle or ("" if verifier.file.is_file() else f"Its verifier {verifier.file} is missing.")


def _tables(results: Sequence[Result]) -> list[Table]:
    levels = {level.capitalize(): level for level in DIFFICULTIES if any(level in r.tags for r in results)}
    return [breakdown("Success by app", results, values_of(results, "app"), levels)]


BENCHMARK = Benchmark(
    "WebArena-Infinity",
    load,
    tasks="The published 1,260 on 10 apps, of 1,620 on 13. It also has 737 function tests.",
    needs=f"--data is {_CHECKOUT}. Two apps need the Material Icons font, which `gui-gym setup` installs.",
    licence="MIT.",
    comparability=(
        "It has their apps, verifiers, screen size and 50 steps. Here a step is one action, there is no "
        "limit of 600 seconds, and each app has the date that its tasks were written for."
    ),
    has_run=(
        "All tasks set up and get a verdict, and 12 of the 1,620 pass with no action. 14 were model-played "
        "to success, and 35 of 36 episodes got the same verdict in their harness."
    ),
    tables=_tables,
    access=("icon_font",),
)
