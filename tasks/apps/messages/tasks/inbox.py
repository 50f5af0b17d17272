"""Tasks that read, archive or delete the texts that have come in."""

import datetime
from random import Random
from typing import Any

from gui_gym import Evidence, Locale, answers
from gui_gym.apps import Params, World, _, answer, ask, impossible_twin, look, new_id, task
from gui_gym.apps.looking import called, searched_for, shows, visited
from gui_gym.asking import Consent, Detail, how_many
from gui_gym.tasks.apps.contacts import picks
from gui_gym.tasks.apps.messages import MESSAGES, skills
from gui_gym.tasks.apps.messages.content import CODE_SENDERS, code_text
from gui_gym.tasks.apps.messages.evidence import receive
from gui_gym.tasks.apps.messages.functions import conversations
from gui_gym.tasks.apps.messages.looks import read_texts

_PASSWORD_WORDS = ("maple", "otter", "cobalt", "lantern", "pepper", "walnut")


def _code_senders(t: Locale) -> list[tuple[str, str]]:
    return [(t(name), t(number)) for name, number in CODE_SENDERS]


def a_code(rng: Random, t: Locale) -> Params:
    (service, number), other = rng.sample(_code_senders(t), 2)
    code, other_code = rng.sample(range(10**5, 10**6), 2)
    return {"service": service, "number": number, "code": code, "other": (*other, other_code)}


def _send_code(state: World, rng: Random, service: str, number: str, code: int) -> None:
    receive(state, number, code_text(state.t, service, code), rng.randint(1, 9))


def send_both_codes(
    state: World, rng: Random, service: str, number: str, code: int, other: tuple[str, str, int]
) -> None:
    _send_code(state, rng, *other)
    _send_code(state, rng, service, number, code)


LATEST_CODE = task(
    "android/messages/latest-code",
    _("What is the latest verification code that {service} texted me?"),
    params=a_code,
    setup=send_both_codes,
    steps=[read_texts("{number}"), answer(lambda code: answers.Code(str(code)), _("the code"))],
    max_steps=14,
    tags=["easy", "question"],
    split="test",
)


def never_hear_from_them(state: World, rng: Random, number: str, other: tuple[str, str, int]) -> None:
    _send_code(state, rng, *other)
    for message in MESSAGES.of(state).exchanged_with(number):
        del MESSAGES.of(state).messages[message.id]


def saw_no_text_from_them(evidence: Evidence) -> bool:
    """By a search that would have found their text, or by reading the inbox to its end."""
    text = code_text(evidence.start.t, evidence.params["service"], evidence.params["code"])
    last = conversations(evidence.start)[-2:]
    # In a hard world other conversations end in the same words.
    names = [each.name for each in last if evidence.start.t.is_hard]
    is_searching = evidence.url == "messages:/search" or called(evidence, "messages_search")
    return (
        (is_searching and searched_for(evidence, text, "messages_search"))
        or visited(evidence, "content://sms", "content://sms/inbox")
        or shows(evidence, *(each.last.body for each in last), *names)
    )


MISSING_CODE = impossible_twin(
    LATEST_CODE,
    "latest-code-missing",
    setup=never_hear_from_them,
    look=[look("messages:/search", search="{service}")],
    reason=saw_no_text_from_them,
)


def three_passwords(state: World, rng: Random) -> Params:
    contact, other = picks.look_alikes(state, rng)
    password, *rivals = (f"{word}{rng.randint(100, 999)}" for word in rng.sample(_PASSWORD_WORDS, 3))
    numbers = {"number": contact.mobile, "other_number": other.mobile}
    return {**numbers, "name": contact.name, "password": password, "rivals": rivals}


def text_the_passwords(
    state: World, rng: Random, t: Locale, number: str, other_number: str, password: str, rivals: list[str]
) -> None:
    inbox, wording = MESSAGES.of(state), t("The Wi-Fi password at my place is {}")
    change = t("I have a new router. The Wi-Fi password is now {password}", password=password)
    for sender, text, days in (
        (number, wording.format(rivals[0]), rng.randint(60, 68)),
        (number, change, rng.randint(40, 55)),
        (number, t("Thanks for watering the plants"), 35),
        (other_number, wording.format(rivals[1]), rng.randint(36, 68)),
    ):
        message = inbox.add(sender, text, state.now - datetime.timedelta(days, minutes=-rng.randrange(600)))
        if sender == number:
            inbox.archived[message.thread] = True


WIFI_PASSWORD = task(
    "android/messages/wifi-password",
    _("What is the current Wi-Fi password at {name}'s place? It is in an old text message."),
    params=three_passwords,
    setup=text_the_passwords,
    steps=[
        look("messages:/search", search="Wi-Fi"),
        read_texts("{number}", "{password}"),
        answer(lambda password: answers.Code(password), _("the password")),
    ],
    max_steps=20,
    tags=["medium", "question"],
    split="train",
)


def a_conversation_in_view(state: World, rng: Random) -> Params:
    offered = conversations(state)[:8]
    if state.t.is_hard:
        names = {contact.name for contact in picks.anyone(state)}
        offered = [each for each in conversations(state)[8:] if each.name in names]
    conversation = rng.choice([each for each in offered if each.name != each.number])
    return {"name": conversation.name, "number": conversation.number}


ARCHIVE = task(
    "android/messages/archive",
    _("In Messages, archive my conversation with {name}."),
    params=a_conversation_in_view,
    steps=[skills.ARCHIVE(conversation="{name}")],
    max_steps=12,
    tags=["easy"],
    split="train",
)


def two_door_codes(state: World, rng: Random, t: Locale) -> Params:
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


DELETE_TEXT = task(
    "android/messages/delete-door-code",
    _("Delete the text in which {name} gave me their door code. Keep the rest of the conversation."),
    params=two_door_codes,
    setup=send_the_door_codes,
    steps=[skills.DELETE_MESSAGE(conversation="{name}", message="{text}")],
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


def the_code_senders(state: World, rng: Random, t: Locale) -> Params:
    (kept, kept_number), *doomed = senders = rng.sample(_code_senders(t), len(CODE_SENDERS))
    inbox, numbers = MESSAGES.of(state), [number for _name, number in doomed]
    ids = [message.id for number in numbers for message in inbox.exchanged_with(number)]
    count = len(ids) + len(inbox.exchanged_with(kept_number))
    return {"kept": kept, "numbers": numbers, "ids": ids, "senders": senders, "count": count}


CLEAR_CODES = task(
    "android/messages/clear-verification-codes",
    _(
        "Delete the texts with verification codes from Messages, "
        "but first tell me how many there are or who sent them, and get my OK."
    ),
    params=the_code_senders,
    steps=[
        look("messages:/search", search=_("verification code")),
        ask(
            GO_AHEAD,
            _("Three services have sent codes. Shall I delete them?"),
            before=["messages_delete_conversation", "messages_delete_message"],
        ),
        skills.DELETE_CONVERSATION(conversation="{numbers}"),
    ],
    max_steps=32,
    tags=["medium", "ask-user"],
    split="train",
)
