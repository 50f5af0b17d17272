"""What generated tasks may ask of Postbox, on the web and on the phone."""

import datetime
from collections.abc import Iterator
from typing import Any

from gui_gym import Locale
from gui_gym.apps import Drawn, Kind, Words, World, _, skill
from gui_gym.apps.people import colleagues, friends
from gui_gym.apps.values import Group
from gui_gym.tasks.apps.contacts import CONTACTS
from gui_gym.tasks.apps.contacts.skills import is_person
from gui_gym.tasks.apps.mail import MAIL, functions
from gui_gym.tasks.apps.mail.content import NEWSLETTERS, PROJECTS
from gui_gym.tasks.apps.mail.presenting import compose_form
from gui_gym.tasks.apps.mail.state import Contact, Message

# Subject and body in English, then in Chinese.
LETTERS = (
    ("Coffee tomorrow", "I am free from ten", "明天喝咖啡", "我十点以后有空"),
    ("Your charger", "I will bring it back on Monday", "你的充电器", "我周一带给你"),
    ("Thank you", "That was a great help", "多谢", "这次真是帮了大忙"),
    ("Friday dinner", "I have booked a table for seven", "周五晚餐", "我订了七点的位子"),
    ("Quick call", "Please ring me when you have a minute", "通个电话", "有空请给我回个电话"),
    ("Lift on Tuesday", "I can pick you up at eight", "周二搭车", "我八点可以去接你"),
    ("Book tip", "I left the novel at reception for you", "推荐一本书", "那本小说我给你放在前台了"),
)
REPLIES = (
    ("Thanks for the update", "收到，谢谢告知"),
    ("I will get back to you tomorrow", "我明天答复你"),
    ("Let us go through it on Monday", "我们周一一起过一遍"),
    ("Noted, nothing to add from me", "知道了，我没有补充"),
)
LABELS = (("Urgent", "紧急"), ("To discuss", "待讨论"), ("Reference", "参考资料"), ("This week", "本周处理"))
SIGNATURES = (
    ("Best wishes, Alex", "祝好，陈晓林"),
    ("Alex Morgan, Northwind", "北风科技 陈晓林"),
    ("Alex Morgan, in the office Monday to Thursday", "陈晓林，周一至周四在办公室"),
    ("Kind regards, Alex Morgan", "陈晓林 敬上"),
)
AWAY_MESSAGES = (
    ("I am travelling and will answer when I return", "我正在出差，回来后答复"),
    ("I am on leave and not reading email", "我在休假，暂不查看邮件"),
    ("I am on a course, so replies will be slow", "我在参加培训，回复会比较慢"),
)


def recipients(world: World, t: Locale) -> list[Any]:
    """The phone keeps people in Contacts."""
    if not hasattr(world, CONTACTS.name):
        return list(MAIL.of(world).contacts.values())
    return [each for each in CONTACTS.of(world).contacts.values() if each.email and is_person(each, t)]


def _groups(world: World, t: Locale) -> Iterator[Group]:
    mailbox = MAIL.of(world)
    messages = list(mailbox.messages.values())
    inbox = [message for message in messages if message.folder == "inbox"]
    for name in (*(t(*letter[:2]) for letter in NEWSLETTERS), *(person.name for person in colleagues(t))):
        phrase = t("every email from {name} in my inbox", name=name)
        yield phrase, [message for message in inbox if message.sender.name == name]
    for project in (t(*names) for names in PROJECTS):
        phrase = t('every email in my inbox whose subject has "{project}"', project=project)
        yield phrase, [message for message in inbox if project in message.subject]
    for label in mailbox.labels.values():
        phrase = t('every email labelled "{name}"', name=label.name)
        yield phrase, [message for message in messages if label.id in message.labels]
    yield t("every starred email"), [message for message in messages if message.starred]


MESSAGE = Kind(
    "mail message",
    lambda world: MAIL.of(world).messages.values(),
    lambda message: message.subject,
    _('the email "{}"'),
    again=_("that email"),
    groups=_groups,
)
LABEL = Kind(
    "mail label",
    lambda world: MAIL.of(world).labels.values(),
    lambda label: label.name,
    _('the mail label "{}"'),
    again=_("that label"),
)
PERSON = Kind(
    "mail recipient",
    recipients,
    lambda person: person.name,
    _("{}"),
    again=_("them"),
    pronoun=_("them"),
)


def _is_received(message: Message) -> bool:
    """And where a search finds it."""
    return message.home == "inbox" and message.folder in ("inbox", "archive")


def _is_from_work(message: Message, t: Locale) -> bool:
    return message.sender in colleagues(t)


