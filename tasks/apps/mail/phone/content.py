"""The mail that the phone has besides the site's: friends, threads with several people, and drafts."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.apps.people import colleagues, friends
from gui_gym.tasks.apps.files.state import File
from gui_gym.tasks.apps.mail import content
from gui_gym.tasks.apps.mail.content import letter
from gui_gym.tasks.apps.mail.state import Mailbox

# Subject and text.
_PERSONAL = (
    (_("Photos from the lake"), _("They came out well. I will bring prints next time.")),
    (_("That bread recipe"), _("The trick is to leave the dough in the fridge overnight.")),
    (_("Your umbrella"), _("You left it at our place. It is by the door.")),
)
_RECIPE = (_("Bread.txt"), _("Mix 500 g of flour, 375 g of water, salt and yeast.\nBake for 45 minutes."))
_TO_SEVERAL = (
    (_("Team lunch next week"), _("Shall we try the new noodle place? Tell us all if you are in.")),
    (_("Team offsite in May"), _("I would like to book the venue soon. Does the plan suit everyone?")),
)
_DRAFTS = (
    (_("Leave request for April"), _("I would like to take the second week of April off.")),
    (_("Leave request for June"), _("I would like to take the last week of June off.")),
    (_("New laptop"), _("Mine no longer holds a charge. Could we order another?")),
)


def populate(rng: Random, t: Locale, now: datetime.datetime) -> Mailbox:
    mailbox = content.populate(rng, t, now)
    owner, texts = mailbox.owner, (*_PERSONAL, *_TO_SEVERAL, *_DRAFTS)
    for row, days in zip(texts, rng.sample(range(1, 13), len(texts)), strict=True):
        subject, text = map(t, row)
        person, *others = rng.sample(friends(t) if row in _PERSONAL else colleagues(t), 3)
        author, reader = (owner, person) if row in _DRAFTS else (person, owner)
        at = now - datetime.timedelta(days, minutes=-rng.randrange(600))
        message = mailbox.receive(author, subject, letter(t, reader, text, author), at)
        message.to, message.read = [reader.email], True
        if row is _PERSONAL[1]:
            mailbox.attach(message.id, document(t(_RECIPE[0]), t(_RECIPE[1]), at))
        if row in _TO_SEVERAL:
            message.cc = sorted(other.email for other in others)
        if row in _DRAFTS:
            message.folder = message.home = "drafts"
    return mailbox


def document(name: str, text: str, at: datetime.datetime) -> File:
    """A file that is not in the phone's storage, for `Mailbox.attach`."""
    overhead = 0 if name.endswith(".txt") else 61_000
    return File("", "", name, at, len(text.encode()) + overhead, text)
