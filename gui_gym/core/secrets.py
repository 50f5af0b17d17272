"""Arguments of an env that may hold passwords or tokens, and what may be shown or stored of them."""

import hashlib
import json
import os
import re
from collections.abc import Mapping
from typing import Any

MASK = "***"
SECRET_ARGUMENTS = ("url", "cdp_url", "proxy", "http_credentials", "storage_state", "token")

_HARMLESS_FIELDS = ("server", "bypass", "username", "origin", "send")
_COOKIE_TEXT = re.compile(r"^\s*[{[]|\t|^[^/\\]*=")  # JSON, a cookies.txt or a Cookie header


class Hidden(str):
    """Prints and serialises as the argument without its secrets. Copies and pickles keep `value`."""

    value: Any


def without_secrets(name: str, value: Any) -> Any:
    """An argument without its secrets, which still tells one site, account or proxy from another."""
    if name not in SECRET_ARGUMENTS or value is None or isinstance(value, os.PathLike | Hidden):
        return value
    if name == "storage_state":
        is_path = isinstance(value, str) and not _COOKIE_TEXT.search(value)
        return value if is_path else f"{MASK}{_fingerprint(value)}"
    if isinstance(value, list | tuple):
        return [without_secrets(name, item) for item in value]
    if isinstance(value, Mapping):
        return {
            field: _without_login(item) if field in _HARMLESS_FIELDS and isinstance(item, str) else MASK
            for field, item in value.items()
        }
    if name in ("http_credentials", "token") or not isinstance(value, str):
        return MASK
    if name == "url":  # an @ after the host is part of the page's address
        return re.sub(r"^(\s*\w+://)[^/?#]*@", rf"\1{MASK}@", value)
    if name == "proxy":
        return _without_login(value)
    # A hosted browser's token may be in the login, the path or the query.
    host = re.fullmatch(r"(?s)\s*(\w+://)([^/?#]*@)?([\w.-]+|\[[\w:.]+\])(:\d+)?/?((?<=/).+|[?#].*)?", value)
    return f"{host[1]}{host[3]}{host[4] or ''}{f'/{MASK}' if host[2] or host[5] else ''}" if host else MASK


def shown(arguments: Mapping[str, Any]) -> dict[str, Any]:
    return {name: without_secrets(name, value) for name, value in arguments.items()}


def hidden(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments with their secrets hidden from printing, as for `env.spec`. An env still takes them."""
    result = dict(arguments)
    for name, safe in shown(arguments).items():
        if name in SECRET_ARGUMENTS and safe != arguments[name]:
            result[name] = Hidden(safe)
            result[name].value = arguments[name]
    return result


def revealed(value: Any) -> Any:
    return value.value if isinstance(value, Hidden) else value


def _without_login(url: str) -> str:
    """Drop a URL's login up to the last @, since people paste passwords with a / in them."""
    return re.sub(r"(?s)^(\s*\w+://)?.*@", rf"\1{MASK}@", url) if re.search(r":.*@", url) else url


def _fingerprint(value: object) -> str:
    """A hash that is short and slow to compute, so that it is of little use for guessing the value."""
    text = json.dumps(value, sort_keys=True, default=str).encode()
    return hashlib.pbkdf2_hmac("sha256", text, b"gui-gym", 50_000)[:4].hex()
