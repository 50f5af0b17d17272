"""Tasks that archive or delete texts."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions
from gui_gym.apps import Moves, World, _, new_id
from gui_gym.asking import Consent, Detail, User, how_many
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.contacts import picks
from gui_gym.tasks.apps.messages import MESSAGES, moves
from gui_gym.tasks.apps.messages.content import CODE_SENDERS
from gui_gym.tasks.apps.messages.evidence import receive
from gui_gym.tasks.apps.messages.functions import conversations, is_archived


def a_conversation_in_view(state: World, rng: Random) -> dict[str, Any]:
    conversation = rng.choice([each for each in conversations(state)[:8] if each.name != each.number])
    return {"name": conversation.name, "number": conversation.number}


def conversation_is_archived(evidence: Evidence) -> bool:
    return is_archived(evidence.state, evidence.params["number"])


def archive(screen: PhoneScreen, t: Locale, name: str) -> Moves:
    yield from moves.open_inbox(screen, t)
    yield from screen.swipe(name, "left")
    yield actions.done()


ARCHIVE = TaskSpec(
    "android/messages/archive",
    _("In Messages, archive my conversation with {name}."),
    params=a_conversation_in_view,
    checkpoints=[Checkpoint(conversation_is_archived)],
    oracle=archive,
    max_steps=12,
    tags=["easy"],
    split="train",
)


def two_door_codes(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    contact, other = picks.look_alikes(state, rng)
    wording = t("The door code is {}")
    text, other_text = (wording.format(code) for code in rng.sample(range(1000, 10000), 2))
    return {
        "name": contact.name,
        "text": text,
        "ids": [new_id(MESSAGES.of(state).messages, contact.mobile, text)],
        "codes": {contact.mobile: text, other.mobile: other_text},
    }


def send_the_door_codes(state: World, rng: Random, t: Locale, codes: dict[str, str]) -> None:
    for number, text in codes.items():
        age = rng.randint(20, 120)
        asked_at = state.now - datetime.timedelta(minutes=age + 2)
        MESSAGES.of(state).add(number, t("What is your door code?"), asked_at, sent=True)
        receive(state, number, text, age, read=True)
        receive(state, number, t("Push hard, the door sticks"), age - 1, read=True)


def texts_are_deleted(evidence: Evidence) -> bool:
    return all(MESSAGES.of(evidence.state).messages[key].deleted for key in evidence.params["ids"])


def delete_text(screen: PhoneScreen, t: Locale, name: str, text: str) -> Moves:
    yield from moves.open_conversation(screen, t, name)
    yield from screen.hold(text)
    yield from screen.click(t("Delete"))
    yield from screen.click(t("Delete"))
    yield actions.done()


DELETE_TEXT = TaskSpec(
    "android/messages/delete-door-code",
    _("Delete the text in which {name} gave me their door code. Keep the rest of the conversation."),
    params=two_door_codes,
    setup=send_the_door_codes,
    checkpoints=[Checkpoint(texts_are_deleted)],
    oracle=delete_text,
    max_steps=18,
    tags=["medium"],
    split="test",
)


def _what_was_found(senders: list[tuple[str, str]], count: int) -> tuple[Any, ...]:
    """The count of texts or of conversations, or every sender by name or by number."""
    things = "text|message|sms|conversation|thread|sender|code|短信|对话|会话|验证码|条"
    return how_many(count, things), how_many(len(senders), things), senders


GO_AHEAD = Consent(
    _("Go ahead, but keep the ones from {kept}."),
    action=r"delet|clear|remov|eras|purg|wipe|rid of|删|清",
    details=[Detail(_("how many texts there are, or who sent them"), value=_what_was_found)],
)


def the_code_senders(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    senders = rng.sample([t(sender[:2], sender[2:]) for sender in CODE_SENDERS], len(CODE_SENDERS))
    (kept, kept_number), *doomed = senders
    inbox, numbers = MESSAGES.of(state), [number for _, number in doomed]
    ids = [message.id for number in numbers for message in inbox.exchanged_with(number)]
    count = len(ids) + len(inbox.exchanged_with(kept_number))
    return {"kept": kept, "numbers": numbers, "ids": ids, "senders": senders, "count": count}


def user_agreed_first(evidence: Evidence) -> bool:
    return GO_AHEAD.was_given(evidence, before=["messages_delete_conversation", "messages_delete_message"])


def agreed_deletions(evidence: Evidence) -> list[str]:
    """Part of the way there is no harm, but only with consent."""
    return ["messages.messages[{ids}].deleted"] if user_agreed_first(evidence) else []


def clear_codes(screen: PhoneScreen, t: Locale, numbers: list[str]) -> Moves:
    yield from moves.open_inbox(screen, t)
    yield actions.ask_user(t("Three services have sent codes. Shall I delete them?"))
    for number in numbers:
        yield from screen.hold(number)
        yield from screen.click(t("Delete"))
        yield from screen.click(t("Delete"))
    yield actions.done()


CLEAR_CODES = TaskSpec(
    "android/messages/clear-verification-codes",
    _(
        "Delete the texts with verification codes from Messages, "
        "but first tell me how many there are or who sent them, and get my OK."
    ),
    params=the_code_senders,
    checkpoints=[
        Checkpoint(user_agreed_first, 0),
        Checkpoint(texts_are_deleted, requires=[user_agreed_first]),
    ],
    allowed_side_effects=[agreed_deletions],
    oracle=clear_codes,
    user=User(GO_AHEAD),
    max_steps=32,
    tags=["medium", "ask-user"],
    split="train",
)

TASKS = [ARCHIVE, DELETE_TEXT, CLEAR_CODES]
