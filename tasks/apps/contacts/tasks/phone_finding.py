"""Tasks that begin with finding something out, in the address book or in a text message."""

from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions, answers
from gui_gym.apps import Moves, World, _, added, question, same_text
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.contacts import CONTACTS, moves, picks
from gui_gym.tasks.apps.contacts.content import street_addresses
from gui_gym.tasks.apps.contacts.evidence import drawn_contact, new_contact, same_address
from gui_gym.tasks.apps.contacts.numbers import digits
from gui_gym.tasks.apps.messages.evidence import receive
from gui_gym.tasks.apps.messages.moves import open_conversation

_SIMILAR_COMPANIES = (
    (("Kestrel Bay Labs", "隼湾实验室"), ("Kestrel Bay Legal", "隼湾律所")),
    (("Sorrel Lane Press", "苇巷出版"), ("Sorrel Lane Prints", "苇巷印务")),
    (("Heron Point Foods", "鹭角食品"), ("Heron Point Films", "鹭角影业")),
)
_LABELS = (
    ("Quiz team", "答题小队"),
    ("Car pool", "拼车"),
    ("Lunch group", "饭搭子"),
    ("Job leads", "求职人脉"),
)


def a_second_number(state: World, rng: Random) -> dict[str, Any]:
    contact = rng.choice([contact for contact in picks.people(state) if contact.work or contact.home])
    return {"name": contact.name, "number": digits(contact.work or contact.home)}


def person_is_named(evidence: Evidence) -> bool:
    name, contacts = evidence.params["name"], CONTACTS.of(evidence.start).contacts.values()
    rivals = [contact.name for contact in contacts if contact.name != name]
    own = CONTACTS.of(evidence.start).named(name)
    return answers.value(evidence.answer, name, rivals, ignore=[own.work or own.home])


def look_up_number(screen: PhoneScreen, t: Locale, name: str, number: str) -> Moves:
    yield from moves.open_first_page(screen, t)
    yield from screen.fill(t("Search contacts"), number)
    yield actions.done(screen.find(name, role="button").name)


WHOSE_NUMBER = TaskSpec(
    "android/contacts/whose-number",
    question(_("Which of my contacts has the phone number {number}?"), _("the full name")),
    params=a_second_number,
    checkpoints=[Checkpoint(person_is_named)],
    oracle=look_up_number,
    max_steps=14,
    tags=["easy", "question"],
    split="train",
)


def the_next_birthday(state: World) -> dict[str, Any]:
    label, members = picks.book_club(state)
    today, days = f"{state.now:%m%d}", {f"{each.birthday:%m%d}": each.name for each in members}
    shown = {each.name: state.t.date(each.birthday, year=True) for each in members if each.birthday}
    return {"label": label, "name": days[min(days, key=lambda day: (day < today, day))], "birthdays": shown}


def compare_birthdays(
    screen: PhoneScreen, t: Locale, label: str, name: str, birthdays: dict[str, str]
) -> Moves:
    yield from moves.open_label(screen, t, label)
    for member, shown in birthdays.items():
        yield from screen.click(member)
        yield from screen.reveal(shown, role="button")
        yield actions.back()
    yield actions.done(name)


NEXT_BIRTHDAY = TaskSpec(
    "android/contacts/next-birthday",
    question(_('Of my contacts with the label "{label}", whose birthday comes up next?'), _("the full name")),
    params=the_next_birthday,
    checkpoints=[Checkpoint(person_is_named)],
    oracle=compare_birthdays,
    max_steps=42,
    tags=["hard", "question"],
    split="test",
)


