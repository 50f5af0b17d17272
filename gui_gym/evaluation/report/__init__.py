"""Turn a run into `summary.json` and `report.html`."""

import json
from typing import Any

from gui_gym.core.frames import write_atomically
from gui_gym.core.trajectory import Run
from gui_gym.evaluation.report.agreement import judge_scores
from gui_gym.evaluation.report.page import render_page
from gui_gym.evaluation.report.scores import counted_episodes, read_scores
from gui_gym.evaluation.report.summary import summarise
from gui_gym.judges.saved import read_verdicts


def write_report(run: Run) -> dict[str, Any]:
    """Write summary.json and report.html into the run's folder, and return the summary."""
    all_played = read_scores(run)
    counted = counted_episodes(run, all_played)
    summary = summarise(run, counted, all_played)
    if verdicts := read_verdicts(run):
        summary["judge"] = judge_scores(verdicts, run.at(score.place for score in counted))
    write_atomically(run.folder / "summary.json", json.dumps(summary, indent=2).encode())
    page = render_page(summary, run.at(score.place for score in counted), verdicts)
    write_atomically(run.folder / "report.html", (part.encode(errors="replace") for part in page))
    return summary
