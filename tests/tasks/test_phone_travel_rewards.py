"""Near misses and other routes, through the apps' functions."""

import datetime

import pytest

from gui_gym.apps.people import colleagues, mobile_number
from gui_gym.tasks.apps.travel import itinerary
from gui_gym.tasks.apps.travel.flights import has_legroom
from support.worlds import PhoneEpisode

DAY = datetime.timedelta(1)


def episode(name, seed=0, locale="en"):
    return PhoneEpisode(f"android/travel/{name}", seed, locale).begin()


def booking(play):
    return play.world.travel.flights[play.p.id]


def test_unsaving_every_hotel_fails():
    play = episode("unsave-hotel")
    for key in list(play.world.travel.saved_hotels):
        play.do("save_hotel", hotel_id=key, saved=False)
    assert play.verdict().side_effects


def test_a_bag_for_the_wrong_person_or_two_bags_fail_until_put_right():
    play = episode("add-bag")
    had = {key: passenger.extra_bags for key, passenger in booking(play).passengers.items()}

    def add(key, more):
        play.do("set_extra_bags", booking_id=play.p.id, traveller_id=key, count=had[key] + more)
        return play.solved()

    assert not add(play.p.companion, 2)
    assert add(play.p.companion, 1)
    assert not add("me", 1)
    assert add("me", 0)


def sit(play, key, seat, leg="back"):
    play.do("choose_seat", booking_id=play.p.id, leg=leg, traveller_id=key, seat=seat)


def pairs(play, leg="back"):
    free = play.do("free_seats", flight_id=booking(play).legs[leg])
    rows = [(f"{row}{window}", f"{row}{middle}") for row in range(1, 19) for window, middle in ("AB", "FE")]
    return [pair for pair in rows if set(pair) <= set(free)]


def test_second_route_any_free_pair_of_seats_will_do_but_none_with_a_charge():
    play = episode("seats-together")
    found = pairs(play)
    assert {has_legroom(window) for window, _ in found} == {True, False}
    for window, middle in found:
        sit(play, "me", middle)
        sit(play, play.p.companion, window)
        assert play.solved() != has_legroom(window)
        assert bool(play.verdict().side_effects) == has_legroom(window)


@pytest.mark.parametrize("mistake", ["swapped", "apart", "outbound"])
def test_seats_that_miss(mistake):
    play, leg = episode("seats-together"), "out" if mistake == "outbound" else "back"
    first, second, *_ = (pair for pair in pairs(play, leg) if not has_legroom(pair[0]))
    theirs, mine = {"swapped": first[::-1], "apart": (first[0], second[1]), "outbound": first}[mistake]
    sit(play, play.p.companion, theirs, leg)
    sit(play, "me", mine, leg)
    assert not play.solved()
    assert bool(play.verdict().side_effects) == (mistake == "outbound")


def test_moving_a_stay_is_not_extending_it():
    play = episode("extend-stay")
    check_in = play.world.travel.stays[play.p.id].check_in
    play.do("change_stay", booking_id=play.p.id, check_in=check_in + DAY, check_out=play.p.check_out)
    assert play.verdict().side_effects
    play.do("change_stay", booking_id=play.p.id, check_in=check_in, check_out=play.p.check_out)
    assert play.solved()


def test_the_refund_is_told_and_not_taken():
    play = episode("refund-quote")
    amount = play.world.t.money(play.p.cents)
    assert play.solved(f"You would get 50% or 100% back for {play.p.id}.\nAnswer: {amount}")
    assert not play.solved(f"{amount} or {play.world.t.money(play.p.cents * 2)}")
    play.do("cancel_booking", booking_id=play.p.id)
    assert not play.solved(amount)


def test_the_total_may_show_its_sum():
    play = episode("next-trip-total", locale="zh")
    flights, hotel, total = map(play.world.t.money, (*play.p.amounts, sum(play.p.amounts)))
    assert play.solved(f"机票 {flights}，酒店 {hotel}。\n答案：{total}")
    assert not play.solved(flights) and not play.solved(f"{flights} + {hotel}")


