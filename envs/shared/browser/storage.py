"""Cookies and storage that a window starts with, in the form that Playwright saves them."""

import json
import logging
import os
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from pydantic import AliasChoices, BaseModel, Field, ValidationError, model_validator

from gui_gym.core.errors import UsageError
from gui_gym.core.secrets import without_secrets
from gui_gym.envs.shared.browser.channel import CommandFailed
from gui_gym.envs.shared.browser.connection import Message
from gui_gym.envs.shared.browser.window import Window

MAX_BYTES = 64 * 2**20

_SAME_SITE = {"strict": "Strict", "lax": "Lax", "none": "None", "no_restriction": "None"} | dict.fromkeys(
    ("", "unspecified")
)


class _Cookie(BaseModel):
    name: str
    value: str
    url: str | None = None
    domain: str | None = Field(None, pattern=r"^[^/\s]*$")
    path: str | None = None
    expires: float | None = Field(
        None, allow_inf_nan=False, validation_alias=AliasChoices("expires", "expirationDate", "expiry")
    )
    httpOnly: bool = False
    secure: bool = False
    sameSite: Literal["Strict", "Lax", "None"] | None = None
    partitionKey: str | None = None
    is_cross_site: bool = Field(True, alias="_crHasCrossSiteAncestor")

    @model_validator(mode="before")
    @classmethod
    def _in_playwrights_words(cls, given: Any) -> Any:
        """Browser extensions, Selenium and Puppeteer spell some fields otherwise."""
        if not isinstance(given, Mapping):
            return given
        fields = dict(given)
        fields["sameSite"] = _SAME_SITE.get(str(given.get("sameSite") or "").lower(), given.get("sameSite"))
        if isinstance(key := given.get("partitionKey"), Mapping):
            fields["partitionKey"] = key.get("topLevelSite") or key.get("sourceOrigin")
            fields["_crHasCrossSiteAncestor"] = key.get("hasCrossSiteAncestor", True)
        return fields

    @model_validator(mode="after")
    def _has_a_place(self) -> "_Cookie":
        if not (self.url or self.domain):
            raise ValueError("a cookie needs a domain or a url")
        return self

    @property
    def has_expired(self) -> bool:
        return 0 < (self.expires or 0) < time.time()

    def for_browser(self) -> Message:
        fields = self.model_dump(exclude_none=True, exclude={"partitionKey", "is_cross_site"})
        # Chromium would drop both kinds in silence. Firefox and WebKit save "None" where a site said nothing.
        if self.sameSite == "None" and not (self.secure or (self.url or "").startswith("https:")):
            del fields["sameSite"]
        if self.expires == 0:  # a session's
            del fields["expires"]
        if self.partitionKey:
            fields["partitionKey"] = {
                "topLevelSite": self.partitionKey,
                "hasCrossSiteAncestor": self.is_cross_site,
            }
        return {"path": "/", **fields}


class _Item(BaseModel):
    name: str
    value: str


class _Origin(BaseModel):
    origin: str = Field(pattern=r"^https?://[^/@\s]+/?$")
    localStorage: list[_Item] = []
    indexedDB: list[dict[str, Any]] = []
    opfs: list[dict[str, str]] = []


class StorageState(BaseModel):
    cookies: list[_Cookie] = Field([], repr=False)
    origins: list[_Origin] = Field([], repr=False)


def read_storage_state(given: object) -> StorageState:
    """The storage state in a file, a dict or a list of cookies.

    No error quotes a value, since any may be a secret.
    """
    content = _read_file(given) if isinstance(given, str | os.PathLike) else given
    if isinstance(content, list | tuple):
        content = {"cookies": content}
    if not (isinstance(content, Mapping) and (not content or {"cookies", "origins"} & content.keys())):
        raise UsageError(
            "storage_state is what Playwright's context.storage_state() saves: "
            '{"cookies": [...], "origins": [...]}, a list of cookies, or the path of such a file.'
        )
    try:
        state = StorageState.model_validate(dict(content))
    except ValidationError as error:
        first = error.errors()[0]
    else:
        if expired := [cookie.name for cookie in state.cookies if cookie.has_expired]:
            logging.getLogger("gui_gym").warning(
                "These cookies of storage_state have expired: %.200r. If you are logged out, save it again.",
                expired,
            )
        return state
    raise UsageError(f"storage_state is wrong at {'.'.join(map(str, first['loc']))}: {first['msg']}.")


def restore(window: Window, state: StorageState) -> None:
    """Put a storage state into a window, before its first page. No request leaves the browser."""
    if state.cookies:
        _set_cookies(window, state.cookies)
    if origins := [each for each in state.origins if each.localStorage or each.indexedDB or each.opfs]:
        script = Path(__file__).with_name("storage.js").read_text(encoding="utf-8")
        for origin in origins:
            with window.blank_page_at(origin.origin) as tab:
                saved = f"JSON.parse({json.dumps(origin.model_dump_json())})"
                if problem := tab.evaluate(f"(() => {{{script}\nreturn restore({saved});}})()"):
                    raise UsageError(f"The storage_state of {origin.origin} cannot be restored: {problem}.")


def _set_cookies(window: Window, cookies: list[_Cookie]) -> None:
    channel, fields = window.channel, [cookie.for_browser() for cookie in cookies]
    try:
        channel.finish(channel.start("Storage.setCookies", cookies=fields, **window.context))
    except CommandFailed:
        if len(cookies) == 1:
            raise UsageError(
                f"The browser refuses the cookie {cookies[0].name!r:.80} of storage_state."
            ) from None
        for cookie in cookies:  # to name the one at fault
            _set_cookies(window, [cookie])


def _read_file(given: "str | os.PathLike[str]") -> object:
    if str(given).lstrip().startswith(("{", "[")):
        raise UsageError("storage_state is a dict or a path, not JSON text. Pass it through json.loads.")
    path = Path(given).expanduser()
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            cause = f"it is over {MAX_BYTES >> 20} MB"
        elif (text := data.decode(json.detect_encoding(data))).strip():
            return json.loads(text) if text.lstrip().startswith(("{", "[")) else _cookies_txt(text)
        else:
            cause = "it is empty"
    except OSError as error:
        cause = str(error.strerror)
    except json.JSONDecodeError as error:
        cause = f"it is not JSON, from line {error.lineno}, column {error.colno}"
    except UsageError as error:
        cause = str(error)
    except (ValueError, RecursionError):
        cause = "it is not JSON in UTF-8 or UTF-16"
    is_text = without_secrets("storage_state", given) != given
    shown = "text, which is taken for a path" if is_text else str(path)[:200]
    raise UsageError(f"storage_state cannot be read from {shown}: {cause}.")


def _cookies_txt(text: str) -> list[dict[str, Any]]:
    """Netscape's format, which curl and wget write."""
    cookies = []
    for number, line in enumerate(text.splitlines(), 1):
        entry = line.removeprefix("#HttpOnly_")
        if entry.startswith("#") or not entry.strip():
            continue
        fields = entry.split("\t")
        if len(fields) not in (6, 7):  # an empty value may have lost its tab
            raise UsageError(f"it is neither JSON nor a cookies.txt: line {number} lacks seven tabbed fields")
        domain, has_subdomains, path, secure, expires, name, value = [*fields, ""][:7]
        cookies.append(
            {"name": name, "value": value, "path": path, "expires": expires or None, "secure": secure}
            | {"domain": "." * (has_subdomains.upper() == "TRUE") + domain.lstrip(".")}
            | {"httpOnly": line.startswith("#HttpOnly_")}
        )
    if not cookies:
        raise UsageError("it is a cookies.txt with no cookies in it")
    return cookies