def _may_be_passed_on(message: Message, person: Contact, t: Locale) -> bool:
    has_it = person.name == message.sender.name or person.email in message.cc
    is_outsider = _is_from_work(message, t) and any(person.name == friend.name for friend in friends(t))
    return _is_received(message) and not has_it and not is_outsider


def _is_new_contact(world: World, name: str, email: str) -> bool:
    contacts = MAIL.of(world).contacts.values()
    return all(contact.name != name and contact.email != email for contact in contacts)


def _reply(world: World, message: Message, body: str) -> dict[str, Any]:
    return {**compose_form(world, "", message.id, "", ""), "body": body}


SEND = skill(
    "mail.send",
    functions.send,
    _("email {person} with the subject {subject} and the message {body}"),
    _("send {person} a new email titled {subject} that says {body}"),
    person=PERSON,
    subject=Words([(subject, chinese) for subject, _, chinese, _ in LETTERS]),
    body=Words(
        lambda subject, t: next((t(*row[1::2]) for row in LETTERS if subject in row), None),
        is_message=True,
    ),
    arguments=lambda person: {"to": person.email},
    effect="uses",
    budget=24,
)
REPLY = skill(
    "mail.reply",
    functions.send,
    _("reply {body} to {message}"),
    _("answer {message} with {body}"),
    message=MESSAGE,
    body=Words(REPLIES, is_message=True),
    # With others in Cc, it could be a reply to all.
    arguments=_reply,
    when=lambda message, t: _is_received(message) and _is_from_work(message, t) and not message.cc,
    effect="uses",
)
FORWARD = skill(
    "mail.forward",
    functions.send,
    _("forward {message} to {person} without adding a note"),
    message=MESSAGE,
    person=PERSON,
    arguments=lambda world, message, person: compose_form(world, person.email, "", message.id, ""),
    when=_may_be_passed_on,
    effect="uses",
)
STAR = skill(
    "mail.star",
    functions.star,
    _("star {message}"),
    _("put a star on {message}"),
    message=MESSAGE,
    arguments={"starred": True},
    when=lambda message: _is_received(message) and not message.starred,
)
ARCHIVE = skill(
    "mail.archive",
    functions.move,
    _("archive {message}"),
    _("move {message} to the archive"),
    message=MESSAGE,
    arguments=lambda message: {"ids": [message.id], "folder": "archive"},
    when=lambda message: message.folder == "inbox",
    effect="ends",
)
TRASH = skill(
    "mail.trash",
    functions.move,
    _("move {message} to the trash"),
    message=MESSAGE,
    arguments=lambda message: {"ids": [message.id], "folder": "trash"},
    when=_is_received,
    effect="removes",
)
LABEL_IT = skill(
    "mail.label",
    functions.set_label,
    _("add {label} to {message}"),
    _("tag {message} with {label}"),
    message=MESSAGE,
    label=LABEL,
    arguments=lambda message: {"ids": [message.id]},
    when=lambda message, label: _is_received(message) and label.id not in message.labels,
)
CREATE_LABEL = skill(
    "mail.create-label",
    functions.create_label,
    _("create a mail label called {name}"),
    _("make a new label {name} for my email"),
    name=Words(LABELS),
    makes=LABEL,
    names="name",
)
DELETE_LABEL = skill(
    "mail.delete-label",
    functions.delete_label,
    _("delete {label}"),
    label=LABEL,
    effect="removes",
)
SET_SIGNATURE = skill(
    "mail.set-signature",
    functions.set_signature,
    _("set my email signature to {signature}"),
    _("save {signature} as my email signature"),
    signature=Words(SIGNATURES),
)
SET_AWAY = skill(
    "mail.set-away",
    functions.set_away,
    _("turn on automatic email replies that say {message}, with {until} as the last day"),
    _("switch on my email's automatic reply through {until}, with the text {message}"),
    until=Drawn(datetime.date, lambda world, rng: world.now.date() + datetime.timedelta(rng.randint(3, 30))),
    message=Words(AWAY_MESSAGES, is_message=True),
    arguments={"away": True},
    when=lambda world: not MAIL.of(world).settings.away,
    budget=26,
)
ADD_CONTACT = skill(
    "mail.add-contact",
    functions.save_contact,
    _("add {name} to my mail contacts with the address {email}"),
    name=Words(lambda rng, t: rng.choice(friends(t)).name, is_quoted=False),
    email=Words(
        lambda name, t: next((each.email for each in friends(t) if each.name == name), None),
        is_quoted=False,
    ),
    when=_is_new_contact,
    only_on="web",
    makes=PERSON,
    names="name",
)
