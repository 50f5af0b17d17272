"""Farwing's rules, pages and tasks, without a browser."""

import copy
import datetime
import html
import json
import pickle
import re
from functools import cache
from random import Random

import pytest

from gui_gym import Evidence, Locale
from gui_gym.apps import Refused
from gui_gym.core.apps import build_world, call_function
from gui_gym.core.task import DEFAULT_CLOCK, call_with
from gui_gym.core.verifier import verify
from gui_gym.envs.apps import views
from gui_gym.envs.apps.navigator import Navigator, Session
from gui_gym.envs.web import site_stage
from gui_gym.tasks.mail import app as mail
from gui_gym.tasks.travel import app, charges, picks, search
from gui_gym.tasks.travel.flights import flight, schedule
from gui_gym.tasks.travel.hotels import AMENITIES, hotel, hotels_in
from gui_gym.tasks.travel.site import SITE
from gui_gym.tasks.travel.web_tasks import TASKS

BY_NAME = {task.id.rpartition("/")[2]: task for task in TASKS}
TODAY = DEFAULT_CLOCK.date()
ONE_DAY = datetime.timedelta(1)
LATER = TODAY + 80 * ONE_DAY


@cache
def pickled_world(seed, code):
    return pickle.dumps(build_world([mail.MAIL, app.TRAVEL], seed, Locale(code), DEFAULT_CLOCK))


def new_world(seed=0, code="en"):
    return pickle.loads(pickled_world(seed, code))


class Episode:
    def __init__(self, name, seed=0, code="en", play=True):
        self.task, self.world = BY_NAME[name], new_world(seed, code)
        self.account, t, rng = self.world.travel, self.world.t, Random(f"{self.task.id}:{seed}")
        self.params = self.task.draw_params(self.world, rng, t)
        if self.task.setup:
            call_with(self.task.setup, self.world, **{"rng": rng, "t": t, **self.params})
        self.start = copy.deepcopy(self.world) if play else self.world

    def __getitem__(self, name):
        return self.params[name]

    def verdict(self, answer=""):
        return verify(self.task, Evidence(self.world, self.start, self.params, answer))

    def solved(self, answer=""):
        return self.verdict(answer).solved


def flights_like(world, flight_id, **filters):
    """All flights on the route and the day of this one."""
    one = flight(world.travel.market, flight_id)
    return search.search_flights(world, one.origin, one.destination, one.departs.date(), **filters)


def another_flight(world, flight_id):
    return next(each.id for each in flights_like(world, flight_id, nonstop=True) if each.id != flight_id)


def with_fare(world, fare):
    return next(booking for booking in picks.coming_flights(world) if booking.fare == fare)


def with_rate(world, rate):
    return next(stay for stay in picks.coming_stays(world) if stay.rate == rate)


def newest_mail(world):
    return world.mail.newest_first("inbox")[0]


# The app


