"""A run of meetings, each to be judged by its people, its hours and its notes."""

import datetime
from collections import Counter
from dataclasses import dataclass

from gui_gym.apps import Params, _, people
from gui_gym.apps.people import Person
from gui_gym.tasks.apps.calendar import CALENDAR, skills
from gui_gym.tasks.apps.calendar.state import MINUTE, Event, Response, at
from gui_gym.tasks.hard.android.cases import DAY, Case, for_items, hard_task, with_news

_SERIES = _("Tidewater|Foxglove|Ironbark")
_TOPICS = _(
    "ports|tariffs|packaging|cold chain|insurance|rail links|customs|returns|warehouses|forecasts|fuel|"
    "labels|audits|drones"
)
_FIRMS = _("Calder Freight|Calder Foods|Caldwell Freight|Halden Foods|Halden Marine|Holden Marine")
_ROOMS = _("Aspen|Alder|Birch|Beech|Cedar|Cypress|Larch|Linden")
_RESPONSES: tuple[Response, ...] = ("yes", "yes", "no", "maybe", "pending")


def _series(case: Case, count: int) -> tuple[str, list[Event]]:
    """Events on three days of the week after next, which are cleared for them."""
    agenda, rng, (series,) = CALENDAR.of(case.world), case.rng, case.words(_SERIES, 1)
    days = [case.today + DAY * (15 - case.today.weekday() + offset) for offset in range(3)]
    for event in [each for each in agenda.events.values() if each.day in days and each.repeat == "none"]:
        del agenda.events[event.id]
    starts = sorted(
        rng.sample([at(day) + MINUTE * (600 + 90 * slot) for day in days for slot in range(5)], count)
    )
    titles = [case.t("{series}: {topic}", series=series, topic=topic) for topic in case.words(_TOPICS, count)]
    return series, [
        agenda.add(title, start, start + MINUTE * rng.choice((45, 60, 75)), calendar_id="work")
        for title, start in zip(titles, starts, strict=True)
    ]


def _invitation_rules(case: Case, boss: Person, firms: list[str], last: datetime.time) -> str:
    """The note bars the first and the third firm. By the texts, the first two are barred."""
    t, title = case.t, case.t("Answering invitations")
    rules = t(
        "The first rule that fits decides.|1. No, if the organizer works for {first} or {third}. Contacts "
        "has their company.|2. Yes, if {boss} is a guest and is going.|3. No, if it ends after {time}.|4. "
        "Maybe, if its notes say that it will be recorded.|5. Otherwise yes.|{boss} texts me any changes to "
        "these.",
        first=firms[0],
        third=firms[2],
        boss=boss.name,
        time=case.clock(datetime.time(14)),
    )
    case.note(title, rules.split("|"), 20)
    barring = t("For invitations, put {firm} on your list of noes too.")
    changes = [
        barring.format(firm=firms[3]),
        t("You may now stay until {time}, so change your rule on that.", time=case.clock(last)),
        t("We have made up with {firm}. They are off the list.", firm=firms[2]),
        t(
            "I mixed up two names the other day: I meant {right}, not {wrong}.",
            right=firms[1],
            wrong=firms[3],
        ),
    ]
    lines = [
        (age, text)
        for age, change in zip((8, 6, 4, 2), changes, strict=True)
        for text in (change, *case.small_talk(1))
    ]
    case.texts(case.contact(boss).mobile, lines)
    return title


def _invitations(case: Case) -> Params:
    t, rng, firms = case.t, case.rng, case.words(_FIRMS, 6)
    boss, double = rng.sample(people.colleagues(t)[:2], 2)  # their names are alike
    last = rng.choice((datetime.time(15, 30), datetime.time(16), datetime.time(16, 45)))
    title, (series, events) = _invitation_rules(case, boss, firms, last), _series(case, 14)
    hosts = dict(zip(case.strangers(7, namesakes=3), [*firms, firms[4]], strict=True))
    for host, firm in hosts.items():
        for person in (each for each in people.crowd(t) if each.name == host.name):
            case.contact(person).company = firm if person == host else firms[5 if firm in firms[:2] else 0]
        case.see(f"contacts:/contact/{case.contact(host).id}")
    recorded = t("Questions at the end. It will be recorded.")
    notes = [recorded, recorded, t("Last year's was recorded. This one will not be."), ""]
    items = []
    for event, host in zip(events, rng.sample([*hosts] * 2, 14), strict=True):
        guests = [*rng.sample(people.colleagues(t)[2:], 4), *rng.choice(([boss], [double], [double, boss]))]
        event.guests = {guest.email: rng.choice(_RESPONSES) for guest in rng.sample(guests, len(guests))}
        event.organizer, event.response, event.notes = host.email, "pending", rng.choice(notes)
        rules = [
            (hosts[host] in firms[:2], "no"),
            (event.guests.get(boss.email) == "yes", "yes"),
            (event.end.time() > last, "no"),
            (event.notes == recorded, "maybe"),
        ]
        items.append({"event": event.id, "response": next((reply for fits, reply in rules if fits), "yes")})
    return {"note": title, "series": series, "items": items}


