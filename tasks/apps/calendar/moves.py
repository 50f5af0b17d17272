"""Steps through Calendar that oracles share, also those of tasks that cross apps."""

import datetime
from collections.abc import Sequence

from gui_gym import Locale, actions
from gui_gym.apps import Moves
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.calendar import labels
from gui_gym.tasks.apps.calendar.state import HOUR, CalendarId, Reminder, Repeat


def open_calendar(screen: PhoneScreen, t: Locale) -> Moves:
    """Start the app, and leave any event or search that it was showing."""
    yield actions.open("calendar")
    yield from go_up(screen, t)


def go_up(screen: PhoneScreen, t: Locale) -> Moves:
    while screen.find_all(up := t("Navigate up")):
        yield from screen.click(up)


def search(screen: PhoneScreen, t: Locale, text: str) -> Moves:
    yield from open_calendar(screen, t)
    yield from screen.click(t("Search"))
    yield actions.type(f"{text}\n")


def open_event(screen: PhoneScreen, t: Locale, title: str, day: datetime.date | None = None) -> Moves:
    """`day` chooses among events with one title."""
    yield from search(screen, t, title)
    yield from screen.click(title, role="button", **({"css": on_day(day)} if day else {}))


def on_day(day: datetime.date) -> str:
    """A selector for what the schedule or a search lists under that day."""
    return f'[data-day="{day}"] *'


def open_day(screen: PhoneScreen, t: Locale, day: datetime.date) -> Moves:
    """By way of the month view."""
    yield from open_calendar(screen, t)
    yield from screen.click(t("Open menu"))
    yield from screen.click(t("Month"), role="tab")
    while not screen.find_all(name := t.date(day, year=True), role="button"):
        is_later = f"{day:%Y-%m}" > screen.find(css=".weeks").name
        yield actions.swipe(0.8, 0.5, 0.2, 0.5) if is_later else actions.swipe(0.2, 0.5, 0.8, 0.5)
    yield from screen.click(name, role="button")


def create(
    screen: PhoneScreen,
    t: Locale,
    title: str,
    start: datetime.date,
    end: datetime.date | None = None,
    *,
    location: str = "",
    notes: str = "",
    guests: Sequence[str] = (),
    reminder: Reminder = "none",
    repeat: Repeat = "none",
    calendar_id: CalendarId = "personal",
) -> Moves:
    """`start` and `end` are datetimes, or the first and last date of an all-day event. `guests` are names."""
    yield from open_calendar(screen, t)
    yield from screen.click(t("New event"))
    yield actions.type(title)
    if isinstance(start, datetime.datetime):
        yield from set_start(screen, t, start)
    else:
        yield from screen.click(t("All day"))
        yield from _set_day(screen, t, t("Start date"), start)
    if end and end != start + HOUR:
        yield from set_end(screen, t, end)
    if repeat != "none":
        yield from screen.choose(t("Repeat"), t(labels.REPEATS[repeat]))
    if location:
        yield from screen.fill(t("Location"), location)
    if guests:
        yield from invite(screen, t, guests)
    if reminder != "none":
        yield from screen.choose(t("Reminder"), t(labels.REMINDERS[reminder]))
    if calendar_id != "personal":
        yield from screen.choose(t("Calendar"), t(labels.CALENDARS[calendar_id]))
    if notes:
        yield from screen.fill(t("Notes"), notes)
    yield from save(screen, t)


def edit(screen: PhoneScreen, t: Locale, title: str, day: datetime.date | None = None) -> Moves:
    yield from open_event(screen, t, title, day)
    yield from screen.click(t("Edit"))


def save(screen: PhoneScreen, t: Locale) -> Moves:
    yield from screen.click(t("Save"))


def set_start(screen: PhoneScreen, t: Locale, start: datetime.datetime) -> Moves:
    """In the open form. The end follows it."""
    yield from _set_day(screen, t, t("Start date"), start.date())
    yield from screen.pick(t("Start time"), start.time())


def set_end(screen: PhoneScreen, t: Locale, end: datetime.date) -> Moves:
    if isinstance(end, datetime.datetime):
        yield from screen.pick(t("End time"), end.time())
        end = end.date()
    yield from _set_day(screen, t, t("End date"), end)


def invite(screen: PhoneScreen, t: Locale, names: Sequence[str]) -> Moves:
    """In the open form."""
    yield from screen.click(t("Add guests"))
    for name in names:
        yield from screen.click(name, role="checkbox")
    yield from screen.click(t("Done"))


def delete(screen: PhoneScreen, t: Locale) -> Moves:
    """The event that is open, which does not repeat."""
    yield from screen.click(t("Delete event"))
    yield from screen.click(t("Delete"))


def _set_day(screen: PhoneScreen, t: Locale, field: str, day: datetime.date) -> Moves:
    if screen.find(field, role="combobox").value != t.date(day, year=True):
        yield from screen.pick(field, day)
