"""Farwing on the web."""

import datetime
from typing import Literal, NamedTuple

from gui_gym.apps import Refused, SiteFace, View, World, _, require
from gui_gym.tasks.apps.travel import TRAVEL, flights, hotels, maps, rules, search, views
from gui_gym.tasks.apps.travel.search import FlightOrder, HotelOrder, TimeOfDay
from gui_gym.tasks.apps.travel.state import FareName, LegName, Rate, RoomName
from gui_gym.text.dates import parse_date

SITE = SiteFace(
    TRAVEL,
    _("Farwing"),
    "plane",
    host="www.farwing.example",
    colour="#0b63b6",
    layout="layout.html",
    shared=views.shared,
)
SITE.show("/", "home.html")
SITE.show("/hotels", "home.html", visit=lambda world: _visit(world, "", "", 2))


class Visit(NamedTuple):
    """The dates and party of a hotel search, and what is wrong with them."""

    check_in: datetime.date
    check_out: datetime.date
    guests: int
    problem: str = ""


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
            require(_day(world, back) >= shown, world.t("The return is before the departure."))
    except Refused as refusal:
        return View("flights.html", problem=str(refusal), **values)
    found = [each for each in found if not first or each.departs > first.arrives]
    return View("flights.html", problem="", found=found, shown=shown, **values)


@SITE.page("/flights/fares")
@SITE.page("/flights/checkout/{fare}")
def flight_checkout(
    world: World, outbound: str, inbound: str = "", travellers: int = 1, fare: FareName | None = None
) -> View:
    return views.fares_or_checkout(world, outbound, inbound, _party(travellers), fare)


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
    return View("hotels.html", visit=visit, found=found, city=city)


@SITE.page("/hotels/map")
def map_page(world: World, city: str = "", pin: str = "") -> View:
    require(world.t.is_hard, "Only a hard world has it.")
    account = TRAVEL.of(world)
    city = city or account.home
    picked = hotels.hotel(account.market, pin) if pin else None
    return View("map.html", city=city, drawn=maps.map_of(account.market, city), picked=picked, maps=maps)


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
    return View(template, hotel=hotel, visit=visit, room=room, rate=rate)


SITE.page("/saved")(views.saved_page)


@SITE.page("/trips")
def trips_page(world: World, tab: Literal["upcoming", "past", "cancelled"] = "upcoming") -> View:
    return View("trips.html", tab=tab, tabs=views.shelves(world))


SITE.page("/trips/{booking_id}")(views.booking_page)
SITE.page("/trips/{booking_id}/seat/{leg}/{traveller_id}")(views.seats_page)


@SITE.page("/trips/{booking_id}/change/{leg}")
def change_page(world: World, booking_id: str, leg: LegName, day: str = "", pick: str = "") -> View:
    booking = TRAVEL.of(world).flights[booking_id]
    old = views.flight_to_change(world, booking, leg)
    try:
        shown = _day(world, day) if day else old.departs.date()
        found, problem = search.search_flights(world, old.origin, old.destination, shown, sort="departs"), ""
    except Refused as refusal:
        shown, found, problem = old.departs.date(), [], str(refusal)
    new = next((each for each in found if each.id == pick), None)
    values = {"booking": booking, "leg": leg, "old": old, "new": new, "shown": shown, "found": found}
    return View("change.html", problem=problem, **values)


@SITE.page("/travellers")
def travellers_page(world: World, edit: str = "") -> View:
    editing = TRAVEL.of(world).travellers[edit] if edit not in ("", "new") else None
    return View("travellers.html", edit=edit, editing=editing)
