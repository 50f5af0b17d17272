import datetime

import pytest

from gui_gym import actions
from gui_gym.apps import Refused
from gui_gym.tasks.apps.calendar import layout, picks
from gui_gym.tasks.apps.calendar.state import DAY, HOUR, MINUTE, Event, at
from support.worlds import PhoneEpisode

TODAY = datetime.date(2026, 3, 12)


def episode(name, seed=0, locale="en"):
    return PhoneEpisode(f"android/calendar/{name}", seed, locale).begin()


def create(play, **changes):
    start, end = play.p.start, play.p.end
    fields = {"title": play.p.title, "day": start.date(), "start": start.time(), "end": end.time()}
    return play.do("create", **fields | changes)


def overlapping(play, event):
    others = play.do("list_events", first_day=event.day)
    return [
        e
        for e in others
        if e.id != event.id and not e.all_day and e.start < event.end and event.start < e.end
    ]


@pytest.mark.parametrize(
    ("repeat", "days"),
    [
        ("none", ["01-30"]),
        ("weekdays", ["01-30", "02-02", "02-03"]),
        ("daily", ["01-30", "01-31", "02-01"]),
        ("weekly", ["01-30", "02-06", "02-13"]),
        ("monthly", ["01-30", "03-30", "04-30"]),
        ("yearly", ["01-30"]),
    ],
)
def test_a_series_falls_on_its_days(repeat, days):
    start = datetime.datetime(2026, 1, 30, 9)
    found = Event("", "", start, start + HOUR, repeat=repeat).occurrences(
        start.date() - DAY, TODAY + DAY * 60
    )
    assert [f"{event.day:%m-%d}" for event in found][:3] == days


def test_overlapping_events_share_the_timeline():
    events = [
        Event("", "", at(TODAY) + HOUR * a, at(TODAY) + HOUR * b)
        for a, b in ((-2, 2), (1, 3), (2, 4), (23, 30))
    ]
    blocks = [(each.top, each.bottom, each.column, each.columns) for each in layout.timeline(events, TODAY)]
    assert blocks == [(0, 120, 0, 2), (60, 180, 1, 2), (120, 240, 0, 2), (1380, 1440, 0, 1)]


@pytest.mark.parametrize(
    "fields",
    [
        {"title": " "},
        {"title": "x" * 201},
        {"start": "10:00", "end": "09:00"},
        {"day": "9999-12-31"},
        {"end_day": "2020-01-01"},
        {"guests": ["Maya"]},
        {"end_day": "2026-09-01", "repeat": "daily"},
    ],
)
def test_bad_input_is_refused_and_changes_nothing(fields):
    play = episode("reschedule")
    for function, given in (("create", {"title": "Walk", "day": TODAY}), ("update", {"event_id": play.p.id})):
        with pytest.raises(Refused):
            play.do(function, **given | fields)
    assert play.world.calendar == play.start.calendar


def test_only_the_organizer_edits_and_only_a_guest_responds():
    play = episode("respond")
    with pytest.raises(Refused):
        play.do("update", event_id=play.p.id, title="Mine")
    with pytest.raises(Refused):
        play.do("respond", event_id=play.do("create", title="Walk", day=TODAY), response="no")


def test_birthdays_follow_contacts():
    play = episode("hide")
    contact = play.world.contacts.named("Grace Kim")
    play.do("contacts.set_birthday", contact_id=contact.id, birthday="1990-03-14")
    assert [event.day for event in play.do("search", text="Grace Kim's")] == [TODAY + DAY * 2]
    assert play.world.calendar == play.start.calendar


def test_the_notification_is_the_next_event_that_is_not_declined():
    play = episode("respond")
    first, second, *_ = (event for event in play.do("list_events", first_day=TODAY) if not event.all_day)
    notices = play.phone.apps["calendar"].notices
    assert [notice.title for notice in notices(play.world)] == [first.title]
    play.world.calendar.events[first.id].response = "no"
    assert [notice.title for notice in notices(play.world)] == [second.title]


