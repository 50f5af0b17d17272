"""A seeded mailbox: that of an office manager, in the ten weeks before the task's date."""

import datetime
import itertools
from random import Random
from typing import Any

from gui_gym import Locale
from gui_gym.apps.people import Person, colleagues, friends, given_name, me
from gui_gym.core.task import DEFAULT_CLOCK
from gui_gym.tasks.real_apps.roundcube import texts
from gui_gym.tasks.real_apps.roundcube.state import Attachment, Contact, Identity, Mail

OWNER = me(Locale())
COLLEAGUES = tuple(colleagues(Locale()))
COMPANY = "Northwind"

_NAMES = {person.email: person.name for person in (OWNER, *COLLEAGUES)}
_FOLDERS = (
    *("INBOX", "Drafts", "Sent", "Junk", "Trash", "Archive", "Invoices"),
    *("Projects", "Projects.Office move", "Projects.Summer party", "Reading"),
)
_DESKS = (("Facilities", "facilities"), ("Front Desk", "frontdesk"), ("Events", "events"))
_DAYS = [DEFAULT_CLOCK.date() - datetime.timedelta(ago) for ago in range(69, 0, -1)]
_WORKDAYS = [day for day in _DAYS if day.weekday() < 5]


class World:
    """All that an account starts with."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.folders, self.responses = _FOLDERS, texts.RESPONSES
        self.groups = rng.sample(texts.GROUPS, 4)
        self.mails: list[Mail] = []
        self.contacts: list[Contact] = []
        self.identities: list[Identity] = []
        self._strangers = list(
            zip(*(rng.sample(each, 24) for each in (texts.FIRST_NAMES, texts.SURNAMES)), strict=True)
        )
        self._lines = rng.sample(range(500), 60)

    def add(self, sender: Person, subject: str, body: str, day: datetime.date, **fields: Any) -> Mail:
        """At some time of a working day. Only recent mail in the inbox may be unread."""
        minute = datetime.timedelta(minutes=self.rng.randrange(8 * 60, 18 * 60))
        is_new = (
            fields.get("folder", "INBOX") == "INBOX" and day >= _WORKDAYS[-10] and self.rng.random() < 0.6
        )
        fields = {"to": (OWNER.email,), "cc": (), "folder": "INBOX", "seen": not is_new, **fields}
        mail = Mail(
            id=f"{self.rng.getrandbits(48):012x}",
            sender=sender.email,
            sender_name=sender.name,
            subject=subject,
            body=body,
            date=datetime.datetime.combine(day, datetime.time()) + minute,
            names=tuple(_NAMES[address] for address in (*fields["to"], *fields["cc"])),
            **fields,
        )
        self.mails.append(mail)
        return mail

    def days(self, count: int, within: int = len(_WORKDAYS)) -> list[datetime.date]:
        """Different ones among the last working days, oldest first."""
        return sorted(self.rng.sample(_WORKDAYS[-within:], count))

    def stranger(self, domain: str) -> Person:
        first, last = self._strangers.pop()
        # Never "first.last": Roundcube's form drops a name that it could guess from the address.
        box = self.rng.choice([f"{first[0]}{last}", f"{first}{last[0]}", f"{last}.{first[0]}"])
        return Person(f"{first} {last}", f"{box.lower()}@{domain}.example")

    def phone(self) -> str:
        """From the ranges kept for fiction."""
        area, line = divmod(self._lines.pop(), 100)
        return f"{(206, 312, 415, 503, 617)[area]}-555-01{line:02}"

    def add_contact(
        self, person: Person, firm: str = "", job: str = "", groups: tuple[int, ...] = ()
    ) -> None:
        first_name, surname = person.name.split()
        card = Contact(
            name=person.name,
            first_name=first_name,
            surname=surname,
            emails=(person.email,),
            phones=(self.phone(),),
            labels=("WORK", "WORK") if firm else ("HOME", "CELL"),
            organization=firm,
            job_title=job,
            groups=groups,
        )
        self.contacts.append(card)


def world(rng: Random) -> World:
    made = World(rng)
    for part in (
        _identities,
        _people,
        _notes,
        _meetings,
        _vendors,
        _prospects,
        _newsletters,
        _alerts,
        _venues,
    ):
        part(made)
    _drafts_and_junk(made)
    rng.shuffle(made.contacts)
    return made


def _letter(reader: str, text: str, writer: str) -> str:
    return f"Hi {given_name(reader)},\n\n{text}\n\n{given_name(writer)}"


def _identities(world: World) -> None:
    own = f"{OWNER.name}\nOffice Manager, {COMPANY}"
    world.identities.append(
        Identity(name=OWNER.name, email=OWNER.email, organization=COMPANY, signature=own, is_default=True)
    )
    for desk, box in world.rng.sample(_DESKS, 2):
        name, signature = f"{COMPANY} {desk}", f"{COMPANY} {desk}\nExtension {world.rng.randrange(200, 700)}"
        world.identities.append(
            Identity(name=name, email=f"{box}@northwind.example", organization=COMPANY, signature=signature)
        )


def _people(world: World) -> None:
    rng = world.rng
    members = [rng.sample(COLLEAGUES, rng.randint(3, 5)) for _ in world.groups]
    for person in COLLEAGUES:
        groups = tuple(key for key, people in enumerate(members, 1) if person in people)
        world.add_contact(person, COMPANY, rng.choice(texts.ROLES), groups)
    for person in rng.sample(friends(Locale()), 4):
        world.add_contact(person)


def _notes(world: World) -> None:
    """Two from each colleague, a few of them answered."""
    rng = world.rng
    notes = iter(rng.sample(texts.NOTES, 2 * len(COLLEAGUES)))
    for person in COLLEAGUES:
        for day in world.days(2):
            subject, text, filed = next(notes)
            folder = rng.choices(["INBOX", filed, "Trash"], [11, 8, 1])[0]
            body = _letter(OWNER.name, text, person.name)
            note = world.add(person, subject, body, day, folder=folder, flagged=rng.random() < 0.08)
            if folder != "INBOX" and day != _WORKDAYS[-1] and rng.random() < 0.5:
                reply = _letter(person.name, "Thanks for telling me. I will look into it.", OWNER.name)
                later = _WORKDAYS[_WORKDAYS.index(day) + 1]
                world.add(
                    OWNER, f"Re: {subject}", reply, later, to=(person.email,), folder="Sent", parent=note.id
                )


def _meetings(world: World) -> None:
    """Threads in which the time is moved once or twice, and a last proposal may be turned down."""
    rng = world.rng
    for topic in rng.sample(texts.MEETINGS, 3):
        host, *guests = people = rng.sample(COLLEAGUES, 3)
        first, second, third = (f"{m // 60}:{m % 60:02}" for m in rng.sample(range(9 * 60, 17 * 60, 15), 3))
        ruling = rng.choice(
            [
                f"{third} does not work for me, so we stay with {second}.",
                f"Fine, not {second} then. We start at {third}.",
            ]
        )
        turns = (
            (
                host,
                f"Shall we meet on March {rng.choice([17, 18, 19, 24, 25])} at {first}? An hour should do.",
            ),
            (guests[0], f"I am with a customer until shortly before. Could we say {second}?"),
            (guests[1], f"I could manage that, though {third} would suit me better."),
            (host, ruling),
            (rng.choice(guests), rng.choice(texts.AFTERTHOUGHTS)),
        )
        parent = ""
        for (person, text), day in zip(turns, world.days(len(turns), within=12), strict=True):
            others = tuple(each.email for each in people if each != person)
            subject, body = (
                f"Re: {topic}" if parent else topic,
                f"Hi all,\n\n{text}\n\n{given_name(person.name)}",
            )
            parent = world.add(person, subject, body, day, cc=others, parent=parent).id


def _vendors(world: World) -> None:
    """Their people, and two or three invoices a month, most of them filed. One is chased with a reminder."""
    rng = world.rng
    pairs = rng.sample(range(0, len(texts.VENDORS), 2), 2)  # of names that look alike
    numbers = iter(rng.sample(range(4100, 4900), 40))
    for firm, domain, services in [texts.VENDORS[pair + second] for pair in pairs for second in (0, 1)]:
        for job in rng.sample(texts.JOBS, rng.randint(3, 4)):
            world.add_contact(world.stranger(domain), firm, job)
        sender = Person(firm, f"billing@{domain}.example")
        for month, count in ((1, rng.randint(2, 3)), (2, rng.randint(2, 3)), (3, 1)):
            days = sorted(rng.sample([day for day in _WORKDAYS if day.month == month], count))
            for day in days:
                number, service, cents = (
                    next(numbers),
                    rng.choice(services),
                    rng.randrange(8_000, 190_000, 50),
                )
                due = f"Amount due: ${cents / 100:,.2f}\n\n{firm}"
                sheet = Attachment(f"invoice-{number}.csv", f"item,amount\n{service},{cents / 100:.2f}\n")
                body = f"Hello,\n\nOur invoice for {service} is attached.\n\n{due}"
                folder = "INBOX" if month == 3 else "Invoices"
                world.add(sender, f"Invoice {number}", body, day, attachments=(sheet,), folder=folder)
                if day == days[0] and month < 3 and rng.random() < 0.6:
                    body = f"Hello,\n\nWe have not yet had your payment for invoice {number}.\n\n{due}"
                    later = day + datetime.timedelta(7)
                    world.add(sender, f"Reminder: invoice {number}", body, later, folder="Invoices")


def _prospects(world: World) -> None:
    rng = world.rng
    for firm, domain, subject, text in rng.sample(texts.PROSPECTS, 3):
        person = world.stranger(domain)
        numbers = rng.sample([f"{kind}: {world.phone()}" for kind in ("Office", "Mobile", "Fax")], 3)
        signature = "\n".join([person.name, rng.choice(texts.JOBS[:2]), firm, *numbers])
        world.add(person, subject, f"Dear Alex,\n\n{text}\n\nKind regards,\n{signature}", *world.days(1))


def _newsletters(world: World) -> None:
    """A colleague mentions each, so a search for the title finds more than its sender's mail."""
    rng = world.rng
    for title, domain, headlines in rng.sample(texts.NEWSLETTERS, 3):
        count, first = rng.randint(4, 6), rng.randrange(20, 200)
        issues = []
        for number, headline, day in zip(
            itertools.count(first), rng.sample(headlines, count), world.days(count)
        ):
            body = f"In this issue: {headline.lower()}, your letters, and dates for the diary.\n\n{title}"
            issues.append(
                world.add(Person(title, f"news@{domain}.example"), f"No. {number}: {headline}", body, day)
            )
        person, issue = rng.choice(COLLEAGUES), rng.choice(issues[:-1])
        body = _letter(OWNER.name, f'Did you see "{issue.subject}"? It could be useful for us.', person.name)
        world.add(person, f"Worth a look in {title}", body, _WORKDAYS[_WORKDAYS.index(issue.date.date()) + 1])


