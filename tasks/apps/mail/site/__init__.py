"""Postbox on the web."""

from collections.abc import Iterator
from typing import Any

from gui_gym.apps import Notice, SiteFace, View, World, _
from gui_gym.tasks.apps.files.pictures import picture
from gui_gym.tasks.apps.mail import MAIL
from gui_gym.tasks.apps.mail.functions import holds_every_word, list_contacts, search
from gui_gym.tasks.apps.mail.pages import add_shared_pages, compose_form, folders, listed
from gui_gym.tasks.apps.mail.searching import names_a_folder


def new_mail(world: World) -> Iterator[Notice]:
    start = world.t.start
    for message in MAIL.of(world).messages.values():
        if not message.read and message.folder == "inbox" and message.at >= start:
            address = f"/message/{message.id}"
            yield Notice(message.id, message.sender.name, message.subject, message.at, address)


SITE = SiteFace(
    MAIL,
    _("Postbox"),
    "mail",
    host="mail.postbox.example",
    colour="#2563eb",
    layout="layout.html",
    notices=new_mail,
)


def _view(world: World, template: str, section: str, **values: Any) -> View:
    mailbox = MAIL.of(world)
    names = {contact.email: contact.name for contact in mailbox.contacts.values()}
    return View(
        template,
        mailbox=mailbox,
        folders=folders(world),
        names=names,
        section=section,
        picture=picture,
        **values,
    )


add_shared_pages(SITE, _view)


@SITE.page("/search")
def search_page(world: World, q: str = "", unread: bool = False) -> View:
    messages = listed(search(world, q), unread)
    is_partial = world.t.is_hard and not names_a_folder(q)
    elsewhere = len(listed(search(world, f"{q} in:anywhere"), unread)) - len(messages) if is_partial else None
    title = world.t("Search results")
    return _view(world, "list.html", "search", title=title, messages=messages, elsewhere=elsewhere)


@SITE.page("/compose")
def compose_page(
    world: World, to: str = "", reply_to: str = "", forward_of: str = "", draft_id: str = ""
) -> View:
    form = compose_form(world, to, reply_to, forward_of, draft_id)
    return _view(world, "compose.html", "compose", form=form, draft_id=draft_id)


@SITE.page("/contacts")
def contacts_page(world: World, edit: str = "", who: str = "") -> View:
    editing = MAIL.of(world).contacts[edit] if edit not in ("", "new") else None
    contacts = list_contacts(world)
    if world.t.is_hard:
        contacts = [each for each in contacts if holds_every_word(f"{each.name} {each.email}", who)]
    return _view(world, "contacts.html", "contacts", contacts=contacts, edit=edit, editing=editing)
