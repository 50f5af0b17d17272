"""Bar charts that give no figures, so that each value is read off the grid."""

import datetime
from collections.abc import Mapping, Sequence
from typing import get_args

from gui_gym.apps import Params, Step, _, answer, people
from gui_gym.tasks.apps.calendar import CALENDAR
from gui_gym.tasks.apps.calendar.state import at, days_from
from gui_gym.tasks.apps.files.shapes import box, stroke, words
from gui_gym.tasks.apps.files.state import Photo
from gui_gym.tasks.apps.wallet import WALLET, skills
from gui_gym.tasks.apps.wallet.functions import as_amount
from gui_gym.tasks.apps.wallet.state import KINDS, Category
from gui_gym.tasks.hard.android.cases import DAY, Case, for_items, hard_task

_COLOURS = ("#2f6fb5", "#e08a1e", "#3c9a5f")
_LEFT, _TOP, _BOTTOM, _LINES, _GAP = 84, 70, 612, 20, 15


def _chart(title: str, rows: Mapping[str, Sequence[int]], unit: int, legend: Sequence[str] = ()) -> Photo:
    """Each bar ends on a line of the grid, whose lines are a `unit` apart."""
    parts = [words(title, 200, 26, 17, 380, anchor="middle", weight=700)]
    for place, name in enumerate(legend):
        parts += [
            box(_COLOURS[place], _LEFT + 100 * place, 35, 10, 10),
            words(name, _LEFT + 14 + 100 * place, 45, 12, 84),
        ]
    for line in range(_LINES + 1):
        x = _LEFT + _GAP * line
        parts.append(stroke("#ccc" if line % 5 else "#666", 1, f"M{x} {_TOP - 4}V{_BOTTOM}"))
        parts += [
            words(str(line * unit), x, y, 12, 40, anchor="middle")
            for y in (_TOP - 8, _BOTTOM + 14)
            if not line % 5
        ]
    height = (_BOTTOM - _TOP) / len(rows)
    for number, (label, values) in enumerate(rows.items()):
        middle, pitch = _TOP + height * (number + 0.5), min(height, 16)
        parts.append(words(label, _LEFT - 5, round(middle + 4), 12, _LEFT - 8, anchor="end"))
        for place, value in enumerate(values):
            y = round(middle + pitch * (place - len(values) / 2) + 3)
            parts.append(box(_COLOURS[place], _LEFT, y, value // unit * _GAP, 10))
    return Photo("sheet", lines=tuple(parts))


def _months_before(day: datetime.date, count: int) -> list[datetime.date]:
    """Their first days, the earliest first."""
    first = (day.replace(day=1) - DAY).replace(day=1)
    return [*_months_before(first, count - 1), first] if count else []


def _spending(case: Case) -> Params:
    t, rng, adviser = case.t, case.rng, case.strangers(1)[0]
    categories: tuple[Category, ...] = get_args(Category)
    names, months = (
        {key: t(KINDS[key][2]) for key in categories},
        [*map(t.month, _months_before(case.today, 3))],
    )
    title = t("Household spending")

    def chart() -> tuple[dict[Category, list[int]], tuple[str, Photo]]:
        spent = {key: rng.sample(range(40, 400, 20), 3) for key in categories}
        return spent, (
            f"{title}.png",
            _chart(title, {names[key]: spent[key] for key in categories}, 20, months),
        )

    rule = t(
        "Here is what your household spent. Every bar ends on a grid line. Set each category's monthly "
        "budget halfway between its highest month and its lowest month."
    )
    case.mail(adviser, t("Your new budgets"), rule, 11, chart()[1])
    generous, frugal, dropped = rng.sample(categories, 3)
    exceptions = t(
        "On second thoughts, give {generous} and {dropped} their highest month, and {frugal} that of "
        "{month}.",
        generous=names[generous],
        dropped=names[dropped],
        frugal=names[frugal],
        month=months[1],
    )
    case.mail(adviser, t("Three exceptions"), exceptions, 8)
    spent, picture = chart()
    apology = t(
        "The chart that I sent was another client's. Please use this one. With these figures, {dropped} "
        "needs no exception. All else holds.",
        dropped=names[dropped],
    )
    case.mail(adviser, t("My mistake"), apology, 3, picture)
    budgets = {key: (max(own) + min(own)) // 2 for key, own in spent.items()}
    budgets |= {generous: max(spent[generous]), frugal: spent[frugal][1]}
    WALLET.of(case.world).budgets.clear()
    return {
        "adviser": adviser.name,
        "items": [{"category": key, "cents": 100 * budgets[key]} for key in categories],
    }


def _budgeted(category: Category, cents: int) -> Step:
    return skills.SET_BUDGET(category=category, amount=as_amount(cents))


BUDGETS = hard_task(
    "budgets-from-chart",
    _("Set all eight of my monthly budgets in Wallet as {adviser} advises in their mails."),
    _spending,
    for_items(8, "budget", _budgeted),
    max_steps=150,
    tags=["seeing"],
    split="test",
)


def _stays(case: Case) -> Params:
    t, rng, (first, second) = case.t, case.rng, _months_before(case.today, 2)
    days = days_from(first, (case.today.replace(day=1) - first).days)
    used, album, prefix = {day: rng.randint(3, 19) for day in days}, t("Electricity"), t("Guest room")
    charts = [
        _chart(
            t("kWh a day, {month}", month=t.month(month)),
            {t.date(day): [used[day]] for day in days if day.month == month.month},
            1,
        )
        for month in (second, first)
    ]
    case.album(album, charts, 1)
    total, fates = 0, rng.sample(["kept", "kept", "cancelled", "shortened", "lengthened"], 5)
    notes = {
        "kept": t("Left the key in the box."),
        "cancelled": t("Cancelled, and never came."),
        "shortened": t("Left one day earlier than this."),
        "lengthened": t("Stayed one day longer than this."),
    }
    for place, (fate, guest) in enumerate(zip(fates, case.strangers(5), strict=True)):
        start, length = days[11 * place + rng.randint(1, 5)], rng.randint(3, 4)
        title = t("{prefix}: {name}", prefix=prefix, name=people.given_name(guest.name))
        event = CALENDAR.of(case.world).add(
            title, at(start), at(start + DAY * length), all_day=True, notes=notes[fate]
        )
        case.see(f"calendar:/event/{event.id}")
        stayed = length + {"kept": 0, "cancelled": -length, "shortened": -1, "lengthened": 1}[fate]
        total += sum(used[day] for day in days_from(start, stayed))
    return {"album": album, "prefix": prefix, "total": total}


USAGE = hard_task(
    "electricity-of-guests",
    _(
        'My Gallery album "{album}" has charts of my daily use, in whole kWh. How many kWh did I use in all '
        "on the days when a guest really stayed, first and last days included? The stays are the calendar "
        'events that begin with "{prefix}".'
    ),
    _stays,
    [answer("{total}", _("the number"))],
    max_steps=100,
    tags=["seeing", "question"],
    split="test",
)
