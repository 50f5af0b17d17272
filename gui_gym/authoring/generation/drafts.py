"""Draw tasks of the four kinds in one world, in several languages at once. A draft is not yet checked."""

import datetime
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from gui_gym.apps import World
from gui_gym.apps.calls import performed, read_values
from gui_gym.apps.devices import Device
from gui_gym.apps.goals import Mistake
from gui_gym.apps.skills import Skill, Wish
from gui_gym.apps.task_file.record import CALLS_ONLY_VERSION, FORMAT_VERSION, GENERATED, Record
from gui_gym.apps.values import Kind, Words, given
from gui_gym.authoring.generation.weights import Rejected, Weights
from gui_gym.authoring.generation.wording import clause, sentence, takes_pronoun
from gui_gym.core.locale import Locale
from gui_gym.core.translations import Text, Translated

LANGUAGES = ("en", "zh")  # unless others are asked for

_DRAWS = 40  # of values, until a skill applies to them

Worlds = Mapping[str, World]
ByLanguage = dict[str, Any]


@dataclass
class Part:
    """A step with its clause, in each language."""

    skill: Skill
    step: ByLanguage
    clause: ByLanguage


def draw_step(skill: Skill, worlds: Worlds, rng: Random, fixed: Mapping[str, ByLanguage]) -> ByLanguage:
    def drawn(code: str, own: Random) -> dict[str, Any]:
        step, known = {"do": skill.name}, dict[str, Any]()
        for name, value in skill.values.items():
            step[name] = fixed[name][code] if name in fixed else value.draw(own, worlds[code], known)
            if step[name] is None:
                raise ValueError("there is none")
            known[name] = value.read(step[name], worlds[code], known)
        if not given(skill.when, worlds[code], known):
            raise ValueError("it does not apply")
        return step

    for _ in range(_DRAWS if set(skill.values) - set(fixed) else 1):
        seed = rng.getrandbits(32)
        try:
            return {code: drawn(code, Random(seed)) for code in worlds}
        except ValueError:
            continue
    raise Rejected("nothing fits", [skill.name])


