"""Seeded contacts: everyone that the phone's owner knows, and some businesses."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps.people import colleagues, friends, mobile_number
from gui_gym.tasks.apps.contacts.numbers import fictional_numbers
from gui_gym.tasks.apps.contacts.state import AddressBook

# The name, the mail domain and a note. Some come in look-alike pairs.
BUSINESSES = {
    "dentist": ("Harbor Dental Clinic", "海湾口腔诊所", "harbordental", "Dr. Ames", "找艾医生"),
    "optician": ("Harbor Eye Clinic", "海湾眼科诊所", "harboreye", "Closed on Mondays", "周一休息"),
    "plumber": ("Birchwood Plumbing", "白桦管道维修", "birchplumb", "Fixed the boiler", "修过热水器"),
    "electrician": ("Birchwood Electrical", "白桦电路维修", "birchelectric", "", ""),
    "landlord": ("Maple Court Office", "枫林苑物业", "maplecourt", "Open 9 to 5", "九点到五点办公"),
    "garage": ("Riverside Auto Repair", "河滨汽车维修", "riversideauto", "Ask for Pete", "找老彭"),
    "vet": ("Pine Hill Vets", "松岭宠物医院", "pinehillvets", "", ""),
    "salon": ("Juniper Hair Studio", "青柏理发店", "juniperhair", "Book a week ahead", "提前一周预约"),
    "pharmacy": ("Elm Corner Pharmacy", "榆树街药房", "elmcorner", "", ""),
    "pizzeria": ("Olive Street Pizza", "香草街披萨", "olivestreet", "Thin crust is best", "薄底的最好吃"),
}
_STREETS = (
    *(("Alder Street", "梧桐路"), ("Alder Avenue", "梧桐街"), ("Canal Road", "运河路")),
    *(("Foxglove Lane", "桂花巷"), ("Granite Way", "青石路"), ("Orchard Drive", "果园路")),
    *(("Larch Terrace", "落松街"), ("Mill Pond Road", "荷塘路")),
)
_TOWNS = (("Fairview", "锦江区"), ("Lakemont", "湖山区"), ("Westbrook", "西溪区"))
_EMPLOYERS = (
    *(
        ("Bluefern Design", "蓝蕨设计"),
        ("Bluefern Logistics", "蓝蕨物流"),
        ("Lakemont Library", "湖山图书馆"),
    ),
    *(("Copperleaf Bakery", "铜叶烘焙"), ("Westbrook School", "西溪小学"), ("Tern Analytics", "燕鸥数据")),
)
_NOTES = (
    *(
        ("Vegetarian", "吃素"),
        ("Prefers texts to calls", "尽量发短信，少打电话"),
        ("Has my tent", "借了我的帐篷"),
    ),
    *(("Off on Fridays", "周五不上班"), ("Met at the climbing gym", "攀岩馆认识的")),
)


def street_addresses(rng: Random, t: Locale, count: int) -> list[str]:
    """No two have the same house number."""
    drawn = [
        (house, rng.choice(_STREETS), rng.choice(_TOWNS)) for house in rng.sample(range(101, 990), count)
    ]
    return [t(f"{house} {road[0]}, {town[0]}", f"{town[1]}{road[1]}{house}号") for house, road, town in drawn]


def populate(rng: Random, t: Locale, now: datetime.datetime) -> AddressBook:
    book = AddressBook()
    names = t("Family,Friends,Work,Book club,Services").split(",")
    family, pals, work, club, services = (book.add_label(name).id for name in names)
    lines, addresses = (
        iter(fictional_numbers(rng, t, (425, 646, 720), 30)),
        iter(street_addresses(rng, t, 30)),
    )
    for person in colleagues(t):
        contact = book.add(person.name, email=person.email, work=next(lines), labels=[work])
        contact.company, contact.address = t("Northwind"), next(addresses) * (rng.random() < 0.4)
    relatives = [t("Mom"), t("My brother")]
    employers = [t(*employer) for employer in rng.sample(_EMPLOYERS, len(_EMPLOYERS))]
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
        contact.note = t(*note)
    for contact in rng.sample(others, 3):
        contact.starred = True
    for contact in rng.sample(others, 5):
        contact.label(club)
    for name, chinese_name, domain, remark, chinese_remark in BUSINESSES.values():
        contact = book.add(t(name, chinese_name), work=next(lines), email=f"hello@{domain}.example")
        contact.address, contact.note, contact.labels = next(addresses), t(remark, chinese_remark), [services]
    return book
