"""Postbox on the phone."""

import datetime
from collections.abc import Iterator
from functools import partial
from typing import Any

from gui_gym.apps import Notice, PhoneFace, View, World, _, require
from gui_gym.tasks.apps.files import FILES
from gui_gym.tasks.apps.files.functions import ordered
from gui_gym.tasks.apps.files.pictures import picture, thumbnail
from gui_gym.tasks.apps.files.state import File
from gui_gym.tasks.apps.mail import MAIL
from gui_gym.tasks.apps.mail.functions import search
from gui_gym.tasks.apps.mail.pages import add_shared_pages, compose_form, folders
from gui_gym.tasks.apps.mail.phone.content import populate
from gui_gym.tasks.apps.mail.phone.functions import (
    MAX_ATTACHMENTS,
    completions,
    file_to_attach,
    suggest_recipients,
)


def unread_since_yesterday(world: World) -> Iterator[Notice]:
    yesterday = world.now.date() - datetime.timedelta(1)
    for message in MAIL.of(world).messages.values():
        if not message.read and message.folder == "inbox" and message.at.date() >= yesterday:
            address = f"/message/{message.id}"
            yield Notice(message.id, message.sender.name, message.subject, message.at, address)


PHONE = PhoneFace(
    MAIL,
    _("Mail"),
    "mail",
    hue=260,
    requires=["contacts", "files"],
    populate=populate,
    online=True,
    notices=unread_since_yesterday,
    receives=["text", "file"],
    handles={"mailto:": "/compose?to={}"},
    # The phone keeps people in Contacts.
    unlisted=["list_contacts", "save_contact", "delete_contact"],
)


def _view(world: World, template: str, section: str = "", **values: Any) -> View:
    names = {person.email: person.name for person in suggest_recipients(world)}
    shared = {"mailbox": MAIL.of(world), "folders": folders(world), "names": names, "thumbnail": thumbnail}
    return View(template, section=section, **shared, **values)


add_shared_pages(PHONE, _view)


@PHONE.page("/search")
def search_page(world: World) -> View:
    return _view(world, "search.html", matching=partial(search, world))


@PHONE.page("/compose")
@PHONE.page("/share")
def compose_page(
    world: World,
    to: str = "",
    subject: str = "",
    text: str = "",
    file: str = "",
    reply_to: str = "",
    to_all: bool = False,
    forward_of: str = "",
    draft_id: str = "",
) -> View:
    mailbox = MAIL.of(world)
    require(not draft_id or mailbox.messages[draft_id].folder == "drafts", "It has been sent.")
    form = compose_form(world, to, reply_to, forward_of, draft_id)
    form |= {"subject": form["subject"] or subject, "body": form["body"] or text}
    if to_all:
        original = mailbox.messages[reply_to]
        others = {*original.to, *original.cc} - {mailbox.owner.email, *form["to"].split(", ")}
        form["cc"] = ", ".join(sorted(others))
    # After a comma, what is typed starts another recipient.
    form |= {name: f"{form[name]}, " for name in ("to", "cc") if form[name]}
    files = [file] if file else [attachment.id for attachment in mailbox.attached(draft_id)]

    def still_there(keys: list[str]) -> dict[str, File]:
        """A file may be moved or deleted while the message is open."""
        store = FILES.of(world)
        kept = [
            key for key in keys if key in mailbox.attachments or ((at := store.at(key)) and not at.is_folder)
        ]
        return {key: file_to_attach(world, key) for key in kept}

    return _view(
        world,
        "compose.html",
        form=form,
        draft_id=draft_id,
        completions=partial(completions, world),
        files=files,
        still_there=still_there,
        ordered=ordered,
        most_files=MAX_ATTACHMENTS,
    )


@PHONE.page("/attachment/{attachment_id}")
def attachment_page(world: World, attachment_id: str) -> View:
    return _view(
        world, "attachment.html", attachment=MAIL.of(world).attachments[attachment_id], picture=picture
    )


@PHONE.page("/away")
def away_page(world: World) -> View:
    return _view(world, "away.html")
