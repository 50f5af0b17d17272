"""What a Roundcube account holds, as checkpoints read it."""

import datetime
from dataclasses import dataclass, field
from typing import NamedTuple


class Attachment(NamedTuple):
    name: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Letter:
    """A message. `id` is its Message-ID up to the @, and `parent` that of the one it answers or forwards.

    `names` stand beside the addresses in To and Cc. `options` are the further headers that a writer can
    choose, such as a priority.
    """

    id: str
    subject: str
    sender: str
    sender_name: str
    to: tuple[str, ...]
    cc: tuple[str, ...] = ()
    bcc: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    body: str
    attachments: tuple[Attachment, ...] = ()
    parent: str = ""
    options: tuple[str, ...] = ()
    date: datetime.datetime

    set_by_app = ("date",)


@dataclass(frozen=True, kw_only=True)
class Mail(Letter):
    """A message in a folder. The names of nested folders are joined by dots."""

    folder: str
    seen: bool = True
    flagged: bool = False
    deleted: bool = False


@dataclass(frozen=True)
class Folder:
    subscribed: bool


@dataclass(frozen=True, kw_only=True)
class Contact:
    """`labels` say which kind each address and number is, and `other` has the card's remaining lines."""

    name: str
    first_name: str
    surname: str
    emails: tuple[str, ...]
    phones: tuple[str, ...]
    labels: tuple[str, ...]
    organization: str
    job_title: str
    other: tuple[str, ...] = ()
    groups: tuple[int, ...] = ()


@dataclass(frozen=True)
class Group:
    name: str


@dataclass(frozen=True, kw_only=True)
class Identity:
    name: str
    email: str
    organization: str
    signature: str
    reply_to: str = ""
    bcc: str = ""
    is_html: bool = False
    is_default: bool = False


class Lookup(NamedTuple):
    """A list of mail that was shown. `scope` is "base", "sub" or "all", and `fields` were searched.

    `is_filtered` is true if something else narrowed it, other than having an attachment.
    """

    folder: str
    scope: str
    text: str
    fields: tuple[str, ...]
    is_filtered: bool


@dataclass(frozen=True, kw_only=True)
class Account:
    """`sent` is what reached the mail server, in order. Its copies, in Sent or elsewhere, are left out.

    `preferences` are those that differ from Roundcube's defaults, less sorting and other ways of looking.
    """

    mails: dict[str, Mail]
    drafts: dict[str, Letter]
    sent: dict[int, Letter]
    folders: dict[str, Folder]
    contacts: dict[int, Contact]
    groups: dict[int, Group]
    identities: dict[int, Identity]
    responses: dict[int, dict[str, object]]
    searches: dict[int, dict[str, object]]
    preferences: dict[str, str]
    lookups: tuple[Lookup, ...] = field(default=(), compare=False)
