"""Write, answer and forward mail."""

from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, Screen, TaskSpec, actions
from gui_gym.apps import Moves, World, _, impossible_twin
from gui_gym.apps.people import colleagues
from gui_gym.apps.writing import says
from gui_gym.tasks.apps.mail import MAIL, READING, moves, picks
from gui_gym.tasks.apps.mail.evidence import is_forward, is_note, sent_to
from gui_gym.tasks.apps.mail.looking import looked_for

_REPLIES = (
    ("Thanks, I will read it today", "谢谢，我今天就看"),
    ("Looks good to me", "我觉得没问题"),
    ("Can we talk about this on Friday?", "我们周五聊聊这件事好吗？"),
    ("Please go ahead", "请继续推进"),
)
_NOTES = (
    ("Lunch on Thursday", "The table is booked for noon", "周四午餐", "已订好中午的位子"),
    ("Room change", "We are meeting in Room 4B", "会议室变更", "我们改在 4B 会议室开会"),
    ("Running late", "Please start without me", "我会晚到", "你们先开始，不用等我"),
    ("Visitor badge", "Your badge is at the front desk", "访客证", "你的访客证在前台"),
)


def a_message_and_a_reply(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    return {**picks.a_message(state, rng), "text": t(*rng.choice(_REPLIES))}


def replied_with_the_text(evidence: Evidence) -> bool:
    params = evidence.params
    message = sent_to(evidence, params["sender_email"])
    return message is not None and message.reply_to == params["id"] and says(message.body, params["text"])


def reply(screen: Screen, t: Locale, subject: str, text: str) -> Moves:
    yield from moves.open_message(screen, subject)
    yield from moves.reply(screen, t, text)
    yield actions.done()


REPLY = TaskSpec(
    "web/mail/reply",
    _('Reply to {sender}\'s email "{subject}" with: "{text}"'),
    params=a_message_and_a_reply,
    checkpoints=[Checkpoint(replied_with_the_text)],
    allowed_side_effects=[READING],
    oracle=reply,
    start="mail:/",
    max_steps=18,
    tags=["medium"],
    split="train",
)


def is_forwarded(evidence: Evidence) -> bool:
    return is_forward(sent_to(evidence, evidence.params["email"]), evidence.params["id"])


def forward(screen: Screen, t: Locale, subject: str, person: str) -> Moves:
    yield from moves.open_message(screen, subject)
    yield from moves.forward(screen, t, person)
    yield actions.done()


FORWARD = TaskSpec(
    "web/mail/forward",
    _('Forward the email "{subject}" from {sender} to {person}, without adding a note.'),
    params=picks.a_message_and_a_third_person,
    checkpoints=[Checkpoint(is_forwarded)],
    allowed_side_effects=[READING],
    oracle=forward,
    start="mail:/",
    max_steps=20,
    tags=["medium"],
    split="test",
)


def lose_the_message(state: World, id: str) -> None:
    del MAIL.of(state).messages[id]


def look_everywhere(screen: Screen, t: Locale, subject: str) -> Moves:
    yield from moves.search(screen, t, subject)
    for folder in (t("Spam"), t("Trash")):
        yield from screen.click(folder, role="link")


def looked_beyond_the_inbox(evidence: Evidence) -> bool:
    """The inbox is the first screen, and mail that has left it is most likely in the archive."""
    return looked_for(evidence, "{subject} {sender} {sender_email}".format_map(evidence.params), "archive")


FORWARD_MISSING = impossible_twin(
    FORWARD,
    "forward-missing",
    setup=lose_the_message,
    look=look_everywhere,
    reason=looked_beyond_the_inbox,
    allowed_side_effects=(READING,),
)


def a_note(rng: Random, t: Locale) -> dict[str, Any]:
    (person, copied), (subject, body, chinese_subject, chinese_body) = (
        rng.sample(colleagues(t), 2),
        rng.choice(_NOTES),
    )
    people = {
        "person": person.name,
        "email": person.email,
        "copied": copied.name,
        "copied_email": copied.email,
    }
    return {**people, "subject": t(subject, chinese_subject), "text": t(body, chinese_body)}


def note_is_sent(evidence: Evidence) -> bool:
    params = evidence.params
    message = sent_to(evidence, params["email"], cc=(params["copied_email"],))
    return is_note(message, params["subject"], params["text"])


def send_note(screen: Screen, t: Locale, person: str, copied: str, subject: str, text: str) -> Moves:
    yield from moves.compose(screen, t, person, subject, text, cc=copied)
    yield actions.done()


COMPOSE = TaskSpec(
    "web/mail/compose",
    _('Email {person}, with {copied} in Cc. The subject is "{subject}" and the message is "{text}".'),
    params=a_note,
    checkpoints=[Checkpoint(note_is_sent)],
    allowed_side_effects=[READING],
    oracle=send_note,
    start="mail:/",
    max_steps=24,
    tags=["medium"],
    split="train",
)

TASKS = [REPLY, FORWARD, FORWARD_MISSING, COMPOSE]
