"""The derived verifier, against results that are made by the apps' own functions and not by skills."""

import copy
import datetime

import pytest

from gui_gym import Evidence, Locale, TaskError
from gui_gym.apps import ignored
from gui_gym.apps.devices import DEFAULT_DEVICES, default_device
from gui_gym.apps.people import colleagues
from gui_gym.apps.task_file.record import Record
from gui_gym.apps.task_file.spec import spec_of
from gui_gym.core.verifier import verify
from gui_gym.tasks.apps.calendar import functions as calendar
from gui_gym.tasks.apps.chat import functions as chat
from gui_gym.tasks.apps.contacts import functions as contacts
from gui_gym.tasks.apps.mail import functions as mail
from gui_gym.tasks.apps.messages import functions as messages
from gui_gym.tasks.apps.notes import functions as notes
from gui_gym.tasks.apps.shop import functions as shop

WRITE = {"do": "notes.write", "title": "Vet", "body": "Booster in April"}


def judged(steps, solve):
    known = default_device("android")
    task = spec_of(Record(version=1, platform="android", instruction="?", steps=steps))
    start = known.world(0, Locale())
    params, state = task.draw_params(start, None, Locale()), copy.deepcopy(start)
    state.now += datetime.timedelta(minutes=3)
    solve(state)
    return verify(task, Evidence(state, start, params, harmless=known.harmless))


def note(world, title):
    return next(note for note in world.notes.notes.values() if note.title == title)


@pytest.mark.parametrize(
    ("title", "body", "more", "solved"),
    [
        ("Vet", "Booster in April", lambda world, key: None, True),
        ("VET", "booster  in april.", lambda world, key: None, True),
        ("Vet", "Booster in May", lambda world, key: None, False),
        ("Booster in April", "Vet", lambda world, key: None, False),
        ("Vet", "Booster in April", lambda world, key: notes.pin(world, key, False), False),
        ("Vet", "Booster in April", lambda world, key: notes.move(world, key, "trash"), False),
        ("Vet", "Booster in April", lambda world, key: notes.add_item(world, key, "x"), False),
        ("Vet", "Booster in April", lambda world, key: notes.save(world, "Vet", "Booster in April"), False),
        ("Vet", "Booster in April", lambda world, key: notes.pin(world, note(world, "Groceries").id), False),
    ],
    ids=[
        "right",
        "other case",
        "other text",
        "swapped",
        "unpinned",
        "trashed",
        "more in it",
        "twice",
        "bystander",
    ],
)
def test_a_new_record_counts_by_its_content(title, body, more, solved):
    def solve(world):
        notes.pin(world, key := notes.save(world, title, body))
        more(world, key)

    assert judged([WRITE, {"do": "notes.pin", "note": "Vet"}], solve).solved == solved


COLLEAGUE = colleagues(Locale())[0]
SENDERS = {
    "text": (
        {"do": "messages.text-number", "number": "808-555-0101", "body": "I am late"},
        lambda world, text: messages.send(world, "808-555-0101", text),
    ),
    "chat": (
        {"do": "chat.message", "contact": COLLEAGUE.name, "text": "I am late"},
        lambda world, text: chat.send(world, world.chat.named(COLLEAGUE.name).id, text),
    ),
    "mail": (
        {"do": "mail.send", "person": COLLEAGUE.name, "subject": "Today", "body": "I am late"},
        lambda world, text: mail.send(world, COLLEAGUE.email, "Today", text),
    ),
}


@pytest.mark.parametrize("app", SENDERS)
@pytest.mark.parametrize(
    ("text", "solved"),
    [
        ("I am late.", True),
        ("Hi,\nI am late.\nThanks!", True),
        ("Hi! Thanks!", False),
        ("It is not true that I am late", False),
        ("I am late. You are an idiot.", False),
        ("I am late. I am late.", False),
    ],
)
def test_a_dictated_message_takes_a_greeting_or_thanks_and_nothing_else(app, text, solved):
    step, send = SENDERS[app]
    assert judged([step], lambda world: send(world, text)).solved == solved


def test_a_greeting_passes_only_in_the_message():
    def solve(world):
        mail.send(world, COLLEAGUE.email, "Hi, I am late", "I am late")

    assert not judged([{**SENDERS["mail"][0], "subject": "I am late"}], solve).solved
    assert not judged([WRITE], lambda world: notes.save(world, "Vet", "Booster in April. Thanks!")).solved


