"""What the screen calls an event's choices."""

from gui_gym.apps import _

CALENDARS = {"personal": _("Personal"), "work": _("Work"), "family": _("Family")}
REPEATS = {
    "none": _("Does not repeat"),
    "daily": _("Every day"),
    "weekdays": _("Every weekday"),
    "weekly": _("Every week"),
    "monthly": _("Every month"),
    "yearly": _("Every year"),
}
REMINDERS = {
    "none": _("No reminder"),
    "5m": _("5 minutes before"),
    "10m": _("10 minutes before"),
    "15m": _("15 minutes before"),
    "30m": _("30 minutes before"),
    "1h": _("1 hour before"),
    "2h": _("2 hours before"),
    "1d": _("1 day before"),
    "1w": _("1 week before"),
}
