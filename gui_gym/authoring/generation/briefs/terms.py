"""Values that a job does not state: facts to find, things that a page shows, and calculations.

A call's value is drawn first, and the facts are then made up so that they lead to it.
"""

import datetime
import operator
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any

from gui_gym.authoring.generation.briefs.job import Job, Misfit, Source, Term, spelled
from gui_gym.core.translations import _

DAY, MINUTE = datetime.timedelta(1), datetime.timedelta(minutes=1)
FIGURES = _("{topic} figures")
# Longer than any list's preview, so that what follows is seen only by opening it.
UPDATE = _("Some things have changed since I last wrote, so please note the following.")

_LABELS: dict[type, str] = {
    datetime.date: _("Launch day|Audit day|Delivery day|Review day|Handover day"),
    datetime.time: _("Briefing time|Pickup time|Opening time|Roll call"),
    Decimal: _("Deposit|Quote|Refund|Allowance|Surcharge"),
    int: _("Head count|Crates|Seats|Tickets|Badges"),
    str: _("Team's pick|Agreed entry|Final choice|Winner"),
}
_LONG_AGO = _("Date on file|Registered date")
_LOOK_ALIKES = (
    _("{label} (proposed)"),
    _("{label} (other team)"),
    _("{label} (fallback)"),
)
_WEEKDAYS = _("Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|Sunday")
_SHIFTS = {
    (datetime.date, 1): _("{count} days after {base}"),
    (datetime.date, -1): _("{count} days before {base}"),
    (datetime.time, 1): _("{count} minutes after {base}"),
    (datetime.time, -1): _("{count} minutes before {base}"),
}
_SUMS = {
    operator.add: _("{first} plus {second}"),
    operator.sub: _("{first} minus {second}"),
}
_ROOM_FOR_MORE = 16  # steps


def shifted(value: Any, units: int) -> Any:
    """By days, minutes, or whole dollars or yuan."""
    if isinstance(value, datetime.time):
        moment = datetime.datetime.combine(datetime.date(2026, 1, 2), value) + MINUTE * units
        if moment.day != 2:
            raise Misfit
        return moment.time()
    return value + (DAY * units if isinstance(value, datetime.date) else units)


def near(job: Job, value: Any) -> Any:
    """Another value that could be taken for it."""
    units = job.rng.randint(1, 6) * (15 if isinstance(value, datetime.time) else 1)
    is_small = isinstance(value, int | Decimal) and value <= units
    return shifted(value, units if job.chance(0.5) or is_small else -units)


def made_up(job: Job, kind: type) -> Any:
    if kind is datetime.date:
        return job.world.now.date() + DAY * job.rng.randint(3, 40)
    if kind is datetime.time:
        return datetime.time(job.rng.randint(8, 18), job.rng.randrange(0, 60, 5))
    if kind is Decimal:
        return Decimal(job.rng.randrange(800, 20_000, 5) * job.t(1, 5)) / 100  # prices are higher in yuan
    return job.rng.randint(8, 90)


def stated(job: Job, value: Any) -> Term:
    return Term(spelled(value, job.t), value, value)


def label_for(job: Job, value: Any) -> str:
    is_long_ago = isinstance(value, datetime.date) and value.year < job.world.now.year - 1
    labels = job.t(_LONG_AGO if is_long_ago else _LABELS[type(value)]).split("|")
    return job.pick(list(filter(job.is_free, labels)))


def statement(job: Job, label: str, value: Any) -> str:
    return job.t("{label}: {value}", label=label, value=spelled(value, job.t))


class Memo:
    """A fact among look-alikes. A text needs `rivals`, which are the other values that it could have."""

    def __init__(self, job: Job, source: Source, value: Any, rivals: Sequence[Any] = ()) -> None:
        self._job, self._source, self._rivals = job, source, rivals
        self.value, self.stale, self.label = value, value, label_for(job, value)
        self._others = [job.t(each, label=self.label) for each in job.rng.sample(_LOOK_ALIKES, 2)]

    def write(self, is_outdated: bool, is_archived: bool = False) -> None:
        job = self._job
        self.stale = self._another() if is_outdated else self.value
        lines = [statement(job, self.label, self.stale), *map(self._decoy, self._others)]
        job.rng.shuffle(lines)
        self._source.write(job.t("This is where we stand."), *lines, is_archived=is_archived)

    def update(self, has_the_fact: bool) -> int:
        job = self._job
        line = statement(job, self.label, self.value) if has_the_fact else self._decoy(job.pick(self._others))
        return self._source.write(job.t(UPDATE), line)

    @property
    def term(self) -> Term:
        words = self._job.t('the "{label}" in {source}', label=self.label, source=self._source.noun)
        return Term(words, self.value, self.stale)

    def _another(self) -> Any:
        return self._job.pick(self._rivals) if self._rivals else near(self._job, self.value)

    def _decoy(self, label: str) -> str:
        return statement(self._job, label, self._another())


