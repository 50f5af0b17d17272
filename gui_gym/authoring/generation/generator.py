"""Draft tasks, keep those that pass, and append them to a file."""

import contextlib
import itertools
from collections import Counter, abc
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from random import Random

import gymnasium as gym

from gui_gym.apps import Device
from gui_gym.apps.task_file.reading import read_records
from gui_gym.apps.task_file.record import GENERATED, Record
from gui_gym.apps.task_file.sources import carriers
from gui_gym.apps.task_file.spec import spec_of
from gui_gym.authoring.generation.briefs import grammar
from gui_gym.authoring.generation.briefs.composer import JOB, LENGTHS, SHORTEST, Composer, kinds_for
from gui_gym.authoring.generation.briefs.proof import prove_on_state
from gui_gym.authoring.generation.drafts import LANGUAGES, Drafter
from gui_gym.authoring.generation.rewording import Writer
from gui_gym.authoring.generation.validation import validate
from gui_gym.authoring.generation.weights import KINDS, LONG_KINDS, Rejected, Weights
from gui_gym.authoring.proofs import prove
from gui_gym.core.checks import check_choice
from gui_gym.core.difficulty import WORLDS
from gui_gym.core.errors import UsageError, suggest
from gui_gym.core.platforms import env_id_of
from gui_gym.core.trajectory import mend_tail
from gui_gym.core.workers import Worker, Workers

FIRST_WORLD = 10_000_000  # evaluations draw their worlds from lower seeds

_TRIES_IN_A_WORLD, _LONG_TRIES_IN_A_WORLD, _TRIES_OF_A_KIND, _PATIENCE = 20, 100, 20, 1000


