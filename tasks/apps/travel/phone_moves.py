"""Steps through Farwing on the phone that oracles share. Cities, hotels and people go by their names."""

import datetime

from gui_gym import Locale
from gui_gym.apps import Moves
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.travel.state import Card


def choose_city(screen: PhoneScreen, field: str, city: str) -> Moves:
    if screen.find(field, role="combobox").value != city:
        yield from screen.click(field, role="combobox")
        yield from screen.click(city, css=".city")


def search_one_way(
    screen: PhoneScreen, t: Locale, origin: str, destination: str, day: datetime.date
) -> Moves:
    """From the app's first page."""
    yield from screen.click(t("One way"))
    yield from choose_city(screen, t("From"), origin)
    yield from choose_city(screen, t("To"), destination)
    yield from screen.pick(t("Depart"), day)
    yield from screen.click(t("Search flights"))


def sort_by(screen: PhoneScreen, t: Locale, order: str) -> Moves:
    yield from screen.click(t("Sort"))
    yield from screen.click(order, role="radio")


def choose_fare(screen: PhoneScreen, t: Locale, fare_name: str) -> Moves:
    yield from screen.click(t("{fare_name} fare", fare_name=fare_name))


def pay(screen: PhoneScreen, t: Locale, card: Card = "personal") -> Moves:
    if card != "personal":
        yield from screen.click(css=f".row.{card}")
    yield from screen.click(t("Pay and book"))


def reference_shown(screen: PhoneScreen) -> str:
    """On the page of a booking, where paying leads."""
    return screen.find(css=".reference b").name
