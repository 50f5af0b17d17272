"""Contacts on the phone."""

from pathlib import Path

from gui_gym.apps import World
from gui_gym.envs.android import PhoneApp, View
from gui_gym.tasks.contacts.app import CONTACTS, EARLIEST_BIRTHDAY, search
from gui_gym.tasks.contacts.state import Contact

# Android's `Phone.TYPE_*`.
_TYPES = {"home": 1, "mobile": 2, "work": 3}


def _contact_rows(world: World) -> list[dict[str, object]]:
    return [
        {
            "_id": contact.id,
            "display_name": contact.name,
            "starred": int(contact.starred),
            "has_phone_number": int(bool(contact.number)),
        }
        for contact in CONTACTS.of(world).listed()
    ]


def _phone_rows(world: World) -> list[dict[str, object]]:
    return [
        {"contact_id": contact.id, "display_name": contact.name, "data1": number, "data2": _TYPES[line]}
        for contact in CONTACTS.of(world).listed()
        for line, number in contact.numbers.items()
    ]


def _email_rows(world: World) -> list[dict[str, object]]:
    return [
        {"contact_id": contact.id, "display_name": contact.name, "data1": contact.email}
        for contact in CONTACTS.of(world).listed()
        if contact.email
    ]


ANDROID = PhoneApp(
    CONTACTS,
    Path(__file__).with_name("screens"),
    "com.android.contacts",
    ("Contacts", "通讯录"),
    "user-round",
    255,
    providers={
        "content://com.android.contacts/contacts": _contact_rows,
        "content://com.android.contacts/data/phones": _phone_rows,
        "content://com.android.contacts/data/emails": _email_rows,
    },
)


@ANDROID.page("/")
def all_page(world: World) -> View:
    return View("list.html", label=None, matching=lambda text: search(world, text))


@ANDROID.page("/favourites")
def favourites_page(world: World) -> View:
    return View("list.html", label=None, matching=lambda text: search(world, text, starred=True))


@ANDROID.page("/label/{label_id}")
def label_page(world: World, label_id: str) -> View:
    label = CONTACTS.of(world).labels[label_id]
    return View("list.html", label=label, matching=lambda text: search(world, text, label_id))


@ANDROID.page("/label/{label_id}/members")
def members_page(world: World, label_id: str) -> View:
    label = CONTACTS.of(world).labels[label_id]
    return View("members.html", label=label, matching=lambda text: search(world, text))


@ANDROID.page("/contact/{contact_id}")
def contact_page(world: World, contact_id: str) -> View:
    return View("contact.html", contact=CONTACTS.of(world).contacts[contact_id])


@ANDROID.page("/contact/{contact_id}/labels")
def labels_page(world: World, contact_id: str) -> View:
    return View("labels.html", contact=CONTACTS.of(world).contacts[contact_id])


@ANDROID.page("/edit/{contact_id}")
def edit_page(world: World, contact_id: str) -> View:
    return View("edit.html", contact=CONTACTS.of(world).contacts[contact_id], earliest=EARLIEST_BIRTHDAY)


@ANDROID.page("/new")
def new_page(world: World, name: str = "", number: str = "", email: str = "") -> View:
    return View("edit.html", contact=Contact("", name, number, email=email), earliest=EARLIEST_BIRTHDAY)
