"""What the site and the phone app show alike."""

from collections.abc import Callable

from gui_gym.apps import View, World, _
from gui_gym.apps.faces import Face
from gui_gym.tasks.apps.mail import MAIL
from gui_gym.tasks.apps.mail.functions import read, search
from gui_gym.tasks.apps.mail.state import Folder, Message

# Each with its icon and its name.
FOLDERS = {
    "inbox": ("inbox", _("Inbox")),
    "starred": ("star", _("Starred")),
    "sent": ("send", _("Sent")),
    "drafts": ("file", _("Drafts")),
    "archive": ("archive", _("Archive")),
    "spam": ("shield-alert", _("Spam")),
    "trash": ("trash-2", _("Trash")),
}


def add_shared_pages(face: Face, view: Callable[..., View]) -> None:
    """Declare the lists, a message and the settings. `view(world, template, section, **values)` draws one."""

    @face.page("/")
    @face.page("/folder/{folder}")
    def folder_page(world: World, folder: Folder = "inbox", unread: bool = False) -> View:
        messages = listed(MAIL.of(world).newest_first(folder), unread)
        return view(world, "list.html", folder, title=world.t(FOLDERS[folder][1]), messages=messages)

    @face.page("/starred")
    def starred_page(world: World, unread: bool = False) -> View:
        messages = listed([message for message in search(world) if message.starred], unread)
        return view(world, "list.html", "starred", title=world.t(FOLDERS["starred"][1]), messages=messages)

    @face.page("/label/{label_id}")
    def label_page(world: World, label_id: str, unread: bool = False) -> View:
        title = MAIL.of(world).labels[label_id].name
        messages = listed([message for message in search(world) if label_id in message.labels], unread)
        return view(world, "list.html", label_id, title=title, messages=messages)

    @face.page("/message/{message_id}", on_visit=read)
    def message_page(world: World, message_id: str) -> View:
        message = MAIL.of(world).messages[message_id]
        return view(world, "message.html", message.folder, message=message)

    @face.page("/settings")
    def settings_page(world: World) -> View:
        return view(world, "settings.html", "settings")


def listed(messages: list[Message], only_unread: bool) -> list[Message]:
    return [message for message in messages if not (only_unread and message.read)]


def folders(world: World) -> dict[str, tuple[str, str]]:
    return {key: (icon, world.t(name)) for key, (icon, name) in FOLDERS.items()}


def compose_form(
    world: World, to: str = "", reply_to: str = "", forward_of: str = "", draft_id: str = ""
) -> dict[str, str]:
    """What the fields of a new message, a reply, a forward or a draft start with."""
    mailbox, t = MAIL.of(world), world.t
    form = {"to": to, "cc": "", "subject": "", "body": "", "reply_to": reply_to, "forward_of": forward_of}
    if draft_id:
        draft = mailbox.messages[draft_id]
        form = {key: getattr(draft, key) for key in form}
        form |= {"to": ", ".join(draft.to), "cc": ", ".join(draft.cc)}
    elif reply_to:
        original = mailbox.messages[reply_to]
        readers = original.to if original.sender == mailbox.owner else [original.sender.email]
        form |= {"to": ", ".join(readers), "subject": t("Re: ") + original.subject}
    elif forward_of:
        form["subject"] = t("Fwd: ") + mailbox.messages[forward_of].subject
    return form
