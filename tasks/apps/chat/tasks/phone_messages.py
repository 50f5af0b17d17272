"""Tasks that send or read messages."""

from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions, answers
from gui_gym.apps import Moves, World, _, people, question
from gui_gym.apps.writing import says
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.chat import CHAT, moves
from gui_gym.tasks.apps.chat.evidence import has_sent, sent_to
from gui_gym.tasks.apps.files import FILES

_TEXTS = (
    ("Running ten minutes late", "我晚到十分钟"),
    ("Call me when you are free", "有空给我回个电话"),
    ("I left the keys at reception", "钥匙我放在前台了"),
    ("Thanks for your help yesterday", "昨天多谢你帮忙"),
)
_REPLIES = (
    ("Let me check", "我去看看"),
    ("I will ask around", "我去问问"),
    ("Give me an hour", "等我一小时"),
)
# What each is about, and its text with a number that the seed draws.
_NEWS = (
    (
        "the Wi-Fi password",
        "The guest Wi-Fi password is maple{n}.",
        "无线网密码",
        "访客无线网密码是 maple{n}。",
    ),
    ("the parking permit", "Our parking permit has the number {n}.", "停车证", "我们的停车证编号是 {n}。"),
    ("the parcel", "The parcel's pickup code is {n}.", "快递", "快递取件码是 {n}。"),
)


def a_chat_in_view(state: World, rng: Random) -> dict[str, Any]:
    chat = rng.choice([chat for chat in CHAT.of(state).listed()[:5] if not chat.muted])
    return {"id": chat.id, "name": chat.name}


def is_muted(evidence: Evidence) -> bool:
    return CHAT.of(evidence.state).chats[evidence.params["id"]].muted


def mute(screen: PhoneScreen, t: Locale, name: str) -> Moves:
    yield from moves.open_chats(screen, t)
    yield from screen.hold(name)
    yield from screen.click(t("Mute"))
    yield actions.done()


MUTE = TaskSpec(
    "android/chat/mute",
    _('Mute the chat "{name}" in Pipit Chat.'),
    params=a_chat_in_view,
    checkpoints=[Checkpoint(is_muted)],
    oracle=mute,
    max_steps=14,
    tags=["easy"],
    split="train",
)


def a_text(rng: Random, t: Locale) -> dict[str, Any]:
    return {"name": rng.choice(people.everyone(t)).name, "text": t(*rng.choice(_TEXTS))}


def text_is_sent(evidence: Evidence) -> bool:
    return has_sent(evidence, evidence.params["name"], evidence.params["text"])


def send(screen: PhoneScreen, t: Locale, name: str, text: str) -> Moves:
    yield from moves.send(screen, t, name, text)
    yield actions.done()


SEND = TaskSpec(
    "android/chat/send",
    _('On Pipit Chat, send {name} the message "{text}".'),
    params=a_text,
    checkpoints=[Checkpoint(text_is_sent)],
    oracle=send,
    max_steps=24,
    tags=["medium"],
    split="train",
)


