"""How the planner sees a long list: the rows that have loaded, and those further on that its aim names."""

from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass
from typing import Any

from gui_gym.apps.aims import Aim, titles_of, words_of
from gui_gym.envs.android.paging import Pager

_MOST_ROWS = 40


class NamedRows:
    """Gives a drawing its rows. `pages_away` then has, by list and by key, how far off the added are."""

    def __init__(self, aim: Aim) -> None:
        self._aim = aim
        self.pages_away: dict[Pager, dict[str, float]] = {}

    def __call__(self, pager: Pager) -> list[int]:
        aim, span = self._aim, pager.span
        further = [place for place in range(len(pager.items)) if place not in span]
        keys = {place: set(_keys(pager.items[place])) for place in further}
        named = [place for place in further if keys[place] & aim.strong_clues]
        hinted = [
            place
            for place in further
            if keys[place] & aim.weak_clues or set(titles_of([pager.items[place]])) & set(aim.searches)
        ]
        added = list(dict.fromkeys([*named, *hinted]))[:_MOST_ROWS]
        away = self.pages_away[pager] = {}
        for place in added:
            distance = max(span.start - place, place + 1 - span.stop) / pager.size
            away |= dict.fromkeys(keys[place], distance)
        return sorted([*span, *added])


def _keys(item: Any) -> Iterator[str]:
    """What a row's controls may call its item: the id, or else any text that it holds."""
    if key := getattr(item, "id", None):
        yield str(key)
    elif isinstance(item, Mapping | list | tuple):
        for part in item.values() if isinstance(item, Mapping) else item:
            yield from _keys(part)
    elif is_dataclass(item):
        for part in vars(item).values():
            yield from words_of(part if isinstance(part, str) or is_dataclass(part) else None)
    else:
        yield from words_of(item)