def two_companies(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    company, rival = (t(*names) for names in rng.sample(rng.choice(_SIMILAR_COMPANIES), 2))
    employed = [contact for contact in picks.people(state) if contact.company and not contact.work]
    drawn = rng.sample(employed, rng.randint(4, 6))
    return {
        "label": t(*rng.choice(_LABELS)),
        "company": company,
        "rival": rival,
        "ids": [contact.id for contact in drawn[2:]],
        "names": [contact.name for contact in CONTACTS.of(state).listed() if contact in drawn[2:]],
        "rival_ids": [contact.id for contact in drawn[:2]],
    }


def change_jobs(state: World, company: str, rival: str, ids: list[str], rival_ids: list[str]) -> None:
    for key in (*ids, *rival_ids):
        CONTACTS.of(state).contacts[key].company = company if key in ids else rival


def _new_label_id(evidence: Evidence) -> str | None:
    labels = added(CONTACTS.of(evidence.start).labels, CONTACTS.of(evidence.state).labels)
    return labels[0].id if len(labels) == 1 and same_text(labels[0].name, evidence.params["label"]) else None


def _labelled_so_far(evidence: Evidence) -> list[str]:
    """The ids of the staff who have gained the new label, and neither gained nor lost another."""
    before, after = CONTACTS.of(evidence.start).contacts, CONTACTS.of(evidence.state).contacts
    gained = {_new_label_id(evidence)}
    kept = [key for key in evidence.params["ids"] if key in after]
    return [key for key in kept if set(after[key].labels) == {*before[key].labels, *gained}]


def label_is_created(evidence: Evidence) -> bool:
    return _new_label_id(evidence) is not None


def all_staff_are_labelled(evidence: Evidence) -> bool:
    return bool(_labelled_so_far(evidence) == evidence.params["ids"])


def part_of_the_staff(evidence: Evidence) -> list[str]:
    return [f"contacts.contacts[{key}].labels" for key in _labelled_so_far(evidence)]


def label_staff(screen: PhoneScreen, t: Locale, label: str, names: list[str]) -> Moves:
    yield from moves.open_first_page(screen, t)
    yield from screen.click(t("Open menu"))
    yield from screen.click(t("Create label"))
    yield actions.type(f"{label}\n")
    yield from screen.click(t("Choose contacts"))
    for name in names:
        yield from screen.click(name, role="checkbox")
    yield actions.done()


LABEL_COMPANY = TaskSpec(
    "android/contacts/label-company",
    _('In Contacts, create the label "{label}" and add everyone who works at {company} to it.'),
    params=two_companies,
    setup=change_jobs,
    checkpoints=[
        Checkpoint(label_is_created),
        Checkpoint(all_staff_are_labelled, 3, requires=[label_is_created]),
    ],
    allowed_side_effects=[part_of_the_staff],
    oracle=label_staff,
    max_steps=34,
    tags=["hard"],
    split="train",
)


def two_strangers(rng: Random, t: Locale) -> dict[str, Any]:
    (name, other), (number, other_number) = picks.newcomers(rng, t, 2), picks.new_numbers(rng, t, 2)
    places = [t("the pottery class"), t("the running club"), t("the choir")]
    place, other_place = rng.sample(places, 2)
    texts = {number: (name, place), other_number: (other, other_place)}
    return {"name": name, "number": number, "place": place, "introductions": texts}


def introduce_them(state: World, rng: Random, t: Locale, introductions: dict[str, tuple[str, str]]) -> None:
    for number, (name, place) in introductions.items():
        text = t("Hi! We met at {place} last night. This is my number. {name}", place=place, name=name)
        receive(state, number, text, rng.randint(5, 120))


def sender_is_saved(evidence: Evidence) -> bool:
    return new_contact(evidence, evidence.params["name"], evidence.params["number"]) is not None


def save_sender(screen: PhoneScreen, t: Locale, name: str, number: str) -> Moves:
    yield from open_conversation(screen, t, number)
    yield from screen.click(t("More options"))
    yield from screen.click(t("Add contact"))
    yield actions.type(name)
    yield from moves.fill_in(screen, t)
    yield actions.done()


SAVE_SENDER = TaskSpec(
    "android/contacts/save-sender",
    _(
        "Someone I met at {place} texted me this morning. "
        "Add them to my contacts, with just their full name and their number."
    ),
    params=two_strangers,
    setup=introduce_them,
    checkpoints=[Checkpoint(sender_is_saved)],
    oracle=save_sender,
    max_steps=24,
    tags=["medium", "cross-app"],
    split="train",
)


def a_move(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    contact = rng.choice([contact for contact in picks.people(state) if contact.address])
    address, mistake = [each for each in street_addresses(rng, t, 3) if each != contact.address][:2]
    return {"id": contact.id, "name": contact.name, "address": address, "mistake": mistake}


def announce_the_move(state: World, t: Locale, id: str, address: str, mistake: str) -> None:
    number = CONTACTS.of(state).contacts[id].mobile
    texts = (
        t("I've moved! My new address is {mistake}", mistake=mistake),
        t("Oops, that's the estate agent's. Mine is {address}", address=address),
        t("Come and see it soon"),
    )
    for index, text in enumerate(texts):
        receive(state, number, text, 50 - 2 * index)


def address_is_new(evidence: Evidence) -> bool:
    return same_address(drawn_contact(evidence).address, evidence.params["address"])


def update_address(screen: PhoneScreen, t: Locale, name: str, address: str) -> Moves:
    yield from open_conversation(screen, t, name)
    yield from screen.click(name)
    yield from screen.click(t("Edit contact"))
    yield from moves.fill_in(screen, t, address=address)
    yield actions.done()


NEW_ADDRESS = TaskSpec(
    "android/contacts/address-from-text",
    _("{name} has moved, and texted me the new address. Put it in Contacts in place of the old one."),
    params=a_move,
    setup=announce_the_move,
    checkpoints=[Checkpoint(address_is_new)],
    oracle=update_address,
    max_steps=28,
    tags=["medium", "cross-app"],
    split="test",
)

TASKS = [WHOSE_NUMBER, NEXT_BIRTHDAY, LABEL_COMPANY, SAVE_SENDER, NEW_ADDRESS]
