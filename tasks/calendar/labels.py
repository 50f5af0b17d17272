"""What the screen calls an event's choices."""

from gui_gym import Locale
from gui_gym.tasks.calendar.state import CalendarId, Reminder, Repeat


def calendars(t: Locale) -> dict[CalendarId, str]:
    return {"personal": t("Personal", "个人"), "work": t("Work", "工作"), "family": t("Family", "家庭")}


def repeats(t: Locale) -> dict[Repeat, str]:
    return {
        "none": t("Does not repeat", "不重复"),
        "daily": t("Every day", "每天"),
        "weekdays": t("Every weekday", "每个工作日"),
        "weekly": t("Every week", "每周"),
        "monthly": t("Every month", "每月"),
        "yearly": t("Every year", "每年"),
    }


def reminders(t: Locale) -> dict[Reminder, str]:
    return {
        "none": t("No reminder", "不提醒"),
        "5m": t("5 minutes before", "提前5分钟"),
        "10m": t("10 minutes before", "提前10分钟"),
        "15m": t("15 minutes before", "提前15分钟"),
        "30m": t("30 minutes before", "提前30分钟"),
        "1h": t("1 hour before", "提前1小时"),
        "2h": t("2 hours before", "提前2小时"),
        "1d": t("1 day before", "提前1天"),
        "1w": t("1 week before", "提前1周"),
    }
