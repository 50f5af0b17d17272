"""Kestrel Rail on the phone."""

import datetime
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Literal

from gui_gym.apps import Notice, PhoneFace, Refused, View, World, _
from gui_gym.tasks.apps import pictures
from gui_gym.tasks.apps.services import DAY
from gui_gym.tasks.apps.trains import TRAINS, words
from gui_gym.tasks.apps.trains.functions import is_on_sale, legs_on_sale
from gui_gym.tasks.apps.trains.state import BOOKING_DAYS, LETTERS, PLENTY, Leg, SeatClass, Ticket


def _reminders(world: World) -> Iterator[Notice]:
    railway, t = TRAINS.of(world), world.t
    for ticket in railway.tickets.values():
        if ticket.day == world.now.date() + DAY and not ticket.is_refunded:
            title = t("Train {train} is tomorrow", train=ticket.train_id)
            yield Notice(ticket.id, title, ticket.passenger_name, t.start - DAY / 24, f"/ticket/{ticket.id}")


def _shared(world: World) -> dict[str, Any]:
    railway, today = TRAINS.of(world), world.now.date()
    return {
        **{"railway": railway, "words": words, "hours": words.hours, "pictures": pictures, "plenty": PLENTY},
        "names": {key: station.name for key, station in railway.stations.items()},
        "sale_days": [today + DAY * offset for offset in range(BOOKING_DAYS + 1)],
    }


def _lowest_fare(world: World, station_id: str) -> int:
    return min(leg.price() for leg in TRAINS.of(world).legs(words.HUB, station_id))


def _ticket(world: World, ticket_id: str) -> Ticket:
    return TRAINS.of(world).tickets[ticket_id]


PHONE = PhoneFace(
    TRAINS, _("Kestrel Rail"), "train-front", hue=250, online=True, notices=_reminders, shared=_shared
)
PHONE.show("/", "home.html", lowest_fare=lambda world: partial(_lowest_fare, world))
PHONE.show("/lines", "lines.html")
PHONE.show("/notices", "notices.html")
PHONE.show("/notice/{key}", "notice.html", notice=lambda world, key: TRAINS.of(world).notices[key])
PHONE.show("/passengers", "passengers.html")
PHONE.show("/new-passenger", "passenger.html", passenger=lambda: None)
PHONE.show(
    "/passenger/{key}", "passenger.html", passenger=lambda world, key: TRAINS.of(world).passengers[key]
)
PHONE.show("/ticket/{ticket_id}", "ticket.html", ticket=_ticket)
PHONE.show("/refund/{ticket_id}", "refund.html", ticket=_ticket)


def _arranged(world: World, legs: list[Leg], day: datetime.date, order: str, filters: list[str]) -> list[Leg]:
    left = TRAINS.of(world).seats_left
    tests: dict[str, Callable[[Leg], bool]] = {
        "fast": lambda leg: leg.id[0] != "K",
        "seats": lambda leg: any(left(leg.id, day, each) for each in leg.train.classes),
        "afternoon": lambda leg: leg.departs >= 12 * 60,
    }
    kept = [leg for leg in legs if all(tests[name](leg) for name in filters)]
    return sorted(kept, key=lambda leg: leg.price() if order == "price" else getattr(leg, order))


@PHONE.page("/trains")
def trains_page(world: World, origin_id: str, destination_id: str, day: datetime.date) -> View:
    stations = TRAINS.of(world).stations
    legs = legs_on_sale(world, stations[origin_id].id, stations[destination_id].id, day)
    ends = {"origin_id": origin_id, "destination_id": destination_id}
    return View("trains.html", **ends, day=day, arranged=partial(_arranged, world, legs, day), ticket=None)


@PHONE.page("/change/{ticket_id}")
def change_page(world: World, ticket_id: str, day: datetime.date | None = None) -> View:
    ticket = _ticket(world, ticket_id)
    listed = trains_page(world, ticket.origin_id, ticket.destination_id, day or ticket.day)
    return View(listed.template, **{**listed.values, "ticket": ticket})


@PHONE.page("/train/{train_id}")
def train_page(world: World, train_id: str, origin_id: str, destination_id: str, day: datetime.date) -> View:
    if not (leg := TRAINS.of(world).trains[train_id].leg(origin_id, destination_id)):
        raise Refused(train_id)
    return View("train.html", leg=leg, day=day, is_on_sale=is_on_sale(world, leg, day))


@PHONE.page("/book/{train_id}")
def booking_page(
    world: World,
    train_id: str,
    origin_id: str,
    destination_id: str,
    day: datetime.date,
    seat_class: SeatClass,
) -> View:
    leg = train_page(world, train_id, origin_id, destination_id, day).values["leg"]
    if seat_class not in leg.train.classes:
        raise Refused(seat_class)
    return View("book.html", leg=leg, day=day, seat_class=seat_class, row=LETTERS[seat_class])


@PHONE.page("/tickets")
def tickets_page(world: World, tab: Literal["upcoming", "waiting", "past", "refunded"] = "upcoming") -> View:
    railway = TRAINS.of(world)
    upcoming = railway.upcoming(world.now)
    others = sorted(
        (each for each in railway.tickets.values() if each not in upcoming),
        key=lambda each: each.day,
        reverse=True,
    )
    shown = {
        "upcoming": upcoming,
        "waiting": sorted(railway.waiting.values(), key=railway.departure),
        "past": [each for each in others if not each.is_refunded],
        "refunded": [each for each in others if each.is_refunded],
    }
    return View("tickets.html", tab=tab, tickets=shown[tab])
