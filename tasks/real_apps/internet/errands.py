"""Carrying facts between the intranet and the mail."""

import re
from dataclasses import replace
from random import Random

from gui_gym import Evidence, Locale, Screen, actions, answers
from gui_gym.apps import Moves, added, same_text
from gui_gym.apps.people import colleagues
from gui_gym.envs.desktop.files.contacts import Contact
from gui_gym.envs.desktop.files.home import Home
from gui_gym.tasks.desktop.authoring import shuffled
from gui_gym.tasks.real_apps.chromium import moves as web
from gui_gym.tasks.real_apps.chromium.checks import was_sent
from gui_gym.tasks.real_apps.chromium.intranet import CITIES, DEVICES, REPORTED, intranet
from gui_gym.tasks.real_apps.desktop_kit import CHROMIUM, THUNDERBIRD, Params, task
from gui_gym.tasks.real_apps.thunderbird import moves as mail
from gui_gym.tasks.real_apps.thunderbird.checks import greeted, is_number, own_words, replies
from gui_gym.tasks.real_apps.thunderbird.post import ago, contact_key, mailbox_of, post, receive

_TRIPS = ("Question about my trip", "Before I book", "Trip next month", "Travel question")
_FAULTS = ("Something is broken", "Can you report this?", "Trouble this morning", "It stopped working")


def travel_questions(home: Home, rng: Random, t: Locale) -> None:
    home.facts["questions"] = []
    for person, subject, city in zip(
        colleagues(t), shuffled(rng, _TRIPS), shuffled(rng, CITIES), strict=False
    ):
        column = rng.randrange(2)
        wanted = ("hotel limit per night", "meal allowance per day")[column]
        text = f"I am going to {city} in April. What is the {wanted} there?"
        key = receive(home, person, subject, text, ago(rng, 1), is_read=False)
        asked = {"name": person.name, "key": key, "subject": subject}
        home.facts["questions"].append(asked | {"amount": home.facts["limits 2026"][city][column]})


def a_question(state: Home, rng: Random) -> Params:
    return dict(rng.choice(state.facts["questions"]))


def reply_gives_the_amount(e: Evidence) -> bool:
    asked, names = mailbox_of(e.start).mails[e.params["key"]], greeted(e)
    context = f"{e.instruction}\n{asked.body}"
    return any(
        not reply.attachments
        and answers.message(
            re.sub(r"/ ?(?=night|day)", " per ", own_words(reply, asked)),
            e.params["amount"],
            context=context,
            names=names,
        )
        for reply in replies(e, e.params["key"])
    )


def answer_by_mail(screen: Screen, subject: str, amount: int) -> Moves:
    yield from mail.read(screen, subject)
    yield actions.open("chromium")
    yield from web.follow(screen, "Policies", "Travel policy 2026")
    yield actions.open("thunderbird")
    yield from screen.click("Reply", role="button")
    yield actions.type(f"It is ${amount}.")
    yield from mail.send(screen)
    yield actions.done()


def a_colleague(state: Home, rng: Random, t: Locale) -> Params:
    person = rng.choice(colleagues(t)[:8])
    number = state.facts["mobiles"][person.name]
    return {"name": person.name, "address": person.email, "key": contact_key(person), "number": number}


def forget_the_contact(home: Home, key: str) -> None:
    del mailbox_of(home).contacts[key]


def contact_is_added(e: Evidence) -> bool:
    """Its name may be only the one on display, or only in parts."""
    name, bare = e.params["name"], Contact("", (e.params["address"],))
    return any(
        all(same_text(each, name) for each in list(filter(None, (contact.name, contact.full_name))) or [""])
        and [is_number(each, e.params["number"]) for each in contact.phones] == [True]
        and replace(contact, name="", full_name="", phones=()) == bare
        for contact in added(mailbox_of(e.start).contacts, mailbox_of(e.state).contacts)
    )


def add_contact(screen: Screen, name: str, address: str, number: str) -> Moves:
    yield from web.follow(screen, "People", name)
    yield actions.open("thunderbird")
    yield from screen.click("Address Book (Ctrl+2)", role="button")
    yield from screen.click("New Contact", role="button")
    yield actions.type(name.replace(" ", "\t\t"))  # past the button for a middle name
    yield from screen.fill("Email address", address)
    yield from mail.scroll_to_phones(screen)
    yield from screen.click("Add phone number", role="button")
    yield from screen.fill("Phone number", number)
    yield from screen.click("Save", role="button")
    yield actions.done()


def broken_devices(home: Home, rng: Random, t: Locale) -> None:
    home.facts["faults"] = []
    tags = iter(rng.sample(range(1000, 9999), 8))
    for person, subject, device in zip(
        colleagues(t), shuffled(rng, _FAULTS), shuffled(rng, DEVICES), strict=False
    ):
        tag, spare, can_work = f"NW-{next(tags)}", f"NW-{next(tags)}", rng.random() < 0.5
        outlook = (
            f"I have borrowed {spare}, so I can go on working."
            if can_work
            else f"The spare, {spare}, is lent out, so I cannot work at all."
        )
        text = f"My {device.lower()} does not turn on. Its asset tag is {tag}.\n{outlook}"
        receive(home, person, subject, text, ago(rng, 1), is_read=False)
        fields = {"Reported for": person.name, "Device": device, "Asset tag": tag}
        fields["Can still work"] = "Yes" if can_work else "No"
        home.facts["faults"].append({"name": person.name, "subject": subject, "fields": fields})


def a_fault(state: Home, rng: Random) -> Params:
    return dict(rng.choice(state.facts["faults"]))


def fault_is_reported(e: Evidence) -> bool:
    return was_sent(e, REPORTED, e.params["fields"])


def report_fault(screen: Screen, subject: str, fields: dict[str, str]) -> Moves:
    yield from mail.read(screen, subject)
    yield actions.open("chromium")
    yield from web.follow(screen, "Help desk")
    for name in ("Reported for", "Asset tag"):
        yield from web.enter(screen, name, fields[name])
    for name in ("Device", "Can still work"):
        yield from screen.click(fields[name], role="radio")
    yield from screen.click("Send report", role="button")
    yield actions.done()


TASKS = [
    task(
        "internet/travel-question",
        "{name} has mailed me a question about a trip. Look up the answer in the travel policy that is in "
        "force on the intranet, and reply to that mail with just the amount.",
        files=[intranet, post, travel_questions],
        needs=[THUNDERBIRD, CHROMIUM],
        start="thunderbird",
        params=a_question,
        checkpoints=[reply_gives_the_amount],
        oracle=answer_by_mail,
        max_steps=25,
        tags=["medium"],
        split="train",
    ),
    task(
        "internet/add-colleague",
        "Add {name} to Thunderbird's Personal Address Book, with the email address and the mobile number "
        "from the intranet. Fill in nothing else but the name.",
        files=[intranet, post],
        needs=[CHROMIUM, THUNDERBIRD],
        start="chromium",
        params=a_colleague,
        setup=forget_the_contact,
        checkpoints=[contact_is_added],
        oracle=add_contact,
        max_steps=32,
        tags=["medium"],
        split="train",
    ),
    task(
        "internet/report-fault",
        "{name} has mailed me about a broken device. Report it with the help desk's form on the intranet, "
        "under the sender's full name.",
        files=[intranet, post, broken_devices],
        needs=[THUNDERBIRD, CHROMIUM],
        start="thunderbird",
        params=a_fault,
        checkpoints=[fault_is_reported],
        oracle=report_fault,
        max_steps=28,
        tags=["medium"],
        split="test",
    ),
]
