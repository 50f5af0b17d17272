"""The hard worlds of the apps that only the phone has, and their tasks there. No test has a browser."""

import copy
import datetime
import re
from collections import Counter
from functools import cache, lru_cache
from itertools import pairwise
from random import Random

import pytest

import gui_gym
from gui_gym import Locale
from gui_gym.apps import get_app, get_device, people
from gui_gym.apps.world import Draft
from gui_gym.core.task import call_with
from gui_gym.envs.android.backend import boot
from gui_gym.envs.android.painter import paint
from gui_gym.envs.android.phone import Phone
from gui_gym.tasks.apps.clock.cities import all_cities
from gui_gym.tasks.apps.contacts.numbers import canonical
from gui_gym.tasks.apps.files.photos import showing
from support.dry_phone import DryPhone
from support.sweeps import in_turn

APPS = [
    "calendar",
    "chat",
    "clock",
    "contacts",
    "dialer",
    "files",
    "gallery",
    "messages",
    "notes",
    "settings",
    "wallet",
]
TASKS = [gui_gym.get_task(key) for app in APPS for key in gui_gym.list_tasks(f"android/{app}/*")]
WORLDS = [(seed, locale) for seed in range(10) for locale in ("en", "zh")]


@lru_cache(maxsize=2)
def hard_world(seed, locale="en"):
    """Tests share it, and change only drafts of it."""
    return get_device("phone-v0").world(seed, Locale(locale).in_hard_world(seed))


def begun(task, seed, locale="en"):
    """The start and the parameters of the episode that the env would give."""
    world, rng = hard_world(seed, locale), Random(f"{task.id}:{seed}")
    params = task.draw_params(world, rng, world.t)
    if task.setup:
        draft = Draft(original=world, t=world.t, now=world.now)
        call_with(task.setup, draft, **{"rng": rng, "t": world.t, **params})
        world = draft.finished()
    return world, params


def names_by_kind(world):
    return {
        "contact": [contact.name for contact in world.contacts.contacts.values()],
        "chat": [chat.name for chat in world.chat.chats.values()],
        "event": [event.title for event in world.calendar.events.values()],
        "note": [note.title for note in world.notes.notes.values()],
        "file": [file.name for file in world.files.records.values()],
        "alarm": [alarm.label for alarm in world.clock.alarms.values()],
        "timer": [timer.label for timer in world.clock.timers.values()],
        "device": [device.name for device in world.settings.devices.values()],
        "bill": [bill.biller for bill in world.wallet.unpaid_bills()],
        "request": [request.person for request in world.wallet.open_requests()],
    }


def texts_in(value):
    if isinstance(value, list | tuple):
        return [text for part in value for text in texts_in(part)]
    return [value] if isinstance(value, str) and value else []


# The request itself says that there are two, or goes by the day.
NAMED_TWICE = {
    "android/contacts/merge-duplicate",
    "android/clock/alarm-before-event",
    "android/calendar/day-ends",
}


def ambiguous_names(task, world, params):
    named = {text.casefold() for text in texts_in(list(params.values()))}
    counts = {kind: Counter(map(str.casefold, names)) for kind, names in names_by_kind(world).items()}
    return [(kind, name) for kind, counted in counts.items() for name in named if counted[name] > 1]


@pytest.mark.parametrize("drawn", in_turn(WORLDS, len(WORLDS)), ids=str)
def test_every_task_rehearses_and_names_one_record(drawn):
    for task in TASKS:
        assert "hard" in task.difficulties, task.id
        world, params = begun(task, *drawn)
        assert task.id in NAMED_TWICE or not ambiguous_names(task, world, params), task.id
        assert "{" not in task.describe(params, world.t), task.id
        if task.feasible:
            task.oracle.rehearsed(world, params, with_goals=task.oracle.gives_checkpoints)


@pytest.mark.parametrize("drawn", in_turn(WORLDS, 10), ids=str)
def test_the_bulk_keeps_what_tasks_rely_on(drawn):
    world = hard_world(*drawn)
    today, names = world.now.date(), names_by_kind(world)
    for kind in ("chat", "note", "file", "alarm", "timer", "device", "bill", "request"):
        assert len(set(names[kind])) == len(names[kind]), kind
    contacts = world.contacts.contacts.values()
    numbers = [canonical(number) for contact in contacts for number in contact.numbers.values()]
    assert len(set(numbers)) == len(numbers)
    assert len(set(names["contact"])) < len(contacts) == len({(each.name, each.company) for each in contacts})

    events = world.calendar.between(today - datetime.timedelta(90), today + datetime.timedelta(90))
    timed = [event for event in events if not event.all_day]
    assert all(first.end <= second.start for first, second in pairwise(timed))
    assert all(0 < (each.day - today).days <= 22 for each in events if each.response == "pending")

    spent = [(expense.merchant, expense.day) for expense in world.wallet.expenses.values()]
    assert len(set(spent)) == len(spent) and all(0 < (today - day).days < 330 for _merchant, day in spent)
    counts = [len(showing(world.files, scene)) for scene in ("receipt", "cake", "lighthouse", "balloons")]
    assert counts == [5, 1, 1, 1]

    assert all(each.at.date() < today for each in world.messages.messages.values())
    assert all(each.at.date() < today for each in world.dialer.calls.values())
    assert all(
        each.at < world.now for each in (*world.chat.messages.values(), *world.wallet.payments.values())
    )
    assert all(file.modified_at < world.now for file in world.files.records.values())


