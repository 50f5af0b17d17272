"""How the skills of Postbox are done on the web."""

import datetime
from dataclasses import replace

from gui_gym import Locale, Screen, actions
from gui_gym.tasks.authoring import Moves
from gui_gym.tasks.mail import moves
from gui_gym.tasks.mail.evidence import READING
from gui_gym.tasks.mail.presenting import FOLDERS
from gui_gym.tasks.mail.skills import LABEL, MESSAGE, REQUESTS
from gui_gym.tasks.mail.state import Contact, Label, Message
from gui_gym.tasks.skill_binding import bound

HARMLESS = (READING,)


def _open(screen: Screen, t: Locale, link: str = "") -> Moves:
    """The inbox, or an entry of the side bar."""
    yield from screen.click(t("Postbox", "邮筒"), css=".bookmarks a")
    if link:
        yield from screen.click(link, css=".side .entry")


def _open_message(screen: Screen, t: Locale, message: Message) -> Moves:
    yield from _open(screen, t, "" if message.folder == "inbox" else t(*FOLDERS[message.folder][1:]))
    yield from moves.open_message(screen, message.subject)


def _send(screen: Screen, t: Locale, person: Contact, subject: str, body: str) -> Moves:
    yield from _open(screen, t)
    yield from moves.compose(screen, t, person.name, subject, body)


def _label(screen: Screen, t: Locale, label: Label) -> Moves:
    yield from screen.choose(t("Label", "选择标签"), label.name)
    yield from screen.click(t("Apply label", "添加标签"))


def _create_label(screen: Screen, t: Locale, name: str) -> Moves:
    yield from _open(screen, t)
    yield from screen.click(t("New label", "新建标签"))
    yield actions.type(f"{name}\n")


def _set_signature(screen: Screen, t: Locale, signature: str) -> Moves:
    yield from _open(screen, t, t("Settings", "设置"))
    yield from screen.fill(t("Signature", "邮件签名"), signature)
    yield from screen.click(t("Save signature", "保存签名"))


def _set_away(screen: Screen, t: Locale, until: datetime.date, message: str) -> Moves:
    yield from _open(screen, t, t("Settings", "设置"))
    yield from screen.click(t("Send automatic replies", "开启自动回复"))
    yield from screen.fill(t("Last day", "结束日期"), until.isoformat())
    yield from screen.fill(t("Reply text", "回复内容"), message)
    yield from screen.click(t("Save automatic reply", "保存自动回复"))


def _add_contact(screen: Screen, t: Locale, name: str, email: str) -> Moves:
    yield from _open(screen, t, t("Contacts", "通讯录"))
    yield from screen.click(t("New contact", "新建联系人"))
    yield actions.type(name)
    yield from screen.fill(t("Email", "邮箱"), f"{email}\n")


SKILLS = bound(
    REQUESTS,
    [
        replace(MESSAGE, open=_open_message),
        replace(LABEL, open=lambda screen, t, label: _open(screen, t, label.name)),
    ],
    {
        "mail.send": _send,
        "mail.reply": moves.reply,
        "mail.forward": lambda screen, t, person: moves.forward(screen, t, person.name),
        "mail.star": lambda screen, t: screen.click(t("Star", "星标")),
        "mail.archive": lambda screen, t: screen.click(t("Archive", "归档"), role="button"),
        "mail.trash": lambda screen, t: screen.click(t("Delete", "删除"), role="button"),
        "mail.label": _label,
        "mail.create-label": _create_label,
        "mail.delete-label": lambda screen, t: screen.click(t("Delete label", "删除标签")),
        "mail.set-signature": _set_signature,
        "mail.set-away": _set_away,
        "mail.add-contact": _add_contact,
    },
)
