"""Read hundreds of filled, doubled and crossed-out bubbles from scanned forms."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.apps.people import colleagues
from gui_gym.envs.desktop.files.home import Home
from gui_gym.tasks.desktop.authoring import shuffled
from gui_gym.tasks.desktop.bulk import topics
from gui_gym.tasks.hard.desktop.jobs import Job, form_task, numbered_pictures, strangers
from gui_gym.tasks.hard.desktop.pad import GREY, INK, Pad

CANDIDATES, TOPICS = 12, 12

_QUESTIONS, _LETTERS, _FORMS = 20, "ABCDE", 14
_HOW_TO_READ = _("A bubble with a red cross over it counts as empty.")


@dataclass(frozen=True)
class _Marks:
    """The bubbles of one line, counted from 0."""

    filled: tuple[int, ...]
    crossed: tuple[int, ...] = ()

    @classmethod
    def drawn(cls, rng: Random, meant: int) -> "_Marks":
        other = rng.choice([each for each in range(5) if each != meant])
        return rng.choices(
            [cls((meant,)), cls((meant,), (other,)), cls((meant, other)), cls(())], (16, 2, 1, 1)
        )[0]


def _scan(t: Locale, title: str, labels: Sequence[object], options: str, lines: list[_Marks]) -> Pad:
    pad, rows = Pad(t, (820, 90 + 44 * (len(lines) // 2))), len(lines) // 2
    pad.text((30, 26), title, 21, anchor="lm")
    for index, (label, marks) in enumerate(zip(labels, lines, strict=True)):
        left, y = 170 + 400 * (index // rows), 100 + 44 * (index % rows)
        pad.text((left - 28, y), label, 17, anchor="rm")
        for place, option in enumerate(options):
            at = left + 42 * place, y
            if index % rows == 0:
                pad.text((at[0], 66), option, 17)
            pad.disc(at, 11, "#3a3a40" if place in (*marks.filled, *marks.crossed) else None, GREY)
            if place in marks.crossed:
                pad.cross(at, 15)
    pad.line([(410, 56), (410, 76 + 44 * rows)], INK)
    return pad


def exam(home: Home, rng: Random, t: Locale) -> None:
    job, examiner = Job(home, t, t("Exam")), colleagues(t)[6].name
    keys = {paper: rng.choices(range(5), k=_QUESTIONS) for paper in "XY"}
    job.document(
        t("Marking scheme"),
        t(
            "A right answer earns 4 points. A wrong one, or two filled bubbles, costs 1. An empty line gives "
            "0."
        ),
        t(_HOW_TO_READ),
        [
            [t("Questions"), *(t("Paper {paper}", paper=paper) for paper in keys)],
            *(
                [
                    f"{n + 1} - {n + 5}",
                    *(" ".join(_LETTERS[each] for each in key[n : n + 5]) for key in keys.values()),
                ]
                for n in range(0, _QUESTIONS, 5)
            ),
        ],
    )
    misprinted, void, kept = rng.sample(range(_QUESTIONS), 3)
    keys["X"][misprinted] = (keys["X"][misprinted] + rng.randint(1, 4)) % 5
    job.mail(
        [
            (
                -6,
                examiner,
                t(
                    "The key to question {number} of paper X is misprinted. The answer is {letter}.",
                    number=misprinted + 1,
                    letter=_LETTERS[keys["X"][misprinted]],
                ),
            ),
            (
                -5,
                examiner,
                t(
                    "Questions {one} and {other} of paper Y were unclear. Give everyone who sat it 4 points "
                    "for each, whatever they marked.",
                    one=min(void, kept) + 1,
                    other=max(void, kept) + 1,
                ),
            ),
            (
                -3,
                examiner,
                t(
                    "On second thoughts, question {number} of paper Y is fine. Mark it as usual.",
                    number=kept + 1,
                ),
            ),
        ]
    )
    scans, rows = [], []
    for name, number, paper in zip(
        strangers(rng, t, CANDIDATES),
        rng.sample(range(5310, 5360), CANDIDATES),
        shuffled(rng, "XY" * 6),
        strict=True,
    ):
        lines = [
            _Marks.drawn(rng, right if rng.random() < 0.6 else rng.randrange(5)) for right in keys[paper]
        ]
        title = t("Candidate {number}, paper {paper}", number=number, paper=paper)
        scans.append(_scan(t, title, range(1, _QUESTIONS + 1), _LETTERS, lines))
        points = [
            4 if marks.filled == (right,) else -bool(marks.filled)
            for marks, right in zip(lines, keys[paper], strict=True)
        ]
        rows.append([number, name, sum(points) + (4 - points[void]) * (paper == "Y")])
    job.pictures(t("Answer sheets"), numbered_pictures(rng, "scan", scans))
    job.form(t("Results"), t("Candidate|Name|Points"), rows)


def survey(home: Home, rng: Random, t: Locale) -> None:
    job, asked = Job(home, t, t("Survey")), topics(t)[:TOPICS]
    numbers, scans, counted = rng.sample(range(200, 260), _FORMS), [], [0] * TOPICS
    outsider, reinstated, twice = rng.sample(numbers, 3)
    orders = {edition: shuffled(rng, range(TOPICS)) for edition in (1, 2)}
    for number in numbers:
        edition, lines = rng.randint(1, 2), [_Marks.drawn(rng, rng.randrange(5)) for _topic in asked]
        title = t("Form {number}, edition {edition}", number=number, edition=edition)
        scans += [_scan(t, title, [asked[n] for n in orders[edition]], "12345", lines)] * (
            1 + (number == twice)
        )
        for topic, marks in zip(orders[edition], lines, strict=True):
            if len(marks.filled) == 1 and number != outsider:
                counted[topic] += marks.filled[0] + 1 if edition == 1 else 5 - marks.filled[0]
    job.pictures(t("Scans"), numbered_pictures(rng, "scan", scans))
    job.document(
        t("How to count"),
        t(
            "Each topic gets the sum of its ratings, where 5 is the best. A line with no filled bubble, or "
            "with two, adds nothing."
        ),
        t(_HOW_TO_READ),
        t("Each form counts once, however often it was scanned."),
    )
    organiser = colleagues(t)[11].name
    job.mail(
        [
            (
                -9,
                organiser,
                t(
                    "On edition 2 people were told that 1 is the best. So there a 1 counts as 5, a 2 as 4, "
                    "and so on."
                ),
            ),
            (
                -7,
                organiser,
                t(
                    "Forms {one} and {other} came from visitors. Leave them out.",
                    one=min(outsider, reinstated),
                    other=max(outsider, reinstated),
                ),
            ),
            (
                -2,
                organiser,
                t("Form {number} was from a new colleague after all, and does count.", number=reinstated),
            ),
        ]
    )
    job.form(t("Totals"), t("Topic|Sum of ratings"), list(zip(asked, counted, strict=True)))


EXAM_MARKS = form_task(
    "exam-marks",
    _(
        "Mark the scanned answer sheets in {folder} by the scheme and the examiner's later mail, and enter "
        "each candidate's points in {file}."
    ),
    exam,
    CANDIDATES,
    max_steps=180,
    tags=["seeing"],
)
SURVEY_TOTALS = form_task(
    "survey-totals",
    _(
        "Add up the scanned forms of our staff survey in {folder}, as the notes and the mail there say, and "
        "enter each topic's total in {file}."
    ),
    survey,
    TOPICS,
    max_steps=180,
    tags=["seeing"],
)
