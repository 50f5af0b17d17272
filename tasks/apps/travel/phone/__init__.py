"""Farwing on the phone."""

import datetime
from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated, Any

from pydantic import Field

from gui_gym.apps import Notice, PhoneFace, Refused, View, World, _
from gui_gym.tasks.apps.travel import TRAVEL, flights, hotels, itinerary, picks, rules, search, views
from gui_gym.tasks.apps.travel.flights import Flight
from gui_gym.tasks.apps.travel.state import FareName, LegName, Rate, RoomName

Party = Annotated[int, Field(ge=1, le=rules.MAX_PARTY)]


def next_trip(world: World) -> Iterator[Notice]:
    if not picks.coming_flights(world):
        return
    booking, t = picks.next_flights(world), world.t
    out, morning = picks.outbound(world, booking), datetime.datetime.combine(world.now, datetime.time(7))
    yield Notice(
        booking.id,
        t("Next trip: ") + itinerary.route(world, out),
        f"{t.date(out.departs)} · {out.number}",
        min(morning, world.now),
        f"/trips/{booking.id}",
    )


PHONE = PhoneFace(TRAVEL, _("Farwing"), "plane", hue=250, online=True, notices=next_trip, shared=views.shared)
PHONE.show("/", "flight_search.html")
PHONE.show("/hotels", "hotel_search.html")
PHONE.show("/account", "account.html")


def _timetable(
    world: World, origin: str, destination: str, after: Flight | None = None
) -> Callable[..., list[Flight]]:
    """The day, the filters and the order are drafts of the page, so its template does the search."""
    rules.check_cities(world.t, origin, destination)

    def on(day: datetime.date, **filters: Any) -> list[Flight]:
        try:
            found = search.search_flights(world, origin, destination, day, **filters)
        except Refused:  # a day that is not on sale
            return []
        return [each for each in found if not after or each.departs > after.arrives]

    return on


@PHONE.page("/flights")
def outbound_page(
    world: World,
    origin: str,
    destination: str,
    day: datetime.date,
    return_day: datetime.date | None = None,
    party: Party = 1,
) -> View:
    rules.check_day(world, day)
    values = {"route": (origin, destination), "first_day": day, "return_day": return_day, "party": party}
    return View("flights.html", timetable=_timetable(world, origin, destination), out=None, **values)


@PHONE.page("/flights/return")
def return_page(world: World, outbound: str, day: datetime.date, party: Party = 1) -> View:
    out = flights.flight(TRAVEL.of(world).market, outbound)
    rules.check_day(world, day)
    route = out.destination, out.origin
    values = {"route": route, "first_day": day, "return_day": None, "party": party}
    return View("flights.html", timetable=_timetable(world, *route, after=out), out=out, **values)


@PHONE.page("/fares")
@PHONE.page("/checkout/{fare}")
def fares_page(
    world: World, outbound: str, inbound: str = "", party: Party = 1, fare: FareName | None = None
) -> View:
    return views.fares_or_checkout(world, outbound, inbound, party, fare)


def _visit(
    world: World, check_in: datetime.date | None, check_out: datetime.date | None, guests: int
) -> dict[str, Any]:
    check_in = check_in or world.now.date() + datetime.timedelta(14)
    rules.check_day(world, check_in)
    check_out = check_out or check_in + datetime.timedelta(2)
    rules.check_nights(world, check_in, check_out)
    return {"check_in": check_in, "check_out": check_out, "guests": guests}


@PHONE.page("/hotels/results")
def hotels_page(
    world: World, city: str, check_in: datetime.date, check_out: datetime.date, guests: Party = 2
) -> View:
    rules.check_cities(world.t, city)
    visit, matching = _visit(world, check_in, check_out, guests), partial(search.search_hotels, world, city)
    return View("hotels.html", city=city, visit=visit, matching=matching)


@PHONE.page("/hotel/{hotel_id}")
@PHONE.page("/hotel/{hotel_id}/book")
def hotel_page(
    world: World,
    hotel_id: str,
    check_in: datetime.date | None = None,
    check_out: datetime.date | None = None,
    guests: Party = 2,
    room: RoomName | None = None,
    rate: Rate | None = None,
) -> View:
    hotel, visit = hotels.hotel(TRAVEL.of(world).market, hotel_id), _visit(world, check_in, check_out, guests)
    template = "hotel_checkout.html" if room and rate else "hotel.html"
    return View(template, hotel=hotel, visit=visit, room=room, rate=rate)


PHONE.page("/saved")(views.saved_page)


@PHONE.page("/trips")
def trips_page(world: World) -> View:
    shelves = views.shelves(world)
    shelves["past"].reverse()
    return View("trips.html", shelves=shelves)


PHONE.page("/trips/{booking_id}")(views.booking_page)


@PHONE.page("/seats/{booking_id}")
def seats_page(world: World, booking_id: str, leg: LegName, traveller_id: str) -> View:
    rules.open_flights(world, booking_id)
    return views.seats_page(world, booking_id, leg, traveller_id)


@PHONE.page("/change/{booking_id}")
def change_page(world: World, booking_id: str, leg: LegName) -> View:
    booking = rules.open_flights(world, booking_id)
    old = views.flight_to_change(world, booking, leg)
    timetable = _timetable(world, old.origin, old.destination)
    return View("change.html", booking=booking, leg=leg, old=old, timetable=timetable)


@PHONE.page("/new-traveller")
@PHONE.page("/traveller")
def traveller_page(world: World, traveller_id: str = "") -> View:
    traveller = TRAVEL.of(world).travellers[traveller_id] if traveller_id else None
    return View("traveller.html", traveller=traveller)