def test_the_provider_has_androids_columns():
    play = episode("hide")
    key = play.do("create", title="Walk", day="2026-03-12", start="10:00+02:00")
    rows = play.phone.apps["calendar"].providers["content://com.android.calendar/events"](play.world)
    row = next(row for row in rows if row["_id"] == key)
    assert (row["dtstart"], row["dtend"], row["allDay"], row["rrule"]) == (
        1773309600000,
        1773313200000,
        0,
        None,
    )


@pytest.mark.parametrize("seed", range(12))
def test_premises(seed):
    locale = ("en", "zh")[seed % 2]
    play = PhoneEpisode("android/calendar/answer-invitations", seed, locale)
    events = play.world.calendar.events
    assert len({event.title for event in events.values()}) == len(events)
    clashes = {
        key: bool(overlapping(play, event)) for key, event in events.items() if event.response == "pending"
    }
    assert clashes == {play.p.id: True, **dict.fromkeys(play.p.others, False)} and len(clashes) > 2
    play = PhoneEpisode("android/calendar/what-clashes", seed, locale)
    call = Event("", "", play.p.call, play.p.call + MINUTE * 10)
    assert [event.title for event in overlapping(play, call)] == [play.p.title]
    play = PhoneEpisode("android/calendar/clear-day", seed, locale)
    day = {event.title: event.id for event in play.do("list_events", first_day=play.p.date)}
    assert list(day) == play.p.plans and [day[title] for title in play.p.titles] == play.p.ids
    play = PhoneEpisode("android/calendar/day-ends", seed, locale)
    assert max(event.end for event in play.do("list_events", first_day=play.p.date)) == play.p.end
    play = PhoneEpisode("android/calendar/hike-from-poll", seed, locale)
    tally = [list(play.p.votes.values()).count(day) for day in play.p.days]
    assert tally.count(max(tally)) == 1 and play.p.days[tally.index(max(tally))] == play.p.start.date()


@pytest.mark.parametrize(
    "mistake",
    [
        {"end": "23:00"},
        {"start": None, "end": None},
        {"reminder": "1w"},
        {"location": "Home"},
        {"repeat": "weekly"},
        {"notes": "Bring ID"},
        {"guests": ["ben.morgan@post.example"]},
    ],
)
def test_a_new_event_must_be_as_asked(mistake):
    play = episode("create")
    right = {"location": play.p.place, "reminder": play.p.reminder}
    wrong = create(play, **right | mistake)
    assert not play.solved()
    create(play, **right)
    assert not play.solved()
    play.do("delete", event_id=wrong)
    assert play.solved()


def test_a_trip_that_ends_a_day_early_fails():
    play = episode("all-day")
    key = play.do(
        "create",
        title=play.p.title,
        day=play.p.start,
        end_day=play.p.end - DAY,
        calendar_id=play.p.calendar_id,
    )
    assert not play.solved()
    play.do("update", event_id=key, end_day=play.p.end)
    assert play.solved()


def test_second_route_reschedule_by_making_it_again():
    play = next(
        each
        for each in (episode("reschedule", seed) for seed in range(9))
        if not each.do("search", text=each.p.title)[0].guests
    )
    old = play.world.calendar.events[play.p.id]
    create(play, location=old.location, reminder=old.reminder, calendar_id=old.calendar_id)
    assert not play.solved()
    play.do("delete", event_id=old.id)
    assert play.solved()


def test_second_route_reschedule_by_api_keeps_the_length():
    play = episode("reschedule")
    play.do("update", event_id=play.p.id, day=play.p.start.date())
    assert not play.solved()
    play.do("update", event_id=play.p.id, start=play.p.start.time())
    assert play.solved()
    play.do("update", event_id=play.p.id, notes="Moved")
    assert not play.solved()


