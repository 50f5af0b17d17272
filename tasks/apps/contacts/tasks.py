"""Tasks in Contacts."""

import datetime
from collections.abc import Iterator
from random import Random
from typing import Any

from gui_gym import Locale
from gui_gym.apps import Step, World, _, answer, ask, do, hinted, look, new_id, on_the_way, step, task, typed
from gui_gym.asking import NUMBER, Fact
from gui_gym.tasks.apps.contacts import CONTACTS, functions, picks, skills
from gui_gym.tasks.apps.contacts.looks import look_up
from gui_gym.tasks.apps.contacts.numbers import digits

_COMPANIES = _("Tidepool Ceramics"), _("Foxglove Florists"), _("Granite Way Surveyors")
_SIMILAR_COMPANIES = (
    (_("Kestrel Bay Labs"), _("Kestrel Bay Legal")),
    (_("Sorrel Lane Press"), _("Sorrel Lane Prints")),
    (_("Heron Point Foods"), _("Heron Point Films")),
)
_LABELS = _("Quiz team"), _("Car pool"), _("Lunch group"), _("Job leads")


def a_contact_in_view(state: World, rng: Random) -> dict[str, Any]:
    offered = picks.anyone(state) if state.t.is_hard else CONTACTS.of(state).listed()[:8]
    contact = rng.choice([contact for contact in offered if not contact.starred])
    return {"id": contact.id, "name": contact.name}


FAVOURITE = task(
    "android/contacts/favourite",
    _("Add {name} to my favourite contacts."),
    params=a_contact_in_view,
    steps=[skills.STAR(contact="{id}")],
    max_steps=14,
    tags=["easy"],
    split="train",
)


def a_neighbour(rng: Random, t: Locale) -> dict[str, Any]:
    return {"name": picks.newcomers(rng, t)[0], "number": picks.new_numbers(rng, t)[0]}


def a_newcomer(rng: Random, t: Locale) -> dict[str, Any]:
    return {
        **a_neighbour(rng, t),
        "company": rng.choice(_COMPANIES),
        "email": f"{rng.choice(['desk', 'studio', 'office'])}{rng.randint(10, 99)}@post.example",
    }