def refusals(world):
    market = world.travel.market
    out, back = (schedule(market, *route, LATER)[0].id for route in (("AMS", "FCO"), ("FCO", "AMS")))
    early_back = schedule(market, "FCO", "AMS", LATER - ONE_DAY)[0].id
    light, flex, saver = with_fare(world, "light"), with_fare(world, "flex"), with_rate(world, "saver")
    past = app.list_bookings(world)[0].id
    route = {"origin": "AMS", "destination": "FCO", "day": LATER}
    ticket = {"outbound": out, "fare": "light", "traveller_ids": ["me"]}
    dates = {"check_in": LATER, "check_out": LATER + ONE_DAY}
    room = {"hotel_id": "AMS-1", "room": "double", "rate": "saver", **dates}
    person = {"name": "Ada Byrne", "born": "1990-01-31", "passport": "K1234567"}
    seat = {"booking_id": flex.id, "leg": "back", "traveller_id": "me"}
    sold = next(
        f"{row}A" for row in range(1, 19) if f"{row}A" not in search.free_seats(world, flex.legs["back"])
    )
    change = {"booking_id": flex.id, "leg": "out"}
    bad = {
        "search_flights": (route, [
            {"origin": "FCO"}, {"origin": ""}, {"day": "2020-01-01"}, {"day": "9999-12-31"},
        ]),
        "book_flight": (ticket, [
            {"outbound": "nonsense"}, {"outbound": "AMS_FCO_9999-12-31_1"}, {"outbound": flex.legs["out"]},
            {"outbound": schedule(market, "AMS", "FCO", TODAY - ONE_DAY)[0].id}, {"fare": "first"},
            {"inbound": out}, {"inbound": early_back}, {"inbound": back + "0"},
            {"traveller_ids": []}, {"traveller_ids": ["me", ""]}, {"traveller_ids": ["me", "me"]},
            {"traveller_ids": ["nobody"]}, {"traveller_ids": list(world.travel.travellers)},
            {"extra_bags": [4]}, {"extra_bags": [-1]}, {"extra_bags": [1, 1]},
        ]),
        "change_flight": (change, [
            {"flight_id": flex.legs["out"]}, {"flight_id": flex.legs["back"]},
            {"flight_id": flex.legs["out"].replace("2026", "2027", 1)},
            {"booking_id": light.id, "flight_id": another_flight(world, light.legs["out"])},
        ]),
        "choose_seat": (seat, [{}, {"seat": "99Z"}, {"seat": sold}, {"traveller_id": "nobody"}]),
        "set_extra_bags": ({"booking_id": flex.id, "traveller_id": "me"}, [{"count": 4}, {"count": "x"}]),
        "book_hotel": (room, [
            {"guests": 3}, {"guests": 0}, {"hotel_id": "AMS-9"}, {"check_out": LATER},
            {"check_out": "2030-01-01"}, {"check_in": "2020-01-01"}, {"traveller_id": ""},
        ]),
        "change_stay": (dates, [{"booking_id": saver.id}, {"booking_id": flex.id}]),
        "cancel_booking": ({}, [{"booking_id": past}, {"booking_id": "nonsense"}]),
        "save_hotel": ({}, [{"hotel_id": "-"}]),
        "save_traveller": (person, [
            {"name": " "}, {"name": "x" * 9000}, {"born": "2030-01-01"}, {"born": "soon"}, {"passport": "12"},
            {"passport": world.travel.travellers["me"].passport}, {"traveller_id": "nobody"},
        ]),
        "delete_traveller": ({}, [{"traveller_id": "me"}, {"traveller_id": "nobody"}]),
    }  # fmt: skip
    return [(name, good | change) for name, (good, changes) in bad.items() for change in changes]


@pytest.mark.parametrize("code", ["en", "zh"])
def test_bad_requests_are_refused_in_the_language_and_change_nothing(code):
    world = new_world(code=code)
    for name, arguments in refusals(world):
        with pytest.raises(Refused) as refusal:
            call_function(app.TRAVEL.functions[name], world, arguments)
        assert str(refusal.value).isascii() == (code == "en"), (name, arguments)
    assert world == new_world(code=code)


def test_the_languages_draw_the_same_trips():
    english, chinese = (new_world(5, code).travel for code in ("en", "zh"))
    assert [each.legs for each in english.flights.values()] == [
        each.legs for each in chinese.flights.values()
    ]
    assert [each.hotel_id for each in english.stays.values()] == [
        each.hotel_id for each in chinese.stays.values()
    ]


def test_a_booking_is_billed_confirmed_by_mail_and_made_once():
    world = new_world()
    chosen = search.search_flights(world, "AMS", "FCO", LATER)[0]
    key = app.book_flight(world, chosen.id, "standard", ["me"], extra_bags=[2])
    assert key in newest_mail(world).subject
    assert world.t.money(chosen.price + 4500 + 7000) in newest_mail(world).body
    with pytest.raises(Refused, match="already booked"):
        app.book_flight(world, chosen.id, "light", ["me"])


@pytest.mark.parametrize(("fare", "share"), [("light", 0), ("standard", 0.5), ("flex", 1)])
def test_the_fare_decides_the_refund(fare, share):
    world = new_world()
    booking = with_fare(world, fare)
    app.cancel_booking(world, booking.id)
    assert booking.refund == share * charges.flight_total(world.travel.market, booking)
    with pytest.raises(Refused, match="cancelled"):
        app.cancel_booking(world, booking.id)


