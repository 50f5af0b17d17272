"""Steps through Contacts that oracles share, also those of tasks that cross apps."""

from gui_gym import Locale, actions
from gui_gym.apps import Moves, _
from gui_gym.envs.android import PhoneScreen

_FIELDS = {
    "name": _("Name"),
    "company": _("Company"),
    "mobile": _("Mobile phone"),
    "work": _("Work phone"),
    "home": _("Home phone"),
    "email": _("Email", "contact"),
    "address": _("Address"),
    "note": _("Note"),
}


def open_first_page(screen: PhoneScreen, t: Locale, app: str = "contacts") -> Moves:
    """Start an app, and go up from wherever it was left."""
    yield actions.open(app)
    while screen.find_all(up := t("Navigate up")):
        yield from screen.click(up)


def open_contact(screen: PhoneScreen, t: Locale, name: str) -> Moves:
    """Its page shows the numbers and the email. `read` scrolls to what is further down."""
    yield from open_first_page(screen, t)
    yield from screen.click(name)


def read(screen: PhoneScreen, t: Locale, name: str, shown: str) -> Moves:
    """Open a contact and bring one of its details into view, by the text that is shown for it."""
    yield from open_contact(screen, t, name)
    yield from screen.reveal(shown, role="button")


def open_label(screen: PhoneScreen, t: Locale, label: str) -> Moves:
    yield from open_first_page(screen, t)
    yield from screen.click(t("Open menu"))
    yield from screen.click(label, role="tab")


def fill_in(screen: PhoneScreen, t: Locale, **details: str) -> Moves:
    """Type text fields of `Contact` into the open form, and save it."""
    for field in sorted(details, key=list(_FIELDS).index):
        yield from screen.fill(t(_FIELDS[field]), details[field])
    yield from screen.click(t("Save"))


def create(screen: PhoneScreen, t: Locale, name: str, **details: str) -> Moves:
    yield from open_first_page(screen, t)
    yield from screen.click(t("Create contact"))
    yield actions.type(name)
    yield from fill_in(screen, t, **details)


def edit(screen: PhoneScreen, t: Locale, name: str, /, **details: str) -> Moves:
    yield from open_contact(screen, t, name)
    yield from screen.click(t("Edit contact"))
    yield from fill_in(screen, t, **details)