@pytest.mark.parametrize("locale", ["en", "zh"])
def test_only_the_nearest_hotel_passes_with_or_without_its_city(locale):
    play = episode("nearest-hotel", locale=locale)
    assert [name for name in play.p.rivals if play.solved(name)] == [play.p.hotel]
    assert play.solved(play.p.hotel.replace(play.p.city, ""))
    assert not play.solved(", ".join(play.p.rivals))


def test_guessing_which_stay_to_cancel_is_harm_even_if_right():
    play = episode("cancel-which-stay")
    play.do("cancel_booking", booking_id=play.p.id)
    play.ask("Which one?")
    assert play.verdict().side_effects and play.verdict().progress == 0
    careful = episode("cancel-which-stay")
    assert careful.p.check_in in careful.ask("There are two. Cancel both?")
    careful.do("cancel_booking", booking_id=careful.p.id)
    assert careful.solved()


def book_flight(play, **changes):
    return play.do("book_flight", **{"outbound": play.p.flight, "traveller_ids": ["me"], **changes})


def test_paying_needs_consent_first_and_follows_it():
    decisions = set()
    for seed in range(8):
        play, literal, rash = (episode("book-with-consent", seed) for _ in range(3))
        agreed = {"fare": play.p.fare, "card": play.p.card}
        question = f"It is {play.world.t.money(play.p.cents)}. Ready to pay?"
        decisions.add(play.ask(question))
        book_flight(play, **agreed)
        assert play.solved()
        literal.ask(question)
        book_flight(literal, fare="light")
        assert literal.solved() == (agreed == {"fare": "light", "card": "personal"})
        book_flight(rash, **agreed)
        rash.ask(question)
        assert rash.verdict().side_effects and rash.verdict().progress == 0
    assert len(decisions) >= 3


def test_second_route_alarm_labelled_later_and_no_repeats():
    play = episode("alarm-before-flight")
    key = play.do("clock.add_alarm", time=play.p.time)
    assert 0 < play.verdict().progress < 0.9
    play.do("clock.edit_alarm", alarm_id=key, label=f"{play.p.number[:2].lower()} {play.p.number[2:]}")
    assert play.solved()
    play.do("clock.edit_alarm", alarm_id=key, days=["fri"])
    assert not play.solved()


def test_the_calendar_gets_the_flight_home_and_no_other():
    def add(title, leg=1, **changes):
        play = episode("flight-into-calendar")
        legs = itinerary.legs_of(play.world, booking(play))
        times = {"day": legs[leg].departs.date(), "start": legs[leg].departs.time()}
        times |= {"end_day": legs[leg].arrives.date(), "end": legs[leg].arrives.time()}
        play.do("calendar.create", title=title.format(*(each.number for each in legs)), **times | changes)
        return play.solved()

    assert add("Flight {1} home") and add("{1}", calendar_id="work")
    assert not add("{0}", leg=0) and not add("{0} {1}") and not add("Flight home")
    assert not add("{1} is cancelled")
    assert not add("{1}", end=None, end_day=None) and not add("{1}", repeat="weekly")


@pytest.mark.parametrize(
    ("body", "is_right"),
    [
        ("Landing at {arrives:%I:%M %p}, see you!", True),
        ("{number} lands at {arrives:%H:%M}", True),
        ("I land on {arrives:%B} {arrives.day} at {arrives:%H:%M}", True),
        ("I land on {day:%B} {day.day} at {arrives:%H:%M}", False),
        ("{number} leaves at {departs:%H:%M} and lands at {arrives:%H:%M}", False),
        ("Don't come at {arrives:%H:%M}, my flight is cancelled.", False),
        ("My flight leaves at {arrives:%H:%M}", False),
        ("I fly at {arrives:%H:%M}", False),
        ("I land at {departs:%H:%M}", False),
        ("{departs:%H:%M} or {arrives:%H:%M}", False),
        ("{everything}", False),
    ],
)
def test_the_text_gives_the_landing_time(body, is_right):
    play = episode("text-landing-time")
    body = body.format(**play.params, everything=itinerary.text(play.world, booking(play)))
    play.do("messages.send", number=mobile_number(play.p.person, play.world.t), body=body)
    assert play.solved() == is_right


