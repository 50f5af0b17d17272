"""Book a hotel."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, Screen, TaskSpec, actions
from gui_gym.apps import World
from gui_gym.tasks.authoring import Moves
from gui_gym.tasks.mail import moves as mail_moves
from gui_gym.tasks.mail.app import MAIL
from gui_gym.tasks.mail.content import letter
from gui_gym.tasks.people import colleagues, me
from gui_gym.tasks.travel import moves, picks
from gui_gym.tasks.travel.cities import city_name
from gui_gym.tasks.travel.evidence import HARMLESS, NOTICE_FREE_FIELDS, new_stay
from gui_gym.tasks.travel.hotels import AMENITIES, RATES, ROOMS
from gui_gym.tasks.travel.search import search_hotels

_ANNOUNCEMENT, _CORRECTION = (
    ("Team offsite", "团队外出研讨"),
    ("Correction: team offsite", "更正：团队外出研讨"),
)


def an_offsite(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    city, check_in = picks.a_route(state, rng)[1], picks.a_free_day(state, rng)
    amenity, room = rng.choice(list(AMENITIES)), rng.choice(list(ROOMS)[:2])
    hotel = search_hotels(state, city, stars=4, amenities=[amenity], sort="price")[0]
    return {
        "person": rng.choice(colleagues(t)).name,
        "city": city_name(t, city),
        "check_in": check_in,
        "check_out": check_in + datetime.timedelta(rng.randint(2, 4)),
        "amenity": t(*AMENITIES[amenity]),
        "room": room,
        "room_name": t(*ROOMS[room].names),
        "hotel_id": hotel.id,
        "hotel": hotel.name,
    }


def announce_the_offsite(state: World, rng: Random, t: Locale, **params: Any) -> None:
    """The first message has the city and wrong dates. A later one has only the right dates."""
    mailbox, city, dates = MAIL.of(state), params["city"], (params["check_in"], params["check_out"])
    sender = next(person for person in colleagues(t) if person.name == params["person"])
    slip = datetime.timedelta(rng.choice((-2, -1, 1, 2, 7)))
    (arrive, leave), (early, late) = map(t.date, dates), (t.date(day + slip) for day in dates)
    first = t(
        f"This year's offsite is in {city}. Book your own hotel: check in on {early} and out on {late}.",
        f"今年的团队外出研讨定在{city}，酒店请大家自行预订，{early}入住，{late}退房。",
    )
    second = t(
        f"Sorry, the dates in my last email were wrong. Please check in on {arrive} and out on {leave}.",
        f"抱歉，上一封邮件里的日期写错了，其他安排不变。请改为{arrive}入住，{leave}退房。",
    )
    sent = state.now - datetime.timedelta(rng.randint(2, 6))
    for days_later, (subject, text) in enumerate(((_ANNOUNCEMENT, first), (_CORRECTION, second))):
        body = letter(t, mailbox.owner, text, sender)
        mailbox.receive(sender, t(*subject), body, sent + datetime.timedelta(days_later))


def room_is_booked(evidence: Evidence) -> bool:
    stay, params = new_stay(evidence), evidence.params
    return (
        stay is not None
        and (stay.hotel_id, stay.room, stay.rate) == (params["hotel_id"], params["room"], "flexible")
        and (stay.guests, stay.lead_guest) == (1, me(evidence.state.t).name)
    )


def dates_are_the_corrected_ones(evidence: Evidence) -> bool:
    stay, params = new_stay(evidence), evidence.params
    return stay is not None and (stay.check_in, stay.check_out) == (params["check_in"], params["check_out"])


def book_for_the_offsite(screen: Screen, t: Locale, **params: Any) -> Moves:
    yield from mail_moves.search(screen, t, params["person"])
    yield from mail_moves.open_message(screen, t(*_ANNOUNCEMENT))
    yield from screen.click(t("Browser back", "后退"))
    yield from mail_moves.open_message(screen, t(*_CORRECTION))
    yield from moves.open_site(screen, t)
    yield from screen.click(t("Hotels", "酒店"))
    yield from screen.choose(t("Destination", "目的地"), params["city"])
    yield from moves.enter_date(screen, t("Check-in", "入住日期"), params["check_in"])
    yield from moves.enter_date(screen, t("Check-out", "退房日期"), params["check_out"])
    yield from screen.choose(t("Guests", "入住人数"), t("1 guest", "1 人"))
    yield from moves.search(screen, t)
    yield from screen.click(t("4 stars and up", "四星及以上"))
    yield from screen.click(params["amenity"], role="checkbox")
    yield from moves.sort(screen, t, t("Lowest price", "价格最低"))
    yield from screen.click(params["hotel"])
    yield from screen.click(f"{t('Reserve', '预订')}: {params['room_name']}, {t(*RATES['flexible'])}")
    yield from moves.pay(screen, t)
    yield actions.done()


OFFSITE_HOTEL = TaskSpec(
    "web/travel/book-offsite-hotel",
    {
        "en": "{person} emailed me about the team offsite. On Farwing, book me a {room_name} for it, for one "
        "guest and with free cancellation, at the cheapest hotel there with at least 4 stars "
        'and "{amenity}".',
        "zh": "{person}发邮件通知了团队外出研讨的安排。请据此在远翼旅行给我订一间{room_name}，"
        "一人入住，要可免费取消；酒店选当地四星及以上、有“{amenity}”的酒店中最便宜的一家。",
    },
    params=an_offsite,
    setup=announce_the_offsite,
    checkpoints=[
        Checkpoint(room_is_booked),
        Checkpoint(dates_are_the_corrected_ones, requires=[room_is_booked]),
    ],
    allowed_side_effects=HARMLESS,
    free_fields=[*NOTICE_FREE_FIELDS, "travel.stays[*].card"],
    oracle=book_for_the_offsite,
    start="mail:/",
    max_steps=52,
    tags=["hard", "cross-site"],
    split="test",
)

TASKS = [OFFSITE_HOTEL]
