"""Postbox on the web."""

from typing import Any

from gui_gym.apps import SiteFace, View, World, _
from gui_gym.tasks.apps.mail import MAIL
from gui_gym.tasks.apps.mail.functions import list_contacts, read, search
from gui_gym.tasks.apps.mail.presenting import FOLDERS, compose_form
from gui_gym.tasks.apps.mail.state import Folder, Message

SITE = SiteFace(MAIL, _("Postbox"), "mail", host="mail.postbox.example", colour="#2563eb")


def _view(world: World, template: str, section: str, **values: Any) -> View:
    mailbox = MAIL.of(world)
    folders = {key: (icon, world.t(*names)) for key, (icon, *names) in FOLDERS.items()}
    names = {contact.email: contact.name for contact in mailbox.contacts.values()}
    return View(template, mailbox=mailbox, folders=folders, names=names, section=section, **values)


def _listing(world: World, section: str, title: str, messages: list[Message], unread: bool) -> View:
    return _view(
        world, "list.html", section, title=title, messages=[m for m in messages if not (unread and m.read)]
    )


@SITE.page("/")
@SITE.page("/folder/{folder}")
def folder_page(world: World, folder: Folder = "inbox", unread: bool = False) -> View:
    return _listing(world, folder, world.t(*FOLDERS[folder][1:]), search(world, folder=folder), unread)


@SITE.page("/starred")
def starred_page(world: World, unread: bool = False) -> View:
    starred = [message for message in search(world) if message.starred]
    return _listing(world, "starred", world.t(*FOLDERS["starred"][1:]), starred, unread)


@SITE.page("/label/{label_id}")
def label_page(world: World, label_id: str, unread: bool = False) -> View:
    labelled = [message for message in search(world) if label_id in message.labels]
    return _listing(world, label_id, MAIL.of(world).labels[label_id].name, labelled, unread)


@SITE.page("/search")
def search_page(world: World, q: str = "", unread: bool = False) -> View:
    return _listing(world, "search", world.t("Search results"), search(world, q), unread)


@SITE.page("/message/{message_id}", on_visit=read)
def message_page(world: World, message_id: str) -> View:
    message = MAIL.of(world).messages[message_id]
    return _view(world, "message.html", message.folder, message=message)


@SITE.page("/compose")
def compose_page(
    world: World, to: str = "", reply_to: str = "", forward_of: str = "", draft_id: str = ""
) -> View:
    form = compose_form(world, to, reply_to, forward_of, draft_id)
    return _view(world, "compose.html", "compose", form=form, draft_id=draft_id)


@SITE.page("/contacts")
def contacts_page(world: World, edit: str = "") -> View:
    editing = MAIL.of(world).contacts[edit] if edit not in ("", "new") else None
    return _view(
        world, "contacts.html", "contacts", contacts=list_contacts(world), edit=edit, editing=editing
    )


@SITE.page("/settings")
def settings_page(world: World) -> View:
    return _view(world, "settings.html", "settings")