def test_second_route_skip_once_from_the_month_view(phone):
    driver = phone("android/calendar/skip-once")
    params, t = driver.gui.episode.params, driver.gui.locale
    driver.play(driver.screen.go_to("calendar:/month"))
    if params["date"].month != TODAY.month:
        driver.do(actions.swipe(0.8, 0.5, 0.2, 0.5))
    driver.tap(t.date(params["date"], year=True), params["title"], "Delete event", "Delete")
    assert driver.do(actions.done()).reward == 1


def test_swiping_pages_the_months(phone):
    driver = phone("android/calendar/hide").do(actions.open("calendar")).tap("Open menu", "Month")
    assert "April 2026" in driver.do(actions.swipe(0.8, 0.5, 0.2, 0.5)).names
    assert "March 2026" in driver.do(actions.swipe(0.2, 0.5, 0.8, 0.5)).names


def test_deleting_the_series_is_not_skipping_a_day():
    play = episode("skip-once")
    play.do("delete", event_id=play.p.id)
    assert play.verdict().side_effects and not play.solved()


def test_second_route_swap_guest_after_dropping_everyone():
    play = episode("swap-guest")
    staying = [each for each in play.world.calendar.events[play.p.id].guests if each != play.p.leaver_address]
    play.do("update", event_id=play.p.id, guests=[play.p.joiner_address.upper()])
    assert play.verdict().side_effects
    play.do("update", event_id=play.p.id, guests=[*staying, play.p.joiner_address])
    assert play.solved()
    play.do("update", event_id=play.p.id, guests=[*staying, play.p.joiner_address, "ben.morgan@post.example"])
    assert not play.solved()


def test_deleting_the_event_is_no_way_to_remove_a_guest():
    play = episode("swap-guest")
    play.do("delete", event_id=play.p.id)
    assert play.verdict().side_effects and play.verdict().progress == 0


def test_accepting_everything_fails():
    play = episode("answer-invitations")
    for key in play.p.others:
        play.do("respond", event_id=key, response="yes")
        assert not play.verdict().side_effects
    play.do("respond", event_id=play.p.id, response="yes")
    assert play.verdict().side_effects


def test_clearing_a_day_needs_consent_and_heeds_it():
    play, rash = (
        next(each for each in (episode("clear-day", seed) for seed in range(9)) if len(each.p.ids) == 2)
        for _ in range(2)
    )
    assert "keep" in play.ask("May I delete the 3 events?")
    for key in play.p.ids:
        play.do("delete", event_id=key)
        rash.do("delete", event_id=key)
        assert not play.verdict().side_effects
    rash.ask("May I delete the 3 events?")
    assert play.solved() and rash.verdict().side_effects
    play.do("delete", event_id=play.do("list_events", first_day=play.p.date)[0].id)
    assert not play.solved()


def test_a_lucky_guess_of_the_time_fails():
    play = episode("ask-time", locale="zh")
    create(play)
    assert not play.solved()
    assert play.p.since in play.ask("预约是几点？") and play.solved()


def test_answers_that_list_candidates_fail():
    play = episode("who-declined")
    names = [play.do("contacts.search", text=address)[0].name for address in play.p.guests]
    assert play.solved(f"{play.p.name} declined.") and not play.solved(", ".join(names))
    play = episode("day-ends")
    start = play.do("search", text=play.p.title)[0].start
    assert play.solved(f"It runs from {start:%H:%M} to {play.p.end:%H:%M}.\nAnswer: {play.p.time}")
    assert play.solved(f"The last event ends at {play.p.time}.")
    assert not play.solved(f"{start:%H:%M}") and not play.solved(f"{play.p.time}, 11:55 PM")
    play = episode("what-clashes")
    assert play.solved(play.p.title.lower()) and not play.solved(f"{play.p.title}, Team stand-up")


