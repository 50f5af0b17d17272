"""Book a hotel."""

import datetime
from collections.abc import Iterator
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale
from gui_gym.apps import Params, Step, World, _, look
from gui_gym.apps.people import colleagues, me
from gui_gym.tasks.apps.mail.looks import read_mail
from gui_gym.tasks.apps.travel import picks, skills
from gui_gym.tasks.apps.travel.cities import city_name
from gui_gym.tasks.apps.travel.evidence import NOTICE_FREE_FIELDS, new_stay
from gui_gym.tasks.apps.travel.hotels import AMENITIES, ROOMS
from gui_gym.tasks.apps.travel.search import search_hotels
from gui_gym.tasks.apps.travel.steps import amenity_named, travel_task

_ANNOUNCEMENT, _CORRECTION = _("Team offsite"), _("Correction: team offsite")


def an_offsite(state: World, rng: Random, t: Locale) -> Params:
    city, check_in = picks.a_route(state, rng)[1], picks.a_free_day(state, rng)
    amenity, room = rng.choice(list(AMENITIES)), rng.choice(list(ROOMS)[:2])
    hotel = search_hotels(state, city, stars=4, amenities=[amenity], sort="price")[0]
    return {
        "person": rng.choice(colleagues(t)).name,
        "city": city_name(t, city),
        "check_in": check_in,
        "check_out": check_in + datetime.timedelta(rng.randint(2, 4)),
        "amenity": t(AMENITIES[amenity]),
        "room": room,
        "room_name": t(ROOMS[room].name),
        "hotel_id": hotel.id,
        "hotel": hotel.name,
    }


def announce_the_offsite(state: World, rng: Random, t: Locale, **params: Any) -> None:
    """The first message has the city and wrong dates. A later one has only the right dates."""
    city, dates = params["city"], (params["check_in"], params["check_out"])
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
    picks.receive_letter(state, params["person"], t(_ANNOUNCEMENT), first, sent)
    picks.receive_letter(state, params["person"], t(_CORRECTION), second, sent + datetime.timedelta(1))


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


def list_the_cheapest(t: Locale, hotel_id: str, amenity: str) -> Iterator[Step]:
    search = "travel:/hotels/search?check_in={check_in}&check_out={check_out}&guests=1&stars=4&sort=price"
    yield look(f"{search}&city={hotel_id[:3]}&{amenity_named(t, amenity)}=True")


OFFSITE_HOTEL = travel_task(
    "web/travel/book-offsite-hotel",
    _(
        "{person} emailed me about the team offsite. On Farwing, book me a {room_name} for it, for one "
        "guest and with free cancellation, at the cheapest hotel there with at least 4 stars "
        'and "{amenity}".'
    ),
    params=an_offsite,
    setup=announce_the_offsite,
    steps=[
        read_mail(_ANNOUNCEMENT),
        read_mail(_CORRECTION),
        list_the_cheapest,
        skills.BOOK_HOTEL(hotel="{hotel_id}", rate="flexible", guests=1),
    ],
    checkpoints=[
        Checkpoint(room_is_booked),
        Checkpoint(dates_are_the_corrected_ones, requires=[room_is_booked]),
    ],
    free_fields=[*NOTICE_FREE_FIELDS, "travel.stays[*].card"],
    start="mail:/",
    max_steps=52,
    tags=["hard", "cross-site"],
    split="test",
)
