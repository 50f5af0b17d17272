"""What checkpoints on the phone ask of travel details that were passed on to another app."""

from gui_gym import Evidence, answers
from gui_gym.tasks.travel import itinerary
from gui_gym.tasks.travel.app import TRAVEL


def gives_reference(evidence: Evidence, text: str, reference: str) -> bool:
    """Whether a text has this booking reference, and no other."""
    account = TRAVEL.of(evidence.state)
    return answers.text(text, reference, rivals=[*account.flights, *account.stays])


def gives_flights(evidence: Evidence, text: str, *numbers: str) -> bool:
    """Whether a text has these flight numbers, and none of another booked flight."""
    bookings = TRAVEL.of(evidence.start).flights.values()
    booked = {leg.number for booking in bookings for leg in itinerary.legs_of(evidence.start, booking)}
    rivals = [_spaced(number) for number in booked - set(numbers)]
    return all(answers.text(text, _spaced(number), rivals) for number in numbers)


def _spaced(number: str) -> str:
    """A space in an expected text is optional, so this stands for both AV123 and AV 123."""
    return f"{number[:2]} {number[2:]}"