def fact(job: Job, value: Any, rivals: Sequence[Any] = ()) -> Term:
    """It may have been superseded, and the last update may be about something else."""
    has_room = job.room - job.length > _ROOM_FOR_MORE
    memo, is_outdated = Memo(job, job.source(FIGURES), value, rivals), job.chance(0.6 if has_room else 0.3)
    memo.write(is_outdated)
    if is_outdated:
        memo.update(has_the_fact=True)
    if job.chance(0.3) and has_room:
        memo.update(has_the_fact=False)
    return memo.term


def shown(job: Job, fits: Callable[[Any], bool]) -> Term | None:
    """What the page of some record shows, if there is one whose value fits."""
    traits = job.traits()
    for trait in job.rng.sample(list(traits), len(traits)):
        entries = job.rng.sample(list(traits[trait]), min(len(traits[trait]), 8))
        if entry := next((e for e in entries if job.is_free(e.key) and fits(traits[trait][e])), None):
            job.claims.add(entry.key)
            job.look(trait, entry, value := traits[trait][entry])
            words = job.t("the {trait} of {record}", trait=job.t(trait.name), record=entry.noun)
            return Term(words, value, value)
    return None


def found(job: Job, kind: type) -> Term:
    """Any value of this type, on a page or in a text."""
    on_a_page = (
        shown(job, lambda value: type(value) is kind and _is_recent(job, value)) if job.chance(0.6) else None
    )
    return on_a_page or fact(job, made_up(job, kind))


def _is_recent(job: Job, value: Any) -> bool:
    """Nobody counts the days since a birth."""
    return not isinstance(value, datetime.date) or abs((value - job.world.now.date()).days) < 60


def combined(job: Job, operation: Callable[[Any, Any], Any], first: Term, second: Term) -> Term:
    words = job.t(_SUMS[operation], first=job.operand(first), second=job.operand(second))
    return Term(words, operation(first.value, second.value), operation(first.stale, second.stale), True)


def moved(job: Job, base: Term, units: int) -> Term:
    words = job.t(_SHIFTS[type(base.value), 1 if units > 0 else -1], count=abs(units), base=job.operand(base))
    return Term(words, shifted(base.value, units), shifted(base.stale, units), True)


def days_between(job: Job) -> Term:
    first, last = sorted((found(job, datetime.date), found(job, datetime.date)), key=lambda term: term.value)
    if first.value == last.value:
        raise Misfit
    words = job.t(
        "the number of days by which {last} is later than {first}", first=first.words, last=last.words
    )
    return Term(words, (last.value - first.value).days, (last.stale - first.stale).days, True)


def worked_out(job: Job) -> Term:
    """Any calculation."""
    kind = job.pick((int, Decimal, Decimal, datetime.date, datetime.time))
    if kind in (datetime.date, datetime.time):
        return moved(job, found(job, kind), _some_units(job, kind))
    if kind is int and job.chance(0.5):
        return days_between(job)
    small, large = sorted((found(job, kind), found(job, kind)), key=lambda term: term.value)
    return combined(
        job, operator.sub if job.chance(0.5) and small.value < large.value else operator.add, large, small
    )


def _some_units(job: Job, kind: type) -> int:
    return job.pick((1, -1)) * job.rng.randint(2, 16) * (5 if kind is datetime.time else 1)


def leading_to(job: Job, value: Any, rivals: Sequence[Any] = (), base: Term | None = None) -> Term:
    """A term that has this value. For a number, it starts from `base` if that is given."""
    is_cramped = job.room - job.length < _ROOM_FOR_MORE and isinstance(value, int | Decimal)
    if not base and (isinstance(value, str) or job.chance(0.2) or is_cramped):
        return fact(job, value, rivals)
    if isinstance(value, int | Decimal):
        base = base or (
            days_between(job) if type(value) is int and job.chance(0.4) else found(job, type(value))
        )
        if not (gap := value - base.value):
            return base
        rest = fact(job, abs(gap)) if job.chance(0.7) else stated(job, abs(gap))
        return combined(job, operator.add if gap > 0 else operator.sub, base, rest)
    if isinstance(value, datetime.date) and job.chance(0.25):
        return _on_a_weekday(job, value)
    if isinstance(value, datetime.date) and job.chance(0.6):
        base = shown(job, lambda day: type(day) is datetime.date and 2 <= abs((value - day).days) <= 30)
    if base:
        return moved(job, base, (value - base.value).days)
    units = _some_units(job, type(value))
    return moved(job, fact(job, shifted(value, -units)), units)


def _on_a_weekday(job: Job, day: datetime.date) -> Term:
    base = fact(job, day - DAY * job.rng.randint(1, 6))
    words = job.t(
        "the first {weekday} after {base}",
        weekday=job.t(_WEEKDAYS).split("|")[day.weekday()],
        base=base.words,
    )
    return Term(words, day, base.stale + DAY * ((day - base.stale).days % 7 or 7), True)
