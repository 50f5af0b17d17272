"""One numbered job of a brief, in one language, while it is being written."""

import datetime
import string
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from random import Random
from typing import Any, TypeVar

from gui_gym.apps import Kind, Skill, World
from gui_gym.apps.calls import Line
from gui_gym.apps.devices import Device
from gui_gym.apps.task_file.sources import Carrier, Trait, carriers, traits
from gui_gym.apps.values import NOTHING, given, say_time
from gui_gym.authoring.generation.briefs.lengths import Lengths
from gui_gym.authoring.generation.briefs.survey import Entry, Survey, stands_alone
from gui_gym.authoring.generation.wording import clause
from gui_gym.core.locale import Locale
from gui_gym.core.translations import _

Item = TypeVar("Item")

_DRAWS = 12  # of values, until a skill applies to them
_TOPICS = _(
    "Acorn|Bramble|Cobalt|Dune|Ember|Fjord|Gable|Hazel|Inlet|Jetty|Kiln|Lantern|Marble|Nettle|Orchard|Pebble|"
    "Quill|Ripple|Sorrel|Thistle|Upland|Velvet|Willow|Yarrow|Zephyr|Amber|Breeze|Canyon|Drift|Elm|Flint|Grove"
)


class Misfit(Exception):
    """This job cannot be written as it was begun. Another one is tried."""


def spelled(value: Any, t: Locale) -> str:
    if isinstance(value, datetime.date):
        return t.date(value, year=value.year != t.start.year)
    if isinstance(value, datetime.time):
        return say_time(value, t)
    return t.money(int(value * 100)) if isinstance(value, Decimal) else str(value)


@dataclass(frozen=True)
class Term:
    """Words that stand for a value. `stale` is what they give to one who misses an update."""

    words: str
    value: Any
    stale: Any
    is_worked_out: bool = False


@dataclass(frozen=True)
class Draw:
    """A skill with its values: as a file holds them, and as they are in the world."""

    skill: Skill
    line: Line
    known: Mapping[str, Any]

    def but_for(self, name: str) -> dict[str, tuple[Any, Any]]:
        return {other: (self.line[other], self.known[other]) for other in self.known if other != name}


@dataclass(frozen=True)
class Slip:
    """A likely mistake, which must fail: calls that are left out, others that are made, or another answer."""

    what: str
    left_out: Sequence[Line] = ()
    made: Sequence[Line] = ()
    answer: Any = None


@dataclass
class Setting:
    """What the jobs of one brief share. `choose` picks one of some skills."""

    device: Device
    survey: Survey
    world: World
    skills: Sequence[Skill]
    choose: Callable[[Random, Sequence[Skill]], Skill]
    lengths: Lengths


