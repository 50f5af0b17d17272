"""Write rows as Redmine itself would store them."""

import datetime
import sqlite3
from random import Random

from gui_gym.tasks.real_apps.redmine.picks import a_workday


class Writer:
    def __init__(self, db: sqlite3.Connection, rng: Random) -> None:
        self.db, self.rng = db, rng
        named = ("trackers", "issue_statuses", "enumerations", "roles")
        self._ids = {table: dict(map(tuple, db.execute(f"SELECT name, id FROM {table}"))) for table in named}

    def id_of(self, table: str, name: str) -> int:
        """Of something in Redmine's default data, such as a status."""
        return int(self._ids[table][name])

    def add(self, table: str, **columns: object) -> int:
        statement = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        return self.db.execute(statement, list(map(stored, columns.values()))).lastrowid or 0

    def workday(self, first: int, last: int) -> datetime.date:
        return a_workday(self.rng, first, last)

    def during(self, day: datetime.date) -> datetime.datetime:
        return datetime.datetime.combine(day, datetime.time(self.rng.randint(9, 17), self.rng.randrange(60)))

    def moment(self, first: int, last: int) -> datetime.datetime:
        return self.during(self.workday(first, last))


def stored(value: object) -> object:
    if isinstance(value, datetime.date):
        return str(value)
    return value.replace("\n", "\r\n") if isinstance(value, str) else value
