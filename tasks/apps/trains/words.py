"""The two lines, and the names of classes and fares."""

from gui_gym.apps import _
from gui_gym.tasks.apps.trains.state import Fare, SeatClass

HUB = "kingsmere"
STATIONS = {
    "northwick": _("Northwick"),
    "elmstead": _("Elmstead"),
    "ashcombe": _("Ashcombe"),
    HUB: _("Kingsmere"),
    "redcliff": _("Redcliff"),
    "alden": _("Port Alden"),
    "southmere": _("Southmere"),
    "westhaven": _("Westhaven"),
    "larkfield": _("Larkfield"),
    "oakridge": _("Oakridge"),
    "ashdown": _("Ashdown"),
    "fernley": _("Fernley"),
    "eastwold": _("Eastwold"),
}
LINES = (
    ("northwick", "elmstead", "ashcombe", HUB, "redcliff", "alden", "southmere"),
    ("westhaven", "larkfield", "oakridge", HUB, "ashdown", "fernley", "eastwold"),
)
CLASSES: dict[SeatClass, str] = {
    "second": _("second class"),
    "first": _("first class"),
    "business": _("business class"),
    "sleeper": _("sleeper class"),
}
SHORT_CLASSES: dict[SeatClass, str] = {
    "second": _("2nd"),
    "first": _("1st"),
    "business": _("Business"),
    "sleeper": _("Sleeper"),
}
FARES: dict[Fare, str] = {"adult": _("adult"), "student": _("student"), "child": _("child")}


def hours(minutes: int) -> str:
    """A time of day, as timetables write it."""
    return f"{minutes // 60:02}:{minutes % 60:02}"
