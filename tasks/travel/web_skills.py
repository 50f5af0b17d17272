"""How the skills of Farwing are done on the web."""

import datetime
from dataclasses import replace
from typing import Any

from gui_gym import Locale, Screen, actions
from gui_gym.tasks.authoring import Moves
from gui_gym.tasks.skill_binding import bound
from gui_gym.tasks.travel import moves
from gui_gym.tasks.travel.cities import city_name
from gui_gym.tasks.travel.flights import BAG_PRICE
from gui_gym.tasks.travel.hotels import RATES, ROOMS, Hotel
from gui_gym.tasks.travel.kinds import FLIGHT, HOTEL, STAY, TRAVELLER, Flyer, Trip
from gui_gym.tasks.travel.skills import REQUESTS, later_check_out
from gui_gym.tasks.travel.state import FlightBooking, Rate, RoomName, Stay, Traveller

HARMLESS: tuple[str, ...] = ()


def _list_hotels(screen: Screen, t: Locale, hotel: Hotel) -> Moves:
    yield from moves.open_site(screen, t)
    yield from screen.click(t("Hotels", "酒店"), role="link")
    yield from screen.choose(t("Destination", "目的地"), city_name(t, hotel.city))
    yield from moves.search(screen, t)


def _open_booking(screen: Screen, t: Locale, trip: Trip[Any]) -> Moves:
    yield from moves.open_site(screen, t)
    yield from moves.open_booking(screen, t, trip.booking.id)


def _list_travellers(screen: Screen, t: Locale) -> Moves:
    yield from moves.open_site(screen, t)
    yield from screen.click(t("Travellers", "常用旅客"), role="link")


def _open_traveller(screen: Screen, t: Locale, traveller: Traveller) -> Moves:
    yield from _list_travellers(screen, t)
    yield from screen.click(t("Edit", "编辑"), near=traveller.name)


def _book_hotel(
    screen: Screen,
    t: Locale,
    hotel: Hotel,
    room: RoomName,
    rate: Rate,
    guests: int,
    check_in: datetime.date,
    check_out: datetime.date,
) -> Moves:
    yield from _list_hotels(screen, t, hotel)
    yield from screen.click(hotel.name, role="link")
    yield from moves.enter_date(screen, t("Check-in", "入住日期"), check_in)
    yield from moves.enter_date(screen, t("Check-out", "退房日期"), check_out)
    yield from screen.choose(t("Guests", "入住人数"), _counted(t, guests, "guest", "人"))
    yield from screen.click(t("Update prices", "更新价格"))
    yield from screen.click(f"{t('Reserve', '预订')}: {t(*ROOMS[room].names)}, {t(*RATES[rate])}")
    yield from moves.pay(screen, t)


def _extend_stay(screen: Screen, t: Locale, stay: Trip[Stay], nights: int) -> Moves:
    yield from moves.enter_date(screen, t("New check-out", "新的退房日期"), later_check_out(stay, nights))
    yield from screen.click(t("Change dates", "更改日期"))


def _cancel(screen: Screen, t: Locale) -> Moves:
    yield from screen.click(t("Cancel booking", "取消预订"))
    yield from screen.click(t("Confirm cancellation", "确认取消"))


def _add_bags(screen: Screen, t: Locale, flight: Trip[FlightBooking], passenger: Flyer, count: int) -> Moves:
    price = t.money(flight.market.cents(BAG_PRICE * count * len(flight.booking.legs))).removesuffix(".00")
    option = f"{_counted(t, count, 'bag', '件')} (+{price})"
    yield from screen.choose(t("Extra bags", "加购行李"), option, css=f"#bags-{passenger.id} select")
    yield from screen.click(t("Update", "更新"), css=f"#bags-{passenger.id} button")


def _choose_seat(screen: Screen, t: Locale, passenger: Flyer, leg: str, seat: str) -> Moves:
    yield from screen.click(t("Choose seat", "选座"), css=f".leg-{leg} a", near=passenger.ticket.name)
    yield from screen.click(seat, role="radio")
    yield from screen.click(t("Confirm seat", "确认选座"))


def _add_traveller(screen: Screen, t: Locale, name: str, born: datetime.date, passport: str) -> Moves:
    yield from _list_travellers(screen, t)
    yield from screen.click(t("New traveller", "新增旅客"))
    yield actions.type(name)
    yield from moves.enter_date(screen, t("Date of birth", "出生日期"), born)
    yield from screen.fill(t("Passport number", "护照号码"), f"{passport}\n")


def _counted(t: Locale, number: int, noun: str, chinese: str) -> str:
    return f"{number} {t(noun + 's' * (number != 1), chinese)}"


SKILLS = bound(
    REQUESTS,
    [
        replace(HOTEL, open=_list_hotels),
        replace(FLIGHT, open=_open_booking),
        replace(STAY, open=_open_booking),
        replace(TRAVELLER, open=_open_traveller),
    ],
    {
        "travel.save-hotel": lambda screen, t, hotel: screen.click(
            t("Save hotel", "收藏酒店"), near=hotel.name
        ),
        "travel.book-hotel": _book_hotel,
        "travel.extend-stay": _extend_stay,
        "travel.cancel-stay": _cancel,
        "travel.add-bags": _add_bags,
        "travel.choose-seat": _choose_seat,
        "travel.add-traveller": _add_traveller,
        "travel.remove-traveller": lambda screen, t: screen.click(t("Remove traveller", "删除旅客")),
    },
)
