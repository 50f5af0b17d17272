"""Seeded events. No two have the same title, and no two with a time of day overlap."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps import people
from gui_gym.tasks.apps.calendar import labels
from gui_gym.tasks.apps.calendar.state import (
    DAY,
    MINUTE,
    Agenda,
    Calendar,
    Event,
    Reminder,
    Repeat,
    Response,
    at,
    days_from,
)

ROOMS = (
    *(("Room Aspen", "白杨会议室"), ("Room Birch", "白桦会议室"), ("Room Cedar", "雪松会议室")),
    *(("Room Maple", "红枫会议室"), ("Room Willow", "垂柳会议室"), ("Room Juniper", "翠柏会议室")),
)
RESTAURANTS = (
    *(("Copper Pot", "铜锅小馆"), ("Olive Terrace", "橄榄露台"), ("Barley House", "青禾厨房")),
    *(("Harbour Noodles", "码头面馆"), ("Little Saffron", "小红花餐厅"), ("Fig Garden", "无花果小院")),
)
# Titles come in look-alike pairs.
_MEETINGS = (
    *(("Design review", "设计评审"), ("Design workshop", "设计工作坊")),
    *(("Budget planning", "预算规划"), ("Budget sign-off", "预算审批")),
    *(("Sprint demo", "迭代演示"), ("Sprint retro", "迭代复盘")),
    *(("Vendor call", "供应商电话会"), ("Vendor visit", "供应商来访")),
    *(("Hiring sync", "招聘同步会"), ("Hiring debrief", "招聘总结会")),
    *(("Roadmap check-in", "路线图碰头会"), ("Roadmap briefing", "路线图宣讲会")),
    *(("Security training", "安全培训"), ("Security audit", "安全审计")),
    *(("Launch rehearsal", "发布会彩排"), ("Launch kickoff", "发布会启动会")),
    *(("Customer interview", "客户访谈"), ("Customer feedback", "客户反馈会")),
)
_ERRANDS = (
    ("Dentist", "看牙医", "Elm Street Dental", "榆树街口腔诊所"),
    ("Eye exam", "视力检查", "Clearview Opticians", "清视眼科"),
    ("Haircut", "理发", "Fringe Studio", "发丝工作室"),
    ("Car inspection", "车辆年检", "Northside Garage", "城北汽修厂"),
    ("Physiotherapy", "理疗", "Riverside Clinic", "滨河康复中心"),
    ("Bank appointment", "银行面签", "12 Market Square", "市场路12号"),
    ("Passport photos", "拍证件照", "Corner Photo Lab", "街角照相馆"),
    ("Vet visit", "带猫体检", "Parkside Animal Clinic", "园畔宠物医院"),
)
_EVENINGS = (
    ("Book club", "读书会", "Central Library", "中心图书馆", "personal"),
    ("Film club", "观影会", "Lantern Cinema", "灯笼影院", "personal"),
    ("Pottery class", "陶艺课", "Kiln Lane Studio", "窑巷工坊", "personal"),
    ("Jazz concert", "爵士音乐会", "Old Mill Hall", "老磨坊音乐厅", "personal"),
    ("Family dinner", "家庭聚餐", "Mom's place", "妈妈家", "family"),
    ("Family video call", "家庭视频通话", "", "", "family"),
)
_WHOLE_DAYS = (
    ("Company offsite", "公司团建", "work", 2),
    ("Tax return due", "报税截止", "personal", 1),
    ("Ben visits", "弟弟来访", "family", 3),
)
# With the weekday, from Monday, and the minute of the day. They keep clear of the hours of single events.
_SERIES = (
    ("Team stand-up", "团队站会", "work", 0, 9 * 60, 30),
    ("Yoga class", "瑜伽课", "personal", 1, 20 * 60, 60),
    ("Weekly wrap-up", "每周总结会", "work", 4, 17 * 60, 30),
    ("Swimming", "游泳", "personal", 5, 8 * 60 + 30, 60),
)
_INVITATIONS: tuple[Response, ...] = ("pending", "pending", "pending", "pending", "yes", "yes", "maybe")
_RESPONSES: tuple[Response, ...] = ("yes", "yes", "yes", "pending", "maybe", "no")
_REMINDERS: tuple[Reminder, ...] = ("none", "none", "10m", "30m", "1h")
_HUES = {"personal": 255, "work": 35, "family": 305, "birthdays": 150}

Slot = tuple[datetime.date, int]


def populate(rng: Random, t: Locale, now: datetime.datetime) -> Agenda:
    calendars = [Calendar(key, name, _HUES[key]) for key, name in labels.calendars(t).items()]
    calendars.append(Calendar("birthdays", t("Birthdays"), _HUES["birthdays"]))
    agenda, today = Agenda({calendar.id: calendar for calendar in calendars}), now.date()
    days = days_from(today - DAY * 6, 29)
    # Today and tomorrow are never empty.
    soon = [(day, hour) for day in days_from(today, 2) for hour in rng.sample((10, 13, 15), 2)]
    office = [(day, hour) for day in days if day.weekday() < 5 for hour in (10, 13, 15)]
    slots = rng.sample([slot for slot in office if slot not in soon], len(_MEETINGS) + len(_ERRANDS) - 4)
    meetings = [*soon, *slots[len(_ERRANDS) :]]
    _add_meetings(agenda, rng, t, rng.sample(meetings, len(meetings)), today)
    for (title, chinese, place, chinese_place), slot in zip(_ERRANDS, slots, strict=False):
        _add(agenda, rng, t(title, chinese), slot).location = t(place, chinese_place)
    evenings = rng.sample(days, len(_EVENINGS))
    for (title, chinese, place, chinese_place, calendar_id), day in zip(_EVENINGS, evenings, strict=True):
        event = _add(agenda, rng, t(title, chinese), (day, 18), (60, 90))
        event.location, event.calendar_id = t(place, chinese_place), calendar_id
    for friend, day in zip(rng.sample(people.friends(t), 3), rng.sample(days, 3), strict=True):
        start, title = at(day, datetime.time(12)), t("Lunch with {name}", name=friend.name)
        agenda.add(title, start, start + MINUTE * 60, location=t(*rng.choice(RESTAURANTS)))
    for (title, chinese, calendar_id, length), week in zip(_WHOLE_DAYS, rng.sample(range(3), 3), strict=True):
        start = at(today + DAY * (18 + week * 7 + rng.randrange(3)))
        agenda.add(t(title, chinese), start, start + DAY * length, all_day=True, calendar_id=calendar_id)
    _add_series(agenda, rng, t, today)
    return agenda


def _add(agenda: Agenda, rng: Random, title: str, slot: Slot, lengths: tuple[int, ...] = (30, 60)) -> Event:
    start = at(slot[0], datetime.time(slot[1], rng.choice((0, 30))))
    return agenda.add(title, start, start + MINUTE * rng.choice(lengths), reminder=rng.choice(_REMINDERS))


def _add_meetings(agenda: Agenda, rng: Random, t: Locale, slots: list[Slot], today: datetime.date) -> None:
    addresses, meetings = [person.email for person in people.colleagues(t)], []
    for titles, slot in zip(_MEETINGS, slots, strict=True):
        event = _add(agenda, rng, t(*titles), slot, (30, 45, 60, 90))
        event.calendar_id, event.location = "work", t(*rng.choice(ROOMS))
        event.guests = {
            address: rng.choice(_RESPONSES) for address in rng.sample(addresses, rng.randint(2, 4))
        }
        meetings.append(event)
    coming = [event for event in meetings if event.day > today]
    for event, response in zip(rng.sample(coming, len(coming) // 2), _INVITATIONS, strict=False):
        event.organizer, event.response = event.guests.popitem()[0], response


def _add_series(agenda: Agenda, rng: Random, t: Locale, today: datetime.date) -> None:
    monday = today - DAY * (today.weekday() + 7 * rng.randint(3, 6))
    for title, chinese, calendar_id, weekday, minute, length in _SERIES:
        start = at(monday + DAY * weekday) + MINUTE * minute
        agenda.add(
            t(title, chinese), start, start + MINUTE * length, calendar_id=calendar_id, repeat="weekly"
        )
    fixtures: tuple[tuple[str, datetime.date, Repeat], ...] = (
        (t("Pay rent"), today.replace(month=1, day=rng.randint(1, 5)), "monthly"),
        (t("Renew insurance"), today - DAY * rng.randint(270, 330), "yearly"),
    )
    for title, day, repeat in fixtures:
        agenda.add(title, at(day), at(day) + DAY, all_day=True, repeat=repeat, reminder="1d")
