"""Northwind's intranet, and a browser that has been in use there. `facts` has what the pages say."""

import itertools
from collections.abc import Mapping
from random import Random

from gui_gym import Locale
from gui_gym.apps.people import colleagues
from gui_gym.envs.desktop.files.browser import OTHER, Browser
from gui_gym.envs.desktop.files.home import Home
from gui_gym.tasks.desktop.authoring import day, shuffled
from gui_gym.tasks.desktop.goods import companies, products
from gui_gym.tasks.real_apps.chromium.markup import HOST, address, choice, field, form, link, page, table

CITIES = ("Austin", "Boston", "Chicago", "Denver", "Portland, ME", "Portland, OR", "San Diego", "San Jose")
POLICIES = ("Travel", "Expenses", "Remote work", "Security")
DAYS = tuple(f"{day(ahead):%A, %B} {day(ahead).day}" for ahead in range(4, 9))
SLOTS = ("Morning", "Midday", "Afternoon")
DEVICES = ("Laptop", "Monitor", "Printer", "Phone")
PROJECTS = ("Atlas", "Atlas II", "Beacon", "Cedar", "Delta", "Ember", "Fjord", "Garnet")
TERMS = (("Jul 1, 2025", "Dec 31, 2025"), ("Jan 1, 2026", "Jun 30, 2026"), ("Jul 1, 2026", "Dec 31, 2026"))
SITES = ("chat", "chat-beta", "calendar", "news", "status")
BOOKED, REPORTED = "rooms/booked", "help/reported"

_ROOMS = ("Aspen", "Birch", "Elm", "Juniper", "Maple", "Willow")
_TEAMS = ("Sales", "Finance", "Purchasing", "Support", "Logistics")
_RULES = {
    "Expenses": "Hand in receipts within {} days. Your manager approves each claim.",
    "Remote work": "You may work from another country for up to {} days a year.",
    "Security": "Lock your screen when you leave it, and change shared passwords every {} days.",
}

Taken = Mapping[tuple[str, str, str], bool]  # by day, room and slot


def browser_of(home: Home) -> Browser:
    """An empty one if the profile cannot be read."""
    found = home.profiles.get("chromium")
    return found if isinstance(found, Browser) else Browser()


def slug(name: str) -> str:
    return "-".join(name.lower().replace(",", "").split())


def policy_path(name: str, year: int = 2026) -> str:
    return f"policies/{slug(name)}-{year}"


def price_list_path(supplier: str, number: int) -> str:
    return f"files/{slug(supplier)}-{number}.csv"


def site(name: str) -> str:
    return f"https://{name}.northwind.example:443"


def intranet(home: Home, rng: Random, t: Locale) -> None:
    browser = home.profiles["chromium"] = Browser()
    news = table(
        "Date|News", [["March 9", "The policies for 2026 are out."], ["March 2", "Rooms can be booked here."]]
    )
    browser.pages |= page("", "Northwind intranet", "Welcome. Choose a section above.", news)
    for section in (_people, _policies, _rooms, _suppliers, _help_desk, _projects):
        browser.pages |= section(home, rng, t)
    browser.settings |= {"session.restore_on_startup": 4, "session.startup_urls": (address(),)}
    browser.permissions |= {f"notifications {site(name)}": "allow" for name in SITES}
    browser.bookmark("Intranet", address())
    for name in shuffled(rng, ("Reference", "References (old)", "Team")):
        folder = browser.bookmark(name)
        for person in rng.sample(colleagues(t), 2):
            browser.bookmark(person.name, address(f"people/{slug(person.name)}"), folder)
    for name in ("Projects", "Pitches"):
        folder = browser.bookmark(name)
        for project in rng.sample(PROJECTS, 6):
            browser.bookmark(project, address(f"{name.lower()}/{slug(project)}"), folder)
    browser.bookmark("Help desk", address("help"), OTHER)


def day_page(name: str, seats: Mapping[str, int], taken: Taken) -> dict[str, bytes]:
    rows = [
        [room, count, *("Taken" if taken[name, room, slot] else "Free" for slot in SLOTS)]
        for room, count in seats.items()
    ]
    grid = table("|".join(("Room", "Seats", *SLOTS)), rows)
    return page(f"rooms/{slug(name)}", f"Rooms on {name}", grid, "", link("Book a room", "rooms/book"))


def project_page(kind: str, name: str) -> dict[str, bytes]:
    return page(f"{kind}/{slug(name)}", name, f"Plans, notes and contacts for {name}.")


