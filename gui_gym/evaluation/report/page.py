"""The report's page. It needs no network: it holds its own data, and shows the frames beside it."""

import base64
import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from gui_gym.core.trajectory import Trajectory
from gui_gym.evaluation.report.benchmark import caveats
from gui_gym.evaluation.report.summary import MOST_LEFT_OUT, is_strict, suite_label
from gui_gym.judges.saved import Verdicts, key_of

_FOLDER = Path(__file__).with_name("templates")
_NOT_SHOWN = {"allowed_types", "tools", "programs", "tags", "cleaned_from", "blind_wins"}


def percent(rate: float | None) -> str:
    return "n/a" if rate is None else f"{rate:.1%}"


def render_page(
    summary: dict[str, Any], episodes: Iterable[Trajectory], verdicts: Verdicts | None
) -> Iterator[str]:
    """The report's HTML in parts, with one episode in memory at a time."""
    environment = Environment(loader=FileSystemLoader(_FOLDER), autoescape=True, undefined=StrictUndefined)
    environment.filters["percent"] = percent
    script = (_FOLDER / "viewer.js").read_text(encoding="utf-8")
    return environment.get_template("report.html").generate(
        summary=summary,
        suite=suite_label(summary["settings"]),
        caveats=caveats,
        is_strict=is_strict(summary["env_errors"], summary["episodes"]),
        most_left_out=f"{MOST_LEFT_OUT:.0%}",
        episodes=(_shown(episode, verdicts) for episode in episodes),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _shown(episode: Trajectory, verdicts: Verdicts | None) -> dict[str, Any]:
    shown = episode.model_dump(mode="json", exclude_defaults=True, exclude=_NOT_SHOWN)
    if verdicts and (judged := verdicts.episodes.get(key_of(episode))):
        shown["judged"] = judged.model_dump(exclude={"step_rulings": {"__all__": {"votes"}}})
    return shown
