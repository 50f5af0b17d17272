"""Letters to and from the bytes of an email."""

import base64
import contextlib
import datetime
import email
import re
from collections.abc import Iterator
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from email.message import Message
from email.utils import format_datetime, getaddresses, parsedate_to_datetime

from gui_gym.tasks.real_apps.roundcube.state import Attachment, Letter

ENCLOSED = "message/rfc822"  # stands for the name of an attached email, whose text is then its id

_OPTIONS = ("Reply-To", "Mail-Followup-To", "X-Priority", "Disposition-Notification-To", "Resent-To")


def to_bytes(letter: Letter) -> bytes:
    """For our own ASCII texts only: the `email` package would take most of a reset's time."""
    names = dict(zip((*letter.to, *letter.cc), letter.names, strict=True))
    headers = {
        "Message-ID": f"<{letter.id}@mail.example>",
        "Date": format_datetime(letter.date.replace(tzinfo=datetime.timezone.utc)),
        "From": f'"{letter.sender_name}" <{letter.sender}>',
        "To": ", ".join(f'"{names[address]}" <{address}>' for address in letter.to),
        "Cc": ", ".join(f'"{names[address]}" <{address}>' for address in letter.cc),
        "Subject": letter.subject,
        **dict.fromkeys(("In-Reply-To", "References"), letter.parent and f"<{letter.parent}@mail.example>"),
        "MIME-Version": "1.0",
    }
    content = f"Content-Type: text/plain; charset=UTF-8\n\n{letter.body}\n"
    if letter.attachments:
        files = [
            f"Content-Type: text/{'csv' if name.endswith('.csv') else 'plain'}; charset=UTF-8\n"
            f'Content-Disposition: attachment; filename="{name}"\nContent-Transfer-Encoding: base64\n\n'
            + base64.encodebytes(text.encode()).decode()
            for name, text in letter.attachments
        ]
        parts = "".join(f"--=_part\n{part}\n" for part in (content, *files))
        content = f'Content-Type: multipart/mixed; boundary="=_part"\n\n{parts}--=_part--\n'
    return ("".join(f"{name}: {value}\n" for name, value in headers.items() if value) + content).encode(
        "ascii"
    )


def from_bytes(data: bytes) -> Letter:
    """Any bytes give a letter. Recipients that only `Envelope-To` lines name are blind copies."""
    message = email.message_from_bytes(data)
    sender_name, sender = [*_people(message, "From"), ("", "")][0]
    to, cc = _addresses(message, "To"), _addresses(message, "Cc")
    unnamed = [address for address in _addresses(message, "Envelope-To") if address not in (*to, *cc)]
    texts, attachments = [], []
    for part in _leaves(message):
        if part.is_multipart():
            attachments.append(Attachment(ENCLOSED, _last_id(next(_inner(part)), "Message-ID")))
        elif part.get_filename() or part.get_content_type() != "text/plain":
            attachments.append(Attachment(_decoded(part.get_filename("")), _text(part)))
        else:
            texts.append(_text(part))
    date = datetime.datetime.min
    with contextlib.suppress(ValueError, OverflowError):
        date = parsedate_to_datetime(str(message["Date"])).replace(tzinfo=None)
    return Letter(
        id=_last_id(message, "Message-ID"),
        subject=_decoded(message.get("Subject", "")),
        sender=sender,
        sender_name=_decoded(sender_name),
        to=to,
        cc=cc,
        bcc=tuple(dict.fromkeys([*_addresses(message, "Bcc"), *unnamed])),
        names=tuple(_decoded(name) for header in ("To", "Cc") for name, _ in _people(message, header)),
        body="\n".join(texts).strip(),
        attachments=tuple(attachments),
        parent=_last_id(message, "In-Reply-To") or _last_id(message, "References"),
        options=tuple(name for name in _OPTIONS if name in message),
        date=date,
    )


def _leaves(part: Message) -> Iterator[Message]:
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
        return
    for inner in _inner(part):
        # Roundcube makes the plain text of an HTML message from the same words.
        if (part.get_content_subtype(), inner.get_content_type()) != ("alternative", "text/html"):
            yield from _leaves(inner)


def _inner(part: Message) -> Iterator[Message]:
    yield from (inner for inner in part.get_payload() if isinstance(inner, Message))
    if not part.get_payload():
        yield Message()


def _text(part: Message) -> str:
    data = part.get_payload(decode=True)
    return data.decode(errors="replace").replace("\r\n", "\n") if isinstance(data, bytes) else ""


def _decoded(header: object) -> str:
    text = str(header)
    with contextlib.suppress(HeaderParseError, LookupError, ValueError):
        text = str(make_header(decode_header(text)))
    return " ".join(text.split())


def _people(message: Message, header: str) -> list[tuple[str, str]]:
    found = getaddresses([str(value) for value in message.get_all(header, [])])
    return [(name, address.lower()) for name, address in found if address]


def _addresses(message: Message, header: str) -> tuple[str, ...]:
    return tuple(address for _, address in _people(message, header))


def _last_id(message: Message, header: str) -> str:
    ids: list[str] = re.findall(r"<([^<>@]*)@", str(message.get(header, "")))
    return ids[-1] if ids else ""