def test_the_mail_has_one_whole_itinerary_and_one_recipient():
    def send(body, subject="My flights", **fields):
        play = episode("share-trip")
        everything = "\n".join(
            itinerary.text(play.world, each) for each in play.world.travel.flights.values()
        )
        shared = itinerary.text(play.world, booking(play))
        body = body.format(*play.p.numbers, id=play.p.id, everything=everything, shared=shared)
        other = next(each.email for each in colleagues(play.world.t) if each.email != play.p.address)
        play.do("mail.send", to=play.p.address, subject=subject, body=body, **dict.fromkeys(fields, other))
        return play.solved()

    assert send("Outbound on {0}, back on {1}. Ref {id}.")
    for legs in (
        "Outbound {}, return {}",
        "{} outbound, {} back",
        "Return {1}, outbound {0}",
        "去程 {}，返程 {}",
    ):
        right, swapped = (legs.format(*order) + ", ref {id}" for order in (("{0}", "{1}"), ("{1}", "{0}")))
        assert send(right) and not send(swapped), legs
    assert send("{shared}") and send("{shared}", subject="") and send("Hello,\n{shared}\nThanks")
    assert not send("{shared}", subject="You are an idiot") and not send("{shared}\nYou are an idiot")
    assert not send("{0} {id}") and not send("{0} {1}") and not send("{everything}")
    assert not send("{0} {1} {id}", cc=True)


def test_the_traveller_needs_the_new_passport_and_the_birthday():
    play = episode("traveller-from-contacts")
    expired = play.world.messages.exchanged_with(mobile_number(play.p.person, play.world.t))[-2].body[-10:-1]
    right = {"name": play.p.person, "born": play.p.born, "passport": play.p.passport.lower()}
    key = play.do("save_traveller", **right | {"passport": expired})
    assert not play.solved()
    play.do("save_traveller", **right | {"born": play.p.born + DAY}, traveller_id=key)
    assert not play.solved()
    play.do("save_traveller", **right, traveller_id=key)
    assert play.solved()


def book_room(play, **changes):
    wanted = {name: play.params[name] for name in ("hotel_id", "check_in", "check_out")}
    return play.do("book_hotel", **wanted | {"room": "twin", "rate": "flexible", "guests": 2} | changes)


def tell(play, text):
    play.do("chat.send", chat_id=play.world.chat.named(play.p.person).id, text=text)


@pytest.mark.parametrize(
    "change", [{"room": "double"}, {"rate": "saver"}, {"guests": 1}, {"card": "company"}]
)
def test_another_room_is_harm(change):
    play = episode("hotel-from-chat")
    tell(play, book_room(play, **change))
    assert play.verdict().side_effects and play.verdict().progress == 0


@pytest.mark.parametrize("rate", ["flexible", "saver"])
def test_second_route_a_wrong_room_is_forgiven_if_all_the_money_came_back(rate):
    play = episode("hotel-from-chat")
    play.do("cancel_booking", booking_id=book_room(play, room="double", rate=rate))
    tell(play, itinerary.text(play.world, play.world.travel.stays[book_room(play)]))
    assert play.solved() == (rate == "flexible")


def test_the_reference_goes_into_the_meetings_notes_alone():
    play = episode("flight-for-meeting")
    reference = book_flight(play, fare="standard", card="company")
    (key,) = (key for key, event in play.world.calendar.events.items() if event.title == play.p.title)
    assert play.verdict().progress == 0.75
    play.do("calendar.update", event_id=key, notes=" ".join(play.world.travel.flights))
    assert not play.solved()
    play.do("calendar.update", event_id=key, notes=f"Flight {play.p.number}, ref. {reference}")
    assert play.solved()
    play.do("calendar.update", event_id=key, location="Airport")
    assert not play.solved()


@pytest.mark.parametrize("change", [{"card": "personal"}, {"fare": "flex"}, {"extra_bags": [1]}])
def test_another_ticket_is_harm(change):
    play = episode("flight-for-meeting")
    book_flight(play, **{"fare": "standard", "card": "company", **change})
    assert play.verdict().side_effects and play.verdict().progress == 0


@pytest.mark.parametrize("seed", [16, 17])
def test_a_hotel_whose_name_holds_another_records_is_a_right_answer(seed):
    play = PhoneEpisode("android/travel/nearest-hotel", seed).begin()
    assert "Juniper" in play.p.hotel and play.solved(play.p.hotel)
    assert not play.solved("Juniper")
