"""Two runs, on the episodes that both have scored."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from statistics import fmean
from typing import Any

from gui_gym.core.errors import UsageError
from gui_gym.core.trajectory import Run
from gui_gym.evaluation.report.demonstration import KINDS, SAME_SEED, UNGUIDED, Pair, by_kind
from gui_gym.evaluation.report.interval import difference_interval
from gui_gym.evaluation.report.scores import Score, counted_episodes
from gui_gym.evaluation.report.summary import overall

FORMAT, FORMAT_VERSION = "gui-gym-comparison", 1

_SETTINGS = ("size", "max_steps", "difficulty", "boxes", "observe", "env", "wrappers")
_UNSET: dict[str, Any] = dict.fromkeys(_SETTINGS)


def compare(a: Run, b: Run) -> dict[str, Any]:
    """Compare two runs, episode by episode. Differences are B's figure less A's."""
    first, second = _scored(a), _scored(b)
    pairs = [(episode, second[key]) for key, episode in first.items() if key in second]
    if not pairs:
        raise UsageError(
            f"{a.folder} and {b.folder} have scored no episode with the same task, seed and locale."
        )
    guided = [name for name, run in (("a", a), ("b", b)) if "workflows" in run.header]
    warnings = [*_unpaired(a, b, len(pairs)), *_other_conditions(a, b, pairs)]
    if not guided:
        return {**_figures(pairs), "warnings": warnings}
    groups = by_kind(a, b, pairs)
    if not (fair := [pair for kind in KINDS for pair in groups[kind]]):
        raise UsageError("The runs share no episode that was guided from another seed. Play other seeds.")
    if shown := len(groups[SAME_SEED]):
        warnings.append(f"Pairs left out, since their demonstration was made on that very seed: {shown}.")
    if unguided := len(groups[UNGUIDED]):
        warnings.append(f"Pairs left out, since their task has no demonstration: {unguided}.")
    if len(guided) == 2:
        return {**_figures(fair), "warnings": warnings}
    gains = {
        kind: _gains(groups[kind] if guided == ["b"] else [(other, one) for one, other in groups[kind]])
        for kind in KINDS
    }
    figures = {"guided": guided[0], **gains, "same_seed_pairs": shown}
    return {**_figures(fair), "demonstration": figures, "warnings": [*warnings, *_other_agent(a, b)]}


def _gains(pairs: list[Pair]) -> dict[str, Any] | None:
    """What guidance gained, from pairs of episodes whose second was guided."""
    if not pairs:
        return None
    figures, by_task = _figures(pairs), defaultdict(list)
    for pair in pairs:
        by_task[pair[0].task].append(pair)
    return {
        "pairs": len(pairs),
        **{"without": figures["a"], "with": figures["b"]},
        **{"gain": figures["difference"], "gain_interval": figures["difference_interval"]},
        **{"helped": figures["only_b_passed"], "hurt": figures["only_a_passed"]},
        "by_task": {
            task: {
                "pairs": len(own),
                "without": fmean(plain.success for plain, _ in own),
                "with": fmean(guided.success for _, guided in own),
                "gain": figures["difference_by_task"][task],
            }
            for task, own in by_task.items()
        },
    }


def _figures(pairs: list[Pair]) -> dict[str, Any]:
    by_task = defaultdict(list)
    for one, other in pairs:
        by_task[one.task].append(other.success - one.success)
    gains = [gain for own in by_task.values() for gain in own]
    units = by_task.values() if len(by_task) > 1 else ([gain] for gain in gains)
    return {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "pairs": len(pairs),
        "templates": len(by_task),
        "difference": sum(gains) / len(gains),
        "difference_interval": difference_interval([(sum(unit), len(unit)) for unit in units]),
        "only_a_passed": gains.count(-1),
        "only_b_passed": gains.count(1),
        "a": overall([pair[0] for pair in pairs]),
        "b": overall([pair[1] for pair in pairs]),
        "difference_by_task": {task: sum(own) / len(own) for task, own in by_task.items()},
    }


def _scored(run: Run) -> dict[tuple[str, int, str, int], Score]:
    """A recording may repeat a seed. Its repeats pair up in their order."""
    scored, seen = {}, Counter[tuple[str, int, str]]()
    for episode in counted_episodes(run):
        if not episode.env_error:
            seen[key := (episode.task, episode.seed, episode.locale)] += 1
            scored[(*key, seen[key])] = episode
    return scored


def _unpaired(a: Run, b: Run, paired: int) -> Iterator[str]:
    for name, run in (("A", a), ("B", b)):
        if left := len(counted_episodes(run)) - paired:
            yield f"{left} episodes of {name} are left out: one run lacks them, or has an env error in them."


def _other_conditions(a: Run, b: Run, pairs: list[Pair]) -> Iterator[str]:
    suite, revisions = a.settings.get("suite"), [run.settings.get("revision") for run in (a, b)]
    if suite and suite == b.settings.get("suite") and revisions[0] != revisions[1]:
        yield (
            f"The runs differ in the revision of {suite}: A has {revisions[0]}, and B has {revisions[1]}. "
            "Its tasks were corrected in between, so the difference is not the agents' alone."
        )
    if changed := sorted({one.task for one, other in pairs if one.task_version != other.task_version}):
        yield f"The runs differ in the version of {len(changed)} tasks, such as {changed[0]}."
    programs = dict.fromkeys((one.programs, other.programs) for one, other in pairs)
    shared = [(dict(one), dict(other)) for one, other in programs]
    versions = [run.header.get("versions", {}) for run in (a, b)]
    shared.append((_only(versions[0], "gui-gym", "fonts"), _only(versions[1], "gui-gym", "fonts")))
    if a.settings and b.settings:
        shared.append((_only(_UNSET | a.settings, *_SETTINGS), _only(_UNSET | b.settings, *_SETTINGS)))
        options = [run.settings.get("benchmark", {}).get("options", {}) for run in (a, b)]
        unset = dict.fromkeys(options[0] | options[1])
        shared.append((_only(unset | options[0], *unset), _only(unset | options[1], *unset)))
    differing = {
        f"The runs differ in {name}: A has {one[name]}, and B has {other[name]}.": None
        for one, other in shared
        for name in one
        if name in other and one[name] != other[name]
    }
    yield from differing


def _other_agent(a: Run, b: Run) -> Iterator[str]:
    first, second = (_only(run.settings, "agent", "agent_options", "identity") for run in (a, b))
    if first != second:
        yield "The runs differ in their agent or its options, so the gain is not the demonstration's alone."


def _only(values: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: "the default" if values[name] is None else values[name] for name in names if name in values}