CREATE = task(
    "android/contacts/create",
    _(
        "Create a contact for {name}, who works at {company}. "
        "The mobile number is {number} and the email address is {email}."
    ),
    params=a_newcomer,
    steps=[skills.ADD(mobile="{number}", company=typed("{company}"), email=typed("{email}"))],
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
ADD_NEIGHBOUR = task(
    "android/contacts/add-neighbour",
    _('Save my new neighbour\'s mobile number in my contacts, under the name "{name}".'),
    params=a_neighbour,
    steps=[ask(THE_NUMBER, _("What is the number?")), skills.ADD(mobile="{number}")],
    max_steps=22,
    tags=["medium", "ask-user"],
    split="test",
)


def a_new_work_number(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    contact = rng.choice([contact for contact in picks.anyone(state) if contact.work])
    return {"id": contact.id, "name": contact.name, "number": picks.new_numbers(rng, t)[0]}


CHANGE_NUMBER = task(
    "android/contacts/change-work-number",
    _("{name}'s work number is now {number}. Replace the old one in Contacts."),
    params=a_new_work_number,
    steps=[skills.SET_WORK(contact="{id}", work="{number}")],
    max_steps=26,
    tags=["medium"],
    split="train",
)


def a_birthday(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    contact = rng.choice(picks.anyone(state))
    born = datetime.date(rng.randint(1980, 2002), rng.randint(1, 9), rng.randint(1, 28))
    return {"id": contact.id, "name": contact.name, "born": born, "date": t.date(born, year=True)}


def forget_the_birthday(state: World, id: str) -> None:
    CONTACTS.of(state).contacts[id].birthday = None


SET_BIRTHDAY = task(
    "android/contacts/set-birthday",
    _("{name} was born on {date}. Add that birthday to their entry in Contacts."),
    params=a_birthday,
    setup=forget_the_birthday,
    steps=[skills.SET_BIRTHDAY(contact="{id}", birthday="{born}")],
    max_steps=44,
    tags=["medium"],
    split="test",
)


def a_duplicate(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    contact = rng.choice([contact for contact in picks.anyone(state) if not contact.home])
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


_SET_HOME = do(functions.set_detail, contact_id="{id}", detail="home", value="{number}")
MERGE = task(
    "android/contacts/merge-duplicate",
    _(
        "{name} is in my contacts twice. Keep the entry that has an email address, "
        "give it the other entry's home number, and delete the other entry."
    ),
    params=a_duplicate,
    setup=enter_it_twice,
    steps=[
        look("contacts:/", search="{name}"),
        look("contacts:/contact/{copy_id}", "{number}"),
        skills.DELETE(contact="{copy_id}"),
        step(hinted(_SET_HOME, folds=skills.NUMBER_FOLDS, home="{number}"), weight=2),
    ],
    max_steps=36,
    tags=["hard"],
    split="train",
)


def a_second_number(state: World, rng: Random) -> dict[str, Any]:
    contact = rng.choice([contact for contact in picks.anyone(state) if contact.work or contact.home])
    return {"name": contact.name, "number": digits(contact.work or contact.home)}


def _other_names(world: World, name: str) -> list[str]:
    return [contact.name for contact in CONTACTS.of(world).contacts.values() if contact.name != name]


def _second_number(world: World, name: str) -> list[str]:
    contact = CONTACTS.of(world).named(name)
    return [contact.work or contact.home]


_THE_NAME = answer("{name}", _("the full name"), rivals=_other_names, ignore=_second_number)
WHOSE_NUMBER = task(
    "android/contacts/whose-number",
    _("Which of my contacts has the phone number {number}?"),
    params=a_second_number,
    steps=[look("contacts:/", search="{number}"), _THE_NAME],
    max_steps=14,
    tags=["easy", "question"],
    split="train",
)


def the_next_birthday(state: World) -> dict[str, Any]:
    label, members = picks.book_club(state)
    today, days = f"{state.now:%m%d}", {f"{each.birthday:%m%d}": each.name for each in members}
    shown = {each.name: state.t.date(each.birthday, year=True) for each in members if each.birthday}
    return {"label": label, "name": days[min(days, key=lambda day: (day < today, day))], "birthdays": shown}


def compare_birthdays(world: World, label: str, birthdays: dict[str, str]) -> Iterator[Step]:
    members = look(f"contacts:/label/{skills.LABEL.find(label, world, {}).id}")
    for name, shown in birthdays.items():
        yield from (members, look_up(name, shown))


NEXT_BIRTHDAY = task(
    "android/contacts/next-birthday",
    _('Of my contacts with the label "{label}", whose birthday comes up next?'),
    params=the_next_birthday,
    steps=[on_the_way(compare_birthdays), _THE_NAME],
    max_steps=42,
    tags=["hard", "question"],
    split="test",
)


def two_companies(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    company, rival = (t(names) for names in rng.sample(rng.choice(_SIMILAR_COMPANIES), 2))
    employed = [contact for contact in picks.anyone(state) if contact.company and not contact.work]
    drawn = rng.sample(employed, rng.randint(4, 6) + 3 * t.is_hard)
    return {
        "label": t(rng.choice(_LABELS)),
        "company": company,
        "rival": rival,
        "ids": [contact.id for contact in drawn[2:]],
        "names": [contact.name for contact in CONTACTS.of(state).listed() if contact in drawn[2:]],
        "rival_ids": [contact.id for contact in drawn[:2]],
    }


def change_jobs(state: World, company: str, rival: str, ids: list[str], rival_ids: list[str]) -> None:
    for key in (*ids, *rival_ids):
        CONTACTS.of(state).contacts[key].company = company if key in ids else rival
    for key in rival_ids if state.t.is_hard else ():  # so that a search for the company finds them too
        CONTACTS.of(state).contacts[key].note = state.t("Used to work at {company}", company=company)


LABEL_COMPANY = task(
    "android/contacts/label-company",
    _('In Contacts, create the label "{label}" and add everyone who works at {company} to it.'),
    params=two_companies,
    setup=change_jobs,
    steps=[
        skills.CREATE_LABEL(name="{label}"),
        look("contacts:/label/*/members", search="{company}"),
        step(skills.GIVE_LABEL(contact="{names}"), weight=3),
    ],
    max_steps=34,
    tags=["hard"],
    split="train",
)
