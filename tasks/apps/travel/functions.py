"""What a user can do with their travel account. Amounts are in cents, and cities are airport codes."""

import re

from gui_gym.apps import Day, World, require
from gui_gym.tasks.apps.travel import TRAVEL, charges, rules, search
from gui_gym.tasks.apps.travel.flights import FARES, SEATS, flight
from gui_gym.tasks.apps.travel.hotels import ROOMS, Hotel, hotel
from gui_gym.tasks.apps.travel.notices import notify
from gui_gym.tasks.apps.travel.state import (
    OWNER,
    Card,
    FareName,
    FlightBooking,
    LegName,
    Passenger,
    Rate,
    RoomName,
    Stay,
    Traveller,
)


@TRAVEL.sensitive("payment")
def book_flight(
    world: World,
    outbound: str,
    fare: FareName,
    traveller_ids: list[str],
    inbound: str = "",
    extra_bags: list[int] | None = None,
    card: Card = "personal",
) -> str:
    """Book one way or, with `inbound`, a round trip. Bags go by traveller. Returns the reference."""
    account, t = TRAVEL.of(world), world.t
    legs: dict[LegName, str] = {"out": outbound, "back": inbound} if inbound else {"out": outbound}
    bags = extra_bags or [0] * len(traveller_ids)
    rules.check_itinerary(world, [flight(account.market, key) for key in legs.values()])
    require(traveller_ids and all(traveller_ids), t("Choose every traveller."))
    require(len(traveller_ids) <= rules.MAX_PARTY, t("That is too many travellers."))
    require(len(set(traveller_ids)) == len(traveller_ids), t("A traveller is listed twice."))
    require(len(bags) == len(traveller_ids), t("Give the bags of each traveller."))
    passengers = {}
    for key, count in zip(traveller_ids, bags, strict=True):
        rules.check_bags(t, count)
        passengers[key] = Passenger(account.travellers[key].name, count)
    for key in legs.values():
        rules.check_not_on_board(t, account, traveller_ids, key)
    booking = FlightBooking(account.new_reference(outbound, inbound), legs, fare, passengers, card)
    account.flights[booking.id] = booking
    notify(world, account.market, booking, "confirmed")
    return booking.id


@TRAVEL.sensitive("payment")
def change_flight(world: World, booking_id: str, leg: LegName, flight_id: str) -> None:
    """Move a leg to another flight on its route, for the difference in price and the fare's fee."""
    account, t = TRAVEL.of(world), world.t
    booking, market = rules.open_flights(world, booking_id), account.market
    old, new = flight(market, booking.legs[leg]), flight(market, flight_id)
    fee = FARES[booking.fare].change_fee
    require(fee is not None, t("This fare cannot be changed."))
    require(
        (new.origin, new.destination) == (old.origin, old.destination),
        t("Choose a flight on the same route."),
    )
    rules.check_itinerary(world, [flight(market, key) for key in {**booking.legs, leg: flight_id}.values()])
    rules.check_not_on_board(t, account, list(booking.passengers), flight_id)
    booking.legs[leg] = flight_id
    booking.change_fees += market.cents(fee or 0) * len(booking.passengers)
    for passenger in booking.passengers.values():
        passenger.seats.pop(leg, None)
    notify(world, market, booking, "changed")


@TRAVEL.sensitive("payment")
def choose_seat(world: World, booking_id: str, leg: LegName, traveller_id: str, seat: str = "") -> None:
    """Give a traveller a free seat, such as 12A, in place of the one that they have."""
    booking, t = rules.open_flights(world, booking_id), world.t
    seats = booking.passengers[traveller_id].seats
    require(seat in SEATS, t("Choose a seat on the map."))
    require(
        seat == seats.get(leg) or seat in search.free_seats(world, booking.legs[leg]),
        t("That seat is taken."),
    )
    seats[leg] = seat


@TRAVEL.sensitive("payment")
def set_extra_bags(world: World, booking_id: str, traveller_id: str, count: int) -> None:
    """Set how many checked bags a traveller has beyond those of the fare."""
    passenger = rules.open_flights(world, booking_id).passengers[traveller_id]
    rules.check_bags(world.t, count)
    passenger.extra_bags = count


@TRAVEL.function
def save_hotel(world: World, hotel_id: str, saved: bool = True) -> None:
    """Add a hotel to the saved ones, or remove it."""
    account = TRAVEL.of(world)
    key = hotel(account.market, hotel_id).id
    if saved:
        account.saved_hotels[key] = True
    else:
        account.saved_hotels.pop(key, None)