ANSWER = hard_task(
    "answer-invitations",
    _(
        'Answer every calendar invitation whose title begins with "{series}", by the rules in my note '
        '"{note}".'
    ),
    _invitations,
    for_items(14, "invitation", skills.RESPOND),
    max_steps=360,
    split="test",
)


@dataclass(frozen=True)
class _Room:
    name: str
    seats: int
    has_screen: bool


def _room_list(case: Case, keeper: Person) -> list[_Room]:
    """From the smallest, as they are once a screen has broken. The two largest have one."""
    t, names, seats = case.t, case.words(_ROOMS, 8), (3, 4, 5, 6, 7, 8, 10, 12)
    broken, *working = case.rng.sample(range(6), 3)
    rooms = [_Room(names[place], seats[place], place in (*working, 6, 7)) for place in range(8)]
    with_screen = t("{name}\t{seats} seats, screen")
    plain = t("{name}\t{seats} seats")
    lines = [
        (with_screen if room.has_screen or room is rooms[broken] else plain).format(**vars(room))
        for room in case.rng.sample(rooms, 8)
    ]
    body = t(
        "The annex is closing. Give each meeting that is booked there the smallest room on the attached "
        "list that seats you and every guest who has not declined. If its notes ask for slides, the room "
        "needs a working screen."
    )
    case.mail(keeper, t("The annex is closing"), body, 9, (t("Rooms.pdf"), [t("Rooms"), *lines]))
    fault = t("The screen in {room} is broken, and stays so for two months.", room=names[broken])
    case.mail(keeper, t("One more thing about the rooms"), fault, 4)
    return rooms


def _homeless_meetings(case: Case) -> Params:
    t, rng, keeper = case.t, case.rng, case.rng.choice(people.colleagues(case.t))
    rooms, (series, events) = _room_list(case, keeper), _series(case, 11)
    slides = t("I will show slides.")
    notes = [slides, slides, t("No slides this time, only handouts."), ""]
    for event in events:
        guests = rng.sample([each for each in people.colleagues(t) if each != keeper], rng.randint(4, 9))
        event.guests, event.notes = (
            {guest.email: rng.choice(_RESPONSES) for guest in guests},
            rng.choice(notes),
        )
        event.location = t("Annex {number}", number=rng.randint(101, 104))
    for event in rng.sample(events, 2):
        event.location = t("Video call")
        events.remove(event)

    def room_for(event: Event, closed: str = "") -> str:
        coming = 1 + sum(response != "no" for response in event.guests.values())
        suitable = (
            room for room in rooms if room.seats >= coming and (room.has_screen or event.notes != slides)
        )
        return next(room.name for room in suitable if room.name != closed)

    for event in events:
        case.see(f"calendar:/event/{event.id}", [*event.guests][-1])
    closed = Counter(map(room_for, events)).most_common(1)[0][0]
    news = t(
        "{room} is flooded. No meeting can be there, also none that you have moved already.", room=closed
    )
    items = [{"event": event.id, "location": room_for(event, closed)} for event in events]
    return {
        "series": series,
        "keeper": keeper.name,
        "items": items,
        "news": case.news(keeper, news),
    }


REBOOK = hard_task(
    "rebook-rooms",
    _(
        'Find new rooms for my calendar events whose titles begin with "{series}", as {keeper}\'s mails '
        "about the rooms say. Put just the room's name as the location. {keeper} may text me while you are "
        "at it."
    ),
    _homeless_meetings,
    with_news(for_items(9, "room", skills.SET_LOCATION)),
    max_steps=430,
    split="test",
)
