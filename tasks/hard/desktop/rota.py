"""A rota of a thousand cells, in which only a cell's colour tells the shift."""

import datetime
from dataclasses import dataclass, field, replace
from random import Random

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.apps.people import colleagues
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.looks import Length
from gui_gym.envs.desktop.files.models import SIDES, Cell, Look, Sheet, Value, Workbook, address
from gui_gym.tasks.desktop.authoring import day, shuffled
from gui_gym.tasks.desktop.goods import dated
from gui_gym.tasks.hard.desktop.jobs import WIDE, Job, form_task, strangers

PAID, GAPS = 12, 12

_STAFF, _DAYS, _FIRST_ROW, _FIRST_COLUMN = 32, 35, 4, 3
_SHIFTS = {
    "early": ("FFE680", _("Early")),
    "late": ("F4A460", _("Late")),
    "night": ("6F8FD8", _("Night")),
    "course": ("D3B3E6", _("Course")),
    "leave": ("8FD19E", _("Leave")),
    "off": ("FFFFFF", _("Day off")),
}
_HOW_OFTEN = (4, 4, 4, 1, 1, 8)


@dataclass
class _Rota:
    """`shifts` is by person and day. `first` is its first day, counted from today."""

    first: int
    numbers: list[int]
    names: list[str]
    grades: list[str]
    shifts: list[list[str]]
    comments: dict[str, str] = field(default_factory=dict)

    @classmethod
    def drawn(cls, rng: Random, t: Locale, first: int) -> "_Rota":
        names = strangers(rng, t, _STAFF - 3)
        shifts = [rng.choices(list(_SHIFTS), _HOW_OFTEN, k=_DAYS) for _person in range(_STAFF)]
        grades = shuffled(rng, "AB" * (_STAFF // 2))
        return cls(
            first, rng.sample(range(4100, 4400), _STAFF), shuffled(rng, [*names, *names[:3]]), grades, shifts
        )

    def date(self, index: int, t: Locale) -> datetime.date:
        return day(self.first + index, t)

    def sheet(self, t: Locale) -> Sheet:
        days = [self.date(index, t) for index in range(_DAYS)]
        months = [
            t.month(each) if each.day == 1 or (each == days[0] and each.day < 26) else None for each in days
        ]
        header: list[Value] = [t("Number"), t("Name"), t("Grade"), *(each.day for each in days)]
        top = [Cell(text, style={"bold": True, "align": "center"}) for text in header]
        people = zip(self.numbers, self.names, self.grades, strict=True)
        grid = Sheet.of(
            [[t("Rota"), None, None, *months], [t("Day"), None, None, *map(t.weekday, days)], top, *people]
        )
        blanks = {
            _cell(person, index): _look(shift)
            for person, own in enumerate(self.shifts)
            for index, shift in enumerate(own)
        }
        key = _FIRST_ROW + _STAFF + 1
        blanks |= {address(_FIRST_COLUMN + 4 * n, key): _look(shift) for n, shift in enumerate(_SHIFTS)}
        legend = {
            address(_FIRST_COLUMN + 4 * n + 1, key): Cell(t(name))
            for n, (_fill, name) in enumerate(_SHIFTS.values())
        }
        widths = {address(_FIRST_COLUMN + index, 1)[:-1]: Length(4.9) for index in range(_DAYS)}
        widths |= {"A": Length(8.5), "B": Length(20), "C": Length(7)}
        return replace(
            grid,
            cells={**grid.cells, **legend},
            blanks=blanks,
            widths=widths,
            comments=self.comments,
            frozen="D4",
        )


def _cell(person: int, index: int) -> str:
    return address(_FIRST_COLUMN + index, _FIRST_ROW + person)


def _look(shift: str) -> Look:
    """A fill hides the grid, so each cell has borders."""
    return {"fill": _SHIFTS[shift][0], **{f"border {side}": "thin" for side in SIDES}}


def _write(job: Job, rota: _Rota, t: Locale) -> None:
    job.add(t("Rota"), Workbook.of({t("Rota"): rota.sheet(t)}))


def allowances(home: Home, rng: Random, t: Locale) -> None:
    job, rota = Job(home, t, t("Payroll")), _Rota.drawn(rng, t, -_DAYS - 2)
    paid, worked = rng.sample(range(_STAFF), PAID), [list(own) for own in rota.shifts]
    for person in rng.sample(paid, 5):
        index = rng.choice(
            [n for n, shift in enumerate(worked[person]) if shift in ("early", "late", "night")]
        )
        worked[person][index] = rng.choice(
            [each for each in ("late", "night", "leave") if each != worked[person][index]]
        )
        rota.comments[_cell(person, index)] = t(
            "Changed on the day to: {shift}.", shift=t(_SHIFTS[worked[person][index]][1])
        )
    _write(job, rota, t)
    late, night, weekend, rise = (
        rng.randint(6, 9),
        rng.randint(17, 23),
        rng.randint(11, 15),
        rng.randint(3, 5),
    )
    raised, holiday = (
        rng.randint(14, 24),
        rng.choice([n for n in range(_DAYS) if rota.date(n, t).weekday() < 5]),
    )
    job.document(
        t("Allowances"),
        t(
            "A late shift earns {late}, and a night shift {night}. A night belongs to the day in whose "
            "column it stands.",
            late=late,
            night=night,
        ),
        t(
            "An early, late or night shift on a Saturday or Sunday earns a further {weekend}. Courses and "
            "leave earn nothing.",
            weekend=weekend,
        ),
        t("What was really worked counts. A comment in the rota says where that differs from the colour."),
    )
    office = colleagues(t)[8].name
    job.mail(
        [
            (
                -50,
                office,
                t(
                    "From {day} on, a night earns {amount}.",
                    day=rota.date(raised - 7, t),
                    amount=night + rise,
                ),
            ),
            (
                -46,
                office,
                t("{day} is a company holiday, and counts as a Sunday.", day=rota.date(holiday, t)),
            ),
            (-42, office, t("The new rate for nights begins a week later than I wrote.")),
        ]
    )

    def earned(index: int, shift: str) -> int:
        is_weekend = index == holiday or rota.date(index, t).weekday() >= 5
        rates = {"early": 0, "late": late, "night": night + rise * (index >= raised)}
        return rates[shift] + weekend * is_weekend if shift in rates else 0

    rows = [[rota.numbers[n], rota.names[n], sum(map(earned, range(_DAYS), worked[n]))] for n in paid]
    job.form(t("Pay run"), t("Number|Name|Allowance"), rows)


def cover(home: Home, rng: Random, t: Locale) -> None:
    job, rota = Job(home, t, t("Ward")), _Rota.drawn(rng, t, 3)
    exempt, willing = (noted := rng.sample(range(_STAFF), 5))[:4], noted[4]
    for person in noted:
        rota.comments[f"B{_FIRST_ROW + person}"] = t("No extra shifts.")
    _write(job, rota, t)
    taken, rows, turned = [*exempt], list[list[object]](), rng.randint(15, 21)
    gaps = shuffled(rng, [(index, grade) for index in range(1, _DAYS - 1) for grade in "AB"])
    for index, grade in gaps:
        able = [
            person
            for person, shifts in enumerate(rota.shifts)
            if rota.grades[person] == grade and person not in taken
            if shifts[index] == "off"
            and shifts[index - 1] != "night"
            and shifts[index + 1] not in ("early", "course")
        ]
        if able and len(rows) < GAPS:
            taken.append(able[-1 if index >= turned else 0])
            rows.append([dated(rota.date(index, t)), grade, rota.numbers[taken[-1]]])
    job.document(
        t("Cover rules"),
        t(
            "Only someone of the same grade whose rota shows a day off can cover a late shift. Leave is no "
            "day off."
        ),
        t(
            "They must not have a night on the day before, nor an early shift or a course on the day after. "
            "Heed the comments on names."
        ),
        t(
            "Fill the gaps in the order of their list. Nobody covers twice. Of those who can, take the one "
            "nearest the top of the rota."
        ),
    )
    sister = colleagues(t)[10].name
    job.mail(
        [
            (
                -8,
                sister,
                t(
                    "It is always the same people. For shifts on {day} or later, take the one nearest the "
                    "bottom instead.",
                    day=rota.date(turned, t),
                ),
            ),
            (
                -4,
                sister,
                t(
                    "Number {number} can take extra shifts again. I have not yet removed the comment.",
                    number=rota.numbers[willing],
                ),
            ),
        ]
    )
    job.form(t("Gaps"), t("Date|Grade|Covered by number"), rows)


SHIFT_ALLOWANCES = form_task(
    "shift-allowances",
    _(
        "Work out the shift allowance that each person in {file} earned over the whole rota, and enter it "
        "there. The rota, the rules and later changes are in {folder}."
    ),
    allowances,
    PAID,
    size=WIDE,
    max_steps=180,
    split="test",
    tags=["seeing"],
)
SHIFT_COVER = form_task(
    "shift-cover",
    _(
        "{file} lists late shifts that nobody is down for. Enter the staff number of the person who covers "
        "each. The rota, the rules and later changes are in {folder}."
    ),
    cover,
    GAPS,
    size=WIDE,
    max_steps=180,
    split="test",
    tags=["seeing"],
)