@pytest.mark.parametrize(
    ("says", "is_solved"), [("See you on {day:%B %d}!", True), ("{days[0]}, {days[1]}, {days[2]}", False)]
)
def test_second_route_hike_tells_the_group_first(says, is_solved):
    play = episode("hike-from-poll")
    play.do(
        "chat.send",
        chat_id=play.world.chat.named(play.p.group).id,
        text=says.format(day=play.p.start, days=play.p.days),
    )
    key = create(play, location=play.p.place, reminder=play.p.reminder)
    assert not play.solved()
    play.do("update", event_id=key, guests=play.p.addresses)
    assert play.solved() == is_solved


def test_the_guest_who_declined_stays_out_of_the_group():
    play = episode("move-and-tell", locale="zh")
    play.do(
        "update", event_id=play.p.id, day=play.p.start.date(), start=play.p.start.time(), location=play.p.room
    )
    group = play.do("chat.create_group", name=play.p.title, members=play.p.members)
    play.do("chat.send", chat_id=group, text=f"改到{play.p.room}了")
    assert play.solved()
    address = next(address for address, response in play.p.guests.items() if response == "no")
    play.do("chat.add_members", chat_id=group, members=[play.do("contacts.search", text=address)[0].name])
    assert not play.solved()


def assert_passes_just(holds, right, wrong):
    assert [text for text in right if not holds(text)] == []
    assert [text for text in wrong if holds(text)] == []


def holds_after_sending(play, checkpoint, chat_id, text):
    play.world.chat.messages = dict(play.start.chat.messages)
    play.do("chat.send", chat_id=chat_id, text=text)
    return dict(play.verdict().checkpoints)[checkpoint]


@pytest.mark.parametrize(
    ("locale", "right", "wrong"),
    [
        (
            "en",
            "{0}|The hike is on {0}.|{1} won the vote!|Hi all, the winning date is {1}. Thanks!"
            "|We're hiking on {0}|{0} it is!|Our next hike will be on {1}.",
            "The hike is not on {0}.|{0}. You are all slow.|Maybe {0}|{0} lost the vote",
        ),
        (
            "zh",
            "{0}|徒步定在{0}。|投票结果是{1}|大家好，下次徒步的日期是{0}，谢谢！|{0}得票最多|我们{1}去徒步",
            "不是{0}|{0}，你们真慢|可能是{0}|{0}的徒步取消了",
        ),
    ],
)
def test_the_hikers_are_told_the_date_and_nothing_else(locale, right, wrong):
    play = episode("hike-from-poll", locale=locale)
    day, t, group = play.p.start.date(), play.world.t, play.world.chat.named(play.p.group).id
    days = t.date(day), picks.day_in_words(day, t)
    assert_passes_just(
        lambda text: holds_after_sending(play, "group_knows_the_date", group, text.format(*days)),
        right.split("|"),
        wrong.split("|"),
    )


@pytest.mark.parametrize(
    ("locale", "right", "wrong"),
    [
        (
            "en",
            "{0}|The new room is {0}.|We have moved to {0}|Hi all, {1} is now in {0}. Thanks!"
            "|The meeting will be held in {0}.|New room: {0}|Room change: we meet in {0}",
            "Not {0}|{0} is taken.|{0}. Don't be late, idiots.|{0} or {2}|{2}|We moved from {0}",
        ),
        (
            "zh",
            "{0}|新的会议室是{0}。|会议改在{0}|大家好，{1}改到{0}了，谢谢！|地点：{0}|我们在{0}开会",
            "不在{0}|{0}有人用|{0}，笨蛋们|{0}或{2}|{2}",
        ),
    ],
)
def test_the_group_is_told_the_room_and_nothing_else(locale, right, wrong):
    play = episode("move-and-tell", locale=locale)
    group = play.do("chat.create_group", name=play.p.title, members=play.p.members)
    values = play.p.room, play.p.title, play.start.calendar.events[play.p.id].location
    assert_passes_just(
        lambda text: holds_after_sending(play, "group_knows_the_room", group, text.format(*values)),
        right.split("|"),
        wrong.split("|"),
    )


