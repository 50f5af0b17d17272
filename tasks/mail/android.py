"""Postbox on the phone."""

import datetime
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from gui_gym.apps import World, require
from gui_gym.envs.android import Notice, PhoneApp, View
from gui_gym.tasks.files.app import FILES, ordered
from gui_gym.tasks.files.pictures import picture, thumbnail
from gui_gym.tasks.files.state import File
from gui_gym.tasks.mail.app import MAIL, read, search
from gui_gym.tasks.mail.evidence import READING
from gui_gym.tasks.mail.phone_app import (
    MAX_ATTACHMENTS,
    PHONE_MAIL,
    completions,
    file_to_attach,
    suggest_recipients,
)
from gui_gym.tasks.mail.presenting import FOLDERS, compose_form
from gui_gym.tasks.mail.state import Folder


def unread_since_yesterday(world: World) -> Iterator[Notice]:
    yesterday = world.now.date() - datetime.timedelta(1)
    for message in MAIL.of(world).messages.values():
        if not message.read and message.folder == "inbox" and message.at.date() >= yesterday:
            address = f"/message/{message.id}"
            yield Notice(message.id, message.sender.name, message.subject, message.at, address)


ANDROID = PhoneApp(
    PHONE_MAIL,
    Path(__file__).with_name("screens"),
    "com.example.mail",
    ("Mail", "邮件"),
    "mail",
    260,
    online=True,
    notices=unread_since_yesterday,
    receives=["text", "file"],
    harmless=[READING],
    handles={"mailto:": "/compose?to={}"},
    # The phone keeps people in Contacts.
    unlisted=["list_contacts", "save_contact", "delete_contact"],
)


def _view(world: World, template: str, **values: Any) -> View:
    folders = {key: (icon, world.t(*names)) for key, (icon, *names) in FOLDERS.items()}
    names = {person.email: person.name for person in suggest_recipients(world)}
    return View(template, mailbox=MAIL.of(world), folders=folders, names=names, thumbnail=thumbnail, **values)


@ANDROID.page("/")
@ANDROID.page("/folder/{folder}")
def folder_page(world: World, folder: Folder = "inbox") -> View:
    title, messages = world.t(*FOLDERS[folder][1:]), MAIL.of(world).newest_first(folder)
    return _view(world, "list.html", section=folder, title=title, messages=messages)


@ANDROID.page("/starred")
def starred_page(world: World) -> View:
    starred = [message for message in search(world) if message.starred]
    return _view(
        world, "list.html", section="starred", title=world.t(*FOLDERS["starred"][1:]), messages=starred
    )


@ANDROID.page("/label/{label_id}")
def label_page(world: World, label_id: str) -> View:
    labelled = [message for message in search(world) if label_id in message.labels]
    title = MAIL.of(world).labels[label_id].name
    return _view(world, "list.html", section=label_id, title=title, messages=labelled)


@ANDROID.page("/search")
def search_page(world: World) -> View:
    return _view(world, "search.html", matching=partial(search, world))


@ANDROID.page("/message/{message_id}", on_visit=read)
def message_page(world: World, message_id: str) -> View:
    return _view(world, "message.html", message=MAIL.of(world).messages[message_id])


@ANDROID.page("/compose")
@ANDROID.page("/share")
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

    attaching = {
        "files": files,
        "still_there": still_there,
        "ordered": ordered,
        "most_files": MAX_ATTACHMENTS,
    }
    return _view(
        world,
        "compose.html",
        form=form,
        draft_id=draft_id,
        completions=partial(completions, world),
        **attaching,
    )


@ANDROID.page("/attachment/{attachment_id}")
def attachment_page(world: World, attachment_id: str) -> View:
    return _view(
        world, "attachment.html", attachment=MAIL.of(world).attachments[attachment_id], picture=picture
    )


@ANDROID.page("/settings")
def settings_page(world: World) -> View:
    return _view(world, "settings.html")


@ANDROID.page("/away")
def away_page(world: World) -> View:
    return _view(world, "away.html")