@pytest.mark.parametrize("locale", ["en", "zh"])
def test_nobody_of_the_medium_world_is_named(locale):
    t, world = Locale(locale), hard_world(1, locale)
    cast = [each.name for each in (people.me(world.t), *people.everyone(world.t), *people.crowd(world.t))]
    medium = [people.given_name(each.name) for each in (people.me(t), *people.everyone(t))]
    gone = [name for name in (*medium, "Morgan") if not any(name in other for other in cast)]
    written = repr([getattr(world, app) for app in APPS])
    assert len(gone) > 10 and not [name for name in gone if re.search(rf"{name}(?![a-z])", written)]


def test_both_languages_get_the_same_bulk():
    def outline(world):
        return [
            [(event.start, len(event.guests), event.response) for event in world.calendar.events.values()],
            [(message.at, len(message.votes)) for message in world.chat.messages.values()],
            [(message.at, message.sent) for message in world.messages.messages.values()],
            [(file.modified_at, file.trashed) for file in world.files.records.values()],
            [(note.edited_at, note.shelf) for note in world.notes.notes.values()],
            [(expense.day, expense.category) for expense in world.wallet.expenses.values()],
            [(call.at, call.kind) for call in world.dialer.calls.values()],
            [(contact.birthday, contact.starred) for contact in world.contacts.contacts.values()],
        ]

    assert outline(hard_world(1, "en")) == outline(hard_world(1, "zh"))
    assert all(len(records) > 130 for records in outline(hard_world(1)))


def seed_where(fits):
    return next(seed for seed in range(10_000) if fits(Locale().in_hard_world(seed).start))


def test_requests_fit_the_earliest_and_the_latest_start():
    early = seed_where(lambda start: (start.hour, start.day) == (7, 1))
    for name in ("clock/alarm-before-event", "messages/alarm-before-pickup"):
        world, params = begun(gui_gym.get_task(f"android/{name}"), early)
        assert params["time"] < world.now.time()  # or it would ring today
    world, params = begun(gui_gym.get_task("android/wallet/enter-receipts"), early)
    assert all(each["day"] < world.now.date() for each in params["receipts"])

    late = seed_where(lambda start: (start.hour, start.day) == (17, 31))
    world, params = begun(gui_gym.get_task("android/clock/alarm-for-when"), late)
    assert params["time"] > world.now.time()
    world, params = begun(gui_gym.get_task("android/calendar/respond"), late)
    assert world.calendar.events[params["id"]].start > world.now
    world, params = begun(gui_gym.get_task("android/contacts/save-sender"), late)
    assert world.messages.exchanged_with(params["number"])[0].at.hour < 12
    world, params = begun(gui_gym.get_task("android/dialer/hire-cheapest"), late)
    assert all(quote.start > world.now for quote in params["quotes"])


@pytest.mark.parametrize(
    ("month", "hours"), [(2, [-8, 0, 2, 11, 9]), (7, [-7, 1, 3, 10, 9])], ids=["February", "July"]
)
def test_the_world_clock_follows_summer_time(month, hours):
    cities = all_cities(Locale().in_hard_world(seed_where(lambda start: start.month == month)))
    assert [cities[key].offset / 60 for key in ("seattle", "london", "cairo", "sydney", "tokyo")] == hours


LONG_LISTS = (
    *("contacts:/", "dialer:/", "dialer:/contacts", "dialer:/dial?number=555", "messages:/", "messages:/new"),
    *("messages:/search", "chat:/", "chat:/new", "chat:/new-group", "chat:/share?text=a", "notes:/"),
    *("calendar:/search", "files:/search", "files:/category/images", "files:/folder/download", "gallery:/"),
    *("wallet:/search", "wallet:/people", "wallet:/bills", "wallet:/activity"),
)


@pytest.mark.parametrize("address", LONG_LISTS)
def test_no_long_list_is_drawn_whole(address):
    apps, session = _booted()
    phone, (app, _colon, path) = Phone(apps, copy.deepcopy(session)), address.partition(":")
    phone.launch(app, path)
    if path == "/search":
        phone.session.page.drafts["search"] = "e"
    canvas = paint(phone).canvas
    assert canvas.pagers and len(canvas.controls) < 80


@cache
def _booted():
    phone = boot("phone-v0", 1, Locale().in_hard_world(1))
    return phone.apps, phone.session


def _text(phone, text):
    phone.phone.launch("messages", "/chat/55501")
    phone.use("fill", "body", text)
    return "send"


def _rename(phone, text):
    phone.phone.launch("files", f"/file/{phone.world.files.files()[0].id}")
    phone.tap("actions")
    phone.tap("rename")
    phone.use("fill", "name", text)
    return "rename"


def _add_event(phone, text):
    phone.phone.launch("calendar", "/new")
    phone.use("fill", "title", text)
    return "create"


@pytest.mark.parametrize("fill", [_text, _rename, _add_event])
def test_a_mishap_is_shown_and_loses_nothing_that_was_typed(fill):
    seed = 1  # on which all three fail once
    phone = DryPhone("phone-v0", seed, Locale().in_hard_world(seed))
    function, app = fill(phone, "Zebra crossing"), phone.session.page.app
    phone.tap("submit", function)
    assert phone.world.t(get_app(app).mishaps[function]) in "".join(paint(phone.phone).parts)
    assert "Zebra crossing" not in repr(getattr(phone.world, app))
    phone.tap("submit", function)
    assert "Zebra crossing" in repr(getattr(phone.world, app))
