import datetime
from collections import Counter

import pytest

from gui_gym import actions
from gui_gym.apps import Refused
from gui_gym.tasks.apps.contacts.numbers import canonical, digits
from support.worlds import PhoneEpisode

SEEDS = [(seed, ("en", "zh")[seed % 2]) for seed in range(12)]
QUERY_CONTACTS = "content query --uri content://com.android.contacts/contacts"


def episode(name, seed=0, locale="en"):
    return PhoneEpisode(f"android/dialer/{name}", seed, locale).begin()


def test_a_call_needs_a_signal_and_a_free_line():
    play = episode("call-contact")
    play.do("system.set_switch", name="airplane_mode", on=True)
    with pytest.raises(Refused, match="airplane"):
        play.do("place_call", number=play.p.number)
    assert play.world.dialer == play.start.dialer
    play.do("system.set_switch", name="airplane_mode", on=False)
    play.do("place_call", number=play.p.number)
    with pytest.raises(Refused, match="current call"):
        play.do("place_call", number=play.p.other_number)


def test_a_wrong_call_cannot_be_undone():
    play = episode("call-contact")
    wrong = play.do("place_call", number=play.p.other_number)
    play.do("hang_up")
    play.do("delete_calls", call_ids=[wrong])
    play.do("place_call", number=play.p.number)
    assert play.verdict().side_effects and not play.solved()


def test_second_route_call_back_from_recents_and_hang_up(phone):
    driver = phone("android/dialer/return-missed-call").do(actions.open("dialer"))
    driver.do(actions.click(*driver.screen.find_all(css=".row .icon-button")[0].center)).tap("End call")
    assert driver.place == "dialer:/" and driver.do(actions.done()).reward == 1


def test_second_route_call_with_the_keys(phone):
    driver = phone("android/dialer/call-contact").do(actions.open("dialer")).tap("Keypad")
    driver.tap(*digits(driver.gui.episode.params["number"]), "Call", role="button")
    assert driver.do(actions.done()).reward == 1


def test_looking_at_calls_and_voicemail_is_no_side_effect():
    play = episode("voicemail-call-extension")
    play.do("mark_calls_seen")
    for voicemail in play.do("voicemails"):
        play.do("open_voicemail", voicemail_id=voicemail.id)
    assert not play.verdict().side_effects
    assert not [app for app, _ in play.phone.notices() if app.name == "dialer"]


def test_the_speaker_call_goes_to_work_and_stays_open():
    play = episode("work-number-on-speaker")
    play.do("place_call", number=play.p.number)
    play.do("set_call_option", option="speaker", on=True)
    assert play.solved()
    play.do("hang_up")
    assert not play.solved()
    play = episode("work-number-on-speaker")
    play.do("place_call", number=play.world.contacts.named(play.p.name).mobile)
    play.do("set_call_option", option="speaker", on=True)
    assert play.verdict().progress == 0


@pytest.mark.parametrize(("seed", "locale"), SEEDS)
def test_premises_about_the_log_hold(seed, locale):
    play = PhoneEpisode("android/dialer/block-repeat-caller", seed, locale)
    known, today = play.world.contacts.by_number(), play.world.now.date()
    counts = Counter(call.number for call in play.do("call_log") if call.at.date() == today)
    assert [n for n, count in counts.items() if count >= 3 and canonical(n) not in known] == [play.p.number]
    play = PhoneEpisode("android/dialer/last-call-time", seed, locale)
    calls = play.do("call_log", number=play.world.contacts.named(play.p.name).mobile)
    assert next(call for call in calls if call.kind != "outgoing").at.time() == play.p.time
    play = PhoneEpisode("android/dialer/return-missed-call", seed, locale)
    notices = [notice for app, notice in play.phone.notices() if app.name == "dialer"]
    assert [play.world.dialer.calls[notice.id].number for notice in notices] == [play.p.number]


def test_second_route_block_by_api_after_undoing_a_mistake():
    play = episode("block-repeat-caller")
    (old,) = play.do("blocked_numbers")
    play.do("block", number=old, blocked=False)
    play.do("block", number=f"+1 {play.p.number}")
    assert not play.solved()
    play.do("block", number=digits(old))
    assert play.solved()


def test_listing_every_time_is_no_answer():
    play = episode("last-call-time")
    assert play.solved(f"{play.p.name} rang today at {play.p.time:%I:%M %p}.")
    assert not play.solved(", ".join(f"{at:%H:%M}" for _, _, at in play.p.morning))


@pytest.mark.parametrize(("tones", "is_right"), [("{}", True), ("{}#", True), ("0{}", False), ("{}1", False)])
def test_only_the_extension_is_keyed_in(tones, is_right):
    play = episode("voicemail-call-extension")
    play.do("place_call", number=play.p.number)
    play.do("send_tones", tones=tones.format(play.p.extension))
    assert play.solved() == is_right


@pytest.mark.parametrize("is_cheapest", [True, False])
def test_second_route_hire_by_api_in_another_order(is_cheapest):
    play = episode("hire-cheapest")
    quote = (min if is_cheapest else max)(play.p.quotes, key=lambda quote: quote.price)
    end = quote.start + datetime.timedelta(hours=2)
    play.do("calendar.create", title=play.p.title, day=end.date(), start=quote.start.time(), end=end.time())
    play.do("messages.send", number=quote.number, body=play.p.text)
    for key in play.p.dearer_ids:
        play.do("delete_voicemail", voicemail_id=key)
        assert bool(play.verdict().progress) == is_cheapest
    play.do("contacts.save", name=quote.name, work=quote.number)
    assert play.solved() == is_cheapest


def search(driver, words, app="contacts"):
    driver.do(actions.open(app)).play(driver.screen.fill(f"Search {app}", words))


def scroll_to_the_look_alike(driver, name):
    driver.do(actions.open("contacts")).play(driver.screen.reveal(driver.gui.episode.params["other"]))


@pytest.mark.parametrize(
    ("route", "has_seen"),
    [
        (search, True),
        (scroll_to_the_look_alike, True),
        (lambda driver, name: driver.do(actions.api("contacts_search", text=name)), True),
        (lambda driver, name: driver.do(actions.api("contacts_search")), True),
        (lambda driver, name: driver.do(actions.cli(QUERY_CONTACTS)), True),
        (lambda driver, name: driver.do(actions.cli(f"ls {QUERY_CONTACTS}")), False),
        (lambda driver, name: search(driver, name, "notes"), False),
        (lambda driver, name: driver.do(actions.api("contacts_search", text="zzz")), False),
        (lambda driver, name: driver.do(actions.open("dialer")).tap("Favourites"), False),
    ],
)
def test_giving_up_pays_once_the_contact_was_looked_for(phone, route, has_seen):
    driver = phone("android/dialer/call-unknown-contact", channels=["screen", "api", "cli"])
    route(driver, driver.gui.episode.params["name"])
    assert driver.do(actions.home(), actions.fail()).reward == has_seen
