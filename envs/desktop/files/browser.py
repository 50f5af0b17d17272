"""What Chromium keeps, and the intranet that it can visit."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import parse_qsl

from gui_gym.envs.desktop.files.profiles import MAX_ROWS, Profile, ProfileFiles, old_keys

FOLDER = ".config/chromium/Default"
SERVER = ".config/desktop/intranet"
BAR, OTHER = "1", "2"

# Those that are read, each with the value that a new profile starts with.
SETTINGS: Mapping[str, Any] = {
    **{"homepage": "", "homepage_is_newtabpage": True, "browser.show_home_button": True},
    **{"session.restore_on_startup": 5, "session.startup_urls": ()},  # 5 is a new tab, and 4 these pages
    **{"download.default_directory": "", "download.prompt_for_download": False},
    **{"webkit.webprefs.default_font_size": 16, "webkit.webprefs.minimum_font_size": 0},
    **{"partition.default_zoom_level.x": 0, "bookmark_bar.show_on_all_tabs": True},
    **{"enable_do_not_track": False, "profile.cookie_controls_mode": 2, "https_only_mode_enabled": False},
    **{"safebrowsing.enabled": False, "safebrowsing.enhanced": False, "search.suggest_enabled": False},
    **{"credentials_enable_service": False, "credentials_enable_autosignin": False},
    **{"autofill.profile_enabled": False, "autofill.credit_card_enabled": False},
    **{"translate.enabled": False, "browser.enable_spellchecking": False},
    **{"intl.selected_languages": "en-US,en", "plugins.always_open_pdf_externally": False},
    **{"default_search_provider_data.template_url_data.keyword": "", "profile.name": "Work"},
    **{"browser.theme.color_scheme2": 0, "browser.theme.user_color2": 0},
}
PERMISSIONS = (
    *("notifications", "geolocation", "media_stream_camera", "media_stream_mic", "popups", "javascript"),
    *("images", "cookies", "sound", "automatic_downloads", "clipboard", "mixed_script", "ads", "sensors"),
)
ANY_SITE = "*"

_ROOTS = {"bookmark_bar": BAR, "other": OTHER, "synced": "3"}
_RULINGS = {1: "allow", 2: "block", 3: "ask", 4: "session"}
_QUIET = {
    "browser.has_seen_welcome_page": True,
    "browser.custom_chrome_frame": False,
    "signin.allowed": False,
    "signin.allowed_on_next_startup": False,
    "net.network_prediction_options": 2,
    "alternate_error_pages.enabled": False,
}


@dataclass(frozen=True)
class Bookmark:
    """With no `url` it is a folder. `parent` is a folder's key, `BAR` or `OTHER`."""

    name: str
    url: str = ""
    parent: str = BAR


@dataclass(frozen=True)
class Form:
    """One that was sent to the page `action`, such as "intranet.northwind.example/rooms/booked"."""

    action: str
    fields: Mapping[str, str]


@dataclass
class Browser:
    """Bookmarks' keys are numbers from 4 up. `permissions` maps "notifications HOST" to "allow" or "block".

    `pages` is for set-up. It maps "HOST/PATH" to a file, where the host ends in ".example".
    """

    bookmarks: dict[str, Bookmark] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=lambda: dict(SETTINGS))
    permissions: dict[str, str] = field(default_factory=dict)
    forms: dict[str, Form] = field(default_factory=dict)
    pages: dict[str, bytes] = field(default_factory=dict, compare=False, repr=False)

    def bookmark(self, name: str, url: str = "", parent: str = BAR) -> str:
        """For set-up. Returns its key."""
        key = str(max(map(int, (*self.bookmarks, *_ROOTS.values()))) + 1)
        self.bookmarks[key] = Bookmark(name, url, parent)
        return key


