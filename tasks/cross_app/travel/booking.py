"""Read a plan or a person's details in another app, and take them to Farwing."""

import datetime
from collections.abc import Iterator
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale
from gui_gym.apps import Step, World, _, added, do, look, same_text
from gui_gym.apps.people import friends, mobile_number
from gui_gym.tasks.apps.calendar import functions as calendar
from gui_gym.tasks.apps.calendar.evidence import edited
from gui_gym.tasks.apps.chat import functions as chat
from gui_gym.tasks.apps.chat.evidence import told
from gui_gym.tasks.apps.messages.evidence import receive
from gui_gym.tasks.apps.travel import TRAVEL, charges, picks, skills
from gui_gym.tasks.apps.travel.cities import city_name
from gui_gym.tasks.apps.travel.content import passport_number
from gui_gym.tasks.apps.travel.evidence import (
    HARMLESS,
    NOTICE_FREE_FIELDS,
    TICKET_FREE_FIELDS,
    new_ticket,
    notices,
)
from gui_gym.tasks.apps.travel.hotels import AMENITIES
from gui_gym.tasks.apps.travel.search import search_flights, search_hotels
from gui_gym.tasks.apps.travel.state import OWNER, FlightBooking, Stay, Traveller
from gui_gym.tasks.apps.travel.steps import amenity_named, book_flight, flights_on_phone, newest, travel_task
from gui_gym.tasks.cross_app.travel.evidence import gives_booking

_HOUR = datetime.timedelta(hours=1)


_MEETINGS = (_("Supplier visit"), _("Partner workshop"), _("Factory tour"), _("Contract signing"))


