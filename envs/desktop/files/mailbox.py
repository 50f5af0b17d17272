"""What Thunderbird keeps, and what its mail server was sent."""

import contextlib
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import quote, unquote

from gui_gym.envs.desktop.files import contacts, mails
from gui_gym.envs.desktop.files.contacts import Contact, MailingList
from gui_gym.envs.desktop.files.mail_preferences import ACCOUNT, PREFERENCES, STYLE, VIEWS
from gui_gym.envs.desktop.files.mails import Mail
from gui_gym.envs.desktop.files.profiles import MAX_ROWS, Profile, ProfileFiles, old_keys

FOLDER = ".thunderbird/default"
SERVER = ".config/desktop/post"
# Thunderbird makes these whenever it needs them, so they are always there.
OWN_FOLDERS = ("Inbox", "Drafts", "Sent", "Archives", "Junk", "Trash")

_MAIL = f"{FOLDER}/Mail/Local Folders"
_MADE_LATER = ("Templates", "Unsent Messages")
_IDENTITY = {"name": "fullName", "address": "useremail", "signature": "htmlSigText", "reply_to": "reply_to"}
_IDENTITY |= {"organization": "organization", "always_cc": "doCcList", "always_bcc": "doBccList"}
_PREFERENCE = re.compile(r'^user_pref\("([^"\n]*)", (.*)\);$', re.MULTILINE)
_WATCHED = re.compile(r"mail\.account\.\w+\.(identities|server)|mailnews\.tags\.[^.]+\.tag")
_NOT_MAIL = re.compile(r".*\.(msf|dat|html|json)|\..*|nstmp.*")
_OCCASIONS = {"new mail": 0x01, "sending": 0x40, "archiving": 0x80}
_BY_HAND, _AFTER_JUNK = 0x10, 0x20  # the second is for new mail too, once junk is sorted out
_MAX_DEPTH = 10


@dataclass(frozen=True)
class Filter:
    """`conditions` is as "AND (from,contains,kim)", and an action as "Move to folder: Projects/Atlas".

    `occasions` has when it runs by itself: on "new mail", "sending" or "archiving".
    """

    name: str
    conditions: str
    actions: tuple[str, ...]
    is_enabled: bool = True
    occasions: tuple[str, ...] = ("new mail",)


def _a_user() -> dict[str, str]:
    return dict.fromkeys(_IDENTITY, "") | {"name": "User", "address": "user@desktop.example"}


@dataclass
class Mailbox:
    """`mails` has those in folders, drafts too. `sent` has what the server got, in place of its copy in Sent.

    `folders` has the user's own, by path. `setup` has the accounts and tags, and `events` the calendar.
    """

    identity: dict[str, str] = field(default_factory=_a_user)
    folders: dict[str, bool] = field(default_factory=dict)
    mails: dict[str, Mail] = field(default_factory=dict)
    sent: dict[str, Mail] = field(default_factory=dict)
    contacts: dict[str, Contact] = field(default_factory=dict)
    lists: dict[str, MailingList] = field(default_factory=dict)
    filters: dict[str, Filter] = field(default_factory=dict)
    setup: dict[str, str] = field(default_factory=dict)
    events: dict[str, str] = field(default_factory=dict)


def _script(values: Mapping[str, object]) -> bytes:
    return "".join(f'user_pref("{name}", {json.dumps(value)});\n' for name, value in values.items()).encode()


def write(box: Mailbox) -> dict[str, bytes]:
    chosen = {f"mail.identity.id1.{_IDENTITY[name]}": value for name, value in box.identity.items() if value}
    chosen |= {"mail.server.server1.name": box.identity["address"]}
    chosen |= {f"mailnews.tags.{word}.tag": name for word, name in mails.TAGS.items()}
    files = {
        f"{FOLDER}/prefs.js": _script({**PREFERENCES, **chosen}),
        f"{FOLDER}/chrome/userChrome.css": STYLE,
        f"{FOLDER}/{contacts.PERSONAL}.sqlite": contacts.packed(box.contacts, box.lists),
        f"{_MAIL}/msgFilterRules.dat": "".join(['version="9"\nlogging="no"\n', *_rules(box)]).encode(),
    }
    opened = [ACCOUNT, *(f"{ACCOUNT}/{quote(folder)}" for folder in box.folders)]
    views = {**VIEWS, "folderTree.json": {"open": {"all": opened}}}
    files |= {f"{FOLDER}/{name}": json.dumps(view).encode() for name, view in views.items()}
    for folder in {*OWN_FOLDERS, *box.folders, *(mail.folder for mail in box.mails.values())}:
        inside = [(key, mail) for key, mail in box.mails.items() if mail.folder == folder]
        files[f"{_MAIL}/{folder.replace('/', '.sbd/')}"] = mails.packed(inside)
    return files


