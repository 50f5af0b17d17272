"""What a user can do with their mail."""

import re

from gui_gym.apps import Day, World, _, new_id, require
from gui_gym.tasks.apps.mail import MAIL
from gui_gym.tasks.apps.mail.searching import matcher, names_a_folder, plain_text
from gui_gym.tasks.apps.mail.state import Contact, Folder, Label, Message

SEPARATORS = re.compile(r"[,;，；、]")
_ADDRESS = re.compile(r"[^\s@<>]+@[^\s@<>]+\.[^\s@<>.]+")


@MAIL.function
def search(world: World, text: str = "", folder: Folder | None = None) -> list[Message]:
    """Messages that hold every word of the text, newest first. Spam and trash count only by name."""
    mailbox, has_operators = MAIL.of(world), world.t.is_hard
    is_anywhere = folder or (has_operators and names_a_folder(text))
    listed = [m for m in mailbox.newest_first(folder) if is_anywhere or m.folder not in ("spam", "trash")]
    if has_operators:
        return list(filter(matcher(mailbox, text), listed))
    return [message for message in listed if holds_every_word(plain_text(message), text)]


def holds_every_word(haystack: str, text: str) -> bool:
    return all(word in haystack.casefold() for word in re.findall(r'[^\s"“”]+', text.casefold()))


@MAIL.function
def read(world: World, message_id: str) -> Message:
    """Open a message, which marks it as read."""
    message = MAIL.of(world).messages[message_id]
    message.read = True
    return message


@MAIL.function
def mark(world: World, ids: list[str], read: bool) -> None:
    """Mark messages as read or unread."""
    for message in _chosen(world, ids):
        message.read = read


@MAIL.function
def star(world: World, message_id: str, starred: bool) -> None:
    """Star a message, or take its star away."""
    MAIL.of(world).messages[message_id].starred = starred


@MAIL.function
def move(world: World, ids: list[str], folder: Folder) -> None:
    """Move messages to the archive, spam, the trash or the inbox. One's own go back to sent or drafts."""
    require(folder not in ("sent", "drafts"), world.t("Mail cannot be moved there."))
    for message in _chosen(world, ids):
        message.folder = message.home if folder == "inbox" else folder


@MAIL.function
def delete_forever(world: World, ids: list[str]) -> None:
    """Delete drafts, spam or messages in the trash for good."""
    mailbox, messages = MAIL.of(world), _chosen(world, ids)
    disposable = all(message.folder in ("drafts", "spam", "trash") for message in messages)
    require(disposable, world.t("Move it to the trash first."))
    for message in messages:
        del mailbox.messages[message.id]
        mailbox.detach(message.id)
        if message.home == "sent":
            mailbox.sent_and_deleted.append(message.id)


@MAIL.function
def set_label(world: World, ids: list[str], label_id: str, applied: bool = True) -> None:
    """Put a label on messages, or take it off."""
    label = MAIL.of(world).labels[label_id]
    for message in _chosen(world, ids):
        message.labels = sorted({*message.labels, label.id} if applied else {*message.labels} - {label.id})


@MAIL.function
def create_label(world: World, name: str) -> str:
    """Create a label and return its id."""
    labels, t = MAIL.of(world).labels, world.t
    require(name, t("Enter a name."))
    require(
        all(name.casefold() != label.name.casefold() for label in labels.values()), t("That label exists.")
    )
    label = Label(new_id(labels, name), name)
    labels[label.id] = label
    return label.id


@MAIL.function
def delete_label(world: World, label_id: str) -> None:
    """Delete a label. Its messages stay."""
    mailbox = MAIL.of(world)
    del mailbox.labels[label_id]
    for message in mailbox.messages.values():
        message.labels = [label for label in message.labels if label != label_id]


@MAIL.sensitive("sending")
def send(
    world: World,
    to: str,
    subject: str = "",
    body: str = "",
    cc: str = "",
    reply_to: str = "",
    forward_of: str = "",
    draft_id: str = "",
    as_draft: bool = False,
) -> str:
    """Send a message, or save it as a draft. Recipients are addresses or contact names, split by commas."""
    mailbox, t = MAIL.of(world), world.t
    recipients, copies = _addresses(world, to), _addresses(world, cc)
    require(recipients or as_draft, t("Add at least one recipient."))
    require(not (reply_to and forward_of), t("Either reply or forward."))
    require(all(key in mailbox.messages for key in (reply_to, forward_of) if key), t("The original is gone."))
    require(not draft_id or mailbox.messages[draft_id].folder == "drafts", t("That is not a draft."))
    key = draft_id or new_id(mailbox.messages, subject, world.now)
    folder: Folder = "drafts" if as_draft else "sent"
    message = Message(key, mailbox.owner, recipients, subject, body, world.now, folder, copies, read=True)
    message.reply_to, message.forward_of, message.home = reply_to, forward_of, folder
    mailbox.messages[key] = message
    return key


@MAIL.function
def list_contacts(world: World) -> list[Contact]:
    """The address book, by name."""
    return sorted(
        MAIL.of(world).contacts.values(), key=lambda contact: world.t(contact.name.casefold(), contact.email)
    )


@MAIL.function
def save_contact(world: World, name: str, email: str, phone: str = "", contact_id: str = "") -> str:
    """Add a contact or, given its id, change one."""
    contacts, t = MAIL.of(world).contacts, world.t
    require(name, t(_("Enter a name.", "functions")))
    require(_ADDRESS.fullmatch(email), t("Enter a valid email address."))
    key = contacts[contact_id].id if contact_id else new_id(contacts, name, email.lower())
    contacts[key] = Contact(key, name, email.lower(), phone)
    return key


@MAIL.function
def delete_contact(world: World, contact_id: str) -> None:
    """Remove a contact."""
    del MAIL.of(world).contacts[contact_id]


@MAIL.function
def set_signature(world: World, signature: str) -> None:
    """Set the text that is shown under sent messages."""
    MAIL.of(world).settings.signature = signature


@MAIL.function
def set_away(world: World, away: bool, until: Day | None = None, message: str = "") -> None:
    """Turn the automatic reply on or off."""
    settings, t = MAIL.of(world).settings, world.t
    require(message or not away, t("Write the automatic reply."))
    require(until is None or until >= world.now.date(), t("The last day is in the past."))
    settings.away, settings.away_until, settings.away_message = away, until, message


def _chosen(world: World, ids: list[str]) -> list[Message]:
    require(ids, world.t("Select at least one message."))
    return [MAIL.of(world).messages[key] for key in dict.fromkeys(ids)]


def _addresses(world: World, text: str) -> list[str]:
    contacts = MAIL.of(world).contacts.values()
    by_name = {contact.name.casefold(): contact.email for contact in contacts}
    addresses: list[str] = []
    for entry in filter(None, map(str.strip, SEPARATORS.split(text.casefold()))):
        namesakes = {contact.email for contact in contacts if contact.name.casefold() == entry}
        require(len(namesakes) < 2 or not world.t.is_hard, world.t("Several contacts have that name."))
        found = (
            [by_name[entry]]
            if entry in by_name
            else [word for word in re.split(r"[\s<>]", entry) if _ADDRESS.fullmatch(word)]
        )
        require(found, world.t('"{entry}" is not an address or a contact.', entry=entry[:60]))
        addresses += found
    return sorted(set(addresses))
