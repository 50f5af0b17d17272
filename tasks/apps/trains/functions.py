"""What a user can do in Kestrel Rail. Amounts are in cents, and times of trains in minutes of the day."""

import datetime
import re
from collections.abc import Sequence
from typing import Any

from gui_gym.apps import Day, Refused, World, new_id, require
from gui_gym.tasks.apps.services import ShortText, moment, without_separators
from gui_gym.tasks.apps.trains import TRAINS
from gui_gym.tasks.apps.trains.content import request_for
from gui_gym.tasks.apps.trains.state import (
    BOOKING_DAYS,
    LETTERS,
    Fare,
    Leg,
    Letter,
    Passenger,
    SeatClass,
    Ticket,
    Train,
)

MOST_PASSENGERS = 5


def is_on_sale(world: World, leg: Leg, day: datetime.date) -> bool:
    return moment(day, leg.departs) > world.now and (day - world.now.date()).days <= BOOKING_DAYS


def legs_on_sale(world: World, origin_id: str, destination_id: str, day: datetime.date) -> list[Leg]:
    return [leg for leg in TRAINS.of(world).legs(origin_id, destination_id) if is_on_sale(world, leg, day)]


@TRAINS.function
def search(world: World, origin_id: str, destination_id: str, day: Day) -> list[dict[str, Any]]:
    """The direct trains of a day between two stations, with each class's adult fare and free seats."""
    left = TRAINS.of(world).seats_left
    return [
        {
            **{"train_id": leg.id, "departs": leg.departs, "arrives": leg.arrives},
            **{
                each: {"cents": leg.price(each), "left": left(leg.id, day, each)}
                for each in leg.train.classes
            },
        }
        for leg in legs_on_sale(world, origin_id, destination_id, day)
    ]


@TRAINS.function
def get_train(world: World, train_id: str) -> Train:
    """A train's stops, by its number. Times are minutes of the day."""
    return TRAINS.of(world).trains[train_id]


@TRAINS.function
def account(world: World) -> dict[str, Any]:
    """The stations and the notices, and the user's passengers, tickets and waiting lists."""
    names = ("stations", "notices", "passengers", "tickets", "waiting")
    return {name: getattr(TRAINS.of(world), name) for name in names}


@TRAINS.sensitive("payment")
def book(
    world: World,
    train_id: str,
    day: Day,
    origin_id: str,
    destination_id: str,
    seat_class: SeatClass,
    passenger_ids: list[str],
    letters: Sequence[Letter] = (),
) -> list[str]:
    """Buy a ticket for each passenger, and return their ids. Seats A and F are by the window."""
    railway, t = TRAINS.of(world), world.t
    leg, passengers = (
        _leg(world, train_id, day, origin_id, destination_id, seat_class),
        _party(world, passenger_ids),
    )
    _require_seats(world, leg, day, seat_class, len(passengers))
    require(set(letters) <= set(LETTERS[seat_class]), t("This class has no such seat."))
    require(len(set(letters)) <= len(passengers), t("Choose at most one seat for each passenger."))
    for passenger in passengers:
        _require_free(world, passenger.id, leg, day)
    seats, keys = iter(sorted(set(letters))), []
    for passenger in passengers:
        request = request_for(leg, day, seat_class, passenger, railway.tickets)
        railway.tickets[request.id] = Ticket(**vars(request), letter=next(seats, ""))
        keys.append(request.id)
    return keys


@TRAINS.sensitive("payment")
def join_waiting_list(
    world: World,
    train_id: str,
    day: Day,
    origin_id: str,
    destination_id: str,
    seat_class: SeatClass,
    passenger_ids: list[str],
) -> None:
    """Prepay for places in a class that is sold out."""
    railway, t = TRAINS.of(world), world.t
    leg, passengers = (
        _leg(world, train_id, day, origin_id, destination_id, seat_class),
        _party(world, passenger_ids),
    )
    require(not railway.seats_left(train_id, day, seat_class), t("Seats are still on sale."))
    listed = {
        (each.train_id, each.day, each.seat_class, each.passenger_id) for each in railway.waiting.values()
    }
    is_new = all((train_id, day, seat_class, each.id) not in listed for each in passengers)
    require(is_new, t("A passenger is on this waiting list already."))
    for passenger in passengers:
        request = request_for(leg, day, seat_class, passenger, railway.waiting)
        railway.waiting[request.id] = request


@TRAINS.function
def leave_waiting_list(world: World, request_id: str) -> None:
    """Give up a place on a waiting list. It costs nothing."""
    del TRAINS.of(world).waiting[request_id]


