"""Farwing on the web."""

import datetime
from typing import Any, Literal, NamedTuple

from gui_gym.apps import Refused, SiteFace, View, World, _, require
from gui_gym.tasks.apps.travel import TRAVEL, charges, flights, hotels, rules, search
from gui_gym.tasks.apps.travel import functions as app
from gui_gym.tasks.apps.travel.search import FlightOrder, HotelOrder, TimeOfDay
from gui_gym.tasks.apps.travel.state import OWNER, FareName, LegName, Rate, RoomName, Stay
from gui_gym.text.dates import parse_date

SITE = SiteFace(TRAVEL, _("Farwing"), "plane", host="www.farwing.example", colour="#0b63b6")


class Visit(NamedTuple):
    """The dates and party of a hotel search, and what is wrong with them."""

    check_in: datetime.date
    check_out: datetime.date
    guests: int
    problem: str = ""


def _view(world: World, template: str, section: str, **values: Any) -> View:
    account = TRAVEL.of(world)
    return View(
        template,
        account=account,
        market=account.market,
        section=section,
        cities=search.list_cities(world),
        today=world.now.date(),
        days=datetime.timedelta,
        owner=OWNER,
        charges=charges,
        flights=flights,
        hotels=hotels,
        rules=rules,
        **values,
    )


def _day(world: World, typed: str) -> datetime.date:
    """Search pages take dates as text, so that they can show what is wrong next to the form."""
    day = parse_date(typed[:40])
    if day is None:
        raise Refused(world.t("Enter a valid date."))
    return day


def _party(size: int) -> int:
    return min(max(size, 1), rules.MAX_PARTY)


def _visit(world: World, check_in: str, check_out: str, guests: int) -> Visit:
    usual = world.now.date() + datetime.timedelta(14), world.now.date() + datetime.timedelta(16)
    try:
        dates = (_day(world, check_in), _day(world, check_out)) if check_in or check_out else usual
        rules.check_nights(world, *dates)
    except Refused as refusal:
        return Visit(*usual, _party(guests), str(refusal))
    return Visit(*dates, _party(guests))


@SITE.page("/")
def flights_home(world: World) -> View:
    return _view(world, "home.html", "flights")


@SITE.page("/flights/search")
@SITE.page("/flights/return/{outbound}")
def flight_results(
    world: World,
    origin: str = "",
    destination: str = "",
    day: str = "",
    back: str = "",
    travellers: int = 1,
    outbound: str = "",
    nonstop: bool = False,
    airline: str = "",
    time: TimeOfDay = "any",
    sort: FlightOrder = "recommended",
) -> View:
    """The flights out or, once one of them is chosen, those back."""
    first = flights.flight(TRAVEL.of(world).market, outbound) if outbound else None
    route = (first.destination, first.origin) if first else (origin, destination)
    values = {"first": first, "route": route, "party": _party(travellers)}
    try:
        shown = _day(world, back if first else day)
        found = search.search_flights(world, *route, shown, nonstop, airline, time, sort)
        if back and not first:
            rules.check_day(world, _day(world, back))
            require(
                _day(world, back) >= shown,
                world.t("The return is before the departure."),
            )
    except Refused as refusal:
        return _view(world, "flights.html", "flights", problem=str(refusal), **values)
    found = [each for each in found if not first or each.departs > first.arrives]
    return _view(world, "flights.html", "flights", problem="", found=found, shown=shown, **values)


@SITE.page("/flights/fares")
@SITE.page("/flights/checkout/{fare}")
def flight_checkout(
    world: World, outbound: str, inbound: str = "", travellers: int = 1, fare: FareName | None = None
) -> View:
    legs = [flights.flight(TRAVEL.of(world).market, key) for key in filter(None, (outbound, inbound))]
    require(outbound, "no flight")
    rules.check_itinerary(world, legs)
    choice = {"outbound": outbound, "inbound": inbound}
    template = "flight_checkout.html" if fare else "fares.html"
    return _view(world, template, "flights", legs=legs, choice=choice, party=_party(travellers), fare=fare)


@SITE.page("/hotels")
def hotels_home(world: World) -> View:
    return _view(world, "home.html", "hotels", visit=_visit(world, "", "", 2))


