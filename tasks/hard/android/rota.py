"""A picture of a dense rota, in two versions, and the shifts that have changed hands since."""

import datetime

from gui_gym import Locale
from gui_gym.apps import Params, _, people
from gui_gym.tasks.apps.bulk import pieces
from gui_gym.tasks.apps.calendar import skills
from gui_gym.tasks.apps.calendar.state import days_from
from gui_gym.tasks.apps.chat.state import ME
from gui_gym.tasks.apps.files.shapes import group, stroke, words
from gui_gym.tasks.apps.files.state import Photo
from gui_gym.tasks.hard.android.cases import DAY, THE_AMOUNT, Case, for_items, hard_task

_SHIFTS, _LETTERS = _("Early shift|Late shift|Night shift"), _("E|L|N")
_LEFT, _TOP, _WIDTH, _HEIGHT, _DAYS = 82, 122, 26, 18, 28

# By name, the kind of shift on each day that has one.
Rota = dict[str, dict[datetime.date, int]]


def _upright(name: str, x: int) -> str:
    """A column's heading. Chinese runs downwards, and other names are turned."""
    if " " in name:
        return group(f"translate({x + 4} {_TOP - 4}) rotate(-90)", words(name, 0, 0, 12, 96))
    rising = enumerate(reversed(name))
    return "".join(
        words(letter, x, _TOP - 8 - 18 * place, 15, 20, anchor="middle") for place, letter in rising
    )


def _picture(rota: Rota, days: list[datetime.date], title: str, t: Locale) -> Photo:
    right, bottom, letters = _LEFT + _WIDTH * len(rota), _TOP + _HEIGHT * len(days), pieces(t, _LETTERS)
    across = "".join(f"M4 {y}H{right}" for y in range(_TOP, bottom + 1, _HEIGHT))
    down = "".join(f"M{x} 26V{bottom}" for x in range(_LEFT, right + 1, _WIDTH))
    parts = [words(title, 200, 18, 14, 380, anchor="middle", weight=700), stroke("#aaa", 1, across + down)]
    parts += [
        words(f"{t.weekday(day)} {t.date(day)}", 5, _TOP + 13 + _HEIGHT * row, 12, _LEFT - 6)
        for row, day in enumerate(days)
    ]
    for column, (name, shifts) in enumerate(rota.items()):
        x = _LEFT + _WIDTH * column + _WIDTH // 2
        parts.append(_upright(name, x))
        parts += [
            words(letters[kind], x, _TOP + 14 + _HEIGHT * days.index(day), 13, 20, anchor="middle")
            for day, kind in shifts.items()
        ]
    return Photo("sheet", lines=tuple(parts))


def _my_shifts(case: Case, count: int) -> tuple[Params, dict[datetime.date, int]]:
    """`count` is how many the rota gives the user."""
    t, rng, me = case.t, case.rng, people.me(case.t).name
    head, *others = rng.sample(people.colleagues(t), 12)
    names = [person.name for person in others]
    days, columns = days_from(case.today + DAY * (7 - case.today.weekday()), _DAYS), list(names)
    columns.insert(rng.randint(3, 8), me)
    letters = t(_(", ", "rota")).join(
        map(" = ".join, zip(pieces(t, _LETTERS), pieces(t, _SHIFTS), strict=True))
    )
    bodies = (
        t("Here is the rota for the next four weeks. {letters}.", letters=letters),
        t("I had to redo it. This one replaces the first. Swaps count unless I turn them down."),
    )
    subjects = t("Rota|After the holiday requests").split("|")
    for version, (subject, body) in enumerate(zip(subjects, bodies, strict=True), 1):
        rota = {
            name: {day: rng.randrange(3) for day in rng.sample(days, count if name == me else 16)}
            for name in columns
        }
        title = t("Rota, version {number}", number=version)
        case.mail(head, subject, body, 15 - 4 * version, (f"{title}.png", _picture(rota, days, title, t)))
    mine, swaps = dict(rota[me]), list[tuple[str, str]]()
    covered = [day for day in days if day not in mine and any(day in rota[name] for name in names)]
    taken, given = rng.sample(covered, 3), rng.sample(sorted(mine), 2)
    vetoed = rng.choice([*taken, *given])
    for day in taken:
        owner = rng.choice([name for name in names if day in rota[name]])
        swaps.append((owner, t("{name} is taking my shift on {day}.", name=me, day=t.date(day))))
        mine |= {} if day == vetoed else {day: rota[owner][day]}
    for day in given:
        free = [name for name in names if day not in rota[name]] or names
        swaps.append((ME, t("{name} is taking my shift on {day}.", name=rng.choice(free), day=t.date(day))))
        mine = {each: kind for each, kind in mine.items() if each != day or day == vetoed}
    veto = t("I am turning down the swap on {day}. The rota stands for that day.", day=t.date(vetoed))
    name = t("Shift swaps")
    case.group(name, [head.name, *names], [*rng.sample(swaps, len(swaps)), (head.name, veto)])
    return {"me": me, "head": head.name, "group": name}, dict(sorted(mine.items()))


def _to_enter(case: Case) -> Params:
    (params, mine), titles = _my_shifts(case, 8), pieces(case.t, _SHIFTS)
    items = [{"title": titles[kind], "day": day} for day, kind in mine.items()]
    return {**params, **dict(zip(("early", "late", "night"), titles, strict=True)), "items": items}


ENTER = hard_task(
    "enter-shifts",
    _(
        'I am {me}. Put each of my shifts in my calendar as an all-day event called "{early}", "{late}" or '
        '"{night}". Go by the latest rota that {head} mailed me, and by the swaps in the Pipit group '
        '"{group}".'
    ),
    _to_enter,
    for_items(8, "shift", skills.CREATE_ALL_DAY),
    free_fields=["calendar.events[*].calendar_id"],
    max_steps=270,
    tags=["seeing"],
    split="test",
)


def _wages(case: Case) -> Params:
    t, rng, (params, mine) = case.t, case.rng, _my_shifts(case, 15)
    rates, bonus = sorted(rng.sample(range(9_000, 17_000, 100), 3)), rng.randrange(1_500, 4_000, 50)
    lines = [f"{name}: {t.money(cents)}" for name, cents in zip(pieces(t, _SHIFTS), rates, strict=True)]
    weekends = t(
        "A shift on a Saturday or a Sunday pays {amount} more, unless it is a night shift.",
        amount=t.money(bonus),
    )
    note = case.note(t("Shift pay"), [*lines, weekends], 50)
    total = sum(rates[kind] + bonus * (day.weekday() >= 5 and kind != 2) for day, kind in mine.items())
    return {**params, "note": note.title, "total": total}


EARNINGS = hard_task(
    "pay-for-shifts",
    _(
        "I am {me}. What will I earn in the four weeks of the latest rota that {head} mailed me, after the "
        'swaps in the Pipit group "{group}"? My note "{note}" has the rates.'
    ),
    _wages,
    [THE_AMOUNT],
    max_steps=100,
    tags=["seeing", "question"],
    split="test",
)
