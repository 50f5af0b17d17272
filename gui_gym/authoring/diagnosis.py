"""Sort a run's failures by app, function and pattern, and turn them into an aim for generation."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from gui_gym import get_task, list_tasks
from gui_gym.apps.devices import DEFAULT_DEVICES, Device, fullest_device
from gui_gym.apps.skills import Skill
from gui_gym.authoring.catalog import catalog
from gui_gym.authoring.templates import Solution, shape_of, solution_of
from gui_gym.core.errors import TaskError, UsageError
from gui_gym.core.free_play import is_free_play
from gui_gym.core.trajectory import Run, Trajectory
from gui_gym.datasets.export.splits import split_of
from gui_gym.evaluation.report.scores import counted_episodes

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
    return {entry["function"]: entry["changes"] for entry in catalog(fullest_device(platform))}


def _skills(episode: Trajectory) -> list[tuple[Skill, bool]]:
    """The skills for which its checkpoints are named, and whether each was done."""
    platform = episode.task.partition("/")[0]
    known = fullest_device(platform).skills if platform in DEFAULT_DEVICES else {}
    own = [(known[name], held) for name, held in episode.checkpoints if name in known]
    # Where all of it was done and the episode failed all the same, any of them may be at fault.
    return [(skill, episode.success) for skill, _ in own] if all(held for _, held in own) else own


def _solution(episode: Trajectory) -> Solution | None:
    """Of an installed template. A task from a file is known by its skills alone."""
    return solution_of(get_task(episode.task)) if episode.task in _installed() else None


@cache
def _installed() -> frozenset[str]:
    return frozenset(list_tasks())


def _functions(episode: Trajectory) -> list[tuple[str, bool]]:
    if solution := _solution(episode):
        return [(name, episode.success) for name in solution.functions]
    return [(skill.function, held) for skill, held in _skills(episode)]


def _is_infeasible(task: str) -> bool:
    try:
        return not get_task(task).feasible
    except TaskError:
        return False


def pattern_of(episode: Trajectory) -> str:
    held, kinds = [holds for _, holds in episode.checkpoints], [step.action["type"] for step in episode.steps]
    solution = _solution(episode)
    if episode.side_effects:
        wanted = (solution and solution.changes) or [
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
    if _is_infeasible(episode.task):
        # Its last checkpoint is to have been where the reason can be seen, and no work is left to finish.
        return "early stop" if episode.outcome == "gave_up" and not held[-1] else "other"
    is_question = solution and not solution.changes
    if is_question and kinds[-1] == "done" and ("answer" in kinds or episode.steps[-1].action.get("text")):
        return "wrong answer"
    is_unsaved = kinds[-2:] == ["type", "done"] and all(held[:-1])
    return "missed last step" if is_unsaved or (len(held) > 1 and all(held[:-1])) else "early stop"


def diagnose(run: Run, is_wanted: Callable[[Trajectory], bool] = lambda episode: True) -> dict[str, Any]:
    tables = {name: defaultdict[str, Counter[str]](Counter) for name in ("by_app", "by_function", "by_skill")}
    total, examples = Counter[str](), dict[str, Any]()
    for episode in run.at(score.place for score in counted_episodes(run)):
        if episode.env_error or is_free_play(episode.task) or not is_wanted(episode):
            continue
        pattern = "" if episode.success else pattern_of(episode)
        failure = ["failures", pattern] * bool(pattern)
        total.update(["episodes", *failure])
        needed = {
            "by_app": [(episode.task.rpartition("/")[0], episode.success)],
            "by_function": _functions(episode),
            "by_skill": [(skill.name, held) for skill, held in _skills(episode)],
        }
        for table, pairs in needed.items():
            for name in dict(pairs):
                tables[table][name].update(["episodes", *failure * ((name, False) in pairs)])
        if pattern:
            examples.setdefault(pattern, {"task": episode.task, "seed": episode.seed})
    ranked = {
        table: {name: _row(rows[name]) for name in sorted(rows, key=lambda n: (-rows[n]["failures"], n))}
        for table, rows in tables.items()
    }
    return {"format": FORMAT, "version": FORMAT_VERSION, **_row(total), **ranked, "examples": examples}


def _row(counts: Counter[str]) -> dict[str, Any]:
    patterns = {name: count for name, count in counts.most_common() if name in PATTERNS}
    return {"episodes": counts["episodes"], "failures": counts["failures"], "patterns": patterns}


def aim_at(run: Run, device: Device) -> Mapping[str, float]:
    """A skill that always fails weighs ten times one that never does. The test split is not looked at."""
    aim, platform = {}, device.platform
    found = diagnose(run, lambda each: each.task.startswith(f"{platform}/") and split_of(each) == "train")
    for name, skill in device.skills.items():
        row = found["by_skill"].get(name) or found["by_function"].get(skill.function)
        if row and row["failures"]:
            aim[name] = 1 + _BOOST * row["failures"] / row["episodes"]
    if not aim:
        raise UsageError(
            f"{run.folder} has no failure on {platform} that a skill could practise. "
            "Test tasks are never aimed at: evaluate with --split train, or on generated tasks."
        )
    for pattern, count in found["patterns"].items():
        if kind := _PRACTICE.get(pattern):
            aim[kind] = aim.get(kind, 1) + count / found["failures"]
    return aim
