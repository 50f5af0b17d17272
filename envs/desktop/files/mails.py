"""Mail as Thunderbird stores it: a folder is one mbox file, with each mail's flags among its headers."""

import datetime
import email
import email.policy
import html
import mimetypes
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from email.message import EmailMessage
from email.utils import format_datetime, getaddresses, parsedate_to_datetime
from functools import lru_cache
from typing import Any, ClassVar

# The tags of a new profile, by their keywords.
TAGS = {f"$label{n}": name for n, name in enumerate(("Important", "Work", "Personal", "To Do", "Later"), 1)}

_READ, _STARRED, _DELETED = 0x1, 0x4, 0x8
_KEYWORDS_ROOM = 80  # Thunderbird writes tags into the file only where they fit
_SEPARATOR = re.compile(rb"^From [^\n]*\n", re.MULTILINE)
_MAX_HEADERS = 8000  # bytes; the library is slow on long ones
_MAX_CACHED = 1 << 16


@dataclass(frozen=True)
class Mail:
    """`sender` is "Name <address>", and `to`, `cc` and `bcc` are addresses. `answers` is another mail's key.

    A mail that was sent has no `folder`. A mail that is attached to it has the name "KEY.eml".
    """

    set_by_app: ClassVar[tuple[str, ...]] = ("date",)

    sender: str
    to: tuple[str, ...]
    subject: str
    body: str
    date: datetime.datetime | None = None
    folder: str = ""
    cc: tuple[str, ...] = ()
    bcc: tuple[str, ...] = ()
    attachments: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    answers: str = ""
    is_read: bool = True
    is_starred: bool = False
    tags: tuple[str, ...] = ()


def packed(mails: Iterable[tuple[str, Mail]]) -> bytes:
    return b"".join(b"From - Thu Jan 01 00:00:00 2026\n%s\n" % _message(*each) for each in mails)


def unpacked(data: bytes) -> Iterator[tuple[str, Mail]]:
    """Each with its key. What was deleted or moved stays in the file, with a flag."""
    for piece in _SEPARATOR.split(data)[1:]:
        key, mail, is_deleted = parsed(re.sub(rb"(?m)^>(>*From )", rb"\1", piece))
        if not is_deleted:
            yield key, mail


def parsed(data: bytes) -> tuple[str, Mail, bool]:
    return (_parsed if len(data) < _MAX_CACHED else _parsed.__wrapped__)(data)


@lru_cache(maxsize=512)
def _parsed(data: bytes) -> tuple[str, Mail, bool]:
    data = data.replace(b"\r\n", b"\n")
    if len(data.partition(b"\n\n")[0]) > _MAX_HEADERS:
        raise ValueError("A mail's headers are too long.")
    message: Any = email.message_from_bytes(data, policy=email.policy.default)
    status, keywords = (
        int(message.get("X-Mozilla-Status", "0"), 16),
        message.get("X-Mozilla-Keys", "").split(),
    )
    to, cc, bcc = (
        tuple(address.lower() for _, address in getaddresses(message.get_all(name, [])) if address)
        for name in ("To", "Cc", "Bcc")
    )
    mail = Mail(
        *(str(message.get("From", "")), to, str(message.get("Subject", "")), _text(message)),
        date=parsedate_to_datetime(message["Date"]).replace(tzinfo=None) if "Date" in message else None,
        cc=cc,
        bcc=bcc,
        attachments=_attachments(message),
        answers=_key(message.get("In-Reply-To", "")),
        is_read=bool(status & _READ),
        is_starred=bool(status & _STARRED),
        tags=tuple(sorted(TAGS.get(word, word) for word in keywords if word not in ("junk", "nonjunk"))),
    )
    return _key(message.get("Message-ID", "")), mail, bool(status & _DELETED)


def _key(message_id: object) -> str:
    return str(message_id).strip().removeprefix("<").partition("@")[0]


def _text(message: Any) -> str:
    if not (part := message.get_body(("plain", "html"))):
        return ""
    text: str = part.get_content()
    if part.get_content_subtype() == "html":
        text = html.unescape(re.sub(r"<[^<>]*>", "", re.sub(r"(?i)<(br|/p|/tr|/div)\b", r"\n\g<0>", text)))
    return "\n".join(line.rstrip() for line in text.strip().splitlines())


def _attachments(message: Any) -> dict[str, bytes]:
    found: dict[str, bytes] = {}
    for part in message.iter_attachments():
        is_mail = part.get_content_type() == "message/rfc822"
        name = f"{_key(part.get_content()['Message-ID'])}.eml" if is_mail else part.get_filename("")
        found[f"{name} ({len(found)})" if name in found else name] = part.get_payload(decode=True) or b""
    return found


def _message(key: str, mail: Mail) -> bytes:
    message = EmailMessage()
    headers = {
        **{"Message-ID": f"<{key}@mail.example>", "From": mail.sender, "Subject": mail.subject},
        **{"To": ", ".join(mail.to), "Cc": ", ".join(mail.cc), "Bcc": ", ".join(mail.bcc)},
        "Date": mail.date and format_datetime(mail.date.replace(tzinfo=datetime.timezone.utc)),
        **dict.fromkeys(("In-Reply-To", "References"), mail.answers and f"<{mail.answers}@mail.example>"),
    }
    for name, value in headers.items():
        if value:
            message[name] = value
    message.set_content(mail.body, cte="8bit")
    for name, content in mail.attachments.items():
        kind, _, subtype = (mimetypes.guess_type(name)[0] or "application/octet-stream").partition("/")
        message.add_attachment(content, kind, subtype, filename=name)
        message.set_boundary(f"part-{key}")
    keywords = " ".join(word for word, name in TAGS.items() if name in mail.tags).ljust(_KEYWORDS_ROOM)
    status = _READ * mail.is_read | _STARRED * mail.is_starred
    flags = f"X-Mozilla-Status: {status:04x}\nX-Mozilla-Status2: 00000000\nX-Mozilla-Keys: {keywords}\n"
    return flags.encode() + re.sub(rb"(?m)^>*From ", rb">\g<0>", message.as_bytes())