def _alerts(world: World) -> None:
    """One of each system's oldest three is flagged, and so is a later one."""
    rng = world.rng
    for name, box, events in rng.sample(texts.MONITORS, 2):
        flagged = (rng.randrange(3), rng.randrange(3, 8))
        for index, day in enumerate(world.days(8)):
            event = rng.choice(events)
            subject, body = (
                f"Alert {rng.randrange(10_000, 99_999)}: {event}",
                f"{event}. Please do not reply.",
            )
            world.add(Person(name, f"{box}@alerts.example"), subject, body, day, flagged=index in flagged)


def _venues(world: World) -> None:
    """Each sends its guide, then one with new codes, and then a mail with no codes."""
    rng = world.rng
    for venue, domain in rng.sample(texts.VENUES, 3):
        sender = Person(venue, f"bookings@{domain}.example")
        mails = (
            ("Your booking", "Thank you for booking with us. Our visitor guide is attached."),
            (
                "Changes for your visit",
                "We have changed our locks. Please use the attached guide from now on.",
            ),
            ("Lunch menu", "Here is this season's menu. Tell us about any allergies."),
        )
        for (subject, text), day in zip(mails, world.days(3, within=30), strict=True):
            codes = zip(
                ("Front door", "Car park", "Storeroom"), rng.sample(range(1000, 9999), 3), strict=True
            )
            guide = "".join(f"{place} code: {code}\n" for place, code in codes)
            file = Attachment("visitor-guide.txt", f"{venue}: visitor guide\n\nWe open at eight.\n\n{guide}")
            if subject == "Lunch menu":
                file = Attachment("menu.txt", "Leek soup\nRoast vegetables with barley\nApple tart\n")
            world.add(sender, subject, f"Dear Alex,\n\n{text}\n\n{venue}", day, attachments=(file,))


def _drafts_and_junk(world: World) -> None:
    rng = world.rng
    drafts = rng.sample(texts.DRAFTS, 2) * 2  # each to two people
    for (subject, text), person, day in zip(drafts, rng.sample(COLLEAGUES, 4), world.days(4, 8), strict=True):
        world.add(
            OWNER, subject, _letter(person.name, text, OWNER.name), day, to=(person.email,), folder="Drafts"
        )
    for (name, address, subject, text), day in zip(rng.sample(texts.JUNK, 3), world.days(3, 15), strict=True):
        world.add(Person(name, address), subject, text, day, folder="Junk", seen=False)