@dataclass
class Job:
    """`room` is how many steps it may take. It leaves alone all that other jobs have `taken`."""

    setting: Setting
    rng: Random
    room: float
    taken: frozenset[str]
    lines: list[str] = field(default_factory=list)
    definitions: list[str] = field(default_factory=list)
    planted: list[dict[str, Any]] = field(default_factory=list)
    steps: list[dict[str, Any]] = field(default_factory=list)
    claims: set[str] = field(default_factory=set)
    skills: list[str] = field(default_factory=list)  # all that it mentions
    slips: list[Slip] = field(default_factory=list)
    closing: str = ""  # a line for the end of the brief
    reason: dict[str, Any] | None = None  # if it cannot be done
    blocked: "Job | None" = None  # the same job where it cannot be done

    def __post_init__(self) -> None:
        self.world, self.t = self.setting.world, self.setting.world.t

    @property
    def length(self) -> float:
        return self.setting.lengths.of(self.steps, self.planted)

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def pick(self, items: Sequence[Item]) -> Item:
        if not items:
            raise Misfit
        return items[int(self.rng.random() * len(items))]

    def is_free(self, key: str) -> bool:
        return key not in self.taken and key not in self.claims

    def any_free(self, entries: Sequence[Entry]) -> Entry:
        for _draw in range(_DRAWS):
            if self.is_free((entry := self.pick(entries)).key):
                return entry
        raise Misfit

    def entries(self, kind: Kind) -> list[Entry]:
        return self.setting.survey.entries(kind, self.t.code)

    def traits(self) -> dict[Trait, dict[Entry, Any]]:
        found = {each: self.setting.survey.values(each, self.t.code) for each in traits(self.setting.device)}
        return {trait: values for trait, values in found.items() if values}

    def skill(self, among: Iterable[Skill] | None = None) -> Skill:
        """One that no other job has."""
        skills = [s for s in (self.setting.skills if among is None else among) if s.name not in self.taken]
        if not skills:
            raise Misfit
        self.skills.append((chosen := self.setting.choose(self.rng, skills)).name)
        return chosen

    def draw(
        self, skill: Skill, fixed: Mapping[str, tuple[Any, Any]] = NOTHING, tries: int = _DRAWS
    ) -> Draw | None:
        """`fixed` has some of its values, as a file holds them and as they are."""
        for _draw in range(tries if len(fixed) < len(skill.values) else 1):
            line, known = {"do": skill.name}, dict[str, Any]()
            try:
                for name, value in skill.values.items():
                    if name in fixed and (not isinstance(value, Kind) or stands_alone(value)):
                        line[name], known[name] = fixed[name]
                    elif isinstance(value, Kind) and stands_alone(value):
                        entry = self.any_free(self.entries(value))
                        line[name], known[name] = entry.title, entry.record
                    else:
                        line[name] = (
                            fixed[name][0] if name in fixed else value.draw(self.rng, self.world, known)
                        )
                        if line[name] is None:
                            raise Misfit
                        known[name] = value.read(line[name], self.world, known)
            except (ValueError, Misfit):
                continue
            if given(skill.when, self.world, known):
                return Draw(skill, line, known)
        return None

    def any_call(self, among: Iterable[Skill] | None = None) -> Draw:
        """Its records are claimed."""
        if not (draw := self.draw(self.skill(among))):
            raise Misfit
        self.claim(draw)
        return draw

    def claim(self, draw: Draw) -> None:
        self.claims |= {draw.skill.name, *(str(draw.line[name]).casefold() for name in draw.skill.records)}

    def clause(self, draw: Draw, **called: str) -> str:
        return clause(draw.skill, draw.known, self.t, self.rng.randrange(60), called, is_in_app=False)

    def letter(self, words: str) -> str:
        """A blank that stands for these words, which are given under the job."""
        letter = f"[{string.ascii_uppercase[len(self.definitions)]}]"
        self.definitions.append(self.t("{letter} is {words}.", letter=letter, words=words))
        return letter

    def operand(self, term: Term) -> str:
        """A calculation within another gets a letter, so that no brackets are needed."""
        return self.letter(term.words) if term.is_worked_out else term.words

    def look(self, trait: Trait, entry: Entry, value: Any) -> None:
        shows = [trait.heading(entry.record) if trait.heading else entry.title]
        shows += [spelled(value, self.t)] * trait.is_written_out
        self.steps.append({"look": f"{trait.app}:{trait.path(entry.record)}", "shows": shows})

    def source(self, titled: str, fits: Callable[[Carrier], bool] = lambda carrier: True) -> "Source":
        """A new one. `titled` has a blank for its topic."""
        carrier = self.pick([each for each in carriers(self.setting.device).values() if fits(each)])
        authors = [name for name in carrier.authors(self.world) if self.is_free(name.casefold())]
        author, topic = self.pick(authors), self.pick([*filter(self.is_free, self.t(_TOPICS).split("|"))])
        # Another job must not delete the contact or the conversation by which it is found.
        self.claims |= {topic, author.casefold()} if carrier.is_short else {topic}
        return Source(self, carrier, author, self.t(titled, topic=topic), self.rng.randrange(3000, 9000))


@dataclass
class Source:
    """A title in an app, under which texts are planted: the first, and then its updates."""

    job: Job
    carrier: Carrier
    author: str
    title: str
    minutes_ago: int

    @property
    def noun(self) -> str:
        return self.job.t(self.carrier.noun, title=self.title, author=self.author)

    def write(self, *lines: str, is_archived: bool = False) -> int:
        """The oracle reads it. Gives its number among the job's planted texts."""
        job = self.job
        planted = {"app": self.carrier.app, "title": self.title, "text": "\n".join(lines)}
        job.planted.append(
            {**planted, "minutes_ago": self.minutes_ago}
            | ({"by": self.author} if self.author else {})
            | ({"archived": True} if is_archived else {})
        )
        self.minutes_ago = self.minutes_ago * job.rng.randint(30, 70) // 100
        job.steps.append({"read": len(job.planted) - 1})
        return len(job.planted) - 1
