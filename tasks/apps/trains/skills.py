"""What tasks may ask of Kestrel Rail."""

import datetime
from collections.abc import Iterator
from functools import partial
from random import Random

from gui_gym import Locale
from gui_gym.apps import Drawn, Kind, Option, Words, World, _, ignored, people, skill
from gui_gym.apps.values import Group
from gui_gym.tasks.apps.services import DAY
from gui_gym.tasks.apps.trains import TRAINS, functions, words
from gui_gym.tasks.apps.trains.content import FREE_DAYS, a_document
from gui_gym.tasks.apps.trains.state import LETTERS, Fare, Passenger, SeatClass, Station, Ticket, Train

_POSITIONS = {"A": "window", "F": "window", "C": "aisle", "D": "aisle"}


def _ticket_groups(world: World, t: Locale) -> Iterator[Group]:
    railway = TRAINS.of(world)
    tickets = railway.upcoming(world.now)
    for day in dict.fromkeys(ticket.day for ticket in tickets):
        yield (
            t("every Kestrel Rail ticket for {day}", day=t.date(day)),
            [each for each in tickets if each.day == day],
        )


def _waiting_groups(world: World, t: Locale) -> Iterator[Group]:
    yield t("all of my waiting list requests in Kestrel Rail"), list(TRAINS.of(world).waiting.values())


def _stations(world: World, keys: list[str]) -> list[Station]:
    return [TRAINS.of(world).stations[key] for key in keys]


def _later_stops(world: World, train: Train, origin: Station) -> list[Station]:
    return _stations(world, train.station_ids[train.station_ids.index(origin.id) + 1 :])


def _same_route(world: World, ticket: Ticket) -> list[Train]:
    return [leg.train for leg in TRAINS.of(world).legs(ticket.origin_id, ticket.destination_id)]


PASSENGER = Kind(
    "rail passenger",
    lambda world: TRAINS.of(world).passengers.values(),
    lambda passenger: passenger.name,
    _("the passenger {}"),
    again=_("that passenger"),
    pronoun=_("them"),
)
TICKET = Kind(
    "train ticket",
    lambda world: TRAINS.of(world).upcoming(world.now),
    lambda ticket: ticket.number,
    _("Kestrel Rail ticket {}"),
    again=_("that ticket"),
    groups=_ticket_groups,
)
REQUEST = Kind(
    "waiting list request",
    lambda world: TRAINS.of(world).waiting.values(),
    lambda request: request.number,
    _("waiting list request {} in Kestrel Rail"),
    again=_("that request"),
    groups=_waiting_groups,
)
_train_kind = partial(Kind, "train", title=lambda train: train.id, noun=_("train {}"), again=_("that train"))
_station_kind = partial(
    Kind, "station", title=lambda station: station.name, noun="{}", again=_("that station")
)
_DAY = Drawn(datetime.date, lambda world, rng: world.now.date() + DAY * rng.choice(FREE_DAYS))
_journey_skill = partial(
    skill,
    passenger=PASSENGER,
    train=_train_kind(lambda world: TRAINS.of(world).trains.values()),
    origin=_station_kind(lambda world, train: _stations(world, train.station_ids[:-1])),
    destination=_station_kind(_later_stops),
    day=_DAY,
    seat_class=Option(words.CLASSES),
    effect="uses",
    in_batches=False,
    budget=44,
)


def _has_seats(world: World, train: Train, day: datetime.date, seat_class: SeatClass) -> bool:
    return seat_class in train.classes and TRAINS.of(world).seats_left(train.id, day, seat_class) > 0


def _has_letters(world: World, train: Train, day: datetime.date, seat_class: SeatClass) -> bool:
    return bool(LETTERS[seat_class]) and _has_seats(world, train, day, seat_class)


def _is_sold_out(world: World, train: Train, day: datetime.date, seat_class: SeatClass) -> bool:
    return seat_class in train.classes and not _has_seats(world, train, day, seat_class)


def _can_change(
    world: World, ticket: Ticket, train: Train, day: datetime.date, seat_class: SeatClass
) -> bool:
    return not ticket.is_changed and day != ticket.day and _has_seats(world, train, day, seat_class)


def a_stranger(world: World, rng: Random, t: Locale) -> str:
    """Someone who is not among the passengers."""
    known = {each.name for each in TRAINS.of(world).passengers.values()}
    return rng.choice([person.name for person in people.friends(t) if person.name not in known])


def _is_another_fare(world: World, passenger: Passenger, fare: Fare) -> bool:
    return passenger.fare != fare and passenger is not TRAINS.of(world).me


BOOK = _journey_skill(
    "trains.book",
    functions.book,
    _(
        "buy {passenger} a {seat_class} ticket[ in Kestrel Rail] on {train} from {origin} to "
        "{destination} on {day}"
    ),
    when=_has_seats,
    folds={"letter": ignored},
)
BOOK_SEAT = _journey_skill(
    "trains.book-seat",
    functions.book,
    _(
        "buy {passenger} {position} in {seat_class}[ in Kestrel Rail] on {train} from {origin} to "
        "{destination} on {day}"
    ),
    position=Option({"window": _("a window seat"), "aisle": _("an aisle seat")}),
    arguments=lambda position: {"letters": ["A" if position == "window" else "C"]},
    when=_has_letters,
    folds={"letter": _POSITIONS.get},
)
WAIT = _journey_skill(
    "trains.join-waiting-list",
    functions.join_waiting_list,
    _(
        "put {passenger} on the waiting list[ in Kestrel Rail] for {seat_class} on {train} from {origin} "
        "to {destination} on {day}"
    ),
    when=_is_sold_out,
)
STOP_WAITING = skill(
    "trains.leave-waiting-list",
    functions.leave_waiting_list,
    _("cancel {request}"),
    request=REQUEST,
    effect="removes",
)
CHANGE = skill(
    "trains.change",
    functions.change,
    _("change {ticket} to {seat_class} on {train} on {day}"),
    ticket=TICKET,
    train=_train_kind(_same_route),
    day=_DAY,
    seat_class=Option(words.CLASSES),
    when=_can_change,
    effect="ends",
    in_batches=False,
    budget=34,
)
REFUND = skill(
    "trains.refund", functions.refund, _("refund {ticket}"), ticket=TICKET, effect="removes", budget=24
)
ADD_PASSENGER = skill(
    "trains.add-passenger",
    functions.add_passenger,
    _("add {name} as a passenger[ in Kestrel Rail], with the ID number {document} and the {fare} fare"),
    makes=PASSENGER,
    names="name",
    budget=28,
    name=Words(a_stranger, is_quoted=False),
    document=Words(a_document, is_quoted=False),
    fare=Option(words.FARES),
)
SET_FARE = skill(
    "trains.set-fare",
    functions.set_fare,
    _("give {passenger} the {fare} fare[ in Kestrel Rail]"),
    passenger=PASSENGER,
    fare=Option(words.FARES),
    when=_is_another_fare,
)
DELETE_PASSENGER = skill(
    "trains.delete-passenger",
    functions.delete_passenger,
    _("remove {passenger}[ from Kestrel Rail]"),
    passenger=PASSENGER,
    when=lambda world, passenger: (
        passenger is not TRAINS.of(world).me and not functions.is_travelling(world, passenger.id)
    ),
    effect="removes",
)
