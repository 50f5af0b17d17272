"""Tasks that send or read messages."""

from random import Random

from gui_gym import Evidence, Locale, answers
from gui_gym.apps import Params, World, _, answer, do, people, step, task
from gui_gym.tasks.apps.chat import CHAT, functions, skills
from gui_gym.tasks.apps.chat.evidence import has_sent
from gui_gym.tasks.apps.chat.hard import with_asides
from gui_gym.tasks.apps.chat.looks import read_chat
from gui_gym.tasks.apps.files import FILES

_TEXTS = (
    _("Running ten minutes late"),
    _("Call me when you are free"),
    _("I left the keys at reception"),
    _("Thanks for your help yesterday"),
)
_REPLIES = _("Let me check"), _("I will ask around"), _("Give me an hour")
# What each is about, and its text with a number that the seed draws.
_NEWS = (
    (_("the Wi-Fi password"), _("The guest Wi-Fi password is maple{n}.")),
    (_("the parking permit"), _("Our parking permit has the number {n}.")),
    (_("the parcel"), _("The parcel's pickup code is {n}.")),
)


def a_chat_in_view(state: World, rng: Random) -> Params:
    listed = CHAT.of(state).listed()
    chat = rng.choice([chat for chat in (listed[10:] if state.t.is_hard else listed[:5]) if not chat.muted])
    return {"id": chat.id, "name": chat.name}


MUTE = task(
    "android/chat/mute",
    _('Mute the chat "{name}" in Pipit Chat.'),
    params=a_chat_in_view,
    steps=[skills.MUTE(chat="{id}")],
    max_steps=14,
    tags=["easy"],
    split="train",
)

SEND = task(
    "android/chat/send",
    _('On Pipit Chat, send {name} the message "{text}".'),
    params={"name": lambda rng, t: rng.choice(people.everyone(t)).name, "text": _TEXTS},
    steps=[skills.MESSAGE_CONTACT(contact="{name}")],
    max_steps=24,
    tags=["medium"],
    split="train",
)


def a_document(state: World, rng: Random, t: Locale) -> Params:
    store = FILES.of(state)
    names = [file.name for file in store.files()]
    file = rng.choice(
        [each for each in store.files() if each.kind == "document" and names.count(each.name) == 1]
    )
    return {"name": rng.choice(people.everyone(t)).name, "file_name": file.name, "path": store.path(file)}


def file_is_sent(evidence: Evidence) -> bool:
    return has_sent(evidence, evidence.params["name"], file=evidence.params["path"])


_SEND_THE_FILE = do(functions.send, chat_id=lambda world, name: CHAT.of(world).named(name).id, file="{path}")
SEND_FILE = task(
    "android/chat/send-file",
    _('On Pipit Chat, send {name} the file "{file_name}" from my phone, without any text.'),
    params=a_document,
    steps=[step(_SEND_THE_FILE, check=file_is_sent)],
    max_steps=30,
    tags=["medium"],
    split="test",
)


def a_question(state: World, rng: Random, t: Locale) -> Params:
    messenger = CHAT.of(state)
    said = [each for each in messenger.messages.values() if messenger.chats[each.chat_id].is_group]
    asked = [each for each in said if each.text.endswith(("?", "？")) and each.sender]
    message = rng.choice([each for each in asked if not each.options])
    return {
        **{"id": message.id, "chat_id": message.chat_id, "group": messenger.chats[message.chat_id].name},
        **{"sender": message.sender, "quoted": message.text, "text": t(rng.choice(_REPLIES))},
    }


REPLY = task(
    "android/chat/react-and-reply",
    _(
        'In the Pipit Chat group "{group}", give a thumbs-up to the message "{quoted}" from {sender}, '
        'and send "{text}" as a reply that quotes it.'
    ),
    params=a_question,
    steps=[
        skills.REACT(chat="{chat_id}", message="{id}", reaction="like"),
        step(skills.QUOTE(chat="{chat_id}", message="{id}"), weight=2),
    ],
    max_steps=30,
    tags=["medium"],
    split="train",
)


def some_news(state: World, rng: Random, t: Locale) -> Params:
    group, news = rng.choice(CHAT.of(state).groups()), rng.sample(_NEWS, 3)
    texts = [t(text, n=rng.randrange(1000, 10000)) for _topic, text in news]
    name = rng.choice([person.name for person in people.everyone(t) if person.name not in group.members])
    index = rng.randrange(len(news))
    return {"group": group.name, "name": name, "topic": news[index][0], "text": texts[index], "texts": texts}


def post_the_news(state: World, rng: Random, group: str, texts: list[str]) -> None:
    members = CHAT.of(state).named(group).members
    CHAT.of(state).receive(group, [(rng.choice(members), text) for text in texts], state.now)


def news_is_passed_on(evidence: Evidence) -> bool:
    """A copy of its text does as well as the Forward command."""
    return has_sent(evidence, evidence.params["name"], evidence.params["text"])


FORWARD = task(
    "android/chat/forward",
    _('Forward the message about {topic} in the Pipit Chat group "{group}" to {name}.'),
    params=some_news,
    setup=post_the_news,
    steps=[
        read_chat("{group}", "{text}"),
        step(skills.FORWARD(chat="{group}", message="{text}", contact="{name}"), check=news_is_passed_on),
    ],
    max_steps=26,
    tags=["medium"],
    split="test",
)


def a_code(rng: Random, t: Locale) -> Params:
    code, old, gate = rng.sample(range(1000, 10000), 3)
    return {"name": rng.choice(people.friends(t)).name, "code": code, "old": old, "gate": gate}


def send_the_codes(state: World, rng: Random, t: Locale, name: str, code: int, old: int, gate: int) -> None:
    lines = [
        t("For the cabin: the key box code is {old}.", old=old),
        t("Towels are in the hall cupboard."),
        t("Sorry, the owner has just changed that code to {code}.", code=code),
        t("The gate to the drive has its own code, {gate}.", gate=gate),
        t("Enjoy your stay!"),
    ]
    CHAT.of(state).receive(name, [(name, line) for line in with_asides(state, rng, lines)], state.now)


KEY_BOX = task(
    "android/chat/key-box-code",
    _("{name} wrote to me on Pipit Chat about the cabin. Which code opens its key box now?"),
    params=a_code,
    setup=send_the_codes,
    steps=[read_chat("{name}", "{code}"), answer(lambda code: answers.Code(str(code)), _("the code"))],
    max_steps=14,
    tags=["easy", "question"],
    split="train",
)
