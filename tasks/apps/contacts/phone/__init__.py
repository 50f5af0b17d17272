"""Contacts on the phone."""

from gui_gym.apps import PhoneFace, View, World, _
from gui_gym.tasks.apps.contacts import CONTACTS
from gui_gym.tasks.apps.contacts.functions import EARLIEST_BIRTHDAY, search
from gui_gym.tasks.apps.contacts.state import Contact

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


PHONE = PhoneFace(
    CONTACTS,
    _("Contacts"),
    "user-round",
    hue=255,
    package="com.android.contacts",
    providers={
        "content://com.android.contacts/contacts": _contact_rows,
        "content://com.android.contacts/data/phones": _phone_rows,
        "content://com.android.contacts/data/emails": _email_rows,
    },
)


@PHONE.page("/")
def all_page(world: World) -> View:
    return View("list.html", label=None, matching=lambda text: search(world, text))


@PHONE.page("/favourites")
def favourites_page(world: World) -> View:
    return View("list.html", label=None, matching=lambda text: search(world, text, starred=True))


@PHONE.page("/label/{label_id}")
def label_page(world: World, label_id: str) -> View:
    label = CONTACTS.of(world).labels[label_id]
    return View("list.html", label=label, matching=lambda text: search(world, text, label_id))


@PHONE.page("/label/{label_id}/members")
def members_page(world: World, label_id: str) -> View:
    label = CONTACTS.of(world).labels[label_id]
    return View("members.html", label=label, matching=lambda text: search(world, text))


@PHONE.page("/contact/{contact_id}")
def contact_page(world: World, contact_id: str) -> View:
    return View("contact.html", contact=CONTACTS.of(world).contacts[contact_id])


@PHONE.page("/contact/{contact_id}/labels")
def labels_page(world: World, contact_id: str) -> View:
    return View("labels.html", contact=CONTACTS.of(world).contacts[contact_id])


@PHONE.page("/edit/{contact_id}")
def edit_page(world: World, contact_id: str) -> View:
    return View("edit.html", contact=CONTACTS.of(world).contacts[contact_id], earliest=EARLIEST_BIRTHDAY)


@PHONE.page("/new")
def new_page(world: World, name: str = "", number: str = "", email: str = "") -> View:
    return View("edit.html", contact=Contact("", name, number, email=email), earliest=EARLIEST_BIRTHDAY)
