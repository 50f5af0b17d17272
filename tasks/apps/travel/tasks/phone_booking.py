"""Long tasks on the phone: read a plan in another app, book for it, and take the reference back there."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions
from gui_gym.apps import Moves, World, _, added
from gui_gym.apps.people import friends
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.calendar import moves as calendar
from gui_gym.tasks.apps.calendar.evidence import edited
from gui_gym.tasks.apps.chat import moves as chat
from gui_gym.tasks.apps.chat.evidence import told
from gui_gym.tasks.apps.travel import TRAVEL, picks
from gui_gym.tasks.apps.travel import phone_moves as moves
from gui_gym.tasks.apps.travel.charges import stay_total
from gui_gym.tasks.apps.travel.cities import city_name
from gui_gym.tasks.apps.travel.evidence import (
    HARMLESS,
    NOTICE_FREE_FIELDS,
    TICKET_FREE_FIELDS,
    new_ticket,
    notices,
)
from gui_gym.tasks.apps.travel.flights import FARES
from gui_gym.tasks.apps.travel.hotels import AMENITIES, RATES, ROOMS
from gui_gym.tasks.apps.travel.phone_evidence import gives_booking
from gui_gym.tasks.apps.travel.search import search_flights, search_hotels
from gui_gym.tasks.apps.travel.state import OWNER, FlightBooking, Stay

_HOUR = datetime.timedelta(hours=1)
_MEETINGS = (
    ("Supplier visit", "供应商拜访"),
    ("Partner workshop", "合作伙伴研讨会"),
    ("Factory tour", "工厂参观"),
    ("Contract signing", "合同签约"),
)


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
        **{"amenity": t(*AMENITIES[amenity]), "hotel_id": best.id, "hotel": best.name},
        **{"check_in": check_in, "check_out": check_in + datetime.timedelta(rng.randint(3, 5))},
    }


def plan_in_chat(
    state: World,
    rng: Random,
    t: Locale,
    person: str,
    city: str,
    amenity: str,
    check_in: datetime.date,
    check_out: datetime.date,
) -> None:
    shift = datetime.timedelta(rng.randint(2, 6))
    first, last, start, end = map(t.date, (check_in + shift, check_out + shift, check_in, check_out))
    lines = t(
        [
            f"Let's go to {city}! How about {first} to {last}?",
            f"My one must-have for the hotel: {amenity.lower()}.",
            f"Change of dates, sorry. Check in on {start} and check out on {end}.",
        ],
        [
            f"我们去{city}吧！{first}到{last}怎么样？",
            f"酒店我只有一个要求：要有{amenity}。",
            f"抱歉，日期得改一下：{start}入住，{end}退房。",
        ],
    )
    state.chat.receive(person, [(person, line) for line in lines], state.now)


def _new_stays(evidence: Evidence) -> tuple[list[Stay], list[Stay]]:
    """Those that cost money, and those that were cancelled again with a full refund."""
    account = TRAVEL.of(evidence.state)
    made = added(TRAVEL.of(evidence.start).stays, account.stays)
    undone = [stay for stay in made if stay.cancelled and stay.refund == stay_total(account.market, stay)]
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


def book_from_chat(
    screen: PhoneScreen,
    t: Locale,
    person: str,
    city: str,
    amenity: str,
    hotel: str,
    check_in: datetime.date,
    check_out: datetime.date,
) -> Moves:
    yield from chat.open_chat(screen, t, person)
    yield from moves.start_hotel_search(screen, t, city)
    yield from screen.pick_date(t("Check-in"), check_in)
    yield from screen.pick_date(t("Check-out"), check_out)
    yield from screen.click(t("Search hotels"))
    yield from moves.filter_hotels(screen, t, amenity)
    yield from moves.sort_by(screen, t, t("Best reviewed"))
    yield from screen.click(hotel)
    yield from screen.click(f"{t(*ROOMS['twin'].names)}, {t(*RATES['flexible'])}")
    yield from moves.pay(screen, t)
    reference = moves.reference_shown(screen)
    yield actions.open("chat")
    yield from chat.say(screen, t, t("Booked: {reference}", reference=reference))
    yield actions.done()


HOTEL_FROM_CHAT = TaskSpec(
    "android/travel/hotel-from-chat",
    _(
        "{person} has just written to me in Pipit Chat about a trip together. On Farwing, book the "
        "hotel with the highest review score that fits the plan: one Superior Twin for the two of us, with "
        "free cancellation, in my name and on my personal card. Then send {person} the booking reference in "
        "one chat message, and nothing else."
    ),
    params=a_city_break,
    setup=plan_in_chat,
    checkpoints=[Checkpoint(room_is_booked, 3), Checkpoint(reference_is_sent, requires=[room_is_booked])],
    allowed_side_effects=[*HARMLESS, refunded_stays],
    free_fields=NOTICE_FREE_FIELDS,
    oracle=book_from_chat,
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
        **{"title": t(*rng.choice(_MEETINGS)), "start": start},
        **{"origin": city_name(t, home), "city": city_name(t, code)},
        **{"flight": in_time[0].id, "number": in_time[0].number},
    }


def plan_the_meeting(
    state: World, t: Locale, title: str, start: datetime.datetime, origin: str, city: str
) -> None:
    briefing = start - datetime.timedelta(days=7, hours=3)
    for name, begins, place in (
        (t("{title} briefing", title=title), briefing, origin),
        (title, start, city),
    ):
        state.calendar.add(name, begins, begins + 2 * _HOUR, calendar_id="work", location=place)


def _ticket(evidence: Evidence) -> FlightBooking | None:
    return new_ticket(evidence, evidence.params["flight"], OWNER, "standard", "company")


def flight_is_booked(evidence: Evidence) -> bool:
    return _ticket(evidence) is not None


def reference_is_noted(evidence: Evidence) -> bool:
    events = evidence.start.calendar.events
    key = next(key for key, event in events.items() if event.title == evidence.params["title"])
    event, ticket = edited(evidence, key, "notes"), _ticket(evidence)
    words = f"{evidence.params['number']} {evidence.params['city']} ticket"
    return (
        event is not None and ticket is not None and gives_booking(evidence, event.notes, ticket, words=words)
    )


def book_for_meeting(
    screen: PhoneScreen, t: Locale, title: str, start: datetime.datetime, origin: str, city: str, number: str
) -> Moves:
    yield from calendar.open_event(screen, t, title)
    yield actions.open("travel")
    yield from moves.search_one_way(screen, t, origin, city, start.date())
    yield from moves.sort_by(screen, t, t("Lowest price"))
    yield from screen.click(number)
    yield from moves.choose_fare(screen, t, t(*FARES["standard"].names))
    yield from moves.pay(screen, t, "company")
    reference = moves.reference_shown(screen)
    yield actions.open("calendar")
    yield from screen.click(t("Edit"))
    yield from screen.fill(t("Notes"), reference)
    yield from calendar.save(screen, t)
    yield actions.done()


FLIGHT_FOR_MEETING = TaskSpec(
    "android/travel/flight-for-meeting",
    _(
        'I have to fly from {origin} to the event "{title}" in my calendar, on the day itself. On '
        "Farwing, book me the cheapest flight that lands at least two hours before it starts: one way, "
        "Standard fare, no paid extras, on the company card. Then put the booking reference in the event's "
        "notes, and nothing else."
    ),
    params=a_meeting_abroad,
    setup=plan_the_meeting,
    checkpoints=[
        Checkpoint(flight_is_booked, 3),
        Checkpoint(reference_is_noted, requires=[flight_is_booked]),
    ],
    allowed_side_effects=HARMLESS,
    free_fields=TICKET_FREE_FIELDS,
    oracle=book_for_meeting,
    max_steps=66,
    tags=["hard", "cross-app", "long"],
    split="test",
)

TASKS = [HOTEL_FROM_CHAT, FLIGHT_FOR_MEETING]
