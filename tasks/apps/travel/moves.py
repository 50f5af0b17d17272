"""Steps through Farwing that oracles share."""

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
