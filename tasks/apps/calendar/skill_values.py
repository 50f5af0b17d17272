"""The records, texts and dates that Calendar's skills name."""

import datetime
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from gui_gym import Locale
from gui_gym.apps import Drawn, Kind, Words, World, _, people
from gui_gym.apps.values import Group
from gui_gym.tasks.apps.calendar import CALENDAR, picks
from gui_gym.tasks.apps.calendar.content import RESTAURANTS, ROOMS
from gui_gym.tasks.apps.calendar.state import HOUR, MINUTE, Event, at
from gui_gym.tasks.apps.contacts import CONTACTS
from gui_gym.tasks.apps.contacts.state import Contact

# Each with its place.
PLANS = {
    ("Guitar lesson", "吉他课"): ("Harmony Music School", "和声琴行"),
    ("Badminton", "打羽毛球"): ("Eastside Sports Hall", "城东体育馆"),
    ("Blood test", "抽血化验"): ("Riverside Clinic", "滨河诊所"),
    ("Parents' evening", "家长会"): ("Hillview School", "山景小学"),
    ("Photo walk", "摄影采风"): ("Botanic Garden", "植物园"),
}
MEETINGS = (("Project catch-up", "项目沟通会"), ("Quarterly goals", "季度目标会"), ("Handover", "工作交接"))
WHOLE_DAYS = (("Day off", "休假"), ("Moving day", "搬家"), ("Spring cleaning", "大扫除"), ("Hike", "徒步"))
_TOPICS = (
    *(("Design", "设计"), ("Budget", "预算"), ("Sprint", "迭代"), ("Vendor", "供应商")),
    *(("Hiring", "招聘"), ("Roadmap", "路线图"), ("Security", "安全"), ("Customer", "客户")),
)
_MEETING_NOTES = (("Bring the latest figures", "带上最新数据"), ("Agenda to follow", "议程稍后发出"))
_OTHER_NOTES = (("Confirm the day before", "提前一天确认"), ("Be ten minutes early", "提前十分钟到"))
_SUFFIXES = ((" (confirmed)", "（已确认）"), (" (tentative)", "（暂定）"))


def _groups(world: World, t: Locale) -> Iterator[Group]:
    events = list(CALENDAR.of(world).events.values())
    for day in picks.coming_days(world):
        if picks.is_plain(world, day):
            phrase = t("every calendar event on {day}", day=t.date(day))
            # A series among them would leave open whether its other days are meant.
            if all(e.repeat == "none" for e in events if e.starts_on(day)):
                yield phrase, [event for event in events if event.starts_on(day)]
    for english, chinese in _TOPICS:
        phrase = t('every calendar event with "{english}" in its title', english=english, chinese=chinese)
        yield phrase, [event for event in events if t(english, chinese) in event.title]
    phrase = t("every calendar invitation that I have not answered")
    yield phrase, [event for event in events if event.response == "pending"]


EVENT = Kind(
    "calendar event",
    lambda world: CALENDAR.of(world).events.values(),
    lambda event: event.title,
    _('the calendar event "{}"'),
    again=_("the event"),
    groups=_groups,
)
# For what nobody asks of several events at once.
ONE_EVENT = replace(EVENT, groups=lambda: ())


def _colleagues(world: World, t: Locale) -> list[Contact]:
    addresses = {person.email for person in people.colleagues(t)}
    return [contact for contact in CONTACTS.of(world).contacts.values() if contact.email in addresses]


COLLEAGUE = Kind("colleague", _colleagues, lambda contact: contact.name, _("{}"), again=_("them"))


def _a_day(world: World, rng: Random) -> datetime.date:
    return rng.choice([day for day in picks.coming_days(world) if day.weekday() < 5])


def _a_free_start(world: World, rng: Random, day: datetime.date) -> datetime.time | None:
    starts = [at(day) + MINUTE * minute for minute in range(9 * 60, 19 * 60, 15)]
    free = [start for start in starts if picks.is_free(world, start, start + HOUR * 1.5)]
    return rng.choice(free).time() if free else None


def _an_end(rng: Random, day: datetime.date, start: datetime.time) -> datetime.time:
    return (at(day, start) + MINUTE * rng.choice((30, 45, 60, 90))).time()


def _a_day_with_room(world: World, rng: Random, event: Event) -> datetime.date | None:
    day = _a_day(world, rng)
    return day if event.all_day or picks.is_free(world, event.on(day).start, event.on(day).end) else None


def _an_occurrence(world: World, rng: Random, event: Event) -> datetime.date | None:
    days = list(filter(event.starts_on, picks.coming_days(world)))
    return rng.choice(days) if days else None


def _place_of(title: str, t: Locale) -> str | None:
    return next((t(*place) for titles, place in PLANS.items() if title in titles), None)


def _another_place(event: Event, rng: Random, t: Locale) -> str | None:
    if event.guests:
        return t(*rng.choice(ROOMS))
    is_a_meal = any(event.location in names for names in RESTAURANTS)
    return t(*rng.choice(RESTAURANTS)) if is_a_meal else _place_of(event.title, t)


DAY = Drawn(datetime.date, _a_day, picks.day_in_words)
START = Drawn(datetime.time, _a_free_start)
END = Drawn(datetime.time, _an_end)
OTHER_DAY = Drawn(datetime.date, _a_day_with_room, picks.day_in_words)
OCCURRENCE = Drawn(datetime.date, _an_occurrence, picks.day_in_words)
PLACE = Words(_place_of)
OTHER_PLACE = Words(_another_place)
NOTES = Words(lambda event, rng, t: t(*rng.choice(_MEETING_NOTES if event.guests else _OTHER_NOTES)))
OTHER_TITLE = Words(lambda event, rng, t: event.title + t(*rng.choice(_SUFFIXES)))
