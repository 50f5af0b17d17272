"""Tasks that answer invitations, and questions about the calendar."""

from random import Random

from gui_gym import Locale
from gui_gym.apps import Params, World, _, answer, look, people, step, task
from gui_gym.tasks.apps.calendar import CALENDAR, picks, skills
from gui_gym.tasks.apps.calendar.state import MINUTE, Event

_CLASHES = _("Boiler service"), _("Furniture delivery"), _("Blood test")


def _todays_meetings(state: World) -> list[Event]:
    return [event for event in CALENDAR.of(state).between(state.now.date(), state.now.date()) if event.guests]


def an_invitation(state: World, rng: Random, t: Locale) -> Params:
    event, response = rng.choice(_todays_meetings(state)), rng.choice(("yes", "no"))
    verb = t("Accept") if response == "yes" else t("Decline")
    return {"id": event.id, "title": event.title, "response": response, "verb": verb}


def invite_the_user(state: World, id: str) -> None:
    for event in _todays_meetings(state):
        event.organizer, event.response = event.guests.popitem()[0], "pending"
        if event.id == id and event.start <= state.now:  # a hard world may begin late in the day
            event.start = state.now.replace(hour=21, minute=0)
            event.end = event.start + MINUTE * 30


RESPOND = task(
    "android/calendar/respond",
    _('{verb} the calendar invitation to today\'s "{title}".'),
    params=an_invitation,
    setup=invite_the_user,
    steps=[skills.RESPOND(event="{id}")],
    max_steps=14,
    tags=["easy"],
    split="train",
)


def the_invitations(state: World, rng: Random) -> Params:
    pending = [event for event in picks.coming_events(state) if event.response == "pending"]
    pending.sort(key=lambda event: event.start)
    clashing = rng.choice(pending)
    return {
        "id": clashing.id,
        "others": [event.id for event in pending if event is not clashing],
        "replies": {event.title: "no" if event is clashing else "yes" for event in pending},
    }


def book_over_one(state: World, rng: Random, t: Locale, id: str, others: list[str]) -> None:
    """Another gets a neighbour that ends shortly before it, and so does not clash."""
    agenda, (clash, neighbour) = CALENDAR.of(state), rng.sample(_CLASHES, 2)
    start = agenda.events[id].start + MINUTE * 15
    agenda.add(t(clash), start, start + MINUTE * 30)
    for start in (agenda.events[key].start - MINUTE * 45 for key in rng.sample(others, len(others))):
        if picks.is_free(state, start, start + MINUTE * 30):
            agenda.add(t(neighbour), start, start + MINUTE * 30)
            break


ANSWER_ALL = task(
    "android/calendar/answer-invitations",
    _(
        "Answer every calendar invitation that I have not answered yet: decline it if it overlaps "
        "another event of mine, and accept it otherwise. All-day events do not count."
    ),
    params=the_invitations,
    setup=book_over_one,
    steps=[
        look("calendar:/", _("Later events")),
        step(skills.RESPOND(event="{id}", response="no"), name="clash_is_declined"),
        step(skills.RESPOND(event="{others}", response="yes"), weight=2, name="the_rest_is_accepted"),
    ],
    max_steps=50,
    tags=["hard"],
    split="train",
)


def a_refusal(state: World, rng: Random, t: Locale) -> Params:
    event, invited = rng.choice(picks.coming_meetings(state)), rng.sample(people.colleagues(t), 5)
    responses = rng.sample(["yes", "yes", "maybe", "pending", "no"], len(invited))
    guests = {person.email: response for person, response in zip(invited, responses, strict=True)}
    name = invited[responses.index("no")].name
    return {"id": event.id, "title": event.title, "guests": guests, "name": name}


WHO_DECLINED = task(
    "android/calendar/who-declined",
    _('Which guest has declined my calendar event "{title}"?'),
    params=a_refusal,
    setup=picks.set_the_guests,
    steps=[
        look("calendar:/event/{id}", "{name}"),
        answer("{name}", _("their full name"), rivals=lambda t: [each.name for each in people.everyone(t)]),
    ],
    max_steps=18,
    tags=["medium", "question"],
    split="train",
)


def a_busy_day(state: World, rng: Random, t: Locale) -> Params:
    """Its last event is no series, whose hours are the same for every seed."""
    days = [day for day in picks.coming_days(state) if picks.is_plain(state, day)]
    plans = [CALENDAR.of(state).between(day, day) for day in days]
    plans = [events for events in plans if events and events[-1].repeat == "none"]
    last = rng.choice([events for events in plans if len(events) > 1] or plans)[-1]
    words = {"day": picks.day_in_words(last.day, t), "time": picks.time_in_words(last.end, t)}
    return {"date": last.day, "title": last.title, "end": last.end, **words}


DAY_ENDS = task(
    "android/calendar/day-ends",
    _("At what time does the last event in my calendar on {day} end?"),
    params=a_busy_day,
    steps=[
        look("calendar:/day?day={date}", "{title}"),
        look("calendar:/event/*", "{title}"),
        answer(lambda end: end.time(), _("the time"), says="{time}", ignore=["{title}"]),
    ],
    max_steps=20,
    tags=["medium", "question"],
    split="test",
)
