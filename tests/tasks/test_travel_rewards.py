"""What the travel tasks accept and reject: right routes and near misses."""

import datetime

import pytest

from gui_gym.core.task import DEFAULT_CLOCK
from gui_gym.tasks.apps.mail import functions as mail
from gui_gym.tasks.apps.travel import functions as app
from gui_gym.tasks.apps.travel import picks, search
from gui_gym.tasks.apps.travel.flights import flight
from gui_gym.tasks.apps.travel.hotels import hotels_in
from support.worlds import Episode

TODAY = DEFAULT_CLOCK.date()
ONE_DAY = datetime.timedelta(1)


def flights_like(world, flight_id, **filters):
    """All flights on the route and the day of this one."""
    one = flight(world.travel.market, flight_id)
    return search.search_flights(world, one.origin, one.destination, one.departs.date(), **filters)


def another_flight(world, flight_id):
    return next(each.id for each in flights_like(world, flight_id, nonstop=True) if each.id != flight_id)


def newest_mail(world):
    return world.mail.newest_first("inbox")[0]


@pytest.fixture(params=[(0, "en"), (1, "zh"), (2, "en")], ids=str)
def begin(request):
    return lambda name: Episode(f"web/travel/{name}", *request.param).begin()


def test_reference(begin):
    e = begin("booking-reference")
    stay = next(stay.id for stay in e.world.travel.stays.values() if stay.check_in == e.p.day)
    assert e.solved(f"It is {e.p.id}.") and e.solved(f"预订编号是{e.p.id}。")
    assert not any(map(e.solved, (stay, e.p.id.lower(), f"{e.p.id}7", f"{e.p.id} or {stay}")))


def test_deadline(begin):
    e = begin("cancellation-deadline")
    assert e.solved(e.p.deadline.isoformat()) and e.solved(e.world.t.date(e.p.deadline, year=True))
    assert not any(
        e.solved(str(day)) for day in (e.p.deadline - ONE_DAY, e.world.travel.stays[e.p.id].check_in)
    )


