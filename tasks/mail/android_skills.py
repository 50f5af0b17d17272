"""How the skills of Postbox are done on the phone."""

import datetime
from dataclasses import replace

from gui_gym import Locale, actions
from gui_gym.apps import World
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.authoring import Moves
from gui_gym.tasks.contacts.android_skills import is_person
from gui_gym.tasks.contacts.app import CONTACTS
from gui_gym.tasks.contacts.state import Contact
from gui_gym.tasks.generated.values import Pair
from gui_gym.tasks.mail import phone_moves as moves
from gui_gym.tasks.mail.skills import LABEL, MESSAGE, PERSON, REQUESTS
from gui_gym.tasks.mail.state import Label, Message
from gui_gym.tasks.skill_binding import bound


def recipients(world: World, t: Locale) -> list[Contact]:
    """The phone keeps people in Contacts."""
    return [each for each in CONTACTS.of(world).contacts.values() if each.email and is_person(each, t)]


def _tap(screen: PhoneScreen, t: Locale, *names: Pair) -> Moves:
    for name in names:
        yield from screen.click(t(*name))


def _open_menu(screen: PhoneScreen, t: Locale) -> Moves:
    yield from moves.open_folder(screen, t)
    yield from screen.click(t("Open menu", "打开菜单"))


def _open_message(screen: PhoneScreen, t: Locale, message: Message) -> Moves:
    yield from moves.open_message(screen, t, message.subject, message.folder)


def _open_label(screen: PhoneScreen, t: Locale, label: Label) -> Moves:
    yield from _open_menu(screen, t)
    yield from screen.click(label.name, role="tab")


def _send(screen: PhoneScreen, t: Locale, person: Contact, subject: str, body: str) -> Moves:
    yield from moves.compose(screen, t, person.name, subject, body)


def _label(screen: PhoneScreen, t: Locale, label: Label) -> Moves:
    yield from _tap(screen, t, ("More options", "更多选项"), ("Change labels", "更改标签"))
    yield from screen.click(label.name, role="checkbox")
    yield from screen.click(t("Done", "完成"))


def _create_label(screen: PhoneScreen, t: Locale, name: str) -> Moves:
    yield from _open_menu(screen, t)
    yield from screen.click(t("New label", "新建标签"))
    yield actions.type(f"{name}\n")


def _set_signature(screen: PhoneScreen, t: Locale, signature: str) -> Moves:
    yield from moves.open_folder(screen, t)
    yield from _tap(screen, t, ("Account", "账号"), ("Signature", "签名"))
    yield from screen.fill(t("Signature", "签名"), signature)
    yield from screen.click(t("Save", "保存"))


def _set_away(screen: PhoneScreen, t: Locale, until: datetime.date, message: str) -> Moves:
    yield from moves.open_folder(screen, t)
    yield from _tap(screen, t, ("Account", "账号"), ("Automatic reply", "自动回复"))
    yield from screen.click(t("Send automatic replies", "开启自动回复"))
    yield from screen.pick_date(t("Last day", "结束日期"), until)
    yield from screen.fill(t("Message", "回复内容"), message)
    yield from screen.click(t("Save", "保存"))


SKILLS = bound(
    REQUESTS,
    [
        replace(MESSAGE, open=_open_message),
        replace(LABEL, open=_open_label),
        replace(PERSON, records=recipients),
    ],
    {
        "mail.send": _send,
        "mail.reply": moves.reply,
        "mail.forward": lambda screen, t, person: moves.forward(screen, t, person.name),
        "mail.star": lambda screen, t: screen.click(t("Star", "加星标")),
        "mail.archive": lambda screen, t: screen.click(t("Archive", "归档")),
        "mail.trash": lambda screen, t: screen.click(t("Delete", "删除")),
        "mail.label": _label,
        "mail.create-label": _create_label,
        "mail.delete-label": lambda screen, t: _tap(
            screen, t, ("Delete label", "删除标签"), ("Delete", "删除")
        ),
        "mail.set-signature": _set_signature,
        "mail.set-away": _set_away,
    },
)
