"""Seeded mail and contacts."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps import _, new_id
from gui_gym.apps.people import Person, colleagues, me
from gui_gym.tasks.apps.mail.state import Contact, Folder, Label, Mailbox, Message

PROJECTS = (_("Atlas"), _("Beacon"), _("Cedar"), _("Delta"), _("Ember"), _("Fjord"))

# The body for each subject. Each appears for two projects, as look-alikes.
WORK = {
    _("{project} kickoff notes"): _(
        "Thanks for joining the kickoff. "
        "We agreed on {number} milestones for {project}. I will share the owners soon."
    ),
    _("{project} budget review"): _(
        "Finance has been through the {project} numbers. "
        "We are {number}% under plan, because the hardware order slipped."
    ),
    _("Design feedback on {project}"): _(
        "I left {number} comments on the latest {project} mock-ups. "
        "The onboarding screen needs the most attention."
    ),
    _("{project} weekly update"): _(
        "This week the {project} team closed {number} tickets. "
        "The migration is on schedule and testing starts on Monday."
    ),
    _("Contract draft for {project}"): _(
        "Legal sent back the {project} contract with changes to section {number}. "
        "Could you read it before we sign?"
    ),
    _("{project} launch checklist"): _(
        "There are {number} open items on the {project} launch list. "
        "Support training is the only one that worries me."
    ),
    _("Customer interviews for {project}"): _(
        "We have booked {number} customer interviews for {project}. "
        "Tell me if you would like to sit in on any of them."
    ),
    _("{project} security review"): _(
        "The review of {project} found {number} minor issues and nothing critical. "
        "The full report is on the wiki."
    ),
    _("Hiring for the {project} team"): _(
        "We have {number} candidates in the final round for {project}. "
        "Are you free for an interview next week?"
    ),
    _("{project} retrospective"): _(
        "The {project} retro raised {number} action items. Shorter stand-ups got the most votes."
    ),
    _("Slides for the {project} demo"): _(
        "The {project} deck is down to {number} slides. I moved the pricing page to the appendix."
    ),
    _("{project} vendor shortlist"): _(
        "I compared {number} vendors for {project}. Two can deliver before the end of the quarter."
    ),
}
_WORK_FOLDERS: dict[Folder, int] = {"inbox": 14, "archive": 6, "sent": 3, "trash": 1}
# Sender, address and subjects.
NEWSLETTERS = (
    (
        _("Morning Brief"),
        "news@morningbrief.example",
        (
            _("Markets open higher"),
            _("What remote work changed"),
            _("The week in five charts"),
            _("Why trains are back"),
        ),
    ),
    (
        _("Design Weekly"),
        "hello@designweekly.example",
        (
            _("Type scales that work"),
            _("A guide to empty states"),
            _("Colour for dashboards"),
            _("Icons, revisited"),
        ),
    ),
    (
        _("City Runners"),
        "club@cityrunners.example",
        (_("Sunday long run"), _("Spring race entries open"), _("New club shirts"), _("Track night moved")),
    ),
)
_SPAM = (
    (_("Prize Desk"), _("You have been selected")),
    (_("Quick Loans"), _("Cash in ten minutes")),
    (_("Account Team"), _("Verify your details now")),
)
AREAS = (206, 312, 415, 503, 617)
_LABELS = (_("Finance"), _("Follow up"), _("Reading"))


def populate(rng: Random, t: Locale, now: datetime.datetime) -> Mailbox:
    mailbox, people = Mailbox(me(t)), colleagues(t)
    for person in people:
        key = new_id(mailbox.contacts, person.name, person.email)
        mailbox.contacts[key] = Contact(key, person.name, person.email, phone_number(rng, t))
    for name in map(t, _LABELS):
        key = new_id(mailbox.labels, name)
        mailbox.labels[key] = Label(key, name)
    minutes_ago = iter(rng.sample(range(20, 14 * 24 * 60, 7), 200))

    def deliver(sender: Person, subject: str, body: str, folder: Folder = "inbox") -> Message:
        at = now - datetime.timedelta(minutes=next(minutes_ago))
        if not 7 <= at.hour < 21:
            at -= datetime.timedelta(hours=11)
        message = mailbox.receive(sender, subject, body, at)
        message.folder, message.read = folder, rng.random() < 0.65
        return message

    folders: list[Folder] = [folder for folder, count in _WORK_FOLDERS.items() for _ in range(count)]
    rng.shuffle(folders)
    for subject, text in WORK.items():
        for project in rng.sample(PROJECTS, 2):
            person, folder = rng.choice(people), folders.pop()
            blanks = {"project": t(project), "number": rng.randint(3, 14)}
            author, reader = (mailbox.owner, person) if folder == "sent" else (person, mailbox.owner)
            body = letter(t, reader, t(text, **blanks), author)
            message = deliver(author, t(subject, **blanks), body, folder)
            message.to, message.read = [reader.email], message.read or folder != "inbox"
            message.home = "sent" if folder == "sent" else "inbox"
            message.starred = rng.random() < 0.15 and folder == "inbox"
            message.labels = [rng.choice(list(mailbox.labels))] if rng.random() < 0.2 else []
    for name, address, subjects in NEWSLETTERS:
        for subject in rng.sample(subjects, rng.randint(2, 4)):
            body = t("In this issue: {}, and our picks of the week.").format(t(subject))
            deliver(Person(t(name), address), t(subject), body)
    for number, (name, subject) in enumerate(_SPAM):
        body = t("Reply today with your card number to go ahead.")
        deliver(Person(t(name), f"offers{number}@bulk.example"), t(subject), body, "spam")
    return mailbox


def letter(t: Locale, reader: Person, text: str, author: Person) -> str:
    """The text with a greeting and a signature. Some languages use full names there."""
    return t(
        "Hi {reader},\n\n{text}\n\n{author}",
        reader=reader.name.split()[0],
        text=text,
        author=author.name.split()[0],
        full_reader=reader.name,
        full_author=author.name,
    )


def phone_number(rng: Random, t: Locale) -> str:
    return written_number(t, rng.choice(AREAS), rng.randrange(100))


def written_number(t: Locale, area: int, line: int) -> str:
    return t("{area}-555-01{line:02}", area=area, line=line, area2=area % 100)
