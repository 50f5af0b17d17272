"""Seeded contacts: everyone that the phone's owner knows, and some businesses."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.apps.people import colleagues, friends, mobile_number
from gui_gym.tasks.apps.contacts.numbers import fictional_numbers
from gui_gym.tasks.apps.contacts.state import AddressBook

# The name, the mail domain and a note. Some come in look-alike pairs.
BUSINESSES = {
    "dentist": (_("Harbor Dental Clinic"), "harbordental", _("Dr. Ames")),
    "optician": (_("Harbor Eye Clinic"), "harboreye", _("Closed on Mondays")),
    "plumber": (_("Birchwood Plumbing"), "birchplumb", _("Fixed the boiler")),
    "electrician": (_("Birchwood Electrical"), "birchelectric", ""),
    "landlord": (_("Maple Court Office"), "maplecourt", _("Open 9 to 5")),
    "garage": (_("Riverside Auto Repair"), "riversideauto", _("Ask for Pete")),
    "vet": (_("Pine Hill Vets"), "pinehillvets", ""),
    "salon": (_("Juniper Hair Studio"), "juniperhair", _("Book a week ahead")),
    "pharmacy": (_("Elm Corner Pharmacy"), "elmcorner", ""),
    "pizzeria": (_("Olive Street Pizza"), "olivestreet", _("Thin crust is best")),
}
_STREETS = (
    _("Alder Street"),
    _("Alder Avenue"),
    _("Canal Road"),
    _("Foxglove Lane"),
    _("Granite Way"),
    _("Orchard Drive"),
    _("Larch Terrace"),
    _("Mill Pond Road"),
)
_TOWNS = (_("Fairview"), _("Lakemont"), _("Westbrook"))
_EMPLOYERS = (
    _("Bluefern Design"),
    _("Bluefern Logistics"),
    _("Lakemont Library"),
    _("Copperleaf Bakery"),
    _("Westbrook School"),
    _("Tern Analytics"),
)
_NOTES = (
    _("Vegetarian"),
    _("Prefers texts to calls"),
    _("Has my tent"),
    _("Off on Fridays"),
    _("Met at the climbing gym"),
)


def street_addresses(rng: Random, t: Locale, count: int) -> list[str]:
    """No two have the same house number."""
    return [
        t("{house} {road}, {town}", house=house, road=t(rng.choice(_STREETS)), town=t(rng.choice(_TOWNS)))
        for house in rng.sample(range(101, 990), count)
    ]


def populate(rng: Random, t: Locale, now: datetime.datetime) -> AddressBook:
    book = AddressBook()
    names = t("Family,Friends,Work,Book club,Services").split(",")
    family, pals, work, club, services = (book.add_label(name).id for name in names)
    lines = iter(fictional_numbers(rng, t, (425, 646, 720), 30))
    addresses = iter(street_addresses(rng, t, 30))
    for person in colleagues(t):
        contact = book.add(person.name, email=person.email, work=next(lines), labels=[work])
        contact.company, contact.address = t("Northwind"), next(addresses) * (rng.random() < 0.4)
    relatives = [t("Mom"), t("My brother")]
    employers = [t(employer) for employer in rng.sample(_EMPLOYERS, len(_EMPLOYERS))]
    for person in friends(t):
        contact = book.add(person.name, email=person.email, address=next(addresses))
        contact.home = next(lines) * (rng.random() < 0.6)
        if relatives:
            contact.note, contact.starred, contact.labels = relatives.pop(0), True, [family]
        else:
            contact.company, contact.labels = employers.pop(), [pals]
    people = list(book.contacts.values())
    for contact, day in zip(people, rng.sample(range(1, 365), len(people)), strict=True):
        born = now.date().replace(year=2001) + datetime.timedelta(day)  # never today, or February 29
        year = rng.randint(1958, 1964) if contact.name == friends(t)[0].name else rng.randint(1984, 1999)
        contact.mobile, contact.birthday = mobile_number(contact.name, t), born.replace(year=year)
    others = [contact for contact in people if family not in contact.labels]
    for contact, note in zip(rng.sample(others, len(_NOTES)), _NOTES, strict=True):
        contact.note = t(note)
    for contact in rng.sample(others, 3):
        contact.starred = True
    for contact in rng.sample(others, 5):
        contact.label(club)
    for name, domain, remark in BUSINESSES.values():
        contact = book.add(t(name), work=next(lines), email=f"hello@{domain}.example")
        contact.address, contact.note, contact.labels = next(addresses), t(remark), [services]
    return book
