"""Steps through the wallet that oracles share, also those of tasks that cross apps."""

import datetime

from gui_gym import Locale, actions
from gui_gym.apps import Moves, _
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.wallet.state import KINDS, Kind

_TABS = {"home": _("Home"), "activity": _("Activity"), "budgets": _("Budgets"), "cards": _("Cards")}
_MOST_PAGES = 6


def typed(cents: int) -> str:
    """An amount as a person types it."""
    return f"{cents / 100:.2f}"


def name_of(t: Locale, category: Kind) -> str:
    return t(KINDS[category][2])


def open_tab(screen: PhoneScreen, t: Locale, tab: str = "home") -> Moves:
    """Start the app, wherever it was left."""
    yield actions.open("wallet")
    yield from show_tab(screen, t, tab)


def show_tab(screen: PhoneScreen, t: Locale, tab: str = "home") -> Moves:
    """From any page of the app."""
    for _each in range(_MOST_PAGES):
        if not screen.find_all(t("Navigate up")):
            break
        yield from screen.click(t("Navigate up"))
    if not screen.find(t(_TABS[tab]), role="tab").checked:
        yield from screen.click(t(_TABS[tab]), role="tab")


def search(screen: PhoneScreen, t: Locale, text: str) -> Moves:
    """Start the app and list the activity that holds the text."""
    yield from open_tab(screen, t)
    yield from screen.click(t("Search"))
    yield actions.type(f"{text}\n")


def tap_entry(screen: PhoneScreen, t: Locale, title: str, day: datetime.date) -> Moves:
    """Open a line of the list on screen."""
    yield from screen.click(title, css=".entry", near=f"{t.date(day)} ·")


def add_expense(
    screen: PhoneScreen,
    t: Locale,
    merchant: str,
    cents: int,
    category: Kind,
    day: datetime.date | None = None,
) -> Moves:
    """From Home or Activity, to which it returns. With no day it is today's."""
    yield from screen.click(t("Add expense"))
    yield actions.type(typed(cents))
    yield from screen.fill(t("Merchant"), f"{merchant}\n")
    if day:
        yield from screen.pick_date(t("Date"), day, role="combobox")
    yield from screen.click(name_of(t, category), role="radio")
    yield from screen.click(t("Save"))


def pay(screen: PhoneScreen, t: Locale, card: str = "") -> Moves:
    """Pay the open bill, request or transfer: from the balance, or with the card of this label."""
    if card:
        yield from screen.choose(t("Pay with"), card)
    yield from screen.click(t("Pay"))
    yield from screen.click(t("Confirm"))


def send_money(
    screen: PhoneScreen, t: Locale, person: str, cents: int, note: str = "", card: str = ""
) -> Moves:
    """From any page of the app."""
    yield from show_tab(screen, t)
    yield from screen.click(t("Send"), css=".button")
    yield from screen.click(person)
    yield actions.type(typed(cents))
    if note:
        yield from screen.fill(t("Note"), note)
    yield from pay(screen, t, card)


def open_bills(screen: PhoneScreen, t: Locale) -> Moves:
    yield from open_tab(screen, t)
    yield from screen.click(t("Bills"), css=".button")


def open_month(screen: PhoneScreen, t: Locale, months_ago: int, category_name: str) -> Moves:
    """Start the app, whose activity must be at this month, and show one category of a month."""
    yield from open_tab(screen, t, "activity")
    for _each in range(months_ago):
        yield from screen.click(t("Previous month"))
    yield from screen.click(category_name, css=".chip")
