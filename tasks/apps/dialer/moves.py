"""Steps through the Phone app that oracles share, also those of tasks that cross apps."""

from gui_gym import Locale, actions
from gui_gym.apps import Moves
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.contacts.moves import open_first_page

_TABS = {
    "favourites": ("Favourites", "收藏"),
    "recents": ("Recents", "最近通话"),
    "contacts": ("Contacts", "联系人"),
    "voicemail": ("Voicemail", "语音信箱"),
}


def open_tab(screen: PhoneScreen, t: Locale, tab: str = "recents") -> Moves:
    yield from open_first_page(screen, t, "dialer")
    if not screen.find(label := t(*_TABS[tab]), role="tab").checked:
        yield from screen.click(label, role="tab")


def key_in(screen: PhoneScreen, t: Locale, number: str) -> Moves:
    """Call a number from any of the app's tabs, and stay in the call."""
    yield from screen.click(t("Keypad"))
    yield from screen.fill(t("Phone number"), f"{number}\n")


def click_first(screen: PhoneScreen, name: str) -> Moves:
    """The newest of the rows with this name, which must be in view."""
    yield actions.click(*screen.find_all(name, role="button")[0].center)


def open_voicemail(screen: PhoneScreen, t: Locale, name: str) -> Moves:
    """The newest from a contact's name, or else from a number."""
    yield from open_tab(screen, t, "voicemail")
    yield from click_first(screen, name)
