"""BrowserGym's task sets, such as WebArena and WorkArena, in BrowserGym's own environment."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from gui_gym.benchmarks import (
    Benchmark,
    Ending,
    Result,
    Ruling,
    Table,
    breakdown,
    mean_credit,
    task_id,
    values_of,
    version_of,
)
from gui_gym.core.episode import Episode
from gui_gym.core.errors import UsageError, suggest
from gui_gym.core.task import DIFFICULTIES, TaskSpec
from gui_gym.envs.outside.bridge import Bridged, BridgedBackend
from gui_gym.tasks.benchmarks.browsergym.services import SERVICES

SPLITS = ("train", "valid", "test")

_PAGES = ("miniwob/html/miniwob", "html/miniwob", "miniwob", ".")
_MINIWOB_SIZE, _USUAL_SIZE = (498, 321), (1280, 720)
_PANEL_WIDTH = 400
_STEP_SECONDS = 300  # WebArena's verifier opens pages, and waits 3 s at each


def load(
    data: Path | None,
    *,
    subset: str = "miniwob",
    python: str | None = None,
    split: str | None = None,
    fixed_seeds: bool = True,
    browser: str | None = None,
) -> list[TaskSpec]:
    """A task for each episode that BrowserGym lists, or with `fixed_seeds=False` one that takes any seed."""
    if split not in (None, *SPLITS):
        raise UsageError(f"split is one of {', '.join(SPLITS)}, not {split!r}.")
    if not isinstance(fixed_seeds, bool):
        raise UsageError(f"fixed_seeds is true or false, not {fixed_seeds!r}.")
    subset = str(subset).lower().replace("-", "_")
    bridged = Bridged(
        python,
        Path(__file__).with_name("driver.py"),
        {"browser": browser, "panel_width": _PANEL_WIDTH, "patience": 0.8 * _STEP_SECONDS},
        variables={"MINIWOB_URL": _pages_url(data, subset)} if data else {},
        callbacks=SERVICES,
        seconds=_STEP_SECONDS,
        close_seconds=30,  # WorkArena deletes its records
        blames_hangs=True,
    )
    with bridged.open() as bridge:
        catalog = bridge.call("catalog", subset=_named(subset, bridge.call("subsets")))
    episodes = [each for each in catalog["episodes"] if split in (None, each["split"])]
    if not fixed_seeds:
        episodes = list({each["name"]: {**each, "seed": None} for each in episodes}.values())
    totals, counts = Counter(each["name"] for each in episodes), Counter[str]()
    tasks = []
    for episode in episodes:
        counts[name := episode["name"]] += 1
        parts = [name, counts[name]] if totals[name] > 1 else [name]
        tasks.append(_task(parts, episode, catalog, bridged, "train" if split == "train" else "test"))
    return tasks


def _task(
    parts: list[Any], episode: dict[str, Any], catalog: dict[str, Any], bridged: Bridged, split: str
) -> TaskSpec:
    name, seed, steps = episode["name"], episode["seed"], episode["max_steps"]
    width, height = _MINIWOB_SIZE if name.startswith("miniwob.") else _USUAL_SIZE
    return TaskSpec(
        task_id("web", "browsergym", *parts),
        "{goal}",
        params={"name": name, "can_navigate": catalog["can_navigate"]},
        world=seed,
        max_steps=steps,
        size=(width + _PANEL_WIDTH * episode["has_images"], height),
        outside=bridged.outside(referee=_referee, obstacle=partial(str, episode["obstacle"])),
        tags=episode["tags"],
        split=split,
        version=version_of(catalog["version"], f"{name} {seed} {steps}"),
        provenance=f"BrowserGym {catalog['version']}, Apache-2.0",
    )


def _referee(ending: Ending, answer: str, episode: Episode, backend: BridgedBackend) -> Ruling:
    """WorkArena reads the reason for giving up."""
    return backend.ruling(ending, episode.actions[-1].text if ending == "fail" else answer)


def _named(subset: str, known: list[str]) -> str:
    """`workarena_l2` is enough for `workarena_l2_agent_curriculum_eval`."""
    matching = [name for name in known if name.startswith(f"{subset}_")]
    if subset in known or len(matching) == 1:
        return subset if subset in known else matching[0]
    raise UsageError(
        f"BrowserGym has no subset {subset!r}.{suggest(subset, known)} It has {', '.join(known)}."
    )


def _pages_url(data: Path, subset: str) -> str:
    if not subset.startswith("miniwob"):
        raise UsageError(
            f"--data is for MiniWoB's pages. {subset} takes its sites from environment variables."
        )
    for folder in (data / each for each in _PAGES):
        if (folder / "click-test.html").is_file():
            return f"{folder.resolve().as_uri()}/"
    raise UsageError(f"{data} has no {_PAGES[0]}/click-test.html. The data is a checkout of MiniWoB++.")


def tables(results: Sequence[Result]) -> list[Table]:
    levels = {level: level for level in DIFFICULTIES if any(level in result.tags for result in results)}
    return [
        breakdown(f"Reward by {key}", results, rows, levels, mean_credit)
        for key in ("site", "category", "split")
        if (rows := values_of(results, key))
    ]


BENCHMARK = Benchmark(
    "BrowserGym",
    load,
    tasks=(
        "By subset: miniwob (625 episodes of 125 tasks, the default), webarena (812), webarena_lite (165), "
        "visualwebarena (910), and workarena_l1, _l2 and _l3 (330, 235 and 235)."
    ),
    needs=(
        "An interpreter with browsergym-experiments, pandas and the subset's package, as --python. "
        "MiniWoB++'s pages as --data, your own WebArena sites, or a ServiceNow instance."
    ),
    licence="Apache-2.0, for BrowserGym and WorkArena. The other task sets have their own.",
    comparability=(
        "The episodes, seeds, viewport, budgets and reward are BrowserGym's own. Most published agents act "
        "on element ids where ours point, and a goal's images are drawn beside the page."
    ),
    has_run=(
        "All 125 MiniWoB tasks get a verdict, and 28 model-played episodes got the same reward in plain "
        "BrowserGym. 7 tasks of the WebArena family and WorkArena have run, against stand-in sites only."
    ),
    score=mean_credit,
    tables=tables,
    access=("browser",),
    needs_data=False,
    is_checked=lambda options: "assistant" not in str(options.get("subset")).lower(),
)