def read(files: ProfileFiles) -> Mailbox:
    chosen: dict[str, Any] = {}
    for name, value in _PREFERENCE.findall(files.data(f"{FOLDER}/prefs.js").decode()):
        with contextlib.suppress(ValueError):
            chosen[name] = json.loads(value, strict=False)
    box = Mailbox({name: str(chosen.get(f"mail.identity.id1.{key}", "")) for name, key in _IDENTITY.items()})
    box.setup = {name: str(value) for name, value in chosen.items() if _WATCHED.fullmatch(name)}
    delivered = set()
    for name in files.names(f"{SERVER}/received"):
        recipients, _, content = files.data(f"{SERVER}/received/{name}").partition(b"\n")
        key, mail, _ = mails.parsed(content)
        blind = [each for each in recipients.decode().lower().split() if each not in (*mail.to, *mail.cc)]
        box.sent[name] = replace(mail, bcc=tuple(blind), is_read=True)
        delivered.add(key)
    for folder, path in _folders(files, _MAIL, ""):
        if folder not in (*OWN_FOLDERS, *_MADE_LATER):
            box.folders[folder] = True
        for key, mail in mails.unpacked(files.data(path)):
            if len(box.mails) > MAX_ROWS:
                raise ValueError("There is too much mail.")
            if key not in delivered or folder != "Sent":
                box.mails[f"{key} ({len(box.mails)})" if key in box.mails else key] = replace(
                    mail, folder=folder
                )
    box.contacts, box.lists = contacts.unpacked(files, FOLDER)
    for rule in _filters(files.data(f"{_MAIL}/msgFilterRules.dat").decode()):
        box.filters[f"{rule.name} ({len(box.filters)})" if rule.name in box.filters else rule.name] = rule
    queries = ("SELECT id, title FROM cal_events", "SELECT id, title FROM cal_todos")
    for rows in files.rows(f"{FOLDER}/calendar-data/local.sqlite", *queries):
        box.events |= {str(key): str(title) for key, title in rows}
    return box


def _folders(files: ProfileFiles, place: str, above: str) -> Iterator[tuple[str, str]]:
    """Each folder's path in Thunderbird, and its file's."""
    for name in files.names(place):
        if name.endswith(".sbd") and above.count("/") < _MAX_DEPTH:
            yield from _folders(files, f"{place}/{name}", f"{above}{name.removesuffix('.sbd')}/")
        elif not _NOT_MAIL.fullmatch(name):
            yield above + name, f"{place}/{name}"


def _rules(box: Mailbox) -> Iterator[str]:
    for rule in box.filters.values():
        lines = [("name", rule.name), ("enabled", "yes" if rule.is_enabled else "no")]
        lines.append(("type", str(_BY_HAND + sum(_OCCASIONS[each] for each in rule.occasions))))
        for action, _, value in (each.partition(": ") for each in rule.actions):
            value = f"{ACCOUNT}/{quote(value)}" if action.endswith("folder") else value
            lines += [("action", action), *[("actionValue", value)] * bool(value)]
        for name, value in [*lines, ("condition", rule.conditions)]:
            yield '{}="{}"\n'.format(name, value.replace('"', '\\"'))


def _filters(text: str) -> Iterator[Filter]:
    for block in re.split(r'(?m)^(?=name=")', text)[1:]:
        lines = [
            (name, value.replace('\\"', '"')) for name, value in re.findall(r'(?m)^(\w+)="(.*)"$', block)
        ]
        actions: list[str] = []
        for name, value in lines:
            if name == "action":
                actions.append(value)
            elif name == "actionValue":
                actions[-1] += f": {unquote(value.removeprefix(f'{ACCOUNT}/'))}"
        fields = dict(lines)
        is_on, bits = fields["enabled"] == "yes", int(fields["type"])
        bits |= _OCCASIONS["new mail"] * bool(bits & _AFTER_JUNK)
        occasions = tuple(name for name, bit in _OCCASIONS.items() if bits & bit)
        yield Filter(fields["name"], fields.get("condition", ""), tuple(actions), is_on, occasions)


def since(now: Mailbox, start: Mailbox) -> Mailbox:
    old = old_keys(now.contacts, start.contacts, lambda contact: contact.name)
    lists = {
        key: replace(each, members=tuple(sorted(old.get(member, member) for member in each.members)))
        for key, each in now.lists.items()
    }
    return replace(now, contacts={old.get(key, key): each for key, each in now.contacts.items()}, lists=lists)


PROFILE = Profile(Mailbox, write, read, since, harmless=["mails[*].is_read -> True"])
