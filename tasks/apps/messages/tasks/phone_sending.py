"""Tasks that send a text in given words."""

from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions
from gui_gym.apps import SYSTEM, Moves, World, _
from gui_gym.apps.writing import says
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.contacts import picks
from gui_gym.tasks.apps.messages import moves
from gui_gym.tasks.apps.messages.content import COURIER, arrival_text, collection_text
from gui_gym.tasks.apps.messages.evidence import new_message, receive

_TEXTS = (
    ("Running ten minutes late, sorry", "抱歉，我会晚到十分钟"),
    ("Call me when you are free", "有空的时候给我回个电话"),
    ("I left the keys at the front desk", "钥匙我放在前台了"),
    ("Thanks again for yesterday", "昨天的事再次感谢"),
    ("Can we move lunch to Friday", "午饭改到周五行不行"),
)
_ARRIVALS = (
    ("Landed safely", "已平安落地"),
    ("Just landed, waiting for my bag", "刚落地，正在等行李"),
    ("Meet me at the north exit", "在北出口等我"),
)
_EXCHANGES = (
    (("Are you still coming tonight?", "你今晚还来吗？"), ("Yes, see you there", "来，到时见")),
    (("Shall I bring anything?", "需要我带点什么吗？"), ("Just some fruit, please", "带点水果就好")),
    (
        ("Have you got a minute to talk?", "现在方便说话吗？"),
        ("In a meeting, will ring later", "在开会，稍后回电"),
    ),
)


def text_is_sent(evidence: Evidence) -> bool:
    message = new_message(evidence, evidence.params["to"])
    return message is not None and says(message.body, evidence.params["text"])


def a_text(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    return {"to": rng.choice(picks.people(state)).name, "text": t(*rng.choice(_TEXTS))}


def send(screen: PhoneScreen, t: Locale, to: str, text: str) -> Moves:
    yield from moves.send(screen, t, to, text)
    yield actions.done()


SEND = TaskSpec(
    "android/messages/send",
    _('Send {to} the text message "{text}".'),
    params=a_text,
    checkpoints=[Checkpoint(text_is_sent)],
    oracle=send,
    max_steps=20,
    tags=["medium"],
    split="train",
)


def an_exchange(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    contact, (question, text) = rng.choice(picks.people(state)), rng.choice(_EXCHANGES)
    return {"to": contact.mobile, "name": contact.name, "question": t(*question), "text": t(*text)}


def ask_just_now(state: World, to: str, question: str) -> None:
    receive(state, to, question, minutes_ago=1)


def reply_from_the_shade(screen: PhoneScreen, t: Locale, name: str, question: str, text: str) -> Moves:
    yield from screen.open_shade()
    yield from screen.click(name, near=question)
    yield from moves.reply(screen, t, text)
    yield actions.done()


REPLY = TaskSpec(
    "android/messages/reply-to-newest",
    _('Reply "{text}" to the text message that came in a minute ago.'),
    params=an_exchange,
    setup=ask_just_now,
    checkpoints=[Checkpoint(text_is_sent)],
    oracle=reply_from_the_shade,
    max_steps=18,
    tags=["medium"],
    split="train",
)


def an_arrival(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    return {"to": rng.choice(picks.people(state)).name, "text": t(*rng.choice(_ARRIVALS))}


def take_off(state: World) -> None:
    SYSTEM.of(state).airplane_mode = True


def phone_has_a_signal(evidence: Evidence) -> bool:
    return SYSTEM.of(evidence.state).has_signal


def land_and_send(screen: PhoneScreen, t: Locale, to: str, text: str) -> Moves:
    yield from screen.open_shade(expanded=True)
    yield from screen.click(t("Airplane mode"))
    yield from send(screen, t, to, text)


AFTER_LANDING = TaskSpec(
    "android/messages/send-after-landing",
    _('My plane has landed. Get the phone back on the mobile network, and text {to} "{text}".'),
    params=an_arrival,
    setup=take_off,
    checkpoints=[Checkpoint(phone_has_a_signal), Checkpoint(text_is_sent, 2)],
    oracle=land_and_send,
    max_steps=28,
    tags=["medium"],
    split="test",
)


def three_parcels(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    parcels = [f"PW{number}" for number in rng.sample(range(5 * 10**4, 10**5), 3)]
    drawn = zip(parcels, rng.sample(range(1, 41), 3), rng.sample(range(10**5, 10**6), 3), strict=True)
    arrivals = [arrival_text(t, *parcel) for parcel in drawn]
    collections = [collection_text(t, parcel) for parcel in parcels[1:]]
    notices = [*rng.sample(arrivals, 3), *collections]
    return {"to": rng.choice(picks.people(state)).name, "text": arrivals[0], "notices": notices}


def deliver(state: World, t: Locale, notices: list[str]) -> None:
    for index, notice in enumerate(notices):
        receive(state, t(*COURIER), notice, 140 - 23 * index, read=True)


def forward(screen: PhoneScreen, t: Locale, to: str, text: str) -> Moves:
    yield from moves.open_conversation(screen, t, t(*COURIER))
    yield from screen.hold(text)
    yield from screen.click(t("Forward"))
    yield from moves.choose_recipient(to)
    yield from screen.click(t("Send"))
    yield actions.done()


FORWARD = TaskSpec(
    "android/messages/forward-pickup-notice",
    _(
        "One of my Parcelwing parcels has not been collected yet. "
        "Forward the text with its pickup code to {to}, unchanged."
    ),
    params=three_parcels,
    setup=deliver,
    checkpoints=[Checkpoint(text_is_sent)],
    oracle=forward,
    max_steps=24,
    tags=["hard"],
    split="train",
)

TASKS = [SEND, REPLY, AFTER_LANDING, FORWARD]
