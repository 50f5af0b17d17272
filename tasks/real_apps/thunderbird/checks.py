"""What checkpoints on Thunderbird share."""

import re
from dataclasses import replace

from gui_gym import Evidence
from gui_gym.apps import same_text
from gui_gym.apps.people import given_name
from gui_gym.envs.desktop.files.mails import Mail
from gui_gym.tasks.real_apps.thunderbird.post import mailbox_of

_DATE = r"(?:\d+/\d+/\d+,?|\w{3}, \d+ \w{3} \d{4}) \d\d?:\d\d(?::\d\d)?(?:\s[AP]M| \+0000)?"


def sent_to(e: Evidence, address: str, subject: str) -> list[Mail]:
    """The mails with this subject that went from the user to this address alone."""
    me = "{name} <{address}>".format_map(mailbox_of(e.start).identity)
    return [
        mail
        for mail in mailbox_of(e.state).sent.values()
        if same_text(mail.subject, subject)
        and Mail(me, (address,), "", "")
        == replace(mail, subject="", body="", date=None, attachments={}, answers="")
    ]


def replies(e: Evidence, key: str) -> list[Mail]:
    """Those to the sender of a mail, in its thread."""
    asked = mailbox_of(e.start).mails[key]
    address = asked.sender.partition("<")[2].rstrip(">")
    return [mail for mail in sent_to(e, address, f"Re: {asked.subject}") if mail.answers == key]


def own_words(mail: Mail, original: Mail) -> str:
    """The text of a reply or a forward, less what Thunderbird has put in of the original."""
    name, quoted = original.sender.partition(" <")[0], " ".join(original.body.split())
    headers = [f"Subject: {original.subject}", f"From: {original.sender}", f"To: {', '.join(original.to)}"]
    frame = "|".join(
        [
            rf"On {_DATE}, {re.escape(name)} wrote:",
            "-+ Forwarded Message -+",
            f"Date: {_DATE}",
            *map(re.escape, headers),
        ]
    )
    own, is_forwarded = [], False
    for line in mail.body.splitlines():
        text = " ".join(line.lstrip("> ").split())
        if re.fullmatch(frame, text):
            is_forwarded |= text.startswith("-")
        elif not ((is_forwarded or line.startswith(">")) and f" {text} " in f" {quoted} "):
            own.append(text)
    return "\n".join(own).strip()


def greeted(e: Evidence) -> list[str]:
    """What a mail to the parameter `name` may call that person, and how the user may sign it."""
    people = e.params["name"], mailbox_of(e.start).identity["name"]
    return [*people, *map(given_name, people)]


def is_number(written: str, wanted: str) -> bool:
    """Whether it is this phone number, however it is spaced."""
    return re.sub(r"[\s().-]", "", written).removeprefix("+1") == wanted.replace("-", "")
