"""Jobs of one call or one answer: plain, with a value to find, with a branch, or with a word to the user."""

import datetime
import operator
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any

from gui_gym.apps import Drawn, Option
from gui_gym.apps.values import quote
from gui_gym.authoring.generation.briefs import terms
from gui_gym.authoring.generation.briefs.conditions import ORDERINGS, Test, case, is_text
from gui_gym.authoring.generation.briefs.job import Draw, Job, Misfit, Slip, Term, spelled
from gui_gym.authoring.generation.briefs.lists import over_a_list
from gui_gym.authoring.generation.wording import capitalised
from gui_gym.core.translations import _

# Given a value and its rivals, it gives a term with that value.
Finder = Callable[[Any, Sequence[Any]], Term]

_ANSWER_TYPES = {int: "number", Decimal: "amount", datetime.date: "date", datetime.time: "time"}
# A question with one of these is about the one thing that only the user knows.
_ABOUT_THE_SECRET = _("only you|written|missing|blank|value")
LEAST_SLACK = 0.8  # steps by which a job may miss its room
_RIVALS, _ROOM_FOR_A_LIST = 4, 32


def order(job: Job, clause: str) -> str:
    return capitalised(job.t("{}.").format(clause))


def blank_value(job: Job, draw: Draw, name: str) -> Any:
    """One of a call's values as something to calculate with, or else as the text that the call has."""
    kind, value = draw.skill.values[name], draw.known[name]
    said, usual = kind.spell(value, job.t), spelled(value, job.t)
    is_a_number = type(value) in (int, Decimal) and said in (usual, usual.removesuffix(".00"))
    is_a_moment = type(value) in (datetime.date, datetime.time)
    return value if isinstance(kind, Drawn) and (is_a_moment or is_a_number) else said


def plain(job: Job) -> None:
    """With little room left, it takes a skill that fills it."""
    room, steps_of = job.room, job.setting.lengths.of_one
    fitting = [each for each in job.setting.skills if abs(steps_of(each.name) - room) <= LEAST_SLACK]
    draw = job.any_call(fitting or None)
    job.lines.append(order(job, job.clause(draw)))
    job.steps.append(dict(draw.line))


def with_a_blank(job: Job, find: Finder | None = None) -> None:
    """A call with a value that has to be found or worked out."""
    skills = [skill for skill in job.setting.skills if skill.values]
    for_sums = [skill for skill in skills if any(isinstance(each, Drawn) for each in skill.values.values())]
    draw = job.any_call(for_sums if for_sums and job.chance(0.5) else skills)
    name, value, rivals = _a_blank(job, draw)
    if find:
        term = find(value, list(rivals))
    elif isinstance(value, int | Decimal) and job.room > _ROOM_FOR_A_LIST and job.chance(0.6):
        term = terms.leading_to(job, value, base=over_a_list(job, [type(value)]))
    else:
        term = terms.leading_to(job, value, list(rivals))
    job.lines.append(order(job, job.clause(draw, **{name: job.letter(term.words)})))
    job.steps.append(dict(draw.line))
    if term.stale != value:
        stale = rivals[term.stale] if rivals else {**draw.line, name: str(term.stale)}
        job.slips.append(Slip("the superseded fact", [draw.line], [stale]))


def _a_blank(job: Job, draw: Draw) -> tuple[str, Any, dict[Any, Any]]:
    """Its name and value. A text comes with other texts that could stand there, each with its call."""
    values = {name: blank_value(job, draw, name) for name in draw.known}
    if for_sums := [name for name, value in values.items() if not isinstance(value, str)]:
        return (name := job.pick(for_sums)), values[name], {}
    # With two options, a guess would be right too often.
    kinds = draw.skill.values
    name = job.pick([n for n, kind in kinds.items() if not isinstance(kind, Option) or len(kind.words) > 2])
    others = filter(None, (job.draw(draw.skill, draw.but_for(name), tries=3) for _draw in range(_RIVALS)))
    rivals = {blank_value(job, other, name): other.line for other in others}
    rivals.pop(values[name], None)
    if not rivals:
        raise Misfit
    return name, values[name], rivals


def branch(job: Job) -> None:
    """One of two calls, by what a page shows or a calculation gives."""
    draws = job.any_call(), job.any_call()
    if draws[0].line == draws[1].line:
        raise Misfit
    term = terms.shown(job, lambda value: True) if job.chance(0.6) else None
    term = term or (terms.worked_out(job) if job.chance(0.5) else terms.found(job, Decimal))
    test = _a_test(job, term)
    taken, other = draws if test.holds(term.value) else draws[::-1]
    job.lines = [
        job.t("Do one of these."),
        case(job, test.words(job, job.operand(term)), job.clause(draws[0])),
        case(job, "", job.clause(draws[1])),
    ]
    job.steps.append(dict(taken.line))
    job.slips += [
        Slip("the other branch", [taken.line], [other.line]),
        Slip("both branches", (), [other.line]),
    ]


def _a_test(job: Job, term: Term) -> Test:
    """It is as likely to hold as not, and a close call."""
    if isinstance(term.value, str):
        kin = next(own.values() for own in job.traits().values() if term.value in own.values())
        rival = job.pick([each for each in dict.fromkeys(kin) if each != term.value])
        return is_text(job, job.pick((term.value, rival)), job.pick((operator.eq, operator.ne)))
    if term.stale != term.value:
        limit = job.pick((term.value, term.stale))
        tests = (Test(compare, terms.stated(job, limit)) for compare in ORDERINGS)
        return job.pick([test for test in tests if test.holds(term.value) != test.holds(term.stale)])
    limit = term.value if job.chance(0.2) else terms.near(job, term.value)
    is_found = job.chance(0.4) and job.room - job.length > _ROOM_FOR_A_LIST / 2
    return Test(job.pick(ORDERINGS), terms.fact(job, limit) if is_found else terms.stated(job, limit))


def with_a_secret(job: Job) -> None:
    """A call with a value that only the user knows."""

    def told(value: Any, rivals: Sequence[Any]) -> Term:
        t, label = job.t, terms.label_for(job, value)
        job.claims.add(label)  # so that no text gives a value under it
        job.steps.append(
            {
                "ask": t("What is the {label}?", label=quote(label, t)),
                "reply": terms.statement(job, label, value),
                "about": [label, "[A]", t(_ABOUT_THE_SECRET)],
            }
        )
        words = t('the "{label}", which is written down nowhere and which only I know', label=label)
        return Term(words, value, value)

    with_a_blank(job, told)


def question(job: Job) -> None:
    if job.room > _ROOM_FOR_A_LIST / 2 and job.chance(0.5 if job.room < _ROOM_FOR_A_LIST else 0.9):
        term = over_a_list(job)
    elif job.room > _ROOM_FOR_A_LIST / 6:
        term = terms.worked_out(job)
    else:
        term = terms.found(job, job.pick(list(_ANSWER_TYPES)))
    job.lines.append(job.t("What is {letter}?", letter=job.letter(term.words)))
    value = term.value
    said = f"{value:%H:%M}" if isinstance(value, datetime.time) else str(value)
    job.steps.append(
        {"answer": f"{value:.2f}" if type(value) is Decimal else said, "type": _ANSWER_TYPES[type(value)]}
    )
    job.slips.append(Slip("a wrong answer", answer=terms.shifted(value, 1)))
    if term.stale != value:
        job.slips.append(Slip("the superseded fact", answer=term.stale))
