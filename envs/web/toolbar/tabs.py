"""The row of tabs: the browser's own for live pages, and histories in the session for the bundled sites."""

import contextlib
import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from gui_gym.core.errors import ActionError
from gui_gym.envs.shared.browser.channel import Blocked, CommandFailed
from gui_gym.envs.shared.browser.tab import Tab, gym_call
from gui_gym.envs.shared.browser.window import MAX_TABS, Window
from gui_gym.envs.web.navigator import SiteTab
from gui_gym.envs.web.site_stage import SiteStage
from gui_gym.envs.web.stage import Stage

_MAX_TITLE = 200
_SIGN_IN = re.compile(r"(?<=://)[^/?#\s]*@")


@dataclass(frozen=True)
class Label:
    """What the toolbar shows of a tab. A blank one has no `url`."""

    title: str = ""
    url: str = ""
    can_go_back: bool = False
    can_go_forward: bool = False
    icon: str = "globe"
    colour: str = "#5f6368"


class Tabs(ABC):
    """Tabs go by their number from the left."""

    def __init__(self) -> None:
        self.closed_urls: list[str] = []

    @property
    @abstractmethod
    def count(self) -> int: ...

    @property
    @abstractmethod
    def front(self) -> int: ...

    @abstractmethod
    def labels(self) -> list[Label]: ...

    @abstractmethod
    def show(self, number: int) -> None: ...

    def open(self, url: str | None = None) -> None:
        if self.count >= MAX_TABS:
            raise ActionError(f"A new tab was refused: {MAX_TABS} are open.")
        self._open(url)

    def reopen(self) -> None:
        if not self.closed_urls:
            raise ActionError("There is no closed tab to open again.")
        self.open(self.closed_urls[-1])
        self.closed_urls.pop()

    def close(self, number: int) -> None:
        if self.count == 1:
            raise ActionError("The last tab cannot be closed.")
        self.closed_urls += filter(None, [self.labels()[number].url])
        self._close(number)

    @abstractmethod
    def _open(self, url: str | None) -> None: ...

    @abstractmethod
    def _close(self, number: int) -> None: ...


def tabs_of(window: Window, stage: Stage) -> Tabs:
    return _SiteTabs(stage) if isinstance(stage, SiteStage) else _BrowserTabs(window)


def without_sign_in(text: str) -> str:
    return _SIGN_IN.sub("", text)


class _BrowserTabs(Tabs):
    def __init__(self, window: Window) -> None:
        super().__init__()
        self._window = window
        self._labels: dict[Tab, Label] = {}

    @property
    def _row(self) -> list[Tab]:
        """The window keeps its tabs by last use, and the row keeps them as they were opened."""
        window = self._window
        row = [*(tab for tab in self._labels if not tab.closed), *(window.tabs or [window.tab])]
        self._labels = {tab: self._labels.get(tab, Label()) for tab in row}
        return list(self._labels)

    @property
    def count(self) -> int:
        return len(self._row)

    @property
    def front(self) -> int:
        return self._row.index(self._window.tab)

    def labels(self) -> list[Label]:
        """A tab that cannot answer now, as under a dialog, keeps its last label."""
        for tab in self._row:
            with contextlib.suppress(Blocked, CommandFailed):
                if not tab.navigating:
                    self._labels[tab] = self._read_label(tab)
        return [self._labels[tab] for tab in self._row]

    def show(self, number: int) -> None:
        self._window.bring_to_front(self._row[number])

    def _open(self, url: str | None) -> None:
        self._window.open_tab()
        if url:
            self._window.navigate(url)

    def _close(self, number: int) -> None:
        self._window.close_tab(self._row[number])

    def _read_label(self, tab: Tab) -> Label:
        ticket = tab.start("Page.getNavigationHistory")
        history = tab.channel.finish(ticket, lambda: tab.closed or tab.navigating)
        entries, index = history["entries"], history["currentIndex"]
        urls = [entry["url"].removeprefix("about:blank") for entry in entries]
        # The history hears of a new title late, but asking a tab that does not run could hang.
        is_running = tab in self._window.running_tabs
        title = tab.in_frames("title").get(tab.target) if is_running else entries[index]["title"]
        url = without_sign_in(urls[index])
        title = without_sign_in(str(title or "")) or url.split("://")[-1].removesuffix("/")
        can_go_back = index > 0 and bool(urls[index - 1])
        return Label(title.removeprefix("about:blank")[:_MAX_TITLE], url, can_go_back, index + 1 < len(urls))


class _SiteTabs(Tabs):
    """The sites live in one document, so a tab is a history and the drafts of its page."""

    def __init__(self, stage: SiteStage) -> None:
        super().__init__()
        self._stage = stage

    @property
    def count(self) -> int:
        return len(self._stage.navigator.session.behind) + 1

    @property
    def front(self) -> int:
        return self._stage.navigator.session.front

    def labels(self) -> list[Label]:
        sites, labels = self._stage.sites, []
        for tab in self._row():
            place = tab.history[tab.index]
            site, ways = sites[place.app], (tab.index > 0, tab.index + 1 < len(tab.history))
            url = f"https://{site.host}{place.address}"
            labels.append(Label(self._stage.t(site.title), url, *ways, site.icon, site.colour))
        return labels

    def show(self, number: int) -> None:
        if number != self.front:
            self._turn_to(self._row(self._page_state()), number)

    def _open(self, url: str | None) -> None:
        """There is no blank page here, so a new tab shows the start."""
        session, row = self._stage.navigator.session, self._row(self._page_state())
        session.behind, session.front, session.history, session.index = tuple(row), len(row), [], -1
        self._stage.open(url)

    def _close(self, number: int) -> None:
        row, front = self._row(self._page_state()), self.front
        del row[number]
        self._turn_to(row, min(front - (number < front), len(row) - 1))

    def _row(self, page_state: Any = None) -> list[SiteTab]:
        session = self._stage.navigator.session
        row = list(session.behind)
        row.insert(session.front, SiteTab(session.history, session.index, page_state))
        return row

    def _page_state(self) -> Any:
        # A selection or an open list cannot be kept, and would make the page keep nothing.
        capture = gym_call("capture")
        letting_go = f"document.activeElement?.blur(), getSelection().removeAllRanges(), {capture}"
        return self._stage.window.tab.evaluate(f"{capture} ?? ({letting_go})")

    def _turn_to(self, row: list[SiteTab], number: int) -> None:
        session, tab = self._stage.navigator.session, row.pop(number)
        session.behind, session.front, session.toast = tuple(row), number, ""
        session.history, session.index = tab.history, tab.index
        self._stage.redraw(tab.page_state or {})
