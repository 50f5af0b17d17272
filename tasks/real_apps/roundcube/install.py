"""What Roundcube needs from the machine, and its empty data."""

import contextlib
import sqlite3
from pathlib import Path

from gui_gym.tasks.real_apps.kit import WebApp, run

_SCHEMA = Path("/usr/share/roundcube/SQL/sqlite.initial.sql")
_SAVE_DEFAULTS = """
define('RCUBE_INSTALL_PATH', '');
require '/etc/roundcube/defaults.inc.php';
file_put_contents('defaults.json', json_encode(['language' => 'en_US'] + $config));
"""


def build(folder: Path) -> None:
    for name in ("Maildir", "outbox", "temp"):
        (folder / name).mkdir()
    with contextlib.closing(sqlite3.connect(folder / "roundcube.db")) as db:
        db.executescript(f"PRAGMA journal_mode = WAL; {_SCHEMA.read_text()}")
    run(["php", "-n", "-r", _SAVE_DEFAULTS], folder)


APP = WebApp(
    "roundcube",
    "Roundcube",
    {
        "share/roundcube/index.php": "roundcube-core",
        "share/bug/roundcube-sqlite3/control": "roundcube-sqlite3",
        "php": "php-cli",
        "lib/dovecot/imap": "dovecot-imapd",
    },
    build,
)