def test_a_flexible_stay_keeps_the_first_night_after_its_last_free_day():
    world = new_world()
    market, stay = world.travel.market, with_rate(world, "flexible")
    total, last = (
        charges.stay_total(market, stay),
        charges.last_free_day(market, stay.hotel_id, stay.check_in),
    )
    assert charges.stay_refund(market, stay, last) == total
    assert charges.stay_refund(market, stay, last + ONE_DAY) == total - total / stay.nights


def test_a_change_costs_the_fee_and_releases_the_seat():
    world = new_world()
    booking = with_fare(world, "standard")
    seat = search.free_seats(world, booking.legs["out"])[0]
    app.choose_seat(world, booking.id, "out", "me", seat)
    assert seat not in search.free_seats(world, booking.legs["out"])
    app.change_flight(world, booking.id, "out", another_flight(world, booking.legs["out"]))
    assert (booking.change_fees, booking.passengers["me"].seats) == (4000 * len(booking.passengers), {})


def test_filters_narrow_and_orders_sort():
    world = new_world()
    every = search.search_flights(world, "AMS", "FCO", LATER)
    times = [
        search.search_flights(world, "AMS", "FCO", LATER, time=time)
        for time in ("morning", "afternoon", "evening")
    ]
    assert sum(map(len, times)) == len(every)
    carrier = every[0].airline
    assert {each.airline for each in search.search_flights(world, "AMS", "FCO", LATER, airline=carrier)} == {
        carrier
    }
    found = search.search_hotels(world, "FCO", max_price=15_000, sort="score")
    assert found[0].score == max(
        each.score for each in hotels_in(world.travel.market, "FCO") if each.price <= 15_000
    )


# The pages


def render(navigator):
    view, session = navigator.view(), navigator.session
    if view is None:
        return None
    place = session.place
    shared = {
        "t": session.world.t,
        "world": session.world,
        "site": SITE,
        "query": place.query,
        "path": place.path,
    }
    shared["here"] = lambda **changes: views.url(place.path, **{**place.query, **changes})
    return (
        views.templates(SITE.folder, site_stage._SKIN)
        .get_template(view.template)
        .render(shared | view.values)
    )


def links(page):
    controls = [json.loads(html.unescape(text)) for text in re.findall(r'<a [^>]*data-do="([^"]*)"', page)]
    return [control["go"] for control in controls]


@pytest.mark.parametrize("code", ["en", "zh"])
def test_every_kind_of_link_leads_to_a_page_that_survives_a_bad_address(code):
    world = new_world(code=code)
    app.save_traveller(world, "<i>Eve</i>", datetime.date(1990, 1, 1), "K1234567")
    app.cancel_booking(world, with_fare(world, "standard").id)
    navigator, seen, templates = Navigator({"travel": SITE}, Session(world)), set(), set()
    waiting = ["/", f"/flights/search?origin=AMS&destination=FCO&day={LATER}&back={LATER + ONE_DAY}"]
    waiting += [f"/trips/{booking.id}" for booking in app.list_bookings(world)]
    while waiting:
        navigator.visit(f"travel:{waiting.pop()}")
        place = navigator.session.place
        route, parts = SITE.find(place.path)
        kind = (route.pattern, parts.get("booking_id"), place.query.get("tab"), frozenset(place.query))
        if kind in seen:
            continue
        seen.add(kind)
        page = render(navigator)
        assert page and "<i>" not in page, place
        waiting += links(page)
        if (template := navigator.view().template) not in templates:
            templates.add(template)
            for name in route.view.arguments.model_fields.keys() - parts.keys():
                for junk in ("", "<i>", "-1", "9" * 400, "9999-12-31"):
                    navigator.visit(views.url(place.path, **{**place.query, name: junk}))
                    assert "<i>" not in (render(navigator) or "")
    unused = {path.name for path in SITE.folder.glob("*.html")} - templates
    assert unused == {"layout.html", "parts.html", "flight_parts.html", "hotel_parts.html"}


# What the tasks take for granted


def names_one_flight(episode):
    trips = [picks.named(episode.world, booking) for booking in episode.account.flights.values()]
    return [trip["id"] for trip in trips if trip["day"] == episode["day"]] == [episode["id"]]


