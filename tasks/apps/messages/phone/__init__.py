"""Messages on the phone."""

import calendar
from functools import partial
from urllib.parse import quote

from gui_gym.apps import Notice, PhoneFace, View, World, _, require
from gui_gym.tasks.apps.contacts import CONTACTS
from gui_gym.tasks.apps.contacts import functions as contacts
from gui_gym.tasks.apps.contacts.numbers import canonical, is_number
from gui_gym.tasks.apps.messages import MESSAGES
from gui_gym.tasks.apps.messages.functions import conversations, history, is_archived, mark_read, search

# Android's `Sms.MESSAGE_TYPE_*`.
_INBOX, _SENT = 1, 2


def _unread(world: World) -> list[Notice]:
    return [
        Notice(each.last.id, each.name, each.last.body, each.last.at, f"/chat/{quote(each.number)}")
        for each in conversations(world)
        if each.unread and not each.last.sent
    ]


def _rows(types: tuple[int, ...], world: World) -> list[dict[str, object]]:
    return [
        {
            "_id": message.id,
            "thread_id": message.thread,
            "address": message.number,
            "date": calendar.timegm(message.at.timetuple()) * 1000,
            "read": int(message.read),
            "type": kind,
            "body": message.body,
        }
        for message in reversed(MESSAGES.of(world).kept())
        if (kind := _SENT if message.sent else _INBOX) in types
    ]


PHONE = PhoneFace(
    MESSAGES,
    _("Messages"),
    "message-square-text",
    hue=235,
    package="com.android.messaging",
    notices=_unread,
    receives=["text"],
    handles={"sms:": "/new?to={}", "smsto:": "/new?to={}"},
    providers={
        "content://sms": partial(_rows, (_INBOX, _SENT)),
        "content://sms/inbox": partial(_rows, (_INBOX,)),
        "content://sms/sent": partial(_rows, (_SENT,)),
    },
)


@PHONE.page("/")
def inbox_page(world: World) -> View:
    return View("list.html", archived=False, conversations=conversations(world))


@PHONE.page("/archived")
def archive_page(world: World) -> View:
    return View("list.html", archived=True, conversations=conversations(world, archived=True))


@PHONE.page("/search")
def search_page(world: World) -> View:
    every = {each.last.thread: each for each in (*conversations(world), *conversations(world, True))}
    return View("search.html", conversations=every, matching=partial(search, world))


@PHONE.page("/chat/{number}", on_visit=mark_read)
def chat_page(world: World, number: str, text: str = "") -> View:
    require(is_number(number), number)
    contact = CONTACTS.of(world).by_number().get(canonical(number))
    shown = {"messages": history(world, number), "archived": is_archived(world, number)}
    return View("chat.html", number=number, contact=contact, text=text, **shown)


@PHONE.page("/new")
@PHONE.page("/share")
def new_page(world: World, to: str = "", text: str = "") -> View:
    if is_number(to):
        return chat_page(world, to, text)
    return View("new.html", to=to, text=text, matching=partial(contacts.search, world), is_number=is_number)
