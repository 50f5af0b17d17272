"""Read what Android's tools print about apps, accounts, the battery, notifications and providers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

Row = dict[str, str]

_CHARGING, _FULL, _OVERHEATED = 2, 5, 3


@dataclass(frozen=True)
class Battery:
    percent: int
    is_charging: bool
    is_overheated: bool
    celsius: float
    millivolts: int


@dataclass(frozen=True)
class Notification:
    package: str
    id: int
    title: str
    text: str


def parse_packages(text: str) -> list[str]:
    return re.findall(r"^package:(\S+)", text, re.M)


def parse_accounts(text: str) -> list[tuple[str, str]]:
    """Of `dumpsys account`: the name and the type of each."""
    return re.findall(r"^ *Account \{name=(.*), type=(.*)\}\s*$", text, re.M)


def parse_contact_syncing(text: str) -> dict[str, bool]:
    """Of `dumpsys content`: for each account's name, whether it syncs contacts. An odd row counts as yes."""
    syncing: dict[str, bool] = {}
    _, *tables = re.split(r"^Account (.*) u\d+ \S+\s*$", text, flags=re.M)
    for name, table in zip(tables[::2], tables[1::2], strict=True):
        # The columns are the provider, whether it can sync, and whether that is turned on.
        rows = [row.split()[:2] for row in re.findall(r"^com\.android\.contacts\s(.*)", table, re.M)]
        is_on = any(row[:1] != ["0"] and row[1:] != ["false"] for row in rows)
        syncing[name] = syncing.get(name, False) or is_on
    return syncing


def parse_components(text: str) -> list[str]:
    """Read `cmd package resolve-activity --brief` or `query-activities`, without Android's app chooser."""
    return [
        name for name in re.findall(r"^ *([\w.]+/[\w.$]+)\s*$", text, re.M) if not name.startswith("android/")
    ]


def parse_start(text: str) -> tuple[str, str]:
    """Of `am start -W`: the activity in front, and the error. A warning that it already runs is none."""
    error = re.search(r"^(?:Error: |.*SecurityException: ).*", text, re.M)
    activity = re.search(r"^Activity: (\S+)", text, re.M)
    return activity[1] if activity else "", error[0].strip() if error else ""


def parse_battery(text: str) -> Battery | None:
    """Vendors add their own keys before and after Android's, so the first after the heading counts."""
    own = text.partition("Current Battery Service state:")[2]
    fields = dict(reversed(re.findall(r"^ *([\w ]+): (-?\d+|true|false)\s*$", own, re.M)))
    numbers = {key: int(value) for key, value in fields.items() if value not in ("true", "false")}
    if fields.get("present") == "false" or "level" not in numbers:
        return None
    return Battery(
        round(100 * numbers["level"] / (numbers.get("scale") or 100)),
        numbers.get("status") in (_CHARGING, _FULL),
        numbers.get("health") == _OVERHEATED,
        numbers.get("temperature", 0) / 10,
        numbers.get("voltage", 0),
    )


def parse_notifications(text: str) -> list[Notification]:
    """Of `dumpsys notification --noredact`. Later sections hold archived and snoozed ones."""
    listed = text.partition("\n  Notification List:\n")[2]
    starts = list(
        re.finditer(r"^    NotificationRecord\(0x\w+: pkg=(\S+) user=\S+ id=(-?\d+) tag=", listed, re.M)
    )
    found = []
    for start, end in zip(starts, [*(later.start() for later in starts[1:]), len(listed)], strict=False):
        record = listed[start.end() : end]
        extras = re.search(r"^( +)extras=\{\n(.*?)^\1\}$", record, re.M | re.S)
        is_own = extras and not re.search(r"^ +publicNotification=", record[: extras.start()], re.M)
        own = extras[2] if extras and is_own else ""
        found.append(Notification(start[1], int(start[2]), _extra("title", own), _extra("text", own)))
        if re.search(r"^  \S", record[extras.end() :] if extras else record, re.M):
            break
    return found


def _extra(name: str, extras: str) -> str:
    """A text may hold brackets and newlines, so it ends where the next key begins."""
    value = re.search(rf"^( +)android\.{name}=\w*String \((.*?)\)\n(?=\1[\w.]+=|\Z)", extras, re.M | re.S)
    return value[2] if value else ""


def parse_rows(text: str, columns: Sequence[str]) -> list[Row]:
    """Of `content query`, which escapes nothing: only the last column may hold free text.

    Raises `ValueError` for anything but rows, since `content` exits with 0 after an error.
    """
    if text.strip() == "No result found.":
        return []
    fields = re.compile(", ".join(f"{re.escape(name)}=(.*?)" for name in columns) + r"\n?", re.S)
    rows: list[Row] = []
    start = 0
    while text.startswith(prefix := f"Row: {len(rows)} {columns[0]}=", start):
        end = text.find(f"\nRow: {len(rows) + 1} {columns[0]}=", start) + 1 or len(text)
        if not (row := fields.fullmatch(text, start + len(prefix) - len(columns[0]) - 1, end)):
            break
        rows.append({name: "" if v == "NULL" else v for name, v in zip(columns, row.groups(), strict=True)})
        start = end
    if not rows or start < len(text):
        raise ValueError("these are not rows")
    return rows
