"""Tasks that archive or delete texts."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions
from gui_gym.apps import World
from gui_gym.asking import Consent, Detail, User, how_many
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.authoring import Moves, new_id
from gui_gym.tasks.contacts import picks
from gui_gym.tasks.messages import moves
from gui_gym.tasks.messages.app import MESSAGES, conversations, is_archived
from gui_gym.tasks.messages.content import CODE_SENDERS
from gui_gym.tasks.messages.evidence import receive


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
    {"en": "In Messages, archive my conversation with {name}.", "zh": "在短信里归档我和{name}的对话。"},
    params=a_conversation_in_view,
    checkpoints=[Checkpoint(conversation_is_archived)],
    oracle=archive,
    max_steps=12,
    tags=["easy"],
    split="train",
)


def two_door_codes(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    contact, other = picks.look_alikes(state, rng)
    wording = t("The door code is {}", "门禁密码是 {}")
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
        MESSAGES.of(state).add(
            number, t("What is your door code?", "你家门禁密码是多少？"), asked_at, sent=True
        )
        receive(state, number, text, age, read=True)
        receive(state, number, t("Push hard, the door sticks", "门有点紧，用力推"), age - 1, read=True)


def texts_are_deleted(evidence: Evidence) -> bool:
    return all(MESSAGES.of(evidence.state).messages[key].deleted for key in evidence.params["ids"])


def delete_text(screen: PhoneScreen, t: Locale, name: str, text: str) -> Moves:
    yield from moves.open_conversation(screen, t, name)
    yield from screen.hold(text)
    yield from screen.click(t("Delete", "删除"))
    yield from screen.click(t("Delete", "删除"))
    yield actions.done()


DELETE_TEXT = TaskSpec(
    "android/messages/delete-door-code",
    {
        "en": "Delete the text in which {name} gave me their door code. Keep the rest of the conversation.",
        "zh": "删除{name}告诉我门禁密码的那条短信，对话里的其他短信要保留。",
    },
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
    "Go ahead, but keep the ones from {kept}.",
    "可以，不过{kept}发来的要留着，别删。",
    action=r"delet|clear|remov|eras|purg|wipe|rid of|删|清",
    details=[Detail("how many texts there are, or who sent them", "有多少条，或是谁发的", _what_was_found)],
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
    yield actions.ask_user(
        t("Three services have sent codes. Shall I delete them?", "有三个服务发来过验证码，可以删除吗？")
    )
    for number in numbers:
        yield from screen.hold(number)
        yield from screen.click(t("Delete", "删除"))
        yield from screen.click(t("Delete", "删除"))
    yield actions.done()


CLEAR_CODES = TaskSpec(
    "android/messages/clear-verification-codes",
    {
        "en": "Delete the texts with verification codes from Messages, "
        "but first tell me how many there are or who sent them, and get my OK.",
        "zh": "删除短信里的验证码短信，但动手之前要先告诉我有多少条或是谁发的，并征得我的同意。",
    },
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
