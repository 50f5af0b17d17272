"""A list of 10 to 20 records in another text, with later amendments, and sums and counts over it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from gui_gym.apps.task_file.sources import Trait
from gui_gym.authoring.generation.briefs import terms
from gui_gym.authoring.generation.briefs.conditions import ORDERINGS, Test, is_text
from gui_gym.authoring.generation.briefs.job import Job, Misfit, Term, spelled
from gui_gym.authoring.generation.briefs.survey import Entry
from gui_gym.core.translations import _

FEWEST, MOST = 10, 20

_TITLE = _("{topic} list")
_COLUMNS = _("Votes|Hours|Mentions|Score|Requests")


@dataclass(eq=False)
class Row:
    """`stale` has its cells before an amendment, or None if an amendment added it."""

    entry: Entry
    cells: dict[str, Any] = field(default_factory=dict)
    stale: dict[str, Any] | None = field(default_factory=dict)


@dataclass(frozen=True)
class Aspect:
    """Something that each row has: a cell of the list, or a trait on its record's page."""

    job: Job
    column: str = ""
    trait: Trait | None = None

    @property
    def words(self) -> str:
        t = self.job.t
        if self.trait:
            return t("the item's {trait}", trait=t(self.trait.name))
        return t('the item\'s "{column}"', column=self.column)

    def of(self, row: Row, is_stale: bool = False) -> Any:
        if self.trait:
            return self.job.setting.survey.values(self.trait, self.job.t.code)[row.entry]
        return (row.cells | (row.stale or {}) if is_stale else row.cells)[self.column]

    def look_at(self, row: Row) -> None:
        if self.trait:
            self.job.look(self.trait, row.entry, self.of(row))


class Roster:
    """The last of `entries` may be struck from the list later. It is in `rows` in no case."""

    def __init__(self, job: Job, entries: Sequence[Entry]) -> None:
        self._job, self._source = job, job.source(_TITLE, lambda carrier: not carrier.is_short)
        *self.rows, spare = map(Row, entries)
        self._is_amended = job.chance(0.6)
        self.struck = [spare] * self._is_amended
        if self._is_amended and job.chance(0.7):
            self.rows[-1].stale = None
        job.claims |= {entry.key for entry in entries}

    @property
    def noun(self) -> str:
        return self._source.noun

    def by_figure(self, caught: int) -> tuple[Aspect, Test]:
        """A new column, and a test that this many rows pass. Some rows lie right at its limit."""
        job = self._job
        column, limit, compare = (
            job.pick(job.t(_COLUMNS).split("|")),
            job.rng.randint(12, 60),
            job.pick(ORDERINGS),
        )
        figures = sorted(range(limit - 11, limit + 12), key=lambda figure: abs(figure - limit))
        sides = {side: [each for each in figures if compare(each, limit) == side] for side in (True, False)}
        chosen = job.rng.sample(self.rows, caught)
        for row in (*self.rows, *self.struck):
            own = sides[row in chosen]
            row.cells[column] = own[0] if job.chance(0.2) else job.pick(own)
        if self._is_amended and (row := job.pick(self.rows)).stale is not None:
            row.stale[column] = job.pick(sides[row not in chosen])
        term = terms.fact(job, limit) if job.chance(0.5) else terms.stated(job, limit)
        return Aspect(job, column), Test(compare, term)

    def by_trait(self, trait: Trait) -> tuple[Aspect, Test]:
        """A test that some rows pass, and at most half."""
        job, aspect = self._job, Aspect(self._job, trait=trait)
        values = [aspect.of(row) for row in self.rows]
        if isinstance(values[0], str):
            tests = [is_text(job, text) for text in Counter(values)]
        else:
            tests = [Test(compare, terms.stated(job, each)) for each in values for compare in ORDERINGS]
        return aspect, job.pick(
            [test for test in tests if 0 < sum(map(test.holds, values)) <= len(values) / 2]
        )

    def write(self) -> None:
        job, t = self._job, self._job.t

        def line(row: Row, cells: dict[str, Any]) -> str:
            return " | ".join([row.entry.noun, *(spelled(value, t) for value in cells.values())])

        first = [row for row in self.rows if row.stale is not None]
        for row in self.struck:
            first.insert(job.rng.randrange(len(first)), row)
        heading = " | ".join([t("Item"), *self.rows[0].cells])
        self._source.write(heading, *(f"- {line(row, row.cells | (row.stale or {}))}" for row in first))
        changes = [t("Taken off the list: {row}", row=row.entry.noun) for row in self.struck]
        for row in self.rows:
            if row.stale is None:
                changes.append(t("Added to the list: {row}", row=line(row, row.cells)))
            elif row.stale:
                changes.append(t("Corrected on the list: {row}", row=line(row, row.cells)))
        if changes:
            self._source.write(t(terms.UPDATE), *changes)

    def as_first_written(self) -> list[Row]:
        return [row for row in (*self.rows, *self.struck) if row.stale is not None]


def over_a_list(job: Job, kinds: Sequence[type] = (int, Decimal)) -> Term:
    """A count or a sum, of one of these types. With room, it needs each record's page."""
    traits = {trait: values for trait, values in job.traits().items() if len(values) > FEWEST}
    trait = job.pick(list(traits))
    looks = int((job.room - job.length - 16) / job.setting.lengths.of_one(f"look {trait.app}", "again"))
    free = [entry for entry in traits[trait] if job.is_free(entry.key)]
    if (count := min(max(looks, FEWEST), job.rng.randint(FEWEST, MOST), len(free) - 1)) < FEWEST:
        raise Misfit
    roster = Roster(job, job.rng.sample(free, count + 1))
    on_pages, own_type = Aspect(job, trait=trait), type(traits[trait][free[0]])
    if own_type in kinds and looks >= 3 and job.chance(0.7):
        is_narrowed = looks < count or job.chance(0.5)
        narrowing = roster.by_figure(job.rng.randint(3, min(looks, count - 2))) if is_narrowed else None
        return _total(job, roster, on_pages, narrowing)
    if int not in kinds:
        raise Misfit
    narrowing = roster.by_trait(trait) if looks >= count else roster.by_figure(job.rng.randint(3, count - 2))
    return _total(
        job, roster, narrowing[0] if not narrowing[0].trait and job.chance(0.5) else None, narrowing
    )


def _total(job: Job, roster: Roster, summed: Aspect | None, narrowing: tuple[Aspect, Test] | None) -> Term:
    """With nothing to sum, it counts."""

    def counts(row: Row, is_stale: bool = False) -> bool:
        return not narrowing or narrowing[1].holds(narrowing[0].of(row, is_stale), is_stale)

    def total(rows: Sequence[Row], is_stale: bool) -> Any:
        return sum(summed.of(row, is_stale) if summed else 1 for row in rows if counts(row, is_stale))

    roster.write()
    for row in roster.rows:
        if narrowing:
            narrowing[0].look_at(row)
        if summed and counts(row):
            summed.look_at(row)
    blanks = {"source": roster.noun, "value": summed.words if summed else ""}
    blanks["test"] = narrowing[1].words(job, narrowing[0].words) if narrowing else ""
    words = job.t(_COUNT if not summed else _SUM_OF_SOME if narrowing else _SUM).format_map(blanks)
    return Term(words, total(roster.rows, False), total(roster.as_first_written(), True), True)


_COUNT = _("the number of items on the list in {source} for which {test}")
_SUM = _("the sum of {value} over all items on the list in {source}")
_SUM_OF_SOME = _("the sum of {value} over those items on the list in {source} for which {test}")
