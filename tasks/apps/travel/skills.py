"""What generated tasks may ask of Farwing, on the web and on the phone."""

import datetime

from gui_gym.apps import Drawn, Option, Words, World, _, same_text, skill
from gui_gym.apps.people import friends
from gui_gym.tasks.apps.travel import TRAVEL, functions
from gui_gym.tasks.apps.travel.charges import is_free_to_cancel
from gui_gym.tasks.apps.travel.content import birthday, passport_number
from gui_gym.tasks.apps.travel.hotels import ROOMS
from gui_gym.tasks.apps.travel.kinds import FLIGHT, HOTEL, PASSENGER, SEAT, STAY, TRAVELLER, Trip
from gui_gym.tasks.apps.travel.picks import a_free_day
from gui_gym.tasks.apps.travel.state import OWNER, Stay

_BAGS = {1: _("one extra checked bag"), 2: _("two extra checked bags")}
_NIGHTS = {1: _("one night"), 2: _("two nights"), 3: _("three nights")}
_RATES = {"saver": _("non-refundable"), "flexible": _("free-cancellation")}


def _is_free_to_change(world: World, stay: Trip[Stay]) -> bool:
    return is_free_to_cancel(TRAVEL.of(world).market, stay.booking, world.now.date())


def _is_new_traveller(world: World, name: str) -> bool:
    return not any(same_text(each.name, name) for each in TRAVEL.of(world).travellers.values())


SAVE_HOTEL = skill(
    "travel.save-hotel",
    functions.save_hotel,
    _("add {hotel} to my saved hotels[ on Farwing]"),
    _("save {hotel}[ on Farwing]"),
    hotel=HOTEL,
    when=lambda world, hotel: hotel.id not in TRAVEL.of(world).saved_hotels,
)
BOOK_HOTEL = skill(
    "travel.book-hotel",
    functions.book_hotel,
    _(
        "book a {room} at {hotel}[ on Farwing] for {guests}, checking in on {check_in} and out on "
        "{check_out}, at the {rate} rate, in my name and on my personal card"
    ),
    room=Option({key: room.name for key, room in ROOMS.items()}),
    hotel=HOTEL,
    rate=Option(_RATES),
    guests=Option({1: _("one guest"), 2: _("two guests")}),
    check_in=Drawn(datetime.date, lambda world, rng: a_free_day(world, rng)),
    check_out=Drawn(datetime.date, lambda check_in, rng: check_in + datetime.timedelta(rng.randint(1, 4))),
    # The hotel is not the subject, so that no batch books a room in each of several.
    when=lambda check_in, check_out: check_in < check_out,
    budget=44,
)
EXTEND_STAY = skill(
    "travel.extend-stay",
    functions.change_stay,
    _("extend {stay}[ on Farwing] by {nights}, with the same check-in day"),
    stay=STAY,
    nights=Option(_NIGHTS),
    arguments=lambda stay, nights: {
        "booking_id": stay.booking.id,
        "check_in": stay.booking.check_in,
        "check_out": stay.booking.check_out + datetime.timedelta(nights),
    },
    when=_is_free_to_change,
)
CANCEL_STAY = skill(
    "travel.cancel-stay",
    functions.cancel_booking,
    _("cancel {stay}[ on Farwing]"),
    stay=STAY,
    arguments=lambda stay: {"booking_id": stay.booking.id},
    # Where money would be lost, it is fair to ask first.
    when=_is_free_to_change,
    effect="removes",
)
ADD_BAGS = skill(
    "travel.add-bags",
    functions.set_extra_bags,
    _("add {count} for {passenger} to {flight}[ on Farwing]"),
    flight=FLIGHT,
    passenger=PASSENGER,
    count=Option(_BAGS),
    arguments=lambda flight, passenger: {"booking_id": flight.booking.id, "traveller_id": passenger.id},
    # With a bag already there, the count could be the total or the increase.
    when=lambda passenger: not passenger.ticket.extra_bags,
)
CHOOSE_SEAT = skill(
    "travel.choose-seat",
    functions.choose_seat,
    _("choose {seat} for {passenger} on the {leg} leg of {flight}[ on Farwing]"),
    flight=FLIGHT,
    passenger=PASSENGER,
    leg=Option({"out": _("outbound"), "back": _("return")}),
    seat=SEAT,
    arguments=lambda flight, passenger, seat: {
        "booking_id": flight.booking.id,
        "traveller_id": passenger.id,
        "seat": seat,
    },
    in_batches=False,
)
ADD_TRAVELLER = skill(
    "travel.add-traveller",
    functions.save_traveller,
    _("add {name} to my saved travellers[ on Farwing], born on {born}, passport number {passport}"),
    name=Words(lambda rng, t: rng.choice(friends(t)).name, is_quoted=False),
    born=Drawn(datetime.date, birthday),
    passport=Words(passport_number, is_quoted=False),
    when=_is_new_traveller,
    budget=44,
)
REMOVE_TRAVELLER = skill(
    "travel.remove-traveller",
    functions.delete_traveller,
    _("remove {traveller} from my saved travellers[ on Farwing]"),
    traveller=TRAVELLER,
    when=lambda traveller: traveller.id != OWNER,
    effect="removes",
)
