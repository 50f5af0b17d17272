"""Put jobs together until the oracle's steps come to a length, and write the task down."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import cached_property
from random import Random
from typing import Any

from gui_gym.apps import Skill
from gui_gym.apps.task_file.record import FORMAT_VERSION, GENERATED, Record
from gui_gym.apps.task_file.sources import manners
from gui_gym.authoring.generation.briefs import jobs, snags
from gui_gym.authoring.generation.briefs.job import Job, Misfit, Setting, Slip
from gui_gym.authoring.generation.briefs.lengths import Lengths
from gui_gym.authoring.generation.briefs.repeat import repeat
from gui_gym.authoring.generation.briefs.survey import Survey
from gui_gym.authoring.generation.drafts import Drafter
from gui_gym.authoring.generation.weights import Rejected
from gui_gym.core.errors import UsageError
from gui_gym.core.locale import Locale
from gui_gym.core.translations import Translated, _

Writer = Callable[[Job], None]

SHORTEST = {"workflow": 3, "question": 3, "infeasible": 8, "detour": 8, "ask": 6}
LENGTHS = range(3, 201)
JOB = "job"  # under which the weights count skills
BRIEFS_FROM = 14  # steps; a shorter task has its one job in the instruction

_FIRST_JOBS: dict[str, Sequence[Writer]] = {
    "question": [jobs.question],
    "infeasible": [snags.renamed, snags.archived, snags.withdrawn],
    "detour": [snags.renamed, snags.archived],
    "ask": [jobs.with_a_secret],
}
# Each with the least room that it needs, and its weight.
_JOBS: Sequence[tuple[Writer, int, float]] = (
    (repeat, 32, 12),
    (jobs.with_a_blank, 6, 2),
    (jobs.branch, 6, 1.5),
    (jobs.plain, 0, 0.1),
)
_TRIES, _MOST_JOBS, _SLACK = 14, 9, 0.04
_BUDGET_FACTOR, _SPARE_STEPS = 2.5, 20
_TITLES = (
    _("{topic} to-dos"),
    _("{topic} next steps"),
    _("{topic} loose ends"),
)
_REQUESTS = (
    _("Do everything that I wrote down in {source}."),
    _("Work through {source}, which lists what I need done."),
    _("My instructions are in {source}. Please carry them out."),
)
_ASKING = _("Then answer the question at its end.")
_GIVING_UP = _("If a part cannot be done, report the task as impossible.")
_UPDATES = _("A source may have later updates, such as replies or comments. The latest one counts.")


@dataclass(frozen=True)
class Composed:
    """A task, and in each language the mistakes that must fail."""

    record: Record
    slips: Mapping[str, Sequence[Slip]]
    skills: Sequence[str]


def kinds_for(lengths: range, kinds: Sequence[str]) -> list[str]:
    """Those asked for, or else all that can be so short. Raises `UsageError`."""
    if not lengths or lengths[0] not in LENGTHS or lengths[-1] not in LENGTHS:
        raise UsageError(
            f"--length is a number from {LENGTHS[0]} to {LENGTHS[-1]}, or a range such as 20-60."
        )
    for kind in kinds:
        if kind not in SHORTEST:
            raise UsageError(f"The kind {kind} has no --length, and does not go with {', '.join(SHORTEST)}.")
        if SHORTEST[kind] > lengths[-1]:
            raise UsageError(f"The kind {kind} needs a --length of {SHORTEST[kind]} or more.")
    return [kind for kind in kinds or SHORTEST if SHORTEST[kind] <= lengths[-1]]


class Composer(Drafter):
    @cached_property
    def survey(self) -> Survey:
        return Survey(self.known, self.worlds)

    @cached_property
    def _lengths(self) -> Lengths:
        return Lengths(self.known, self.difficulty)

    @cached_property
    def _sociable(self) -> list[Skill]:
        alone = [glob for manner in manners(self.known) for glob in manner.alone]
        return [each for each in self.skills if not any(fnmatchcase(each.name, glob) for glob in alone)]

    def compose(self, kind: str, length: int) -> list[Composed]:
        """One task, or a feasible one and then its infeasible twin. Raises `Rejected`."""
        seed, worlds = self.rng.getrandbits(32), self.worlds
        drafts = {"en": self._jobs("en", kind, length, Random(seed))}
        skills = [name for job in drafts["en"] for name in job.skills]
        for code in worlds:
            if code != "en" and all(code in Translated(self.known.skills[s].says[0]) for s in skills):
                drafts[code] = self._jobs(code, kind, length, Random(seed))
        if kind != "infeasible":
            return [self._composed(kind, length, drafts, skills, seed)]
        twin = "detour" if any(job.closing for job in drafts["en"]) else "workflow"
        blocked = {code: [job.blocked or job for job in own] for code, own in drafts.items()}
        return [
            self._composed(twin, length, drafts, skills, seed),
            self._composed(kind, length, blocked, skills, seed),
        ]

    def _jobs(self, code: str, kind: str, length: int, rng: Random) -> list[Job]:
        """The brief comes first, if there is one. It is a job that has no lines."""
        has_a_brief = length >= BRIEFS_FROM
        is_one_call = kind == "workflow" and length < SHORTEST["ask"]

        def choose(own: Random, skills: Sequence[Skill]) -> Skill:
            return self.known.skills[self.weights.choose(own, JOB, [each.name for each in skills])]

        skills = self.skills if is_one_call else self._sociable
        skills = [each for each in skills if self._lengths.of_one(each.name) < length]
        setting = Setting(self.known, self.survey, self.worlds[code], skills, choose, self._lengths)
        slack, done = max(_SLACK * length, jobs.LEAST_SLACK), list[Job]()

        def room() -> float:
            """A long brief takes some scrolling."""
            return length - 1 - sum(job.length for job in done) - sum(len(job.lines) for job in done[1:]) / 12

        def add(writers: Callable[[], Writer], least: float = 0) -> bool:
            taken, left = frozenset(key for job in done for key in job.claims), room()
            for _try in range(_TRIES):
                job = Job(setting, Random(rng.getrandbits(32)), left, taken)
                try:
                    writers()(job)
                except Misfit:
                    continue
                if least <= job.length <= left + slack:
                    done.append(job)
                    return True
            return False

        def any_job() -> Writer:
            left = room()
            fitting = [(writer, weight) for writer, needed, weight in _JOBS if needed <= left or not needed]
            return rng.choices(*zip(*fitting, strict=True))[0]  # type: ignore[no-any-return]

        def first_job() -> Writer:
            if is_one_call:
                return jobs.plain
            return rng.choice(_FIRST_JOBS[kind]) if kind in _FIRST_JOBS else any_job()

        if has_a_brief:
            add(lambda: _the_brief)
        if has_a_brief != bool(done) or not add(first_job, 0 if has_a_brief else room() - slack):
            raise Rejected("nothing fits", ())
        while has_a_brief and room() > slack + 1 and len(done) <= _MOST_JOBS and add(any_job):
            pass
        if room() > 2 * slack + 1:
            raise Rejected("nothing fits", ())
        if has_a_brief:
            done.insert(len(done) if kind == "question" else rng.randint(1, len(done) - 1), done.pop(1))
        return done

    def _composed(
        self, kind: str, length: int, drafts: Mapping[str, list[Job]], skills: list[str], seed: int
    ) -> Composed:
        device, written = self.known, {code: _written(own, seed) for code, own in drafts.items()}
        try:
            fields = _merged(written)
        except ValueError:
            raise Rejected("the languages differ", ()) from None
        for step in (step for step in fields["steps"] if "about" in step and "do" not in step):
            words = step["about"].pop()
            step["about"] += "|".join(words.values() if isinstance(words, dict) else [words]).split("|")
        record = Record.model_validate(
            {
                **{
                    "version": FORMAT_VERSION,
                    "platform": device.platform,
                    "device": device.name,
                    "kind": kind,
                },
                **{"world": self.world, "difficulty": self.difficulty, "split": device.split_of(skills)},
                **fields,
                "instruction": {code: own["instruction"] for code, own in written.items()},
                "length": length,
                "max_steps": math.ceil(_BUDGET_FACTOR * length) + _SPARE_STEPS,
                "provenance": GENERATED,
            }
        )
        record.id = record.task_id()
        return Composed(
            record, {code: [s for job in own for s in job.slips] for code, own in drafts.items()}, skills
        )


def _the_brief(job: Job) -> None:
    """Its text is filled in last. Its one definition is the words that point to it."""
    source = job.source(job.pick(_TITLES), lambda each: not each.is_short and "" in each.authors(job.world))
    source = replace(source, author="", minutes_ago=job.rng.randint(20, 200))
    source.write("")
    job.definitions.append(source.noun)


def _written(own: Sequence[Job], seed: int) -> dict[str, Any]:
    """The fields of a line, in one language."""
    t, planted, steps, fields = own[0].t, list[Any](), list[Any](), dict[str, Any]()
    # The oracle does what can be done, and then finds what cannot.
    for job in sorted(own, key=lambda job: bool(job.reason)):
        steps += (_renumbered(step, len(planted)) for step in job.steps)
        fields |= {"reason": _renumbered(job.reason, len(planted))} if job.reason else {}
        planted += job.planted
    listed = [job for job in own if job.lines]
    parts = ["\n".join([*job.lines, *job.definitions]) for job in listed]
    notes = [t(_UPDATES)] * any(job.planted for job in listed) + [
        job.closing for job in listed if job.closing
    ]
    is_a_question = "answer" in steps[-1] and "do" not in steps[-1]
    last = [] if is_a_question and not own[1:] else [t(_GIVING_UP)] * bool(notes or own[1:])
    if own[0].lines:
        return {
            "instruction": "\n".join([*parts, *notes, *last]),
            "planted": planted,
            "steps": steps,
            **fields,
        }
    numbered = [f"{number}. {part}" for number, part in enumerate(parts, 1)]
    planted[0] = {**planted[0], "text": "\n\n".join([*numbered, *notes])}
    request = [t(Random(seed).choice(_REQUESTS), source=own[0].definitions[0]), *[t(_ASKING)] * is_a_question]
    return {"instruction": _sentences(t, [*request, *last]), "planted": planted, "steps": steps, **fields}


def _renumbered(step: dict[str, Any], first: int) -> dict[str, Any]:
    return {**step, "read": step["read"] + first} if "read" in step and "do" not in step else step


def _sentences(t: Locale, sentences: Sequence[str]) -> str:
    return t("{} {}").format("", "").join(sentences)


def _merged(versions: Mapping[str, Any]) -> Any:
    """One structure, with a value for each language where they differ. Raises `ValueError`."""
    first, *others = versions.values()
    if all(other == first for other in others):
        return first
    if isinstance(first, list):
        rows = zip(*versions.values(), strict=True)
        return [_merged(dict(zip(versions, row, strict=True))) for row in rows]
    if not isinstance(first, dict):
        return dict(versions)
    fixed = ("do",) if "do" in first else ("read", "app", "type", "minutes_ago")
    if any(
        other.keys() != first.keys() or any(other.get(k) != first.get(k) for k in fixed) for other in others
    ):
        raise ValueError("they have other steps")
    return {key: _merged({code: own[key] for code, own in versions.items()}) for key in first}
