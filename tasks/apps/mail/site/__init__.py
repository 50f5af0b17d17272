"""Postbox on the web."""

from typing import Any

from gui_gym.apps import SiteFace, View, World, _
from gui_gym.tasks.apps.mail import MAIL
from gui_gym.tasks.apps.mail.functions import list_contacts, search
from gui_gym.tasks.apps.mail.pages import add_shared_pages, compose_form, folders, listed

SITE = SiteFace(
    MAIL, _("Postbox"), "mail", host="mail.postbox.example", colour="#2563eb", layout="layout.html"
)


def _view(world: World, template: str, section: str, **values: Any) -> View:
    mailbox = MAIL.of(world)
    names = {contact.email: contact.name for contact in mailbox.contacts.values()}
    return View(template, mailbox=mailbox, folders=folders(world), names=names, section=section, **values)


add_shared_pages(SITE, _view)


@SITE.page("/search")
def search_page(world: World, q: str = "", unread: bool = False) -> View:
    messages = listed(search(world, q), unread)
    return _view(world, "list.html", "search", title=world.t("Search results"), messages=messages)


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
