"""The parts of a line as steps, a set-up and a `reason`. No text of a file is ever used as a template."""

import datetime
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from gui_gym import actions
from gui_gym.apps.aims import is_at
from gui_gym.apps.authoring import Moves
from gui_gym.apps.devices import Device
from gui_gym.apps.steps import Step, answer, ask, by_hand, look
from gui_gym.apps.task_file.parts import AnswerWith, AskFor, LookAt, Part, Planted, Read, Texts, said
from gui_gym.apps.task_file.sources import Writing, carriers
from gui_gym.apps.tasks import Script
from gui_gym.apps.world import World
from gui_gym.asking import Fact, Params
from gui_gym.core.locale import Locale
from gui_gym.core.screen import MAX_SCROLLS, Screen
from gui_gym.core.task import Evidence
from gui_gym.core.translations import _
from gui_gym.text import questions
from gui_gym.text.facts import plain

PLACES = "places"  # the parameter that says where each planted text is shown
FORMS = {
    "number": _("the number"),
    "amount": _("the amount"),
    "date": _("the date"),
    "time": _("the time"),
    "text": _("the text"),
}

_OPENING = 30  # characters, by which a text is found on the screen
_LOWEST_LINE = 0.88  # of the screen's height; bars may cover what is below


def plant(device: Device, world: World, planted: Sequence[Planted]) -> list[str]:
    """Put the texts into a world, and give the place of each. Raises `ValueError`."""
    places, code = [], world.t.code
    for index, each in enumerate(planted):
        carrier, author = carriers(device)[each.app], said(each.by, code) if each.by else ""
        if author not in (authors := carrier.authors(world)):
            some = ", ".join(repr(name) if name else "left out" for name in authors[:6])
            raise ValueError(f"planted[{index}].by: it cannot be {author or 'left out'!r}. It can be {some}.")
        at = world.now - datetime.timedelta(minutes=each.minutes_ago)
        writing = Writing(author, said(each.title, code), said(each.text, code), at, bool(each.archived))
        places.append(carrier.plant(world, writing))
    return places


def steps_of(part: Part, planted: Sequence[Planted], platform: str) -> list[Step]:
    if isinstance(part, Read):
        own = planted[part.read]
        texts = _Said(own.title), _Said(own.text, _OPENING), *map(_Said, part.shows)
        return [look(_Place(part.read), *texts), by_hand(_ToItsEnd(own.text, platform))]
    if isinstance(part, LookAt):
        return [look(_Said(part.look), *map(_Said, part.shows))]
    if isinstance(part, AskFor):
        return [ask(_Told("", kind=".", topic="", part=part), _Said(part.ask), gates=False)]
    assert isinstance(part, AnswerWith)
    return [answer(_Answer(part), FORMS[part.type], says=_Answer(part, is_spelled=True))]


def _tidy(text: str) -> str:
    return " ".join(text.split())


@dataclass(frozen=True)
class _Said:
    texts: Texts
    most: int | None = None

    def __call__(self, t: Locale) -> str:
        return _tidy(said(self.texts, t.code))[: self.most].strip()


@dataclass(frozen=True)
class _Place:
    number: int

    def __call__(self, places: Sequence[str]) -> str:
        return places[self.number]


@dataclass(frozen=True)
class _Answer:
    part: AnswerWith
    is_spelled: bool = False

    def __call__(self, t: Locale) -> Any:
        value = self.part.value(t.code)
        if self.is_spelled and isinstance(value, datetime.time):
            return f"{value:%H:%M}"
        return t.date(value, year=True) if self.is_spelled and isinstance(value, datetime.date) else value


@dataclass(frozen=True)
class _ToItsEnd:
    """A look stops as soon as a part of a text is in view, and a long one needs further scrolling."""

    texts: Texts
    platform: str

    def __call__(self, screen: Screen, t: Locale) -> Moves:
        text, before = said(self.texts, t.code), 0.0
        opening, last_line = _Said(self.texts, _OPENING)(t), _tidy(text.rpartition("\n")[2])
        for _scroll in range(MAX_SCROLLS):
            own = [each for each in screen.find_all() if opening in each.name or each.name == last_line]
            bottom = max((each.box[3] for each in own), default=0)
            if bottom <= _LOWEST_LINE or bottom == before:
                return
            before = bottom
            is_a_phone = self.platform == "android"
            yield actions.swipe(0.5, 0.8, 0.5, 0.2, 0.5) if is_a_phone else actions.scroll(0.5, 0.6, 0, 4)


@dataclass(frozen=True, kw_only=True)
class _Told(Fact):
    part: AskFor

    def words(self, t: Locale, params: Params) -> str:
        return said(self.part.reply, t.code)

    def is_in(self, said: str, params: Params) -> bool:
        return any(f"\n{reply}\n" in f"\n{said}\n" for reply in self.part.reply.values())

    def is_asked_for(self, question: str, t: Locale, params: Params) -> bool:
        words = (plain(word).lower() for texts in self.part.about for word in texts.values())
        topic = "|".join(map(re.escape, words))
        is_on_topic = re.search(topic, plain(question).lower())
        return bool(is_on_topic) and questions.asks_for(question, self.kind, topic)


@dataclass(frozen=True)
class Reason:
    """The episode has been to the place, and is shown the texts. A list's clipped preview is not enough."""

    part: Read | LookAt
    __name__ = "saw_why"

    def __call__(self, evidence: Evidence) -> bool:
        part, code = self.part, evidence.start.t.code
        place = evidence.params[PLACES][part.read] if isinstance(part, Read) else said(part.look, code)
        app, _colon, address = place.partition(":")
        visits = (event.name.partition(":") for event in evidence.events if event.kind == "visit")
        if not any(own == app and is_at(path, address) for own, _colon, path in visits):
            return False
        shown = _tidy(evidence.shown())
        return all(_tidy(said(texts, code)) in shown for texts in part.shows)


@dataclass(frozen=True)
class DoneSoFar:
    """Patterns for what the calls that are done have changed. Even in an infeasible task it is no harm."""

    script: Script

    def __call__(self, evidence: Evidence) -> Iterator[str]:
        forms = self.script.forms(evidence)
        for goals in self.script.plan(evidence).goals:
            paths = [path for goal in goals if (path := goal.met_at(forms))]
            for path in paths if len(paths) == len(goals) else ():
                yield "".join(f"[{key}]" for key in path).replace("{", "{{").replace("}", "}}")
