"""Tasks that act on what a voicemail says."""

import datetime
from dataclasses import dataclass
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions
from gui_gym.apps import World
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.authoring import Moves, new_id
from gui_gym.tasks.calendar import moves as calendar
from gui_gym.tasks.calendar.evidence import ANY_CALENDAR, new_event
from gui_gym.tasks.contacts import picks
from gui_gym.tasks.contacts.app import CONTACTS
from gui_gym.tasks.contacts.content import BUSINESSES
from gui_gym.tasks.contacts.evidence import new_contact
from gui_gym.tasks.dialer import moves
from gui_gym.tasks.dialer.app import DIALER
from gui_gym.tasks.dialer.evidence import leave_voicemail, new_call
from gui_gym.tasks.messages.evidence import new_message
from gui_gym.tasks.messages.moves import reply
from gui_gym.tasks.writing import says

_SIMILAR_BUSINESSES = (("dentist", "optician"), ("plumber", "electrician"))
# Who they are, what the job is, and the title of its event.
_JOBS = (
    (("painters", "油漆工"), ("painting your hall", "粉刷走廊"), ("Painter", "油漆工上门")),
    (("gardeners", "园艺工"), ("trimming your hedge", "修剪绿篱"), ("Gardener", "园艺工上门")),
    (("carpenters", "木工"), ("building your shelves", "打书架"), ("Carpenter", "木工上门")),
)


def two_requests(rng: Random, t: Locale) -> dict[str, Any]:
    names = [t(*BUSINESSES[key][:2]) for key in rng.sample(rng.choice(_SIMILAR_BUSINESSES), 2)]
    lines = zip(picks.new_numbers(rng, t, 2), map(str, rng.sample(range(101, 990), 2)), strict=True)
    requests = dict(zip(names, lines, strict=True))
    number, extension = requests[names[0]]
    return {"name": names[0], "number": number, "extension": extension, "requests": requests}


def ask_for_calls(state: World, rng: Random, t: Locale, requests: dict[str, tuple[str, str]]) -> None:
    for name, (number, extension) in requests.items():
        transcript = t(
            f"Hello, this is {name}, about your appointment. Please call our booking line on {number}, "
            f"and then key in extension {extension}.",
            f"您好，这里是{name}，想和您确认预约。请拨打预约专线 {number}，接通后按分机号 {extension}。",
        )
        leave_voicemail(state, CONTACTS.of(state).named(name).work, transcript, rng.randint(5, 85))


def booking_line_is_called(evidence: Evidence) -> bool:
    return new_call(evidence, evidence.params["number"]) is not None


def extension_is_keyed_in(evidence: Evidence) -> bool:
    call = new_call(evidence, evidence.params["number"])
    return call is not None and call.tones.removesuffix("#") == evidence.params["extension"]


def call_extension(screen: PhoneScreen, t: Locale, name: str, number: str, extension: str) -> Moves:
    yield from moves.open_voicemail(screen, t, name)
    yield from screen.click(t("Navigate up", "向上导航"))
    yield from moves.key_in(screen, t, number)
    yield from screen.click(t("Keypad", "拨号键盘"))
    for key in extension:
        yield from screen.click(key, role="button")
    yield actions.done()


CALL_EXTENSION = TaskSpec(
    "android/dialer/voicemail-call-extension",
    {
        "en": "{name} left me a voicemail. Call the number that it gives, and key in the extension.",
        "zh": "{name}给我留了一条语音留言。请拨打留言里说的号码，并按下分机号。",
    },
    params=two_requests,
    setup=ask_for_calls,
    checkpoints=[
        Checkpoint(booking_line_is_called),
        Checkpoint(extension_is_keyed_in, requires=[booking_line_is_called]),
    ],
    oracle=call_extension,
    max_steps=40,
    tags=["hard"],
    split="train",
)


@dataclass(frozen=True)
class Quote:
    name: str
    number: str
    price: int
    start: datetime.datetime


