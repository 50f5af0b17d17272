"""Jobs that meet a snag, each in two versions with the same words: one can still be done, and one cannot."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gui_gym.apps import Skill
from gui_gym.apps.task_file.sources import Carrier
from gui_gym.authoring.generation.briefs import terms
from gui_gym.authoring.generation.briefs.job import Job, Misfit, Slip, Source, Term
from gui_gym.authoring.generation.briefs.jobs import order, with_a_blank
from gui_gym.core.translations import _

_LOG = _("{topic} changes")
_OLD_NAMES = _("Odds and ends|Spare one|Old stuff|To sort|Placeholder|Scratch")
_RENAMED = _("Renamed: {old} is now {new}.")
_ARCHIVED = _("Moved to the archive: {old}.")
_DELETED = _("Deleted for good, with no copy: {old}.")
_WITHDRAWN = _("withdrawn, and there will be no new one")


def _is_read_in_full(carrier: Carrier) -> bool:
    """A search shows all of a short message, and the reason must need the look."""
    return not carrier.is_short


def renamed(job: Job) -> None:
    """The job names a record as it was once called. It has another name now, or it is gone."""
    renaming = {s.records[s.subject]: s for s in job.setting.device.skills.values() if _renames(s)}
    draw = job.any_call(s for s in job.setting.skills if not s.names and s.records.get(s.subject) in renaming)
    subject, t = draw.skill.subject, job.t
    kind = draw.skill.records[subject]
    old, other = (t(kind.noun).format(name) for name in job.rng.sample(t(_OLD_NAMES).split("|"), 2))
    itself = {renaming[kind].subject: (draw.line[subject], draw.known[subject])}
    if not job.draw(renaming[kind], itself) or job.setting.survey.named(kind, old, t.code):
        raise Misfit
    job.lines.append(order(job, job.clause(draw, **{subject: old})))
    found = t(_RENAMED, old=old, new=kind.spell(draw.known[subject], t))
    number = _write_log(job, found, t(_DELETED, old=other))
    job.steps.append(dict(draw.line))
    _block(job, number, found, t(_DELETED, old=old))


def _renames(skill: Skill) -> bool:
    return bool(skill.names and skill.subject and not skill.makes)


def archived(job: Job) -> None:
    """The text that holds a fact is in the archive, or it is gone."""
    sources: list[Source] = []

    def find(value: Any, rivals: Sequence[Any]) -> Term:
        sources.append(source := job.source(terms.FIGURES, lambda carrier: carrier.has_archive))
        other = job.source(terms.FIGURES, lambda carrier: carrier is source.carrier)
        _write_log(job, job.t(_ARCHIVED, old=source.noun), job.t(_DELETED, old=other.noun))
        (memo := terms.Memo(job, source, value, rivals)).write(is_outdated=False, is_archived=True)
        return memo.term

    with_a_blank(job, find)
    blocked = _block(job, 0, *(job.t(line, old=sources[0].noun) for line in (_ARCHIVED, _DELETED)))
    blocked.planted.pop()


def withdrawn(job: Job) -> None:
    """An update gives a fact a new value, or none."""
    lines: list[str] = []

    def find(value: Any, rivals: Sequence[Any]) -> Term:
        memo = terms.Memo(job, job.source(terms.FIGURES, _is_read_in_full), value, rivals)
        memo.write(is_outdated=True)
        memo.update(has_the_fact=True)
        lines.extend(terms.statement(job, memo.label, each) for each in (value, job.t(_WITHDRAWN)))
        return memo.term

    with_a_blank(job, find)
    _block(job, 1, *lines)


def _write_log(job: Job, *entries: str) -> int:
    log = job.source(_LOG, _is_read_in_full)
    job.closing = job.t("If something is not where I say it is, see {source}.", source=log.noun)
    return log.write(job.t(terms.UPDATE), *job.rng.sample(entries, len(entries)))


def _block(job: Job, number: int, line: str, instead: str) -> Job:
    """The version in which a planted text has another line. Its oracle stops at that line."""
    planted = [dict(each) for each in job.planted]
    planted[number]["text"] = planted[number]["text"].replace(line, instead)
    guesses = [job.steps[-1], *(made for slip in job.slips for made in slip.made)]
    job.blocked = replace(
        job,
        planted=planted,
        steps=job.steps[: job.steps.index({"read": number}) + 1],
        reason={"read": number, "shows": [instead]},
        slips=[Slip("a guess", made=[guess]) for guess in guesses],
    )
    return job.blocked
