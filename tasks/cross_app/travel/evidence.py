"""What checkpoints ask of travel details that were passed on to another app."""

from gui_gym import Evidence, answers
from gui_gym.apps.writing import says, tells
from gui_gym.tasks.apps.travel import itinerary
from gui_gym.tasks.apps.travel.state import FlightBooking, Stay


def gives_booking(
    evidence: Evidence, text: str, booking: FlightBooking | Stay, *numbers: str, words: str = ""
) -> bool:
    """Whether a text is what Share offers, or gives just the reference and these flight numbers."""
    facts: list[answers.Code | str] = [answers.Code(booking.id), *map(flight_number, numbers)]
    words += " confirmed confirmation reservation 已经 已预订 已订好 预订号 确认号 订单号"
    return says(text, itinerary.text(evidence.state, booking), t=evidence.start.t) or tells(
        evidence, text, *facts, words=words
    )


def flight_number(number: str) -> str:
    """A fact for `tells`. A space in one is optional, so this stands for both AV123 and AV 123."""
    return f"{number[:2]} {number[2:]}"
