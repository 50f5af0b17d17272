"""WebVoyager: questions about 15 live sites. See docs/benchmarks-live-web.md."""

import datetime
import re
from collections.abc import Sequence

from pydantic import Field

from gui_gym.benchmarks import Benchmark, Result, Table, breakdown, values_of
from gui_gym.core.action import ActionType
from gui_gym.judges.case import CaseStep
from gui_gym.tasks.benchmarks.live_web.loader import ACCESS, Loader
from gui_gym.tasks.benchmarks.live_web.rows import Address, Row, Text
from gui_gym.text.dates import find_dates

# Elsewhere a date in the past asks for an old score or paper, which can still be found.
_SITES_THAT_BOOK = ("booking", "google flights")
_YEAR = re.compile(r"(?<![$€£\d])20[2-9]\d(?!\d)")


class Question(Row):
    name: Text = Field(alias="id")
    instruction: Text = Field(alias="ques")
    start: Address = Field(alias="web")
    site: Text = Field(alias="web_name")

    def tags(self) -> tuple[str, ...]:
        return (f"site:{self.site}",)

    def obstacle(self) -> str:
        if self.site.lower() in _SITES_THAT_BOOK and has_passed(self.instruction, datetime.date.today()):
            return "It books dates that have passed. Move them ahead in the task file, as its makers do."
        return ""


def has_passed(instruction: str, today: datetime.date) -> bool:
    """Whether all its dates have. With no year, a date is the next of its name."""
    if not (year := max(map(int, _YEAR.findall(instruction)), default=0)):
        return False
    return max(find_dates(instruction, year)[0], default=datetime.date(year, 12, 31)) < today


def if_answered(moves: list[CaseStep]) -> list[CaseStep] | str:
    """The makers' ANSWER ends an episode, so one on the last step needs no DONE."""
    answers = [m for m in moves if m.action.type in (ActionType.ANSWER, ActionType.DONE) and not m.is_refused]
    has_answered = moves[-1] in answers and any(move.action.text.strip() for move in answers)
    return moves if has_answered else "The episode ends with an answer."


def tables(results: Sequence[Result]) -> list[Table]:
    return [breakdown("Success by site", results, values_of(results, "site"))]


BENCHMARK = Benchmark(
    "WebVoyager",
    Loader(
        "webvoyager",
        file="data/WebVoyager_data.jsonl",
        source="a checkout of MinorJerry/WebVoyager",
        row=Question,
        size=(1024, 768),
        max_steps=15,
        admit=if_answered,
        rules="Every part of the task has to be done. Trust the screens over the answer where they differ.",
    ),
    tasks="643 on 15 live sites. 64 book dates that have passed, and are left out until you change those.",
    needs="A checkout of MinorJerry/WebVoyager, the internet, and a model that takes images, as the judge.",
    licence="Apache-2.0.",
    comparability="Only roughly: the sites change, the judge is ours and not the makers', and typing into a "
    "field takes three or more of the 15 steps, where theirs takes one.",
    has_run="All 643 tasks load. Episodes have run only on a loopback site of our own, not on the live ones.",
    tables=tables,
    is_checked=False,
    access=ACCESS,
)