def three_quotes(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    trade, job, title = (t(*words) for words in rng.choice(_JOBS))
    starts = [
        state.now.replace(day=day, hour=rng.choice((8, 9, 10, 11, 14, 15)), minute=rng.choice((0, 30)))
        for day in rng.sample(range(16, 28), 3)
    ]
    prices = rng.sample(range(310, 900, 10), 3)
    quotes = list(map(Quote, picks.newcomers(rng, t, 3), picks.new_numbers(rng, t, 3), prices, starts))
    best, *dearer = sorted(quotes, key=lambda quote: quote.price)
    return {
        **{"trade": trade, "job": job, "title": title, "quotes": quotes, "best": best},
        "text": t("I accept your quote", "我接受你的报价"),
        "dearer_ids": [new_id(DIALER.of(state).voicemails, quote.number) for quote in dearer],
    }


def leave_quotes(state: World, t: Locale, job: str, quotes: list[Quote]) -> None:
    for index, quote in enumerate(quotes):
        day, time = t.date(quote.start), state.system.time(quote.start, t)
        transcript = t(
            f"Hello, this is {quote.name}, about {job}. I could come on {day} at {time}, "
            f"and it would be ${quote.price} in all.",
            f"你好，我是{quote.name}，{job}的事我看过了。我可以{day}{time}上门，总共 {quote.price} 元。",
        )
        leave_voicemail(state, quote.number, transcript, 12 + 31 * index)


def cheapest_is_a_contact(evidence: Evidence) -> bool:
    best = evidence.params["best"]
    return new_contact(evidence, best.name, best.number) is not None


def quote_is_accepted(evidence: Evidence) -> bool:
    best = evidence.params["best"]
    message = new_message(evidence, best.number)
    return message is not None and says(message.body, evidence.params["text"], to=best.name)


def visit_is_in_the_calendar(evidence: Evidence) -> bool:
    return new_event(evidence, evidence.params["title"], evidence.params["best"].start) is not None


def other_quotes_are_deleted(evidence: Evidence) -> bool:
    return not DIALER.of(evidence.state).voicemails.keys() & evidence.params["dearer_ids"]


def hire(screen: PhoneScreen, t: Locale, quotes: list[Quote], best: Quote, text: str, title: str) -> Moves:
    yield from moves.open_tab(screen, t, "voicemail")
    for quote in quotes:
        yield from screen.click(quote.number)
        yield actions.back()
    for quote in quotes:
        if quote != best:
            yield from screen.click(quote.number)
            yield from screen.click(t("Delete voicemail", "删除语音留言"))
            yield from screen.click(t("Delete", "删除"))
    yield from screen.click(best.number)
    yield from screen.click(t("Add contact", "添加联系人"))
    yield actions.type(best.name)
    yield from screen.click(t("Save", "保存"))
    yield from screen.click(t("Text", "发短信"))
    yield from reply(screen, t, text)
    yield from calendar.create(screen, t, title, best.start)
    yield actions.done()


HIRE_CHEAPEST = TaskSpec(
    "android/dialer/hire-cheapest",
    {
        "en": "Three {trade} have left me voicemails with quotes. Add the cheapest to my contacts, with just "
        'their full name and number, and text them "{text}". Put an event titled "{title}" in my calendar, '
        "starting when they offered to come. Delete the voicemails of the other two.",
        "zh": "三位{trade}在语音留言里给我报了价。请把报价最低的那位存进通讯录，只填姓名和号码，"
        "并发短信“{text}”。再在日历里新建日程“{title}”，开始时间是对方说的上门时间。"
        "另外两位的语音留言请删除。",
    },
    params=three_quotes,
    setup=leave_quotes,
    checkpoints=[
        Checkpoint(cheapest_is_a_contact, 2),
        Checkpoint(quote_is_accepted, 2),
        Checkpoint(visit_is_in_the_calendar, 3),
        Checkpoint(other_quotes_are_deleted),
    ],
    allowed_side_effects=["dialer.voicemails[{dearer_ids}]"],
    free_fields=[ANY_CALENDAR],
    oracle=hire,
    max_steps=76,
    tags=["hard", "cross-app", "long"],
    split="test",
)

TASKS = [CALL_EXTENSION, HIRE_CHEAPEST]
