"""What the backends of the sandboxed desktop and of a user's display share."""

import re
from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import replace

from gui_gym.core.backend import Backend, Element, Match, Query
from gui_gym.core.errors import ActionError
from gui_gym.core.task import Event
from gui_gym.envs.desktop.sandbox import Result

# A mnemonic in brackets, and what follows a label.
_DECORATION = re.compile(r"\s*\([A-Z0-9]\)|\s*(\.\.\.|…|:|：)\s*(?=$|\([A-Z0-9]\)$)")


class WindowedBackend(Backend):
    def __init__(self) -> None:
        super().__init__()
        self._located: dict[Query, list[Match]] = {}  # since the last frame
        self._elements: list[Element] | None = None  # likewise

    @abstractmethod
    def _elements_by_window(self, with_sheets: bool, as_seen: bool = False) -> Iterator[list[Element]]:
        """From the top window down."""

    def elements(self) -> list[Element]:
        if self._elements is None:
            windows = self._elements_by_window(with_sheets=True)
            self._elements = [element for found in windows for element in found]
        return list(self._elements)

    def seen_elements(self) -> list[Element]:
        windows = self._elements_by_window(with_sheets=True, as_seen=True)
        return [element for found in windows for element in found]

    def locate(self, query: Query) -> list[Match]:
        """In the topmost window that has a match. `near` is a text in the same row."""
        if query not in self._located:
            self._located[query] = self._search(query)
        return self._located[query]

    def _search(self, query: Query) -> list[Match]:
        for found in self._elements_by_window(with_sheets=query.role == "gridcell"):
            rows = [element.box for element in found if _plain(element.name) == query.near]
            matches = [
                element
                for element in found
                if query.name in (None, element.name, _plain(element.name))
                and query.role in (None, element.role)
                if query.near is None or any(top <= element.center[1] <= bottom for _, top, _, bottom in rows)
            ]
            if controls_only := [element for element in matches if element.interactive] if query.name else []:
                matches = controls_only
            if matches:
                return [
                    Match(replace(element, name=_plain(element.name)), element.center) for element in matches
                ]
        return []

    def _forget_elements(self) -> None:
        self._located.clear()
        self._elements = None

    def _cli(self, command: str, run: Callable[[str], Result]) -> str:
        if "\0" in command:
            raise ActionError("A command cannot hold a NUL character.")
        result = run(command)
        self.events.append(Event("cli", command, {"status": result.status}))
        ending = f"[stopped at {result.limit}]" if result.limit else f"[exit status {result.status}]"
        return f"{result.output.rstrip()}\n{ending}".lstrip("\n")


def _plain(name: str) -> str:
    return _DECORATION.sub("", name)
