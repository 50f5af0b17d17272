"""Tasks that act on what a voicemail says."""

import datetime
from dataclasses import dataclass
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions
from gui_gym.apps import Moves, World, _, new_id
from gui_gym.apps.writing import says
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.calendar import moves as calendar
from gui_gym.tasks.apps.calendar.evidence import ANY_CALENDAR, new_event
from gui_gym.tasks.apps.contacts import CONTACTS, picks
from gui_gym.tasks.apps.contacts.content import BUSINESSES
from gui_gym.tasks.apps.contacts.evidence import new_contact
from gui_gym.tasks.apps.dialer import DIALER, moves
from gui_gym.tasks.apps.dialer.evidence import leave_voicemail, new_call
from gui_gym.tasks.apps.messages.evidence import new_message
from gui_gym.tasks.apps.messages.moves import reply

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
            "Hello, this is {name}, about your appointment. Please call our booking line on {number}, and then key in extension {extension}.",
            name=name,
            number=number,
            extension=extension,
        )
        leave_voicemail(state, CONTACTS.of(state).named(name).work, transcript, rng.randint(5, 85))


def booking_line_is_called(evidence: Evidence) -> bool:
    return new_call(evidence, evidence.params["number"]) is not None


def extension_is_keyed_in(evidence: Evidence) -> bool:
    call = new_call(evidence, evidence.params["number"])
    return call is not None and call.tones.removesuffix("#") == evidence.params["extension"]


def call_extension(screen: PhoneScreen, t: Locale, name: str, number: str, extension: str) -> Moves:
    yield from moves.open_voicemail(screen, t, name)
    yield from screen.click(t("Navigate up"))
    yield from moves.key_in(screen, t, number)
    yield from screen.click(t("Keypad"))
    for key in extension:
        yield from screen.click(key, role="button")
    yield actions.done()


CALL_EXTENSION = TaskSpec(
    "android/dialer/voicemail-call-extension",
    _("{name} left me a voicemail. Call the number that it gives, and key in the extension."),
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
        "text": t("I accept your quote"),
        "dearer_ids": [new_id(DIALER.of(state).voicemails, quote.number) for quote in dearer],
    }


def leave_quotes(state: World, t: Locale, job: str, quotes: list[Quote]) -> None:
    for index, quote in enumerate(quotes):
        day, time = t.date(quote.start), state.system.time(quote.start, t)
        transcript = t(
            "Hello, this is {name}, about {job}. I could come on {day} at {time}, and it would be ${price} in all.",
            name=quote.name,
            job=job,
            day=day,
            time=time,
            price=quote.price,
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
            yield from screen.click(t("Delete voicemail"))
            yield from screen.click(t("Delete"))
    yield from screen.click(best.number)
    yield from screen.click(t("Add contact"))
    yield actions.type(best.name)
    yield from screen.click(t("Save"))
    yield from screen.click(t("Text"))
    yield from reply(screen, t, text)
    yield from calendar.create(screen, t, title, best.start)
    yield actions.done()


HIRE_CHEAPEST = TaskSpec(
    "android/dialer/hire-cheapest",
    _(
        "Three {trade} have left me voicemails with quotes. Add the cheapest to my contacts, with just "
        'their full name and number, and text them "{text}". Put an event titled "{title}" in my calendar, '
        "starting when they offered to come. Delete the voicemails of the other two."
    ),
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
