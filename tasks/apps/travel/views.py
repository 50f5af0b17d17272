"""What the phone's screens and the site's pages share. Each face has templates of the same names."""

import datetime
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gui_gym import Locale
from gui_gym.apps import View, World, _, require
from gui_gym.envs.shared.apps.views import templates
from gui_gym.tasks.apps.travel import TRAVEL, charges, flights, functions, hotels, itinerary, rules, search
from gui_gym.tasks.apps.travel.state import OWNER, FareName, FlightBooking, LegName, Market, Stay

_SINGULAR_AND_PLURAL = {
    "bag": (_("%d bag"), _("%d bags")),
    "guest": (_("%d guest"), _("%d guests")),
    "hotel": (_("%d hotel"), _("%d hotels")),
    "night": (_("%d night"), _("%d nights")),
    "review": (_("%d review"), _("%d reviews")),
    "traveller": (_("%d traveller"), _("%d travellers")),
}


@dataclass(frozen=True)
class Phrases:
    """How both faces word things. Templates have it as `say`."""

    t: Locale
    market: Market

    def price(self, cents: int) -> str:
        return self.t.money(cents).removesuffix(".00")

    def difference(self, cents: int) -> str:
        return "+" * (cents >= 0) + self.price(cents)

    def day(self, day: datetime.date) -> str:
        return self.t("{weekday}, {date}", weekday=self.t.weekday(day), date=self.t.date(day))

    def count(self, number: int, noun: str) -> str:
        return self.t(_SINGULAR_AND_PLURAL[noun][number != 1]) % number

    def fare_terms(self, fare: flights.Fare) -> list[tuple[bool, str]]:
        """Each with whether it is in the traveller's favour."""
        t, fee, refund = self.t, fare.change_fee, fare.refund_percent
        paid_change = t("Changes for %s per traveller") % self.price(self.market.cents(fee or 0))
        return [
            (True, t("1 cabin bag")),
            (fare.bags > 0, t("1 checked bag (23 kg)") if fare.bags else t("No checked bag included")),
            (fee is not None, t("No changes") if fee is None else paid_change if fee else t("No change fee")),
            (refund > 0, t("%d%% refund if you cancel") % refund if refund else t("Non-refundable")),
        ]


def shared(world: World) -> dict[str, Any]:
    account, today = TRAVEL.of(world), world.now.date()
    return {
        "account": account,
        "market": account.market,
        "cities": search.list_cities(world),
        "today": today,
        "last_day": today + datetime.timedelta(rules.DAYS_ON_SALE),
        "days": datetime.timedelta,
        "owner": OWNER,
        "say": Phrases(world.t, account.market),
        "picture": vars(templates(Path(__file__).parent).get_template("picture.html").module)["picture"],
        "charges": charges,
        "flights": flights,
        "hotels": hotels,
        "itinerary": itinerary,
        "rules": rules,
    }


def fares_or_checkout(world: World, outbound: str, inbound: str, party: int, fare: FareName | None) -> View:
    keys = [outbound, inbound] if inbound else [outbound]
    legs = [flights.flight(TRAVEL.of(world).market, key) for key in keys]
    rules.check_itinerary(world, legs)
    values = {"keys": keys, "legs": legs, "choice": {"outbound": outbound, "inbound": inbound}}
    return View("flight_checkout.html" if fare else "fares.html", party=party, fare=fare, **values)


def saved_page(world: World) -> View:
    return View("saved.html", found=functions.list_saved_hotels(world))


def shelves(world: World) -> dict[str, list[FlightBooking | Stay]]:
    """The bookings under each tab of the list of trips, earliest first."""
    found: dict[str, list[FlightBooking | Stay]] = {"upcoming": [], "past": [], "cancelled": []}
    for booking in functions.list_bookings(world):
        is_upcoming = rules.is_upcoming(world, TRAVEL.of(world).market, booking)
        found["cancelled" if booking.cancelled else "upcoming" if is_upcoming else "past"].append(booking)
    return found


def booking_page(world: World, booking_id: str) -> View:
    account = TRAVEL.of(world)
    booking = account.stays.get(booking_id) or account.flights[booking_id]
    template = "stay.html" if isinstance(booking, Stay) else "flight_booking.html"
    is_open, refund = (
        rules.is_upcoming(world, account.market, booking),
        functions.quote_refund(world, booking_id),
    )
    return View(template, booking=booking, is_open=is_open, refund=refund)


def seats_page(world: World, booking_id: str, leg: LegName, traveller_id: str) -> View:
    account = TRAVEL.of(world)
    booking = account.flights[booking_id]
    flight, passenger = flights.flight(account.market, booking.legs[leg]), booking.passengers[traveller_id]
    values = {"booking": booking, "leg": leg, "traveller_id": traveller_id, "passenger": passenger}
    return View("seats.html", flight=flight, free=search.free_seats(world, flight.id), **values)


def flight_to_change(world: World, booking: FlightBooking, leg: LegName) -> flights.Flight:
    require(flights.FARES[booking.fare].change_fee is not None, "not changeable")
    return flights.flight(TRAVEL.of(world).market, booking.legs[leg])