class Drafter:
    """`source` is the story that the last draft came from, if any."""

    def __init__(
        self,
        known: Device,
        skills: Sequence[Skill],
        world: int,
        rng: Random,
        weights: Weights,
        languages: Sequence[str] = LANGUAGES,
        difficulty: str = "medium",
    ) -> None:
        self.known, self.skills, self.rng, self.source = known, skills, rng, ""
        self.world, self.weights, self.difficulty = world, weights, difficulty
        locales = (Locale(code, world if difficulty == "hard" else None) for code in ("en", *languages))
        self.worlds = {t.code: known.world(world, t) for t in dict.fromkeys(locales)}

    def draft(self, kind: str) -> Record:
        self.source = ""
        drafts: dict[str, Callable[[], Record]] = {
            "single": lambda: self.record("single", [self.part(self.choose("single", self.skills))]),
            "composite": self._composite,
            "batch": self._batch,
            "scenario": self._scenario,
        }
        return drafts[kind]()

    def choose(self, kind: str, skills: Sequence[Skill]) -> Skill:
        return self.known.skills[self.weights.choose(self.rng, kind, [skill.name for skill in skills])]

    def part(
        self,
        skill: Skill,
        worlds: Worlds | None = None,
        fixed: Mapping[str, ByLanguage] = {},
        called: Callable[[Locale, int], Mapping[str, str]] = lambda t, variant: {},
        is_in_app: bool = False,
        says: Mapping[str, str] = {},
    ) -> Part:
        worlds, variant = worlds or self.worlds, self.rng.randrange(60)
        step = draw_step(skill, worlds, self.rng, fixed)
        clauses = {
            code: clause(
                replace(skill, says=[says[code]]) if says else skill,
                read_values(skill, step[code], world),
                world.t,
                variant,
                called(world.t, variant),
                is_in_app,
            )
            for code, world in worlds.items()
        }
        return Part(skill, step, clauses)

    def record(self, kind: str, parts: Sequence[Part], opening: ByLanguage | None = None) -> Record:
        seed, steps = self.rng.getrandbits(32), []
        clauses = [part.skill.says[0] for part in parts]
        languages = [code for code in self.worlds if all(code in Translated(each) for each in clauses)]
        for part in parts:
            values = {name: {code: part.step[code][name] for code in languages} for name in part.step["en"]}
            steps.append(
                {name: own["en"] if _are_equal(own.values()) else own for name, own in values.items()}
            )
        instruction = {
            code: sentence(
                [p.clause[code] for p in parts if p.clause], Locale(code), seed, (opening or {}).get(code, "")
            )
            for code in languages
        }
        fields = {"kind": kind, "world": self.world, "instruction": instruction, "steps": steps}
        header = {
            "version": CALLS_ONLY_VERSION,
            "platform": self.known.platform,
            "device": self.known.name,
            "provenance": GENERATED,
        }
        if self.difficulty == "hard":
            header |= {"version": FORMAT_VERSION, "difficulty": self.difficulty}
        record = Record.model_validate({**header, **fields})
        return record.model_copy(update={"id": record.task_id()})

    def _composite(self) -> Record:
        """Each step uses the record that the one before made or acted on."""
        starts = [skill for skill in self.skills if _handed_on(skill) and self._followers([skill])]
        parts, worlds = [self.part(self.choose("composite", starts))], self.worlds
        for _ in range(self.rng.randint(1, 3)):
            if not (followers := self._followers([part.skill for part in parts])):
                break
            try:
                worlds = {code: performed(self.known, w, parts[-1].step[code]) for code, w in worlds.items()}
            except Mistake as mistake:
                raise Rejected("a step is refused", [parts[-1].skill.name], mistake) from None
            if not (following := self._next(parts[-1], followers, worlds)):
                break
            parts.append(following)
        if len(parts) == 1:
            raise Rejected("nothing fits", [parts[0].skill.name])
        return self.record("composite", parts)

    def _next(self, last: Part, followers: list[Skill], worlds: Worlds) -> Part | None:
        kind, before = _handed_on(last.skill), last.skill
        assert kind
        title = {code: step[before.names or before.subject] for code, step in last.step.items()}
        # A pronoun is clear only if the last clause named nothing else that it could stand for.
        is_clear = before.names or sum(isinstance(v, Kind | Words) for v in before.values.values()) == 1
        while followers:
            followers.remove(skill := self.choose("composite", followers))
            slot = next(name for name, own in skill.records.items() if own is kind)

            def called(t: Locale, variant: int, skill: Skill = skill, slot: str = slot) -> dict[str, str]:
                is_near = is_clear and takes_pronoun(skill, slot, t, variant)
                return {slot: t(kind.pronoun if is_near else kind.again)}

            try:
                return self.part(skill, worlds, {slot: title}, called, skill.app == before.app)
            except Rejected:
                continue
        return None

    def _followers(self, earlier: Sequence[Skill]) -> list[Skill]:
        return [skill for skill in self.skills if may_follow(earlier, skill)]

    def _batch(self) -> Record:
        skill = self.choose("batch", [skill for skill in self.skills if is_for_batches(skill)])
        kind, name = skill.records[skill.subject], skill.subject
        groups = {code: list(given(kind.groups, world, {})) for code, world in self.worlds.items()}
        if not _are_equal(map(len, groups.values())):
            raise Rejected("the languages differ", [skill.name])
        total = len(list(given(kind.records, self.worlds["en"], {})))
        for index in self.rng.sample(range(len(groups["en"])), len(groups["en"])):
            members = {code: list(map(kind.title, own[index][1])) for code, own in groups.items()}
            if not (_are_equal(map(len, members.values())) and 2 <= len(members["en"]) <= min(5, total - 1)):
                continue
            first, *others = (
                dict(zip(members, titles, strict=True)) for titles in zip(*members.values(), strict=True)
            )

            def called(t: Locale, variant: int, index: int = index) -> dict[str, str]:
                return {name: groups[t.code][index][0]}

            try:
                part = self.part(skill, None, {name: first}, called)
                same = {
                    value: {code: step[value] for code, step in part.step.items()} for value in skill.values
                }
                steps = [draw_step(skill, self.worlds, self.rng, {**same, name: other}) for other in others]
            except Rejected:
                continue
            return self.record("batch", [part, *(Part(skill, step, {}) for step in steps)])
        raise Rejected("nothing fits", [skill.name])

    def _scenario(self) -> Record:
        self.source = self.weights.choose(self.rng, "scenario", list(self.known.scenarios))
        seed, story = self.rng.getrandbits(32), self.known.scenarios[self.source]
        told = {code: given(story, world, {}, rng=Random(seed)) for code, world in self.worlds.items()}
        if not all(told.values()):
            raise Rejected("nothing fits", [self.source])
        if len({tuple(ask.skill for ask in own.wishes) for own in told.values()}) > 1:
            raise Rejected("the languages differ", [self.source])
        asked = (
            dict(zip(told, asks, strict=True))
            for asks in zip(*(s.wishes for s in told.values()), strict=True)
        )
        possible = [part for asks in asked if (part := self.asked(asks))]
        left, chosen = list(range(len(possible))), []
        for _ in range(min(self.rng.randint(2, 4), len(left))):
            weights = [self.weights.of("scenario", possible[index].skill.name) for index in left]
            chosen += self.rng.choices(left, weights)
            left.remove(chosen[-1])
        parts = [possible[index] for index in sorted(chosen)]
        if len({part.skill.app for part in parts}) < 2:
            raise Rejected("nothing fits", ())
        return self.record("scenario", parts, {code: own.opening for code, own in told.items()})

    def asked(self, asks: Mapping[str, Wish]) -> Part | None:
        if (skill := self.known.skills[asks["en"].skill]) not in self.skills:
            return None
        fixed = {
            name: {code: _in_language(ask.values[name], code) for code, ask in asks.items()}
            for name in asks["en"].values
        }
        try:
            return self.part(skill, None, fixed, says={code: ask.says for code, ask in asks.items()})
        except Rejected:
            return None


def _are_equal(values: Iterable[Any]) -> bool:
    first, *others = values
    return all(other == first for other in others)


def _in_language(value: Any, code: str) -> Any:
    value = Locale(code)(value) if isinstance(value, Text) else value
    return value.isoformat() if isinstance(value, datetime.date | datetime.time) else value


def _handed_on(skill: Skill) -> Kind | None:
    if skill.effect in ("ends", "removes"):
        return None
    return skill.makes if skill.makes and skill.names else skill.records.get(skill.subject)


def may_follow(earlier: Sequence[Skill], skill: Skill) -> bool:
    """Nobody edits a thing in order to delete it, or makes one in order to rename it."""
    if _handed_on(earlier[-1]) not in skill.records.values() or skill in earlier:
        return False
    if skill.effect == "removes":
        return all(other.effect == "uses" for other in earlier)
    for other in earlier:
        is_redone = (set(skill.values) - set(skill.records)) & set(other.values) or skill.effect == "ends"
        if (other.makes and is_redone) or (other.names and skill.names):
            return False
    return True


def is_for_batches(skill: Skill) -> bool:
    """The same text goes to several people, but not into several records."""
    has_text = any(isinstance(value, Words) for value in skill.values.values())
    return (
        skill.in_batches
        and bool(skill.subject)
        and not skill.names
        and (skill.effect == "uses" or not has_text)
    )
