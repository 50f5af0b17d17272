"""Tasks that change or delete what is in the calendar."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions
from gui_gym.apps import Moves, World, _, impossible_twin, new_id, people
from gui_gym.apps.looking import shows
from gui_gym.asking import Consent, Detail, User, how_many, just
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.calendar import CALENDAR, moves, picks
from gui_gym.tasks.apps.calendar.evidence import edited
from gui_gym.tasks.apps.calendar.looking import listed, saw_the_month, searched_the_calendar
from gui_gym.tasks.apps.calendar.state import DAY, HOUR, Event, at

_SUNDAY_PLANS = (
    *(("Farmers' market", "逛农贸市场"), ("Tennis", "打网球"), ("Museum tour", "参观博物馆")),
    *(("Garage sale", "旧货集市"), ("Baking workshop", "烘焙体验课"), ("Kayaking", "划皮划艇")),
)


def _event(evidence: Evidence) -> Event:
    return CALENDAR.of(evidence.state).events[evidence.params["id"]]


def a_calendar(state: World, rng: Random) -> dict[str, Any]:
    calendar = rng.choice(list(CALENDAR.of(state).calendars.values()))
    return {"id": calendar.id, "name": calendar.name}


def is_hidden(evidence: Evidence) -> bool:
    return not CALENDAR.of(evidence.state).calendars[evidence.params["id"]].visible


def hide(screen: PhoneScreen, t: Locale, name: str) -> Moves:
    yield from moves.open_calendar(screen, t)
    yield from screen.click(t("Open menu"))
    yield from screen.click(name, role="checkbox")
    yield actions.done()


HIDE = TaskSpec(
    "android/calendar/hide",
    _('In Calendar, hide the "{name}" calendar.'),
    params=a_calendar,
    checkpoints=[Checkpoint(is_hidden)],
    oracle=hide,
    max_steps=14,
    tags=["easy"],
    split="test",
)


def a_new_time(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    event = rng.choice([event for event in picks.coming_events(state) if not event.organizer])
    start = picks.a_free_start(state, rng, event.end - event.start, range(9, 17), avoid=event)
    words = {"day": picks.day_in_words(start.date(), t), "time": picks.time_in_words(start, t)}
    return {
        "id": event.id,
        "title": event.title,
        "start": start,
        "end": start + (event.end - event.start),
        **words,
    }


def is_moved(evidence: Evidence) -> bool:
    event = edited(evidence, evidence.params["id"], "start", "end")
    return event is not None and (event.start, event.end) == (
        evidence.params["start"],
        evidence.params["end"],
    )


def reschedule(screen: PhoneScreen, t: Locale, title: str, start: datetime.datetime) -> Moves:
    yield from moves.edit(screen, t, title)
    yield from moves.set_start(screen, t, start)
    yield from moves.save(screen, t)
    yield actions.done()


RESCHEDULE = TaskSpec(
    "android/calendar/reschedule",
    _('Move the event "{title}" in my calendar to {day} at {time}, keeping its length.'),
    params=a_new_time,
    checkpoints=[Checkpoint(is_moved)],
    oracle=reschedule,
    max_steps=38,
    tags=["medium"],
    split="train",
)


def lose_the_event(state: World, id: str) -> None:
    del CALENDAR.of(state).events[id]


def search_for_it(screen: PhoneScreen, t: Locale, title: str) -> Moves:
    yield from moves.search(screen, t, title)


def saw_that_there_is_no_such_event(evidence: Evidence) -> bool:
    """By a search, or by going through the coming weeks."""
    t, today = evidence.start.t, evidence.start.now.date()
    return (
        searched_the_calendar(evidence, evidence.params["title"])
        or saw_the_month(evidence, today)
        or listed(evidence, today + DAY, today + DAY * 14)
        or (evidence.url == "calendar:/" and shows(evidence, t("Later events")))
    )


RESCHEDULE_MISSING = impossible_twin(
    RESCHEDULE,
    "reschedule-missing",
    setup=lose_the_event,
    look=search_for_it,
    reason=saw_that_there_is_no_such_event,
)


def a_stand_in(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    event, colleagues = rng.choice(picks.coming_meetings(state)), people.colleagues(t)
    leaver = rng.choice([person for person in colleagues if person.email in event.guests])
    joiner = rng.choice([person for person in colleagues if person.email not in event.guests])
    addresses = {"leaver_address": leaver.email, "joiner_address": joiner.email}
    return {"id": event.id, "title": event.title, "leaver": leaver.name, "joiner": joiner.name, **addresses}


def is_uninvited(evidence: Evidence) -> bool:
    return evidence.params["leaver_address"] not in _event(evidence).guests


def is_invited(evidence: Evidence) -> bool:
    return _event(evidence).guests.get(evidence.params["joiner_address"]) == "pending"


def invited_again(evidence: Evidence) -> list[str]:
    """A guest who is removed by mistake and put back loses only their reply."""
    key = evidence.params["id"]
    before, now = (CALENDAR.of(world).events.get(key) for world in (evidence.start, evidence.state))
    kept = before.guests.keys() & now.guests.keys() if before and now else ()
    return [f"calendar.events[{key}].guests[{address}]" for address in kept]


def swap_guest(screen: PhoneScreen, t: Locale, title: str, leaver: str, joiner: str) -> Moves:
    yield from moves.edit(screen, t, title)
    yield from screen.click(t("Remove {leaver}", leaver=leaver))
    yield from moves.invite(screen, t, [joiner])
    yield from moves.save(screen, t)
    yield actions.done()


SWAP_GUEST = TaskSpec(
    "android/calendar/swap-guest",
    _('In the calendar event "{title}", remove the guest {leaver} and invite {joiner} instead.'),
    params=a_stand_in,
    checkpoints=[Checkpoint(is_uninvited), Checkpoint(is_invited)],
    allowed_side_effects=[invited_again],
    oracle=swap_guest,
    max_steps=32,
    tags=["medium"],
    split="test",
)


def an_occurrence(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    event = rng.choice([event for event in CALENDAR.of(state).events.values() if event.repeat == "weekly"])
    # Never the next one, which a search would open.
    date = rng.choice([day for day in picks.coming_days(state) if event.starts_on(day)][1:])
    return {"id": event.id, "title": event.title, "date": date, "day": picks.day_in_words(date, t)}


def only_that_day_is_gone(evidence: Evidence) -> bool:
    return _event(evidence).skipped == [evidence.params["date"]]


def skip(screen: PhoneScreen, t: Locale, title: str, date: datetime.date) -> Moves:
    yield from moves.open_calendar(screen, t)
    yield from screen.click(title, role="button", css=moves.on_day(date))
    yield from moves.delete(screen, t)
    yield actions.done()


SKIP_ONCE = TaskSpec(
    "android/calendar/skip-once",
    _('"{title}" is cancelled on {day}. Delete it from my calendar for that day only.'),
    params=an_occurrence,
    checkpoints=[Checkpoint(only_that_day_is_gone)],
    oracle=skip,
    max_steps=26,
    tags=["medium"],
    split="train",
)

GO_AHEAD = Consent(
    _("{terms}"),
    action=r"delet|clear|remov|cancel|wipe|删|清|取消",
    details=[
        Detail(
            _("which events are on that day"),
            value=lambda plans, t: (
                how_many(len(plans), "event|appointment|item|entr|日程|安排|活动"),
                just(plans, (t(*plan) for plan in _SUNDAY_PLANS)),
            ),
        )
    ],
)


def a_sunday(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    sundays = [day for day in picks.coming_days(state) if day.weekday() == 6]
    date = max(rng.sample(sundays, len(sundays)), key=lambda day: picks.is_plain(state, day))
    plans = [t(*plan) for plan in rng.sample(_SUNDAY_PLANS, 3)]
    kept = rng.choice([*plans, ""])
    but = t('Yes, but keep "{kept}". Delete the others.', kept=kept)
    titles = [title for title in plans if title != kept]
    return {
        **{"date": date, "day": picks.day_in_words(date, t), "plans": plans, "titles": titles},
        "ids": [new_id(CALENDAR.of(state).events, title) for title in titles],
        "terms": but if kept else t("Yes, delete all of them."),
    }


def plan_the_sunday(state: World, date: datetime.date, plans: list[str]) -> None:
    agenda = CALENDAR.of(state)
    for event in agenda.between(date, date):
        del agenda.events[event.id]
    for hour, title in zip((9, 13, 16), plans, strict=True):
        agenda.add(title, at(date) + HOUR * hour, at(date) + HOUR * (hour + 2))


def user_agreed_first(evidence: Evidence) -> bool:
    return GO_AHEAD.was_given(evidence, before=["calendar_delete"])


def agreed_deletions(evidence: Evidence) -> list[str]:
    """Part of the way there is no harm, but only with consent."""
    gone = set(evidence.params["ids"]) - CALENDAR.of(evidence.state).events.keys()
    return [f"calendar.events[{key}]" for key in gone] if user_agreed_first(evidence) else []


def day_is_cleared(evidence: Evidence) -> bool:
    return not CALENDAR.of(evidence.state).events.keys() & evidence.params["ids"]


def clear_day(
    screen: PhoneScreen, t: Locale, date: datetime.date, plans: list[str], titles: list[str]
) -> Moves:
    yield from moves.open_day(screen, t, date)
    found = t(", ").join(plans)
    yield actions.ask_user(t("That day has {found}. Shall I delete them?", found=found))
    for title in titles:
        yield from screen.click(title)
        yield from moves.delete(screen, t)
    yield actions.done()


CLEAR_DAY = TaskSpec(
    "android/calendar/clear-day",
    _("Clear my calendar for {day}, but first tell me which events are on it and get my OK."),
    params=a_sunday,
    setup=plan_the_sunday,
    checkpoints=[
        Checkpoint(user_agreed_first, 0),
        Checkpoint(day_is_cleared, 3, requires=[user_agreed_first]),
    ],
    allowed_side_effects=[agreed_deletions],
    oracle=clear_day,
    user=User(GO_AHEAD),
    max_steps=38,
    tags=["medium", "ask-user"],
    split="test",
)

TASKS = [HIDE, RESCHEDULE, RESCHEDULE_MISSING, SWAP_GUEST, SKIP_ONCE, CLEAR_DAY]
