"""What the screen calls an event's choices."""

from gui_gym import Locale
from gui_gym.tasks.apps.calendar.state import CalendarId, Reminder, Repeat


def calendars(t: Locale) -> dict[CalendarId, str]:
    return {"personal": t("Personal"), "work": t("Work"), "family": t("Family")}


def repeats(t: Locale) -> dict[Repeat, str]:
    return {
        "none": t("Does not repeat"),
        "daily": t("Every day"),
        "weekdays": t("Every weekday"),
        "weekly": t("Every week"),
        "monthly": t("Every month"),
        "yearly": t("Every year"),
    }


def reminders(t: Locale) -> dict[Reminder, str]:
    return {
        "none": t("No reminder"),
        "5m": t("5 minutes before"),
        "10m": t("10 minutes before"),
        "15m": t("15 minutes before"),
        "30m": t("30 minutes before"),
        "1h": t("1 hour before"),
        "2h": t("2 hours before"),
        "1d": t("1 day before"),
        "1w": t("1 week before"),
    }
