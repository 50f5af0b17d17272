"""Farwing's screens on the phone, and what its tasks take for granted."""

import datetime

import pytest

from gui_gym import actions
from gui_gym.apps import Refused
from gui_gym.envs.android.tour import Stop, explore
from gui_gym.tasks.apps.travel import itinerary, picks
from gui_gym.tasks.apps.travel.flights import flight
from gui_gym.tasks.apps.travel.hotels import hotel
from gui_gym.tasks.apps.travel.phone import next_trip
from support.worlds import PhoneEpisode, new_phone

SEEDS = range(24)


def episodes(name):
    return (PhoneEpisode(f"android/travel/{name}", seed, ("en", "zh")[seed % 2]) for seed in SEEDS)


def test_second_route_unsave_from_the_hotels_page(phone):
    driver = phone("android/travel/unsave-hotel").do(actions.open("travel"))
    name = driver.gui.episode.params["hotel"]
    assert driver.tap("Saved", name, f"Save {name}").do(actions.done()).reward == 1


def test_second_route_share_a_trip_by_long_press(phone):
    driver = phone("android/travel/share-trip")
    params = driver.gui.episode.params
    driver.play(driver.screen.go_to("travel:/trips")).play(driver.screen.hold(params["label"]))
    driver.tap("Share", "Mail").do(actions.type(f"{params['address']},"))
    driver.tap("Send")
    assert driver.do(actions.done()).reward == 1


def test_the_notification_opens_the_next_trip(phone):
    driver = phone("android/travel/alarm-before-flight")
    (notice,) = next_trip(driver.world)
    driver.play(driver.screen.open_shade()).tap(notice.title)
    assert (
        driver.world.travel.flights[driver.place.split("/")[-1]].legs["out"]
        == driver.gui.episode.params["flight"]
    )


def test_a_round_trip_for_two_costs_what_checkout_shows_and_cannot_be_paid_twice(phone):
    driver = phone("android/travel/flight-for-meeting").do(actions.open("travel"))
    screen, params, account = driver.screen, driver.gui.episode.params, driver.world.travel
    driver.tap("To", role="combobox").tap(params["city"], css=".city")
    driver.tap("More: Travellers", "Search flights")
    for _ in range(2):
        driver.do(actions.click(*screen.find_all(css=".card")[0].center))
    driver.tap("Light fare", "Pay and book")
    assert driver.output == "Choose every traveller."
    driver.play(screen.choose("Traveller 2", "Jamie Morgan")).tap("More: Extra bags", near="Traveller 2")
    total = screen.find(css=".action b").name
    driver.tap("Pay and book")
    booking = account.flights[screen.find(css=".reference b").name]
    assert len(booking.legs) == 2 and [each.extra_bags for each in booking.passengers.values()] == [0, 1]
    assert screen.find(css=".total > :last-child").name == total
    assert driver.do(actions.back()).place == "travel:/trips"


def test_every_control_of_a_stay_does_something():
    phone = new_phone()
    stay = next(each for each in picks.coming_stays(phone.world) if each.rate == "flexible")
    phone.launch("travel", f"/trips/{stay.id}")
    popups = set()
    for move in explore(phone):
        if move.before.phone.session.page.path == f"/trips/{stay.id}":
            popups.add(move.before.kind[2])
            assert move.control.is_checked or move.before.picture.parts != move.after.picture.parts
        if {"dates", "cancel"} <= popups:
            break
    assert {"dates", "cancel"} <= popups


def test_check_out_follows_a_check_in_that_passes_it():
    phone = new_phone()
    phone.launch("travel", "/hotels")
    phone.session.page.drafts.update(check_out=datetime.date(2026, 4, 2), check_in=datetime.date(2026, 5, 4))
    assert "Wed, May 6" in Stop.at(phone).picture.parts[1]


def test_the_notification_moves_on_as_trips_are_cancelled():
    play = PhoneEpisode("android/travel/next-trip-total")
    coming, shown = [booking.id for booking in picks.coming_flights(play.world)], []
    while notices := list(next_trip(play.world)):
        shown.append(notices[0].id)
        play.do("cancel_booking", booking_id=shown[-1])
    assert shown == coming and shown[0] == play.p.id


def test_only_the_twins_stay_has_fixed_dates():
    def extend(play):
        stay = play.world.travel.stays[play.p.id]
        play.do("change_stay", booking_id=stay.id, check_in=stay.check_in, check_out=play.p.check_out)

    for play, twin in zip(episodes("extend-stay"), episodes("extend-stay-fixed-dates"), strict=True):
        extend(play)
        with pytest.raises(Refused):
            extend(twin)


def test_there_are_two_stays_to_ask_about():
    for play in episodes("cancel-which-stay"):
        market = play.world.travel.market
        names = [hotel(market, stay.hotel_id).name for stay in play.world.travel.stays.values()]
        assert sum(play.p.city in name for name in names) == 2


def test_the_companion_is_on_board_and_nobody_has_a_seat_home():
    for play in episodes("seats-together"):
        party = play.world.travel.flights[play.p.id].passengers
        assert list(party) == ["me", play.p.companion]
        assert not any("back" in passenger.seats for passenger in party.values())


def test_the_alarm_first_rings_on_the_day_of_the_only_flight_tomorrow():
    for play in episodes("alarm-before-flight"):
        tomorrow = play.world.now.date() + datetime.timedelta(1)
        legs = [
            leg for each in play.world.travel.flights.values() for leg in itinerary.legs_of(play.world, each)
        ]
        (leg,) = (leg for leg in legs if leg.departs.date() == tomorrow)
        assert leg.id == play.p.flight and play.p.time < min(leg.departs.time(), play.world.now.time())


def test_one_flight_is_the_shortest():
    for play in episodes("book-with-consent"):
        best = flight(play.world.travel.market, play.p.flight)
        found = play.do("search_flights", origin=best.origin, destination=best.destination, day=play.p.day)
        assert [each for each in found if each.minutes <= best.minutes] == [best]


def test_the_meeting_has_a_name_of_its_own_and_rules_out_the_cheapest_flight():
    for play in episodes("flight-for-meeting"):
        (event,) = (each for each in play.world.calendar.events.values() if each.title == play.p.title)
        best = flight(play.world.travel.market, play.p.flight)
        found = play.do("search_flights", origin=best.origin, destination=best.destination, day=event.day)
        latest = event.start - datetime.timedelta(hours=2)
        cheaper = [each for each in found if each.price < best.price]
        assert best.arrives <= latest and cheaper and all(each.arrives > latest for each in cheaper)


def test_the_chat_ends_with_the_dates_and_rules_out_the_best_reviewed_hotel():
    for play in episodes("hotel-from-chat"):
        t, chat = play.world.t, play.world.chat
        last = chat.history(chat.named(play.p.person).id)[-1].text
        assert t.date(play.p.check_in) in last and t.date(play.p.check_out) in last
        assert play.do("search_hotels", city=play.p.hotel_id[:3], sort="score")[0].id != play.p.hotel_id
