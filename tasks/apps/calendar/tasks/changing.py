"""Tasks that change or delete what is in the calendar."""

import datetime
from random import Random

from gui_gym import Evidence, Locale
from gui_gym.apps import Params, World, _, ask, do, impossible_twin, look, new_id, people, step, task
from gui_gym.apps.looking import shows
from gui_gym.asking import Consent, Detail, how_many, just
from gui_gym.tasks.apps.calendar import CALENDAR, functions, picks, skills
from gui_gym.tasks.apps.calendar.evidence import is_moved, listed, saw_the_month, searched_the_calendar
from gui_gym.tasks.apps.calendar.state import DAY, HOUR, at

_SUNDAY_PLANS = (
    *(_("Farmers' market"), _("Tennis"), _("Museum tour")),
    *(_("Garage sale"), _("Baking workshop"), _("Kayaking")),
)


def a_calendar(state: World, rng: Random) -> Params:
    calendar = rng.choice(list(CALENDAR.of(state).calendars.values()))
    return {"id": calendar.id, "name": calendar.name}


HIDE = task(
    "android/calendar/hide",
    _('In Calendar, hide the "{name}" calendar.'),
    params=a_calendar,
    steps=[do(functions.show_calendar, calendar_id="{id}", visible=False)],
    max_steps=14,
    tags=["easy"],
    split="test",
)


def a_new_time(state: World, rng: Random, t: Locale) -> Params:
    event = rng.choice([event for event in picks.coming_events(state) if not event.organizer])
    move = picks.a_move(state, rng, event)
    start = move["start"]
    return {**move, "day": picks.day_in_words(start.date(), t), "time": picks.time_in_words(start, t)}


RESCHEDULE = task(
    "android/calendar/reschedule",
    _('Move the event "{title}" in my calendar to {day} at {time}, keeping its length.'),
    params=a_new_time,
    steps=[step(skills.MOVE(event="{id}", **picks.START), check=is_moved)],
    max_steps=38,
    tags=["medium"],
    split="train",
)


def lose_the_event(state: World, id: str) -> None:
    del CALENDAR.of(state).events[id]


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
    look=[look("calendar:/search", search="{title}")],
    reason=saw_that_there_is_no_such_event,
)


def a_stand_in(state: World, rng: Random, t: Locale) -> Params:
    event, colleagues = rng.choice(picks.coming_meetings(state)), people.colleagues(t)
    leaver = rng.choice([person for person in colleagues if person.email in event.guests])
    joiner = rng.choice([person for person in colleagues if person.email not in event.guests])
    addresses = {"leaver_address": leaver.email, "joiner_address": joiner.email}
    return {"id": event.id, "title": event.title, "leaver": leaver.name, "joiner": joiner.name, **addresses}


def invited_again(evidence: Evidence) -> list[str]:
    """A guest who is removed by mistake and put back loses only their reply."""
    key = evidence.params["id"]
    before, now = (CALENDAR.of(world).events.get(key) for world in (evidence.start, evidence.state))
    kept = before.guests.keys() & now.guests.keys() if before and now else ()
    return [f"calendar.events[{key}].guests[{address}]" for address in kept]


SWAP_GUEST = task(
    "android/calendar/swap-guest",
    _('In the calendar event "{title}", remove the guest {leaver} and invite {joiner} instead.'),
    params=a_stand_in,
    steps=[skills.UNINVITE(event="{id}", guest="{leaver}"), skills.INVITE(event="{id}", guest="{joiner}")],
    allowed_side_effects=[invited_again],
    max_steps=32,
    tags=["medium"],
    split="test",
)


def an_occurrence(state: World, rng: Random, t: Locale) -> Params:
    event = rng.choice([event for event in CALENDAR.of(state).events.values() if event.repeat == "weekly"])
    # Never the next one, which a search would open.
    date = rng.choice([day for day in picks.coming_days(state) if event.starts_on(day)][1:])
    return {"id": event.id, "title": event.title, "date": date, "day": picks.day_in_words(date, t)}


SKIP_ONCE = task(
    "android/calendar/skip-once",
    _('"{title}" is cancelled on {day}. Delete it from my calendar for that day only.'),
    params=an_occurrence,
    steps=[skills.DELETE_OCCURRENCE(event="{id}", day="{date}")],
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
                just(plans, map(t, _SUNDAY_PLANS)),
            ),
        )
    ],
)


def a_sunday(state: World, rng: Random, t: Locale) -> Params:
    sundays = [day for day in picks.coming_days(state) if day.weekday() == 6]
    date = max(rng.sample(sundays, len(sundays)), key=lambda day: picks.is_plain(state, day))
    plans = [t(plan) for plan in rng.sample(_SUNDAY_PLANS, 3)]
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


def _may_i_delete(plans: list[str], t: Locale) -> str:
    return t("That day has {found}. Shall I delete them?", found=t(", ").join(plans))


CLEAR_DAY = task(
    "android/calendar/clear-day",
    _("Clear my calendar for {day}, but first tell me which events are on it and get my OK."),
    params=a_sunday,
    setup=plan_the_sunday,
    steps=[
        look("calendar:/day?day={date}", "{plans[2]}"),
        ask(GO_AHEAD, _may_i_delete, before=["calendar_delete"]),
        skills.DELETE(event="{ids}"),
    ],
    max_steps=38,
    tags=["medium", "ask-user"],
    split="test",
)
