"""The running wiki, with an administrator signed in."""

import secrets
from random import Random
from typing import Any
from urllib.parse import quote

from gui_gym import LocalServer, TaskSpec
from gui_gym.tasks.real_apps.mediawiki.content import ME, populate
from gui_gym.tasks.real_apps.mediawiki.install import APP, PROGRAM
from gui_gym.tasks.real_apps.mediawiki.state import State, read_state

DATABASE = "wiki.sqlite"


class MediaWiki(LocalServer):
    def state(self) -> State:
        with self.database(DATABASE) as db:
            return read_state(db)


def fill(server: LocalServer, rng: Random) -> None:
    with server.database(DATABASE) as db:
        populate(db, rng)


def stay_signed_in(server: LocalServer) -> dict[str, Any]:
    """The cookies of "Keep me logged in", which spare each reset a password's slow hash."""
    token = secrets.token_hex(16)
    with server.database(DATABASE) as db:
        db.execute("UPDATE user SET user_token = ? WHERE user_id = 1", (token,))
    values = {"wikiUserID": "1", "wikiUserName": quote(ME), "wikiToken": token}
    return {"cookies": [{"name": name, "value": value, "url": server.url} for name, value in values.items()]}


WIKI = MediaWiki(
    [
        "php",
        "-d",
        "opcache.validate_timestamps=0",
        "-q",
        "-S",
        "127.0.0.1:{port}",
        "-t",
        PROGRAM,
        "{data}/router.php",
    ],
    APP.data,
    variables={"MW_CONFIG_FILE": "{data}/settings.php"},
    ready="/logo.svg",
    populate=fill,
    login=stay_signed_in,
    keep=["cache"],
)


def task(name: str, words: str, **fields: Any) -> TaskSpec:
    return APP.task(name, words, WIKI, start="/wiki/Main_Page", **fields)
