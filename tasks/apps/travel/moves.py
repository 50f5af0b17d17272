"""Steps through Farwing that oracles share."""

import datetime

from gui_gym import Locale, Screen
from gui_gym.apps import Moves
from gui_gym.tasks.apps.travel.notices import BRAND


def open_site(screen: Screen, t: Locale) -> Moves:
    yield from screen.click(t(BRAND), css=".bookmarks a")


def open_mail(screen: Screen, t: Locale) -> Moves:
    yield from screen.click(t("Postbox"), css=".bookmarks a")


def open_booking(screen: Screen, t: Locale, reference: str) -> Moves:
    yield from screen.click(t("My trips"))
    yield from screen.click(t("View booking"), near=reference)


def cancel(screen: Screen, t: Locale, reference: str) -> Moves:
    yield from open_booking(screen, t, reference)
    yield from screen.click(t("Cancel booking"))
    yield from screen.click(t("Confirm cancellation"))


def enter_date(screen: Screen, label: str, day: datetime.date) -> Moves:
    yield from screen.fill(label, day.isoformat())


def enter_route(screen: Screen, t: Locale, origin: str, destination: str, day: datetime.date) -> Moves:
    yield from screen.choose(t("From"), origin)
    yield from screen.choose(t("To"), destination)
    yield from enter_date(screen, t("Depart"), day)


def search(screen: Screen, t: Locale) -> Moves:
    yield from screen.click(t("Search"))


def sort(screen: Screen, t: Locale, order: str) -> Moves:
    yield from screen.choose(t("Sort by"), order)


def list_nonstops(screen: Screen, t: Locale, order: str) -> Moves:
    yield from screen.click(t("Nonstop only"))
    yield from sort(screen, t, order)


def select_flight(screen: Screen, t: Locale, number: str) -> Moves:
    yield from screen.click(t("Select"), near=number)


def choose_fare(screen: Screen, t: Locale, fare: str) -> Moves:
    yield from screen.click(t("Choose {fare}", fare=fare))


def pay(screen: Screen, t: Locale) -> Moves:
    yield from screen.click(t("Pay and book"))
