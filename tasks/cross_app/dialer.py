"""A task that acts on voicemails in three other apps."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

from gui_gym import Evidence, Locale
from gui_gym.apps import Step, World, _, dictated, do, look, new_id, on_the_way, step, task
from gui_gym.tasks.apps.calendar import functions as calendar
from gui_gym.tasks.apps.calendar.evidence import ANY_CALENDAR, new_event
from gui_gym.tasks.apps.contacts import picks
from gui_gym.tasks.apps.contacts.evidence import new_contact
from gui_gym.tasks.apps.contacts.skills import ADD
from gui_gym.tasks.apps.dialer import DIALER, skills
from gui_gym.tasks.apps.dialer.evidence import leave_voicemail
from gui_gym.tasks.apps.messages.skills import TEXT_NUMBER

# Who they are, what the job is, and the title of its event.
_JOBS = (
    (_("painters"), _("painting your hall"), _("Painter")),
    (_("gardeners"), _("trimming your hedge"), _("Gardener")),
    (_("carpenters"), _("building your shelves"), _("Carpenter")),
)


@dataclass(frozen=True)
class Quote:
    name: str
    number: str
    price: int
    start: datetime.datetime


def three_quotes(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    trade, job, title = (t(words) for words in rng.choice(_JOBS))
    starts = [
        state.now.replace(hour=rng.choice((8, 9, 10, 11, 14, 15)), minute=rng.choice((0, 30)))
        + datetime.timedelta(days)
        for days in rng.sample(range(4, 16), 3)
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
            "Hello, this is {name}, about {job}. "
            "I could come on {day} at {time}, and it would be ${price} in all.",
            name=quote.name,
            job=job,
            day=day,
            time=time,
            price=quote.price,
        )
        leave_voicemail(state, quote.number, transcript, 12 + 31 * index)


def compare_quotes(world: World, quotes: list[Quote]) -> Iterator[Step]:
    for quote in quotes:
        yield look(f"dialer:/voicemail/{skills.VOICEMAIL.find(quote.number, world, {}).ids[0]}")


def delete_the_others(quotes: list[Quote], best: Quote) -> list[Step]:
    return [skills.DELETE_VOICEMAIL(voicemail=quote.number) for quote in quotes if quote != best]


def cheapest_is_a_contact(evidence: Evidence) -> bool:
    """The number may be of any type."""
    best = evidence.params["best"]
    return new_contact(evidence, best.name, best.number) is not None


def visit_is_in_the_calendar(evidence: Evidence) -> bool:
    """It may last any time."""
    return new_event(evidence, evidence.params["title"], evidence.params["best"].start) is not None


_ADD_THE_VISIT = do(
    calendar.create, title="{title}", day=lambda best: best.start.date(), start=lambda best: best.start.time()
)
HIRE_CHEAPEST = task(
    "android/dialer/hire-cheapest",
    _(
        "Three {trade} have left me voicemails with quotes. Add the cheapest to my contacts, with just "
        'their full name and number, and text them "{text}". Put an event titled "{title}" in my calendar, '
        "starting when they offered to come. Delete the voicemails of the other two."
    ),
    params=three_quotes,
    setup=leave_quotes,
    steps=[
        on_the_way(compare_quotes),
        delete_the_others,
        step(ADD(name="{best.name}", mobile="{best.number}"), weight=2, check=cheapest_is_a_contact),
        step(TEXT_NUMBER(number="{best.number}", body=dictated("{text}", to="{best.name}")), weight=2),
        step(_ADD_THE_VISIT, weight=3, check=visit_is_in_the_calendar),
    ],
    free_fields=[ANY_CALENDAR],
    max_steps=76,
    tags=["hard", "cross-app", "long"],
    split="test",
)