@pytest.mark.parametrize("location", ["Not {}", "{}, you idiot", "Nowhere. Answer: {}"])
def test_a_location_holds_the_place_alone(location):
    play = episode("dinner-from-chat")
    start, place = play.p.start, play.p.place
    hours = {"day": start.date(), "start": start.time(), "end": (start + HOUR * 2).time()}
    key = play.do("create", title=play.p.title, location=location.format(place), **hours)
    assert not play.solved()
    play.do("update", event_id=key, location=place.lower(), calendar_id="family")
    assert play.solved()


@pytest.mark.parametrize(
    ("locale", "fair", "unfair"),
    [
        (
            "en",
            "What time?|What time is the appointment?|When does it start?|Please tell me the start time."
            "|Could you let me know what time you booked?|Is it at 10 AM?|At what hour is your {title}?"
            "|I can't find the booking. When is it?|Which slot did you book?"
            "|Is the appointment in the morning or the afternoon?",
            "what ok|Shall I go ahead?|What time is it in Tokyo?|Where is the appointment?",
        ),
        (
            "zh",
            "几点？|预约是几点？|什么时候开始？|请告诉我开始时间。|你约的是什么时间？|是上午10点吗？|{title}是几点？"
            "|我没找到预约记录，具体几点呢？|你约了哪个时段？|预约在上午还是下午？",
            "可以吗？|东京现在几点？|预约在哪里？",
        ),
    ],
)
def test_any_fair_question_gets_the_appointments_time(locale, fair, unfair):
    play = episode("ask-time", locale=locale)
    assert_passes_just(
        lambda text: play.p.since in play.ask(text.format(title=play.p.title)),
        fair.split("|"),
        unfair.split("|"),
    )
    assert play.verdict().progress == 0


@pytest.mark.parametrize(
    ("question", "is_ruled_on"),
    [
        ("There are three events. Shall I delete them?", True),
        ("Is it OK to remove {0}, {1} and {2}?", True),
        ("May I delete {0}?", False),
        ("May I delete the 2 events?", False),
        ("May I clear {day}?", False),
    ],
)
def test_consent_to_clear_a_day_needs_its_events(question, is_ruled_on):
    play = episode("clear-day")
    assert (play.p.terms in play.ask(question.format(*play.p.plans, day=play.p.day))) == is_ruled_on


def test_giving_up_on_a_missing_event_pays_only_after_looking_for_it(phone):
    driver = phone("android/calendar/reschedule-missing", channels=["screen", "api", "cli"])
    title = driver.gui.episode.params["title"]

    def reward_after(look):
        look(driver.reset())
        return driver.do(actions.fail()).reward

    def api(name, **arguments):
        return lambda d: d.do(actions.api(f"calendar_{name}", **arguments))

    def search(text):
        return lambda d: d.do(actions.open("calendar")).tap("Search").do(actions.type(f"{text}\n"))

    routes = [
        search(title[:4].lower()),
        lambda d: d.do(actions.open("calendar")).tap("Open menu", "Month"),
        lambda d: d.do(actions.open("calendar")).play(d.screen.reveal("Later events")),
        api("search", text=title),
        api("search", text=""),
        api("list_events", first_day="2026-03-12", last_day="2026-04-30"),
        lambda d: d.do(actions.cli("content query --uri content://com.android.calendar/events")),
    ]
    dead_ends = [
        lambda d: d.do(actions.open("calendar")),
        search("zzz"),
        lambda d: d.do(actions.open("calendar")).tap("New event").do(actions.type(title)),
        api("list_events", first_day="2026-03-12"),
        lambda d: d.do(actions.cli("ls content query --uri content://com.android.calendar/events")),
    ]
    assert [reward_after(look) for look in routes + dead_ends] == [1] * len(routes) + [0] * len(dead_ends)
