"""What generated tasks may ask of Postbox, on the web and on the phone."""

import datetime
from collections.abc import Iterator
from typing import Any

from gui_gym import Locale
from gui_gym.apps import World
from gui_gym.tasks.generated.values import Drawn, Group, Kind, Words
from gui_gym.tasks.mail.app import MAIL
from gui_gym.tasks.mail.content import NEWSLETTERS, PROJECTS
from gui_gym.tasks.mail.presenting import compose_form
from gui_gym.tasks.mail.state import Contact, Message
from gui_gym.tasks.people import colleagues, friends
from gui_gym.tasks.skill_binding import request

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


def _groups(world: World, t: Locale) -> Iterator[Group]:
    mailbox = MAIL.of(world)
    messages = list(mailbox.messages.values())
    inbox = [message for message in messages if message.folder == "inbox"]
    for name in (*(t(*letter[:2]) for letter in NEWSLETTERS), *(person.name for person in colleagues(t))):
        phrase = t(f"every email from {name} in my inbox", f"收件箱里{name}发来的每封邮件")
        yield phrase, [message for message in inbox if message.sender.name == name]
    for project in (t(*names) for names in PROJECTS):
        phrase = t(
            f'every email in my inbox whose subject has "{project}"', f"收件箱里主题含“{project}”的每封邮件"
        )
        yield phrase, [message for message in inbox if project in message.subject]
    for label in mailbox.labels.values():
        phrase = t(f'every email labelled "{label.name}"', f"带有“{label.name}”标签的每封邮件")
        yield phrase, [message for message in messages if label.id in message.labels]
    yield t("every starred email", "每封星标邮件"), [message for message in messages if message.starred]


MESSAGE = Kind(
    "mail message",
    lambda world: MAIL.of(world).messages.values(),
    lambda message: message.subject,
    ('the email "{}"', "邮件“{}”"),
    # After a reply, "the email" could be the reply.
    again=("that email", "该邮件"),
    groups=_groups,
)
LABEL = Kind(
    "mail label",
    lambda world: MAIL.of(world).labels.values(),
    lambda label: label.name,
    ('the mail label "{}"', "邮件标签“{}”"),
    again=("that label", "这个标签"),
)
PERSON = Kind(
    "mail recipient",
    lambda world: MAIL.of(world).contacts.values(),
    lambda person: person.name,
    ("{}", "{}"),
    again=("them", "对方"),
    pronoun=("them", "对方"),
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


REQUESTS = [
    request(
        "mail.send",
        "mail_send",
        {
            "person": PERSON,
            "subject": Words([(subject, chinese) for subject, _, chinese, _ in LETTERS]),
            "body": Words(
                lambda subject, t: next((t(*row[1::2]) for row in LETTERS if subject in row), None),
                message_field="body",
            ),
        },
        (
            "email {person} with the subject {subject} and the message {body}",
            "给{person}发一封邮件，主题为{subject}，正文为{body}",
        ),
        (
            "send {person} a new email titled {subject} that says {body}",
            "给{person}发一封主题是{subject}的新邮件，正文写{body}",
        ),
        arguments=lambda person: {"to": person.email},
        effect="uses",
        budget=24,
    ),
    request(
        "mail.reply",
        "mail_send",
        {"message": MESSAGE, "body": Words(REPLIES, message_field="body")},
        ("reply {body} to {message}", "回复{message}，内容为{body}"),
        ("answer {message} with {body}", "用{body}回复{message}"),
        arguments=_reply,
        # With others in Cc, it could be a reply to all.
        when=lambda message, t: _is_received(message) and _is_from_work(message, t) and not message.cc,
        effect="uses",
    ),
    request(
        "mail.forward",
        "mail_send",
        {"message": MESSAGE, "person": PERSON},
        ("forward {message} to {person} without adding a note", "把{message}转发给{person}，不加附言"),
        arguments=lambda world, message, person: compose_form(world, person.email, "", message.id, ""),
        when=_may_be_passed_on,
        effect="uses",
    ),
    request(
        "mail.star",
        "mail_star",
        {"message": MESSAGE},
        ("star {message}", "给{message}加星标"),
        ("put a star on {message}", "为{message}标上星标"),
        arguments={"starred": True},
        when=lambda message: _is_received(message) and not message.starred,
        stays=True,
    ),
    request(
        "mail.archive",
        "mail_move",
        {"message": MESSAGE},
        ("archive {message}", "归档{message}"),
        ("move {message} to the archive", "把{message}归档"),
        arguments=lambda message: {"ids": [message.id], "folder": "archive"},
        when=lambda message: message.folder == "inbox",
        effect="ends",
    ),
    request(
        "mail.trash",
        "mail_move",
        {"message": MESSAGE},
        ("move {message} to the trash", "把{message}移到“已删除”"),
        arguments=lambda message: {"ids": [message.id], "folder": "trash"},
        when=_is_received,
        effect="removes",
    ),
    request(
        "mail.label",
        "mail_set_label",
        {"message": MESSAGE, "label": LABEL},
        ("add {label} to {message}", "给{message}加上{label}"),
        ("tag {message} with {label}", "为{message}添加{label}"),
        arguments=lambda message: {"ids": [message.id]},
        when=lambda message, label: _is_received(message) and label.id not in message.labels,
        stays=True,
    ),
    request(
        "mail.create-label",
        "mail_create_label",
        {"name": Words(LABELS)},
        ("create a mail label called {name}", "新建一个名为{name}的邮件标签"),
        ("make a new label {name} for my email", "在邮箱里新建标签{name}"),
        makes=LABEL,
        names="name",
    ),
    request(
        "mail.delete-label",
        "mail_delete_label",
        {"label": LABEL},
        ("delete {label}", "删除{label}"),
        effect="removes",
    ),
    request(
        "mail.set-signature",
        "mail_set_signature",
        {"signature": Words(SIGNATURES)},
        ("set my email signature to {signature}", "把邮件签名设为{signature}"),
        ("save {signature} as my email signature", "把{signature}保存为我的邮件签名"),
    ),
    request(
        "mail.set-away",
        "mail_set_away",
        {
            "until": Drawn(
                datetime.date, lambda world, rng: world.now.date() + datetime.timedelta(rng.randint(3, 30))
            ),
            "message": Words(AWAY_MESSAGES, message_field="away_message"),
        },
        (
            "turn on automatic email replies that say {message}, with {until} as the last day",
            "开启邮件自动回复，内容为{message}，结束日期为{until}",
        ),
        (
            "switch on my email's automatic reply through {until}, with the text {message}",
            "打开邮箱的自动回复，结束日期设为{until}，回复内容写{message}",
        ),
        arguments={"away": True},
        when=lambda world: not MAIL.of(world).settings.away,
        budget=26,
    ),
    request(
        "mail.add-contact",
        "mail_save_contact",
        {
            "name": Words(lambda rng, t: rng.choice(friends(t)).name, is_quoted=False),
            "email": Words(
                lambda name, t: next((each.email for each in friends(t) if each.name == name), None),
                is_quoted=False,
            ),
        },
        (
            "add {name} to my mail contacts with the address {email}",
            "把{name}添加到邮箱通讯录，邮箱地址是 {email}",
        ),
        when=_is_new_contact,
        makes=PERSON,
        names="name",
    ),
]