@SITE.page("/hotels/search")
def hotel_results(
    world: World,
    city: str = "",
    check_in: str = "",
    check_out: str = "",
    guests: int = 2,
    stars: int = 0,
    max_price: int = 0,
    breakfast: bool = False,
    pool: bool = False,
    gym: bool = False,
    parking: bool = False,
    sort: HotelOrder = "recommended",
) -> View:
    visit, ticked = _visit(world, check_in, check_out, guests), (breakfast, pool, gym, parking)
    amenities = [amenity for amenity, wanted in zip(hotels.AMENITIES, ticked, strict=True) if wanted]
    try:
        found = search.search_hotels(world, city, stars, amenities, max_price, sort)
    except Refused as refusal:
        found, visit = [], visit._replace(problem=str(refusal))
    return _view(world, "hotels.html", "hotels", visit=visit, found=found, city=city)


@SITE.page("/hotel/{hotel_id}")
@SITE.page("/hotel/{hotel_id}/book/{room}/{rate}")
def hotel_page(
    world: World,
    hotel_id: str,
    check_in: str = "",
    check_out: str = "",
    guests: int = 2,
    room: RoomName | None = None,
    rate: Rate | None = None,
) -> View:
    hotel, visit = hotels.hotel(TRAVEL.of(world).market, hotel_id), _visit(world, check_in, check_out, guests)
    template = "hotel_checkout.html" if room and rate and not visit.problem else "hotel.html"
    return _view(world, template, "hotels", hotel=hotel, visit=visit, room=room, rate=rate)


@SITE.page("/saved")
def saved_page(world: World) -> View:
    return _view(world, "saved.html", "saved", found=app.list_saved_hotels(world))


@SITE.page("/trips")
def trips_page(world: World, tab: Literal["upcoming", "past", "cancelled"] = "upcoming") -> View:
    market = TRAVEL.of(world).market
    tabs: dict[str, list[object]] = {"upcoming": [], "past": [], "cancelled": []}
    for booking in app.list_bookings(world):
        is_upcoming = rules.is_upcoming(world, market, booking)
        tabs["cancelled" if booking.cancelled else "upcoming" if is_upcoming else "past"].append(booking)
    return _view(world, "trips.html", "trips", tab=tab, tabs=tabs)


@SITE.page("/trips/{booking_id}")
def booking_page(world: World, booking_id: str) -> View:
    account = TRAVEL.of(world)
    booking = account.stays.get(booking_id) or account.flights[booking_id]
    return _view(
        world,
        "stay.html" if isinstance(booking, Stay) else "flight_booking.html",
        "trips",
        booking=booking,
        is_open=rules.is_upcoming(world, account.market, booking),
        refund=app.quote_refund(world, booking_id),
    )


@SITE.page("/trips/{booking_id}/seat/{leg}/{traveller_id}")
def seat_page(world: World, booking_id: str, leg: LegName, traveller_id: str) -> View:
    account = TRAVEL.of(world)
    booking = account.flights[booking_id]
    flight, passenger = flights.flight(account.market, booking.legs[leg]), booking.passengers[traveller_id]
    choice = {"booking_id": booking_id, "leg": leg, "traveller_id": traveller_id}
    free = search.free_seats(world, flight.id)
    return _view(world, "seats.html", "trips", flight=flight, passenger=passenger, choice=choice, free=free)


@SITE.page("/trips/{booking_id}/change/{leg}")
def change_page(world: World, booking_id: str, leg: LegName, day: str = "", pick: str = "") -> View:
    account = TRAVEL.of(world)
    booking = account.flights[booking_id]
    old = flights.flight(account.market, booking.legs[leg])
    require(flights.FARES[booking.fare].change_fee is not None, "not changeable")
    try:
        shown = _day(world, day) if day else old.departs.date()
        found, problem = search.search_flights(world, old.origin, old.destination, shown, sort="departs"), ""
    except Refused as refusal:
        shown, found, problem = old.departs.date(), [], str(refusal)
    new = next((each for each in found if each.id == pick), None)
    values = {"booking": booking, "leg": leg, "old": old, "new": new, "shown": shown, "found": found}
    return _view(world, "change.html", "trips", problem=problem, **values)


@SITE.page("/travellers")
def travellers_page(world: World, edit: str = "") -> View:
    editing = TRAVEL.of(world).travellers[edit] if edit not in ("", "new") else None
    return _view(world, "travellers.html", "travellers", edit=edit, editing=editing)
