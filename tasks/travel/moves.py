"""Steps through Farwing that oracles share."""

import datetime

from gui_gym import Locale, Screen
from gui_gym.tasks.authoring import Moves
from gui_gym.tasks.travel.notices import BRAND


def open_site(screen: Screen, t: Locale) -> Moves:
    yield from screen.click(t(*BRAND), css=".bookmarks a")


def open_mail(screen: Screen, t: Locale) -> Moves:
    yield from screen.click(t("Postbox", "邮筒"), css=".bookmarks a")


def open_booking(screen: Screen, t: Locale, reference: str) -> Moves:
    yield from screen.click(t("My trips", "我的行程"))
    yield from screen.click(t("View booking", "查看预订"), near=reference)


def cancel(screen: Screen, t: Locale, reference: str) -> Moves:
    yield from open_booking(screen, t, reference)
    yield from screen.click(t("Cancel booking", "取消预订"))
    yield from screen.click(t("Confirm cancellation", "确认取消"))


def enter_date(screen: Screen, label: str, day: datetime.date) -> Moves:
    yield from screen.fill(label, day.isoformat())


def enter_route(screen: Screen, t: Locale, origin: str, destination: str, day: datetime.date) -> Moves:
    yield from screen.choose(t("From", "出发地"), origin)
    yield from screen.choose(t("To", "目的地"), destination)
    yield from enter_date(screen, t("Depart", "去程日期"), day)


def search(screen: Screen, t: Locale) -> Moves:
    yield from screen.click(t("Search", "搜索"))


def sort(screen: Screen, t: Locale, order: str) -> Moves:
    yield from screen.choose(t("Sort by", "排序"), order)


def list_nonstops(screen: Screen, t: Locale, order: str) -> Moves:
    yield from screen.click(t("Nonstop only", "仅看直飞"))
    yield from sort(screen, t, order)


def select_flight(screen: Screen, t: Locale, number: str) -> Moves:
    yield from screen.click(t("Select", "选择"), near=number)


def choose_fare(screen: Screen, t: Locale, fare: str) -> Moves:
    yield from screen.click(t(f"Choose {fare}", f"选择{fare}票价"))


def pay(screen: Screen, t: Locale) -> Moves:
    yield from screen.click(t("Pay and book", "支付并预订"))
