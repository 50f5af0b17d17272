"""The mail and contacts of someone who buys for Northwind. All of it is fictional."""

import datetime
from random import Random
from typing import Any

from gui_gym import Locale
from gui_gym.apps import new_id
from gui_gym.apps.people import Person, colleagues, given_name, me
from gui_gym.core.task import DEFAULT_CLOCK
from gui_gym.envs.desktop.files.contacts import Contact, MailingList
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.mailbox import Filter, Mailbox
from gui_gym.envs.desktop.files.mails import Mail
from gui_gym.tasks.desktop.authoring import shuffled
from gui_gym.tasks.desktop.goods import companies

PROJECTS = ("Atlas", "Beacon", "Cedar")
FOLDERS = ("Invoices", "Newsletters", "Projects", *(f"Projects/{name}" for name in PROJECTS))

_TITLES = ("Buyer", "Accountant", "Sales lead", "Analyst", "Office manager", "Engineer")
_TOPICS = (
    ("Notes from Monday", "I have put the notes in the shared folder. Add what I missed."),
    ("Lunch next week?", "The new place on Pine Street has opened. Shall we try it?"),
    ("Draft agenda", "Three items so far: budget, hiring and the move."),
    ("Parking changes", "The lower deck is closed until the end of the month."),
    ("Slides for the review", "They are nearly done. I still need your figures."),
    ("Out on Friday", "I will be back on Monday, and will not read mail."),
    ("Samples have arrived", "They are at the front desk, in two boxes."),
    ("Timeline", "We are a week behind, but the launch date holds."),
    ("Kickoff", "Thank you for coming. The next meeting is in two weeks."),
    ("Open questions", "Who signs off on the design, and by when?"),
    ("Stock count", "We count the back room on the last day of the month."),
    ("New badge readers", "Your old badge will go on working."),
    ("Feedback on the draft", "It reads well. I would shorten the second part."),
    ("Team photo", "Please be in the lobby at noon."),
    ("Delivery window", "The carrier now comes between nine and eleven."),
    ("Training dates", "There are still places in both sessions."),
    ("Budget check", "We have used a little under half so far."),
    ("Visitor on Tuesday", "Could you meet her at the front desk?"),
    ("Printer on the third floor", "It has new toner and works again."),
    ("Holiday calendar", "Please enter your summer dates soon."),
    ("Risks", "The main one is still the late parts."),
    ("Status update", "Nothing is blocked this week."),
    ("Customer visit", "It went well, and they want a second offer."),
    ("Desk move", "I sit by the window now, next to Support."),
    ("Survey results", "Most people want fewer meetings."),
    ("Fire drill", "It is on Wednesday morning. Use the east stairs."),
)


def mailbox_of(home: Home) -> Mailbox:
    """An empty one if the profile cannot be read."""
    found = home.profiles.get("thunderbird")
    return found if isinstance(found, Mailbox) else Mailbox()


def sender(person: Person) -> str:
    return f"{person.name} <{person.email}>"


def billing(supplier: str) -> Person:
    return Person(supplier, f"billing@{supplier.lower().replace(' ', '')}.example")


def ago(rng: Random, days: int) -> datetime.datetime:
    """A time in that day's working hours."""
    return DEFAULT_CLOCK.replace(tzinfo=None) - datetime.timedelta(days, minutes=rng.randint(-450, 60))


def receive(
    home: Home, person: Person, subject: str, text: str, date: datetime.datetime, **fields: Any
) -> str:
    """Returns the new mail's key."""
    box = mailbox_of(home)
    body = f"Hi {given_name(box.identity['name'])},\n\n{text}\n\n{person.name}"
    key = new_id(box.mails, person.email, subject, date)
    box.mails[key] = Mail(
        sender(person), (box.identity["address"],), subject, body, date, **{"folder": "Inbox", **fields}
    )
    return key


def post(home: Home, rng: Random, t: Locale) -> None:
    """The first eight colleagues each have mail in the Inbox. Nothing there is from the last two days."""
    box, people = Mailbox(folders=dict.fromkeys(FOLDERS, True)), colleagues(t)
    home.profiles["thunderbird"] = box
    box.identity |= {"name": me(t).name, "address": me(t).email}
    topics = iter(shuffled(rng, _TOPICS))
    for person in [*people[:4] * 3, *people[4:8]]:
        flags = {"is_read": rng.random() < 0.7, "is_starred": rng.random() < 0.15}
        tags = (rng.choice(("Work", "To Do")),) * (rng.random() < 0.15)
        subject, text = next(topics)
        receive(home, person, subject, text, ago(rng, rng.randint(3, 24)), tags=tags, **flags)
    for folder in (*FOLDERS[3:] * 2, "Archives", "Trash"):
        subject, text = next(topics)
        receive(home, rng.choice(people), subject, text, ago(rng, rng.randint(20, 70)), folder=folder)
    for folder in ("Sent", "Drafts"):
        (subject, text), person = next(topics), rng.choice(people)
        box.mails[folder.lower()] = Mail(sender(me(t)), (person.email,), subject, text, ago(rng, 5), folder)
    digest = Person("Office Weekly", "news@officeweekly.example")
    for week in range(1, 4):
        text = "This week: standing desks, paper prices and quiet keyboards."
        receive(
            home, digest, f"Office Weekly, issue {90 - week}", text, ago(rng, 7 * week), folder="Newsletters"
        )
    box.filters["Newsletters"] = Filter(
        "Newsletters", f"AND (from,contains,{digest.email})", ("Move to folder: Newsletters",)
    )
    _invoices(home, rng, t)
    for person, line in zip(people, rng.sample(range(100, 200), len(people)), strict=True):
        details = {"TITLE": rng.choice(_TITLES)}
        box.contacts[contact_key(person)] = Contact(
            person.name, (person.email,), (f"206-555-0{line}",), details
        )
    box.lists["lunch"] = MailingList("Lunch group", tuple(sorted(map(contact_key, people[-2:]))))


def contact_key(person: Person) -> str:
    return person.email.partition("@")[0].replace(".", "-")


def _invoices(home: Home, rng: Random, t: Locale) -> None:
    """Each supplier's are from January, twice February, and March. One of February's is not yet filed."""
    numbers, amounts = iter(rng.sample(range(2000, 9000), 12)), iter(rng.sample(range(120, 1900), 12))
    home.facts["invoices"] = {}
    for supplier in companies(t)[:3]:
        days = (rng.randint(42, 60), rng.randint(26, 38), rng.randint(13, 24), rng.randint(3, 10))
        home.facts["invoices"][supplier] = listed = []
        for age, folder in zip(days, ("Invoices", "Invoices", "Inbox", "Invoices"), strict=True):
            number, amount = next(numbers), next(amounts)
            text = f"Invoice {number} comes to ${amount:,}.00, and is due in 30 days."
            files = {
                f"invoice-{number}.txt": f"{supplier}\nInvoice {number}\nTotal: ${amount:,}.00\n".encode()
            }
            key = receive(
                home,
                billing(supplier),
                f"Invoice {number}",
                text,
                ago(rng, age),
                folder=folder,
                attachments=files,
            )
            listed.append((key, amount))
