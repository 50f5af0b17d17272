"""Sort a run's failures by app, function and pattern, and turn them into an aim for generation."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache
from typing import Any

from gui_gym import list_tasks
from gui_gym.core.env import is_free_play
from gui_gym.core.errors import UsageError
from gui_gym.core.trajectory import Run, Trajectory
from gui_gym.generation.catalog import catalog
from gui_gym.generation.templates import shape_of, templates
from gui_gym.report.scores import counted_episodes
from gui_gym.tasks.generated.repertoire import PLATFORMS, repertoire

FORMAT, FORMAT_VERSION = "gui-gym-diagnosis", 1
PATTERNS = ("loop", "wrong target", "early stop", "missed last step", "side effect", "wrong answer", "other")

_LOOP, _BOOST = 3, 9
# The kind of task that gives the most practice against each pattern.
_PRACTICE = {
    "loop": "single",
    "wrong target": "batch",
    "early stop": "composite",
    "missed last step": "composite",
    "side effect": "batch",
}


@cache
def _changes(platform: str) -> dict[str, list[str]]:
    return {entry["function"]: entry["changes"] for entry in catalog(platform)}


def _functions(episode: Trajectory) -> list[tuple[str, bool]]:
    """What the task needs, and whether that was done. A generated task's checkpoints are named for them."""
    if template := templates().get(episode.task):
        return [(name, episode.success) for name in template["functions"]]
    platform = episode.task.partition("/")[0]
    known = repertoire(platform).functions if platform in PLATFORMS else {}
    own = [(name, held) for name, held in episode.checkpoints if name in known]
    # Where all of it was done and the episode failed all the same, any of them may be at fault.
    return [(name, episode.success) for name, _ in own] if all(held for _, held in own) else own


def pattern_of(episode: Trajectory) -> str:
    held, kinds = [holds for _, holds in episode.checkpoints], [step.action["type"] for step in episode.steps]
    if episode.side_effects:
        wanted = templates().get(episode.task, {}).get("changes") or [
            shape
            for name, _ in _functions(episode)
            for shape in _changes(episode.task.partition("/")[0])[name]
        ]
        is_misplaced = not all(held) and any(shape_of(harm) in wanted for harm in episode.side_effects)
        return "wrong target" if is_misplaced else "side effect"
    screens = [episode.first_frame, *(step.frame for step in episode.steps)]
    # Clicks that are a few pixels apart are the same move.
    moves = (
        json.loads(json.dumps(step.action), parse_float=lambda n: round(float(n) * 20))
        for step in episode.steps
    )
    if max(Counter(zip(screens, map(str, moves), strict=False)).values(), default=0) >= _LOOP:
        return "loop"
    if episode.outcome == "out_of_steps":
        return "missed last step" if held and all(held) else "other"
    if episode.task.startswith("grounding/") and kinds[-1:] == ["click"]:
        return "wrong target"
    if kinds[-1:] not in (["done"], ["fail"]) or not held:
        return "other"
    is_question = episode.task in templates() and not templates()[episode.task]["changes"]
    if is_question and kinds[-1] == "done" and ("answer" in kinds or episode.steps[-1].action.get("text")):
        return "wrong answer"
    is_unsaved = kinds[-2:] == ["type", "done"] and all(held[:-1])
    return "missed last step" if is_unsaved or (len(held) > 1 and all(held[:-1])) else "early stop"


def diagnose(run: Run, platform: str = "", without_tests: bool = False) -> dict[str, Any]:
    tables: dict[str, dict[str, Counter[str]]] = {
        "by_app": defaultdict(Counter),
        "by_function": defaultdict(Counter),
    }
    total, examples, tests = (
        Counter[str](),
        dict[str, Any](),
        set(list_tasks("*", "test") if without_tests else ()),
    )
    for episode in run.at(score.place for score in counted_episodes(run)):
        if (
            episode.env_error
            or is_free_play(episode.task)
            or episode.task in tests
            or not episode.task.startswith(platform)
        ):
            continue
        pattern = "" if episode.success else pattern_of(episode)
        failed = ["episodes", "failures", pattern]
        for counts in (total, tables["by_app"][episode.task.rpartition("/")[0]]):
            counts.update(failed[: 3 if pattern else 1])
        functions = _functions(episode)
        for name in dict(functions):
            tables["by_function"][name].update(failed[: 3 if (name, False) in functions else 1])
        if pattern:
            examples.setdefault(pattern, {"task": episode.task, "seed": episode.seed})
    ranked = {
        table: {
            name: _row(rows[name]) for name in sorted(rows, key=lambda name: (-rows[name]["failures"], name))
        }
        for table, rows in tables.items()
    }
    return {"format": FORMAT, "version": FORMAT_VERSION, **_row(total), **ranked, "examples": examples}


def _row(counts: Counter[str]) -> dict[str, Any]:
    patterns = {name: count for name, count in counts.most_common() if name in PATTERNS}
    return {"episodes": counts["episodes"], "failures": counts["failures"], "patterns": patterns}


def aim_at(run: Run, platform: str) -> Mapping[str, float]:
    """A function that always fails weighs ten times one that never does. The test split is not looked at."""
    found = diagnose(run, f"{platform}/", without_tests=True)
    rates = {name: row["failures"] / row["episodes"] for name, row in found["by_function"].items()}
    aim = {
        s.name: 1 + _BOOST * rates[s.function]
        for s in repertoire(platform).skills.values()
        if rates.get(s.function)
    }
    if not aim:
        raise UsageError(
            f"{run.folder} has no failure on {platform} that a skill could practise. "
            "Test tasks are never aimed at: evaluate with --split train, or on generated tasks."
        )
    for pattern, count in found["patterns"].items():
        if kind := _PRACTICE.get(pattern):
            aim[kind] = aim.get(kind, 1) + count / found["failures"]
    return aim
