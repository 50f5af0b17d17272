"""What `gui-gym report` adds for a run with a demonstration and one without."""

from typing import Any

from gui_gym.cli.output import console
from gui_gym.core.trajectory import Run
from gui_gym.evaluation.report.demonstration import KINDS, points, write_page
from gui_gym.evaluation.report.page import percent


def show_demonstration(figures: dict[str, Any], a: Run, b: Run) -> None:
    if "demonstration" not in figures:
        return
    console.print(f"{figures['demonstration']['guided'].upper()} followed a demonstration.")
    for kind, heading in KINDS.items():
        if group := figures["demonstration"][kind]:
            without, guided = (percent(group[side]["success_rate"]) for side in ("without", "with"))
            line = f"{heading}: {without} without and {guided} with, in {group['pairs']} pairs"
            if interval := group["gain_interval"]:
                line += f". 95% interval of the gain {points(interval[0])} to {points(interval[1])}"
            console.print(f"  {line}.")
    console.print(f"Report: {write_page(figures, a, b).resolve()}")