def a_document(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    store = FILES.of(state)
    names = [file.name for file in store.files()]
    file = rng.choice(
        [each for each in store.files() if each.kind == "document" and names.count(each.name) == 1]
    )
    return {"name": rng.choice(people.everyone(t)).name, "file_name": file.name, "path": store.path(file)}


def file_is_sent(evidence: Evidence) -> bool:
    return has_sent(evidence, evidence.params["name"], file=evidence.params["path"])


def send_file(screen: PhoneScreen, t: Locale, name: str, file_name: str) -> Moves:
    yield from moves.send_file(screen, t, name, file_name)
    yield actions.done()


SEND_FILE = TaskSpec(
    "android/chat/send-file",
    _('On Pipit Chat, send {name} the file "{file_name}" from my phone, without any text.'),
    params=a_document,
    checkpoints=[Checkpoint(file_is_sent)],
    oracle=send_file,
    max_steps=30,
    tags=["medium"],
    split="test",
)


def a_question(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    messenger = CHAT.of(state)
    said = [each for each in messenger.messages.values() if messenger.chats[each.chat_id].is_group]
    message = rng.choice([each for each in said if each.text.endswith(("?", "？")) and not each.options])
    return {
        **{"id": message.id, "chat_id": message.chat_id, "group": messenger.chats[message.chat_id].name},
        **{"sender": message.sender, "quoted": message.text, "text": t(*rng.choice(_REPLIES))},
    }


def is_liked(evidence: Evidence) -> bool:
    return CHAT.of(evidence.state).messages[evidence.params["id"]].my_reaction == "like"


def is_answered(evidence: Evidence) -> bool:
    reply = sent_to(evidence, evidence.params["chat_id"], quoting=evidence.params["id"])
    return reply is not None and not reply.file and says(reply.text, evidence.params["text"])


def react_and_reply(screen: PhoneScreen, t: Locale, group: str, quoted: str, text: str) -> Moves:
    yield from moves.open_chat(screen, t, group)
    for choice in (t("Thumbs up"), t("Reply")):
        yield from screen.hold(quoted)
        yield from screen.click(choice)
    yield from moves.say(screen, t, text)
    yield actions.done()


REPLY = TaskSpec(
    "android/chat/react-and-reply",
    _(
        'In the Pipit Chat group "{group}", give a thumbs-up to the message "{quoted}" from {sender}, '
        'and send "{text}" as a reply that quotes it.'
    ),
    params=a_question,
    checkpoints=[Checkpoint(is_liked), Checkpoint(is_answered, 2)],
    oracle=react_and_reply,
    max_steps=30,
    tags=["medium"],
    split="train",
)


def some_news(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    group = rng.choice(CHAT.of(state).groups())
    news = [
        (t(topic, chinese), t(text, chinese_text))
        for topic, text, chinese, chinese_text in rng.sample(_NEWS, 3)
    ]
    texts = [text.format(n=rng.randrange(1000, 10000)) for _, text in news]
    name = rng.choice([person.name for person in people.everyone(t) if person.name not in group.members])
    index = rng.randrange(len(news))
    return {"group": group.name, "name": name, "topic": news[index][0], "text": texts[index], "texts": texts}


def post_the_news(state: World, rng: Random, group: str, texts: list[str]) -> None:
    messenger = CHAT.of(state)
    messenger.receive(
        group, [(rng.choice(messenger.named(group).members), text) for text in texts], state.now
    )


def forward(screen: PhoneScreen, t: Locale, group: str, text: str, name: str) -> Moves:
    yield from moves.open_chat(screen, t, group)
    yield from screen.hold(text)
    yield from screen.click(t("Forward"))
    yield from moves.send_to(screen, t, name)
    yield actions.done()


FORWARD = TaskSpec(
    "android/chat/forward",
    _('Forward the message about {topic} in the Pipit Chat group "{group}" to {name}.'),
    params=some_news,
    setup=post_the_news,
    checkpoints=[Checkpoint(text_is_sent)],  # a copy of its text does as well as the Forward command
    oracle=forward,
    max_steps=26,
    tags=["medium"],
    split="test",
)


def a_code(rng: Random, t: Locale) -> dict[str, Any]:
    code, old, gate = rng.sample(range(1000, 10000), 3)
    return {"name": rng.choice(people.friends(t)).name, "code": code, "old": old, "gate": gate}


def send_the_codes(state: World, t: Locale, name: str, code: int, old: int, gate: int) -> None:
    lines = [
        t("For the cabin: the key box code is {old}.", old=old),
        t("Towels are in the hall cupboard."),
        t("Sorry, the owner has just changed that code to {code}.", code=code),
        t("The gate to the drive has its own code, {gate}.", gate=gate),
        t("Enjoy your stay!"),
    ]
    CHAT.of(state).receive(name, [(name, line) for line in lines], state.now)


def code_is_told(evidence: Evidence) -> bool:
    return answers.code(evidence.answer, str(evidence.params["code"]))


def read_code(screen: PhoneScreen, t: Locale, name: str, code: int) -> Moves:
    yield from moves.open_chat(screen, t, name)
    yield actions.done(str(code))


KEY_BOX = TaskSpec(
    "android/chat/key-box-code",
    question(
        _("{name} wrote to me on Pipit Chat about the cabin. Which code opens its key box now?"),
        _("the code"),
    ),
    params=a_code,
    setup=send_the_codes,
    checkpoints=[Checkpoint(code_is_told)],
    oracle=read_code,
    max_steps=14,
    tags=["easy", "question"],
    split="train",
)

TASKS = [MUTE, SEND, SEND_FILE, REPLY, FORWARD, KEY_BOX]
