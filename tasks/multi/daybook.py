"""Steps through Daybook that oracles share."""

import datetime

from gui_gym import Locale, Screen
from gui_gym.apps import Moves


def search(screen: Screen, t: Locale, text: str) -> Moves:
    yield from screen.fill(t("Search events"), f"{text}\n")


def open_event(screen: Screen, t: Locale, title: str) -> Moves:
    yield from search(screen, t, title)
    yield from screen.click(title, role="link")


def set_times(screen: Screen, t: Locale, start: datetime.datetime, end: datetime.datetime) -> Moves:
    """In the open form."""
    fields = {
        t("Date"): start.date().isoformat(),
        t("Start"): f"{start:%H:%M}",
        t("End"): f"{end:%H:%M}",
        t("End date, if later"): "" if end.date() == start.date() else f"{end:%Y-%m-%d}",
    }
    for label, text in fields.items():
        if screen.find(label, role="textbox").value != text:
            yield from screen.fill(label, text)


def save(screen: Screen, t: Locale) -> Moves:
    yield from screen.click(t("Save"))