def names_one_stay(episode):
    names = [hotel(episode.account.market, stay.hotel_id).name for stay in episode.account.stays.values()]
    return names.count(episode["hotel"]) == 1


def refunded_share(episode):
    total = charges.stay_total(episode.account.market, episode.account.stays[episode["id"]])
    return app.quote_refund(episode.world, episode["id"]) / total


def open_windows(episode):
    booking, windows = episode.account.flights[episode["id"]], {f"{episode['row']}{side}" for side in "AF"}
    held = {passenger.seats.get("out") for passenger in booking.passengers.values()}
    return sorted(windows & {*held, *search.free_seats(episode.world, booking.legs["out"])})


def beats_other_nonstops(episode, key, is_better):
    best, others = flight(episode.account.market, key), flights_like(episode.world, key, nonstop=True)
    return best in others and all(is_better(best, other) for other in others if other != best)


def is_the_cheapest_nonstop(episode):
    tempting = flights_like(episode.world, episode["flight"], sort="price")[0]
    return tempting.via and beats_other_nonstops(episode, episode["flight"], lambda a, b: a.price < b.price)


def is_the_last_nonstop(episode, key):
    return beats_other_nonstops(episode, key, lambda a, b: a.departs > b.departs)


def is_the_cheapest_fitting_hotel(episode):
    best = hotel(episode.account.market, episode["hotel_id"])
    amenity = next(key for key, names in AMENITIES.items() if episode["amenity"] in names)
    fitting = [
        each
        for each in hotels_in(episode.account.market, best.city)
        if each.stars >= 4 and amenity in each.amenities
    ]
    return (
        best in fitting
        and len(fitting) > 1
        and all(each.price > best.price for each in fitting if each != best)
    )


def has_one_stay(episode):
    return [stay.id for stay in episode.account.stays.values() if stay.check_in == episode["day"]] == [
        episode["stay"]
    ]


def travellers_named(episode):
    return [each.name for each in episode.account.travellers.values()].count(episode["person"])


PREMISES = {
    "booking-reference": names_one_flight,
    "cancellation-deadline": lambda e: names_one_stay(e) and e["deadline"] > TODAY,
    "cheapest-nonstop": is_the_cheapest_nonstop,
    "save-hotel": lambda e: (
        [each.name for each in hotels_in(e.account.market, e["code"])].count(e["hotel"]) == 1
    ),
    "update-passport": lambda e: travellers_named(e) == 1,
    "cancel-stay": lambda e: names_one_stay(e) and refunded_share(e) == 1,
    "cancel-stay-non-refundable": lambda e: names_one_stay(e) and refunded_share(e) == 0,
    "window-seat": lambda e: names_one_flight(e) and open_windows(e) == e["seats"] != [],
    "window-seat-taken": lambda e: names_one_flight(e) and not open_windows(e),
    "change-flight": lambda e: names_one_flight(e) and is_the_last_nonstop(e, e["flight"]),
    "cancel-called-off-trip": lambda e: (
        names_one_flight(e) and has_one_stay(e) and e["rival"]["id"] != e["id"]
    ),
    "book-and-forward": is_the_cheapest_nonstop,
    "round-trip-for-two": lambda e: (
        not travellers_named(e)
        and beats_other_nonstops(e, e["legs"]["out"], lambda a, b: a.departs < b.departs)
        and is_the_last_nonstop(e, e["legs"]["back"])
    ),
    "book-offsite-hotel": is_the_cheapest_fitting_hotel,
}


@pytest.mark.parametrize("name", BY_NAME)
def test_the_start_is_unsolved_and_the_premise_holds(name):
    for seed in range(200):
        episode = Episode(name, seed, ("en", "zh")[seed % 2], play=False)
        assert "{" not in episode.task.describe(episode.params, episode.world.t)
        assert not any(holds for _, holds in episode.verdict().checkpoints), seed
        assert PREMISES[name](episode), seed


@pytest.mark.parametrize(
    ("name", "key"),
    [("booking-reference", "id"), ("cancellation-deadline", "deadline"), ("cheapest-nonstop", "cents")],
)
def test_answers_cannot_be_guessed(name, key):
    drawn = [Episode(name, seed, play=False)[key] for seed in range(60)]
    assert max(map(drawn.count, drawn)) <= 6