def write(browser: Browser) -> dict[str, bytes]:
    def node(key: str, name: str, url: str = "") -> dict[str, Any]:
        inside = [
            node(at, each.name, each.url) for at, each in browser.bookmarks.items() if each.parent == key
        ]
        kind = {"type": "url", "url": url} if url else {"type": "folder", "children": inside}
        return {"id": key, "name": name, **kind}

    preferences: dict[str, Any] = {}
    chosen = {name: value for name, value in browser.settings.items() if value or SETTINGS[name] is False}
    for name, value in {**_QUIET, **chosen}.items():
        *path, last = name.split(".")
        _branch(preferences, path)[last] = value
    for name, ruling in browser.permissions.items():
        kind, site = name.split()
        number = next(number for number, word in _RULINGS.items() if word == ruling)
        if site == ANY_SITE:
            _branch(preferences, ["profile", "default_content_setting_values"])[kind] = number
        else:
            rules = _branch(preferences, ["profile", "content_settings", "exceptions", kind])
            rules[f"{site},*"] = {"setting": number}
    bookmarks = {"version": 1, "roots": {name: node(key, name) for name, key in _ROOTS.items()}}
    return {
        f"{FOLDER}/Preferences": json.dumps(preferences).encode(),
        ".config/chromium/Local State": b'{"browser": {"hovercard": {"memory_usage_enabled": false}}}',
        f"{FOLDER}/Bookmarks": json.dumps(bookmarks).encode(),
        **{f"{SERVER}/pages/{path}": content for path, content in browser.pages.items()},
    }


def read(files: ProfileFiles) -> Browser:
    preferences = json.loads(files.data(f"{FOLDER}/Preferences") or "{}")
    roots = json.loads(files.data(f"{FOLDER}/Bookmarks") or "{}").get("roots", {})
    bookmarks = dict(pair for name, key in _ROOTS.items() for pair in _bookmarks(roots.get(name, {}), key))
    if len(bookmarks) > MAX_ROWS:
        raise ValueError("There are too many bookmarks.")
    settings = {name: _setting(preferences, name, default) for name, default in SETTINGS.items()}
    forms = {}
    for name in files.names(f"{SERVER}/received"):
        action, _, fields = files.data(f"{SERVER}/received/{name}").decode().partition("\n")
        forms[name] = Form(action, dict(parse_qsl(fields, keep_blank_values=True, max_num_fields=200)))
    return Browser(bookmarks, settings, dict(_permissions(preferences.get("profile", {}))), forms)


def since(now: Browser, start: Browser) -> Browser:
    old = old_keys(now.bookmarks, start.bookmarks, lambda bookmark: bookmark.url or bookmark.name)
    bookmarks = {
        old.get(key, key): replace(each, parent=old.get(each.parent, each.parent))
        for key, each in now.bookmarks.items()
    }
    return replace(now, bookmarks=bookmarks)


def _bookmarks(folder: Mapping[str, Any], key: str) -> Iterator[tuple[str, Bookmark]]:
    for node in folder.get("children", ()):
        yield str(node["id"]), Bookmark(str(node["name"]), str(node.get("url", "")), key)
        yield from _bookmarks(node, str(node["id"]))


def _setting(preferences: dict[str, Any], name: str, default: Any) -> Any:
    *path, last = name.split(".")
    value = _branch(preferences, path).get(last, default)
    return tuple(map(str, value)) if isinstance(default, tuple) else type(default)(value)


def _permissions(profile: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for kind in PERMISSIONS:
        if ruling := _branch(profile, ["default_content_setting_values"]).get(kind):
            yield f"{kind} {ANY_SITE}", _RULINGS[ruling]
        for sites, rule in _branch(profile, ["content_settings", "exceptions", kind]).items():
            yield f"{kind} {sites.removesuffix(',*')}", _RULINGS[rule["setting"]]


def _branch(tree: dict[str, Any], path: list[str]) -> dict[str, Any]:
    for name in path:
        tree = tree.setdefault(name, {})
    return tree


PROFILE = Profile(Browser, write, read, since)
