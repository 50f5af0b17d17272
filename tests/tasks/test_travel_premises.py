"""What each travel task takes for granted, on many seeds."""

import pytest

import gui_gym
from gui_gym.core.task import DEFAULT_CLOCK
from gui_gym.tasks.apps.travel import charges, picks, search
from gui_gym.tasks.apps.travel import functions as app
from gui_gym.tasks.apps.travel.flights import flight
from gui_gym.tasks.apps.travel.hotels import AMENITIES, hotel, hotels_in
from support.worlds import Episode

TODAY = DEFAULT_CLOCK.date()
SEEDS = range(120)


def flights_like(world, flight_id, **filters):
    """All flights on the route and the day of this one."""
    one = flight(world.travel.market, flight_id)
    return search.search_flights(world, one.origin, one.destination, one.departs.date(), **filters)


def names_one_flight(episode):
    trips = [picks.named(episode.world, booking) for booking in episode.world.travel.flights.values()]
    return [trip["id"] for trip in trips if trip["day"] == episode.p.day] == [episode.p.id]


def names_one_stay(episode):
    names = [
        hotel(episode.world.travel.market, stay.hotel_id).name for stay in episode.world.travel.stays.values()
    ]
    return names.count(episode.p.hotel) == 1


def refunded_share(episode):
    total = charges.stay_total(episode.world.travel.market, episode.world.travel.stays[episode.p.id])
    return app.quote_refund(episode.world, episode.p.id) / total


def open_windows(episode):
    booking, windows = episode.world.travel.flights[episode.p.id], {f"{episode.p.row}{side}" for side in "AF"}
    held = {passenger.seats.get("out") for passenger in booking.passengers.values()}
    return sorted(windows & {*held, *search.free_seats(episode.world, booking.legs["out"])})


def beats_other_nonstops(episode, key, is_better):
    best, others = flight(episode.world.travel.market, key), flights_like(episode.world, key, nonstop=True)
    return best in others and all(is_better(best, other) for other in others if other != best)


def is_the_cheapest_nonstop(episode):
    tempting = flights_like(episode.world, episode.p.flight, sort="price")[0]
    return tempting.via and beats_other_nonstops(episode, episode.p.flight, lambda a, b: a.price < b.price)


def is_the_last_nonstop(episode, key):
    return beats_other_nonstops(episode, key, lambda a, b: a.departs > b.departs)


def is_the_cheapest_fitting_hotel(episode):
    best = hotel(episode.world.travel.market, episode.p.hotel_id)
    amenity = next(key for key, name in AMENITIES.items() if episode.p.amenity == episode.world.t(name))
    fitting = [
        each
        for each in hotels_in(episode.world.travel.market, best.city)
        if each.stars >= 4 and amenity in each.amenities
    ]
    return (
        best in fitting
        and len(fitting) > 1
        and all(each.price > best.price for each in fitting if each != best)
    )


def has_one_stay(episode):
    return [stay.id for stay in episode.world.travel.stays.values() if stay.check_in == episode.p.day] == [
        episode.p.stay
    ]


def travellers_named(episode):
    return [each.name for each in episode.world.travel.travellers.values()].count(episode.p.person)


PREMISES = {
    "booking-reference": names_one_flight,
    "cancellation-deadline": lambda e: names_one_stay(e) and e.p.deadline > TODAY,
    "cheapest-nonstop": is_the_cheapest_nonstop,
    "save-hotel": lambda e: (
        [each.name for each in hotels_in(e.world.travel.market, e.p.code)].count(e.p.hotel) == 1
    ),
    "update-passport": lambda e: travellers_named(e) == 1,
    "cancel-stay": lambda e: names_one_stay(e) and refunded_share(e) == 1,
    "cancel-stay-non-refundable": lambda e: names_one_stay(e) and refunded_share(e) == 0,
    "window-seat": lambda e: names_one_flight(e) and open_windows(e) == e.p.seats != [],
    "window-seat-taken": lambda e: names_one_flight(e) and not open_windows(e),
    "change-flight": lambda e: names_one_flight(e) and is_the_last_nonstop(e, e.p.flight),
    "cancel-called-off-trip": lambda e: names_one_flight(e) and has_one_stay(e) and e.p.rival["id"] != e.p.id,
    "book-and-forward": is_the_cheapest_nonstop,
    "round-trip-for-two": lambda e: (
        not travellers_named(e)
        and beats_other_nonstops(e, e.p.legs["out"], lambda a, b: a.departs < b.departs)
        and is_the_last_nonstop(e, e.p.legs["back"])
    ),
    "book-offsite-hotel": is_the_cheapest_fitting_hotel,
}


def episodes(task_id):
    return (Episode(task_id, seed, ("en", "zh")[seed % 2]) for seed in SEEDS)


@pytest.mark.parametrize("task_id", gui_gym.list_tasks("web/travel/*"))
def test_the_start_is_unsolved_and_the_premise_holds(task_id):
    for episode in episodes(task_id):
        episode.start = episode.world
        assert "{" not in episode.instruction
        assert not any(holds for _, holds in episode.verdict().checkpoints), episode.instruction
        assert PREMISES[task_id.rpartition("/")[2]](episode), episode.instruction


@pytest.mark.parametrize(
    ("name", "key"),
    [("booking-reference", "id"), ("cancellation-deadline", "deadline"), ("cheapest-nonstop", "cents")],
)
def test_answers_cannot_be_guessed(name, key):
    drawn = [episode.params[key] for episode in episodes(f"web/travel/{name}")]
    assert max(map(drawn.count, drawn)) <= len(SEEDS) / 10
