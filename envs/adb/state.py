"""What checkpoints read of a real device, through `settings`, `content` and its files."""

import datetime
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from gui_gym.envs.adb import displays, settings
from gui_gym.envs.adb.faults import APP
from gui_gym.envs.adb.folder import DOWNLOADS, find, read_digests, read_strays
from gui_gym.envs.adb.link import Link
from gui_gym.envs.adb.outputs import Row, parse_rows

RAW_CONTACTS = "content://com.android.contacts/raw_contacts"
CONTACT_DATA = "content://com.android.contacts/data"
CALENDARS = "content://com.android.calendar/calendars"
EVENTS = "content://com.android.calendar/events"
PHONE, EMAIL = "vnd.android.cursor.item/phone_v2", "vnd.android.cursor.item/email_v2"
FOLDER, FILE = "folder", "file"


@dataclass(frozen=True)
class Contact:
    """Numbers are digits alone, since apps format them as they like."""

    name: str
    starred: bool = False
    numbers: tuple[str, ...] = ()
    emails: tuple[str, ...] = ()


@dataclass(frozen=True)
class CalendarEvent:
    """`start` and `end` are in ms. A whole day runs from midnight in UTC."""

    title: str
    calendar: str
    start: int
    end: int
    all_day: bool
    location: str = ""
    repeats: str = ""


@dataclass(frozen=True)
class DeviceState:
    """An area that the task does not read is empty. Rows go by their ids, which are never used twice.

    `files` has what is under Download: FOLDER, FILE, or in our own folder the file's MD5.
    A file of ours that has left Download is there too, as "../Documents/name".
    """

    settings: dict[str, str] = field(default_factory=dict)
    contacts: dict[int, Contact] = field(default_factory=dict)
    events: dict[int, CalendarEvent] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)
    today: datetime.date = field(default=datetime.date.min, compare=False)
    is_at_top_brightness: bool = field(default=False, compare=False)


def read_state(link: Link, areas: Collection[str], our_files: Collection[str] = ()) -> DeviceState:
    return DeviceState(
        settings.meanings(settings.read_settings(link)) if "settings" in areas else {},
        _contacts(link) if "contacts" in areas else {},
        _events(link) if "events" in areas else {},
        {**_files(link), **read_strays(link, our_files)} if "files" in areas else {},
        datetime.date.fromisoformat(link.read(["date", "+%F"]).strip())
        if "events" in areas
        else datetime.date.min,
        "settings" in areas and displays.is_at_top_brightness(link.read(["dumpsys", "display"])),
    )


def query(link: Link, uri: str, columns: Sequence[str], where: str = "") -> list[Row]:
    condition = ["--where", where] if where else []
    reply = link.run(["content", "query", "--uri", uri, "--projection", ":".join(columns), *condition])
    try:
        return parse_rows(reply.text, columns)
    except ValueError:
        # Rows are the owner's data, and stay out of logs and reports.
        cause = "its rows are cut off" if reply.text.startswith("Row:") else reply.brief
        raise link.fault(f"{uri} cannot be read: {cause}", APP) from None


def _contacts(link: Link) -> dict[int, Contact]:
    people = query(link, RAW_CONTACTS, ["_id", "starred", "display_name"], "deleted=0")
    wanted = f"mimetype IN ('{PHONE}','{EMAIL}')"
    details: dict[tuple[str, str], list[str]] = {}
    for row in query(link, CONTACT_DATA, ["raw_contact_id", "mimetype", "data1"], wanted):
        value = re.sub(r"[\s().+-]", "", row["data1"]) if row["mimetype"] == PHONE else row["data1"].strip()
        details.setdefault((row["raw_contact_id"], row["mimetype"]), []).append(value)

    def own(row: Row, kind: str) -> tuple[str, ...]:
        return tuple(sorted(filter(None, details.get((row["_id"], kind), ()))))

    return {
        _number(row["_id"]): Contact(
            row["display_name"], row["starred"] == "1", own(row, PHONE), own(row, EMAIL)
        )
        for row in people
    }


def _events(link: Link) -> dict[int, CalendarEvent]:
    """One query for each column of free text."""

    def texts(uri: str, column: str, where: str = "") -> dict[str, str]:
        return {row["_id"]: row[column] for row in query(link, uri, ["_id", column], where)}

    columns = ["_id", "calendar_id", "dtstart", "dtend", "allDay", "rrule", "title"]
    rows = query(link, EVENTS, columns, "deleted=0")
    places, calendars = texts(EVENTS, "eventLocation", "deleted=0"), texts(CALENDARS, "calendar_displayName")
    return {
        _number(row["_id"]): CalendarEvent(
            row["title"],
            calendars.get(row["calendar_id"], ""),
            _number(row["dtstart"]),
            _number(row["dtend"]),
            row["allDay"] == "1",
            places.get(row["_id"], ""),
            row["rrule"],
        )
        for row in rows
    }


def _files(link: Link) -> dict[str, str]:
    listed = {
        path: kind
        for kind, letter in ((FOLDER, "d"), (FILE, "f"))
        for path in find(link, DOWNLOADS, "-type", letter, "-print0").split("\0")
    }
    digests = read_digests(link)
    return {
        path.removeprefix(f"{DOWNLOADS}/"): digests.get(path, kind)
        for path, kind in listed.items()
        # Android deletes a file by renaming it so, for 30 days.
        if path.startswith(f"{DOWNLOADS}/") and "/.trashed-" not in path
    }


def _number(text: str) -> int:
    return int(text) if re.fullmatch(r"-?\d{1,19}", text) else 0