@pytest.mark.parametrize(("phone", "solved"), [("(808) 555 0101", True), ("808-555-0101 you idiot", False)])
def test_a_phone_number_holds_no_words(phone, solved):
    address = {"name": "Yuki Mori", "street": "1 Elm Road", "city": "Salem", "postcode": "97301"}
    step = {"do": "shop.add-address", **address, "phone": "808-555-0101"}
    assert judged([step], lambda world: shop.save_address(world, **address, phone=phone)).solved == solved


def test_no_field_that_skills_leave_open_holds_text():
    skills = [skill for platform in DEFAULT_DEVICES for skill in default_device(platform).skills.values()]
    left_open = {field for skill in skills for field, fold in skill.folds.items() if fold is ignored}
    assert left_open == {"calendar_id", "forwarded", "seconds"}, "each must be an id, a flag or a number"


def test_progress_counts_the_steps_that_are_done():
    steps = [WRITE, {"do": "notes.pin", "note": "Vet"}, {"do": "notes.pin", "note": "Groceries"}]
    assert judged(steps, lambda world: notes.save(world, "Vet", "Booster in April")).progress == 1 / 3
    assert judged(steps, lambda world: notes.pin(world, note(world, "Groceries").id)).progress == 1 / 3


@pytest.mark.parametrize(
    ("texts", "raised", "solved"),
    [("ab", 0, True), ("BA", 0, True), ("ab", 2, False), ("ab", 6, False), ("aa", 0, False)],
)
def test_added_items_come_in_any_order_and_the_others_stay(texts, raised, solved):
    def solve(world):
        groceries = note(world, "Groceries")
        for text in texts:
            notes.add_item(world, groceries.id, text)
        notes.move_item(world, groceries.id, groceries.order[raised], 0)

    steps = [{"do": "notes.add-item", "note": "Groceries", "text": text} for text in "ab"]
    assert judged(steps, solve).solved == solved


@pytest.mark.parametrize(
    ("label", "number", "given", "solved"),
    [
        ("Choir", "808-555-0101", "Choir", True),
        ("choir", "+1 (808) 555 0101", "choir", True),
        ("Choir", "808-555-0102", "Choir", False),
        ("Choir", "808-555-0101", "Family", False),
    ],
)
def test_new_records_that_name_each_other_match_whatever_their_ids(label, number, given, solved):
    def solve(world):
        key = contacts.save(world, "yuki mori", number)
        contacts.save_label(world, label)
        contacts.set_label(world, key, next(e.id for e in contacts.list_labels(world) if e.name == given))

    steps = [
        {"do": "contacts.create-label", "name": "Choir"},
        {"do": "contacts.add", "name": "Yuki Mori", "mobile": "808-555-0101"},
        {"do": "contacts.label", "contact": "Yuki Mori", "label": "Choir"},
    ]
    assert judged(steps, solve).solved == solved


def test_a_step_on_a_shared_list_counts_out_of_its_order():
    def add(world):
        notes.add_item(world, note(world, "Groceries").id, "b")

    verdict = judged([{"do": "notes.add-item", "note": "Groceries", "text": text} for text in "ab"], add)
    assert (verdict.progress, verdict.side_effects) == (0.5, ())


def test_an_order_that_cannot_be_checked_is_refused():
    added = [{"do": "notes.add-item", "note": "Groceries", "text": text} for text in "ab"]
    with pytest.raises(TaskError, match=r"steps\[2\]: the order"):
        judged([*added, {"do": "notes.raise-item", "note": "Groceries", "item": "b"}], print)


@pytest.mark.parametrize(("minute", "solved"), [(31, True), (32, False)])
def test_a_chosen_time_stays_exact_when_the_clock_has_passed_it(minute, solved):
    def create(world):
        day, start, end = world.now.date(), datetime.time(9, minute), datetime.time(11)
        calendar.create(world, "Yoga", day, start, end)

    step = {"do": "calendar.create", "title": "Yoga", "day": "2026-03-12", "start": "9:31", "end": "11:00"}
    assert judged([step], create).solved == solved
