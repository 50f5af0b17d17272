"""What checkpoints ask of a travel account."""

from gui_gym import Evidence
from gui_gym.apps import added, same_text
from gui_gym.apps.looking import called, visited
from gui_gym.tasks.apps.mail.state import Message
from gui_gym.tasks.apps.travel.flights import has_legroom
from gui_gym.tasks.apps.travel.notices import SENDER_ADDRESS
from gui_gym.tasks.apps.travel.state import Card, FareName, FlightBooking, Stay


def notices(evidence: Evidence, reference: str = "") -> list[Message]:
    """The mail that the site sent in this episode, or that about one booking, if it was kept unmarked."""
    mail: list[Message] = added(evidence.start.mail.messages, evidence.state.mail.messages)
    kept = [
        each for each in mail if each.folder in ("inbox", "archive") and not (each.starred or each.labels)
    ]
    return [each for each in kept if each.sender.email == SENDER_ADDRESS and reference in each.subject]


def _arrival_of_notices(evidence: Evidence) -> list[str]:
    """Each notice reports something new, so one that repeats the last of its kind is not the site's doing."""
    patterns, last_bodies = [], dict[str, str]()
    for message in notices(evidence):
        if last_bodies.get(message.subject) != message.body:
            patterns.append(f"mail.messages[{message.id}]")
        last_bodies[message.subject] = message.body
    return patterns


# A free change that is undone leaves only notices. Whatever else a notice reports shows in the account.
HARMLESS = (_arrival_of_notices,)

# For `free_fields`. A notice may be opened or not, and a new ticket may have any seat that costs nothing.
NOTICE_FREE_FIELDS = ("mail.messages[*].read",)
TICKET_FREE_FIELDS = (*NOTICE_FREE_FIELDS, "travel.flights[*].passengers[*].seats")


def new_flight_booking(evidence: Evidence) -> FlightBooking | None:
    """The booking that the episode made, if it made exactly one, which stands and is in the saved names."""
    made: list[FlightBooking] = added(evidence.start.travel.flights, evidence.state.travel.flights)
    if len(made) != 1 or not _stands(evidence, booking := made[0]):
        return None
    saved = {key: traveller.name for key, traveller in evidence.state.travel.travellers.items()}
    is_in_their_names = all(
        same_text(each.name, saved.get(key, "")) for key, each in booking.passengers.items()
    )
    return booking if is_in_their_names else None


def new_ticket(
    evidence: Evidence, flight_id: str, traveller_id: str, fare: FareName, card: Card | None = None
) -> FlightBooking | None:
    """The new booking, if it is just this: one way, for one traveller, with nothing that costs extra.

    With no `card`, either will do.
    """
    booking = new_flight_booking(evidence)
    if booking is None or booking.change_fees or not has_no_paid_seat(booking):
        return None
    bags = {key: passenger.extra_bags for key, passenger in booking.passengers.items()}
    wanted = {"out": flight_id}, {traveller_id: 0}, fare, card or booking.card
    return booking if (booking.legs, bags, booking.fare, booking.card) == wanted else None


def new_stay(evidence: Evidence) -> Stay | None:
    made: list[Stay] = added(evidence.start.travel.stays, evidence.state.travel.stays)
    return made[0] if len(made) == 1 and _stands(evidence, made[0]) else None


def was_cancelled(evidence: Evidence, booking: FlightBooking | Stay) -> bool:
    return booking.cancelled and bool(notices(evidence, booking.id))


def has_no_paid_seat(booking: FlightBooking) -> bool:
    return not any(has_legroom(seat) for each in booking.passengers.values() for seat in each.seats.values())


def saw_its_terms(evidence: Evidence) -> bool:
    """Those of the booking that the parameter `id` names: on its page, or in the API's answers."""
    key = evidence.params["id"]
    return (
        visited(evidence, f"travel:/trips/{key}*")
        or called(evidence, "travel_list_bookings")
        or called(evidence, "travel_quote_refund", booking_id=key)
    )


def _stands(evidence: Evidence, booking: FlightBooking | Stay) -> bool:
    return not booking.cancelled and bool(notices(evidence, booking.id))
