"""A judge's verdicts in figures, and how they compare with the verifiers'. See docs/judges.md."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from gui_gym.core.free_play import is_free_play
from gui_gym.core.trajectory import Trajectory
from gui_gym.judges.saved import Verdicts, key_of
from gui_gym.judges.verdicts import LABELS, VERDICTS

SPOILED = "spoiled: "  # begins the tag of an episode that was made to fail


def judge_scores(verdicts: Verdicts, episodes: Iterable[Trajectory]) -> dict[str, Any]:
    rows: dict[str, Counter[str]] = defaultdict(Counter)
    pairs: Counter[tuple[bool | None, bool]] = Counter()  # the verifier's and the judge's
    labels: Counter[str] = Counter()
    for episode in episodes:
        if episode.env_error or not (judged := verdicts.episodes.get(key_of(episode))):
            continue
        truth = None if is_free_play(episode.task) else episode.success
        name = "no verifier" if truth is None else "verified success" if truth else "verified failure"
        row = rows[next((tag for tag in episode.tags if tag.startswith(SPOILED)), name)]
        row.update([judged.verdict, *["passed"] * judged.success])
        labels.update(ruling.verdict for ruling in judged.step_rulings)
        if not judged.left_out:
            pairs[truth, judged.success] += 1
    total = sum(rows.values(), Counter())
    count = sum(total[verdict] for verdict in VERDICTS)
    (right_pass, wrong_fail), (wrong_pass, right_fail) = (
        (pairs[truth, True], pairs[truth, False]) for truth in (True, False)
    )
    return {
        "models": [model["name"] for model in verdicts.models],
        "episodes": count,
        "left_out": count - pairs.total(),
        "verdicts": {verdict: total[verdict] for verdict in VERDICTS},
        "pass_rate": _share(total["passed"], pairs.total() - total["passed"]),
        "accuracy": _share(right_pass + right_fail, wrong_pass + wrong_fail),
        "precision": _share(right_pass, wrong_pass),
        "recall": _share(right_pass, wrong_fail),
        "false_pass_rate": _share(wrong_pass, right_fail),
        "confusion": {
            name: {column: rows[name][column] for column in (*VERDICTS, "passed")}
            for name in sorted(rows, key=lambda name: (name != "verified success", name))
        },
        "step_labels": {label: labels[label] for label in LABELS} if labels else None,
    }


def _share(part: int, rest: int) -> float | None:
    return part / (part + rest) if part + rest else None
