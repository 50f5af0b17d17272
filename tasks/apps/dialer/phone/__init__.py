"""The Phone app."""

import calendar
from collections.abc import Iterator
from functools import partial
from typing import Any
from urllib.parse import quote

from gui_gym.apps import Notice, PhoneFace, View, World, _, require
from gui_gym.tasks.apps.contacts import CONTACTS
from gui_gym.tasks.apps.contacts.functions import search
from gui_gym.tasks.apps.contacts.numbers import canonical, is_number
from gui_gym.tasks.apps.dialer import DIALER
from gui_gym.tasks.apps.dialer.functions import call_log, mark_calls_seen, open_voicemail, voicemails

# Android's `Calls.*_TYPE`.
_TYPES = {"incoming": 1, "outgoing": 2, "missed": 3}


def _notices(world: World) -> Iterator[Notice]:
    telephone, name, t = DIALER.of(world), CONTACTS.of(world).name_for, world.t
    for call in telephone.calls.values():
        if telephone.ongoing and call.id == telephone.ongoing.call_id:
            yield Notice(call.id, t("Ongoing call"), name(call.number), call.at, "/call")
        elif not (call.seen or call.deleted):
            address = f"/number/{quote(call.number)}"
            yield Notice(call.id, t("Missed call"), name(call.number), call.at, address)
    for each in telephone.voicemails.values():
        if not each.opened:
            yield Notice(each.id, t("New voicemail"), name(each.number), each.at, f"/voicemail/{each.id}")


def _call_rows(world: World) -> list[dict[str, object]]:
    known = CONTACTS.of(world).by_number()
    return [
        {
            "_id": call.id,
            "number": call.number,
            "name": known[key].name if (key := canonical(call.number)) in known else None,
            "date": calendar.timegm(call.at.timetuple()) * 1000,
            "duration": call.seconds,
            "type": _TYPES[call.kind],
            "new": int(not call.seen),
        }
        for call in call_log(world)
    ]


def _shared(world: World) -> dict[str, Any]:
    """Each page can look up whose a number is."""
    known = CONTACTS.of(world).by_number()
    return {"owner": lambda number: known.get(canonical(number))}


PHONE = PhoneFace(
    DIALER,
    _("Phone"),
    "phone",
    hue=150,
    package="com.android.dialer",
    notices=_notices,
    handles={"tel:": "/dial?number={}", "android.intent.action.DIAL": "/dial"},
    providers={"content://call_log/calls": _call_rows},
    shared=_shared,
)
PHONE.show("/favourites", "favourites.html", contacts=lambda world: search(world, starred=True))
PHONE.show("/voicemail", "voicemails.html", voicemails=voicemails)
PHONE.show("/blocked", "blocked.html")


@PHONE.page("/", on_visit=mark_calls_seen)
def recents_page(world: World, missed: bool = False) -> View:
    return View("recents.html", calls=call_log(world, missed=missed), missed=missed)


@PHONE.page("/contacts")
def contacts_page(world: World) -> View:
    return View("contacts.html", matching=partial(search, world))


@PHONE.page("/voicemail/{voicemail_id}", on_visit=open_voicemail)
def voicemail_page(world: World, voicemail_id: str) -> View:
    return View("voicemail.html", voicemail=DIALER.of(world).voicemails[voicemail_id])


@PHONE.page("/number/{number}", on_visit=mark_calls_seen)
def history_page(world: World, number: str) -> View:
    require(is_number(number), number)
    return View("history.html", number=number, calls=call_log(world, number))


@PHONE.page("/dial")
def keypad_page(world: World, number: str = "") -> View:
    return View("keypad.html", number=number, matching=partial(search, world), is_number=is_number)


@PHONE.page("/call")
def call_page(world: World) -> View:
    telephone = DIALER.of(world)
    current = telephone.calls[telephone.ongoing.call_id if telephone.ongoing else ""]
    return View("call.html", current=current, options=telephone.options)
