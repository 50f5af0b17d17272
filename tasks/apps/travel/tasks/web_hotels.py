"""Book a hotel."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, Screen, TaskSpec, actions
from gui_gym.apps import Moves, World, _
from gui_gym.apps.people import colleagues, me
from gui_gym.tasks.apps.mail import MAIL
from gui_gym.tasks.apps.mail import moves as mail_moves
from gui_gym.tasks.apps.mail.content import letter
from gui_gym.tasks.apps.travel import moves, picks
from gui_gym.tasks.apps.travel.cities import city_name
from gui_gym.tasks.apps.travel.evidence import HARMLESS, NOTICE_FREE_FIELDS, new_stay
from gui_gym.tasks.apps.travel.hotels import AMENITIES, RATES, ROOMS
from gui_gym.tasks.apps.travel.search import search_hotels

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
        "This year's offsite is in {city}. Book your own hotel: check in on {early} and out on {late}.",
        city=city,
        early=early,
        late=late,
    )
    second = t(
        "Sorry, the dates in my last email were wrong. Please check in on {arrive} and out on {leave}.",
        arrive=arrive,
        leave=leave,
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
    yield from screen.click(t("Browser back"))
    yield from mail_moves.open_message(screen, t(*_CORRECTION))
    yield from moves.open_site(screen, t)
    yield from screen.click(t("Hotels"))
    yield from screen.choose(t("Destination"), params["city"])
    yield from moves.enter_date(screen, t("Check-in"), params["check_in"])
    yield from moves.enter_date(screen, t("Check-out"), params["check_out"])
    yield from screen.choose(t("Guests"), t("1 guest"))
    yield from moves.search(screen, t)
    yield from screen.click(t("4 stars and up"))
    yield from screen.click(params["amenity"], role="checkbox")
    yield from moves.sort(screen, t, t("Lowest price"))
    yield from screen.click(params["hotel"])
    yield from screen.click(f"{t('Reserve')}: {params['room_name']}, {t(*RATES['flexible'])}")
    yield from moves.pay(screen, t)
    yield actions.done()


OFFSITE_HOTEL = TaskSpec(
    "web/travel/book-offsite-hotel",
    _(
        "{person} emailed me about the team offsite. On Farwing, book me a {room_name} for it, for one "
        "guest and with free cancellation, at the cheapest hotel there with at least 4 stars "
        'and "{amenity}".'
    ),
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
