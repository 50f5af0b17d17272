"""A job that goes through a list, with rules that make exceptions, and exceptions to those."""

import datetime
import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from gui_gym.apps import Kind, Skill
from gui_gym.apps.calls import Line
from gui_gym.apps.values import NOTHING
from gui_gym.authoring.generation.briefs import terms
from gui_gym.authoring.generation.briefs.conditions import Test, case
from gui_gym.authoring.generation.briefs.job import Draw, Job, Misfit, Slip, Term
from gui_gym.authoring.generation.briefs.jobs import blank_value
from gui_gym.authoring.generation.briefs.lists import FEWEST, MOST, Aspect, Roster, Row
from gui_gym.authoring.generation.briefs.survey import Entry, stands_alone
from gui_gym.authoring.generation.drafts import is_for_batches

_FEWEST_CALLS, _MOST_TRIED = 3, 70
_READING = 14  # steps, for the list and a fact


@dataclass(frozen=True)
class _Action:
    """With no draws, it leaves the item alone."""

    clause: str
    draws: Mapping[Entry, Draw]
    errors: Mapping[str, Any]  # by how much a missed update puts a value out

    def lines_for(self, row: Row, is_stale: bool = False) -> list[Line]:
        if not self.draws:
            return []
        draw, errors = self.draws[row.entry], self.errors if is_stale else NOTHING
        return [{**draw.line, **{name: str(draw.known[name] + error) for name, error in errors.items()}}]


@dataclass(frozen=True)
class _Case:
    words: str
    fits: Callable[[Row, bool], bool]  # also given whether updates are missed
    action: _Action
    aspect: Aspect | None = None


def repeat(job: Job) -> None:
    skill = job.skill(_repeatable(job))
    kind, lengths = skill.records[skill.subject], job.setting.lengths
    traits = [each for each, own in job.traits().items() if each.kind is kind and len(own) > FEWEST]
    trait = job.pick(traits) if traits and job.chance(0.7) else None
    entries = [e for e in (job.traits()[trait] if trait else job.entries(kind)) if job.is_free(e.key)]
    entries = job.rng.sample(entries, min(len(entries), _MOST_TRIED))
    has_own_values = _takes_own_values(skill) and (not is_for_batches(skill) or job.chance(0.5))
    main = _draws(job, skill, entries, has_own_values)
    second = _second_draws(job, kind, main) if job.chance(0.6) else {}
    each_call = lengths.of_one(skill.name, "there" if trait else "again")
    each_call += lengths.of_one(f"look {trait.app}", "again") if trait else 0
    calls = min(int((job.room - _READING) / each_call), job.rng.randint(8, MOST - 2))
    count = min(max(calls + job.rng.randint(1, 3), FEWEST), MOST, len(second or main) - 1)
    if calls < _FEWEST_CALLS or count < FEWEST:
        raise Misfit
    roster = Roster(job, list(second or main)[: count + 1])
    usual = _action(job, roster, main, has_own_values)
    nothing = _Action(job.t("leave it alone"), {}, {})
    other = _action(job, roster, second, has_own_values=False) if second else nothing
    cases = []
    if (spared := count - calls) > 3 or not trait or job.chance(0.5):
        caught = max(spared, job.rng.randint(2, 4))
        cases.append(_case(job, *roster.by_figure(caught), nothing if spared > 3 or trait else other))
    if trait:
        cases.append(_case(job, *roster.by_trait(trait), other))
    cases.append(_Case("", lambda row, is_stale: True, usual))
    if job.chance(0.6):
        cases.insert(0, _by_name(job, job.pick(roster.rows), cases, nothing))
    _write(job, roster, cases)


def _repeatable(job: Job) -> list[Skill]:
    return [
        skill
        for skill in job.setting.skills
        if skill.subject
        and not skill.names
        and (is_for_batches(skill) or _takes_own_values(skill))
        and len(skill.values) <= 2
        and stands_alone(kind := skill.records[skill.subject])
        and len(job.entries(kind)) > FEWEST
    ]


def _takes_own_values(skill: Skill) -> bool:
    return len(skill.values) == 2


def _draws(job: Job, skill: Skill, entries: Sequence[Entry], has_own_values: bool) -> dict[Entry, Draw]:
    """For the entries to which it applies. Unless they have their own values, all get those of the first."""
    found: dict[Entry, Draw] = {}
    shared: dict[str, Any] = {}
    for entry in entries:
        if draw := job.draw(skill, {**shared, skill.subject: (entry.title, entry.record)}, tries=2):
            found[entry], shared = draw, {} if has_own_values else draw.but_for(skill.subject)
        if len(found) > MOST * 3 // 2:
            break
    return found