@dataclass
class Generator:
    """With `on_screen`, a task must also pass `tasks check` in each of its languages."""

    device: Device
    seed: int = 0
    skills: Sequence[str] = ()  # names, globs or apps
    kinds: Sequence[str] = ()  # by default all that go with `lengths`, or with none
    aim: Mapping[str, float] = field(default_factory=dict)
    on_screen: bool = True
    writer: Writer | None = None
    split: str = "train"  # "all" adds the skills that are held out
    languages: Sequence[str] = LANGUAGES  # a task has those into which its skills are translated
    difficulty: str = "medium"
    lengths: range | None = None  # of the oracle's steps on the screen
    rejections: Counter[str] = field(default_factory=Counter, init=False)
    on_rejection: Callable[[Rejected], None] = lambda rejection: None

    def __post_init__(self) -> None:
        self.platform = self.device.platform
        if wrong := set(self.kinds) - {*KINDS, *LONG_KINDS}:
            known_kinds = ", ".join([*KINDS, *LONG_KINDS])
            raise UsageError(f"There is no kind {min(wrong)!r}. Choose from {known_kinds}.")
        check_choice("--difficulty", self.difficulty, WORLDS)
        if self.lengths is not None or set(self.kinds) & set(LONG_KINDS):
            self.lengths = LENGTHS if self.lengths is None else self.lengths
            self.kinds = kinds_for(self.lengths, self.kinds)
            if not carriers(self.device):
                raise UsageError(
                    f"--length needs an app that can hold a brief, and {self.device.name} has none."
                )
        self.kinds = self.kinds or tuple(KINDS)
        check_choice("--split", self.split, ("train", "all"))
        known, chosen = self.device.skills, set()
        barred = self.device.held_out_skills if self.split == "train" else frozenset()
        for pattern in self.skills or ["*"]:
            if not (
                found := {n for n, skill in known.items() if fnmatchcase(n, pattern) or skill.app == pattern}
            ):
                hint = suggest(pattern, {*known, *(skill.app for skill in known.values())})
                raise UsageError(f"No {self.platform} skill or app matches {pattern!r}.{hint}")
            if found <= barred:
                raise UsageError(f"{pattern!r} asks for what a test task does. `--split all` allows that.")
            chosen |= found - barred
        self._skills = [skill for name, skill in known.items() if name in chosen]

    def write(
        self, path: Path, count: int, advance: Callable[[int], None] = lambda total: None
    ) -> list[Record]:
        """Until the file holds `count` tasks. The same call goes on where it was stopped."""
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a+b") as file:
            kept = {record.fingerprint(): record for _, record in read_records(path)}
            mend_tail(file)  # every line has just been read whole, so this only ends the last one
            with contextlib.closing(self.records(set(kept))) as records:
                while len(kept) < count:
                    if (record := next(records)).fingerprint() not in kept:
                        file.write(record.line().encode() + b"\n")
                        file.flush()
                        kept[record.fingerprint()] = record
                    advance(len(kept))
        return list(kept.values())

    def records(self, proved: set[str] | None = None) -> abc.Generator[Record, None, None]:
        """Without end. Those whose fingerprints are in `proved` are not played again."""
        rng, weights, seen = Random(f"generate:{self.platform}:{self.seed}"), Weights(self.aim), set[str]()
        if self.lengths and (self.writer or set(self.languages) - set(grammar.LANGUAGES)):
            raise UsageError("Tasks with a --length are in English and Chinese, and no --model rewords them.")
        drafters, misses = self._drafters(rng, weights), 0
        with contextlib.closing(Workers(2)) as players:
            while misses < _PATIENCE:
                kind, length = self._wanted(rng, weights)
                counted_as = JOB if length else kind
                for drafter in itertools.islice(drafters, _TRIES_OF_A_KIND):
                    try:
                        if length:
                            drafts, used = self._valid_long_drafts(drafter, kind, length, seen)
                        else:
                            drafts = [self._valid_draft(drafter, kind, seen)]
                            used = [drafter.source, *(step["do"] for step in drafts[0].steps)]
                        records = [
                            each if each.fingerprint() in (proved or ()) else self._finished(each, players)
                            for each in drafts
                        ]
                    except Rejected as rejection:
                        weights.note(counted_as, rejection.blamed, is_accepted=False)
                        self.rejections[rejection.cause] += 1
                        self.on_rejection(rejection)
                        misses += 1
                        continue
                    weights.note(counted_as, used, is_accepted=True)
                    misses = 0
                    yield from records
                    break
        cause = self.rejections.most_common(1)[0][0]
        raise UsageError(
            f"{_PATIENCE:,} drafts in a row were rejected, mostly as {cause}. Allow more skills or kinds."
        )

    def _wanted(self, rng: Random, weights: Weights) -> tuple[str, int]:
        """A kind, and a length or 0. Each doubling of the length gets as many tasks."""
        if not self.lengths:
            return weights.choose_kind(rng, self.kinds), 0
        shortest = max(self.lengths.start, min(SHORTEST[kind] for kind in self.kinds))
        length = int(shortest * (self.lengths.stop / shortest) ** rng.random())
        return weights.choose_kind(rng, [kind for kind in self.kinds if SHORTEST[kind] <= length]), length

    def _drafters(self, rng: Random, weights: Weights) -> Iterator[Drafter]:
        while True:
            world, kind = rng.randrange(FIRST_WORLD, 2**31), Composer if self.lengths else Drafter
            drafter = kind(self.device, self._skills, world, rng, weights, self.languages, self.difficulty)
            yield from [drafter] * (_LONG_TRIES_IN_A_WORLD if self.lengths else _TRIES_IN_A_WORLD)

    def _valid_long_drafts(
        self, composer: Drafter, kind: str, length: int, seen: set[str]
    ) -> tuple[list[Record], Sequence[str]]:
        """One task or two twins, and the skills that they mention."""
        assert isinstance(composer, Composer)
        drafts = composer.compose(kind, length)
        if (fingerprint := drafts[0].record.fingerprint()) in seen:
            raise Rejected("it is a duplicate", drafts[0].skills)
        seen.add(fingerprint)
        for each in drafts:
            prove_on_state(each, composer.survey)
        return [each.record for each in drafts], drafts[0].skills

    def _valid_draft(self, drafter: Drafter, kind: str, seen: set[str]) -> Record:
        is_proposed = self.writer and kind == "scenario" and drafter.rng.random() < 0.5
        record = self.writer.propose(drafter) if self.writer and is_proposed else drafter.draft(kind)
        if record.fingerprint() in seen:
            raise Rejected("it is a duplicate", [step["do"] for step in record.steps])
        seen.add(record.fingerprint())
        for language in record.instruction:
            validate(record, drafter.worlds[language], Random(record.id))
        return record

    def _finished(self, record: Record, players: Workers) -> Record:
        task, env_id = spec_of(record), env_id_of(self.platform)

        def failures(worker: Worker, locale: str) -> list[str]:
            env = worker.keep(locale, lambda: gym.make(env_id, task=task, locale=locale))
            return [f"{f.proof}: {f.detail}" for f in prove(env, task, 0) if f.status == "failed"]

        played = players.run(task.locales if self.on_screen else (), failures)
        if found := [failure for _, own in played for failure in own]:
            raise Rejected("it fails tasks check", [step["do"] for step in record.calls], found[0])
        return self.writer.reworded(record) if self.writer and record.provenance == GENERATED else record
