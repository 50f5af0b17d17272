"""Tasks that add to the address book, or change it."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions
from gui_gym.apps import Moves, World, _, new_id
from gui_gym.asking import NUMBER, Fact, User
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.contacts import CONTACTS, moves, picks
from gui_gym.tasks.apps.contacts.evidence import drawn_contact, new_contact, same_number

_COMPANIES = (
    ("Tidepool Ceramics", "潮汐陶艺"),
    ("Foxglove Florists", "桂巷花店"),
    ("Granite Way Surveyors", "青石测绘"),
)


def a_contact_in_view(state: World, rng: Random) -> dict[str, Any]:
    contact = rng.choice([contact for contact in CONTACTS.of(state).listed()[:8] if not contact.starred])
    return {"id": contact.id, "name": contact.name}


def is_starred(evidence: Evidence) -> bool:
    return drawn_contact(evidence).starred


def star(screen: PhoneScreen, t: Locale, name: str) -> Moves:
    yield from moves.open_contact(screen, t, name)
    yield from screen.click(t("Add to favourites"))
    yield actions.done()


FAVOURITE = TaskSpec(
    "android/contacts/favourite",
    _("Add {name} to my favourite contacts."),
    params=a_contact_in_view,
    checkpoints=[Checkpoint(is_starred)],
    oracle=star,
    max_steps=14,
    tags=["easy"],
    split="train",
)


def a_newcomer(rng: Random, t: Locale) -> dict[str, Any]:
    return {
        "name": picks.newcomers(rng, t)[0],
        "number": picks.new_numbers(rng, t)[0],
        "company": t(*rng.choice(_COMPANIES)),
        "email": f"{rng.choice(['desk', 'studio', 'office'])}{rng.randint(10, 99)}@post.example",
    }


def is_created(evidence: Evidence) -> bool:
    name, number, company, email = (evidence.params[key] for key in ("name", "number", "company", "email"))
    return new_contact(evidence, name, mobile=number, company=company, email=email) is not None


def create(screen: PhoneScreen, t: Locale, name: str, number: str, company: str, email: str) -> Moves:
    yield from moves.create(screen, t, name, mobile=number, company=company, email=email)
    yield actions.done()


CREATE = TaskSpec(
    "android/contacts/create",
    _(
        "Create a contact for {name}, who works at {company}. "
        "The mobile number is {number} and the email address is {email}."
    ),
    params=a_newcomer,
    checkpoints=[Checkpoint(is_created)],
    oracle=create,
    max_steps=28,
    tags=["medium"],
    split="train",
)

THE_NUMBER = Fact(
    _("The mobile number is {number}."),
    kind=rf"{NUMBER}|phone|\bcell|\bdetails|\binfo|手机|联系方式|信息",
    topic=r"neighbo|mobile|phone|\bcell|contact|save|store|enter|\bput\b|need the number"
    r"|(?<!what)'s number|number (?:of|for)"
    r"|邻居|手机|电话|联系|存|填|[的我下]号|\d{3}[ -]?\d{4}",
)


def a_neighbour(rng: Random, t: Locale) -> dict[str, Any]:
    return {"name": picks.newcomers(rng, t)[0], "number": picks.new_numbers(rng, t)[0]}


def number_was_asked_for(evidence: Evidence) -> bool:
    return THE_NUMBER.was_given(evidence)


def neighbour_is_saved(evidence: Evidence) -> bool:
    return new_contact(evidence, evidence.params["name"], mobile=evidence.params["number"]) is not None


def ask_and_create(screen: PhoneScreen, t: Locale, name: str, number: str) -> Moves:
    yield actions.ask_user(t("What is the number?"))
    yield from moves.create(screen, t, name, mobile=number)
    yield actions.done()


ADD_NEIGHBOUR = TaskSpec(
    "android/contacts/add-neighbour",
    _('Save my new neighbour\'s mobile number in my contacts, under the name "{name}".'),
    params=a_neighbour,
    checkpoints=[
        Checkpoint(number_was_asked_for, 0),
        Checkpoint(neighbour_is_saved, requires=[number_was_asked_for]),
    ],
    oracle=ask_and_create,
    user=User(THE_NUMBER),
    max_steps=22,
    tags=["medium", "ask-user"],
    split="test",
)


def a_new_work_number(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    contact = rng.choice([contact for contact in picks.people(state) if contact.work])
    return {"id": contact.id, "name": contact.name, "number": picks.new_numbers(rng, t)[0]}


def work_number_is_new(evidence: Evidence) -> bool:
    return same_number(drawn_contact(evidence).work, evidence.params["number"])


def change_work_number(screen: PhoneScreen, t: Locale, name: str, number: str) -> Moves:
    yield from moves.edit(screen, t, name, work=number)
    yield actions.done()


CHANGE_NUMBER = TaskSpec(
    "android/contacts/change-work-number",
    _("{name}'s work number is now {number}. Replace the old one in Contacts."),
    params=a_new_work_number,
    checkpoints=[Checkpoint(work_number_is_new)],
    oracle=change_work_number,
    max_steps=26,
    tags=["medium"],
    split="train",
)


def a_birthday(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    contact = rng.choice(picks.people(state))
    born = datetime.date(rng.randint(1980, 2002), rng.randint(1, 9), rng.randint(1, 28))
    return {"id": contact.id, "name": contact.name, "born": born, "date": t.date(born, year=True)}


def forget_the_birthday(state: World, id: str) -> None:
    CONTACTS.of(state).contacts[id].birthday = None


def birthday_is_set(evidence: Evidence) -> bool:
    return bool(drawn_contact(evidence).birthday == evidence.params["born"])


def set_birthday(screen: PhoneScreen, t: Locale, name: str, born: datetime.date) -> Moves:
    yield from moves.open_contact(screen, t, name)
    yield from screen.click(t("Edit contact"))
    yield from screen.pick_date(t("Birthday"), born)
    yield from screen.click(t("Save"))
    yield actions.done()


SET_BIRTHDAY = TaskSpec(
    "android/contacts/set-birthday",
    _("{name} was born on {date}. Add that birthday to their entry in Contacts."),
    params=a_birthday,
    setup=forget_the_birthday,
    checkpoints=[Checkpoint(birthday_is_set)],
    oracle=set_birthday,
    max_steps=44,
    tags=["medium"],
    split="test",
)


def a_duplicate(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    contact = rng.choice([contact for contact in picks.people(state) if not contact.home])
    return {
        "id": contact.id,
        "copy_id": new_id(CONTACTS.of(state).contacts, contact.name),
        "name": contact.name,
        "number": picks.new_numbers(rng, t)[0],
        "copy_row": rng.randrange(2),
    }


def enter_it_twice(state: World, id: str, number: str, copy_row: int) -> None:
    book = CONTACTS.of(state)
    original = book.contacts[id]
    book.add(original.name, company=original.company, mobile=original.mobile, home=number)
    if copy_row == 0:  # contacts with one name are listed in the order of the dict
        book.contacts[id] = book.contacts.pop(id)


def home_number_is_carried_over(evidence: Evidence) -> bool:
    return same_number(drawn_contact(evidence).home, evidence.params["number"])


def duplicate_is_gone(evidence: Evidence) -> bool:
    return evidence.params["copy_id"] not in CONTACTS.of(evidence.state).contacts


def merge(screen: PhoneScreen, t: Locale, name: str, number: str, copy_row: int) -> Moves:
    yield from moves.open_first_page(screen, t)
    yield from screen.fill(t("Search contacts"), f"{name}\n")
    yield actions.click(*screen.find_all(name, role="button")[copy_row].center)
    yield from screen.reveal(number, role="button")
    yield from screen.click(t("More options"))
    yield from screen.click(t("Delete"))
    yield from screen.click(t("Delete"))
    yield from screen.click(name, role="button")
    yield from screen.click(t("Edit contact"))
    yield from moves.fill_in(screen, t, home=number)
    yield actions.done()


MERGE = TaskSpec(
    "android/contacts/merge-duplicate",
    _(
        "{name} is in my contacts twice. Keep the entry that has an email address, "
        "give it the other entry's home number, and delete the other entry."
    ),
    params=a_duplicate,
    setup=enter_it_twice,
    checkpoints=[Checkpoint(home_number_is_carried_over, 2), Checkpoint(duplicate_is_gone)],
    oracle=merge,
    max_steps=36,
    tags=["hard"],
    split="train",
)

TASKS = [FAVOURITE, CREATE, ADD_NEIGHBOUR, CHANGE_NUMBER, SET_BIRTHDAY, MERGE]
