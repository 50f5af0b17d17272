"""Steps through Settings that oracles share, also those of tasks that cross apps."""

from gui_gym import Locale, actions
from gui_gym.apps import Moves
from gui_gym.apps.system import PERMISSIONS
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.settings.labels import OPTIONS, PAGES, option, trail


def open_page(screen: PhoneScreen, t: Locale, path: str) -> Moves:
    """Start the app, at whichever page it was left, and go to one of `PAGES`."""
    yield actions.open("settings")
    yield from go_to(screen, t, path)


def go_to(screen: PhoneScreen, t: Locale, path: str) -> Moves:
    """From any page: up to one that is on the way, and then down."""
    titles = [t("Settings"), *(t(*PAGES[page]) for page in trail(path))]
    while (title := screen.find(css=".bar h1").name) not in titles:
        yield from screen.click(t("Navigate up"))
    for name in titles[titles.index(title) + 1 :]:
        yield from screen.click(name, role="button")


def flip(screen: PhoneScreen, t: Locale, switch: str) -> Moves:
    """From any page, tap one of the switches in `OPTIONS`."""
    yield from go_to(screen, t, OPTIONS[switch][0])
    yield from screen.click(option(switch, t), role="switch")


def set_level(screen: PhoneScreen, t: Locale, level: str, percent: int) -> Moves:
    """From any page, move the brightness or a volume."""
    yield from go_to(screen, t, OPTIONS[level][0])
    yield from screen.slide(option(level, t), percent / 100)


def choose(screen: PhoneScreen, t: Locale, name: str, label: str) -> Moves:
    """From any page, pick the ringtone or the screen timeout."""
    yield from go_to(screen, t, OPTIONS[name][0])
    yield from screen.click(option(name, t))
    yield from screen.click(label, role="radio")


def retype(screen: PhoneScreen, name: str, text: str) -> Moves:
    """Open the dialog behind a row or a button, and replace its text."""
    yield from screen.click(name)
    yield actions.key("ctrl+a")
    yield actions.type(f"{text}\n")


def join_network(screen: PhoneScreen, t: Locale, name: str, password: str) -> Moves:
    yield from open_page(screen, t, "/network/wifi")
    yield from screen.click(name)
    yield actions.type(f"{password}\n")


def open_permission(screen: PhoneScreen, t: Locale, permission: str) -> Moves:
    yield from open_page(screen, t, "/apps/permissions")
    yield from screen.click(t(*PERMISSIONS[permission][1:]))


def pair(screen: PhoneScreen, t: Locale, device: str) -> Moves:
    """From any page. On the way, Bluetooth turns on."""
    yield from go_to(screen, t, "/devices/pair")
    yield from screen.click(device)
    yield from screen.click(t("Pair"))


def rename_phone(screen: PhoneScreen, t: Locale, name: str) -> Moves:
    """From any page."""
    yield from go_to(screen, t, "/about")
    yield from retype(screen, option("device_name", t), name)


def open_app_info(screen: PhoneScreen, t: Locale, title: str) -> Moves:
    yield from open_page(screen, t, "/apps")
    yield from screen.click(title)
