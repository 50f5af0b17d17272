"""What checkpoints ask of a mailbox, also those of tasks that cross sites."""

import re
from collections.abc import Iterator
from typing import TypeGuard
from urllib.parse import parse_qs, urlsplit

from gui_gym import Evidence, Locale
from gui_gym.apps import _, added, same_text
from gui_gym.apps.looking import is_a_search, visited
from gui_gym.apps.writing import says
from gui_gym.core.translations import spellings
from gui_gym.tasks.apps.files.state import File
from gui_gym.tasks.apps.mail.functions import holds_every_word
from gui_gym.tasks.apps.mail.state import Message

# For `free_fields`: a file may be attached from any folder that has a copy of it.
FROM_ANY_FOLDER = "mail.attachments[*].file.parent"


def only_sent(evidence: Evidence) -> Message | None:
    """The message that the episode sent, if it sent exactly one and left no draft behind.

    It is unmarked, and a reply or a forward keeps its original's subject. That leaves to the caller the
    recipients, the body, which original it quotes, and the subject if it quotes none.
    """
    before, after = evidence.start.mail.messages, evidence.state.mail.messages
    owner = evidence.state.mail.owner
    written: list[Message] = [message for message in added(before, after) if message.sender == owner]
    if len(written) != 1 or written[0].folder != "sent" or not is_unmarked(message := written[0]):
        return None
    quoted = [after.get(key) for key in (message.reply_to, message.forward_of) if key]
    return message if all(each and keeps_the_subject(message, each.subject) for each in quoted) else None


def sent_to(evidence: Evidence, *addresses: str, cc: tuple[str, ...] = ()) -> Message | None:
    """The one sent message, if it went to exactly these people."""
    message = only_sent(evidence)
    return message if message and (message.to, message.cc) == (sorted(addresses), sorted(cc)) else None


def is_fresh(message: Message | None, subject: str) -> TypeGuard[Message]:
    """Whether a message has this subject and quotes no other, as a reply or a forward would."""
    return (
        message is not None
        and not (message.reply_to or message.forward_of)
        and same_text(message.subject, subject)
    )


def is_note(message: Message | None, subject: str, text: str, t: Locale | None = None) -> bool:
    """Whether a message says just this, a greeting and thanks aside. `t` tells who can be greeted."""
    return is_fresh(message, subject) and says(message.body, text, t=t)


def is_forward(message: Message | None, original_id: str, t: Locale | None = None) -> bool:
    """Whether a message passes on this one with no note."""
    return message is not None and message.forward_of == original_id and says(message.body, "", t=t)


def is_forwarded(evidence: Evidence) -> bool:
    """Whether the message with the task's `id` went to its `email`, with no note."""
    return is_forward(sent_to(evidence, evidence.params["email"]), evidence.params["id"], evidence.start.t)


def drafting(evidence: Evidence) -> list[str]:
    """For `allowed_side_effects`: a draft is on the way to a sent message. `only_sent` wants none left."""
    new: list[Message] = added(evidence.start.mail.messages, evidence.state.mail.messages)
    drafts = [message.id for message in new if message.folder == "drafts"]
    files = [attachment.id for key in drafts for attachment in evidence.state.mail.attached(key)]
    return [*(f"mail.messages[{key}]" for key in drafts), *(f"mail.attachments[{key}]" for key in files)]


def same_file(first: File, second: File) -> bool:
    """In name and content, wherever each is."""
    fields = ("name", "size", "text", "photo", "data", "is_folder", "trashed")
    return all(getattr(first, name) == getattr(second, name) for name in fields)


def has_attached(evidence: Evidence, message: Message | None, *file_ids: str) -> bool:
    """Whether a message has just these files of the storage. Unchecked attachments are side effects."""
    files = [each.file for each in evidence.state.mail.attached(message.id)] if message else []
    wanted = [evidence.start.files.records[key] for key in file_ids]
    return (
        message is not None
        and len(files) == len(wanted)
        and all(any(same_file(file, original) for file in files) for original in wanted)
    )


def is_unmarked(message: Message | None) -> bool:
    """Whether a sent message was given no star and no label, and was not marked as unread."""
    return message is not None and message.read and not (message.starred or message.labels)


def keeps_the_subject(message: Message, subject: str) -> bool:
    """A reply by API has none, unless it is given one."""
    return not message.subject or same_text(_without_prefixes(message.subject), _without_prefixes(subject))


def _without_prefixes(subject: str) -> str:
    """The app puts "Re: " or "Fwd: " in front, in the episode's language."""
    own = [each.rstrip(":： ") for prefix in (_("Re: "), _("Fwd: ")) for each in spellings(prefix)]
    words = "|".join(map(re.escape, ("fw", *own)))
    return re.sub(rf"^(?:(?:{words})[:：]\s*)+", "", subject, flags=re.IGNORECASE)


def looked_for(evidence: Evidence, known: str, folder: str) -> bool:
    """Whether it opened the folder, or searched it for words of `known`, which would have found the mail."""
    return visited(evidence, f"mail:/folder/{folder}") or any(
        (not text or is_a_search(text)) and holds_every_word(known, text)
        for search in _searches(evidence, folder)
        for text in [_without_operators(search, folder) if evidence.start.t.is_hard else search]
    )


def _without_operators(text: str, folder: str) -> str:
    """Those that say where the words stand. Any other operator stays, and so makes the search fall short."""
    return re.sub(rf"(?i)(?<!\S)(?:(?:from|subject)[:：]|in[:：](?:anywhere|{folder})\b)", "", text).strip()


def _searches(evidence: Evidence, folder: str) -> Iterator[str]:
    for event in evidence.events:
        if event.kind == "visit" and event.name.startswith("mail:/search?"):
            yield from parse_qs(urlsplit(event.name).query).get("q", ())
        if event.kind == "call" and event.name == "mail_search" and event.data["folder"] in (None, folder):
            yield event.data["text"]
    if evidence.url == "mail:/search":  # the phone searches as one types, so the words are only on its screen
        yield from filter(str.strip, evidence.typed())
