"""The address book of a hard world: the whole crowd, whose namesakes differ in company and number."""

import datetime
from random import Random

from gui_gym.apps import World, _, people
from gui_gym.tasks.apps.bulk import pairs, pieces
from gui_gym.tasks.apps.contacts import CONTACTS
from gui_gym.tasks.apps.contacts.content import street_addresses
from gui_gym.tasks.apps.contacts.numbers import fictional_numbers, respelled
from gui_gym.tasks.apps.contacts.state import Contact

MISHAPS = {"save": _("Not saved: the account could not sync. Try again.")}

_BRANDS = _("Ashgrove|Ashford|Millbrook|Millstone|Redwing|Redwood")
_TRADES = _("Consulting|Insurance|Media|Textiles|Engineering|Robotics")
_LABELS = _("Neighbours|School parents|Football|Conference|Former book club")
# A search for a name or a company also finds those whose note mentions it.
_NOTES = (
    _("Introduced by {name}"),
    _("Used to share an office with {name}"),
    _("Used to work at {company}"),
    _("Old number, no longer in use: {number}"),
)
_COMPANIES = 24  # no divisor of the distance between namesakes in the crowd


def harden(world: World, rng: Random) -> None:
    book, t = CONTACTS.of(world), world.t
    wording, own = t("{brand} {trade}"), book.named(people.colleagues(t)[0].name)
    companies = [
        wording.format(brand=brand, trade=trade)
        for brand, trade in pairs(rng, _COMPANIES, pieces(t, _BRANDS), pieces(t, _TRADES))
    ]
    crowd = []
    for place, person in enumerate(people.crowd(t)):
        contact = book.add(person.name, email=person.email, mobile=people.mobile_number(person, t))
        if person.email.partition("@")[2] == own.email.partition("@")[2]:
            contact.company, contact.labels = own.company, list(own.labels)
        else:
            contact.company = companies[place % _COMPANIES]
        crowd.append(contact)
    for label in (book.add_label(name) for name in pieces(t, _LABELS)):
        for contact in rng.sample(crowd, rng.randint(6, 18)):
            contact.label(label.id)
    for contact in rng.sample(crowd, 5):
        contact.starred = True
    _add_details(world, rng, crowd, companies)


def _add_details(world: World, rng: Random, crowd: list[Contact], companies: list[str]) -> None:
    t, names = world.t, [person.name for person in people.everyone(world.t)]
    lines = (respelled(rng, number) for number in fictional_numbers(rng, t, (564, 667, 725), 120))
    for contact in rng.sample(crowd, 50):
        contact.work = next(lines)
    for contact, address in zip(rng.sample(crowd, 30), street_addresses(rng, t, 30), strict=True):
        contact.home, contact.address = next(lines), address
    for contact, note in zip(rng.sample(crowd, 40), [*map(t, _NOTES)] * 10, strict=True):
        contact.note = note.format(name=rng.choice(names), company=rng.choice(companies), number=next(lines))
    # None falls in the coming month, where it would take a free day from the calendar's tasks.
    for contact in rng.sample(crowd, 30):
        born = world.now.date().replace(year=2001) + datetime.timedelta(rng.randrange(32, 364))
        contact.birthday = born.replace(year=rng.randint(1962, 2001))