@TRAINS.sensitive("payment")
def change(world: World, ticket_id: str, train_id: str, day: Day, seat_class: SeatClass) -> None:
    """Move a ticket to another train, day or class between the same stations. It can be done once."""
    ticket, t = _unused(world, ticket_id), world.t
    require(not ticket.is_changed, t("This ticket has been changed once, and cannot be changed again."))
    leg = _leg(world, train_id, day, ticket.origin_id, ticket.destination_id, seat_class)
    is_other = (train_id, day, seat_class) != (ticket.train_id, ticket.day, ticket.seat_class)
    require(is_other, t("That is what the ticket is for now."))
    _require_seats(world, leg, day, seat_class, 1)
    _require_free(world, ticket.passenger_id, leg, day, ticket)
    price = leg.price(seat_class, TRAINS.of(world).passengers[ticket.passenger_id].fare)
    ticket.fees += ticket.change_fee(world.now.date(), price)
    ticket.train_id, ticket.day, ticket.seat_class, ticket.cents = train_id, day, seat_class, price
    ticket.is_changed, ticket.letter = True, ""


@TRAINS.sensitive("payment")
def refund(world: World, ticket_id: str) -> None:
    """Give a ticket back, for a fee that grows as its day comes nearer."""
    ticket = _unused(world, ticket_id)
    ticket.fees += ticket.refund_fee(world.now.date())
    ticket.is_refunded = True


@TRAINS.function
def add_passenger(world: World, name: ShortText, document: ShortText, fare: Fare = "adult") -> str:
    """Add a passenger with the number of their ID, which is a letter and 8 digits. Returns their id."""
    passengers, t, document = TRAINS.of(world).passengers, world.t, without_separators(document)
    require(name, t("Enter the name."))
    require(re.fullmatch("[A-Z][0-9]{8}", document), t("An ID number is a letter and 8 digits."))
    require(all(each.document != document for each in passengers.values()), t("That ID is listed already."))
    key = new_id(passengers, document)
    passengers[key] = Passenger(key, name, document, fare)
    return key


@TRAINS.function
def set_fare(world: World, passenger_id: str, fare: Fare) -> None:
    """Say whether a passenger is an adult, a student or a child. Tickets that they have stay as they are."""
    TRAINS.of(world).passengers[passenger_id].fare = fare


@TRAINS.function
def delete_passenger(world: World, passenger_id: str) -> None:
    """Remove a passenger who has no journey ahead."""
    railway, t = TRAINS.of(world), world.t
    require(passenger_id != railway.me.id, t("You cannot remove yourself."))
    require(not is_travelling(world, passenger_id), t("This passenger has a journey ahead."))
    del railway.passengers[passenger_id]


def is_travelling(world: World, passenger_id: str) -> bool:
    railway = TRAINS.of(world)
    return any(
        each.passenger_id == passenger_id
        for each in (*railway.upcoming(world.now), *railway.waiting.values())
    )


def clashes(world: World, passenger_id: str, leg: Leg, day: datetime.date, but: Ticket | None = None) -> bool:
    """Whether the passenger has a ticket, other than `but`, for a train that runs at the same time."""
    railway = TRAINS.of(world)
    own = (
        each for each in railway.upcoming(world.now) if (each.passenger_id, each.day) == (passenger_id, day)
    )
    others = (railway.leg_of(each) for each in own if each is not but)
    return any(other.departs < leg.arrives and leg.departs < other.arrives for other in others)


def _leg(
    world: World,
    train_id: str,
    day: datetime.date,
    origin_id: str,
    destination_id: str,
    seat_class: SeatClass,
) -> Leg:
    train, t = TRAINS.of(world).trains[train_id], world.t
    if not (leg := train.leg(origin_id, destination_id)):
        raise Refused(t("This train does not run between those stations."))
    require(is_on_sale(world, leg, day), t("This train is not on sale for that day."))
    require(seat_class in train.classes, t("This train has no such class."))
    return leg


def _party(world: World, passenger_ids: list[str]) -> list[Passenger]:
    passengers, t = [TRAINS.of(world).passengers[key] for key in dict.fromkeys(passenger_ids)], world.t
    require(passengers, t("Choose a passenger."))
    require(
        len(passengers) <= MOST_PASSENGERS, t("At most {count} passengers at a time.", count=MOST_PASSENGERS)
    )
    return passengers


def _require_seats(world: World, leg: Leg, day: datetime.date, seat_class: SeatClass, count: int) -> None:
    require(
        TRAINS.of(world).seats_left(leg.id, day, seat_class) >= count, world.t("Not enough seats are left.")
    )


def _require_free(
    world: World, passenger_id: str, leg: Leg, day: datetime.date, but: Ticket | None = None
) -> None:
    name = TRAINS.of(world).passengers[passenger_id].name
    require(
        not clashes(world, passenger_id, leg, day, but),
        world.t("{name} is on another train at that time.", name=name),
    )


def _unused(world: World, ticket_id: str) -> Ticket:
    railway = TRAINS.of(world)
    ticket = railway.tickets[ticket_id]
    require(ticket in railway.upcoming(world.now), world.t("This ticket is no longer valid."))
    return ticket
