"""`content query`. As on Android, SQLite reads the projection, the selection and the order."""

import contextlib
import sqlite3
from collections.abc import Callable, Mapping, Sequence

from gui_gym.core.task import Event
from gui_gym.envs.android.phone import Phone
from gui_gym.envs.android.shell.command import Failure, Options

_USAGE = (
    "content query --uri URI [--projection COLUMN:...] [--where SQL] [--sort SQL]. Providers are read-only."
)
# None of these depends on chance or the real time, or builds more than it is given.
_FUNCTIONS = ("count", "glob", "instr", "length", "like", "lower", "max", "min", "substr", "sum", "upper")
# Far more than a query of one table takes, and far less than a join smuggled into the projection.
_MAX_INSTRUCTIONS = 200_000

Row = Mapping[str, object]


def content(phone: Phone, arguments: list[str]) -> list[str]:
    options = Options(_USAGE, arguments, named=["uri=", "projection=", "where=", "sort=", "user="])
    if options.words != ["query"] or "--uri" not in options:
        raise options.misuse
    providers = {uri: rows for app in phone.launchable for uri, rows in app.providers.items()}
    if (uri := options["--uri"].rstrip("/")) not in providers:
        raise Failure(
            f"Error while accessing provider: there is none. The URIs are: {', '.join(sorted(providers))}"
        )
    rows = list(providers[uri](phone.world))
    found = _select(rows, options) if rows else []
    phone.events.append(Event("visit", uri))
    cells = (
        ", ".join(f"{name}={'NULL' if row[name] is None else row[name]}" for name in row) for row in found
    )
    return [f"Row: {index} {text}" for index, text in enumerate(cells)] or ["No result found."]


def _select(rows: Sequence[Row], options: Options) -> list[Row]:
    columns = list(rows[0])
    # Ids and dates are compared as numbers or as text, whichever the policy wrote.
    declared = ", ".join(
        f"[{name}] {'TEXT' if isinstance(rows[0][name], str) else 'NUMERIC'}" for name in columns
    )
    query = f"SELECT {options.get('--projection', '*').replace(':', ',')} FROM rows"
    query += f" WHERE ({options.get('--where') or 1}) ORDER BY {options.get('--sort') or 'rowid'}"
    with contextlib.closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"CREATE TABLE rows ({declared})")
        blanks = ", ".join("?" * len(columns))
        database.executemany(
            f"INSERT INTO rows VALUES ({blanks})", [[row[name] for name in columns] for row in rows]
        )
        database.set_authorizer(_one_plain_select())
        database.set_progress_handler(lambda: True, _MAX_INSTRUCTIONS)
        try:
            cursor = database.execute(query)
            names = [column[0] for column in cursor.description]
            return [dict(zip(names, values, strict=True)) for values in cursor]
        except (sqlite3.Error, sqlite3.Warning, ValueError) as error:
            raise Failure(
                f"Error while accessing provider: {error}. The columns are: {', '.join(columns)}"
            ) from None


def _one_plain_select() -> Callable[..., int]:
    selects = iter([True])

    def authorize(action: int, table: str | None, name: str | None, *_: str | None) -> int:
        is_allowed = (
            (action == sqlite3.SQLITE_SELECT and next(selects, False))
            or (action == sqlite3.SQLITE_READ and table == "rows")
            or (action == sqlite3.SQLITE_FUNCTION and name in _FUNCTIONS)
        )
        return sqlite3.SQLITE_OK if is_allowed else sqlite3.SQLITE_DENY

    return authorize
