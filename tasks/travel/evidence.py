"""What checkpoints ask of a travel account."""

from gui_gym import Evidence
from gui_gym.tasks.authoring import added
from gui_gym.tasks.mail.state import Message
from gui_gym.tasks.travel.flights import has_legroom
from gui_gym.tasks.travel.notices import HEADLINES, SENDER_ADDRESS
from gui_gym.tasks.travel.state import FlightBooking, Stay

# For tasks in which a mistake can be put right for nothing, as each change brings one more notice.
# A pattern cannot tell who wrote a message, so such a task also asks `only_notices_arrived`.
NOTICES = "mail.messages[+]"


def only_notices_arrived(evidence: Evidence) -> bool:
    """All new mail is from the site, and it confirms one booking at most."""
    mail = _new_mail(evidence)
    confirmations = [message for message in mail if message.subject.startswith(HEADLINES["confirmed"])]
    return len(confirmations) <= 1 and all(message.sender.email == SENDER_ADDRESS for message in mail)


def _new_mail(evidence: Evidence) -> list[Message]:
    return added(evidence.start.mail.messages, evidence.state.mail.messages)


def notice_of(evidence: Evidence, reference: str) -> Message | None:
    """The first mail that the site sent about a booking in this episode.

    A checkpoint that needs it makes it part of the goal, and so all other new mail stays a side effect.
    """
    notices = (message for message in _new_mail(evidence) if message.sender.email == SENDER_ADDRESS)
    return next((message for message in notices if reference in message.subject), None)


def new_flight_booking(evidence: Evidence) -> FlightBooking | None:
    """The booking that the episode made, if it made exactly one and that one stands."""
    made: list[FlightBooking] = added(evidence.start.travel.flights, evidence.state.travel.flights)
    return made[0] if len(made) == 1 and _stands(evidence, made[0]) else None


def new_stay(evidence: Evidence) -> Stay | None:
    made: list[Stay] = added(evidence.start.travel.stays, evidence.state.travel.stays)
    return made[0] if len(made) == 1 and _stands(evidence, made[0]) else None


def was_cancelled(evidence: Evidence, booking: FlightBooking | Stay) -> bool:
    return booking.cancelled and notice_of(evidence, booking.id) is not None


def has_no_paid_seat(booking: FlightBooking) -> bool:
    return not any(has_legroom(seat) for each in booking.passengers.values() for seat in each.seats.values())


def _stands(evidence: Evidence, booking: FlightBooking | Stay) -> bool:
    return not booking.cancelled and notice_of(evidence, booking.id) is not None
