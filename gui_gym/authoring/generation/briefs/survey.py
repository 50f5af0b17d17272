"""One world in each language, with its records listed once for all the tasks that are made in it."""

import inspect
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from gui_gym.apps import Device, Kind, World
from gui_gym.apps.task_file.sources import Trait, traits
from gui_gym.apps.values import given
from gui_gym.authoring.generation.briefs.scratch import Scratch

# Briefs use these themselves.
_MARKS = re.compile(r'["“”|\[\]\n]')
_LONGEST_TITLE = 80


@dataclass(frozen=True, eq=False)
class Entry:
    """A record, with its title and the words that name it."""

    record: Any
    title: str
    noun: str
    key: str  # the same under each kind that names it, as a product and as an item in the cart


@cache
def stands_alone(kind: Kind) -> bool:
    """Whether its records are no parts of another, as a checklist's items are."""
    return set(inspect.signature(kind.records).parameters) <= {"world", "t"}


class Survey:
    def __init__(self, device: Device, worlds: Mapping[str, World]) -> None:
        named = [kind for skill in device.skills.values() for kind in skill.records.values()]
        self._kinds = set(filter(stands_alone, [*named, *(trait.kind for trait in traits(device))]))
        self.worlds = worlds
        self.scratches = {code: Scratch() for code in worlds}
        self._all: dict[Kind, dict[str, list[Entry]]] = {}
        self._clear: dict[Kind, dict[str, list[Entry]]] = {}
        self._values: dict[Trait, dict[str, dict[Entry, Any]]] = {}
        self._nouns: dict[tuple[Kind, str], dict[str, list[Any]]] = {}

    def entries(self, kind: Kind, language: str) -> list[Entry]:
        """Those that their title alone names in every language, in the same order in each."""
        if kind not in self._clear:
            listed = self._listed(kind)
            rows = zip(*listed.values(), strict=True) if len(set(map(len, listed.values()))) == 1 else ()
            clear = [row for row in rows if all(_is_fit(e) and e.key not in self._shared_titles for e in row)]
            self._clear[kind] = {code: [row[n] for row in clear] for n, code in enumerate(listed)}
        return self._clear[kind][language]

    @cached_property
    def _shared_titles(self) -> set[str]:
        """Over all kinds, since one may list only some records, such as the contacts with an address."""
        listed = (own for kind in self._kinds for own in self._listed(kind).values())
        return {key for own in listed for key, count in Counter(e.key for e in own).items() if count > 1}

    def values(self, trait: Trait, language: str) -> dict[Entry, Any]:
        """Of the entries that have the trait in every language."""
        if trait not in self._values:
            found = {
                code: [(each, trait.value(world, each.record)) for each in self.entries(trait.kind, code)]
                for code, world in self.worlds.items()
            }
            rows = [row for row in zip(*found.values(), strict=True) if all(v is not None for _, v in row)]
            self._values[trait] = {code: dict(row[n] for row in rows) for n, code in enumerate(found)}
        return self._values[trait][language]

    def named(self, kind: Kind, noun: str, language: str) -> list[Any]:
        """All the records that these words could mean."""
        if (kind, language) not in self._nouns:
            index = self._nouns[kind, language] = {}
            for each in self._listed(kind)[language]:
                index.setdefault(each.noun.casefold(), []).append(each.record)
        return self._nouns[kind, language].get(noun.casefold(), [])

    def _listed(self, kind: Kind) -> dict[str, list[Entry]]:
        if kind not in self._all:
            self._all[kind] = {
                code: [
                    Entry(
                        record,
                        title := kind.title(record).strip(),
                        kind.spell(record, world.t),
                        title.casefold(),
                    )
                    for record in given(kind.records, world, {})
                ]
                for code, world in self.worlds.items()
            }
        return self._all[kind]


def _is_fit(entry: Entry) -> bool:
    return 0 < len(entry.title) <= _LONGEST_TITLE and not _MARKS.search(entry.title)