def _people(home: Home, rng: Random, t: Locale) -> dict[str, bytes]:
    people = sorted(colleagues(t), key=lambda person: person.name)
    pages: dict[str, bytes] = {}
    lines = iter(rng.sample(range(100, 200), 2 * len(people)))
    teams = {person.name: rng.choice(_TEAMS) for person in people}
    home.facts["mobiles"] = {person.name: f"415-555-0{next(lines)}" for person in people}
    for person in people:
        rows = [
            ["Team", teams[person.name]],
            ["Email", person.email],
            ["Desk phone", f"415-555-0{next(lines)}"],
        ]
        rows.append(["Mobile", home.facts["mobiles"][person.name]])
        pages |= page(f"people/{slug(person.name)}", person.name, table("Detail|", rows))
    listed = [[link(name, f"people/{slug(name)}"), team] for name, team in teams.items()]
    return pages | page("people", "People", table("Name|Team", listed))


def _policies(home: Home, rng: Random, t: Locale) -> dict[str, bytes]:
    pages: dict[str, bytes] = {}
    listed = []
    hotels, meals = iter(rng.sample(range(130, 290), 16)), iter(rng.sample(range(40, 95), 16))
    for name, year in itertools.product(POLICIES, (2025, 2026)):
        title, status = f"{name} policy {year}", "In force" if year == 2026 else "Replaced"
        if name == "Travel":
            limits = home.facts[f"limits {year}"] = {city: (next(hotels), next(meals)) for city in CITIES}
            rows = [[city, f"${hotel}", f"${food}"] for city, (hotel, food) in limits.items()]
            body: str = table("City|Hotel limit, a night|Meal allowance, a day", rows)
        else:
            body = _RULES[name].format(rng.randrange(20, 95, 5))
        pages |= page(policy_path(name, year), title, f"Status: {status}.", body)
        listed.append([link(title, policy_path(name, year)), status])
    return pages | page("policies", "Policies", table("Policy|Status", listed))


def _rooms(home: Home, rng: Random, t: Locale) -> dict[str, bytes]:
    seats = home.facts["seats"] = dict(zip(_ROOMS, shuffled(rng, (4, 6, 8, 12, 16, 24)), strict=True))
    taken = home.facts["taken"] = {
        each: rng.random() < 0.5 for each in itertools.product(DAYS, _ROOMS, SLOTS)
    }
    days = table("See what is free on", [[link(name, f"rooms/{slug(name)}")] for name in DAYS])
    fields = choice("Room", _ROOMS), choice("Day", DAYS), choice("Time", SLOTS), field("Purpose")
    return {
        **page("rooms", "Rooms", days, "", link("Book a room", "rooms/book")),
        **page("rooms/book", "Book a room", "Check first that it is free.", form(BOOKED, "Book", *fields)),
        **page(BOOKED, "Thank you", "The front desk has your booking."),
        **{path: text for name in DAYS for path, text in day_page(name, seats, taken).items()},
    }


def _suppliers(home: Home, rng: Random, t: Locale) -> dict[str, bytes]:
    pages, suppliers = {}, companies(t)[:6]
    home.facts["price lists"] = {}
    for name in suppliers:
        numbers = rng.sample(range(10, 99), 3)
        home.facts["price lists"][name], rows = numbers, []
        for number, term in zip(numbers, TERMS, strict=True):
            prices = "".join(f"{item},{rng.randint(8, 180)}.50\n" for item in products(t))
            pages[f"{HOST}/{price_list_path(name, number)}"] = f"Item,Price\n{prices}".encode()
            rows.append([link(f"Price list {number}", price_list_path(name, number)), *term])
        pages |= page(
            f"suppliers/{slug(name)}", name, table("Download|Valid from|Until", shuffled(rng, rows))
        )
    listed = [[link(name, f"suppliers/{slug(name)}")] for name in suppliers]
    return pages | page("suppliers", "Suppliers", table("Supplier", listed))


def _help_desk(home: Home, rng: Random, t: Locale) -> dict[str, bytes]:
    fields = (
        field("Reported for"),
        choice("Device", DEVICES),
        field("Asset tag"),
        choice("Can still work", ("Yes", "No")),
    )
    return {
        **page("help", "Help desk", "Report a broken device.", form(REPORTED, "Send report", *fields)),
        **page(REPORTED, "Thank you", "The help desk has your report."),
    }


def _projects(home: Home, rng: Random, t: Locale) -> dict[str, bytes]:
    each = itertools.product(("projects", "pitches"), PROJECTS)
    return {path: text for kind, name in each for path, text in project_page(kind, name).items()}