@TRAVEL.function
def list_saved_hotels(world: World) -> list[Hotel]:
    """The saved hotels."""
    account = TRAVEL.of(world)
    return [hotel(account.market, key) for key in sorted(account.saved_hotels)]


@TRAVEL.sensitive("payment")
def book_hotel(
    world: World,
    hotel_id: str,
    room: RoomName,
    rate: Rate,
    check_in: Day,
    check_out: Day,
    guests: int = 1,
    traveller_id: str = OWNER,
    card: Card = "personal",
) -> str:
    """Book a room in a traveller's name. The saver rate is not refundable. Returns the reference."""
    account = TRAVEL.of(world)
    chosen, guest = hotel(account.market, hotel_id), account.travellers[traveller_id]
    rules.check_nights(world, check_in, check_out)
    require(1 <= guests <= ROOMS[room].sleeps, world.t("The room does not fit that number of guests."))
    key = account.new_reference(hotel_id, check_in)
    account.stays[key] = Stay(key, chosen.id, room, rate, check_in, check_out, guests, guest.name, card)
    notify(world, account.market, account.stays[key], "confirmed")
    return key


@TRAVEL.sensitive("payment")
def change_stay(world: World, booking_id: str, check_in: Day, check_out: Day) -> None:
    """Move a stay to other dates, while it is free to cancel."""
    account, t = TRAVEL.of(world), world.t
    stay = account.stays[booking_id]
    rules.check_open(world, account.market, stay)
    require(
        charges.is_free_to_cancel(account.market, stay, world.now.date()),
        t("The dates of this booking cannot be changed."),
    )
    rules.check_nights(world, check_in, check_out)
    require((check_in, check_out) != (stay.check_in, stay.check_out), t("Choose new dates."))
    stay.check_in, stay.check_out = check_in, check_out
    notify(world, account.market, stay, "changed")


@TRAVEL.function
def list_bookings(world: World) -> list[FlightBooking | Stay]:
    """All bookings of flights and hotels, earliest first."""
    account = TRAVEL.of(world)
    bookings: list[FlightBooking | Stay] = [*account.flights.values(), *account.stays.values()]
    return sorted(bookings, key=lambda booking: rules.starts_at(account.market, booking))


@TRAVEL.function
def quote_refund(world: World, booking_id: str) -> int:
    """What cancelling a booking now would give back."""
    account = TRAVEL.of(world)
    if booking_id in account.stays:
        return charges.stay_refund(account.market, account.stays[booking_id], world.now.date())
    return charges.flight_refund(account.market, account.flights[booking_id])


@TRAVEL.sensitive("booking")
def cancel_booking(world: World, booking_id: str) -> None:
    """Cancel a booking of flights or a hotel for good, with the refund that its terms give."""
    account = TRAVEL.of(world)
    booking = account.stays.get(booking_id) or account.flights[booking_id]
    rules.check_open(world, account.market, booking)
    booking.cancelled, booking.refund = True, quote_refund(world, booking_id)
    notify(world, account.market, booking, "cancelled")


@TRAVEL.function
def list_travellers(world: World) -> list[Traveller]:
    """The saved travellers."""
    return list(TRAVEL.of(world).travellers.values())


@TRAVEL.function
def save_traveller(world: World, name: str, born: Day, passport: str, traveller_id: str = "") -> str:
    """Add a saved traveller or, given the id, change one. Returns the id."""
    account, t = TRAVEL.of(world), world.t
    name, passport = " ".join(name.split()), "".join(passport.split()).upper()
    require(0 < len(name) <= 40, t("Enter a name of up to 40 characters."))
    require(born.year >= 1900 and born <= world.now.date(), t("Check the date of birth."))
    require(re.fullmatch("[A-Z0-9]{6,12}", passport), t("A passport number has 6 to 12 letters and digits."))
    key = account.travellers[traveller_id].id if traveller_id else account.new_reference(passport)
    require(
        all(other.passport != passport or other.id == key for other in account.travellers.values()),
        t("Another traveller has that passport."),
    )
    account.travellers[key] = Traveller(key, name, born, passport)
    return key


@TRAVEL.function
def delete_traveller(world: World, traveller_id: str) -> None:
    """Remove a saved traveller. Their bookings stay."""
    require(traveller_id != OWNER, world.t("You cannot remove yourself."))
    del TRAVEL.of(world).travellers[traveller_id]
