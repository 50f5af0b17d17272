"""Online-Mind2Web: everyday tasks on 136 live sites. See docs/benchmarks-live-web.md."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal
from urllib.parse import urlsplit

from pydantic import Field

from gui_gym.benchmarks import Benchmark, Result, Table, breakdown
from gui_gym.core.action import Action, ActionType
from gui_gym.core.task import DIFFICULTIES
from gui_gym.judges.asking import AnyCase
from gui_gym.judges.case import ENDINGS, CaseStep
from gui_gym.tasks.benchmarks.live_web.loader import ACCESS, Loader
from gui_gym.tasks.benchmarks.live_web.rows import Address, Row, Text

_MOST_STEPS = {"easy": 5, "medium": 10}  # that a person took


class Errand(Row):
    name: Text = Field(alias="task_id")
    instruction: Text = Field(alias="confirmed_task")
    start: Address = Field(alias="website")
    reference_length: int = Field(ge=1)
    level: Annotated[Literal["easy", "medium", "hard"] | None, AnyCase] = None

    def tags(self) -> tuple[str, ...]:
        by_length = next(
            (name for name, most in _MOST_STEPS.items() if self.reference_length <= most), "hard"
        )
        return self.level or by_length, f"site:{str(urlsplit(self.start).hostname).removeprefix('www.')}"


def without_words(moves: list[CaseStep]) -> list[CaseStep]:
    """The makers judge screens and actions however the episode ended, and withhold the agent's words."""
    shown = []
    for move in moves:
        if move.is_refused:  # its error may quote the agent
            shown.append(CaseStep(Action(ActionType.WAIT, refusal="refused"), move.frame))
        elif move.action.type in ENDINGS:
            kind = ActionType.ANSWER if move.action.type is ActionType.ANSWER else ActionType.DONE
            shown.append(replace(move, action=Action(kind)))
        else:
            shown.append(move)
    return shown


def tables(results: Sequence[Result]) -> list[Table]:
    return [breakdown("Success by difficulty", results, {level.title(): level for level in DIFFICULTIES})]


BENCHMARK = Benchmark(
    "Online-Mind2Web",
    Loader(
        "online-mind2web",
        file="Online_Mind2Web.json",
        source="a download of the data set osunlp/Online-Mind2Web",
        row=Errand,
        size=(1280, 720),
        max_steps=25,
        admit=without_words,
        rules="The agent's words are withheld, so no answer is missing: a question is done once a screen has "
        "shown the facts that answer it. A condition, a range or an order has to be in force on the page, "
        "exactly as asked, or plainly true of what was chosen. A right search that finds nothing is done.",
    ),
    tasks="300 on 136 live sites, in three difficulties.",
    needs="Online_Mind2Web.json from the data set osunlp/Online-Mind2Web, the internet, and a model that "
    "takes images, as the judge.",
    licence="The tasks are CC BY 4.0.",
    comparability="Only roughly: the sites and the task file change, and the judge is ours, where published "
    "scores come from people or from the makers' WebJudge.",
    has_run="All 300 tasks of a third party's copy load. Episodes have run only on a loopback site of our "
    "own, not on the live ones.",
    tables=tables,
    is_checked=False,
    access=ACCESS,
)
