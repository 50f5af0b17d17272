"""Turn a run into `summary.json` and `report.html`."""

import json
from typing import Any

from gui_gym.core.frames import write_atomically
from gui_gym.core.trajectory import Run
from gui_gym.report.page import render_page
from gui_gym.report.summary import counted_episodes, summarise


def write_report(run: Run) -> dict[str, Any]:
    """Write both files into the run's folder, and return the summary."""
    episodes = counted_episodes(run)
    summary = summarise(run, episodes)
    write_atomically(run.folder / "summary.json", json.dumps(summary, indent=2).encode())
    write_atomically(run.folder / "report.html", render_page(summary, episodes).encode(errors="replace"))
    return summary