def _second_draws(job: Job, kind: Kind, main: Mapping[Entry, Draw]) -> dict[Entry, Draw]:
    """Another thing to do with the same records, if there is one."""
    skills = [s for s in _repeatable(job) if s.records[s.subject] is kind and is_for_batches(s)]
    if not any(skill.name not in job.taken for skill in skills):
        return {}
    draws = _draws(job, job.skill(skills), list(main), has_own_values=False)
    draws = {entry: draw for entry, draw in draws.items() if draw.line != main[entry].line}
    if len(draws) <= FEWEST:
        job.skills.pop()
    return draws if len(draws) > FEWEST else {}


def _action(job: Job, roster: Roster, draws: Mapping[Entry, Draw], has_own_values: bool) -> _Action:
    rows = [*roster.rows, *roster.struck]
    for row in rows:
        job.claim(draws[row.entry])
    first = draws[rows[0].entry]
    skill = first.skill
    called = {skill.subject: job.t(skill.records[skill.subject].again)}
    errors = {}
    for name in first.but_for(skill.subject):
        if has_own_values:
            term = _from_a_column(job, {row: blank_value(job, draws[row.entry], name) for row in rows})
        elif isinstance(value := blank_value(job, first, name), str):
            continue
        else:
            term = terms.leading_to(job, value)
        called[name] = job.letter(term.words)
        if term.stale != term.value and not isinstance(term.value, datetime.time):
            errors[name] = term.stale - term.value
    return _Action(job.clause(first, **called), draws, errors)


def _from_a_column(job: Job, values: Mapping[Row, Any]) -> Term:
    """Each row gets a cell from which its value follows."""
    aspect, first = Aspect(job, job.t("Entry")), next(iter(values.values()))
    if len(set(map(type, values.values()))) > 1:
        raise Misfit
    term, units = Term(aspect.words, first, first), job.rng.randint(2, 9)
    if isinstance(first, datetime.date):
        term = terms.moved(job, term, units)
    elif isinstance(first, Decimal) and min(values.values()) > units:
        term = terms.combined(job, operator.add, term, terms.fact(job, Decimal(units)))
    for row, value in values.items():
        row.cells[aspect.column] = terms.shifted(value, -units) if term.is_worked_out else value
    return term


def _case(job: Job, aspect: Aspect, test: Test, action: _Action) -> _Case:
    def fits(row: Row, is_stale: bool) -> bool:
        return test.holds(aspect.of(row, is_stale), is_stale)

    return _Case(test.words(job, aspect.words), fits, action, aspect)


def _by_name(job: Job, named: Row, cases: Sequence[_Case], nothing: _Action) -> _Case:
    """One item is spared, or is treated as usual though a later rule would catch it."""
    usual = cases[-1].action
    words = job.t("the item is {record}", record=named.entry.noun)
    return _Case(
        words, lambda row, is_stale: row is named, nothing if _action_for(named, cases) is usual else usual
    )


def _action_for(row: Row, cases: Sequence[_Case], is_stale: bool = False) -> _Action:
    return next(each.action for each in cases if each.fits(row, is_stale))


def _write(job: Job, roster: Roster, cases: Sequence[_Case]) -> None:
    job.lines = [
        job.t(
            "For each item on the list in {source}, follow only the first of these rules that fits.",
            source=roster.noun,
        ),
        *(case(job, each.words, each.action.clause) for each in cases),
    ]
    roster.write()
    usual, right, exceptions = cases[-1].action, list[Line](), list[Slip]()
    for row in roster.rows:
        reached = next(index for index, each in enumerate(cases) if each.fits(row, False))
        for each in cases[: reached + 1]:
            if each.aspect:
                each.aspect.look_at(row)
        lines = cases[reached].action.lines_for(row)
        job.steps += map(dict, lines)
        right += lines
        if cases[reached].action is not usual:
            exceptions.append(Slip("an exception treated as the rest", lines, usual.lines_for(row)))
    if len(right) < _FEWEST_CALLS or not exceptions:
        raise Misfit
    job.slips.append(job.pick(exceptions))
    stale = [
        line
        for row in roster.as_first_written()
        for line in _action_for(row, cases, True).lines_for(row, True)
    ]
    left_out, made = (
        [each for each in right if each not in stale],
        [each for each in stale if each not in right],
    )
    if left_out or made:
        job.slips.append(Slip("the superseded list or fact", left_out, made))
