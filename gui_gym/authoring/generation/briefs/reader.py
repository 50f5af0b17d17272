"""Work a task out from its words and its world alone, with no sight of its steps."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from gui_gym.apps import World
from gui_gym.apps.devices import Device
from gui_gym.apps.task_file.sources import Trait, Writing, carriers, traits
from gui_gym.authoring.generation.briefs import grammar
from gui_gym.authoring.generation.briefs.job import spelled
from gui_gym.authoring.generation.briefs.survey import Survey

_QUOTED = re.compile(r'"[^"\n]*"|“[^”\n]*”')
_MARK, _LETTER = re.compile(r"⟦(\d+)⟧"), re.compile(r"\[[A-Z]\]")


class Unclear(Exception):
    """The words have no meaning, or several."""


class _Blocked(Exception):
    pass


@dataclass(frozen=True)
class _Item:
    noun: str
    cells: dict[str, str]


@dataclass
class Reading:
    """`orders` are clauses with their blanks filled in, each with the list's item that it is about, if any.

    `needed` has each place that it depended on, with the text that was read there, if one was.
    """

    orders: list[tuple[str, str]] = field(default_factory=list)
    answer: Any = None
    obstacle: str = ""  # the line that says why a job cannot be done
    has_asked: bool = False
    needed: set[tuple[str, str]] = field(default_factory=set)


class Reader:
    """`ask` gives the user's reply to a question about a label."""

    def __init__(self, device: Device, survey: Survey, world: World, ask: Callable[[str], str]) -> None:
        self._device, self._survey, self._world, self._ask = device, survey, world, ask
        self._code, self._quotations, self._reading = world.t.code, list[str](), Reading()
        self._notes: list[str] = []
        self._definitions: dict[str, str] = {}
        self._sources: dict[str, list[str]] = {}

    def read(self, instruction: str) -> Reading:
        """Raises `Unclear`."""
        lines = self._masked(instruction).split("\n")
        if not lines[1:] and (found := self._match("brief", lines[0])) and "⟦" in found["source"]:
            lines = self._lines_of(found["source"], follows_updates=False)
        self._notes = [line for line in lines if self._meaning(line, ("updates count", "log", "may give up"))]
        jobs: list[list[str]] = []
        for line in (line for line in lines if line and line not in self._notes):
            start = self._match("job", line)
            jobs += [[]] * bool(start or not jobs)
            jobs[-1].append(start["rest"] if start else line)
        for job in jobs:
            try:
                self._reading.orders += list(self._orders(job))
            except _Blocked as line:
                self._reading.obstacle = self._plain(str(line))
        return self._reading

    def _orders(self, lines: Sequence[str]) -> Iterator[tuple[str, str]]:
        defined = [found for line in lines if (found := self._match("definition", line))]
        self._definitions = {found["letter"]: found["words"] for found in defined}
        first, *cases = lines[: len(lines) - len(defined)]
        if found := self._match("question", first):
            self._reading.answer = self._value(found["words"])
        elif self._match("branch", first):
            yield self._filled(self._case(cases, None), None), ""
        elif found := self._match("repeat", first):
            for item in self._items(found["source"]):
                if not self._match("nothing", clause := self._case(cases, item)):
                    yield self._filled(clause, item), item.noun
        elif not cases and (found := self._match("order", first)):
            yield self._filled(found["clause"], None), ""
        else:
            raise Unclear(self._plain(first))

    def _case(self, cases: Sequence[str], item: _Item | None) -> str:
        for line in cases:
            found = self._match("if", line)
            if (found and self._holds(found["test"], item)) or (found := self._match("otherwise", line)):
                return found["clause"]
        raise Unclear("no case fits")

    def _filled(self, clause: str, item: _Item | None) -> str:
        t = self._world.t
        clause = _LETTER.sub(lambda blank: spelled(self._value(blank[0], item), t), self._plain(clause))
        for meaning, found in self._log():
            if (old := self._plain(found["old"]).casefold()) in clause.casefold():
                if meaning == "deleted":
                    raise _Blocked(found[0])
                clause = clause.casefold().replace(old, self._plain(found["new"]))
        return clause

    def _log(self) -> Iterator[tuple[str, re.Match[str]]]:
        for pointer in filter(None, (self._match("log", line) for line in self._notes)):
            lines = self._lines_of(pointer["source"], heeds_the_log=False)
            yield from filter(
                None, (self._meaning(each, ("renamed", "archived", "deleted")) for each in lines)
            )

    def _holds(self, test: str, item: _Item | None) -> bool:
        if item and (found := self._match("is the item", test)):
            return self._plain(found["noun"]) == item.noun
        meanings = [(name, found) for name in grammar.COMPARISONS if (found := self._match(name, test))]
        if len(meanings) != 1:
            raise Unclear(self._plain(test))
        name, found = meanings[0]
        value, limit = self._value(found["a"], item), self._value(found["b"], item)
        if type(value) is not type(limit):
            raise Unclear(f"{value!r} and {limit!r} cannot be compared")
        return grammar.COMPARISONS[name](value, limit)

    def _value(self, words: str, item: _Item | None = None) -> Any:
        if words in self._definitions:
            return self._value(self._definitions[words], item)
        if _MARK.fullmatch(words):
            return self._plain(words)[1:-1]
        if (value := self._literal(words)) is not None:
            return value
        kinds = ("count", "sum", *grammar.CALCULATIONS, "weekday", "secret", "fact", "cell", "item's trait")
        if not (parsed := self._meaning(words, kinds)):
            return self._of_a_record(self._plain(words))
        meaning, found = parsed
        if meaning in grammar.CALCULATIONS:
            return grammar.CALCULATIONS[meaning](self._value(found["a"], item), self._value(found["b"], item))
        if meaning == "weekday":
            return grammar.next_weekday(self._value(found["a"], item), found["day"])
        if meaning in ("count", "sum"):
            items = [
                e for e in self._items(found["source"]) if not found["test"] or self._holds(found["test"], e)
            ]
            return len(items) if meaning == "count" else sum(self._value(found["a"], each) for each in items)
        if meaning == "item's trait" and item:
            return self._trait_of(
                item.noun, [e for e in traits(self._device) if self._name(e) == found["trait"]]
            )
        label = self._value(found["label"])
        if meaning == "cell" and item:
            return self._entry(item.cells[label])
        self._reading.has_asked |= meaning == "secret"
        lines = [self._masked(self._ask(label))] if meaning == "secret" else self._lines_of(found["source"])
        stated = [
            each for line in lines if (each := self._match("statement", line)) and each["label"] == label
        ]
        if not stated:
            raise Unclear(f"nothing gives {self._plain(words)}")
        if self._match("withdrawn", stated[-1]["value"]):
            raise _Blocked(stated[-1][0])
        return self._entry(self._plain(stated[-1]["value"]))

    def _entry(self, text: str) -> Any:
        return text if (value := self._literal(text)) is None else value

    def _of_a_record(self, words: str) -> Any:
        for trait in traits(self._device):
            before, _, after = (
                grammar.OF_A_RECORD[self._code].format(trait=self._name(trait), noun="\0").partition("\0")
            )
            noun = words.removeprefix(before).removesuffix(after)
            if words == before + noun + after and self._survey.named(trait.kind, noun, self._code):
                return self._trait_of(noun, [trait])
        raise Unclear(words)

    def _trait_of(self, noun: str, among: Sequence[Trait]) -> Any:
        found = [
            (each, record) for each in among for record in self._survey.named(each.kind, noun, self._code)
        ]
        if len(found) != 1:
            raise Unclear(f"{noun} names {len(found)} records")
        trait, record = found[0]
        self._reading.needed.add((f"{trait.app}:{trait.path(record)}", ""))
        return trait.value(self._world, record)

    def _items(self, source: str) -> list[_Item]:
        heading, *lines = map(self._plain, self._lines_of(source))
        columns, items = heading.split(" | ")[1:], dict[str, _Item]()
        # The list ends where its first update begins.
        for index, line in enumerate(lines):
            change = self._meaning(line, ("remove", "set"))
            noun, *cells = (change[1]["row"] if change else line.removeprefix("- ")).split(" | ")
            if change and change[0] == "remove":
                del items[noun]
            elif change or "" not in lines[: index + 1]:
                items[noun] = _Item(noun, dict(zip(columns, cells, strict=True)))
        return list(items.values())

    def _lines_of(self, source: str, follows_updates: bool = True, heeds_the_log: bool = True) -> list[str]:
        """Of a text and then of its updates, with an empty line between them."""
        if (noun := self._plain(source)) in self._sources:
            return self._sources[noun]
        entries = self._log() if heeds_the_log else ()
        logged = {meaning: found for meaning, found in entries if self._plain(found["old"]) == noun}
        writings = self._writings(noun)
        if not writings and "deleted" in logged:
            raise _Blocked(logged["deleted"][0])
        if not writings or "deleted" in logged or writings[0][1].is_archived != ("archived" in logged):
            raise Unclear(f"{noun} is not where the words say")
        if writings[1:] and not (
            follows_updates and any(self._match("updates count", n) for n in self._notes)
        ):
            raise Unclear(f"nothing says that the updates to {noun} count")
        self._reading.needed |= {(place, writing.text) for place, writing in writings}
        self._sources[noun] = self._masked("\n\n".join(writing.text for _, writing in writings)).split("\n")
        return self._sources[noun]

    def _writings(self, noun: str) -> list[tuple[str, Writing]]:
        t, title = self._world.t, next((each[1:-1] for each in _QUOTED.findall(noun)), "")
        for carrier in carriers(self._device).values():
            opening, _, ending = t(carrier.noun, title=title, author="\0").partition("\0")
            if noun.startswith(opening) and noun.endswith(ending):
                found = carrier.read(self._world, title)
                return [each for each in found if t(carrier.noun, title=title, author=each[1].author) == noun]
        raise Unclear(noun)

    def _name(self, trait: Trait) -> str:
        return self._world.t(trait.name)

    def _literal(self, text: str) -> Any:
        return grammar.literal(text, self._code, self._world.now.year)

    def _match(self, meaning: str, text: str) -> re.Match[str] | None:
        return grammar.match(meaning, text, self._code)

    def _meaning(self, text: str, among: Sequence[str]) -> tuple[str, re.Match[str]] | None:
        return next(((each, found) for each in among if (found := self._match(each, text))), None)

    def _masked(self, text: str) -> str:
        def mark(quotation: re.Match[str]) -> str:
            self._quotations.append(quotation[0])
            return f"⟦{len(self._quotations) - 1}⟧"

        return _QUOTED.sub(mark, text)

    def _plain(self, text: str) -> str:
        return _MARK.sub(lambda mark: self._quotations[int(mark[1])], text)
