"""What Farwing does and refuses. No browser is involved."""

import datetime

import pytest

import gui_gym
from gui_gym import Locale
from gui_gym.apps import Refused
from gui_gym.core.task import DEFAULT_CLOCK
from gui_gym.envs.shared.apps import views
from gui_gym.envs.web.site_stage import SiteStage
from gui_gym.envs.web.wiring import draw
from gui_gym.tasks.apps.travel import charges, picks, search
from gui_gym.tasks.apps.travel import functions as app
from gui_gym.tasks.apps.travel.flights import flight, schedule
from gui_gym.tasks.apps.travel.hotels import hotels_in
from gui_gym.tasks.apps.travel.site import SITE
from support.worlds import call, new_world

TODAY = DEFAULT_CLOCK.date()
ONE_DAY = datetime.timedelta(1)
LATER = TODAY + 80 * ONE_DAY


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
    world = new_world("travel", locale=code)
    for name, arguments in refusals(world):
        with pytest.raises(Refused) as refusal:
            call(world, "travel", name, **arguments)
        assert str(refusal.value).isascii() == (code == "en"), (name, arguments)
    assert world == new_world("travel", locale=code)


def test_the_languages_draw_the_same_trips():
    english, chinese = (new_world("travel", 5, code).travel for code in ("en", "zh"))
    assert [each.legs for each in english.flights.values()] == [
        each.legs for each in chinese.flights.values()
    ]
    assert [each.hotel_id for each in english.stays.values()] == [
        each.hotel_id for each in chinese.stays.values()
    ]


def test_a_booking_is_billed_confirmed_by_mail_and_made_once():
    world = new_world("travel")
    chosen = search.search_flights(world, "AMS", "FCO", LATER)[0]
    key = app.book_flight(world, chosen.id, "standard", ["me"], extra_bags=[2])
    assert key in newest_mail(world).subject
    assert world.t.money(chosen.price + 4500 + 7000) in newest_mail(world).body
    with pytest.raises(Refused, match="already booked"):
        app.book_flight(world, chosen.id, "light", ["me"])


@pytest.mark.parametrize(("fare", "share"), [("light", 0), ("standard", 0.5), ("flex", 1)])
def test_the_fare_decides_the_refund(fare, share):
    world = new_world("travel")
    booking = with_fare(world, fare)
    app.cancel_booking(world, booking.id)
    assert booking.refund == share * charges.flight_total(world.travel.market, booking)
    with pytest.raises(Refused, match="cancelled"):
        app.cancel_booking(world, booking.id)


def test_a_flexible_stay_keeps_the_first_night_after_its_last_free_day():
    world = new_world("travel")
    market, stay = world.travel.market, with_rate(world, "flexible")
    total, last = (
        charges.stay_total(market, stay),
        charges.last_free_day(market, stay.hotel_id, stay.check_in),
    )
    assert charges.stay_refund(market, stay, last) == total
    assert charges.stay_refund(market, stay, last + ONE_DAY) == total - total / stay.nights


def test_a_change_costs_the_fee_and_releases_the_seat():
    world = new_world("travel")
    booking = with_fare(world, "standard")
    seat = search.free_seats(world, booking.legs["out"])[0]
    app.choose_seat(world, booking.id, "out", "me", seat)
    assert seat not in search.free_seats(world, booking.legs["out"])
    app.change_flight(world, booking.id, "out", another_flight(world, booking.legs["out"]))
    assert (booking.change_fees, booking.passengers["me"].seats) == (4000 * len(booking.passengers), {})


def test_filters_narrow_and_orders_sort():
    world = new_world("travel")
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


def test_a_traveller_who_is_removed_and_entered_again_is_as_before():
    world = new_world("travel")
    traveller = app.list_travellers(world)[2]
    app.delete_traveller(world, traveller.id)
    app.save_traveller(world, traveller.name, traveller.born, traveller.passport)
    assert world == new_world("travel")


@pytest.mark.parametrize("code", ["en", "zh"])
def test_pages_take_any_address_and_have_dates_in_the_language(code):
    stage = SiteStage()
    world = stage.prepare(gui_gym.get_task("web/travel/save-hotel"), 0, Locale(code))
    app.save_traveller(world, "<i>Eve</i>", datetime.date(1990, 1, 1), "K1234567")
    flex, out = with_fare(world, "flex").id, schedule(world.travel.market, "AMS", "FCO", LATER)[0].id
    route = {"origin": "AMS", "destination": "FCO", "day": LATER, "back": LATER + ONE_DAY}
    for path, query in {
        "/flights/search": route,
        f"/flights/return/{out}": route,
        "/flights/checkout/flex": {"outbound": out},
        "/hotels/search": {"city": "AMS"},
        "/hotel/AMS-1/book/twin/saver": {},
        f"/trips/{flex}/change/out": {},
        f"/trips/{with_rate(world, 'flexible').id}": {},
        "/travellers": {},
    }.items():
        names = SITE.find(path)[0].view.arguments.model_fields
        junk = ({name: text} for name in names for text in ("", "<i>", "-1", "9" * 400, "9999-12-31"))
        for changes in ({}, *junk):
            stage._navigator.visit("travel:" + views.url(path, **query | changes))
            assert changes or stage._navigator.view(), path
            page = draw(stage.navigator).html
            # A native date field shows mm/dd/yyyy in every language.
            assert "<i>" not in page and '<input type="date"' not in page, (path, changes)
