"""Steps through Farwing on the phone that oracles share. Cities, hotels and people go by their names."""

import datetime

from gui_gym import Locale, actions
from gui_gym.apps import Moves
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.travel.state import Card


def open_trips(screen: PhoneScreen, t: Locale) -> Moves:
    """Start the app, which must be at one of its destinations."""
    yield actions.open("travel")
    yield from screen.click(t("Trips"), role="tab")


def open_booking(screen: PhoneScreen, t: Locale, label: str) -> Moves:
    """`label` is the booking's `itinerary.label`."""
    yield from open_trips(screen, t)
    yield from screen.click(label)


def take_seat(screen: PhoneScreen, t: Locale, leg: str, person: str, seat: str) -> Moves:
    """From the page of a booking."""
    yield from screen.click(person, css=f".leg-{leg} .row")
    yield from screen.click(seat, role="radio")
    yield from screen.click(t("Confirm seat"))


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
    yield from screen.pick_date(t("Depart"), day)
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


def start_hotel_search(screen: PhoneScreen, t: Locale, city: str) -> Moves:
    yield actions.open("travel")
    yield from screen.click(t("Hotels"), role="tab")
    yield from choose_city(screen, t("Destination"), city)


def filter_hotels(screen: PhoneScreen, t: Locale, *chips: str) -> Moves:
    yield from screen.click(t("Filters"))
    for chip in chips:
        yield from screen.click(chip, css=".sheet .chip")
    yield from screen.click(t("Show results"))


def enter_traveller(screen: PhoneScreen, t: Locale, name: str, born: datetime.date, passport: str) -> Moves:
    """From the account or a checkout."""
    yield from screen.click(t("New traveller"))
    yield actions.type(name)
    yield from screen.fill(t("Passport number"), passport)
    yield from screen.pick_date(t("Date of birth"), born)
    yield from screen.click(t("Save"))