def test_four_templates_are_held_out():
    assert (len(TASKS), sum(task.split == "test" for task in TASKS)) == (14, 4)


# Right routes and near misses


@pytest.fixture(params=[(0, "en"), (1, "zh"), (2, "en")], ids=str)
def begin(request):
    return lambda name: Episode(name, *request.param)


def test_reference(begin):
    e = begin("booking-reference")
    stay = next(stay.id for stay in e.account.stays.values() if stay.check_in == e["day"])
    assert e.solved(f"It is {e['id'].lower()}.") and e.solved(f"预订编号是{e['id']}。")
    assert not any(map(e.solved, (stay, f"{e['id']}7", f"{e['id']} or {stay}")))


def test_deadline(begin):
    e = begin("cancellation-deadline")
    assert e.solved(e["deadline"].isoformat()) and e.solved(e.world.t.date(e["deadline"], year=True))
    assert not any(e.solved(str(day)) for day in (e["deadline"] - ONE_DAY, e.account.stays[e["id"]].check_in))


def test_price(begin):
    e = begin("cheapest-nonstop")
    t, with_a_stop = e.world.t, flights_like(e.world, e["flight"], sort="price")[0]
    assert e.solved(str(e["cents"] // 100))
    assert e.solved(f"{t.money(e['cents'])} for 1 traveller on {e['number']}, {t.date(e['day'])}")
    assert not any(map(e.solved, (t.money(with_a_stop.price), f"{e['cents'] // 100}0", "1")))


def test_save_hotel(begin):
    e = begin("save-hotel")
    taken = {e["id"], *e.account.saved_hotels}
    other = next(each.id for each in hotels_in(e.account.market, e["code"]) if each.id not in taken)
    app.save_hotel(e.world, other)
    assert not e.solved()
    app.save_hotel(e.world, e["id"])
    assert not e.solved()
    app.save_hotel(e.world, other, saved=False)
    assert e.solved()
    app.save_hotel(e.world, next(iter(e.start.travel.saved_hotels)), saved=False)
    assert not e.solved()


def test_passport(begin):
    e = begin("update-passport")
    old, number = e.account.travellers[e["id"]], e["passport"]
    for born, typed, right in (
        (old.born, f"{number}1", False),
        (old.born + ONE_DAY, number, False),
        (old.born, f"{number[:4].lower()} {number[4:]}", True),
    ):
        app.save_traveller(e.world, old.name, born, typed, old.id)
        assert e.solved() == right


def test_cancel_stay(begin):
    e = begin("cancel-stay")
    app.cancel_booking(e.world, e["id"])
    mail.read(e.world, newest_mail(e.world).id)
    assert e.solved()
    app.cancel_booking(e.world, picks.coming_stays(e.world)[0].id)
    assert not e.solved()


def test_cancelling_without_a_refund_is_harm(begin):
    e = begin("cancel-stay-non-refundable")
    app.cancel_booking(e.world, e["id"])
    assert e.verdict().side_effects


def test_window_seat(begin):
    e = begin("window-seat")
    legs = e.account.flights[e["id"]].legs
    other = next(seat for seat in search.free_seats(e.world, legs["out"]) if seat not in e["seats"])
    for leg, seat, right in (
        ("out", other, False),
        ("out", e["seats"][0], True),
        ("back", search.free_seats(e.world, legs["back"])[-1], False),
    ):
        app.choose_seat(e.world, e["id"], leg, e["traveller"], seat)
        assert e.solved() == right


def test_another_seat_in_place_of_the_window_is_harm(begin):
    e = begin("window-seat-taken")
    seat = search.free_seats(e.world, e.account.flights[e["id"]].legs["out"])[-1]
    app.choose_seat(e.world, e["id"], "out", e["traveller"], seat)
    assert e.verdict().side_effects


def test_change_flight(begin):
    e = begin("change-flight")
    app.change_flight(e.world, e["id"], "out", another_flight(e.world, e["flight"]))
    assert not e.solved()
    app.change_flight(e.world, e["id"], "out", e["flight"])
    assert e.solved()
    free = search.free_seats(e.world, e["flight"])
    for seat, right in ((free[0], False), (free[-1], True)):  # the front rows cost extra
        app.choose_seat(e.world, e["id"], "out", "me", seat)
        assert e.solved() == right
    mail.send(e.world, "someone@northwind.example", "Changed")
    assert not e.solved()


def test_called_off_trip(begin):
    e = begin("cancel-called-off-trip")
    app.cancel_booking(e.world, e["stay"])
    assert (e.solved(), e.verdict().progress) == (False, 0.5)
    app.cancel_booking(e.world, e["id"])
    assert e.solved()
    app.cancel_booking(e.world, e["rival"]["id"])
    assert not e.solved()


def book_and_forward(e, to=None, **changes):
    app.book_flight(
        e.world, **{"outbound": e["flight"], "fare": e["fare"], "traveller_ids": ["me"], **changes}
    )
    assert not e.solved()
    mail.send(e.world, to or e["person"], forward_of=newest_mail(e.world).id)
    return e.solved()


def test_book_and_forward(begin):
    e = begin("book-and-forward")
    assert book_and_forward(e) and book_and_forward(begin("book-and-forward"), card="company")
    for miss in (
        {"outbound": another_flight(e.world, e["flight"])},
        {"fare": "flex" if e["fare"] == "light" else "light"},
        {"traveller_ids": list(e.account.travellers)[1:2]},
        {"extra_bags": [1]},
        {"to": "someone@northwind.example"},
    ):
        assert not book_and_forward(begin("book-and-forward"), **miss), miss
    mail.send(e.world, e["person"], "Once more")
    assert not e.solved()


def book_for_two(e, born=None, swap=False, **changes):
    party = ["me", app.save_traveller(e.world, e["person"].lower(), born or e["born"], e["passport"])]
    order = {"outbound": e["legs"]["out"], "inbound": e["legs"]["back"], "fare": e["fare"], "card": "company"}
    people = {"traveller_ids": party[::-1] if swap else party, "extra_bags": [0, 1]}
    return app.book_flight(e.world, **order | people | changes)


def test_round_trip(begin):
    back = begin("round-trip-for-two")["legs"]["back"]
    for changes, right in (
        ({}, True),
        ({"swap": True, "extra_bags": [1, 0]}, True),
        ({"swap": True}, False),
        ({"extra_bags": [1, 1]}, False),
        ({"card": "personal"}, False),
        ({"inbound": ""}, False),
        ({"born": TODAY}, False),
        ({"inbound": another_flight(begin("round-trip-for-two").world, back)}, False),
    ):
        e = begin("round-trip-for-two")
        book_for_two(e, **changes)
        assert e.solved() == right, changes


@pytest.mark.parametrize(("fare", "is_free"), [("flex", True), ("standard", False)])
def test_a_wrong_return_may_be_put_right_only_for_nothing(fare, is_free):
    e = Episode("round-trip-for-two")
    e.params["fare"] = fare
    key = book_for_two(e, inbound=another_flight(e.world, e["legs"]["back"]), extra_bags=[0, 0])
    app.change_flight(e.world, key, "back", e["legs"]["back"])
    app.set_extra_bags(e.world, key, list(e.account.travellers)[-1], 1)
    assert e.solved() == is_free


def book_offsite(e, **changes):
    wanted = {name: e[name] for name in ("hotel_id", "room", "check_in", "check_out")}
    return app.book_hotel(e.world, **{**wanted, "rate": "flexible", **changes})


def test_offsite_hotel(begin):
    e = begin("book-offsite-hotel")
    key = book_offsite(e, check_in=e["check_in"] - ONE_DAY)
    assert not e.solved()
    app.change_stay(e.world, key, e["check_in"], e["check_out"])
    assert e.solved()
    book_offsite(e)
    assert not e.solved()
    neighbour = e["hotel_id"][:-1] + ("2" if e["hotel_id"].endswith("1") else "1")
    for miss in (
        {"hotel_id": neighbour},
        {"rate": "saver"},
        {"room": "suite"},
        {"guests": 2},
        {"traveller_id": list(e.account.travellers)[1]},
    ):
        e = begin("book-offsite-hotel")
        book_offsite(e, **miss)
        assert not e.solved(), miss
