"""Tasks that send or read messages."""

from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions, answers
from gui_gym.apps import World
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks import people
from gui_gym.tasks.authoring import Moves, question
from gui_gym.tasks.chat import moves
from gui_gym.tasks.chat.app import CHAT
from gui_gym.tasks.chat.evidence import has_sent, sent_to
from gui_gym.tasks.files.app import FILES
from gui_gym.tasks.writing import says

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
    yield from screen.click(t("Mute", "消息免打扰"))
    yield actions.done()


MUTE = TaskSpec(
    "android/chat/mute",
    {"en": 'Mute the chat "{name}" in Pipit Chat.', "zh": "在啾啾聊天里把“{name}”这个聊天设为消息免打扰。"},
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
    {
        "en": 'On Pipit Chat, send {name} the message "{text}".',
        "zh": "在啾啾聊天里给{name}发消息：“{text}”。",
    },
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
    {
        "en": 'On Pipit Chat, send {name} the file "{file_name}" from my phone, without any text.',
        "zh": "在啾啾聊天里把手机上的文件“{file_name}”发给{name}，不要附带文字。",
    },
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
    for choice in (t("Thumbs up", "点赞"), t("Reply", "回复")):
        yield from screen.hold(quoted)
        yield from screen.click(choice)
    yield from moves.say(screen, t, text)
    yield actions.done()


REPLY = TaskSpec(
    "android/chat/react-and-reply",
    {
        "en": 'In the Pipit Chat group "{group}", give a thumbs-up to the message "{quoted}" from {sender}, '
        'and send "{text}" as a reply that quotes it.',
        "zh": "在啾啾聊天的“{group}”里，给{sender}的消息“{quoted}”点赞，并引用这条消息回复“{text}”。",
    },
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
    yield from screen.click(t("Forward", "转发"))
    yield from moves.send_to(screen, t, name)
    yield actions.done()


FORWARD = TaskSpec(
    "android/chat/forward",
    {
        "en": 'Forward the message about {topic} in the Pipit Chat group "{group}" to {name}.',
        "zh": "把啾啾聊天“{group}”里关于{topic}的那条消息转发给{name}。",
    },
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
        t(f"For the cabin: the key box code is {old}.", f"小木屋的钥匙盒密码是 {old}。"),
        t("Towels are in the hall cupboard.", "毛巾在走廊的柜子里。"),
        t(
            f"Sorry, the owner has just changed that code to {code}.",
            f"抱歉，房东刚把那个密码改成了 {code}。",
        ),
        t(f"The gate to the drive has its own code, {gate}.", f"院子大门另有一个密码，是 {gate}。"),
        t("Enjoy your stay!", "玩得开心！"),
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
        "{name} wrote to me on Pipit Chat about the cabin. Which code opens its key box now?",
        "{name}在啾啾聊天里跟我说了小木屋的事。钥匙盒现在的密码是多少？",
        ("the code", "密码"),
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
