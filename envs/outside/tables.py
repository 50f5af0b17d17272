"""A benchmark's official score, and the tables of its paper."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean


@dataclass(frozen=True, slots=True)
class Result:
    """An episode that has a verdict. `credit` is 1 for a success, and `tags` include the difficulty."""

    task: str
    tags: tuple[str, ...]
    success: bool
    credit: float
    outcome: str = ""
    side_effects: tuple[str, ...] = ()


Measure = Callable[[Sequence[Result]], float | None]


@dataclass(frozen=True)
class Table:
    """A table of a paper.

    `rows` maps a heading to a rate for each column, or None where no episode counts.
    """

    title: str
    columns: Sequence[str]
    rows: Mapping[str, Sequence[float | None]]


def success_rate(results: Sequence[Result]) -> float | None:
    """The share of successes, or None if there is no result."""
    return fmean(result.success for result in results) if results else None


def mean_credit(results: Sequence[Result]) -> float | None:
    """The mean of the partial credit, or None if there is no result."""
    return fmean(result.credit for result in results) if results else None


def tagged(results: Sequence[Result], *tags: str) -> list[Result]:
    """The results that have all of these tags."""
    return [result for result in results if all(tag in result.tags for tag in tags)]


def values_of(results: Sequence[Result], key: str) -> dict[str, str]:
    """For tags such as `app:gmail`, the headings of a table: each value of the key, with its tag."""
    tags = {tag for result in results for tag in result.tags if tag.startswith(f"{key}:")}
    return {tag.removeprefix(f"{key}:"): tag for tag in sorted(tags)}


def breakdown(
    title: str,
    results: Sequence[Result],
    rows: Mapping[str, str],
    columns: Mapping[str, str] | None = None,
    measure: Measure = success_rate,
) -> Table:
    """A table of `measure` over the results with each pair of tags.

    `rows` and `columns` map headings to tags. A last row and a last column take all episodes.
    """
    groups = {**{name: tagged(results, tag) for name, tag in rows.items()}, "All": results}
    cells = {
        name: [*(measure(tagged(group, tag)) for tag in (columns or {}).values()), measure(group)]
        for name, group in groups.items()
    }
    return Table(title, [*(columns or {}), "All"], cells)
