"""The calendar of a hard world: half a year of full days. Timed events still never overlap."""

import datetime
from collections.abc import Iterator
from random import Random

from gui_gym.apps import World, _, people
from gui_gym.tasks.apps.bulk import pairs, pieces
from gui_gym.tasks.apps.calendar import CALENDAR
from gui_gym.tasks.apps.calendar.content import ROOMS
from gui_gym.tasks.apps.calendar.state import DAY, MINUTE, Event, Response, at, days_from
from gui_gym.tasks.apps.contacts.numbers import fictional_numbers, respelled

_NOT_SYNCED = _("Not saved: the calendar could not sync. Try again.")
MISHAPS = dict.fromkeys(("create", "update", "respond"), _NOT_SYNCED)

# The first nine begin the titles of seeded meetings too.
_TOPICS = _(
    "Design|Budget|Sprint|Vendor|Hiring|Roadmap|Security|Launch|Customer|Pricing|Billing|Support|Analytics|"
    "Brand|Platform|Privacy|Partner|Logistics"
)
_KINDS = _(
    "prep|follow-up|deep dive|office hours|status|triage|brainstorm|walkthrough|forum|clinic|steering|"
    "Q&A|stocktake|lessons"
)
# These titles recur.
_ERRANDS = _("Gym session|Focus time|Grocery run|Ironing|Reading hour|Park walk")
# A search for a title or a person also finds the events whose notes mention it.
_NOTES = (
    _('Picks up the open points of "{title}".'),
    _("{name} is not invited, and would like the minutes."),
    _("To dial in, call {number}."),
)
# The minutes at which events start. They leave the late afternoon and the evening for what tasks add.
_STARTS = (8 * 60, 11 * 60, 14 * 60, 15 * 60 + 45)
_DAYS_BEFORE, _DAYS, _MEETINGS = 90, 170, 200
_GAP = MINUTE * 15
_RESPONSES: tuple[Response, ...] = ("yes", "yes", "pending", "maybe", "no")

Span = tuple[datetime.datetime, datetime.datetime]


def harden(world: World, rng: Random) -> None:
    agenda, t = CALENDAR.of(world), world.t
    seeded = [event for event in agenda.events.values() if event.guests]
    spans = list(_free_spans(world, rng))
    at_work = set(rng.sample([span for span in spans if span[0].weekday() < 5], _MEETINGS))
    wording, errands = t("{topic} {kind}"), pieces(t, _ERRANDS)
    titles, meetings = iter(pairs(rng, _MEETINGS, pieces(t, _TOPICS), pieces(t, _KINDS))), []
    for span in spans:
        if span in at_work:
            topic, kind = next(titles)
            meetings.append(agenda.add(wording.format(topic=topic, kind=kind), *span, calendar_id="work"))
        elif rng.random() < 0.3:
            agenda.add(rng.choice(errands), *span)
    _invite(world, rng, meetings)
    numbers, names = fictional_numbers(rng, t, (346,), 60), [person.name for person in people.friends(t)[2:]]
    for event, note, number in zip(rng.sample(meetings, 60), [*map(t, _NOTES)] * 20, numbers, strict=True):
        blanks = {
            "title": rng.choice(seeded).title,
            "name": rng.choice(names),
            "number": respelled(rng, number),
        }
        event.notes = note.format_map(blanks)


def _free_spans(world: World, rng: Random) -> Iterator[Span]:
    """They keep a gap to the seeded events. The series are at other hours."""
    taken: dict[datetime.date, list[Event]] = {}
    for event in CALENDAR.of(world).events.values():
        if not event.all_day:
            taken.setdefault(event.day, []).append(event)
    for day in days_from(world.now.date() - DAY * _DAYS_BEFORE, _DAYS):
        midnight, others = at(day), taken.get(day, ())
        for minute in _STARTS if day.weekday() < 5 else _STARTS[1:3]:
            start = midnight + MINUTE * minute
            end = start + MINUTE * (30 if rng.random() < 0.5 else 45)
            if not any(other.start < end + _GAP and start < other.end + _GAP for other in others):
                yield start, end


def _invite(world: World, rng: Random, meetings: list[Event]) -> None:
    """Two more invitations wait for an answer, both within the coming three weeks."""
    t, today = world.t, world.now.date()
    rooms = [*map(t, ROOMS)]
    addresses, others = ([person.email for person in each(t)] for each in (people.colleagues, people.crowd))
    for event in meetings:
        invited = [*rng.sample(addresses, 3), rng.choice(others)]
        event.location, event.guests = (
            rng.choice(rooms),
            dict(zip(invited, rng.choices(_RESPONSES, k=4), strict=True)),
        )
        if rng.random() < 0.4:
            event.organizer = event.guests.popitem()[0]
    for event in rng.sample([each for each in meetings if 0 < (each.day - today).days <= 21], 2):
        event.organizer, event.response = event.organizer or event.guests.popitem()[0], "pending"
