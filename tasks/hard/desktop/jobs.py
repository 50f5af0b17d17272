"""A job is a folder that holds all that a hard template needs. This is how one is filled and declared."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from gui_gym import Locale, TaskSpec
from gui_gym.apps import _, question
from gui_gym.apps.people import crowd
from gui_gym.core.translations import Translated
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Deck, Document, Paragraph, Sheet, Workbook
from gui_gym.envs.desktop.stage import Furnisher
from gui_gym.tasks.desktop.authoring import (
    CALC,
    EDITOR,
    FILES,
    IMAGES,
    IMPRESS,
    WRITER,
    day,
    desktop_task,
    documents,
)
from gui_gym.tasks.desktop.checks import answer_is_number
from gui_gym.tasks.desktop.goods import table
from gui_gym.tasks.hard.desktop import tours, verdicts
from gui_gym.tasks.hard.desktop.pad import Pad

Params = dict[str, Any]
Block = str | Paragraph | Sequence[Sequence[str]]
Message = tuple[int, str, str]  # its day, counted from today, its sender and its text

WIDE = (1920, 1080)

_SAVE = _("{text} Save what you edit under the same name and in the same format, and change nothing else.")
_SUFFIXES = {Workbook: ".xlsx", Document: ".docx", Deck: ".pptx", str: ".txt"}


class Job:
    """What is put into `params` becomes the task's parameters."""

    def __init__(self, home: Home, t: Locale, name: str) -> None:
        self.home, self.t, self.folder = home, t, f"{documents(t)}/{name}"
        self.params: Params = {"folder": self.folder}
        home.facts["job"] = self.params

    def add(self, name: str, content: Workbook | Document | Deck | str, suffix: str = "") -> str:
        """Returns its path."""
        path = f"{self.folder}/{name}{suffix or _SUFFIXES[type(content)]}"
        self.home.write(path, content)  # type: ignore[type-var]
        return path

    def document(self, name: str, *blocks: Block) -> str:
        return self.add(name, Document.of(Paragraph(name, "title"), *blocks))

    def mail(self, messages: Sequence[Message]) -> str:
        return self.date(self.add(self.t("Mail"), mail_text(self.t, messages)))

    def pictures(self, name: str, pads: Mapping[str, Pad]) -> list[str]:
        """In a folder of their own."""
        paths = [f"{self.folder}/{name}/{stem}.png" for stem in pads]
        for path, pad in zip(paths, pads.values(), strict=True):
            self.home.write(self.date(path), pad.png())
        return paths

    def form(
        self,
        name: str,
        header: str,
        rows: Sequence[Sequence[Any]],
        comments: Mapping[str, str] = {},
        rule: tuple[str, str] | None = None,
        others: Mapping[str, Sheet] = {},
    ) -> None:
        """The workbook to fill in. The last value of each row is the answer, which is left out of it."""
        title, letter = self.t("Form"), "ABCDEFGHIJ"[header.count("|")]
        cells = [f"{letter}{row}" for row in range(2, len(rows) + 2)]
        rules = {f"{cells[0]}:{cells[-1]}": rule} if rule else {}
        sheet = replace(table(header, [row[:-1] for row in rows]), comments=comments, rules=rules)
        path = self.add(name, Workbook.of({title: sheet, **others}))
        self.params.update(path=path, sheet=title, cells=cells, values=[row[-1] for row in rows])
        self.params.update(file=f"{name}.xlsx", column=header.rpartition("|")[2])

    def date(self, path: str, offset: int = -1) -> str:
        """A time drawn by the seed could contradict the dates that the file shows."""
        self.home.times[path] = datetime.datetime.combine(day(offset, self.t), datetime.time(18, 5))
        return path


def mail_text(t: Locale, messages: Sequence[Message]) -> str:
    """The oldest comes first."""
    return "\n".join(
        t("{day}, from {sender}\n{text}\n", day=day(offset, t), sender=sender, text=text)
        for offset, sender, text in sorted(messages, key=lambda message: message[0])
    )


def numbered_pictures(rng: Random, prefix: str, pads: Sequence[Pad]) -> dict[str, Pad]:
    """Under names that tell nothing, in the order given."""
    numbers = rng.sample(range(1000, 9999), len(pads))
    return {f"{prefix}_{number}": pad for number, pad in zip(numbers, pads, strict=True)}


def strangers(rng: Random, t: Locale, count: int) -> list[str]:
    """No two have the same name."""
    return [person.name for person in rng.sample(crowd(t)[:-10], count)]


def heading(text: str) -> Paragraph:
    return Paragraph(text, "heading 2")


def words(t: Locale, listed: str) -> list[str]:
    return t(listed).split("|")


def moment(rng: Random, t: Locale, offset: int) -> datetime.datetime:
    """In the working hours of a day that is counted from today."""
    return datetime.datetime.combine(day(offset, t), datetime.time(rng.randint(8, 17), rng.randrange(60)))


def the_job(state: Home) -> Params:
    return dict(state.facts["job"])


def job_task(name: str, instruction: str | Mapping[str, str], files: Furnisher, **fields: Any) -> TaskSpec:
    """It starts in the job's folder, and allows no CLI action."""
    return desktop_task(
        f"hard/{name}",
        Translated(instruction, _SAVE) if isinstance(instruction, str) else instruction,
        files=[files],
        params=the_job,
        needs=[FILES, EDITOR, IMAGES, CALC, WRITER, IMPRESS],
        start="files {folder}",
        difficulties=["hard"],
        tags=["hard", "long", "cross-app", *fields.pop("tags", ())],
        allowed_side_effects=[verdicts.unhidden, *fields.pop("allowed_side_effects", ())],
        **fields,
    )


def form_task(name: str, instruction: str, files: Furnisher, rows: int, **fields: Any) -> TaskSpec:
    """For a job with a `form`. A wrong entry earns nothing, and takes nothing from the others."""
    return job_task(
        name,
        instruction,
        files,
        checkpoints=verdicts.each("row", rows, verdicts.entry_is_right),
        allowed_side_effects=[verdicts.FORM_CELLS, *fields.pop("allowed_side_effects", ())],
        **{"oracle": tours.fill_in, **fields},
    )


def question_task(name: str, text: str, files: Furnisher, **fields: Any) -> TaskSpec:
    """For a job whose `answer` is a number."""
    asked = question(text, _("the number"))
    fields["tags"] = ["question", *fields.get("tags", ())]
    return job_task(name, asked, files, checkpoints=[answer_is_number], oracle=tours.tell, **fields)
