"""Pipit Chat on the phone."""

from collections.abc import Iterator
from functools import partial

from gui_gym.apps import Notice, PhoneFace, View, World, _, require
from gui_gym.tasks.apps.chat import CHAT
from gui_gym.tasks.apps.chat.functions import list_chats, read, search_messages
from gui_gym.tasks.apps.chat.state import Chat
from gui_gym.tasks.apps.files import FILES
from gui_gym.tasks.apps.files.pictures import picture, thumbnail
from gui_gym.tasks.apps.files.state import File


def unread_chats(world: World) -> Iterator[Notice]:
    messenger = CHAT.of(world)
    for chat_id, last in messenger.latest().items():
        chat = messenger.chats[chat_id]
        if chat.unread and not chat.muted:
            text = f"{last.sender}{world.t(': ')}{last.preview}" if chat.is_group else last.preview
            yield Notice(last.id, chat.name, text, last.at, f"/chat/{chat.id}")


def _holding(names: list[str], typed: str) -> list[str]:
    return [name for name in names if typed.strip().lower() in name.lower()]


def _recipients(world: World, chosen: list[str], wanted: str) -> list[Chat]:
    joined = (chat for chat in list_chats(world) if not chat.left)
    return [chat for chat in joined if chat.id in chosen or wanted in chat.name.lower()]


PHONE = PhoneFace(
    CHAT,
    _("Pipit Chat"),
    "bird",
    hue=175,
    online=True,
    permissions={"photos": None},
    notices=unread_chats,
    receives=["text", "file"],
    shared=lambda world: {"holding": _holding, "recipients": partial(_recipients, world)},
)


def _people(world: World) -> list[str]:
    # GB 18030 has Chinese names in the order of their pinyin.
    names = (chat.name for chat in CHAT.of(world).chats.values() if not chat.is_group)
    return sorted(names, key=lambda name: name.encode("gb18030"))


def _attachable(world: World, photos: bool, wanted: str) -> list[File]:
    return [
        file for file in FILES.of(world).files() if bool(file.photo) == photos and wanted in file.name.lower()
    ]


PHONE.show("/info/{chat_id}", "info.html", chat=lambda world, chat_id: CHAT.of(world).chats[chat_id])
PHONE.show("/new", "new.html", names=_people)


@PHONE.page("/")
def chats_page(world: World) -> View:
    return View("chats.html", named=partial(list_chats, world), saying=partial(search_messages, world))


@PHONE.page("/chat/{chat_id}", on_visit=read)
def chat_page(world: World, chat_id: str, found: str = "") -> View:
    messenger = CHAT.of(world)
    chat, messages = messenger.chats[chat_id], messenger.history(chat_id)
    files = {"store": FILES.of(world), "picture": picture, "thumbnail": thumbnail}
    files["attachable"] = partial(_attachable, world)
    return View("chat.html", chat=chat, messages=messages, found=found, **files)


@PHONE.page("/new-group")
def new_group_page(world: World) -> View:
    return View("members.html", group=None, names=_people(world))


@PHONE.page("/add/{chat_id}")
def add_members_page(world: World, chat_id: str) -> View:
    group = CHAT.of(world).chats[chat_id]
    others = [name for name in _people(world) if name not in group.members]
    return View("members.html", group=group, names=others)


@PHONE.page("/forward/{message_id}")
def forward_page(world: World, message_id: str) -> View:
    message = CHAT.of(world).messages[message_id]
    return View("send_to.html", message=message, text=message.text, file=message.file)


@PHONE.page("/share")
def share_page(world: World, text: str = "", file: str = "") -> View:
    require(text or file, "There is nothing to share.")
    return View("send_to.html", message=None, text=text, file=file)
