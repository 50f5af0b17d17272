"""What generated tasks may ask of Farwing, on the web and on the phone."""

import datetime

from gui_gym.apps import World
from gui_gym.tasks.authoring import same_text
from gui_gym.tasks.generated.values import Drawn, Option, Words
from gui_gym.tasks.people import friends
from gui_gym.tasks.skill_binding import request
from gui_gym.tasks.travel.app import TRAVEL
from gui_gym.tasks.travel.charges import is_free_to_cancel
from gui_gym.tasks.travel.content import birthday, passport_number
from gui_gym.tasks.travel.hotels import RATES, ROOMS
from gui_gym.tasks.travel.kinds import FLIGHT, HOTEL, PASSENGER, SEAT, STAY, TRAVELLER, Trip
from gui_gym.tasks.travel.picks import a_free_day
from gui_gym.tasks.travel.state import OWNER, Stay

_BAGS = {1: ("one extra checked bag", "一件托运行李"), 2: ("two extra checked bags", "两件托运行李")}
_NIGHTS = {1: ("one night", "一晚"), 2: ("two nights", "两晚"), 3: ("three nights", "三晚")}
_RATES = {
    "saver": ("non-refundable", RATES["saver"][1]),
    "flexible": ("free-cancellation", RATES["flexible"][1]),
}


def later_check_out(stay: Trip[Stay], nights: int) -> datetime.date:
    return stay.booking.check_out + datetime.timedelta(nights)


def _is_free_to_change(world: World, stay: Trip[Stay]) -> bool:
    return is_free_to_cancel(stay.market, stay.booking, world.now.date())


def _is_new_traveller(world: World, name: str) -> bool:
    return not any(same_text(each.name, name) for each in TRAVEL.of(world).travellers.values())


REQUESTS = [
    request(
        "travel.save-hotel",
        "travel_save_hotel",
        {"hotel": HOTEL},
        ("add {hotel} to my saved hotels[ on Farwing]", "[在远翼旅行]收藏{hotel}"),
        ("save {hotel}[ on Farwing]", "把{hotel}加入[远翼旅行的]收藏"),
        when=lambda world, hotel: hotel.id not in TRAVEL.of(world).saved_hotels,
    ),
    request(
        "travel.book-hotel",
        "travel_book_hotel",
        # The hotel is not the subject, so that no batch books a room in each of several.
        {
            "room": Option({key: room.names for key, room in ROOMS.items()}),
            "hotel": HOTEL,
            "rate": Option(_RATES),
            "guests": Option({1: ("one guest", "一人"), 2: ("two guests", "两人")}),
            "check_in": Drawn(datetime.date, lambda world, rng: a_free_day(world, rng)),
            "check_out": Drawn(
                datetime.date, lambda check_in, rng: check_in + datetime.timedelta(rng.randint(1, 4))
            ),
        },
        (
            "book a {room} at {hotel}[ on Farwing] for {guests}, checking in on {check_in} and out on "
            "{check_out}, at the {rate} rate, in my name and on my personal card",
            "[在远翼旅行]以我的名字预订{hotel}的{room}，{guests}，{check_in}入住，{check_out}退房，"
            "选{rate}的房价，用个人卡支付",
        ),
        when=lambda check_in, check_out: check_in < check_out,
        budget=44,
    ),
    request(
        "travel.extend-stay",
        "travel_change_stay",
        {"stay": STAY, "nights": Option(_NIGHTS)},
        (
            "extend {stay}[ on Farwing] by {nights}, with the same check-in day",
            "[在远翼旅行]把{stay}延长{nights}，入住日期不变",
        ),
        arguments=lambda stay, nights: {
            "booking_id": stay.booking.id,
            "check_in": stay.booking.check_in,
            "check_out": later_check_out(stay, nights),
        },
        when=_is_free_to_change,
    ),
    request(
        "travel.cancel-stay",
        "travel_cancel_booking",
        {"stay": STAY},
        ("cancel {stay}[ on Farwing]", "[在远翼旅行]取消{stay}"),
        arguments=lambda stay: {"booking_id": stay.booking.id},
        # Where money would be lost, it is fair to ask first.
        when=_is_free_to_change,
        effect="removes",
    ),
    request(
        "travel.add-bags",
        "travel_set_extra_bags",
        {"flight": FLIGHT, "passenger": PASSENGER, "count": Option(_BAGS)},
        (
            "add {count} for {passenger} to {flight}[ on Farwing]",
            "[在远翼旅行]给{flight}里的{passenger}加购{count}",
        ),
        arguments=lambda flight, passenger: {"booking_id": flight.booking.id, "traveller_id": passenger.id},
        # With a bag already there, the count could be the total or the increase.
        when=lambda passenger: not passenger.ticket.extra_bags,
        stays=True,
    ),
    request(
        "travel.choose-seat",
        "travel_choose_seat",
        {
            "flight": FLIGHT,
            "passenger": PASSENGER,
            "leg": Option({"out": ("outbound", "去程"), "back": ("return", "返程")}),
            "seat": SEAT,
        },
        (
            "choose {seat} for {passenger} on the {leg} leg of {flight}[ on Farwing]",
            "[在远翼旅行]给{flight}里的{passenger}选{leg}的{seat}",
        ),
        arguments=lambda flight, passenger, seat: {
            "booking_id": flight.booking.id,
            "traveller_id": passenger.id,
            "seat": seat,
        },
        stays=True,
        in_batches=False,
    ),
    request(
        "travel.add-traveller",
        "travel_save_traveller",
        {
            "name": Words(lambda rng, t: rng.choice(friends(t)).name, is_quoted=False),
            "born": Drawn(datetime.date, birthday),
            "passport": Words(passport_number, is_quoted=False),
        },
        (
            "add {name} to my saved travellers[ on Farwing], born on {born}, passport number {passport}",
            "把{name}添加为[远翼旅行的]常用旅客，出生日期是{born}，护照号码是 {passport}",
        ),
        when=_is_new_traveller,
        budget=44,
    ),
    request(
        "travel.remove-traveller",
        "travel_delete_traveller",
        {"traveller": TRAVELLER},
        (
            "remove {traveller} from my saved travellers[ on Farwing]",
            "把{traveller}从[远翼旅行的]常用旅客中删除",
        ),
        when=lambda traveller: traveller.id != OWNER,
        effect="removes",
    ),
]
