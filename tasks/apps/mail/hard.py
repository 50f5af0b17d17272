"""A hard world's mailbox: months of mail from many people, with look-alikes of what tasks name."""

import datetime
from collections.abc import Iterator
from random import Random

from gui_gym import Locale
from gui_gym.apps import World, _, new_id
from gui_gym.apps.people import Person, colleagues, crowd, mobile_number
from gui_gym.tasks.apps.mail import MAIL
from gui_gym.tasks.apps.mail.content import NEWSLETTERS, WORK, letter
from gui_gym.tasks.apps.mail.state import Contact, Folder, Label, Message

MISHAPS = {"send": _("The message was not sent: the server did not answer. Try again.")}

_PROJECTS = _(
    "Granite|Heron|Indigo|Jasper|Kestrel|Lagoon|Magnet|Nimbus|Onyx|Prairie|Quartz|Rowan|Saffron|Tundra|Umber|Vista"
)
_LABELS = (_("Suppliers"), _("Suppliers (old)"), _("Finance 2025"))
# Each names a colleague, so a search for that name finds more than their own mail.
_ASIDES = (
    _("{name} has the details."),
    _("I have copied {name}, who may have more to add."),
    _("This replaces the figures that {name} sent last week."),
)
_FOLDERS: tuple[Folder, ...] = ("inbox", "archive", "sent", "trash", "spam")
_SHARES = (52, 30, 11, 5, 2)
_DAYS = 50


def harden(world: World, rng: Random) -> None:
    mailbox, t = MAIL.of(world), world.t
    people = [*crowd(t)[:98], *crowd(t)[-10:]]  # with the namesakes of the first ten
    for person in people:
        key = new_id(mailbox.contacts, person.name, person.email)
        mailbox.contacts[key] = Contact(key, person.name, person.email, mobile_number(person, t))
    for name in map(t, _LABELS):
        key = new_id(mailbox.labels, name)
        mailbox.labels[key] = Label(key, name)
    topics = [*_work(rng, t), *_look_alikes(rng, t, list(mailbox.messages.values()))]
    frame, labels = letter(t, Person("{0}", ""), "{1}", Person("{2}", "")), list(mailbox.labels)[3:]
    folders, team = rng.choices(_FOLDERS, _SHARES, k=len(topics)), colleagues(t)
    asides, midnight = list(map(t, _ASIDES)), world.now.replace(hour=0, minute=0)
    for (subject, text), folder in zip(topics, folders, strict=True):
        person, mentioned = rng.choice(people), rng.choice(team)
        author, reader = (mailbox.owner, person) if folder == "sent" else (person, mailbox.owner)
        has_aside = rng.random() < 0.3
        text += f"\n\n{rng.choice(asides).format(name=mentioned.name)}" if has_aside else ""
        at = midnight - datetime.timedelta(rng.randrange(_DAYS), minutes=-rng.randrange(420, 1260))
        at -= datetime.timedelta(at >= world.now)
        body = frame.format(reader.name.split()[0], text, author.name.split()[0])
        message = mailbox.receive(author, subject, body, at)
        message.folder, message.home = folder, "sent" if folder == "sent" else "inbox"
        message.to, message.cc = [reader.email], [mentioned.email] * has_aside
        message.read = folder != "inbox" or rng.random() < 0.85
        message.labels = [rng.choice(labels)] if rng.random() < 0.1 else []


def _work(rng: Random, t: Locale) -> Iterator[tuple[str, str]]:
    """Subjects and texts. Some come in several versions, with other numbers."""
    versions = [t("{subject} (v{number})", subject="{}", number=n) for n in (2, 3)]
    rows = [(t(subject), t(text)) for subject, text in WORK.items()]
    for project in t(_PROJECTS).split("|"):
        for subject, text in rows:
            for version in ("{}", *versions)[: rng.choice((1, 1, 1, 2, 3))]:
                title = version.format(subject.format(project=project))
                yield title, text.format(project=project, number=rng.randint(3, 40))


def _look_alikes(rng: Random, t: Locale, messages: list[Message]) -> Iterator[tuple[str, str]]:
    """Other people's mail about the messages and the newsletters that are there."""
    question = t('Have you seen "{}"? I would like to talk it through.')
    subject = t('Question about "{}"')
    for name in (*(each.subject for each in rng.sample(messages, 20)), *(t(row[0]) for row in NEWSLETTERS)):
        yield subject.format(name), question.format(name)