def a_city_break(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    """The city's best reviewed hotel lacks what the friend asks for."""
    while True:
        code = picks.a_route(state, rng)[0]
        favourite = search_hotels(state, code, sort="score")[0]
        if lacking := [key for key in AMENITIES if key not in favourite.amenities]:
            break
    amenity, check_in = rng.choice(lacking), picks.a_free_day(state, rng)
    best = search_hotels(state, code, amenities=[amenity], sort="score")[0]
    return {
        **{"person": rng.choice(friends(t)[1:]).name, "city": city_name(t, code)},
        **{"amenity": t(AMENITIES[amenity]), "hotel_id": best.id, "hotel": best.name},
        **{"check_in": check_in, "check_out": check_in + datetime.timedelta(rng.randint(3, 5))},
    }


def plan_in_chat(state: World, rng: Random, t: Locale, person: str, city: str, **params: Any) -> None:
    shift, dates = datetime.timedelta(rng.randint(2, 6)), (params["check_in"], params["check_out"])
    (first, last), (start, end) = (t.date(day + shift) for day in dates), map(t.date, dates)
    lines = [
        t("Let's go to {city}! How about {first} to {last}?", city=city, first=first, last=last),
        t("My one must-have for the hotel: {amenity}.", amenity=params["amenity"].lower()),
        t("Change of dates, sorry. Check in on {start} and check out on {end}.", start=start, end=end),
    ]
    state.chat.receive(person, [(person, line) for line in lines], state.now)


def _new_stays(evidence: Evidence) -> tuple[list[Stay], list[Stay]]:
    """Those that cost money, and those that were cancelled again with a full refund."""
    account = TRAVEL.of(evidence.state)
    made = added(TRAVEL.of(evidence.start).stays, account.stays)
    undone = [
        stay for stay in made if stay.cancelled and stay.refund == charges.stay_total(account.market, stay)
    ]
    return [stay for stay in made if stay not in undone], undone


def refunded_stays(evidence: Evidence) -> list[str]:
    return [f"travel.stays[{stay.id}]" for stay in _new_stays(evidence)[1]]


def room_is_booked(evidence: Evidence) -> bool:
    params, (paid, _) = evidence.params, _new_stays(evidence)
    if len(paid) != 1 or not notices(evidence, key := paid[0].id):
        return False
    dates, guest = (params["check_in"], params["check_out"]), TRAVEL.of(evidence.start).travellers[OWNER].name
    return paid[0] == Stay(key, params["hotel_id"], "twin", "flexible", *dates, 2, guest, "personal")


def reference_is_sent(evidence: Evidence) -> bool:
    (stay,), _ = _new_stays(evidence)
    params = evidence.params
    words = f'"{params["hotel"]}" {params["city"]} room stay 房间'
    return gives_booking(evidence, told(evidence, params["person"]), stay, words=words)


def book_from_chat(world: World, t: Locale, person: str, hotel_id: str, amenity: str) -> Iterator[Step]:
    chat_id, amenities = world.chat.named(person).id, [amenity_named(t, amenity)]
    yield look(f"chat:/chat/{chat_id}")
    results = f"travel:/hotels/results?city={hotel_id[:3]}&check_in={{check_in}}&check_out={{check_out}}"
    yield look(results, amenities=amenities, sort="score")
    yield skills.BOOK_HOTEL(hotel=hotel_id, room="twin", rate="flexible", guests=2)
    yield do(
        chat.send,
        chat_id=chat_id,
        text=lambda world: t("Booked: {reference}", reference=newest(TRAVEL.of(world).stays)),
    )


HOTEL_FROM_CHAT = travel_task(
    "android/travel/hotel-from-chat",
    _(
        "{person} has just written to me in Pipit Chat about a trip together. On Farwing, book the "
        "hotel with the highest review score that fits the plan: one Superior Twin for the two of us, with "
        "free cancellation, in my name and on my personal card. Then send {person} the booking reference in "
        "one chat message, and nothing else."
    ),
    params=a_city_break,
    setup=plan_in_chat,
    steps=[book_from_chat],
    checkpoints=[Checkpoint(room_is_booked, 3), Checkpoint(reference_is_sent, requires=[room_is_booked])],
    allowed_side_effects=[*HARMLESS, refunded_stays],
    free_fields=NOTICE_FREE_FIELDS,
    max_steps=68,
    tags=["hard", "cross-app", "long"],
    split="train",
)


def a_meeting_abroad(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    """Several flights land in time, but not the day's cheapest."""
    home = TRAVEL.of(state).home
    while True:
        code, day = picks.a_route(state, rng)[0], picks.a_free_day(state, rng)
        start = datetime.datetime.combine(day, datetime.time(rng.randint(13, 17), rng.choice((0, 30))))
        by_price = search_flights(state, home, code, day, sort="price")
        in_time = [each for each in by_price if each.arrives <= start - 2 * _HOUR]
        if day.weekday() < 5 and len(in_time) > 1 and in_time[0] != by_price[0]:
            break
    return {
        **{"title": t(rng.choice(_MEETINGS)), "start": start},
        **{"origin": city_name(t, home), "city": city_name(t, code)},
        **{"flight": in_time[0].id, "number": in_time[0].number},
    }


def plan_the_meeting(
    state: World, t: Locale, title: str, start: datetime.datetime, origin: str, city: str
) -> None:
    briefing = start - datetime.timedelta(days=7, hours=3)
    for name, begins, place in ((t("{title} briefing", title=title), briefing, origin), (title, start, city)):
        state.calendar.add(name, begins, begins + 2 * _HOUR, calendar_id="work", location=place)


def _meeting_id(world: World, title: str) -> str:
    return str(next(key for key, event in world.calendar.events.items() if event.title == title))


def _ticket(evidence: Evidence) -> FlightBooking | None:
    return new_ticket(evidence, evidence.params["flight"], OWNER, "standard", "company")


def flight_is_booked(evidence: Evidence) -> bool:
    return _ticket(evidence) is not None


def reference_is_noted(evidence: Evidence) -> bool:
    event = edited(evidence, _meeting_id(evidence.start, evidence.params["title"]), "notes")
    ticket, words = _ticket(evidence), f"{evidence.params['number']} {evidence.params['city']} ticket"
    return bool(event and ticket and gives_booking(evidence, event.notes, ticket, words=words))


FLIGHT_FOR_MEETING = travel_task(
    "android/travel/flight-for-meeting",
    _(
        'I have to fly from {origin} to the event "{title}" in my calendar, on the day itself. On '
        "Farwing, book me the cheapest flight that lands at least two hours before it starts: one way, "
        "Standard fare, no paid extras, on the company card. Then put the booking reference in the event's "
        "notes, and nothing else."
    ),
    params=a_meeting_abroad,
    setup=plan_the_meeting,
    steps=[
        look(lambda world, title: f"calendar:/event/{_meeting_id(world, title)}"),
        flights_on_phone(sort="price"),
        book_flight(fare="standard", card="company"),
        do(calendar.update, event_id=_meeting_id, notes=lambda world: newest(TRAVEL.of(world).flights)),
    ],
    checkpoints=[
        Checkpoint(flight_is_booked, 3),
        Checkpoint(reference_is_noted, requires=[flight_is_booked]),
    ],
    free_fields=TICKET_FREE_FIELDS,
    max_steps=66,
    tags=["hard", "cross-app", "long"],
    split="test",
)


def a_friend(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    person, other = (friend.name for friend in rng.sample(friends(t), 2))
    born = state.contacts.named(person).birthday
    return {"person": person, "other": other, "born": born, "passport": passport_number(rng)}


def text_passports(state: World, rng: Random, t: Locale, person: str, other: str, passport: str) -> None:
    first = t("For the tickets: my passport number is {}.")
    second = t("Sorry, that one has expired. The new one is {}.")
    receive(state, mobile_number(person, t), first.format(passport_number(rng)), 95, read=True)
    receive(state, mobile_number(person, t), second.format(passport), 80, read=True)
    receive(state, mobile_number(other, t), first.format(passport_number(rng)), 40, read=True)


def _new_traveller(evidence: Evidence) -> Traveller | None:
    new = added(TRAVEL.of(evidence.start).travellers, TRAVEL.of(evidence.state).travellers)
    return new[0] if len(new) == 1 and same_text(new[0].name, evidence.params["person"]) else None


def passport_is_saved(evidence: Evidence) -> bool:
    traveller = _new_traveller(evidence)
    return traveller is not None and traveller.passport == evidence.params["passport"]


def birthday_is_saved(evidence: Evidence) -> bool:
    traveller = _new_traveller(evidence)
    return traveller is not None and traveller.born == evidence.params["born"]


TRAVELLER_FROM_CONTACTS = travel_task(
    "android/travel/traveller-from-contacts",
    _(
        "Add {person} to my saved travellers in Farwing. The date of birth is in Contacts, and "
        "{person} texted me the passport number this morning."
    ),
    params=a_friend,
    setup=text_passports,
    steps=[
        look("messages:/chat/*", "{passport}", about=lambda t, person: mobile_number(person, t)),
        look(
            lambda world, person: f"contacts:/contact/{world.contacts.named(person).id}",
            lambda t, born: t.date(born, year=True),
        ),
        skills.ADD_TRAVELLER(name="{person}"),
    ],
    checkpoints=[Checkpoint(passport_is_saved), Checkpoint(birthday_is_saved)],
    max_steps=66,
    tags=["hard", "cross-app"],
    split="test",
)
