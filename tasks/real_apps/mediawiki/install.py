"""What MediaWiki needs from the machine, and an empty wiki that needs no root and no web server."""

import contextlib
import secrets
import shutil
import sqlite3
from pathlib import Path

from gui_gym import SetupError
from gui_gym.tasks.real_apps.kit import WebApp, run

PROGRAM = "/usr/share/mediawiki"

# What the installer put there. An episode's content takes its place.
_EMPTIED = (
    *("page", "revision", "revision_comment_temp", "slots", "content", "text", "comment", "searchindex"),
    *("logging", "log_search", "recentchanges", "externallinks", "job", "interwiki", "site_stats"),
    *("user", "user_groups", "actor", "sqlite_sequence"),
)


def build(folder: Path) -> None:
    if "'MW_VERSION', '1.39." not in Path(PROGRAM, "includes/Defines.php").read_text(encoding="utf-8"):
        raise SetupError("The wiki's content is written for the database of MediaWiki 1.39, as in Debian 12.")
    password, settings = secrets.token_hex(), str(folder / "settings.php")
    options = ["--dbtype=sqlite", f"--dbpath={folder}", "--dbname=wiki", f"--confpath={folder}"]
    installer = ["php", f"{PROGRAM}/maintenance/install.php", *options, f"--pass={password}", "Wiki", "Admin"]
    run(installer, folder, MW_CONFIG_FILE=settings)
    for name in ("LocalSettings.php", "wiki_l10n_cache.sqlite"):
        (folder / name).unlink()
    shutil.copytree(Path(__file__).with_name("instance"), folder, dirs_exist_ok=True)
    (folder / "secret").write_text(secrets.token_hex())
    (folder / "cache").mkdir()
    messages = ["php", f"{PROGRAM}/maintenance/rebuildLocalisationCache.php", "--lang=en", "--force"]
    run(messages, folder, MW_CONFIG_FILE=settings)
    with contextlib.closing(sqlite3.connect(folder / "wiki.sqlite")) as db:
        db.executescript("".join(f"DELETE FROM {table};" for table in _EMPTIED))
        db.executescript("PRAGMA journal_mode = WAL; VACUUM;")


APP = WebApp(
    "mediawiki",
    "MediaWiki",
    {
        "share/mediawiki/index.php": "mediawiki",
        "php": "php-cli",
        "lib/php/*/pdo_sqlite.so": "php-sqlite3",
    },
    build,
)