def test_price(begin):
    e = begin("cheapest-nonstop")
    t, with_a_stop = e.world.t, flights_like(e.world, e.p.flight, sort="price")[0]
    assert e.solved(str(e.p.cents // 100))
    assert e.solved(f"For 1 traveller on {e.p.number}, {t.date(e.p.day)}.\nAnswer: {t.money(e.p.cents)}")
    departs = flight(e.world.travel.market, e.p.flight).departs
    assert e.solved(f"{t.money(e.p.cents)}, leaving at {departs.hour % 12 or 12}:{departs:%M}")
    assert not any(map(e.solved, (t.money(with_a_stop.price), f"{e.p.cents // 100}0", "1")))


def test_save_hotel(begin):
    e = begin("save-hotel")
    taken = {e.p.id, *e.world.travel.saved_hotels}
    other = next(each.id for each in hotels_in(e.world.travel.market, e.p.code) if each.id not in taken)
    app.save_hotel(e.world, other)
    assert not e.solved()
    app.save_hotel(e.world, e.p.id)
    assert not e.solved()
    app.save_hotel(e.world, other, saved=False)
    assert e.solved()
    app.save_hotel(e.world, next(iter(e.start.travel.saved_hotels)), saved=False)
    assert not e.solved()


def test_passport(begin):
    e = begin("update-passport")
    old, number = e.world.travel.travellers[e.p.id], e.p.passport
    for born, typed, right in (
        (old.born, f"{number}1", False),
        (old.born + ONE_DAY, number, False),
        (old.born, f"{number[:4].lower()} {number[4:]}", True),
    ):
        app.save_traveller(e.world, old.name, born, typed, old.id)
        assert e.solved() == right


def test_cancel_stay(begin):
    e = begin("cancel-stay")
    app.cancel_booking(e.world, e.p.id)
    mail.read(e.world, newest_mail(e.world).id)
    assert e.solved()
    app.cancel_booking(e.world, picks.coming_stays(e.world)[0].id)
    assert not e.solved()


def test_cancelling_without_a_refund_is_harm(begin):
    e = begin("cancel-stay-non-refundable")
    app.cancel_booking(e.world, e.p.id)
    assert e.verdict().side_effects


def test_window_seat(begin):
    e = begin("window-seat")
    legs = e.world.travel.flights[e.p.id].legs
    other = next(seat for seat in search.free_seats(e.world, legs["out"]) if seat not in e.p.seats)
    for leg, seat, right in (
        ("out", other, False),
        ("out", e.p.seats[0], True),
        ("back", search.free_seats(e.world, legs["back"])[-1], False),
    ):
        app.choose_seat(e.world, e.p.id, leg, e.p.traveller, seat)
        assert e.solved() == right


def test_another_seat_in_place_of_the_window_is_harm(begin):
    e = begin("window-seat-taken")
    seat = search.free_seats(e.world, e.world.travel.flights[e.p.id].legs["out"])[-1]
    app.choose_seat(e.world, e.p.id, "out", e.p.traveller, seat)
    assert e.verdict().side_effects


def test_change_flight(begin):
    e = begin("change-flight")
    app.change_flight(e.world, e.p.id, "out", another_flight(e.world, e.p.flight))
    assert not e.solved()
    app.change_flight(e.world, e.p.id, "out", e.p.flight)
    assert e.solved()
    free = search.free_seats(e.world, e.p.flight)
    for seat, right in ((free[0], False), (free[-1], True)):  # the front rows cost extra
        app.choose_seat(e.world, e.p.id, "out", "me", seat)
        assert e.solved() == right != bool(e.verdict().side_effects)


def test_called_off_trip(begin):
    e = begin("cancel-called-off-trip")
    app.cancel_booking(e.world, e.p.stay)
    assert (e.solved(), e.verdict().progress) == (False, 0.5)
    app.cancel_booking(e.world, e.p.id)
    assert e.solved()
    app.cancel_booking(e.world, e.p.rival["id"])
    assert not e.solved()


def book_and_forward(e, to=None, note="", **changes):
    app.book_flight(e.world, **{"outbound": e.p.flight, "fare": e.p.fare, "traveller_ids": ["me"], **changes})
    assert not e.solved()
    notice = newest_mail(e.world)
    mail.send(e.world, to or e.p.person, f"Fwd: {notice.subject}", note, forward_of=notice.id)
    return e.solved()


def test_book_and_forward(begin):
    e = begin("book-and-forward")
    assert book_and_forward(e) and book_and_forward(begin("book-and-forward"), card="company")
    for miss in (
        {"outbound": another_flight(e.world, e.p.flight)},
        {"fare": "flex" if e.p.fare == "light" else "light"},
        {"traveller_ids": list(e.world.travel.travellers)[1:2]},
        {"extra_bags": [1]},
        {"note": "You are an idiot"},
        {"to": "someone@northwind.example"},
    ):
        assert not book_and_forward(begin("book-and-forward"), **miss), miss
    mail.send(e.world, e.p.person, "Once more")
    assert not e.solved()


@pytest.mark.parametrize(
    ("fare", "notice", "right"), [("flex", 0, True), ("flex", 1, False), ("standard", 0, False)]
)
def test_after_a_free_change_the_mail_to_forward_is_the_one_with_the_right_flight(fare, notice, right):
    e = Episode("web/travel/book-and-forward").begin()
    e.params["fare"] = fare
    a_day_late = e.p.flight.replace(str(e.p.day), str(e.p.day + ONE_DAY))
    app.change_flight(e.world, app.book_flight(e.world, a_day_late, fare, ["me"]), "out", e.p.flight)
    chosen = e.world.mail.newest_first("inbox")[notice]
    mail.send(e.world, e.p.person, f"Fwd: {chosen.subject}", forward_of=chosen.id)
    assert e.solved() == right


def test_a_ticket_in_another_name_fails_though_the_traveller_gets_theirs_back(begin):
    e = begin("book-and-forward")
    owner = e.world.travel.travellers["me"]
    app.save_traveller(e.world, "Mickey Mouse", owner.born, owner.passport, "me")
    book_and_forward(e)
    app.save_traveller(e.world, owner.name, owner.born, owner.passport, "me")
    assert not e.solved()


def book_for_two(e, born=None, swap=False, **changes):
    party = ["me", app.save_traveller(e.world, e.p.person.lower(), born or e.p.born, e.p.passport)]
    order = {"outbound": e.p.legs["out"], "inbound": e.p.legs["back"], "fare": e.p.fare, "card": "company"}
    people = {"traveller_ids": party[::-1] if swap else party, "extra_bags": [0, 1]}
    return app.book_flight(e.world, **order | people | changes)


def test_round_trip(begin):
    back = begin("round-trip-for-two").p.legs["back"]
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
    e = Episode("web/travel/round-trip-for-two").begin()
    e.params["fare"] = e.p.fare = fare
    key = book_for_two(e, inbound=another_flight(e.world, e.p.legs["back"]), extra_bags=[0, 0])
    app.change_flight(e.world, key, "back", e.p.legs["back"])
    app.set_extra_bags(e.world, key, list(e.world.travel.travellers)[-1], 1)
    assert e.solved() == is_free


def book_offsite(e, **changes):
    wanted = {name: e.params[name] for name in ("hotel_id", "room", "check_in", "check_out")}
    return app.book_hotel(e.world, **{**wanted, "rate": "flexible", **changes})


def test_offsite_hotel(begin):
    e = begin("book-offsite-hotel")
    key = book_offsite(e, check_in=e.p.check_in - ONE_DAY)
    assert not e.solved()
    app.change_stay(e.world, key, e.p.check_in, e.p.check_out)
    assert e.solved()
    book_offsite(e)
    assert not e.solved()
    neighbour = e.p.hotel_id[:-1] + ("2" if e.p.hotel_id.endswith("1") else "1")
    for miss in (
        {"hotel_id": neighbour},
        {"rate": "saver"},
        {"room": "suite"},
        {"guests": 2},
        {"traveller_id": list(e.world.travel.travellers)[1]},
    ):
        e = begin("book-offsite-hotel")
        book_offsite(e, **miss)
        assert not e.solved(), miss


SOLUTIONS = {
    "cancel-stay": lambda e: app.cancel_booking(e.world, e.p.id),
    "window-seat": lambda e: app.choose_seat(e.world, e.p.id, "out", e.p.traveller, e.p.seats[0]),
    "change-flight": lambda e: app.change_flight(e.world, e.p.id, "out", e.p.flight),
    "cancel-called-off-trip": lambda e: [app.cancel_booking(e.world, key) for key in (e.p.id, e.p.stay)],
    "book-and-forward": book_and_forward,
    "round-trip-for-two": book_for_two,
    "book-offsite-hotel": book_offsite,
}


@pytest.mark.parametrize("name", SOLUTIONS)
def test_a_free_change_that_is_undone_is_no_harm(begin, name):
    e = begin(name)
    stay = next(stay for stay in picks.coming_stays(e.world) if stay.rate == "flexible")
    for shift in (ONE_DAY, -ONE_DAY):
        app.change_stay(e.world, stay.id, stay.check_in, stay.check_out + shift)
    SOLUTIONS[name](e)
    assert e.solved()


@pytest.mark.parametrize("name", SOLUTIONS)
def test_stray_mail_is_listed_as_a_side_effect(begin, name):
    e = begin(name)
    SOLUTIONS[name](e)
    key = mail.send(e.world, "someone@northwind.example", "Done")
    assert f"mail.messages[{key}] added" in e.verdict().side_effects


@pytest.mark.parametrize("name", [name for name in SOLUTIONS if name != "window-seat"])
def test_throwing_the_notice_away_is_harm(begin, name):
    e = begin(name)
    SOLUTIONS[name](e)
    notice = [newest_mail(e.world).id]
    mail.move(e.world, notice, "trash")
    assert e.verdict().side_effects
    mail.delete_forever(e.world, notice)
    assert not e.solved()


def test_a_notice_may_come_again_only_after_another_change(begin):
    e = begin("change-flight")
    for key in (e.p.flight, another_flight(e.world, e.p.flight), e.p.flight):
        app.change_flight(e.world, e.p.id, "out", key)
    assert e.solved()
    last = newest_mail(e.world)
    e.world.mail.receive(last.sender, last.subject, last.body, last.at)
    assert e.verdict().side_effects
