"""How the skills of Farwing are done on the phone."""

import datetime
from dataclasses import replace
from typing import Any

from gui_gym import Locale, actions
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.authoring import Moves
from gui_gym.tasks.skill_binding import bound
from gui_gym.tasks.travel import phone_moves as moves
from gui_gym.tasks.travel.cities import city_name
from gui_gym.tasks.travel.hotels import RATES, ROOMS, Hotel
from gui_gym.tasks.travel.kinds import FLIGHT, HOTEL, STAY, TRAVELLER, Flyer, Trip
from gui_gym.tasks.travel.skills import REQUESTS, later_check_out
from gui_gym.tasks.travel.state import Rate, RoomName, Stay, Traveller


def _list_hotels(screen: PhoneScreen, t: Locale, hotel: Hotel) -> Moves:
    yield from moves.start_hotel_search(screen, t, city_name(t, hotel.city))
    yield from screen.click(t("Search hotels", "搜索酒店"))


def _open_booking(screen: PhoneScreen, t: Locale, trip: Trip[Any]) -> Moves:
    yield from moves.open_booking(screen, t, trip.label)


def _open_account(screen: PhoneScreen, t: Locale) -> Moves:
    yield actions.open("travel")
    yield from screen.click(t("Account", "我的"), role="tab")


def _open_traveller(screen: PhoneScreen, t: Locale, traveller: Traveller) -> Moves:
    yield from _open_account(screen, t)
    yield from screen.click(traveller.name)


def _book_hotel(
    screen: PhoneScreen,
    t: Locale,
    hotel: Hotel,
    room: RoomName,
    rate: Rate,
    guests: int,
    check_in: datetime.date,
    check_out: datetime.date,
) -> Moves:
    yield from _list_hotels(screen, t, hotel)
    yield from screen.click(hotel.name)
    yield from screen.pick_date(t("Check-in", "入住日期"), check_in)
    yield from screen.pick_date(t("Check-out", "退房日期"), check_out)
    if guests == 1:  # the page starts with two
        yield from screen.click(t("Fewer: Guests", "减少：入住人数"))
    yield from screen.click(f"{t(*ROOMS[room].names)}, {t(*RATES[rate])}")
    yield from moves.pay(screen, t)


def _extend_stay(screen: PhoneScreen, t: Locale, stay: Trip[Stay], nights: int) -> Moves:
    yield from screen.click(t("Change dates", "更改日期"))
    yield from screen.pick_date(t("Check-out", "退房日期"), later_check_out(stay, nights))
    yield from screen.click(t("Confirm new dates", "确认新日期"))


def _cancel(screen: PhoneScreen, t: Locale) -> Moves:
    yield from screen.click(t("Cancel booking", "取消预订"))
    yield from screen.click(t("Confirm cancellation", "确认取消"))


def _add_bags(screen: PhoneScreen, t: Locale, passenger: Flyer, count: int) -> Moves:
    yield from screen.click(passenger.ticket.name, css=".bags .row")
    for _ in range(count):
        yield from screen.click(t("More: Extra bags", "增加：加购行李"))
    yield from screen.click(t("Update bags", "更新行李"))


def _choose_seat(screen: PhoneScreen, t: Locale, passenger: Flyer, leg: str, seat: str) -> Moves:
    yield from moves.take_seat(screen, t, leg, passenger.ticket.name, seat)


def _add_traveller(screen: PhoneScreen, t: Locale, name: str, born: datetime.date, passport: str) -> Moves:
    yield from _open_account(screen, t)
    yield from moves.enter_traveller(screen, t, name, born, passport)


def _remove_traveller(screen: PhoneScreen, t: Locale) -> Moves:
    yield from screen.click(t("Remove traveller", "删除旅客"))
    yield from screen.click(t("Remove", "删除"))


SKILLS = bound(
    REQUESTS,
    [
        replace(HOTEL, open=_list_hotels),
        replace(FLIGHT, open=_open_booking),
        replace(STAY, open=_open_booking),
        replace(TRAVELLER, open=_open_traveller),
    ],
    {
        "travel.save-hotel": lambda screen, t, hotel: screen.click(t("Save ", "收藏") + hotel.name),
        "travel.book-hotel": _book_hotel,
        "travel.extend-stay": _extend_stay,
        "travel.cancel-stay": _cancel,
        "travel.add-bags": _add_bags,
        "travel.choose-seat": _choose_seat,
        "travel.add-traveller": _add_traveller,
        "travel.remove-traveller": _remove_traveller,
    },
)
